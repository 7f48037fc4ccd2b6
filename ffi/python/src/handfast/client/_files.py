"""Sending and fetching files, a part at a time."""

import asyncio
import io
import itertools
import os
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self, TypeAlias

from .. import (
    Agent,
    Digest,
    ErrorCode,
    FileOptions,
    FileState,
    FileStatus,
    FileWriter,
    HandfastError,
    MessageId,
    Remedy,
    RootId,
    Untrusted,
    check_file_size,
    safe_file_name,
)
from ._disk import sync_file, sync_folder
from ._errors import refusal
from ._link import Link, Linked, loop_of
from ._parts import Parts

Progress: TypeAlias = Callable[[int, int], object]
"""Is given the bytes that are done, and the total."""
Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview

_READ_AT_ONCE = 1 << 20


@dataclass(slots=True, eq=False)
class _Described(Linked):
    peer: RootId
    id: MessageId
    name: Untrusted
    """The sender's text, and never a path."""
    size: int
    hash: Digest
    """The SHA-256 of the content."""

    @classmethod
    def _of(cls, link: Link, status: FileStatus) -> Self:
        return cls(link, status.peer, status.id, status.name, status.size, status.hash)


@dataclass(slots=True, eq=False)
class File(_Described):
    """A file that a contact sent. Its content is fetched when you ask for it."""

    async def save(self, to: str | os.PathLike[str], progress: Progress | None = None) -> Path:
        """Writes it to a path, or into a folder under a safe name that is not taken."""
        target = Path(to).expanduser()
        is_folder = target.is_dir() or os.fspath(to).endswith(("/", os.sep))
        folder = target if is_folder else target.parent
        folder.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=folder, prefix=".handfast-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                async with aclosing(self._chunks()) as chunks:
                    async for chunk in chunks:
                        await asyncio.to_thread(file.write, chunk)
                        if progress:
                            progress(file.tell(), self.size)
                await asyncio.to_thread(sync_file, file)
            if is_folder:
                target = _reserve(folder / safe_file_name(self.name).as_str())
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
        await asyncio.to_thread(sync_folder, folder)
        self._mark_stored()
        return target

    async def read(self) -> bytes:
        """The whole content. The sender chose its `size`, so look at that first."""
        content = b"".join([chunk async for chunk in self])
        self._mark_stored()
        return content

    def __aiter__(self) -> AsyncIterator[bytes]:
        """The content in chunks of under 1 MiB. Discard them all if the loop raises."""
        return self._chunks()

    def _mark_stored(self) -> None:
        loop = loop_of(self._link)
        loop.driver.mark_stored(self.peer, self.id)
        loop.wake()

    async def _chunks(self) -> AsyncGenerator[bytes, None]:
        loop = loop_of(self._link)
        ticket = await loop.until(lambda agent: loop.driver.fetch_file(agent, self.peer, self.id))
        try:
            loop.wake()
            while True:
                chunk = await loop.until(lambda _: loop.driver.take_chunk(ticket))
                loop.wake()
                yield chunk.bytes
                if chunk.is_last:
                    return
        finally:
            loop.driver.cancel(ticket)
            loop.wake()


@dataclass(slots=True, eq=False)
class SentFile(_Described):
    """A file whose offer is stored."""

    async def delivered(self, progress: Progress | None = None) -> None:
        """Waits until the contact has fetched all of it."""
        reported = None

        def is_fetched(agent: Agent) -> bool | None:
            nonlocal reported
            status = agent.sent_file(self.peer, self.id)
            if status.state == FileState.FAILED:
                reason = "the contact refused the file, or the bond has ended"
                raise refusal(ErrorCode.UNKNOWN_FILE, reason, Remedy.DISCARD)
            # A contact may be fetching it a second time.
            done = self.size if status.state == FileState.FETCHED else status.transferred
            if progress and done != reported:
                reported = done
                progress(done, self.size)
            return status.state == FileState.FETCHED or None

        await loop_of(self._link).until(is_fetched)

    async def delete(self) -> None:
        """Deletes it here and at the relay, so that the contact can no longer fetch it."""
        await loop_of(self._link).run(lambda agent: agent.forget_file(self.peer, self.id, True))


async def send_file(
    link: Link,
    peer: RootId,
    source: Source,
    name: str | None,
    progress: Progress | None,
    options: FileOptions,
) -> SentFile:
    loop = loop_of(link)
    loop.check_running()
    content, own_name = _open(source)
    with content, FileWriter() as writer:
        id = writer.id()
        try:
            await _seal(content, writer, loop.parts, progress)
            name = own_name if name is None else name
            sent = loop.sent(loop.driver.send_file(peer, writer, name, options=options))
        except BaseException:
            loop.parts.discard(id)
            raise

    def discard_if_refused(_: object) -> None:
        if isinstance(sent.exception(), HandfastError) and not loop.failure:
            loop.parts.discard(id)

    sent.add_done_callback(discard_if_refused)
    await asyncio.shield(sent)
    return SentFile._of(link, await loop.until(lambda agent: agent.sent_file(peer, id)))


def _open(source: Source) -> tuple[IO[bytes], str]:
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(source), "file"
    path = Path(source).expanduser()
    return path.open("rb"), os.fsencode(path.name).decode(errors="replace")


async def _seal(
    content: IO[bytes], writer: FileWriter, parts: Parts, progress: Progress | None
) -> None:
    size = content.seek(0, os.SEEK_END)
    check_file_size(size)
    content.seek(0)
    numbers = itertools.count()
    while True:
        piece = await asyncio.to_thread(content.read, _READ_AT_ONCE)
        for sealed in writer.push(piece) if piece else writer.finish():
            await parts.keep(writer.id(), next(numbers), sealed)
        if not piece:
            return await parts.sync(writer.id())
        if progress:
            progress(content.tell(), size)


def _reserve(wanted: Path) -> Path:
    """Makes an empty file under the first free name, such as `plan (2).txt`."""
    path, number = wanted, 1
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        number += 1
        path = wanted.with_stem(f"{wanted.stem} ({number})")
