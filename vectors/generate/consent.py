"""consent.md: terms, statements, records and withdrawals."""

import base64
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol import consent
from vectors.protocol.canonical import canonical
from vectors.protocol.codec import DAY
from vectors.protocol.consent import ExpectedConsent, Terms
from vectors.protocol.documents import attach, to_x5c
from vectors.protocol.identity import Chain, Root
from vectors.protocol.suite import sign

from .forged import Faults, altered, format_faults, reheaded, without_none
from .people import ALICE, BOB, CAROL, MALLORY, Person, secret
from .script import START, File, Script, flip

ROOTS = sorted([ALICE.root, BOB.root])
TERMS = Terms("offsite 2027", "plan", 3, ROOTS)
VALUE = {"city": "Zürich", "days": 2}
CONTENT = canonical(VALUE).decode()
EXPECTED = ExpectedConsent(ROOTS, TERMS.context)


def by_host(person: Person, terms: Terms = TERMS) -> str:
    claims = terms.subject(VALUE)
    return consent.by_leaf(START, person.chain, person.key, consent.HOST_APPROVAL, claims)


def by_root(person: Person, terms: Terms = TERMS, amends: int | None = None) -> str:
    nonce = secret("nonce")[:16]
    signed = consent.root_approval(
        START, person.root, terms, VALUE, person.chain.leaf.key, nonce, amends
    )
    return attach(signed, sign(person.root_key, signed))


def root_withdrawal(person: Person, terms: Terms = TERMS, content: Any = VALUE) -> str:
    leaf, nonce = person.chain.leaf.key, secret("nonce")[:16]
    signed = consent.root_withdrawal(START, person.root, terms, content, leaf, nonce)
    return attach(signed, sign(person.root_key, signed))


def withdrawal(person: Person, context: str = TERMS.context, version: int = TERMS.version) -> str:
    return consent.withdrawal(START, person.chain, person.key, context, version)


def record(*approvals: str, **members: Any) -> str:
    fields = {"format": consent.FORMAT, "terms": TERMS.json(), "content": VALUE}
    return canonical(without_none(fields | {"approvals": approvals} | members)).decode()


GOOD = by_root(ALICE), by_host(BOB)


def files() -> Iterator[File[Script]]:
    yield signing()
    yield records()
    yield withdrawals()


def signing() -> File[Script]:
    file = File(
        "consent-signing", "Terms, subjects, and the statements that a host signs.", Script()
    )
    s = file.case("from terms to a record")
    subject = s.call("consent_subject", terms=replace(TERMS, roots=ROOTS[::-1]), content=CONTENT)
    s.call("subject_id", subject=subject)
    approvals = [
        s.call("sign_approval", chain=person.chain, key=person.key, terms=TERMS, content=CONTENT)
        for person in (ALICE, BOB)
    ]
    for order in approvals, approvals[::-1]:
        s.call("consent_record", terms=TERMS, content=CONTENT, approvals=order)
    crowd = [Root(secret(f"root {number}")) for number in range(65)]
    largest = Terms("c" * 256, "k" * 64, 2**53 - 1, crowd[:64], True)
    file.case("the largest terms").call("consent_subject", terms=largest, content="null")
    for name, terms in {
        "an empty context": replace(TERMS, context=""),
        "a context of 257 bytes": replace(TERMS, context="é" * 128 + "a"),
        "an empty kind": replace(TERMS, kind=""),
        "a kind of 65 bytes": replace(TERMS, kind="k" * 65),
        "one root": replace(TERMS, roots=ROOTS[:1]),
        "a repeated root": replace(TERMS, roots=[*ROOTS, ROOTS[0]]),
        "65 roots": replace(TERMS, roots=crowd),
    }.items():
        file.case(name).refuse("invalid_terms", "consent_subject", terms=terms, content=CONTENT)
    for code, person, terms in [
        ("not_a_party", CAROL, TERMS),
        ("host_asserted", ALICE, replace(TERMS, root_required=True)),
        ("leaf_expired", ALICE.expired(), TERMS),
        ("leaf_not_yet_valid", ALICE.early(), TERMS),
    ]:
        file.case(f"signing: {code}").refuse(
            code, "sign_approval", chain=person.chain, key=person.key, terms=terms, content=CONTENT
        )
    file.case("a record that lacks an approval").refuse(
        "missing_approval", "consent_record", terms=TERMS, content=CONTENT, approvals=GOOD[:1]
    )
    return file


def approval_faults() -> Faults:
    """What can be wrong with Bob's approval."""
    good, key = GOOD[1], BOB.key
    yield from format_faults(good, key)
    yield "a withdrawal", "wrong_document_type", withdrawal(BOB)
    yield "a negative time", "malformed", altered(good, key, at=-1)
    yield "a version as text", "malformed", altered(good, key, version="3")
    yield "a hash in capitals", "malformed", altered(good, key, content="AB" * 32)
    yield "a root with a space", "malformed", altered(good, key, iss=f" {BOB.root}")
    yield "a short nonce", "malformed", altered(by_root(BOB), BOB.root_key, nonce="00")
    yield "amending itself", "malformed", altered(by_root(BOB), BOB.root_key, amends=3, note=1)
    earlier = reheaded(by_root(BOB, amends=1), BOB.root_key, typ=consent.ROOT_APPROVAL)
    yield "amending with the earlier type", "unknown_member", earlier
    mixed = to_x5c(Chain(MALLORY.chain.leaf, BOB.chain.issuer))
    yield (
        "a stranger's leaf under his root",
        "wrong_issuer",
        altered(good, MALLORY.key, chain=mixed),
    )
    yield (
        "a stranger's chain",
        "wrong_root",
        altered(by_host(MALLORY), MALLORY.key, iss=str(BOB.root)),
    )
    yield "a root approval by the leaf", "bad_signature", altered(by_root(BOB), key)
    yield "a host approval by the root", "bad_signature", altered(good, BOB.root_key)
    yield "another context", "wrong_context", altered(good, key, context="other", kind="other")
    yield "another kind", "wrong_kind", altered(good, key, kind="other", version=4)
    yield "another version", "wrong_version", altered(good, key, version=2)
    yield "other people", "wrong_people", by_root(BOB, replace(TERMS, roots=[BOB.root, CAROL.root]))
    yield (
        "a demand for the root",
        "wrong_root_demand",
        by_root(BOB, replace(TERMS, root_required=True)),
    )
    yield "other content", "wrong_content", altered(good, key, content="00" * 32)
    yield "a stranger", "not_a_party", by_host(MALLORY)
    yield "an expired leaf", "unconfirmed", by_host(BOB.expired())
    yield "a leaf that has not started", "leaf_not_yet_valid", by_host(BOB.early())
    yield "Alice again", "duplicate_approval", by_host(ALICE)


def records() -> File[Script]:
    file = File("consent-records", "Records, as a stranger verifies them.", Script())

    def verify(name: str, saved: str, code: str = "", now: int = START, **expected: Any) -> Script:
        s = file.case(name)
        args = {"now": now, "record": saved, "expected": replace(EXPECTED, **expected)}
        if code:
            s.refuse(code, "verify_consent", **args)
        else:
            s.call("verify_consent", **args)
        return s

    good, terms, strict = record(*GOOD), TERMS.json(), replace(TERMS, root_required=True)
    verify("all that a verifier can expect", good, kind="plan", version=3, content=CONTENT)
    saved = "\ufeff" + json.dumps(json.loads(record(*GOOD[::-1])), indent=2).replace("\n", "\r\n")
    verify("saved by an editor", saved, roots=ROOTS[::-1])
    verify(
        "known chains that do no harm",
        good,
        chains=[BOB.chain, BOB.older().chain, ALICE.renewed().chain],
    )
    lasting = record(by_root(ALICE, strict), by_root(BOB, strict), terms=strict.json())
    verify(
        "root signatures outlive the leaves", lasting, now=START + 4000 * DAY, root_required=True
    )

    verify("no expected roots", "", "invalid_terms", roots=[])
    verify("no expected context", good, "invalid_terms", context="")
    verify("cut short", good[:-1], "json_syntax")
    verify("two contents", '{"content":1,' + good[1:], "duplicate_key")
    verify("an array", "[]", "malformed")
    verify("no format", record(format=None), "malformed")
    verify("a later format", record(format="handfast-consent/2", terms=None), "unsupported_version")
    verify("no content", record(content=None), "malformed")
    verify("an approval that is a number", record(approvals=[1]), "malformed")
    verify("an unknown member", record(*GOOD, note="but only in May"), "unknown_member")
    verify("an unknown term", record(*GOOD, terms=terms | {"until": 1}), "unknown_member")
    verify(
        "roots out of order", record(terms=terms | {"roots": terms["roots"][::-1]}), "invalid_terms"
    )
    verify("other roots", good, "unexpected_roots", roots=[ALICE.root, CAROL.root], context="other")
    verify("fewer roots than expected", good, "unexpected_roots", roots=[*ROOTS, CAROL.root])
    verify("another context", good, "wrong_context", context="other", kind="other")
    verify("another kind", good, "wrong_kind", kind="other", version=4)
    verify("another version", good, "wrong_version", version=4, content="1")
    verify("other content", good, "wrong_content", content="1")
    verify("edited content", record(*GOOD, content=VALUE | {"days": 3}), "wrong_content").detailed(
        position=1
    )
    amounts = {"wei": 1e18, "large": 1e21, "price": 99999999999999.98}
    subject = TERMS.subject(amounts)
    signed = [
        consent.by_leaf(START, person.chain, person.key, consent.HOST_APPROVAL, subject)
        for person in (ALICE, BOB)
    ]
    priced = record(*signed, content=amounts)
    verify("large numbers and a fraction", priced)
    verify("another amount with the same double", priced.replace("9.98", "9.99"), "inexact_number")
    verify("two days in the content", good.replace('"days"', '"days":9,"days"'), "duplicate_key")
    for name, code, approval in approval_faults():
        verify(f"second approval: {name}", record(GOOD[0], approval), code).detailed(position=2)
    asserted = record(by_root(ALICE, strict), by_host(BOB, strict), terms=strict.json())
    verify("the terms demand the root", asserted, "host_asserted")
    verify("the verifier demands the root", good, "host_asserted", root_required=True)
    for least, code in ("host", ""), ("confirmed", "unconfirmed"), ("person", "host_asserted"):
        verify(f"a host's word, where the least is {least}", good, code, least=least)
        verify(f"the people's, where the least is {least}", lasting, least=least)
    names = [consent.name_entry(p.chain.issuer) for p in sorted((ALICE, BOB), key=lambda p: p.root)]
    first, leaf = names[0], to_x5c(ALICE.chain)[0]
    unsigned = base64.b64encode(flip(ALICE.chain.issuer.der())).decode()
    for name, code, given in [
        ("both", "", names),
        ("the second alone", "", names[1:]),
        ("out of order", "wrong_name", names[::-1]),
        ("one twice", "wrong_name", [first, first]),
        ("a stranger's", "wrong_name", [consent.name_entry(CAROL.chain.issuer)]),
        ("an edited one", "wrong_name", [first | {"name": "Mallory"}]),
        ("no base64", "malformed", [first | {"certificate": "?"}]),
        ("a leaf's certificate", "certificate_profile", [first | {"certificate": leaf}]),
        ("a false signature", "root_not_self_signed", [first | {"certificate": unsigned}]),
        ("an unknown member", "unknown_member", [first | {"title": "Dr"}]),
    ]:
        verify(f"names: {name}", record(*GOOD, names=given), code)
    words = dict.fromkeys(["goal", "criteria", "discretion"], "a day")
    brief = words | {"turns": 3, "deadline": START, "root_required": False}
    ending = consent.digest(brief).hex()
    for name, code, context, shown in [
        ("the one that is bound", "", f"negotiation/ab/{ending}", brief),
        ("left out", "", f"negotiation/ab/{ending}", None),
        ("edited", "wrong_brief", f"negotiation/ab/{ending}", brief | {"turns": 4}),
        ("with no slash before its digest", "wrong_brief", f"negotiation/ab{ending}", brief),
        ("in another kind of context", "wrong_brief", f"agreement/ab/{ending}", brief),
    ]:
        bound = replace(TERMS, context=context)
        saved = record(by_root(ALICE, bound), by_root(BOB, bound), terms=bound.json(), brief=shown)
        verify(f"a brief: {name}", saved, code, context=context)
    verify("names before the brief", record(*GOOD, names=names[::-1], brief=brief), "wrong_name")
    verify("judged at the verifier's time", good, "unconfirmed", now=BOB.chain.leaf.not_after + 1)
    verify("a newer leaf is known", good, "unconfirmed", chains=[BOB.renewed().chain])
    verify("a twin leaf is known", good, "leaf_conflict", chains=[BOB.twin().chain])
    verify("no approvals", record(), "missing_approval").detailed(position=1)
    verify("one approval", record(GOOD[0]), "missing_approval").detailed(
        position=ROOTS.index(BOB.root) + 1
    )
    return file


def withdrawals() -> File[Script]:
    file = File("consent-withdrawals", "Whether a verified consent still stands.", Script())
    given = consent.verify(START, record(*GOOD).encode(), EXPECTED)
    firmness(file)
    for name, person in {"the current leaf": BOB, "an expired leaf": BOB.expired()}.items():
        s = file.case(f"withdrawn by {name}")
        text = s.call(
            "sign_withdrawal", chain=person.chain, key=person.key, context=TERMS.context, version=3
        )
        assert not s.call("consent_standing", consent=given, withdrawals=[f"{text}\r\n"])["stands"]
    others = [withdrawal(BOB, context="other"), withdrawal(BOB, version=2), withdrawal(MALLORY)]
    s = file.case("withdrawals of something else")
    assert s.call("consent_standing", consent=given, withdrawals=others)["stands"]
    good = withdrawal(BOB)
    for name, code, text in [
        ("another type", "wrong_document_type", reheaded(good, BOB.key, typ="dpop+jwt")),
        ("a forged signature", "bad_signature", altered(good, MALLORY.key)),
        (
            "in another's name",
            "wrong_root",
            altered(withdrawal(MALLORY), MALLORY.key, iss=str(BOB.root)),
        ),
        ("no version", "malformed", altered(good, BOB.key, version=None)),
        ("a condition", "unknown_member", altered(good, BOB.key, until=1)),
    ]:
        s = file.case(name)
        s.refuse(code, "consent_standing", consent=given, withdrawals=[good, text])
        s.detailed(position=2)
    return file


def firmness(file: File[Script]) -> None:
    """Bob's approval is by his host, and Alice's by her root, in either type."""
    firm, earlier = GOOD[0], reheaded(GOOD[0], ALICE.root_key, typ=consent.ROOT_APPROVAL)
    later = replace(TERMS, version=5)
    amended, his = by_root(ALICE, later, 3), by_host(BOB, later)
    rows: list[tuple[str, str, list[str], str]] = [
        ("a host against a firm approval", firm, [withdrawal(ALICE)], "stands contested_by"),
        ("a host against the earlier type", earlier, [withdrawal(ALICE)], "withdrawals"),
        ("a root against a firm approval", firm, [root_withdrawal(ALICE)] * 2, "withdrawals"),
        ("a root against the earlier type", earlier, [root_withdrawal(ALICE)], "withdrawals"),
        ("a root against other content", firm, [root_withdrawal(ALICE, content=1)], "stands"),
        ("an amendment that one has approved", firm, [amended], "stands"),
        ("an amendment that both have approved", firm, [amended, his], "replaced_by"),
        ("a revision that amends nothing", firm, [by_root(ALICE, later)], "withdrawals"),
        ("a revision that amends an earlier one", firm, [by_root(BOB, later, 2)], "withdrawals"),
        ("a revision of another kind", firm, [by_root(BOB, replace(later, kind="a"))], "stands"),
        (
            "hosts replace a firm approval",
            firm,
            [by_host(ALICE, later), his],
            "stands contested_by",
        ),
        ("hosts replace the earlier type", earlier, [by_host(ALICE, later), his], "replaced_by"),
    ]
    for name, approval, statements, outcome in rows:
        s = file.case(name)
        for carried, known in ([], statements), (statements, []):
            saved = record(approval, GOOD[1], withdrawals=carried or None)
            given = s.call("verify_consent", record=saved, expected=EXPECTED)
            standing = s.call("consent_standing", consent=given, withdrawals=known)
            assert [member for member in standing if standing[member]] == outcome.split(), name
    s, saved = (
        file.case("a record that carries no statement"),
        record(*GOOD, withdrawals=[firm, "a"]),
    )
    s.refuse("malformed", "verify_consent", record=saved, expected=EXPECTED)
    s.detailed(position=2)
