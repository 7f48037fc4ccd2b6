"""What happens besides messages. Bad news is logged, and a program can follow all of it."""

import asyncio
from collections.abc import Callable
from typing import Self, TypeAlias
from weakref import WeakSet

from .. import BondEndedEvent, ErrorCode, Event, TaskChangedEvent, Trouble
from ._errors import log

News: TypeAlias = Event | Trouble
OnTrouble: TypeAlias = Callable[[News], object]

_WARNINGS = {
    "undelivered": "messages were not delivered, and will not be sent again",
    "agreement_undelivered": "part of an agreement did not reach one of its parties",
    "refused": "something that a contact sent was refused",
    "gap": "messages from a contact are lost, since the store has forgotten them",
    "forked": "a store has forgotten messages that it sent, so some may be missing",
    "outbox_overflowed": "a step of a negotiation or task was dropped, since the outbox is full",
    "pairing_failed": "a pairing failed",
    "restored": "the agent was restored from a backup",
}


class Newsroom:
    def __init__(self, on_trouble: OnTrouble | None) -> None:
        self._on_trouble = on_trouble
        self._readers: WeakSet[NewsReader] = WeakSet()
        self._has_ended = False

    def publish(self, news: News) -> None:
        for reader in self._readers:
            reader.add(news)
        if not (warning := _warning(news)):
            return
        if not self._on_trouble:
            log.warning("%s", warning)
            return
        try:
            self._on_trouble(news)
        except Exception:
            log.exception("on_trouble failed on this: %s", warning)

    def reader(self) -> "NewsReader":
        reader = NewsReader()
        self._readers.add(reader)
        if self._has_ended:
            reader.add(None)
        return reader

    def end(self) -> None:
        self._has_ended, self._on_trouble = True, None
        for reader in self._readers:
            reader.add(None)


class NewsReader:
    """All the news since it was made, until the client closes."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[News | None] = asyncio.Queue()

    def add(self, news: News | None) -> None:
        self._queue.put_nowait(news)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> News:
        if news := await self._queue.get():
            return news
        self.add(None)
        raise StopAsyncIteration


def _warning(news: News) -> str | None:
    if isinstance(news, Trouble):
        return news.message.for_person()
    if isinstance(news, BondEndedEvent) and news.by_peer:
        return f"a contact ended the bond: {news.peer}"
    if isinstance(news, TaskChangedEvent):
        task = news.status
        if task.fault == ErrorCode.NOT_OFFERED and not task.is_final:
            return f"a task waits, since its worker does not offer that capability yet: {task.id}"
    # An event's `repr` holds none of a peer's text.
    return f"{_WARNINGS[news.type]}: {news!r}" if news.type in _WARNINGS else None
