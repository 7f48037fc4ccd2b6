"""README.md, "Conventions": the byte forms and the units of time."""

from collections.abc import Callable, Collection
from typing import TypeVar

from .errors import Refused, require

T = TypeVar("T")

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MIB = 1 << 20


def u8(number: int) -> bytes:
    return number.to_bytes(1)


def u32(number: int) -> bytes:
    return number.to_bytes(4)


def u64(number: int) -> bytes:
    return number.to_bytes(8)


def blob(data: bytes) -> bytes:
    return u32(len(data)) + data


def text(string: str) -> bytes:
    return blob(string.encode())


def listed(items: Collection[bytes]) -> bytes:
    return u32(len(items)) + b"".join(items)


def option(item: bytes | None) -> bytes:
    return b"\0" if item is None else b"\1" + item


def xor(left: bytes, right: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(left, right, strict=True))


def utf8(data: bytes, code: str = "malformed") -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Refused(code) from None


class Reader:
    """A cursor that refuses with `malformed`."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def left(self) -> int:
        return len(self.data) - self.offset

    def take(self, length: int) -> bytes:
        require(length <= self.left(), "malformed")
        self.offset += length
        return self.data[self.offset - length : self.offset]

    def rest(self) -> bytes:
        return self.take(self.left())

    def end(self) -> None:
        require(not self.left(), "malformed")

    def u8(self) -> int:
        return self.take(1)[0]

    def u32(self) -> int:
        return int.from_bytes(self.take(4))

    def u64(self) -> int:
        return int.from_bytes(self.take(8))

    def flag(self) -> bool:
        byte = self.u8()
        require(byte < 2, "malformed")
        return byte == 1

    def blob(self) -> bytes:
        return self.take(self.u32())

    def text(self) -> str:
        return utf8(self.blob())

    def listed(self, item: Callable[["Reader"], T]) -> list[T]:
        return [item(self) for _ in range(self.u32())]

    def option(self, item: Callable[["Reader"], T]) -> T | None:
        return item(self) if self.flag() else None
