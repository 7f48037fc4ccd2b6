"""files.md: sealing and opening the parts of a file, and the name to save it under."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from .codec import Reader, listed, text, u8, u32, u64
from .errors import at_position, require
from .suite import TAG, kdf, seal, sha256, unseal

PART = 983_040
LARGEST = 2**34
_ODD = regex.compile(r"\p{Default_Ignorable_Code_Point}|[^\p{Alphabetic}\p{N} .\-_,+=@()\[\]&]")
_RISKY = regex.compile(r"\Z|[-. ]|(?ai:con|prn|aux|nul|com|lpt)[\p{N} ]*(\.|\Z)")


def check_size(size: int) -> None:
    require(size <= LARGEST, "too_large")


def safe_name(name: str) -> str:
    plain = _ODD.sub("_", regex.split(r"[/\\]", name)[-1])
    cut = plain.rstrip(". ").encode()[-200:].decode(errors="ignore")
    return "_" + cut if _RISKY.match(cut) else cut


def nonce(index: int) -> bytes:
    return bytes(8) + u32(index)


@dataclass(frozen=True)
class Offer:
    """What follows the id and the thread."""

    key: bytes
    hash: bytes
    size: int
    attachment: bool
    name: str
    parts: Sequence[bytes]

    def encode(self) -> bytes:
        head = self.key + self.hash + u64(self.size) + u8(self.attachment)
        return head + text(self.name) + listed(self.parts)

    @staticmethod
    def read(reader: Reader) -> "Offer":
        head = reader.take(32), reader.take(32), reader.u64(), reader.flag()
        offer = Offer(*head, reader.text(), reader.listed(lambda r: r.take(32)))
        reader.end()
        check_size(offer.size)
        require(offer.has_name and len(offer.parts) == -(-offer.size // PART), "malformed")
        return offer

    @property
    def has_name(self) -> bool:
        return 1 <= len(self.name.encode()) <= 1024


class FileWriter:
    def __init__(self, seed: bytes) -> None:
        self.name, self.key = kdf(b"", seed, "file id")[:16], kdf(b"", seed, "file key")
        self.content = b""
        self.parts: list[bytes] = []
        self.finished = False

    def id(self) -> bytes:
        return self.name

    def push(self, content: bytes) -> list[bytes]:
        require(not self.finished, "closed")
        check_size(len(self.content) + len(content))
        self.content += content
        return self._seal(len(self.content) // PART)

    def finish(self) -> list[bytes]:
        require(not self.finished, "closed")
        self.finished = True
        return self._seal(-(-len(self.content) // PART))

    def offer(self, name: str, attachment: bool = False) -> Offer:
        require(self.finished, "artifact_unfinished")
        return Offer(
            self.key, sha256(self.content), len(self.content), attachment, name, self.parts
        )

    def _seal(self, count: int) -> list[bytes]:
        sealed = [
            seal(self.key, nonce(index), b"", self.content[index * PART :][:PART])
            for index in range(len(self.parts), count)
        ]
        self.parts += map(sha256, sealed)
        return sealed


class FileReader:
    def __init__(self, offer: Offer) -> None:
        require(offer.size or offer.hash == sha256(b""), "artifact_hash")
        self.offer, self.content, self.opened = offer, b"", 0

    def next_part(self) -> bytes | None:
        return next(iter(self.offer.parts[self.opened :]), None)

    def push(self, sealed: bytes) -> bytes:
        left = self.offer.size - len(self.content)
        require(left, "artifact_too_long")
        with at_position(self.opened + 1):
            require(len(sealed) == min(left, PART) + TAG, "artifact_chunk")
            part = unseal(self.offer.key, nonce(self.opened), b"", sealed, "artifact_chunk")
        require(left > PART or sha256(self.content + part) == self.offer.hash, "artifact_hash")
        self.content, self.opened = self.content + part, self.opened + 1
        return part
