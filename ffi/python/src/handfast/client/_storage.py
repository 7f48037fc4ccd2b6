"""A store, used from a thread of its own so that a commit never blocks the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .. import Agent, Batch, Record
from ..stores import Store, StoredAgent
from ..stores._store import attempt

_T = TypeVar("_T")


class Storage:
    def __init__(self, store: Store, key: bytes, *, is_own: bool) -> None:
        self._store, self._key, self._is_own = store, key, is_own
        self._thread = ThreadPoolExecutor(1, "handfast-store")

    async def revision(self) -> int:
        return await self._off_loop(self._store.revision)

    async def create(self, make: Callable[[bytes], Agent]) -> None:
        await self._off_loop(lambda: StoredAgent.create(self._store, self._key, make(self._key)))

    async def load(self) -> Agent:
        return Agent.load(self._key, await self._off_loop(self._store.records))

    async def log_page(self, after: str, limit: int) -> Sequence[Record]:
        return await self._off_loop(lambda: self._store.log_page(after, limit))

    async def write(self, batch: Batch) -> bool:
        """False if another process wrote this revision first."""
        return await self._off_loop(lambda: attempt(self._store, batch))

    async def close(self) -> None:
        """Waits for a write that is under way. A store that the host brought stays open."""
        closing = self._thread.submit(self._store.close if self._is_own else lambda: None)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closing))

    async def _off_loop(self, work: Callable[[], _T]) -> _T:
        return await asyncio.wrap_future(self._thread.submit(work))
