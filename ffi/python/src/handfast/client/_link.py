"""How the objects that a program holds find their loop, with no attribute that leads to it.

A program may hand `me` to a model's tools or to a serialiser. The loop has the person's prompts.
"""

import os
from collections.abc import Callable
from dataclasses import InitVar, dataclass
from typing import Any, NoReturn, Self
from weakref import WeakKeyDictionary

from .. import Agent, ErrorCode
from ._errors import refusal
from ._loop import Loop
from ._remembered import Remembered


class Link:
    __slots__ = ("__weakref__",)

    def __init__(self, loop: Loop) -> None:
        _loops[self] = loop

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("this belongs to a running client, and cannot be serialised")


_loops: WeakKeyDictionary[Link, Loop] = WeakKeyDictionary()


def loop_of(link: Link) -> Loop:
    if (loop := _loops[link]).process != os.getpid():
        reason = "this client belongs to the process that made it; connect again after a fork"
        raise refusal(ErrorCode.CLOSED, reason)
    return loop


class _HasLink:
    __slots__ = ("_link",)
    _link: Link


@dataclass(slots=True, eq=False)
class Linked(_HasLink):
    """The base of a dataclass that keeps its link outside its fields, where no serialiser looks."""

    link_: InitVar[Link]

    def __post_init__(self, link_: Link) -> None:
        self._link = link_  # type: ignore[misc]  # mypy misses the slots of a base


class Archivable(Linked):
    """The base of one that can still be read once what it stands for has been archived."""

    __slots__ = ("_remembered",)
    _remembered: Remembered

    def _remember(self, link: Link, name: object, **reads: Callable[[Agent], object]) -> None:
        self._link, self._remembered = link, loop_of(link).remember(name, reads)

    def _read(self, name: str) -> Any:
        return self._remembered.read(name, loop_of(self._link).agent)
