"""Prints the rows `relayed` and `relayed-echo` of bench.tsv, for the interfaces that are named."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

TARGET = Path(os.environ["HANDFAST_TARGET"])
QUICK = bool(os.environ.get("QUICK"))
ROUNDS = 1 if QUICK else 5
# For each size: how many messages make a round of ours, and of SLIM's. Each lasts about a second.
FLOWS = {64: (30_000, 10_000), 1024: (20_000, 6_000), 61_440: (1_500, 200)}
ECHOES = 300

Command = Sequence[str | Path]


def module(name: str) -> Command:
    return [sys.executable, "-m", f"{__package__}.{name}"]


PARTIES: dict[str, Command] = {
    "rust": [TARGET / "release/examples/relayed"],
    "python": module("ours"),
    "node": ["node", "wasm/bench/relayed.mjs"],
}


class Program:
    def __init__(self, stack: ExitStack, *command: str | Path) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        stack.enter_context(self._process)
        stack.callback(self._process.kill)

    def write(self, line: str) -> None:
        print(line, file=self._process.stdin)

    def read(self) -> str:
        assert self._process.stdout
        line: str = self._process.stdout.readline()
        assert line, f"{self._process.args!r} has stopped"
        return line.split()[-1]


class Pair:
    def __init__(self, stack: ExitStack, party: Command, folder: Path, relay: str) -> None:
        self._sender = Program(stack, *party, folder / "sender", relay)
        self._receiver = Program(stack, *party, folder / "receiver", relay, self._sender.read())
        self._sender.read()
        self._receiver.read()

    def time(self, way: str, count: int, size: int) -> int:
        """Nanoseconds for each message, until both parties have played the round."""
        count = count // 10 if QUICK else count
        start = time.perf_counter_ns()
        for party in (self._receiver, self._sender):
            party.write(f"{way} {count} {size}")
        self._sender.read()
        self._receiver.read()
        return (time.perf_counter_ns() - start) // count


@contextmanager
def connected(name: str) -> Iterator[Pair]:
    # Beside the build, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=TARGET) as path, ExitStack() as stack:
        folder = Path(path)
        if name in PARTIES:
            party = PARTIES[name]
            relay: Command = [TARGET / "release/handfast-relay", "--listen=127.0.0.1:0"]
            relay = [*relay, "--database", folder / "relay.db"]
        elif name == "floor":
            party = relay = module("floor")
        else:
            party = module("slim")
            relay = [*party, f"{name}://127.0.0.1:{free_port()}"]
        yield Pair(stack, party, folder, Program(stack, *relay).read())


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def fastest(name: str, way: str, count: int, size: int) -> int:
    """Each is timed in new processes and with no other running, so that none disturbs another."""
    with connected(name) as pair:
        return min(pair.time(way, count, size) for _ in range(ROUNDS))


def main(interfaces: Sequence[str]) -> None:
    for size, (ours, theirs) in FLOWS.items():
        slim = min(fastest(transport, "flow", theirs, size) for transport in ("http", "ws"))
        for name in interfaces:
            row = "relayed", name, size, fastest(name, "flow", ours, size), "slim", slim
            print(*row, sep="\t", flush=True)
    floor = fastest("floor", "echo", ECHOES, 64)
    for name in interfaces:
        row = "relayed-echo", name, 64, fastest(name, "echo", ECHOES, 64), "hops-and-syncs", floor
        print(*row, sep="\t", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTIES))
