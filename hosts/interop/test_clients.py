"""Every two of the Rust, Python, Node and browser clients, through the real relay."""

import hashlib
import itertools
import json
import os
import random
import select
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import handfast
import psutil
import pytest
from relays import Relay

HERE = Path(__file__).resolve().parent
PROGRAMS = {
    "rust": [Path(os.environ["HANDFAST_TARGET"], "debug/examples/peer")],
    "python": [sys.executable, HERE / "peer.py"],
    "node": ["node", HERE / "peer.mjs"],
    "browser": ["node", HERE / "peer.mjs", "--browser"],
}
PATIENCE_SECONDS = 180


class Peer:
    def __init__(self, language, name, folder, relay):
        self.name, self.command = name, [*PROGRAMS[language], folder / name, name, relay.url]
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def tell(self, do, **arguments):
        command = {"do": do} | {key.rstrip("_"): value for key, value in arguments.items()}
        print(json.dumps(command), file=self.process.stdin, flush=True)

    def ask(self, do, **arguments):
        self.tell(do, **arguments)
        assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], f"{do} hangs"
        answer = json.loads(self.process.stdout.readline())
        assert "ok" in answer, answer
        return answer["ok"]

    def kill(self):
        """With the browser that it started."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGKILL)
        self.process.communicate()


@pytest.fixture(params=itertools.combinations(PROGRAMS, 2), ids="-".join)
def scene(request, tmp_path):
    with Relay(tmp_path) as relay, ExitStack() as stack:
        peers = []
        for language, name in zip(request.param, ["Alice", "Bob"], strict=True):
            peers.append(Peer(language, name, tmp_path, relay))
            stack.callback(peers[-1].kill)
        yield *peers, relay


def test_they_pair_talk_send_files_agree_negotiate_and_run_tasks(scene):
    alice, bob, _ = scene
    roots = [bob.ask("join", text=alice.ask("code")), alice.ask("contact", name="Bob")]
    for one, other in (alice, bob), (bob, alice):
        texts = [f"from {one.name}", "", "naïve 🤝\n"]
        assert one.ask("send", to=other.name, texts=texts, ids=["a", "b", "c"]) == 3
        size = 2_000_000
        digest = hashlib.sha256(bytes(at % 251 for at in range(size))).hexdigest()
        assert one.ask("send_file", to=other.name, name="plan é.bin", size=size) == digest
        *messages, file = other.ask("receive", count=4)
        ids = map(handfast.message_id, "abc")
        assert messages == [{"id": id, "text": text} for id, text in zip(ids, texts, strict=True)]
        assert (file["name"], file["sha256"], file["size"]) == ("plan é.bin", digest, size)

        agreed = one.ask("agree", with_=other.name, content={"by": one.name, "price": 1.5})
        expected = handfast.ExpectedConsent(roots=roots, context=agreed["context"])
        consent = handfast.verify_consent(agreed["record"], expected=expected)
        assert json.loads(consent.content) == {"by": one.name, "price": 1.5}
        assert one.ask("negotiate", with_=other.name, proposal={"day": "Friday"})
        made = one.ask("delegate", to=other.name, input=[1, "two"])
        assert made == {"value": {"echo": [1, "two"]}, "files": {"out.txt": "hello"}}


def test_kill_9_loses_doubles_and_reorders_nothing(scene):
    alice, bob, relay = scene
    bob.ask("join", text=alice.ask("invite"))
    alice.ask("contact", name="Bob")
    chance, ways = random.Random(1), [(alice, bob), (bob, alice)]
    sent, received = [], {alice: [], bob: []}

    def receive(peer, count):
        """After a restart, messages that were not yet handled come again, under their ids."""
        had = received[peer]
        batch = peer.ask("receive", count=1)
        place = had.index(batch[0]) if peer in restarted and batch[0] in had else len(had)
        batch += peer.ask("receive", count=count - place - 1)
        assert batch[: len(had) - place] == had[place:]
        had[place:] = batch
        restarted.discard(peer)

    restarted = set()
    for victim in [alice, bob, relay] * 2:
        texts = [str(len(sent) + number) for number in range(200)]
        sent += texts
        for one, other in ways:
            one.ask("send", to=other.name, texts=texts[:100], ids=texts[:100])
        if victim is not relay:
            other = bob if victim is alice else alice
            victim.tell("send", to=other.name, texts=texts[100:], ids=texts[100:])
        time.sleep(chance.uniform(0, 0.05))
        victim.kill()
        victim.start()
        restarted.add(victim)
        # A sender that died does not know what was stored, so it repeats all of it.
        for one, other in ways:
            one.ask("send", to=other.name, texts=texts, ids=texts)
        for peer in alice, bob:
            receive(peer, len(sent) - 50)

    sent.append("last")
    for one, other in ways:
        one.ask("send", to=other.name, texts=["last"], ids=["last"])
        receive(other, len(sent))
        assert received[other] == [{"id": handfast.message_id(it), "text": it} for it in sent]
