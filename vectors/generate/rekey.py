"""bond.md, "Rekeying"."""

from collections.abc import Iterator
from typing import Any

from vectors.protocol.codec import MINUTE, SECOND, option, u64
from vectors.protocol.frames import Ack
from vectors.protocol.handshake import (
    HELLO_PREFIX,
    Exchange,
    Hello,
    Source,
    open_hello,
    rekey_field,
    seal_hello,
    signed,
)
from vectors.protocol.padding import pad, unpad
from vectors.protocol.store import Random

from .handshake import LOCAL, bad_kem_key, party
from .people import ALICE, BOB, MALLORY, Person, secret
from .scene import Actor, Scene
from .script import File, flip
from .stream import from_bob

PRETENDERS = [
    ("an expired leaf", "leaf_expired", BOB.expired()),
    ("Alice's own root", "own_root", ALICE.renewed()),
    ("another root", "wrong_root", MALLORY.renewed(LOCAL)),
    ("a move to a local address", "address_not_public", BOB.renewed(LOCAL)),
    ("a former host", "leaf_superseded", BOB.older()),
    ("a twin leaf", "leaf_conflict", BOB.twin()),
]
"""Those who know the bond's secret and hold a leaf, but not the one that speaks for Bob."""


def files() -> Iterator[File[Scene]]:
    yield transcripts()
    file = File(
        "rekey-refusals",
        "Alice is bonded with Bob. Others know the secret.",
        Scene("alice").bonded(),
    )
    hellos(file)
    replies(file)
    finishes(file)
    yield file


def forged_hello(
    s: Scene,
    person: Person = BOB,
    generation: int = 0,
    sent_at: int = 0,
    key: bytes = b"",
    token: bytes | None = None,
) -> Hello:
    bond = s.bob.stolen()
    fields = u64(sent_at) + u64(generation) + option(token) + person.chain.encode()
    return Hello.keyed(
        bond.host.random,
        Source.BOND,
        bond.secrets.calling,
        bond.mask,
        lambda before: signed(key or person.key, "hello", before, fields),
    )


def forged_finish(
    hello: Hello, reply: bytes, *, person: Person = BOB, fingerprint: bytes = b""
) -> bytes:
    exchange, padded = hello.open_reply(reply)
    body = exchange.reply_body(padded)
    fields = (
        party(person).encode()
        + secret("a mask")
        + (fingerprint or exchange.fingerprint(party(person), party(ALICE)))
    )
    return exchange.finish(signed(person.key, "initiator", exchange.h3(body), fields))


def rekeying(s: Scene, sender: Actor, receiver: Actor) -> bytes:
    """A message arrives, but no answer does until the third probe. Gives the hello after that."""
    receiver.receive(*sender.send(b"unanswered"), then="envelope message")
    for seconds in 5, 20:
        sender.wait(seconds * SECOND, "envelope")
    return sender.wait(80 * SECOND, "envelope hello")[1]


def transcripts() -> File[Scene]:
    file = File("rekey", "Alice and Bob renew their epoch.", Scene().bonded())
    s = file.case("after three unanswered probes")
    old, hello = from_bob(s, Ack()), rekeying(s, s.alice, s.bob)
    finish, probe = s.alice.receive(*s.bob.receive(hello, then="reply"), then="finish envelope")
    s.probes(s.alice, probe, s.bob, *s.bob.receive(finish, then="envelope"), here="delivered")
    s.derive(s.alice.bond.epochs.live[-1].session)
    s.alice.refuse("unknown_epoch", old)
    s.alice.receive(*s.bob.send(b"on the new epoch"), then="envelope message")

    s = file.case("two handshakes cross")
    s.alice.send(b"lost")
    s.bob.send(b"lost")
    for seconds, then in (5, "envelope"), (20, "envelope"), (80, "envelope hello"):
        hers, his = s.alice.wait(seconds * SECOND, then)[-1], s.bob.wait(0, then)[-1]
    (to_her,), (to_him,) = s.bob.receive(hers, then="reply"), s.alice.receive(his, then="reply")
    her_finish, _ = s.alice.receive(to_her, then="finish envelope")
    his_finish, _ = s.bob.receive(to_him, then="finish envelope")
    (probe,) = s.alice.receive(his_finish, then="envelope")
    s.bob.receive(her_finish, then="envelope")
    s.alice.receive(*s.bob.receive(probe, then="envelope"), then="envelope envelope")
    (epoch,) = s.alice.bond.epochs.live
    assert epoch.session.initiator == (ALICE.root < BOB.root)

    s = file.case("a lost finish is repeated")
    finish, probe = s.alice.receive(
        *s.bob.receive(rekeying(s, s.alice, s.bob), then="reply"), then="finish envelope"
    )
    s.bob.refuse("unknown_epoch", probe)
    again, probe = s.alice.wait(5 * SECOND, "finish envelope")
    assert again == finish
    (his,) = s.bob.receive(finish, then="envelope")
    s.alice.receive(*s.bob.receive(probe, then="envelope"), then="delivered")
    s.bob.receive(*s.alice.receive(his, then="envelope"))
    s.bob.refuse("unknown_handshake", finish)
    s.alice.wait(MINUTE)
    return file


def hellos(file: File[Scene]) -> None:
    for name, code, person in PRETENDERS:
        s = file.case(f"hello: {name}")
        notice = "envelope" if code == "leaf_superseded" else ""
        s.alice.refuse(code, forged_hello(s, person).packet, then=notice)
    s = file.case("hello: answered once")
    good, psk = forged_hello(s).packet, s.bob.bond.secret
    s.alice.receive(good, then="reply")
    s.alice.refuse("replayed", good)
    prefix, body = good[:HELLO_PREFIX], unpad(open_hello(psk, good), HELLO_PREFIX)

    def sealed(prefix: bytes, body: bytes) -> bytes:
        return seal_hello(psk, prefix, pad(body, HELLO_PREFIX))

    unreduced = bad_kem_key(prefix, 30)
    for name, code, packet in [
        ("no whole tag", "malformed", good[: HELLO_PREFIX + 15]),
        ("a changed selector", "not_admitted", flip(good, 14)),
        ("a changed KEM key", "bad_tag", flip(good, 40)),
        ("an empty body", "malformed", sealed(prefix, b"")),
        ("no padding", "malformed", seal_hello(psk, prefix, body + bytes(4))),
        ("a token flag of 2", "malformed", sealed(prefix, body[:32] + b"\2" + body[33:])),
        ("a byte left over", "malformed", sealed(prefix, body + b"\0")),
        (
            "Bob's body under another KEM key",
            "bad_signature",
            sealed(flip(prefix, 40), body),
        ),
        (
            "Bob's body with a token",
            "bad_signature",
            sealed(prefix, body[:32] + option(bytes(16)) + body[33:]),
        ),
        (
            "a newer chain without its key",
            "bad_signature",
            forged_hello(s, BOB.renewed(), key=BOB.key).packet,
        ),
        ("generation 2^63", "malformed", forged_hello(s, generation=2**63).packet),
        (
            "a KEM key that is not reduced",
            "malformed",
            sealed(unreduced, signed(BOB.key, "hello", unreduced, body[:-64])),
        ),
    ]:
        t = file.case(f"hello: {name}")
        t.alice.refuse(code, packet)
        t.alice.receive(*t.bob.send(b"the bond is as it was"), then="envelope message")
    s = file.case("hello: a higher generation")
    hello = forged_hello(s, generation=41)
    s.alice.receive(
        forged_finish(hello, *s.alice.receive(hello.packet, then="reply")), then="envelope"
    )
    s.alice.receive(forged_hello(s).packet, then="reply")
    s = file.case("hello: the last generation starts the count again")
    hello = forged_hello(s, generation=2**63 - 1)
    s.alice.receive(
        forged_finish(hello, *s.alice.receive(hello.packet, then="reply")), then="envelope"
    )
    s.alice.receive(forged_hello(s).packet, then="reply")
    s.alice.refuse("unknown_epoch", from_bob(s, Ack()))


def replies(file: File[Scene]) -> None:
    def calling(name: str) -> tuple[Scene, bytes]:
        s = file.case(f"reply: {name}")
        return s, rekeying(s, s.alice, s.bob)

    def reply(s: Scene, hello: bytes, person: Person = BOB, generation: int = 1) -> bytes:
        bond = s.bob.bond
        exchange = Exchange.keyed(Random(secret("reply")), Source.BOND, bond.secret, hello)
        fields = party(person).encode() + rekey_field(generation, bond.host.mask)
        return exchange.reply(signed(person.key, "responder", exchange.h2, fields))

    for name, code, person in PRETENDERS:
        s, hello = calling(name)
        s.alice.refuse(code, reply(s, hello, person))
    s, hello = calling("refusals leave the hello waiting")
    s.alice.refuse("handshake_failed", flip(reply(s, hello)))
    for generation in 0, 2**63 + 1:
        s.alice.refuse("malformed", reply(s, hello, BOB.older(), generation))
    s.alice.receive(reply(s, hello), then="finish envelope")
    s.alice.refuse("unknown_handshake", reply(s, hello)[:18])
    for count in 1, 2:
        s, hello = calling(f"overtaken by {count} of the peer's handshakes")
        for sent_at in range(count):
            his = forged_hello(s, sent_at=sent_at)
            finish = forged_finish(his, *s.alice.receive(his.packet, then="reply"))
            s.alice.receive(finish, then="envelope")
        if count == 1:
            s.alice.receive(reply(s, hello), then="finish envelope")
        else:
            s.alice.refuse("unknown_handshake", reply(s, hello))
    s, first = calling("only the last four hellos wait")
    steps = (5, "hello"), (20, "hello"), (80, "hello"), (320, "envelope hello")
    second, *_ = [s.alice.wait(seconds * SECOND, then)[-1] for seconds, then in steps]
    s.alice.refuse("unknown_handshake", reply(s, first)[:18])
    s.alice.receive(reply(s, second), then="finish envelope")


def finishes(file: File[Scene]) -> None:
    s = file.case("finish: only the leaf of the hello will do")
    hello = forged_hello(s)
    (reply,) = s.alice.receive(hello.packet, then="reply")
    for _, code, person in [*PRETENDERS, ("a newer leaf", "malformed", BOB.renewed())]:
        s.alice.refuse(code, forged_finish(hello, reply, person=person))
    s.alice.refuse("fingerprint_mismatch", forged_finish(hello, reply, fingerprint=bytes(32)))
    s.alice.receive(forged_finish(hello, reply), then="envelope")

    def answered(s: Scene, **fields: Any) -> bytes:
        hello = forged_hello(s, **fields)
        return forged_finish(hello, *s.alice.receive(hello.packet, then="reply"))

    s = file.case("finish: a hello from the future is cut to the present")
    future = answered(s, sent_at=s.now + MINUTE)
    s.alice.receive(answered(s, sent_at=s.now), then="envelope")
    s.alice.refuse("unknown_handshake", future)

    s = file.case("finish: an envelope drops the replies of a lower generation")
    s.bob.bond.epochs.live[0].rank = 1, False, b"", 0
    s.bob.bond.rekey()
    s.now += SECOND
    lower = answered(s, sent_at=s.now)
    s.handshake(s.bob, s.bob.agent.flush().packets[0].bytes, s.alice)
    s.alice.refuse("unknown_handshake", lower)

    s = file.case("finish: eight replies wait, and a finish drops the earlier")
    waiting = {sent_at: answered(s, sent_at=sent_at) for sent_at in (5, 1, 2, 3, 4, 6, 7, 8, 9)}
    s.alice.refuse("unknown_handshake", waiting[1][:18])
    s.alice.receive(waiting[5], then="envelope")
    s.alice.refuse("unknown_handshake", waiting[4][:18])
    s.alice.receive(waiting[6], then="envelope")
