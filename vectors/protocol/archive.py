"""history.md, "The archive" and "Reading and changing".

Records are private, so here a closed thing stays in the agent's one record, out of every table,
and its body only proves that the host has kept it.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from .bond import Bond
from .codec import Reader
from .errors import Refused, require
from .history import History, Thing
from .identity import Root
from .suite import sha256

BODIES, IN_MEMORY, UNASKED = "log/.archive/", 512, 1024

Read = Callable[[Bond, Reader], None]


@dataclass
class Entry:
    thing: Thing
    body: bytes
    kept: list[tuple[Root, Read, bytes]] = field(default_factory=list)
    """Who wrote about it while it was closed, with what reads that, and the message."""


class Archive:
    def __init__(self, history: History) -> None:
        self.history, self.book, self.host = history, history.book, history.gate.host
        self.entries: dict[str, Entry] = {}
        self.finished: list[Thing] = []
        self.unwritten: dict[str, bytes] = {}

    def look(self) -> dict[str, bytes]:
        """Moves what has long finished, and gives the new bodies. This looks at every batch."""
        self._release_changed()
        opened = {entry.thing for entry in self.entries.values()}
        found = [one for one in self.history.things() if one.is_finished and one not in opened]
        known, still = set(self.finished), set(found)
        noticed = [thing for thing in self.finished if thing in still]
        self.finished = noticed + [thing for thing in found if thing not in known]
        leaving = noticed[: max(0, len(self.finished) - IN_MEMORY)]
        for thing in leaving:
            if not self._stays(thing):
                self._move(thing)
        bodies, self.unwritten = self.unwritten, {}
        return bodies

    def open(self, bodies: dict[str, bytes]) -> list[Thing]:
        self._release_changed()
        given = {key: entry for key, entry in self._live() if key in bodies}
        require(all(bodies[key] == entry.body for key, entry in given.items()), "store_damaged")
        for key, entry in self._live():
            if key not in given:
                self.history.close(entry.thing, key)
        for entry in given.values():
            self.history.reopen(entry.thing)
            kept, entry.kept = entry.kept, []
            for sender, read, message in kept:
                with suppress(Refused):
                    read(self.book.live(sender), Reader(message))
        return [entry.thing for entry in given.values()]

    def pack(self, bodies: dict[str, bytes]) -> None:
        """For a new store, which needs every body."""
        require(all(key in bodies for key, _ in self._live()), "invalid_argument")
        self.unwritten = bodies

    def awaited(self) -> list[str]:
        return [key for key, entry in self._live() if entry.kept]

    def keeping(self, read: Read, bond: Bond, reader: Reader) -> None:
        """Reads a message, or keeps it if it is about a thing that is closed."""
        sender, message = bond.contact.pin.root, reader.rest()
        try:
            read(bond, Reader(message))
        except Refused as refusal:
            if refusal.code != "archived":
                raise
            entry = self.entries[key := str(refusal.details["key"])]
            require(sender in entry.thing.consent.terms.roots, "unknown_agreement")
            if (sender, read, message) not in entry.kept:
                entry.kept.append((sender, read, message))
                self.host.report("archive_needed", key=key)

    def _live(self) -> Iterable[tuple[str, Entry]]:
        deleted = self.book.deleted
        return sorted((k, e) for k, e in self.entries.items() if e.thing.context not in deleted)

    def _release_changed(self) -> None:
        for key, entry in self._live():
            if entry.thing not in self.history.closed and _body(entry.thing) != entry.body:
                del self.entries[key]

    def _stays(self, thing: Thing) -> bool:
        consent = thing.consent
        if not (consent.is_approved and consent.me in consent.withdrawn):
            return False
        asked = any(map(consent.gate.is_waiting, consent.withdrawal_items.values()))
        return asked or bool(consent.out_of_touch)

    def _move(self, thing: Thing) -> None:
        key = BODIES + sha256(self.host.mask + thing.context.encode())[:16].hex()
        self.finished.remove(thing)
        self.history.close(thing, key)
        if (contact := thing.unasked_by) and UNASKED <= sum(
            entry.thing.unasked_by == contact for entry in self.entries.values()
        ):
            self.history.forget(thing)
        else:
            self.entries[key] = Entry(thing, _body(thing))
            self.unwritten[key] = self.entries[key].body


def as_page(things: Sequence[Thing]) -> dict[str, list[object]]:
    page: dict[str, list[object]] = {"agreements": [], "negotiations": [], "tasks": []}
    for thing in things:
        page[thing.context.partition("/")[0] + "s"].append(thing.status())
    return page


def _body(thing: Thing) -> bytes:
    return sha256(repr((thing.status(), thing.consent.withdrawals)).encode())
