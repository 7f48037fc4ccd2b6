"""One agent in one SQLite file. The crate `handfast-store` reads and writes the same tables."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Self

from .. import Batch, Record
from ._store import store_conflict
from ._transaction import Transaction

_PATIENCE_SECONDS = 30
# About where SQLite itself would move its write-ahead log into the database.
_MAX_WAL_BYTES = 4 << 20

_SETUP = f"""
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {_MAX_WAL_BYTES};
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS handfast_revision (
        id INTEGER PRIMARY KEY CHECK (id = 1), revision INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS handfast_records (key TEXT PRIMARY KEY, value BLOB NOT NULL);"""
_REVISION = "SELECT coalesce(max(revision), 0) FROM handfast_revision"
_SET_REVISION = "INSERT OR REPLACE INTO handfast_revision VALUES (1, ?)"
_PUT = """INSERT INTO handfast_records VALUES (?, ?)
    ON CONFLICT (key) DO UPDATE SET value = excluded.value"""
_DELETE = "DELETE FROM handfast_records WHERE key = ?"
# `0` is the character after `/`. Two ranges let the index pass over the log.
_RECORDS = """SELECT key, value FROM handfast_records WHERE key < 'log/'
    UNION ALL SELECT key, value FROM handfast_records WHERE key >= 'log0'"""
_LOG_PAGE = """SELECT key, value FROM handfast_records
    WHERE key > max(?, 'log/') AND key < 'log0' ORDER BY key LIMIT ?"""

# Closing a file drops the whole process's locks on it, so no other thread may have any yet.
_creating = threading.Lock()


class SqliteStore:
    """A store in a SQLite file, which threads and processes may share."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Opens the file, or makes one that only its owner can read. Its folder must exist."""
        # An absolute path is never taken for `:memory:` or a `file:` URI.
        self._path = os.path.realpath(path)
        with _creating, suppress(FileExistsError):
            os.close(os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
        self._lock = threading.RLock()
        self._connections = {threading.current_thread(): _connect(self._path)}

    @property
    def connection(self) -> sqlite3.Connection:
        """The calling thread's connection, for tables of your own in the same file."""
        # On a shared one, a thread's statements would land in another's transaction.
        thread = threading.current_thread()
        return self._connections.get(thread) or self._connect_from(thread)

    def revision(self) -> int:
        with self._lock:
            return int(self.connection.execute(_REVISION).fetchone()[0])

    def records(self) -> list[Record]:
        return self._select(_RECORDS)

    def log_page(self, after: str, limit: int) -> list[Record]:
        return self._select(_LOG_PAGE, after, limit)

    def write(
        self, batch: Batch, also: Callable[[sqlite3.Connection], object] | None = None
    ) -> None:
        """As `Store.write`. What `also` executes is part of the same transaction.

        A commit in `also` waits until it has returned, and a rollback fails the whole write.
        """
        wal = f"{self._path}-wal"
        with self._lock:
            if os.path.exists(wal) and os.path.getsize(wal) > _MAX_WAL_BYTES:
                self._checkpoint()
        with self._lock, Transaction(self.connection) as transaction:
            if self.revision() + 1 != batch.revision:
                raise store_conflict()
            self.connection.execute(_SET_REVISION, (batch.revision,))
            for change in batch.changes:
                if change.value is None:
                    self.connection.execute(_DELETE, (change.key,))
                else:
                    self.connection.execute(_PUT, (change.key, change.value))
            if also:
                transaction.lend(also)

    def close(self) -> None:
        with self._lock:
            while self._connections:
                self._connections.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _connect_from(self, thread: threading.Thread) -> sqlite3.Connection:
        with self._lock:
            if not self._connections:
                raise sqlite3.ProgrammingError("the store is closed")
            self._connections[thread] = _connect(self._path)
            for ended in [other for other in self._connections if not other.is_alive()]:
                self._connections.pop(ended).close()
            return self._connections[thread]

    def _select(self, query: str, *parameters: str | int) -> list[Record]:
        with self._lock:
            rows = self.connection.execute(query, parameters)
            return [Record(key=key, value=value) for key, value in rows]

    def _checkpoint(self) -> None:
        """Moves the write-ahead log into the database, while nobody can write.

        Before SQLite 3.51.3, a checkpoint that overlaps another connection's write can lose commits
        (sqlite.org/wal.html#walresetbug). Automatic ones take no lock against that, so they are off.
        """
        with closing(_connect(self._path)) as other, Transaction(self.connection):
            other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _connect(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        _set_up(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _set_up(connection: sqlite3.Connection) -> None:
    # The switch to WAL ignores the busy timeout when two processes make it at once.
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.executescript(_SETUP)
            return
        except sqlite3.OperationalError as error:
            is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
            if not is_busy or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
