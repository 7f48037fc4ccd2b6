"""Rollback: a release that meets records from a later one repeats and revives nothing; a restored
store heals."""

from dataclasses import replace

import pytest
from kit.delegation import Grant, admit, proven, publication, ready_task, running_task, verifier_for
from kit.forgery import plain, rewritten
from kit.world import HOUR, World, heard, restore, say
from person import Person, Store, typed

NEW_KIND = "embargo/" + "00" * 16


@pytest.mark.parametrize("call", ["agent.load", "agent.restore"])
def test_a_store_with_any_record_from_a_later_release_is_refused_whole(
    world: World, call: str
) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    task = running_task(grant)
    bob.agent.revoke_grant(id=grant.id)

    later = [rewritten(bob.store, NEW_KIND, b"a rule that this release cannot keep")]
    later += [rewritten(bob.store, name, plain(bob.store, name), version=2) for name in state(bob)]
    for store in later:
        with world.refuses("store_too_new"):
            bob.load(store, call)

    # Only the kind and the version were at fault: sealed the same way as version 1, it all loads.
    for name in state(bob):
        bob.store = rewritten(bob.store, name, plain(bob.store, name))
    bob.restart()
    with world.refuses("grant_revoked"):
        admit(bob, proven(alice, grant.text))
    assert len(task.starts()) == 1


def test_a_host_cannot_get_past_a_later_record_by_leaving_it_out(world: World) -> None:
    _, bob = world.bonded()
    later = rewritten(bob.store, NEW_KIND, b"a rule that this release cannot keep")
    del later.values[NEW_KIND]
    with world.refuses("store_damaged"):
        bob.load(later)

    for name in state(bob) - {"head"}:
        with world.refuses("store_damaged"):
            bob.load(rewritten(bob.store, name, plain(bob.store, name) + b"a later field"))
    bob.load(bob.store)


def test_no_single_record_can_be_rolled_back(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    earlier = replace(bob.store)
    admit(bob, proven(alice, grant.text))
    bob.agent.revoke_grant(id=grant.id)

    changed = {name for name in state(bob) if bob.store.values[name] != earlier.values.get(name)}
    assert {"head", "grant", "proof"} <= {name.split("/")[0] for name in changed}
    for name in changed:
        mixed = {key: value for key, value in bob.store.values.items() if key != name}
        mixed |= {key: value for key, value in earlier.values.items() if key == name}
        with world.refuses("store_damaged"):
            bob.load(Store(bob.store.key, values=mixed))
    assert bob.load(bob.store).grant(id=grant.id)["state"] == "revoked"


def test_a_restored_store_repeats_and_revives_nothing(world: World) -> None:
    (alice, bob), carol = world.bonded(), world.person("Carol")
    grant = Grant(bob, alice)
    task = ready_task(grant)
    invite = bob.agent.create_invite()
    bob.agent.set_policy(policy={"auto_accept_moves": True})
    backup = replace(bob.store)

    # All of this is forgotten.
    task.confirm()
    (confirmation,) = alice.take_packets()
    bob.receive(confirmation)
    request = proven(alice, grant.text)
    admit(bob, request)
    bob.agent.revoke_grant(id=grant.id)
    bob.agent.revoke_invite(invite=invite["id"])
    declined = bob.prompts[-1]
    bob.agent.decline(item=declined["item"])
    bob.outbox.clear()

    restore(bob, backup)
    with world.refuses("unknown_epoch"):
        bob.receive(confirmation)
    with world.refuses("unknown_key"):
        admit(bob, request)
    with world.refuses("item_closed"):
        bob.agent.approve(item=declined["item"], proof=typed(declined["code"]))
    carol.agent.follow_link(link=invite["link"])
    with world.refuses("not_admitted"):
        bob.receive(*carol.take_packets())

    task.confirm()
    world.live(alice, bob)
    assert task.states() == ("unknown", "unknown")
    assert len(task.starts()) == 1
    assert len(running_task(Grant(bob, alice)).starts()) == 1


def test_a_verifier_does_not_go_back_to_an_earlier_revocation_list(world: World) -> None:
    alice, bob = world.bonded()
    grant, verifier, earlier = Grant(bob, alice), verifier_for(bob), publication(bob)
    bob.agent.revoke_grant(id=grant.id)
    verifier.update(**publication(bob))

    with world.refuses("revocations_stale"):
        verifier.update(**earlier)
    with world.refuses("grant_revoked"):
        verifier.verify(grant=grant.text)


@pytest.mark.parametrize("host_knows", [True, False])
def test_a_restored_store_heals_with_no_new_code(world: World, host_knows: bool) -> None:
    alice, bob = world.bonded()
    backup = replace(bob.store)
    say(alice, bob, "forgotten")
    say(bob, alice, "sent, and forgotten")
    world.live(alice, bob)

    if host_knows:
        restore(bob, backup)
    else:
        bob.store = backup
        bob.restart()
    say(bob, alice, "after")  # under a number that Alice has already seen
    say(alice, bob, "welcome back")
    world.live(alice, bob, HOUR)

    assert heard(alice) == ["sent, and forgotten", "after"]
    assert heard(bob) == ["forgotten", "welcome back"]
    assert [event["count"] for event in bob.seen("gap")] == [1]
    assert [event["here"] for event in bob.seen("forked") + alice.seen("forked")] == [True, False]
    assert alice.prompts == bob.prompts == []


def state(person: Person) -> set[str]:
    """The records that a load reads."""
    return {name for name in person.store.values if not name.startswith("log/")}
