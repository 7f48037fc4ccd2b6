"""grants.md and tasks.md, "In the agent". Alice grants and works, and Bob asks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, HOUR, SECOND, text, u64
from vectors.protocol.grants import Narrowing, Scope, attenuate_grant, issue_grant
from vectors.protocol.issuer import GrantOffer, delegation
from vectors.protocol.proofs import Request, prove_request
from vectors.protocol.standing import StandingPermission
from vectors.protocol.task import CANCEL, CONFIRM, READ_BACK, REQUEST, State, order, report
from vectors.protocol.tasks import sign_contract

from .agreement import carry, from_bob, refused
from .forged import altered
from .people import ALICE, BOB, CAROL, MALLORY, Person, secret
from .scene import Actor, Scene
from .script import START, Args, File
from .tasks import HOSTILE, TERMS, result

SCOPE = Scope(["run"], ["src"], {"tokens": 150, "cost": 50}, 2)
TASK: Args = {"requester": BOB.root, "id": TERMS.id}
TURN = b"one turn"
STANDING = StandingPermission(
    BOB.root, ["run"], ["src"], TERMS.upstreams, TERMS.budget, "sandbox", START + DAY
)


class Shop(Scene):
    """Bob holds a grant from Alice."""

    def __init__(self, stage: str) -> None:
        super().__init__(stage)
        self.bonded()
        self.alice.do(
            "issue_grant",
            "prompt",
            offer=GrantOffer({"type": "contact", "peer": BOB.root}, SCOPE, passes=1),
        )
        self.id: bytes = self.alice.result
        carry(self, carry(self, self.alice.approve("envelope"), self.bob), self.alice, "")
        self.grant = self.current(self.alice)

    def current(self, actor: Actor) -> str:
        actor.do("grant", id=self.id)
        return str(actor.result["grant"])

    def request(self) -> list[bytes]:
        return self.bob.do(
            "request_task",
            "envelope",
            worker=ALICE.root,
            grant=self.grant,
            terms=TERMS,
            input=HOSTILE,
        )

    def confirm(self) -> list[bytes]:
        return self.bob.do("confirm_task", "envelope", id=TERMS.id, revision=1, grant=self.grant)

    def round_trip(self, packets: list[bytes], prompt: str = "") -> None:
        carry(
            self,
            carry(self, packets, self.alice, "envelope " + prompt),
            self.bob,
            "envelope " + prompt,
        )

    def permitted(self) -> None:
        self.alice.do("give_standing_permission", "approval_needed", permission=STANDING)
        self.alice.approve()

    def expect(self, actor: Actor, state: State) -> None:
        actor.do("task", **TASK)
        assert actor.result["state"] == state.name, actor.result["state"]

    def answers(self, content: bytes, state: State, fault: str = "", then: str = "") -> None:
        """Bob's order gets this report."""
        from_bob(self, content, "envelope " + then)
        last = self.alice.bond.stream.outbox[-1].content
        assert last.startswith(report(content[2:18], TURN, state, fault)[:-5]), last[26:30]


def files() -> Iterator[File[Shop]]:
    file = File(
        "delegation", "Bob holds a grant from Alice, and asks her for work.", Shop("alice bob")
    )
    grants(file)
    tasks(file)
    yield file
    file = File(
        "delegation-refusals", "Bob holds a grant from Alice, and breaks the rules.", Shop("alice")
    )
    requests(file)
    orders(file)
    messages(file)
    yield file


def grants(file: File[Shop]) -> None:
    s = file.case("the holder asks for a refresh")
    s.round_trip(s.bob.do("refresh_grant", "envelope", id=s.id, current=s.grant))
    assert s.current(s.bob) == s.current(s.alice) != s.grant
    s.alice.cannot("grant_replaced", "refresh_grant", id=s.id, current=s.grant)
    for name in "alice", "bob":
        s = file.case(f"revoked by {name.title()}")
        one, other = (s.alice, s.bob) if name == "alice" else (s.bob, s.alice)
        carry(s, one.do("revoke_grant", "envelope", id=s.id), other)
        other.do("grant", id=s.id)
        assert other.result["state"] == "revoked"
    holders: list[Args] = [{"type": "this_agent"}, {"type": "key", "key": CAROL.chain.leaf.key}]
    for holder in holders:
        offer = GrantOffer(holder, Scope(["run"], ["src"], {"duration_ms": 5}))
        file.case(f"a grant for {holder['type']}").alice.do("issue_grant", "prompt", offer=offer)
    file.case("an unknown grant").alice.cannot("unknown_grant", "revoke_grant", id=bytes(16))


def tasks(file: File[Shop]) -> None:
    s = file.case("hostile input, from the request to the receipt")
    s.round_trip(s.request(), "prompt")
    carry(s, s.alice.approve("envelope"), s.bob)
    s.round_trip(s.bob.approve("envelope"))
    s.expect(s.bob, State.ready)
    s.bob.do("export_record", context=s.bob.result["context"])
    confirmation = s.confirm()
    s.expect(s.bob, State.unknown)
    s.round_trip(confirmation)
    s.expect(s.bob, State.running)
    carry(s, s.alice.do("report_usage", "envelope", **TASK, usage={"tokens": 40}), s.bob)
    carry(s, s.alice.do("finish_task", "envelope", **TASK, result=result("out/a")), s.bob)
    s.expect(s.bob, State.finished)
    s.alice.cannot("task_not_running", "finish_task", **TASK, result=result())

    s = file.case("a standing permission, a read-back and a cancellation")
    s.permitted()
    s.bob.do(
        "give_requester_permission",
        "approval_needed",
        permission=replace(STANDING, peer=ALICE.root),
    )
    s.bob.approve()
    s.round_trip(s.request())
    s.expect(s.bob, State.ready)
    s.bob.cannot("stale_revision", "confirm_task", id=TERMS.id, revision=2, grant=s.grant)
    s.round_trip(s.bob.do("read_back_task", "envelope", id=TERMS.id))
    s.round_trip(s.bob.do("cancel_task", "envelope", **TASK))
    s.expect(s.bob, State.cancelled)

    s = file.case("awaiting consent counts with an earlier turn")
    request = s.request()
    s.bob.do("read_back_task", "envelope", id=TERMS.id)
    s.round_trip(request, "prompt")
    s.expect(s.bob, State.awaiting_consent)

    s = file.case("a report does not reopen what the requester declined")
    s.round_trip(s.request(), "prompt")
    read_back = s.bob.do("read_back_task", "envelope", id=TERMS.id)
    s.bob.do("decline", "envelope", item=s.bob.prompt["item"])
    s.round_trip(read_back)
    s.expect(s.bob, State.refused)
    file.case("an unknown task").alice.cannot("unknown_task", "cancel_task", **TASK)


def requests(file: File[Shop]) -> None:
    def admit(s: Shop, code: str, grant: str, number: int = 0, key: bytes = BOB.key) -> None:
        request = prove_request(
            s.now, secret(str(number)), key, grant, Request("GET", "https://a.example/")
        )
        args: Args = {"request": request, "capability": "run", "resource": "src/a"}
        if code:
            s.alice.cannot(code, "admit_request", **args)
        else:
            s.alice.do("admit_request", "request_admitted", **args)

    s = file.case("two uses, each once")
    for number, code in (0, ""), (0, "replayed"), (1, ""), (2, "grant_used_up"):
        admit(s, code, s.grant, number)
    s = file.case("a first link that Alice's key signed, but not her agent")
    admit(s, "grant_revoked", altered(s.grant, ALICE.key, uses=9))
    s = file.case("a subtree with its own count, then revoked")
    sub = attenuate_grant(
        s.now, secret("sub"), BOB.key, s.grant, CAROL.chain.leaf.key, Narrowing(uses=1)
    )
    admit(s, "", sub, 0, CAROL.key)
    admit(s, "grant_used_up", sub, 1, CAROL.key)
    s.bob.bond.queue(delegation(3, text(sub)))
    s.now += SECOND
    s.unpinned("agent.receive", "alice", packet=s.bob.agent.flush().packets[0].bytes)
    s.refuse(
        "grant_revoked",
        "agent.admit_request",
        "alice",
        capability="run",
        resource="src",
        request=prove_request(
            s.now, secret("2"), CAROL.key, sub, Request("GET", "https://a.example/")
        ),
    )


def asking(
    s: Shop, person: Person = BOB, value: str = "1", grant: str = "", **changes: Any
) -> bytes:
    terms = replace(TERMS, **changes)
    signed_at = max(START, terms.deadline - 30 * DAY)  # The requester's clock may be ahead.
    contract = sign_contract(signed_at, person.chain, person.key, ALICE.root, terms, 1)
    return order(terms.id, TURN, REQUEST, text(contract) + text(value) + text(grant or s.grant))


def confirming(s: Shop, name: bytes = TERMS.id) -> bytes:
    contract = s.alice.agent.tasking.find(BOB.root, name).contract
    return order(name, TURN, CONFIRM, contract.hash + text(s.grant))


def orders(file: File[Shop]) -> None:
    shop, good = file.setup, asking(file.setup)
    passed_on = attenuate_grant(
        shop.now, secret("sub"), BOB.key, shop.grant, CAROL.chain.leaf.key, Narrowing()
    )
    for name, fault, content in [
        ("another requester's contract", "wrong_party", asking(shop, CAROL)),
        ("another id", "wrong_party", good[:2] + bytes(16) + good[18:]),
        ("other input", "wrong_contract", asking(shop, value="2")),
        ("a past deadline", "task_expired", asking(shop, deadline=START + 1)),
        ("a forged grant", "bad_signature", asking(shop, grant=altered(shop.grant, MALLORY.key))),
        ("a grant that he passed on", "wrong_holder", asking(shop, grant=passed_on)),
        ("another capability", "not_granted", asking(shop, capabilities=["approve"])),
        ("another resource", "not_granted", asking(shop, resources=["src2"])),
        ("no limit on cost", "not_granted", asking(shop, budget={"tokens": 1})),
    ]:
        s = file.case(f"a request with {name}")
        s.answers(content, State.refused, fault)
        s.alice.cannot("unknown_task", "task", **TASK)
    s = file.case("a request without the permission")
    s.alice.do("set_permissions", "envelope", peer=BOB.root, permissions=Permissions(tasks=False))
    s.answers(good, State.refused, "not_permitted")
    s = file.case("orders about a task that she does not have")
    for kind in CANCEL, READ_BACK:
        s.answers(order(TERMS.id, TURN, kind), State.unknown, "unknown_task")
    s = file.case("the same request, and another of the same revision")
    s.answers(good, State.awaiting_consent, then="prompt")
    s.answers(good, State.awaiting_consent)
    s.answers(asking(s, isolation="vm"), State.refused, "stale_revision")
    s = file.case("a confirmation with no consent")
    s.answers(good, State.awaiting_consent, then="prompt")
    s.answers(confirming(s), State.awaiting_consent, "consent_required")
    s = file.case("a confirmation of another contract")
    s.permitted()
    s.answers(good, State.ready)
    s.answers(
        order(TERMS.id, TURN, CONFIRM, bytes(32) + text(s.grant)), State.ready, "stale_revision"
    )
    s = file.case("a confirmation after the grant was revoked")
    s.permitted()
    s.answers(good, State.ready)
    s.alice.do("revoke_grant", "envelope", id=s.id)
    s.answers(confirming(s), State.ready, "grant_revoked")
    s = file.case("a running task holds its budget, and starts once")
    s.permitted()
    s.answers(good, State.ready)
    for _ in range(2):
        s.answers(confirming(s), State.running)
    s.answers(asking(s, id=secret("another")[:16]), State.refused, "over_budget")
    s = file.case("terms outside the standing permission")
    s.permitted()
    s.answers(asking(s, isolation="unconfined"), State.awaiting_consent, then="prompt")


def messages(file: File[Shop]) -> None:
    def giving(principal: Person, holder: Person, passed_on: bool = False) -> bytes:
        grant = issue_grant(
            START, secret("grant"), BOB.key, principal.root, holder.chain.leaf.key, SCOPE, HOUR
        )
        if passed_on:
            key = ALICE.chain.leaf.key
            grant = attenuate_grant(START, secret("sub"), holder.key, grant, key, Narrowing())
        return delegation(0, bytes(16) + u64(START + DAY) + text(grant))

    for name, code, content in [
        ("an unknown message", "malformed", delegation(10, b"")),
        ("an unknown order", "malformed", order(TERMS.id, TURN, 4)),
        ("an order with a byte left over", "malformed", order(TERMS.id, TURN, CANCEL, b"\0")),
        ("a grant of two links", "grant_too_deep", giving(CAROL, BOB, passed_on=True)),
        ("a grant in another's name", "wrong_principal", giving(CAROL, ALICE)),
        ("a grant for another key", "wrong_holder", giving(BOB, CAROL)),
        (
            "a report on a task that she never asked for",
            "unknown_task",
            report(TERMS.id, TURN, State.running),
        ),
    ]:
        refused(file.case(name), code, content)
    s = file.case("a grant without the permission")
    s.alice.do("set_permissions", "envelope", peer=BOB.root, permissions=Permissions(tasks=False))
    refused(s, "not_permitted", giving(BOB, ALICE))
    from_bob(file.case("a refresh of a grant that he does not hold"), delegation(1, bytes(48)))
