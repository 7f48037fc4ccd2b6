"""approvers.md: an approver's key, its signatures, and what the root says of it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

from .address import WHITE_SPACE
from .canonical import Value, read_saved
from .codec import DAY, Reader, blob
from .documents import (
    Document,
    Form,
    array,
    base64url,
    boolean,
    hexadecimal,
    integer,
    members,
    root_id,
    signing_input,
    string,
)
from .errors import require
from .identity import Root
from .suite import is_weak, sha256, verifies

CERTIFICATE, LIST = "handfast-approver+jws", "handfast-approvers+jws"
SCOPE = "handfast:approver/1"
PRESENT, VERIFIED = 1, 4
SPKI_PREFIXES = {
    32: bytes.fromhex("302a300506032b6570032100"),
    65: bytes.fromhex("3059301306072a8648ce3d020106082a8648ce3d030107034200"),
}
_KEY: dict[str, Form] = {"name": string, "key": string, "origin?": string, "rp_id?": string}
_NUMBERED: dict[str, Form] = {"iss": root_id, "number": integer}
_ORIGIN = re.compile(r"(?:https://([a-z0-9.-]+)|http://(localhost))(?::[0-9]{1,5})?")


@dataclass(frozen=True)
class ApproverKey:
    name: str
    public_key: bytes
    origin: str | None = None
    rp_id: str | None = None

    @staticmethod
    def read(value: Value) -> "ApproverKey":
        return ApproverKey.of(members(value, _KEY))

    @staticmethod
    def of(found: dict[str, Value]) -> "ApproverKey":
        raw = hexadecimal(len(found["key"]) // 2)(found["key"])
        key = ApproverKey(found["name"], raw, found["origin"], found["rp_id"])
        require(key.is_sound, "malformed")
        return key

    @property
    def is_sound(self) -> bool:
        if not re.fullmatch("[^\0-\x1f\x7f-\x9f]{1,64}", self.name):
            return False
        is_edwards = len(self.public_key) == 32 and not is_weak(self.public_key)
        if self.origin is None or self.rp_id is None:
            return is_edwards and self.origin == self.rp_id
        if len(self.origin) > 255 or not (origin := _ORIGIN.fullmatch(self.origin)):
            return False
        is_party = self.rp_id and f".{origin[1] or origin[2]}".endswith(f".{self.rp_id}")
        return bool(is_party and (is_edwards or self._p256()))

    @property
    def alg(self) -> str:
        return "WebAuthn" if self.origin else "EdDSA"

    def json(self) -> dict[str, Value]:
        passkey = {"origin": self.origin, "rp_id": self.rp_id} if self.origin else {}
        return {"name": self.name, "key": self.public_key.hex(), **passkey}

    def fingerprint(self) -> str:
        return sha256(b"handfast/1 approver" + self.public_key)[:10].hex(" ", 2)

    def verify(self, message: bytes, signature: bytes) -> None:
        if self.origin:
            return self.verify_assertion(sha256(message), signature)
        require(len(signature) == 64, "malformed")
        return require(self._verifies(message, signature), "bad_signature")

    def verify_assertion(self, challenge: bytes, signature: bytes) -> None:
        require(len(signature) <= 4096, "too_large")
        reader = Reader(signature)
        data, client_data, raw = reader.blob(), reader.blob(), reader.blob()
        reader.end()
        require(len(data) >= 37, "malformed")
        require(self._verifies(data + sha256(client_data), raw), "bad_signature")
        client = read_saved(client_data)
        require(isinstance(client, dict) and client.get("type") == "webauthn.get", "malformed")
        asked, origin = string(client.get("challenge")), string(client.get("origin"))
        is_framed = boolean(client.get("crossOrigin", False))
        require(asked == base64url(challenge), "wrong_challenge")
        require(origin == self.origin and not is_framed, "wrong_origin")
        require(data.startswith(sha256((self.rp_id or "").encode())), "wrong_origin")
        require(data[32] & PRESENT and data[32] & VERIFIED, "user_not_verified")

    def _p256(self) -> ec.EllipticCurvePublicKey | None:
        with suppress(ValueError):
            if len(self.public_key) == 65 and self.public_key[0] == 4:
                return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), self.public_key)
        return None

    def _verifies(self, message: bytes, signature: bytes) -> bool:
        if not (key := self._p256()):
            return verifies(self.public_key, message, signature)
        try:
            key.verify(signature, message, ec.ECDSA(SHA256()))
        except InvalidSignature:
            return False
        return True


def approver_key(
    name: str, public_key: bytes, origin: str | None = None, rp_id: str | None = None
) -> ApproverKey:
    for length, prefix in SPKI_PREFIXES.items():
        if public_key[:-length] == prefix:
            public_key = public_key[-length:]
    key = ApproverKey(name.strip(WHITE_SPACE), public_key, origin, rp_id)
    require(key.is_sound, "invalid_argument")
    return key


def passkey_signature(
    authenticator_data: bytes, client_data_json: bytes, signature: bytes
) -> bytes:
    return blob(authenticator_data) + blob(client_data_json) + blob(signature)


@dataclass(frozen=True)
class ApproverCertificate:
    id: bytes
    root: Root
    number: int
    device: Root
    key: ApproverKey
    text: str = field(default="", repr=False)

    @staticmethod
    def open(text: Value) -> "ApproverCertificate":
        document = Document.read(string(text), CERTIFICATE)
        found = document.members({**_NUMBERED, "device": root_id, **_KEY}, ApproverKey.of)
        document.verify(found["iss"].key)
        named = found["iss"], found["number"], found["device"]
        return ApproverCertificate(document.digest(), *named, ApproverKey.of(found), text)


@dataclass(frozen=True)
class ApproverList:
    root: Root
    number: int
    keep: Sequence[bytes]
    text: str

    @staticmethod
    def open(text: str) -> "ApproverList":
        document = Document.read(text, LIST)
        found = document.members({**_NUMBERED, "keep": _at_most_16(hexadecimal(32))})
        document.verify(found["iss"].key)
        return ApproverList(found["iss"], found["number"], found["keep"], text)

    def covers(self, other: "ApproverList") -> bool:
        return self.number >= other.number and set(self.keep) <= set(other.keep)

    def retires(self, certificate: ApproverCertificate) -> bool:
        is_covered = certificate.root == self.root and certificate.number <= self.number
        return is_covered and certificate.id not in self.keep


def _at_most_16(form: Form) -> Form:
    def read(value: Value) -> Value:
        require(len(items := array(form)(value)) <= 16, "too_large")
        return items

    return read


_DATED: dict[str, Form] = {"issued_at": integer, "follows?": string}
REQUESTS: dict[str, dict[str, Form]] = {
    "approver": {**_DATED, "approver": ApproverKey.read, "device": root_id},
    "approvers": {**_DATED, "keep": _at_most_16(string)},
}


def to_sign(now: int, request: dict[str, Value]) -> bytes:
    """A certificate's or a list's signing input, from a request whose members have been read."""
    root, number, follows = request["root"], request["issued_at"], request["follows"]
    require(number <= now + DAY, "invalid_argument")
    if follows is not None:
        is_list = Document.read(follows, CERTIFICATE, LIST).header["typ"] == LIST
        earlier = ApproverList.open(follows) if is_list else ApproverCertificate.open(follows)
        require(earlier.root == root, "wrong_root")
        number = max(number, earlier.number + 1)
    claims = {"iss": str(root), "number": number}
    if request["type"] == "approver":
        claims["device"] = str(request["device"])
        return signing_input(CERTIFICATE, claims | request["approver"].json())
    keep = []
    for certificate in map(ApproverCertificate.open, request["keep"]):
        require(certificate.root == root, "wrong_root")
        keep.append(certificate.id.hex())
    return signing_input(LIST, claims | {"keep": keep})
