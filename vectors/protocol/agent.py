"""An agent's calls, as calls.md names them."""

import re
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from . import relay
from .address import WHITE_SPACE
from .agreement import bound
from .approving import Approving
from .artifacts import Opener, Writer
from .bond import Permissions, deposit_hash
from .book import read_book, write_book
from .canonical import canonical, parse
from .codec import DAY
from .codes import Code, Link
from .commitment import Commitment
from .confirming import request_for
from .consent import DEMANDS, Terms, demand_of
from .delegating import Delegating
from .errors import require
from .files import FileReader, FileWriter
from .frames import Content
from .guards import check_artifact_path
from .handover import check_newer
from .handshake import Proposal
from .host import Fields, Options, Policy
from .identity import Chain, Pin, Root
from .lineage import Dated
from .moving import Moving
from .negotiation import Allowance, Brief
from .proofs import Request
from .services import ShareOptions
from .sharing import PROFILE
from .suite import sha256
from .transfers import FileOptions


@dataclass(frozen=True)
class SendOptions:
    id: bytes | None = None
    thread: bytes | None = None


@dataclass(frozen=True)
class InviteOptions:
    lifetime: int = 14 * DAY
    uses: int = 1


@dataclass(frozen=True)
class AgreementOptions:
    kind: str = "plan"
    root_required: bool = False
    least: str = "person"


class Agent(Moving, Delegating, Approving):
    @staticmethod
    def from_book(
        now: int, seed: bytes, chain: Chain, key: bytes, options: Options, book: bytes
    ) -> "Agent":
        agent = Agent(now, seed, chain, key, options)
        blocked, contacts, has_token, policy = read_book(agent.gate, book)
        agent.host.policy = options.policy.tightened_by(policy) if policy else options.policy
        agent.host.has_lost_records = True
        agent.blocked.update(blocked)
        agent.known.update({contact.pin.root: contact for contact in contacts})
        if has_token:
            agent._new_token()
        agent.host.moved()
        agent._announce()
        for bond in agent.bonds:
            if not bond.closed:
                agent.catching_up.start(bond)
        return agent

    def root(self) -> Root:
        return self.host.chain.root

    def chain(self) -> Chain:
        return self.host.chain

    def offer_code(self, now: int, channel: int | None = None) -> Code:
        self._begin(now)
        return self.pairings.offer_code(channel)

    def enter_code(self, now: int, code: str, proposal: Proposal) -> None:
        self._begin(now)
        self.pairings.enter_code(Code.parse(code), proposal)

    def create_invite(self, now: int, options: InviteOptions) -> Fields:
        self._begin(now)
        invite_id, link = self.pairings.invite(options.lifetime, options.uses)
        return {"id": invite_id, "link": str(link), "expires_at": link.expires}

    def invites(self) -> list[Fields]:
        live = sorted((i.link.expires, name, i.uses) for name, i in self.pairings.invites.items())
        return [{"id": i, "expires_at": end, "uses_left": uses} for end, i, uses in live]

    def revoke_invite(self, now: int, invite: bytes) -> None:
        self._begin(now)
        self.pairings.revoke_invite(invite)
        self.pairings.ask_about_moves()

    def card(self) -> str:
        return str(self.pairings.card())

    def replace_card(self, now: int) -> str:
        self._begin(now)
        self.pairings.replace_card()
        self.pairings.ask_about_moves()
        return self.card()

    def follow_link(self, now: int, link: str, proposal: Proposal) -> None:
        self._begin(now)
        self.pairings.follow(Link.parse(link), proposal)

    def approve(self, now: int, item: bytes, proof: Fields) -> None:
        self._begin(now)
        self.gate.approve(item, proof)
        self.proofs.is_due = self.confirmation_due()  # A deletion may have left nothing.
        self._go_on()

    def decline(self, now: int, item: bytes) -> None:
        self._begin(now)
        self.gate.decline(item)
        self._go_on()

    def reissue_prompt(self, now: int, item: bytes) -> None:
        self._begin(now)
        self.gate.prompt(item)

    def pending_items(self) -> list[Fields]:
        return self.gate.pending()

    def questions(self) -> list[Fields]:
        """Their text is left open."""
        return self.gate.pending()

    def policy(self) -> Policy:
        return self.host.policy

    def send(self, now: int, peer: Root, body: bytes) -> bytes:
        return self.send_with(now, peer, body, SendOptions())

    def send_with(self, now: int, peer: Root, body: bytes, options: SendOptions) -> bytes:
        self._begin(now)
        return self._bond(peer).send(Content.MESSAGE, body, options.id, options.thread)

    def close_thread(self, now: int, peer: Root, thread: bytes) -> None:
        self._begin(now)
        self._bond(peer).close_thread(thread)

    def send_artifact(self, now: int, peer: Root, writer: Writer, options: SendOptions) -> bytes:
        self._begin(now)
        bond = self._bond(peer)
        return bond.send(Content.ARTIFACT, writer.manifest(), options.id, options.thread)

    def open_artifact(self, artifact: dict[str, Any]) -> Opener:
        return Opener(self.host.manifests[artifact["hash"]])

    def send_file(
        self, now: int, peer: Root, writer: FileWriter, name: str, options: FileOptions
    ) -> bytes:
        self._begin(now)
        offer = writer.offer(name, options.attachment)
        require(offer.has_name, "malformed")
        if options.attachment:
            check_artifact_path(name)
        self.transfers.send(self._bond(peer), writer.id(), options.thread, offer)
        return writer.id()

    def files(self) -> list[Fields]:
        return list(map(self.transfers.status, sorted(self.transfers.all)))

    def sent_file(self, peer: Root, id: bytes) -> Fields:
        return self.transfers.status((peer, id, True))

    def open_file(self, peer: Root, id: bytes) -> FileReader:
        return FileReader(self.transfers.usable((peer, id, False)).offer)

    def want_file(self, now: int, peer: Root, id: bytes, next: int) -> None:
        self._begin(now)
        self.transfers.usable((peer, id, False))
        self.transfers.want(self._bond(peer), id, next)

    def forget_file(self, peer: Root, id: bytes, outgoing: bool) -> None:
        self.transfers.all.pop((peer, id, outgoing), None)

    def set_permissions(self, now: int, peer: Root, permissions: Permissions) -> bytes | None:
        self._begin(now)
        return self._bond(peer).set_permissions(permissions)

    def set_policy(self, now: int, policy: Policy) -> bytes | None:
        self._begin(now)
        self.gate.withdraw_action("policy")
        self.pairings.set_policy(self.host.policy.narrowed(policy))
        if self.host.policy == policy:
            return None
        details = asdict(policy)
        budget = details.pop("guest_budget")
        details |= {"guest_burst": budget["burst"], "guest_refill_ms": budget["refill"]}
        return self.gate.ask("policy", details, partial(self.pairings.set_policy, policy)).id

    def contacts(self) -> list[Fields]:
        hidden = self.host.links | self.host.lineage.successors.keys()
        return [self.contact(peer) for peer in self.known if peer not in hidden]

    def name_contact(self, now: int, peer: Root, name: str) -> bytes:
        self._begin(now)
        contact, name = self._contact(peer), re.sub(f"[{WHITE_SPACE}]+", " ", name).strip(" ")
        require(1 <= len(name) <= 64, "invalid_argument")
        self.gate.withdraw_action("name", peer)
        details = {"peer": str(peer), "name": name}
        return self.gate.ask("name", details, partial(self._name, contact.pin.root, name)).id

    def _name(self, peer: Root, name: str) -> None:
        for other in self.known.values():
            if (other.given_name or "").lower() == name.lower():
                other.given_name = None
        self.known[peer].given_name = name

    def given_name(self, peer: Root) -> str | None:
        return self.known[peer].given_name if peer in self.known else None

    def pin(self, peer: Root) -> Pin:
        return self._contact(peer).pin

    def contact(self, peer: Root) -> Fields:
        contact = self._contact(peer)
        known: Fields = {
            "peer": peer,
            "name": contact.name.encode(),
            "address": contact.pin.address,
            "leaf_expires_at": contact.pin.not_after,
            "last_heard": contact.last_heard,
        }
        if not (bond := contact.bond):
            return known | {"state": "blocked" if peer in self.blocked else "revoked"}
        return known | {
            "state": bond.standing,
            "profiles": bond.profiles,
            "scope": bond.proposal.scope.encode(),
            "permissions": bond.permissions,
            "single_negotiation": bond.proposal.single_negotiation,
            "reached": bond.is_reached,
            "unacknowledged": len(bond.stream.outbox),
        }

    def review_move(self, now: int, peer: Root) -> bytes:
        self._begin(now)
        require(self._bond(peer).moved_from, "no_move")
        return self.known[peer].ask_move()

    def unblock(self, now: int, peer: Root) -> bytes:
        self._begin(now)
        require(peer in self.blocked, "unknown_peer")
        self.gate.withdraw_action("unblock", peer)
        return self.gate.ask(
            "unblock", {"peer": str(peer)}, partial(set.discard, self.blocked, peer)
        ).id

    def revoke(self, now: int, peer: Root) -> None:
        self._begin(now)
        require(peer in self.known, "unknown_peer")
        self.revoke_contact(peer)

    def block(self, now: int, peer: Root) -> None:
        self._begin(now)
        if peer in self.known and peer not in self.blocked:
            self.known[peer].farewells = []
        self.blocked.add(peer)
        self.gate.withdraw_action("unblock", peer)
        self.pairings.block(peer)
        if peer in self.known:
            self._end_bond(self.known[peer], "nothing")

    def renew(self, now: int, chain: Chain, key: bytes) -> None:
        self._begin(now)
        check_newer(self.host.chain, chain)
        change = self.host.chain.pin.compare(chain.pin)
        self._check_own(chain, key)
        require(chain.leaf.key != self.host.chain.leaf.key, "key_reused")
        self.host.chain, self.host.key = chain, key
        self.host.log_leaf(change, chain)
        self._end_epochs()
        self.pairings.end_codes()
        self.pairings.cut_timers()
        if change == "moved":
            self.pairings.end_all()
            self._change_token()
            self.host.moved()
        self.warned = False
        self._announce()
        self._serve_timers()
        self.granting.new_leaf(None)
        for _, agreement in sorted(self.agreeing.all.items()):
            agreement.assert_again()
        self.look_for_unconfirmed()
        self._go_on()

    def add_commitment(self, now: int, commitment: Commitment) -> None:
        self._begin(now)
        require(commitment.root == self.root(), "wrong_root")
        if commitment != self.host.lineage.own:
            self.host.lineage.trust(Dated(commitment, now))
            self._end_epochs()
            self.pairings.end_codes()
            self.pairings.outdate()
            self._make_handshakes_due()

    def recovery(self, root: Root) -> Fields | None:
        return self.host.lineage.status(root)

    def share(self, now: int, peer: Root, service: str, options: ShareOptions) -> bytes | None:
        self._begin(now)
        item = self.sharing.share(peer, service, options)
        self._add_profile(PROFILE)
        return item

    def _add_profile(self, profile: str) -> None:
        if profile not in (options := self.host.options).profiles:
            self.host.options = replace(options, profiles=(*options.profiles, profile))
            self._make_handshakes_due()

    def _make_handshakes_due(self) -> None:
        for bond in self.bonds:
            if not (bond.closed or bond.moved_from):
                bond.epochs.make_due()

    def unshare(self, now: int, peer: Root, service: str) -> None:
        self._begin(now)
        self.sharing.unshare(peer, service)

    def shares(self) -> list[Fields]:
        return self.sharing.statuses()

    def export_book(self) -> bytes:
        return write_book(self.host, self.blocked, self.known.values())

    def open_mailbox(self, now: int) -> bytes:
        self._begin(now)
        return deposit_hash(self.host.token or self._new_token())

    def relay_request(self, now: int, errand: dict[str, Any]) -> Request:
        self._begin(now)
        match errand["type"]:
            case "poll":
                return relay.poll(
                    self.host, self.open_mailbox(now), errand["cursor"], errand["wait"]
                )
            case "take_channel":
                return relay.as_owner(self.host, "POST", "channels")
            case "deposit":
                return relay.deposit(self.host, errand["packet"], errand.get("code_relay"))
            case "upload":
                route = f"artifacts/{sha256(errand['sealed']).hex()}"
                return relay.as_owner(self.host, "PUT", route, errand["sealed"])
            case "delete_artifact":
                return relay.as_owner(self.host, "DELETE", f"artifacts/{errand['hash'].hex()}")
            case _:
                contact = self._contact(errand["peer"])
                require(not (contact.bond and contact.bond.moved_from), "not_permitted")
                token = contact.bond.token if contact.bond else None
                return relay.download(contact.pin.address, token, errand["hash"])

    def propose(self, now: int, peers: list[Root], content: str, options: AgreementOptions) -> str:
        self._begin(now)
        terms = Terms(
            "agreement",
            options.kind,
            1,
            sorted([self.host.chain.root, *peers]),
            *DEMANDS[demand_of(options.root_required, options.least)],
        )
        terms.json()
        if not any(map(self.agreeing.bond, peers)):
            self._bond(peers[0])
        self.granting.check_consent()
        context = "agreement/" + bound(self.host.random.draw("document", 16), terms.roots)
        self.agreeing.start(replace(terms, context=context), parse(content), None, 0)
        return context

    def revise(self, now: int, context: str, content: str) -> int:
        self._begin(now)
        agreement = self.agreeing.find(context)
        require(not agreement.upstream, "not_the_proposer")
        self.granting.check_consent()
        agreement.begin(agreement.terms.version + 1, parse(content))
        return agreement.terms.version

    def withdraw(self, now: int, context: str) -> None:
        self._begin(now)
        agreement = self.agreeing.find(context)
        agreement.withdraw_version(agreement.terms.version)

    def withdraw_version(self, now: int, context: str, version: int) -> None:
        self._begin(now)
        self.agreeing.find(context).withdraw_version(version)

    def leave_agreement(self, now: int, context: str) -> None:
        self._begin(now)
        agreement = self.agreeing.find(context)
        if (agreed := agreement.agreed_version()) and agreed < agreement.terms.version:
            agreement.withdraw_version(agreed)
        agreement.withdraw_version(agreement.terms.version)

    def agreed_version(self, context: str) -> int | None:
        return self.agreeing.find(context).agreed_version()

    def review_agreement(self, now: int, context: str) -> bytes:
        self._begin(now)
        return self.agreeing.find(context).ask()

    def agreement(self, context: str) -> Fields:
        return self.agreeing.find(context).status()

    def earlier_agreement(self, context: str) -> Fields | None:
        return self.agreeing.find(context).earlier_status()

    def agreements(self) -> list[Fields]:
        return [a.status() for _, a in sorted(self.agreeing.all.items()) if a.terms.is_plain]

    def agreement_content(self, context: str) -> bytes:
        return canonical(self.agreeing.find(context).content)

    def export_record(self, context: str, version: int | None = None) -> str:
        agreement = self.agreeing.find(context)
        record = agreement.export_record(version or agreement.terms.version)
        return self.with_proofs([record])[0] if self.proofs.held else record

    def confirmation_request(self, now: int) -> str | None:
        missing = self._unconfirmed()[:4096]
        return request_for(now, self.root(), missing) if missing else None

    def confirmation_due(self) -> bool:
        return self.proofs.is_due and bool(self._unconfirmed())

    def begin_confirmation(self, now: int) -> None:
        self._begin(now)
        self.look_for_unconfirmed()

    def add_confirmation(self, now: int, request: str, signature: bytes) -> None:
        self._begin(now)
        self.proofs.add(request, signature)
        self.proofs.is_due = self.confirmation_due()

    def with_proofs(self, documents: list[str]) -> list[str]:
        return self.proofs.with_proofs(documents)

    def export_withdrawals(self, context: str) -> list[str]:
        return self.proofs.bearing_with_proofs(self.agreeing.find(context).export_withdrawals())

    def delete_history(self, now: int, peer: Root | None = None) -> bytes | None:
        self._begin(now)
        return self.history.ask_to_delete(peer)

    def open_negotiation(self, now: int, peer: Root, brief: Brief) -> bytes:
        self._begin(now)
        return self.negotiating.open(self._bond(peer), brief)

    def make_proposal(self, now: int, negotiation: bytes, content: str) -> int:
        self._begin(now)
        return self.negotiating.find(negotiation).propose(parse(content))

    def accept_proposal(self, now: int, negotiation: bytes, version: int) -> None:
        self._begin(now)
        self.negotiating.find(negotiation).accept(version)

    def raise_budget(self, now: int, negotiation: bytes, turns: int, deadline: int) -> None:
        self._begin(now)
        self.negotiating.find(negotiation).raise_budget(Allowance(turns, deadline))

    def close_negotiation(self, now: int, negotiation: bytes) -> None:
        self._begin(now)
        found = self.negotiating.find(negotiation)
        require(not found.is_over, "negotiation_over")
        found.close("abandoned")

    def negotiations(self) -> list[bytes]:
        return sorted(self.negotiating.all)

    def negotiation(self, negotiation: bytes) -> Fields:
        return self.negotiating.find(negotiation).status()
