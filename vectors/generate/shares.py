"""confirmation.md, "Agents": each person confirms, and the agents pass the proofs on."""

import copy
from collections.abc import Iterator
from dataclasses import replace

from vectors.protocol import wallet
from vectors.protocol.confirming import confirmation_request
from vectors.protocol.consent import ExpectedConsent
from vectors.protocol.suite import sha256

from .agreement import agreed, carry, forwarding, from_bob, refused
from .confirmation import LATER
from .consent import ROOTS, by_host, record
from .people import ALICE, BOB, MALLORY
from .scene import Scene
from .script import File, flip

OTHER = record(by_host(ALICE), by_host(BOB))


def files() -> Iterator[File[Scene]]:
    setup = Scene().bonded()
    context = agreed(setup)
    file = File("shares", "Alice and Bob have agreed, each by code.", setup)
    s = file.case("both confirm, and either record verifies ten years on")
    for one, other in (s.alice, s.bob), (s.bob, s.alice):
        one.do("confirmation_request")
        request = one.result
        signature = s.call("sign_request", key=one.person.root_key, request=request)
        other.cannot("wrong_root", "add_confirmation", request=request, signature=signature)
        one.cannot(
            "bad_signature", "add_confirmation", request=request, signature=flip(signature, 0)
        )
        carry(
            s, one.do("add_confirmation", "envelope", request=request, signature=signature), other
        )
        one.do("add_confirmation", request=request, signature=signature)
        s.gives(None, "agent.confirmation_request", one.name)
    for actor in s.alice, s.bob:
        actor.do("export_record", context=context)
        s.call(
            "verify_consent",
            now=LATER,
            record=actor.result,
            expected=ExpectedConsent(ROOTS, context),
        )
    s, renewed = (
        file.case("a renewal makes a confirmation due, until all is confirmed"),
        BOB.renewed(),
    )
    s.gives(False, "agent.confirmation_due", "bob")
    s.bob.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    confirm(s, confirmation_request(s.now, BOB.root, [OTHER]), "")
    s.gives(True, "agent.confirmation_due", "bob")
    confirm(s, s.call("agent.confirmation_request", "bob"), "")
    s.gives(False, "agent.confirmation_due", "bob")
    s = file.case("of two shares with one entry, the lower top proves it")
    s.bob.do("export_record", context=context)
    agreed_record = s.bob.result
    for documents in [agreed_record], [agreed_record, OTHER]:
        confirm(s, confirmation_request(s.now, BOB.root, documents), "envelope")
        s.bob.do("export_record", context=context)
    yield file
    yield refusals()
    yield proofs()


def confirm(s: Scene, request: str, then: str) -> None:
    signature = wallet.sign(s.now, BOB.root_key, request)
    s.bob.do("add_confirmation", then, request=request, signature=signature)


def refusals() -> File[Scene]:
    setup = Scene("alice").bonded()
    file = File("share-refusals", "Bob sends shares that break the rules.", setup)
    shares = []
    for actor in Scene("").alice, Scene("").bob:
        person = actor.person
        request = confirmation_request(setup.now, person.root, [OTHER])
        actor.agent.proofs.add(request, wallet.sign(setup.now, person.root_key, request))
        ((share,),) = actor.agent.proofs.held.values()
        shares.append(share)
    hers, his = shares
    for name, code, share in [
        ("no entry", "malformed", replace(his, entries=[])),
        ("a repeated entry", "malformed", replace(his, entries=[*his.entries] * 2)),
        ("a path of 33 hashes", "malformed", replace(his, path=bytes(32 * 33))),
        ("a path that leads elsewhere", "wrong_confirmation", replace(his, path=bytes(32 * 32))),
        ("another person's confirmation", "wrong_root", hers),
    ]:
        refused(file.case(name), code, share.message())
    return file


def proofs() -> File[Scene]:
    setup = Scene().bonded()
    carol, context = forwarding(setup)
    file = File("forwarded-proofs", "Three have agreed, and Bob is between the others.", setup)
    s = file.case("Alice's proof reaches Carol")
    request = s.call("agent.confirmation_request", "alice")
    signed = {"request": request, "signature": wallet.sign(s.now, ALICE.root_key, request)}
    proof, _ = s.alice.do("add_confirmation", "envelope envelope", **signed)
    forwarded, _ = carry(s, [proof], s.bob, "envelope envelope")
    s.now += 1
    s.call("agent.receive", carol.name, packet=forwarded)
    assert s.call("agent.export_record", carol.name, context=context).count("~") == 2

    bobs = copy.deepcopy(setup.bob.agent)
    request = bobs.confirmation_request(setup.now) or ""
    bobs.add_confirmation(setup.now, request, wallet.sign(setup.now, BOB.root_key, request))
    (share,), agreement = bobs.proofs.held[BOB.root, ALICE.root], bobs.agreeing.all[context]
    terms, approval = agreement.terms, sha256(agreement.approvals[BOB.root][1].encode())
    good = share.proof(terms, BOB.root, approval)
    s = file.case("a proof twice")
    for _ in range(2):
        from_bob(s, good)
    assert s.call("agent.export_record", "alice", context=context).count("~") == 2
    for name, code, message in [
        ("a byte left over", "malformed", good + b"\0"),
        (
            "another context",
            "unknown_agreement",
            share.proof(replace(terms, context="a"), BOB.root, approval),
        ),
        ("a stranger", "not_a_party", share.proof(terms, MALLORY.root, approval)),
        (
            "another version",
            "not_agreed",
            share.proof(replace(terms, version=2), BOB.root, approval),
        ),
        (
            "a path of 33 hashes",
            "malformed",
            replace(share, path=bytes(32 * 33)).proof(terms, BOB.root, approval),
        ),
        ("another signer", "wrong_root", share.proof(terms, ALICE.root, approval)),
        ("another approval", "wrong_confirmation", share.proof(terms, BOB.root, flip(approval))),
    ]:
        refused(file.case(f"a proof with {name}"), code, message)
    return file
