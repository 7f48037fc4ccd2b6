"""Cross-tenant access: one identity's envelopes, grants and stored records are useless at another
in the same process."""

from copy import copy
from dataclasses import replace

import pytest
from kit.delegation import UPSTREAM, Grant, Task, admit, proven, running_task
from kit.world import BY_CODE, MINUTE, World, bond, heard, say
from person import Person, both_approve, new_key, relay, typed

Tenants = tuple[Person, Person, Person]


@pytest.fixture
def tenants(world: World) -> Tenants:
    """Three people who all know each other, on a careless host with one store key for all."""
    store_key = new_key()
    alice, bob, carol = (world.person(name, store_key) for name in ("Alice", "Bob", "Carol"))
    for one, other in (alice, bob), (alice, carol), (bob, carol):
        bond(one, other)
    return alice, bob, carol


def test_packets_for_one_tenant_do_not_open_at_another(world: World, tenants: Tenants) -> None:
    alice, bob, carol = tenants
    say(alice, bob, "for Bob")
    alice.renew()  # so that the message is followed by a handshake
    envelope, hello = alice.take_packets()[:2]

    with world.refuses("unknown_epoch"):
        carol.receive(envelope)
    with world.refuses("not_admitted"):
        carol.receive(hello)

    bob.receive(envelope)
    bob.receive(hello)
    assert (heard(bob), heard(carol)) == (["for Bob"], [])


def test_a_grant_works_only_for_its_holder_and_at_its_issuer(
    world: World, tenants: Tenants
) -> None:
    alice, bob, carol = tenants
    from_bob, from_carol = Grant(bob, alice), Grant(carol, alice)
    admit(bob, proven(alice, from_bob.text))  # the process has now seen this grant verify

    with world.refuses("unknown_key"):
        admit(carol, proven(alice, from_bob.text))
    with world.refuses("wrong_holder"):
        admit(bob, proven(carol, from_bob.text))
    with world.refuses("unknown_grant"):
        carol.agent.revoke_grant(id=from_bob.id)

    stolen = copy(from_bob)
    stolen.holder = carol
    task = Task(stolen)
    task.request()
    relay(carol, bob)
    assert (task.at(carol)["state"], task.at(carol)["fault"]) == ("refused", "wrong_holder")
    assert bob.prompts == bob.agent.tasks() == []

    admit(carol, proven(alice, from_carol.text))
    assert from_bob.at(bob)["uses"] == from_carol.at(carol)["uses"] == 1


def test_tasks_and_their_credentials_stay_with_their_tenant(world: World, tenants: Tenants) -> None:
    alice, bob, carol = tenants
    at_bob, at_carol = running_task(Grant(bob, alice)), running_task(Grant(carol, alice))
    handle = bob.agent.issue_handle(**at_bob.name, upstream=UPSTREAM, lifetime=MINUTE)

    with world.refuses("unknown_task"):
        carol.agent.check_handle(**at_bob.name, handle=handle, url=UPSTREAM)
    with world.refuses("unknown_handle"):
        carol.agent.check_handle(**at_carol.name, handle=handle, url=UPSTREAM)
    assert bob.agent.check_handle(**at_bob.name, handle=handle, url=UPSTREAM)


def test_one_tenants_code_does_not_approve_for_another(world: World, tenants: Tenants) -> None:
    alice, bob, _ = tenants
    context = alice.agent.propose(peers=[bob.root], content='{"price":100}', options=BY_CODE)
    relay(alice, bob)
    hers, his = alice.prompts[-1], bob.prompts[-1]

    with world.refuses("unknown_item"):
        bob.agent.approve(item=hers["item"], proof=typed(hers["code"]))
    with world.refuses("wrong_proof", spent=True):
        bob.agent.approve(item=his["item"], proof=typed(hers["code"]))
    assert bob.agent.agreement(context=context)["approved"] == []

    both_approve(alice, bob)
    assert bob.agent.agreement(context=context)["state"] == "agreed"


def test_no_record_of_one_tenant_loads_at_another(world: World, tenants: Tenants) -> None:
    alice, bob, carol = tenants
    running_task(Grant(bob, alice))
    state = {key: value for key, value in bob.store.values.items() if not key.startswith("log/")}
    assert {"head", "host", "contact", "link", "grant", "task"} <= {k.split("/")[0] for k in state}

    for key, value in state.items():
        with world.refuses("store_damaged"):
            carol.load(replace(carol.store, values=carol.store.values | {key: value}))
    with world.refuses("store_damaged"):
        carol.agent.export_audit(records=bob.store.records())
    with world.refuses("store_key"):
        bob.load(replace(bob.store, key=new_key()))

    assert alice.root in bob.agent.export_audit(records=bob.store.records())
    assert [person.load(person.store).root() for person in (bob, carol)] == [bob.root, carol.root]
