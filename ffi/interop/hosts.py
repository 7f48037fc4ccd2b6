"""Starts the step host of any language and talks to it."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ["HANDFAST_TARGET"])

COMMANDS: dict[str, list[str | Path]] = {
    "c": [TARGET / "c/step-host"],
    "javascript": ["node", CHECKOUT / "wasm/tests/step-host.mjs"],
    "python": [sys.executable, CHECKOUT / "ffi/interop/step_host.py"],
    "rust": [TARGET / "debug/examples/step_host"],
}

Host = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes a step, and gives `{"returns": ...}` or `{"error": ...}`."""


@contextmanager
def start(language: str) -> Iterator[Host]:
    pipe = subprocess.PIPE
    with subprocess.Popen(COMMANDS[language], stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def host(step: dict[str, Any]) -> dict[str, Any]:
            assert process.stdin and process.stdout
            print(json.dumps(step), file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, f"the {language} host ended at {step['call']}"
            return dict(json.loads(answer))

        yield host
    # The C host reports leaks here.
    assert process.returncode == 0
