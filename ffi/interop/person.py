"""People with a wallet, an agent and a store, and a relay between them."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from library import Library, Object, Value


class Conflict(Exception):
    """Another process wrote this revision first."""


@dataclass
class Store:
    key: str
    revision: int = 0
    values: dict[str, str] = field(default_factory=dict)

    def write(self, batch: Value) -> None:
        if batch["revision"] != self.revision + 1:
            raise Conflict
        values = self.values | {change["key"]: change["value"] for change in batch["changes"]}
        self.values = {key: value for key, value in values.items() if value is not None}
        self.revision += 1

    def options(self) -> Value:
        return {"store_key": self.key}

    def records(self) -> list[Value]:
        return [{"key": key, "value": value} for key, value in self.values.items()]


class Person:
    def __init__(self, name: str, library: Library, store_key: str | None = None) -> None:
        self.library = library
        self.address = f"https://relay.example/{name.lower()}"
        self.wallet = library.make("wallet.new", key=new_key(), name=name)
        self.root: str = self.wallet.root()
        self.store = Store(store_key or new_key())

        self.outbox: list[Value] = []
        self.received: list[str] = []
        self.events: list[Value] = []
        self.prompts: list[Value] = []

        self.chain, self.leaf_key = self.new_leaf()
        options = self.store.options()
        self.bare = library.make("agent.new", chain=self.chain, key=self.leaf_key, options=options)
        self.commit()

    @property
    def agent(self) -> Object:
        """The agent, with a commit after every call. `bare` is the same with none."""
        return replace(self.bare, after_each_call=self.commit)

    def commit(self) -> None:
        while batch := self.bare.prepare():
            self.store.write(batch)
            output = self.bare.confirm(revision=batch["revision"])
            self.outbox += output["packets"]
            self.prompts += output["prompts"]
            for notice in output["events"]:
                self.events.append(notice["event"])
                self.bare.mark_handled(id=notice["id"])

    def load(self, store: Store, call: str = "agent.load") -> Object:
        return self.library.make(call, store_key=store.key, records=store.records())

    def restart(self) -> None:
        """Forgets all that is not in the store."""
        self.bare = self.load(self.store)
        self.commit()

    def renew(self) -> None:
        self.chain, self.leaf_key = self.new_leaf(self.chain)
        self.agent.renew(chain=self.chain, key=self.leaf_key)

    def new_leaf(self, previous: str | None = None) -> tuple[str, str]:
        key = new_key()
        public = self.library.public_key(signing_key=key)
        return self.wallet.issue(leaf_key=public, address=self.address, previous=previous), key

    def receive(self, packet: str) -> None:
        self.received.append(packet)
        self.agent.receive(packet=packet)

    def take_packets(self) -> list[str]:
        packets, self.outbox = self.outbox, []
        return [packet["bytes"] for packet in packets]

    def approve(self) -> None:
        """Types the code of the latest prompt, or signs if it has none."""
        prompt = self.prompts.pop()
        if prompt["code"]:
            proof = typed(prompt["code"])
        else:
            proof = {"type": "root", "signature": self.wallet.sign(request=prompt["request"])}
        self.agent.approve(item=prompt["item"], proof=proof)

    def seen(self, kind: str) -> list[Value]:
        return [event for event in self.events if event["type"] == kind]


def new_key() -> str:
    return secrets.token_hex(32)


def typed(code: str) -> Value:
    return {"type": "code", "code": code}


def traffic(one: Person, other: Person) -> Iterator[tuple[Person, str]]:
    """Each packet between the two, with its recipient, until none is left."""
    while waiting := [
        (sender, recipient, packet)
        for sender, recipient in ((one, other), (other, one))
        for packet in sender.outbox
        if packet["to"].get("address", recipient.address) == recipient.address
    ]:
        for sender, recipient, packet in waiting:
            sender.outbox.remove(packet)
            yield recipient, packet["bytes"]


def relay(one: Person, other: Person) -> None:
    """Carries those packets, none of which may be refused."""
    for recipient, packet in traffic(one, other):
        recipient.receive(packet)


def both_approve(one: Person, other: Person) -> None:
    relay(one, other)
    one.approve()
    other.approve()
    relay(one, other)
