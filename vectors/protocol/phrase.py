"""recovery.md, "The phrase"."""

from mnemonic import Mnemonic

from .codes import distance, runs
from .errors import Refused, require
from .suite import kdf

_BIP39 = Mnemonic("english")


def recovery_phrase(entropy: bytes) -> str:
    return _BIP39.to_mnemonic(entropy)


def parse_phrase(text: str) -> str:
    require(len(text.encode()) <= 4096, "too_large")
    words = _in_order(runs(text))
    for position, word in enumerate(words, 1):
        if word not in _BIP39.wordlist:
            raise Refused("phrase_word", position=position, suggestion=_nearest(word))
    require(len(words) == 24, "phrase_length")
    require(_BIP39.check(phrase := " ".join(words)), "phrase_checksum")
    return phrase


def recovery_key(phrase: str) -> bytes:
    """The private key."""
    return kdf(b"", bytes(_BIP39.to_entropy(parse_phrase(phrase))), "recovery key")


def _in_order(typed: list[str]) -> list[str]:
    words = [run for run in typed if not (run.isascii() and run.isdigit())]
    if words != typed[1::2] or len(typed) != 2 * len(words):
        return words
    numbered = dict(zip(map(int, typed[::2]), words, strict=True))
    places = range(1, len(words) + 1)
    return [numbered[place] for place in places] if set(numbered) == set(places) else words


def _nearest(typed: str) -> str | None:
    def away(word: str) -> int:
        if abs(len(word) - len(typed)) > 3 and not word.startswith(typed):
            return 4
        return 0 if len(typed) >= 4 and word.startswith(typed) else distance(typed, word)

    best: str = min(_BIP39.wordlist, key=away)
    return best if away(best) <= 3 else None
