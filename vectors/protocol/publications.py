"""grants.md, "Publications"."""

from collections.abc import Sequence
from dataclasses import dataclass

from .canonical import Value, canonical
from .codec import MINUTE, SECOND
from .consent import Statement, host_document
from .documents import (
    ALGORITHMS,
    Document,
    array,
    hexadecimal,
    integer,
    jwk,
    one_of,
    read_jwk,
    sign_document,
    string,
    thumbprint,
    trimmed,
    x5c,
)
from .errors import require
from .identity import Chain, Root
from .suite import sha256

KEYS = "handfast-keys+jws"
REVOCATIONS = "handfast-revocations+jws"


@dataclass(frozen=True)
class PublishedKey:
    key: bytes
    retires_at: int | None = None

    def json(self) -> dict[str, Value]:
        retirement = {} if self.retires_at is None else {"exp": self.retires_at // SECOND}
        return (
            jwk(self.key) | {"alg": "EdDSA", "use": "sig", "kid": thumbprint(self.key)} | retirement
        )

    @staticmethod
    def read(value: Value) -> "PublishedKey":
        forms = {"alg": one_of(*ALGORITHMS), "use": one_of("sig"), "kid": string, "exp?": integer}
        key = read_jwk(value, **forms)
        require(value["kid"] == thumbprint(key), "malformed")
        return PublishedKey(key, value["exp"] * SECOND if "exp" in value else None)


@dataclass(frozen=True)
class Listing:
    keys: Sequence[PublishedKey]
    revoked: Sequence[bytes] = ()
    sequence: int = 0
    max_age: int = 5 * MINUTE


@dataclass(frozen=True)
class Publication:
    chain: Chain
    keys: dict[str, PublishedKey]
    listed: dict[str, Value]
    text: str

    @staticmethod
    def accept(now: int, principal: Root, key_set: str, revocations: str) -> "Publication":
        """Checks 1 to 5."""
        key_set, revocations = trimmed(key_set), trimmed(revocations)
        statement = Statement.open(key_set, {KEYS: {"chain": x5c, "keys": _key_set}})
        require(statement.root == principal, "wrong_principal")
        assert statement.chain
        document, name = Document.read(revocations, REVOCATIONS), hexadecimal(32)
        numbers = dict.fromkeys(["sequence", "iat", "exp"], integer)
        listed = document.members({"key_set": name, **numbers, "revoked": array(name)})
        require(len(listed["revoked"]) <= 8192, "malformed")
        document.verify(statement.chain.leaf.key)
        require(listed["key_set"] == sha256(key_set.encode()), "wrong_key_set")
        check_lifetime(listed)
        keys = _key_set(statement.claims["keys"])
        publication = Publication(statement.chain, keys, listed, revocations)
        publication.check_fresh(now)
        return publication

    def check_fresh(self, now: int) -> None:
        self.chain.pin.check_dates(now)
        require(
            not is_early(now, self.listed) and not is_over(now, self.listed), "revocations_stale"
        )

    def check_successor(self, later: "Publication") -> None:
        if self.chain.pin.compare(later.chain.pin) == "same" and later.text != self.text:
            require(later.listed["sequence"] > self.listed["sequence"], "revocations_stale")


def sign_publication(now: int, chain: Chain, key: bytes, listing: Listing) -> dict[str, str]:
    keys = {"keys": [published.json() for published in listing.keys]}
    key_set = host_document(now, chain, key, KEYS, keys)
    claims = {
        "key_set": sha256(key_set.encode()).hex(),
        "sequence": listing.sequence,
        "revoked": [name.hex() for name in listing.revoked],
    }
    revocations = sign_document(key, REVOCATIONS, claims | dates(now, listing.max_age))
    Publication.accept(now, chain.root, key_set, revocations)
    return {"jwks": canonical(keys).decode(), "key_set": key_set, "revocations": revocations}


def dates(now: int, lifetime: int) -> dict[str, Value]:
    return {"iat": now // SECOND, "exp": now // SECOND + lifetime // SECOND}


def check_lifetime(claims: dict[str, Value]) -> None:
    require(1 <= claims["exp"] - claims["iat"] <= 3600, "grant_lifetime")


def is_early(now: int, claims: dict[str, Value]) -> bool:
    return bool(now + MINUTE < claims["iat"] * SECOND)


def is_over(now: int, claims: dict[str, Value]) -> bool:
    return bool(claims["exp"] * SECOND <= now)


def _key_set(value: Value) -> dict[str, PublishedKey]:
    require(isinstance(value, list) and 1 <= len(value) <= 8, "malformed")
    keys = {thumbprint(published.key): published for published in map(PublishedKey.read, value)}
    require(len(keys) == len(value), "malformed")
    return keys
