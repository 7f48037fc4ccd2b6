"""People on step hosts, a clock, and a relay. Packets and exported text are all that they share."""

import json
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.errors import Refused
from vectors.protocol.steps import PARAMETERS, Step

from .hosts import Host
from .judge import Disagreement


class World:
    def __init__(self, seed: str) -> None:
        self.random = Random(seed)
        self.now = 1_800_000_000_000 + self.random.randrange(1000 * DAY)
        self.people: list[Person] = []
        self.mail: list[tuple[Person, str]] = []
        self.fault_rate = 0.0
        self.channels: dict[tuple[str, int], Person] = {}
        self.counts: Counter[str] = Counter()
        self.on_refusal: Callable[[Person, str], None] = lambda person, method: None

    def secret(self, length: int = 32) -> str:
        return self.random.randbytes(length).hex()

    def post(self, sender: "Person", packet: Step) -> None:
        to = packet["to"]
        if to["type"] == "code_maker":
            self.channels["code_user", to["channel"]] = sender
        if to["type"] == "mailbox":
            found = [person for person in self.people if person.address == to["address"]]
        else:
            place = to["type"], to["channel"]
            found = [self.channels[place]] if place in self.channels else []
        self.mail += [(person, packet["bytes"]) for person in found]
        sender.sent[int(packet["bytes"][2:4], 16)] += 1

    def deliver(self) -> None:
        """Empties the relay, which loses, repeats and reorders at `fault_rate` each."""
        while self.mail:
            lost, repeated, late = (self.random.random() < self.fault_rate for _ in range(3))
            index = self.random.randrange(len(self.mail)) if late else 0
            person, packet = self.mail[index] if repeated else self.mail.pop(index)
            if person.online and not lost:
                person.receive(packet)

    def run(self, until: Callable[[], object] = lambda: True) -> None:
        """Lets time pass, faster while all is quiet, until `until` holds and all is delivered."""
        pause = SECOND // 4
        for _ in range(2000):
            self.deliver()
            if until() and all(person.is_idle() for person in self.people):
                return
            self.wait(pause)
            pause = SECOND // 4 if self.mail else min(2 * pause, DAY)
        raise Disagreement("the agents did not settle")

    def wait(self, duration: int) -> None:
        self.now += duration
        for person in self.people:
            if person.online:
                person.do("tick")


class Person:
    """A wallet and an agent, both on one host."""

    def __init__(self, world: World, host: Host, name: str, **options: object) -> None:
        self.world, self.host, self.name = world, host, name
        self.online = True
        self.events: list[Step] = []
        self.prompts: list[Step] = []
        self.sent: Counter[int] = Counter()
        self.options = {"store_key": world.secret(), **options}
        self.wallet = self.make(f"{name} wallet", "wallet.new", key=world.secret(), name=name)
        self.root: str = self.call("wallet.root", self.wallet)
        self.chain = ""
        self.address = f"https://relay.example/{name}"
        self._start("agent.new", options=self.options, **self.leaf())
        world.people.append(self)

    def call(self, call: str, on: str | None = None, /, **args: object) -> Any:
        return self._step({"call": call, **({"on": on} if on else {})}, args)

    def make(self, name: str, call: str, on: str | None = None, /, **args: object) -> str:
        self._step({"call": call, "as": name, **({"on": on} if on else {})}, args)
        return name

    def ask(self, method: str, /, **args: object) -> Any:
        """A call on the agent, with no commit."""
        return self.call(f"agent.{method}", self.name, **args)

    def do(self, method: str, /, **args: object) -> Any:
        try:
            result = self.ask(method, **args)
        except Refused:
            self.commit()
            self.world.on_refusal(self, method)
            raise
        self.commit()
        return result

    def commit(self) -> None:
        output = self.ask("flush")
        self.events += [notice["event"] for notice in output["events"]]
        self.prompts += output["prompts"]
        for packet in output["packets"]:
            self.world.post(self, packet)

    def receive(self, packet: str) -> None:
        try:
            self.do("receive", packet=packet)
            self.world.counts["packets accepted"] += 1
        except Refused:
            self.world.counts["packets refused"] += 1

    def offer_code(self) -> str:
        code: str = self.do("offer_code")
        self.world.channels["code_maker", int(code.partition("-")[0])] = self
        return code

    def approve(self, with_root: bool = False, index: int = -1) -> None:
        prompt = self.prompts.pop(index)
        proof = {"type": "code", "code": prompt["code"]}
        if with_root or not prompt["code"]:
            signature = self.call("wallet.sign", self.wallet, request=prompt["request"])
            proof = {"type": "root", "signature": signature}
        self.do("approve", item=prompt["item"], proof=proof)

    def confirm(self) -> None:
        if request := self.do("confirmation_request"):
            signature = self.call("wallet.sign", self.wallet, request=request)
            self.do("add_confirmation", request=request, signature=signature)

    def take_up(self, phrase: str, recovered_at: int | None = None) -> None:
        signed = self.call(
            "wallet.commitment", self.wallet, phrase=phrase, recovered_at=recovered_at
        )
        self.do("add_commitment", commitment=signed)

    def renew(self, address: str | None = None) -> None:
        self.do("renew", **self.leaf(address))

    def move_host(self, address: str) -> None:
        book = self.ask("export_book")
        self._start("agent.from_book", options=self.options, book=book, **self.leaf(address))

    def hand_over(self, address: str) -> None:
        old = self._change_store()
        new = {"now": self.world.now, "options": self.options, **self.leaf(address)}
        self._start("store.hand_over", wallet=self.wallet, **old, **new)

    def recover(self) -> None:
        old, leaf = self._change_store(), self.leaf()
        self._start("agent.recover", new_store_key=self.options["store_key"], **old, **leaf)

    def back_up(self, name: str = "backup", keys: str = "") -> str:
        return self.make(f"{self.name} {name}", "store.copy", self.name, keys=keys)

    def load(self, backup: str, call: str = "agent.load") -> None:
        self._start(call, store_key=self.options["store_key"], records=backup)

    def heard(self, event: str) -> list[Step]:
        return [found for found in self.events if found["type"] == event]

    def is_idle(self) -> bool:
        return not any(
            contact["unacknowledged"] or not contact["reached"]
            for contact in self.ask("contacts")
            if contact["state"] in ("active", "unconfirmed")
        )

    def leaf(self, address: str | None = None) -> Step:
        """Issues the next leaf, and gives its chain and key."""
        key, address = self.world.secret(), address or self.address
        public = self.call("public_key", signing_key=key)
        args = {"leaf_key": public, "address": address, "previous": self.chain or None}
        self.chain, self.address = self.call("wallet.issue", self.wallet, **args), address
        return {"chain": self.chain, "key": key}

    def _change_store(self) -> Step:
        old = {"store_key": self.options["store_key"], "records": self.back_up("last")}
        self.options = self.options | {"store_key": self.world.secret()}
        return old

    def _start(self, call: str, **args: object) -> None:
        self.make(self.name, call, seed=self.world.secret(), **args)
        self.commit()

    def _step(self, step: Step, args: Step) -> Any:
        timed = {"now": self.world.now} if "now" in PARAMETERS.get(step["call"], ()) else {}
        answer = self.host(step | {"args": timed | args})
        if "error" in answer:
            raise Refused(answer["error"]["code"])
        return answer["returns"]


def as_json(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
