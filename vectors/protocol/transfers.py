"""files.md, "Messages": the files that an agent sent or was sent."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from .bond import Bond, Contact
from .codec import DAY, Reader, u8, u32
from .errors import require
from .files import PART, Offer
from .frames import Content, content
from .host import Expiry, Fields, Host
from .identity import Root

STORED = 2**32 - 1

Name = tuple[Root, bytes, bool]
"""The peer, the id, and whether this agent sent it."""


@dataclass(frozen=True)
class FileOptions:
    thread: bytes | None = None
    attachment: bool = False


@dataclass
class Transfer:
    thread: bytes | None
    offer: Offer
    expires_at: int
    state: str = "offered"
    next: int = 0

    def may_want(self, next_part: int) -> bool:
        return next_part <= len(self.offer.parts) or next_part == STORED


def wanted(file: bytes, next_part: int) -> bytes:
    return u8(Content.FILE_WANTED) + file + u32(next_part)


class Transfers:
    def __init__(self, host: Host, contacts: dict[Root, Contact]) -> None:
        self.host, self.contacts = host, contacts
        self.all: dict[Name, Transfer] = {}

    def usable(self, name: Name) -> Transfer:
        require(name in self.all and self.all[name].state != "failed", "unknown_file")
        return self.all[name]

    def status(self, name: Name) -> Fields:
        require(name in self.all, "unknown_file")
        transfer, offer = self.all[name], self.all[name].offer
        return dict(zip(("peer", "id", "outgoing"), name, strict=True)) | {
            "thread": transfer.thread,
            "name": offer.name,
            "size": offer.size,
            "hash": offer.hash,
            "state": transfer.state,
            "transferred": min(transfer.next * PART, offer.size),
            "expires_at": transfer.expires_at,
        }

    def send(self, bond: Bond, file: bytes, thread: bytes | None, offer: Offer) -> None:
        require(bond.finished_at is None, "bond_ended")
        name = bond.contact.pin.root, file, True
        if self._is_repeat(name, thread, offer):
            return
        require(not any(known[1:] == name[1:] for known in self.all), "id_reused")
        dropped = self._room(name, offer)
        require(thread not in bond.closed_threads, "thread_closed")
        message = content(Content.FILE, file, thread, offer.encode())
        bond.stream.check_room(message)
        self._keep(name, thread, offer, dropped)
        bond.queue(message)

    def want(self, bond: Bond, file: bytes, next_part: int) -> None:
        transfer = self.usable((bond.contact.pin.root, file, False))
        require(transfer.may_want(next_part), "invalid_argument")
        self._advance(transfer, next_part)
        bond.queue(wanted(file, next_part))

    def receive_offer(self, bond: Bond, reader: Reader) -> None:
        file, thread = reader.take(16), reader.option(lambda r: r.take(16))
        require(bond.finished_at is None, "bond_ended")
        require(bond.permissions.artifacts, "not_permitted")
        require(thread not in bond.closed_threads, "thread_closed")
        name, offer = (bond.contact.pin.root, file, False), Offer.read(reader)
        if not self._is_repeat(name, thread, offer):
            self._keep(name, thread, offer, self._room(name, offer))
            if not offer.attachment:
                self.host.report("file", file=self.status(name))

    def receive_wanted(self, bond: Bond, reader: Reader) -> None:
        file, next_part = reader.take(16), reader.u32()
        reader.end()
        transfer = self.usable((bond.contact.pin.root, file, True))
        require(transfer.may_want(next_part), "malformed")
        self._advance(transfer, next_part)

    def delivered(self, bond: Bond, message: bytes) -> None:
        transfer = self.all.get((bond.contact.pin.root, message[1:17], True))
        if transfer and transfer.state == "offered":
            transfer.expires_at = self.host.now + 30 * DAY

    def refused(self, bond: Bond, message: bytes) -> None:
        self._fail((bond.contact.pin.root, message[1:17], message[0] == Content.FILE))

    def end_bond(self, peer: Root) -> None:
        for name in [name for name in self.all if name[0] == peer]:
            self._fail(name)

    def cut_timers(self) -> None:
        for transfer in self.all.values():
            if self.host.is_valid and transfer.expires_at > self.host.now + 31 * DAY:
                transfer.expires_at = self.host.now + 30 * DAY

    def expiries(self) -> Iterator[Expiry]:
        for name, transfer in self.all.items():
            yield transfer.expires_at, partial(self._run_out, name)

    def _run_out(self, name: Name) -> None:
        peer, file, outgoing = name
        if outgoing and self.all[name].state == "offered" and self._is_in_outbox(peer, file):
            self.all[name].expires_at = self.host.now + 30 * DAY
        else:
            del self.all[name]

    def _is_in_outbox(self, peer: Root, file: bytes) -> bool:
        bond = self.contacts[peer].bond if peer in self.contacts else None
        head = u8(Content.FILE) + file
        return bool(bond and any(m.content.startswith(head) for m in bond.stream.outbox))

    def _is_repeat(self, name: Name, thread: bytes | None, offer: Offer) -> bool:
        known = self.all.get(name)
        require(not known or (known.thread, known.offer) == (thread, offer), "id_reused")
        return bool(known)

    def _room(self, name: Name, offer: Offer) -> list[Name]:
        """The files that must go to make room for this one."""
        kept = {other: t for other, t in self.all.items() if other[::2] == name[::2]}
        spare = sorted((t.expires_at, other) for other, t in kept.items() if t.state != "offered")
        parts = len(offer.parts) + sum(len(t.offer.parts) for t in kept.values())
        dropped: list[Name] = []
        while len(kept) - len(dropped) >= 1024 or parts > 262_144:
            require(spare, "table_full")
            dropped.append(spare.pop(0)[1])
            parts -= len(kept[dropped[-1]].offer.parts)
        return dropped

    def _keep(self, name: Name, thread: bytes | None, offer: Offer, dropped: list[Name]) -> None:
        for other in dropped:
            del self.all[other]
        self.all[name] = Transfer(thread, offer, self.host.now + 30 * DAY)

    def _advance(self, transfer: Transfer, next_part: int) -> None:
        transfer.next = next_part
        if next_part >= len(transfer.offer.parts):
            transfer.state = "fetched"
        if next_part == STORED:
            transfer.expires_at = min(transfer.expires_at, self.host.now + DAY)

    def _fail(self, name: Name) -> None:
        if (transfer := self.all.get(name)) and transfer.state == "offered":
            transfer.state, transfer.expires_at = "failed", self.host.now + DAY
        else:
            self.all.pop(name, None)
