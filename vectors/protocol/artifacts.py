"""artifacts.md."""

import hashlib

from .codec import Reader, u8, u64
from .errors import Refused, at_position, require
from .suite import TAG, kdf, seal, unseal

CHUNK = 65536
LARGEST = 2**40


def nonce(index: int, last: bool) -> bytes:
    return bytes(3) + u64(index) + u8(last)


def read_manifest(manifest: bytes) -> tuple[bytes, bytes, int]:
    """The key, the hash and the size."""
    reader = Reader(manifest)
    key, digest, size = reader.take(32), reader.take(32), reader.u64()
    reader.end()
    require(size <= LARGEST, "too_large")
    return key, digest, size


class Writer:
    def __init__(self, seed: bytes) -> None:
        self.key = kdf(b"", seed, "artifact")
        self.buffer = b""
        self.size = 0
        self.sealed = b""
        self.finished = False

    def push(self, content: bytes) -> bytes:
        require(not self.finished, "closed")
        self.buffer += content
        return b"".join(self._seal(False) for _ in range(len(self.buffer) // CHUNK))

    def finish(self) -> bytes:
        require(not self.finished, "closed")
        self.finished = True
        return self._seal(True)

    def hash(self) -> bytes:
        require(self.finished, "artifact_unfinished")
        return hashlib.sha256(self.sealed).digest()

    def reader(self) -> "Opener":
        return Opener(self.manifest())

    def manifest(self) -> bytes:
        return self.key + self.hash() + u64(self.size)

    def _seal(self, last: bool) -> bytes:
        chunk, self.buffer = self.buffer[:CHUNK], self.buffer[CHUNK:]
        sealed = seal(self.key, nonce(self.size // CHUNK, last), b"", chunk)
        self.size += len(chunk)
        self.sealed += sealed
        return sealed


class Opener:
    def __init__(self, manifest: bytes) -> None:
        self.key, self.digest, size = read_manifest(manifest)
        self.full_chunks = size // CHUNK
        self.length = size + TAG * (self.full_chunks + 1)
        self.received = b""
        self.opened = 0
        self.outcome: Refused | None = None

    def push(self, sealed: bytes) -> bytes:
        return self._advance(sealed, last=False)

    def finish(self) -> bytes:
        return self._advance(b"", last=True)

    def _advance(self, piece: bytes, last: bool) -> bytes:
        if self.outcome:
            raise self.outcome
        try:
            self.received += piece
            require(len(self.received) <= self.length, "artifact_too_long")
            if not last:
                complete = len(self.received) // (CHUNK + TAG)
                return b"".join(self._open(False) for _ in range(self.opened, complete))
            require(len(self.received) == self.length, "artifact_truncated")
            chunk = self._open(True)
            require(hashlib.sha256(self.received).digest() == self.digest, "artifact_hash")
        except Refused as refusal:
            self.outcome = refusal
            raise
        self.outcome = Refused("closed")
        return chunk

    def _open(self, last: bool) -> bytes:
        index, self.opened = self.opened, self.opened + 1
        sealed = self.received[index * (CHUNK + TAG) :][: CHUNK + TAG]
        with at_position(index + 1):
            return unseal(self.key, nonce(index, last), b"", sealed, "artifact_chunk")
