"""envelope.md and stream.md. Alice is bonded with Bob, who holds the keys and may lie."""

from collections.abc import Iterator
from typing import Any

from vectors.protocol.agent import SendOptions
from vectors.protocol.bond import Permissions
from vectors.protocol.codec import MINUTE, SECOND, blob, u32
from vectors.protocol.envelope import step
from vectors.protocol.frames import (
    Ack,
    Close,
    Content,
    Frame,
    Message,
    Position,
    Probe,
    Report,
    Rest,
    content,
    named,
)
from vectors.protocol.handshake import unmask
from vectors.protocol.host import Budget

from .people import BOB, CAROL, secret
from .scene import Scene
from .script import File, flip

THREAD = named("a thread")
START_OF_STREAM = Position()


def files() -> Iterator[File[Scene]]:
    setup = Scene("alice").bonded()
    file = File("envelopes", "Alice is bonded with Bob, whose packets a relay has handled.", setup)
    envelopes(file)
    frames(file)
    yield file
    file = File("stream", "Alice is bonded with Bob, who holds the keys and may lie.", setup)
    for cases in ordering, contents, acknowledgements, probes, timers, choices:
        cases(file)
    yield file


def from_bob(
    s: Scene, rest: Rest, received: Position = START_OF_STREAM, refused: int = 0, **head: Any
) -> bytes:
    return s.bob.stolen().seal(Frame(received, refused, rest, **head).encode())


def at(count: int) -> Position:
    """A position in a stream whose links are the numbers from 1."""
    return Position(count, count.to_bytes(8))


def message(number: int, data: bytes | None = None) -> Message:
    plain = content(Content.MESSAGE, named(str(number)), None, b"message %d" % number)
    return Message(at(number), at(number + 1).link, plain if data is None else data)


def skip(s: Scene, count: int) -> list[bytes]:
    return [from_bob(s, Ack()) for _ in range(count)]


def sent(s: Scene, count: int) -> list[Message]:
    for number in range(count):
        s.alice.send(b"%d" % number)
    return list(s.alice.bond.stream.outbox)


def envelopes(file: File[Scene]) -> None:
    s = file.case("one envelope each way")
    epoch = s.bob.bond.epochs.live[0]
    s.derived = {"chain": epoch.sending_chain, "key": step(epoch.sending_chain)[0]}
    (packet,) = s.bob.send(b"")
    s.derived |= {
        "unmasked": unmask(s.bob.bond.mask, packet),
        "frame": Frame(Position(), 0, s.bob.bond.stream.outbox[0]).encode(),
    }
    s.alice.receive(packet, then="envelope message")
    s.alice.refuse("replayed", packet)
    for name, code, changed in [
        ("45 bytes", "malformed", packet[:45]),
        ("46 bytes", "bad_tag", packet[:46]),
        ("a changed nonce", "unknown_epoch", flip(packet, 2)),
        ("a changed handle", "unknown_epoch", flip(packet, 25)),
        ("a number far ahead", "too_far_ahead", flip(packet, 26)),
        ("the next number", "bad_tag", flip(packet, 29)),
        ("a number 256 ahead", "bad_tag", flip(packet, 28)),
        ("a changed frame", "bad_tag", flip(packet, 30)),
        ("a byte more", "bad_tag", packet + b"\0"),
    ]:
        s = file.case(name)
        s.alice.refuse(code, changed)
        s.alice.receive(packet, then="envelope message")
    s = file.case("sealed for another address")
    s.alice.refuse(
        "bad_tag",
        s.bob.bond.epochs.live[0].seal(s.bob.bond.mask, bytes(12), CAROL.chain.address, bytes(14)),
    )
    s = file.case("her own envelope, reflected")
    s.alice.refuse("unknown_epoch", *s.alice.send(b"mine"))
    s = file.case("2,048 skipped and no more")
    packets = skip(s, 2050)
    s.alice.refuse("too_far_ahead", packets[2049])
    s.alice.receive(packets[2048])
    s.alice.refuse("replayed", packets[2048 - 257])
    s.alice.receive(packets[2048 - 256])
    s.alice.refuse("replayed", packets[2048 - 256])
    s = file.case("skipped keys are erased once the stream misses nothing")
    first, second = skip(s, 2)
    late, early = from_bob(s, message(0)), from_bob(s, message(1))
    s.alice.receive(early, then="envelope")
    s.alice.receive(first)
    s.alice.receive(late, then="message message")
    s.alice.refuse("replayed", second)


def frames(file: File[Scene]) -> None:
    start = bytes(16)
    for name, frame in {
        "empty": b"",
        "no kind": start,
        "kind 5": start + b"\5",
        "an ack with a byte left over": start + b"\0\0",
        "a bitmap that ends in zero": bytes(12) + b"\2\1\0" + bytes(4),
        "a bitmap of 193 bytes": bytes(12) + b"\xc1" + b"\1" * 193 + bytes(4),
        "a held bitmap that ends in zero": bytes(13) + b"\1\0" + bytes(3),
        "a token flag of 2": bytes(14) + b"\2" + bytes(18),
        "a token cut short": bytes(14) + b"\1" + bytes(15),
        "rider 3": bytes(15) + b"\3\0",
        "an offer cut short": bytes(15) + b"\1" + bytes(1216),
        "an answer cut short": bytes(15) + b"\2" + bytes(1120),
        "a message with a short link": start + message(0, b"").encode()[:-1],
        "a probe cut short": start + Probe(at(0), 0).encode()[:-1],
        "a probe with a byte left over": start + Probe(at(0), 0).encode() + b"\0",
        "a report with no round": start + b"\3" + u32(0),
        "a close with too high a count": start + b"\4" + u32(2**32 - 1),
        "a close with 129 withdrawals": start + Close([""] * 129).encode(),
        "a close that is not UTF-8": start + b"\4" + u32(1) + blob(b"\xff"),
        "a close with a byte left over": start + Close().encode() + b"\0",
    }.items():
        s = file.case(f"a malformed frame: {name}")
        packet = s.bob.bond.seal(frame)
        for _ in range(2):  # The key is not spent, so the second is no replay.
            s.alice.refuse("malformed", packet)


def ordering(file: File[Scene]) -> None:
    def deliver(s: Scene, rest: Rest, then: str) -> None:
        s.now += SECOND
        s.alice.receive(from_bob(s, rest), then=then)

    s = file.case("out of order, and repeated")
    for number, then in (2, ""), (1, ""), (0, "message " * 3), (1, ""), (3, "message"):
        deliver(s, message(number), "envelope " + then)
    s = file.case("a held message gives way to a later one of its number")
    deliver(s, message(1, message(9).content), "envelope")
    deliver(s, message(1), "envelope")
    deliver(s, message(0), "envelope message message")
    s = file.case("a wrong link is dropped")
    deliver(s, Message(Position(0, at(7).link), at(1).link, message(0).content), "envelope")
    deliver(s, Message(Position(1, at(7).link), at(2).link, message(1).content), "envelope")
    deliver(s, message(0), "envelope message")
    deliver(s, Probe(at(0), 2), "envelope")
    s = file.case("a held message with a wrong link drops all that are held")
    for rest in Message(Position(1, at(7).link), at(2).link, message(1).content), message(3):
        deliver(s, rest, "envelope")
    deliver(s, message(0), "envelope message")
    deliver(s, Probe(at(0), 4), "envelope")
    s = file.case("a wrong link that was never held drops no other")
    deliver(s, message(1), "envelope")
    deliver(s, Message(Position(0, at(7).link), at(1).link, message(0).content), "envelope")
    deliver(s, message(0), "envelope message message")
    s = file.case("with a budget, a report asks for a burst and no more")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(budget=Budget(3, MINUTE)))
    deliver(s, message(1), "envelope")
    for count in 4, 10, 5000:
        deliver(s, Probe(at(0), count), "envelope")
    s = file.case("the 65th message of types 4 to 6 in one run is dropped")
    costly = [message(number, bytes([4 + number % 3, 0xEE])) for number in range(1, 67)]
    for rest in costly:
        deliver(s, rest, "envelope")
    deliver(s, message(0), "envelope message" + " refused" * 64)
    deliver(s, Probe(at(0), 67), "envelope")
    deliver(s, costly[64], "envelope refused refused")
    s = file.case("1,535 ahead is held, and 1,536 is dropped")
    for number in 1, 9, 1535, 1536:
        deliver(s, message(number), "envelope")
    deliver(s, Probe(at(0), 1537), "envelope")


def contents(file: File[Scene]) -> None:
    for name, data in {
        "empty": b"",
        "an unknown kind": b"\xee",
        "a short id": bytes(16),
        "a thread flag of 2": bytes(17) + b"\2",
        "a short thread": bytes(17) + b"\1" + bytes(15),
        "a manifest cut short": content(Content.ARTIFACT, bytes(16), None, bytes(71)),
        "close thread with a byte left over": b"\2" + bytes(17),
        "a deposit token cut short": b"\7" + bytes(15),
        "forked with a byte left over": b"\3\0",
    }.items():
        s = file.case(f"refused content: {name}")
        s.alice.receive(from_bob(s, message(0, data)), then="envelope refused")
        s.now += SECOND
        s.alice.receive(from_bob(s, message(1)), then="envelope message")
    s = file.case("the peer says that it forked")
    s.alice.receive(from_bob(s, message(0, b"\3")), then="envelope forked")
    s = file.case("a token that version 1 queued has no effect")
    s.alice.receive(from_bob(s, message(0, b"\7" + b"\xaa" * 16)), then="envelope")
    s = file.case("a message without the permission")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(messages=False))
    s.alice.receive(from_bob(s, message(0)), then="envelope refused")
    s = file.case("the key to an artifact, each way")
    writer = s.make("writer", "artifact_writer.new", seed=secret("artifact"))
    s.alice.cannot(
        "artifact_unfinished", "send_artifact", peer=BOB.root, writer=writer, options=SendOptions()
    )
    s.call("artifact_writer.finish", "writer")
    s.alice.do("send_artifact", "envelope", peer=BOB.root, writer=writer, options=SendOptions())
    for number, then in enumerate(["envelope artifact", "envelope refused"]):
        s.now += SECOND
        manifest = content(Content.ARTIFACT, named(str(number)), THREAD, writer.manifest())
        s.alice.receive(from_bob(s, message(number, manifest)), then=then)
        s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(artifacts=False))
    s = file.case("a budget")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(budget=Budget(1, MINUTE)))
    s.alice.receive(from_bob(s, message(0)), then="envelope message")
    s.now += SECOND
    s.alice.receive(from_bob(s, message(0)), then="envelope")
    packet = from_bob(s, message(1))
    s.alice.refuse("rate_limited", packet)
    s.now += MINUTE
    s.alice.receive(packet, then="envelope message")


def acknowledgements(file: File[Scene]) -> None:
    s = file.case("delivered and refused")
    outbox = sent(s, 3)
    s.alice.receive(from_bob(s, Ack(), outbox[2].end, 0b001), then="delivered undelivered")
    s.alice.wait(MINUTE)
    s = file.case("a stale acknowledgement says nothing")
    outbox = sent(s, 3)
    s.alice.receive(from_bob(s, Ack(), outbox[1].end), then="delivered")
    for position in outbox[0].end, at(1), at(2**31 + 3):
        s.alice.receive(from_bob(s, Ack(), position, 1))
    s.alice.receive(from_bob(s, Ack(), outbox[2].end, 0b110), then="delivered")
    for name, position in {
        "a message never sent": at(5),
        "another link": at(1),
        "the start with another link": Position(0, at(7).link),
        "the furthest count": at(2**31 - 1),
        "a count neither ahead nor behind": at(2**31),
    }.items():
        s = file.case(f"a fork: an acknowledgement of {name}")
        sent(s, 2)
        s.alice.receive(from_bob(s, Ack(), position), then="hello envelope forked")
        s.alice.send(b"after the fork")
    s = file.case("a fork twice, and the resent outbox")
    sent(s, 1)
    hello, _ = s.alice.receive(from_bob(s, Ack(), at(5)), then="hello envelope forked")
    s.alice.receive(from_bob(s, Ack(), at(6)))
    s.alice.receive(*s.bob.receive(hello, then="reply"), then="finish envelope")
    s.alice.receive(from_bob(s, Report(9, 0), at(6)), then="envelope " * 4)


def probes(file: File[Scene]) -> None:
    s = file.case("a report resends what is neither held nor newer than the probe")
    outbox = sent(s, 4)
    s.alice.receive(from_bob(s, Report(4, 0)))
    s.alice.wait(5 * SECOND, "envelope")
    s.alice.send(b"after the probe")
    s.alice.receive(
        from_bob(s, Report(4), outbox[0].end, held=0b010), then="envelope " * 3 + "delivered"
    )
    s.alice.receive(from_bob(s, Report(4, 0), outbox[0].end))
    s = file.case("a message 2^31 from a report's count is not behind it")
    sent(s, 2)
    s.alice.wait(5 * SECOND, "envelope")
    s.alice.receive(from_bob(s, Report(2**31 + 1, 0)))
    s = file.case("a gap")
    s.alice.receive(from_bob(s, Probe(at(3), 4)), then="hello envelope envelope gap")
    s.now += SECOND
    s.alice.receive(from_bob(s, message(3)), then="envelope message")
    s = file.case("a gap clears what was held")
    for number in 1, 3:
        s.now += SECOND
        s.alice.receive(from_bob(s, message(number)), then="envelope")
    s.alice.receive(from_bob(s, Probe(at(3), 4)), then="hello envelope envelope gap")
    s = file.case("a probe from behind is no gap")
    s.alice.receive(from_bob(s, Probe(at(2**31), 0)), then="envelope")
    s = file.case("counts wrap")
    s.alice.receive(from_bob(s, Probe(at(2**31 - 1), 0)), then="hello envelope envelope gap")
    s.alice.receive(from_bob(s, Probe(at(2**32 - 2), 0)), then="envelope envelope gap")
    s.alice.receive(from_bob(s, Ack(), s.alice.bond.stream.end))
    for number, then in (2**32 - 1, ""), (2**32 - 2, "message message"):
        s.now += SECOND
        s.alice.receive(from_bob(s, message(number)), then="envelope " + then)


def timers(file: File[Scene]) -> None:
    s = file.case("a second acknowledgement waits")
    s.alice.receive(from_bob(s, message(0)), then="envelope message")
    s.now += 199
    s.alice.receive(from_bob(s, message(1)), then="message")
    s.alice.wait(200, "envelope")
    s.alice.wait(MINUTE)
    s = file.case("a message carries the acknowledgement")
    s.alice.receive(from_bob(s, message(0)), then="envelope message")
    s.alice.receive(from_bob(s, message(1)), then="message")
    s.alice.send(b"an answer")
    s.alice.wait(SECOND)
    s = file.case("32 messages are acknowledged at once")
    for number in range(33):
        s.alice.receive(
            from_bob(s, message(number)), then="message" if number % 32 else "envelope message"
        )
    s = file.case("probes back off, and the third starts a handshake")
    sent(s, 1)
    for pause, then in (5, "envelope"), (20, "envelope"), (80, "envelope hello"):
        s.alice.wait(pause * SECOND - 1)
        s.alice.wait(1, then)
    for name in "silence", "silence and a gap":
        s = file.case(f"a report comes during a handshake for {name}")
        (lost,) = sent(s, 1)
        s.alice.wait(5 * SECOND, "envelope")
        s.alice.wait(20 * SECOND, "envelope")
        _, hello = s.alice.wait(80 * SECOND, "envelope hello")
        (reply,) = s.bob.receive(hello, then="reply")
        if name != "silence":
            s.alice.receive(from_bob(s, Probe(at(3), 3)), then="envelope envelope envelope gap")
        s.alice.receive(from_bob(s, Report(1, 0), lost.end), then="delivered")
        if name == "silence":
            s.alice.refuse("unknown_handshake", reply)
            s.alice.wait(MINUTE)
        else:
            s.alice.receive(reply, then="finish envelope")


def choices(file: File[Scene]) -> None:
    s, chosen = file.case("a chosen id"), SendOptions(named("invoice 7"), THREAD)
    s.gives(chosen.id, "message_id", name="invoice 7")
    s.gives(THREAD, "thread_id", name="a thread")
    s.alice.do("send_with", "envelope", peer=BOB.root, body=b"pay", options=chosen)
    s.alice.do("send_with", peer=BOB.root, body=b"pay", options=chosen)
    s.alice.cannot("id_reused", "send_with", peer=BOB.root, body=b"pay twice", options=chosen)
    s.alice.cannot(
        "id_reused", "send_with", peer=BOB.root, body=b"pay", options=SendOptions(chosen.id)
    )
    s.alice.send(b"a random id")
    s = file.case("the id of a refused message is sent again")
    s.alice.do("send_with", "envelope", peer=BOB.root, body=b"pay", options=chosen)
    s.alice.receive(from_bob(s, Ack(), s.alice.bond.stream.end, 1), then="undelivered")
    s.alice.do("send_with", "envelope", peer=BOB.root, body=b"pay less", options=chosen)
    s.alice.cannot("id_reused", "send_with", peer=BOB.root, body=b"pay", options=chosen)
    threaded = message(1, content(Content.MESSAGE, bytes(16), THREAD, b"more"))
    s = file.case("Alice closes a thread")
    s.alice.receive(from_bob(s, message(0, threaded.content)), then="envelope message")
    s.alice.do("close_thread", "envelope", peer=BOB.root, thread=THREAD)
    s.alice.cannot("thread_closed", "send_with", peer=BOB.root, body=b"", options=chosen)
    s.now += SECOND
    s.alice.receive(from_bob(s, threaded), then="envelope refused")
    s = file.case("Bob closes a thread")
    s.alice.receive(from_bob(s, message(0, b"\2" + THREAD)), then="envelope thread_closed")
    s.alice.cannot("thread_closed", "send_with", peer=BOB.root, body=b"", options=chosen)
    s = file.case("a full outbox")
    for _ in range(1024):
        s.unpinned("agent.send", "alice", peer=BOB.root, body=b"")
    s.refuse("outbox_full", "agent.send", "alice", peer=BOB.root, body=b"")
    file.case("a stranger").alice.cannot("unknown_peer", "send", peer=CAROL.root, body=b"")
