"""Rotation: concurrent refreshes are serialised; both keys verify in the overlap, only the new one
after."""

from dataclasses import replace

import pytest
from kit.delegation import Grant, admit, proven, publication, verifier_for
from kit.world import HOUR, MINUTE, World, heard, restore, say
from person import Conflict, relay


def test_of_two_replicas_that_refresh_at_once_one_wins(world: World) -> None:
    alice, bob = world.bonded()
    grant, replica = Grant(bob, alice), world.replica(bob)
    refresh = {"id": grant.id, "current": grant.text}
    bob.bare.refresh_grant(**refresh)
    replica.bare.refresh_grant(**refresh)
    losing = replica.bare.grant(id=grant.id)["grant"]

    bob.commit()
    with pytest.raises(Conflict):
        replica.commit()
    assert replica.outbox == replica.events == []
    replica.restart()
    with world.refuses("grant_replaced"):
        replica.agent.refresh_grant(**refresh)

    relay(alice, bob)
    for text in grant.text, losing:
        with world.refuses("grant_revoked"):
            admit(bob, proven(alice, text))
    assert grant.at(alice)["grant"] == grant.at(replica)["grant"]
    admit(bob, proven(alice, grant.at(alice)["grant"]))


def test_refreshes_that_cross_on_the_wire_make_one_new_grant(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    admit(bob, proven(alice, grant.text))
    for person in alice, alice, bob:
        person.agent.refresh_grant(id=grant.id, current=grant.text)
    relay(alice, bob)

    current = grant.at(bob)["grant"]
    for person in alice, bob:
        texts = [event["status"]["grant"] for event in person.seen("grant_changed")]
        assert texts == [grant.text, current]
    with world.refuses("grant_revoked"):
        admit(bob, proven(alice, grant.text))
    admit(bob, proven(alice, current))
    assert grant.at(bob)["uses"] == 2  # the count runs on through a refresh


def test_both_keys_verify_in_the_overlap_and_only_the_new_one_after(world: World) -> None:
    alice, bob = world.bonded()
    old, unaware = Grant(bob, alice), verifier_for(bob, max_age=HOUR)
    bob.agent.rotate_grant_key(overlap=10 * MINUTE)
    new, verifier = Grant(bob, alice), verifier_for(bob, max_age=HOUR)
    with world.refuses("unknown_key"):
        unaware.verify(grant=new.text)  # so it is indeed another key

    world.wait(10 * MINUTE - 1)
    bob.restart()
    for grant in old, new:
        admit(bob, proven(alice, grant.text))
        verifier.verify(grant=grant.text)

    world.wait(1)
    assert old.at(bob)["expires_at"] > world.now
    with world.refuses("unknown_key"):
        admit(bob, proven(alice, old.text))
    with world.refuses("key_retired"):
        verifier.verify(grant=old.text)

    bob.agent.refresh_grant(id=old.id, current=old.text)
    for text in new.text, old.at(bob)["grant"]:
        admit(bob, proven(alice, text))
        verifier.verify(grant=text)

    world.wait(-MINUTE)
    with world.refuses("unknown_key"):
        admit(bob, proven(alice, old.text))


def test_rekeys_that_cross_settle_on_one_epoch_and_lose_nothing(world: World) -> None:
    alice, bob = world.bonded()
    say(alice, bob, "kept by the relay")
    (kept,) = alice.take_packets()
    world.wait(10 * MINUTE)
    say(alice, bob, "on the old keys")
    say(bob, alice, "on the old keys")
    for person in alice, bob:
        assert len(bytes.fromhex(person.outbox[-1]["bytes"])) > 1216  # it holds a KEM key
    world.live(alice, bob)

    say(alice, bob, "on the new keys")
    say(bob, alice, "on the new keys")
    relay(alice, bob)
    assert heard(alice) == ["on the old keys", "on the new keys"]
    assert heard(bob) == ["kept by the relay", *heard(alice)]
    with world.refuses("unknown_epoch"):
        bob.receive(kept)


def test_leaves_have_no_overlap(world: World) -> None:
    alice, bob = world.bonded()
    grant, verifier = Grant(bob, alice), verifier_for(alice)
    former = world.replica(alice)
    former.store = replace(alice.store)
    alice.renew()
    verifier.update(**publication(alice))
    world.live(alice, bob)

    say(former, bob, "from the former host")
    with world.refuses("unknown_epoch"):
        bob.receive(*former.take_packets())
    restore(former, former.store)
    with world.refuses("leaf_superseded", spent=True):  # the former host is told why
        bob.receive(*former.take_packets())
    former.receive(*bob.take_packets())
    with world.refuses("leaf_superseded"):
        verifier.update(**publication(former))
    with world.refuses("grant_revoked"):
        admit(bob, proven(former, grant.text))
    with world.refuses("wrong_holder"):
        admit(bob, proven(former, grant.at(alice)["grant"]))

    admit(bob, proven(alice, grant.at(alice)["grant"]))
    say(alice, bob, "from the new leaf")
    relay(alice, bob)
    assert heard(bob) == ["from the new leaf"]
