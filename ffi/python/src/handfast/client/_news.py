"""What happens besides messages. Bad news is logged, and a program can follow all of it."""

import asyncio
from collections.abc import Callable
from typing import Self, TypeAlias
from weakref import WeakSet

from .. import Event, Trouble
from ._errors import log

News: TypeAlias = Event | Trouble
OnTrouble: TypeAlias = Callable[[News], object]


class Newsroom:
    def __init__(self, on_trouble: OnTrouble | None) -> None:
        self._on_trouble = on_trouble
        self._readers: WeakSet[NewsReader] = WeakSet()
        self._has_ended = False

    def publish(self, news: News) -> None:
        for reader in self._readers:
            reader.add(news)

    def warn(self, news: News, warning: str) -> None:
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
