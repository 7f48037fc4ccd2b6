"""Replay: every captured packet, proof and confirmation, sent again, has no second effect."""

from kit.delegation import USE, Grant, admit, proven, ready_task, running_task, verifier_for
from kit.world import MINUTE, World, bond, heard, kind, outcome, restore, say, signed
from person import relay, traffic, typed


def test_a_recording_of_a_whole_journey_changes_nothing(world: World) -> None:
    alice, bob = world.bonded()
    say(alice, bob, "pay once")
    task = running_task(Grant(bob, alice))
    world.wait(10 * MINUTE)
    say(bob, alice, "on new keys")
    world.live(alice, bob)
    restore(bob, bob.store)  # for a signed handshake
    world.live(alice, bob)
    say(bob, alice, "after a handshake")
    world.live(alice, bob)

    recording, before = alice.received + bob.received, world.revisions()
    outcomes = {
        (kind(packet), outcome(person, packet))
        for person in (alice, bob)  # so each packet is also reflected to its sender
        for packet in recording + recording[::-1]
    }
    assert outcomes == {
        ("code hello", "replayed"),
        ("code hello", "unknown_channel"),
        ("keyed hello", "replayed"),
        ("keyed hello", "not_admitted"),
        ("reply", "unknown_handshake"),
        ("finish", "unknown_handshake"),
        ("verdict", "unknown_handshake"),
        ("envelope", "replayed"),
        ("envelope", "unknown_epoch"),
    }
    assert world.revisions() == before
    assert len(task.starts()) == 1

    say(alice, bob, "pay once")
    relay(alice, bob)
    assert heard(bob) == ["pay once", "pay once"]


def test_a_pairing_whose_every_packet_comes_twice_asks_and_bonds_once(world: World) -> None:
    alice, bob = world.person("Alice"), world.person("Bob")
    bob.agent.enter_code(code=alice.agent.offer_code())
    (hello,) = bob.take_packets()
    alice.receive(hello)
    alice.receive(hello)
    reply, same_reply = alice.take_packets()
    assert reply == same_reply

    bob.receive(reply)
    with world.refuses("unknown_handshake"):
        bob.receive(reply)
    (finish,) = bob.take_packets()
    alice.receive(finish)
    with world.refuses("unknown_handshake"):
        alice.receive(finish)

    alice.approve()
    (verdict,) = alice.take_packets()
    bob.receive(verdict)
    with world.refuses("replayed"):
        bob.receive(verdict)
    assert not bob.seen("bonded")

    bob.approve()
    for recipient, packet in traffic(alice, bob):
        recipient.receive(packet)
        with world.refuses("replayed" if kind(packet) == "envelope" else "unknown_handshake"):
            recipient.receive(packet)
    for person in alice, bob:
        assert len(person.seen("approval_needed")) == len(person.seen("bonded")) == 1


def test_a_request_proof_is_admitted_once(world: World) -> None:
    alice, bob = world.bonded()
    grant, verifier = Grant(bob, alice), verifier_for(bob)
    captured = proven(alice, grant.text)
    admit(bob, captured)
    verifier.authorize(request=captured, **USE)

    def both_refuse(code: str) -> None:
        with world.refuses(code):
            admit(bob, captured)
        with world.refuses(code):
            verifier.authorize(request=captured, **USE)

    both_refuse("replayed")

    # A later request makes both forget the captured proof's id. Then the clock steps back.
    world.wait(2 * MINUTE)
    fresh = proven(alice, grant.text)
    admit(bob, fresh)
    verifier.authorize(request=fresh, **USE)
    both_refuse("proof_expired")
    world.wait(-2 * MINUTE)
    both_refuse("proof_expired")
    assert grant.at(bob)["uses"] == 2


def test_an_approval_opens_one_item_once(world: World) -> None:
    alice, bob = world.bonded()

    def ask_to_unblock() -> str:
        alice.agent.block(peer=bob.root)
        return str(alice.agent.unblock(peer=bob.root))

    first = ask_to_unblock()
    code, signature = typed(alice.prompts[-1]["code"]), signed(alice, alice.prompts[-1])
    alice.agent.approve(item=first, proof=signature)
    assert alice.agent.blocked() == []

    second = ask_to_unblock()  # the very same question
    alice.agent.approve(item=first, proof=signature)  # the same answer again does nothing
    with world.refuses("item_closed"):
        alice.agent.approve(item=first, proof=code)
    for proof in code, signature:
        with world.refuses("wrong_proof", spent=proof is code):
            alice.agent.approve(item=second, proof=proof)
    assert alice.agent.blocked() == [bob.root]

    alice.approve()
    assert alice.agent.blocked() == []


def test_a_confirmation_starts_the_work_once(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    task = ready_task(grant)
    task.confirm()
    task.confirm()
    confirmation, sealed_afresh = alice.take_packets()

    bob.receive(confirmation)
    assert len(task.starts()) == 1
    with world.refuses("replayed"):
        bob.receive(confirmation)
    bob.receive(sealed_afresh)
    relay(alice, bob)

    assert task.states() == ("running", "running")
    assert task.at(alice)["fault"] is None
    assert len(task.starts()) == grant.at(bob)["uses"] == 1
    assert len(running_task(grant).starts()) == 1


def test_a_revocation_sent_again_does_not_end_the_next_bond(world: World) -> None:
    alice, bob = world.bonded()
    alice.agent.revoke(peer=bob.root)
    world.wait(MINUTE)
    last_words = alice.take_packets()
    assert len(last_words) > 1  # the close, and the farewell that repeats it
    bob.receive(last_words[-1])
    assert len(bob.seen("bond_ended")) == 1
    world.live(alice, bob)

    bond(alice, bob)
    world.live(alice, bob)
    for packet in last_words:
        with world.refuses("unknown_epoch"):
            bob.receive(packet)
    say(alice, bob, "still bonded")
    relay(alice, bob)
    assert heard(bob) == ["still bonded"]
