"""store.md, "Randomness"."""

from .suite import kdf, keystream


class Random:
    """The generator that the vectors fix, with a stream for each purpose."""

    def __init__(self, seed: bytes, salt: bytes = b"") -> None:
        self.seed, self.salt = seed, salt
        self.streams: dict[str, tuple[bytes, bytes]] = {}

    def draw(self, purpose: str, length: int) -> bytes:
        if purpose not in self.streams:
            self.streams[purpose] = kdf(self.salt, self.seed, "random " + purpose), b""
        key, left = self.streams[purpose]
        if len(left) < length:
            block = keystream(key, bytes(16), 1024)
            key, left = block[:32], block[32:]
        self.streams[purpose] = key, left[length:]
        return left[:length]
