"""notices.md: farewells, a host that was replaced, and silence."""

from collections.abc import Iterator, Sequence

from vectors.protocol.codec import DAY, MINUTE, SECOND
from vectors.protocol.frames import Ack, Close, Frame, Position, Probe
from vectors.protocol.handshake import door_mask, selector, signed
from vectors.protocol.notices import (
    RECEIPT,
    SUPERSEDED,
    closed_fields,
    farewell_fields,
    seal_notice,
)

from .people import ALICE, BOB, MALLORY, Person
from .rekey import PRETENDERS, forged_hello, rekeying
from .scene import Actor, Scene
from .script import File, flip
from .stream import at, from_bob, sent


def files() -> Iterator[File[Scene]]:
    file = File("notices", "Alice and Bob are bonded, and one has news.", Scene().bonded())
    farewells(file)
    replaced(file)
    closed(file)
    yield file
    setup = Scene("alice").bonded()
    file = File("notice-refusals", "Others know the secret of Alice's bond with Bob.", setup)
    refusals(file)
    yield file
    file = File("silence", "Alice waits for Bob.", setup)
    silence(file)
    yield file


def revoked(s: Scene) -> bytes:
    """Bob revokes, and his close is lost. Gives the farewell."""
    s.bob.do("revoke", "envelope bond_ended", peer=ALICE.root)
    s.bob.wait(5 * SECOND - 1)
    return s.bob.wait(1, "envelope")[0]


def farewells(file: File[Scene]) -> None:
    s = file.case("a farewell follows a lost close, until its receipt")
    farewell = revoked(s)
    s.alice.send(b"too late")
    (receipt,) = s.alice.receive(farewell, then="envelope undelivered bond_ended")
    assert s.bob.wait(20 * SECOND, "envelope") == [farewell]
    assert s.alice.receive(farewell, then="envelope") == [receipt]
    s.bob.refuse("unknown_epoch", flip(receipt))
    s.bob.receive(receipt)
    s.bob.receive(receipt)
    s.bob.wait(DAY)
    s = file.case("a farewell that was heard is repeated only for a hello, under the present leaf")
    farewell, called = revoked(s), ALICE.renewed()
    (hello,) = s.alice.do("renew", "hello", chain=called.chain, key=called.key)
    (receipt,) = s.alice.receive(farewell, then="envelope bond_ended")
    s.bob.refuse("not_admitted", hello)
    s.bob.receive(receipt)
    s.bob.do("renew", chain=BOB.renewed().chain, key=BOB.renewed().key)
    s.bob.wait(DAY)
    s.bob.refuse("not_admitted", hello)
    assert s.bob.wait(0, "envelope") != [farewell]
    s.bob.wait(DAY)
    s, renewed = file.case("a farewell is made anew under a new leaf"), BOB.renewed()
    farewell = revoked(s)
    s.bob.do("renew", chain=renewed.chain, key=renewed.key)
    anew = s.bob.wait(20 * SECOND, "envelope")
    assert s.bob.wait(80 * SECOND, "envelope") == anew != [farewell]
    s.bob.receive(*s.alice.receive(*anew, then="envelope peer_renewed bond_ended"))
    s = file.case("the farewell of a closed bond waits for a hello")
    hello = forged_hello(s).packet
    s.alice.receive(revoked(s), then="envelope bond_ended")
    s.alice.do("revoke", peer=BOB.root)
    s.alice.wait(DAY)
    s.alice.refuse("not_admitted", hello)
    s.alice.wait(0, "envelope")
    s, renewed = file.case("with no epoch a farewell goes at once, with its leaf"), BOB.renewed()
    s.bob.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    (farewell,) = s.bob.do("revoke", "envelope bond_ended", peer=ALICE.root)
    s.alice.receive(farewell, then="envelope peer_renewed bond_ended")
    s = file.case("a new host reads a farewell")
    farewell = revoked(s)
    s.alice.do("export_book")
    new = Actor(s, "new host", ALICE.renewed(), book=s.alice.result, then="hello")
    s.bob.receive(*new.receive(farewell, then="envelope bond_ended"))
    s = file.case("a farewell outlives its leaf")
    farewell = revoked(s)
    s.now = BOB.chain.leaf.not_after + 1
    s.alice.receive(farewell, then="envelope leaf_expiring bond_ended")
    s = file.case("both revoke")
    farewell = revoked(s)
    s.alice.do("revoke", "envelope bond_ended", peer=BOB.root)
    s.alice.receive(farewell)
    s.alice.wait(MINUTE)
    s = file.case("a superseded notice is no answer to a farewell")
    short = seal_notice(s.alice.bond.secret, door_mask(BOB.root), bytes(12), SUPERSEDED + bytes(16))
    revoked(s)
    s.bob.refuse("unknown_epoch", short)
    s.bob.wait(20 * SECOND, "envelope")
    s = file.case("blocking erases a farewell")
    revoked(s)
    s.bob.do("block", peer=ALICE.root)
    s.bob.wait(DAY)
    s, renewed = file.case("a hundred repeats, and one more for a hello"), ALICE.renewed()
    revoked(s)
    for repeat in range(2, 102):
        s.bob.wait(DAY, "envelope" * (repeat <= 100))
    (hello,) = s.alice.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    s.bob.refuse("not_admitted", hello)
    s.bob.wait(0, "envelope")
    s.bob.refuse("not_admitted", hello)
    s.bob.wait(MINUTE - 1)
    s.bob.wait(1, "envelope")
    s.bob.wait(DAY)


def replaced(file: File[Scene]) -> None:
    s = file.case("a former host is told, once")
    s.bob.do("export_book")
    new = Actor(s, "new host", BOB.renewed(), book=s.bob.result, then="hello")
    s.alice.receive(*new.first, then="reply peer_renewed")
    s.bob.send(b"from the former host")
    for seconds, then in (5, "envelope"), (20, "envelope"), (80, "envelope hello"):
        hello = s.bob.wait(seconds * SECOND, then)[-1]
    for then in "replaced", "":
        notice = s.alice.cannot("leaf_superseded", "receive", "envelope", packet=hello)
        s.bob.receive(*notice, then=then)
    s.bob.wait(5 * SECOND, "hello")


def closed(file: File[Scene]) -> None:
    s = file.case("a side that has forgotten its own close is told")
    close = Frame(Position(), 0, Close([])).encode()
    s.bob.receive(s.alice.stolen().seal(close), then="bond_ended")
    s.alice.send(b"unread")
    for seconds, then in (5, "envelope"), (20, "envelope"), (80, "envelope hello"):
        hello = s.alice.wait(seconds * SECOND, then)[-1]
    (notice,) = s.bob.cannot("bond_ended", "receive", "envelope", packet=hello)
    s.bob.refuse("bond_ended", hello)
    s.alice.receive(notice, then="undelivered bond_ended")
    s.alice.refuse("unknown_handshake", notice)
    s.alice.wait(DAY)


def refusals(file: File[Scene]) -> None:
    secret, mask = file.setup.bob.bond.secret, file.setup.bob.bond.mask

    def notice(body: bytes) -> bytes:
        return seal_notice(secret, mask, bytes(12), body)

    def farewell(person: Person = BOB, withdrawals: Sequence[str] = (), key: bytes = b"") -> bytes:
        fields = farewell_fields(b"\x07" * RECEIPT, withdrawals, person.chain.encode())
        return signed(key or person.key, "farewell", selector(secret), fields)

    def closing(person: Person = BOB, handle: bytes = bytes(16)) -> bytes:
        fields = closed_fields(handle, person.chain.encode())
        return signed(person.key, "farewell", selector(secret), fields)

    good = farewell()
    for name, code, packet in [
        ("a changed selector", "unknown_epoch", flip(notice(good), 29)),
        ("a changed body", "bad_tag", flip(notice(good), 30)),
        ("an empty body", "malformed", notice(b"")),
        ("kind 3", "malformed", notice(b"\3" + good[1:])),
        ("a byte left over", "malformed", notice(good + b"\0")),
        ("129 withdrawals", "malformed", notice(farewell(withdrawals=[""] * 129))),
        ("another receipt", "bad_signature", notice(flip(good, 1))),
        (
            "for another bond",
            "bad_signature",
            notice(signed(BOB.key, "farewell", bytes(16), good[:-64])),
        ),
        (
            "a newer chain without its key",
            "bad_signature",
            notice(farewell(BOB.renewed(), key=BOB.key)),
        ),
        *(
            (name, code, notice(farewell(person)))
            for name, code, person in PRETENDERS
            if code != "leaf_expired"
        ),
        ("closed, with a byte left over", "malformed", notice(closing() + b"\0")),
        ("closed, with another handle", "bad_signature", notice(flip(closing(), 1))),
        ("closed, by another root", "wrong_root", notice(closing(MALLORY))),
        ("closed, with no hello waiting", "unknown_handshake", notice(closing(BOB.older()))),
        ("superseded, cut short", "malformed", notice(SUPERSEDED + bytes(15))),
        ("superseded, with a byte left over", "malformed", notice(SUPERSEDED + bytes(17))),
        ("superseded, with no hello waiting", "unknown_handshake", notice(SUPERSEDED + bytes(16))),
    ]:
        s = file.case(name)
        s.alice.refuse(code, packet)
        s.alice.receive(*s.bob.send(b"the bond is as it was"), then="envelope message")
    s = file.case("a farewell under the door mask")
    s.alice.receive(
        seal_notice(secret, door_mask(ALICE.root), bytes(12), good), then="envelope bond_ended"
    )
    s.alice.refuse("leaf_superseded", forged_hello(s, BOB.older()).packet)
    s = file.case("a farewell whose newer leaf has not started leaves the pin")
    s.alice.receive(notice(farewell(BOB.early())), then="envelope bond_ended")
    s.alice.do("pin", peer=BOB.root)
    assert s.alice.result == BOB.chain.pin
    s = file.case("an expired leaf that is older")
    s.alice.refuse("leaf_superseded", notice(farewell(BOB.expired())))
    s = file.case("superseded, for another hello")
    rekeying(s, s.alice, s.bob)
    s.alice.refuse("unknown_handshake", notice(SUPERSEDED + bytes(16)))
    s = file.case("closed, by a former host and then with a newer leaf")
    rekeying(s, s.alice, s.bob)
    handle = s.alice.bond.epochs.hellos[-1][0].reply_handle
    s.alice.refuse("leaf_superseded", notice(closing(BOB.older(), handle)))
    s.alice.receive(
        notice(closing(BOB.renewed(), handle)), then="peer_renewed undelivered bond_ended"
    )


def silent(s: Scene, awaited: str, since: int, packets: str) -> None:
    """It is reported after a day, and only then."""
    s.alice.wait(since + DAY - 1 - s.now, packets)
    s.alice.wait(1, "silent")
    assert [(event["awaited"], event["since"]) for event in s.alice.heard] == [(awaited, since)]
    s.alice.wait(DAY, "envelope hello" if "envelope" in packets else packets)


def silence(file: File[Scene]) -> None:
    s = file.case("delivery")
    sent(s, 1)
    s.alice.wait(5 * SECOND, "envelope")
    s.alice.wait(20 * SECOND, "envelope")
    silent(s, "delivery", s.now - 25 * SECOND, "envelope hello")
    s = file.case("an acknowledgement starts the wait again")
    first, _ = sent(s, 2)
    s.now += 500
    s.alice.receive(from_bob(s, Ack(), first.end), then="delivered")
    s.alice.do("contact", peer=BOB.root)
    assert s.alice.result["last_heard"] == s.now
    s.alice.wait(DAY - 1, "envelope")
    s.alice.wait(1, "silent")
    s, renewed = file.case("confirmation"), ALICE.renewed()
    s.alice.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    silent(s, "confirmation", s.now, "hello")
    s = file.case("keys")
    s.alice.receive(from_bob(s, Probe(at(3), 3)), then="hello envelope envelope gap")
    s.alice.receive(from_bob(s, Ack(), s.alice.bond.stream.end))
    silent(s, "keys", s.now, "hello")
    s = file.case("a step back cuts the wait, and when the peer was heard")
    sent(s, 1)
    s.alice.wait(DAY, "envelope silent")
    s.alice.wait(-2 * DAY)
    s.alice.do("contact", peer=BOB.root)
    assert s.alice.result["last_heard"] == s.now
    s.alice.wait(DAY, "envelope silent")
