"""notices.md: farewells, the notices that answer a hello, and the watches for silence."""

from collections.abc import Sequence
from dataclasses import dataclass

from .codec import DAY, MINUTE, listed, text
from .handshake import ENVELOPE, apply_mask, selector, signed
from .host import Backoff, Host
from .padding import pad, unpad
from .secrets import Secrets
from .suite import TAG, ZERO_NONCE, kdf, seal, unseal

FAREWELL, SUPERSEDED, CLOSED = b"\0", b"\1", b"\2"
PREFIX, RECEIPT = 30, 190


def _key(secret: bytes, nonce: bytes) -> bytes:
    return kdf(nonce, kdf(b"", secret, "notices"), "notice")


def seal_notice(secret: bytes, mask: bytes, nonce: bytes, body: bytes) -> bytes:
    prefix = ENVELOPE + nonce + apply_mask(mask, ENVELOPE, nonce, selector(secret))
    return prefix + seal(_key(secret, nonce), ZERO_NONCE, prefix, pad(body, PREFIX))


def open_notice(secret: bytes, packet: bytes) -> bytes:
    key, prefix = _key(secret, packet[2:14]), packet[:PREFIX]
    return unpad(unseal(key, ZERO_NONCE, prefix, packet[PREFIX:], "bad_tag"), PREFIX)


def farewell_fields(receipt: bytes, withdrawals: Sequence[str], chain: bytes) -> bytes:
    return FAREWELL + receipt + listed([*map(text, withdrawals)]) + chain


def closed_fields(reply_handle: bytes, chain: bytes) -> bytes:
    return CLOSED + reply_handle + chain


class Farewell:
    """What is kept of a revoked bond. The spec keeps the notice key, and this the secret."""

    def __init__(
        self, host: Host, secrets: Secrets, mask: bytes, withdrawals: Sequence[str]
    ) -> None:
        self.host, self.mask, self.withdrawals = host, mask, withdrawals
        self.secret, self.selectors = secrets.first, set(secrets.by_selector())
        self.receipt = host.random.draw("nonce", RECEIPT)
        self._make()
        self.backoff = Backoff(host.now)
        self.called_for = self.heard = False
        self.accepted: str | None = None  # Where it goes while the pin is of a move that waited.

    def is_heard_in(self, packet: bytes, named: list[bytes]) -> bool:
        ends_too = len(packet) > len(ENVELOPE) + RECEIPT and not self.selectors.isdisjoint(named)
        return ends_too or packet == ENVELOPE + self.receipt

    def hear(self) -> None:
        self.heard, self.called_for = True, False

    def fires(self, now: int) -> bool:
        timed = not self.heard and self.backoff.repeats < 100 and now >= self.backoff.due
        if due := timed or (self.called_for and now >= self.backoff.since + MINUTE):
            self.backoff, self.called_for = Backoff(now, self.backoff.repeats + 1), False
            if not self.heard and self.chain != self.host.chain:
                self._make()
        return due

    def _make(self) -> None:
        self.chain = self.host.chain
        for count in range(len(self.withdrawals), -1, -1):
            fields = farewell_fields(self.receipt, self.withdrawals[:count], self.chain.encode())
            if PREFIX + len(pad(fields + bytes(64), PREFIX)) + TAG <= 16384:
                break
        body = signed(self.host.key, "farewell", selector(self.secret), fields)
        self.packet = seal_notice(self.secret, self.mask, self.host.random.draw("nonce", 12), body)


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
