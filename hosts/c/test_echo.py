"""The C host and the terminal agent, through a real relay."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

TARGET = Path(os.environ["HANDFAST_TARGET"])
HANDFAST, RELAY, ECHO = (
    TARGET / "debug/handfast",
    TARGET / "debug/handfast-relay",
    TARGET / "c/echo",
)


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*command):
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            process = stack.enter_context(
                subprocess.Popen(command, cwd=tmp_path, text=True, **pipes)
            )
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def relay(start):
    return start(RELAY, "--listen", "127.0.0.1:0").stdout.readline().split()[-1]


def test_it_pairs_by_a_code_and_answers(start, relay):
    def bob(*arguments, typed=""):
        process = start(HANDFAST, "--home", "bob", *arguments)
        output, errors = process.communicate(typed, timeout=60)
        assert process.returncode == 0, errors
        return output

    bob("init", "Bob", "--relay", relay, "--dev")
    echo = start(ECHO, relay)
    code = echo.stdout.readline().split()[1]
    print("yes", file=echo.stdin, flush=True)
    assert "Bonded with Echo" in bob("join", typed=f"{code}\nyes\n")
    bob("send", "Echo", typed="hello\nbye\n")
    assert (echo.communicate(timeout=60)[1], echo.returncode) == ("", 0)
    history = bob("inbox", "--all").splitlines()
    assert [line.split(": ")[1] for line in history if line.startswith("Echo#")] == ["hello", "bye"]


def test_a_code_that_nobody_made_is_refused_with_the_relays_reason(start, relay):
    echo = start(ECHO, relay, "7-absurd-adviser-accrue-aftermath")
    assert echo.communicate(timeout=60)[1].startswith("channel_closed: ")
    assert echo.returncode == 1
