"""The test that every store must pass."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from .. import Batch, Change, Record
from ._store import Store, attempt

_RACERS = 3
_WINS_EACH = 20


def check_store(open_store: Callable[[], Store]) -> None:
    """Checks a store, and raises `AssertionError` with the rule that it breaks.

    Each call of `open_store` must give another handle on the same store, which starts empty and is
    left full of test data. Whether a write outlives a power cut is beyond this test.
    """
    model = _Model()
    with closing(open_store()) as one, closing(open_store()) as other:
        model.compare(one, "a new store is empty, at revision 0")
        model.refuse(one, 0, 2)

        first = {"head": b"1", "a/1": bytes(range(256)) * 6144, "a/2": b"\0", "a/3": None}
        model.write(one, first, "values come back whole, and deleting an absent key is no error")
        model.compare(other, "another handle sees a write at once")
        model.refuse(other, 0, 1, 3)

        second = {"head": b"22", "a/1": None, "a/2": b""}
        model.write(other, second, "a batch replaces and deletes, and an empty value is a value")
        model.refuse(one, 1, 2, 4)

        third = _entries(range(20, 0, -1)) | dict.fromkeys(
            ["link/1", "log", "log0", "logs/1"], b"3"
        )
        model.write(one, third, "the log is the keys under log/, in order, apart from the records")
        many = {f"b/{number}": b"4" * 64 for number in range(2000)}
        model.write(one, many | _entries(range(21, 40)), "a batch may have thousands of changes")
        model.write(one, dict.fromkeys(many), "so may its deletions")

    with closing(open_store()) as store:
        model.compare(store, "a store that is opened again holds what it held")
    with ThreadPoolExecutor(_RACERS) as pool:
        wins = sorted(win for won in pool.map(_race, [open_store] * _RACERS) for win in won)
    expected = [model.revision + 1 + number for number in range(_RACERS * _WINS_EACH)]
    _require(wins == expected, "of the handles that race for a revision, exactly one wins")


class _Model:
    """What the store should hold."""

    def __init__(self) -> None:
        self.revision = 0
        self.values: dict[str, bytes | None] = {}

    def write(self, store: Store, changes: Mapping[str, bytes | None], rule: str) -> None:
        self.revision += 1
        _require(attempt(store, _batch(self.revision, changes)), "the next revision is accepted")
        self.values |= changes
        self.compare(store, rule)

    def refuse(self, store: Store, *revisions: int) -> None:
        for revision in revisions:
            won = attempt(store, _batch(revision, {"head": b"9", "log/9": b"9", "a/2": None}))
            _require(not won, "any revision but the next is refused with store_conflict")
            self.compare(store, "a refused batch changes nothing")

    def compare(self, store: Store, rule: str) -> None:
        held = sorted(self.values.items())
        records = [Record(key=key, value=value) for key, value in held if value is not None]
        log = [record for record in records if record.key.startswith("log/")]
        rest = [record for record in records if not record.key.startswith("log/")]
        _require(store.revision() == self.revision, rule)
        _require(sorted(store.records(), key=lambda record: record.key) == rest, rule)
        for start in [*range(0, len(log), 7), len(log)]:
            page = store.log_page(log[start - 1].key if start else "", 7)
            _require(list(page) == log[start : start + 7], rule)


def _race(open_store: Callable[[], Store]) -> list[int]:
    won: list[int] = []
    with closing(open_store()) as store:
        while len(won) < _WINS_EACH:
            revision = store.revision() + 1
            changes = dict.fromkeys(["a/race", "z/race"], revision.to_bytes(8))
            if attempt(store, _batch(revision, changes)):
                won.append(revision)
            values = {record.key: record.value for record in store.records()}
            _require(values.get("a/race") == values.get("z/race"), "nobody sees half a batch")
    return won


def _entries(numbers: Iterable[int]) -> dict[str, bytes]:
    return {f"log/{number:032x}": number.to_bytes(2) for number in numbers}


def _batch(revision: int, values: Mapping[str, bytes | None]) -> Batch:
    changes = tuple(Change(key=key, value=value) for key, value in values.items())
    return Batch(revision=revision, changes=changes)


def _require(holds: bool, rule: str) -> None:
    # An assert statement would vanish under -O.
    if not holds:
        raise AssertionError(rule)
