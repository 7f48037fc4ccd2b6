"""Runs a Python sample that uses a client, with the names that docs/client.md describes, and a real relay."""

import ast
import asyncio
import os
import sys
from pathlib import Path

from handfast.client import connect
from handfast.testing import always_approves
from relays import Relay


async def main(relay: str) -> None:
    sample = compile(
        Path(sys.argv[1]).read_text(), "sample", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    )
    async with (
        connect("alice", name="Alice", relay=relay, approver=always_approves()) as me,
        connect("bob", name="Bob", relay=relay, approver=always_approves()) as them,
        asyncio.timeout(120),
    ):
        invite = await me.invite()
        bob, _ = await asyncio.gather(invite.joined(), them.join(invite.link))
        names = {"me": me, "them": them, "bob": bob, "relay": relay, "asyncio": asyncio, "os": os}
        names |= {"Path": Path, "connect": connect, "always_approves": always_approves}
        await eval(sample, names)


with Relay(Path.cwd()) as running:
    asyncio.run(main(running.url))
