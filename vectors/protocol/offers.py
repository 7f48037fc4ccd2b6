"""delegating.md, "The worker": offers, and the requests for a grant that wait on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .bond import Bond
from .codec import DAY, MINUTE, SECOND, Reader, listed, option, text, u8, u64
from .errors import NUMBERS, Refused, require
from .granting import Grants
from .grants import AMOUNTS, Amounts, Scope
from .host import Expiry
from .identity import Root
from .issuer import Grant, GrantOffer, Tally, delegation
from .tasks import ISOLATION, TaskTerms, within

GRANTED, NOT_OFFERED, ASKING, REFUSED = b"\0", b"\1", b"\2", b"\3"


@dataclass(frozen=True)
class TaskOffer:
    capability: str = ""
    isolation: str = "unconfined"
    budget: Amounts = field(default_factory=dict)
    uses: int | None = None
    refreshable_for: int = 30 * DAY


def request_for_grant(terms: TaskTerms, uses: int | None = 1) -> bytes:
    names = (listed([*map(text, part)]) for part in (terms.capabilities, terms.resources))
    limits = (
        option(None if n is None else u64(n)) for n in [*map(terms.budget.get, AMOUNTS), uses]
    )
    end = u8(ISOLATION.index(terms.isolation)) + u64(terms.deadline)
    return delegation(7, terms.id + b"".join([*names, *limits]) + end)


def answer(task: bytes, verdict: bytes) -> bytes:
    return delegation(8, task + verdict)


def refusal(fault: str) -> bytes:
    return REFUSED + NUMBERS[fault].to_bytes(2)


def _has_room(terms: TaskTerms, scope: Scope, tally: Tally) -> bool:
    left = {name: limit - tally.spent.get(name, 0) for name, limit in scope.budget.items()}
    has_use = scope.uses is None or tally.uses < scope.uses
    return has_use and within(terms, Scope(scope.capabilities, scope.resources, left))


@dataclass
class Waiting:
    bond: Bond
    terms: TaskTerms
    answered: bytes = b""
    grant: Grant | None = None


class Offers:
    def __init__(self, grants: Grants) -> None:
        self.grants, self.host = grants, grants.host
        self.all: dict[str, TaskOffer] = {}
        self.withdrawn: list[str] = []
        self.waiting: dict[tuple[Root, bytes], Waiting] = {}
        self.declined: dict[tuple[Root, str], int] = {}

    def make(self, offer: TaskOffer) -> None:
        Scope([offer.capability]).check()
        require(SECOND <= offer.refreshable_for <= 90 * DAY, "invalid_argument")
        require(offer.capability in self.all or len(self.all) < 256, "table_full")
        self.all.pop(offer.capability, None)
        self.all[offer.capability] = offer
        self.withdrawn = [name for name in self.withdrawn if name != offer.capability]

    def withdraw(self, capability: str) -> None:
        require(self.all.pop(capability, None), "not_offered")
        self.withdrawn = [*self.withdrawn[-255:], capability]

    def levels(self, terms: TaskTerms) -> list[int]:
        offers = filter(None, map(self.all.get, terms.capabilities))
        return [ISOLATION.index(offer.isolation) for offer in offers]

    def check(self, terms: TaskTerms) -> None:
        require(not set(terms.capabilities) & set(self.withdrawn), "not_granted")
        least = ISOLATION.index(terms.isolation)
        require(all(level >= least for level in self.levels(terms)), "isolation_downgrade")

    def receive(self, bond: Bond, name: bytes, reader: Reader) -> None:
        capabilities, resources = reader.listed(Reader.text), reader.listed(Reader.text)
        budget = {name: n for name in AMOUNTS if (n := reader.option(Reader.u64)) is not None}
        uses, level, deadline = reader.option(Reader.u64), reader.u8(), reader.u64()
        reader.end()
        require(level < len(ISOLATION), "malformed")
        Scope(capabilities, resources).check()
        require(len(capabilities) == 1 and resources and uses == 1, "malformed")
        deadline = min(deadline, self.host.now + 30 * DAY)
        terms = TaskTerms(name, 1, capabilities, resources, [], budget, ISOLATION[level], deadline)
        peer = bond.contact.pin.root
        if sum(root == peer and other != name for root, other in self.waiting) >= 64:
            return bond.queue(answer(name, refusal("table_full")))
        if grant := self._with_room(peer, terms):
            bond.queue(grant.message())
        self.waiting[peer, name] = Waiting(bond, terms)

    def expiries(self) -> Iterator[Expiry]:
        for request in self.waiting.values():
            yield request.terms.deadline, self.judge

    def end_bond(self, peer: Root) -> None:
        self.waiting = {key: request for key, request in self.waiting.items() if key[0] != peer}

    def judge(self) -> None:
        self.host.adrift |= len(self.waiting) > 1  # They are judged in any order.
        for (peer, name), request in list(self.waiting.items()):
            try:
                verdict = self._verdict(peer, request)
            except Refused as refused:
                verdict = refusal(refused.code)
            if verdict != request.answered:
                request.answered = verdict
                request.bond.queue(answer(name, verdict))
            if verdict not in (NOT_OFFERED, ASKING):
                del self.waiting[peer, name]

    def _verdict(self, peer: Root, request: Waiting) -> bytes:
        terms, now, (capability,) = request.terms, self.host.now, request.terms.capabilities
        offer, awaited, request.grant = self.all.get(capability), request.grant, None
        if awaited and awaited.state in ("declined", "revoked"):
            self.declined[peer, capability] = now
        require(request.bond.permissions.tasks, "not_permitted")
        require(now < terms.deadline, "grant_unanswered" if offer else "not_offered")
        if not offer:
            return NOT_OFFERED
        self.check(terms)
        if self._with_room(peer, terms):
            return GRANTED
        scope = Scope([capability], terms.resources, offer.budget, offer.uses)
        require(_has_room(terms, scope, Tally()), "over_budget")
        for grant in self._issued(peer, "awaiting_approval"):
            if list(grant.offer.scope.capabilities) == [capability]:
                request.grant = grant
                return ASKING
        require(now >= self.declined.get((peer, capability), -MINUTE) + MINUTE, "grant_declined")
        holder = {"type": "contact", "peer": peer}
        fresh = GrantOffer(holder, scope, refreshable_for=offer.refreshable_for)
        request.grant = self.grants.find(self.grants.issue(fresh))
        return ASKING

    def _issued(self, peer: Root, state: str) -> list[Grant]:
        grants = self.grants.all.values()
        return [
            grant for grant in grants if grant.tally and (grant.peer, grant.state) == (peer, state)
        ]

    def _with_room(self, peer: Root, terms: TaskTerms) -> Grant | None:
        live = self._issued(peer, "live")
        fit = [g for g in live if g.tally and _has_room(terms, g.offer.scope, g.tally)]
        self.host.adrift |= len(fit) > 1
        return max(fit, key=lambda grant: grant.ends_at, default=None)
