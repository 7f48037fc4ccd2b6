"""Where an agent lives between runs: a SQLite store, and a conformance test for your own."""

from ._agent import StoredAgent
from ._conformance import check_store
from ._sqlite import SqliteStore
from ._store import Store, store_conflict

__all__ = ["SqliteStore", "Store", "StoredAgent", "check_store", "store_conflict"]
