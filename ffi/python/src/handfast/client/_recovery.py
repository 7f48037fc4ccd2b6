"""Coming back with a recovery phrase."""

import asyncio
import os
import secrets
from dataclasses import replace
from typing import Unpack

from .. import Agent, ErrorCode, public_key
from ._approver import Approver, LeafRequest
from ._client import Client
from ._connect import Connecting, connect
from ._errors import refusal
from ._home import admit, check_newcomer, folder_of, new_options, open_storage
from ._moving import ConnectOptions


def recover_identity(
    home: str | os.PathLike[str],
    *,
    name: str,
    relay: str,
    approver: Approver,
    **options: Unpack[ConnectOptions],
) -> Connecting:
    """After the root key is lost or stolen: makes an agent in the empty `home`, under a new root.

    The approver asks the person for their recovery phrase. The agent starts with no contacts. Pair
    with each, whose person is told that this is the same person.
    """
    folder = folder_of(home)

    async def start() -> Client:
        storage = await asyncio.to_thread(
            open_storage, folder, options.get("store"), may_create=True
        )
        try:
            if await storage.revision():
                reason = f"{folder} holds an identity; recover into an empty home"
                raise refusal(ErrorCode.INVALID_ARGUMENT, reason)
            check_newcomer(approver, name, relay)
            key = secrets.token_bytes(32)
            request = LeafRequest(folder, name, relay, public_key(key), None)
            chain, commitment = await approver.recover(request)
            await admit(chain, key)
            settings = new_options(options.get("allow_local_addresses", False))

            def make(store_key: bytes) -> Agent:
                agent = Agent(chain, key, options=replace(settings, store_key=store_key))
                agent.add_commitment(commitment)
                return agent

            await storage.create(make)
        finally:
            await storage.close()
        return await connect(folder, approver=approver, **options)

    return Connecting(start)
