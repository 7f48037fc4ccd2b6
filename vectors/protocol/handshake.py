"""handshake.md: the bytes of the three messages and the key schedule. It holds no state."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from . import suite
from .address import read_address
from .codec import Reader, listed, text, u8, u32, u64, utf8, xor
from .errors import require
from .identity import Chain, Root
from .padding import pad, unpad
from .store import Random
from .suite import KEM_CIPHERTEXT, KEM_KEY, TAG, ZERO_NONCE, kdf, labelled, seal, sha256, unseal

CODE_HELLO, KEYED_HELLO, REPLY, FINISH, VERDICT, ENVELOPE = (bytes([2, n]) for n in range(1, 7))
HELLO_PREFIX = 2 + 12 + 16 + KEM_KEY


class Source(IntEnum):
    CODE = 0
    INVITE = 1
    CARD = 2
    BOND = 3


@dataclass(frozen=True)
class Proposal:
    scope: str = ""
    single_negotiation: bool = False
    note: str = ""

    def encode(self) -> bytes:
        return text(self.scope) + u8(self.single_negotiation) + text(self.note)

    @staticmethod
    def read(reader: Reader) -> "Proposal":
        return Proposal(_short_text(reader), reader.flag(), _short_text(reader))


@dataclass(frozen=True)
class Hello:
    """What I keeps of message 1. By code, `secret` is the password; otherwise it is the psk."""

    source: Source
    secret: bytes
    reply_handle: bytes
    kem_seed: bytes
    entropy: bytes
    packet: bytes

    @staticmethod
    def by_code(random: Random, channel: int, password: bytes) -> "Hello":
        handle, seed, entropy = (random.draw("handshake", length) for length in (16, 32, 64))
        point = suite.pake_point(True, password, entropy)
        packet = CODE_HELLO + u32(channel) + handle + suite.kem_key(seed) + point
        return Hello(Source.CODE, password, handle, seed, entropy, packet)

    @staticmethod
    def keyed(
        random: Random, source: Source, psk: bytes, mask: bytes, rest: Callable[[bytes], bytes]
    ) -> "Hello":
        """`rest` makes the body after the handle from the bytes that come before it."""
        handle, seed = random.draw("handshake", 16), random.draw("handshake", 32)
        nonce = random.draw("nonce", 12)
        masked = apply_mask(mask, KEYED_HELLO, nonce, selector(psk))
        prefix = KEYED_HELLO + nonce + masked + suite.kem_key(seed)
        body = handle + rest(prefix + handle)
        packet = seal_hello(psk, prefix, pad(body, HELLO_PREFIX) if source == Source.BOND else body)
        return Hello(source, psk, handle, seed, b"", packet)

    def open_reply(self, packet: bytes) -> tuple["Exchange", bytes]:
        """Checks 3 to 5 of a reply. The body is still padded."""
        reader = Reader(packet)
        ciphertext = reader.take(18 + KEM_CIPHERTEXT)[18:]
        point = reader.take(32 if self.source == Source.CODE else 0)
        require(reader.left() >= TAG, "malformed")
        psk = self.secret
        if point:
            suite.check_pake_point(point)
            psk = suite.pake_key(True, self.secret, self.entropy, point)
        secret = suite.decapsulate(self.kem_seed, ciphertext)
        exchange = Exchange(self.source, psk, secret, self.packet, packet[: reader.offset])
        return exchange, exchange.open("reply", reader.rest())


@dataclass(frozen=True)
class Exchange:
    """What both sides know once the reply's prefix exists."""

    source: Source
    psk: bytes
    kem_secret: bytes
    hello: bytes
    prefix: bytes

    @staticmethod
    def by_code(random: Random, password: bytes, hello: bytes) -> "Exchange":
        """R's side, from check 3 of the hello."""
        handle, key, point = hello[6:22], hello[22:-32], hello[-32:]
        suite.check_pake_point(point)
        secret, prefix = _encapsulate(random, handle, key)
        entropy = random.draw("handshake", 64)
        psk = suite.pake_key(False, password, entropy, point)
        prefix += suite.pake_point(False, password, entropy)
        return Exchange(Source.CODE, psk, secret, hello, prefix)

    @staticmethod
    def keyed(random: Random, source: Source, psk: bytes, hello: bytes) -> "Exchange":
        """R's side, from check 6 of the hello."""
        handle = open_hello(psk, hello)[:16]
        secret, prefix = _encapsulate(random, handle, hello[30:HELLO_PREFIX])
        return Exchange(source, psk, secret, hello, prefix)

    @property
    def h1(self) -> bytes:
        chosen = bytes(16) if self.source == Source.CODE else selector(self.psk)
        return sha256(b"handfast/1 transcript" + u8(self.source) + chosen + self.hello)

    @property
    def h2(self) -> bytes:
        return sha256(self.h1 + self.prefix)

    @property
    def master(self) -> bytes:
        return kdf(self.h2, self.kem_secret + self.psk, "master")

    @property
    def finish_handle(self) -> bytes:
        return self.key("finish handle")[:16]

    def h3(self, reply_body: bytes) -> bytes:
        return sha256(self.h2 + reply_body)

    def key(self, label: str) -> bytes:
        return kdf(b"", self.master, label)

    def reply(self, body: bytes) -> bytes:
        return self.prefix + seal(self.key("reply"), ZERO_NONCE, b"", pad(body, len(self.prefix)))

    def finish(self, body: bytes) -> bytes:
        return (
            FINISH + self.finish_handle + seal(self.key("finish"), ZERO_NONCE, b"", pad(body, 18))
        )

    def reply_body(self, padded: bytes) -> bytes:
        return unpad(padded, len(self.prefix))

    def finish_body(self, packet: bytes) -> bytes:
        return unpad(self.open("finish", packet[18:]), 18)

    def open(self, label: str, sealed: bytes) -> bytes:
        require(len(sealed) >= TAG, "malformed")
        return unseal(self.key(label), ZERO_NONCE, b"", sealed, "handshake_failed")

    def fingerprint(self, initiator: "Party", responder: "Party") -> bytes:
        ids = str(initiator.chain.root).encode(), str(responder.chain.root).encode()
        data = b"agentpair-pair-confirm-v2" + b"".join(map(_lp, (self.key("confirm"), *ids)))
        for names in initiator.profiles, responder.profiles:
            data += len(names).to_bytes(2) + b"".join(_lp(name.encode()) for name in names)
        return sha256(data)

    def session(self, initiator: bool, reply_body: bytes, finish_body: bytes) -> "Session":
        h3 = self.h3(reply_body)
        return Session(sha256(h3 + finish_body), self.master, initiator, self, h3)


@dataclass(frozen=True)
class Keys:
    """The session keys, of a handshake or of a rollover."""

    salt: bytes
    secret: bytes
    initiator: bool

    def key(self, label: str) -> bytes:
        return kdf(self.salt, self.secret, label)

    def own(self, label: str) -> bytes:
        return self.key(label + (" i" if self.initiator else " r"))

    def peers(self, label: str) -> bytes:
        return self.key(label + (" r" if self.initiator else " i"))


@dataclass(frozen=True)
class Session(Keys):
    exchange: Exchange
    h3: bytes


@dataclass(frozen=True)
class Party:
    """How the body of a reply or a finish starts."""

    chain: Chain
    profiles: tuple[str, ...]

    def encode(self) -> bytes:
        return self.chain.encode() + encode_profiles(self.profiles)

    @staticmethod
    def read(reader: Reader) -> "Party":
        return Party(Chain.read(reader), read_profiles(reader))


def selector(psk: bytes) -> bytes:
    return kdf(b"", psk, "selector")[:16]


def door_mask(root: Root) -> bytes:
    return kdf(b"", root.key, "door")


def apply_mask(mask: bytes, header: bytes, nonce: bytes, data: bytes) -> bytes:
    return xor(data, suite.prf(mask, nonce + u32(header[1]))[:16])


def unmask(mask: bytes, packet: bytes) -> bytes:
    """The selector of a keyed hello, or the handle and number of an envelope."""
    return apply_mask(mask, packet, packet[2:14], packet[14:30])


def seal_hello(psk: bytes, prefix: bytes, body: bytes) -> bytes:
    return prefix + seal(kdf(prefix[2:14], psk, "hello"), ZERO_NONCE, prefix, body)


def open_hello(psk: bytes, packet: bytes) -> bytes:
    prefix, sealed = packet[:HELLO_PREFIX], packet[HELLO_PREFIX:]
    return unseal(kdf(prefix[2:14], psk, "hello"), ZERO_NONCE, prefix, sealed, "bad_tag")


def padded_address(address: str) -> bytes:
    return (u8(len(address)) + address.encode()).ljust(256, b"\0")


def read_padded_address(padded: bytes) -> str:
    reader = Reader(padded)
    address = read_address(reader.take(reader.u8()))
    require(padded == padded_address(address), "malformed")
    return address


def rekey_field(generation: int, mask: bytes) -> bytes:
    return u64(generation) + mask


def signed(key: bytes, label: str, before: bytes, fields: bytes) -> bytes:
    """`fields`, then their signature, which also covers what came before."""
    return fields + suite.sign(key, labelled(label, sha256(before + fields)))


def check_signed(chain: Chain, label: str, before: bytes, reader: Reader) -> None:
    """Reads the signature that ends a body, and verifies it."""
    message = labelled(label, sha256(before + reader.data[: reader.offset]))
    signature = reader.take(64)
    reader.end()
    require(suite.verifies(chain.leaf.key, message, signature), "bad_signature")


def encode_profiles(names: Sequence[str]) -> bytes:
    return listed([text(name) for name in names])


def read_profiles(reader: Reader) -> tuple[str, ...]:
    names = reader.listed(Reader.text)
    require(1 <= len(names) <= 16 and names == sorted(set(names)), "malformed")
    require(all(re.fullmatch("[a-z0-9./-]{1,32}", name) for name in names), "malformed")
    return tuple(names)


def _encapsulate(random: Random, handle: bytes, key: bytes) -> tuple[bytes, bytes]:
    suite.check_kem_key(key)
    secret, ciphertext = suite.encapsulate(key, random.draw("handshake", 64))
    return secret, REPLY + handle + ciphertext


def _lp(data: bytes) -> bytes:
    return len(data).to_bytes(2) + data


def _short_text(reader: Reader) -> str:
    data = reader.blob()
    require(len(data) <= 1024, "too_large")
    return utf8(data)
