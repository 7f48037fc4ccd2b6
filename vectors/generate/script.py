"""Records calls as the steps of a case. An expected error is stated, never taken from a run."""

import copy
import inspect
import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from vectors.protocol.calls import CALLS
from vectors.protocol.errors import Refused
from vectors.protocol.steps import encode

START = 1_800_000_000_000

Args = dict[str, Any]
Rows = list[tuple[str, str, Args]]
"""Cases that differ in their arguments: a name, the error, and the arguments that change."""


class Script:
    def __init__(self) -> None:
        self.now = START
        self.steps: list[dict[str, object]] = []
        self.derived: dict[str, object] = {}
        self.handles: dict[str, object] = {}

    def call(self, call: str, on: str | None = None, /, **args: object) -> Any:
        """Records a call that succeeds, with all that it returns."""
        step, run = self._step(call, on, args)
        result = run()
        if result is not None:
            step["returns"] = encode(result)
        return result

    def gives(self, expected: object, call: str, on: str | None = None, /, **args: object) -> None:
        """Records a call whose result the author of the case has stated too."""
        result = self.call(call, on, **args)
        assert encode(result) == encode(expected), (call, args, result)
        self.steps[-1]["returns"] = encode(result)

    def unpinned(self, call: str, on: str | None = None, /, **args: object) -> Any:
        """Records a call that succeeds, without its result."""
        return self._step(call, on, args)[1]()

    def make(self, name: str, call: str, on: str | None = None, /, **args: object) -> Any:
        step, run = self._step(call, on, args)
        step["as"], self.handles[name] = name, run()
        return self.handles[name]

    def refuse(self, code: str, call: str, on: str | None = None, /, **args: object) -> None:
        step, run = self._step(call, on, args)
        try:
            run()
        except Refused as refusal:
            assert refusal.code == code, f"{call}: expected {code}, got {refusal.code}"
            step["error"] = {"code": code, **refusal.details}
        else:
            raise AssertionError(f"{call}: expected {code}, but it succeeded")

    def check(self, code: str, call: str, /, **args: object) -> Any:
        """For a row of a table, which is refused with `code` or, if that is empty, succeeds."""
        return self.refuse(code, call, **args) if code else self.call(call, **args)

    def detailed(self, **details: object) -> None:
        """States the details of the last refusal."""
        error = self.steps[-1]["error"]
        assert isinstance(error, dict) and details.items() <= error.items(), error

    def has_refusal(self) -> bool:
        return any("error" in step for step in self.steps)

    def _step(
        self, call: str, on: str | None, args: dict[str, object]
    ) -> tuple[dict[str, object], Callable[[], Any]]:
        function = getattr(self.handles[on], call.partition(".")[2]) if on else CALLS[call]
        if "now" in inspect.signature(function).parameters:
            args = {"now": self.now, **args}
        names = {id(handle): name for name, handle in self.handles.items()}
        shown = {key: names.get(id(value), value) for key, value in args.items()}
        step = {"call": call, **({"on": on} if on else {}), "args": encode(shown)}
        self.steps.append(step)
        return step, lambda: function(**args)


S = TypeVar("S", bound=Script)


class File(Generic[S]):
    """One case file. Each case starts from a copy of `setup`."""

    def __init__(self, name: str, about: str, setup: S) -> None:
        self.name = name
        self.about = about
        self.setup = setup
        self.cases: dict[str, S] = {}

    def case(self, name: str) -> S:
        assert name not in self.cases, name
        script = self.cases[name] = copy.deepcopy(self.setup)
        script.steps, script.derived = [], {}
        return script

    def render(self) -> str:
        """JSON with one step a line, so that a change shows as a small diff."""
        cases = []
        for name, script in self.cases.items():
            derived = [
                f"{json.dumps(k)}: {json.dumps(encode(v))}" for k, v in script.derived.items()
            ]
            parts = [f'"name": {json.dumps(name)}', f'"steps": {_steps(script, "    ")}']
            parts += [f'"derived": {_block("{}", derived, "    ")}'] if derived else []
            cases.append("{" + ", ".join(parts) + "}")
        parts = [f'"about": {json.dumps(self.about)}']
        parts += [f'"setup": {_steps(self.setup, "  ")}'] if self.setup.steps else []
        return _block("{}", [*parts, f'"cases": {_block("[]", cases, "  ")}'], "") + "\n"


def flip(data: bytes, index: int = -1) -> bytes:
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)


def _steps(script: Script, margin: str) -> str:
    return _block("[]", [json.dumps(step) for step in script.steps], margin)


def _block(brackets: str, lines: list[str], margin: str) -> str:
    body = ",\n".join(f"{margin}  {line}" for line in lines)
    return f"{brackets[0]}\n{body}\n{margin}{brackets[1]}"
