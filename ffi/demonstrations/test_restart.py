"""Restart: what was refused or done before a restart is still refused or done."""

import pytest
from kit.delegation import Grant, admit, proven, ready_task
from kit.world import HOUR, World, heard, say, signed
from person import Conflict, both_approve, relay, typed


def test_what_was_done_is_still_done(world: World) -> None:
    alice, bob = world.bonded()
    order = world.library.message_id(name="order 17")
    say(alice, bob, "one piano", id=order)
    (envelope,) = alice.take_packets()
    bob.receive(envelope)
    grant = Grant(bob, alice)
    request = proven(alice, grant.text)
    admit(bob, request)
    context = alice.agent.propose(peers=[bob.root], content='{"price":100}')
    prompt = alice.prompts[-1]
    both_approve(alice, bob)
    record = bob.agent.export_record(context=context)

    alice.restart()
    bob.restart()
    with world.refuses("replayed"):
        bob.receive(envelope)
    with world.refuses("replayed"):
        admit(bob, request)
    with world.refuses("item_closed"):
        alice.agent.decline(item=prompt["item"])
    assert bob.agent.export_record(context=context) == record

    say(alice, bob, "one piano", id=order)
    say(alice, bob, "one stool")
    world.live(alice, bob)
    admit(bob, proven(alice, grant.text))
    assert heard(bob) == ["one piano", "one stool"]
    assert grant.at(bob)["uses"] == 2


def test_what_was_refused_is_still_refused(world: World) -> None:
    alice, bob = world.bonded()
    revoked, kept = Grant(bob, alice), Grant(bob, alice)
    bob.agent.revoke_grant(id=revoked.id)
    context = alice.agent.propose(peers=[bob.root], content='{"price":900}')
    relay(alice, bob)
    prompt = bob.prompts.pop()
    bob.agent.decline(item=prompt["item"])

    bob.restart()
    with world.refuses("grant_revoked"):
        admit(bob, proven(alice, revoked.text))
    with world.refuses("item_closed"):
        bob.agent.approve(item=prompt["item"], proof=signed(bob, prompt))
    with world.refuses("withdrawn"):
        bob.agent.review_agreement(context=context)
    admit(bob, proven(alice, kept.text))

    bob.agent.block(peer=alice.root)
    bob.restart()
    say(alice, bob, "are you there?")
    with world.refuses("unknown_epoch"):
        bob.receive(*alice.take_packets())


def test_a_restart_gives_no_guess_back(world: World) -> None:
    alice, bob, mallory = map(world.person, ("Alice", "Bob", "Mallory"))
    code = alice.agent.offer_code(channel=42)
    mallory.agent.enter_code(code="42-absurd-adviser-accrue-aftermath")
    alice.receive(*mallory.take_packets())
    alice.outbox.clear()

    alice.restart()
    bob.agent.enter_code(code=code)
    with world.refuses("code_spent"):
        alice.receive(*bob.take_packets())

    bob.agent.enter_code(code=alice.agent.offer_code(channel=43))
    relay(alice, bob)
    prompt = alice.prompts.pop()
    for _ in range(5):
        with world.refuses("wrong_proof", spent=True):
            alice.agent.approve(item=prompt["item"], proof=typed("0000-0000"))
        alice.restart()
    with world.refuses("too_many_tries"):
        alice.agent.approve(item=prompt["item"], proof=typed(prompt["code"]))

    alice.agent.approve(item=prompt["item"], proof=signed(alice, prompt))
    bob.approve()
    relay(alice, bob)
    assert alice.agent.contact(peer=bob.root)["state"] == "active"


def test_a_restart_with_an_earlier_clock_revives_nothing(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    bob.agent.issue_grant(
        offer={"scope": {"capabilities": ["read"], "resources": ["docs"]}, "refreshable_for": HOUR}
    )
    world.wait(HOUR)

    world.wait(-HOUR)
    bob.restart()
    with world.refuses("prompt_expired"):
        bob.approve()
    with world.refuses("grant_expired"):
        admit(bob, proven(alice, grant.text))

    bob.agent.refresh_grant(id=grant.id, current=grant.text)
    admit(bob, proven(alice, grant.at(bob)["grant"]))


@pytest.mark.parametrize("crash", ["before the write", "after the write", "after the go-ahead"])
def test_a_crash_around_the_commit_never_starts_work_twice(world: World, crash: str) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    task = ready_task(grant)
    task.confirm()
    (confirmation,) = alice.take_packets()

    bob.bare.receive(packet=confirmation)
    batch = bob.bare.prepare()
    if crash != "before the write":
        bob.store.write(batch)
    if crash == "after the go-ahead":
        output = bob.bare.confirm(revision=batch["revision"])
        bob.events += [notice["event"] for notice in output["events"]]
    bob.restart()

    task.confirm()
    world.live(alice, bob)
    assert task.states() == ("running", "running")
    assert grant.at(bob)["uses"] == 1
    # At most once: a go-ahead that was never released is lost, and the host ends such a task.
    assert len(task.starts()) == (0 if crash == "after the write" else 1)


def test_a_process_that_outlives_its_restart_cannot_act(world: World) -> None:
    alice, bob = world.bonded()
    request = proven(alice, Grant(bob, alice).text)
    straggler = world.replica(bob)
    admit(bob, request)

    with pytest.raises(Conflict):
        admit(straggler, request)
    assert straggler.events == []
    straggler.restart()
    with world.refuses("replayed"):
        admit(straggler, request)
