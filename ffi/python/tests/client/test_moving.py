"""Moving, changing relay, recovering and restoring."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from handfast import AgreementState, BondState, HandfastError
from handfast.client import Answer, TerminalApprover, hand_over, recover, restore, take_over
from handfast.testing import always_approves
from relays import Relay
from world import Person, eventually, refused, take, texts


async def talk(alice, bob):
    await alice.contacts.get(bob.root).send("there")
    assert await texts(bob, 1) == ["there"]
    await bob.contacts.get(alice.root).send("back")
    assert await texts(alice, 1) == ["back"]


async def test_a_move_carries_everything_and_stops_the_old_host(world):
    alice, bob, to_bob, to_alice = await world.pair()
    await alice.agree("tea", [to_bob])
    await to_bob.send_file(b"Soup")
    [offer] = await take(bob, 1)
    await to_bob.rename("My plumber")
    await alice.close()
    await to_alice.send("waiting")
    old, new, person = world.folder / "Alice", world.folder / "new", Person()

    def move():
        options = {"name": "Alice", "relay": world.relay.url, "approver": person}
        return take_over(new, lambda request: hand_over(old, request), **options)

    with refused("root_required"):
        await move()
    shutil.copy(old / "root.key", new)
    # A leaf must start in a later second than the one that it replaces.
    await asyncio.sleep(1)
    person.answer_with = Answer.DECLINE
    with refused("declined"):
        await move()
    assert "My plumber" in person.questions[0].text
    with refused("handed_over"):
        await world.open("Alice")

    person.answer_with = None
    await asyncio.sleep(1)
    async with move() as moved:
        assert await texts(moved, 1) == ["waiting"] and await offer.file.read() == b"Soup"
        [part] = (old / "parts").glob("*/0")
        assert (new / part.relative_to(old)).read_bytes() == part.read_bytes()
        assert moved.agreements()[0].state == AgreementState.AGREED
        await talk(moved, bob)
        plumber = moved.contacts.get("my plumber")
        assert plumber.given_name == "My plumber" and plumber.last_heard
    with pytest.raises(HandfastError, match="reached this home"):
        await move()


async def test_a_change_of_relay_that_was_declined_is_asked_about_again(world, tmp_path_factory):
    person = Person()
    alice, bob, _, to_alice = await world.pair(
        await world.open("Alice", allow_local_addresses=True),
        await world.open("Bob", allow_local_addresses=True, approver=person),
    )
    with Relay(tmp_path_factory.mktemp("other")) as other:
        with refused("unknown_route"):
            await alice.change_relay(f"{other.url}/typo")
        person.answer_with, person.questions = Answer.DECLINE, []
        await alice.change_relay(other.url)
        await eventually(lambda: person.questions and not bob.questions())
        assert to_alice.state == BondState.MOVING
        person.answer_with = None
        await bob.ask_again()
        await talk(alice, bob)
        await asyncio.gather(alice.close(), bob.close())


async def test_a_recovery_ends_the_stolen_copy_even_if_it_is_cut_short(world, caplog):
    alice, bob, _, _ = await world.pair()
    await alice.invite()
    await alice.close()
    home = world.folder / "Alice"
    stolen_key = (shutil.copytree(home, world.folder / "stolen") / "store.key").read_bytes()
    async with recover(home, approver=(person := Person())) as safe:
        assert person.leaf_question.startswith("End the agent in every copy of this home")
        assert safe.pairings() == [] and (home / "store.key").read_bytes() != stolen_key

    (home / "store.key").rename(home / "next-keys/late")
    (home / "next-keys/another's").write_bytes(bytes(32))
    (home / "store.key").write_bytes(stolen_key)
    await talk(await world.open("Alice"), bob)
    assert not (home / "next-keys/late").exists()
    await world.open("stolen")
    await eventually(lambda: "another host has taken this mailbox over" in caplog.text)


async def test_recoveries_at_once_leave_a_home_that_opens(world):
    await (await world.open("Alice")).close()

    async def once():
        await (await recover(world.folder / "Alice", approver=always_approves())).close()

    assert None in await asyncio.gather(once(), once(), return_exceptions=True)
    await world.open("Alice")


async def test_a_home_with_the_terminals_history_is_not_recovered(world):
    await (await world.open("Alice")).close()
    home = world.folder / "Alice"
    key = (home / "store.key").read_bytes()
    with closing(sqlite3.connect(home / "agent.db")) as database:
        database.execute("CREATE TABLE sealed_history (it)")
    with pytest.raises(HandfastError, match="`handfast recover`"):
        await recover(home, approver=always_approves())
    assert (home / "store.key").read_bytes() == key


async def test_a_restored_backup_goes_on_with_its_contacts(world, caplog):
    alice, bob, _, _ = await world.pair()
    await alice.close()
    backup = shutil.copytree(world.folder / "Alice", world.folder / "backup")
    async with await world.open("Alice") as alice:
        await talk(alice, bob)
    async with restore(backup, approver=always_approves()) as restored:
        await eventually(lambda: "the agent was restored" in caplog.text)
        await talk(restored, bob)


async def test_an_approver_with_another_key_is_refused_at_once(world):
    def approver(name):
        return TerminalApprover(key_file=world.folder / name, passphrase=lambda: "long enough now")

    for name in "Alice", "Bob":
        await (await world.open(name, approver=approver(f"{name}.key"))).close()
    with refused("wrong_root"):
        await world.open("Alice", approver=approver("Bob.key"))
    with refused("root_required"):
        await world.open("Alice", approver=always_approves())


async def test_only_the_person_undoes_an_agreement(world):
    person = Person()
    alice, _, to_bob, _ = await world.pair(await world.open("Alice", approver=person))
    agreement = await alice.agree("tea", [to_bob])
    person.answer_with = Answer.LATER
    await agreement.withdraw()
    await to_bob.block()
    assert (await agreement.wait()).state == AgreementState.CONTESTED
    person.answer_with = None
    await alice.ask_again()
    await eventually(lambda: agreement.state == AgreementState.WITHDRAWN)


async def test_an_agreement_is_revised_and_a_block_is_lifted(world):
    alice, bob, to_bob, _ = await world.pair()
    agreement = await (await alice.agree("tea", [to_bob])).revise("coffee")
    assert '"content":"coffee"' in agreement.record
    await to_bob.block()
    await to_bob.unblock()
    invite = await alice.invite()
    assert (await asyncio.gather(invite.joined(), bob.join(invite.link)))[0] == to_bob
