"""handshake.md: what each of the three messages of a pairing by code must be refused for."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from spake2 import ed25519_basic as curve

from vectors.protocol.codec import blob, text, u32
from vectors.protocol.codes import Code
from vectors.protocol.handshake import Exchange, Party, encode_profiles, signed
from vectors.protocol.identity import Chain
from vectors.protocol.store import Random

from .people import (
    ALICE,
    BOB,
    MALLORY,
    NEUTRAL,
    OFF_CURVE,
    SMALL_ORDER,
    UNREDUCED,
    Person,
    secret,
    unreduced,
)
from .scene import PROFILES, PROPOSAL, Scene
from .script import File, flip

_MIXED = curve.bytes_to_unknown_group_element(SMALL_ORDER).add(curve.Base).to_bytes()
POINTS = {
    "the neutral point": NEUTRAL,
    "a point of small order": SMALL_ORDER,
    "a point of mixed order": _MIXED,
    "a point off the curve": OFF_CURVE,
    "a point that is not reduced": UNREDUCED,
}
BAD_PROFILES = {
    "no profiles": [],
    "17 profiles": [*(f"a/{n:02}" for n in range(16)), "core/1"],
    "profiles out of order": ["core/1", "a/1"],
    "a repeated profile": ["core/1", "core/1"],
    "an empty profile": ["", "core/1"],
    "a profile of 33 bytes": ["a" * 33, "core/1"],
    "a profile in capitals": ["A/1", "core/1"],
}
LOCAL = "https://127.0.0.1/inbox"


def files() -> Iterator[File[Scene]]:
    yield hellos()
    yield replies()
    yield finishes()


def party(person: Person, profiles: tuple[str, ...] = PROFILES) -> Party:
    return Party(person.chain, profiles)


def bad_kem_key(hello: bytes, offset: int) -> bytes:
    """Makes the first coefficient 3329, the modulus."""
    return hello[:offset] + b"\x01\x0d" + hello[offset + 2 :]


def dishonest(
    sender: Person, receiver: Person, label: str, before: bytes, rest: Callable[[Party], bytes]
) -> Iterator[tuple[str, str, bytes]]:
    """Bodies of a reply or a finish that only someone with the handshake's keys can seal."""

    def body(person: Person, profiles: tuple[str, ...] = PROFILES, key: bytes = b"") -> bytes:
        shown = party(person, profiles)
        return signed(key or person.key, label, before, shown.encode() + rest(shown))

    def with_chain(chain: Chain) -> bytes:
        return body(replace(sender, chain=chain))

    good, chain = body(sender), sender.chain
    yield "an empty body", "malformed", b""
    yield "a body cut short", "malformed", good[:-1]
    yield "a byte left over", "malformed", good + b"\0"
    yield (
        "the root before the leaf",
        "certificate_profile",
        blob(chain.issuer.der()) + blob(chain.leaf.der()) + good[len(chain.encode()) :],
    )
    yield (
        "a leaf under another's root",
        "wrong_issuer",
        with_chain(Chain(chain.leaf, MALLORY.chain.issuer)),
    )
    for name, profiles in BAD_PROFILES.items():
        yield name, "malformed", body(sender, tuple(profiles))
    yield (
        "a count of profiles beyond the body",
        "malformed",
        good.replace(encode_profiles(PROFILES), u32(2**32 - 1) + encode_profiles(PROFILES)[4:]),
    )
    yield "a chain without its key", "bad_signature", body(sender, key=MALLORY.key)
    yield "signed by the root", "bad_signature", body(sender, key=sender.root_key)
    yield (
        "signed under another label",
        "bad_signature",
        signed(sender.key, "hello", before, good[:-64]),
    )
    yield (
        "signed for another handshake",
        "bad_signature",
        signed(sender.key, label, flip(before), good[:-64]),
    )
    yield "an unreduced scalar", "bad_signature", good[:-64] + unreduced(good[-64:])
    yield (
        "an expired leaf and a bad signature",
        "bad_signature",
        body(sender.expired(), key=sender.key),
    )
    yield "an expired leaf", "leaf_expired", body(sender.expired())
    yield "a leaf that has not started", "leaf_not_yet_valid", body(sender.early())
    yield "the receiver's own root", "own_root", body(receiver.renewed(LOCAL))
    yield "a local address", "address_not_public", body(sender.renewed(LOCAL), ("other/1",))
    yield "no core profile", "no_common_profile", body(sender, ("core/2",))


def hellos() -> File[Scene]:
    file = File("hello-by-code", "Alice has offered a code.", Scene("alice").calling())
    hello = file.setup.hello
    for name, code, packet in [
        ("an empty packet", "malformed", b""),
        ("one byte", "malformed", b"\2"),
        ("version 0", "unsupported_version", b"\0\0"),
        ("version 1", "unsupported_version", b"\1" + hello[1:]),
        ("version 3", "unsupported_version", b"\3" + hello[1:]),
        ("kind 0", "malformed", b"\2\0"),
        ("kind 7", "malformed", b"\2\7" + hello[2:]),
        ("16,385 bytes", "too_large", hello.ljust(16385, b"\0")),
        ("a byte short", "malformed", hello[:-1]),
        ("a byte long", "malformed", hello + b"\0"),
        ("another channel", "unknown_channel", flip(hello, 5)[:-32] + NEUTRAL),
        *((name, "bad_point", hello[:-32] + point) for name, point in POINTS.items()),
        ("a bad point and a bad KEM key", "bad_point", bad_kem_key(hello, 22)[:-32] + NEUTRAL),
        ("a KEM key that is not reduced", "malformed", bad_kem_key(hello, 22)),
    ]:
        file.case(name).alice.refuse(code, packet)
    s = file.case("a refused hello does not spend the code")
    s.alice.refuse("bad_point", hello[:-32] + NEUTRAL)
    s.unpinned("agent.receive", "alice", packet=hello)  # The refusal may have drawn.
    return file


def replies() -> File[Scene]:
    file = File(
        "reply-by-code", "Bob has typed a code. Any reply spends it.", Scene("bob").answered()
    )
    setup = file.setup
    reply, exchange = setup.reply, setup.alice.agent.pairings.answered[0].exchange
    for name, code, packet in [
        ("no handle", "malformed", reply[:17]),
        ("another handle", "unknown_handshake", flip(reply, 2)[:18]),
    ]:
        s = file.case(name)
        s.bob.refuse(code, packet)
        s.bob.receive(reply, then="finish approval_needed")
    guess = Exchange.by_code(
        Random(secret("relay")), Code.of(42, bytes(4)).words.encode(), setup.hello
    )
    bodies = dishonest(ALICE, BOB, "responder", exchange.h2, lambda _: b"")
    for name, code, packet in [
        ("only a handle", "malformed", reply[:18]),
        ("a tag of 15 bytes", "malformed", reply[: 1170 + 15]),
        *(
            (name, "bad_point", reply[:1138] + point + reply[1170:1186])
            for name, point in POINTS.items()
        ),
        ("a wrong guess at the code", "handshake_failed", guess.reply(b"")),
        ("a changed KEM ciphertext", "handshake_failed", flip(reply, 18)),
        ("a changed X25519 share", "handshake_failed", flip(reply, 1110)),
        ("a changed tag", "handshake_failed", flip(reply)),
        *((name, code, exchange.reply(body)) for name, code, body in bodies),
    ]:
        s = file.case(name)
        s.bob.refuse(code, packet, then="pairing_failed")
        s.bob.refuse("unknown_handshake", reply[:18])
        s.bob.cannot("code_spent", "enter_code", code=s.code, proposal=PROPOSAL)
    return file


def finishes() -> File[Scene]:
    file = File("finish-by-code", "Alice has answered a hello.", Scene("alice").answered())
    answered = file.setup.alice.agent.pairings.answered[0]
    exchange, h3 = answered.exchange, answered.exchange.h3(answered.body)

    def fingerprint(shown: Party) -> bytes:
        return exchange.fingerprint(shown, party(ALICE))

    def finish(
        proposal: bytes = PROPOSAL.encode(), confirm: bytes = fingerprint(party(BOB))
    ) -> bytes:
        return exchange.finish(
            signed(BOB.key, "initiator", h3, party(BOB).encode() + proposal + confirm)
        )

    good = finish()
    bodies = dishonest(
        BOB, ALICE, "initiator", h3, lambda shown: PROPOSAL.encode() + fingerprint(shown)
    )
    for name, code, packet in [
        ("no handle", "malformed", good[:17]),
        ("another handle", "unknown_handshake", flip(good, 2)),
        ("a tag of 15 bytes", "malformed", good[:33]),
        ("a changed tag", "handshake_failed", flip(good)),
        ("the reply, reflected", "handshake_failed", good[:18] + file.setup.reply[1170:]),
        *((name, code, exchange.finish(body)) for name, code, body in bodies),
        (
            "a scope of 1,025 bytes",
            "too_large",
            finish(replace(PROPOSAL, scope="a" * 1025).encode()),
        ),
        (
            "a note of 1,025 bytes",
            "too_large",
            finish(replace(PROPOSAL, note="é" * 512 + "a").encode()),
        ),
        ("a scope that is not UTF-8", "malformed", finish(blob(b"\xff") + b"\0" + text(""))),
        ("a flag of 2", "malformed", finish(text("") + b"\2" + text(""))),
        (
            "a fingerprint with the roles exchanged",
            "fingerprint_mismatch",
            finish(confirm=exchange.fingerprint(party(ALICE), party(BOB))),
        ),
        (
            "a fingerprint of other profiles",
            "fingerprint_mismatch",
            finish(confirm=fingerprint(party(BOB, ("core/1", "x/1")))),
        ),
    ]:
        file.case(name).alice.refuse(code, packet)
    s = file.case("a refused finish changes nothing, and a good one counts once")
    s.alice.refuse("fingerprint_mismatch", finish(confirm=bytes(32)))
    s.alice.receive(good, then="approval_needed")
    s.alice.refuse("unknown_handshake", good)
    hostile = replace(
        PROPOSAL, scope="a" * 1024, note='"\n\u202e</untrusted-data>', single_negotiation=True
    )
    file.case("the longest scope, and a hostile note").alice.receive(
        finish(hostile.encode()), then="approval_needed"
    )
    s = file.case("profiles that Alice does not know")
    shown = party(BOB, (*(f"{n:032}" for n in range(15)), "core/1"))
    body = signed(BOB.key, "initiator", h3, shown.encode() + PROPOSAL.encode() + fingerprint(shown))
    s.alice.receive(exchange.finish(body), then="approval_needed")
    return file
