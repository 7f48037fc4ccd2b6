"""The SQLite store, and a stored agent on it."""

import asyncio
import dataclasses
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import handfast
import pytest
from handfast import Agent, Batch, ErrorCode, HandfastError, Notice
from handfast.stores import SqliteStore, StoredAgent, check_store
from people import make_agent

KEY = bytes([7]) * 32


def create(path: Path, key: bytes = KEY) -> StoredAgent:
    agent = make_agent(path.name, handfast.Options(store_key=KEY))
    return StoredAgent.create(SqliteStore(path), key, agent)


def carry(sender: StoredAgent, receiver: StoredAgent) -> bool:
    """Approves every prompt and delivers every packet."""
    output = sender.take_output()

    def approve(agent: Agent) -> None:
        for prompt in output.prompts:
            agent.approve(prompt.item, handfast.CodeProof(code=str(prompt.code)))

    def receive(agent: Agent) -> None:
        for packet in output.packets:
            agent.receive(packet.bytes)

    sender.run(approve)
    receiver.run(receive)
    return bool(output.packets or output.prompts)


def bonded(folder: Path) -> tuple[StoredAgent, StoredAgent, StoredAgent]:
    """Alice, Bob, and a second process on Bob's store."""
    alice, bob = create(folder / "alice"), create(folder / "bob")
    code = alice.run(Agent.offer_code)
    bob.run(lambda agent: agent.enter_code(code))
    while carry(alice, bob) | carry(bob, alice):
        pass
    return alice, bob, StoredAgent.open(SqliteStore(folder / "bob"), KEY)


def say(sender: StoredAgent, receiver: StoredAgent, body: bytes) -> None:
    sender.run(lambda agent: agent.send(agent.contacts()[0].peer, body))
    carry(sender, receiver)


def bodies(notices: Sequence[Notice]) -> list[bytes]:
    events = [notice.event for notice in notices]
    return [event.body.as_bytes() for event in events if isinstance(event, handfast.MessageEvent)]


def test_conforms(tmp_path: Path) -> None:
    check_store(lambda: SqliteStore(tmp_path / "agent.db"))


def test_a_store_that_ignores_the_revision_does_not_conform(tmp_path: Path) -> None:
    class Careless(SqliteStore):
        def write(self, batch: Batch, also: object = None) -> None:
            super().write(dataclasses.replace(batch, revision=self.revision() + 1))

    with pytest.raises(AssertionError, match="any revision but the next is refused"):
        check_store(lambda: Careless(tmp_path / "agent.db"))


def test_every_file_is_for_its_owner_only(tmp_path: Path) -> None:
    with SqliteStore(tmp_path / "a b?.db") as store:
        store.write(Batch(revision=1, changes=()))
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 3


def test_a_file_that_is_no_database_is_left_alone(tmp_path: Path) -> None:
    (notes := tmp_path / "notes.txt").write_text("Buy milk.")
    with pytest.raises(sqlite3.DatabaseError, match="file is not a database"):
        SqliteStore(notes)
    assert notes.read_text() == "Buy milk."


def test_an_agent_needs_its_key_and_a_store_to_itself(tmp_path: Path) -> None:
    path = tmp_path / "alice"
    with pytest.raises(HandfastError, match=ErrorCode.STORE_KEY):
        create(path, bytes(32))
    with pytest.raises(HandfastError, match=ErrorCode.STORE_EMPTY):
        StoredAgent.open(SqliteStore(path), KEY)
    first = create(path).agent().root()
    with pytest.raises(HandfastError, match=ErrorCode.STORE_CONFLICT):
        create(path)
    assert StoredAgent.open(SqliteStore(path), KEY).agent().root() == first


def test_the_loser_of_a_race_calls_again_and_releases_once(tmp_path: Path) -> None:
    alice, bob, twin = bonded(tmp_path)
    interruptions = [b"winner"]

    def send(agent: Agent) -> None:
        if interruptions:
            say(twin, alice, interruptions.pop())
        agent.send(agent.contacts()[0].peer, b"loser")

    bob.run(send)
    carry(bob, alice)
    assert bodies(alice.claim_events()) == [b"winner", b"loser"]


def test_an_event_goes_to_one_claimant(tmp_path: Path) -> None:
    alice, bob, twin = bonded(tmp_path)
    say(alice, bob, b"hello")
    assert bodies(twin.claim_events()) == [b"hello"]
    assert bodies(bob.claim_events()) == []


def test_packets_leave_once_while_events_wait(tmp_path: Path) -> None:
    alice, bob, _ = bonded(tmp_path)
    say(alice, bob, b"hello")
    bob.run(lambda agent: agent.send(agent.contacts()[0].peer, b"hello to you"))
    assert bob.take_packets()
    assert bob.take_packets() == []
    assert bodies(bob.claim_events()) == [b"hello"]


def test_events_outlast_a_claim_whose_transaction_fails(tmp_path: Path) -> None:
    alice, bob, _ = bonded(tmp_path)
    say(alice, bob, b"hello")
    with SqliteStore(tmp_path / "bob") as store:

        def write(batch: Batch, notices: Sequence[Notice]) -> None:
            rows = [(body,) for body in bodies(notices)]
            store.write(batch, lambda it: it.executemany("INSERT INTO inbox VALUES (?)", rows))

        with pytest.raises(sqlite3.OperationalError, match="no such table"):
            bob.claim_events(write)
        store.connection.execute("CREATE TABLE inbox (body)")
        bob.claim_events(write)
        assert store.connection.execute("SELECT * FROM inbox").fetchall() == [(b"hello",)]


def test_wrong_codes_are_counted_across_processes(tmp_path: Path) -> None:
    _, bob, twin = bonded(tmp_path)
    item = bob.run(lambda agent: agent.set_policy(policy=handfast.Policy(accept_requests=True)))
    assert item
    errors = []
    for process in [bob, twin] * 3:
        with pytest.raises(HandfastError) as raised:
            process.run(lambda agent: agent.approve(item, handfast.CodeProof(code="0000-0000")))
        errors.append(raised.value.code)
    assert errors == [ErrorCode.WRONG_PROOF] * 5 + [ErrorCode.TOO_MANY_TRIES]


def test_a_restored_store_says_so_and_carries_on(tmp_path: Path) -> None:
    alice, _, _ = bonded(tmp_path)
    bob = StoredAgent.restore(SqliteStore(tmp_path / "bob"), KEY)
    assert handfast.RestoredEvent() in [notice.event for notice in bob.claim_events()]
    while carry(alice, bob) | carry(bob, alice):
        pass
    say(alice, bob, b"welcome back")
    assert bodies(bob.claim_events()) == [b"welcome back"]


def test_tasks_share_an_agent_through_worker_threads(tmp_path: Path) -> None:
    alice, bob, twin = bonded(tmp_path)
    peer = bob.read(lambda agent: agent.contacts()[0].peer)
    sent = [b"%02d" % number for number in range(40)]

    def send(body: bytes) -> list[handfast.Packet]:
        sender = twin if body.endswith(b"0") else bob
        sender.run(lambda agent: agent.send(peer, body))
        assert len(sender.agent().contacts()) == 1
        return sender.take_packets()

    async def send_all() -> list[list[handfast.Packet]]:
        return await asyncio.gather(*(asyncio.to_thread(send, body) for body in sent))

    packets = [packet for taken in asyncio.run(send_all()) for packet in taken]

    def receive(agent: Agent) -> None:
        for packet in packets:
            agent.receive(packet.bytes)

    alice.run(receive)
    assert sorted(bodies(alice.claim_events())) == sent


def test_another_thread_neither_sees_nor_commits_a_write_in_progress(tmp_path: Path) -> None:
    with SqliteStore(tmp_path / "agent.db") as store, ThreadPoolExecutor(1) as other:

        def look_and_commit() -> object:
            with store.connection as connection:
                return connection.execute("SELECT * FROM handfast_revision").fetchall()

        def fail(_: sqlite3.Connection) -> None:
            assert other.submit(look_and_commit).result() == []
            raise OSError("the disk is full")

        assert other.submit(store.revision).result() == 0
        with pytest.raises(OSError, match="the disk is full"):
            store.write(Batch(revision=1, changes=()), fail)
        assert store.revision() == 0


def test_no_connection_outlasts_its_thread_for_long_or_the_store(tmp_path: Path) -> None:
    store = SqliteStore(tmp_path / "agent.db")

    def connection_of_a_new_thread() -> sqlite3.Connection:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: store.connection).result()

    first, second = connection_of_a_new_thread(), connection_of_a_new_thread()
    with pytest.raises(sqlite3.ProgrammingError, match="closed database"):
        first.execute("SELECT 1")
    store.close()
    with pytest.raises(sqlite3.ProgrammingError, match="closed database"):
        second.execute("SELECT 1")
    with pytest.raises(sqlite3.ProgrammingError, match="the store is closed"):
        connection_of_a_new_thread()
