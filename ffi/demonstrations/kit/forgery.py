"""What no honest agent would write, made by the second implementation from the spec alone."""

import secrets
from copy import deepcopy

from person import Person, Store

from vectors.protocol.codes import Link
from vectors.protocol.handshake import Exchange, Party, open_hello, signed
from vectors.protocol.identity import assemble, read_certificates
from vectors.protocol.store import Random
from vectors.protocol.suite import kdf, prf, seal, unseal


def reply_as(person: Person, link: str, hello: str) -> str:
    """A well-made reply to a hello, from anyone who has seen the link."""
    seen, random = Link.parse(link), Random(secrets.token_bytes(32))
    exchange = Exchange.keyed(random, seen.source, seen.psk, bytes.fromhex(hello))
    party = Party(assemble(read_certificates(person.chain.encode())), ("core/1",))
    key = bytes.fromhex(person.leaf_key)
    return exchange.reply(signed(key, "responder", exchange.h2, party.encode())).hex()


def read_hello(link: str, hello: str) -> bytes:
    """All that the hello tells such a person, after its random handle."""
    return open_hello(Link.parse(link).psk, bytes.fromhex(hello))[16:]


def plain(store: Store, name: str) -> bytes:
    value = bytes.fromhex(store.values[name])
    key = prf(sealing_key(store, name), value[1:17])
    return unseal(key, value[17:29], name.encode(), value[29:], "store_damaged")


def rewritten(store: Store, name: str, content: bytes, version: int = 1) -> Store:
    """The store as another release would leave it: one record sealed, and the head's sum moved."""
    store = deepcopy(store)
    old_mark = mark(store, name)
    put(store, name, content, version)
    if name != "head":
        head = plain(store, "head")
        total = int.from_bytes(head[-16:]) ^ old_mark ^ mark(store, name)
        put(store, "head", head[:-16] + total.to_bytes(16), 1)
    return store


def put(store: Store, name: str, content: bytes, version: int) -> None:
    salt, nonce = secrets.token_bytes(16), bytes(12)
    sealed = seal(prf(sealing_key(store, name), salt), nonce, name.encode(), content)
    store.values[name] = (bytes([version]) + salt + nonce + sealed).hex()


def mark(store: Store, name: str) -> int:
    if name not in store.values:
        return 0
    return int.from_bytes(prf(derived(store, "set"), bytes.fromhex(store.values[name])[-16:])[:16])


def sealing_key(store: Store, name: str) -> bytes:
    return (
        kdf(b"", bytes.fromhex(store.key), "head") if name == "head" else derived(store, "record")
    )


def derived(store: Store, label: str) -> bytes:
    root_and_store_id = plain(store, "head")[:48]
    return kdf(root_and_store_id, bytes.fromhex(store.key), label)
