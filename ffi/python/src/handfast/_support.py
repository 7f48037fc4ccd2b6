"""What the generated types are built on."""

import dataclasses
from enum import StrEnum
from typing import Self, TypeAlias, TypeVar, dataclass_transform

from . import _native

Bytes: TypeAlias = bytes | bytearray | memoryview

_Record = TypeVar("_Record")
_Choice = TypeVar("_Choice", bound=StrEnum)


@dataclass_transform(
    kw_only_default=True, frozen_default=True, field_specifiers=(dataclasses.field,)
)
def record(cls: type[_Record]) -> type[_Record]:
    """Makes a frozen dataclass that the extension can read and build."""
    cls = dataclasses.dataclass(frozen=True, kw_only=True, slots=True)(cls)
    _native.register(cls.__name__, cls, tuple(vars(cls)["__slots__"]))
    return cls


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


@dataclasses.dataclass(frozen=True, slots=True, repr=False)
class Untrusted:
    """Bytes that a peer chose. Formatting it shows only its length: say who will read it."""

    _bytes: bytes

    def as_bytes(self) -> bytes:
        """The exact bytes, for a parser. They are not safe to show."""
        return self._bytes

    def for_model(self) -> str:
        """The text as a JSON string between tags that it cannot close."""
        return str(_native.untrusted_for_model(self))

    def for_person(self) -> str:
        """The text on one line, with invisible characters and invalid UTF-8 written as escapes."""
        return str(_native.untrusted_for_person(self))

    def __repr__(self) -> str:
        return f"Untrusted({len(self._bytes)} bytes)"


_native.register("Untrusted", Untrusted, ("_bytes",))
