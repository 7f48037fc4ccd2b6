"""notices.md: farewells, the notices that answer a hello, and the watches for silence."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .codec import DAY, MINUTE, Reader, listed, text
from .errors import Refused, require
from .handshake import ENVELOPE, apply_mask, check_signed, door_mask, selector, signed
from .host import Backoff, Host, mailbox
from .identity import Chain, Root
from .padding import pad, unpad
from .suite import TAG, ZERO_NONCE, kdf, seal, unseal

if TYPE_CHECKING:
    from .bond import Bond

FAREWELL, SUPERSEDED, CLOSED, ANSWER = b"\0", b"\1", b"\2", b"\3"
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


def answer_fields(receipt: bytes, approvals: Sequence[str]) -> bytes:
    return ANSWER + receipt + listed([*map(text, approvals)])


def read_answer(reader: Reader) -> tuple[bytes, list[str]]:
    fields = reader.take(RECEIPT), reader.listed(Reader.text)
    reader.end()
    return fields


def _fitting(statements: Sequence[str], others: int) -> Sequence[str]:
    """As many as a notice has room for, beside so many other bytes."""
    size, count = others, 0
    for statement in statements:
        size += len(text(statement))
        count += PREFIX + len(pad(bytes(min(size, 16384)), PREFIX)) + TAG <= 16384
    return statements[:count]


@dataclass(frozen=True)
class Parting:
    """A farewell, which has a receipt, or a closed notice, which has a handle."""

    receipt: bytes
    handle: bytes
    withdrawals: Sequence[str]
    chain: Chain

    @staticmethod
    def read(host: Host, peer: Root, secret: bytes, kind: bytes, reader: Reader) -> "Parting":
        """Makes checks 1 and 2."""
        require(kind in (FAREWELL, CLOSED), "malformed")
        named = reader.take(RECEIPT * (kind == FAREWELL)), reader.take(16 * (kind == CLOSED))
        withdrawals = reader.listed(Reader.text) if kind == FAREWELL else []
        chain = Chain.read(reader)
        require(len(withdrawals) <= 128, "malformed")
        check_signed(chain, "farewell", selector(secret), reader)
        host.check_identity(chain, peer)
        return Parting(*named, withdrawals, chain)

    def answer(self, host: Host, secret: bytes, approvals: Sequence[str]) -> bytes:
        if not approvals:
            return ENVELOPE + self.receipt
        body = answer_fields(
            self.receipt, _fitting(approvals, len(answer_fields(self.receipt, [])))
        )
        return seal_notice(secret, door_mask(self.chain.root), host.random.draw("nonce", 12), body)


class Farewell:
    """What is kept of a revoked bond. The spec keeps the notice key, and this the secret."""

    backoff: Backoff

    def __init__(self, bond: "Bond", withdrawals: Sequence[str] = ()) -> None:
        self.host, self.contact, self.withdrawals = bond.host, bond.contact, withdrawals
        self.secret, self.selectors = bond.secret, set(bond.secrets.by_selector())
        self.heard = bond.closed
        self.accepted = bond.moved_from  # Where it goes while the pin is of a move that waited.
        self._start()

    def send(self) -> None:
        self.host.send(mailbox(self.accepted or self.contact.pin.address), self.packet)

    def is_answered_by(self, packet: bytes, named: list[bytes]) -> bool:
        ends_too = len(packet) > len(ENVELOPE) + RECEIPT and not self.selectors.isdisjoint(named)
        return ends_too or packet == ENVELOPE + self.receipt

    def hear(self, packet: bytes) -> Sequence[str]:
        """Gives the statements to count."""
        receipt, statements = (None, ()) if self.heard else self._read(packet)
        require(receipt in (None, self.receipt), "unknown_epoch")
        room = max(1, len(self._fitting()))
        if receipt and room < len(self.withdrawals):
            self.withdrawals = self.withdrawals[room * (self.chain == self.host.chain) :]
            self._start()
            self.send()
        else:
            self.heard, self.called_for = True, False
        return statements

    def tick(self) -> None:
        now = self.host.now
        timed = not self.heard and self.backoff.repeats < 100 and now >= self.backoff.due
        if timed or (self.called_for and now >= self.backoff.since + MINUTE):
            self.backoff, self.called_for = Backoff(now, self.backoff.repeats + 1), False
            if self.chain != self.host.chain:
                self._make()
            self.send()

    def _read(self, packet: bytes) -> tuple[bytes | None, Sequence[str]]:
        """The receipt that it gives, if any, and its statements."""
        if packet == ENVELOPE + self.receipt:
            return self.receipt, ()
        with suppress(Refused):
            reader = Reader(open_notice(self.secret, packet))
            if (kind := reader.take(1)) == ANSWER:
                return read_answer(reader)
            parting = Parting.read(self.host, self.contact.pin.root, self.secret, kind, reader)
            return None, parting.withdrawals
        return None, ()

    def _start(self) -> None:
        self.receipt = self.host.random.draw("nonce", RECEIPT)
        self._make()
        self.backoff, self.called_for = Backoff(self.host.now), False

    def _fitting(self) -> Sequence[str]:
        others = farewell_fields(self.receipt, [], self.host.chain.encode())
        return _fitting(self.withdrawals, len(others) + 64)

    def _make(self) -> None:
        self.chain, mask = self.host.chain, door_mask(self.contact.pin.root)
        fields = farewell_fields(self.receipt, self._fitting(), self.chain.encode())
        body = signed(self.host.key, "farewell", selector(self.secret), fields)
        self.packet = seal_notice(self.secret, mask, self.host.random.draw("nonce", 12), body)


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
