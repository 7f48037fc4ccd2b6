"""A store, used from a thread of its own so that a commit never blocks the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from secrets import token_bytes, token_hex
from typing import TypeVar

from .. import Agent, Batch, ErrorCode, HandfastError, Record
from ..stores import Store, StoredAgent
from ..stores._store import attempt
from ._disk import read_or_create, sync_folder

_T = TypeVar("_T")


class Storage:
    def __init__(self, store: Store, key_file: Path, key: bytes, *, is_own: bool) -> None:
        self._store, self.key, self._is_own = store, key, is_own
        self._key_file, self._next_keys = key_file, key_file.with_name("next-keys")
        self._thread = ThreadPoolExecutor(1, "handfast-store")

    async def revision(self) -> int:
        return await self._off_loop(self._store.revision)

    async def create(self, make: Callable[[bytes], Agent]) -> None:
        await self._off_loop(lambda: StoredAgent.create(self._store, self.key, make(self.key)))

    async def load(self) -> Agent:
        """Also completes a recovery that was cut short."""
        records = await self.records()
        for path in self._next_keys.glob("*"):
            try:
                key = path.read_bytes()
            except FileNotFoundError:
                continue
            if len(key) == 32 and (agent := _load_if_it_fits(key, records)):
                # Another process may have put it in its place.
                with suppress(FileNotFoundError):
                    path.replace(self._key_file)
                sync_folder(self._key_file.parent)
                self.key = key
                return agent
        self.key = self._key_file.read_bytes()
        return Agent.load_for_driver(self.key, records)

    async def keep_next_key(self) -> bytes:
        """A fresh store key, under a name of its own so that no other recovery replaces it."""

        def keep() -> bytes:
            self._next_keys.mkdir(0o700, exist_ok=True)
            sync_folder(self._key_file.parent)
            return read_or_create(self._next_keys / token_hex(8), token_bytes(32))

        return await self._off_loop(keep)

    async def records(self) -> Sequence[Record]:
        return await self._off_loop(self._store.records)

    async def all_records(self) -> list[Record]:
        records, after = list(await self.records()), ""
        while page := await self.log_page(after, 4096):
            records += page
            after = page[-1].key
        return records

    async def write_alone(self, batch: Batch) -> None:
        """Raises `store_conflict` if a client has written meanwhile."""
        await self._off_loop(lambda: self._store.write(batch))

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


def _load_if_it_fits(key: bytes, records: Sequence[Record]) -> Agent | None:
    try:
        return Agent.load_for_driver(key, records)
    except HandfastError as error:
        if error.code != ErrorCode.STORE_KEY:
            raise
        return None
