"""moving.md: the contact book, and reaching the contacts."""

import copy
from collections.abc import Iterator
from dataclasses import replace

from vectors.protocol.agent import SendOptions
from vectors.protocol.codec import DAY, SECOND, blob, option, text
from vectors.protocol.frames import named
from vectors.protocol.handshake import signed
from vectors.protocol.host import Options, Policy
from vectors.protocol.identity import Pin
from vectors.protocol.secrets import Cause

from .agreement import carry, refused
from .bonds import NEW_ADDRESS, book, move
from .handshake import LOCAL
from .people import ALICE, BOB, CAROL, secret
from .rekey import forged_hello, rekeying
from .scene import PROFILES, Actor, Scene
from .script import File, flip

PIN, CHAIN = ALICE.chain.pin, option(ALICE.chain.encode())


def files() -> Iterator[File[Scene]]:
    file = File("moving", "Bob takes his contact Alice to a new host.", Scene().bonded())
    for cases in books, sent_ids, unproven, reaching:
        cases(file)
    yield file
    file = File("later-secrets", "Bob has recovered from a theft.", Scene("alice").bonded())
    later_secrets(file)
    yield file


def resigned(body: bytes) -> bytes:
    return signed(BOB.key, "book", b"", body)


def with_pin(s: Scene, pin: Pin, chain: bytes = option(None)) -> bytes:
    """Bob's book, with another pin for Alice."""
    body = s.bob.agent.export_book()[:-64]
    assert PIN.encode() in body and CHAIN in body
    return resigned(body.replace(PIN.encode(), pin.encode()).replace(CHAIN, chain))


def books(file: File[Scene]) -> None:
    setup, tomorrow = file.setup, file.setup.now + DAY
    good = setup.bob.agent.export_book()
    body, entry = good[:-64], good[: good.index(CHAIN)]
    first = entry[:13] + b"\1" + entry[14:]
    for name, exported in {
        "a pin that starts in a day": with_pin(setup, replace(PIN, not_before=tomorrow)),
        "of the first version": resigned(first),
    }.items():
        Actor(file.case(f"a book: {name}"), "importer", BOB.renewed(), book=exported, then="hello")
    s, strict = file.case("a book carries the policy"), Policy(root_only=True)
    s.bob.do("set_policy", policy=strict)
    Actor(s, "importer", BOB.renewed(), book=book(s), then="hello")
    s.gives(strict, "agent.policy", "importer")
    s = file.case("a book loosens no policy")
    s.bob.do("set_policy", "approval_needed", policy=Policy(auto_accept_moves=True))
    s.bob.approve()
    Actor(s, "importer", BOB.renewed(), book=book(s), then="hello")
    s.gives(Policy(), "agent.policy", "importer")
    damaged = {
        "empty": b"",
        "cut short": good[:-1],
        "a byte left over": good + b"\0",
        "a changed position": flip(good, len(entry) - 2),
        "a bitmap that ends in zero": resigned(entry[:-1] + b"\1\0" + body[len(entry) :]),
        "version 3": resigned(body[:13] + b"\3" + body[14:]),
        "the first version's number on the second's form": resigned(first + body[len(entry) :]),
        "a token flag of 2": resigned(body[:-16] + b"\2" + body[-15:]),
        "a guests' budget of no tokens": resigned(body[:-12] + bytes(4) + body[-8:]),
        "a sent id cut short": resigned(body + ALICE.root.key + bytes(31)),
        "a sent id for a stranger": resigned(body + CAROL.root.key + bytes(32)),
        "signed by the peer": signed(ALICE.key, "book", b"", body),
        "a chain of another leaf": with_pin(setup, PIN, option(ALICE.renewed().chain.encode())),
        "a chain that is not valid": with_pin(setup, PIN, flip(CHAIN)),
        "a chain with no certificates": with_pin(setup, PIN, option(blob(b"") * 2)),
        "a pin whose address is not its chain's": with_pin(
            setup, replace(PIN, address=NEW_ADDRESS), CHAIN
        ),
        "a pin whose rank is not its chain's": with_pin(setup, replace(PIN, rank=tomorrow), CHAIN),
        "a name that is not its chain's": resigned(body.replace(text("Alice"), text("Alike"))),
        "a token with no bond": resigned(
            entry[: entry.index(setup.bob.bond.secret) - 1]
            + b"\0"
            + CHAIN
            + b"\1"
            + bytes(17)
            + body[-15:]
        ),
        "its own root": with_pin(setup, BOB.chain.pin),
    }
    late = with_pin(setup, replace(PIN, not_before=tomorrow + SECOND))
    local = with_pin(setup, replace(PIN, address=LOCAL))
    for name, person, code, exported in [
        *((name, BOB.renewed(), "book_format", exported) for name, exported in damaged.items()),
        ("a pin that starts later", BOB.renewed(), "leaf_not_yet_valid", late),
        ("a local address", BOB.renewed(), "address_not_public", local),
        ("another person's", CAROL.older(), "wrong_root", good),
        ("a newer host's", BOB.older(), "leaf_superseded", good),
        ("this leaf's own", BOB, "leaf_superseded", good),
    ]:
        host = {"seed": secret("importer"), "chain": person.chain, "key": person.key}
        s = file.case(f"a book: {name}")
        s.refuse(code, "agent.from_book", **host, options=Options(PROFILES), book=exported)


def sent_ids(file: File[Scene]) -> None:
    s = file.case("a retry is sent only if the message may not have arrived")
    arrived, lost = ({"peer": ALICE.root, "options": SendOptions(named(name))} for name in "ab")
    ack = s.alice.receive(
        *s.bob.do("send_with", "envelope", **arrived, body=b"1"), then="envelope message"
    )
    s.bob.receive(*ack, then="delivered")
    s.bob.do("send_with", "envelope", **lost, body=b"2")
    new, _ = move(s)
    new.cannot("id_reused", "send_with", **arrived, body=b"other")
    for retry, body, waiting in (arrived, b"1", 1), (lost, b"2", 2):  # A page waits too.
        new.do("send_with", **retry, body=body)
        new.do("contact", peer=ALICE.root)
        assert new.result["unacknowledged"] == waiting


def unproven(file: File[Scene]) -> None:
    s = file.case("a false pin refuses the bond's handshake, and a first contact mends it")
    false = with_pin(s, replace(PIN, not_before=s.now))
    new = Actor(s, "importer", BOB.renewed(), book=false, then="hello")
    new.refuse("leaf_superseded", *s.alice.receive(*new.first, then="reply peer_renewed"))
    new.receive(s.finish_by_code(new, s.alice), then="approval_needed")
    assert '"known":"with a new key"' in new.prompt["request"]
    new.receive(*s.alice.approve("verdict"))
    new.approve("verdict bonded")
    new.wait(0, "hello")
    new.do("pin", peer=ALICE.root)
    assert new.result == PIN


def reaching(file: File[Scene]) -> None:
    s = file.case("both change host, and a repeated hello finds the door")
    s.alice.do("export_book")
    hers = Actor(s, "her new host", ALICE.renewed(), book=s.alice.result, then="hello")
    his = Actor(s, "his new host", BOB.renewed(), book=book(s), then="hello")
    hers.refuse("not_admitted", *his.first)
    reply = hers.receive(*his.wait(5 * SECOND, "hello"), then="reply peer_renewed")
    s.exchange(hers, his, reply)
    assert hers.bond.is_reached and his.bond.is_reached

    s = file.case("a bond loses no profile at a handshake")
    new = Actor(s, "new host", BOB.renewed(), profiles=("core/1",), book=book(s), then="hello")
    s.exchange(new, s.alice, new.first)
    assert s.call("agent.contact", "alice", peer=BOB.root)["profiles"] == PROFILES

    s = file.case("a hello carries the new token for a day, and then it is replaced")
    s.alice.receive(*s.bob.do("open_mailbox", "envelope"), then="envelope")
    s.bob.receive(*s.alice.do("open_mailbox", "envelope"), then="envelope")
    new, hello = move(s)
    s.alice.receive(hello, then="peer_renewed approval_needed")
    s.alice.approve("hello peer_moved")
    assert s.alice.bond.token == new.agent.host.token != s.bob.agent.host.token
    new.wait(DAY - 1, "hello")
    new.wait(1, "mailbox_changed silent silent")
    new.wait(20 * SECOND, "hello")

    s = file.case("a hello with the pinned leaf changes no token and no mask")
    s.alice.receive(forged_hello(s, token=b"\xaa" * 16).packet, then="reply")
    s.bob.receive(*s.alice.send(b"under his mask"), then="envelope message")
    assert s.alice.bond.token is None


def issued(s: Scene, cause: Cause) -> None:
    """Bob issues a secret, and takes whatever Alice answers."""
    s.bob.bond.issue_secret(cause)
    (answer,) = carry(s, [s.bob.agent.flush().packets[0].bytes], s.alice)
    s.bob.agent.receive(s.now, answer)
    for packet in s.bob.agent.flush().packets:
        s.alice.receive(packet.bytes)


def later_secrets(file: File[Scene]) -> None:
    for name, message in {
        "cause 3": b"\x0b\3" + bytes(32),
        "31 bytes": Cause.THEFT.message(bytes(31)),
        "33 bytes": Cause.THEFT.message(bytes(33)),
    }.items():
        refused(file.case(f"a secret with {name}"), "malformed", message)
    for cause, answers in (Cause.ANSWER, 1), (Cause.FORGOTTEN, 2), (Cause.THEFT, 2):
        s = file.case(f"two secrets of the cause {cause.name.lower()}")
        for _ in range(2):
            issued(s, cause)
        assert len(s.alice.bond.secrets.issued) == answers
        s.now += SECOND
        reply = s.bob.receive(rekeying(s, s.alice, s.bob), then="reply")
        s.alice.receive(*reply, then="finish envelope")
    s = file.case("a hello under the first secret is answered, and reminds Bob once")
    early = [forged_hello(s).packet for _ in range(2)]
    issued(s, Cause.THEFT)
    s.alice.receive(forged_hello(s).packet, then="reply")
    s.alice.receive(early[0], then="reply envelope")
    s.alice.receive(early[1], then="reply")
    s = file.case("the last eight are accepted")
    issued(s, Cause.FORGOTTEN)
    evicted = forged_hello(s).packet
    issued(s, Cause.FORGOTTEN)
    oldest = forged_hello(s).packet
    for _ in range(7):
        issued(s, Cause.FORGOTTEN)
    s.alice.refuse("not_admitted", evicted)
    s.alice.receive(oldest, then="reply envelope")
    s = file.case("a theft at a contact has the token replaced a day later, once")
    carry(s, s.alice.do("open_mailbox", "envelope"), s.bob)
    issued(s, Cause.THEFT)
    due = s.now + DAY
    issued(s, Cause.THEFT)
    s.now = due - 1
    s.alice.do("open_mailbox")
    s.now = due
    s.alice.do("open_mailbox", "envelope mailbox_changed")
    s = file.case("after three days, every other hello is for a backup")
    backup = copy.deepcopy(s.bob.agent)
    issued(s, Cause.THEFT)
    s.alice.do("renew", "hello", chain=ALICE.renewed().chain, key=ALICE.renewed().key)
    s.bob.agent = s.handles["bob"] = backup
    for number in range(2, 8):
        (hello,) = s.alice.wait(DAY, "hello" + " silent" * (number == 2))
        if number in (5, 7):
            s.bob.receive(hello, then="reply" + " peer_renewed" * (number == 5))
        else:
            s.bob.refuse("not_admitted", hello)
    s = file.case("a farewell, and a book, after a later secret")
    issued(s, Cause.THEFT)
    s.alice.do("export_book")
    s.alice.do("revoke", "envelope bond_ended", peer=BOB.root)
    s.bob.receive(*s.alice.wait(5 * SECOND, "envelope"), then="envelope bond_ended")
