"""Orders that name a grant by its id, and tasks.md, "An end that the worker missed"."""

from collections.abc import Iterator

from vectors.protocol.codec import DAY, HOUR, SECOND, option, text, u8
from vectors.protocol.task import ENDED, State, order
from vectors.protocol.tasks import sign_receipt

from .agreement import refused
from .delegation import TASK, TURN, Shop, asking, confirming
from .people import ALICE, BOB, secret
from .script import File
from .tasks import TERMS, result


def files() -> Iterator[File[Shop]]:
    setup = Shop("alice")
    setup.permitted()
    file = File("orders", "Bob holds a grant and a standing permission from Alice.", setup)
    by_id(file)
    ends(file)
    yield file


def by_id(file: File[Shop]) -> None:
    s = file.case("by id, while the text lasts")
    first, s.grant = s.grant, s.id.hex()
    s.answers(asking(s), State.ready)
    s.answers(confirming(s), State.running)
    assert s.current(s.alice) == first
    s = file.case("by id, the worker refreshes a text that has expired")
    s.grant, s.now = s.id.hex(), s.now + HOUR
    s.answers(asking(s, deadline=s.now + HOUR), State.ready, then="envelope")
    assert s.current(s.alice) != first
    s = file.case("an id that names no grant")
    s.grant = secret("another")[:16].hex()
    s.answers(asking(s), State.refused, "unknown_grant")
    s = file.case("the id of a grant that was revoked")
    s.alice.do("revoke_grant", "envelope", id=s.id)
    s.grant = s.id.hex()
    s.answers(asking(s), State.refused, "grant_revoked")
    s = file.case("the id of a grant that has ended")
    s.grant, s.now = s.id.hex(), s.now + DAY
    s.answers(asking(s, deadline=s.now + HOUR), State.refused, "grant_expired")


def ended(state: int, receipt: str = "") -> bytes:
    return order(TERMS.id, TURN, ENDED, u8(state) + option(text(receipt) if receipt else None))


def unknown(s: Shop) -> str:
    """It starts, and has no outcome an hour after its deadline. Gives its contract."""
    s.answers(asking(s), State.ready)
    s.answers(confirming(s), State.running)
    s.now = TERMS.deadline + HOUR
    s.alice.do("revoke_standing_permission", None, peer=BOB.root)
    s.expect(s.alice, State.unknown)
    return str(s.alice.result["contract"])


def ends(file: File[Shop]) -> None:
    for state in State.cancelled, State.expired:
        s = file.case(f"an open task is {state.name} at its requester's word")
        s.answers(asking(s), State.ready)
        s.answers(ended(State.finished), State.ready)
        s.answers(ended(state), state)
    s = file.case("the requester's word does not end a running task")
    s.answers(asking(s), State.ready)
    s.answers(confirming(s), State.running)
    s.answers(ended(State.cancelled), State.running)
    file.case("an end of no task").answers(ended(State.expired), State.unknown, "unknown_task")
    refused(file.case("an end with a byte left over"), "malformed", ended(State.expired) + b"\0")

    s = file.case("the worker's own receipt comes back")
    receipt = sign_receipt(s.now + SECOND, ALICE.chain, ALICE.key, unknown(s), result())
    s.answers(ended(State.finished, receipt), State.finished)
    s.alice.do("task", **TASK)
    s = file.case("an earlier leaf's receipt is not taken")
    older = ALICE.older()
    receipt = sign_receipt(s.now, older.chain, older.key, unknown(s), result())
    s.answers(ended(State.finished, receipt), State.unknown, "task_settled")
    s.alice.cannot("task_not_running", "finish_task", **TASK, result=result())
    s.alice.cannot("task_settled", "task_output", **TASK)
    s = file.case("a task that started here is not cancelled by the requester's word")
    unknown(s)
    s.answers(ended(State.cancelled), State.unknown, "task_settled")
