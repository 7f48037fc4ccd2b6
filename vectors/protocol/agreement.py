"""agreement.md: gathering approvals over bonds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Protocol

from . import consent
from .agreement_messages import Kind, copy, name_message, proposal, statement
from .bond import Bond
from .canonical import Value, canonical, plain_changes
from .certificate import Certificate
from .codec import MIB
from .consent import APPROVALS, WITHDRAWALS, Statement, Terms
from .errors import Refused, require
from .gate import APPROVAL_TERM, NEVER, Item
from .host import Fields
from .identity import Chain, Root
from .ledger import Held, Ledger, is_in_time
from .suite import sha256

if TYPE_CHECKING:
    from .agreements import Agreements

Room = tuple[int, int]
"""How many messages and bytes in an outbox keep one more out."""
PROPOSAL_ROOM, STATEMENT_ROOM, RESERVE = (256, 4 * MIB), (512, 8 * MIB), (1536, 32 * MIB)
LEAF_FAULTS = "leaf_superseded", "leaf_expired", "leaf_not_yet_valid"


def bound(salt: bytes, roots: Sequence[Root]) -> str:
    people = b"".join(root.key for root in sorted(roots))
    return (salt + sha256(b"handfast/1 context" + salt + people)[:16]).hex()


class Owner(Protocol):
    """What a negotiation hears of its consent."""

    @property
    def deadline(self) -> int: ...
    @property
    def is_under_way(self) -> bool: ...
    def all_approved(self) -> None: ...
    def withdrawn_by(self, root: Root) -> None: ...
    def follow_record(self) -> None: ...


class Confinement(Protocol):
    """grants.md: the grant that an agent may act under."""

    def check_consent(self) -> None: ...
    def count_approval(self, agreement: "Agreement") -> None: ...


class Agreement(Ledger):
    def __init__(self, book: "Agreements", terms: Terms, upstream: Root | None) -> None:
        super().__init__(terms, book.gate.host.chain.root)
        self.book, self.gate, self.host = book, book.gate, book.gate.host
        self.upstream = upstream
        self.proposer = upstream or self.me
        self.downstream: list[Root] = []
        self.unreached: set[Root] = set()
        self.out_of_touch: set[Root] = set()
        self.owner: Owner | None = None
        self.item: Item | None = None
        self.item_end = NEVER
        self.withdrawal_items: dict[int, Item] = {}
        self.restored = self.offered = self.gave = self.is_moot = False
        self.brief: Value = None
        self.asked: dict[int, Value] = {}  # The versions that the person was asked about.
        self.last_approved = 0
        self.names: dict[Root, Certificate] = {}
        self.noted: list[tuple[int, str]] = []  # Own approvals that only a peer's record may have.
        self.first_own_leaf: Chain | None = None  # Of this host, if it took over from another.

    @property
    def is_approved(self) -> bool:
        return self.gave or self.restored

    @property
    def is_signed(self) -> bool:
        return (
            self.is_approved
            or any(one.root == self.me for _, (one, _) in self.withdrawals)
            or bool(self.records)
        )

    @property
    def own_bits(self) -> int:
        """What it adds to `told`."""
        return sum(1 << self.terms.roots.index(root) for root in {self.me, *self.downstream})

    @property
    def route(self) -> list[Root]:
        """Where its news goes."""
        tree = [*filter(None, [self.upstream]), *self.downstream]
        return list(self.terms.roots if self.flooded else dict.fromkeys(tree))

    @property
    def has_strangers(self) -> bool:
        """Whether it is among three or more, of whom one has no bond with this agent."""
        others = [root for root in self.terms.roots if root != self.me]
        return len(others) > 1 and not all(map(self.book.bond, others))

    def take_name(self, sender: Root, certificate: Certificate) -> None:
        if (root := Root(certificate.key)) not in self.names:
            self.names[root] = certificate
            self.forward(sender, name_message(self.terms.context, certificate))

    def tell(self, root: Root, message: bytes) -> int:
        """Sends one party what counts as a forwarded statement, and gives its size."""
        self._send([root], message, STATEMENT_ROOM)
        return len(message)

    def status(self) -> Fields:
        return {
            "context": self.terms.context,
            "kind": self.terms.kind.encode(),
            "version": self.terms.version,
            "state": self.state,
            "roots": self.terms.roots,
            "approved": sorted(self.approvals),
            "withdrawn": self.withdrawn,
            "from": self.upstream,
            "unreached": sorted(self.unreached | self.out_of_touch),
        }

    def earlier_status(self) -> Fields | None:
        if self.has_record or not self.records:
            return None
        version = max(self.records)
        return self.status() | {
            "version": version,
            "state": self.state_of(version),
            "approved": sorted(self.records[version]),
            "withdrawn": sorted({one.root for one, _ in self.withdrawals_from(version)}),
        }

    def export_record(self, version: int) -> str:
        chains = [contact.chain for contact in self.book.contacts.values()] + [self.host.chain]
        known = self.names | {chain.root: chain.issuer for chain in chains if chain}
        names = map(consent.name_entry, filter(None, map(known.get, self.terms.roots)))
        return self.record(version, names=list(names), brief=self.brief)

    def undelivered(self, bond: Bond, version: int, reason: str, is_proposal: bool) -> None:
        if is_proposal and version == self.terms.version:
            self.unreached |= {bond.contact.pin.root} - self.approvals.keys()
            self._changed()
        context = self.terms.context
        bond.report("agreement_undelivered", context=context, version=version, reason=reason)

    def spread(self, told: int) -> None:
        for bit, root in enumerate(self.terms.roots):
            if not told >> bit & 1 and root != self.upstream and self.book.bond(root):
                self.downstream.append(root)

    def void(self) -> None:
        """Ends the current version's prompt, and withdraws an approval that was given."""
        self.gate.withdraw(self.item)
        if self.is_approved:
            self._sign_withdrawal(self.terms.version)

    def move_to(self, version: int, content: Value, by: Root) -> None:
        self.withdrawals = [
            (earlier, held)
            for earlier, held in self.withdrawals
            if held[0].root == self.me or earlier in self.records or earlier == version
        ]
        self.terms, self.approvals = replace(self.terms, version=version), {}
        self.contents[version], self.unreached = content, set()
        self.restored = self.offered = self.gave = False
        self._log("proposal", version, by=by)

    def leave_version(self) -> None:
        unsure = self.upstream and self.me not in self.approvals and not self.withdrawn
        if self.terms.is_plain and (self.has_record or self.is_pledged or unsure):
            self.gate.withdraw(self.item)
        else:
            self.void()

    def begin(self, version: int, content: Value, told: int = 0) -> None:
        self.leave_version()
        undone = self.terms.is_plain and self.has_record and self.withdrawn
        self.move_to(version, content, self.proposer)
        message = proposal(self.terms, canonical(content), told | self.own_bits)
        self._send(self.downstream, message, PROPOSAL_ROOM if self.upstream else RESERVE)
        if undone:
            self.send_copies(self.terms.roots)
        self._changed()
        self.count_remembered()
        self.offer()

    def count_remembered(self) -> None:
        for root in self.terms.roots:
            for withdrawal, document in self.book.remembered.get(root, ()):
                named = withdrawal.claims["context"], withdrawal.claims["version"]
                if named == (self.terms.context, self.terms.version):
                    with suppress(Refused):
                        self.receive_withdrawal(root, withdrawal, document)

    def send_copies(self, roots: Sequence[Root], in_answer: bool = False) -> int:
        """Gives the size of the messages."""
        size = 0
        for root, version in product(roots, self.versions):
            terms, content = self.terms_of(version), canonical(self.contents[version])
            pending = in_answer and terms.is_plain and version not in self.records
            if pending and root in self.downstream and (version > 1 or self.state == "open"):
                self._send(
                    [root], message := proposal(terms, content, self.own_bits), PROPOSAL_ROOM
                )
                size += len(message)
            message = copy(terms, content, root == self.upstream, self.copied(version))
            if len(message) <= MIB + 32 * 1024:
                self._send([root], message, STATEMENT_ROOM)
                size += len(message)
        return size

    def flood(self) -> None:
        self.flooded = len(self.terms.roots) > 2

    def lose_touch(self, root: Root) -> None:
        if root not in self.out_of_touch:
            self.out_of_touch.add(root)
            self._changed()

    def regain_touch(self, root: Root) -> None:
        if root in self.out_of_touch:
            self.out_of_touch.remove(root)
            self._changed()

    def take_record(
        self, version: int, content: Value, record: dict[Root, Held], recount: Callable[[], None]
    ) -> None:
        """A copy has proved it. `recount` counts the withdrawals that came with it."""
        self.contents[version] = content
        if is_current := version == self.terms.version:
            self.approvals, self.gave = record, True
            self.unreached.clear()
        for one, document in record.values() if is_current else ():
            self._take_back_agreed(one, document)
        self._keep_record(version, record)
        recount()
        self._changed()
        if self.owner and is_current:
            self.host.tied = True  # Whether its move or the copies go first is open.
            self.owner.follow_record()
        elif self.terms.is_plain and is_current and self.state == "agreed":
            self.host.report("agreed", context=self.terms.context, version=version)

    def take_back_by(self, version: int, approval: Statement, document: str) -> None:
        """A firm approval of a later version stands for its signer's root's withdrawal."""
        earlier = self.withdrawals_by(approval.root, version)
        is_party = approval.root in self.terms.roots
        if (
            is_party
            and not self.host.lineage.is_retired(approval.root)
            and all(one.chain for one in earlier)
        ):
            self._keep_withdrawal(version, approval, document)

    def offer(self) -> None:
        self.offered = True
        if self.upstream and not self.owner and self.book.waiting(self.upstream) >= 16:
            return
        with suppress(Refused):
            self.ask()

    def ask(self) -> bytes:
        self.book.confinement.check_consent()
        require(not self.withdrawn, "withdrawn")
        require(self.offered and self.me not in self.approvals, "item_closed")
        require(self.host.now < self._first_end(), "approval_ended")
        if self.item and self.gate.is_waiting(self.item):
            self.gate.prompt(self.item.id)
            return self.item.id
        fields = {"issued_at": self.host.now, "terms": self.terms.json(), "content": self.content}
        if not self.owner and (agreed := self.agreed_version()):
            fields["amends"] = agreed
        self.item_end = self._first_end()
        about: Fields = {"topic": "consent", "peer": self.upstream}
        check = partial(self.check_version, self.terms.version)
        item = Item(
            about, {"type": "consent", **fields}, self._approved, self._refused, self._end, check
        )
        item.earlier = self._compared()
        self.item = self.gate.add(item)
        return item.id

    def _compared(self) -> list[tuple[int, Value]]:
        """What a new prompt shows the differences from. It notes that the person is asked."""
        asked = {v: content for v, content in self.asked.items() if v != self.terms.version}
        self.asked[self.terms.version] = self.content
        first = self.last_approved if self.last_approved in asked else min(asked, default=0)
        return (
            [(version, asked[version]) for version in sorted({first, max(asked)})] if asked else []
        )

    def check_version(self, version: int) -> None:
        current = self.terms.version
        self.host.tied |= self.terms.context in self.book.forgotten
        require(self.book.all.get(self.terms.context) is self, "item_closed")
        if version != current:
            kept = version in self.contents and current - version <= 4
            paths = plain_changes(self.contents[version], self.content) if kept else [""]
            raise Refused("stale_version", version=current, paths=paths)
        self.book.confinement.check_consent()
        self.host.chain.pin.check_dates(self.host.now)
        require(self.host.now < self._first_end(), "approval_ended")

    def withdraw(self) -> None:
        self.gate.withdraw(self.item)
        if self._sign_withdrawal(self.terms.version):
            self._withdrawn(self.me)

    def withdraw_version(self, version: int) -> None:
        """The call. What would undo an agreement waits for the person."""
        require(version == self.terms.version or version in self.records, "not_agreed")
        own, item = self.approvals_of(version).get(self.me), self.withdrawal_items.get(version)
        firm, lasting = bool(own and own[0].firm), not self.terms.is_task
        undoes = lasting and (version in self.records or self.is_pledged)
        asks = not self.is_void(version) and (firm or undoes)
        if asks and not self.gate.is_waiting(item):
            self.gate.check_room(None)
        if firm or not asks:
            self._host_withdraws(version)
        if asks and item and self.gate.is_waiting(item):
            self.gate.prompt(item.id)
        elif asks:
            asked = {"terms": self.terms_of(version).json(), "content": self.contents[version]}
            fields = {"type": "withdrawal", "issued_at": self.host.now, **asked}
            approved = partial(self._person_withdrew, version)
            item = Item({"topic": "withdrawal", "peer": None}, fields, approved, is_firm=firm)
            self.withdrawal_items[version] = self.gate.add(item)

    def _host_withdraws(self, version: int) -> None:
        if version == self.terms.version:
            self.withdraw()
        else:
            self._sign_withdrawal(version)

    def _person_withdrew(self, version: int) -> None:
        if not (document := self.withdrawal_items[version].document):
            return self._host_withdraws(version)
        self._give_withdrawal(version, document)
        if version == self.terms.version:
            self._withdrawn(self.me)

    def take_back(self, version: int) -> None:
        """The grant under which it was approved is revoked."""
        running = self.owner and self.terms.kind == "task" and self.owner.is_under_way
        if version == self.terms.version and (running or not (self.has_record or self.is_pledged)):
            self.withdraw()

    def assert_again(self) -> None:
        """After a renewal."""
        if self.state == "open" and self.me in self.approvals and self.approvals[self.me][0].chain:
            with suppress(Refused):
                self.book.confinement.check_consent()
                approval, replaced = self.approvals[self.me]
                self._assert(approval.claims["at"])
                self.noted.append((self.terms.version, replaced))

    def handed_over(self) -> bool:
        """Another host signed whatever is held, so it is never signed again. Whether it is dropped."""
        self.first_own_leaf = self.host.chain
        if self.state == "open" and self.me in self.approvals and self.approvals[self.me][0].chain:
            self.noted.append((self.terms.version, self.approvals.pop(self.me)[1]))
            if not self.is_moot:
                self.offer()
            return True
        return False

    def drop_retired(self) -> None:
        retired = [
            root
            for root, (one, _) in self.approvals.items()
            if self.book.is_retired(one) or self.host.lineage.is_retired(root)
        ]
        if self.state == "open" and retired:
            self.approvals = {r: held for r, held in self.approvals.items() if r not in retired}
            self.book.on_doubt(self)
            self._changed()
            if self.me in retired:
                self.offer()

    def approval_refused(self, bond: Bond, document: str) -> None:
        host, refused = self.host, Statement.open(document, APPROVALS)
        older = refused.root == self.me and refused.chain not in (None, host.chain)
        first = self.first_own_leaf
        if older and first and refused.chain and refused.chain.pin.order < first.pin.order:
            self.undelivered(bond, refused.claims["version"], "refused", is_proposal=False)
        elif older and self.state == "agreed" and refused.claims["version"] == self.terms.version:
            self.noted.append(
                (self.terms.version, anew := self._host_approval(refused.claims["at"]))
            )
            bond.queue(statement(anew))

    def receive_approval(self, sender: Root, approval: Statement, document: str) -> None:
        require(approval.claims["version"] == self.terms.version, "stale_version")
        require(approval.root != self.me or self.me in self.approvals, "own_root")
        try:
            self.count_news(sender, approval, document)
        except Refused as refusal:
            if sender != approval.root and refusal.code in LEAF_FAULTS:
                self.book.on_doubt(self)
            raise

    def count_news(self, sender: Root, approval: Statement, document: str) -> None:
        approval.check_approval(self.book.time_for(approval), self.terms, self.content, [])
        self.book.check_pin(approval)
        withdrawals = self.withdrawals_by(approval.root, self.terms.version)
        require(all(one.chain and approval.firm for one in withdrawals), "withdrawn")
        held = self.approvals.get(approval.root)
        settled = self.has_record or (self.is_void(self.terms.version) and not self.records)
        is_weaker = held and (
            self.book.is_retired(held[0]) or _strength(held[0]) < _strength(approval)
        )
        if not settled and (not held or is_weaker):
            self._count(sender, approval, document)
        elif self.has_record and self._make_firm(self.terms.version, approval, document):
            self.forward(sender, statement(document))
            self._changed()

    def firm_up(self, version: int, approval: Statement, document: str) -> None:
        """A copy has brought it, for the record of an earlier version."""
        if self._make_firm(version, approval, document):
            for held in self.approvals.values():
                if held[0].takes_back(self.terms_of(version)):
                    self.take_back_by(version, *held)
            self._changed()

    def _make_firm(self, version: int, approval: Statement, document: str) -> bool:
        """Whether it takes the place of a host's or a retired approver's in that record."""
        record, new = self.records[version], {approval.root: (approval, document)}
        old = record[approval.root][0]
        is_better = approval.firm and (not old.firm or self.book.is_retired(old))
        if not (is_better and is_in_time(self.terms, record | new)):
            return False
        record.update(new)
        self._log("approval", version, by=approval.root, signed_by=approval.signed_by)
        return True

    def receive_withdrawal(self, sender: Root, withdrawal: Statement, document: str) -> None:
        version, current = withdrawal.claims["version"], self.terms.version
        require(not self.host.lineage.is_retired(withdrawal.root), "root_retired")
        require(withdrawal.root in self.terms.roots, "not_a_party")
        require(version <= current, "wrong_version")
        earlier = self.withdrawals_by(withdrawal.root, version)
        is_first = all(one.chain and not withdrawal.chain for one in earlier)
        if is_first and (version == current or version in self.records):
            name = consent.digest(self.terms_of(version).subject(self.contents[version])).hex()
            require(withdrawal.claims.get("consent", name) == name, "wrong_content")
            require(not (withdrawal.certificate and self.terms.root_required), "root_required")
            is_forged = self.book.is_retired(withdrawal) and sender != withdrawal.root
            require(not is_forged, "approver_removed")
            self._keep_withdrawal(version, withdrawal, document)
            self.forward(sender, statement(document))
            self._changed()
            if version == current:
                self.gate.withdraw(self.item)
                self._withdrawn(withdrawal.root)

    def _end(self) -> int:
        return self.owner.deadline if self.owner else self.item_end

    def _first_end(self) -> int:
        ends = [one.claims["at"] + APPROVAL_TERM for one, _ in self.approvals.values()]
        return int(min([NEVER, *ends])) if self.terms.is_plain else NEVER

    def _approved(self) -> None:
        assert self.item
        self.book.confinement.count_approval(self)
        self.last_approved = self.terms.version
        if self.has_strangers:
            self.take_name(self.me, self.host.chain.issuer)
        if not (document := self.item.document):
            return self._assert(self.host.now)
        self._count(self.me, Statement.open(document, APPROVALS), document)

    def _host_approval(self, at: int) -> str:
        host, claims = self.host, self.terms.subject(self.content) | {"at": at}
        return consent.host_document(host.now, host.chain, host.key, consent.HOST_APPROVAL, claims)

    def _assert(self, at: int) -> None:
        document = self._host_approval(at)
        self._count(self.me, Statement.open(document, APPROVALS), document)

    def _refused(self, reason: str) -> None:
        if reason == "declined" or not (self.owner or self.is_approved):
            self.withdraw()

    def _count(self, sender: Root, approval: Statement, document: str) -> None:
        others = self.approvals.keys() - {approval.root}
        self.approvals = {
            r: held for r, held in self.approvals.items() if self.book.is_current(held[0])
        }
        self.approvals[approval.root] = approval, document
        self.unreached.discard(approval.root)
        self.gave |= approval.root == self.me
        self._log("approval", self.terms.version, by=approval.root, signed_by=approval.signed_by)
        self.forward(sender, statement(document))
        self._changed()
        self.item_end = min(self.item_end, self._first_end())
        self._take_back_agreed(approval, document)
        if len(self.approvals) == len(self.terms.roots):
            self._complete()
            if (
                self.flooded
                and self.has_record
                and any(o.chain for o, _ in self.approvals.values())
            ):
                self.send_copies(self.terms.roots)
        if others - self.approvals.keys():
            self.book.on_doubt(self)

    def _take_back_agreed(self, approval: Statement, document: str) -> None:
        if (agreed := self.agreed_version()) and approval.takes_back(self.terms_of(agreed)):
            self._keep_withdrawal(agreed, approval, document)

    def _keep_record(self, version: int, record: dict[Root, Held]) -> None:
        self.records[version] = record
        self._log("agreement", version, roots=list(map(str, self.terms.roots)))
        for one, _ in self.withdrawals_from(version):
            self._log_withdrawal(one)

    def _complete(self) -> None:
        version = self.terms.version
        if not is_in_time(self.terms, self.approvals):
            return self.withdraw()
        self._keep_record(version, self.approvals)
        if self.state != "agreed":
            return None
        if self.owner:
            return self.owner.all_approved()
        return self.host.report("agreed", context=self.terms.context, version=version)

    def _sign_withdrawal(self, version: int) -> bool:
        host, terms = self.host, self.terms
        if self.withdrawals_by(self.me, version):
            return False
        document = consent.withdrawal(host.now, host.chain, host.key, terms.context, version)
        self._give_withdrawal(version, document)
        return True

    def _give_withdrawal(self, version: int, document: str) -> None:
        self._keep_withdrawal(version, Statement.open(document, WITHDRAWALS), document)
        self._send(list(self.terms.roots), statement(document), RESERVE)
        for root in self.terms.roots:
            if root in self.book.contacts and not self.book.bond(root):
                self.lose_touch(root)
        if version != self.terms.version:
            self._changed()

    def _keep_withdrawal(self, version: int, one: Statement, document: str) -> None:
        self.withdrawals.append((version, (one, document)))
        if not one.chain:
            self.gate.withdraw(self.withdrawal_items.get(version))
        if not one.approves:
            self._log_withdrawal(one)

    def _log_withdrawal(self, one: Statement) -> None:
        context = sha256(self.terms.context.encode())
        self.host.log("withdrawal", by=one.root, context=context, version=one.claims["version"])

    def _log(self, act: str, version: int, **members: object) -> None:
        reference = {
            "context": sha256(self.terms.context.encode()).hex(),
            "id": consent.digest(self.terms_of(version).subject(self.contents[version])).hex(),
            "version": version,
        }
        self.host.log(act, consent=reference, **members)

    def _withdrawn(self, root: Root) -> None:
        self._changed()
        if self.owner:
            self.owner.withdrawn_by(root)

    def forward(self, sender: Root, message: bytes) -> None:
        room = RESERVE if sender == self.me else STATEMENT_ROOM
        self._send([root for root in self.route if root != sender], message, room)

    def _send(self, roots: list[Root], content: bytes, room: Room) -> None:
        for bond in filter(None, map(self.book.bond, roots)):
            waiting = [len(message.content) for message in bond.stream.outbox]
            if len(waiting) < room[0] and sum(waiting) < room[1]:
                bond.queue(content)
            else:
                self.undelivered(bond, self.terms.version, "outbox_full", not content[1])
                if content[1] != Kind.PROPOSAL:
                    self.lose_touch(bond.contact.pin.root)

    def _changed(self) -> None:
        self.host.report("agreement_changed")


def _strength(approval: Statement) -> float:
    return approval.chain.leaf.rank if approval.chain else float("inf")
