"""agreement.md, "Receiving": an agent's agreements, by context."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from .agreement import Agreement, Confinement, bound, statement
from .bond import Bond, Contact
from .canonical import Value, canonical, read_wire
from .codec import Reader
from .consent import APPROVALS, WITHDRAWALS, Statement, Terms
from .documents import Document
from .errors import Refused, require
from .gate import Gate
from .identity import Root

CONTEXT = "agreement/[0-9a-f]{64}"


class Agreements:
    confinement: Confinement

    def __init__(self, gate: Gate, contacts: dict[Root, Contact]) -> None:
        self.gate = gate
        self.contacts = contacts
        self.all: dict[str, Agreement] = {}
        self.forgotten: set[str] = set()
        self.deleted: set[str] = set()
        self.remembered: dict[Root, list[tuple[Statement, str]]] = {}

    def bond(self, root: Root) -> Bond | None:
        bond = self.contacts[root].bond if root in self.contacts else None
        return None if not bond or bond.closed else bond

    def live(self, root: Root) -> Bond:
        require(root in self.contacts, "unknown_peer")
        if not (bond := self.bond(root)):
            raise Refused("bond_ended")
        return bond

    def find(self, context: str) -> Agreement:
        self.gate.host.tied |= context in self.forgotten
        require(context in self.all, "unknown_agreement")
        return self.all[context]

    def forget(self, context: str) -> None:
        """For a consent that a host may forget, or may keep."""
        if self.all.pop(context, None):
            self.forgotten.add(context)

    def waiting(self, sender: Root) -> int:
        return sum(self.gate.is_waiting(agreement.item) for agreement in self._from(sender))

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
        if reader.flag():
            document = reader.text()
            claims = Document.read(document).claims
            if "content" in claims and claims["context"] in self.all:
                self.all[claims["context"]].approval_refused(bond, document)
            return
        if not (agreement := self.all.get(reader.text())) or agreement.upstream:
            return
        reader.text()
        agreement.undelivered(bond, reader.u64(), "refused", is_proposal=True)
        agreement.repeat_withdrawals(bond)

    def opened(self, bond: Bond) -> None:
        """A bond is new, or open again."""
        for _, agreement in sorted(self.all.items()):
            if bond.contact.pin.root in agreement.terms.roots:
                agreement.repeat_withdrawals(bond)

    def withdraw_from(self, bond: Bond) -> list[str]:
        """Withdraws the approvals given in a bond, and gives what its close frame carries."""
        peer, me = bond.contact.pin.root, self.gate.host.chain.root
        documents = [
            text
            for message in bond.stream.outbox
            if message.content[:2] == statement("")[:2]
            and self._is_parting(text := Reader(message.content[2:]).text())
        ]
        for _, agreement in sorted(self.all.items()):
            owner, given = agreement.owner, agreement.is_approved and me not in agreement.withdrawn
            unsettled = owner and agreement.terms.kind == "negotiation" and owner.is_under_way
            if peer in agreement.terms.roots and given and (unsettled or not agreement.has_record):
                agreement.withdraw()
                documents.append(agreement.withdrawals[-1][1][1])
        return list(dict.fromkeys(documents))

    def _is_parting(self, document: str) -> bool:
        one = Statement.open(document, APPROVALS | WITHDRAWALS)
        agreement = self.all.get(one.claims["context"])
        recorded = agreement and one.claims["version"] in agreement.records
        return one.root == self.gate.host.chain.root and bool(recorded or not one.approves)

    def closed_by(self, peer: Root, documents: Sequence[str]) -> None:
        for document in documents:
            with suppress(Refused):
                self.receive_statement(peer, document)
        for _, agreement in sorted(self.all.items()):
            one_sided = peer in agreement.approvals and not agreement.is_approved
            if one_sided and not agreement.owner and agreement.state == "open":
                agreement.withdraw()

    def end(self, bond: Bond) -> None:
        for agreement in self.all.values():
            peer = bond.contact.pin.root
            if peer == agreement.upstream or (
                not agreement.upstream and agreement.downstream == [peer]
            ):
                agreement.offered = False
                self.gate.withdraw(agreement.item)

    def receive_statement(self, sender: Root, document: str) -> None:
        opened = Statement.open(document, APPROVALS | WITHDRAWALS)
        context, approves = opened.claims["context"], "content" in opened.claims
        if not approves and opened.root == sender and re.fullmatch(CONTEXT, context):
            self.remembered[sender] = [*self.remembered.get(sender, [])[-63:], (opened, document)]
        agreement = self.find(context)
        require(sender in agreement.terms.roots, "unknown_agreement")
        handler = agreement.receive_approval if approves else agreement.receive_withdrawal
        handler(sender, opened, document)

    def _from(self, sender: Root) -> list[Agreement]:
        return [a for _, a in sorted(self.all.items()) if a.upstream == sender and not a.owner]

    def _make_room(self, sender: Root) -> None:
        unsigned = [agreement for agreement in self._from(sender) if not agreement.is_signed]
        if len(unsigned) >= 16:
            first = next(a for a in unsigned if not self.gate.is_waiting(a.item))
            del self.all[first.terms.context]

    def _proposal(self, bond: Bond, reader: Reader) -> None:
        context, kind, version = reader.text(), reader.text(), reader.u64()
        terms = Terms(
            context, kind, version, reader.listed(lambda r: Root(r.take(32))), reader.flag()
        )
        content, told, sender = read_wire(reader.blob()), reader.u64(), bond.contact.pin.root
        reader.end()
        require(terms.json()["roots"] == list(map(str, terms.roots)), "invalid_terms")
        require(re.fullmatch(CONTEXT, context), "wrong_context")
        require(context[10:] == bound(bytes.fromhex(context[10:42]), terms.roots), "wrong_context")
        require(told >> len(terms.roots) == 0, "malformed")
        require({sender, self.gate.host.chain.root} <= set(terms.roots), "not_a_party")
        known = self.all.get(context)
        if not known:
            require(bond.permissions.agreements, "not_permitted")
            require(context not in self.deleted, "id_reused")
            require(version > 0, "wrong_version")
            self.confinement.check_consent()
            self.gate.check_room(sender)
            require(self.waiting(sender) < 16, "table_full")
            self._make_room(sender)
            return self.start(terms, content, sender, told)
        require(replace(known.terms, version=version) == terms, "wrong_context")
        if version == known.terms.version:
            return require(canonical(content) == canonical(known.content), "wrong_content")
        require(version > known.terms.version, "wrong_version")
        require(sender == known.upstream, "not_the_proposer")
        require(bond.permissions.agreements, "not_permitted")
        known.begin(version, content, told)
