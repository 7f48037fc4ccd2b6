"""store.md, "Randomness". Stored records are private to an implementation, so none are made."""

from .suite import kdf, keystream


class Random:
    """The generator that the vectors fix, with a stream for each purpose."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.streams: dict[str, tuple[bytes, bytes]] = {}

    def draw(self, purpose: str, length: int) -> bytes:
        key, left = self.streams.get(purpose) or (kdf(b"", self.seed, "random " + purpose), b"")
        if len(left) < length:
            block = keystream(key, bytes(16), 1024)
            key, left = block[:32], block[32:]
        self.streams[purpose] = key, left[length:]
        return left[:length]
