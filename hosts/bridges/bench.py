"""Prints the rows of `make bench` for a shared service. Each time is a median, in nanoseconds."""

import asyncio
import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import httpx
import plain_service
from handfast.client import SERVICE_URL, Connecting, connect
from handfast.testing import always_approves
from world import World

IS_QUICK = bool(os.environ.get("QUICK"))
PROFILE = "debug" if os.environ.get("HANDFAST_PROFILE") == "dev" else "release"
CALLS = 20 if IS_QUICK else 300
MEBIBYTES = 8 if IS_QUICK else 256
SMALL, EVENT = bytes(64), b"data: first\n\n"
CALL = ("http-call", len(SMALL))


Times = dict[tuple[str, int], int]


async def median(count: int, job: Callable[[], Awaitable[int]]) -> int:
    """`job` gives the time at which it was done. The first run only warms up."""
    times = []
    for _ in range(1 + count):
        # Lets what the last run left, such as an acknowledgement, get out of the way.
        await asyncio.sleep(0.01)
        start = time.perf_counter_ns()
        times.append(await job() - start)
    return int(statistics.median(times[1:]))


async def measure(http: httpx.AsyncClient) -> Times:
    async def call() -> int:
        assert (await http.post("echo", content=SMALL)).content == SMALL
        return time.perf_counter_ns()

    async def first_event() -> int:
        async with http.stream("GET", "events") as response:
            assert await anext(response.aiter_raw()) == EVENT
            return time.perf_counter_ns()

    async def body() -> int:
        async with http.stream("GET", f"download/{MEBIBYTES}") as response:
            assert sum([len(it) async for it in response.aiter_raw()]) == MEBIBYTES << 20
        return time.perf_counter_ns()

    return {
        CALL: await median(CALLS, call),
        ("http-first-event", len(EVENT)): await median(CALLS, first_event),
        ("http-body", MEBIBYTES << 20): await median(1 if IS_QUICK else 3, body),
    }


def open_client(folder: Path, name: str, relay: str) -> Connecting:
    return connect(folder / name, name=name, relay=relay, approver=always_approves())


def serve(folder: Path, relay: str, link: str) -> None:
    async def share_and_echo() -> None:
        async with open_client(folder, "Server", relay) as me:
            caller = await me.join(link)
            await caller.share("service", plain_service.app)
            async for message in me.messages():
                await message.reply(message.bytes)

    asyncio.run(share_and_echo())


async def between_python_clients(world: World) -> tuple[Times, int]:
    """With a message's round trip between the same two."""
    async with open_client(world.folder, "Caller", world.relay.url) as me:
        invite, spawn = await me.invite(), multiprocessing.get_context("spawn")
        place = (world.folder, world.relay.url, invite.link)
        server = spawn.Process(target=serve, args=place, daemon=True)
        server.start()
        contact, inbox = await invite.joined(), me.messages()

        async def message() -> int:
            await contact.send(SMALL)
            assert (await anext(inbox)).bytes == SMALL
            return time.perf_counter_ns()

        round_trip, transport = await median(CALLS, message), contact.transport("service")
        times = await measure(httpx.AsyncClient(transport=transport, base_url=SERVICE_URL))
    server.kill()
    return times, round_trip


async def main(world: World) -> None:
    address = world.serve_asgi("plain_service")
    direct = await measure(httpx.AsyncClient(base_url=address, trust_env=False))
    python, round_trip = await between_python_clients(world)
    commands = await measure(httpx.AsyncClient(base_url=world.bridge(address), trust_env=False))
    for interface, times in [("terminal", commands), ("python", python)]:
        for (job, size), ours in times.items():
            print(job, interface, size, ours, "direct", direct[job, size], sep="\t")
        added = times[CALL] - direct[CALL]
        print("http-call-added", interface, len(SMALL), added, "message", round_trip, sep="\t")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, World(Path(folder), PROFILE) as running:
        asyncio.run(main(running))
