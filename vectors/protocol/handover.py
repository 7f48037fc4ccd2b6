"""moving.md, "The handover": the request, and the seal around the state."""

from collections.abc import Iterator
from contextlib import contextmanager

from . import suite
from .codec import Reader
from .errors import Refused, require
from .handshake import check_signed, signed
from .identity import Chain

REQUEST, HANDOVER = b"handfast request\1", b"handfast handover\1"


def handover_request(chain: Chain, key: bytes) -> bytes:
    check_key(chain, key)
    fields = REQUEST + chain.encode() + suite.kem_key(_kem_seed(key))
    return signed(key, "handover request", b"", fields)


def read_request(request: bytes) -> tuple[Chain, bytes]:
    """The new host's chain and KEM key."""
    with as_book_format():
        reader = Reader(request)
        require(reader.take(len(REQUEST)) == REQUEST, "malformed")
        chain, kem_key = Chain.read(reader), reader.take(suite.KEM_KEY)
        check_signed(chain, "handover request", b"", reader)
    return chain, kem_key


def seal_state(chain: Chain, key: bytes, kem_key: bytes, entropy: bytes, state: bytes) -> bytes:
    secret, ciphertext = suite.encapsulate(kem_key, entropy)
    prefix = HANDOVER + chain.encode() + ciphertext
    sealed = suite.seal(suite.kdf(b"", secret, "handover"), suite.ZERO_NONCE, prefix, state)
    return signed(key, "handover", b"", prefix + sealed)


def open_state(chain: Chain, key: bytes, handover: bytes) -> bytes:
    with as_book_format():
        reader = Reader(handover)
        require(reader.take(len(HANDOVER)) == HANDOVER, "malformed")
        old, ciphertext = Chain.read(reader), reader.take(suite.KEM_CIPHERTEXT)
        prefix, sealed = handover[: reader.offset], reader.take(max(0, reader.left() - 64))
        check_signed(old, "handover", b"", reader)
    check_newer(old, chain)
    secret = suite.kdf(b"", suite.decapsulate(_kem_seed(key), ciphertext), "handover")
    return suite.unseal(secret, suite.ZERO_NONCE, prefix, sealed, "book_format")


def check_newer(old: Chain, new: Chain) -> None:
    require(old.pin.compare(new.pin) != "same", "leaf_superseded")


def check_key(chain: Chain, key: bytes) -> None:
    require(suite.public_key(key) == chain.leaf.key, "invalid_argument")


@contextmanager
def as_book_format() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise Refused("book_format") from None


def _kem_seed(key: bytes) -> bytes:
    return suite.kdf(b"", key, "handover")
