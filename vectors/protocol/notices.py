"""notices.md: farewells, the notice to a replaced host, and the watches for silence."""

from collections.abc import Sequence
from dataclasses import dataclass

from .codec import DAY, MINUTE, listed, text
from .handshake import ENVELOPE, apply_mask, selector, signed
from .host import Backoff, Host
from .padding import pad, unpad
from .suite import TAG, ZERO_NONCE, kdf, seal, unseal

FAREWELL, SUPERSEDED = b"\0", b"\1"
PREFIX, RECEIPT = 30, 190


def seal_notice(secret: bytes, mask: bytes, nonce: bytes, body: bytes) -> bytes:
    prefix = ENVELOPE + nonce + apply_mask(mask, ENVELOPE, nonce, selector(secret))
    return prefix + seal(kdf(nonce, secret, "notice"), ZERO_NONCE, prefix, pad(body, PREFIX))


def open_notice(secret: bytes, packet: bytes) -> bytes:
    key, prefix = kdf(packet[2:14], secret, "notice"), packet[:PREFIX]
    return unpad(unseal(key, ZERO_NONCE, prefix, packet[PREFIX:], "bad_tag"), PREFIX)


def farewell_fields(receipt: bytes, withdrawals: Sequence[str], chain: bytes) -> bytes:
    return FAREWELL + receipt + listed([*map(text, withdrawals)]) + chain


class Farewell:
    """What is kept of a revoked bond until the peer has heard."""

    def __init__(self, host: Host, secret: bytes, mask: bytes, withdrawals: Sequence[str]) -> None:
        receipt, nonce = host.random.draw("nonce", RECEIPT), host.random.draw("nonce", 12)
        self.receipt, self.selector = ENVELOPE + receipt, selector(secret)
        for count in range(len(withdrawals), -1, -1):
            fields = farewell_fields(receipt, withdrawals[:count], host.chain.encode())
            if PREFIX + len(pad(fields + bytes(64), PREFIX)) + TAG <= 16384:
                break
        body = signed(host.key, "farewell", self.selector, fields)
        self.packet = seal_notice(secret, mask, nonce, body)
        self.backoff = Backoff(host.now)
        self.called_for = False
        self.accepted: str | None = None  # Where it goes while the pin is of a move that waited.

    def fires(self, now: int) -> bool:
        timed = self.backoff.repeats < 100 and now >= self.backoff.due
        if due := timed or (self.called_for and now >= self.backoff.since + MINUTE):
            self.backoff, self.called_for = Backoff(now, self.backoff.repeats + 1), False
        return due


@dataclass
class Watch:
    since: int | None = None
    reported: bool = False

    def follow(self, condition: object, now: int) -> None:
        if not condition:
            self.since, self.reported = None, False
        elif self.since is None:
            self.since = now

    def fires(self, now: int) -> bool:
        due = self.since is not None and not self.reported and now >= self.since + DAY
        self.reported |= due
        return due

    def cut(self, now: int) -> None:
        if self.since is not None:
            self.since = min(self.since, now)
            self.reported &= now >= self.since + DAY
