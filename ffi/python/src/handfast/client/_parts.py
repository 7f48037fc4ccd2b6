"""The sealed parts of files that are being sent, as `parts/<file id>/<number>` in the home."""

import asyncio
import shutil
import time
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from .. import Agent, FilePart, Luggage, MessageId
from ._disk import sync_file, sync_folder

_T = TypeVar("_T")

# A younger folder may be one that another process is still sealing.
_STRAY_AFTER_SECONDS = 24 * 60 * 60


class Parts:
    def __init__(self, home: Path) -> None:
        self._folder = home / "parts"
        # One thread, so that a deletion never overtakes a write.
        self._thread = ThreadPoolExecutor(1, "handfast-parts")

    async def keep(self, file: MessageId, number: int, sealed: bytes) -> None:
        def write() -> None:
            (self._folder / file).mkdir(0o700, parents=True, exist_ok=True)
            with (self._folder / file / str(number)).open("wb") as part:
                part.write(sealed)
                sync_file(part)

        await self._off_loop(write)

    async def sync(self, file: MessageId) -> None:
        def sync_folders() -> None:
            for folder in self._folder / file, self._folder, self._folder.parent:
                if folder.exists():
                    sync_folder(folder)

        await self._off_loop(sync_folders)

    async def read(self, part: FilePart) -> bytes:
        return await self._off_loop((self._folder / part.file / str(part.number)).read_bytes)

    async def pack(self, agent: Agent) -> list[Luggage]:
        """For a handover's luggage. A part that is gone fails its file at the new host."""
        luggage = []
        for part in agent.parts_to_carry():
            with suppress(FileNotFoundError):
                luggage.append(Luggage(key=part.hash, value=await self.read(part)))
        return luggage

    async def unpack(self, agent: Agent, luggage: Iterable[Luggage]) -> None:
        carried = {it.key: it.value for it in luggage}
        for part in agent.parts_to_carry():
            if part.hash in carried:
                await self.keep(part.file, part.number, carried[part.hash])
                await self.sync(part.file)

    def discard(self, file: MessageId) -> None:
        # What cannot be deleted now is swept at a later start.
        self._thread.submit(shutil.rmtree, self._folder / file, ignore_errors=True)

    def sweep(self, wanted: Collection[MessageId]) -> None:
        """Deletes what a crash left behind."""

        def delete_strays() -> None:
            for folder in self._folder.glob("*"):
                is_old = time.time() - folder.stat().st_mtime > _STRAY_AFTER_SECONDS
                if is_old and folder.name not in wanted:
                    shutil.rmtree(folder, ignore_errors=True)

        self._thread.submit(delete_strays)

    async def flush(self) -> None:
        """Waits for the deletions that were asked for."""
        await self._off_loop(lambda: None)

    async def _off_loop(self, work: Callable[[], _T]) -> _T:
        return await asyncio.wrap_future(self._thread.submit(work))
