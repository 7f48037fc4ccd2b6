"""Moving to another host, recovering after a theft, and restoring a backup.

Each works on a home that no client has open.
"""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, Unpack

from .. import (
    Agent,
    ErrorCode,
    Remedy,
    chain_root,
    hand_over_store,
    handover_luggage,
    handover_prompt,
    handover_request,
    public_key,
    recover_store,
    restore_store,
)
from ..stores import Store
from ._approver import Answer, Approver, LeafRequest, Question, relay_of
from ._client import Client
from ._connect import Connecting, connect
from ._errors import refusal
from ._home import (
    admit,
    check_newcomer,
    folder_of,
    has_history,
    new_options,
    no_identity,
    open_storage,
)
from ._link import loop_of
from ._news import OnTrouble
from ._parts import Parts
from ._racing import unless
from ._storage import Storage
from ._values import resolved


class ConnectOptions(TypedDict, total=False):
    """Those of `connect`."""

    store: Store | None
    shared_store: bool
    allow_local_addresses: bool
    on_trouble: OnTrouble | None


def take_over(
    home: str | os.PathLike[str],
    fetch: Callable[[bytes], bytes | Awaitable[bytes]],
    *,
    name: str,
    relay: str,
    approver: Approver,
    **options: Unpack[ConnectOptions],
) -> Connecting:
    """On the new host: makes an agent in the empty `home` from all that the old host holds.

    `fetch` gets a request to take to `hand_over` on the old host, and gives what that returns. The
    approver must hold the person's root. It is shown what the old host says that they have.
    """

    async def arrive(folder: Path, storage: Storage) -> None:
        check_newcomer(approver, name, relay)
        key = secrets.token_bytes(32)
        leaf = LeafRequest(folder, name, relay, public_key(key), None, is_move=True)
        chain = await approver.issue(leaf)
        handover = await resolved(fetch(handover_request(chain, key)))
        summary = Question(folder, chain_root(chain), handover_prompt(chain, key, handover))
        if isinstance(signature := await approver.answer(summary), Answer):
            reason = "the person did not sign the summary, so nothing was taken over"
            raise refusal(ErrorCode.DECLINED, reason, Remedy.ASK_PERSON)
        await admit(chain, key)
        settings = new_options(options.get("allow_local_addresses", False))
        settings = replace(settings, store_key=storage.key)
        with Agent.from_handover(chain, key, handover, signature, options=settings) as agent:
            await Parts(folder).unpack(agent, handover_luggage(key, handover))
            await storage.create(lambda _: agent)

    return _connect_after(arrive, home, approver, options, is_new=True)


async def hand_over(
    home: str | os.PathLike[str],
    request: bytes,
    *,
    store: Store | None = None,
    leave_files: bool = False,
) -> bytes:
    """On the old host: answers the request of `take_over` with the person's whole state.

    Only the new host can open it. From then on this home refuses to connect, with `handed_over`.
    It refuses if contacts have yet to fetch over 500 MB of files. With `leave_files` it goes ahead,
    and those that do not fit fail unless the folder `parts` is copied into the new home.
    """
    async with _opened(folder := folder_of(home), store) as storage:
        with await storage.load() as agent:
            luggage = await Parts(folder).pack(agent)
        records = await storage.all_records()
        departure = hand_over_store(storage.key, records, request, luggage, leave_files)
        await storage.write_alone(departure.batch)
        return departure.handover


def recover(
    home: str | os.PathLike[str], *, approver: Approver, **options: Unpack[ConnectOptions]
) -> Connecting:
    """Ends a stolen copy of this home's agent, and connects. Contacts and agreements stay.

    A thief who can open the root key can still act as the person.
    """

    async def replace_keys(folder: Path, storage: Storage) -> None:
        if await asyncio.to_thread(has_history, folder):
            reason = f"{folder} has the terminal agent's history; run `handfast recover`"
            raise refusal(ErrorCode.INVALID_ARGUMENT, reason)
        with await storage.load() as agent:
            old, key = agent.chain(), secrets.token_bytes(32)
        approver.check_relay(relay_of(old))
        leaf = LeafRequest.after(folder, old, relay_of(old), key)
        chain = await approver.issue(replace(leaf, is_recovery=True))
        fresh = await storage.keep_next_key()
        # Another recovery may have ended while the person was asked.
        (await storage.load()).close()
        records = await storage.all_records()
        await storage.write_alone(recover_store(storage.key, records, chain, key, fresh))

    return _connect_after(replace_keys, home, approver, options)


def restore(
    home: str | os.PathLike[str], *, approver: Approver, **options: Unpack[ConnectOptions]
) -> Connecting:
    """Connects for the first time with a home that was put back from a backup."""

    async def discard_keys(_: Path, storage: Storage) -> None:
        await storage.write_alone(restore_store(storage.key, await storage.records()))

    return _connect_after(discard_keys, home, approver, options, has_new_leaf=False)


def _connect_after(
    change: Callable[[Path, Storage], Awaitable[None]],
    home: str | os.PathLike[str],
    approver: Approver,
    options: ConnectOptions,
    *,
    is_new: bool = False,
    has_new_leaf: bool = True,
) -> Connecting:
    folder = folder_of(home)

    async def start() -> Client:
        async with _opened(folder, options.get("store"), is_new=is_new) as storage:
            await change(folder, storage)
        client = await connect(folder, approver=approver, **options)
        if has_new_leaf:
            # A client that starts asks the person to confirm what the old leaf signed.
            loop = loop_of(client._link)
            await unless(loop.until(lambda _: None), loop.errands.join())
        return client

    return Connecting(start)


@asynccontextmanager
async def _opened(
    home: Path, store: Store | None, *, is_new: bool = False
) -> AsyncIterator[Storage]:
    storage = await asyncio.to_thread(open_storage, home, store, may_create=is_new)
    try:
        if await storage.revision():
            # This settles which key is the store's.
            with await storage.load() as agent:
                if is_new:
                    agent.refuse_take_over()
        elif not is_new:
            raise no_identity(home)
        yield storage
    finally:
        await storage.close()
