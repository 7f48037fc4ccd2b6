"""bond.md: renewal, returns, moves, the contact book, revocation and the safety number."""

from collections.abc import Iterator

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY
from vectors.protocol.frames import Ack
from vectors.protocol.verdict import PATIENCE

from .handshake import LOCAL
from .people import ALICE, BOB, CAROL
from .rekey import forged_hello
from .scene import PROPOSAL, Actor, Scene
from .script import File
from .stream import from_bob

NEW_ADDRESS = "https://elsewhere.example/bob"


def files() -> Iterator[File[Scene]]:
    file = File("bonds", "Alice and Bob are bonded, and things change.", Scene().bonded())
    for cases in renewal, returns, moves, tokens, permissions, books, revocation:
        cases(file)
    s = file.case("the safety number")
    number = s.call("safety_number", one=ALICE.root, other=BOB.root)
    s.gives(number, "safety_number", one=BOB.root, other=ALICE.root)
    yield file
    file = File(
        "moves-accepted", "Alice's policy accepts moves.", Scene(auto_accept_moves=True).bonded()
    )
    s = file.case("Bob moves, and nobody is asked")
    new, hello = move(s)
    s.exchange(s.alice, new, s.alice.receive(hello, then="reply peer_renewed peer_moved"))
    assert new.bond.is_reached
    s = file.case("what the old host had not delivered shows as a gap")
    s.bob.send(b"lost with the old host")
    new, hello = move(s)
    s.exchange(new, s.alice, [hello])
    assert [(event["type"], event["count"]) for event in s.alice.heard] == [("gap", 1)]
    s = file.case("a refusal whose acknowledgement was lost moves with the book")
    s.bob.do("set_permissions", peer=ALICE.root, permissions=Permissions(messages=False))
    s.bob.receive(*s.alice.send(b"unwanted"), then="envelope refused")
    new, hello = move(s)
    s.exchange(new, s.alice, [hello])
    assert [event["reason"] for event in s.alice.heard] == ["refused"]
    yield file


def book(s: Scene) -> bytes:
    s.bob.do("export_book")
    return bytes(s.bob.result)


def move(s: Scene) -> tuple[Actor, bytes]:
    """Bob's new host, and its hello."""
    new = Actor(s, "new host", BOB.renewed(NEW_ADDRESS), book=book(s), then="hello")
    return new, new.first[0]


def renewal(file: File[Scene]) -> None:
    s, renewed = file.case("Bob renews"), BOB.renewed()
    old, former = from_bob(s, Ack()), forged_hello(s).packet
    (hello,) = s.bob.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    s.bob.send(b"queued meanwhile", "")
    (reply,) = s.alice.receive(hello, then="reply peer_renewed")
    s.alice.refuse("unknown_epoch", old)
    s.alice.refuse("leaf_superseded", former, then="envelope")
    finish, message, _ = s.bob.receive(reply, then="finish envelope envelope")
    s.alice.receive(finish, then="envelope")
    s.alice.receive(message, then="message")
    for name, code, person in [
        ("another root", "wrong_root", CAROL.renewed()),
        ("an older leaf", "leaf_superseded", BOB.older()),
        ("a leaf that has not started", "leaf_not_yet_valid", BOB.early()),
        ("a local address", "address_not_public", BOB.renewed(LOCAL)),
    ]:
        file.case(f"renewing with {name}").bob.cannot(
            code, "renew", chain=person.chain, key=person.key
        )
    s = file.case("a leaf runs out")
    late = from_bob(s, Ack())
    s.now = ALICE.chain.leaf.not_after - 31 * DAY
    for then in "", "leaf_expiring", "":
        s.alice.wait(DAY - 1, then)
    s.now = ALICE.chain.leaf.not_after + 1
    s.alice.refuse("unknown_epoch", late)


def returns(file: File[Scene]) -> None:
    s = file.case("Bob comes back by code, from a new address")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(tasks=False))
    s.alice.send(b"lost with the old host")
    new = Actor(s, "new host", BOB.renewed(NEW_ADDRESS), on_stage=False)
    s.alice.receive(s.finish_by_code(s.alice, new), then="peer_renewed approval_needed")
    s.alice.receive(*new.approve("verdict"))
    s.alice.approve("verdict hello envelope peer_moved undelivered bond_ended bonded")
    s.alice.do("contact", peer=BOB.root)
    assert s.alice.result["permissions"] == Permissions(tasks=False)
    s = file.case("a first contact from a new address is declined, and the move is asked about")
    new = Actor(s, "new host", BOB.renewed(NEW_ADDRESS), on_stage=False)
    s.alice.receive(s.finish_by_code(s.alice, new), then="peer_renewed approval_needed")
    s.alice.do("decline", "verdict pairing_failed approval_needed", item=s.alice.prompt["item"])
    s.alice.approve("hello peer_moved")
    s = file.case("approving a pairing accepts the move to its address")
    new, hello = move(s)
    s.alice.receive(hello, then="peer_renewed approval_needed")
    s.alice.receive(s.finish_by_code(s.alice, new), then="approval_needed")
    s.alice.approve("verdict hello approval_lapsed peer_moved")
    s = file.case("a former host cannot pair again")
    former = Actor(s, "former", BOB.older(), on_stage=False)
    s.alice.refuse("leaf_superseded", s.finish_by_code(s.alice, former))


def moves(file: File[Scene]) -> None:
    s = file.case("Bob moves, and Alice is asked")
    s.bob.receive(
        *s.alice.receive(*s.bob.send(b"before the move"), then="envelope message"), then="delivered"
    )
    new, hello = move(s)
    s.alice.receive(hello, then="peer_renewed approval_needed")
    s.alice.refuse("unknown_epoch", from_bob(s, Ack()))
    s.alice.send(b"queued while she decides", "")
    s.now += 45 * DAY
    (hello,) = s.alice.approve("hello peer_moved")
    finish, message, _ = s.alice.receive(
        *new.receive(hello, then="reply"), then="finish envelope envelope"
    )
    new.receive(finish, then="envelope envelope")
    new.receive(message, then="reached message")
    s = file.case("a declined move keeps the old host out")
    s.alice.receive(move(s)[1], then="peer_renewed approval_needed")
    s.alice.do("decline", item=s.alice.prompt["item"])
    s.alice.refuse("leaf_superseded", forged_hello(s).packet)
    s.alice.send(b"to nobody", "")
    s.alice.wait(DAY, "silent")
    s.alice.do("review_move", "approval_needed", peer=BOB.root)
    s.alice.approve("hello peer_moved")
    s.alice.cannot("no_move", "review_move", peer=BOB.root)


def tokens(file: File[Scene]) -> None:
    s = file.case("a deposit token")
    (token,) = s.alice.do("open_mailbox", "envelope")
    s.alice.receive(*s.bob.receive(token, then="envelope"))
    s.alice.do("open_mailbox")
    carol = Actor(s, "carol", CAROL, on_stage=False)
    s.alice.receive(s.finish_by_code(s.alice, carol), then="approval_needed")
    s.alice.receive(*carol.approve("verdict"))
    s.alice.approve("verdict envelope bonded")
    s.alice.do("revoke", "envelope envelope bond_ended mailbox_changed", peer=BOB.root)


def permissions(file: File[Scene]) -> None:
    s = file.case("narrowing is at once, and widening waits")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(tasks=False))
    s.alice.do(
        "set_permissions", "approval_needed", peer=BOB.root, permissions=Permissions(messages=False)
    )
    s.alice.do("contact", peer=BOB.root)
    assert s.alice.result["permissions"] == Permissions(messages=False, tasks=False)
    s.alice.approve()
    s.alice.do("contact", peer=BOB.root)


def books(file: File[Scene]) -> None:
    s = file.case("a book with a blocked root and a revoked contact")
    s.bob.do("block", peer=CAROL.root)
    s.bob.do("revoke", "envelope bond_ended", peer=ALICE.root)
    new = Actor(s, "importer", BOB.renewed(), book=book(s))
    new.cannot("bond_ended", "send", peer=ALICE.root, body=b"")
    s = file.case("a bond that the peer closed keeps its place in both streams")
    s.bob.receive(*s.alice.send(b"read"), then="envelope message")
    s.bob.send(b"lost")
    (close,) = s.alice.do("revoke", "envelope undelivered bond_ended", peer=BOB.root)
    s.bob.receive(close, then="undelivered bond_ended")
    book(s)


def revocation(file: File[Scene]) -> None:
    s = file.case("Bob revokes")
    late, hello = s.alice.send(b"too late")[0], forged_hello(s).packet
    s.bob.send(b"lost")
    (close,) = s.bob.do("revoke", "envelope undelivered bond_ended", peer=ALICE.root)
    s.bob.refuse("unknown_epoch", late)
    s.bob.cannot("bond_ended", "send", peer=ALICE.root, body=b"")
    s.bob.do("revoke", peer=ALICE.root)
    s.alice.receive(close, then="undelivered bond_ended")
    s.alice.refuse("unknown_epoch", close)
    s.alice.refuse("bond_ended", hello, then="envelope")
    s.alice.cannot("bond_ended", "send", peer=BOB.root, body=b"")
    s.alice.wait(DAY)
    s = file.case("a former host cannot close a bond to stop a move")
    _, hello = move(s)
    s.alice.receive(*s.bob.do("revoke", "envelope bond_ended", peer=ALICE.root), then="bond_ended")
    s.alice.receive(hello, then="peer_renewed approval_needed")
    s = file.case("closing a bond does not accept its move")
    new, hello = move(s)
    s.alice.receive(hello, then="peer_renewed approval_needed")
    farewell = new.do("revoke", "envelope bond_ended", peer=ALICE.root)
    s.alice.receive(*farewell, then="envelope bond_ended approval_lapsed")
    s.in_any_order()
    s.gives([], "agent.pending_items", "alice")
    s.alice.do("export_book")
    s.alice.refuse("bond_ended", hello, then="envelope")
    again = forged_hello(s, BOB.host(s.now, NEW_ADDRESS))
    s.alice.receive(again.packet, then="peer_renewed approval_needed")
    s = file.case("Alice blocks")
    s.alice.do("block", "bond_ended", peer=BOB.root)
    s.alice.refuse("unknown_epoch", *s.bob.send(b"hello?"))
    s.alice.refuse("not_admitted", forged_hello(s).packet)
    s.bob.do("offer_code", channel=7)
    (hello,) = s.alice.do("enter_code", "hello", code=str(s.bob.result), proposal=PROPOSAL)
    s.alice.refuse("blocked", *s.bob.receive(hello, then="reply"), then="pairing_failed")
    s = file.case("a blocked root that types a code sees a prompt expire")
    s.alice.do("block", "bond_ended", peer=BOB.root)
    s.alice.refuse("blocked", s.finish_by_code(s.alice, s.bob), then="pairing_failed")
    s.alice.wait(PATIENCE - 1)
    s.alice.wait(1, "verdict")
    s.alice.wait(DAY)
    file.case("revoking a stranger").alice.cannot("unknown_peer", "revoke", peer=CAROL.root)
