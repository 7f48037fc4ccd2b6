"""Keeps spec/demonstrations.md and the demonstrations from drifting apart."""

import ast
import re
from pathlib import Path

import pytest
from hosts import CHECKOUT

HERE = Path(__file__)
FILES = sorted(set(HERE.parent.glob("test_*.py")) - {HERE})
PAGE = (CHECKOUT / "spec/demonstrations.md").read_text(encoding="utf-8")
ERROR_PAGE = (CHECKOUT / "spec/errors.md").read_text(encoding="utf-8")

ERRORS = set(re.findall(r"^\| \d+ \| `(\w+)`", ERROR_PAGE, re.MULTILINE))
PROPERTIES = {
    file: (name, outcome)
    for name, file, outcome in re.findall(
        r"^\| \[(.+)\]\(\.\./ffi/demonstrations/(.+)\) \| (.+) \|$", PAGE, re.MULTILINE
    )
}
ROWS = re.findall(r"^\| (.+) \| `(\w+)` \| (.+) \|$", PAGE, re.MULTILINE)


def test_the_page_lists_the_nine_files_and_no_other_property() -> None:
    assert sorted(PROPERTIES) == [path.name for path in FILES]
    assert len(FILES) == 9
    assert {name for name, _, _ in ROWS} == {name for name, _ in PROPERTIES.values()}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_page_gives_a_files_claim_its_tests_and_their_errors(path: Path) -> None:
    name, outcome = PROPERTIES[path.name]
    module = ast.parse(path.read_bytes())
    claim, *_ = (ast.get_docstring(module) or "").split("\n\n")
    assert " ".join(claim.split()) == f"{name}: {outcome}."

    written = [
        (node.name, ERRORS & {it.value for it in ast.walk(node) if isinstance(it, ast.Constant)})
        for node in module.body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]
    listed = [
        (f"test_{test}", set(re.findall(r"`(\w+)`", result)))
        for heading, test, result in ROWS
        if heading == name
    ]
    assert listed == written
