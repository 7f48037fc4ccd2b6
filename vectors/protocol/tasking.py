"""tasks.md, "In the agent": the worker's side of a task, and the requester's copy."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from .agreement import Agreement
from .bond import Bond
from .canonical import Value, canonical, read_wire
from .codec import Reader, blob, option, text, u8, u64
from .consent import Terms, digest
from .errors import NUMBERS, Refused, require
from .granting import Grants, Tally, delegation, shown_budget
from .grants import AMOUNTS, Amounts, GrantLink, Scope
from .host import Fields
from .identity import Root
from .suite import sha256
from .tasks import (
    ISOLATION,
    TaskTerms,
    check_work,
    read_contract,
    sign_contract,
    sign_receipt,
    verify_receipt,
)

REQUEST, CONFIRM, CANCEL, READ_BACK = range(4)
State = IntEnum(
    "State",
    "requested awaiting_consent ready unknown running stopping finished refused cancelled expired",
    start=0,
)
OPEN = State.requested, State.awaiting_consent, State.ready, State.refused
STARTED = State.running, State.stopping, State.finished


def order(task: bytes, turn: bytes, kind: int, fields: bytes = b"") -> bytes:
    return delegation(4, task + turn + u8(kind) + fields)


def report(
    task: bytes, turn: bytes, state: int, fault: str = "", contract: str = "", receipt: str = ""
) -> bytes:
    number = option(NUMBERS[fault].to_bytes(2) if fault else None)
    documents = text(contract) + option(text(receipt) if receipt else None)
    return delegation(5, task + turn + u8(state) + number + documents)


def within(terms: TaskTerms, scope: Scope) -> bool:
    limited = scope.budget.keys() <= terms.budget.keys()
    return limited and Scope(terms.capabilities, terms.resources, terms.budget).within(scope)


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


class Task:
    def __init__(self, book: "Tasks", contract: str, value: Value) -> None:
        self.book, self.host = book, book.host
        self.turn, self.receipt, self.fault = b"", "", ""
        self.charged: list[Tally] = []
        self.revise(contract, value)
        self.working = self.contract.worker == self.host.chain.root
        self.peer = self.requester if self.working else self.contract.worker
        name = sha256(b"handfast/1 task" + self.requester.key + self.terms.id)[:16]
        context = f"task/{name.hex()}/{self.contract.worker.key.hex()}"
        terms = Terms(context, "task", 0, sorted([self.peer, self.host.chain.root]))
        self.consent = Agreement(book.grants.agreements, terms, self.peer)
        self.consent.owner = self

    def revise(self, contract: str, value: Value) -> None:
        self.text, self.input, self.contract = contract, value, read_contract(contract)
        self.terms, self.requester = self.contract.terms, self.contract.requester.root
        self.state = State.requested

    @property
    def is_withdrawn(self) -> bool:
        return self.consent.terms.version == self.terms.revision and bool(self.consent.withdrawn)

    def status(self) -> Fields:
        documents = {"contract": self.text, "receipt": self.receipt or None}
        return {"state": self.state.name, "context": self.consent.terms.context, **documents}

    def ask(self) -> None:
        if self.consent.terms.version < self.terms.revision:
            roots = {"requester": str(self.requester), "worker": str(self.contract.worker)}
            self.book.grants.agreements.all[self.consent.terms.context] = self.consent
            self.consent.begin(
                self.terms.revision, {"input": self.input, "terms": self.terms.json(), **roots}
            )

    def enter(self, state: State, fault: str = "") -> None:
        self.state, self.fault = state, fault
        self.host.report("task_changed")
        if self.working:
            self.send(report(self.terms.id, self.turn, state, fault, self.text, self.receipt))

    def order(self, kind: int, fields: bytes = b"") -> None:
        self.turn = self.host.random.draw("document", 8)
        self.send(order(self.terms.id, self.turn, kind, fields))
        self.host.report("task_changed")

    def cancel(self) -> None:
        self.consent.gate.withdraw(self.consent.item)
        self.enter(State.cancelled if self.state in OPEN else State.stopping)

    def report_usage(self, usage: Amounts) -> None:
        require(self.state in (State.running, State.stopping), "task_not_running")
        amounts = (option(u64(usage[name]) if name in usage else None) for name in AMOUNTS)
        self.send(delegation(6, self.terms.id + u64(self.host.now) + b"".join(amounts)))
        self.host.report("task_changed")
        if any(usage.get(name, 0) > limit for name, limit in self.terms.budget.items()):
            self.enter(State.stopping, "over_budget")

    def finish(self, result: Value) -> None:
        require(self.state in (State.running, State.stopping), "task_not_running")
        self.receipt = sign_receipt(
            self.host.now, self.host.chain, self.host.key, self.text, result
        )
        self.charge(
            {name: used - self.terms.budget.get(name, 0) for name, used in result["usage"].items()}
        )
        self.enter(State.finished)

    def charge(self, amounts: Amounts) -> None:
        for tally in self.charged:
            tally.spent |= {name: tally.spent.get(name, 0) + more for name, more in amounts.items()}

    def all_approved(self) -> None:
        if self.working and self.state == State.awaiting_consent:
            self.enter(State.ready)

    def withdrawn_by(self, root: Root) -> None:
        if self.state in OPEN or (self.working and self.state == State.running):
            self.enter(State.refused if self.state in OPEN else State.stopping, "withdrawn")

    def send(self, content: bytes) -> None:
        self.book.grants.send(self.peer, content)


class Tasks:
    def __init__(self, grants: Grants) -> None:
        self.grants, self.host = grants, grants.host
        self.all: dict[tuple[Root, bytes], Task] = {}
        self.standing: dict[Root, StandingPermission] = {}

    def find(self, requester: Root, name: bytes) -> Task:
        require((requester, name) in self.all, "unknown_task")
        return self.all[requester, name]

    def permit(self, permission: StandingPermission) -> bytes:
        shown = {name: str(getattr(permission, name)) for name in ("peer", "isolation")}
        shown["budget"] = shown_budget(permission.budget)
        lists = {
            name: list(getattr(permission, name))
            for name in ("capabilities", "resources", "upstreams")
        }
        give = partial(self.standing.__setitem__, permission.peer, permission)
        return self.grants.gate.ask(
            "standing_permission", {**shown, **lists, "until": permission.until}, give
        )

    def request(self, worker: Root, grant: str, terms: TaskTerms, value: Value) -> None:
        host = self.host
        contract = sign_contract(host.now, host.chain, host.key, worker, terms, value)
        self._keep(contract, value).order(
            REQUEST, text(contract) + blob(canonical(value)) + text(grant)
        )

    def confirm(self, name: bytes, revision: int, grant: str) -> None:
        task = self.find(self.host.chain.root, name)
        require(revision == task.terms.revision, "stale_revision")
        task.state = State.unknown
        task.order(CONFIRM, task.contract.hash + text(grant))

    def receive(self, bond: Bond, reader: Reader) -> None:
        kind, sender = reader.u8(), bond.contact.pin.root
        require(kind <= 6, "malformed")
        if kind < 4:
            return self.grants.receive(bond, kind, reader)
        name = reader.take(16)
        if kind == 4:
            return self._ordered(bond, name, reader.take(8), reader)
        task = self.find(self.host.chain.root, name)
        require(task.peer == sender, "unknown_task")
        if kind == 5:
            self._reported(task, reader)
        self.host.report("task_changed")

    def _keep(self, contract: str, value: Value) -> Task:
        fresh = Task(self, contract, value)
        task = self.all.setdefault((fresh.requester, fresh.terms.id), fresh)
        task.consent.void()
        task.revise(contract, value)
        return task

    def _ordered(self, bond: Bond, name: bytes, turn: bytes, reader: Reader) -> None:
        kind, task = reader.u8(), self.all.get((bond.contact.pin.root, name))
        require(kind <= READ_BACK, "malformed")
        contract = reader.text() if kind == REQUEST else ""
        value = read_wire(reader.blob()) if kind == REQUEST else reader.take(32 * (kind == CONFIRM))
        grant = reader.text() if kind <= CONFIRM else ""
        reader.end()
        if task:
            task.turn = turn
        if kind == REQUEST:
            try:
                self._requested(bond, name, turn, contract, value, grant)
            except Refused as refusal:
                bond.queue(report(name, turn, State.refused, refusal.code))
        elif not task:
            bond.queue(report(name, turn, State.unknown, "unknown_task"))
        elif kind == CONFIRM and task.state in OPEN and task.state != State.refused:
            try:
                self._start(bond, task, value, grant)
            except Refused as refusal:
                task.enter(task.state, refusal.code)
        elif kind == CANCEL and task.state in (*OPEN, State.running):
            task.cancel()
        else:
            task.enter(task.state, task.fault)

    def _requested(
        self, bond: Bond, name: bytes, turn: bytes, signed: str, value: Value, grant: str
    ) -> None:
        sender, contract = bond.contact.pin.root, read_contract(signed)
        parties = contract.requester.root, contract.worker, contract.terms.id
        require(parties == (sender, self.host.chain.root, name), "wrong_party")
        contract.requester.pin.check_dates(self.host.now)
        if task := self.all.get((sender, name)):
            if task.text == signed or task.state not in OPEN:
                return task.enter(task.state, task.fault)
            require(task.terms.revision < contract.terms.revision, "stale_revision")
        require(digest(value) == contract.input, "wrong_contract")
        check_work(self.host.now, contract.terms, value)
        self._authorised(bond, contract.terms, grant)
        task = self._keep(signed, value)
        task.turn = turn
        if self._stands(task):
            return task.enter(State.ready)
        task.ask()
        task.enter(State.awaiting_consent)

    def _start(self, bond: Bond, task: Task, contract: bytes, grant: str) -> None:
        require(contract == task.contract.hash, "stale_revision")
        links = self._authorised(bond, task.terms, grant)
        require(task.consent.state == "agreed" or self._stands(task), "consent_required")
        task.charged = self.grants.use(links)
        task.charge(task.terms.budget)
        task.enter(State.running)

    def _authorised(self, bond: Bond, terms: TaskTerms, grant: str) -> list[GrantLink]:
        require(bond.permissions.tasks, "not_permitted")
        links = self.grants.verify(grant)
        scope = links[-1].scope
        require(links[-1].claims["cnf"] == bond.contact.pin.leaf_key, "wrong_holder")
        require(
            within(terms, Scope(scope.capabilities, scope.resources, scope.budget)), "not_granted"
        )
        self.grants.check_room(links, terms.budget)
        return links

    def _stands(self, task: Task) -> bool:
        permission = self.standing.get(task.requester)
        return bool(permission and permission.covers(task.terms) and not task.consent.withdrawn)

    def _reported(self, task: Task, reader: Reader) -> None:
        turn, number, _ = reader.take(8), reader.u8(), reader.option(lambda r: r.take(2))
        contract, receipt = reader.text(), reader.option(Reader.text)
        reader.end()
        require(number < len(State), "malformed")
        state = State(number)
        if state in STARTED:
            require(contract == task.text, "wrong_contract")
        if receipt:
            verify_receipt(self.host.now, receipt, contract, task.requester, task.peer, [])
        if state in STARTED:
            counts = task.state in (State.requested, State.unknown, *STARTED)
        elif state in (State.awaiting_consent, State.ready) and task.is_withdrawn:
            counts = False
        else:
            first = (task.state, state) == (State.requested, State.awaiting_consent)
            counts = first or turn == task.turn
        if counts:
            task.state, task.receipt = state, receipt or ""
            if state == State.awaiting_consent:
                task.ask()
