"""One process, its clock, and the people whose agents run in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy

import pytest
from hosts import Host
from library import Library, Refused, Value
from person import Person, Store, both_approve, relay, traffic

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
START = 1_800_000_000 * SECOND

BY_CODE = {"least": "host"}
BRIEF = {
    "goal": "a price for the piano",
    "criteria": "under 1,000",
    "discretion": "none",
    "turns": 9,
    "deadline": START + DAY,
    "root_required": False,
    **BY_CODE,
}


class World:
    def __init__(self, host: Host) -> None:
        self.library = Library(host, START)
        self.people: list[Person] = []

    @property
    def now(self) -> int:
        assert self.library.now is not None
        return self.library.now

    def person(self, name: str, store_key: str | None = None) -> Person:
        self.people.append(Person(name, self.library, store_key))
        return self.people[-1]

    def bonded(self) -> tuple[Person, Person]:
        alice, bob = self.person("Alice"), self.person("Bob")
        bond(alice, bob)
        return alice, bob

    def replica(self, person: Person) -> Person:
        """A second agent on the same store, with outputs of its own."""
        replica = copy(person)
        replica.outbox, replica.received, replica.events, replica.prompts = [], [], [], []
        replica.restart()
        return replica

    def wait(self, span: int) -> None:
        """Moves the clock, back if `span` is negative, and serves the timers that are then due."""
        self.library.now = self.now + span
        for person in self.people:
            person.agent.tick()

    def live(self, one: Person, other: Person, span: int = MINUTE) -> None:
        """Serves each timer in its turn and carries the packets, some of which may be stale."""
        end = self.now + span
        while True:
            for recipient, packet in traffic(one, other):
                with suppress(Refused):
                    recipient.receive(packet)
            if self.now == end:
                return
            due = min(person.agent.deadline() or end for person in (one, other))
            self.wait(max(min(due, end) - self.now, 0))

    @contextmanager
    def refuses(self, code: str, *, spent: bool = False) -> Iterator[Value]:
        """The block fails with exactly this error, whose details the result then holds.

        Nobody commits, so nothing is stored or released, unless the attempt is `spent`.
        """
        before, details = self.revisions(), Value()
        with pytest.raises(Refused) as refusal:
            yield details
        details |= refusal.value.error
        assert details["code"] == code
        assert (self.revisions() != before) == spent

    def revisions(self) -> list[int]:
        return [person.store.revision for person in self.people]


def bond(one: Person, other: Person) -> None:
    other.agent.enter_code(code=one.agent.offer_code())
    both_approve(one, other)


def restore(person: Person, backup: Store) -> None:
    """Goes back to a backup, and tells the agent so."""
    person.store, person.bare = backup, person.load(backup, "agent.restore")
    person.commit()


def say(sender: Person, recipient: Person, text: str, **options: str) -> str:
    return str(
        sender.agent.send_with(peer=recipient.root, body=text.encode().hex(), options=options)
    )


def heard(person: Person) -> list[str]:
    return [bytes.fromhex(event["body"]).decode() for event in person.seen("message")]


def signed(person: Person, prompt: Value) -> Value:
    """The proof that the person's root approves a prompt."""
    return {"type": "root", "signature": person.wallet.sign(request=prompt["request"])}


def agree(one: Person, other: Person, **options: str) -> Value:
    """Both approve a plan. Gives what a verifier expects of its record."""
    context = one.agent.propose(peers=[other.root], content='"lunch"', options=options)
    one.approve()
    relay(one, other)
    other.approve()
    relay(one, other)
    return {"roots": [one.root, other.root], "context": context}


def outcome(person: Person, packet: str) -> str:
    """The error with which a packet is refused, or `accepted`."""
    try:
        person.agent.receive(packet=packet)
    except Refused as refusal:
        return str(refusal.error["code"])
    return "accepted"


def kind(packet: str) -> str:
    kinds = "code hello", "keyed hello", "reply", "finish", "verdict", "envelope"
    return kinds[bytes.fromhex(packet)[1] - 1]
