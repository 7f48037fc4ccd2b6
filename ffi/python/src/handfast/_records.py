"""Records, and what serialisers see of them.

`dataclasses.asdict`, pydantic, orjson, msgspec and rich all go by a class's table of dataclass
fields. So a record is built from all its fields, and then given a table of those that may be shown.
"""

import copy
import dataclasses
from collections.abc import Sequence
from dataclasses import MISSING, Field, InitVar
from typing import Any, TypeVar, cast, dataclass_transform

from . import _native
from ._support import serialise_as
from ._untrusted import Untrusted

WITHHELD = {"withheld": True}
"""Marks a field that can be read by name, and that no serialiser shows."""
WRAPPED = {"wrapped": True}
"""Marks a field that is given as `str` or `Untrusted`, and is read as `Untrusted`."""

_Record = TypeVar("_Record")


@dataclass_transform(
    kw_only_default=True, frozen_default=True, field_specifiers=(dataclasses.field,)
)
def record(cls: type[_Record]) -> type[_Record]:
    """Makes a frozen dataclass that the extension can read and build."""
    marked = {name: it.metadata for name, it in vars(cls).items() if isinstance(it, Field)}
    withheld = [name for name, mark in marked.items() if mark == WITHHELD]
    wrapped = [name for name, mark in marked.items() if mark == WRAPPED]

    def wrap_fields(self: object) -> None:
        for name in wrapped:
            object.__setattr__(self, name, _wrap(getattr(self, name)))

    made: Any = cls
    if wrapped:
        made.__post_init__ = wrap_fields
    made = dataclasses.dataclass(frozen=True, kw_only=True, slots=True)(made)

    # The extension takes the fields in order, and then a variant's `type` with its value.
    fields = dataclasses.fields(made)
    tag = [part for it in fields if it.name == "type" for part in (it.name, it.default)]
    _native.register(cls.__name__, made, (*(it.name for it in fields if it.name != "type"), *tag))
    if withheld:
        _withhold(made, fields, withheld)
    return cast("type[_Record]", made)


def _wrap(value: object) -> object:
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_wrap, value))
    return Untrusted(value) if isinstance(value, str) else value


def _withhold(cls: Any, fields: Sequence[Field[Any]], withheld: Sequence[str]) -> None:
    def listed(it: Field[Any]) -> tuple[str, object, object]:
        # Serialisers pass over an `InitVar`, and `replace` carries one over if it has a default.
        if it.name in withheld:
            return it.name, InitVar, None if it.default is MISSING else it.default
        return it.name, it.type, dataclasses.field(default=it.default, repr=it.repr)

    def values(self: object) -> dict[str, object]:
        return {it.name: getattr(self, it.name) for it in fields}

    def state(self: object) -> dict[str, object]:
        for name in withheld:
            if getattr(self, name) is not None:
                raise TypeError(f"{cls.__name__}.{name} is never serialised. Read it by name.")
        return values(self)

    serialise_as(cls, map(listed, fields))
    # msgspec reads even an `InitVar`, but by its key in the table, where `replace` goes by its name.
    table = cls.__dataclass_fields__
    for name in withheld:
        table[f"_withheld_{name}"] = table.pop(name)
    cls.__getstate__ = state
    cls.__setstate__ = lambda self, given: cls.__init__(self, **given)
    cls.__copy__ = lambda self: cls(**values(self))
    cls.__deepcopy__ = lambda self, memo: cls(**copy.deepcopy(values(self), memo))
