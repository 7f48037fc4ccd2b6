"""Issuer mix-up: an answer from another root is refused before anything is revealed; the attempt
is spent, and a fresh one works."""

import pytest
from kit.delegation import Grant, publication, verifier_for
from kit.forgery import read_hello, reply_as
from kit.world import HOUR, World, bond, heard, kind, say, signed
from person import Person, both_approve, relay


def invite(person: Person) -> str:
    return str(person.agent.create_invite()["link"])


def card(person: Person) -> str:
    person.agent.set_policy(policy={"accept_requests": True})
    person.approve()
    return str(person.agent.card())


@pytest.mark.parametrize("source", ["invite", "card"])
def test_another_root_that_answers_a_link_learns_only_an_address(world: World, source: str) -> None:
    alice, bob, mallory = map(world.person, ("Alice", "Bob", "Mallory"))
    link = invite(alice) if source == "invite" else card(alice)
    bob.agent.follow_link(link=link, proposal={"note": "about the merger"})
    (hello,) = bob.take_packets()

    # Mallory has seen the link, and answers first. Only her root is wrong.
    with world.refuses("wrong_root", spent=True):
        bob.receive(reply_as(mallory, link, hello))
    assert [event["reason"] for event in bob.seen("pairing_failed")] == ["refused"]

    # Bob's certificates and note would travel in the finish, which he never sends.
    world.wait(HOUR)
    assert bob.outbox == bob.prompts == bob.agent.contacts() == []
    assert read_hello(link, hello)[1:].rstrip(b"\0") == bob.address.encode()

    alice.receive(hello)
    with world.refuses("unknown_handshake"):
        bob.receive(*alice.take_packets())

    bob.agent.follow_link(link=link)
    both_approve(alice, bob)
    say(bob, alice, "it is you")
    relay(alice, bob)
    assert heard(alice) == ["it is you"]
    assert [contact["peer"] for contact in bob.agent.contacts()] == [alice.root]


def test_the_same_answer_from_the_pinned_root_is_taken(world: World) -> None:
    alice, bob = world.person("Alice"), world.person("Bob")
    link = invite(alice)
    bob.agent.follow_link(link=link)
    bob.receive(reply_as(alice, link, *bob.take_packets()))
    assert list(map(kind, bob.take_packets())) == ["finish"]
    assert [item["peer"] for item in bob.agent.pending_items()] == [alice.root]


def test_another_root_that_answers_a_spoken_code_gets_one_guess(world: World) -> None:
    alice, bob, mallory = map(world.person, ("Alice", "Bob", "Mallory"))
    code = alice.agent.offer_code(channel=42)
    mallory.agent.offer_code(channel=42)  # the channel is public, and the words are her guess
    bob.agent.enter_code(code=code)
    (hello,) = bob.take_packets()

    mallory.receive(hello)
    with world.refuses("handshake_failed", spent=True):
        bob.receive(*mallory.take_packets())
    assert bob.outbox == bob.prompts == mallory.prompts == []

    alice.receive(hello)
    with world.refuses("unknown_handshake"):
        bob.receive(*alice.take_packets())
    with world.refuses("code_spent"):
        bob.agent.enter_code(code=code)

    bob.agent.enter_code(code=alice.agent.offer_code(channel=43))
    both_approve(alice, bob)
    assert [contact["peer"] for contact in bob.agent.contacts()] == [alice.root]


def test_another_roots_signature_approves_nothing(world: World) -> None:
    alice, mallory = world.person("Alice"), world.person("Mallory")
    alice.agent.set_policy(policy={"accept_requests": True})
    prompt = alice.prompts.pop()
    with world.refuses("wrong_root"):
        signed(mallory, prompt)

    # Her own wallet signs the very same bytes if the request names her.
    proof = signed(mallory, {"request": prompt["request"].replace(alice.root, mallory.root)})
    with world.refuses("wrong_proof"):
        alice.agent.approve(item=prompt["item"], proof=proof)
    alice.agent.approve(item=prompt["item"], proof=signed(alice, prompt))
    assert alice.agent.policy()["accept_requests"]


def test_a_verifier_takes_nothing_from_a_root_that_it_did_not_name(world: World) -> None:
    alice, bob = world.bonded()
    mallory = world.person("Bob")  # the same name and address, under another root
    bond(alice, mallory)

    verifier, false_keys = verifier_for(bob), publication(mallory)
    with world.refuses("wrong_principal"):
        verifier.update(**false_keys)
    false_grant = Grant(mallory, alice)
    with world.refuses("unknown_key"):
        verifier.verify(grant=false_grant.text)
    assert verifier.verify(grant=Grant(bob, alice).text)["principal"] == bob.root

    context = alice.agent.propose(peers=[mallory.root], content='{"price":100}')
    both_approve(alice, mallory)
    record = alice.agent.export_record(context=context)
    with world.refuses("unexpected_roots"):
        expected = {"roots": [alice.root, bob.root], "context": context}
        world.library.verify_consent(record=record, expected=expected)
    expected = {"roots": [alice.root, mallory.root], "context": context}
    world.library.verify_consent(record=record, expected=expected)
