"""Approvers for the cases: a plain key, and passkeys that an imagined authenticator holds."""

import json
from dataclasses import dataclass, replace

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import (
    decode_dss_signature,
    encode_dss_signature,
)
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from vectors.protocol import suite
from vectors.protocol.approver_keys import (
    CERTIFICATE,
    LIST,
    PRESENT,
    VERIFIED,
    ApproverCertificate,
    ApproverKey,
    passkey_signature,
)
from vectors.protocol.canonical import Value
from vectors.protocol.documents import attach, base64url, sign_document

from .forged import without_none
from .people import Person, secret
from .script import START

ORIGIN, RP_ID = "https://wallet.example.org", "example.org"
P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
PHONE = Person.named("Phone")


@dataclass(frozen=True)
class Authenticator:
    """`kind` is `plain`, `Ed25519` or `ES256`. The other fields say how it behaves."""

    kind: str
    name: str = "Bob's phone"
    flags: int = PRESENT | VERIFIED
    rp_id: str = RP_ID
    extensions: bytes = b""
    high_s: bool = False

    @property
    def key(self) -> ApproverKey:
        raw = suite.public_key(self._secret)
        if self.kind == "ES256":
            raw = self._p256.public_key().public_bytes(
                Encoding.X962, PublicFormat.UncompressedPoint
            )
        return ApproverKey(
            self.name, raw, *((None, None) if self.kind == "plain" else (ORIGIN, RP_ID))
        )

    @property
    def twin(self) -> "Authenticator":
        """Makes the other form of each ECDSA signature."""
        return replace(self, high_s=not self.high_s)

    def sign(self, message: bytes, **client: Value) -> bytes:
        if self.kind == "plain":
            return self._raw(message)
        return self.assertion(client_data(suite.sha256(message), **client))

    def assertion(self, client: bytes, length: int | None = None) -> bytes:
        data = suite.sha256(self.rp_id.encode()) + bytes([self.flags]) + bytes(4) + self.extensions
        data = data[:length]
        return passkey_signature(data, client, self._raw(data + suite.sha256(client)))

    def document(self, signing_input: bytes, **client: Value) -> str:
        return attach(signing_input, self.sign(signing_input, **client))

    def certificate(
        self, person: Person, number: int = START, device: Person = PHONE
    ) -> ApproverCertificate:
        claims = {"iss": str(person.root), "number": number, "device": str(device.root)}
        signed = sign_document(person.root_key, CERTIFICATE, claims | self.key.json())
        return ApproverCertificate.open(signed)

    @property
    def _secret(self) -> bytes:
        return secret(f"{self.kind} {self.name}")

    @property
    def _p256(self) -> ec.EllipticCurvePrivateKey:
        return ec.derive_private_key(int.from_bytes(self._secret) % P256_ORDER, ec.SECP256R1())

    def _raw(self, message: bytes) -> bytes:
        if self.kind != "ES256":
            return suite.sign(self._secret, message)
        r, s = decode_dss_signature(self._p256.sign(message, ec.ECDSA(SHA256(), True)))
        return encode_dss_signature(r, sorted([s, P256_ORDER - s])[self.high_s])


PLAIN, EDWARDS, P256 = SIGNERS = [Authenticator(kind) for kind in ("plain", "Ed25519", "ES256")]


def client_data(asked: bytes, /, **members: Value) -> bytes:
    usual = {"type": "webauthn.get", "challenge": base64url(asked), "origin": ORIGIN}
    return json.dumps(without_none(usual | {"crossOrigin": False} | members)).encode()


def listing(person: Person, number: int, *kept: ApproverCertificate) -> str:
    claims = {"iss": str(person.root), "number": number, "keep": [one.id.hex() for one in kept]}
    return sign_document(person.root_key, LIST, claims)
