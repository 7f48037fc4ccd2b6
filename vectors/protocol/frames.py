"""stream.md, "Frames"."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from .codec import Reader, listed, option, text, u8, u32
from .errors import require
from .suite import KEM_CIPHERTEXT, KEM_KEY, sha256

NO_RIDER, OFFER, ANSWER = b"\0", b"\1", b"\2"
RIDERS = {NO_RIDER: 0, OFFER: KEM_KEY, ANSWER: KEM_CIPHERTEXT}


class Kind(IntEnum):
    ACK = 0
    MESSAGE = 1
    PROBE = 2
    REPORT = 3
    CLOSE = 4


class Content(IntEnum):
    MESSAGE = 0
    ARTIFACT = 1
    CLOSE_THREAD = 2
    FORKED = 3
    AGREEMENT = 4
    NEGOTIATION = 5
    DELEGATION = 6
    DEPOSIT_TOKEN = 7
    FILE = 8
    FILE_WANTED = 9
    SHARE = 10
    SECRET = 11
    LINK = 12
    APPROVERS = 13
    HTTP = 16


@dataclass(frozen=True)
class Position:
    count: int = 0
    link: bytes = bytes(8)

    def next(self, link: bytes) -> "Position":
        return Position((self.count + 1) % 2**32, link)

    def encode(self) -> bytes:
        return u32(self.count) + self.link

    @staticmethod
    def read(reader: Reader) -> "Position":
        return Position(reader.u32(), reader.take(8))


@dataclass(frozen=True)
class Message:
    after: Position
    link: bytes
    content: bytes

    @property
    def end(self) -> Position:
        return self.after.next(self.link)

    def encode(self) -> bytes:
        return u8(Kind.MESSAGE) + self.after.encode() + self.link + self.content


@dataclass(frozen=True)
class Ack:
    def encode(self) -> bytes:
        return u8(Kind.ACK)


@dataclass(frozen=True)
class Probe:
    base: Position
    sent: int
    round: int = 0

    def encode(self) -> bytes:
        return u8(Kind.PROBE) + self.base.encode() + u32(self.sent) + u8(self.round)


@dataclass(frozen=True)
class Report:
    sent: int
    round: int = 0

    def encode(self) -> bytes:
        return u8(Kind.REPORT) + u32(self.sent) + u8(self.round)


@dataclass(frozen=True)
class Close:
    withdrawals: Sequence[str] = ()

    def encode(self) -> bytes:
        return u8(Kind.CLOSE) + listed([text(document) for document in self.withdrawals])


Rest = Ack | Message | Probe | Report | Close


@dataclass(frozen=True)
class Frame:
    received: Position
    refused: int
    rest: Rest
    held: int = 0
    token: bytes | None = None
    rider: bytes = NO_RIDER

    def encode(self) -> bytes:
        head = self.received.encode() + bitmap(self.refused) + bitmap(self.held)
        return head + option(self.token) + self.rider + self.rest.encode()

    @staticmethod
    def parse(data: bytes) -> "Frame":
        reader = Reader(data)
        received, refused, held = Position.read(reader), read_bitmap(reader), read_bitmap(reader)
        token, rider = reader.option(lambda r: r.take(16)), reader.take(1)
        require(rider in RIDERS, "malformed")
        rider += reader.take(RIDERS[rider])
        frame = Frame(received, refused, _read_rest(reader), held, token, rider)
        reader.end()
        return frame


def ahead(a: int, b: int) -> int:
    """How far `a` is ahead of `b`, and negative if it is not."""
    return (a - b + 2**31) % 2**32 - 2**31


def behind(a: int, b: int) -> bool:
    """Of two counts that are 2^31 apart, neither is ahead and neither is behind."""
    return ahead(b, a) > 0


def bitmap(bits: int) -> bytes:
    length = (bits.bit_length() + 7) // 8
    return u8(length) + bits.to_bytes(length, "little")


def content(kind: Content, message_id: bytes, thread: bytes | None, body: bytes) -> bytes:
    return u8(kind) + message_id + option(thread) + body


def named(name: str) -> bytes:
    return sha256(b"handfast/1 name" + name.encode())[:16]


def read_bitmap(reader: Reader) -> int:
    data = reader.take(reader.u8())
    require(len(data) <= 192 and not data.endswith(b"\0"), "malformed")
    return int.from_bytes(data, "little")


def _read_rest(reader: Reader) -> Rest:
    match reader.u8():
        case Kind.MESSAGE:
            return Message(Position.read(reader), reader.take(8), reader.rest())
        case Kind.PROBE:
            return Probe(Position.read(reader), reader.u32(), reader.u8())
        case Kind.REPORT:
            return Report(reader.u32(), reader.u8())
        case Kind.CLOSE:
            withdrawals = reader.listed(Reader.text)
            require(len(withdrawals) <= 128, "malformed")
            return Close(withdrawals)
        case kind:
            require(kind == Kind.ACK, "malformed")
            return Ack()
