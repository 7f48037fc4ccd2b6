"""What lets a task or an agreement that a program holds be read after it has been archived."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any

from .. import Agent, HandfastError

Reads = dict[str, Callable[[Agent], object]]


class Remembered:
    """The last outcome of each of a thing's reads, of which the first is the cheapest."""

    __slots__ = ("__weakref__", "_is_archived", "_last", "_reads")

    def __init__(self, reads: Reads, agent: Agent) -> None:
        self._reads, self._is_archived = reads, False
        self._last: dict[str, object] = {}
        self.refresh(agent)

    def read(self, name: str, agent: Agent) -> Any:
        try:
            self._last[name] = self._reads[name](agent)
        except HandfastError as error:
            if not (error.details.key and name in self._last):
                # A copy has no traceback, whose frames would lead to the agent.
                self._last[name] = copy(error)
        if isinstance(outcome := self._last[name], HandfastError):
            raise copy(outcome)
        return outcome

    def refresh(self, agent: Agent) -> None:
        for name in self._reads:
            with suppress(HandfastError):
                self.read(name, agent)

    def newly_archived(self, agent: Agent) -> str | None:
        """The key of its record, if it has left memory since this was last asked."""
        was_archived, key = self._is_archived, None
        try:
            next(iter(self._reads.values()))(agent)
        except HandfastError as error:
            key = error.details.key
        self._is_archived = key is not None
        return None if was_archived else key
