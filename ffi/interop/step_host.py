"""Answers one step a line through the Python package, converting values by its type hints."""

import dataclasses
import json
import keyword
import sys
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

import handfast

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)

objects: dict[str, object] = {}


def run(step: dict[str, Any]) -> object:
    owner, _, name = step["call"].rpartition(".")
    scope = objects[step["on"]] if "on" in step else handfast
    if owner and "on" not in step:
        scope = getattr(handfast, camel(owner))
    function: Any = scope if name == "new" else getattr(scope, identifier(name))
    hints = get_type_hints(function.__init__ if name == "new" else function)
    result = function(**read_members(hints, step.get("args", {})))
    if hasattr(result, "close"):
        objects[step.get("as", "")] = result
        return None
    return write(result, hints["return"])


def read(value: Any, hint: Any) -> object:
    options = get_args(hint) if get_origin(hint) not in (Sequence, tuple) else ()
    options = tuple(option for option in options if option is not NoneType) or (hint,)
    if value is None:
        return None
    if str in options or handfast.UntrustedText in options:
        return value
    if bytes in options:
        return bytes.fromhex(value)
    if isinstance(value, dict):
        members = dict(value)
        cls = options[0]
        if "type" in members:
            tag = members.pop("type")
            (cls,) = (
                option for option in options if get_args(get_type_hints(option)["type"]) == (tag,)
            )
        return cls(**read_members(get_type_hints(cls), members))
    (hint,) = options
    if isinstance(value, list):
        return [read(item, get_args(hint)[0]) for item in value]
    if hint is handfast.Untrusted:
        return handfast.Untrusted(bytes.fromhex(value))
    if hint in (datetime, timedelta):
        return EPOCH + value * MILLISECOND if hint is datetime else value * MILLISECOND
    return objects[value] if hasattr(hint, "close") else value


def read_members(hints: dict[str, Any], members: dict[str, Any]) -> dict[str, object]:
    return {identifier(key): read(value, hints[identifier(key)]) for key, value in members.items()}


def write(value: Any, hint: Any) -> Any:
    options = tuple(option for option in get_args(hint) if option is not NoneType)
    match value:
        case handfast.Untrusted() if handfast.UntrustedText in (hint, *options):
            return value.as_str()
        case handfast.Untrusted():
            return value.as_bytes().hex()
        case bytes():
            return value.hex()
        case datetime():
            return (value - EPOCH) // MILLISECOND
        case timedelta():
            return value // MILLISECOND
        case tuple() if get_origin(hint) not in (Sequence, tuple):
            return write(value, options[0])
        case tuple():
            return [write(item, options[0]) for item in value]
        case _ if dataclasses.is_dataclass(value):
            hints = get_type_hints(type(value)).items()
            return {key.rstrip("_"): write(getattr(value, key), held) for key, held in hints}
    return value


def camel(name: str) -> str:
    return name.title().replace("_", "")


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def answer(step: dict[str, Any]) -> dict[str, object]:
    try:
        return {"returns": run(step)}
    except handfast.HandfastError as error:
        return {"error": {"code": error.code, **write(error.details, handfast.Details)}}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
