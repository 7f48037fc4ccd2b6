"""recovery.md: phrases, commitments, and Alice's return to Bob under a new root."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.agent import AgreementOptions
from vectors.protocol.agreement_messages import statement
from vectors.protocol.bond import Permissions
from vectors.protocol.codec import DAY, HOUR, SECOND
from vectors.protocol.commitment import Commitment
from vectors.protocol.consent import ExpectedConsent
from vectors.protocol.host import Policy
from vectors.protocol.phrase import recovery_key, recovery_phrase
from vectors.protocol.suite import sign
from vectors.protocol.wallet import Wallet

from .consent import CONTENT, ROOTS, withdrawal
from .gate import signed_by
from .people import ALICE, BOB, CAROL, MALLORY, Person, secret
from .scene import PROPOSAL, Actor, Scene
from .script import START, File, Script, flip

PHRASE, STOLEN, THIRD = (recovery_phrase(secret(f"phrase {number}")) for number in range(3))
NEW, NEWER, THIEF = map(Person.named, ["Alice2", "Alice3", "Thief"])


def committed(person: Person, phrase: str = PHRASE, at: int | None = None) -> Commitment:
    return Wallet(START, person.root_key, "a").commitment(phrase, at)


def files() -> Iterator[File[Script] | File[Scene]]:
    yield phrases()
    yield commitments()
    file = File("pinning", "Alice and Bob are bonded, and neither has a phrase.", Scene().bonded())
    pinning(file)
    yield file
    setup = Scene().bonded()
    show(setup, committed(ALICE))
    setup.now += DAY
    file = File("successions", "Bob pinned Alice's phrase a day ago.", setup)
    for cases in succeeding, contesting, barring:
        cases(file)
    yield file


def phrases() -> File[Script]:
    file = File("phrases", "Recovery phrases, as they are made and typed.", Script())
    s = file.case("two of BIP-39's examples")
    s.gives("abandon " * 23 + "art", "recovery_phrase", seed=bytes(32))
    s.gives("zoo " * 23 + "vote", "recovery_phrase", seed=b"\xff" * 32)
    s.gives(PHRASE, "recovery_phrase", seed=secret("phrase 0"))
    words = PHRASE.split()
    numbered = [f"{number}. {word}" for number, word in enumerate(words, 1)]
    rows = ["\t".join(numbered[row::8]) for row in range(8)]
    for name, typed in {
        "capitals and punctuation": f"\ufeff {', '.join(words).title()}.\r\n",
        "numbered lines": "\n".join(numbered),
        "numbers with no space": "".join(f"{n:02}{word}" for n, word in enumerate(words, 1)),
        "columns": "\n".join(rows),
        "numbers that give no order": " ".join(f"{25 - n % 24} {w}" for n, w in enumerate(words)),
        "a date before it": f"2027-01-02 {PHRASE}",
        "4,096 bytes": PHRASE.ljust(4096),
    }.items():
        file.case(name).gives(PHRASE, "parse_recovery_phrase", text=typed)
    for name, code, typed in [
        ("4,097 bytes", "too_large", PHRASE.ljust(4097)),
        ("nothing", "phrase_length", ""),
        ("23 words", "phrase_length", " ".join(words[1:])),
        ("25 words", "phrase_length", f"{PHRASE} zoo"),
        ("a BIP-39 phrase of 12 words", "phrase_length", "abandon " * 11 + "about"),
        ("two words swapped", "phrase_checksum", " ".join([words[1], words[0], *words[2:]])),
        ("another last word", "phrase_checksum", "abandon " * 24),
        ("columns with a date before them", "phrase_checksum", "\n".join(["2027", *rows])),
    ]:
        file.case(name).refuse(code, "parse_recovery_phrase", text=typed)
    for typed, suggestion in {
        "abandno": "abandon",
        "mosq": "mosquito",
        "mos": "mom",
        "zooo": "zoo",
        "caté": "cat",
        "qqqqqqqq": None,
    }.items():
        s = file.case(f"a mistyped word: {typed}")
        s.refuse("phrase_word", "parse_recovery_phrase", text=f"zoo {typed} xxxx")
        s.detailed(position=2, suggestion=suggestion)
    s = file.case("a mistyped word in a column")
    s.refuse("phrase_word", "parse_recovery_phrase", text="3 zoo 1 zoo 2 zooo")
    s.detailed(position=2)
    return file


def commitments() -> File[Script]:
    file = File("commitments", "A root and a phrase sign for each other.", Script())
    for name, person, at in ("taking up a phrase", ALICE, None), ("recovering", NEW, START):
        s, named = file.case(name), {"phrase": PHRASE, "root": person.root, "recovered_at": at}
        signature = sign(person.root_key, s.call("commitment_to_sign", **named))
        made = s.call("make_commitment", **named, signature=signature)
        s.make("wallet", "wallet.new", key=person.root_key, name="Alice")
        s.gives(made, "wallet.commitment", "wallet", phrase=PHRASE, recovered_at=at)
        s.refuse(
            "bad_signature", "make_commitment", **named | {"phrase": STOLEN}, signature=signature
        )
        s.derived["recovery key"] = recovery_key(PHRASE)
    good = committed(ALICE)
    loud = f" handfast:commitment:{good.encode().hex().upper()}\r\n"
    file.case("as it may be saved").gives(ALICE.root, "commitment_root", commitment=loud)
    for name, code, typed in [
        ("no prefix", "malformed", good.encode().hex()),
        ("199 bytes", "malformed", str(good)[:-2]),
        ("201 bytes", "malformed", f"{good}00"),
        *((name, "bad_signature", str(one)) for name, one in forgeries(good).items()),
    ]:
        file.case(name).refuse(code, "commitment_root", commitment=typed)
    return file


def forgeries(good: Commitment) -> dict[str, Commitment]:
    copied = replace(good, root=MALLORY.root)
    return {
        "a later date": replace(good, recovered_at=1),
        "the root's signature changed": replace(good, by_root=flip(good.by_root, 0)),
        "another's recovery key": replace(
            copied, by_root=sign(MALLORY.root_key, copied.signed("commitment"))
        ),
    }


def show(s: Scene, commitment: Commitment, then: str = "") -> None:
    """Alice's root takes up a phrase, and the bond's handshake brings it to Bob."""
    s.alice.do("add_commitment", commitment=commitment)
    reply = s.bob.receive(*s.alice.wait(0, "hello"), then="reply")
    finish, probe = s.alice.receive(*reply, then="finish envelope")
    s.probes(s.alice, probe, s.bob, *s.bob.receive(finish, then=f"envelope {then}"))


def known(s: Scene, person: Person) -> Any:
    s.bob.do("recovery", root=person.root)
    return s.bob.result


def holder(
    s: Scene, person: Person, commitment: Commitment | None, on_stage: bool = False
) -> Actor:
    actor = Actor(s, f"{person.chain.issuer.subject} {len(s.handles)}", person, on_stage)
    if commitment:
        actor.do("add_commitment", commitment=commitment)
    return actor


def meets(s: Scene, actor: Actor, action: str, before: str = "", **details: object) -> None:
    """It types Bob's code, and Bob is asked `action`."""
    s.bob.receive(s.finish_by_code(s.bob, actor), then=f"{before} approval_needed")
    request = json.loads(s.bob.prompt["request"])
    assert request["action"] == action and details.items() <= request["details"].items(), request


def accepted(s: Scene, actor: Actor, then: str) -> None:
    s.bob.receive(*actor.approve("verdict"))
    s.exchange(s.bob, actor, s.bob.approve(f"verdict envelope {then}"))
    s.now += SECOND


def contacts(s: Scene, *people: Person) -> None:
    s.bob.do("contacts")
    assert [contact["peer"] for contact in s.bob.result] == [person.root for person in people]


def pinning(file: File[Scene]) -> None:
    s = file.case("a late commitment reaches a contact")
    assert not known(s, ALICE)
    s.alice.cannot("wrong_root", "add_commitment", commitment=committed(BOB))
    show(s, committed(ALICE))
    assert known(s, ALICE)["commitments"] == [committed(ALICE)]
    s.alice.do("add_commitment", commitment=committed(ALICE))
    s.alice.wait(HOUR)
    s.alice.do("recovery", root=ALICE.root)

    s = file.case("a pairing carries one each way")
    s.bob.do("add_commitment", commitment=committed(BOB, THIRD))
    s.exchange(s.bob, s.alice, s.bob.wait(0, "hello"))
    carol = holder(s, CAROL, committed(CAROL), on_stage=True)
    meets(s, carol, "pair")
    assert not known(s, CAROL)
    accepted(s, carol, "bonded")
    carol.do("recovery", root=BOB.root)
    assert carol.result and known(s, CAROL)

    s = file.case("a second phrase is a rival, and a third changes nothing")
    for phrase, then in (PHRASE, ""), (STOLEN, "commitment_conflict"), (THIRD, ""), (PHRASE, ""):
        show(s, committed(ALICE, phrase), then)
        assert known(s, ALICE)["commitments"] == [committed(ALICE)]

    s = file.case("a bond pins nothing that is dated ahead")
    show(s, committed(ALICE, at=s.now + HOUR + 1))
    assert not known(s, ALICE)

    lies = {name: ("bad_signature", one) for name, one in forgeries(committed(CAROL)).items()}
    for name, (code, lie) in (lies | {"another root's": ("wrong_root", committed(ALICE))}).items():
        s = file.case(f"in a finish: {name}")
        carol = holder(s, CAROL, committed(CAROL))
        held = carol.agent.host.lineage.held[CAROL.root]
        held.pin = replace(held.pin, commitment=lie)
        s.bob.refuse(code, s.finish_by_code(s.bob, carol))


def succeeding(file: File[Scene]) -> None:
    s = file.case("Alice comes back, and the thief has nothing")
    s.bob.do("name_contact", "approval_needed", peer=ALICE.root, name="Alice Adams")
    s.bob.approve()
    s.bob.do("set_permissions", peer=ALICE.root, permissions=Permissions(tasks=False))
    args = {"peers": [BOB.root], "content": CONTENT, "options": AgreementOptions()}
    packets, context = s.alice.do("propose", None, **args), s.alice.result
    s.exchange(s.alice, s.bob, packets)
    for one, other in (s.alice, s.bob), (s.bob, s.alice):
        s.exchange(one, other, one.do("approve", None, **signed_by(one, one.person.root_key)))
    since, new = known(s, ALICE)["since"], holder(s, NEW, committed(NEW, at=s.now), on_stage=True)
    meets(s, new, "succeed", former=str(ALICE.root), since=since, other_since=0, blocked=False)
    accepted(s, new, "recovered bonded bond_ended")
    contacts(s, NEW)
    assert not s.bob.result[0]["permissions"].tasks
    s.bob.gives("Alice Adams", "given_name", peer=NEW.root)
    assert known(s, NEW)["former"] == [ALICE.root] and known(s, ALICE)["successor"] == NEW.root
    s.bob.refuse("unknown_epoch", *s.alice.send(b"it is me"))
    s.bob.refuse(
        "root_retired", s.finish_by_code(s.bob, holder(s, ALICE, None)), then="pairing_failed"
    )
    s.alice.do("card")
    s.bob.cannot("root_retired", "follow_link", link=s.alice.result, proposal=PROPOSAL)
    s.bob.do("export_record", context=context)
    s.call(
        "verify_consent", record=(saved := s.bob.result), expected=ExpectedConsent(ROOTS, context)
    )
    s.bob.do("retirements")
    expected = ExpectedConsent(ROOTS, context, retirements=s.bob.result)
    s.refuse("unconfirmed", "verify_consent", record=saved, expected=expected)
    s.bob.do("export_book")

    s = file.case("a retired root's withdrawal is refused, whoever brings it")
    carol = holder(s, CAROL, None)
    meets(s, carol, "pair")
    accepted(s, carol, "bonded")
    args |= {"peers": [ALICE.root, BOB.root]}
    packets, context = carol.do("propose", None, **args), carol.result
    s.bob.do("receive", None, packet=packets[0])
    meets(s, new := holder(s, NEW, committed(NEW, at=s.now)), "succeed")
    s.bob.receive(*new.approve("verdict"))
    s.bob.do("approve", None, **s.bob.typed(s.bob.prompt["code"]))
    carol.bond.queue(statement(withdrawal(ALICE, context, 1)))
    s.now += SECOND
    s.bob.do("receive", None, packet=carol.agent.flush().packets[0].bytes)
    assert s.bob.heard[-1]["error"] == "root_retired"

    s = file.case("what the old root approved, and is still open, is dropped")
    packets = s.alice.do("propose", None, **args | {"peers": [BOB.root]})
    context = s.alice.result
    s.exchange(
        s.alice, s.bob, packets + s.alice.do("approve", None, **signed_by(s.alice, ALICE.root_key))
    )
    meets(s, new := holder(s, NEW, committed(NEW, at=s.now)), "succeed")
    accepted(s, new, "")
    s.bob.do("agreement", context=context)
    assert not s.bob.result["approved"]

    s = file.case("a second recovery, and one that Bob missed")
    first, second = committed(NEW, at=s.now - HOUR), committed(NEWER, at=s.now)
    meets(s, newer := holder(s, NEWER, second), "succeed", former=str(ALICE.root))
    accepted(s, newer, "recovered bonded bond_ended")
    s.bob.refuse(
        "root_retired", s.finish_by_code(s.bob, holder(s, NEW, first)), then="pairing_failed"
    )

    s = file.case("two recoveries in turn")
    for person, former in (NEW, ALICE), (NEWER, NEW):
        actor = holder(s, person, committed(person, at=s.now))
        meets(s, actor, "succeed", former=str(former.root))
        accepted(s, actor, "recovered bonded bond_ended")
    assert len(known(s, NEWER)["commitments"]) == 3
    contacts(s, NEWER)

    s = file.case("Bob has blocked the stolen root, and is told so")
    s.bob.do("block", "bond_ended", peer=ALICE.root)
    meets(s, new := holder(s, NEW, committed(NEW, at=s.now)), "succeed", blocked=True)
    accepted(s, new, "recovered bonded")

    s = file.case("declining retires nobody")
    meets(s, holder(s, NEW, committed(NEW, at=s.now)), "succeed")
    s.bob.do("decline", "verdict pairing_failed", item=s.bob.prompt["item"])
    assert not known(s, ALICE)["successor"] and not known(s, NEW)


def contesting(file: File[Scene]) -> None:
    s = file.case("the thief acts first, Bob is deceived, and Alice takes her place back")
    since = known(s, ALICE)["since"]
    show(s, committed(ALICE, STOLEN), "commitment_conflict")
    rival = known(s, ALICE)["contested_since"]
    thief = holder(s, THIEF, committed(THIEF, STOLEN, s.now))
    meets(s, thief, "claim", former=str(ALICE.root), since=rival, other_since=since)
    accepted(s, thief, "recovered bonded bond_ended")
    new = holder(s, NEW, committed(NEW, at=s.now))
    meets(s, new, "claim", former=str(THIEF.root), since=since, other_since=rival)
    accepted(s, new, "recovered bonded bond_ended")
    contacts(s, NEW)
    assert {one.root for one in known(s, NEW)["commitments"]} == {ALICE.root, NEW.root}

    s = file.case("the thief's rival does not keep Alice out")
    show(s, committed(ALICE, STOLEN), "commitment_conflict")
    rival = known(s, ALICE)["contested_since"]
    meets(s, new := holder(s, NEW, committed(NEW, at=s.now)), "succeed", other_since=rival)
    accepted(s, new, "recovered bonded bond_ended")
    assert not known(s, ALICE)["contested_since"]

    s = file.case("pairing again settles a new phrase")
    since = known(s, ALICE)["since"]
    show(s, committed(ALICE, THIRD), "commitment_conflict")
    meets(s, s.alice, "settle", since=known(s, ALICE)["contested_since"], other_since=since)
    s.bob.receive(*s.alice.approve("verdict"))
    s.bob.approve("verdict bonded")
    assert known(s, ALICE)["commitments"] == [committed(ALICE, THIRD)]
    meets(s, holder(s, NEW, committed(NEW, at=s.now)), "claim", since=since)


def barring(file: File[Scene]) -> None:
    now = file.setup.now
    for name, code, commitment in [
        ("a second root that did not recover", "root_retired", committed(NEW)),
        ("a recovery over an hour ahead", "leaf_not_yet_valid", committed(NEW, at=now + HOUR + 1)),
    ]:
        s = file.case(name)
        s.bob.refuse(
            code, s.finish_by_code(s.bob, holder(s, NEW, commitment)), then="pairing_failed"
        )
    s = file.case("a recovery an hour ahead")
    meets(s, holder(s, NEW, committed(NEW, at=now + HOUR)), "succeed")

    s = file.case("the stolen agent meets its successor")
    new = holder(s, NEW, committed(NEW, at=now), on_stage=True)
    new.do("offer_code", channel=7)
    (hello,) = s.alice.do("enter_code", "hello", code=str(new.result), proposal=PROPOSAL)
    s.alice.refuse("own_root", *new.receive(hello, then="reply"), then="pairing_failed")
    s = file.case("the successor meets the stolen agent")
    new = holder(s, NEW, committed(NEW, at=now), on_stage=True)
    s.alice.do("offer_code", channel=7)
    (hello,) = new.do("enter_code", "hello", code=str(s.alice.result), proposal=PROPOSAL)
    new.refuse("root_retired", *s.alice.receive(hello, then="reply"), then="pairing_failed")

    s = file.case("a blocked person's successor is ignored at the card")
    s.bob.do("block", "bond_ended", peer=ALICE.root)
    s.bob.do("set_policy", "approval_needed", policy=Policy(accept_requests=True))
    s.bob.approve()
    s.bob.do("card")
    new = holder(s, NEW, committed(NEW, at=now))
    (hello,) = new.do("follow_link", "hello", link=s.bob.result, proposal=PROPOSAL)
    s.bob.receive(*new.receive(*s.bob.receive(hello, then="reply"), then="finish approval_needed"))
    s.bob.gives([], "pending_items")
