"""Retries: a lost reply is read back; one message, one action."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle

from kit.delegation import Grant, Task, ready_task
from kit.world import DAY, MINUTE, SECOND, World, heard, restore, say
from library import Refused
from person import relay, traffic


def test_a_task_whose_reply_is_lost_is_unknown_until_it_is_read_back(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    task = ready_task(grant)
    task.confirm()
    bob.receive(*alice.take_packets())
    task.finish()
    bob.outbox.clear()

    # Even past its deadline she does not take it for failed, so she cannot start it anew.
    world.wait(11 * DAY)
    alice.outbox.clear()
    bob.outbox.clear()
    assert task.states() == ("unknown", "finished")
    with world.refuses("task_settled"):
        task.request(revision=2)

    task.request()
    task.confirm()
    alice.agent.read_back_task(id=task.name["id"])
    world.live(alice, bob)
    status = task.at(alice)
    receipt = world.library.verify_receipt(
        receipt=status["receipt"],
        contract=status["contract"],
        requester=alice.root,
        worker=bob.root,
        known=[],
    )
    assert (status["state"], receipt["result"]["outcome"]) == ("finished", "succeeded")
    assert len(task.starts()) == grant.at(bob)["uses"] == 1


def test_a_reply_that_will_never_be_sent_again_is_read_back_too(world: World) -> None:
    alice, bob = world.bonded()
    task = ready_task(Grant(bob, alice))
    task.confirm()
    backup = replace(alice.store)
    relay(alice, bob)
    task.finish()
    world.live(alice, bob)  # Alice acknowledges the receipt, and then loses her disk

    restore(alice, backup)
    assert task.states() == ("unknown", "finished")
    world.live(alice, bob)  # Her agent finds the gap, and reads back by itself
    assert task.at(alice)["receipt"] == task.at(bob)["receipt"] is not None
    assert len(task.starts()) == 1


def test_a_request_made_again_asks_each_person_once(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    task = Task(grant)
    task.request()
    bob.receive(*alice.take_packets())
    bob.outbox.clear()

    task.request()
    with world.refuses("id_reused"):
        task.request(tokens=900)
    world.live(alice, bob)
    assert len(alice.prompts) == len(bob.prompts) == len(bob.agent.tasks()) == 1

    Task(grant).request()
    relay(alice, bob)
    assert len(alice.prompts) == len(bob.prompts) == len(bob.agent.tasks()) == 2


def test_a_message_sent_again_under_its_id_arrives_once(world: World) -> None:
    alice, bob = world.bonded()
    order = world.library.message_id(name="order 17")
    world.wait(SECOND)
    say(alice, bob, "one piano", id=order)
    bob.receive(*alice.take_packets())
    assert bob.take_packets()  # the acknowledgement, which is lost

    say(alice, bob, "one piano", id=order)
    world.live(alice, bob)
    say(alice, bob, "one piano", id=order)
    with world.refuses("id_reused"):
        say(alice, bob, "two pianos", id=order)
    world.live(alice, bob)
    assert heard(bob) == ["one piano"]
    assert [event["ids"] for event in alice.seen("delivered")] == [[order]]

    say(alice, bob, "one piano", id=world.library.message_id(name="order 18"))
    relay(alice, bob)
    assert heard(bob) == ["one piano", "one piano"]


def test_each_message_arrives_once_through_a_relay_that_drops_and_repeats(world: World) -> None:
    alice, bob = world.bonded()
    texts, copies = [f"message {number}" for number in range(20)], cycle([1, 0, 2, 0, 3])
    sent = []
    for text in texts:
        sent.append(say(alice, bob, text))
        for recipient, packet in traffic(alice, bob):
            for _ in range(next(copies)):
                with suppress(Refused):
                    recipient.receive(packet)
        world.wait(MINUTE)

    world.live(alice, bob, DAY)
    assert heard(bob) == texts
    assert [each for event in alice.seen("delivered") for each in event["ids"]] == sent


def test_a_write_that_failed_is_tried_again_and_releases_its_packet_once(world: World) -> None:
    alice, bob = world.bonded()
    alice.bare.send(peer=bob.root, body=b"once".hex())
    unwritten = alice.bare.prepare()
    assert alice.bare.prepare() == unwritten

    alice.commit()
    with world.refuses("wrong_revision"):
        alice.bare.confirm(revision=unwritten["revision"])
    bob.receive(*alice.take_packets())
    assert heard(bob) == ["once"]
