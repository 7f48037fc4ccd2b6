"""artifacts.md: sealing, and opening what a relay has handled."""

from collections.abc import Iterator

from vectors.protocol.artifacts import CHUNK, Writer

from .people import secret
from .script import File, Script, flip

SEED, CONTENT = secret("artifact"), b"the minutes of the meeting"


def written(s: Script, content: bytes = CONTENT) -> bytes:
    """The hash pins every sealed byte, so full chunks are not written out a second time."""
    writer = s.make("writer", "artifact_writer.new", seed=SEED)
    full: bytes = s.unpinned("artifact_writer.push", "writer", content=content)
    last: bytes = s.call("artifact_writer.finish", "writer")
    s.call("artifact_writer.hash", "writer")
    s.make("reader", "artifact_writer.reader", "writer")
    s.derived = {"key": writer.key, "manifest": writer.manifest()}
    return full + last


def files() -> Iterator[File[Script]]:
    file = File("artifacts", "Content sealed in chunks.", Script())
    for name, content in {"no content": b"", "a short content": CONTENT}.items():
        s = file.case(name)
        sealed = written(s, content)
        s.gives(b"", "artifact_reader.push", "reader", sealed=sealed[:5])
        s.gives(b"", "artifact_reader.push", "reader", sealed=sealed[5:])
        s.gives(content, "artifact_reader.finish", "reader")
    s = file.case("a full chunk, without the empty one that follows it")
    s.unpinned("artifact_reader.push", "reader", sealed=written(s, bytes(CHUNK))[:-16])
    s.refuse("artifact_truncated", "artifact_reader.finish", "reader")

    s = file.case("a byte too many")
    sealed = written(s)
    s.refuse("artifact_too_long", "artifact_reader.push", "reader", sealed=sealed + b"\0")
    s.refuse("artifact_too_long", "artifact_reader.finish", "reader")
    for name, code, handled in [
        ("a byte too few", "artifact_truncated", sealed[:-1]),
        ("a changed bit", "artifact_chunk", flip(sealed, 0)),
        ("another artifact", "artifact_chunk", sealed_with(secret("other"), CONTENT)),
        ("other content under its key", "artifact_hash", sealed_with(SEED, CONTENT.upper())),
    ]:
        s = file.case(name)
        written(s)
        s.gives(b"", "artifact_reader.push", "reader", sealed=handled)
        s.refuse(code, "artifact_reader.finish", "reader")
        s.refuse(code, "artifact_reader.push", "reader", sealed=b"")

    s = file.case("after the end")
    s.call("artifact_reader.push", "reader", sealed=written(s))
    s.call("artifact_reader.finish", "reader")
    s.refuse("closed", "artifact_reader.finish", "reader")
    s.refuse("closed", "artifact_writer.push", "writer", content=b"")
    s = file.case("before the end")
    s.make("writer", "artifact_writer.new", seed=SEED)
    s.refuse("artifact_unfinished", "artifact_writer.hash", "writer")
    yield file


def sealed_with(seed: bytes, content: bytes) -> bytes:
    writer = Writer(seed)
    return writer.push(content) + writer.finish()
