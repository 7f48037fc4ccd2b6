"""Opening a client."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Generator
from contextlib import AsyncExitStack
from typing import Any

from .. import Driver, DriverOptions, ErrorCode, HandfastError
from ..stores import Store
from ._approver import Approver, relay_of
from ._asking import Asking
from ._client import Client
from ._home import folder_of, make_identity, no_identity, open_storage
from ._http import Http
from ._link import Link
from ._loop import Loop
from ._news import Newsroom, OnTrouble
from ._parts import Parts


class Connecting:
    """Use it with `async with`, or await it and call `close` yourself."""

    def __init__(self, start: Callable[[], Awaitable[Client]]) -> None:
        self._start = start

    def __await__(self) -> Generator[Any, None, Client]:
        return self._start().__await__()

    async def __aenter__(self) -> Client:
        self._client = await self._start()
        return self._client

    async def __aexit__(self, *exception: object) -> None:
        await self._client.close()


def connect(
    home: str | os.PathLike[str],
    *,
    approver: Approver,
    name: str | None = None,
    relay: str | None = None,
    store: Store | None = None,
    shared_store: bool = False,
    allow_local_addresses: bool = False,
    on_trouble: OnTrouble | None = None,
) -> Connecting:
    """Opens the identity in the folder `home`, or makes one from `name` and `relay`.

    Args:
        approver: Holds the person's key, and asks them each question.
        relay: Where the mailbox is. For an identity that exists, another is `wrong_relay`.
        store: Takes the place of the home's SQLite file. It is used from other threads.
        shared_store: Looks every second for what other processes have written.
        allow_local_addresses: Lets a new identity's contacts have other relays that are not public.
        on_trouble: Gets each `Trouble` and each event that is bad news, in place of the log.
    """
    folder = folder_of(home)

    async def start() -> Client:
        async with AsyncExitStack() as unless_opened:
            may_create = name is not None and relay is not None
            storage = await asyncio.to_thread(open_storage, folder, store, may_create=may_create)
            unless_opened.push_async_callback(storage.close)
            if is_new := not await storage.revision():
                if name is None or relay is None:
                    raise no_identity(folder)
                await make_identity(folder, storage, approver, name, relay, allow_local_addresses)
            agent = await storage.load()
            approver.check_relay(relay_of(agent.chain()))
            try:
                approver.check_root(folder, agent.root())
            except HandfastError as error:
                if error.code != ErrorCode.ROOT_REQUIRED or not agent.approvers():
                    raise
            driver = Driver(agent, options=DriverOptions(relay=relay, shared_store=shared_store))
            unless_opened.pop_all()

        loop = Loop(agent, driver, storage, Http(), Parts(folder), Newsroom(on_trouble))
        loop.parts.sweep({file.id for file in agent.files() if file.outgoing})
        (asking := Asking(loop, approver, folder)).start()
        if is_new:
            try:
                await asking.welcome()
            except asyncio.CancelledError:
                await loop.close()
                raise
        return Client(Link(loop))

    return Connecting(start)
