"""Runs every Python, JavaScript and C sample in a guide or README, each in an empty folder.

A `text` block straight after a sample is what it must print. `build.rs` does the Rust samples,
and hosts/interop the README's first program, which needs a terminal.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
PAGES = ["docs/*.md", "README.md", "*/README.md", "*/*/README.md"]
CLIENT_PAGES = ["sharing", "client", "recovery"]
SAMPLE = re.compile(
    r"^```(python|js|c)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)

# For each language, the sample's file and the shell command that runs it.
RUNNERS = {
    "python": ("sample.py", f'"{sys.executable}" "$HERE/scene.py" sample.py'),
    "client": ("sample.py", f'"{sys.executable}" "$HERE/client_scene.py" sample.py'),
    "js": ("sample.mjs", 'node --import "$HERE/scene.mjs" sample.mjs'),
    "js client": ("sample.mjs", 'node "$HERE/client_scene.mjs" sample.mjs'),
    "c": ("sample.c", "$C_COMPILE sample.c $C_LINK -o sample && ./sample"),
}


def samples() -> Iterator[object]:
    for page in sorted(page for pages in PAGES for page in CHECKOUT.glob(pages)):
        text = page.read_text()
        for found in SAMPLE.finditer(text):
            line = text.count("\n", 0, found.start()) + 1
            language, code, printed = found.groups()
            if language == "python" and page.parent == HERE.parent and page.stem in CLIENT_PAGES:
                language = "client"
            if language == "js" and page.stem == "sharing":
                language = "js client"
            if page != CHECKOUT / "README.md" or "TerminalApprover()" not in code:
                name = f"{language} {page.relative_to(CHECKOUT)}:{line}"
                yield pytest.param(language, code, printed, id=name)


@pytest.mark.parametrize(("language", "code", "printed"), list(samples()))
def test_sample(language: str, code: str, printed: str | None, tmp_path: Path) -> None:
    file, command = RUNNERS[language]
    (tmp_path / file).write_text(code)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/handfast").symlink_to(CHECKOUT / "wasm")
    environment = os.environ | {"HERE": str(HERE)}
    output = subprocess.check_output(command, shell=True, cwd=tmp_path, env=environment, text=True)
    assert printed is None or output == printed
