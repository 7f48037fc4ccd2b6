"""What takes time: the longer back-off, rotation, acting under a grant, expiry, and the log."""

from collections.abc import Iterator
from dataclasses import replace

from vectors.protocol.agent import Agent, AgreementOptions
from vectors.protocol.agreement_messages import proposal
from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, HOUR, MINUTE, SECOND
from vectors.protocol.frames import Position, Report
from vectors.protocol.grants import Narrowing, Scope, attenuate_grant
from vectors.protocol.host import Budget, Options
from vectors.protocol.issuer import GrantOffer
from vectors.protocol.proofs import Request, prove_request
from vectors.protocol.steps import encode
from vectors.protocol.task import State

from . import stream
from .agreement import TERMS as PLAN
from .agreement import refused
from .clock import emptied
from .delegation import TASK, Shop, asking, confirming
from .people import ALICE, BOB, CAROL, secret
from .scene import Scene
from .script import START, Args, File, Script
from .tasks import UPSTREAM, result

APPROVING = Scope(["approve"], ["consent"], uses=1)
PROPOSING: Args = {
    "peers": [BOB.root],
    "content": "1",
    "options": AgreementOptions(least="host"),
}


def files() -> Iterator[File[Scene] | File[Shop] | File[Script]]:
    file = File("repairs", "Alice limits how often Bob can make her work.", Scene("alice").bonded())
    repairs(file)
    budgets(file)
    yield file
    shop = File(
        "delegation-in-time", "Bob holds a grant from Alice, and time passes.", Shop("alice")
    )
    for cases in rotation, acting, grant_ends, task_ends:
        cases(shop)
    yield shop
    logs = File("agent-logs", "A checkpoint pins each entry that an agent logs.", Script())
    logging(logs)
    yield logs


def repairs(file: File[Scene]) -> None:
    s = file.case("the ninth fruitless resend, and each after it, lengthens the back-off")
    s.alice.send(b"lost")
    s.alice.send(b"lost too")
    for number, seconds in enumerate([5, 0, 0, 0] + [5] * 5 + [20, 80]):
        if seconds:
            s.alice.wait(seconds * SECOND - 1)
            s.alice.wait(1, "envelope hello" if seconds == 80 else "envelope")
        packets = 3 if number < 3 else 2 if number < 8 else 1
        s.alice.receive(stream.from_bob(s, Report(2, number)), then="envelope " * packets)
    first = s.alice.bond.stream.outbox[0]
    s.alice.receive(stream.from_bob(s, Report(2), first.end), then="delivered")
    s.alice.wait(5 * SECOND, "envelope")

    s = file.case("a seventeenth fork at once has no effect")
    for number in range(1, 18):
        then = {1: "hello envelope forked"}.get(number, "")
        s.alice.receive(stream.from_bob(s, Report(0, 0), Position(9 * number)), then=then)
    s.alice.wait(5 * SECOND, "envelope hello")


def budgets(file: File[Scene]) -> None:
    s = file.case("a narrower budget does not refill a bucket")
    last = emptied(s)
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(budget=Budget(1, HOUR)))
    s.now += HOUR - 1
    s.alice.refuse("rate_limited", last)
    s.now += 1
    s.alice.receive(last, then="envelope message")


def admit(s: Shop, code: str, grant: str) -> None:
    request = Request("GET", "https://a.example/")
    proved = prove_request(s.now, secret(str(len(s.steps))), BOB.key, grant, request)
    args: Args = {"request": proved, "capability": "run", "resource": "src"}
    if code:
        s.alice.cannot(code, "admit_request", **args)
    else:
        s.alice.do("admit_request", "request_admitted", **args)


def refresh(s: Shop) -> str:
    s.alice.do("refresh_grant", "envelope", id=s.id, current=s.current(s.alice))
    return s.current(s.alice)


def rotation(file: File[Shop]) -> None:
    s = file.case("both keys in the overlap, and then only the new one")
    s.alice.do("rotate_grant_key", overlap=MINUTE)
    s.alice.do("publish_grants")
    s.now += MINUTE - 1
    admit(s, "", s.grant)
    s.now += 1
    admit(s, "unknown_key", s.grant)
    admit(s, "", refresh(s))
    s.alice.do("publish_grants", max_age=HOUR)
    s = file.case("a second rotation shortens the first overlap, and never lengthens it")
    for overlap in HOUR, MINUTE, HOUR:
        s.alice.do("rotate_grant_key", overlap=overlap)
        s.alice.do("publish_grants")
    s = file.case("a rotation with no overlap")
    s.alice.do("rotate_grant_key", overlap=0)
    admit(s, "unknown_key", s.grant)
    s = file.case("an overlap of over an hour")
    s.alice.cannot("invalid_argument", "rotate_grant_key", overlap=HOUR + 1)
    s = file.case("a ninth key")
    for _ in range(7):
        s.alice.do("rotate_grant_key", overlap=HOUR)
    s.alice.cannot("table_full", "rotate_grant_key", overlap=HOUR)
    s = file.case("a seventeenth refresh while the old texts last")
    for _ in range(16):
        text = refresh(s)
    s.alice.cannot("rate_limited", "refresh_grant", id=s.id, current=text)
    s = file.case("a seventeenth subtree takes the whole grant")
    for number in range(17):
        holder = CAROL.chain.leaf.key
        passed = attenuate_grant(s.now, secret(str(number)), BOB.key, s.grant, holder, Narrowing())
        s.alice.do("revoke_attenuated", "envelope" * (number == 16), attenuated=passed)
    admit(s, "grant_revoked", s.grant)


def confined(s: Shop, scope: Scope = APPROVING) -> bytes:
    offer = GrantOffer({"type": "this_agent"}, scope, refreshable_for=5 * MINUTE)
    s.alice.do("issue_grant", "prompt", offer=offer)
    name: bytes = s.alice.result
    s.alice.cannot("not_granted", "act_under_grant", id=name)
    s.alice.approve()
    s.alice.do("act_under_grant", id=name)
    s.alice.do("acting_under")
    return name


def acting(file: File[Shop]) -> None:
    s = file.case("one use, whose approval a revocation withdraws")
    name = confined(s)
    s.alice.do("propose", "envelope prompt", **PROPOSING)
    context = s.alice.result
    s.alice.approve("envelope")
    s.alice.cannot("grant_used_up", "propose", **PROPOSING)
    s.alice.do("revoke_grant", "envelope", id=name)
    s.alice.do("agreement", context=context)
    assert s.alice.result["withdrawn"] == [ALICE.root]
    s.alice.cannot("grant_revoked", "review_agreement", context=context)
    for lacking, scope in [
        ("capability", replace(APPROVING, capabilities=["run"])),
        ("resource", replace(APPROVING, resources=["consent/some"])),
    ]:
        s = file.case(f"acting under a grant without the {lacking}")
        confined(s, scope)
        refused(s, "not_granted", proposal(PLAN, b"1", 0))
    s = file.case("the grant ends while the person is asked, and the person lifts it")
    confined(s)
    s.alice.do("propose", "envelope prompt", **PROPOSING)
    waiting = s.alice.typed(s.alice.prompt["code"])
    s.now += 5 * MINUTE
    s.alice.cannot("grant_expired", "approve", **waiting)
    s.alice.do("leave_grant", "approval_needed")
    s.alice.approve()
    s.alice.do("approve", "envelope", **waiting)
    s = file.case("acting under a contact's grant")
    s.alice.cannot("wrong_holder", "act_under_grant", id=s.id)
    s.alice.cannot("unknown_grant", "leave_grant")


def grant_ends(file: File[Shop]) -> None:
    s = file.case("an expired text stays so when the clock steps back")
    s.now += HOUR
    admit(s, "grant_expired", s.grant)
    s.now -= 5 * SECOND
    admit(s, "grant_expired", s.grant)
    s = file.case("a floor from the future is dropped, and every text is replaced")
    s.now += 10 * MINUTE
    admit(s, "", s.grant)
    s.now += 2 * MINUTE
    admit(s, "", s.grant)
    s.alice.wait(-12 * MINUTE, "envelope")
    admit(s, "grant_revoked", s.grant)
    s = file.case("a text from the future is replaced")
    s.now += 10 * MINUTE
    early = refresh(s)
    s.alice.wait(-10 * MINUTE, "envelope")
    assert s.current(s.alice) != early
    admit(s, "", s.current(s.alice))
    s = file.case("no text outlasts the end")
    s.now = s.alice.agent.granting.find(s.id).ends_at - MINUTE
    s.alice.do("refresh_grant", "envelope", id=s.id, current=s.grant)
    text = s.current(s.alice)
    s.now += MINUTE
    s.alice.cannot("grant_expired", "refresh_grant", id=s.id, current=text)
    admit(s, "grant_revoked", text)
    s = file.case("a grant that is approved after its end")
    s.alice.do(
        "issue_grant", "prompt", offer=GrantOffer({"type": "this_agent"}, APPROVING, HOUR, MINUTE)
    )
    name = s.alice.result
    s.now += MINUTE
    s.alice.cannot("prompt_expired", "approve", **s.alice.typed(s.alice.prompt["code"]))
    s.alice.do("grant", id=name)


def running(s: Shop) -> str:
    """Starts a task of five minutes, and gives a credential handle."""
    s.permitted()
    s.answers(asking(s, deadline=START + 5 * MINUTE), State.ready)
    s.answers(confirming(s), State.running)
    s.alice.do("issue_handle", **TASK, upstream=UPSTREAM, lifetime=15 * MINUTE)
    handle: str = s.alice.result
    s.alice.do("check_handle", **TASK, handle=handle, url=UPSTREAM + "/a")
    return handle


def task_ends(file: File[Shop]) -> None:
    stops: list[tuple[str, str, str, Args]] = [
        ("task_expired", "publish_grants", "envelope", {}),
        ("grant_revoked", "revoke_grant", "envelope envelope", {"id": file.setup.id}),
        ("over_budget", "report_usage", "envelope envelope", TASK | {"usage": {"cost": 6}}),
        ("bond_ended", "block", "envelope", {"peer": BOB.root}),
    ]
    for fault, call, then, args in stops:
        s = file.case(f"a running task stops with {fault}")
        handle = running(s)
        s.now = START + 5 * MINUTE - (fault != "task_expired")
        s.alice.do(call, then, **args)
        s.expect(s.alice, State.stopping)
        assert s.alice.result["fault"] == fault
        s.alice.cannot("task_not_running", "check_handle", **TASK, handle=handle, url=UPSTREAM)
    s = file.case("a receipt cannot lower the usage, and frees the rest of the budget")
    running(s)
    s.alice.do("report_usage", "envelope", **TASK, usage={"tokens": 40})
    s.alice.cannot("usage_decreased", "finish_task", **TASK, result=result(usage={"tokens": 39}))
    s.alice.do("finish_task", "envelope", **TASK, result=result(usage={"tokens": 50, "cost": 1}))
    s.current(s.alice)
    s.answers(asking(s, id=secret("another")[:16]), State.ready)
    s = file.case("an open task expires, and its approval is withdrawn")
    s.answers(asking(s, deadline=START + MINUTE), State.awaiting_consent, then="prompt")
    s.alice.approve("envelope")
    s.now = START + MINUTE
    s.alice.do("publish_grants", "envelope envelope")
    s.now -= SECOND
    s.answers(confirming(s), State.expired)
    s = file.case("a requester's deadline may be 31 days ahead")
    s.answers(asking(s, deadline=s.now + SECOND + 31 * DAY + 1), State.refused, "invalid_contract")
    s.answers(asking(s, deadline=s.now + 31 * DAY), State.awaiting_consent, then="prompt")
    s = file.case("the prompt of a cancelled task")
    s.answers(asking(s), State.awaiting_consent, then="prompt")
    s.alice.do("cancel_task", "envelope", **TASK)
    s.alice.cannot("item_closed", "approve", **s.alice.typed(s.alice.prompt["code"]))
    s = file.case("a standing permission is dropped at its end")
    s.permitted()
    for s.now in START + DAY - 1, START + DAY:
        s.alice.do("invites" if s.now < START + DAY else "publish_grants")
        s.alice.do("standing_permissions")
    assert s.alice.result == []


def logging(file: File[Script]) -> None:
    """A decision's subject is the host's own, so this host takes over its bond from a book."""
    scene, host = Scene("").bonded(), ALICE.renewed()
    bob, s = scene.bob.agent, file.case("an agreement, a grant, renewals and a revocation")
    s.now, book = scene.now, scene.alice.agent.export_book()
    args = {"chain": host.chain, "key": host.key, "options": Options(store_key=secret("store"))}
    alice: Agent = s.make("alice", "agent.from_book", seed=secret("log"), book=book, **args)

    def settle(entries: int) -> None:
        packets = bob.flush().packets
        while True:
            for packet in packets:
                s.call("agent.receive", "alice", packet=packet.bytes)
            if alice.host.lines:
                s.refuse("uncommitted", "agent.audit_checkpoint", "alice")
            revision = s.unpinned("agent.prepare", "alice").revision
            for packet in s.unpinned("agent.confirm", "alice", revision=revision).packets:
                bob.receive(s.now, packet.bytes)
            if not (packets := bob.flush().packets):
                break
        assert alice.host.head.count == entries
        s.call("agent.audit_checkpoint", "alice")

    def approve() -> None:
        prompt = bob.host.output.prompts[-1]
        bob.approve(s.now, bytes.fromhex(str(encode(prompt["item"]))), {"code": prompt["code"]})

    settle(0)
    context = bob.propose(s.now, [ALICE.root], "1", AgreementOptions(least="host"))
    approve()
    settle(2)
    s.call("agent.withdraw", "alice", context=context)
    settle(3)
    name = bob.issue_grant(s.now, GrantOffer({"type": "contact", "peer": ALICE.root}, APPROVING))
    approve()
    settle(4)
    s.call("agent.revoke_grant", "alice", id=name)
    settle(5)
    bob.renew(s.now, BOB.renewed().chain, BOB.renewed().key)
    settle(6)
    moved = ALICE.host(START, "https://elsewhere.example/alice")
    s.call("agent.renew", "alice", chain=moved.chain, key=moved.key)
    settle(7)
    s.call("agent.block", "alice", peer=BOB.root)
    settle(8)
