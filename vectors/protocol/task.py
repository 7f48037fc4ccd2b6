"""tasks.md, "In the agent": one task, on the worker's side or as the requester's copy."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

from .agreement import Agreement
from .canonical import Value
from .codec import HOUR, Reader, blob, option, text, u8, u64
from .confirmation import CONTRACT, RECEIPT
from .consent import Terms
from .documents import trimmed
from .errors import NUMBERS, REMEDIES, Refused, require
from .gate import Item
from .granting import Grants
from .grants import AMOUNTS, Amounts, read_grant
from .host import Expiry, Fields
from .identity import Root
from .issuer import Grant, Tally, delegation
from .permits import CredentialTable
from .shares import Signed
from .standing import Standing
from .suite import sha256
from .tasks import Report, check_result, open_contract, open_receipt, runway, sign_receipt

REQUEST, CONFIRM, CANCEL, READ_BACK, ENDED = range(5)
State = IntEnum(
    "State",
    "requested awaiting_consent ready unknown running stopping finished refused cancelled expired "
    "awaiting_grant",
    start=0,
)
OPEN = State.awaiting_grant, State.requested, State.awaiting_consent, State.ready, State.refused
WORKING = State.unknown, State.running, State.stopping
STARTED = State.running, State.stopping, State.finished
SETTLED = State.finished, State.cancelled, State.expired
UNSTARTED = {State.cancelled: "task_cancelled", State.expired: "task_expired"}
LOST = "bond_ended", "unknown_task", "id_reused", "outcome_unknown", "task_settled"
VALUE_PATH = "handfast-value.json"
FAULTS = {number: name for name, number in NUMBERS.items()}


def order(task: bytes, turn: bytes, kind: int, fields: bytes = b"") -> bytes:
    return delegation(4, task + turn + u8(kind) + fields)


def report(
    task: bytes, turn: bytes, state: int, fault: str = "", contract: str = "", receipt: str = ""
) -> bytes:
    number = option(NUMBERS[fault].to_bytes(2) if fault else None)
    documents = text(contract) + option(text(receipt) if receipt else None)
    return delegation(5, task + turn + u8(state) + number + documents)


def value_message(task: bytes, value: bytes) -> bytes:
    return delegation(9, task + blob(value))


def value_entry(value: bytes) -> dict[str, Value]:
    return {"path": VALUE_PATH, "hash": sha256(value).hex(), "size": len(value)}


def read_fault(number: bytes) -> str:
    fault: str = FAULTS.get(int.from_bytes(number), "")
    require(REMEDIES.get(fault, "check_store") != "check_store", "malformed")
    return fault


@dataclass(frozen=True)
class Reported:
    turn: bytes
    state: State
    fault: str
    contract: str
    receipt: str | None

    @staticmethod
    def read(reader: Reader) -> "Reported":
        turn, state, number = reader.take(8), reader.u8(), reader.option(lambda r: r.take(2))
        contract, receipt = reader.text(), reader.option(Reader.text)
        reader.end()
        require(
            0 < state <= State.expired and (state == State.finished) == (receipt is not None),
            "malformed",
        )
        require(all(part == trimmed(part) for part in (contract, receipt or "")), "malformed")
        fault = read_fault(number) if number else ""
        return Reported(turn, State(state), fault, contract, receipt)


class Task:
    def __init__(self, grants: Grants, leave: Standing, contract: str, value: Value) -> None:
        self.grants, self.host = grants, grants.host
        self.leave = leave
        self.turn, self.receipt = bytes(8), ""
        self.question: Item | None = None  # To the requester's person alone.
        self.in_doubt = self.is_abandoned = self.was_restored = self.timed_out_here = False
        self.result: Value = None
        self.value: bytes | None = None
        self.started_at: int | None = None
        self.reports: list[Report] = []
        self.grant: Grant | None = None
        self.links: list[bytes] = []
        self.charged: list[Tally] = []
        self.revise(contract, value)
        self.working = self.contract.worker == self.host.chain.root
        self.peer = self.requester if self.working else self.contract.worker
        name = sha256(b"handfast/1 task" + self.requester.key + self.terms.id)[:16]
        context = f"task/{name.hex()}/{self.contract.worker.key.hex()}"
        terms = Terms(context, "task", 0, sorted([self.peer, self.host.chain.root]))
        self.consent = Agreement(grants.agreements, terms, self.peer)
        self.consent.owner, self.consent.proposer = self, self.requester

    def revise(self, contract: str, value: Value) -> None:
        self.text, self.input, self.contract = contract, value, open_contract(contract)
        self.terms, self.requester = self.contract.terms, self.contract.requester.root
        self.state, self.fault = State.requested, ""
        self.table = CredentialTable(self.terms)
        self.allowed_alone = False
        self._close_question()

    @property
    def deadline(self) -> int:
        return self.terms.deadline

    @property
    def is_asked(self) -> bool:
        return self.consent.terms.version == self.terms.revision

    @property
    def is_withdrawn(self) -> bool:
        return self.is_asked and bool(self.consent.withdrawn)

    @property
    def is_allowed(self) -> bool:
        approved = self.allowed_alone or (self.is_asked and self.consent.gave)
        return approved or self.leave.covers(self.peer, self.terms)

    @property
    def content(self) -> Value:
        roots = {"requester": str(self.requester), "worker": str(self.contract.worker)}
        return {"input": self.input, "terms": self.terms.json(), **roots}

    @property
    def is_final(self) -> bool:
        lost = self.state == State.unknown and self.fault in LOST
        return lost or self.state in (State.refused, *SETTLED)

    @property
    def is_unfinished(self) -> bool:
        return self.state not in SETTLED and (self.state, self.fault) != (
            State.unknown,
            "task_settled",
        )

    @property
    def may_be_working(self) -> bool:
        return self.state in WORKING and self.is_unfinished

    @property
    def is_under_way(self) -> bool:
        return self.state in (*OPEN, State.running)

    @property
    def succeeded(self) -> bool:
        return bool(self.result) and self.result["outcome"] == "succeeded" and not self.fault

    @property
    def may_have_run(self) -> bool:
        return self.state in (State.finished, State.unknown)

    def signed(self) -> list[Signed]:
        """What this side's leaves have to confirm of it."""
        if self.working:
            return [(self.receipt, RECEIPT, self.peer)] if self.receipt else []
        return [(self.text, CONTRACT, self.peer)]

    def output(self) -> Fields | None:
        if not self.is_final:
            return None
        if not self.succeeded:
            stopped = self.result and self.result["outcome"] == "cancelled"
            ending = UNSTARTED.get(self.state, "task_cancelled" if stopped else "task_failed")
            raise Refused(self.fault or ending)
        files = [entry for entry in self.result["artifacts"] if entry["path"] != VALUE_PATH]
        return {"value": self.value, "files": files, "contract": self.text, "receipt": self.receipt}

    def status(self) -> Fields:
        return {
            "requester": self.requester,
            "worker": self.contract.worker,
            "id": self.terms.id,
            "revision": self.terms.revision,
            "state": self.state.name,
            "contract": self.text,
            "context": self.consent.terms.context,
            "runway": runway(self.terms.budget, self.terms.deadline, self.reports),
            "receipt": self.receipt or None,
            "result": self.result,
            "fault": self.fault or None,
            "capabilities": self.terms.capabilities,
            "is_final": self.is_final,
            "succeeded": self.succeeded,
        }

    def ask(self) -> None:
        if self.consent.terms.version < self.terms.revision:
            self._close_question()
            self.grants.agreements.all[self.consent.terms.context] = self.consent
            self.consent.begin(self.terms.revision, self.content)

    def await_leave(self) -> None:
        """The worker is ready, but the requester's person has not allowed this revision."""
        self.enter(State.awaiting_consent)
        if self.is_asked or self.question:
            return
        terms = replace(self.consent.terms, version=self.terms.revision).json()
        fields = {
            "type": "consent",
            "issued_at": self.host.now,
            "terms": terms,
            "content": self.content,
        }
        about: Fields = {"topic": "delegation", "peer": self.peer}
        ends = partial(int, self.deadline)
        item = Item(about, fields, self._allowed, self._not_allowed, ends, self._check_leave)
        try:
            self.grants.check_consent()
            self.question = self.grants.gate.add(item)
        except Refused as refusal:
            self.enter(State.refused, refusal.code)

    def _check_leave(self) -> None:
        self.grants.check_consent()
        self.host.chain.pin.check_dates(self.host.now)

    def _allowed(self) -> None:
        self.grants.take_use()
        self.allowed_alone, grant = True, self.kept_grant
        self.enter(State.ready)
        if grant is not None:
            self.confirm(self.terms.revision, grant)

    def _not_allowed(self, reason: str) -> None:
        if reason == "declined":
            self.order_again(CANCEL)
            self.enter(State.cancelled, "withdrawn")

    def _close_question(self) -> None:
        self.grants.gate.withdraw(self.question)
        self.question = None
        self.kept_grant: str | None = None

    def enter(self, state: State, fault: str = "") -> None:
        if self.in_doubt and state in UNSTARTED:
            self.is_abandoned = True
            state, fault = State.unknown, fault if fault == "bond_ended" else "outcome_unknown"
        if state != self.state:
            self._close_question()
        self.state, self.fault, self.timed_out_here = state, fault, False
        self.host.report("task_changed")
        if self.working and fault != "bond_ended":
            self.answer(fault)
        if state == State.finished:
            self.grants.gate.withdraw(self.consent.item)
        if state in (State.cancelled, State.expired):
            self.consent.void()
            if not self.consent.is_signed:
                self.grants.agreements.forget(self.consent.terms.context)

    def answer(self, fault: str) -> None:
        if self.value is not None:
            self.send(value_message(self.terms.id, self.value))
        self.send(report(self.terms.id, self.turn, self.state, fault, self.text, self.receipt))

    def order(self, kind: int, fields: bytes = b"") -> None:
        self.turn = self.host.random.draw("document", 8)
        self.send(order(self.terms.id, self.turn, kind, fields))
        self.host.report("task_changed")

    def order_again(self, kind: int) -> None:
        """An order with the last turn, for which nothing is drawn."""
        self.send(order(self.terms.id, self.turn, kind))

    def tell_end(self, state: State) -> None:
        receipt = option(text(self.receipt) if self.receipt else None)
        self.send(order(self.terms.id, self.turn, ENDED, u8(state) + receipt))

    def ended_there(self, state: int, receipt: str | None) -> None:
        """tasks.md, "An end that the worker missed"."""
        is_unknown = self.state == State.unknown and self.is_unfinished
        if state in UNSTARTED and (self.state in OPEN or (is_unknown and self.started_at is None)):
            self.enter(State(state))
        elif is_unknown and receipt and self._is_own(receipt):
            self._conclude(receipt, None)
        elif is_unknown:
            self.enter(State.unknown, "task_settled")
        else:
            self.answer(self.fault)

    def _is_own(self, receipt: str) -> bool:
        try:
            opened = open_receipt(receipt, self.contract.worker)
        except Refused:
            return False
        return (opened.chain, opened.claims["contract"]) == (
            self.host.chain,
            self.contract.hash.hex(),
        )

    def cut_timers(self) -> None:
        if self.timed_out_here and self.host.now < self.deadline:
            self.order_again(READ_BACK)
            self.enter(State.unknown)

    def check_grant(self, grant: str) -> None:
        read_grant(trimmed(grant))

    def confirm(self, revision: int, grant: str) -> None:
        require(revision == self.terms.revision, "stale_revision")
        require(self.state != State.expired, "task_expired")
        require(self.state != State.cancelled and not self.is_abandoned, "task_settled")
        if self.state in (State.ready, State.unknown):
            self.check_grant(grant)
        require(self.state in STARTED or not self.is_withdrawn, "withdrawn")
        require(self.state != State.refused, self.fault or "task_settled")
        require(self.state != State.awaiting_grant, "not_granted")
        if self.state in STARTED:
            return
        alone = self.question or (self.state == State.ready and not self.is_asked)
        allowed = self.state in (State.ready, State.unknown) and self.is_allowed
        require(alone or allowed, "consent_required")
        self.grants.agreements.live(self.peer)
        if allowed:
            self.enter(State.unknown)
            self.order(CONFIRM, self.contract.hash + text(grant))
        else:
            self.await_leave()
            self.kept_grant = grant

    def call_off(self) -> None:
        if not self.working:
            self.order_again(CANCEL)
        if self.state in OPEN:
            self.enter(State.cancelled, "not_permitted")
        elif self.working and self.state == State.running:
            self.stop("not_permitted")
        elif self.working:
            self.answer(self.fault)

    def cancel(self) -> None:
        if not self.working:
            self.order(CANCEL)
        if self.state in OPEN:
            self.enter(State.cancelled)
        elif self.working and self.state == State.running:
            self.stop("")
        elif self.working:
            self.answer(self.fault)

    def stop(self, fault: str) -> None:
        if self.working and self.state == State.running:
            self.enter(State.stopping, fault)

    def credentials(self) -> CredentialTable:
        require(self.state == State.running, "task_not_running")
        return self.table

    def report_usage(self, usage: Amounts) -> None:
        require(self.may_be_working, "task_not_running")
        self.note_usage(Report(self.host.now, usage))
        amounts = (option(u64(usage[name]) if name in usage else None) for name in AMOUNTS)
        self.send(delegation(6, self.terms.id + u64(self.host.now) + b"".join(amounts)))
        if any(usage.get(name, 0) > limit for name, limit in self.terms.budget.items()):
            self.stop("over_budget")

    def note_usage(self, usage: Report) -> None:
        self._check_usage(usage)
        self.reports.append(usage)
        self.host.report("task_changed")

    def finish(self, result: Value, value: bytes | None = None) -> None:
        require(self.may_be_working, "task_not_running")
        host = self.host
        receipt = sign_receipt(host.now, host.chain, host.key, self.text, result)
        self._check_usage(Report(host.now, result["usage"]))
        self._conclude(receipt, value)

    def _conclude(self, receipt: str, value: bytes | None) -> None:
        usage = open_receipt(receipt, self.contract.worker).claims["result"]["usage"]
        self.charge({name: used - self.terms.budget.get(name, 0) for name, used in usage.items()})
        self.value = value
        self._finished(receipt)

    def complete(self, completion: Value, isolation: str) -> None:
        require(self.working, "wrong_party")
        require(self.may_be_working, "task_not_running")
        value = completion["value"].encode() if "value" in completion else None
        require(len(value or b"") <= 262144, "too_large")
        artifacts = completion.get("artifacts", [])
        require(all(entry["path"] != VALUE_PATH for entry in artifacts), "unsafe_path")
        reported = {name: n for report in self.reports for name, n in report.usage.items()}
        usage = self.terms.budget | reported
        if self.started_at is not None:
            usage["duration_ms"] = max(
                self.host.now - self.started_at, reported.get("duration_ms", 0)
            )
        result = {
            "outcome": completion.get("outcome", "succeeded"),
            "artifacts": artifacts + ([value_entry(value)] if value else []),
            "usage": usage | completion.get("usage", {}),
            "isolation": completion.get("isolation", isolation),
        }
        self.finish(result, value)

    def take_value(self, value: bytes) -> None:
        if self.state != State.finished:
            self._check_may_have_started()
            self.value = value

    def charge(self, amounts: Amounts) -> None:
        for tally in self.charged:
            tally.spent |= {name: tally.spent.get(name, 0) + more for name, more in amounts.items()}

    def expiries(self) -> Iterator[Expiry]:
        if self.state in OPEN:
            yield self.terms.deadline, self._expire
        elif self.working and self.state == State.running:
            yield self.terms.deadline, partial(self.stop, "task_expired")
        elif self.state in WORKING and not self.is_final:
            yield self.terms.deadline + HOUR, self._no_outcome

    def _expire(self) -> None:
        if not (self.working or self.in_doubt or self.state == State.awaiting_grant):
            self.tell_end(State.expired)
        self.enter(State.expired)

    def _no_outcome(self) -> None:
        self.enter(State.unknown, "outcome_unknown")
        self.timed_out_here = not (self.working or self.in_doubt)
        if not self.working:
            self.order_again(READ_BACK)

    def _check_may_have_started(self) -> None:
        require(self.in_doubt or self.state in (State.requested, *WORKING), "task_not_running")

    def reported(self, news: Reported) -> None:
        is_missed = news.state == State.unknown and news.contract and news.fault != "task_settled"
        if self.state in SETTLED and is_missed:
            self.tell_end(self.state)
        if self.state in SETTLED or (self.state == State.awaiting_grant and not self.in_doubt):
            return
        if self.state == State.unknown and not self.in_doubt:
            self._take_sent_contract(news)
            if news.state in UNSTARTED and news.contract:
                news = replace(news, contract=self.text)
        ends = news.state == State.finished or (
            news.state in UNSTARTED and news.contract == self.text
        )
        timed_out = (self.state, self.fault) == (State.unknown, "outcome_unknown")
        if timed_out and not (self.in_doubt or ends):
            return
        may_repeat, abandoned = self.in_doubt or self.state == State.requested, self.is_abandoned
        if news.state in STARTED:
            self._check_may_have_started()
            reused = not self._started(news, may_repeat)
        else:
            other = news.fault == "id_reused" or news.contract not in ("", self.text)
            reused = may_repeat and news.state == State.unknown and other
        self.in_doubt = self.is_abandoned = False
        if reused:
            self.enter(State.unknown, "id_reused")
        elif news.state in STARTED:
            self._finished(news.receipt) if news.receipt else self.enter(news.state, news.fault)
        elif abandoned:
            self.enter(State.expired if self.host.now >= self.deadline else State.cancelled)
        elif self.state != State.awaiting_grant:
            self._not_started(news)

    def _take_sent_contract(self, news: Reported) -> None:
        """A backup may lack the contract that was sent."""
        if news.state in (State.unknown, *STARTED):
            return
        with suppress(Refused):
            sent = open_contract(news.contract)
            own, theirs = (
                (c.requester.root, c.worker, c.terms, c.input) for c in (self.contract, sent)
            )
            if own == theirs:
                self.text, self.contract = news.contract, sent

    def _not_started(self, news: Reported) -> None:
        state, fault = news.state, news.fault
        own = news.contract in ("", self.text)
        first = own and (self.state, state) == (State.requested, State.awaiting_consent)
        if self.state in STARTED or not (first or news.turn == self.turn):
            return
        if not news.contract and self.state == State.unknown:
            self.enter(State.unknown, fault)
        elif not own or ((state, news.contract) == (State.unknown, "") and self.state in OPEN):
            if self.state != State.refused:
                self.enter(State.refused, fault if own else fault or "wrong_contract")
        elif self.state in OPEN and self.is_withdrawn and state not in SETTLED:
            self.enter(State.refused, "withdrawn")
        elif state == State.ready and not self.is_allowed:
            self.await_leave()
        else:
            self.enter(state, fault)
            if state == State.awaiting_consent:
                self.ask()

    def all_approved(self) -> None:
        if self.working and self.state == State.awaiting_consent:
            self.enter(State.ready)

    def follow_record(self) -> None:
        """No copy is ever of a task's consent."""

    def withdrawn_by(self, root: Root) -> None:
        if self.is_asked:
            self.stop("withdrawn")
            if self.state in OPEN:
                self.enter(State.refused, "withdrawn")

    def send(self, content: bytes) -> None:
        self.grants.send(self.peer, content)

    def log(self, document: str) -> None:
        self.host.log("task", peer=self.peer, document=sha256(document.encode()))

    def _check_usage(self, usage: Report) -> None:
        try:
            runway(self.terms.budget, self.terms.deadline, [*self.reports, usage])
        except Refused as refusal:
            raise Refused(refusal.code) from None  # The caller gave no list, so no position.

    def _started(self, news: Reported, may_repeat: bool) -> bool:
        """Takes the contract that has started, unless it is other work under this id."""
        contract, own = open_contract(news.contract), self.contract
        parties = contract.requester.root, contract.worker, contract.terms.id
        require(parties == (self.requester, self.peer, self.terms.id), "wrong_contract")
        same = (contract.terms, contract.input) == (own.terms, own.input)
        signed_here = contract.requester in (own.requester, self.host.chain)
        if not (same or (signed_here and contract.terms.revision >= self.terms.revision)):
            require(may_repeat, "wrong_contract")
            return False
        if news.receipt is not None:
            answered = open_receipt(news.receipt, self.peer).claims["contract"]
            require(answered == contract.hash.hex(), "wrong_contract")
        self.text, self.contract, self.terms = news.contract, contract, contract.terms
        return True

    def _finished(self, receipt: str) -> None:
        opened, fault = open_receipt(receipt, self.contract.worker), ""
        self.receipt, self.result = receipt, opened.claims["result"]
        with suppress(Refused):
            self.note_usage(Report(opened.claims["at"], self.result["usage"]))
        try:
            opened.check_current(self.host.now, [])
            check_result(self.terms, self.result)
        except Refused as refusal:
            fault = refusal.code
        named = [entry for entry in self.result["artifacts"] if entry["path"] == VALUE_PATH]
        if named != ([value_entry(self.value)] if self.value else []):
            self.value, fault = None, fault or "wrong_value"
        self.log(receipt)
        self.enter(State.finished, fault)
