"""Hosts in different languages talk to each other live, with the system's clock and randomness."""

import json
import secrets
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import permutations

import pytest
from hosts import COMMANDS, start
from library import Library
from person import Person, both_approve, relay

PLAN = {"place": "Café ☕", "time": "12:00"}
PAIRS = list(permutations(COMMANDS, 2))

Libraries = dict[str, Library]


@pytest.fixture(scope="module")
def libraries() -> Iterator[Libraries]:
    with ExitStack() as stack:
        yield {language: Library(stack.enter_context(start(language))) for language in COMMANDS}


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_two_languages_pair_and_co_sign(libraries: Libraries, first: str, second: str) -> None:
    alice, bob = Person("Alice", libraries[first]), Person("Bob", libraries[second])
    bob.agent.enter_code(code=alice.agent.offer_code())
    both_approve(alice, bob)

    exchange(alice, bob)
    context = alice.agent.propose(peers=[bob.root], content=json.dumps(PLAN))
    both_approve(alice, bob)
    check_agreed(context, alice, bob)


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_store_continues_in_another(libraries: Libraries, first: str, second: str) -> None:
    alice, bob = Person("Alice", libraries[first]), Person("Bob", libraries["rust"])
    bob.agent.enter_code(code=alice.agent.offer_code())
    alice.receive(*bob.take_packets())
    move(alice, libraries[second])  # halfway through the handshake
    both_approve(alice, bob)

    exchange(alice, bob)
    context = bob.agent.propose(peers=[alice.root], content=json.dumps(PLAN))
    relay(alice, bob)
    alice.approve()
    move(alice, libraries[first])  # halfway through the agreement
    bob.approve()
    relay(alice, bob)
    check_agreed(context, alice, bob)
    exchange(bob, alice)


def move(person: Person, library: Library) -> None:
    person.library = library
    person.restart()


def exchange(sender: Person, receiver: Person) -> None:
    body = secrets.token_hex(3000)
    sent = sender.agent.send(peer=receiver.root, body=body)
    relay(sender, receiver)
    (message,) = receiver.seen("message")
    assert (message["peer"], message["id"], message["body"]) == (sender.root, sent, body)


def check_agreed(context: str, alice: Person, bob: Person) -> None:
    expected = {"roots": [alice.root, bob.root], "context": context}
    for holder, verifier in (alice, bob), (bob, alice):
        assert [event["context"] for event in holder.seen("agreed")] == [context]
        record = holder.agent.export_record(context=context)
        consent = verifier.library.verify_consent(record=record, expected=expected)
        assert json.loads(consent["content"]) == PLAN
