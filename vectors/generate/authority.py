"""grants.md and tasks.md: passing on, turning off, the requester's leave, and no outcome."""

from collections.abc import Iterator

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import HOUR
from vectors.protocol.grants import Narrowing
from vectors.protocol.issuer import GrantOffer
from vectors.protocol.task import State

from .agreement import carry
from .delegation import SCOPE, TASK, Shop
from .gate import signed_by
from .people import ALICE, BOB
from .script import Args, File
from .tasks import TERMS, result


def files() -> Iterator[File[Shop]]:
    setup = Shop("alice bob")
    setup.permitted()
    file = File("authority", "Bob holds a grant from Alice, and her standing permission.", setup)
    for cases in passing, asked_alone, endings:
        cases(file)
    yield file


def passing(file: File[Shop]) -> None:
    onward: Args = {"holder": ALICE.chain.leaf.key, "narrowing": Narrowing()}
    s = file.case("a grant that may be passed on once")
    s.bob.do("attenuate_grant", grant=s.grant, **onward)
    s.alice.cannot("grant_too_deep", "attenuate_grant", grant=s.bob.result, **onward)
    s = file.case("by default a grant is not passed on")
    s.alice.do("issue_grant", "prompt", offer=GrantOffer({"type": "this_agent"}, SCOPE))
    s.id = s.alice.result
    s.alice.approve()
    s.alice.cannot("grant_too_deep", "attenuate_grant", grant=s.current(s.alice), **onward)
    s, holder = file.case("seven passes and no more"), {"type": "this_agent"}
    s.alice.do("issue_grant", "prompt", offer=GrantOffer({**holder}, SCOPE, passes=7))
    s.alice.cannot("invalid_argument", "issue_grant", offer=GrantOffer({**holder}, SCOPE, passes=8))


def ask(s: Shop) -> Shop:
    carry(s, carry(s, s.request(), s.alice), s.bob, "envelope prompt")
    s.expect(s.bob, State.awaiting_consent)
    return s


def run(s: Shop) -> Shop:
    ask(s).bob.approve()
    s.expect(s.bob, State.ready)
    s.round_trip(s.confirm())
    s.expect(s.bob, State.running)
    return s


def asked_alone(file: File[Shop]) -> None:
    run(file.case("Bob is asked alone, and approves"))
    s = ask(file.case("a confirmation waits for Bob's signature"))
    s.bob.do("confirm_task", id=TERMS.id, revision=1, grant=s.grant)
    s.round_trip(s.bob.do("approve", "envelope", **signed_by(s.bob, BOB.root_key)))
    s.expect(s.bob, State.running)
    s = ask(file.case("Bob is asked alone, and declines"))
    s.round_trip(s.bob.do("decline", "envelope", item=s.bob.prompt["item"]))
    s.bob.cannot("withdrawn", "task_output", **TASK)
    s.expect(s.alice, State.cancelled)


def endings(file: File[Shop]) -> None:
    s, off = run(file.case("Alice turns tasks off while one runs")), Permissions(tasks=False)
    s.alice.do("set_permissions", "envelope envelope", peer=BOB.root, permissions=off)
    s.expect(s.alice, State.stopping)
    s.alice.do("grants")
    s.gives([], "agent.standing_permissions", "alice")
    offer = GrantOffer({"type": "contact", "peer": BOB.root}, SCOPE)
    s.alice.cannot("not_permitted", "issue_grant", offer=offer)
    s = run(file.case("no outcome an hour after the deadline, and then a receipt"))
    s.now = TERMS.deadline + HOUR - 1
    s.bob.do("revoke_standing_permission", peer=ALICE.root)
    s.expect(s.bob, State.running)
    s.now += 1
    s.unpinned("agent.tick", "bob")
    s.refuse("outcome_unknown", "agent.task_output", "bob", **TASK)
    s.unpinned("agent.tick", "alice")
    s.refuse("outcome_unknown", "agent.task_output", "alice", **TASK)
    s.unpinned("agent.finish_task", "alice", **TASK, result=result())
    s.call("agent.task", "alice", **TASK)
