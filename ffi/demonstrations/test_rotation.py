"""Rotation: concurrent refreshes are serialised; both keys verify in the overlap, only the new one
after."""

from dataclasses import replace

import pytest
from kit.delegation import Grant, admit, proven, publication, verifier_for
from kit.world import BY_CODE, DAY, HOUR, MINUTE, World, agree, bond, heard, restore, say
from person import Conflict, Store, new_key, relay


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


def test_a_hosts_approval_outlives_its_leaf_only_once_confirmed(world: World) -> None:
    alice, bob = world.bonded()
    expected = agree(alice, bob, **BY_CODE)
    unconfirmed = bob.agent.export_record(context=expected["context"])
    for person in alice, bob:
        request = person.agent.confirmation_request()
        signature = person.wallet.sign(request=request)
        person.agent.add_confirmation(request=request, signature=signature)
    relay(alice, bob)
    confirmed = bob.agent.export_record(context=expected["context"])

    world.library.now = world.now + 3650 * DAY
    with world.refuses("unconfirmed"):
        world.library.verify_consent(record=unconfirmed, expected=expected)
    world.library.verify_consent(record=confirmed, expected=expected)


def test_a_handover_opens_at_one_host_with_its_persons_signature(world: World) -> None:
    alice, bob = world.bonded()
    former, library = world.replica(alice), world.library
    new, other = (
        dict(zip(("chain", "key"), alice.new_leaf(alice.chain), strict=True)) for _ in "12"
    )
    handover = library.export_handover(
        store_key=alice.store.key,
        records=alice.store.records(),
        request=library.handover_request(**new),
    )
    with world.refuses("book_format"):
        library.handover_summary(**other, handover=handover)

    store = Store(new_key())
    arriving = {**new, "handover": handover, "options": store.options()}
    with world.refuses("wrong_proof"):
        library.make("agent.from_handover", **arriving, signature="00" * 64)
    signature = alice.wallet.sign(request=library.handover_summary(**new, handover=handover))
    alice.bare = library.make("agent.from_handover", **arriving, signature=signature)
    alice.store = store
    alice.commit()
    world.live(alice, bob)

    say(former, bob, "from the former host")
    with world.refuses("unknown_epoch"):
        bob.receive(former.take_packets()[-1])
    say(alice, bob, "from the new host")
    relay(alice, bob)
    assert heard(bob) == ["from the new host"]


def test_a_recovery_leaves_the_former_root_with_nothing(world: World) -> None:
    thief, bob, phrase = world.person("Alice"), world.person("Bob"), world.library.recovery_phrase()
    thief.agent.add_commitment(commitment=thief.wallet.commitment(phrase=phrase))
    bond(thief, bob)
    expected = agree(thief, bob)
    record = bob.agent.export_record(context=expected["context"])
    world.library.verify_consent(record=record, expected=expected)

    world.wait(DAY)
    alice = world.person("Again")
    commitment = alice.wallet.commitment(phrase=phrase, recovered_at=world.now)
    alice.agent.add_commitment(commitment=commitment)
    bond(alice, bob)
    assert [event["former"] for event in bob.seen("recovered")] == [thief.root]

    say(thief, bob, "from the stolen root")
    with world.refuses("unknown_epoch"):
        bob.receive(thief.take_packets()[-1])
    expected["retirements"] = bob.agent.retirements()
    with world.refuses("unconfirmed"):
        world.library.verify_consent(record=record, expected=expected)
