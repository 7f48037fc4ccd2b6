"""notices.md, "Farewells": the statements that a revocation carries, and those that answer it."""

from collections.abc import Iterator

from vectors.protocol.agent import AgreementOptions
from vectors.protocol.codec import DAY, MINUTE, SECOND
from vectors.protocol.handshake import door_mask
from vectors.protocol.notices import RECEIPT, answer_fields, seal_notice

from .agreement import proposed, state
from .gate import signed_by
from .people import ALICE, BOB
from .rekey import forged_hello
from .scene import PROPOSAL, Actor, Scene
from .script import File


def files() -> Iterator[File[Scene]]:
    file = File("partings", "Alice revokes Bob, and her close is lost.", Scene().bonded())
    crossing(file)
    many(file)
    unheard(file)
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


def half_bond(s: Scene) -> None:
    """They pair again, and Alice's verdict is lost, so that Bob never holds the new bond."""
    s.alice.do("offer_code", channel=7)
    (hello,) = s.bob.do("enter_code", None, code=str(s.alice.result), proposal=PROPOSAL)
    (reply,) = s.alice.receive(hello, then="reply")
    finish, *verdict = s.bob.do("receive", None, packet=reply)
    s.alice.receive(finish, then="approval_needed")
    s.alice.receive(*(verdict or s.bob.approve("verdict")))  # With a bond he is not asked.
    s.alice.approve("verdict envelope bonded")


def revoke(s: Scene) -> None:
    s.alice.do("revoke", "envelope bond_ended", peer=BOB.root)


def lost(s: Scene) -> bytes:
    revoke(s)
    return s.alice.wait(5 * SECOND, "envelope")[0]


def unheard(file: File[Scene]) -> None:
    s = file.case("an unheard farewell outlasts a new bond that is revoked")
    first = lost(s)
    half_bond(s)
    revoke(s)
    older, newer = s.alice.wait(20 * SECOND, "envelope envelope")
    assert older == first
    s.bob.refuse("unknown_epoch", newer)
    s.alice.receive(*s.bob.receive(older, then="envelope bond_ended"))
    assert s.alice.wait(DAY, "envelope") == [newer]

    s = file.case("an unheard farewell outlasts a new bond that is given up")
    hello, first = forged_hello(s).packet, lost(s)
    for _ in range(99):  # Then no repeat shares a tick with the new bond, in an open order.
        s.alice.wait(DAY, "envelope")
    half_bond(s)
    while s.alice.agent.bonds:
        s.now += 5 * DAY
        s.alice.do("tick", None)
    s.alice.refuse("not_admitted", hello)
    assert s.alice.wait(MINUTE, "envelope envelope")[0] == first

    s = file.case("a farewell that was heard does not outlast a new bond")
    hello = forged_hello(s).packet
    s.alice.receive(*s.bob.receive(lost(s), then="envelope bond_ended"))
    half_bond(s)
    revoke(s)
    s.alice.refuse("not_admitted", hello)
    s.alice.wait(MINUTE, "envelope")

    s = file.case("a hello that names one farewell makes a repeat of each due")
    hello = forged_hello(s).packet
    revoke(s)
    half_bond(s)
    revoke(s)
    for _ in range(4):
        both = s.alice.wait(DAY, "envelope envelope")
    s.alice.wait(MINUTE)
    s.alice.refuse("not_admitted", hello)
    assert s.alice.wait(0, "envelope envelope") == both

    s = file.case("the oldest three farewells are kept, before the newest")
    revoke(s)
    for _ in range(3):
        half_bond(s)
        revoke(s)
    before = s.alice.wait(5 * SECOND, "envelope " * 4)
    half_bond(s)
    revoke(s)
    after = s.alice.wait(20 * SECOND, "envelope " * 4)
    assert after[:3] == before[:3]
    assert after[3] != before[3]

    s = file.case("blocking erases every farewell")
    revoke(s)
    half_bond(s)
    revoke(s)
    s.alice.do("block", peer=BOB.root)
    s.alice.wait(DAY)
