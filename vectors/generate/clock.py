"""store.md, "Time": a clock that steps back."""

from collections.abc import Iterator

from vectors.protocol.agent import InviteOptions
from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, HOUR, MINUTE, SECOND
from vectors.protocol.host import Budget, Policy

from .agreement import carry
from .people import ALICE, BOB
from .ranks import after
from .scene import PROPOSAL, Scene
from .script import File
from .stream import from_bob, message


def files() -> Iterator[File[Scene]]:
    file = File("clock-steps", "Alice's clock steps back.", Scene("alice").bonded())
    timers(file)
    buckets(file)
    yield file


def timers(file: File[Scene]) -> None:
    s = file.case("a step back changes no question")
    s.alice.do("set_policy", "approval_needed", policy=Policy(accept_requests=True))
    s.alice.wait(-DAY)
    s.alice.do("pending_items")
    s.alice.wait(100 * DAY)
    s.alice.approve()
    s = file.case("a pairing is cut, and closes its question early")
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.wait(-DAY)
    s.alice.do("pending_items")
    assert [item["expires_at"] for item in s.alice.result] == [s.now + 61 * DAY]
    s.alice.wait(60 * DAY, "verdict approval_lapsed pairing_failed")
    s.alice.cannot("item_closed", "approve", **s.alice.typed(s.alice.prompt["code"]))
    s = file.case("a back-off runs from the new time")
    s.alice.send(b"lost")
    s.alice.wait(-DAY)
    s.alice.wait(5 * SECOND - 1)
    s.alice.wait(1, "envelope")
    s = file.case("an invite lasts its lifetime from the new time")
    s.alice.do("create_invite", options=InviteOptions(lifetime=HOUR))
    s.alice.wait(-DAY)
    s.alice.do("invites")
    assert [invite["expires_at"] for invite in s.alice.result] == [s.now + HOUR]
    s = file.case("a clock before the host's own leaf cuts no invite, until a renewal")
    s.alice.do("create_invite", options=InviteOptions(lifetime=HOUR))
    end = s.now + HOUR
    s.alice.wait(-11 * DAY, "leaf_not_started")
    s.alice.do("invites")
    assert [invite["expires_at"] for invite in s.alice.result] == [end]
    ranked = after(ALICE.chain, s.now)
    s.alice.do("renew", "hello", chain=ranked.chain, key=ranked.key)
    s.alice.do("invites")
    assert [invite["expires_at"] for invite in s.alice.result] == [s.now + HOUR]
    s = file.case("no hello goes out before the host's own leaf starts")
    s.alice.send(b"lost")
    s.alice.wait(-11 * DAY, "leaf_not_started")
    for seconds in 5, 20, 80:
        s.alice.wait(seconds * SECOND, "envelope")
    s.alice.wait(2 * DAY, "envelope hello silent")
    s = file.case("a code lasts 15 minutes from the new time")
    s.alice.do("offer_code", channel=7)
    (hello,) = s.bob.do("enter_code", "hello", code=str(s.alice.result), proposal=PROPOSAL)
    s.alice.wait(-DAY)
    s.now += 15 * MINUTE
    s.alice.refuse("code_expired", hello)


def buckets(file: File[Scene]) -> None:
    for name, back, wait in [
        ("a step of a minute", MINUTE, HOUR + MINUTE - SECOND),
        ("a step of a day", DAY, HOUR),
    ]:
        s = file.case(f"{name} does not refill a bucket")
        last = emptied(s)
        s.now -= back
        s.alice.refuse("rate_limited", last)
        s.now += wait - 1
        s.alice.refuse("rate_limited", last)
        s.now += 1
        s.alice.receive(last, then="envelope message")


def emptied(s: Scene) -> bytes:
    """Bob spends a budget of two messages, each refilled in an hour. Gives his third."""
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(budget=Budget(2, HOUR)))
    *first, last = [from_bob(s, message(number)) for number in range(3)]
    for packet in first:
        carry(s, [packet], s.alice, "envelope message")
    return last
