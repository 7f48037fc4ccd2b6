"""delegating.md. In each file Alice is on stage, and Bob sends what the case needs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, HOUR, MINUTE, SECOND, text, u64
from vectors.protocol.delegated import UNFIT, TaskOptions
from vectors.protocol.frames import Ack
from vectors.protocol.grants import Scope, issue_grant
from vectors.protocol.issuer import delegation
from vectors.protocol.offers import (
    ASKING,
    GRANTED,
    NOT_OFFERED,
    TaskOffer,
    answer,
    refusal,
    request_for_grant,
)
from vectors.protocol.standing import StandingPermission
from vectors.protocol.task import CANCEL, State, Task, order, report, value_entry, value_message
from vectors.protocol.tasks import sign_receipt

from . import stream
from .agreement import from_bob, refused
from .delegation import TASK, TURN, Shop, asking, confirming
from .people import ALICE, BOB, CAROL, secret
from .scene import Scene
from .script import START, Args, File
from .tasks import TERMS, result

OFFER = TaskOffer("run", "sandbox", {"tokens": 150}, 2)
OPTIONS = TaskOptions(TERMS.id, deadline=START + 2 * HOUR)
DELEGATE: Args = {"worker": BOB.root, "capability": "run", "input": "1", "options": OPTIONS}
OWN: Args = {"requester": ALICE.root, "id": TERMS.id}
VALUE = b'{"sum":3}'
OTHER = secret("another")[:16]


def files() -> Iterator[File[Any]]:
    file = File("offers", "Bob asks Alice for a grant.", Worker())
    for cases in answers, waiting, malformed:
        cases(file)
    yield file
    shop = File("completing", "Bob holds a grant from Alice, who offers work.", Shop("alice"))
    completing(shop)
    yield shop
    tasks = File("delegating", "Alice delegates a task to Bob.", Requester())
    for steps in calls, grants, setbacks, values:
        steps(tasks)
    yield tasks


class Worker(Scene):
    def __init__(self) -> None:
        super().__init__("alice")
        self.bonded()
        self.alice.do("offer_tasks", offer=OFFER)

    def asks(self, verdict: bytes, then: str = "envelope", **changes: Any) -> None:
        from_bob(self, request_for_grant(replace(TERMS, **changes)), then)
        self.answered_with(verdict)

    def answered_with(self, verdict: bytes) -> None:
        last = self.alice.bond.stream.outbox[-1].content
        assert (last[1], last[18:]) == (8, verdict), last


def answers(file: File[Worker]) -> None:
    refusals: list[tuple[str, str, Args]] = [
        ("a past deadline", "grant_unanswered", {"deadline": START}),
        ("a past deadline and no offer", "not_offered", {"deadline": 1, "capabilities": ["x"]}),
        ("more isolation than is offered", "isolation_downgrade", {"isolation": "vm"}),
        ("more tokens than are offered", "over_budget", {"budget": {"tokens": 151}}),
        ("no limit on tokens", "over_budget", {"budget": {}}),
    ]
    for name, fault, changes in refusals:
        file.case(name).asks(refusal(fault), **changes)
    s = file.case("no permission")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(tasks=False))
    s.asks(refusal("not_permitted"), deadline=1)
    s = file.case("asking, granted, and granted again")
    s.asks(ASKING, "envelope prompt")
    s.alice.approve("envelope envelope")
    s.answered_with(GRANTED)
    s.asks(GRANTED, "envelope envelope", id=OTHER)
    s.asks(ASKING, "envelope prompt", resources=["docs"])
    s = file.case("a second request raises no prompt")
    s.asks(ASKING, "envelope prompt")
    s.asks(ASKING, id=OTHER, resources=["docs"])
    s = file.case("a decline holds for a minute")
    s.asks(ASKING, "envelope prompt")
    s.alice.do("decline", "envelope", item=s.alice.prompt["item"])
    s.answered_with(refusal("grant_declined"))
    s.now += MINUTE - SECOND - 1
    s.asks(refusal("grant_declined"), id=OTHER)
    s.asks(ASKING, "envelope prompt", id=OTHER)
    for name, code, offer in [
        ("a bad capability", "invalid_scope", TaskOffer("Run")),
        ("a term over 90 days", "invalid_argument", TaskOffer("run", refreshable_for=90 * DAY + 1)),
    ]:
        s = file.case(f"an offer with {name}")
        s.alice.cannot(code, "offer_tasks", offer=offer)
        s.alice.do("task_offers")


def waiting(file: File[Worker]) -> None:
    s = file.case("a request waits for an offer")
    s.asks(NOT_OFFERED, capabilities=["test"])
    s.alice.do("offer_tasks", "envelope prompt", offer=replace(OFFER, capability="test"))
    s.answered_with(ASKING)
    s.alice.do("task_offers")
    s = file.case("a cancel order drops a request")
    s.asks(NOT_OFFERED, capabilities=["test"])
    from_bob(s, order(TERMS.id, TURN, CANCEL))
    s.alice.do("offer_tasks", offer=replace(OFFER, capability="test"))
    s = file.case("a request waits until its deadline")
    s.asks(ASKING, "envelope prompt", deadline=s.now + 3 * SECOND)
    s.alice.wait(2 * SECOND - 1)
    s.alice.wait(1, "envelope")
    s.answered_with(refusal("grant_unanswered"))
    s = file.case("a prompt outlasts the hour of a text")
    s.asks(ASKING, "envelope prompt", deadline=START + DAY)
    s.now += HOUR
    s.alice.do("revoke_standing_permission", peer=BOB.root)
    s = file.case("64 requests wait and no more")
    for number in range(1, 66):
        verdict = NOT_OFFERED if number <= 64 else refusal("table_full")
        s.asks(verdict, id=number.to_bytes(16), capabilities=["test"])


def malformed(file: File[Worker]) -> None:
    good = request_for_grant(TERMS)
    for name, content in {
        "no capability": request_for_grant(replace(TERMS, capabilities=[])),
        "two capabilities": request_for_grant(replace(TERMS, capabilities=["run", "test"])),
        "no resource": request_for_grant(replace(TERMS, resources=[])),
        "two uses": request_for_grant(TERMS, 2),
        "any number of uses": request_for_grant(TERMS, None),
        "an unknown isolation": good[:-9] + b"\3" + good[-8:],
        "a byte left over": good + b"\0",
        "a byte missing": good[:-1],
    }.items():
        refused(file.case(f"a request with {name}"), "malformed", content)
    bad = request_for_grant(replace(TERMS, capabilities=["Run"]))
    refused(file.case("a request with a bad capability"), "invalid_scope", bad)
    bad = request_for_grant(replace(TERMS, resources=["../src"]))
    refused(file.case("a request with a bad resource"), "unsafe_path", bad)
    refused(file.case("an answer about no task"), "unknown_task", answer(TERMS.id, GRANTED))
    refused(file.case("a value for no task"), "unknown_task", value_message(TERMS.id, VALUE))


def completing(file: File[Shop]) -> None:
    def running(name: str) -> Shop:
        s = file.case(name)
        s.alice.do("offer_tasks", offer=OFFER)
        s.permitted()
        s.answers(asking(s), State.ready)
        s.answers(confirming(s), State.running)
        s.now += SECOND
        return s

    s = running("the defaults, and a value before each report")
    s.alice.do("report_usage", "envelope", **TASK, usage={"tokens": 40})
    s.alice.do("complete_task", "envelope envelope", **TASK, completion={"value": VALUE.decode()})
    s.alice.do("task_output", **TASK)
    s.alice.do("task", **TASK)
    assert s.alice.result["result"]["usage"] == {"tokens": 40, "cost": 5, "duration_ms": SECOND}
    s.answers(confirming(s), State.finished, then="envelope")
    s.alice.cannot("task_not_running", "complete_task", **TASK, completion={})
    s = running("a file with the value's path")
    completion = {"artifacts": [value_entry(b"2")]}
    s.alice.cannot("unsafe_path", "complete_task", **TASK, completion=completion)
    s = running("a lost task")
    s.alice.do("fail_lost_tasks", capability="test", still_running=[])
    s.alice.do("fail_lost_tasks", capability="run", still_running=[TASK])
    s.alice.do("fail_lost_tasks", "envelope", capability="run", still_running=[])
    s.alice.cannot("task_failed", "task_output", **TASK)
    s = file.case("an offer that was withdrawn, and made again")
    s.permitted()
    s.alice.do("offer_tasks", offer=OFFER)
    s.answers(asking(s), State.ready)
    s.alice.do("withdraw_task_offer", capability="run")
    s.answers(confirming(s), State.ready, "not_granted")
    s.alice.do("offer_tasks", offer=TaskOffer("run"))
    s.answers(confirming(s), State.ready, "isolation_downgrade")
    s.answers(asking(s, id=OTHER), State.refused, "isolation_downgrade")


class Requester(Scene):
    def __init__(self) -> None:
        super().__init__("alice")
        self.bonded()
        leave = StandingPermission(BOB.root, ["run"], ["task"], [], {}, "unconfined", START + DAY)
        self.alice.do("give_requester_permission", "approval_needed", permission=leave)
        self.alice.approve()
        self.alice.do("delegate", "envelope", **DELEGATE)

    @property
    def task(self) -> Task:
        return self.alice.agent.tasking.find(ALICE.root, TERMS.id)

    def hears(self, content: bytes, *kinds: int, then: str = "") -> None:
        """`kinds` are the delegation messages that Alice sends because of it."""
        outbox = self.alice.bond.stream.outbox
        before = len(outbox)
        from_bob(self, content, "envelope " * max(1, len(kinds)) + then)
        assert [message.content[1] for message in outbox[before:]] == list(kinds)

    def grant(self, number: int = 0, capability: str = "run", lifetime: int = HOUR) -> bytes:
        scope, holder = Scope([capability], ["task"]), ALICE.chain.leaf.key
        seed = secret(str(self.now))
        signed = issue_grant(self.now, seed, BOB.key, BOB.root, holder, scope, lifetime)
        return delegation(0, number.to_bytes(16) + u64(START + DAY + number) + text(signed))

    def report(self, state: State, fault: str = "", receipt: str = "") -> bytes:
        contract = "" if state == State.refused else self.task.text
        return report(TERMS.id, self.task.turn, state, fault, contract, receipt)

    def gave_up(self, fault: str) -> None:
        """The last flush sent a cancel order, whose bytes are not pinned."""
        flushed: Any = self.steps[-1]["returns"]
        del flushed["packets"][-1]["bytes"]
        self.expect(State.cancelled, fault)

    def expect(self, state: State, fault: str | None = None) -> None:
        self.alice.do("task", **OWN)
        assert (self.alice.result["state"], self.alice.result["fault"]) == (state.name, fault)
        if fault and self.alice.result["is_final"]:
            self.alice.cannot(fault, "task_output", **OWN)
        else:
            self.alice.do("task_output", **OWN)


def calls(file: File[Requester]) -> None:
    s = file.case("the same call again, and others with its id")
    s.alice.do("delegate", **DELEGATE)
    s.alice.do("delegate", **DELEGATE | {"options": TaskOptions(TERMS.id)})
    for change in {"input": "2"}, {"capability": "test"}, {"worker": CAROL.root}:
        s.alice.cannot("id_reused", "delegate", **DELEGATE | change)
    s.expect(State.awaiting_grant)
    s = file.case("the requester cannot complete it")
    s.alice.cannot("wrong_party", "complete_task", **OWN, completion={})
    s = file.case("a fresh id and the default terms")
    s.alice.do("delegate", "envelope", **DELEGATE | {"options": TaskOptions()})
    s.alice.do("task", requester=ALICE.root, id=s.alice.result)
    s = file.case("a request with no id and no deadline")
    terms = replace(TERMS, id=bytes(16), deadline=0)
    request: Args = {"worker": BOB.root, "terms": terms, "input": "1"}
    s.alice.do("request_task", "envelope", **request, grant=s.grant()[30:].decode())
    s = file.case("a request whose grant does not read")
    s.alice.cannot("malformed", "request_task", **request | {"terms": TERMS}, grant="a grant")
    other = DELEGATE | {"options": TaskOptions(OTHER)}
    changes: list[tuple[str, Args]] = [
        ("invalid_scope", {"capability": "Run"}),
        ("unknown_peer", {"worker": CAROL.root}),
        ("task_expired", {"options": TaskOptions(OTHER, deadline=START)}),
    ]
    for code, changed in changes:
        file.case(f"delegating: {code}").alice.cannot(code, "delegate", **other | changed)
    s = file.case("a worker without the permission")
    s.alice.do("set_permissions", "envelope", peer=BOB.root, permissions=Permissions(tasks=False))
    s.expect(State.cancelled, "not_permitted")
    s.alice.cannot("not_permitted", "delegate", **other)
    s = file.case("cancelled while it awaits a grant")
    s.alice.do("cancel_task", "envelope", **OWN)
    s.alice.cannot("task_cancelled", "task_output", **OWN)
    s.hears(s.grant())


def grants(file: File[Requester]) -> None:
    for fault, verdict in ("not_offered", NOT_OFFERED), ("grant_unanswered", ASKING):
        s = file.case(f"expired with {fault}")
        s.hears(answer(TERMS.id, NOT_OFFERED))
        s.expect(State.awaiting_grant, "not_offered")
        s.hears(answer(TERMS.id, verdict))
        s.now = START + 2 * HOUR
        s.alice.do("revoke_standing_permission", peer=BOB.root)
        s.expect(State.expired, fault)
    s = file.case("the grant is declined")
    s.hears(answer(TERMS.id, refusal("grant_declined")), 4)
    s.gave_up("grant_declined")
    s = file.case("a grant for something else")
    s.hears(s.grant(capability="test"))
    s = file.case("a report before the request")
    s.hears(report(TERMS.id, TURN, State.running, contract=s.task.text))
    s.expect(State.awaiting_grant)
    s = file.case("Bob's stream refuses the request for a grant")
    s.now += SECOND
    end = s.alice.bond.stream.end
    s.alice.receive(stream.from_bob(s, Ack(), end, 1), then="envelope")
    s.gave_up("task_not_taken")
    s = file.case("a text that has expired does not hold up the confirmation")
    s.hears(s.grant(lifetime=2 * SECOND), 4)
    s.hears(s.report(State.ready), 4)
    s.expect(State.unknown)
    s = file.case("after no outcome only an end counts")
    s.hears(s.grant(), 4)
    s.hears(s.report(State.ready), 4)
    s.now = START + 3 * HOUR
    s.alice.do("revoke_standing_permission", "envelope", peer=BOB.root)
    s.hears(s.report(State.running))
    s.expect(State.unknown, "outcome_unknown")
    s.hears(s.report(State.expired))
    s.expect(State.expired, "task_expired")
    s = file.case("the deadline ends an open task, and Bob is told whenever he has missed that")
    s.hears(s.grant(), 4)
    s.now = START + 2 * HOUR
    s.alice.do("revoke_standing_permission", "envelope", peer=BOB.root)
    s.hears(s.report(State.unknown), 4)
    s.hears(s.report(State.unknown, "task_settled"))
    s.expect(State.expired, "task_expired")
    s = file.case("a time-out under a clock that was ahead is undone")
    s.hears(s.grant(), 4)
    s.hears(s.report(State.ready), 4)
    for hours, shown in (3, "outcome_unknown"), (1, None):
        s.now = START + hours * HOUR
        s.alice.do("revoke_standing_permission", "envelope", peer=BOB.root)
        s.expect(State.unknown, shown)
    s = file.case("Alice declines")
    s.hears(s.grant(), 4)
    s.hears(s.report(State.awaiting_consent), then="prompt")
    s.alice.do("decline", "envelope envelope", item=s.alice.prompt["item"])
    s.gave_up("withdrawn")
    for name, content in {
        "an unknown answer": answer(TERMS.id, b"\4"),
        "a refusal with no fault": answer(TERMS.id, b"\3"),
        "a refusal with an unknown fault": answer(TERMS.id, b"\3\xff\xff"),
        "a refusal that blames the store": answer(TERMS.id, refusal("store_damaged")),
        "an answer with a byte left over": answer(TERMS.id, GRANTED + b"\0"),
        "a report of awaiting grant": report(TERMS.id, TURN, State.awaiting_grant),
        "a value with a byte left over": value_message(TERMS.id, VALUE) + b"\0",
    }.items():
        refused(file.case(name), "malformed", content)


def setbacks(file: File[Requester]) -> None:
    for fault in UNFIT:
        s = file.case(f"a request is refused with {fault}")
        s.hears(s.grant(), 4)
        s.hears(s.report(State.refused, fault), 7)
        s.expect(State.awaiting_grant)
        s.hears(answer(TERMS.id, GRANTED), 4)
        s.expect(State.requested)
    s = file.case("a confirmation is refused, and another grant is taken")
    s.hears(s.grant(1), 4)
    s.hears(s.grant(0))
    s.hears(s.report(State.ready), 4)
    s.hears(s.report(State.ready, "grant_used_up"), 4)
    s = file.case("Bob's stream refuses the request")
    s.hears(s.grant(), 4)
    s.now += SECOND
    s.alice.hear(stream.from_bob(s, Ack(), s.alice.bond.stream.end, 1), "envelope")
    s.gave_up("task_not_taken")
    s = file.case("any other refusal")
    s.hears(s.grant(), 4)
    s.hears(s.report(State.refused, "table_full"), 4)
    s.gave_up("table_full")
    s = file.case("32 setbacks and no more")
    s.hears(s.grant(), 4)
    for _ in range(16):
        s.hears(s.report(State.refused, "over_budget"), 7)
        s.hears(answer(TERMS.id, GRANTED), 4)
    s.hears(s.report(State.refused, "over_budget"), 4)
    s.gave_up("over_budget")


def values(file: File[Requester]) -> None:
    def confirmed(name: str) -> Requester:
        s = file.case(name)
        s.hears(s.grant(), 4)
        s.hears(s.report(State.ready), 4)
        return s

    entry = value_entry(VALUE)
    rows: list[tuple[str, bytes, list[Args], str | None]] = [
        ("the value that the receipt names", VALUE, [entry], None),
        ("no value", b"", [], None),
        ("a missing value", b"", [entry], "wrong_value"),
        ("an altered value", b'{"sum":4}', [entry], "wrong_value"),
        ("a value of another size", VALUE, [entry | {"size": 1}], "wrong_value"),
        ("a value that is not named", VALUE, [], "wrong_value"),
    ]
    for name, value, artifacts, fault in rows:
        s = confirmed(name)
        if value:
            s.hears(value_message(TERMS.id, value))
            s.gives(None, "agent.task_value", "alice", **OWN)
        done = result(outcome="succeeded", artifacts=artifacts)
        s.hears(
            s.report(State.finished, "", sign_receipt(s.now, BOB.chain, BOB.key, s.task.text, done))
        )
        s.hears(value_message(TERMS.id, b"0"))
        s.expect(State.finished, fault)
        s.gives(None if fault else value or None, "agent.task_value", "alice", **OWN)
    refused(
        file.case("a value before the request"), "task_not_running", value_message(TERMS.id, VALUE)
    )
    refused(
        confirmed("a value that is not canonical"), "not_canonical", value_message(TERMS.id, b"1.0")
    )
