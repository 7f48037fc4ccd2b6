"""Messages a second between two Python clients, each in its own process, through the relay."""

import asyncio
import multiprocessing
import tempfile
import time
from pathlib import Path

from handfast.client import Connecting, connect
from handfast.testing import always_approves
from relays import Relay

COUNT, SIZE = 50_000, 64


def open_client(folder: str, name: str, relay: str) -> Connecting:
    return connect(Path(folder, name), name=name, relay=relay, approver=always_approves())


async def send(folder: str, relay: str) -> None:
    async with open_client(folder, "Alice", relay) as me:
        invite = await me.invite()
        spawn = multiprocessing.get_context("spawn")
        receiver = spawn.Process(target=run_receiver, args=(folder, relay, invite.link))
        receiver.start()
        bob, inbox = await invite.joined(), me.messages()
        await anext(inbox)
        start, cpu = time.perf_counter(), time.process_time()
        await asyncio.gather(*(bob.send(number.to_bytes(SIZE)) for number in range(COUNT)))
        receivers_cpu = float((await anext(inbox)).text)
        rate, cpu = COUNT / (time.perf_counter() - start), time.process_time() - cpu
    receiver.join()
    print(f"{rate:.0f} messages of {SIZE} bytes a second")
    print(f"CPU for each: {cpu / COUNT * 1e6:.0f} µs to send, {receivers_cpu:.0f} µs to receive")


async def receive(folder: str, relay: str, link: str) -> None:
    async with open_client(folder, "Bob", relay) as me:
        alice, inbox = await me.join(link), me.messages()
        await alice.send("ready")
        cpu = time.process_time()
        for number in range(COUNT):
            assert (await anext(inbox)).bytes == number.to_bytes(SIZE)
        await alice.send(str((time.process_time() - cpu) / COUNT * 1e6))


def run_receiver(folder: str, relay: str, link: str) -> None:
    asyncio.run(receive(folder, relay, link))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Relay(Path(folder), profile="release") as relay:
        asyncio.run(send(folder, relay.url))
