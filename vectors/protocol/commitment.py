"""recovery.md, "Commitments"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .address import WHITE_SPACE
from .canonical import Value
from .codec import Reader, u64
from .documents import array, string
from .errors import Refused, require
from .identity import Chain, Root
from .phrase import recovery_key
from .suite import labelled, public_key, sha256, sign, verifies

PREFIX = "handfast:commitment:"


@dataclass(frozen=True)
class Commitment:
    root: Root
    recovery_key: bytes
    recovered_at: int
    by_phrase: bytes = b""
    by_root: bytes = b""

    def __str__(self) -> str:
        return PREFIX + self.encode().hex()

    def encode(self) -> bytes:
        return self._fields() + self.by_phrase + self.by_root

    def signed(self, label: str) -> bytes:
        return labelled(label, sha256(self._fields()))

    def follows(self, other: "Commitment") -> bool:
        return self.is_sibling(other) and self.recovered_at > other.recovered_at

    def is_sibling(self, other: "Commitment") -> bool:
        """Of another root of the same phrase."""
        return self.recovery_key == other.recovery_key and self.root != other.root

    @staticmethod
    def read(reader: Reader) -> "Commitment":
        root, key, at = Root(reader.take(32)), reader.take(32), reader.u64()
        one = Commitment(root, key, at, reader.take(64), reader.take(64))
        require(verifies(key, one.signed("succession"), one.by_phrase), "bad_signature")
        require(verifies(root.key, one.signed("commitment"), one.by_root), "bad_signature")
        return one

    @staticmethod
    def parse(text: str) -> "Commitment":
        if not (digits := re.fullmatch(PREFIX + "([0-9a-fA-F]{400})", text.strip(WHITE_SPACE))):
            raise Refused("malformed")
        return Commitment.read(Reader(bytes.fromhex(digits[1])))

    def _fields(self) -> bytes:
        return self.root.key + self.recovery_key + u64(self.recovered_at)


def read_shown(reader: Reader, chain: Chain) -> Commitment | None:
    """The one that may stand before the signature of a reply or a finish."""
    if reader.left() <= 64:
        return None
    shown = Commitment.read(reader)
    require(shown.root == chain.root, "wrong_root")
    return shown


def read_member(value: Value) -> list[Commitment]:
    """The `commitments` of a confirmation or its request."""
    require(texts := array(string)(value), "malformed")
    require(len(texts) <= 64, "too_large")
    try:
        commitments = list(map(Commitment.parse, texts))
    except Refused:
        raise Refused("malformed") from None
    require(list(map(str, commitments)) == texts, "malformed")
    return commitments


def heir_of(root: Root, known: Sequence[Commitment]) -> Root | None:
    latest, since = root, 0
    while True:
        own = [one for one in known if one.root == latest]
        steps = [(one.recovered_at, one.root) for one in known if any(map(one.follows, own))]
        if not steps or max(steps)[0] <= since:
            return None if latest == root else latest
        since, latest = max(steps)


def commitment_to_sign(phrase: str, root: Root, recovered_at: int | None = None) -> bytes:
    return _draft(phrase, root, recovered_at).signed("commitment")


def make_commitment(
    phrase: str, root: Root, signature: bytes, recovered_at: int | None = None
) -> Commitment:
    draft = _draft(phrase, root, recovered_at)
    by_phrase = sign(recovery_key(phrase), draft.signed("succession"))
    return Commitment.read(Reader(replace(draft, by_phrase=by_phrase, by_root=signature).encode()))


def _draft(phrase: str, root: Root, recovered_at: int | None) -> Commitment:
    return Commitment(root, public_key(recovery_key(phrase)), recovered_at or 0)
