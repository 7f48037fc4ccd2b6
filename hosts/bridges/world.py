"""A relay, and Alice and Bob with the `handfast` command, all on loopback."""

import asyncio
import os
import select
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Self, TypeVar

from handfast.client import Client, Connecting, Contact, connect
from handfast.testing import always_approves
from relays import Relay

HERE = Path(__file__).resolve().parent
PATIENCE_SECONDS = 120
_T = TypeVar("_T")


class Program:
    def __init__(self, *command: object) -> None:
        self.process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )

    def type(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())

    def read(self, start: str = "") -> str:
        """What follows `start` in the next line that has it."""
        assert self.process.stdout
        while select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]:
            line: str = self.process.stdout.readline().decode()
            assert line, f"{self.process.args!r} ended before {start!r}"
            if start in line:
                return line[line.index(start) + len(start) :].strip()
        raise TimeoutError(f"{self.process.args!r} never wrote {start!r}")

    def finish(self) -> str:
        output, _ = self.process.communicate(timeout=PATIENCE_SECONDS)
        assert self.process.returncode == 0, self.process.args
        return output.decode()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class World:
    def __init__(self, folder: Path, profile: str = "debug") -> None:
        self.folder, self._stack = folder, ExitStack()
        self.relay = self._stack.enter_context(Relay(folder, profile=profile))
        self.programs = Path(os.environ["HANDFAST_TARGET"], profile)

    def start(self, *command: object) -> Program:
        program = Program(*command)
        self._stack.callback(program.kill)
        return program

    def command(self, name: str, *arguments: object) -> Program:
        return self.start(self.programs / "handfast", "--home", self.folder / name, *arguments)

    def pair(self, contact: str = "Bob") -> None:
        for name in ["Alice", contact]:
            if not (self.folder / name).exists():
                self.command(name, "init", name, "--relay", self.relay.url, "--dev").finish()
        alice, other = self.command("Alice", "invite"), self.command(contact, "join")
        other.type(alice.read("invite: "))
        for person in [alice, other]:
            person.type("yes")
        for person in [alice, other]:
            person.finish()

    def share(self, address: str, *limits: str) -> Program:
        sharing = self.command("Alice", "share", "service", address, "--with", "Bob", *limits)
        sharing.type("yes")
        sharing.read("Sharing service")
        return sharing

    def reach(self, *options: object) -> tuple[Program, str]:
        reaching = self.command("Bob", "reach", "Alice", "service", *options)
        return reaching, reaching.read()

    def bridge(self, address: str) -> str:
        self.pair()
        self.share(address)
        return self.reach()[1]

    def serve_asgi(self, module: str) -> str:
        """Runs a module's `app` under uvicorn, and gives its address."""
        port = free_port()
        options = ["--app-dir", HERE, "--port", port, "--log-level", "error"]
        self.start(
            "env", f"PORT={port}", sys.executable, "-m", "uvicorn", f"{module}:app", *options
        )
        eventually(lambda: _is_listening(port))
        return f"http://127.0.0.1:{port}"

    def node(self, *arguments: object) -> Program:
        return self.start("node", HERE / "peer.mjs", *arguments)

    def client(self, name: str) -> Connecting:
        return open_client(self.folder, name, self.relay.url)

    async def meet_node(
        self, me: Client, kind: str, action: str, path: str = ""
    ) -> tuple[Program, Contact]:
        invite = await me.invite()
        node = self.node(kind, action, self.folder / "Node", self.relay.url, invite.link, path)
        return node, await asyncio.wait_for(invite.joined(), PATIENCE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()


def open_client(folder: Path, name: str, relay: str) -> Connecting:
    return connect(folder / name, name=name, relay=relay, approver=always_approves())


def mebibytes_of(pid: int, measure: str) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) >> 10


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def eventually(check: Callable[[], _T]) -> _T:
    end = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < end, "it never came true"
        time.sleep(0.05)
    return result


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
