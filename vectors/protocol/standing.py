"""tasks.md, "In the agent": standing permissions, the worker's and the requester's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from .codec import DAY
from .errors import require
from .gate import Gate
from .granting import shown_budget
from .grants import Amounts, Scope
from .host import Expiry
from .identity import Root
from .tasks import ISOLATION, TaskTerms, within


@dataclass(frozen=True)
class StandingPermission:
    peer: Root
    capabilities: Sequence[str]
    resources: Sequence[str]
    upstreams: Sequence[str]
    budget: Amounts
    isolation: str
    until: int

    def covers(self, terms: TaskTerms) -> bool:
        return (
            within(terms, Scope(self.capabilities, self.resources, self.budget))
            and set(terms.upstreams) <= set(self.upstreams)
            and ISOLATION.index(terms.isolation) >= ISOLATION.index(self.isolation)
            and terms.deadline <= self.until
        )


class Standing:
    """The permissions of one kind, which the gate knows as `action`."""

    def __init__(self, gate: Gate, action: str) -> None:
        self.gate, self.action = gate, action
        self.all: dict[Root, StandingPermission] = {}

    def ask(self, permission: StandingPermission) -> bytes:
        Scope(permission.capabilities, permission.resources).check()
        require(0 < permission.until - self.gate.host.now <= 90 * DAY, "invalid_argument")
        details = vars(permission) | {
            "peer": str(permission.peer),
            "budget": shown_budget(permission.budget),
        }
        give, ends = partial(self._give, permission), partial(int, permission.until)
        return self.gate.ask(self.action, details, give, ends=ends).id

    def revoke(self, peer: Root) -> None:
        self.gate.withdraw_action(self.action, peer)
        self.all.pop(peer, None)

    def covers(self, peer: Root, terms: TaskTerms) -> bool:
        return peer in self.all and self.all[peer].covers(terms)

    def listed(self) -> list[StandingPermission]:
        return [permission for _, permission in sorted(self.all.items())]

    def expiries(self) -> Iterator[Expiry]:
        for peer, permission in self.all.items():
            yield permission.until, partial(self.all.__delitem__, peer)

    def _give(self, permission: StandingPermission) -> None:
        self.revoke(permission.peer)
        self.all[permission.peer] = permission
