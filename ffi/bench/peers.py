"""What Python's jobs are timed beside."""

import hashlib
import json
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

import biscuit_auth
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from vodozemac import Account, AnyOlmMessage, Session

KEY = bytes(32)


class Peer(NamedTuple):
    name: str
    step: Callable[[], object]


def olm_sessions(alice: Account, bob: Account) -> tuple[Session, Session]:
    bob.generate_one_time_keys(1)
    (one_time_key,) = bob.one_time_keys.values()
    bob.mark_keys_as_published()
    sender = alice.create_outbound_session(bob.curve25519_key, one_time_key)
    first = sender.encrypt(b"hello").to_pre_key()
    assert first
    receiver, _ = bob.create_inbound_session(alice.curve25519_key, first)
    assert sender.decrypt(receiver.encrypt(b"reply")) == b"reply"
    return sender, receiver


def olm_set_up() -> Peer:
    alice, bob = Account(), Account()
    return Peer("vodozemac", lambda: olm_sessions(alice, bob))


def olm_stream(size: int, durable: bool = False) -> Peer:
    (sender, receiver), body = olm_sessions(Account(), Account()), secrets.token_bytes(size)

    def step() -> None:
        kind, packet = sender.encrypt(body).to_parts()
        assert receiver.decrypt(AnyOlmMessage.from_parts(kind, packet)) == body
        if durable:
            sender.pickle(KEY)
            receiver.pickle(KEY)

    return Peer("vodozemac", step)


def olm_load(count: int) -> Peer:
    pickle = olm_sessions(Account(), Account())[0].pickle(KEY)
    return Peer("vodozemac", lambda: [Session.from_pickle(pickle, KEY) for _ in range(count)])


def biscuit() -> Peer:
    auth: Any = biscuit_auth  # Its type hints leave out the limits.
    root = auth.KeyPair()
    token = auth.BiscuitBuilder('right("docs", "read"); right("docs", "write");')
    token = token.build(root.private_key).append(auth.BlockBuilder('check if operation("read");'))
    token = token.append(auth.BlockBuilder('check if resource("docs/plan");'))
    policy = auth.AuthorizerBuilder(
        'operation("read"); resource("docs/plan"); allow if right("docs", "read");'
    )
    limits = policy.limits()
    limits.max_time = timedelta(seconds=1)
    policy.set_limits(limits)
    data, key = bytes(token.to_bytes()), root.public_key
    return Peer(
        "biscuit-python", lambda: policy.build(auth.Biscuit.from_bytes(data, key)).authorize()
    )


def documents(signatures: int, *texts: str) -> Peer:
    """Bare Ed25519 checks, and each text parsed, written with sorted keys and hashed."""
    key, message = Ed25519PrivateKey.generate(), bytes(256)
    public, signature = key.public_key(), key.sign(message)
    encode = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode

    def step() -> None:
        for _ in range(signatures):
            public.verify(signature, message)
        for text in texts:
            hashlib.sha256(encode(json.loads(text)).encode()).digest()

    return Peer("+".join(["cryptography"] * bool(signatures) + ["json"] * bool(texts)), step)


def cipher(size: int, hashed: bool = False) -> Peer:
    """An artifact is named by its hash, which each end computes."""
    aead, nonce, body = ChaCha20Poly1305(KEY), bytes(12), secrets.token_bytes(size)

    def step() -> None:
        assert aead.decrypt(nonce, aead.encrypt(nonce, body, None), None) == body
        for _ in range(2 * hashed):
            hashlib.sha256(body).digest()

    return Peer("cryptography" + "+hashlib" * hashed, step)
