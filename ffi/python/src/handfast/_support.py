"""What the generated types are built on."""

import dataclasses
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Self, TypeAlias, TypeVar

from . import _native

Bytes: TypeAlias = bytes | bytearray | memoryview

_Choice = TypeVar("_Choice", bound=StrEnum)


def serialise_as(cls: Any, fields: Iterable[tuple[str, Any, Any]]) -> None:
    """Has serialisers see these fields, each a name, a type and a default, in a dataclass."""
    seen: Any = dataclasses.make_dataclass(cls.__name__, fields, kw_only=True)
    cls.__dataclass_fields__ = seen.__dataclass_fields__
    cls.__annotations__ = seen.__annotations__ | cls.__annotations__
    cls.__slots__ = tuple(it.name for it in dataclasses.fields(seen))


def choice(cls: type[_Choice]) -> type[_Choice]:
    """Lets the extension return this enum's members."""
    _native.register(cls.__name__, cls, tuple(cls))
    return cls


class Handle:
    """An object that holds secrets or state until it is closed or collected."""

    __slots__ = ("__weakref__", "_handle")
    _handle: object

    def close(self) -> None:
        """Wipes it from memory. Later calls fail with `closed`."""
        _native.close(self._handle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @classmethod
    def _holding(cls, handle: object) -> Self:
        self = object.__new__(cls)
        self._handle = handle
        return self
