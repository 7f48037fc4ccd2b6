"""Hosts in different languages talk to each other live, with the system's clock and randomness."""

import json
import secrets
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import permutations
from typing import Any

import pytest
from hosts import COMMANDS, Host, start

PLAN = {"place": "Café ☕", "time": "12:00"}
PAIRS = list(permutations(COMMANDS, 2))


@pytest.fixture(scope="module")
def hosts() -> Iterator[dict[str, Host]]:
    with ExitStack() as stack:
        yield {language: stack.enter_context(start(language)) for language in COMMANDS}


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_two_languages_pair_and_co_sign(hosts: dict[str, Host], first: str, second: str) -> None:
    alice, bob = Person("alice", hosts[first]), Person("bob", hosts[second])
    bob.call("agent.enter_code", code=alice.call("agent.offer_code"))
    settle(alice, bob)

    exchange(alice, bob)
    context = alice.call("agent.propose", peers=[bob.root], content=json.dumps(PLAN))
    settle(alice, bob)
    check_agreed(context, alice, bob)


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_store_continues_in_another(hosts: dict[str, Host], first: str, second: str) -> None:
    alice, bob = Person("alice", hosts[first]), Person("bob", hosts["rust"])
    bob.call("agent.enter_code", code=alice.call("agent.offer_code"))
    bob.take_turn(alice)
    alice.move_to(hosts[second])  # halfway through the handshake
    settle(alice, bob)

    exchange(alice, bob)
    context = bob.call("agent.propose", peers=[alice.root], content=json.dumps(PLAN))
    bob.take_turn(alice)
    alice.take_turn(bob)
    alice.move_to(hosts[first])  # halfway through the agreement
    settle(alice, bob)
    check_agreed(context, alice, bob)
    exchange(bob, alice)


class Person:
    """Someone whose agent runs in a step host, and whose store is kept here."""

    def __init__(self, name: str, host: Host) -> None:
        self.name, self.host = name, host
        self.store_key = secrets.token_hex(32)
        self.store: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        self.outputs: list[dict[str, Any]] = []

        key = secrets.token_hex(32)
        self.make("wallet.new", key=secrets.token_hex(32), name=name)
        leaf_key = self.call("public_key", signing_key=key)
        address = f"https://relay.example/{name}"
        chain = self.call("wallet.issue", leaf_key=leaf_key, address=address)
        self.make("agent.new", chain=chain, key=key, options={"store_key": self.store_key})
        self.root = self.call("agent.root")

    def call(self, call: str, /, **args: object) -> Any:
        return self.step("on" if "." in call else None, call, args)

    def make(self, call: str, /, **args: object) -> None:
        self.step("as", call, args)

    def step(self, role: str | None, call: str, args: dict[str, object]) -> Any:
        handle = {role: f"{self.name}'s {call.split('.')[0]}"} if role else {}
        outcome = self.host({"call": call, "args": args, **handle})
        assert "returns" in outcome, f"{call} gave {outcome}"
        return outcome["returns"]

    def commit(self) -> None:
        if batch := self.call("agent.prepare"):
            self.store |= {change["key"]: change["value"] for change in batch["changes"]}
            self.outputs.append(self.call("agent.confirm", revision=batch["revision"]))
            for notice in self.outputs[-1]["events"]:
                self.events.append(notice["event"])
                self.call("agent.mark_handled", id=notice["id"])

    def take_turn(self, peer: "Person") -> bool:
        """Sends what is released and approves every prompt. False if there was nothing to do."""
        self.commit()
        outputs, self.outputs = self.outputs, []
        for output in outputs:
            for packet in output["packets"]:
                peer.call("agent.receive", packet=packet["bytes"])
            for prompt in output["prompts"]:
                proof = {"type": "code", "code": prompt["code"]}
                self.call("agent.approve", item=prompt["item"], proof=proof)
        return bool(outputs)

    def move_to(self, host: Host) -> None:
        self.commit()
        self.commit()  # drops the events that the first commit released
        self.host = host
        records = [{"key": key, "value": value} for key, value in self.store.items() if value]
        self.make("agent.load", store_key=self.store_key, records=records)

    def seen(self, kind: str) -> list[dict[str, Any]]:
        return [event for event in self.events if event["type"] == kind]


def settle(alice: Person, bob: Person) -> None:
    while alice.take_turn(bob) | bob.take_turn(alice):
        pass


def exchange(sender: Person, receiver: Person) -> None:
    body = secrets.token_hex(3000)
    sent = sender.call("agent.send", peer=receiver.root, body=body)
    settle(sender, receiver)
    (message,) = receiver.seen("message")
    assert (message["peer"], message["id"], message["body"]) == (sender.root, sent, body)


def check_agreed(context: str, alice: Person, bob: Person) -> None:
    expected = {"roots": [alice.root, bob.root], "context": context}
    for holder, verifier in (alice, bob), (bob, alice):
        assert [event["context"] for event in holder.seen("agreed")] == [context]
        record = holder.call("agent.export_record", context=context)
        consent = verifier.call("verify_consent", record=record, expected=expected)
        assert json.loads(consent["content"]) == PLAN
