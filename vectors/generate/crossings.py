"""pairing.md, "One bond": however many handshakes two people start."""

from collections.abc import Iterator

from vectors.protocol.agent import InviteOptions
from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.handshake import Proposal

from .links import invite, knock
from .people import ALICE, BOB
from .scene import PROPOSAL, Actor, Scene
from .script import File


def files() -> Iterator[File[Scene]]:
    file = File("crossings", "Alice and Bob follow each other's invites.", Scene())
    crossed(file)
    yield file
    file = File("pairing-again", "Alice and Bob are bonded, and pair again.", Scene().bonded())
    again(file)
    yield file


def knocking(guest: Actor, owner: Actor, proposal: Proposal = PROPOSAL) -> bytes:
    """Gives the reply, which the guest has not seen."""
    owner.do("create_invite", options=InviteOptions())
    hello = guest.do("follow_link", "hello", link=owner.result["link"], proposal=proposal)
    return owner.receive(*hello, then="reply")[0]


def asking_more(s: Scene) -> bytes:
    """Bob's finish of a pairing with another scope."""
    reply = knocking(s.bob, s.alice, Proposal("more"))
    return s.bob.receive(reply, then="finish approval_needed")[0]


def one_bond(s: Scene) -> None:
    s.now += SECOND
    s.alice.receive(*s.bob.send(b"one bond"), then="envelope message")
    for actor in s.alice, s.bob:
        actor.do("pending_items")
        assert actor.result == []
        actor.do("contacts")
        assert [contact["state"] for contact in actor.result] == ["active"]


def both_deciding(s: Scene) -> tuple[Actor, Actor]:
    """Each has one question for two pairings. Gives the lower root and the higher."""
    to_her, to_him = knocking(s.alice, s.bob), knocking(s.bob, s.alice)
    hers = s.alice.receive(to_her, then="finish approval_needed")
    s.alice.receive(*s.bob.receive(to_him, then="finish approval_needed"))
    s.bob.receive(*hers)
    lower, higher = sorted((s.alice, s.bob), key=lambda actor: actor.person.root)
    return lower, higher


def crossed(file: File[Scene]) -> None:
    s = file.case("crossed invites give one question each, and one bond")
    both_deciding(s)
    for verdict in s.alice.approve("verdict verdict"):
        s.bob.receive(verdict)
    first, second, kept, probe, held = s.bob.approve(
        "verdict verdict verdict envelope verdict bonded"
    )
    _, answer, hers = s.alice.receive(first, then="verdict envelope verdict bonded")
    s.alice.receive(second)
    s.alice.refuse("unknown_handshake", kept)
    s.probes(s.bob, probe, s.alice, answer, here="bond_confirmed", there="bond_confirmed")
    s.alice.refuse("unknown_handshake", held)
    s.bob.refuse("unknown_handshake", hers)
    one_bond(s)

    s = file.case("each makes another handshake, and the higher root changes over")
    lower, higher = both_deciding(s)
    lowers, highers = lower.approve("verdict verdict"), higher.approve("verdict verdict")
    made = "verdict envelope verdict bonded"
    kept, probe, _ = lower.receive(highers[0], then=made)
    losing, lost, _ = higher.receive(lowers[1], then=made)
    higher.send(b"before the change")
    lower.refuse("unknown_epoch", lost)
    lower.receive(losing)
    message, answer = higher.receive(kept, then="envelope envelope")
    lower.receive(message, then="bond_confirmed message")
    higher.receive(probe, then="envelope bond_confirmed")
    lower.receive(answer, then="envelope")

    s = file.case("a pairing that is overtaken while it calls asks nobody")
    late = knocking(s.alice, s.bob)
    s.alice.receive(
        *s.bob.receive(knocking(s.bob, s.alice), then="finish approval_needed"),
        then="approval_needed",
    )
    s.agree(s.alice, s.bob)
    finish, held = s.alice.receive(late, then="finish verdict")
    s.alice.receive(*s.bob.receive(finish, then="verdict"))
    s.bob.receive(held)
    s.bob.refuse("unknown_handshake", held)
    one_bond(s)

    s = file.case("other terms are another question, which the bond closes")
    s.deciding()
    earlier = s.alice.typed(s.alice.prompt["code"])
    s.alice.receive(asking_more(s), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    s.alice.approve("verdict verdict envelope verdict bonded approval_lapsed")
    s.alice.cannot("item_closed", "approve", **earlier)

    s = file.case("a pairing that joins an approved one is approved")
    s.deciding()
    s.bob.approve("verdict")
    s.bob.receive(knocking(s.bob, s.alice), then="finish verdict")

    for name, proposal in ("the same", PROPOSAL), ("other", Proposal("more")):
        s = file.case(
            f"Bob loses the pairing that made her bond, and one with {name} terms follows"
        )
        s.deciding()
        s.alice.receive(*s.bob.approve("verdict"))
        again = Actor(s, "his backup", BOB, on_stage=False)
        reply = knocking(again, s.alice, proposal)
        s.alice.approve("verdict envelope bonded")
        s.alice.receive(*again.receive(reply, then="finish approval_needed"), then="verdict")
        s.alice.receive(*again.approve("verdict"), then="envelope" * (proposal == PROPOSAL))

    s = file.case("mail that Bob may have read on the lost bond is not sent again")
    s.deciding()
    s.alice.receive(*s.bob.approve("verdict"))
    s.alice.approve("verdict envelope bonded")
    s.alice.send(b"perhaps read")
    again = Actor(s, "his backup", BOB, on_stage=False)
    s.alice.receive(s.finish_by_code(s.alice, again), then="approval_needed")
    s.alice.receive(*again.approve("verdict"))
    s.alice.approve("verdict envelope undelivered bond_ended bonded")

    s = file.case("a bond that is never confirmed is given up")
    s.deciding()
    s.alice.receive(*s.bob.approve("verdict"))
    s.alice.approve("verdict envelope bonded")
    s.alice.send(b"unread")
    s.alice.wait(90 * DAY, "verdict envelope silent silent")
    for probes in range(1, 14):
        s.alice.wait(DAY, "verdict envelope" + " hello" * (probes >= 2))
    s.alice.wait(DAY, "envelope pairing_failed undelivered bond_ended")
    s.alice.wait(5 * SECOND, "envelope")

    s = file.case("it is not given up before its 61st day")
    s.deciding()
    s.alice.receive(*s.bob.approve("verdict"))
    s.alice.approve("verdict envelope bonded")
    for day in range(1, 15):
        s.alice.wait(DAY, "verdict envelope" + " hello" * (day >= 3) + " silent" * (day == 1))
    s.alice.wait(46 * DAY - 1, "verdict envelope hello")
    s.alice.wait(DAY, "verdict envelope hello")
    s.alice.wait(DAY, "envelope pairing_failed bond_ended")

    s = file.case("an invite that gave a contact is followed again")
    s.alice.receive(knock(s, s.bob, link := invite(s))[1], then="approval_needed")
    s.agree(s.alice, s.bob)
    s.bob.do("follow_link", link=link, proposal=PROPOSAL)


def again(file: File[Scene]) -> None:
    s = file.case("pairing again keeps the bond and its mail")
    waiting = s.alice.send(b"still on its way")
    s.alice.receive(asking_more(s), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    (verdict,) = s.alice.approve("verdict bonded")
    s.alice.wait(0, "hello")
    s.bob.receive(verdict, then="bonded")
    s.bob.refuse("unknown_handshake", verdict)
    s.alice.receive(*s.bob.receive(*waiting, then="envelope message"), then="delivered")
    s.alice.do("contact", peer=BOB.root)
    assert s.alice.result["scope"] == b"more"
    s = file.case("keeping overtakes the pairings that shared the question")
    s.alice.receive(asking_more(s), then="approval_needed")
    s.alice.receive(*s.bob.receive(knocking(s.bob, s.alice, Proposal("more")), then="finish"))
    for verdict in s.bob.approve("verdict verdict"):
        s.alice.receive(verdict)
    s.alice.approve("verdict verdict verdict bonded")
    s = file.case("a farewell goes on while the new bond is unconfirmed")
    s.alice.do("revoke", "envelope bond_ended", peer=BOB.root)
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    s.now += SECOND
    s.alice.approve("verdict envelope bonded")
    s.bob.receive(*s.alice.wait(4 * SECOND, "envelope"), then="envelope bond_ended")
    s = file.case("pairing again after a revocation makes a new bond, and ends the farewell")
    s.alice.do("revoke", "envelope bond_ended", peer=BOB.root)
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    verdict, probe = s.alice.approve("verdict envelope bonded")
    (answer,) = s.bob.receive(verdict, then="envelope bond_ended bonded")
    s.probes(s.alice, probe, s.bob, answer, here="bond_confirmed", there="bond_confirmed")
    s.alice.wait(5 * SECOND)
    s.bob.do("contact", peer=ALICE.root)
