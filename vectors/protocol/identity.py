"""identity.md: root ids, chains, pins, issuing and passkeys."""

import base64
import binascii
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache

from .address import WHITE_SPACE, host_of, read_address
from .certificate import (
    FOREVER,
    Certificate,
    key_id,
    leaf_extensions,
    read_certificate,
    root_extensions,
)
from .codec import DAY, HOUR, MINUTE, SECOND, Reader, blob, text, u64
from .errors import Refused, require
from .suite import is_weak, kdf, sha256, verifies

LIFETIME = 398 * DAY
HAS_RANK = 1 << 63
PASSKEY_INPUT = sha256(b"handfast/1 passkey")
BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_BEGIN, _END = "-----BEGIN CERTIFICATE-----", "-----END CERTIFICATE-----"


@dataclass(frozen=True, order=True)
class Root:
    key: bytes

    def __str__(self) -> str:
        return did_key(b"\xed\x01" + self.key)

    @staticmethod
    def parse(typed: str) -> "Root":
        found = re.fullmatch(f"did:key:z([{BASE58}]{{47}})", typed.strip(WHITE_SPACE))
        digits = found[1] if found else ""
        number = sum(BASE58.index(digit) * 58**i for i, digit in enumerate(reversed(digits)))
        require(number >> 256 == 0xED01, "invalid_argument")
        return Root(number.to_bytes(34)[2:])


def did_key(multicodec: bytes) -> str:
    number, digits = int.from_bytes(multicodec), ""
    while number:
        number, digit = divmod(number, 58)
        digits = BASE58[digit] + digits
    return "did:key:z" + digits


@dataclass(frozen=True)
class Pin:
    root: Root
    leaf_key: bytes
    leaf_hash: bytes
    address: str
    not_before: int
    not_after: int
    rank: int | None = None
    """Absent unless it is later than `not_before`."""

    @property
    def order(self) -> int:
        return max(self.not_before, self.rank or 0)

    def compare(self, presented: "Pin") -> str:
        """The newest-leaf rule: `same`, `renewed` or `moved`."""
        require(presented.root == self.root, "wrong_root")
        require(presented.order >= self.order, "leaf_superseded")
        if presented.order == self.order:
            require(presented.leaf_hash == self.leaf_hash, "leaf_conflict")
            return "same"
        return "renewed" if presented.address == self.address else "moved"

    def check_dates(self, now: int) -> None:
        require(self.not_before <= now, "leaf_not_yet_valid")
        require(now <= self.not_after, "leaf_expired")

    def encode(self) -> bytes:
        dates = u64(self.not_before | (HAS_RANK if self.rank else 0)) + u64(self.not_after)
        dates += u64(self.rank) if self.rank else b""
        return self.root.key + self.leaf_key + self.leaf_hash + text(self.address) + dates

    @staticmethod
    def read(reader: Reader) -> "Pin":
        root, key, digest = Root(reader.take(32)), reader.take(32), reader.take(32)
        address, start, end = read_address(reader.blob()), reader.u64(), reader.u64()
        rank = reader.u64() if start & HAS_RANK else None
        require(rank is None or rank > start % HAS_RANK, "malformed")
        return Pin(root, key, digest, address, start % HAS_RANK, end, rank)


@dataclass(frozen=True)
class Chain:
    leaf: Certificate
    issuer: Certificate

    @property
    def root(self) -> Root:
        return Root(self.issuer.key)

    @property
    def address(self) -> str:
        return self.leaf.address

    @property
    def pin(self) -> Pin:
        leaf = self.leaf
        digest, rank = sha256(leaf.der()), leaf.rank if leaf.rank > leaf.not_before else None
        return Pin(self.root, leaf.key, digest, leaf.address, leaf.not_before, leaf.not_after, rank)

    def __str__(self) -> str:
        return pem(self.leaf.der()) + pem(self.issuer.der())

    def encode(self) -> bytes:
        return blob(self.leaf.der()) + blob(self.issuer.der())

    @staticmethod
    def read(reader: Reader) -> "Chain":
        return assemble((reader.blob(), reader.blob()))

    @staticmethod
    def parse(file: str) -> "Chain":
        return assemble(read_certificates(file.encode()))


@cache
def assemble(certificates: tuple[bytes, ...], expected: Root | None = None) -> Chain:
    """The rules that need no time or address."""
    require(len(certificates) == 2, "chain_length")
    leaf = read_certificate(certificates[0], leaf=True)
    root = read_root(certificates[1])
    require(expected in (None, Root(root.key)), "wrong_root")
    named = leaf.issuer == root.subject and leaf.authority == key_id(root.key)
    require(named and verifies(root.key, leaf.tbs(), leaf.signature), "wrong_issuer")
    require(leaf.key != root.key, "key_reused")
    require(0 <= leaf.not_after - leaf.not_before <= LIFETIME, "leaf_lifetime")
    return Chain(leaf, root)


def validate(
    now: int, certificates: list[bytes], root: Root | None = None, address: str | None = None
) -> Chain:
    chain = assemble(tuple(certificates), root)
    chain.pin.check_dates(now)
    require(address in (None, chain.address), "wrong_address")
    return chain


def read_root(der: bytes) -> Certificate:
    root = read_certificate(der, leaf=False)
    signed = verifies(root.key, root.tbs(), root.signature)
    require(root.issuer == root.subject and signed, "root_not_self_signed")
    return root


def read_issuer(der: bytes) -> Certificate:
    """A root certificate by itself, which has no position."""
    try:
        return read_root(der)
    except Refused as refusal:
        raise Refused(refusal.code) from None


def pem(der: bytes) -> str:
    lines = re.findall(".{1,64}", base64.b64encode(der).decode())
    return "\n".join([_BEGIN, *lines, _END, ""])


def read_certificates(file: bytes) -> tuple[bytes, ...]:
    require(len(file) <= 65536, "too_large")
    if re.match(rb"\x30[\x80-\xff]", file):
        return (file,)
    blocks = [block.partition(_END.encode()) for block in file.split(_BEGIN.encode())[1:]]
    require(blocks and all(end for _, end, _ in blocks), "certificate_file")
    try:
        written = [block.translate(None, b"\t\n\f\r ") for block, _, _ in blocks]
        certificates = tuple(map(base64.b64decode, written))
    except binascii.Error:
        raise Refused("certificate_file") from None
    require(list(map(base64.b64encode, certificates)) == written, "certificate_file")
    return certificates


def start_of(now: int, previous: Chain | None = None) -> int:
    start = max(0, now - now % SECOND - HOUR)
    after = previous.leaf.rank + SECOND if previous else start
    return after if start < after <= start + 30 * MINUTE else start


def draft_root(root: Root, name: str, not_before: int) -> Certificate:
    require(not is_weak(root.key), "weak_key")
    controls = any(unicodedata.category(character) == "Cc" for character in name)
    require(1 <= len(name) <= 64 and not controls, "invalid_argument")
    _check_times(not_before)
    extensions = root_extensions(root.key)
    return Certificate(name, name, not_before, FOREVER, root.key, extensions).numbered()


def draft_leaf(
    root: Certificate, key: bytes, address: str, not_before: int, not_after: int
) -> Certificate:
    require(key != root.key, "key_reused")
    require(0 <= not_after - not_before <= LIFETIME, "leaf_lifetime")
    require(not is_weak(key), "weak_key")
    _check_times(not_before, not_after)
    authority = key_id(root.key)
    extensions = leaf_extensions(key, address, host_of(address), authority)
    return Certificate(
        root.subject, "Handfast host", not_before, not_after, key, extensions, address, authority
    ).numbered()


def _check_times(*times: int) -> None:
    require(all(time % SECOND == 0 and time <= FOREVER for time in times), "invalid_argument")


def complete(draft: Certificate, root: Root, signature: bytes) -> Certificate:
    require(verifies(root.key, draft.tbs(), signature), "bad_signature")
    return replace(draft, signature=signature)


def passkey_seed(prf_output: bytes, label: str) -> bytes:
    label = " ".join(re.findall(f"[^{WHITE_SPACE}]+", label))
    require(len(prf_output) == 32 and re.fullmatch("[ -~]{1,64}", label), "invalid_argument")
    return kdf(b"", prf_output, "root " + label.lower())
