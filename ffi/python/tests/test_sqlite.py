"""The SQLite store's transactions and checkpoints. `make test-old-sqlite` repeats these on 3.34."""

import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pytest
from handfast import Batch, Change, ErrorCode, HandfastError
from handfast.stores import SqliteStore

Callback = Callable[[sqlite3.Connection], object]

INSERT = "INSERT INTO inbox VALUES (?)"
MIB = 1 << 20


@pytest.fixture
def store(tmp_path: Path) -> Iterator[SqliteStore]:
    with SqliteStore(tmp_path / "agent.db") as store:
        store.connection.execute("CREATE TABLE inbox (body UNIQUE)")
        # A statement that was compiled earlier must be judged again.
        for statement in ["BEGIN", "COMMIT", "BEGIN", "ROLLBACK"]:
            store.connection.execute(statement)
        yield store


def batch(revision: int, key: str = "head", size: int = 1) -> Batch:
    return Batch(revision=revision, changes=(Change(key=key, value=bytes([revision]) * size),))


def stored(folder: Path) -> tuple[int, int, int]:
    """The revision, and how many records and rows another process sees."""
    with SqliteStore(folder / "agent.db") as store:
        rows = store.connection.execute("SELECT * FROM inbox").fetchall()
        return store.revision(), len(store.records()), len(rows)


def around(middle: Callback) -> Callback:
    def also(connection: sqlite3.Connection) -> None:
        connection.execute(INSERT, (1,))
        middle(connection)
        connection.execute(INSERT, (2,))

    return also


def enter_and_leave(connection: sqlite3.Connection) -> None:
    with connection:
        pass


COMMITS: list[Callback] = [
    sqlite3.Connection.commit,
    enter_and_leave,
    lambda it: it.execute("COMMIT"),
    lambda it: it.executescript("SELECT 1"),
    lambda it: it.executescript("BEGIN; SELECT 1; END"),
    lambda it: it.executescript("SAVEPOINT a; DELETE FROM inbox; ROLLBACK TO a; RELEASE a"),
    lambda it: setattr(it, "isolation_level", None),
]
ROLLBACKS: list[Callback] = [
    sqlite3.Connection.rollback,
    lambda it: it.execute("ROLLBACK"),
    lambda it: it.executescript("ROLLBACK; BEGIN"),
    lambda it: it.execute("INSERT OR ROLLBACK INTO inbox VALUES (1)"),
]


@pytest.mark.parametrize("commit", COMMITS)
def test_a_commit_in_also_waits_for_the_whole(
    store: SqliteStore, tmp_path: Path, commit: Callback
) -> None:
    def fail_later(connection: sqlite3.Connection) -> None:
        around(commit)(connection)
        raise KeyError

    with pytest.raises(KeyError):
        store.write(batch(1), fail_later)
    assert stored(tmp_path) == (0, 0, 0)
    store.write(batch(1), around(commit))
    assert stored(tmp_path) == (1, 1, 2)

    # The connection is as it was.
    store.connection.execute("BEGIN")
    store.connection.execute(INSERT, (3,))
    store.connection.execute("COMMIT")
    store.connection.execute(INSERT, (4,))
    assert stored(tmp_path) == (1, 1, 4)


@pytest.mark.parametrize("rollback", ROLLBACKS)
def test_a_rollback_in_also_fails_the_write_even_if_its_error_is_ignored(
    store: SqliteStore, tmp_path: Path, rollback: Callback
) -> None:
    def ignore(connection: sqlite3.Connection) -> None:
        with suppress(sqlite3.Error):
            rollback(connection)

    with pytest.raises(sqlite3.ProgrammingError, match="rolled back"):
        store.write(batch(1), around(ignore))
    assert stored(tmp_path) == (0, 0, 0)
    store.write(batch(1), around(lambda _: None))
    assert stored(tmp_path) == (1, 1, 2)


def test_a_write_inside_another_transaction_is_refused(store: SqliteStore, tmp_path: Path) -> None:
    with pytest.raises(sqlite3.ProgrammingError, match="is in a transaction"):
        store.write(batch(1), lambda _: store.write(batch(2)))
    store.connection.executescript("BEGIN; INSERT INTO inbox VALUES (1)")
    with pytest.raises(sqlite3.ProgrammingError, match="is in a transaction"):
        store.write(batch(1))
    store.connection.commit()
    assert stored(tmp_path) == (0, 0, 1)


def test_nobody_can_write_during_a_checkpoint(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    path, connect = tmp_path / "agent.db", sqlite3.connect
    outcomes: list[str] = []

    def try_to_write(statement: str) -> None:
        if "wal_checkpoint" in statement:
            with closing(connect(path, timeout=0)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                    outcomes.append("began")
                except sqlite3.OperationalError as error:
                    outcomes.append(str(error))

    def traced(*arguments: Any, **options: Any) -> sqlite3.Connection:
        connection: sqlite3.Connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    with SqliteStore(path) as store:
        assert store.connection.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        for revision in range(1, 12):
            store.write(batch(revision, size=MIB))
            assert (tmp_path / "agent.db-wal").stat().st_size < 6 * MIB
    assert outcomes == ["database is locked"] * 2


def test_racing_writers_lose_no_commit_across_checkpoints(tmp_path: Path) -> None:
    def write(_: int) -> None:
        with SqliteStore(tmp_path / "agent.db") as store:
            while (revision := store.revision() + 1) <= 60:
                try:
                    store.write(batch(revision, f"{revision:02}", MIB // 4))
                except HandfastError as error:
                    assert error.code == ErrorCode.STORE_CONFLICT

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    with SqliteStore(tmp_path / "agent.db") as store:
        assert sorted(record.value[-1] for record in store.records()) == list(range(1, 61))
        assert store.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
