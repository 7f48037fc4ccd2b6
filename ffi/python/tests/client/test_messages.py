import asyncio
import gc
import threading

import handfast
import pytest
from handfast.stores import SqliteStore
from world import cancel_when, eventually, refused, take, texts


async def test_sends_keep_the_order_of_their_calls_and_share_commits(world):
    _, bob, to_bob, _ = await world.pair()
    with SqliteStore(world.folder / "Alice/agent.db") as store:
        before = store.revision()
        sends = [to_bob.send(str(number)) for number in range(3000)]
        received = await take(bob, 3000)
        assert [it.text for it in received] == [str(number) for number in range(3000)]
        assert [it.id for it in received] == await asyncio.gather(*sends)
        assert store.revision() - before < 100


async def test_a_reply_stays_in_its_thread_and_an_id_is_sent_once(world):
    alice, bob, to_bob, to_alice = await world.pair()
    first = await to_bob.send(b"\xff", id="order 7", thread="lunch")
    assert first == await to_bob.send(b"\xff", id=first, thread="lunch")
    assert first == handfast.message_id("order 7")
    await to_bob.send("next")
    message, following = await take(bob, 2)
    assert (message.bytes, message.sender, following.text) == (b"\xff", to_alice, "next")
    await message.reply("yes")
    (reply,) = await take(alice, 1)
    assert (reply.text, reply.thread) == ("yes", handfast.thread_id("lunch"))


async def test_a_message_comes_again_until_the_next_is_asked_for(world):
    _, bob, to_bob, _ = await world.pair()
    ids = [await to_bob.send(text) for text in "abc"]
    assert await texts(bob, 1) == ["a"]
    assert await texts(bob, 1) == ["b"]
    bob = await world.restart(bob, name=None, relay=None)
    assert [it.id for it in await take(bob, 2)] == ids[1:]


async def test_cancelling_a_send_or_a_receive_loses_nothing(world):
    _, bob, to_bob, _ = await world.pair()
    messages, received = bob.messages(), []
    for number in range(50):
        to_bob.send(str(number)).cancel()
    while len(received) < 50:
        asking = asyncio.ensure_future(anext(messages))
        await asyncio.sleep(0.001)
        asking.cancel()
        (result,) = await asyncio.gather(asking, return_exceptions=True)
        received += [] if asking.cancelled() else [result.text]
    assert received == [str(number) for number in range(50)]


async def test_closing_sends_what_is_queued_and_ends_loops(world):
    alice, bob, to_bob, _ = await world.pair()
    waiting = asyncio.ensure_future(anext(alice.messages(), "ended"))
    to_bob.send("last words")
    await asyncio.gather(alice.close(), alice.close())
    assert await waiting == "ended"
    assert [it async for it in alice.events()] == []
    assert await texts(bob, 1) == ["last words"]
    with refused("closed"):
        to_bob.send("too late")


async def test_a_refused_send_is_logged_if_nobody_awaits_it(world, caplog):
    alice, _, to_bob, _ = await world.pair()
    with refused("too_large"):
        to_bob.send(bytes(2 << 20))
    await to_bob.revoke()
    assert (to_bob.state, alice.contacts.get("Bob")) == ("revoked", None)
    to_bob.send("forgotten")
    to_bob.send("cancelled").cancel()
    with refused("bond_ended"):
        await to_bob.send("awaited")
    gc.collect()
    assert sum("bond_ended" in it.getMessage() or bool(it.exc_info) for it in caplog.records) == 2


async def test_bad_news_reaches_the_program(world):
    troubles = []
    bob = await world.open("Bob", on_trouble=troubles.append)
    alice, _, to_bob, _ = await world.pair(bob=bob)
    events = bob.events()
    await to_bob.revoke()
    ended = handfast.BondEndedEvent(peer=alice.root, by_peer=True)
    while await anext(events) != ended:
        pass
    assert ended in troubles


class FlakyStore(SqliteStore):
    fault, is_held = None, False

    def __init__(self, path):
        super().__init__(path)
        self.may_write = threading.Event()
        self.may_write.set()

    def write(self, batch):
        self.is_held = not self.may_write.is_set()
        self.may_write.wait()
        if self.fault:
            raise self.fault
        super().write(batch)


async def test_a_store_failure_reaches_every_waiter_and_releases_nothing(world):
    store = world.stack.enter_context(FlakyStore(world.folder / "own.db"))
    alice, bob, to_bob, _ = await world.pair(await world.open("Alice", store=store))
    waiting = [asyncio.ensure_future(it) for it in (take(alice, 1), alice.pair(lambda _: None))]
    store.fault = OSError("the disk is full")
    results = await asyncio.gather(to_bob.send("lost"), *waiting, return_exceptions=True)
    assert results == [store.fault] * 3
    with pytest.raises(OSError, match="disk is full"):
        await alice.invite()
    store.fault = None
    alice = await world.restart(alice, store=store)
    await alice.contacts.get("Bob").send("kept")
    assert await texts(bob, 1) == ["kept"]


async def test_a_slow_write_blocks_nothing_and_its_result_waits_for_it(world):
    store = world.stack.enter_context(FlakyStore(world.folder / "own.db"))
    alice, *_ = await world.pair(await world.open("Alice", store=store))
    store.may_write.clear()
    await cancel_when(lambda: store.is_held, alice.invite())
    store.may_write.set()
    await eventually(alice.pairings)


async def test_two_clients_of_one_home_lose_no_send(world):
    _, bob, to_bob, _ = await world.pair(await world.open("Alice", shared_store=True))
    twin = await world.open("Alice", shared_store=True)

    async def talk(contact, prefix):
        for number in range(20):
            await contact.send(f"{prefix}{number}")

    await asyncio.gather(talk(to_bob, "a"), talk(twin.contacts.get("Bob"), "b"))
    received = await texts(bob, 40)
    for prefix in "ab":
        assert [it for it in received if it[0] == prefix] == [f"{prefix}{n}" for n in range(20)]
