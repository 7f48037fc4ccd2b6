"""Receiving messages, and when one counts as handled."""

import asyncio
import builtins
import time
from dataclasses import dataclass
from typing import Self

from .. import (
    ArtifactEvent,
    FileEvent,
    MessageEvent,
    MessageId,
    Notice,
    RootId,
    ThreadId,
    Untrusted,
)
from .._support import Bytes
from ._artifacts import ArtifactFile
from ._contacts import Contact
from ._files import File
from ._link import Link, Linked, loop_of

# A loop that never awaits is paused for a commit this often, so that a crash repeats little.
_COMMIT_EVERY_SECONDS = 0.02
_NO_BODY = Untrusted(b"")


@dataclass(slots=True, eq=False)
class Message(Linked):
    """A message or a file from a contact."""

    id: MessageId
    sender: Contact
    thread: ThreadId | None
    body: Untrusted
    """Empty for a file."""
    file: File | None

    @property
    def bytes(self) -> builtins.bytes:
        """The exact bytes, for a parser. They are not safe to show."""
        return self.body.as_bytes()

    @property
    def text(self) -> str:
        """The exact text, which is not safe to show. Raises `UnicodeDecodeError` if it is none."""
        return self.body.as_str()

    def for_model(self) -> str:
        """The text, or a file's size and name, quoted so that a model can tell it from orders."""
        if self.file:
            return f"A file of {self.file.size} bytes, named {self.file.name.for_model()}"
        return self.body.for_model()

    def for_person(self) -> str:
        """The same on one line, with invisible characters written as escapes."""
        if self.file:
            return f"A file of {self.file.size} bytes, named {self.file.name.for_person()}"
        return self.body.for_person()

    def reply(self, body: str | Bytes, *, id: str | None = None) -> asyncio.Future[MessageId]:
        """Sends to the sender, in the same thread."""
        return self.sender.send(body, id=id, thread=self.thread)


class Messages:
    """One loop over the messages. Several at once share them out."""

    def __init__(self, link: Link, left: list[int]) -> None:
        """`left` has the notices that earlier loops gave last, before they were left."""
        self._link, self._left = link, left
        self._given: int | None = None
        self._paused_at = time.monotonic()
        self._senders: dict[RootId, Contact] = {}

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Message:
        loop = loop_of(self._link)
        if self._given is not None:
            self._left.append(self._given)
            self._given = None
        while self._left:
            loop.driver.mark_handled(self._left.pop())
            loop.wake()
        if not loop.is_closing and time.monotonic() - self._paused_at > _COMMIT_EVERY_SECONDS:
            await loop.run(lambda _: None)
            self._paused_at = time.monotonic()
        while not loop.is_closing:
            if notice := loop.driver.next_notice():
                self._given = notice.id
                return self._message(notice)
            await loop.next_turn()
            self._paused_at = time.monotonic()
        raise loop.failure or StopAsyncIteration

    def __del__(self) -> None:
        if self._given is not None:
            self._left.append(self._given)

    def _message(self, notice: Notice) -> Message:
        link, event = self._link, notice.event
        if isinstance(event, MessageEvent):
            return Message(link, event.id, self._sender(event.peer), event.thread, event.body, None)
        if isinstance(event, FileEvent):
            file, thread = File._of(link, event.file), event.file.thread
        else:
            assert isinstance(event, ArtifactEvent)
            file, thread = ArtifactFile._of_event(link, event), event.thread
        return Message(link, file.id, self._sender(file.peer), thread, _NO_BODY, file)

    def _sender(self, root: RootId) -> Contact:
        if root not in self._senders:
            self._senders[root] = Contact._of(self._link, root)
        return self._senders[root]
