"""identity.md: a leaf that outranks one from the future."""

import json
from collections.abc import Iterator

from vectors.protocol import suite, wallet
from vectors.protocol.codec import DAY, HOUR, MINUTE, SECOND
from vectors.protocol.identity import Chain

from .gate import LEAF
from .people import ALICE, BOB, Person, secret
from .scene import Scene
from .script import START, File, Script

FUTURE = ALICE.host(START + 30 * DAY)


def files() -> Iterator[File[Script] | File[Scene]]:
    file = File("ranks", "Alice has a leaf from a fast clock, and replaces it.", Script())
    issuing(file)
    yield file
    bonded = File("ranks-in-a-bond", "Both clocks were a month fast.", Scene().bonded())
    renewing(bonded)
    yield bonded


def after(previous: Chain, now: int = START) -> Person:
    key = secret(f"after {previous.pin.order}")
    issuer = wallet.Wallet(START - 10 * DAY, ALICE.root_key, "Alice")
    chain = issuer.issue(now, suite.public_key(key), ALICE.chain.address, previous)
    return Person(ALICE.root_key, key, chain)


def issuing(file: File[Script]) -> None:
    for name, ahead, outranks in [
        ("a start 30 minutes later", 30 * MINUTE - SECOND, False),
        ("a second more needs the serial", 30 * MINUTE, True),
        ("a month ahead", 30 * DAY, True),
    ]:
        s = file.case(name)
        request = s.call("leaf_request", **LEAF, previous=ALICE.host(START + ahead).chain)
        s.call("review_request", root=ALICE.root, request=request)
        signature = s.call("sign_request", key=ALICE.root_key, request=request)
        pin = s.call("chain_pin", chain=s.call("leaf_chain", request=request, signature=signature))
        assert pin.rank == (START - HOUR + ahead + SECOND if outranks else None)
    first = after(FUTURE.chain).chain
    second = after(first, START + HOUR).chain
    s = file.case("ranks order the leaves")
    for earlier, later in (FUTURE.chain, first), (first, second):
        s.gives("renewed", "compare_pins", pin=earlier.pin, presented=later.pin)
        s.refuse("leaf_superseded", "compare_pins", pin=later.pin, presented=earlier.pin)
    s = file.case("one rank, by serial and by date")
    twin = ALICE.host(START + 30 * DAY + SECOND).chain
    s.refuse("leaf_conflict", "compare_pins", pin=first.pin, presented=twin.pin)
    request = json.loads(wallet.leaf_request(START, **LEAF, previous=FUTURE.chain))
    for name, code, outranked in [
        ("another root's leaf", "wrong_root", str(BOB.early().chain)),
        (
            "a leaf that its root did not sign",
            "wrong_issuer",
            str(Chain(BOB.early().chain.leaf, ALICE.chain.issuer)),
        ),
        ("a leaf that it follows anyway", "invalid_argument", str(ALICE.chain)),
        ("a number", "malformed", START + DAY),
    ]:
        asked = json.dumps(request | {"outranks": outranked})
        file.case(f"outranking {name}").refuse(
            code, "sign_request", key=ALICE.root_key, request=asked
        )


def renewing(file: File[Scene]) -> None:
    s = file.case("a contact that pinned the future leaf takes its successor")
    s.now += 30 * DAY
    (hello,) = s.alice.do("renew", "hello", chain=FUTURE.chain, key=FUTURE.key)
    s.bob.receive(hello, then="reply peer_renewed")
    s.alice.wait(-30 * DAY, "leaf_not_started")
    plain, ranked = ALICE.host(s.now), after(FUTURE.chain)
    s.alice.cannot("leaf_superseded", "renew", chain=plain.chain, key=plain.key)
    (successor,) = s.alice.do("renew", "hello", chain=ranked.chain, key=ranked.key)
    reply = s.bob.receive(successor, then="reply peer_renewed")
    finish, probe = s.alice.receive(*reply, then="finish envelope")
    s.probes(s.alice, probe, s.bob, *s.bob.receive(finish, then="envelope"), here="reached")
    s.bob.do("pin", peer=ALICE.root)
    s.bob.do("export_book")
    s.now += 30 * DAY
    s.bob.refuse("leaf_superseded", hello, then="envelope")
