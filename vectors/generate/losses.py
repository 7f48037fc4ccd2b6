"""README.md, "Padding", and stream.md, "Repairs". Alice is bonded with Bob, who may lie."""

from collections.abc import Iterator

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import MINUTE, SECOND, u32
from vectors.protocol.envelope import step
from vectors.protocol.frames import Ack, Frame, Position, Probe, Report
from vectors.protocol.host import Budget
from vectors.protocol.padding import pad
from vectors.protocol.suite import seal
from vectors.protocol.task import READ_BACK, order

from .people import ALICE, BOB
from .scene import Scene
from .script import File, flip
from .stream import at, from_bob, message, sent

TOKEN = b"\xaa" * 16


def files() -> Iterator[File[Scene]]:
    setup = Scene("alice").bonded()
    file = File("padding", "Envelopes have few sizes, and one padding for each.", setup)
    padding(file)
    yield file
    file = File("losses", "Alice learns what the relay has lost.", setup)
    for cases in holes, credit, hearing, tokens:
        cases(file)
    yield file


def padding(file: File[Scene]) -> None:
    s = file.case("sizes at the edges")
    # With no token, a message's packet has 105 bytes besides the body and the zeros.
    sizes = {105: 192, 192: 192, 193: 208, 256: 256, 257: 272, 513: 544, 4097: 4352}
    for whole, padded in sizes.items():
        (packet,) = s.alice.send(bytes(whole - 105))
        assert len(packet) == padded, (whole, len(packet))
    ack = Frame(Position(), 0, Ack()).encode()
    good = pad(ack, 30)
    for name, plain in {
        "none": ack,
        "a count of zero": ack + u32(0),
        "a zero too few": ack + bytes(124) + u32(124),
        "a zero too many": ack + bytes(126) + u32(126),
        "the next size": ack + bytes(141) + u32(141),
        "a first byte that is not zero": flip(good, len(ack)),
        "a last byte that is not zero": flip(good, -5),
        "a count beyond the seal": good[:-4] + u32(2**32 - 1),
        "a count cut short": bytes(3),
    }.items():
        s = file.case(f"bad padding: {name}")
        key, _ = step(s.bob.bond.epochs.live[0].sending_chain)
        head = (packet := from_bob(s, Ack()))[:30]
        s.alice.refuse(
            "malformed", head + seal(key, head[2:14], ALICE.chain.address.encode(), plain)
        )
        s.alice.receive(packet)


def holes(file: File[Scene]) -> None:
    s = file.case("holes are repaired once a round")
    sent(s, 4)
    s.alice.receive(from_bob(s, Ack(), held=0b0100), then="envelope " * 3)
    s.alice.receive(from_bob(s, Ack(), held=0b1100))
    s.alice.send(b"after the repair")
    s.alice.receive(from_bob(s, Ack(), held=0b11110), then="envelope " * 2)
    s = file.case("a hole before a message that was never sent")
    sent(s, 2)
    s.alice.receive(from_bob(s, Ack(), held=0b110))
    s = file.case("holes in a stale acknowledgement")
    outbox = sent(s, 4)
    s.alice.receive(from_bob(s, Ack(), outbox[0].end), then="delivered")
    s.alice.receive(from_bob(s, Ack(), held=0b100))
    s = file.case("a report of an earlier round does not count")
    sent(s, 2)
    s.alice.receive(from_bob(s, Ack(), held=0b10), then="envelope envelope")
    s.alice.receive(from_bob(s, Report(2, 0)))
    s.alice.receive(from_bob(s, Report(2, 1), held=0b10), then="envelope envelope")
    s = file.case("a new hole is acknowledged at once")
    for number, then in (0, "envelope message"), (2, "envelope"), (3, ""), (5, "envelope"):
        s.alice.receive(from_bob(s, message(number)), then=then)
    s = file.case("a frame that leaves while held messages take their turns")
    for number in 1, 2:
        s.alice.receive(from_bob(s, message(number)), then="envelope" * (number == 1))
    asking = order(bytes(16), bytes(8), READ_BACK)
    s.alice.receive(from_bob(s, message(0, asking)), then="envelope message message")
    s = file.case("with a budget, an ack asks for a burst and no more")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(budget=Budget(2, MINUTE)))
    s.alice.receive(from_bob(s, message(5)), then="envelope")
    s.alice.receive(from_bob(s, Probe(at(0), 9, 7)), then="envelope")


def credit(file: File[Scene]) -> None:
    for name, delivered in (
        ("a seventeenth repair at once is not made", 0),
        ("unless it is paid for", 1),
    ):
        s = file.case(name)
        outbox = sent(s, delivered + 1)
        base = outbox[-1].after
        s.alice.receive(from_bob(s, Ack(), base), then="delivered" * delivered)
        for number in range(18):
            s.alice.send(b"%d" % (number % 10))
            repaired = number < 16 + delivered
            then = "envelope " * (repaired + (number < 3))
            s.alice.receive(from_bob(s, Ack(), base, held=2 ** (number + 2) - 2), then=then)


def hearing(file: File[Scene]) -> None:
    s = file.case("hearing the peer ends a back-off")
    sent(s, 1)
    s.alice.wait(5 * SECOND, "envelope")
    s.alice.receive(from_bob(s, Ack()), then="envelope")
    s.alice.wait(5 * SECOND - 1)
    s.alice.wait(1, "envelope")
    s = file.case("but not in its first second")
    sent(s, 1)
    s.now += SECOND - 1
    s.alice.receive(from_bob(s, Ack()))
    s.now += 1
    s.alice.receive(from_bob(s, Ack()), then="envelope")
    s = file.case("nor once all is delivered")
    (only,) = sent(s, 1)
    s.now += 2 * SECOND
    s.alice.receive(from_bob(s, Ack(), only.end), then="delivered")
    s = file.case("the probe goes before the frame's message takes its turn")
    sent(s, 1)
    s.now += 2 * SECOND
    s.alice.receive(from_bob(s, message(0)), then="envelope message")
    s.alice.wait(200, "envelope")


def tokens(file: File[Scene]) -> None:
    s = file.case("each frame gives the token, unless its key was skipped")
    late = from_bob(s, Ack(), token=b"\xbb" * 16)
    for packet, token in (from_bob(s, Ack(), token=TOKEN), TOKEN), (late, TOKEN):
        s.alice.receive(packet)
        s.alice.send(b"shows it")
        assert s.alice.bond.token == token
    s.alice.receive(from_bob(s, Ack()))
    s.alice.send(b"shows none")
    assert s.alice.bond.token is None
    s = file.case("a new token starts a round")
    sent(s, 1)
    s.alice.do("open_mailbox", "envelope")
    s.alice.receive(from_bob(s, Report(1, 0)))
    s.alice.receive(from_bob(s, Report(1, 1)), then="envelope envelope")
