"""agreement.md, "Receiving": an agent's agreements, by context."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from .agreement import Agreement, Confinement, bound
from .agreement_messages import Kind
from .approver_keys import ApproverList
from .bond import Bond, Contact
from .canonical import Value, canonical, read_wire
from .codec import Reader
from .consent import APPROVALS, WITHDRAWALS, Statement, Terms, read_demand
from .documents import Document
from .errors import Refused, require
from .gate import Gate
from .identity import Root, read_issuer

CONTEXT = "agreement/[0-9a-f]{64}"


class Agreements:
    confinement: Confinement
    on_doubt: Callable[[Agreement], None]
    """Another party may make a record with an approval that does not count here."""
    unproposed: Callable[[str], Agreement | None]
    """The consent of a negotiation that has had no proposal."""

    def __init__(self, gate: Gate, contacts: dict[Root, Contact]) -> None:
        self.gate = gate
        self.contacts = contacts
        self.all: dict[str, Agreement] = {}
        self.lists: dict[Root, list[ApproverList]] = {}
        self.forgotten: set[str] = set()
        self.deleted: set[str] = set()
        self.archived: dict[object, str] = {}  # The key of a closed body, by its names.
        self.remembered: dict[Root, list[tuple[Statement, str]]] = {}

    def bond(self, root: Root) -> Bond | None:
        bond = self.contacts[root].bond if root in self.contacts else None
        return None if not bond or bond.closed or root in self.gate.host.links else bond

    def live(self, root: Root) -> Bond:
        require(root in self.contacts and root not in self.gate.host.links, "unknown_peer")
        if not (bond := self.bond(root)):
            raise Refused("bond_ended")
        return bond

    def find(self, context: str) -> Agreement:
        self.gate.host.tied |= context in self.forgotten
        self.check_open(context)
        require(context in self.all, "unknown_agreement")
        return self.all[context]

    def check_open(self, name: object) -> None:
        require(name not in self.archived, "archived", key=self.archived.get(name))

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

    def receive(self, bond: Bond, kind: int, reader: Reader) -> None:
        if kind == Kind.PROPOSAL:
            return self._proposal(bond, reader)
        if kind == Kind.NAME:
            return self._name(bond.contact.pin.root, reader)
        require(kind == Kind.STATEMENT, "malformed")
        document = reader.text()
        reader.end()
        self.receive_statement(bond.contact.pin.root, document)

    def _name(self, sender: Root, reader: Reader) -> None:
        context, der = reader.text(), reader.blob()
        reader.end()
        certificate = read_issuer(der)
        self.check_open(context)
        if (agreement := self.all.get(context)) and sender in agreement.terms.roots:
            require(Root(certificate.key) in agreement.terms.roots, "not_a_party")
            agreement.take_name(sender, certificate)

    def refused(self, bond: Bond, content: bytes) -> None:
        peer, reader = bond.contact.pin.root, Reader(content[2:])
        if not (agreement := self._concerned(content)):
            return
        if content[1] == Kind.COPY:
            agreement.lose_touch(peer)
        elif content[1] == Kind.STATEMENT:
            claims = Document.read(document := reader.text()).claims
            if "content" in claims:
                agreement.approval_refused(bond, document)
            if not agreement.terms.is_task and claims["version"] in agreement.records:
                agreement.send_copies([peer])
        elif not agreement.upstream:
            version = self.read_subject(reader)[0].version
            agreement.undelivered(bond, version, "refused", is_proposal=True)

    def _concerned(self, content: bytes) -> Agreement | None:
        """That of a proposal, a statement or a copy that this side has sent."""
        if content.startswith(Kind.STATEMENT.encode()):
            return self.all.get(Document.read(Reader(content[2:]).text()).claims["context"])
        named = content.startswith((Kind.PROPOSAL.encode(), Kind.COPY.encode()))
        return self.all.get(Reader(content[2:]).text()) if named else None

    def is_retired(self, one: Statement) -> bool:
        return one.is_retired(self.lists.get(one.root, ()))

    def drop_retired(self) -> None:
        for _, agreement in sorted(self.all.items()):
            agreement.drop_retired()

    def check_pin(self, approval: Statement) -> None:
        require(not self.gate.host.lineage.is_retired(approval.root), "root_retired")
        require(not self.is_retired(approval), "approver_removed")
        if approval.chain and (contact := self.contacts.get(approval.root)):
            contact.pin.compare(approval.chain.pin)

    def time_for(self, approval: Statement) -> int:
        """The pinned leaf counts as started, whatever the clock says."""
        contact, now = self.contacts.get(approval.root), self.gate.host.now
        is_pinned = contact and approval.chain and contact.pin == approval.chain.pin
        return max(now, contact.pin.not_before) if contact and is_pinned else now

    def is_current(self, approval: Statement) -> bool:
        try:
            approval.check_current(self.time_for(approval), [self.gate.host.chain])
            self.check_pin(approval)
        except Refused:
            return False
        return True

    def withdraw_from(self, bond: Bond) -> list[str]:
        """Withdraws the approvals given in a bond, and gives what its close frame carries."""
        peer, me = bond.contact.pin.root, self.gate.host.chain.root
        documents = [
            text
            for message in bond.stream.outbox
            if message.content[:2] == Kind.STATEMENT.encode()
            and self._is_parting(text := Reader(message.content[2:]).text())
        ]
        for _, agreement in sorted(self.all.items()):
            owner, given = agreement.owner, agreement.is_approved and me not in agreement.withdrawn
            unsettled = owner and agreement.terms.kind == "negotiation" and owner.is_under_way
            if peer not in agreement.terms.roots or not given:
                continue
            if agreement.is_pledged:
                documents.append(agreement.approvals[me][1])
                agreement.lose_touch(peer)
            elif unsettled or not agreement.has_record:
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
            try:
                self.receive_statement(peer, document)
            except Refused as refusal:
                self.gate.host.report("refused", peer=peer, error=refusal.code)
        for _, agreement in sorted(self.all.items()):
            one_sided = peer in agreement.approvals and not agreement.is_approved
            if one_sided and agreement.terms.is_plain and agreement.state == "open":
                agreement.withdraw()

    def count(self, peer: Root, documents: Sequence[str]) -> None:
        """notices.md: statements that come after the bond has ended."""
        for document in documents:
            with suppress(Refused):
                self.receive_statement(peer, document)

    def crossing(self, peer: Root, documents: Sequence[str]) -> list[str]:
        """The approvals of each record that a farewell's statements are about, but its sender's."""
        listed: list[str] = []
        for document in documents:
            with suppress(Refused):
                claims = Statement.open(document, APPROVALS | WITHDRAWALS).claims
                agreement = self.all.get(claims["context"])
                record = agreement.records.get(claims["version"], {}) if agreement else {}
                listed += [
                    record[root][1] for root in sorted(record) if peer in record.keys() - {root}
                ]
        return list(dict.fromkeys(listed))

    def end(self, bond: Bond) -> None:
        for lost in filter(None, map(self._concerned, bond.stream.abandoned)):
            lost.lose_touch(bond.contact.pin.root)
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
        return [a for _, a in sorted(self.all.items()) if a.upstream == sender and a.terms.is_plain]

    def _make_room(self, sender: Root) -> None:
        unsigned = [agreement for agreement in self._from(sender) if not agreement.is_signed]
        if len(unsigned) >= 16:
            first = next(a for a in unsigned if not self.gate.is_waiting(a.item))
            del self.all[first.terms.context]

    @staticmethod
    def read_subject(reader: Reader) -> tuple[Terms, Value]:
        context, kind, version = reader.text(), reader.text(), reader.u64()
        roots = reader.listed(lambda r: Root(r.take(32)))
        return Terms(context, kind, version, roots, *read_demand(reader)), read_wire(reader.blob())

    def check_terms(self, sender: Root, terms: Terms, pattern: str) -> None:
        """Checks 1 to 3. In `pattern`, `{}` is the part of the context that binds the roots."""
        require(terms.json()["roots"] == list(map(str, terms.roots)), "invalid_terms")
        salt = terms.context.partition("/")[2][:32]
        require(re.fullmatch("[0-9a-f]{32}", salt), "wrong_context")
        pattern = pattern.replace("{}", bound(bytes.fromhex(salt), terms.roots))
        require(re.fullmatch(pattern, terms.context, re.DOTALL), "wrong_context")
        require({sender, self.gate.host.chain.root} <= set(terms.roots), "not_a_party")
        known = self.all.get(terms.context) or self.unproposed(terms.context)
        require(not known or known.terms_of(terms.version) == terms, "wrong_context")

    def _proposal(self, bond: Bond, reader: Reader) -> None:
        (terms, content), told = self.read_subject(reader), reader.u64()
        context, version, sender = terms.context, terms.version, bond.contact.pin.root
        reader.end()
        self.check_terms(sender, terms, "agreement/{}")
        require(told >> len(terms.roots) == 0, "malformed")
        self.check_open(context)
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
        if version == known.terms.version:
            return require(canonical(content) == canonical(known.content), "wrong_content")
        require(version > known.terms.version, "wrong_version")
        require(sender == known.upstream, "not_the_proposer")
        require(bond.permissions.agreements, "not_permitted")
        known.begin(version, content, told)
