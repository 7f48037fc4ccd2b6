"""files.md. Each file here has one short part, or none."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, MINUTE, SECOND
from vectors.protocol.files import LARGEST, PART, FileWriter
from vectors.protocol.frames import Ack, Content, content
from vectors.protocol.suite import sha256
from vectors.protocol.transfers import STORED, FileOptions, wanted

from . import stream
from .agreement import carry, from_bob, refused
from .people import ALICE, BOB, CAROL, secret
from .scene import Scene
from .script import Args, File, Script, flip

CONTENT, THREAD = b"a short report", secret("thread")[:16]
WRITER = FileWriter(secret("file"))
(SEALED,) = WRITER.push(CONTENT) + WRITER.finish()
ID, OFFER = WRITER.id(), WRITER.offer("report.txt")
BOBS: Args = {"peer": BOB.root, "id": ID}
NAMES = {
    "Q3 (final), Zoë & 日本.tar.gz": "Q3 (final), Zoë & 日本.tar.gz",
    "../../etc/passwd": "passwd",
    "C:\\Users\\a:b*?.txt": "a_b__.txt",
    "a\n\u202efdp.exe": "a__fdp.exe",
    "folder/": "_",
    "..": "_",
    ".profile": "_.profile",
    "-rf": "_-rf",
    " a. .": "_ a",
    "NUL": "_NUL",
    "com1 .txt": "_com1 .txt",
    "LPT²": "_LPT²",
    "console.txt": "console.txt",
    "a\u3164b\ufe0f.txt": "a_b_.txt",
    "é" * 100 + "a": "é" * 99 + "a",
    "b" * 199 + ".txt. ": "b" * 196 + ".txt",
    "c." + "d" * 199: "_." + "d" * 199,
}


def files() -> Iterator[File[Script] | File[Scene]]:
    plain = File("file-names", "The size of a file, and the name to save it under.", Script())
    for name, safe in NAMES.items():
        plain.case(ascii(name[:24])).gives(safe, "safe_file_name", name=name)
    s = plain.case("16 GiB and no more")
    s.call("check_file_size", size=LARGEST)
    s.refuse("too_large", "check_file_size", size=LARGEST + 1)
    yield plain
    file = File("files", "Alice sends Bob a file.", Scene().bonded())
    sending(file)
    waiting(file)
    yield file
    file = File("file-refusals", "Bob offers Alice files.", Scene("alice").bonded())
    offers(file)
    opening(file)
    yield file


def written(s: Scene, data: bytes = CONTENT) -> Args:
    """The arguments that send a finished file."""
    writer = s.make("writer", "file_writer.new", seed=secret("file"))
    s.gives(ID, "file_writer.id", "writer")
    s.gives([], "file_writer.push", "writer", content=data)
    s.call("file_writer.finish", "writer")
    return {"peer": BOB.root, "writer": writer, "name": OFFER.name, "options": FileOptions()}


def sending(file: File[Scene]) -> None:
    alices: Args = {"peer": ALICE.root, "id": ID}
    for name, data, parts in ("a whole transfer", CONTENT, [SEALED]), ("an empty file", b"", []):
        s = file.case(name)
        offer = s.alice.do("send_file", "envelope", **written(s, data))
        carry(s, carry(s, offer, s.bob, "envelope file"), s.alice, "delivered")
        s.make("reader", "agent.open_file", "bob", **alices)
        for part in parts:
            carry(s, s.bob.do("want_file", "envelope", **alices, next=0), s.alice)
            s.gives(sha256(part), "file_reader.next_part", "reader")
            s.gives(data, "file_reader.push", "reader", sealed=part)
        s.gives(None, "file_reader.next_part", "reader")
        s.refuse("artifact_too_long", "file_reader.push", "reader", sealed=SEALED)
        carry(s, s.bob.do("want_file", "envelope", **alices, next=len(parts)), s.alice)
        s.bob.do("files")
        s.alice.do("sent_file", **BOBS)
        assert s.alice.result["state"] == "fetched"
        s.now += 2 * DAY
        carry(s, s.bob.do("want_file", "envelope", **alices, next=STORED), s.alice)
        s.bob.do("files")
        s.alice.do("sent_file", **BOBS)
        s.alice.wait(s.alice.result["expires_at"] - s.now)
        s.alice.cannot("unknown_file", "sent_file", **BOBS)
    s = file.case("a writer before and after its end")
    args = written(s)
    s.refuse("closed", "file_writer.push", "writer", content=b"")
    s.refuse("closed", "file_writer.finish", "writer")
    unfinished = s.make("other", "file_writer.new", seed=secret("other"))
    s.alice.cannot("artifact_unfinished", "send_file", **args | {"writer": unfinished, "name": ""})
    s = file.case("the sender's checks")
    args = written(s)
    for name in "", "é" * 512 + "a":
        s.alice.cannot("malformed", "send_file", **args | {"name": name, "peer": CAROL.root})
    s.alice.cannot("unknown_peer", "send_file", **args | {"peer": CAROL.root})
    s.alice.do("close_thread", "envelope", peer=BOB.root, thread=THREAD)
    s.alice.cannot("thread_closed", "send_file", **args | {"options": FileOptions(THREAD)})
    s.alice.do("send_file", "envelope", **args)
    s.alice.do("send_file", **args)
    s.alice.cannot("id_reused", "send_file", **args | {"name": "other.txt"})
    s.alice.cannot("id_reused", "send_file", **args | {"options": FileOptions(ID)})
    s = file.case("an attachment's name is an artifact path")
    args = written(s) | {"options": FileOptions(attachment=True)}
    s.alice.cannot("malformed", "send_file", **args | {"name": "a" * 1025})
    for name in "../report.txt", ".git/config", "-rf":
        s.alice.cannot("unsafe_path", "send_file", **args | {"name": name, "peer": CAROL.root})
    s.alice.do("send_file", "envelope", **args | {"name": "out/report.txt"})
    s = file.case("another file's name need not be")
    s.alice.do("send_file", "envelope", **written(s) | {"name": "../report.txt"})
    s = file.case("Bob does not permit files")
    s.bob.do("set_permissions", peer=ALICE.root, permissions=Permissions(artifacts=False))
    offer = s.alice.do("send_file", "envelope", **written(s))
    carry(s, carry(s, offer, s.bob, "envelope refused"), s.alice, "undelivered")
    s.alice.do("sent_file", **BOBS)
    assert s.alice.result["state"] == "failed"


def waiting(file: File[Scene]) -> None:
    def lasts(s: Scene, left: int) -> None:
        s.alice.do("sent_file", **BOBS)
        assert (s.alice.result["state"], s.alice.result["expires_at"]) == ("offered", s.now + left)

    s = file.case("an offer that is unacknowledged at 30 days gets 30 more from the tick")
    s.alice.do("send_file", "envelope", **written(s))
    s.alice.wait(30 * DAY - 1, "envelope silent")
    lasts(s, 1)
    s.alice.wait(1)
    lasts(s, 30 * DAY)
    s.alice.wait(31 * DAY, "envelope")
    lasts(s, 30 * DAY)
    s = file.case("an offer that is acknowledged late lasts 30 days from then")
    offer = s.alice.do("send_file", "envelope", **written(s))
    s.now += 20 * DAY
    carry(s, carry(s, offer, s.bob, "envelope file"), s.alice, "delivered")
    lasts(s, 30 * DAY)
    s.alice.wait(30 * DAY - 1)
    lasts(s, 1)
    s.alice.wait(1)
    s.alice.cannot("unknown_file", "sent_file", **BOBS)


def offering(thread: bytes | None = None, **changes: Any) -> bytes:
    return content(Content.FILE, ID, thread, replace(OFFER, **changes).encode())


def offers(file: File[Scene]) -> None:
    good = offering()
    for name, code, message in [
        ("a short id", "malformed", good[:16]),
        ("a byte left over", "malformed", good + b"\0"),
        ("a flag of 2", "malformed", offering(attachment=2)),
        ("a name that is not UTF-8", "malformed", good.replace(b"report", b"repor\xff")),
        ("over 16 GiB", "too_large", offering(size=LARGEST + 1, name="")),
        ("no name", "malformed", offering(name="")),
        ("a name of 1,025 bytes", "malformed", offering(name="é" * 512 + "a")),
        ("too few parts", "malformed", offering(size=PART + 1)),
        ("a part of nothing", "malformed", offering(size=0)),
    ]:
        s = file.case(f"an offer with {name}")
        refused(s, code, message)
        s.alice.do("files")
    from_bob(file.case("one full part"), offering(size=PART, name="é" * 512), "envelope file")
    s = file.case("the permission, then the thread, then the rest")
    s.alice.do("close_thread", "envelope", peer=BOB.root, thread=THREAD)
    refused(s, "thread_closed", offering(THREAD)[:-1])
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(artifacts=False))
    refused(s, "not_permitted", offering(THREAD)[:-1])
    s = file.case("the same offer again, and another with its id")
    from_bob(s, good, "envelope file")
    from_bob(s, good)
    for other in offering(name="other.txt"), offering(key=bytes(32)), offering(THREAD):
        refused(s, "id_reused", other)
    refused(s, "unknown_file", wanted(ID, 0))
    s = file.case("an attachment raises no event, and lasts 30 days")
    from_bob(s, offering(attachment=True))
    s.alice.wait(30 * DAY - 1)
    s.alice.do("files")
    s.alice.wait(1)
    s.refuse("unknown_file", "agent.open_file", "alice", **BOBS)
    s = file.case("a step back cuts an end that is over 31 days away")
    from_bob(s, good, "envelope file")
    for back, left in (DAY, 31 * DAY), (2 * MINUTE, 30 * DAY):
        s.alice.wait(-back)
        s.alice.do("files")
        assert [status["expires_at"] for status in s.alice.result] == [s.now + left]
    s = file.case("what Bob may want")
    s.alice.do("send_file", "envelope", **written(s))
    for message in wanted(ID, 2), wanted(ID, STORED - 1), wanted(ID, 0)[:-1], wanted(ID, 0) + b"\0":
        refused(s, "malformed", message)
    for _ in range(2):
        s.alice.do("forget_file", **BOBS, outgoing=True)
    refused(s, "unknown_file", wanted(ID, 0))
    for name, stored_after, lasts in ("on its second day", 1, 2), ("on its last day", 29.5, 30):
        s = file.case(f"stored twice, {name}")
        offer = s.alice.do("send_file", "envelope", **written(s))
        carry(s, carry(s, offer, s.bob, "envelope file"), s.alice, "delivered")
        delivered = s.now
        s.now += int(stored_after * DAY) - SECOND
        for _ in range(2):
            from_bob(s, wanted(ID, STORED))
        s.alice.do("sent_file", **BOBS)
        assert s.alice.result["state"] == "fetched"
        assert s.alice.result["expires_at"] == delivered + lasts * DAY
    s = file.case("Bob refuses what Alice wants")
    from_bob(s, good, "envelope file")
    for beyond in 2, STORED - 1:
        s.alice.cannot("invalid_argument", "want_file", **BOBS, next=beyond)
    s.alice.do("want_file", "envelope", **BOBS, next=0)
    s.now += SECOND
    s.alice.receive(stream.from_bob(s, Ack(), s.alice.bond.stream.end, 1))
    s.alice.do("files")
    s.alice.cannot("unknown_file", "want_file", **BOBS, next=0)
    s = file.case("the bond ends")
    from_bob(s, good, "envelope file")
    s.alice.do("revoke", "envelope bond_ended", peer=BOB.root)
    s.alice.do("files")
    s.refuse("unknown_file", "agent.open_file", "alice", **BOBS)


def opening(file: File[Scene]) -> None:
    def reading(name: str, message: bytes) -> Scene:
        s = file.case(name)
        from_bob(s, message, "envelope file")
        s.make("reader", "agent.open_file", "alice", **BOBS)
        return s

    s = reading("a bad part changes nothing", offering())
    for part in flip(SEALED, 0), SEALED[:-1], b"":
        s.refuse("artifact_chunk", "file_reader.push", "reader", sealed=part)
        s.detailed(position=1)
    s.gives(CONTENT, "file_reader.push", "reader", sealed=SEALED)
    s = reading("a part that opens, with the wrong length", offering(size=OFFER.size + 1))
    s.refuse("artifact_chunk", "file_reader.push", "reader", sealed=SEALED)
    s = reading("content with another hash", offering(hash=flip(OFFER.hash)))
    s.refuse("artifact_hash", "file_reader.push", "reader", sealed=SEALED)
    s.gives(sha256(SEALED), "file_reader.next_part", "reader")
    s = file.case("an empty file with another hash")
    from_bob(s, offering(size=0, parts=[]), "envelope file")
    s.refuse("artifact_hash", "agent.open_file", "alice", **BOBS)
