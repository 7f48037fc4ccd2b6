"""Runs every file in vectors/cases through the C ABI and the Python package."""

import json
from pathlib import Path
from typing import Any

import pytest
from hosts import CHECKOUT, start

FILES = sorted((CHECKOUT / "vectors/cases").glob("*.json"))
LANGUAGES = ["c", "python"]


def test_there_are_vectors() -> None:
    assert FILES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_vectors_pass(language: str, path: Path) -> None:
    file = json.loads(path.read_bytes())
    with start(language) as host:
        for case in file["cases"]:
            for number, step in enumerate(file.get("setup", []) + case["steps"], 1):
                place = f"{case['name']}: step {number}, {step['call']}"
                outcome = host(step)
                kind = "error" if "error" in step else "returns"
                assert kind in outcome, f"{place} gave {outcome}"
                if kind in step:
                    assert trimmed(outcome[kind], step[kind]) == step[kind], place


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_unknown_call_fails(language: str) -> None:
    with pytest.raises(AssertionError, match="host ended"), start(language) as host:
        host({"call": "no_such_call"})


def trimmed(actual: Any, expected: Any) -> Any:
    """`actual` without the members that `expected` leaves out."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: trimmed(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(trimmed, actual, expected))
    return actual
