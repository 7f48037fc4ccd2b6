"""catching-up.md, "Copies": what a receiver does with one."""

from contextlib import suppress
from dataclasses import dataclass, replace

from .agreement import Agreement
from .agreement_messages import lacks
from .agreements import Agreements
from .bond import Bond
from .canonical import Value, canonical
from .codec import Reader
from .consent import APPROVALS, WITHDRAWALS, Statement, Terms
from .errors import Refused, require
from .identity import Root
from .ledger import Held, is_in_time


@dataclass(frozen=True)
class Copy:
    book: Agreements
    sender: Root
    terms: Terms
    content: Value
    returned: bool
    statements: list[Held]

    @staticmethod
    def receive(book: Agreements, bond: Bond, reader: Reader) -> None:
        sender, (terms, content) = bond.contact.pin.root, book.read_subject(reader)
        returned, texts = reader.flag(), reader.listed(Reader.text)
        reader.end()
        book.check_terms(sender, terms, "agreement/{}|(?!agreement/)[^/]*/{}(/.*)?")
        require(len(texts) <= 256, "too_large")
        statements, seen = [], set()
        for text in texts:
            statements.append((one := Statement.open(text, APPROVALS | WITHDRAWALS), text))
            require(one.claims["context"] == terms.context, "wrong_context")
            kind = (one.claims["version"], not one.chain)
            role = one.root, one.is_of(terms, content) if one.approves else kind
            require(role not in seen, "malformed")
            seen.add(role)
        copy = Copy(book, sender, terms, content, returned, statements)
        book.check_open(terms.context)
        if terms.context in book.deleted:
            return
        copy._take()
        if copy._is_lacking():
            bond.queue(lacks(terms.context, terms.version))

    @property
    def _known(self) -> Agreement | None:
        return self.book.all.get(self.terms.context)

    @property
    def _approvals(self) -> list[Held]:
        return [held for held in self.statements if held[0].is_of(self.terms, self.content)]

    def _take(self) -> None:
        before = self._progress()
        good = {held[0].root: held for held in self._approvals if self._is_good(held[0])}
        record = self._proved(good)
        self._count_withdrawals()
        if self._moves(good, record):
            self._move()
            self._count_withdrawals()
        if not (known := self._known):
            return
        if self.returned and self.sender not in known.downstream:
            known.downstream.append(self.sender)
        if record and self.terms.version not in known.records:
            known.take_record(self.terms.version, self.content, record, self._count_withdrawals)
        elif self._is_at(known):
            for held in good.values():
                with suppress(Refused):
                    known.count_news(self.sender, *held)
        elif self._is_earlier_record(known):
            for held in good.values():
                known.firm_up(self.terms.version, *held)
        if known.me in known.approvals:
            known.gate.withdraw(known.item)
        known.flood()
        if self._progress() != before:
            known.send_copies(known.terms.roots)

    def _progress(self) -> object:
        known = self._known
        return known and (known.digest(), [*map(known.copied, known.versions)])

    def _is_good(self, approval: Statement) -> bool:
        try:
            approval.check_subject(self.terms, self.content)
        except Refused:
            return False
        return self.book.is_current(approval)

    def _is_at(self, known: Agreement) -> bool:
        return known.terms == self.terms and canonical(known.content) == canonical(self.content)

    def _is_earlier_record(self, known: Agreement) -> bool:
        version = self.terms.version
        is_kept = version < known.terms.version and version in known.records
        return is_kept and canonical(known.contents[version]) == canonical(self.content)

    def _proved(self, good: dict[Root, Held]) -> dict[Root, Held] | None:
        known, roots = self._known, self.terms.roots
        held = known.approvals if known and self._is_at(known) else {}
        record = {root: one for root, one in held.items() if self.book.is_current(one[0])} | good
        if len(self._approvals) < len(roots) or len(record) < len(roots):
            return None
        return record if is_in_time(self.terms, record) else None

    def _count_withdrawals(self) -> None:
        if not (known := self._known):
            return
        for one, text in self.statements:
            with suppress(Refused):
                if not one.approves:
                    known.receive_withdrawal(self.sender, one, text)
                elif one.takes_back(self.terms) and self.terms.version in known.records:
                    known.take_back_by(self.terms.version, one, text)

    def _moves(self, good: dict[Root, Held], record: dict[Root, Held] | None) -> bool:
        known, me = self._known, self.book.gate.host.chain.root
        if not known or self.terms.version > known.terms.version:
            return bool(record) or (self.terms.is_plain and me in good)
        other_content = known.terms == self.terms and not self._is_at(known)
        return bool(record) and other_content and not known.has_record

    def _move(self) -> None:
        book, context = self.book, self.terms.context
        upstream = None if self.returned else self.sender
        fresh = Agreement(book, replace(self.terms, version=0), upstream)
        known = book.all.setdefault(context, book.unproposed(context) or fresh)
        if known.terms.version == self.terms.version:
            known.gate.withdraw(known.item)
        else:
            known.leave_version()
        known.move_to(self.terms.version, self.content, self.sender)
        known.count_remembered()

    def _is_lacking(self) -> bool:
        known, version = self._known, self.terms.version
        if known and version in known.records:
            return False
        withdrawn = any(
            not o.approves and o.claims["version"] == version for o, _ in self.statements
        )
        complete = len(self._approvals) >= len(self.terms.roots)
        return complete or not (withdrawn or (known and self._is_at(known)))
