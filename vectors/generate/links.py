"""pairing.md, "Invites and cards". Alice invites, and Bob is her guest."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from vectors.protocol.agent import InviteOptions
from vectors.protocol.codec import DAY, MINUTE
from vectors.protocol.codes import Link, link_text
from vectors.protocol.handshake import (
    HELLO_PREFIX,
    Exchange,
    Hello,
    Proposal,
    Source,
    door_mask,
    open_hello,
    padded_address,
    seal_hello,
    signed,
)
from vectors.protocol.host import Budget
from vectors.protocol.store import Random

from .handshake import LOCAL, bad_kem_key, party
from .people import ALICE, BOB, CAROL, MALLORY, Person, secret
from .scene import PROPOSAL, Actor, Scene
from .script import START, File, flip

INVITE = Link(Source.INVITE, ALICE.root, secret("invite"), START + DAY, ALICE.chain.address)


def files() -> Iterator[File[Scene]]:
    yield transcripts()
    yield following()
    yield admission()
    yield joining()


def joining() -> File[Scene]:
    file = File("joining", "Bob gives one call a code or a link.", Scene("bob").offered())
    for name, typed in {"a code": file.setup.code, "an invite": f"Join me: {INVITE}"}.items():
        file.case(name).bob.do("join", "hello", text=typed, proposal=PROPOSAL)
    for name, code, typed in [
        ("100 bytes are read as a code", "code_format", "é" * 50),
        ("101 bytes are read as a link", "link_format", "é" * 50 + "a"),
        ("so is a short text with the scheme", "link_format", "handfast:"),
    ]:
        file.case(name).bob.cannot(code, "join", text=typed, proposal=PROPOSAL)
    return file


def invite(s: Scene, **options: int) -> str:
    s.alice.do("create_invite", options=InviteOptions(**options))
    return str(s.alice.result["link"])


def card(s: Scene) -> str:
    s.alice.do("card")
    return str(s.alice.result)


def follow(guest: Actor, link: str) -> bytes:
    (hello,) = guest.do("follow_link", "hello", link=link, proposal=PROPOSAL)
    return hello


def knock(s: Scene, guest: Actor, link: str) -> tuple[bytes, bytes]:
    """The hello, which Alice has answered, and the finish, which she has not seen."""
    hello = follow(guest, link)
    return hello, guest.receive(
        *s.alice.receive(hello, then="reply"), then="finish approval_needed"
    )[0]


def transcripts() -> File[Scene]:
    file = File(
        "pairing-by-link", "Bob follows Alice's invite or card.", Scene(accept_requests=True)
    )
    for name, make in ("by invite", invite), ("by card", card):
        s = file.case(name)
        s.alice.receive(knock(s, s.bob, make(s))[1], then="approval_needed")
        s.derive(s.alice.agent.pairings.deciding[0].session)
        s.derived["door mask"] = door_mask(ALICE.root)
        s.agree(s.alice, s.bob)
        s.alice.receive(*s.bob.send(b"thank you"), then="envelope message")

    s = file.case("a replaced card")
    old = stranger(card(s))
    s.alice.do("replace_card")
    s.alice.receive(stranger(s.alice.result), then="reply")
    s.alice.refuse("not_admitted", old)

    return file


def following() -> File[Scene]:
    file = File("links", "Bob is handed a link.", Scene("bob"))
    text = str(INVITE)
    payload = bytes.fromhex(text.split(":")[2])[:-4]
    for name, typed in {
        "wrapped and quoted in a mail": "Hi,\r\n> "
        + "\r\n> ".join(textwrap.wrap(text, 40))
        + "\r\nAlice",
        "in capitals": text.upper(),
        "after a broken one, and before more hex": f"{text[:60]} {text} abc",
    }.items():
        file.case(name).call("read_link", text=typed)
    file.case("a card").call("read_link", text=str(replace(INVITE, source=Source.CARD, expires=0)))
    for name, code, typed in [
        ("empty", "link_format", ""),
        ("16,385 bytes", "too_large", text.ljust(16385)),
        ("cut short", "link_format", text[:-1]),
        (
            "a changed digit",
            "link_format",
            text.replace(payload[40:44].hex(), flip(payload[40:44]).hex()),
        ),
        ("an invite called a card", "link_format", text.replace("invite", "card")),
        ("version 2", "link_format", link_text(Source.INVITE, b"\2" + payload[1:])),
        (
            "an address not in normal form",
            "link_format",
            str(replace(INVITE, address="https://a.example")),
        ),
        ("a card with an end", "link_format", str(replace(INVITE, source=Source.CARD))),
        ("an invite with none", "link_format", str(replace(INVITE, expires=0))),
        ("expired", "invite_expired", str(replace(INVITE, expires=START, root=BOB.root))),
        ("his own", "own_root", str(replace(INVITE, root=BOB.root, address=LOCAL))),
        ("a local address", "address_not_public", str(replace(INVITE, address=LOCAL))),
    ]:
        file.case(name).bob.cannot(code, "follow_link", link=typed, proposal=PROPOSAL)
    s = file.case("a blocked root")
    s.bob.do("block", peer=ALICE.root)
    s.bob.cannot("blocked", "follow_link", link=text, proposal=PROPOSAL)

    s = file.case("someone else who holds the invite answers")
    exchange = Exchange.keyed(
        Random(secret("reply")), Source.INVITE, INVITE.psk, follow(s.bob, text)
    )
    false, true = (
        exchange.reply(signed(person.key, "responder", exchange.h2, party(person).encode()))
        for person in (MALLORY, ALICE)
    )
    s.bob.refuse("handshake_failed", flip(true))
    s.bob.refuse("wrong_root", false, then="pairing_failed")
    s.bob.refuse("unknown_handshake", true)
    s = file.case("nobody answers")
    follow(s.bob, text)
    s.bob.wait(DAY - 1, "hello")
    s.bob.wait(1, "pairing_failed")
    s = file.case("following a link again sends the same hello, unless the proposal differs")
    first = follow(s.bob, text)
    assert follow(s.bob, text.upper()) == first
    assert s.bob.do("follow_link", "hello", link=text, proposal=Proposal()) != [first]
    exchange = Exchange.keyed(Random(secret("reply")), Source.INVITE, INVITE.psk, first)
    s.bob.refuse("unknown_handshake", exchange.reply(b""))
    return file


def stranger(link: str, number: int = 0, rest: bytes = padded_address(BOB.chain.address)) -> bytes:
    parsed, random = Link.parse(link), Random(secret(f"guest {number}"))
    return Hello.keyed(
        random, parsed.source, parsed.psk, door_mask(parsed.root), lambda _: rest
    ).packet


def admission() -> File[Scene]:
    setup = Scene("alice", guest_budget=Budget(9, MINUTE))
    link, invite_id = invite(setup), setup.alice.result["id"]
    file = File("invites", "Alice has made an invite for one guest.", setup)
    good, psk, padded = stranger(link), Link.parse(link).psk, padded_address(BOB.chain.address)
    unreduced = seal_hello(psk, bad_kem_key(good[:HELLO_PREFIX], 30), open_hello(psk, good))
    for name, code, packet in [
        ("an unknown invite", "not_admitted", stranger(str(INVITE))),
        ("a closed card", "not_admitted", stranger(setup.alice.agent.card())),
        ("a changed body", "bad_tag", flip(good)),
        ("bad padding", "malformed", stranger(link, rest=flip(padded))),
        ("short padding", "malformed", stranger(link, rest=padded[:-1])),
        ("long padding", "malformed", stranger(link, rest=padded + b"\0")),
        ("no address", "malformed", stranger(link, rest=bytes(256))),
        (
            "an address not in normal form",
            "malformed",
            stranger(link, rest=padded.replace(b"relay", b"RELAY")),
        ),
        ("a local address", "address_not_public", stranger(link, rest=padded_address(LOCAL))),
        ("a KEM key that is not reduced", "malformed", unreduced),
    ]:
        file.case(name).alice.refuse(code, packet)
    s = file.case("the card opens only through the gate")
    hello = stranger(card(s))
    s.alice.do(
        "set_policy",
        "approval_needed",
        policy=replace(s.alice.agent.host.policy, accept_requests=True),
    )
    s.alice.refuse("not_admitted", hello)
    s.alice.approve()
    s.alice.receive(hello, then="reply")
    file.case("expired").alice.cannot("not_admitted", "receive", now=START + 14 * DAY, packet=good)
    s = file.case("revoked between the hello and the finish")
    hello, finish = knock(s, s.bob, link)
    s.alice.do("revoke_invite", invite=invite_id)
    s.alice.refuse("not_admitted", hello)
    s.alice.refuse("not_admitted", finish)
    s.alice.do("revoke_invite", invite=invite_id)
    s.alice.cannot("unknown_invite", "revoke_invite", invite=flip(invite_id))
    s = file.case("two guests race for one use")
    (_, first), (_, second) = knock(s, s.bob, link), knock(s, Actor(s, "carol", CAROL, False), link)
    s.alice.receive(first, then="approval_needed")
    s.alice.do("invites")
    s.alice.approve("verdict")
    s.alice.refuse("not_admitted", second)
    s.alice.refuse("not_admitted", good)
    s = file.case("approving one guest ends the other")
    for guest in Actor(s, "carol", CAROL, False), s.bob:
        s.alice.receive(knock(s, guest, link)[1], then="approval_needed")
    s.alice.approve("verdict verdict approval_lapsed")
    s.alice.do("invites")
    s = file.case("a guest is approved on the thirteenth day")
    s.alice.receive(knock(s, s.bob, link)[1], then="approval_needed")
    s.now += 13 * DAY
    s.alice.approve("verdict")
    s.now += 60 * DAY
    s.alice.receive(*s.bob.approve("verdict"), then="envelope bonded")
    s = file.case("a guest who is not approved waits as long as the invite")
    s.alice.receive(knock(s, s.bob, link)[1], then="approval_needed")
    s.alice.wait(14 * DAY - 1)
    s.alice.wait(1, "verdict approval_lapsed")
    s.alice.cannot("prompt_expired", "approve", **s.alice.typed(s.alice.prompt["code"]))
    s = file.case("revoking an invite ends its guest")
    s.alice.receive(knock(s, s.bob, link)[1], then="approval_needed")
    s.alice.do("revoke_invite", "verdict approval_lapsed", invite=invite_id)
    s.alice.cannot("item_closed", "approve", **s.alice.typed(s.alice.prompt["code"]))
    s = file.case("a ninth guest displaces the first who is deciding")
    for number in range(9):
        guest = Actor(s, f"guest {number}", Person.named(f"Guest{number}"), False)
        then = "verdict approval_lapsed " * (number == 8) + "approval_needed"
        s.alice.receive(knock(s, guest, link)[1], then=then)
    s.alice.do("pending_items")
    s = file.case("the chain is for another address than the hello")
    hello = follow(s.bob, link)
    s.bob.agent.host.chain, s.bob.agent.host.key = CAROL.chain, CAROL.key
    s.alice.refuse(
        "wrong_address",
        *s.bob.receive(*s.alice.receive(hello, then="reply"), then="finish approval_needed"),
    )

    s = file.case("the same hello, and a declined guest")
    hello, finish = knock(s, s.bob, invite(s, uses=2))
    s.alice.receive(hello, then="reply")
    s.alice.receive(finish, then="approval_needed")
    s.alice.refuse("replayed", hello)
    s.alice.do("decline", item=s.alice.prompt["item"])
    s.now += 14 * DAY - 1
    s.alice.refuse("replayed", hello)
    s = file.case("a blocked guest sees what a stranger sees")
    s.alice.do("block", peer=BOB.root)
    s.alice.receive(knock(s, s.bob, link)[1])
    s.alice.wait(14 * DAY - 1)
    s.alice.wait(1, "verdict")
    s.alice.do("unblock", "approval_needed", peer=BOB.root)
    s.alice.approve()
    s.alice.receive(
        knock(s, Actor(s, "bob again", BOB, False), invite(s))[1], then="approval_needed"
    )
    s = file.case("eight places an invite, and one budget for all")
    _, finish = knock(s, s.bob, link)
    for number in range(8):
        s.alice.receive(stranger(link, number), then="reply")
    s.alice.refuse("unknown_handshake", finish)
    other = invite(s)
    s.alice.refuse("rate_limited", stranger(other, 1))
    for options in {"uses": 0}, {"uses": 1001}, {"lifetime": 90 * DAY + 1}:
        file.case(f"an invite with {options}").alice.cannot(
            "invalid_argument", "create_invite", options=InviteOptions(**options)
        )
    return file
