"""Prints the rows of `make bench` for a shared service. Each time is a median, in nanoseconds."""

import asyncio
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import httpx
import plain_service
from handfast.client import SERVICE_URL
from world import World, open_client

IS_QUICK = bool(os.environ.get("QUICK"))
PROFILE = "debug" if os.environ.get("HANDFAST_PROFILE") == "dev" else "release"
ROUNDS, RUNS = 2 if IS_QUICK else 30, 10
MEBIBYTES = 8 if IS_QUICK else 256
SMALL, EVENT = bytes(64), b"data: first\n\n"

# Gives the time at which it was done.
Job = Callable[[], Awaitable[int]]
Name = tuple[str, str]


async def medians(jobs: dict[Name, Job], rounds: int, runs: int) -> dict[Name, int]:
    """The jobs take turns, so that a change in the machine's speed falls on all alike."""
    times: dict[Name, list[int]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            # A bond that has been idle acknowledges at once, so the first run only warms up.
            for run in range(1 + runs):
                # Lets what the last run left, such as a reset, get out of the way.
                await asyncio.sleep(0.01)
                start = time.perf_counter_ns()
                times[name] += [await job() - start][:run]
    return {name: int(statistics.median(it)) for name, it in times.items()}


async def call(http: httpx.AsyncClient) -> int:
    assert (await http.post("echo", content=SMALL)).content == SMALL
    return time.perf_counter_ns()


async def first_event(http: httpx.AsyncClient) -> int:
    async with http.stream("GET", "events") as response:
        assert await anext(response.aiter_raw()) == EVENT
        return time.perf_counter_ns()


async def body(http: httpx.AsyncClient) -> int:
    async with http.stream("GET", f"download/{MEBIBYTES}") as response:
        assert sum([len(it) async for it in response.aiter_raw()]) == MEBIBYTES << 20
    return time.perf_counter_ns()


def serve(folder: Path, relay: str, link: str) -> None:
    async def share_and_echo() -> None:
        async with open_client(folder, "Server", relay) as me:
            caller = await me.join(link)
            await caller.share("service", plain_service.app)
            await caller.send("shared")
            async for message in me.messages():
                await message.reply(message.bytes)

    asyncio.run(share_and_echo())


def rust_messages(world: World) -> Callable[[int], Awaitable[int]]:
    """Round trips between two Rust clients, which is what the commands are built on."""
    party = world.programs / "examples/relayed"
    sender = world.start(party, world.folder / "sender", world.relay.url)
    receiver = world.start(party, world.folder / "receiver", world.relay.url, sender.read())
    for program in [sender, receiver]:
        program.read("connected")
    for _ in range(ROUNDS * (1 + RUNS)):
        receiver.type(f"echo 1 {len(SMALL)}")

    async def play(count: int) -> int:
        sender.type(f"echo {count} {len(SMALL)}")
        sender.read("played")
        return time.perf_counter_ns()

    return play


async def main(world: World) -> None:
    address = world.serve_asgi("plain_service")
    play, local_url = rust_messages(world), world.bridge(address)
    async with world.client("Caller") as me:
        invite, spawn = await me.invite(), multiprocessing.get_context("spawn")
        place = (world.folder, world.relay.url, invite.link)
        server = spawn.Process(target=serve, args=place, daemon=True)
        server.start()
        contact, inbox = await invite.joined(), me.messages()
        await anext(inbox)

        async def message() -> int:
            contact.send(SMALL)
            assert (await anext(inbox)).bytes == SMALL
            return time.perf_counter_ns()

        client = partial(httpx.AsyncClient, base_url=SERVICE_URL, trust_env=False, timeout=60)
        ways = {
            "direct": client(base_url=address),
            "terminal": client(base_url=local_url),
            "python": client(transport=contact.transport("service")),
        }
        small: dict[Name, Job] = {
            (name, way): partial(job, http)
            for name, job in [("http-call", call), ("http-first-event", first_event)]
            for way, http in ways.items()
        }
        small["bare", "terminal"] = small["http-call", "direct"]
        # Python's way has no HTTP server or socket of the service's, so it gets no credit for them.
        in_process = client(transport=httpx.ASGITransport(plain_service.app))
        small["bare", "python"] = partial(call, in_process)
        small["message", "python"] = message
        small["message", "terminal"], small["pipe", "terminal"] = partial(play, 1), partial(play, 0)
        times = await medians(small, ROUNDS, RUNS)
        times["message", "terminal"] -= times["pipe", "terminal"]
        large: dict[Name, Job] = {("http-body", way): partial(body, ways[way]) for way in ways}
        times |= await medians(large, 1, 1 if IS_QUICK else 3)
    server.kill()

    row = partial(print, sep="\t")
    sizes = {"http-call": len(SMALL), "http-first-event": len(EVENT), "http-body": MEBIBYTES << 20}
    for way in ["terminal", "python"]:
        for job, size in sizes.items():
            row(job, way, size, times[job, way], "direct", times[job, "direct"])
        added, round_trip = times["http-call", way] - times["bare", way], times["message", way]
        row("http-call-added", way, len(SMALL), added, "message", round_trip)
        print(f"{way}: a call adds {added / round_trip:.2f} round trips", file=sys.stderr)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, World(Path(folder), PROFILE) as running:
        asyncio.run(main(running))
