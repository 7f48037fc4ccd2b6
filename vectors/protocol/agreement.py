"""agreement.md: gathering approvals over bonds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from . import consent
from .bond import Bond, Contact
from .canonical import Value, canonical, changes, read_wire
from .codec import MIB, Reader, blob, listed, text, u8, u64
from .consent import APPROVALS, WITHDRAWALS, Statement, Terms
from .documents import attach
from .errors import Refused, require
from .frames import Content
from .gate import Gate
from .host import Fields
from .identity import Root
from .suite import sha256
from .wallet import bytes_to_sign

Room = tuple[int, int]
"""How many messages and bytes in an outbox keep one more out."""
PROPOSAL_ROOM, STATEMENT_ROOM, RESERVE = (256, 4 * MIB), (512, 8 * MIB), (1536, 32 * MIB)


def bound(salt: bytes, roots: Sequence[Root]) -> str:
    people = b"".join(root.key for root in sorted(roots))
    return (salt + sha256(b"handfast/1 context" + salt + people)[:16]).hex()


def proposal(terms: Terms, content: bytes, told: int) -> bytes:
    roots = listed([root.key for root in terms.roots])
    fields = text(terms.context) + text(terms.kind) + u64(terms.version) + roots
    return (
        bytes([Content.AGREEMENT, 0]) + fields + u8(terms.root_required) + blob(content) + u64(told)
    )


def statement(document: str) -> bytes:
    return bytes([Content.AGREEMENT, 1]) + text(document)


class Owner(Protocol):
    """What a negotiation hears of its consent."""

    def all_approved(self) -> None: ...
    def withdrawn_by(self, root: Root) -> None: ...


class Agreement:
    def __init__(self, book: "Agreements", terms: Terms, upstream: Root | None) -> None:
        self.book, self.gate, self.host = book, book.gate, book.gate.host
        self.me = self.host.chain.root
        self.terms = terms
        self.upstream = upstream
        self.downstream: list[Root] = []
        self.added = 0
        self.owner: Owner | None = None
        self.contents: dict[int, Value] = {}
        self.approvals: dict[Root, tuple[Statement, str]] = {}
        self.withdrawals: dict[tuple[int, Root], str] = {}
        self.records: dict[int, str] = {}
        self.item: bytes | None = None

    @property
    def content(self) -> Value:
        return self.contents[self.terms.version]

    @property
    def withdrawn(self) -> list[Root]:
        return [root for root in self.terms.roots if (self.terms.version, root) in self.withdrawals]

    @property
    def state(self) -> str:
        if self.withdrawn:
            return "withdrawn"
        return "agreed" if self.terms.version in self.records else "open"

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
        }

    def spread(self, told: int) -> None:
        self.added = 1 << self.terms.roots.index(self.me)
        for bit, root in enumerate(self.terms.roots):
            if not told >> bit & 1 and root != self.upstream and self.book.bond(root):
                self.added |= 1 << bit
                self.downstream.append(root)

    def void(self) -> None:
        """Ends the current version's prompt, and withdraws an approval that was given."""
        self.gate.withdraw(self.item)
        if self.me in self.approvals:
            self._sign_withdrawal()

    def move_to(self, version: int, content: Value) -> None:
        self.terms, self.approvals = replace(self.terms, version=version), {}
        self.contents[version] = content

    def begin(self, version: int, content: Value, told: int = 0) -> None:
        self.void()
        self.move_to(version, content)
        message = proposal(self.terms, canonical(content), told | self.added)
        self._send(self.downstream, message, PROPOSAL_ROOM if self.upstream else RESERVE)
        self._changed()
        for root in self.terms.roots:
            for withdrawal, document in self.book.remembered.get(root, ()):
                claims = withdrawal.claims
                if (claims["context"], claims["version"]) == (self.terms.context, version):
                    self.receive_withdrawal(root, withdrawal, document)
        if not self.withdrawn:
            self.ask()

    def ask(self) -> bytes:
        if self.item and self.gate.is_waiting(self.item):
            self.gate.prompt(self.item)
            return self.item
        fields = {"issued_at": self.host.now, "terms": self.terms.json(), "content": self.content}
        self.item = self.gate.add("consent", "consent", fields, self._approved, self._refused)
        self.gate.items[self.item].check = partial(self.check_version, self.terms.version)
        return self.item

    def check_version(self, version: int) -> None:
        current = self.terms.version
        if version != current:
            kept = version in self.contents and current - version <= 4
            paths = changes(self.contents[version], self.content) if kept else [""]
            raise Refused("stale_version", version=current, paths=paths)

    def withdraw(self) -> None:
        self.gate.withdraw(self.item)
        if self._sign_withdrawal():
            self._withdrawn(self.me)

    def repeat_withdrawals(self, bond: Bond) -> None:
        for version in sorted(self.records):
            if document := self.withdrawals.get((version, self.me)):
                bond.queue(statement(document))

    def assert_again(self) -> None:
        """After a renewal."""
        if self.state == "open" and self.me in self.approvals and self.approvals[self.me][0].chain:
            self._assert()

    def receive_approval(self, sender: Root, approval: Statement, document: str) -> None:
        require(approval.claims["version"] == self.terms.version, "stale_version")
        require(approval.root != self.me or self.me in self.approvals, "own_root")
        approval.check_approval(self.host.now, self.terms, self.content, [])
        self._check_pin(approval)
        require(approval.root not in self.withdrawn, "withdrawn")
        held = self.approvals.get(approval.root)
        if self.state == "open" and (not held or _strength(approval) > _strength(held[0])):
            self._count(sender, approval, document)

    def receive_withdrawal(self, sender: Root, withdrawal: Statement, document: str) -> None:
        version, current = withdrawal.claims["version"], self.terms.version
        require(withdrawal.root in self.terms.roots, "not_a_party")
        require(version <= current, "wrong_version")
        key = version, withdrawal.root
        if key not in self.withdrawals and (version == current or version in self.records):
            self.withdrawals[key] = document
            self._forward(sender, document)
            self._changed()
            if version == current:
                self.gate.withdraw(self.item)
                self._withdrawn(withdrawal.root)

    def _approved(self) -> None:
        item = self.gate.items[self.item or b""]
        if not item.signature:
            return self._assert()
        document = attach(bytes_to_sign(self.host.now, self.me, item.request), item.signature)
        self._count(self.me, Statement.open(document, APPROVALS), document)

    def _assert(self) -> None:
        host = self.host
        document = consent.host_approval(host.now, host.chain, host.key, self.terms, self.content)
        self._count(self.me, Statement.open(document, APPROVALS), document)

    def _refused(self, reason: str) -> None:
        if reason == "declined":
            self.withdraw()

    def _count(self, sender: Root, approval: Statement, document: str) -> None:
        self.approvals = {
            r: held for r, held in self.approvals.items() if self._is_current(held[0])
        }
        self.approvals[approval.root] = approval, document
        self._forward(sender, document)
        self._changed()
        if len(self.approvals) == len(self.terms.roots):
            documents = [document for _, document in self.approvals.values()]
            self.records[self.terms.version] = consent.record(self.terms, self.content, documents)
            if self.owner:
                self.owner.all_approved()

    def _check_pin(self, approval: Statement) -> None:
        if approval.chain and (contact := self.book.contacts.get(approval.root)):
            contact.pin.compare(approval.chain.pin)

    def _is_current(self, approval: Statement) -> bool:
        try:
            approval.check_current(self.host.now, [self.host.chain])
            self._check_pin(approval)
        except Refused:
            return False
        return True

    def _sign_withdrawal(self) -> bool:
        host, terms = self.host, self.terms
        if self.me in self.withdrawn:
            return False
        document = consent.withdrawal(host.now, host.chain, host.key, terms.context, terms.version)
        self.withdrawals[terms.version, self.me] = document
        self._send(list(terms.roots), statement(document), RESERVE)
        return True

    def _withdrawn(self, root: Root) -> None:
        self._changed()
        if self.owner:
            self.owner.withdrawn_by(root)

    def _forward(self, sender: Root, document: str) -> None:
        route = [self.upstream, *self.downstream]
        room = RESERVE if sender == self.me else STATEMENT_ROOM
        self._send([root for root in route if root and root != sender], statement(document), room)

    def _send(self, roots: list[Root], content: bytes, room: Room) -> None:
        for bond in filter(None, map(self.book.bond, roots)):
            waiting = [len(message.content) for message in bond.stream.outbox]
            if len(waiting) < room[0] and sum(waiting) < room[1]:
                bond.queue(content)
            else:
                bond.report("undelivered", ids=[], reason="outbox_full")

    def _changed(self) -> None:
        self.host.report("agreement_changed")


class Agreements:
    def __init__(self, gate: Gate, contacts: dict[Root, Contact]) -> None:
        self.gate = gate
        self.contacts = contacts
        self.all: dict[str, Agreement] = {}
        self.remembered: dict[Root, list[tuple[Statement, str]]] = {}

    def bond(self, root: Root) -> Bond | None:
        bond = self.contacts[root].bond if root in self.contacts else None
        return None if not bond or bond.closed else bond

    def find(self, context: str) -> Agreement:
        require(context in self.all, "unknown_agreement")
        return self.all[context]

    def start(self, terms: Terms, content: Value, upstream: Root | None, told: int) -> None:
        agreement = self.all[terms.context] = Agreement(self, terms, upstream)
        agreement.spread(told)
        agreement.begin(terms.version, content, told)

    def receive(self, bond: Bond, reader: Reader) -> None:
        if not reader.flag():
            return self._proposal(bond, reader)
        document = reader.text()
        reader.end()
        self.receive_statement(bond.contact.pin.root, document)

    def refused(self, bond: Bond, content: bytes) -> None:
        reader = Reader(content[1:])
        if reader.flag() or (agreement := self.all[reader.text()]).upstream:
            return
        bond.report("undelivered", ids=[], reason="refused")
        agreement.repeat_withdrawals(bond)

    def opened(self, bond: Bond) -> None:
        """A bond is new, or open again."""
        for _, agreement in sorted(self.all.items()):
            if bond.contact.pin.root in agreement.terms.roots:
                agreement.repeat_withdrawals(bond)

    def withdraw_from(self, bond: Bond) -> list[str]:
        """Withdraws the approvals given in a bond, and gives what its close frame carries."""
        peer, me = bond.contact.pin.root, self.gate.host.chain.root
        own = {
            statement(document): document
            for agreement in self.all.values()
            for (_, root), document in agreement.withdrawals.items()
            if root == me
        }
        documents = [own[m.content] for m in bond.stream.outbox if m.content in own]
        for _, agreement in sorted(self.all.items()):
            if peer in agreement.terms.roots and agreement.me in agreement.approvals:
                agreement.withdraw()
                documents.append(agreement.withdrawals[agreement.terms.version, agreement.me])
        return list(dict.fromkeys(documents))

    def receive_statement(self, sender: Root, document: str) -> None:
        opened = Statement.open(document, APPROVALS | WITHDRAWALS)
        context, approves = opened.claims["context"], "content" in opened.claims
        if not approves and opened.root == sender and context.startswith("agreement/"):
            self.remembered[sender] = [*self.remembered.get(sender, [])[-63:], (opened, document)]
        agreement = self.find(context)
        require(sender in agreement.terms.roots, "unknown_agreement")
        handler = agreement.receive_approval if approves else agreement.receive_withdrawal
        handler(sender, opened, document)

    def _proposal(self, bond: Bond, reader: Reader) -> None:
        context, kind, version = reader.text(), reader.text(), reader.u64()
        terms = Terms(
            context, kind, version, reader.listed(lambda r: Root(r.take(32))), reader.flag()
        )
        content, told, sender = read_wire(reader.blob()), reader.u64(), bond.contact.pin.root
        reader.end()
        require(terms.json()["roots"] == list(map(str, terms.roots)), "invalid_terms")
        require(re.fullmatch("agreement/[0-9a-f]{64}", context), "wrong_context")
        require(context[10:] == bound(bytes.fromhex(context[10:42]), terms.roots), "wrong_context")
        require(told >> len(terms.roots) == 0, "malformed")
        require({sender, self.gate.host.chain.root} <= set(terms.roots), "not_a_party")
        known = self.all.get(context)
        if not known:
            require(bond.permissions.agreements, "not_permitted")
            require(version > 0, "wrong_version")
            waiting = [
                a
                for a in self.all.values()
                if a.upstream == sender and self.gate.is_waiting(a.item)
            ]
            require(len(waiting) < 16, "table_full")
            return self.start(terms, content, sender, told)
        require(replace(known.terms, version=version) == terms, "wrong_context")
        if version == known.terms.version:
            return require(canonical(content) == canonical(known.content), "wrong_content")
        require(version > known.terms.version, "wrong_version")
        require(sender == known.upstream, "not_the_proposer")
        require(known.state != "agreed", "wrong_version")
        require(bond.permissions.agreements, "not_permitted")
        known.begin(version, content, told)


def _strength(approval: Statement) -> float:
    return approval.chain.leaf.not_before if approval.chain else float("inf")
