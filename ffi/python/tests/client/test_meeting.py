import asyncio
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import handfast
from handfast.client import Answer, connect
from handfast.testing import always_approves
from relays import Relay
from world import Person, cancel_when, eventually, refused, texts


def test_the_core_alone_imports_no_dependency():
    check = "import sys, handfast.stores; print({'aiohttp', 'cryptography'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


async def test_pairing_by_code(world):
    alice, bob, codes = await world.open("Alice"), await world.open("Bob"), asyncio.Queue()
    pairing = asyncio.create_task(alice.pair(show=codes.put))
    to_alice, to_bob = await bob.join(f" {(await codes.get()).upper()}\r\n"), await pairing
    assert (to_bob.root, to_bob.name, to_alice.root) == (bob.root, "Bob", alice.root)
    assert to_bob.safety_number == to_alice.safety_number
    assert [alice.contacts.get(" bob "), alice.contacts.get("Carol")] == [to_bob, None]
    assert list(alice.contacts) == [to_bob]


async def test_a_pairing_outlives_its_await_and_both_clients(world):
    person, codes = Person(), []
    person.is_awake.clear()
    alice, bob = await world.open("Alice", approver=person), await world.open("Bob")
    await cancel_when(lambda: codes, alice.pair(show=codes.append))
    await cancel_when(lambda: person.questions, bob.join(codes[0]))
    assert [(it.state, it.name) for it in alice.pairings()] == [("waiting_for_you", "Bob")]
    await bob.close()
    alice, bob = await world.restart(alice, approver=person), await world.open("Bob")
    (here,), (there,) = alice.pairings(), bob.pairings()
    person.is_awake.set()
    assert [(await it.wait()).root for it in (here, there)] == [bob.root, alice.root]


async def test_a_declined_pairing_and_a_revoked_invite_say_so(world):
    person = Person()
    person.answer_with = Answer.DECLINE
    alice, bob = await world.open("Alice", approver=person), await world.open("Bob")
    codes = asyncio.Queue()
    pairing = asyncio.create_task(alice.pair(show=codes.put))
    with refused("declined_by_peer"):
        await bob.join(await codes.get())
    with refused("declined"):
        await pairing
    invite = await alice.invite()
    await invite.revoke()
    with refused("pairing_cancelled"):
        await invite.joined()
    assert list(alice.contacts) == list(bob.contacts) == []


async def test_a_question_that_is_put_off_or_fails_can_be_asked_again(world, caplog):
    person = Person()
    alice, bob, _, to_alice = await world.pair(await world.open("Alice", approver=person))
    person.questions, person.answer_with = [], Answer.LATER
    agreeing = asyncio.create_task(bob.agree("tea", [to_alice]))
    await eventually(lambda: person.questions)
    assert [it.topic for it in alice.questions()] == ["consent"]
    person.answer_with = OSError("the keychain is locked")
    await alice.ask_again()
    await eventually(lambda: "the keychain is locked" in caplog.text)
    person.answer_with = None
    await alice.ask_again()
    assert ((await agreeing).state, len(person.questions)) == ("agreed", 3)


async def test_mail_flows_while_the_person_thinks_and_an_ended_question_is_dropped(world):
    person = Person()
    alice, bob, _, to_alice = await world.pair(await world.open("Alice", approver=person))
    person.is_awake.clear()
    await cancel_when(alice.questions, bob.agree("tea", [to_alice]))
    await to_alice.send("still there?")
    assert await texts(alice, 1) == ["still there?"]
    await bob.agreements()[0].withdraw()
    await eventually(lambda: person.dropped)
    assert alice.questions() == []


async def test_a_renewal_reaches_contacts_and_mail_goes_on(world):
    alice, bob, to_bob, to_alice = await world.pair()
    events = bob.events()
    await alice.renew()
    await asyncio.gather(to_bob.send("new key"), to_alice.send("same me"))
    while not isinstance(await anext(events), handfast.PeerRenewedEvent):
        pass
    assert await texts(bob, 1) + await texts(alice, 1) == ["new key", "same me"]


async def test_a_leaf_that_ends_soon_is_renewed_unasked(world):
    class LongAgo(Person):
        async def issue(self, request):
            chain = await super().issue(request)
            if request.previous:
                self.renewed = chain
                return chain
            pin = handfast.chain_pin(chain)
            then = datetime.now(UTC) - (pin.not_after - pin.not_before) + timedelta(days=20)
            wallet = handfast.Wallet((request.home / "root.key").read_bytes(), "Alice", now=then)
            return wallet.issue(request.leaf_key, pin.address, now=then)

    person = LongAgo()
    alice = await world.open("Alice", approver=person)
    chain = await eventually(lambda: getattr(person, "renewed", None))
    assert handfast.chain_pin(chain).not_after > datetime.now(UTC) + timedelta(days=300)
    _, bob, to_bob, _ = await world.pair(alice)
    await to_bob.send("renewed")
    assert await texts(bob, 1) == ["renewed"]


async def test_a_mistyped_relay_leaves_no_identity(world):
    with Relay(world.folder) as gone:
        pass
    with refused("relay_unreachable"):
        await world.open("Alice", relay=gone.url)
    with refused("store_empty"):
        await world.open("Alice", name=None, relay=None)
    await (await world.open("Alice")).close()
    with refused("wrong_relay"):
        await world.open("Alice", relay=gone.url)


async def test_a_later_connect_needs_no_network_and_its_mail_leaves_next_time(world, caplog):
    alice, bob, *_ = await world.pair()
    await alice.close()
    world.relay.kill()
    async with connect(world.folder / "Alice", approver=always_approves()) as alice:
        await alice.contacts.get("Bob").send("written offline")
    assert "leaves next time: relay_unreachable" in caplog.text
    world.relay.start()
    await (await world.open("Alice")).close()
    assert await texts(bob, 1) == ["written offline"]


async def test_first_connects_at_once_make_one_identity(world):
    clients = await asyncio.gather(*(world.open("Alice") for _ in range(3)))
    assert len({client.root for client in clients}) == 1
    await asyncio.gather(*(client.close() for client in clients))
    await world.pair()
    assert (world.folder / "Alice").stat().st_mode & 0o777 == 0o700


async def test_a_first_connect_that_died_after_its_poll_can_be_repeated(world):
    roots = set()
    for _ in range(3):
        alice = await world.open("Alice")
        roots.add(alice.root)
        await alice.close()
        (world.folder / "Alice/agent.db").unlink()
    assert len(roots) == 1


async def test_a_missing_store_key_is_not_replaced(world):
    await (await world.open("Alice")).close()
    (world.folder / "Alice/store.key").unlink()
    with refused("store_key"):
        await world.open("Alice")
    assert not (world.folder / "Alice/store.key").exists()


async def test_a_javascript_home_is_left_alone(world):
    (world.folder / "Alice" / "store").mkdir(parents=True)
    with refused("invalid_argument") as caught:
        await world.open("Alice")
    assert "open it from JavaScript" in str(caught.value)
    assert [path.name for path in (world.folder / "Alice").iterdir()] == ["store"]


async def test_a_forked_child_is_told_to_connect_again(world):
    alice = await world.open("Alice")
    if not (child := os.fork()):
        try:
            list(alice.contacts)
        except handfast.HandfastError as error:
            os._exit(7 if error.code == "closed" and "after a fork" in str(error) else 1)
        finally:
            os._exit(1)
    _, status = await asyncio.to_thread(os.waitpid, child, 0)
    assert os.waitstatus_to_exitcode(status) == 7
    assert list(alice.contacts) == []
