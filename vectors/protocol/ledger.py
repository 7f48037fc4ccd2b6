"""agreement.md, "States" and "Amending": what follows from the statements held in a context."""

from dataclasses import replace

from . import consent
from .canonical import Value, canonical
from .codec import text, u8, u64
from .consent import Approver, Consent, Statement, Terms
from .errors import require
from .gate import APPROVAL_TERM
from .identity import Root
from .suite import sha256

Held = tuple[Statement, str]
"""A statement, and its text."""


def is_in_time(terms: Terms, approvals: dict[Root, Held]) -> bool:
    """Whether the last was given before the first had ended."""
    times: list[int] = [one.claims["at"] for one, _ in approvals.values()]
    return not terms.is_plain or max(times) < min(times) + APPROVAL_TERM


class Ledger:
    def __init__(self, terms: Terms, me: Root) -> None:
        self.terms, self.me = terms, me
        self.flooded = False
        self.contents: dict[int, Value] = {}
        self.approvals: dict[Root, Held] = {}
        self.records: dict[int, dict[Root, Held]] = {}
        self.withdrawals: list[tuple[int, Held]] = []  # With the version that each is from.

    @property
    def content(self) -> Value:
        return self.contents[self.terms.version]

    @property
    def withdrawn(self) -> list[Root]:
        return sorted({one.root for one, _ in self.withdrawals_from(self.terms.version)})

    @property
    def has_record(self) -> bool:
        return self.terms.version in self.records

    @property
    def state(self) -> str:
        return self.state_of(self.terms.version)

    @property
    def is_pledged(self) -> bool:
        """An amendment that a host's withdrawal could void after it has replaced what stood."""
        own = self.approvals.get(self.me)
        if not own or own[0].firm or self.has_record or not self.terms.is_plain:
            return False
        firm = {root for root, (one, _) in self.approvals.items() if one.firm}
        return firm.issuperset(self.withdrawn) and self.agreed_version() is not None

    @property
    def versions(self) -> list[int]:
        """Those that are compared and copied."""
        return sorted({*self.records, self.terms.version})

    def digest(self) -> bytes:
        fields = text(self.terms.context) + consent.digest(self.content) + u64(self.terms.version)
        fields += u8(self.flooded)
        for version in self.versions:
            marks = bytes(self._mark(root, version) for root in self.terms.roots)
            fields += u64(version) + u8(version in self.records) + marks
        return sha256(fields)[:16]

    def copied(self, version: int) -> list[str]:
        approvals = self.approvals_of(version)
        held = [approvals[root] for root in self.terms.roots if root in approvals]
        held += self.withdrawals_from(version)
        if version == self.terms.version:
            left = [one for earlier, one in self.withdrawals if earlier not in self.versions]
            held += [one for one in reversed(left) if one[0].root == self.me]
        return [document for _, document in held][:256]

    def terms_of(self, version: int) -> Terms:
        return replace(self.terms, version=version)

    def approvals_of(self, version: int) -> dict[Root, Held]:
        return self.records.get(version, self.approvals if version == self.terms.version else {})

    def withdrawals_from(self, version: int) -> list[Held]:
        return [held for left, held in self.withdrawals if left == version]

    def withdrawals_by(self, root: Root, version: int) -> list[Statement]:
        return [one for one, _ in self.withdrawals_from(version) if one.root == root]

    def is_void(self, version: int) -> bool:
        weak = [root for root, (one, _) in self.approvals_of(version).items() if not one.firm]
        return any(not one.chain or one.root in weak for one, _ in self.withdrawals_from(version))

    def state_of(self, version: int) -> str:
        if not self.withdrawals_from(version):
            return "agreed" if version in self.records else "open"
        return "contested" if version in self.records and not self.is_void(version) else "withdrawn"

    def agreed_version(self) -> int | None:
        if not self.records:
            return None
        version = max(self.records)
        people = [Approver(r, "", 0, one.firm) for r, (one, _) in self.records[version].items()]
        given = Consent(self.terms_of(version), canonical(self.contents[version]).decode(), people)
        held = [document for _, document in self.withdrawals_from(version)]
        return version if given.standing(held)["stands"] else None

    def record(self, version: int, **explaining: Value) -> str:
        require(version in self.records, "not_agreed")
        following = [later for later in sorted(self.records) if later > version][:1]
        bearing = [document for _, document in self.withdrawals_from(version)] + self._texts(
            following
        )
        terms, content = self.terms_of(version), self.contents[version]
        approvals, withdrawals = self._texts([version]), sorted(set(bearing))
        return consent.record(terms, content, approvals, withdrawals=withdrawals, **explaining)

    def export_withdrawals(self) -> list[str]:
        return [document for _, (_, document) in self.withdrawals] + self._texts(
            sorted(self.records)[1:]
        )

    def _mark(self, root: Root, version: int) -> int:
        left = max((2 if one.chain else 4 for one in self.withdrawals_by(root, version)), default=0)
        held = self.approvals_of(version).get(root)
        return left + (1 + 8 * held[0].firm if held else 0)

    def _texts(self, versions: list[int]) -> list[str]:
        return [self.records[v][root][1] for v in versions for root in self.terms.roots]
