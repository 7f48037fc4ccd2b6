"""The cases that need no agent, with one argument changed, so that both must answer something new."""

import base64
import json
import re
from functools import cache
from pathlib import Path
from random import Random

from vectors.generate.people import ALICE, BOB, CAROL, MALLORY
from vectors.protocol.canonical import Value, canonical
from vectors.protocol.documents import attach, base64url
from vectors.protocol.errors import Refused
from vectors.protocol.steps import FIELDS, PARAMETERS, Step, StepHost
from vectors.protocol.suite import public_key, sign, verifies

from .hosts import Host
from .judge import Judge
from .liar import damage

CASES = Path(__file__).parents[1] / "cases"
KEYS = [key for person in (ALICE, BOB, CAROL, MALLORY) for key in (person.key, person.root_key)]
DOCUMENT = re.compile(r"(eyJ[\w-]+)\.(eyJ[\w-]+)\.([\w-]{86})", re.ASCII)
CHARACTERS = ' \t\n\r\0"\\/.:-_%?#@[]{},~=+019aefxAEZ\x7f\x85\xa0éİß\u200b\u2028\ufeff²😀'
TEXTS = "string", "Json", "Address", "Chain", "UntrustedText", "Commitment", "RecoveryPhrase"
MADE_BY_A_CALL = "ApproverKey", "ApproverCertificate"
VALUES: list[Value] = [None, True, 0, 1, -1, 0.5, 2**53 - 1, "", "x", [], {}]


@cache
def scripts() -> list[list[list[Step]]]:
    files = [
        json.loads(text)
        for path in sorted(CASES.glob("*.json"))
        if _is_plain(text := path.read_text())
    ]
    return [[file.get("setup", []) + case["steps"] for case in file["cases"]] for file in files]


def vary(random: Random, other: Host, judge: Judge) -> None:
    """Runs one changed case on both."""
    steps, python = random.choice(random.choice(scripts())), StepHost()
    chosen = random.randrange(len(steps))
    for index, written in enumerate(steps):
        step = {key: value for key, value in written.items() if key not in ("returns", "error")}
        if index == chosen:
            step["args"] = _record(random, PARAMETERS[step["call"]], step["args"])
        answer, others = python(step), other(step)
        # Of two faults among a document's members, either may be reported.
        twice = "error" in written and ("request" in step["args"] or "eyJ" in str(steps))
        if not (twice and "error" in answer and "error" in others):
            judge.compare(step["call"], answer, others)
        if "as" in step and "error" in answer:
            break


def _is_plain(file: str) -> bool:
    return '"agent.' not in file and "read_relay_answer" not in file


def _record(random: Random, types: dict[str, str], given: Step) -> Step:
    if not (names := [name for name in given if name in types and given[name] is not None]):
        return given
    name = random.choice(names)
    return given | {name: _typed(random, types[name].removesuffix("?"), given[name])}


def _typed(random: Random, kind: str, value: Value) -> Value:
    if kind in MADE_BY_A_CALL:
        return value
    if kind in FIELDS:
        return _record(random, FIELDS[kind], value)
    if kind.startswith("[") and value:
        index = random.randrange(len(value))
        items = random.choice([[], [value[index]] * 2, [_typed(random, kind[1:-1], value[index])]])
        return [*value[:index], *items, *value[index + 1 :]]
    if kind == "bool":
        return not value
    if kind in ("u32", "u64", "timestamp", "duration"):
        return min(_number(random, value), 2**32 - 1 if kind == "u32" else 2**53 - 1)
    if kind in ("bytes", "Untrusted") and value:
        data = bytes.fromhex(value)
        if data.isascii() and random.random() < 0.7:
            return _text(random, data.decode()).encode().hex()
        return damage(random, data).hex()
    return _text(random, value) if kind in TEXTS else value


def _number(random: Random, number: int) -> int:
    step = random.choice([1, 1000, 60_000, 3_600_000, number]) * random.choice([1, -1])
    return max(0, number + step)


def _text(random: Random, text: str) -> str:
    if (documents := list(DOCUMENT.finditer(text))) and random.random() < 0.8:
        found = random.choice(documents)
        return text[: found.start()] + _resigned(random, found) + text[found.end() :]
    if text.startswith('{"') and random.random() < 0.7:
        try:
            return json.dumps(_json(random, json.loads(text)))
        except ValueError:
            pass
    start = random.choice([0, len(text), *random.choices(range(len(text) + 1), k=6)])
    end = start + random.randrange(2)
    return text[:start] + random.choice(["", *CHARACTERS]) + text[end:]


def _resigned(random: Random, found: re.Match[str]) -> str:
    """Changes the header or the claims, and signs again if the key is one of the cases'."""
    try:
        header, claims, signature = (base64.urlsafe_b64decode(p + "==") for p in found.groups())
        parts, index = [json.loads(header), json.loads(claims)], int(random.random() < 0.85)
        parts[index] = _json(random, parts[index])
        changed = ".".join(base64url(canonical(part)) for part in parts).encode()
    except (ValueError, Refused):
        return found[0]
    signed = f"{found[1]}.{found[2]}".encode()
    signers = (key for key in KEYS if verifies(public_key(key), signed, signature))
    return attach(changed, sign(next(signers, KEYS[0]), changed))


def _json(random: Random, value: Value) -> Value:
    if isinstance(value, dict) and value and random.random() < 0.95:
        name = random.choice(list(value))
        rest = {key: item for key, item in value.items() if key != name}
        changed = value | {name: _json(random, value[name])}
        return random.choice([changed] * 6 + [rest, value | {"x": 1}])
    if isinstance(value, list) and value and random.random() < 0.8:
        return random.choice(
            [value[1:], value * 2, value[::-1], [_json(random, value[0]), *value[1:]]]
        )
    if random.random() < 0.3:
        return random.choice(VALUES)
    if isinstance(value, str):
        return _text(random, value)
    return _number(random, value) if type(value) is int else not value
