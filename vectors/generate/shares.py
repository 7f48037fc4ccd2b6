"""confirmation.md, "Agents": each person confirms, and the agents pass the proofs on."""

from collections.abc import Iterator
from dataclasses import replace

from vectors.protocol import wallet
from vectors.protocol.confirming import confirmation_request
from vectors.protocol.consent import ExpectedConsent

from .agreement import agreed, carry, refused
from .confirmation import LATER
from .consent import ROOTS, by_host, record
from .people import ALICE, BOB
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
        actor.agent.shares.add(request, wallet.sign(setup.now, person.root_key, request))
        ((share,),) = actor.agent.shares.held.values()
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
