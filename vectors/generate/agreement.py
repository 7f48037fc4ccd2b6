"""agreement.md: gathering approvals over bonds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.agent import AgreementOptions
from vectors.protocol.agreement import bound
from vectors.protocol.agreement_messages import name_message, proposal, statement
from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.consent import ExpectedConsent, Terms
from vectors.protocol.identity import Root

from .consent import CONTENT, ROOTS, by_host, by_root, withdrawal
from .forged import altered
from .gate import signed_by
from .people import ALICE, BOB, CAROL, MALLORY
from .scene import Actor, Scene
from .script import File


def context_of(salt: int, roots: list[Root] = ROOTS) -> str:
    return "agreement/" + bound(salt.to_bytes(16), roots)


CONTEXT = context_of(0xAB)
TERMS = Terms(CONTEXT, "plan", 1, ROOTS)
BY_CODE = AgreementOptions(least="host")
REVISED = '{"city":"Zürich","days":3}'


def files() -> Iterator[File[Scene]]:
    file = File("agreements", "Alice and Bob are bonded, and agree on a plan.", Scene().bonded())
    agreeing(file)
    withdrawing(file)
    forwarding(file.case("three people, of whom two have no bond"))
    yield file
    yield refusals()
    yield between()


def carry(s: Scene, packets: list[bytes], receiver: Actor, then: str = "envelope") -> list[bytes]:
    """Delivers one packet after a quiet second, so that it is acknowledged at once."""
    s.now += SECOND
    (packet,) = packets
    return receiver.hear(packet, then)


def from_bob(s: Scene, content: bytes, then: str = "envelope") -> list[bytes]:
    """Bob puts any content on his stream."""
    s.bob.bond.queue(content)
    return carry(s, [s.bob.agent.flush().packets[0].bytes], s.alice, then)


def refused(s: Scene, code: str, content: bytes) -> None:
    from_bob(s, content, "envelope refused")
    errors = [event["error"] for event in s.alice.heard]
    assert errors == [code], (code, errors)


def state(actor: Actor, context: str, expected: str) -> None:
    actor.do("agreement", context=context)
    assert actor.result["state"] == expected


def proposed(s: Scene, **options: Any) -> str:
    args = {"peers": [BOB.root], "content": CONTENT, "options": replace(BY_CODE, **options)}
    packets = s.alice.do("propose", "envelope prompt", **args)
    context = str(s.alice.result)
    carry(s, packets, s.bob, "envelope prompt")
    return context


def agreed(s: Scene) -> str:
    context = proposed(s)
    carry(s, s.alice.approve("envelope"), s.bob)
    state(s.bob, context, "open")
    carry(s, s.bob.approve("envelope"), s.alice)
    return context


def agreeing(file: File[Scene]) -> None:
    s = file.case("both approve by code")
    context = agreed(s)
    for actor in s.alice, s.bob:
        state(actor, context, "agreed")
        actor.do("export_record", context=context)
    s.call("verify_consent", record=s.bob.result, expected=ExpectedConsent(ROOTS, context))

    s = file.case("terms that demand the root")
    context = proposed(s, kind="contract", root_required=True)
    s.alice.cannot("root_required", "approve", **s.alice.typed("0000-0000"))
    for one, other in (s.alice, s.bob), (s.bob, s.alice):
        carry(s, one.do("approve", "envelope", **signed_by(one, one.person.root_key)), other)
    s.alice.do("export_record", context=context)

    s = file.case("a revision voids the approvals")
    context = proposed(s)
    stale = s.bob.typed(s.bob.prompt["code"])
    s.bob.cannot("not_the_proposer", "revise", context=context, content=REVISED)
    carry(s, s.alice.approve("envelope"), s.bob)
    withdrawn, revision = s.alice.do(
        "revise", "envelope envelope prompt", context=context, content=REVISED
    )
    carry(s, [withdrawn], s.bob)
    carry(s, [revision], s.bob, "envelope prompt")
    s.bob.cannot("stale_version", "approve", **stale)
    state(s.bob, context, "open")

    s, renewed = file.case("a renewed host asserts its approval again"), ALICE.renewed()
    context = proposed(s)
    carry(s, carry(s, s.alice.approve("envelope"), s.bob), s.alice, "")
    hello = s.alice.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    reply = carry(s, hello, s.bob, "reply peer_renewed")
    finish, approval, _ = carry(s, reply, s.alice, "finish envelope envelope")
    for packet in finish, approval:
        carry(s, [packet], s.bob)
    s.bob.approve("envelope")
    s.bob.do("export_record", context=context)

    s = file.case("a refused revision leaves Bob unreached")
    context = proposed(s)
    carry(s, s.alice.approve("envelope"), s.bob)
    s.bob.do("set_permissions", peer=ALICE.root, permissions=Permissions(agreements=False))
    withdrawn, revision = s.alice.do(
        "revise", "envelope envelope prompt", context=context, content=REVISED
    )
    carry(s, [withdrawn], s.bob)
    carry(s, carry(s, [revision], s.bob, "envelope refused"), s.alice, "")
    s.alice.do("agreement", context=context)
    assert s.alice.result["unreached"] == [BOB.root]

    s = file.case("a prompt waits as long as its version is open")
    context = proposed(s)
    s.bob.wait(100 * DAY)
    s.bob.cannot("not_agreed", "export_record", context=context)
    item = s.bob.prompt["item"]
    s.bob.do("review_agreement", context=context)
    assert s.bob.result == item
    state(s.bob, context, "open")
    file.case("an unknown context").alice.cannot("unknown_agreement", "withdraw", context=CONTEXT)


def withdrawing(file: File[Scene]) -> None:
    s = file.case("Bob declines")
    context = proposed(s)
    carry(s, s.bob.do("decline", "envelope", item=s.bob.prompt["item"]), s.alice)
    s.alice.cannot("item_closed", "approve", **s.alice.typed(s.alice.prompt["code"]))
    state(s.alice, context, "withdrawn")
    s = file.case("Bob withdraws from what was agreed")
    context = agreed(s)
    s.bob.do("withdraw", "approval_needed", context=context)
    state(s.bob, context, "agreed")
    carry(s, s.bob.approve("envelope"), s.alice)
    state(s.alice, context, "withdrawn")
    s.alice.do("export_withdrawals", context=context)
    s = file.case("revoking withdraws in the close frame")
    context = proposed(s)
    carry(s, s.bob.approve("envelope"), s.alice)
    carry(s, s.bob.do("revoke", "envelope", peer=ALICE.root), s.alice, "")
    state(s.alice, context, "withdrawn")
    s = file.case("a new bond carries the withdrawal that a lost close frame held")
    context = proposed(s)
    carry(s, s.alice.approve("envelope"), s.bob)
    s.alice.do("revoke", "envelope", peer=BOB.root)
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    s.exchange(s.alice, s.bob, s.alice.approve("verdict envelope envelope bonded"))
    state(s.bob, context, "withdrawn")
    s = file.case("the close frame repeats a withdrawal that was lost")
    context = proposed(s)
    s.bob.do("decline", "envelope", item=s.bob.prompt["item"])
    carry(s, s.bob.do("revoke", "envelope", peer=ALICE.root), s.alice, "")
    state(s.alice, context, "withdrawn")
    args = {"peers": [BOB.root], "content": "0", "options": BY_CODE}
    s = file.case("a prompt whose item closes before the flush is never released")
    context = s.call("agent.propose", "alice", **args)
    s.alice.do("withdraw", "envelope envelope", context=context)
    s = file.case("the close frame carries the first 128 withdrawals")
    for _ in range(129):
        s.call("agent.withdraw", "alice", context=s.call("agent.propose", "alice", **args))
    s.unpinned("agent.flush", "alice")
    s.alice.do("revoke", "envelope", peer=BOB.root)


def forwarding(s: Scene) -> tuple[Actor, str]:
    carol = Actor(s, "carol", CAROL)
    s.bob.receive(s.finish_by_code(s.bob, carol), then="approval_needed")
    s.agree(carol, s.bob)
    args = {"peers": [CAROL.root, BOB.root], "content": CONTENT, "options": BY_CODE}
    packets = s.alice.do("propose", "envelope prompt", **args)
    context = s.alice.result
    carry(s, carry(s, packets, s.bob, "envelope envelope prompt")[:1], carol, "envelope prompt")
    for one, other in (s.alice, carol), (carol, s.alice):
        for name_or_approval in one.approve("envelope envelope"):
            carry(s, carry(s, [name_or_approval], s.bob, "envelope envelope")[:1], other)
    for packet, actor in zip(s.bob.approve("envelope envelope"), (s.alice, carol), strict=True):
        carry(s, [packet], actor)
        state(actor, context, "agreed")
    carol.do("export_record", context=context)
    assert '"name":"Alice"' in carol.result
    return carol, context


def between() -> File[Scene]:
    setup = Scene("alice").bonded()
    carol = Actor(setup, "carol", CAROL, on_stage=False)
    setup.alice.receive(setup.finish_by_code(setup.alice, carol), then="approval_needed")
    setup.agree(carol, setup.alice)
    file = File("agreement-forwarding", "Alice is bonded with Bob and with Carol.", setup)
    roots = sorted([*ROOTS, CAROL.root])
    terms = Terms(context_of(1, roots), "plan", 1, roots)
    told = sum(1 << roots.index(root) for root in ROOTS)

    s = file.case("a name is passed on once, and a stranger's is refused")
    from_bob(s, name_message(terms.context, BOB.chain.issuer))
    from_bob(s, proposal(terms, CONTENT.encode(), told), "envelope envelope prompt")
    from_bob(s, name_message(terms.context, BOB.chain.issuer), "envelope envelope")
    from_bob(s, name_message(terms.context, BOB.chain.issuer))
    refused(s, "not_a_party", name_message(terms.context, MALLORY.chain.issuer))
    refused(s, "certificate_profile", name_message(terms.context, BOB.chain.leaf))

    def fill(s: Scene, count: int) -> None:
        while len(s.alice.agent.bonds[1].stream.outbox) < count:
            s.unpinned("agent.send", "alice", peer=CAROL.root, body=b"")
        s.unpinned("agent.flush", "alice")

    for count, then in (255, "envelope envelope prompt"), (256, "envelope prompt"):
        s = file.case(f"Bob's proposal, while {count} messages wait for Carol")
        fill(s, count)
        from_bob(s, proposal(terms, CONTENT.encode(), told), then)
    s = file.case("Bob's statements, while 511 and then 512 messages wait for Carol")
    from_bob(s, proposal(terms, CONTENT.encode(), told), "envelope envelope prompt")
    fill(s, 511)
    from_bob(s, statement(by_host(BOB, terms)), "envelope envelope")
    from_bob(s, statement(by_root(BOB, terms)))
    hers = statement(withdrawal(CAROL, terms.context, 1))
    s = file.case("Carol's withdrawal comes before the proposal that Bob held back")
    carol.bond.queue(hers)
    carry(s, [carol.agent.flush().packets[0].bytes], s.alice, "envelope refused")
    from_bob(s, proposal(terms, CONTENT.encode(), 0b111))
    state(s.alice, terms.context, "withdrawn")
    s = file.case("a withdrawal that Bob only forwards is not remembered")
    refused(s, "unknown_agreement", hers)
    from_bob(s, proposal(terms, CONTENT.encode(), 0b111), "envelope prompt")
    state(s.alice, terms.context, "open")
    return file


def refusals() -> File[Scene]:
    setup = Scene("alice").bonded()
    from_bob(setup, proposal(TERMS, CONTENT.encode(), 0b11), "envelope prompt")
    file = File(
        "agreement-refusals", "Bob has proposed to Alice, and then breaks the rules.", setup
    )

    def proposing(content: str = CONTENT, told: int = 0b11, **changes: Any) -> bytes:
        return proposal(replace(TERMS, **changes), content.encode(), told)

    def among(*roots: Root) -> bytes:
        return proposing(roots=sorted(roots), context=context_of(1, list(roots)))

    new, good = context_of(0xCD), by_host(BOB, TERMS)
    for name, code, content in [
        ("an unknown message", "malformed", b"\4\7"),
        ("a byte left over", "malformed", proposing() + b"\0"),
        ("content that is not canonical", "not_canonical", proposing("[ ]", context=new)),
        ("roots out of order", "invalid_terms", proposing(roots=ROOTS[::-1], context="x")),
        ("an empty kind", "invalid_terms", proposing(kind="")),
        (
            "a negotiation's context",
            "wrong_context",
            proposing(context=new.replace("agreement", "negotiation")),
        ),
        ("a context in capitals", "wrong_context", proposing(context=new.replace("cd", "CD"))),
        ("a bit beyond the roots", "malformed", proposing(told=0b111, context=new)),
        ("without Alice", "not_a_party", among(BOB.root, CAROL.root)),
        ("without Bob", "not_a_party", among(ALICE.root, CAROL.root)),
        (
            "other people's context",
            "wrong_context",
            proposing(context=context_of(1, [ALICE.root, CAROL.root])),
        ),
        ("a new context at version 0", "wrong_version", proposing(context=new, version=0)),
        ("the context with other terms", "wrong_context", proposing(version=2, root_required=True)),
        ("the version with other content", "wrong_content", proposing(REVISED)),
        ("an earlier version", "wrong_version", proposing(version=0)),
        ("a forged approval", "bad_signature", statement(altered(good, MALLORY.key))),
        (
            "an approval in an unknown context",
            "unknown_agreement",
            statement(altered(good, BOB.key, context=new)),
        ),
        (
            "an approval by Alice's former host",
            "own_root",
            statement(by_host(ALICE.older(), TERMS)),
        ),
        (
            "an approval of another version",
            "stale_version",
            statement(altered(good, BOB.key, version=2)),
        ),
        (
            "an approval of other content",
            "wrong_content",
            statement(altered(good, BOB.key, content="00" * 32)),
        ),
        ("a stranger's approval", "not_a_party", statement(by_host(CAROL, TERMS))),
        (
            "an approval by Bob's former host",
            "leaf_superseded",
            statement(by_host(BOB.older(), TERMS)),
        ),
        ("a stranger's withdrawal", "not_a_party", statement(withdrawal(CAROL, CONTEXT, 1))),
        (
            "a withdrawal of a later version",
            "wrong_version",
            statement(withdrawal(BOB, CONTEXT, 2)),
        ),
    ]:
        s = file.case(name)
        refused(s, code, content)
        state(s.alice, CONTEXT, "open")
    s = file.case("the same proposal again")
    from_bob(s, proposing())
    s = file.case("versions may be skipped")
    for content in proposing(REVISED, version=5), proposing(context=new, version=3):
        from_bob(s, content, "envelope prompt")
    s.alice.approve("envelope")
    s = file.case("a revision of what was agreed, with no withdrawal")
    from_bob(s, statement(good))
    s.alice.approve("envelope")
    from_bob(s, proposing(REVISED, version=2), "envelope prompt")
    s.gives(1, "agent.agreed_version", "alice", context=CONTEXT)
    s = file.case("an approval after a withdrawal")
    from_bob(s, statement(withdrawal(BOB.expired(), CONTEXT, 1)))
    refused(s, "withdrawn", statement(good))
    s = file.case("a withdrawal counts when its version arrives")
    refused(s, "wrong_version", statement(withdrawal(BOB, CONTEXT, 2)))
    from_bob(s, proposing(REVISED, version=2))
    state(s.alice, CONTEXT, "withdrawn")
    s = file.case("the last 64 withdrawals are remembered")
    for number in range(65):
        refused(s, "unknown_agreement", statement(withdrawal(BOB, context_of(number), 1)))
    for number, then, expected in (0, "prompt", "open"), (1, "", "withdrawn"):
        from_bob(s, proposing(context=context_of(number)), "envelope " + then)
        state(s.alice, context_of(number), expected)
    s = file.case("a root's approval replaces a leaf's, and not the other way")
    for approval in good, by_root(BOB, TERMS), good:
        from_bob(s, statement(approval))
    s.alice.approve("envelope")
    s.alice.do("export_record", context=CONTEXT)
    s = file.case("without the permission")
    s.alice.do("set_permissions", peer=BOB.root, permissions=Permissions(agreements=False))
    refused(s, "not_permitted", proposing(context=new, version=2))
    refused(s, "not_permitted", proposing(version=2))
    s = file.case("a revision of Alice's own proposal")
    s.alice.do("propose", "envelope prompt", peers=[BOB.root], content=CONTENT, options=BY_CODE)
    refused(s, "not_the_proposer", proposing(context=s.alice.result, version=2))
    s = file.case("16 proposals wait and no more")
    for number in range(15):
        from_bob(s, proposing("0", context=context_of(number)), "envelope prompt")
    refused(s, "table_full", proposing(context=new))
    return file
