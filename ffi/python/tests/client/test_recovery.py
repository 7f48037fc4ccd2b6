"""Coming back with a recovery phrase."""

import pytest
from handfast import recovery_phrase
from handfast.client import recover_identity
from handfast.testing import always_approves
from test_secrets import reachable
from world import refused, texts


def come_back(world, home, phrase):
    approver = always_approves(phrase=phrase)
    return recover_identity(
        world.folder / home, name="Alice", relay=world.relay.url, approver=approver
    )


async def test_a_person_comes_back_as_the_same_contact_and_no_client_holds_the_phrase(world):
    phrase = recovery_phrase()
    stolen = await world.open("Alice", approver=always_approves(phrase=phrase))
    _, bob, thiefs_bob, to_old = await world.pair(stolen)
    await to_old.rename("My sister")
    assert (stolen.has_recovery_phrase, bob.has_recovery_phrase) == (True, False)
    assert not await bob.add_recovery_phrase()

    async with come_back(world, "new", phrase.upper().replace(" ", ",\r\n")) as alice:
        *_, to_alice, to_bob = await world.pair(bob, alice)
        assert list(bob.contacts) == [to_alice] == [bob.contacts.get("my sister")]
        assert (to_alice.root, to_alice.former_roots) == (alice.root, [stolen.root])
        await thiefs_bob.send("from the thief")
        await to_bob.send("it is me")
        assert await texts(bob, 1) == ["it is me"]
        with refused("root_retired"):
            await bob.join((await stolen.invite()).link)

        start = " ".join(phrase.split()[:3])
        assert not [it for it in reachable(stolen, alice) if isinstance(it, str) and start in it]
    files = [it for it in world.folder.rglob("*") if it.is_file()]
    assert not [it for it in files if start.encode() in it.read_bytes()]


@pytest.mark.parametrize(
    ("last", "code"), [("zooo", "phrase_word"), ("zoo", "phrase_checksum"), ("", "phrase_length")]
)
async def test_a_wrong_phrase_makes_no_identity(world, last, code):
    with refused(code):
        await come_back(world, "new", "zoo " * 23 + last)
    assert not (world.folder / "new/root.key").exists()
    await (await come_back(world, "new", "zoo " * 23 + "vote")).close()
    with refused("invalid_argument"):
        await come_back(world, "new", "zoo " * 23 + "vote")
