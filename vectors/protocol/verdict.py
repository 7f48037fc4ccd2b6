"""pairing.md, from "Verdicts" on: a pairing in the state *deciding*, and the bond that it makes."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .approver_keys import SCOPE, ApproverKey
from .bond import Bond, Contact, Permissions, tag_of
from .codec import DAY, MINUTE, Reader
from .codes import Link
from .commitment import Commitment
from .errors import Refused, require
from .gate import Item
from .handshake import VERDICT, Proposal, Session, Source
from .host import Backoff, Fields, Packet, mailbox
from .identity import Chain
from .notices import Farewell
from .secrets import Secrets
from .suite import seal, unseal

if TYPE_CHECKING:
    from .pairing import Pairings

CODE_LIFE, PATIENCE = 15 * MINUTE, 60 * DAY
BOND_FAIL, BOND_OK, BOND_HELD = bytes(97), b"\1", b"\2"
ZEROS = bytes(16)
KNOWN = {"same": "yes", "renewed": "with a new key", "moved": "at a new address"}


@dataclass(frozen=True)
class Verdict:
    """A `bond_ok` or a `bond_held`."""

    kind: bytes
    fingerprint: bytes
    mask: bytes
    round: bytes = ZEROS
    held: bytes = ZEROS

    def encode(self) -> bytes:
        return self.kind + self.fingerprint + self.mask + self.round + self.held


def seal_verdict(session: Session, nonce: bytes, body: bytes) -> bytes:
    handle = session.own("verdict handle")[:16]
    return VERDICT + handle + nonce + seal(session.own("verdict"), nonce, b"", body)


@dataclass(eq=False)
class Pairing:
    """What a pairing has in every state. By code it has no link."""

    link: Link | None
    began: int = field(default=0, kw_only=True)
    link_end: int = field(default=0, kw_only=True)
    expires: int = field(default=0, kw_only=True)
    overtaken: bool = field(default=False, kw_only=True)

    def is_by(self, link: Link | None) -> bool:
        return bool(link and self.link and self.link.psk == link.psk)

    def end(self, now: int) -> int:
        """When its time ends, if that is set now."""
        return self.link_end or now + (PATIENCE if self.link else CODE_LIFE)

    def overtake(self, now: int) -> None:
        self.overtaken = True
        self.expires = self.end(now)


class Question:
    """The item that the pairings with one leaf and one set of terms share."""

    item: Item | None = None
    expires = 0

    def __init__(self, pairings: "Pairings") -> None:
        self.pairings = pairings

    def sharing(self) -> list["Deciding"]:
        return [deciding for deciding in self.pairings.deciding if deciding.question is self]

    def ends(self) -> int:
        return self.expires

    def follow(self) -> None:
        """A pairing has joined or left. A step back of the clock does not move the end."""
        self.expires = max((deciding.expires for deciding in self.sharing()), default=0)
        if not self.expires:
            self.pairings.gate.withdraw(self.item)

    def certified(self) -> None:
        assert self.item
        self.pairings.host.linked.add(self.item.document)
        self.approved()

    def approved(self) -> None:
        sharing, refusals = self.sharing(), []
        for deciding in sharing:
            deciding.approve()
        self.pairings.end_used_invites()
        for deciding in sharing:
            try:
                if deciding in self.pairings.deciding:
                    deciding.weigh()
            except Refused as refusal:
                refusals.append(refusal)
        self.pairings.forget_settled()
        if refusals:
            raise refusals[0]

    def refused(self, reason: str) -> None:
        if reason == "declined":
            for deciding in self.sharing():
                deciding.decline()
            if self.item and self.item.is_about_approvers:
                self.pairings.host.linked.cancel_expected()


class Deciding(Pairing):
    def __init__(
        self,
        pairings: "Pairings",
        earlier: Pairing,
        session: Session,
        chain: Chain,
        profiles: tuple[str, ...],
        proposal: Proposal,
        fingerprint: bytes,
    ) -> None:
        super().__init__(
            earlier.link,
            began=earlier.began,
            link_end=earlier.link_end,
            overtaken=earlier.overtaken,
        )
        self.pairings, self.host = pairings, pairings.host
        self.session, self.chain = session, chain
        self.own: Chain | None = pairings.host.chain
        self.shown: Commitment | None = None
        self.key: ApproverKey | None = None  # Of a device that asks to be linked.
        self.action = "pair"
        self.profiles, self.proposal, self.fingerprint = profiles, proposal, fingerprint
        self.handle = session.peers("verdict handle")[:16]
        self.source = session.exchange.source
        self.guest = self.source != Source.CODE and not session.initiator
        self.approved = self.ignored = self.is_outdated = self.named_a_bond = False
        self.round = ZEROS
        self.question: Question | None = None
        self.theirs: Verdict | None = None
        self.confirmed_at_finish: Bond | None = None
        self.finish: Packet | None = None
        self.verdict: Packet | None = None
        self.backoff: Backoff | None = None

    @property
    def contact(self) -> Contact | None:
        return self.pairings.contacts.get(self.chain.root)

    @property
    def held(self) -> Bond | None:
        return self.contact.held if self.contact else None

    @property
    def is_listed(self) -> bool:
        return not (self.ignored or self.overtaken)

    @property
    def is_link(self) -> bool:
        return self.proposal.scope == SCOPE

    @property
    def is_undecided(self) -> bool:
        return not (self.approved or self.overtaken)

    @property
    def is_settled(self) -> bool:
        """It is overtaken, and has nothing more to do."""
        bond = self.contact and self.contact.bond
        if not bond or bond.closed:
            return self.overtaken
        return self.overtaken and bool(self.theirs) and not (self.approved and bond.verdict)

    def end(self, now: int) -> int:
        if self.guest and self.link_end and self.is_undecided:
            return self.link_end
        return max(self.link_end, now) + PATIENCE * (2 if self.approved else 1)

    def ask(self, known: str) -> None:
        self.action, more = self.host.lineage.question(self.shown, self.host.now)
        for other in self.pairings.with_root(self.chain.root):
            if other is not self and not other.overtaken and other._asks() == self._asks():
                self.question = other.question
                if self.question:
                    self.question.follow()
                return self.approve() if other.approved else None
        details = {
            "peer": str(self.chain.root),
            "name": self.chain.issuer.subject,
            "address": self.chain.address,
            "by": self.source.name.lower(),
            "known": known,
            "scope": self.proposal.scope,
            "note": self.proposal.note,
            "single_negotiation": self.proposal.single_negotiation,
            "profiles": list(self.profiles),
            "fingerprint": self.fingerprint.hex(),
        }
        self.question = asked = Question(self.pairings)
        asked.follow()
        gate = self.pairings.gate
        if self.key:
            about: Fields = {"topic": "pairing", "peer": self.chain.root}
            fields = self.host.linked.request(self.key, self.chain.root)
            asked.item = gate.add(Item(about, fields, asked.certified, asked.refused, asked.ends))
            return
        if former := more.get("former"):
            more |= {"former": str(former), "blocked": former in self.pairings.blocked}
        asked.item = gate.ask(
            self.action, details | more, asked.approved, asked.refused, asked.ends
        )

    def repin(self) -> str:
        """Takes a newer leaf, and says how the chain compares with any pin."""
        if not (contact := self.contact):
            return "no"
        if contact.would_replace(self.chain):
            return KNOWN["renewed"]
        change = contact.pin.compare(self.chain.pin)
        contact.repin(self.chain, ask=False)
        return KNOWN[change]

    def receive(self, packet: bytes) -> None:
        """Checks 3 to 7."""
        require(len(packet) in (111, 143), "malformed")
        body = unseal(self.session.peers("verdict"), packet[18:30], b"", packet[30:], "bad_tag")
        body = body.ljust(len(BOND_FAIL), b"\0")
        if body == BOND_FAIL:
            return self.fail("declined_by_peer")
        verdict = Verdict(*map(Reader(body).take, (1, 32, 32, 16, 16)))
        require(verdict.kind in (BOND_OK, BOND_HELD), "malformed")
        require(verdict.fingerprint == self.fingerprint, "fingerprint_mismatch")
        require(verdict != self.theirs, "replayed")
        if self.held and self.theirs and self.theirs.kind == verdict.kind == BOND_OK:
            named = self.theirs.held, verdict.held
            if named == (self.held.tag, tag_of(self.session.key("bond"))):
                self.held.contact.round = None
        self.theirs, self.finish = verdict, None
        self.weigh()
        if self.overtaken or not self.approved:
            self.backoff = None

    def tick(self) -> None:
        settled = self.overtaken and self.theirs
        if self.backoff and not settled and self.backoff.fires(self.host.now):
            for packet in filter(None, (self.finish, self.verdict)):
                self.host.send(packet.to, packet.bytes)

    def approve(self) -> None:
        self._spend()
        rounds = (d.round for d in self.pairings.with_root(self.chain.root) if d.approved)
        self.round = next(rounds, None) or self.host.random.draw("gate", 16)
        self.approved, self.named_a_bond = True, bool(self.held)
        self.pairings.set_end(self)
        self._tell(self._body(BOND_OK))
        bond = self.contact and self.contact.bond
        if bond and bond.standing == "moving" and bond.contact.pin.address == self.chain.address:
            self.pairings.gate.withdraw(bond.contact.move_item)
            bond.accept_move()

    def overtake(self, now: int) -> None:
        self._spend()
        self._unlist()
        super().overtake(now)
        self._leave_question()
        self.pairings.gave_contact(self, self.chain.root)
        self._tell(self._body(BOND_HELD))

    def decline(self) -> None:
        if self.guest:
            self._ignore()
        else:
            self.fail("declined")

    def block(self) -> None:
        self._report("cancelled")
        self._ignore()
        if not self.is_undecided:
            self.pairings.deciding.remove(self)

    def fail(self, reason: str) -> None:
        self.pairings.deciding.remove(self)
        self._unlist()
        self._leave_question()
        if not self.overtaken and reason != "declined_by_peer":
            self._tell(BOND_FAIL)
        self._report(reason)

    def expire(self) -> None:
        if self.overtaken and self.approved and self.held and self.held.verdict:
            self.expires = self.end(self.host.now)
        else:
            self.fail("expired")

    def weigh(self) -> None:
        if self.ignored or not (theirs := self.theirs):
            return
        remembered = self.contact and self.contact.round
        same_round = theirs.round != ZEROS and theirs.round == remembered
        new_round = theirs.round not in (ZEROS, remembered)
        for made in self.pairings.with_root(self.chain.root):
            if made.approved and tag_of(made.session.key("bond")) == theirs.held:
                yields = self.host.chain.root > self.chain.root or new_round
                if not made.overtaken or (self.held and self.held.verdict and yields):
                    if self.approved and self.chain.pin.order > made.chain.pin.order:
                        made.chain, made.is_outdated = self.chain, True
                    made._make(theirs)
                if made is self:
                    return
                break
        if self.overtaken:
            afresh = theirs.kind == BOND_OK and theirs.held == ZEROS and new_round
            return self._make(theirs) if afresh and self._may_succeed() else None
        is_untold = theirs.kind == BOND_OK and self.approved and not self.named_a_bond
        both_hold = self.held and self.held.tag == theirs.held and not is_untold
        if theirs.kind == BOND_OK and both_hold:
            if self.approved:
                self._keep(theirs)
        elif self.held and (both_hold or same_round):
            self.overtake(self.host.now)
            self.pairings.end_used_invites()
        elif theirs.kind == BOND_OK and self.approved:
            self._make(theirs)

    def _may_succeed(self) -> bool:
        """Whether it may take the place of the pairing that made the bond."""
        if not (bond := self.held) or self.began < bond.made_by:
            return False
        if not bond.verdict and bond is not self.confirmed_at_finish:
            return False
        terms = bond.contact.pin, bond.proposal.scope, bond.proposal.single_negotiation
        return self.approved or (not bond.moved_from and terms == self._terms())

    def _ignore(self) -> None:
        self._unlist()
        self.ignored = True
        self._leave_question()

    def _report(self, reason: str) -> None:
        known_here = not self.guest or self.approved or reason == "declined_by_peer"
        if known_here and self.is_listed:
            self.host.report("pairing_failed", peer=self.chain.root, reason=reason)

    def _unlist(self) -> None:
        if self.is_listed:
            self.pairings.unlisted.append(self.chain.root)

    def _terms(self) -> object:
        return self.chain.pin, self.proposal.scope, self.proposal.single_negotiation

    def _asks(self) -> object:
        return self._terms(), self.shown, self.action.replace("claim", "succeed"), self.key

    def _take_commitment(self) -> Contact | None:
        """recovery.md, "Pairing". Gives the contact whom this one succeeds."""
        host, shown = self.host, self.shown
        if not shown:
            return None
        if self.action == "pair" or not self.approved:
            if host.lineage.see(shown, host.now):
                host.report("commitment_conflict", peer=shown.root)
            return None
        if not (root := host.lineage.accept(shown, host.now, self.action != "settle")):
            return None
        host.log("succession", root=shown.root, former=root)
        host.report("recovered", peer=shown.root, former=root)
        contact, former = self.pairings.contacts[shown.root], self.pairings.contacts[root]
        contact.given_name, former.given_name = former.given_name or contact.given_name, None
        return former

    def _spend(self) -> None:
        same = (d for d in self.pairings.with_root(self.chain.root) if d.is_by(self.link))
        taken = self.link and self.pairings.outcomes.get(self.link.psk) == self.chain.root
        if self.guest and not taken and all(deciding.is_undecided for deciding in same):
            self.pairings.spend(self.link)

    def _leave_question(self) -> None:
        question, self.question = self.question, None
        if question:
            question.follow()

    def _body(self, kind: bytes) -> bytes:
        held = self.held.tag if self.held else ZEROS
        return Verdict(kind, self.fingerprint, self.host.mask, self.round, held).encode()

    def _seal(self, body: bytes) -> bytes:
        return seal_verdict(self.session, self.host.random.draw("nonce", 12), body)

    def _tell(self, body: bytes) -> None:
        self.verdict = Packet(mailbox(self.chain.address), self._seal(body))
        self.backoff = Backoff(self.host.now)
        self.host.send(self.verdict.to, self.verdict.bytes)

    def _conclude(self) -> Contact:
        """Checks the leaf once more, and ends the pairing."""
        pin = self.chain.pin
        contact = self.contact or Contact(self.pairings.gate, pin, "")
        if contact.would_replace(self.chain) and contact.bond:
            contact.bond.epochs.stop()
        self.pairings.deciding.remove(self)
        self.pairings.gave_contact(self, self.chain.root)
        contact.pin, contact.chain, contact.name = pin, self.chain, self.chain.issuer.subject
        self.pairings.contacts[pin.root] = contact
        if self.is_link:
            self.host.links.add(pin.root)
        return contact

    def _keep(self, theirs: Verdict) -> None:
        try:
            contact = self._conclude()
        except Refused:
            self.pairings.deciding.remove(self)
            self._unlist()
            self._report("refused")
            raise
        bond, former = contact.bond, self._take_commitment()
        assert bond
        bond.mask, bond.profiles, bond.proposal = theirs.mask, self.profiles, self.proposal
        self.pairings.gate.withdraw(contact.move_item)
        bond.moved_from = None
        bond.epochs.make_due()
        bond.report("bonded")
        self.host.log("pairing", peer=self.chain.root)
        for other in self.question.sharing() if self.question else ():
            other.overtake(self.host.now)
        if former:
            self.host.on_succeeded(former, bond, False)

    def _make(self, theirs: Verdict) -> None:
        contact, secret = self._conclude(), self.session.key("bond")
        old, former = contact.bond, self._take_commitment()
        crossed = self.overtaken and theirs.held == tag_of(secret)
        started_again = theirs.round != contact.round and not crossed
        if old and old.verdict and not old.closed and not (started_again and old.stream.outbox):
            bond = old
            bond.epochs.stop()
            self.pairings.gate.withdraw(contact.move_item)
            bond.secrets, bond.mask, bond.moved_from = Secrets(secret), theirs.mask, None
            bond.profiles, bond.proposal = self.profiles, self.proposal
        else:
            contact.end_bond("nothing")
            bond = contact.bond = Bond(contact, secret, theirs.mask, self.profiles, self.proposal)
            bond.permissions = old.permissions if old else Permissions()
            bond.report("bonded")
            self.host.log("pairing", peer=self.chain.root)
        contact.round, bond.made_by = theirs.round, self.began
        bond.verdict = self._seal(self._body(BOND_OK))
        if self.pairings.with_root(self.chain.root):
            bond.post(bond.verdict)
        if old and old.closed:
            contact.farewells = [Farewell(old)]
        current = self.own == self.host.chain and not self.is_outdated
        if current and self.host.now <= self.chain.leaf.not_after:
            bond.epochs.begin(self.session, 0)
        else:
            bond.stream.backoff = Backoff(self.host.now)
            bond.epochs.make_due()
        if bond is not old:
            if old:
                self.host.on_ended(old)
            if not former:
                self.host.on_opened(bond)
            # stream.md leaves open the order of a bond's messages and the pairings' verdicts.
            self.host.tied |= bool(bond.stream.outbox and self.pairings.with_root(self.chain.root))
        self.pairings.overtake_others(self)
        if former:
            self.host.on_succeeded(former, bond, bond is not old)
