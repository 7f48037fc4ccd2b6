"""README.md, "Padding". `around` counts the bytes of the packet that are outside its seal."""

from .codec import u32
from .errors import require
from .suite import TAG

SMALLEST, LARGEST = 192, 1_114_112


def pad(plain: bytes, around: int) -> bytes:
    size = around + len(plain) + 4 + TAG
    exponent = size.bit_length() - 1
    step = 1 << exponent - exponent.bit_length()
    count = max(0, min(max(SMALLEST, size + -size % step), LARGEST) - size)
    return plain + bytes(count) + u32(count)


def unpad(padded: bytes, around: int) -> bytes:
    plain = padded[: -4 - int.from_bytes(padded[-4:])]
    require(pad(plain, around) == padded, "malformed")
    return plain
