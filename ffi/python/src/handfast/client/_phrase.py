"""Showing a recovery phrase at the terminal, and reading it back."""

import re

from .. import (
    HandfastError,
    RecoveryPhrase,
    parse_recovery_phrase,
    phrase_for_person,
    recovery_phrase,
)
from ._keyboard import Keyboard

# The screen, and what has scrolled off it.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_WORDS = 24


async def show_new_phrase(keys: Keyboard) -> RecoveryPhrase:
    phrase = recovery_phrase()
    keys.say(f"\n{phrase_for_person(phrase)}\n\n")
    try:
        await keys.ask("Press Enter once you have, to clear the screen: ")
    finally:
        keys.say(_CLEAR)
    return phrase


async def ask_phrase(keys: Keyboard) -> RecoveryPhrase:
    while True:
        keys.say(f"Type or paste the {_WORDS} words of your recovery phrase.\n")
        typed = ""
        while (count := len(re.findall(r"[^\W\d_]+", typed))) < _WORDS:
            typed += await keys.ask(f"From word {count + 1}: ", goes_on=bool(typed)) + "\n"
        try:
            phrase = parse_recovery_phrase(typed)
        except HandfastError as error:
            keys.say(f"{error}\n")
        else:
            keys.say(_CLEAR)
            return phrase
