"""Python's values, as the core takes and gives them."""

import dataclasses
import inspect
import json
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar, cast

from .. import Untrusted, json_for_model, json_for_person
from .._support import serialise_as

JsonValue: TypeAlias = (
    Mapping[str, "JsonValue"] | Sequence["JsonValue"] | str | int | float | bool | None
)

_T = TypeVar("_T")
_Id = TypeVar("_Id", bound=str)
_ID = re.compile("[0-9a-f]{32}")


class UntrustedJson(Untrusted):
    """A JSON value that a peer may have chosen."""

    __slots__ = ()

    @property
    def value(self) -> Any:
        """The parsed value, for a program. It is not safe to show."""
        return json.loads(self.as_bytes())

    def for_model(self) -> str:
        """The value between tags that it cannot close."""
        return json_for_model(self.as_str())

    def for_person(self) -> str:
        """The value indented, with invisible characters written as escapes."""
        return json_for_person(self.as_str())

    def __reduce__(self) -> tuple[object, ...]:
        return _as_json, (Untrusted(self.as_bytes()),)


# orjson does not look in a base class.
serialise_as(UntrustedJson, [("quoted", str, dataclasses.field())])


def _as_json(text: Untrusted) -> UntrustedJson:
    return UntrustedJson(text.as_bytes())


def to_json(value: JsonValue | UntrustedJson) -> str:
    return json.dumps(value, allow_nan=False, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, UntrustedJson):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} is not a JSON value")


def to_id(text: str | None, of_name: Callable[[str], _Id]) -> _Id | None:
    """An id stands for itself, and any other text is a name."""
    return cast("_Id | None", text) if text is None or _ID.fullmatch(text) else of_name(text)


async def resolved(result: _T | Awaitable[_T]) -> _T:
    """The result of a callback that may be async."""
    return await result if inspect.isawaitable(result) else result
