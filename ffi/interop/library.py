"""The calls of spec/calls.md as Python methods, whichever language serves them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from hosts import CHECKOUT, Host

CALLS = (CHECKOUT / "spec/calls.md").read_text(encoding="utf-8")
TIMED = set(re.findall(r"^- `([\w.]+)\((?:self, )?now:", CALLS, re.MULTILINE))
NUMBERS = count()

Value = dict[str, Any]
"""A record or a union, as spec/calls.md writes it."""


class Refused(Exception):
    def __init__(self, call: str, error: Value) -> None:
        super().__init__(call, error)
        self.error = error


@dataclass
class Library:
    """The functions of one process. With no `now`, it reads the system's clock."""

    host: Host
    now: int | None = None

    def __getattr__(self, function: str) -> Callable[..., Any]:
        return partial(self.call, function, {})

    def make(self, call: str, /, **args: object) -> "Object":
        kind = call.partition(".")[0]
        name = f"{kind} {next(NUMBERS)}"
        self.call(call, {"as": name}, **args)
        return Object(self, kind, name)

    def call(self, call: str, handle: dict[str, str], /, **args: object) -> Any:
        if self.now is not None and call in TIMED:
            args["now"] = self.now
        outcome = self.host({"call": call, "args": args, **handle})
        if "error" in outcome:
            raise Refused(call, outcome["error"])
        return outcome["returns"]


@dataclass
class Object:
    """An agent, a wallet or a verifier that lives in that process."""

    library: Library
    kind: str
    name: str
    after_each_call: Callable[[], None] = lambda: None

    def __getattr__(self, method: str) -> Callable[..., Any]:
        def call(**args: object) -> Any:
            try:
                return self.library.call(f"{self.kind}.{method}", {"on": self.name}, **args)
            finally:
                self.after_each_call()

        return call
