"""What every store does."""

from collections.abc import Sequence
from typing import Protocol

from .. import Batch, Details, ErrorCode, HandfastError, Record, Remedy


class Store(Protocol):
    """One agent's records, and the revision that they are at."""

    def revision(self) -> int:
        """The revision of the last batch written by anyone, or 0 if the store is empty."""

    def records(self) -> Sequence[Record]:
        """Every record that is not under `log/`, in any order, all from one revision."""

    def log_page(self, after: str, limit: int) -> Sequence[Record]:
        """The first `limit` records under `log/` whose keys sort after `after`, in order."""

    def write(self, batch: Batch) -> None:
        """Writes all of the batch durably, or none of it.

        Raises `store_conflict()` unless the store is at the revision before.
        """

    def close(self) -> None:
        """Lets go of the file or connection."""


def store_conflict() -> HandfastError:
    """The error for a batch whose revision is not the next."""
    code, reason = ErrorCode.STORE_CONFLICT, "another process wrote this revision first"
    details = Details(reason=reason, paths=())
    return HandfastError(f"{code}: {reason}", code, Remedy.CHECK_STORE, details)


def attempt(store: Store, batch: Batch) -> bool:
    """Writes the batch, and says whether it won its revision."""
    try:
        store.write(batch)
    except HandfastError as error:
        if error.code != ErrorCode.STORE_CONFLICT:
            raise
        return False
    return True
