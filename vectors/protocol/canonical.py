"""documents.md, "Canonical JSON". The reader is our own, since the first fault decides."""

import json
import math
import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import rfc8785

from .codec import MIB, utf8
from .errors import Refused, require
from .untrusted import escape_hidden, string_for_person

Value = Any

_SPACE = re.compile(r"[ \t\n\r]*")
_TOKEN_END = re.compile(r'(?=[\x00-\x20"[\]{},:]|\Z)')
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_CHARACTERS = re.compile(r'(?:[^"\\\x00-\x1f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*')
_LITERALS = {"true": True, "false": False, "null": None}


def canonical(value: Value) -> bytes:
    return rfc8785.dumps(value)


def read_saved(data: bytes, wrapper: bool = False) -> Value:
    require(len(data) <= 16 * MIB, "too_large")
    parser = _Parser(utf8(data, "json_syntax").removeprefix("\ufeff"), wrapper)
    value = parser.value(0)
    require(parser.peek() == "", "json_syntax")
    return value


def parse(saved: str) -> Value:
    return read_saved(saved.encode())


def read_wire(data: bytes, wrapper: bool = False) -> Value:
    value = read_saved(data, wrapper)
    require(canonical(value) == data, "not_canonical")
    return value


def indented(value: Value, margin: str = "\n") -> str:
    """The form that a person is shown."""
    inner = (margin + "  ")[: 1 + 2 * 8]
    if isinstance(value, dict) and value:
        lines = [f"{_shown(key)}: {indented(value[key], inner)}" for key in _keys(value)]
        return "{" + inner + ("," + inner).join(lines) + margin + "}"
    if isinstance(value, list) and value:
        return "[" + inner + ("," + inner).join(indented(v, inner) for v in value) + margin + "]"
    return _shown(value)


def changes(old: Value, new: Value, pointer: str = "") -> list[str]:
    if canonical(old) == canonical(new):
        return []
    if type(old) is not type(new) or not isinstance(old, dict | list):
        return [pointer]
    if isinstance(old, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    found = []
    for key in sorted(old.keys() | new.keys()):
        below = pointer + "/" + str(key).replace("~", "~0").replace("/", "~1")
        found += changes(old[key], new[key], below) if key in old and key in new else [below]
    return [pointer] if len(found) > 256 or len(pointer.encode()) > 256 else found


def changes_for_person(old: Value, new: Value) -> str:
    lines = []
    for pointer in changes(old, new):
        for sign, value in ("-", old), ("+", new):
            with suppress(LookupError):
                for token in pointer.split("/")[1:]:
                    key = token.replace("~1", "/").replace("~0", "~")
                    value = value[int(key) if isinstance(value, list) else key]
                lines.append(f"{sign} {string_for_person(pointer)}: {_one_line(value)}")
    return "\n".join(lines)


def plain_changes(old: Value, new: Value) -> list[str]:
    """agreement.md: the pointers of `stale_version`, each cut before a key that is no plain name."""
    plain = re.compile(r"(?:/[A-Za-z0-9_-]{0,32}(?=/|\Z))*")
    return list(dict.fromkeys(plain.findall(pointer)[0] for pointer in changes(old, new)))


def _shown(value: Value) -> str:
    return escape_hidden(canonical(value).decode())


def _keys(value: dict[str, Value]) -> list[str]:
    return sorted(value, key=lambda key: key.encode("utf-16-be"))


def _one_line(value: Value) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{_one_line(k)}:{_one_line(value[k])}" for k in _keys(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_one_line, value)) + "]"
    return string_for_person(value) if isinstance(value, str) else canonical(value).decode()


def _digits(written: str) -> int:
    return len(re.sub(r"[eE].*|[-.]", "", written).strip("0"))


def _keeps_value(written: str) -> bool:
    """documents.md, "Numbers"."""
    double, digits = float(written), _digits(written)
    if not double or not math.isfinite(double):
        return not digits
    shortest, first = canonical(double).decode(), Decimal(written).adjusted()
    number, unit = Fraction(Decimal(written)), Fraction(10) ** (first + 1 - max(digits, 17))
    change, has_exponent = abs(number - Fraction(shortest)), "e" in written.lower()
    printed = (
        (digits <= 30 if has_exponent else digits <= 17 and number.denominator > 1)
        and first == Decimal(double).adjusted()
        and abs(number - Fraction(double)) <= unit / 2
    )
    one_off = (digits, _digits(shortest)) == (17, 16) and change == unit <= Fraction(1, 10**8)
    return not change or printed or one_off


class _Parser:
    def __init__(self, source: str, wrapper: bool) -> None:
        self.source = source
        self.offset = 0
        self.depth_limit, self.room = (72, 2 * MIB) if wrapper else (64, MIB)

    def position(self, offset: int) -> int:
        return len(self.source[:offset].encode()) + 1

    def peek(self) -> str:
        self.match(_SPACE)
        return self.source[self.offset : self.offset + 1]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self.source, self.offset)
        if not found:
            raise Refused("json_syntax")
        self.offset = found.end()
        return found

    def accept(self, token: str) -> bool:
        if found := self.peek() == token:
            self.offset += 1
            self.room -= 1
        return found

    def value(self, depth: int) -> Value:
        if self.accept("["):
            value = self.items("]", depth + 1)
        elif self.accept("{"):
            members = self.items("}", depth + 1)
            value = dict(members)
            require(len(value) == len(members), "duplicate_key")
        else:
            value = self.scalar()
        require(self.room >= 0, "too_large")
        return value

    def items(self, closer: str, depth: int) -> Value:
        if depth > self.depth_limit:
            raise Refused("too_deep", position=self.position(self.offset - 1))
        found: list[Value] = []
        while not self.accept(closer):
            require(not found or self.accept(","), "json_syntax")
            found.append(self.value(depth) if closer == "]" else self.member(depth))
        return found

    def member(self, depth: int) -> tuple[str, Value]:
        require(self.peek() == '"', "json_syntax")
        key = self.scalar()
        require(self.accept(":"), "json_syntax")
        return key, self.value(depth)

    def scalar(self) -> Value:
        first = self.peek()
        if first == '"':
            value: Value = self.string()
        elif first.isalpha():
            value = _LITERALS[self.match(re.compile("true|false|null"))[0]]
        else:
            value = self.number()
        self.room -= len(canonical(value))
        return value

    def string(self) -> str:
        self.offset += 1
        string: str = json.loads(f'"{self.match(_CHARACTERS)[0]}"')
        self.match(re.compile('"'))
        require(not re.search("[\ud800-\udfff]", string), "lone_surrogate")
        return string

    def number(self) -> float | int:
        found = self.match(_NUMBER)
        self.match(_TOKEN_END)
        number = float(found[0])
        if not _keeps_value(found[0]):
            raise Refused("inexact_number", position=self.position(found.start()))
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
