"""delegating.md, "The requester": a task that the agent carries on by itself."""

from dataclasses import dataclass, field

from .canonical import Value, canonical
from .codec import blob, text
from .errors import Refused
from .granting import Grants
from .grants import Amounts
from .identity import Root
from .issuer import Grant
from .offers import GRANTED, NOT_OFFERED, request_for_grant
from .standing import Standing
from .task import CANCEL, OPEN, READ_BACK, REQUEST, UNSTARTED, State, Task
from .tasks import sign_contract, within

UNFIT = (
    "unknown_grant",
    "grant_expired",
    "grant_revoked",
    "not_granted",
    "grant_used_up",
    "over_budget",
)


@dataclass(frozen=True)
class TaskOptions:
    id: bytes | None = None
    resources: list[str] = field(default_factory=lambda: ["task"])
    upstreams: list[str] = field(default_factory=list)
    budget: Amounts = field(default_factory=dict)
    isolation: str = "unconfined"
    deadline: int | None = None


class Delegated(Task):
    def __init__(self, grants: Grants, leave: Standing, contract: str, value: Value) -> None:
        super().__init__(grants, leave, contract, value)
        self.state = State.awaiting_grant
        self.asking = self.interrupted = False
        self.setbacks = 0
        self.shown_grant = b""
        self.unfit: set[bytes] = set()

    def go_on(self) -> None:
        if self.state not in OPEN:
            return
        if self.interrupted:
            return self.give_up("task_interrupted")
        if self.state == State.refused or (self.fault and self.state != State.awaiting_grant):
            self._set_back()
        if self.state == State.ready and not self.is_allowed:
            self.await_leave()
            return self.go_on()
        if self.state in (State.awaiting_grant, State.ready):
            try:
                self._advance()
            except Refused as refusal:
                self.give_up(refusal.code)

    def answered(self, verdict: bytes, fault: str) -> None:
        if not self.asking or self.state not in OPEN:
            return
        if fault:
            self.give_up(fault)
        elif verdict == GRANTED:
            self.unfit, self.asking = set(), False
            self._count_setback("not_granted")
        elif self.state == State.awaiting_grant:
            self.enter(self.state, "not_offered" if verdict == NOT_OFFERED else "")

    def not_taken(self, content: bytes) -> None:
        if content[2:18] == self.terms.id and (content[1] == 7 or content[26] == REQUEST):
            self.give_up("task_not_taken")

    def withdrawn_by(self, root: Root) -> None:
        if self.is_asked:
            self.give_up("withdrawn")

    def check_grant(self, grant: str) -> None:
        """It is an id, which only the worker can judge."""

    def restored(self) -> None:
        self.interrupted = True
        self.order(READ_BACK)

    def give_up(self, fault: str) -> None:
        if self.state in OPEN:
            self.order(CANCEL)
            self.enter(State.cancelled, fault)

    def enter(self, state: State, fault: str = "") -> None:
        if state == State.expired and self.asking:
            fault = self.fault or "grant_unanswered"
        super().enter(state, fault or UNSTARTED.get(state, ""))

    def _set_back(self) -> None:
        fault = self.fault
        if fault not in UNFIT or self.state not in (State.refused, State.ready):
            return self.give_up(fault)
        self.unfit.add(self.shown_grant)
        self.enter(State.ready if self.state == State.ready else State.awaiting_grant)
        self._count_setback(fault)

    def _count_setback(self, fault: str) -> None:
        self.setbacks += 1
        if self.setbacks > 32:
            self.give_up(fault)

    def _advance(self) -> None:
        host, grant = self.host, self._best_grant()
        if not grant:
            if not self.asking:
                self.asking = True
                self.send(request_for_grant(self.terms))
            return
        self.shown_grant, self.asking = grant.id, False
        if self.state == State.ready:
            return self.confirm(self.terms.revision, grant.id.hex())
        contract = sign_contract(host.now, host.chain, host.key, self.peer, self.terms, self.input)
        self.revise(contract, self.input)
        self.log(contract)
        self.order(REQUEST, text(contract) + blob(canonical(self.input)) + text(grant.id.hex()))

    def _best_grant(self) -> Grant | None:
        fit = [
            grant
            for grant in self.grants.all.values()
            if (grant.principal, grant.state) == (self.peer, "live")
            and grant.id not in self.unfit
            and within(self.terms, grant.offer.scope)
        ]
        self.host.adrift |= len({grant.ends_at for grant in fit}) < len(fit)
        return max(fit, key=lambda grant: grant.ends_at, default=None)
