"""Makes the archives in this folder with the programs of a release: see README.md.

Usage: make_homes.py CHECKOUT, where the release has been built with `make hosts mcp`.
"""

import json
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, chdir, closing, contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CHECKOUT = Path(sys.argv[1]).resolve()
TERMINAL = str(CHECKOUT / "target/debug/handfast")
RELAY = str(CHECKOUT / "target/debug/handfast-relay")
MCP = ["node", str(CHECKOUT / "wasm/examples/mcp/dist/main.js")]


class Program:
    def __init__(self, *command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def type(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def read(self, start: str = "") -> str:
        """The rest of the next line that starts so."""
        lines: Iterable[str] = self.process.stdout or []
        return next(line for line in lines if line.startswith(start))[len(start) :].strip()

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


class Model(Program):
    """An MCP client whose person says yes to every form."""

    def __init__(self, home: str, *options: str) -> None:
        super().__init__(*MCP, "serve", "--home", home, *options)
        client = {"name": "model", "version": "1"}
        hello = {"protocolVersion": "2025-11-25", "clientInfo": client}
        self.request("initialize", {**hello, "capabilities": {"elicitation": {"form": {}}}})
        self.send(method="notifications/initialized")

    def send(self, **message: object) -> None:
        self.type(json.dumps({"jsonrpc": "2.0", **message}))

    def request(self, method: str, params: object) -> Any:
        self.send(id="mine", method=method, params=params)
        while "result" not in (message := json.loads(self.read())):
            self.send(id=message["id"], result={"action": "accept", "content": {"approve": True}})
        return message["result"]

    def call(self, tool: str, **arguments: object) -> Any:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        assert not result["isError"], result
        return json.loads(result["content"][0]["text"])


def until(models: list[Model], holds: Callable[[Any], object]) -> None:
    while not all([holds(model.call("wait", seconds=1)["status"]) for model in models]):  # noqa: C419
        pass


def start(home: str, *arguments: str) -> Program:
    return Program(TERMINAL, "--home", home, *arguments)


def run(home: str, *arguments: str, typed: str = "") -> str:
    command = [TERMINAL, "--home", home, *arguments]
    return subprocess.check_output(command, input=typed, text=True)


@contextmanager
def archive(name: str, port: int) -> Iterator[tuple[Program, dict[str, str]]]:
    """A folder with a running relay, and the notes to save in it."""
    listen = f"127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        with closing(Program(RELAY, "--listen", listen)) as relay:
            notes = {"relay": relay.read("listening on ")}
            yield relay, notes
        # Folds the write-ahead log in, which is most of the size.
        with closing(sqlite3.connect("relay.db")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        notes["time"] = str(int(time.time()))
        Path("notes.txt").write_text("".join(f"{key}\t{value}\n" for key, value in notes.items()))
        with tarfile.open(HERE / f"{name}.tar.gz", "x:gz") as tar:
            tar.add(".")


def terminal_homes(relay: Program, notes: dict[str, str]) -> None:
    for name in ["Alice", "Bob", "Carol", "Dave"]:
        run(name, "init", name, "--relay", notes["relay"], "--dev")
    with closing(start("Alice", "pair")) as alice:
        alice.type("yes")
        run("Bob", "join", typed=f"{alice.read('code: ')}\nyes\n")
        alice.process.wait()

    for plan, answer in [("lunch", "yes"), ("dinner", "later")]:
        Path("plan.json").write_text(json.dumps({"meet": plan}))
        run("Alice", "propose", "plan.json", "Bob", typed="yes\n")
        run("Bob", "review", typed=f"{answer}\n")
        if answer == "yes":
            run("Alice", "inbox")
            Path("record.json").write_text(run("Alice", "export", "record"))

    with closing(start("Alice", "invite")) as alice, closing(start("Carol", "join")) as carol:
        carol.type(f"{alice.read('invite: ')}\nyes")
        carol.read("Waiting for the other person")
        alice.type("later")
        alice.process.wait()
    run("Alice", "inbox")

    with closing(start("Alice", "invite")) as alice:
        notes["invite"] = alice.read("invite: ")
    with closing(start("Dave", "join")) as dave:
        dave.type(notes["invite"])
        time.sleep(5)

    run("Bob", "send", "Alice", "left at the relay", "--wait", "0")
    relay.close()
    run("Alice", "send", "Bob", "left in the outbox", "--wait", "0")


def mcp_homes(relay: Program, notes: dict[str, str]) -> None:
    for name in ["Alice", "Bob"]:
        options = ["--home", name, "--name", name, "--relay", notes["relay"]]
        subprocess.check_output([*MCP, "init", *options])
    with ExitStack() as running:
        both = alice, bob = [running.enter_context(closing(Model(it))) for it in ["Alice", "Bob"]]
        bob.call("pair", code=alice.call("pair")["code"])
        until(both, lambda status: any(it["state"] == "active" for it in status["contacts"]))
        to_alice, to_bob = (model.call("wait", seconds=0)["status"]["you"] for model in both)

        lunch = alice.call("open_negotiation", peer=to_bob, goal="lunch")["id"]
        until(both, lambda status: any(it["state"] == "open" for it in status["negotiations"]))
        alice.call("negotiate", id=lunch, propose='{"meet":"lunch"}')
        until(both, lambda status: status["negotiations"][0]["version"] == 1)
        bob.call("negotiate", id=lunch, accept=1)
        until(both, lambda status: status["negotiations"][0]["state"] == "agreed")

        bob.close()
        bob = running.enter_context(closing(Model("Bob", "--no-forms")))
        notes["dinner"] = alice.call("open_negotiation", peer=to_bob, goal="dinner", hours=2160)[
            "id"
        ]
        until([alice], lambda status: not status["awaitingPerson"])
        until([bob], lambda status: status["awaitingPerson"])

        alice.close()
        bob.call("send", peer=to_alice, text="left at the relay")
        bob.call("wait", seconds=2)
        relay.close()
        alice = running.enter_context(closing(Model("Alice")))
        alice.call("send", peer=to_bob, text="left in the outbox")


if __name__ == "__main__":
    for name, port, make in [("terminal", 28781, terminal_homes), ("mcp", 28782, mcp_homes)]:
        if not (HERE / f"{name}.tar.gz").exists():
            with archive(name, port) as (relay, notes):
                make(relay, notes)
