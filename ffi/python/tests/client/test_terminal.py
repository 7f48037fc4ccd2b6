"""The terminal approver, in a program of its own under a pseudo-terminal."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
from handfast import phrase_for_person, recovery_phrase
from handfast.client import TerminalApprover, _root_file
from handfast.testing import always_approves
from world import refused

PASSPHRASE = "café au lait, twice"
PROGRAM = """
import asyncio, sys
from handfast.client import connect, TerminalApprover

async def main(home, relay, link):
    async with connect(home, name="Alice", relay=relay, approver=TerminalApprover()) as me:
        print("paired with", (await me.join(link)).name.for_person())
        await me.renew()
        print("renewed")

asyncio.run(main(*sys.argv[1:]))
"""


async def converse(world, link, steps, source=PROGRAM):
    def run():
        arguments = ["-c", source, str(world.folder / "alice"), world.relay.url, link]
        with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60) as program:
            screen = ""
            for expected, typed in steps:
                program.expect_exact(expected)
                screen += program.before + expected
                if typed is not None:
                    program.sendline(typed)
            return screen + program.read()

    return await asyncio.to_thread(run)


async def test_a_person_chooses_a_passphrase_approves_and_renews(world):
    bob = await world.open("Bob")
    steps = [
        ("Choose a passphrase: ", "short"),
        ("at least 12 characters", None),
        ("Choose a passphrase: ", PASSPHRASE),
        ("Repeat the passphrase: ", PASSPHRASE),
        ("Press Enter once you have", ""),
        ("yes, no or later: ", "what?"),
        ("yes, no or later: ", " YES "),
        ("Passphrase: ", "not the right one"),
        ("Passphrase: ", PASSPHRASE.replace("é", "e\u0301")),
        ("paired with Bob", None),
        ("yes, no or later: ", "yes"),
        ("Passphrase: ", PASSPHRASE),
    ]
    screen = await converse(world, (await bob.invite()).link, steps)
    assert "renewed" in screen and "au lait" not in screen and bob.root in screen
    key_file = world.folder / "alice.root.key"
    assert key_file.read_text().split()[0] == bob.contacts.get("Alice").root
    assert key_file.stat().st_mode & 0o777 == 0o600


async def test_a_person_pastes_a_phrase_and_is_told_of_a_mistake(world):
    phrase = recovery_phrase()
    stolen = await world.open("Alice", approver=always_approves(phrase=phrase))
    _, bob, _, to_old = await world.pair(stolen)
    steps = [
        ("From word 1: ", f"abandno {phrase.split(maxsplit=1)[1]}"),
        ("abandon", None),
        ("From word 1: ", phrase_for_person(phrase).split("\n\n")[1]),
        ("Choose a passphrase: ", PASSPHRASE),
        ("Repeat the passphrase: ", PASSPHRASE),
        ("yes, no or later: ", "yes"),
        ("Passphrase: ", PASSPHRASE),
        ("paired with Bob", None),
        ("yes, no or later: ", "no"),
    ]
    source = PROGRAM.replace("connect", "recover_identity").replace(
        "(home, name", "(home + '2', name"
    )
    await converse(world, (await bob.invite()).link, steps, source)
    assert [contact.former_roots for contact in bob.contacts] == [[to_old.root]]


async def test_a_root_in_use_is_named_and_a_no_declines(world):
    (world.folder / "alice.root.key").write_bytes(bytes(range(32)))
    link = (await (await world.open("Bob")).invite()).link
    steps = [("has had an agent before", None), ("later: ", "yes"), ("later: ", "no")]
    assert "HandfastError: declined" in await converse(world, link, steps)


async def test_a_pipe_gives_no_answer(world):
    command = [sys.executable, "-c", PROGRAM, world.folder / "alice", world.relay.url, ""]
    piped = f"{PASSPHRASE}\n" * 2
    ran = await asyncio.to_thread(
        subprocess.run, command, input=piped, text=True, capture_output=True, start_new_session=True
    )
    assert ran.returncode == 1 and "there is no terminal" in ran.stderr
    assert not (world.folder / "alice.root.key").exists()


async def test_a_keychain_gives_the_passphrase(world):
    key_file = world.folder / "keys/mine"
    with refused("invalid_argument"):
        await world.open("Al", approver=TerminalApprover(key_file=key_file, passphrase=lambda: "a"))
    approver = TerminalApprover(key_file=key_file, passphrase=lambda: PASSPHRASE)
    alice = await world.open("Al", approver=approver)
    key = _root_file.unseal(key_file.read_bytes(), PASSPHRASE)
    assert _root_file.identity_of(key) == alice.root and not alice.has_recovery_phrase


def test_the_manuals_root_file_opens_as_editors_save_it():
    page = (Path(__file__).parents[4] / "docs/root-file.md").read_text()
    text, passphrase = re.search("```text\n(.*?)```", page, re.DOTALL)[1], "correct horse battery"
    identity, pem = text.split("\n", 1)
    for saved in text, pem, "\ufeff" + text.replace("\n", " \r\n "), text.replace("\n", "\r"):
        assert _root_file.identity_of(_root_file.unseal(saved.encode(), passphrase)) == identity
    for damaged in text[:150], text.replace("z6Mkv", "z6Mkw"):
        with pytest.raises(ValueError, match="not a root's file"):
            _root_file.unseal(damaged.encode(), passphrase)
    with pytest.raises(ValueError, match="passphrase is wrong"):
        _root_file.unseal(text.encode(), "wrong")
