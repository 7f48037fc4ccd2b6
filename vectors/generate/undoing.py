"""agreement.md: contesting, amending and withdrawing, and the end of an approval."""

from collections.abc import Iterator

from vectors.protocol.agreement_messages import proposal, statement
from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY
from vectors.protocol.gate import APPROVAL_TERM

from .agreement import CONTEXT, REVISED, TERMS, agreed, carry, from_bob, proposed, refused, state
from .consent import CONTENT, by_host, by_root, root_withdrawal, withdrawal
from .gate import signed_by
from .people import ALICE, BOB
from .scene import Actor, Scene
from .script import START, File


def files() -> Iterator[File[Scene]]:
    setup = Scene().bonded()
    context = proposed(setup, root_required=True)
    both_sign(setup)
    file = File("undoing", "Alice and Bob have agreed, each with the root.", setup)
    undoing(file, context)
    yield file
    setup = Scene("alice").bonded()
    from_bob(setup, proposal(TERMS, CONTENT.encode(), 0b11), "envelope prompt")
    file = File("contesting", "Bob has proposed to Alice.", setup)
    arrivals(file)
    ends(file)
    yield file
    yield pledges()


def sign(actor: Actor) -> list[bytes]:
    return actor.do("approve", "envelope", **signed_by(actor, actor.person.root_key))


def both_sign(s: Scene) -> None:
    carry(s, sign(s.alice), s.bob)
    carry(s, sign(s.bob), s.alice)


def undoing(file: File[Scene], context: str) -> None:
    def stands(s: Scene, current: str, version: int | None) -> None:
        for actor in s.alice, s.bob:
            state(actor, context, current)
            s.gives(version, "agent.agreed_version", actor.name, context=context)
            actor.do("export_record", context=context, version=1)
            actor.do("export_withdrawals", context=context)

    def earlier(s: Scene, expected: str) -> None:
        for actor in s.alice, s.bob:
            status = s.call("agent.earlier_agreement", actor.name, context=context)
            assert (status["version"], status["state"]) == (1, expected)

    def revised(name: str) -> Scene:
        s = file.case(name)
        packets = s.alice.do("revise", "envelope prompt", context=context, content=REVISED)
        carry(s, packets, s.bob, "envelope prompt")
        stands(s, "open", 1)
        return s

    s = file.case("a host contests, and its person withdraws")
    carry(s, s.bob.do("withdraw", "envelope prompt", context=context), s.alice)
    stands(s, "contested", 1)
    s.bob.cannot("root_required", "approve", **s.bob.typed("0000-0000"))
    carry(s, sign(s.bob), s.alice)
    stands(s, "withdrawn", None)
    s = file.case("revoking leaves it agreed")
    carry(s, s.bob.do("revoke", "envelope", peer=ALICE.root), s.alice, "bond_ended")
    stands(s, "agreed", 1)
    s = revised("an amendment replaces it once both approve")
    both_sign(s)
    stands(s, "agreed", 2)
    s = revised("a declined amendment leaves it standing")
    carry(s, s.bob.do("decline", "envelope", item=s.bob.prompt["item"]), s.alice)
    stands(s, "withdrawn", 1)
    s = revised("withdrawing from it while an amendment is open")
    s.bob.cannot("not_agreed", "withdraw_version", context=context, version=3)
    carry(s, s.bob.do("withdraw_version", "envelope prompt", context=context, version=1), s.alice)
    carry(s, sign(s.bob), s.alice)
    stands(s, "open", None)
    s = revised("leaving withdraws from it and from the amendment")
    s.exchange(
        s.bob, s.alice, s.bob.do("leave_agreement", "envelope envelope prompt", context=context)
    )
    stands(s, "withdrawn", 1)
    carry(s, sign(s.bob), s.alice)
    stands(s, "withdrawn", None)
    s = revised("the earlier agreement shows each withdrawal from it")
    earlier(s, "agreed")
    carry(s, s.bob.do("withdraw_version", "envelope prompt", context=context, version=1), s.alice)
    earlier(s, "contested")
    carry(s, sign(s.bob), s.alice)
    earlier(s, "withdrawn")
    s = file.case("there is no earlier agreement while the current version has a record")
    s.alice.cannot("unknown_agreement", "earlier_agreement", context="a")
    s.alice.gives(None, "earlier_agreement", context=context)
    packets = s.alice.do("revise", "envelope prompt", context=context, content=REVISED)
    carry(s, packets, s.bob, "envelope prompt")
    both_sign(s)
    s.alice.gives(None, "earlier_agreement", context=context)
    s = file.case("whoever refused the amendment is unreached in the earlier agreement")
    s.bob.do("set_permissions", peer=ALICE.root, permissions=Permissions(agreements=False))
    s.exchange(
        s.alice, s.bob, s.alice.do("revise", "envelope prompt", context=context, content=REVISED)
    )
    assert s.call("agent.agreement", "alice", context=context)["unreached"] == [BOB.root]
    assert s.call("agent.earlier_agreement", "alice", context=context)["unreached"] == [BOB.root]
    s = revised("whoever is out of touch is unreached in the earlier agreement")
    s.alice.do("revoke", "envelope", peer=BOB.root)
    s.alice.do("withdraw_version", "prompt", context=context, version=1)
    assert s.call("agent.earlier_agreement", "alice", context=context)["unreached"] == [BOB.root]
    s = file.case("leaving with no amendment is withdrawing")
    carry(s, s.bob.do("leave_agreement", "envelope prompt", context=context), s.alice)
    stands(s, "contested", 1)


def arrivals(file: File[Scene]) -> None:
    firm, stop = by_root(BOB, TERMS), withdrawal(BOB, CONTEXT, 1)
    for first, statements in ("approval", (firm, stop)), ("withdrawal", (stop, firm)):
        s = file.case(f"contested, with the {first} first")
        s.alice.approve("envelope")
        for one in statements:
            from_bob(s, statement(one))
        state(s.alice, CONTEXT, "contested")
        s.alice.do("export_record", context=CONTEXT)
    s = file.case("a firm approval replaces its host's in the record")
    s.alice.approve("envelope")
    for one in by_host(BOB, TERMS), firm, stop:
        from_bob(s, statement(one))
    state(s.alice, CONTEXT, "contested")
    s.alice.do("export_record", context=CONTEXT)
    s = file.case("a root's withdrawal names its content, and admits no approval")
    refused(s, "wrong_content", statement(root_withdrawal(BOB, TERMS, 1)))
    from_bob(s, statement(root_withdrawal(BOB, TERMS)))
    refused(s, "withdrawn", statement(firm))


def ends(file: File[Scene]) -> None:
    for name, early, outcome in ("just before", 1, "agreed"), ("at", 0, "withdrawn"):
        s = file.case(f"approving {name} the end of Bob's approval")
        from_bob(s, statement(by_host(BOB, TERMS)))
        s.alice.do("pending_items")
        s.now = START + APPROVAL_TERM - early
        if early:
            s.unpinned("agent.approve", "alice", **s.alice.typed(s.alice.prompt["code"]))
        else:
            s.refuse("approval_ended", "agent.approve", "alice", **s.alice.typed("0000-0000"))
        assert s.call("agent.agreement", "alice", context=CONTEXT)["state"] == outcome
    s = file.case("an old request is issued again with a new date")
    s.now += 90 * DAY
    s.alice.cannot("approval_ended", "approve", **signed_by(s.alice, ALICE.root_key))
    s.alice.do("reissue_prompt", item=s.alice.prompt["item"])
    s.unpinned("agent.approve", "alice", **signed_by(s.alice, ALICE.root_key))
    assert s.call("agent.agreement", "alice", context=CONTEXT)["approved"] == [ALICE.root]


def pledges() -> File[Scene]:
    setup = Scene().bonded()
    context = agreed(setup)
    revision = setup.alice.do("revise", "envelope prompt", context=context, content=REVISED)
    carry(setup, revision, setup.bob, "envelope prompt")
    setup.exchange(setup.alice, setup.bob, setup.alice.approve("envelope"))
    file = File("pledges", "Alice has approved an amendment by code, and Bob has not.", setup)
    s = file.case("withdrawing waits for the person")
    s.alice.do("withdraw", "approval_needed", context=context)
    state(s.alice, context, "open")
    carry(s, s.alice.approve("envelope"), s.bob)
    state(s.bob, context, "withdrawn")
    s = file.case("a later version signs no withdrawal")
    s.alice.do("revise", "envelope prompt", context=context, content="3")
    s.gives([], "agent.export_withdrawals", "alice", context=context)
    s = file.case("a revocation signs none, and Bob declines")
    carry(s, s.alice.do("revoke", "envelope", peer=BOB.root), s.bob, "")
    state(s.alice, context, "open")
    assert s.alice.result["unreached"] == [BOB.root]
    state(s.bob, context, "withdrawn")
    return file
