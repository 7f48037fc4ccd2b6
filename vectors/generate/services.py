"""http.md: Alice shares a service with Bob, and admits his requests."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.bond import Permissions
from vectors.protocol.codec import MINUTE, SECOND, blob, u8, u32, u64
from vectors.protocol.exchanges import Cause, Kind, Request, content, services
from vectors.protocol.services import ShareOptions

from .agreement import from_bob, refused
from .people import ALICE, BOB, CAROL
from .scene import Actor, Scene
from .script import File

ADDRESS = "http://127.0.0.1:9999/api"
CALENDAR = ShareOptions(ADDRESS, ["GET", "POST"], ["/events", "/free/busy"])
NAMED = {"peer": BOB.root, "service": "calendar"}
ASK = Kind.ASK.frame(7)


def files() -> Iterator[File[Scene]]:
    file = File("sharing", "Alice and Bob are bonded, and she shares services.", Scene().bonded())
    typing(file)
    changing(file)
    yield file
    setup = Scene("alice").bonded()
    shared(setup)
    file = File("service-requests", "Alice shares her calendar, and Bob's frames arrive.", setup)
    for cases in asking, admitting, waiting, malformed:
        cases(file)
    yield file
    yield without_the_profile()


def shared(s: Scene, options: ShareOptions = CALENDAR, **named: Any) -> None:
    s.alice.do("share", "approval_needed", **NAMED | named, options=options)
    s.alice.approve()


def has(s: Scene, *shares: ShareOptions) -> None:
    s.alice.gives([NAMED | vars(share) for share in shares], "shares")


def typing(file: File[Scene]) -> None:
    s = file.case("a share waits for the person")
    s.alice.do("share", "approval_needed", **NAMED, options=CALENDAR)
    item = s.alice.result
    s.alice.gives(item, "share", **NAMED, options=CALENDAR)
    s.alice.do("pending_items")
    has(s)
    s.alice.approve()
    has(s, CALENDAR)
    s.alice.gives(None, "share", **NAMED, options=CALENDAR)

    s = file.case("as a person types it")
    paths = ["/free/busy//", " /events", "/events/"]
    typed = ShareOptions(" HTTP://127.0.0.1:9999/%61pi#top\n", ["post ", "Get", "GET"], paths)
    shared(s, typed, service=" Calendar\n")
    has(s, CALENDAR)
    s.alice.do("unshare", peer=BOB.root, service="CALENDAR ")
    has(s)
    s = file.case("a path is escaped, and then measured and sorted")
    shared(
        s, ShareOptions(paths=[" /a b/ ", "/a%20b", "/a!", "/a\t\x7f%c3", "/" + "é" * 42 + "ab"])
    )
    has(s, ShareOptions(paths=["/" + "%C3%A9" * 42 + "ab", "/a!", "/a%09%7F%c3", "/a%20b"]))
    s = file.case("the root path lifts the limit")
    shared(s, ShareOptions(paths=["/events", "/"]))
    has(s, ShareOptions())
    s = file.case("the largest share")
    methods, paths = (
        [start + letter for letter in "ABCDEFGHIJKLMNOP"]
        for start in ("M" * 31, "/".ljust(254, "a"))
    )
    shared(s, ShareOptions(None, methods, paths), service="a" * 64)

    s = file.case("what cannot be shared")
    for service in "", "a" * 65, "my calendar", "a/b", "\u212a":
        s.alice.cannot(
            "invalid_argument", "share", peer=CAROL.root, service=service, options=CALENDAR
        )
        s.alice.cannot("invalid_argument", "unshare", peer=BOB.root, service=service)
    addresses = (
        "",
        "127.0.0.1:9999",
        "file:///etc",
        "http://a@b/",
        "http://a/?b",
        "http://a/%2e%2e/b",
    )
    unsound = (
        "",
        "events",
        "//events",
        "/a?b",
        "/a#b",
        "/" + "é" * 42 + "abc",
        "/a/..",
        "/%2e",
        "/a\0",
        "/" + "a" * 255,
    )
    for options in [
        *(ShareOptions(address) for address in addresses),
        *(ShareOptions(methods=[method]) for method in ("", "connect", "M" * 33, "GET POST", "M2")),
        *(ShareOptions(paths=[path]) for path in unsound),
        ShareOptions(methods=["GET"] * 17),
        ShareOptions(paths=["/a"] * 17),
    ]:
        s.alice.cannot("invalid_argument", "share", **NAMED, options=options)
    s.alice.cannot("unknown_peer", "share", peer=CAROL.root, service="calendar", options=CALENDAR)

    s = file.case("64 shares and questions")
    shared(s)
    s.alice.do("share", "approval_needed", **NAMED, options=ShareOptions(ADDRESS))
    for number in range(62):
        s.alice.do(
            "share", "approval_needed", peer=BOB.root, service=str(number), options=ShareOptions()
        )
    s.alice.cannot("table_full", "share", peer=BOB.root, service="more", options=CALENDAR)
    s.alice.do("share", "approval_lapsed", **NAMED, options=CALENDAR)
    s.alice.do("share", "approval_needed", peer=BOB.root, service="more", options=CALENDAR)


def changing(file: File[Scene]) -> None:
    narrower = replace(CALENDAR, methods=["GET"], paths=["/events/2027"])
    s = file.case("narrowing takes effect at once, and closes the question")
    shared(s)
    s.alice.do("share", "approval_needed", **NAMED, options=ShareOptions(ADDRESS))
    s.alice.do("share", "approval_lapsed", **NAMED, options=narrower)
    has(s, narrower)
    for name, options in [
        ("a further method", replace(CALENDAR, methods=["GET", "POST", "PUT"])),
        ("a path above", replace(CALENDAR, paths=["/events", "/free"])),
        ("no limit on paths", replace(CALENDAR, paths=[])),
        ("a path that only starts alike", replace(CALENDAR, paths=["/events2"])),
        ("wider in one way and narrower in another", replace(narrower, methods=[])),
        ("another address", replace(CALENDAR, address="http://127.0.0.1:22/")),
        ("no address", replace(CALENDAR, address=None)),
    ]:
        s = file.case(f"a change waits for the person: {name}")
        shared(s)
        s.alice.do("share", "approval_needed", **NAMED, options=options)
        has(s, CALENDAR)
        s.alice.approve()
        has(s, options)
    s = file.case("declining a change leaves the share as it was")
    shared(s)
    s.alice.do("share", "approval_needed", **NAMED, options=replace(narrower, address=None))
    s.alice.do("decline", item=s.alice.prompt["item"])
    has(s, CALENDAR)
    s = file.case("a newer question takes the place of the older")
    s.alice.do("share", "approval_needed", **NAMED, options=CALENDAR)
    stale = s.alice.typed(s.alice.prompt["code"])
    s.alice.do("share", "approval_lapsed approval_needed", **NAMED, options=narrower)
    s.alice.cannot("item_closed", "approve", **stale)
    s.alice.do("unshare", "approval_lapsed", **NAMED)
    s.alice.do("unshare", **NAMED)
    for method, then in ("revoke", "envelope"), ("block", ""):
        s = file.case(f"to {method} ends shares and questions")
        shared(s)
        s.alice.do("share", "approval_needed", **NAMED | {"service": "mail"}, options=CALENDAR)
        s.alice.do(method, f"{then} bond_ended approval_lapsed", peer=BOB.root)
        has(s)
        s.alice.cannot("bond_ended", "share", **NAMED, options=CALENDAR)
    s, renewed = (
        file.case("a renewal keeps a share, and the contact's revocation ends it"),
        ALICE.renewed(),
    )
    shared(s)
    s.exchange(s.alice, s.bob, s.alice.do("renew", "hello", chain=renewed.chain, key=renewed.key))
    has(s, CALENDAR)
    s.alice.receive(*s.bob.do("revoke", "envelope bond_ended", peer=ALICE.root), then="bond_ended")
    has(s)


def sent(s: Scene, *frames: bytes) -> list[bytes]:
    """Bob sends these in one content. Gives what Alice's outbox gains."""
    before = len(s.alice.bond.stream.outbox)
    from_bob(s, content(frames))
    return [message.content for message in s.alice.bond.stream.outbox[before:]]


def request(s: Scene, target: str = "/events", /, **changes: Any) -> Request:
    """It has a minute left when it arrives."""
    return replace(
        Request(s.now + SECOND + MINUTE, 30 * SECOND, "calendar", "GET", target), **changes
    )


def asking(file: File[Scene]) -> None:
    s = file.case("an ask lists the caller's shares alone, with no address")
    shared(s, ShareOptions(), service="agent")
    s.alice.do("share", "approval_needed", peer=BOB.root, service="waiting", options=CALENDAR)
    carol = Actor(s, "carol", CAROL, on_stage=False)
    s.alice.receive(s.finish_by_code(s.alice, carol), then="approval_needed")
    s.agree(carol, s.alice)
    shared(s, peer=CAROL.root, service="diary")
    assert sent(s, ASK) == [
        content([services(7, s.now, {"calendar": CALENDAR, "agent": ShareOptions()})])
    ]
    s = file.case("an ask with nothing shared")
    s.alice.do("unshare", **NAMED)
    assert sent(s, ASK) == [content([services(7, s.now, {})])]
    s = file.case("no permission applies")
    s.alice.do(
        "set_permissions", peer=BOB.root, permissions=Permissions(False, False, False, False)
    )
    assert sent(s, request(s).frame(1)) == []
    s = file.case("answers share a content, and a refused id is passed over")
    frames = request(s, "/").frame(1), request(s, "x").frame(1), ASK, request(s, "x").frame(2)
    answers = sent(s, *frames)
    listing = services(7, s.now, {"calendar": CALENDAR})
    assert answers == [content([Cause.NOT_SHARED.reset(1), listing, Cause.MALFORMED.reset(2)])]


def admitting(file: File[Scene]) -> None:
    usual = request(file.setup)
    climbing = (
        "..",
        ".",
        "%2e%2E",
        "%252e%252e",
        "..;a",
        "a%2f..",
        "a\\b",
        "a%5cb",
        "a%00",
        "%25252541",
    )
    unsound = "", "events", "*", "//evil.example/events", "http://evil.example/events"
    rows: dict[Cause | None, dict[str, Any]] = {
        None: {
            **{
                target: {"target": target} for target in ("/events/", "/events/a%2Fb", "/free/busy")
            },
            "dots in the query": {"target": "/events?next=/../a"},
            "a target of 8,192 bytes": {"target": "/events/".ljust(8192, "a")},
            "the shortest time-out": {"timeout": 100, "method": "POST", "length": None},
            "the longest time-out": {"timeout": 3_600_000, "length": 2**40},
            "256 headers": {"headers": [("x-a_b.c", "\t ÿ~")] * 256},
            "65,536 bytes of headers": {"headers": [("a", "b" * 65535)]},
        },
        Cause.MALFORMED: {
            **{f"/events/{end}": {"target": f"/events/{end}"} for end in climbing},
            **{
                f"the target {target!r}": {"target": target, "service": "none"}
                for target in unsound
            },
            **{f"{mark!r} in the target": {"target": f"/events?{mark}"} for mark in " #\r\x7fé"},
            "a target of 8,193 bytes": {"target": "/events/".ljust(8193, "a")},
            **{f"the method {m!r}": {"method": m} for m in ("", "get", "CONNECT", "M" * 33)},
            **{f"a time-out of {ms}": {"timeout": ms} for ms in (99, 3_600_001)},
            **{
                f"the header {n!r}": {"headers": [(n, "a")]} for n in ("", "Accept", "a b", ":path")
            },
            **{f"{m!r} in a header": {"headers": [("a", f"b{m}c")]} for m in "\r\n\0\x7f\u0100"},
            "257 headers": {"headers": [("a", "b")] * 257},
            "65,537 bytes of headers": {"headers": [("a", "b" * 65536)]},
        },
        Cause.NOT_SHARED: {
            **{
                t: {"target": t}
                for t in ("/", "/events2", "/Events", "/%65vents", "/events;a", "/free")
            },
            "the path in the query": {"target": "/?/events"},
            "another method, and late": {"method": "DELETE", "until": 0},
            "another service": {"service": "mail"},
            "the name in capitals": {"service": "Calendar"},
        },
        Cause.LATE: {"at its time": {"until": usual.until - MINUTE}},
    }
    for cause, changed in rows.items():
        for name, changes in changed.items():
            s = file.case(f"{'admitted' if cause is None else f'cause {cause:d}'}: {name}")
            answers = [] if cause is None else [content([cause.reset(1)])]
            assert sent(s, replace(usual, **changes).frame(1)) == answers, name


def waiting(file: File[Scene]) -> None:
    def ends_after(s: Scene, wait: int, *names: int) -> None:
        s.alice.wait(wait - 1)
        s.alice.wait(1, "envelope")
        resets = [Cause.NOT_TAKEN.reset(name) for name in names]
        assert s.alice.bond.stream.outbox[-1].content == content(resets)

    s = file.case("requests that nothing takes end together")
    sent(
        s, request(s).frame(2), Kind.DATA.frame(2, u64(0) + b"\1" + blob(b"a")), request(s).frame(1)
    )
    ends_after(s, 5 * SECOND, 2, 1)
    s = file.case("a request waits for half its time")
    sent(s, request(s, until=s.now + SECOND + 2001).frame(1))
    ends_after(s, SECOND, 1)
    s = file.case("a request that waits when its share ends")
    sent(s, request(s).frame(1))
    s.alice.do("unshare", **NAMED)
    ends_after(s, 5 * SECOND, 1)
    s = file.case("a step back of the clock ends the wait")
    sent(s, request(s).frame(1))
    s.alice.wait(-2 * MINUTE, "envelope")
    s = file.case("the end of the bond drops what waits")
    sent(s, request(s).frame(1))
    s.alice.do("block", "bond_ended", peer=BOB.root)
    s.alice.wait(MINUTE)
    s = file.case("frames of no exchange get no answer")
    others = (
        Kind.RESPONSE.frame(1, u32(0) + u32(0)),
        Kind.CREDIT.frame(2, u64(1)),
        services(3, 0, {}),
    )
    assert not sent(s, *others, *[Cause.UNSHARED.reset(4)] * 1021)
    s.alice.wait(MINUTE)
    s = file.case("a large content is acknowledged at once")
    sent(s, Cause.GAVE_UP.reset(1))
    for size, then in (16383, ""), (16384, "envelope"):
        s.bob.bond.queue(content([Kind.DATA.frame(1, u64(0) + b"\0" + blob(bytes(size - 27)))]))
        assert len(s.bob.bond.stream.outbox[-1].content) == size
        s.alice.receive(s.bob.agent.flush().packets[0].bytes, then=then)


def malformed(file: File[Scene]) -> None:
    reset = Cause.GAVE_UP.reset(1)
    for name, message in {
        "no frames": content([]),
        "1,025 frames": content([reset] * 1025),
        "two asks": content([ASK, Kind.ASK.frame(8)]),
        "an eighth kind": content([ASK, u64(1) + u8(7)]),
        "a seventh cause": content([ASK, Kind.RESET.frame(1, u8(6))]),
        "data whose end is 2": content([Kind.DATA.frame(1, u64(0) + b"\2" + blob(b""))]),
        "a target that is not UTF-8": content(
            [request(file.setup, "/é").frame(1).replace(b"\xc3", b"\xff")]
        ),
        "a byte left over": content([ASK]) + b"\0",
        "cut short": content([ASK, reset])[:-1],
    }.items():
        refused(file.case(f"malformed: {name}"), "malformed", message)


def without_the_profile() -> File[Scene]:
    setup = Scene("")
    setup.alice = Actor(setup, "older", ALICE, profiles=("core/1",))
    file = File("no-http-profile", "Alice's agent was made without `http/1`.", setup.bonded())
    refused(file.case("the profile is checked first"), "no_common_profile", content([]))
    s = file.case("sharing takes it up")
    shared(s)
    s.exchange(s.alice, s.bob, s.alice.wait(0, "hello"))
    assert sent(s, ASK)
    return file
