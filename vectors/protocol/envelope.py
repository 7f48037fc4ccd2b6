"""envelope.md: one epoch's two chains of keys."""

from collections.abc import Callable
from typing import TypeVar

from .codec import u32
from .errors import require
from .frames import NO_RIDER
from .handshake import ENVELOPE, Keys, apply_mask
from .padding import pad, unpad
from .suite import prf, seal, unseal

T = TypeVar("T")
Rank = tuple[int, bool, bytes, int]
"""The generation, whether the lower root began, the handle `epoch i`, and the rollovers since."""


def step(chain: bytes) -> tuple[bytes, bytes]:
    """`key(n)` and `chain(n + 1)`."""
    return prf(chain, b"handfast/1 seal\0"), prf(chain, b"handfast/1 next\0")


class Epoch:
    def __init__(self, session: Keys, rank: Rank, now: int) -> None:
        self.session = session
        self.rank = rank
        self.may_send = True
        self.rider, self.offer_seed = NO_RIDER, b""
        self.began = now
        self.stepped_back = False
        self.sending_handle = session.own("epoch")[:12]
        self.sending_chain = session.own("chain")
        self.sent = 0
        self.handle = session.peers("epoch")[:12]
        self.chain = session.peers("chain")
        self.expected = 0
        self.skipped: dict[int, bytes] = {}

    def seal(self, mask: bytes, nonce: bytes, address: str, frame: bytes) -> bytes:
        masked = apply_mask(mask, ENVELOPE, nonce, self.sending_handle + u32(self.sent))
        key, self.sending_chain = step(self.sending_chain)
        self.sent += 1
        return ENVELOPE + nonce + masked + seal(key, nonce, address.encode(), pad(frame, 30))

    def open(self, number: int, address: str, packet: bytes, check: Callable[[bytes], T]) -> T:
        """Checks 3 to 6. The chain moves only once `check` has passed the frame."""
        keys, chain = dict(self.skipped), self.chain
        require(number >= self.expected or number in keys, "replayed")
        require(number - self.expected <= 2048 and number < 2**32 - 1, "too_far_ahead")
        for ahead in range(self.expected, number + 1):
            keys[ahead], chain = step(chain)
        plain = unseal(keys.pop(number), packet[2:14], address.encode(), packet[30:], "bad_tag")
        frame = check(unpad(plain, 30))
        self.chain, self.expected = chain, max(self.expected, number + 1)
        self.skipped = dict(sorted(keys.items())[-256:])
        return frame
