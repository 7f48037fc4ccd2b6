"""http.md, "Frames"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from .codec import Reader, listed, option, text, u8, u64
from .errors import require
from .frames import Content
from .services import Headers, ShareOptions, are_headers, is_method, is_target


class Kind(IntEnum):
    ASK = 0
    SERVICES = 1
    REQUEST = 2
    RESPONSE = 3
    DATA = 4
    CREDIT = 5
    RESET = 6

    def frame(self, name: int, rest: bytes = b"") -> bytes:
        return u64(name) + u8(self) + rest


class Cause(IntEnum):
    NOT_SHARED = 0
    MALFORMED = 1
    LATE = 2
    NOT_TAKEN = 3
    GAVE_UP = 4
    UNSHARED = 5

    def reset(self, name: int) -> bytes:
        return Kind.RESET.frame(name, u8(self))


@dataclass(frozen=True)
class Request:
    until: int
    timeout: int
    service: str
    method: str
    target: str
    headers: Headers = ()
    length: int | None = 0

    @property
    def is_sound(self) -> bool:
        line = is_method(self.method) and is_target(self.target)
        return 100 <= self.timeout <= 3_600_000 and line and are_headers(self.headers)

    def frame(self, name: int) -> bytes:
        line = text(self.service) + text(self.method) + text(self.target)
        headers = listed([text(header) + text(value) for header, value in self.headers])
        length = option(None if self.length is None else u64(self.length))
        return Kind.REQUEST.frame(
            name, u64(self.until) + u64(self.timeout) + line + headers + length
        )


@dataclass(frozen=True)
class Frame:
    """As much of one as an agent reads. The rest is its driver's."""

    id: int
    kind: int
    size: int
    request: Request | None


def content(frames: Sequence[bytes]) -> bytes:
    return u8(Content.HTTP) + listed(frames)


def services(name: int, now: int, shares: Mapping[str, ShareOptions]) -> bytes:
    entries = [
        text(service) + listed([*map(text, share.methods)]) + listed([*map(text, share.paths)])
        for service, share in sorted(shares.items())
    ]
    return Kind.SERVICES.frame(name, u64(now) + listed(entries))


def read_frames(reader: Reader) -> list[Frame]:
    frames = reader.listed(_read_frame)
    reader.end()
    require(1 <= len(frames) <= 1024, "malformed")
    require(sum(frame.kind == Kind.ASK for frame in frames) <= 1, "malformed")
    return frames


def _read_frame(reader: Reader) -> Frame:
    start, name, kind, request = reader.offset, reader.u64(), reader.u8(), None
    match kind:
        case Kind.SERVICES:
            reader.u64()
            reader.listed(lambda r: (r.text(), r.listed(Reader.text), r.listed(Reader.text)))
        case Kind.REQUEST:
            head = reader.u64(), reader.u64(), reader.text(), reader.text(), reader.text()
            request = Request(*head, _read_headers(reader), reader.option(Reader.u64))
        case Kind.RESPONSE:
            reader.u32()
            _read_headers(reader)
        case Kind.DATA:
            reader.u64()
            reader.flag()
            reader.blob()
        case Kind.CREDIT:
            reader.u64()
        case Kind.RESET:
            require(reader.u8() <= Cause.UNSHARED, "malformed")
        case _:
            require(kind == Kind.ASK, "malformed")
    return Frame(name, kind, reader.offset - start, request)


def _read_headers(reader: Reader) -> Headers:
    return reader.listed(lambda r: (r.text(), r.text()))
