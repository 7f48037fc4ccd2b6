"""negotiation.md. Alice opens a negotiation with Bob."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.agent import SendOptions
from vectors.protocol.agreement import bound
from vectors.protocol.bond import Permissions
from vectors.protocol.canonical import parse
from vectors.protocol.codec import DAY, HOUR, SECOND, blob, u32
from vectors.protocol.consent import ExpectedConsent, digest
from vectors.protocol.negotiation import Allowance, Brief, Move

from .agreement import carry, from_bob, refused
from .consent import ROOTS
from .people import BOB
from .scene import Actor, Scene
from .script import START, File

BRIEF = Brief("a day for the offsite", "in May", "any weekday", 3, START + DAY, least="host")


class Table(Scene):
    """Both people have approved the brief."""

    def __init__(self, stage: str, single: bool = False) -> None:
        super().__init__(stage)
        self.proposal = replace(self.proposal, single_negotiation=single)
        self.bonded()
        self.alice.do("open_negotiation", "prompt", peer=BOB.root, brief=BRIEF)
        self.id: bytes = self.alice.result
        carry(self, self.alice.approve("envelope"), self.bob, "envelope prompt")
        carry(self, self.bob.approve("envelope"), self.alice)

    @property
    def context(self) -> str:
        return f"negotiation/{bound(self.id, ROOTS)}/{digest(BRIEF.json()).hex()}"

    def other(self, actor: Actor) -> Actor:
        return self.bob if actor is self.alice else self.alice

    def propose(self, actor: Actor, day: int, then: str = "envelope") -> list[bytes]:
        return actor.do("make_proposal", then, negotiation=self.id, content=f'{{"day":{day}}}')

    def ratifying(self) -> None:
        carry(self, self.propose(self.alice, 4), self.bob)
        accept = self.bob.do("accept_proposal", "envelope prompt", negotiation=self.id, version=1)
        carry(self, accept, self.alice, "envelope prompt")

    def agreed(self) -> None:
        self.ratifying()
        carry(self, self.alice.approve("envelope"), self.bob)
        approval, done = self.bob.approve("envelope envelope")
        carry(self, carry(self, [approval], self.alice), self.bob)
        carry(self, [done], self.alice)

    def expect(self, actor: Actor, **status: object) -> None:
        actor.do("negotiation", negotiation=self.id)
        assert status.items() <= actor.result.items(), actor.result


def files() -> Iterator[File[Table]]:
    file = File("negotiations", "Alice and Bob let their agents negotiate.", Table("alice bob"))
    trading(file)
    ending(file)
    yield file
    file = File("negotiation-refusals", "Bob's agent breaks the rules.", Table("alice"))
    openings(file)
    moves(file)
    yield file
    yield one_negotiation()
    file = File("one-negotiation-ids", "Their bond is for this alone.", Table("alice", single=True))
    retrying(file.case("a chosen id is checked before the bond's end"))
    yield file


def retrying(s: Table) -> None:
    chosen = {"peer": BOB.root, "options": SendOptions(id=bytes(range(16)))}
    s.alice.do("send_with", "envelope", body=b"a", **chosen)
    s.alice.do("close_negotiation", "envelope", negotiation=s.id)
    s.alice.do("send_with", body=b"a", **chosen)
    s.alice.cannot("id_reused", "send_with", body=b"b", **chosen)


def one_negotiation() -> File[Table]:
    setup = Table("alice", single=True)
    (close,) = setup.alice.do("close_negotiation", "envelope", negotiation=setup.id)
    file = File("one-negotiation", "Alice has closed the negotiation that the bond was for.", setup)
    s = file.case("messages are refused both ways")
    s.alice.cannot("bond_ended", "send", peer=BOB.root, body=b"")
    s.now += SECOND
    s.alice.receive(*s.bob.send(b"one more thing"), then="envelope refused")
    file.case("the book has a pin alone").alice.do("export_book")
    s = file.case("the bond ends once all is acknowledged")
    ack, _ = carry(s, [close], s.bob, "envelope envelope")
    carry(s, [ack], s.alice, "envelope bond_ended")
    s = file.case("or at its first timer after 30 days, with a new token")
    s.alice.do("open_mailbox", "envelope")
    s.alice.wait(29 * DAY, "envelope silent")
    s.alice.wait(DAY + 1, "envelope bond_ended mailbox_changed")
    return file


def trading(file: File[Table]) -> None:
    s = file.case("proposed, accepted and ratified")
    s.agreed()
    for actor in s.alice, s.bob:
        s.expect(actor, state="agreed")
        actor.do("export_record", context=s.context)
    found = s.call(
        "verify_consent", record=actor.result, expected=ExpectedConsent(ROOTS, s.context)
    )
    assert parse(found.brief) == BRIEF.json() and {one.name for one in found.approvers} == {
        "Alice",
        "Bob",
    }
    s.alice.cannot("negotiation_over", "make_proposal", negotiation=s.id, content="1")

    s = file.case("turns run out, and both raise them")
    for day, actor in enumerate([s.alice, s.bob, s.alice]):
        carry(s, s.propose(actor, day), s.other(actor))
    s.alice.cannot("out_of_turn", "make_proposal", negotiation=s.id, content="1")
    s.bob.cannot("no_turns_left", "make_proposal", negotiation=s.id, content="1")
    s.bob.cannot("stale_version", "accept_proposal", negotiation=s.id, version=2)
    s.bob.do("raise_budget", "prompt", negotiation=s.id, turns=5, deadline=BRIEF.deadline)
    carry(s, s.bob.approve("envelope"), s.alice, "envelope prompt")
    s.expect(s.bob, turns_left=0)
    carry(s, s.alice.approve("envelope"), s.bob)
    s.expect(s.bob, turns_left=2)

    s = file.case("two proposals cross, and the opener's stands")
    hers, his = s.propose(s.alice, 4), s.propose(s.bob, 5)
    for actor, packets, turn in (s.alice, his, "theirs"), (s.bob, hers, "mine"):
        carry(s, packets, actor)
        s.expect(actor, version=1, proposal=b'{"day":4}', turn=turn)

    s = file.case("prompts are listed in the order of their ids")
    s.ratifying()
    for turns in 4, 5, 6:
        s.bob.do("raise_budget", "prompt", negotiation=s.id, turns=turns, deadline=BRIEF.deadline)
        s.expect(s.bob, state="ratifying")
        assert len(s.bob.result["waiting_here"]) == 2

    s = file.case("a new proposal withdraws an approval")
    s.ratifying()
    carry(s, s.alice.approve("envelope"), s.bob)
    for packet in s.propose(s.alice, 5, "envelope envelope"):
        carry(s, [packet], s.bob)
    s.expect(s.bob, state="open", version=2, turn="mine")


def ending(file: File[Table]) -> None:
    s = file.case("a declined ratification opens it again")
    s.ratifying()
    carry(s, s.bob.do("decline", "envelope", item=s.bob.prompt["item"]), s.alice)
    for actor in s.alice, s.bob:
        s.expect(actor, state="open", turn="either")
    s = file.case("closed by Bob's agent")
    carry(s, s.bob.do("close_negotiation", "envelope", negotiation=s.id), s.alice)
    s.expect(s.alice, state="closed", close_reason="abandoned")
    s.alice.cannot("negotiation_over", "make_proposal", negotiation=s.id, content="1")
    s = file.case("the deadline passes")
    s.now = BRIEF.deadline
    s.bob.cannot("negotiation_over", "make_proposal", "envelope", negotiation=s.id, content="1")
    s.expect(s.bob, state="closed", close_reason="expired")
    s = file.case("withdrawn after it was agreed")
    s.agreed()
    s.bob.do("withdraw", "approval_needed", context=s.context)
    s.expect(s.bob, state="agreed")
    s.bob.approve("envelope envelope")
    s.expect(s.bob, state="closed", close_reason="withdrawn")
    s = file.case("the peer refuses the brief")
    s.bob.do("set_permissions", peer=s.alice.person.root, permissions=Permissions(agreements=False))
    s.alice.do("open_negotiation", "prompt", peer=BOB.root, brief=BRIEF)
    s.id = s.alice.result
    carry(s, carry(s, s.alice.approve("envelope"), s.bob, "envelope refused"), s.alice)
    s.expect(s.alice, state="closed", close_reason="refused")


def openings(file: File[Table]) -> None:
    def opening(name: bytes = bytes(16), **changes: Any) -> bytes:
        return Move.OPEN.encode(name, replace(BRIEF, **changes).encode())

    for name, code, content in [
        ("an id in use", "id_reused", opening(file.setup.id, turns=0)),
        ("a goal of 4,097 bytes", "too_large", opening(goal="a" * 4097, turns=0)),
        ("no turns", "invalid_budget", opening(turns=0)),
        ("1,001 turns", "invalid_budget", opening(turns=1001)),
        ("a past deadline", "invalid_budget", opening(deadline=START)),
        ("a deadline after 91 days", "invalid_budget", opening(deadline=START + 91 * DAY + HOUR)),
    ]:
        refused(file.case(f"open: {name}"), code, content)
    s = file.case("a brief with no least asks for the people themselves")
    s.alice.do("open_negotiation", "prompt", peer=BOB.root, brief=replace(BRIEF, least=None))
    assert parse(s.alice.prompt["request"])["details"]["least"] == "person"
    s.alice.approve("envelope")
    s = file.case("an open of version 1 binds no brief")
    s.id = bytes(16)
    from_bob(s, Move.OPEN_UNBOUND.encode(s.id, BRIEF.encode()), "envelope prompt")
    s.expect(s.alice, context=f"negotiation/{bound(s.id, ROOTS)}")
    s = file.case("the peer's deadline may be a day later than one's own")
    from_bob(s, opening(deadline=START + 91 * DAY), "envelope prompt")
    late = replace(BRIEF, deadline=START + 91 * DAY)
    s.alice.cannot("invalid_budget", "open_negotiation", peer=BOB.root, brief=late)
    s = file.case("a move in a negotiation that Alice has yet to send")
    s.alice.do("open_negotiation", "prompt", peer=BOB.root, brief=BRIEF)
    refused(s, "unknown_negotiation", Move.CLOSE.encode(s.alice.result, b"\0"))
    s = file.case("a move before the person has approved the brief")
    from_bob(s, opening(), "envelope prompt")
    refused(s, "out_of_turn", Move.PROPOSE.encode(bytes(16), u32(0) + blob(b"1")))
    refused(s, "out_of_turn", Move.JOIN.encode(bytes(16)))
    s.alice.do("decline", "envelope", item=s.alice.prompt["item"])
    s.id = bytes(16)
    from_bob(s, Move.JOIN.encode(s.id))
    s.expect(s.alice, state="closed", close_reason="declined")


def moves(file: File[Table]) -> None:
    name = file.setup.id

    def propose(follows: int, content: bytes = b"1") -> bytes:
        return Move.PROPOSE.encode(name, u32(follows) + blob(content))

    def accept(version: int, day: int = 4) -> bytes:
        return Move.ACCEPT.encode(name, u32(version) + digest({"day": day}))

    def raised(turns: int, deadline: int = BRIEF.deadline) -> bytes:
        return Move.RAISE.encode(name, Allowance(turns, deadline).encode())

    for case, code, content in [
        ("an unknown negotiation", "unknown_negotiation", Move.JOIN.encode(bytes(16))),
        ("an unknown move", "malformed", b"\5" + name + b"\7"),
        ("an unknown reason", "malformed", Move.CLOSE.encode(name, b"\5")),
        ("a second join", "out_of_turn", Move.JOIN.encode(name)),
        ("content that is not canonical", "not_canonical", propose(0, b"1.0")),
        ("a proposal that skips versions", "wrong_version", propose(2**32 - 1)),
        ("accepting nothing", "out_of_turn", accept(0)),
        ("done with a later version", "wrong_version", Move.DONE.encode(name, u32(1))),
        ("a raise that raises nothing", "invalid_budget", raised(3)),
        ("a raise that lowers the deadline", "invalid_budget", raised(4, BRIEF.deadline - 1)),
        ("a raise to 1,001 turns", "invalid_budget", raised(1001)),
    ]:
        s = file.case(case)
        refused(s, code, content)
        s.expect(s.alice, state="open", version=0, turns_left=3)
    s = file.case("two proposals in a row, and accepting his own")
    from_bob(s, propose(0))
    refused(s, "out_of_turn", propose(1))
    refused(s, "out_of_turn", accept(1))
    s = file.case("accepting what Alice did not propose")
    s.propose(s.alice, 4)
    refused(s, "wrong_version", accept(2))
    refused(s, "wrong_content", accept(1, day=5))
    s = file.case("a crossing is allowed once")
    s.propose(s.alice, 4)
    from_bob(s, propose(0))
    refused(s, "wrong_version", propose(0))
    s = file.case("a raise by Bob alone adds no turn")
    from_bob(s, raised(9), "envelope prompt")
    from_bob(s, propose(0))
    s.propose(s.alice, 4)
    from_bob(s, propose(2))
    s.alice.cannot("no_turns_left", "make_proposal", negotiation=name, content="1")
    s = file.case("a close after it was agreed")
    s.agreed()
    refused(s, "negotiation_over", Move.CLOSE.encode(name, b"\0"))
    s.expect(s.alice, state="agreed")
    s = file.case("without the permission")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(agreements=False))
    for content in propose(0), raised(4):
        refused(s, "not_permitted", content)
    refused(s, "malformed", raised(4)[:-1])
    s = file.case("a proposal after done")
    s.ratifying()
    from_bob(s, Move.DONE.encode(name, u32(1)))
    refused(s, "out_of_turn", propose(1))
    s.expect(s.alice, state="ratifying")
