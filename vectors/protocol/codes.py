"""pairing.md: spoken codes and links, as text."""

import re
from dataclasses import dataclass
from itertools import takewhile

from .address import read_address
from .codec import Reader, u8, u64
from .errors import SPEC, Refused, require
from .handshake import Source
from .identity import Root
from .suite import sha256

_WORDS = (SPEC / "words.txt").read_text().split()
COLUMNS = _WORDS[0::2], _WORDS[1::2]
CHANNELS = range(1, 10**9)


@dataclass(frozen=True)
class Code:
    channel: int
    words: str

    def __str__(self) -> str:
        return f"{self.channel}-{self.words}"

    @staticmethod
    def of(channel: int, secret: bytes) -> "Code":
        return Code(channel, "-".join(COLUMNS[i % 2][byte] for i, byte in enumerate(secret)))

    @staticmethod
    def parse(typed: str) -> "Code":
        require(len(typed.encode()) <= 256, "code_format")
        parts = runs(typed)
        if parts[:1] == ["code"]:
            del parts[0]
        digits = list(takewhile(re.compile("[0-9]").match, parts))
        channel, words = int("".join(digits) or 0), parts[len(digits) :]
        require(channel in CHANNELS and len(words) == 4, "code_format")
        for index, word in enumerate(words):
            if word not in (column := COLUMNS[index % 2]):
                raise Refused("code_word", position=index + 1, suggestion=_nearest(word, column))
        return Code(channel, "-".join(words))


@dataclass(frozen=True)
class Link:
    source: Source
    root: Root
    psk: bytes
    expires: int
    address: str

    def __str__(self) -> str:
        address = u8(len(self.address)) + self.address.encode()
        return link_text(
            self.source, b"\1" + self.root.key + self.psk + u64(self.expires) + address
        )

    @staticmethod
    def parse(typed: str) -> "Link":
        require(len(typed.encode()) <= 16384, "too_large")
        letters = re.sub("[^a-zA-Z0-9]", "", typed).lower()
        for kind, digits in re.findall("handfast(invite|card)((?:[0-9a-f]{2})*)", letters):
            try:
                return _read_link(Source[kind.upper()], Reader(bytes.fromhex(digits)))
            except Refused:
                continue
        raise Refused("link_format")


def runs(typed: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W_0-9]+", typed.encode().lower().decode())


def link_text(source: Source, payload: bytes) -> str:
    return f"handfast:{source.name.lower()}:{(payload + _check(source, payload)).hex()}"


def _read_link(source: Source, reader: Reader) -> Link:
    version, root, psk, expires = reader.u8(), reader.take(32), reader.take(32), reader.u64()
    address = read_address(reader.take(reader.u8()))
    check = _check(source, reader.data[: reader.offset])
    require(version == 1 and reader.take(4) == check, "link_format")
    require((source == Source.CARD) == (expires == 0), "link_format")
    return Link(source, Root(root), psk, expires, address)


def _check(source: Source, payload: bytes) -> bytes:
    return sha256(b"handfast/1 link" + u8(source) + payload)[:4]


def _nearest(word: str, column: list[str]) -> str | None:
    best = min(column, key=lambda other: distance(word, other))
    return best if distance(word, best) <= 3 else None


def distance(a: str, b: str) -> int:
    """Optimal string alignment."""
    table = [[i + j for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            cost = min(table[i - 1][j] + 1, table[i][j - 1] + 1)
            cost = min(cost, table[i - 1][j - 1] + (a[i - 1] != b[j - 1]))
            if i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
                cost = min(cost, table[i - 2][j - 2] + 1)
            table[i][j] = cost
    return table[-1][-1]
