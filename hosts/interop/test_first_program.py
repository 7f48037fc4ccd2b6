"""The README's first program against its JavaScript twin, from packages installed elsewhere."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pexpect
from handfast import ExpectedConsent, verify_consent
from relays import Relay

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ["HANDFAST_TARGET"])
PASSPHRASE = "correct horse battery"
ANSWERS = {
    r"(?i)(passphrase|again)[^\n]*: $": PASSPHRASE,
    r"Press Enter[^\n]*screen: ": "",
    r"Type yes[^\n]*later: ": "yes",
}


def first_block(page, language):
    return re.search(f"```{language}\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL)[1]


def attend(program, until):
    """Plays the person at a program's terminal, until it shows `until`."""
    while (asked := program.expect([*ANSWERS, until])) < len(ANSWERS):
        program.sendline(list(ANSWERS.values())[asked])
    return program.after


def test_python_and_javascript_meet_talk_and_agree(tmp_path):
    environment = os.environ | {"PYTHONPATH": ""}

    def run(*command):
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    def start(program, *arguments):
        at_home = environment | {"HOME": str(tmp_path)}
        return pexpect.spawn(
            program, list(arguments), 120, cwd=tmp_path, env=at_home, encoding="utf-8"
        )

    (wheel,), (tarball,) = TARGET.glob("python/*.whl"), TARGET.glob("dist/handfast-[0-9]*.tgz")
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "--quiet", wheel)
    (tmp_path / "package.json").write_text("{}")
    run("npm", "install", "--silent", "--no-audit", "--no-fund", tarball)

    with Relay(tmp_path) as relay, ThreadPoolExecutor(1) as bobs_side:
        program = first_block("README.md", "python").replace("http://127.0.0.1:8787", relay.url)
        (tmp_path / "alice.py").write_text(program)
        (tmp_path / "bob.mjs").write_text(first_block("wasm/README.md", "javascript"))
        with start(str(tmp_path / "env/bin/python"), "alice.py") as alice:
            code = attend(alice, until=r"\d{9}(-[a-z]+)+\r\n").strip()
            with start("node", "bob.mjs", relay.url, code) as bob:
                attending = bobs_side.submit(attend, bob, pexpect.EOF)
                try:
                    attend(alice, until=r"Lunch on Friday\?")
                finally:
                    bob.sendintr()
                    attending.result()
    record = (tmp_path / "record.json").read_text()
    terms, in_ten_years = json.loads(record)["terms"], datetime.now(UTC) + timedelta(days=3653)
    expected = ExpectedConsent(roots=terms["roots"], context=terms["context"])
    assert '"Friday 12:00"' in verify_consent(record, now=in_ten_years, expected=expected).content
