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
    folder = folder_of(home)

    async def start() -> Client:
        async with _opened(folder, options.get("store"), is_new=True) as storage:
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
            await storage.create(
                lambda store_key: Agent.from_handover(
                    chain, key, handover, signature, options=replace(settings, store_key=store_key)
                )
            )
        return await _confirmed(await connect(folder, approver=approver, **options))

    return Connecting(start)


async def hand_over(
    home: str | os.PathLike[str],
    request: bytes,
    *,
    store: Store | None = None,
    leave_files: bool = False,
) -> bytes:
    """On the old host: answers the request of `take_over` with the person's whole state.

    Only the new host can open it. From then on this home refuses to connect, with `handed_over`.
    It refuses while a contact has yet to fetch a file. With `leave_files` it goes ahead, and that
    file fails unless the folder `parts` is copied into the new home.
    """
    async with _opened(folder_of(home), store) as storage:
        departure = hand_over_store(storage.key, await storage.all_records(), request, leave_files)
        await storage.write_alone(departure.batch)
        return departure.handover


def recover(
    home: str | os.PathLike[str], *, approver: Approver, **options: Unpack[ConnectOptions]
) -> Connecting:
    """Ends a stolen copy of this home's agent, and connects. Contacts and agreements stay.

    A thief who can open the root key can still act as the person.
    """
    folder = folder_of(home)

    async def start() -> Client:
        async with _opened(folder, options.get("store")) as storage:
            if await asyncio.to_thread(has_history, folder):
                reason = f"{folder} has the terminal agent's history; run `handfast recover`"
                raise refusal(ErrorCode.INVALID_ARGUMENT, reason)
            with await storage.load() as agent:
                old, key = agent.chain(), secrets.token_bytes(32)
            approver.check_relay(relay_of(old))
            chain = await approver.issue(LeafRequest.after(folder, old, relay_of(old), key))
            fresh = await storage.keep_next_key()
            # Another recovery may have ended while the person was asked.
            (await storage.load()).close()
            records = await storage.all_records()
            await storage.write_alone(recover_store(storage.key, records, chain, key, fresh))
        return await _confirmed(await connect(folder, approver=approver, **options))

    return Connecting(start)


def restore(
    home: str | os.PathLike[str], *, approver: Approver, **options: Unpack[ConnectOptions]
) -> Connecting:
    """Connects for the first time with a home that was put back from a backup."""
    folder = folder_of(home)

    async def start() -> Client:
        async with _opened(folder, options.get("store")) as storage:
            await storage.write_alone(restore_store(storage.key, await storage.records()))
        return await connect(folder, approver=approver, **options)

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


async def _confirmed(client: Client) -> Client:
    """A client that starts asks for any confirmation that is due."""
    loop = loop_of(client._link)
    await unless(loop.until(lambda _: None), loop.errands.join())
    return client
