"""A SQLite transaction that a host's callback can add to, and cannot split."""

import sqlite3
from collections.abc import Callable
from typing import Self


class Transaction:
    """Holds the write lock for a `with` block, and commits unless the block raises."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._isolation_level = connection.isolation_level
        self._tried_to_roll_back = False

    def __enter__(self) -> Self:
        if self._connection.in_transaction:
            raise sqlite3.ProgrammingError(
                "the store's connection is in a transaction: end that before the store writes, "
                "or give your statements to write() as `also`"
            )
        self._connection.execute("BEGIN IMMEDIATE")
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        # Restoring `isolation_level` commits, so it must wait until here.
        try:
            if raised is None:
                self._connection.commit()
        finally:
            self._connection.rollback()
            self._connection.isolation_level = self._isolation_level

    def lend(self, callback: Callable[[sqlite3.Connection], object]) -> None:
        """Runs a callback in which `executescript`, `with connection:` and COMMIT commit nothing."""
        connection = self._connection
        # If SQLite rolls back by itself, the next change then needs a BEGIN, which is denied.
        connection.isolation_level = "DEFERRED"
        connection.set_authorizer(self._authorize)
        try:
            callback(connection)
        except sqlite3.DatabaseError as error:
            if error.args != ("not authorized",) or self._is_whole():
                raise
        finally:
            # Only a new authorizer makes SQLite compile again a COMMIT that it was told to ignore.
            connection.set_authorizer(lambda *_: sqlite3.SQLITE_OK)
            connection.set_authorizer(None)
        if not self._is_whole():
            raise sqlite3.ProgrammingError(
                "`also` rolled back the store's transaction, so nothing was written: "
                "use a SAVEPOINT to undo only your own statements"
            )

    def _is_whole(self) -> bool:
        return self._connection.in_transaction and not self._tried_to_roll_back

    def _authorize(self, action: int, verb: str | None, *_: str | None) -> int:
        is_control = action == sqlite3.SQLITE_TRANSACTION
        self._tried_to_roll_back |= is_control and verb == "ROLLBACK"
        if not self._is_whole():
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_IGNORE if is_control else sqlite3.SQLITE_OK
