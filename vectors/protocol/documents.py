"""documents.md, "Members" and "Signed documents"."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .address import WHITE_SPACE
from .canonical import Value, canonical, read_wire
from .codec import MIB
from .errors import Refused, require
from .identity import Chain, Root, assemble
from .suite import sha256, sign, verifies

ALGORITHMS = "EdDSA", "Ed25519"

Form = Callable[[Value], Value]
"""Reads one member, or refuses it."""


def members(value: Value, forms: Mapping[str, Form]) -> dict[str, Value]:
    """Reads an object. A name that ends in `?` is optional, and reads as None when absent."""
    found = _known(value, forms)
    require(value.keys() <= found.keys(), "unknown_member")
    return found


def anything(value: Value) -> Value:
    return value


def string(value: Value) -> str:
    require(isinstance(value, str), "malformed")
    return str(value)


def boolean(value: Value) -> bool:
    require(isinstance(value, bool), "malformed")
    return bool(value)


def integer(value: Value) -> int:
    require(type(value) is int and 0 <= value < 2**53, "malformed")
    return int(value)


def root_id(value: Value) -> Root:
    try:
        root = Root.parse(string(value))
    except Refused:
        raise Refused("malformed") from None
    require(str(root) == value, "malformed")
    return root


def x5c(value: Value) -> Chain:
    require(isinstance(value, list), "malformed")
    return assemble(tuple(read_base64(string(item)) for item in value))


def to_x5c(chain: Chain) -> list[str]:
    return [_base64(chain.leaf.der()), _base64(chain.issuer.der())]


def hexadecimal(length: int) -> Callable[[Value], bytes]:
    def read(value: Value) -> bytes:
        require(re.fullmatch(f"[0-9a-f]{{{2 * length}}}", string(value)), "malformed")
        return bytes.fromhex(value)

    return read


def one_of(*choices: str) -> Form:
    def read(value: Value) -> Value:
        require(value in choices, "malformed")
        return value

    return read


def array(form: Form) -> Form:
    def read(value: Value) -> list[object]:
        require(isinstance(value, list), "malformed")
        return list(map(form, value))

    return read


def jwk(key: bytes) -> dict[str, Value]:
    return {"crv": "Ed25519", "kty": "OKP", "x": base64url(key)}


def read_jwk(value: Value, **more: Form) -> bytes:
    found = members(value, {"crv": one_of("Ed25519"), "kty": one_of("OKP"), "x": string, **more})
    key = _strict(found["x"], _from_base64url, base64url)
    require(len(key) == 32, "malformed")
    return key


def thumbprint(key: bytes) -> str:
    return base64url(sha256(canonical(jwk(key))))


def trimmed(saved: str) -> str:
    return saved.lstrip("\ufeff").strip(WHITE_SPACE)


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def read_base64(encoded: str) -> bytes:
    return _strict(encoded, base64.b64decode, _base64)


def read_base64url(encoded: str) -> bytes:
    return _strict(encoded, _from_base64url, base64url)


def signing_input(kind: str, claims: Value, **header: Value) -> bytes:
    parts = {"alg": "EdDSA", "typ": kind, **header}, claims
    return ".".join(base64url(canonical(part)) for part in parts).encode()


def attach(signed: bytes, signature: bytes) -> str:
    return f"{signed.decode()}.{base64url(signature)}"


def sign_document(key: bytes, kind: str, claims: Value, **header: Value) -> str:
    signed = signing_input(kind, claims, **header)
    return attach(signed, sign(key, signed))


@dataclass(frozen=True)
class Document:
    """A document that has passed steps 1 to 5. Its page does step 6, and then calls `verify`."""

    text: str
    header: dict[str, Value]
    claims: dict[str, Value]
    signature: bytes

    @staticmethod
    def read(text: str, *kinds: str, reader: Callable[[bytes], Value] = read_wire) -> "Document":
        require(len(text.encode()) <= MIB, "too_large")
        parts = [read_base64url(part) for part in text.split(".")]
        require(len(parts) == 3, "malformed")
        header = reader(parts[0])
        require(isinstance(header, dict), "malformed")
        is_plain = header.get("alg") in ALGORITHMS and len(parts[2]) == 64
        require(is_plain or header.get("alg") == "WebAuthn", "malformed")
        require(not kinds or header.get("typ") in kinds, "wrong_document_type")
        claims = reader(parts[1])
        require(isinstance(claims, dict), "malformed")
        return Document(text, header, claims, parts[2])

    def members(
        self, claims: Mapping[str, Form], check: Form = anything, /, **header: Form
    ) -> dict[str, Value]:
        """`check` sees the known members before an unknown one is refused."""
        own = _known(self.header, {"alg": string, "typ": string, **header})
        found = _known(self.claims, claims)
        check(own | found)
        known = self.header.keys() <= own.keys() and self.claims.keys() <= found.keys()
        require(known, "unknown_member")
        return own | found

    @property
    def signed(self) -> bytes:
        return self.text.rpartition(".")[0].encode()

    def verify(self, key: bytes) -> None:
        require(self.header["alg"] in ALGORITHMS, "malformed")
        require(verifies(key, self.signed, self.signature), "bad_signature")

    def digest(self) -> bytes:
        return sha256(self.text.encode())


def _known(value: Value, forms: Mapping[str, Form]) -> dict[str, Value]:
    require(isinstance(value, dict), "malformed")
    found = {}
    for marked, form in forms.items():
        name = marked.removesuffix("?")
        require(name in value or name != marked, "malformed")
        found[name] = form(value[name]) if name in value else None
    return found


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _from_base64url(encoded: str) -> bytes:
    return base64.urlsafe_b64decode(encoded + "==")


def _strict(encoded: str, decode: Callable[[str], bytes], encode: Callable[[bytes], str]) -> bytes:
    try:
        data = decode(encoded)
    except ValueError:
        raise Refused("malformed") from None
    require(encode(data) == encoded, "malformed")
    return data
