"""pairing.md: codes as text, the state tables of a pairing by code, and verdicts."""

from collections.abc import Iterator

from vectors.protocol.codec import MINUTE, SECOND
from vectors.protocol.codes import Code
from vectors.protocol.handshake import Proposal
from vectors.protocol.host import Options
from vectors.protocol.verdict import BOND_FAIL, BOND_OK, PATIENCE, Verdict, seal_verdict

from .handshake import LOCAL
from .people import ALICE, CAROL, secret
from .scene import PROFILES, PROPOSAL, Actor, Scene
from .script import Args, File, Script, flip

WORDS = "absurd-adviser-accrue-aftermath"


def files() -> Iterator[File[Script] | File[Scene]]:
    yield codes()
    file = File("pairing-by-code", "Alice makes a code and Bob types it.", Scene())
    transcripts(file)
    makers_table(file)
    typists_table(file)
    yield file
    yield verdicts()


def codes() -> File[Script]:
    file = File("pairing-codes", "Spoken codes, as people type them.", Script())
    for typed in [
        f"42-{WORDS}",
        "\ufeffCode: \u201c042 \u2013 Absurd, ADVISER\r\naccrue_aftermath.\u201d",
        f"code42{WORDS}",
        f"code 0 (4) 2 {WORDS}",
        f"42-{WORDS}".ljust(256),
    ]:
        file.case(ascii(typed[:40])).gives(f"42-{WORDS}", "parse_pairing_code", text=typed)
    last = str(Code.of(999_999_999, b"\xff" * 4))
    file.case("the last channel and words").gives(last, "parse_pairing_code", text=last)
    s = file.case("a number typed in groups")
    s.gives(f"482013507-{WORDS}", "parse_pairing_code", text=f"482 013-507 {WORDS}")
    for name, typed in {
        "empty": "",
        "no channel": WORDS,
        "three words": f"42-{WORDS[:-10]}",
        "five words": f"42-{WORDS}-absurd",
        "channel 0": f"0-{WORDS}",
        "channel 1,000,000,000": f"1000000000-{WORDS}",
        "ten digits in groups": f"1 000 000 000 {WORDS}",
        "digits after the words": f"42-{WORDS}-7",
        "a channel that wraps 32 bits": f"{2**32 + 42}-{WORDS}",
        "the channel last": f"{WORDS}-42",
        "digits of another script": f"\u0664\u0662-{WORDS}",
        "the word code twice": f"code code 42-{WORDS}",
        "257 bytes": f"42-{WORDS}".ljust(257),
    }.items():
        file.case(name).refuse("code_format", "parse_pairing_code", text=typed)
    rows: list[tuple[str, str, Args]] = [
        (
            "two letters exchanged",
            WORDS.replace("absurd", "asburd"),
            {"position": 1, "suggestion": "absurd"},
        ),
        (
            "a letter missing",
            WORDS.replace("accrue", "acrue"),
            {"position": 3, "suggestion": "accrue"},
        ),
        (
            "an accent",
            WORDS.replace("adviser", "advisér"),
            {"position": 2, "suggestion": "adviser"},
        ),
        ("three edits", WORDS + "xxx", {"position": 4, "suggestion": "aftermath"}),
        ("four edits", WORDS + "xxxx", {"position": 4}),
        ("two words exchanged", "absurd-adviser-aftermath-accrue", {"position": 3}),
    ]
    for name, typed, details in rows:
        s = file.case(name)
        s.refuse("code_word", "parse_pairing_code", text=f"42-{typed}")
        s.detailed(**details)
    return file


def transcripts(file: File[Scene]) -> None:
    s = file.case("from a code to the first messages").deciding()
    deciding, hello = s.bob.agent.pairings.deciding[0], s.hello
    s.derive(deciding.session)
    s.derived |= {"fingerprint": deciding.fingerprint, "reply_handle": hello[6:22]}
    s.derived |= {f"{actor.name}'s mask": actor.agent.host.mask for actor in (s.alice, s.bob)}
    s.agree(s.bob, s.alice)
    for sender, receiver in (s.bob, s.alice), (s.alice, s.bob):
        sender.receive(
            *receiver.receive(*sender.send(b"hello"), then="envelope message"), then="delivered"
        )
        s.now += SECOND

    s = file.case("the last bond_ok is lost").deciding()
    s.bob.receive(*s.alice.approve("verdict"))
    _, probe = s.bob.approve("verdict envelope bonded")
    s.alice.refuse("unknown_epoch", probe)
    verdict, probe = s.bob.wait(5 * SECOND, "verdict envelope")
    s.bob.do("contact", peer=ALICE.root)
    assert s.bob.result["state"] == "unconfirmed"
    (answer,) = s.alice.receive(verdict, then="envelope bonded")
    s.probes(s.bob, probe, s.alice, answer, here="bond_confirmed", there="bond_confirmed")
    s.bob.do("contact", peer=ALICE.root)
    s.alice.refuse("unknown_handshake", verdict)
    s.bob.wait(MINUTE)

    s = file.case("Bob mishears a word").offered()
    (hello,) = s.bob.do("enter_code", "hello", code=f"42-{WORDS}", proposal=Proposal())
    s.bob.refuse("handshake_failed", *s.alice.receive(hello, then="reply"), then="pairing_failed")
    s.alice.refuse("code_spent", *s.bob.do("enter_code", "hello", code=s.code, proposal=Proposal()))

    s = file.case("Alice types her own code").offered()
    (hello,) = s.alice.do("enter_code", "hello", code=s.code, proposal=Proposal())
    s.alice.refuse("own_root", *s.alice.receive(hello, then="reply"), then="pairing_failed")

    for code, person, key in [
        ("leaf_expired", CAROL.expired(), CAROL.expired().key),
        ("invalid_argument", CAROL, ALICE.key),
        ("address_not_public", CAROL.renewed(LOCAL), CAROL.renewed(LOCAL).key),
    ]:
        args = {"seed": bytes(32), "chain": person.chain, "key": key, "options": Options(PROFILES)}
        file.case(f"a new agent: {code}").refuse(code, "agent.new", **args)

    s = file.case("the profiles are the intersection").offered()
    carol = Actor(s, "carol", CAROL, profiles=("core/1", "example.org/2"))
    (reply,) = s.alice.receive(
        *carol.do("enter_code", "hello", code=s.code, proposal=Proposal()), then="reply"
    )
    s.alice.receive(*carol.receive(reply, then="finish approval_needed"), then="approval_needed")


def makers_table(file: File[Scene]) -> None:
    def case(name: str) -> Scene:
        s = file.case(name)
        s.bob.on_stage = False
        return s

    s = case("random channels")
    for _ in range(3):
        s.alice.do("offer_code")
    s = case("a channel in use").offered()
    s.alice.cannot("channel_in_use", "offer_code", channel=42)
    for channel in 0, 10**9:
        case(f"channel {channel}").alice.cannot("code_format", "offer_code", channel=channel)
    s = case("an expired code stays expired").calling()
    for step in 15 * MINUTE, -15 * MINUTE:
        s.now += step
        s.alice.refuse("code_expired", s.hello)
    s.alice.do("offer_code", channel=42)
    s = case("a spent code").answered()
    s.now += 15 * MINUTE - 1
    assert s.alice.receive(s.hello, then="reply") == [s.reply]
    s.alice.refuse("code_spent", flip(s.hello, 6))
    s.alice.cannot("channel_in_use", "offer_code", channel=42)
    s = case("the hello again after the finish").deciding()
    s.alice.refuse("replayed", s.hello)
    s = case("a late finish").answered()
    (finish,) = s.bob.receive(s.reply, then="finish approval_needed")
    s.alice.wait(15 * MINUTE, "pairing_failed")
    s.alice.refuse("unknown_handshake", finish)


def typists_table(file: File[Scene]) -> None:
    def case(name: str) -> Scene:
        s = file.case(name)
        s.alice.on_stage = False
        return s

    s = case("the hello is repeated").calling()
    assert s.bob.do("enter_code", "hello", code=s.code.upper(), proposal=PROPOSAL) == [s.hello]
    for pause in 5 * SECOND, 20 * SECOND:
        s.bob.wait(pause - 1)
        assert s.bob.wait(1, "hello") == [s.hello]
    s = case("the same words on another channel forget the first hello").answered()
    s.bob.do("enter_code", "hello", code="7" + s.code, proposal=PROPOSAL)
    s.bob.refuse("unknown_handshake", s.reply)
    s = case("so does another proposal").answered()
    assert s.bob.do("enter_code", "hello", code=s.code, proposal=Proposal()) != [s.hello]
    s.bob.refuse("unknown_handshake", s.reply)
    s = case("the finish is repeated").deciding()
    assert s.bob.wait(5 * SECOND, "finish") == [s.finish]
    s.bob.approve("verdict")
    s.bob.wait(5 * SECOND, "finish verdict")
    s.bob.receive(*s.alice.approve("verdict"), then="envelope bonded")
    s = case("spent words on another channel").deciding()
    s.bob.cannot("code_spent", "enter_code", code="7" + s.code, proposal=PROPOSAL)
    s = case("a late reply").answered()
    s.bob.wait(15 * MINUTE, "pairing_failed")
    s.bob.refuse("unknown_handshake", s.reply)
    s = case("too long a note").offered()
    s.bob.cannot("too_large", "enter_code", code=s.code, proposal=Proposal(note="a" * 1025))


def verdicts() -> File[Scene]:
    file = File("verdicts", "Alice is deciding on a pairing with Bob.", Scene("alice").deciding())
    bob = file.setup.bob.agent.pairings.deciding[0]
    body = Verdict(BOND_OK, bob.fingerprint, bob.host.mask, secret("round")[:16]).encode()

    def sealed(body: bytes) -> bytes:
        return seal_verdict(bob.session, bytes(12), body)

    good = sealed(body)
    for name, code, packet in [
        ("no handle", "malformed", good[:17]),
        ("another handle", "unknown_handshake", flip(good, 2)[:18]),
        ("a byte short", "malformed", sealed(body[:-1])),
        ("a byte long", "malformed", sealed(body + b"\0")),
        ("a changed nonce", "bad_tag", flip(good, 18)),
        ("a changed answer", "bad_tag", flip(good, 30)),
        ("an answer of 3", "malformed", sealed(b"\3" + body[1:])),
        ("no held tag", "malformed", sealed(body[:81])),
        (
            "bond_held for another fingerprint",
            "fingerprint_mismatch",
            sealed(b"\2" + flip(body, 1)[1:]),
        ),
        ("bond_fail with bad padding", "malformed", sealed(flip(BOND_FAIL))),
        ("another fingerprint", "fingerprint_mismatch", sealed(flip(body, 1))),
    ]:
        s = file.case(name)
        s.alice.refuse(code, packet)
        s.alice.approve("verdict")
        s.alice.receive(good, then="envelope bonded")
    s = file.case("the same bond_ok under another nonce")
    s.alice.receive(good)
    s.alice.refuse("replayed", seal_verdict(bob.session, b"\1" * 12, body))
    s.alice.approve("verdict envelope bonded")
    s = file.case("a bond_ok that version 1 stored")
    s.alice.receive(sealed(body[:65]))
    s.alice.refuse("replayed", sealed(body[:65] + bytes(32)))
    s.alice.approve("verdict envelope bonded")
    s = file.case("a later bond_ok takes the place of the first")
    s.alice.receive(sealed(flip(body, 40)))
    s.alice.receive(good)
    s.alice.approve("verdict envelope bonded")
    s = file.case("a bond_held that names no bond of hers makes none")
    s.alice.approve("verdict")
    s.alice.receive(sealed(b"\2" + flip(body)[1:]))
    s.alice.cannot("unknown_peer", "send", peer=s.bob.person.root, body=b"")
    s.alice.wait(5 * SECOND, "verdict")
    s = file.case("her own verdict, reflected")
    (own,) = s.alice.approve("verdict")
    s.alice.refuse("unknown_handshake", own)
    s.alice.refuse("bad_tag", good[:18] + own[18:])
    s = file.case("Bob's approval alone makes no bond")
    s.alice.receive(good)
    s.alice.cannot("unknown_peer", "send", peer=s.bob.person.root, body=b"")
    s = file.case("Bob declines")
    s.alice.receive(
        *s.bob.do("decline", "verdict pairing_failed", item=s.bob.prompt["item"]),
        then="approval_lapsed pairing_failed",
    )
    s.alice.cannot("item_closed", "approve", **s.alice.typed(s.alice.prompt["code"]))
    s.alice.refuse("unknown_handshake", good)
    s = file.case("the prompt expires")
    s.alice.wait(PATIENCE - 1)
    s.alice.wait(1, "verdict approval_lapsed pairing_failed")
    s.alice.refuse("unknown_handshake", good)
    s = file.case("Bob never answers")
    assert s.alice.approve("verdict") == s.alice.wait(5 * SECOND, "verdict")
    s.alice.wait(2 * PATIENCE - 5 * SECOND - 1, "verdict")
    s.alice.wait(1, "verdict pairing_failed")
    s.alice.refuse("unknown_handshake", good)
    s = file.case("a later pairing joins this one's question")
    s.alice.do("offer_code", channel=43)
    (hello,) = s.bob.do("enter_code", "hello", code=str(s.alice.result), proposal=PROPOSAL)
    s.now += MINUTE
    s.alice.receive(*s.bob.receive(*s.alice.receive(hello, then="reply"), then="finish"))
    s.alice.do("pending_items")
    assert [item["expires_at"] for item in s.alice.result] == [s.now + PATIENCE]
    s.alice.do(
        "decline", "verdict verdict pairing_failed pairing_failed", item=s.alice.prompt["item"]
    )
    return file
