"""relay.md, as a client sees it. The requests are only built."""

from collections.abc import Iterator

from vectors.protocol.codec import DAY, blob, listed, option, u32, u64
from vectors.protocol.codes import Link
from vectors.protocol.handshake import Source
from vectors.protocol.host import Options, Packet, mailbox
from vectors.protocol.relay import STATUSES, mailbox_address

from .agreement import carry
from .people import ALICE, BOB, CAROL, secret
from .scene import PROPOSAL, Actor, Scene
from .script import START, Args, File, Script

RELAY = "https://relay.example"
HASH = secret("an artifact")


def files() -> Iterator[File[Script] | File[Scene]]:
    yield errands()
    yield answers()
    yield own_relay()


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
        "deleting an artifact": {"type": "delete_artifact", "hash": HASH},
        "a download": {"type": "download", "peer": BOB.root, "hash": HASH},
    }
    for name, errand in requests.items():
        file.case(name).alice.do("relay_request", errand=errand)
    s = file.case("the first poll makes a token, and tells Bob")
    for cursor, then in (0, "envelope"), (7, ""):
        s.alice.do("relay_request", then, errand={"type": "poll", "cursor": cursor, "wait": 30_000})
    s = file.case("a download shows Bob's token")
    carry(s, s.bob.do("open_mailbox", "envelope"), s.alice)
    s.alice.do("relay_request", errand=requests["a download"])
    assert len(s.alice.result.headers) == 2
    s = file.case("a download from a contact whose move waits")
    moved = BOB.host(s.now, mailbox_address("https://other.example", BOB.root))
    hello = s.bob.do("renew", "hello", chain=moved.chain, key=moved.key)
    s.alice.receive(*hello, then="peer_renewed approval_needed")
    s.alice.cannot("not_permitted", "relay_request", errand=requests["a download"])
    stranger = {"type": "download", "peer": CAROL.root, "hash": HASH}
    file.case("a stranger's artifact").alice.cannot(
        "unknown_peer", "relay_request", errand=stranger
    )
    return file


def own_relay() -> File[Script]:
    file = File("own-relay", "Alice's mailbox is at a private address.", Script())
    relay = "https://10.0.0.5:8443/relay"

    def agent(address: str, trusts: bool) -> Args:
        host, options = ALICE.renewed(address), Options(trust_own_relay=trusts)
        return {"seed": secret("seed"), "chain": host.chain, "key": host.key, "options": options}

    own, bobs = mailbox_address(relay, ALICE.root), mailbox_address(relay, BOB.root)
    file.case("not trusted").refuse("address_not_public", "agent.new", **agent(own, False))
    for name, address in {
        "Bob's mailbox there": bobs,
        "another port": bobs.replace("8443", "8444"),
        "another relay on that host": bobs.replace("/relay", ""),
        "a path below the relay": bobs.replace("/m/", "/admin/m/"),
        "31 digits": bobs[:-1],
        "a letter that is no hex digit": bobs[:-1] + "g",
        "a path below a mailbox": bobs + "/poll",
    }.items():
        s, link = file.case(name), Link(Source.INVITE, BOB.root, HASH, START + DAY, address)
        s.make("alice", "agent.new", **agent(own, True))
        if address == bobs:
            s.call("agent.join", "alice", text=str(link), proposal=PROPOSAL)
        else:
            s.refuse("address_not_public", "agent.join", "alice", text=str(link), proposal=PROPOSAL)
        s.call("agent.flush", "alice")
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
        "256 packets": b"\1" + listed([blob(b"a")] * 256) + bytes(3),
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
    s = file.case("a wait of over a day")
    s.refuse("relay_full", "read_relay_answer", status=429, body=b"relay_full %d\n" % (DAY + 1))
    s.detailed(retry_after_ms=DAY)
    for name, status, body in [
        ("257 packets", 200, b"\1" + listed([blob(b"a")] * 257) + bytes(3)),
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
