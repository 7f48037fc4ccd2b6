"""catching-up.md: what two agents do once one of them may have forgotten something."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vectors.protocol.agreement_messages import Kind, copy, lacks, proposal
from vectors.protocol.catching_up import more, page
from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.consent import Terms
from vectors.protocol.frames import Ack, Probe
from vectors.protocol.issuer import GrantOffer
from vectors.protocol.negotiation import Move
from vectors.protocol.task import State

from . import stream
from .agreement import CONTEXT, TERMS, agreed, context_of, from_bob, proposed, refused, state
from .bonds import book
from .consent import CONTENT, ROOTS, by_host, by_root, withdrawal
from .delegation import SCOPE, Shop
from .negotiation import Table
from .people import ALICE, BOB, CAROL
from .scene import Actor, Scene
from .script import File
from .undoing import both_sign, sign


def files() -> Iterator[File[Scene] | File[Table] | File[Shop]]:
    file = File("catching-up", "Alice and Bob are bonded, and one forgets.", Scene().bonded())
    honest(file)
    yield file
    file = File("copies", "Bob sends Alice pages and copies.", Scene("alice").bonded())
    pages(file)
    copies(file)
    yield file
    yield negotiations()
    yield grants()


def queued(actor: Actor) -> list[bytes]:
    return [message.content for message in actor.bond.stream.outbox]


def unreached(actor: Actor, context: str, *expected: object) -> None:
    actor.do("agreement", context=context)
    assert actor.result["unreached"] == list(expected)


def gap(s: Scene, then: str) -> None:
    """Bob shows that Alice has forgotten a message."""
    ahead = s.alice.bond.stream.received.count + 1
    probe = stream.from_bob(s, Probe(stream.at(ahead), ahead), s.alice.bond.stream.end)
    s.alice.receive(probe, then=then)


def honest(file: File[Scene]) -> None:
    def moved(s: Scene) -> Actor:
        s.exchange(s.alice, s.bob)
        new = Actor(s, "new host", BOB.renewed(), book=book(s), then="hello")
        s.exchange(new, s.alice, new.first)
        return new

    s = file.case("a new host gets back what the roots signed")
    context = proposed(s, root_required=True)
    both_sign(s)
    new = moved(s)
    state(new, context, "agreed")
    new.do("export_record", context=context)
    unreached(s.alice, context)
    s = file.case("and not what its former host asserted")
    context = agreed(s)
    moved(s).cannot("unknown_agreement", "agreement", context=context)
    unreached(s.alice, context, BOB.root)
    s = file.case("a new host is sent an open proposal again")
    context = proposed(s)
    assert context in moved(s).prompt["request"]
    s = file.case("an approval crosses a revocation, and a new bond gives both the record")
    context = proposed(s, root_required=True)
    s.exchange(s.alice, s.bob, sign(s.alice))
    sign(s.bob)
    s.exchange(s.alice, s.bob, s.alice.do("revoke", "envelope", peer=BOB.root))
    unreached(s.alice, context, BOB.root)
    unreached(s.bob, context, ALICE.root)
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.receive(*s.bob.approve("verdict"))
    s.exchange(s.alice, s.bob, s.alice.approve("verdict envelope envelope bonded"))
    for actor in s.alice, s.bob:
        state(actor, context, "contested")
        unreached(actor, context)
    s = file.case("a block tells the peer of an approval that it withdraws")
    context = proposed(s)
    s.exchange(s.bob, s.alice, s.bob.approve("envelope"))
    s.bob.do("block", "envelope", peer=ALICE.root)
    s.bob.do("block", peer=ALICE.root)
    s.alice.receive(*s.bob.wait(5 * SECOND, "envelope"), then="envelope")
    state(s.alice, context, "withdrawn")


def pages(file: File[Scene]) -> None:
    def sharing(name: str, count: int = 1) -> Scene:
        s = file.case(name)
        for number in range(count):
            terms = replace(TERMS, context=context_of(number))
            from_bob(s, proposal(terms, CONTENT.encode(), 0b11), "envelope prompt")
        return s

    gap(s := sharing("a gap sends a page", 2), "hello envelope envelope gap")
    digests = [one.digest() for _, one in sorted(s.alice.agent.agreeing.all.items())]
    assert queued(s.alice) == [page(True, "", None, digests)]
    s = sharing("so does a fork")
    s.alice.receive(stream.from_bob(s, Ack(), stream.at(5)), then="hello envelope forked")
    assert queued(s.alice)[1:] == [page(True, "", None, digests[:1])]
    first, second = context_of(0), context_of(1)
    for name, sent, answers in [
        ("a page that agrees", page(False, "", None, digests), []),
        ("one that opens", page(True, "", None, digests), [Kind.PAGE]),
        ("one that lacks a digest", page(False, "", None, digests[1:]), [Kind.COPY]),
        ("one from a context on", page(False, first, None, []), [Kind.COPY]),
        ("one up to a context", page(True, "", first, []), [Kind.COPY, Kind.MORE, Kind.PAGE]),
        ("256 digests", page(False, "", second, digests * 128), [Kind.MORE]),
        ("more", more(first), [Kind.PAGE]),
    ]:
        from_bob(s := sharing(name, 2), sent, "envelope " * max(1, len(answers)))
        assert [content[1] for content in queued(s.alice)] == answers
    s = file.case("a seventeenth page that opens")
    for _ in range(16):
        from_bob(s, page(True, "", None, []))
        s.alice.receive(stream.from_bob(s, Ack(), s.alice.bond.stream.end))
    refused(s, "rate_limited", page(True, "", None, []))
    from_bob(s, page(False, "", None, []))
    gap(s := sharing("a page is refused"), "hello envelope envelope gap")
    s.alice.receive(stream.from_bob(s, Ack(), s.alice.bond.stream.end, 1))
    unreached(s.alice, first, BOB.root)
    refused(file.case("257 digests"), "too_large", page(False, "", None, [bytes(16)] * 257))
    refused(file.case("lacks, in an unknown context"), "unknown_agreement", lacks(CONTEXT, 1))
    s = sharing("the upstream lacks the open version")
    from_bob(s, lacks(first, 2))
    state(s.alice, first, "open")
    from_bob(s, lacks(first, 1))
    state(s.alice, first, "withdrawn")
    s = sharing("a copy is refused")
    from_bob(s, page(False, "", None, []))
    s.alice.receive(stream.from_bob(s, Ack(), s.alice.bond.stream.end, 1))
    unreached(s.alice, first, BOB.root)
    from_bob(s, page(False, "", None, []))
    unreached(s.alice, first)


def copies(file: File[Scene]) -> None:
    def of(documents: Sequence[str], terms: Terms = TERMS, returned: bool = False) -> bytes:
        return copy(terms, CONTENT.encode(), returned, documents)

    hers, his, stop = by_root(ALICE, TERMS), by_root(BOB, TERMS), withdrawal(BOB, CONTEXT, 1)
    strangers = sorted([BOB.root, CAROL.root])
    for name, code, content in [
        ("a context that binds nobody", "wrong_context", of([], replace(TERMS, context="a/b"))),
        (
            "more after an agreement's",
            "wrong_context",
            of([], replace(TERMS, context=CONTEXT + "/")),
        ),
        (
            "without Alice",
            "not_a_party",
            of([], Terms(context_of(1, strangers), "a", 1, strangers)),
        ),
        ("257 statements", "too_large", of([""] * 257)),
        ("a statement that does not open", "malformed", of([hers, his, ""])),
        ("two approvals by Bob", "malformed", of([his, by_host(BOB, TERMS)])),
        ("a withdrawal twice", "malformed", of([stop, hers, stop])),
        ("one of another context", "wrong_context", of([hers, his, withdrawal(BOB)])),
    ]:
        s = file.case(f"a copy: {name}")
        refused(s, code, content)
        s.gives([], "agent.agreements", "alice")
    for name, documents, outcome in [
        ("a record", [hers, his], "agreed"),
        ("a record and a withdrawal", [hers, his, stop], "contested"),
        ("her approval alone", [hers], "open"),
        ("her present host's approval", [by_host(ALICE, TERMS), his], "agreed"),
    ]:
        from_bob(s := file.case(f"a new context with {name}"), of(documents))
        state(s.alice, CONTEXT, outcome)
        assert [content[1] for content in queued(s.alice)] == [Kind.COPY]
    for name, documents, answers in [
        ("his approval alone", [his], [lacks(CONTEXT, 1)]),
        ("her former host's approval", [by_host(ALICE.older(), TERMS), his], [lacks(CONTEXT, 1)]),
        ("a withdrawal", [his, stop], []),
    ]:
        from_bob(s := file.case(f"a new context with {name}"), of(documents))
        s.gives([], "agent.agreements", "alice")
        assert queued(s.alice) == answers
    s = file.case("a context that is returned is hers to revise")
    from_bob(s, of([hers, his], returned=True))
    s.alice.do("revise", "envelope prompt", context=CONTEXT, content="1")
    s = file.case("a firm approval replaces its host's in an earlier version's record")
    from_bob(s, of([hers, by_host(BOB, TERMS)]))
    from_bob(s, proposal(replace(TERMS, version=2), b"1", 0b11), "envelope prompt")
    from_bob(s, page(True, "", None, [s.alice.agent.agreeing.find(CONTEXT).digest()]))
    from_bob(s, of([hers, his]), "envelope envelope")
    s.alice.do("export_record", context=CONTEXT, version=1)
    assert his in s.alice.result
    from_bob(s, page(True, "", None, [s.alice.agent.agreeing.find(CONTEXT).digest()]))
    s = file.case("her own approval closes her prompt")
    from_bob(s, proposal(TERMS, CONTENT.encode(), 0b11), "envelope prompt")
    from_bob(s, of([hers]))
    s.gives([], "agent.pending_items", "alice")


def negotiations() -> File[Table]:
    file = File("negotiations-again", "Alice and Bob compare a negotiation.", Table("alice"))
    gap(
        s := file.case("she asks about one that is not over"),
        "hello envelope envelope envelope",
    )
    assert queued(s.alice)[1:] == [Move.ASK.encode(s.id)]
    from_bob(s := file.case("an open one has no answer"), Move.ASK.encode(s.id))
    assert not queued(s.alice)
    s = file.case("a closed one is closed again")
    s.alice.do("close_negotiation", "envelope", negotiation=s.id)
    from_bob(s, Move.ASK.encode(s.id))
    assert queued(s.alice) == [Move.CLOSE.encode(s.id, b"\0")] * 2
    s = file.case("a record that she had lost concludes it")
    terms = Terms(s.context, "negotiation", 2, ROOTS)
    approvals = [by_root(person, terms) for person in (ALICE, BOB)]
    from_bob(s, copy(terms, CONTENT.encode(), False, approvals), "envelope envelope")
    del s.steps[-1]["returns"]  # Whether her copy or her done goes first is open.
    s.expect(s.alice, state="agreed", version=2)
    return file


def grants() -> File[Shop]:
    file = File("grants-again", "Bob holds a grant from Alice.", Shop("alice bob"))
    for name in "live", "revoked":
        s = file.case(f"a grant that is {name} is told again")
        if name == "revoked":
            s.alice.do("revoke_grant", "envelope", id=s.id)
        s.exchange(s.alice, s.bob, s.alice.do("open_mailbox", "envelope"))
        new = Actor(s, "new host", BOB.renewed(), book=book(s), then="hello")
        s.exchange(new, s.alice, new.first)
        new.do("grants")
        assert len(new.result) == (name == "live")
    s = file.case("a task that the worker has forgotten is read back before it starts")
    s.round_trip(s.request(), "prompt")
    s.exchange(s.alice, s.bob)
    s.alice.do("export_book")
    new = Actor(s, "new host", ALICE.renewed(), book=s.alice.result, then="hello")
    s.exchange(new, s.bob, new.first)
    s.expect(s.bob, State.refused)
    assert s.bob.result["fault"] == "unknown_task"
    s = file.case("a block tells the holder of a live grant")
    s.bob.receive(*s.alice.do("block", "envelope", peer=BOB.root))
    s.bob.do("grant", id=s.id)
    assert s.bob.result["state"] == "revoked"
    file.case("a block does not tell the issuer").bob.do("block", peer=ALICE.root)
    s = file.case("a grant that a fast clock ended is told at the step back")
    s.alice.do(
        "issue_grant",
        "prompt",
        offer=GrantOffer({"type": "contact", "peer": BOB.root}, SCOPE, refreshable_for=3 * DAY),
    )
    s.exchange(s.alice, s.bob, s.alice.approve("envelope"))
    s.alice.wait(3 * DAY)
    s.exchange(s.alice, s.bob, s.alice.wait(-3 * DAY, "envelope"))
    assert sorted(one["state"] for one in s.call("agent.grants", "bob")) == ["live", "revoked"]
    return file
