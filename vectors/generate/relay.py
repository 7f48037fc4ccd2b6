"""relay.md, as a client sees it. The requests are only built."""

from collections.abc import Iterator
from typing import Any

from vectors.protocol.codec import blob, listed, option, u32, u64
from vectors.protocol.host import Packet, mailbox
from vectors.protocol.relay import STATUSES, mailbox_address

from .people import ALICE, BOB, CAROL, secret
from .scene import Actor, Scene
from .script import Args, File, Script

RELAY = "https://relay.example"
HASH = secret("an artifact")


def files() -> Iterator[File[Script] | File[Scene]]:
    yield errands()
    yield answers()


def ask(s: Scene, errand: Args, then: str = "") -> None:
    s.alice.do("relay_request", then, errand=errand)
    request: Any = s.steps[-2]["returns"]
    del request["headers"]  # The spec does not give the whole list, and lists match whole.


def errands() -> File[Scene]:
    setup = Scene("")
    setup.alice = Actor(setup, "owner", ALICE.renewed(mailbox_address(RELAY, ALICE.root)))
    setup.bob = Actor(setup, "peer", BOB.renewed(mailbox_address(RELAY, BOB.root)), on_stage=False)
    file = File("relay-requests", "Alice has a mailbox, and a bond with Bob.", setup.bonded())

    def deposit(to: Args, **more: str) -> Args:
        return {"type": "deposit", "packet": Packet(to, b"\1\6 a packet"), **more}

    maker, address = {"type": "code_maker", "channel": 42}, setup.bob.person.chain.address
    requests: dict[str, Args] = {
        "taking a channel": {"type": "take_channel"},
        "a guest's deposit": deposit(mailbox(address)),
        "a contact's deposit": deposit(mailbox(address, bytes(range(16)))),
        "to a code's maker": deposit(maker),
        "to a code's maker at another relay": deposit(maker, code_relay="https://other.example/r"),
        "to a code's user": deposit({"type": "code_user", "channel": 42}),
        "an upload": {"type": "upload", "sealed": bytes(16)},
        "a download": {"type": "download", "peer": BOB.root, "hash": HASH},
    }
    for name, errand in requests.items():
        ask(file.case(name), errand)
    s = file.case("the first poll makes a token, and tells Bob")
    for cursor, then in (0, "envelope"), (7, ""):
        ask(s, {"type": "poll", "cursor": cursor, "wait": 30_000}, then)
    stranger = {"type": "download", "peer": CAROL.root, "hash": HASH}
    file.case("a stranger's artifact").alice.cannot(
        "unknown_peer", "relay_request", errand=stranger
    )
    return file


def answers() -> File[Script]:
    file = File("relay-answers", "The names of mailboxes, and what a relay answers.", Script())
    for relay in RELAY, "HTTPS://Relay.Example:443", "https://relay.example:8443/handfast":
        file.case(f"a mailbox at {relay}").call("mailbox_address", relay=relay, root=ALICE.root)
    for relay in "relay.example", "http://relay.example", RELAY + "?a":
        s = file.case(f"a mailbox at {relay}")
        s.refuse("address_format", "mailbox_address", relay=relay, root=ALICE.root)
    empty = b"\1" + listed([]) + bytes(3)
    for name, body in {
        "nothing": empty,
        "packets and a cursor": b"\1"
        + listed([blob(b"a"), blob(b"bc")])
        + option(u64(7))
        + bytes(2),
        "a channel": empty[:-2] + option(u32(42)) + b"\0",
        "an artifact": empty[:-1] + option(blob(b"sealed")),
    }.items():
        file.case(name).call("read_relay_answer", status=200, body=body)
    for status, codes in (STATUSES | {400: {"malformed", "artifact_hash"}}).items():
        for code in sorted(codes):
            line = code + (" 1500\n" if status == 429 else "\n")
            file.case(f"{status} {code}").refuse(
                code, "read_relay_answer", status=status, body=line.encode()
            )
    for name, status, body in [
        ("a web page", 200, b"<html>"),
        ("a byte left over", 200, empty + b"\0"),
        ("a count beyond the body", 200, b"\1" + u32(2**32 - 1)),
        ("a redirect", 302, empty),
        ("a proxy's error", 502, b"malformed\n"),
        ("an error under another status", 404, b"code_spent\n"),
        ("an unknown error", 400, b"try_again\n"),
    ]:
        file.case(name).refuse("relay_failed", "read_relay_answer", status=status, body=body)
    return file
