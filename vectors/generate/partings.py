"""notices.md, "Farewells": the statements that a revocation carries, and those that answer it."""

from collections.abc import Iterator

from vectors.protocol.agent import AgreementOptions
from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.handshake import door_mask
from vectors.protocol.notices import RECEIPT, answer_fields, seal_notice

from .agreement import proposed, state
from .gate import signed_by
from .people import ALICE, BOB
from .scene import Actor, Scene
from .script import File


def files() -> Iterator[File[Scene]]:
    file = File("partings", "Alice revokes Bob, and her close is lost.", Scene().bonded())
    crossing(file)
    many(file)
    yield file


def sign(actor: Actor) -> list[bytes]:
    return actor.do("approve", None, **signed_by(actor, actor.person.root_key))


def farewell(s: Scene) -> bytes:
    s.alice.do("revoke", "envelope", peer=BOB.root)
    return s.alice.wait(5 * SECOND, "envelope")[0]


def crossing(file: File[Scene]) -> None:
    s = file.case("the answer brings an approval that crossed the revocation")
    context = proposed(s, least="person")
    s.exchange(s.alice, s.bob, sign(s.alice))
    sign(s.bob)
    secret, packet = s.alice.bond.secret, farewell(s)
    (answer,) = s.bob.receive(packet, then="envelope")
    other = seal_notice(secret, door_mask(ALICE.root), bytes(12), answer_fields(bytes(RECEIPT), []))
    s.alice.refuse("unknown_epoch", other)
    state(s.alice, context, "withdrawn")
    for _ in range(2):
        s.alice.receive(answer)
    for actor in s.alice, s.bob:
        state(actor, context, "contested")
        actor.do("export_record", context=context)
    s.alice.wait(DAY)

    s = file.case("an answer to a side that has not revoked")
    body = answer_fields(bytes(RECEIPT), [])
    s.alice.refuse(
        "unknown_epoch", seal_notice(s.alice.bond.secret, door_mask(ALICE.root), bytes(12), body)
    )

    s = file.case("both revoke, and each counts the other's withdrawal")
    context = proposed(s)
    s.exchange(s.bob, s.alice, s.bob.approve("envelope"))
    s.alice.do("revoke", "envelope bond_ended approval_lapsed", peer=BOB.root)
    s.bob.do("revoke", "envelope", peer=ALICE.root)
    s.alice.receive(*s.bob.wait(5 * SECOND, "envelope"))
    s.alice.do("agreement", context=context)
    assert s.alice.result["withdrawn"] == [BOB.root]
    s.alice.wait(DAY)

    s = file.case("a closed bond that is replaced draws a farewell before the first probe")
    s.alice.receive(*s.bob.do("revoke", "envelope bond_ended", peer=ALICE.root), then="bond_ended")
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    s.alice.approve("verdict envelope bonded")


def many(file: File[Scene]) -> None:
    s = file.case("twenty withdrawals take three farewells")
    args = {"peers": [BOB.root], "content": "0", "options": AgreementOptions(least="host")}
    contexts = []
    for _ in range(20):
        s.bob.do("receive", None, packet=s.alice.do("propose", None, **args)[0])
        contexts.append(s.alice.result)
        s.bob.do("receive", None, packet=s.alice.approve("envelope")[0])
        s.bob.do("approve", None, **s.bob.typed(s.bob.prompt["code"]))
    (answer,) = s.bob.do("receive", None, packet=farewell(s))
    (second,) = s.alice.receive(answer, then="envelope")
    s.alice.refuse("unknown_epoch", answer)
    (third,) = s.alice.receive(*s.bob.receive(second, then="envelope"), then="envelope")
    s.alice.receive(*s.bob.receive(third, then="envelope"))
    s.alice.wait(DAY)
    state(s.bob, max(contexts), "withdrawn")
