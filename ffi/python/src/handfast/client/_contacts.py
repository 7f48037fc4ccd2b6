"""Contacts, and all that is sent to one."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Self, TypedDict, Unpack

from .. import (
    Amounts,
    BondState,
    Driver,
    FileOptions,
    Isolation,
    MessageId,
    RootId,
    SendOptions,
    SharedService,
    ShareOptions,
    TaskId,
    TaskOptions,
    Untrusted,
    message_id,
    safety_number,
    thread_id,
)
from .._support import Bytes
from ._asgi import AsgiApp, serve, start
from ._exchange import Exchange
from ._files import Progress, SentFile, Source, send_file
from ._link import Link, Linked, loop_of
from ._tasks import Task, TaskResult
from ._transport import Transport
from ._values import JsonValue, UntrustedJson, to_id, to_json


class DelegateOptions(TypedDict, total=False):
    """The fields of `TaskOptions`."""

    id: TaskId
    resources: Sequence[str]
    upstreams: Sequence[str]
    budget: Amounts
    isolation: Isolation
    deadline: datetime


@dataclass(slots=True, eq=False)
class Contact(Linked):
    """Someone that this agent is, or was, paired with."""

    root: RootId
    """Their identity."""
    name: Untrusted
    """What they call themselves."""

    @property
    def state(self) -> BondState:
        return loop_of(self._link).agent.contact(self.root).state

    @property
    def last_heard(self) -> datetime | None:
        """When this agent last read anything from them."""
        return loop_of(self._link).agent.contact(self.root).last_heard

    @property
    def given_name(self) -> str | None:
        """The name that the person gave them, if any."""
        return loop_of(self._link).agent.given_name(self.root)

    @property
    def former_roots(self) -> list[RootId]:
        """The identities that they had before they recovered. Older agreements name these."""
        status = loop_of(self._link).agent.recovery(self.root)
        return list(status.former) if status else []

    @property
    def safety_number(self) -> str:
        """Sixty digits that both people see alike, unless someone stands between them."""
        return safety_number(loop_of(self._link).agent.root(), self.root)

    def send(
        self, body: str | Bytes, *, id: str | None = None, thread: str | None = None
    ) -> asyncio.Future[MessageId]:
        """Queues a message now. The result is its id, once it is stored.

        `id` and `thread` are ids, or names of your own. The same `id` again sends nothing.
        """
        loop, options = loop_of(self._link), None
        if id is not None or thread is not None:
            options = SendOptions(id=to_id(id, message_id), thread=to_id(thread, thread_id))
        content = body.encode() if isinstance(body, str) else body
        return loop.sent(loop.driver.send(self.root, content, options=options))

    async def send_file(
        self,
        source: Source,
        name: str | None = None,
        progress: Progress | None = None,
        *,
        thread: str | None = None,
    ) -> SentFile:
        """Seals a copy of a file or of bytes into the home, and offers it."""
        options = FileOptions(thread=to_id(thread, thread_id))
        return await send_file(self._link, self.root, source, name, progress, options)

    async def delegate(
        self, capability: str, input: JsonValue | UntrustedJson, **options: Unpack[DelegateOptions]
    ) -> TaskResult:
        """Has their agent do one piece of work, and waits for its result."""
        loop, text, terms = loop_of(self._link), to_json(input), TaskOptions(**options)
        id = await loop.run(lambda it: it.delegate(self.root, capability, text, options=terms))
        return await Task(self._link, loop.agent.root(), self.root, id).wait()

    async def share(
        self, service: str, app: AsgiApp, *, methods: Sequence[str] = (), paths: Sequence[str] = ()
    ) -> None:
        """Serves an ASGI application to them under this name, until the client closes.

        The person is asked the first time, and a no raises `declined`. `methods` and `paths` limit
        what they may request.
        """
        if not callable(app):
            raise TypeError(f"app must be an ASGI application, not {type(app).__name__}")
        options, state = ShareOptions(methods=methods, paths=paths), await start(self._link, app)
        loop = loop_of(self._link)
        await loop.ask_person(lambda agent: agent.share(self.root, service, options=options))
        serve(self._link, self.root, service, app, state)

    async def unshare(self, service: str) -> None:
        """Stops sharing a service with them, and cuts their open requests."""
        await loop_of(self._link).run(lambda agent: agent.unshare(self.root, service))

    async def services(self, *, timeout: float = 30) -> list[SharedService]:
        """Asks what they share with this person. `timeout` is as for `transport`."""
        driver, limit = loop_of(self._link).driver, timedelta(seconds=timeout)
        ask = Exchange(self._link, driver.ask_for_services(self.root, timeout=limit))
        try:
            return list(await ask.until(Driver.take_services))
        finally:
            ask.close()

    def transport(self, service: str, *, timeout: float = 30) -> Any:
        """A transport for `httpx.AsyncClient`, through which their service is at `SERVICE_URL`.

        A request fails once their agent has been silent for `timeout` seconds.
        """
        return Transport(self._link, self.root, service, timeout)

    async def rename(self, name: str) -> None:
        """Asks the person whether to call them `name`, in prompts too. A no raises `declined`."""
        await loop_of(self._link).ask_person(lambda agent: agent.name_contact(self.root, name))

    async def revoke(self) -> None:
        """Ends the bond for good, and tells them."""
        await loop_of(self._link).run(lambda agent: agent.revoke(self.root))

    async def block(self) -> None:
        """Ends the bond without telling them, and ignores them from now on."""
        await loop_of(self._link).run(lambda agent: agent.block(self.root))

    async def unblock(self) -> None:
        """Asks the person whether to lift a block, so that the two can pair again."""
        await loop_of(self._link).ask_person(lambda agent: agent.unblock(self.root))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Contact) and self.root == other.root

    def __hash__(self) -> int:
        return hash(self.root)

    @classmethod
    def _of(cls, link: Link, root: RootId) -> Self:
        return cls(link, root, loop_of(link).agent.contact(root).name)


@dataclass(slots=True, eq=False)
class Contacts(Linked):
    """Everyone that this agent is, or was, paired with, in the order first met."""

    def get(self, text: str | Untrusted) -> Contact | None:
        """The live contact with this identity, or this name in any case or spacing.

        Anyone can choose any name, so two that fit raise `ambiguous_contact`.
        """
        found = loop_of(self._link).agent.find_contact(text)
        return Contact(self._link, found.peer, found.name) if found else None

    def __iter__(self) -> Iterator[Contact]:
        contacts = loop_of(self._link).agent.contacts()
        return (Contact(self._link, contact.peer, contact.name) for contact in contacts)

    def __len__(self) -> int:
        return len(loop_of(self._link).agent.contacts())


def root_of(contact: object) -> RootId:
    if not isinstance(contact, Contact):
        raise TypeError(f"a contact must be one from me.contacts, not {type(contact).__name__}")
    return contact.root
