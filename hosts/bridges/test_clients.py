"""Large bodies and many requests: from httpx to a `fetch` handler, and on to an ASGI application."""

import asyncio
import os
from contextlib import asynccontextmanager

import httpx
from handfast.client import SERVICE_URL
from plain_service import app, digest, mebibytes
from world import mebibytes_of


@asynccontextmanager
async def through_node(world):
    async with world.client("Python") as me:
        node, contact = await world.meet_node(me, "plain", "share")
        await contact.share("service", app)
        await anext(me.messages())
        transport = contact.transport("service")
        yield node, httpx.AsyncClient(transport=transport, base_url=SERVICE_URL, timeout=120)


async def test_a_gibibyte_passes_both_clients_in_bounded_memory(world):
    async with through_node(world) as (node, http):
        pids = [os.getpid(), node.process.pid]
        before = [mebibytes_of(pid, "VmRSS") for pid in pids]
        got = (await http.post("upload", content=mebibytes(1024))).text
        growth = [mebibytes_of(pid, "VmHWM") - it for pid, it in zip(pids, before, strict=True)]
    assert got == await digest(mebibytes(1024))
    assert max(growth) < 256


async def test_a_hundred_pass_both_clients_at_once_beside_a_stalled_one(world):
    async with through_node(world) as (_, http), http.stream("GET", "download/1024"):
        calls = [http.post("gather", content=str(number)) for number in range(100)]
        assert [int(it.text) for it in await asyncio.gather(*calls)] == list(range(100))
