"""history.md: deleting what has finished. Its ids stay used."""

from collections.abc import Iterator

from vectors.protocol.agreement_messages import proposal
from vectors.protocol.negotiation import Move
from vectors.protocol.task import CANCEL, READ_BACK, State, order

from .agreement import CONTEXT, TERMS, from_bob, refused
from .delegation import TASK, TURN, Shop, asking, confirming
from .gate import signed_by
from .negotiation import BRIEF
from .people import ALICE, BOB, CAROL
from .script import File
from .tasks import result


def files() -> Iterator[File[Shop]]:
    setup = Shop("alice")
    setup.permitted()
    setup.answers(asking(setup), State.ready)
    file = File("history", "Alice holds a task of Bob's that is ready.", setup)
    s = file.case("nothing has finished")
    s.gives(None, "agent.delete_history", "alice")

    s = file.case("a task that ran")
    s.answers(confirming(s), State.running)
    s.alice.do("finish_task", "envelope", **TASK, result=result(usage={"tokens": 0, "cost": 0}))
    s.gives(None, "agent.delete_history", "alice", peer=CAROL.root)
    s.alice.do("delete_history", "approval_needed", peer=BOB.root)
    s.expect(s.alice, State.finished)
    delete(s)
    s.alice.cannot("unknown_task", "task", **TASK)
    s.answers(asking(s), State.unknown, "id_reused")
    s.answers(order(TASK["id"], TURN, READ_BACK), State.unknown, "id_reused")

    s = file.case("a task that did not run")
    s.answers(order(TASK["id"], TURN, CANCEL), State.cancelled)
    s.alice.do("delete_history", "approval_needed")
    delete(s)
    s.answers(asking(s), State.refused, "id_reused")

    s = file.case("an agreement that was declined")
    from_bob(s, proposal(TERMS, b"1", 0b11), "envelope prompt")
    s.alice.do("decline", "envelope", item=s.alice.prompt["item"])
    s.alice.do("delete_history", "approval_needed")
    delete(s)
    s.alice.cannot("unknown_agreement", "agreement", context=CONTEXT)
    refused(s, "id_reused", proposal(TERMS, b"1", 0b11))
    s.expect(s.alice, State.ready)

    s, opening = (
        file.case("a negotiation that was declined"),
        Move.OPEN.encode(bytes(16), BRIEF.encode()),
    )
    from_bob(s, opening, "envelope prompt")
    s.alice.do("decline", "envelope", item=s.alice.prompt["item"])
    s.alice.do("delete_history", "approval_needed")
    delete(s)
    s.alice.cannot("unknown_negotiation", "negotiation", negotiation=bytes(16))
    refused(s, "id_reused", opening)
    yield file


def delete(s: Shop) -> None:
    s.unpinned("agent.approve", "alice", **signed_by(s.alice, ALICE.root_key))
    s.unpinned("agent.flush", "alice")
