"""README.md, "The suite"."""

import hashlib
import struct
from functools import cache

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from kyber_py.ml_kem import ML_KEM_768
from spake2 import SPAKE2_A, SPAKE2_B
from spake2 import ed25519_basic as curve

from .errors import Refused, require

PREFIX = b"handfast/1 "
ZERO_NONCE = bytes(12)
TAG = 16
KEM_KEY = 1216
KEM_CIPHERTEXT = 1120


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def kdf(salt: bytes, key: bytes, label: str) -> bytes:
    return HKDF(SHA256(), 32, salt, PREFIX + label.encode()).derive(key)


def keystream(key: bytes, counter_and_nonce: bytes, length: int) -> bytes:
    return Cipher(ChaCha20(key, counter_and_nonce), None).encryptor().update(bytes(length))


def prf(key: bytes, data: bytes) -> bytes:
    """HChaCha20: the first and last rows of a ChaCha20 block, less its final addition."""
    block = keystream(key, data, 64)
    mixed = struct.unpack("<8I", block[:16] + block[48:])
    initial = struct.unpack("<8I", b"expand 32-byte k" + data)
    return struct.pack("<8I", *((a - b) % 2**32 for a, b in zip(mixed, initial, strict=True)))


def seal(key: bytes, nonce: bytes, associated: bytes, plain: bytes) -> bytes:
    return ChaCha20Poly1305(key).encrypt(nonce, plain, associated)


def unseal(key: bytes, nonce: bytes, associated: bytes, sealed: bytes, code: str) -> bytes:
    try:
        return ChaCha20Poly1305(key).decrypt(nonce, sealed, associated)
    except InvalidTag:
        raise Refused(code) from None


def public_key(key: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(key).public_key().public_bytes_raw()


def sign(key: bytes, message: bytes) -> bytes:
    return Ed25519PrivateKey.from_private_bytes(key).sign(message)


def verifies(key: bytes, message: bytes, signature: bytes) -> bool:
    """Strict Ed25519. OpenSSL is cofactorless, and refuses an unreduced scalar by itself."""
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return not is_weak(key) and not is_weak(signature[:32])


def labelled(label: str, digest: bytes) -> bytes:
    """What `Sign(key, label, digest)` covers."""
    return PREFIX + label.encode() + b"\0" + digest


def is_weak(point: bytes) -> bool:
    return _order_divides(point, 8) is not False


@cache
def _order_divides(encoded: bytes, order: int) -> bool | None:
    """None if this is not the canonical encoding of a point."""
    try:
        point = curve.bytes_to_unknown_group_element(encoded)
    except curve.NotOnCurve:
        return None
    if point.to_bytes() != encoded:
        return None
    return bool(point.scalarmult(order).to_bytes() == curve.Zero.to_bytes())


def check_pake_point(point: bytes) -> None:
    require(not is_weak(point) and _order_divides(point, curve.L), "bad_point")


def pake_point(initiator: bool, password: bytes, entropy: bytes) -> bytes:
    return bytes(_pake(initiator, password, entropy).start()[1:])


def pake_key(initiator: bool, password: bytes, entropy: bytes, peer_point: bytes) -> bytes:
    side = _pake(initiator, password, entropy)
    side.start()
    return bytes(side.finish((b"B" if initiator else b"A") + peer_point))


def _pake(initiator: bool, password: bytes, entropy: bytes) -> SPAKE2_A | SPAKE2_B:
    # The spec reads the entropy little-endian, and python-spake2 big-endian.
    return (SPAKE2_A if initiator else SPAKE2_B)(password, entropy_f=lambda _: entropy[::-1])


def kem_key(seed: bytes) -> bytes:
    lattice_key, _, scalar = _kem_expand(seed)
    return lattice_key + _x25519_public(scalar)


def check_kem_key(key: bytes) -> None:
    """The modulus check of FIPS 203: each 12-bit coefficient is below q."""
    packed = int.from_bytes(key[:1152], "little")
    require(all((packed >> 12 * i) & 0xFFF < 3329 for i in range(768)), "malformed")


def encapsulate(key: bytes, entropy: bytes) -> tuple[bytes, bytes]:
    """The shared secret and the ciphertext."""
    secret, ciphertext = ML_KEM_768._encaps_internal(key[:-32], entropy[:32])
    share = _x25519_public(entropy[32:])
    return _combine(secret, _x25519(entropy[32:], key[-32:]), share, key[-32:]), ciphertext + share


def decapsulate(seed: bytes, ciphertext: bytes) -> bytes:
    _, lattice_secret, scalar = _kem_expand(seed)
    secret, share = ML_KEM_768.decaps(lattice_secret, ciphertext[:-32]), ciphertext[-32:]
    return _combine(secret, _x25519(scalar, share), share, _x25519_public(scalar))


def _kem_expand(seed: bytes) -> tuple[bytes, bytes, bytes]:
    expanded = hashlib.shake_256(seed).digest(96)
    public, secret = ML_KEM_768.key_derive(expanded[:64])
    return public, secret, expanded[64:]


def _combine(*parts: bytes) -> bytes:
    return hashlib.sha3_256(b"".join(parts) + b"\\.//^\\").digest()


def _x25519_public(scalar: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(scalar).public_key().public_bytes_raw()


def _x25519(scalar: bytes, point: bytes) -> bytes:
    private = X25519PrivateKey.from_private_bytes(scalar)
    try:
        return private.exchange(X25519PublicKey.from_public_bytes(point))
    except ValueError:  # OpenSSL refuses the all-zero result, which the spec lets us accept.
        return bytes(32)
