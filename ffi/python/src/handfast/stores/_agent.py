"""An agent that is always as its store has it."""

import random
import threading
import time
from collections.abc import Callable, Sequence
from typing import Self, TypeVar

from .. import (
    Agent,
    Batch,
    ErrorCode,
    HandfastError,
    Notice,
    Output,
    Packet,
    Prompt,
    Record,
    StoreKey,
)
from ._store import Store, store_conflict

_T = TypeVar("_T")

# How often a call may lose a race before it fails with `store_conflict`.
_ATTEMPTS = 64


class StoredAgent:
    """An agent and its store. Make one with `create`, `open` or `restore`.

    Calls from any thread take turns. Each is committed before it returns, and is made again on the
    newer state if another process wrote first. What the commits release waits in `take_output`.
    """

    def __init__(self, store: Store, key: StoreKey, agent: Agent) -> None:
        self._store, self._key, self._agent = store, bytes(key), agent
        self._lock = threading.RLock()
        # False while the agent holds changes that the store may not have.
        self._is_committed = True
        self._packets: list[Packet] = []
        self._events: list[Notice] = []
        self._prompts: list[Prompt] = []

    @classmethod
    def create(cls, store: Store, key: StoreKey, agent: Agent) -> Self:
        """Stores a new agent, whose `Options.store_key` is `key`.

        A store that already holds one refuses with `store_conflict`.
        """
        # Find a wrong key now, and not at the first load.
        changes = batch.changes if (batch := agent.prepare()) else ()
        Agent.load(key, [Record(key=it.key, value=it.value) for it in changes if it.value]).close()
        stored = cls(store, key, agent)
        stored._commit(store.write)
        return stored

    @classmethod
    def open(cls, store: Store, key: StoreKey) -> Self:
        """Loads the agent, and writes nothing. Refuses with `store_empty` if there is none."""
        return cls(store, key, Agent.load(key, store.records()))

    @classmethod
    def restore(cls, store: Store, key: StoreKey) -> Self:
        """As `open`, once, for a store that was put back from a backup."""
        stored = cls(store, key, Agent.restore(key, store.records()))
        stored._commit(store.write)
        return stored

    def run(self, call: Callable[[Agent], _T]) -> _T:
        """Makes a call and commits it, even if it raises.

        `call` may run more than once, so it must change nothing but the agent.
        """

        def step() -> _T:
            try:
                return call(self._agent)
            finally:
                self._commit(self._store.write)

        return self._until_stored(step)

    def take_output(self) -> Output:
        """All that has been released and not yet taken.

        Its events come again after every load, in every process, until they are marked as handled.
        """
        with self._lock:
            output = Output(
                packets=tuple(self._packets),
                events=tuple(self._events),
                prompts=tuple(self._prompts),
                deadline=self._agent.deadline(),
            )
            self._packets, self._events, self._prompts = [], [], []
            return output

    def take_packets(self) -> list[Packet]:
        """Only the packets, so that they can leave while the events wait to be claimed."""
        with self._lock:
            packets, self._packets = self._packets, []
            return packets

    def claim_events(
        self, write: Callable[[Batch, Sequence[Notice]], object] | None = None
    ) -> list[Notice]:
        """Takes the waiting events and marks them as handled, so that no other process gets them.

        A crash before you act on them loses them. To prevent that, give a `write` that stores the
        batch and records the events in one transaction. Events that are never stored, such as
        `TaskStartedEvent`, are only returned.
        """

        def step() -> list[Notice]:
            # A load releases its events only through a commit.
            self._commit(self._store.write)
            events = [notice for notice in self._events if notice.stored]
            for notice in events:
                self._agent.mark_handled(notice.id)
            self._commit((lambda it: write(it, events)) if write else self._store.write)
            claimed, self._events = self._events, []
            return claimed

        return self._until_stored(step)

    def read(self, call: Callable[[Agent], _T]) -> _T:
        """Makes a call that only reads, on the agent as the store has it now."""
        with self._lock:
            self._catch_up()
            return call(self._agent)

    def agent(self) -> Agent:
        """The agent as the store has it now, for calls that only read. Do not keep it.

        It shows another thread's call before that is committed, which `read` never does.
        """
        return self.read(lambda agent: agent)

    def _until_stored(self, step: Callable[[], _T]) -> _T:
        with self._lock:
            for attempt in range(_ATTEMPTS):
                try:
                    self._catch_up()
                    return step()
                except HandfastError as error:
                    if error.code != ErrorCode.STORE_CONFLICT:
                        raise
                time.sleep(random.uniform(0, 0.0005 * 2 ** min(attempt, 8)))
            raise store_conflict()

    def _catch_up(self) -> None:
        # Reload first if another process has written. A read-only call commits nothing, so it
        # would never notice the conflict.
        if not self._is_committed or self._store.revision() != self._agent.revision():
            # Another thread may be reading the old agent, which is wiped once nobody holds it.
            self._agent = Agent.load(self._key, self._store.records())
            self._is_committed = True
            # The load repeats those that nobody has handled.
            self._events = [notice for notice in self._events if not notice.stored]

    def _commit(self, write: Callable[[Batch], object]) -> None:
        self._is_committed = False
        if batch := self._agent.prepare():
            write(batch)
            output = self._agent.confirm(batch.revision)
            self._packets += output.packets
            self._events += output.events
            self._prompts += output.prompts
        self._is_committed = True
