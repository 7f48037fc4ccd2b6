"""approvers.md, for a wallet and a verifier: keys, assertions, certificates and statements."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol import consent
from vectors.protocol.approver_keys import SPKI_PREFIXES, ApproverCertificate, passkey_signature
from vectors.protocol.canonical import canonical
from vectors.protocol.codec import DAY, Reader
from vectors.protocol.consent import Terms
from vectors.protocol.documents import Document, attach, base64url, signing_input
from vectors.protocol.wallet import Wallet

from .consent import CONTENT, EXPECTED, TERMS, VALUE, by_host, by_root, record, withdrawal
from .forged import Faults, altered, reheaded, without_none
from .keys import (
    EDWARDS,
    ORIGIN,
    P256,
    PHONE,
    PLAIN,
    RP_ID,
    SIGNERS,
    Authenticator,
    client_data,
    listing,
)
from .people import ALICE, BOB, MALLORY, SMALL_ORDER, secret
from .script import START, Args, File, Script, flip

PERSON, STRICT = replace(TERMS, least="person"), replace(TERMS, root_required=True)
AT_GATE = BOB.chain.leaf.key, secret("nonce")[:16]
CHALLENGE = secret("a question")
REMOVED = listing(BOB, START)


def files() -> Iterator[File[Script]]:
    yield keys()
    yield assertions()
    yield requests()
    yield records()
    yield retired()


def approval(
    signer: Authenticator, terms: Terms = PERSON, amends: int | None = None, **client: Any
) -> str:
    certificate = signer.certificate(BOB)
    message = consent.root_approval(START, BOB.root, terms, VALUE, *AT_GATE, amends, certificate)
    return signer.document(message, **client)


def taken_back(signer: Authenticator, terms: Terms = PERSON) -> str:
    certificate = signer.certificate(BOB)
    return signer.document(
        consent.root_withdrawal(START, BOB.root, terms, VALUE, *AT_GATE, certificate)
    )


def with_bobs(text: str, terms: Terms = PERSON, **members: Any) -> str:
    return record(by_root(ALICE, terms), text, terms=terms.json(), **members)


def keys() -> File[Script]:
    file = File("approver-keys", "What may be an approver's key, and its fingerprint.", Script())
    for signer in SIGNERS:
        s, key = file.case(f"a key: {signer.kind}"), signer.key
        for form in b"", SPKI_PREFIXES[len(key.public_key)]:
            typed = {"name": f" {key.name}\n", "public_key": form + key.public_key}
            s.gives(key, "approver_key", **vars(key) | typed)
        s.call("approver_fingerprint", key=key)
    point, plain = P256.key.public_key, {"origin": None, "rp_id": None}
    good: dict[str, Args] = {
        "a name of 64 characters": {"name": "é" * 64},
        "the origin's own host": {"rp_id": "wallet.example.org"},
        "a port": {"origin": ORIGIN + ":8443"},
        "http at localhost": {"origin": "http://localhost:8000", "rp_id": "localhost"},
        "an origin of 255 bytes": {"origin": f"https://{'a' * 235}.{RP_ID}"},
    }
    for name, changes in good.items():
        file.case(name).call("approver_key", **vars(P256.key) | changes)
    bad: dict[str, Args] = {
        "no name": {"name": " "},
        "a name of 65 characters": {"name": "a" * 65},
        "a control character in the name": {"name": "a\x85b"},
        "a weak key": {"public_key": SMALL_ORDER},
        "a point that is off the curve": {"public_key": flip(point)},
        "a compressed point": {"public_key": bytes([2 + point[-1] % 2]) + point[1:33]},
        "P-256 as a plain key": plain,
        "an origin alone": {"rp_id": None},
        "a relying party alone": {"public_key": PLAIN.key.public_key, "origin": None},
        "http elsewhere": {"origin": "http://wallet.example.org"},
        "an origin with a path": {"origin": ORIGIN + "/"},
        "an origin in capitals": {"origin": "https://Wallet.example.org"},
        "an empty port": {"origin": ORIGIN + ":"},
        "a port of six digits": {"origin": ORIGIN + ":100000"},
        "an origin of 256 bytes": {"origin": f"https://{'a' * 236}.{RP_ID}"},
        "a suffix that follows no dot": {"rp_id": "ample.org"},
        "a party from the middle": {"rp_id": "example"},
        "an empty party": {"origin": ORIGIN + ".", "rp_id": ""},
    }
    for name, changes in bad.items():
        file.case(name).refuse("invalid_argument", "approver_key", **vars(P256.key) | changes)
    return file


def assertion_faults(signer: Authenticator) -> Iterator[tuple[str, str, bytes]]:
    """An empty error passes. Where a row has two faults, the error is that of the first check."""

    def saying(**members: Any) -> bytes:
        return signer.assertion(client_data(CHALLENGE, **members))

    def acting(**how: Any) -> bytes:
        return replace(signer, **how).assertion(client_data(CHALLENGE))

    good, other = saying(), base64url(secret("another question"))
    reader, unverified = Reader(good), replace(signer, flags=1)
    data, client, raw = reader.blob(), reader.blob(), reader.blob()
    yield "as a browser makes it", "", good
    yield "with no crossOrigin", "", saying(crossOrigin=None)
    yield "with a member that is not known", "", saying(other_keys_can_be_added_here="yes")
    yield "with backup flags and extensions", "", acting(flags=0x9D, extensions=b"\xa0")
    yield "over 4,096 bytes", "too_large", good.ljust(4097, b"\0")
    yield "4,096 bytes, with some left over", "malformed", good.ljust(4096, b"\0")
    yield "cut short", "malformed", good[:-1]
    yield "36 bytes of authenticator data", "malformed", signer.assertion(client, 36)
    yield "a changed signature", "bad_signature", flip(good, -9)
    yield "no signature", "bad_signature", passkey_signature(data, client, b"")
    yield (
        "a byte after the signature",
        "bad_signature",
        passkey_signature(data, client, raw + b"\0"),
    )
    yield "client data written anew", "bad_signature", passkey_signature(data, client + b" ", raw)
    yield "another passkey's", "bad_signature", acting(name="another", flags=0)
    yield "client data that is no JSON", "json_syntax", signer.assertion(client[:-1])
    yield "two origins", "duplicate_key", signer.assertion(b'{"origin":"a",' + client[1:])
    yield "client data that is an array", "malformed", signer.assertion(b"[]")
    yield "a registration", "malformed", saying(type="webauthn.create", challenge=other)
    yield "no origin", "malformed", saying(origin=None, challenge=other)
    yield "crossOrigin as text", "malformed", saying(crossOrigin="false")
    yield (
        "another question's",
        "wrong_challenge",
        saying(challenge=other, origin="https://a.example"),
    )
    yield "a padded challenge", "wrong_challenge", saying(challenge=base64url(CHALLENGE) + "=")
    for origin in "https://other.example.org", ORIGIN + ":444", ORIGIN + ".evil.example":
        yield origin, "wrong_origin", unverified.assertion(client_data(CHALLENGE, origin=origin))
    yield "in a frame", "wrong_origin", saying(crossOrigin=True, topOrigin="https://evil.example")
    yield "another relying party", "wrong_origin", acting(rp_id="wallet.example.org", flags=0)
    yield "no user verification", "user_not_verified", acting(flags=0x19)
    yield "no user presence", "user_not_verified", acting(flags=4)
    if signer is P256:
        yield "the other form of the signature", "", acting(high_s=True)
        long_form = passkey_signature(data, client, raw[:1] + b"\x81" + raw[1:])
        yield "a length that DER does not allow", "bad_signature", long_form


def assertions() -> File[Script]:
    file = File("assertions", "A passkey's signature, by ES256 and by Ed25519.", Script())
    parts = {"authenticator_data": b"a", "client_data_json": b"{}", "signature": b""}
    file.case("the three parts").call("passkey_signature", **parts)
    for signer in P256, EDWARDS:
        for name, code, signature in assertion_faults(signer):
            args = {"key": signer.key, "challenge": CHALLENGE, "signature": signature}
            file.case(f"{signer.kind}: {name}").check(code, "verify_assertion", **args)
    return file


def requests() -> File[Script]:
    file = File("approver-requests", "What a root signs to link and remove approvers.", Script())
    one, ahead = P256.certificate(BOB), PLAIN.certificate(BOB, START + 9 * DAY)
    link = {"type": "approver", "approver": P256.key.json(), "device": str(PHONE.root)}
    keep = {"type": "approvers", "keep": [ahead.text, one.text]}

    def review(name: str, code: str, fields: Args, /, number: int = START, **changes: Any) -> None:
        request = without_none({"root": str(BOB.root), "issued_at": START, **fields, **changes})
        s = file.case(f"{fields['type']}: {name}")
        found = s.check(code, "review_request", root=BOB.root, request=canonical(request).decode())
        assert code or Document.read(attach(found["to_sign"], bytes(64))).claims["number"] == number

    for fields in link, keep:
        review("as an agent asks", "", fields)
        review("after an earlier list", "", fields, follows=listing(BOB, START - 1))
        review("after a list of this moment", "", fields, number=START + 1, follows=REMOVED)
        review("after a wrong clock", "", fields, number=ahead.number + 1, follows=ahead.text)
        review("a day ahead", "", fields, number=START + DAY, issued_at=START + DAY)
        review("further ahead", "invalid_argument", fields, issued_at=START + DAY + 1)
        review("after another's list", "wrong_root", fields, follows=listing(MALLORY, START))
        forged = altered(REMOVED, BOB.key, number=2**52)
        review("after a number that the host chose", "bad_signature", fields, follows=forged)
        review("after an approval", "wrong_document_type", fields, follows=by_root(BOB))
        review("a nonce", "unknown_member", fields, nonce="00" * 16)
    review("a plain key", "", link, approver=PLAIN.key.json())
    review("no device", "malformed", link, device=None)
    review("a key in capitals", "malformed", link, approver=PLAIN.key.json() | {"key": "AB" * 32})
    review("half a passkey", "malformed", link, approver=PLAIN.key.json() | {"origin": ORIGIN})
    review("a key with a scope", "unknown_member", link, approver=PLAIN.key.json() | {"for": "a"})
    review("nobody stays", "", keep, keep=[])
    many = [PLAIN.certificate(BOB, number).text for number in range(17)]
    review("16 stay", "", keep, keep=many[:16])
    review("17 stay", "too_large", keep, keep=many)
    review("another's approver stays", "wrong_root", keep, keep=[P256.certificate(MALLORY).text])
    return file


def statement_faults() -> Faults:
    def resigned(signer: Authenticator, alg: str = "", /, **changes: Any) -> str:
        claims = without_none(Document.read(approval(signer)).claims | changes)
        typ = Document.read(approval(signer)).header["typ"]
        return signer.document(signing_input(typ, claims, alg=alg or signer.key.alg))

    text = P256.certificate(BOB).text
    yield "no certificate", "malformed", resigned(P256, approver=None)
    yield "a list as the certificate", "wrong_document_type", resigned(P256, approver=REMOVED)
    yield "certified by the leaf", "bad_signature", resigned(P256, approver=altered(text, BOB.key))
    limited = altered(text, BOB.root_key, until=1)
    yield "a certificate with a condition", "unknown_member", resigned(P256, approver=limited)
    strangers = P256.certificate(MALLORY).text
    yield "certified by another root", "wrong_root", resigned(P256, approver=strangers)
    others = EDWARDS.certificate(BOB).text
    yield "another approver's certificate", "bad_signature", resigned(P256, approver=others)
    yield "a plain key as WebAuthn", "malformed", resigned(PLAIN, "WebAuthn")
    yield "a passkey's bare signature", "malformed", resigned(PLAIN, approver=others)
    yield (
        "a root as WebAuthn",
        "malformed",
        reheaded(by_root(BOB, PERSON), BOB.root_key, alg="WebAuthn"),
    )
    another = approval(P256, replace(PERSON, version=4)).rpartition(".")[2]
    yield "another question's", "wrong_challenge", f"{approval(P256).rpartition('.')[0]}.{another}"
    yield "another origin", "wrong_origin", approval(P256, origin="https://evil.example")
    yield "no user verification", "user_not_verified", approval(replace(P256, flags=1))
    yield "terms that demand the root", "root_required", approval(P256, STRICT)
    yield "terms that demand nothing", "wrong_root_demand", approval(P256, TERMS)
    yield "a host's word", "host_asserted", by_host(BOB, PERSON)


def records() -> File[Script]:
    file = File("approver-records", "Records in which an approver signed for Bob.", Script())
    s = file.case("what a caller's least comes to")
    for terms in TERMS, STRICT:
        subject = s.call("consent_subject", terms=terms, content=CONTENT)
        s.gives(subject, "consent_subject", terms=replace(terms, least="host"), content=CONTENT)
    s.gives(subject, "consent_subject", terms=replace(STRICT, least="person"), content=CONTENT)
    s.call("subject_id", subject=s.call("consent_subject", terms=PERSON, content=CONTENT))
    s.refuse(
        "invalid_terms", "consent_subject", terms=replace(TERMS, least="confirmed"), content="1"
    )
    s.refuse(
        "host_asserted", "sign_approval", chain=BOB.chain, key=BOB.key, terms=PERSON, content="1"
    )
    for name, code, written in [
        ("a least that is the host", "malformed", TERMS.json() | {"least": "host"}),
        ("a least beside the root", "invalid_terms", STRICT.json() | {"least": "person"}),
    ]:
        file.case(name).refuse(
            code, "verify_consent", record=record(terms=written), expected=EXPECTED
        )
    for signer in SIGNERS:
        s, approvals = (
            file.case(f"signed by {signer.kind}"),
            [by_root(ALICE, PERSON), approval(signer)],
        )
        saved = s.call("consent_record", terms=PERSON, content=CONTENT, approvals=approvals)
        lasting = {"now": START + 4000 * DAY, "expected": replace(EXPECTED, least="person")}
        given = s.call("verify_consent", record=saved, **lasting)
        assert {one.signed_by for one in given.approvers} == {"root", "approver"}
        s.refuse(
            "root_required",
            "verify_consent",
            record=saved,
            expected=replace(EXPECTED, root_required=True),
        )
        stands(s, given, [taken_back(signer)], "withdrawals")
        stands(s, given, [withdrawal(BOB)], "stands contested_by")
    for name, code, text in statement_faults():
        s = file.case(name)
        s.refuse(code, "verify_consent", record=with_bobs(text), expected=EXPECTED)
        s.detailed(position=2)
    s = file.case("a withdrawal and its twin are reported once")
    given = s.call("verify_consent", record=with_bobs(approval(P256)), expected=EXPECTED)
    assert len(stands(s, given, [taken_back(P256), taken_back(P256.twin)], "withdrawals")) == 1
    s = file.case("an approver only contests what needs the root")
    given = s.call(
        "verify_consent", record=with_bobs(by_root(BOB, STRICT), STRICT), expected=EXPECTED
    )
    stands(s, given, [taken_back(P256, STRICT)], "stands contested_by")
    return file


def stands(s: Script, given: object, known: list[str], outcome: str) -> Any:
    """`outcome` names the members of the standing that are not empty."""
    standing = s.call("consent_standing", consent=given, withdrawals=known)
    assert [member for member in standing if standing[member]] == outcome.split(), standing
    return standing["withdrawals"]


def retired() -> File[Script]:
    file = File("retired-approvers", "Bob's root has removed an approver.", Script())
    saved, knowing = with_bobs(approval(P256)), replace(EXPECTED, retirements=[f" {REMOVED}\n"])
    kept: ApproverCertificate = P256.certificate(BOB)
    for name, code, lists in [
        ("a list that leaves it out", "unconfirmed", [REMOVED]),
        ("a list that keeps it", "", [listing(BOB, START + 1, kept)]),
        ("a list from before it", "", [listing(BOB, START - 1)]),
        ("another person's list", "", [listing(ALICE, START)]),
        ("no list undoes another", "unconfirmed", [listing(BOB, START + 1, kept), REMOVED]),
        ("a list that a leaf signed", "bad_signature", [REMOVED, altered(REMOVED, BOB.key)]),
        ("a certificate for a list", "wrong_document_type", [REMOVED, kept.text]),
        ("a list of 17", "too_large", [REMOVED, listing(BOB, START, *[kept] * 17)]),
    ]:
        expected = replace(EXPECTED, retirements=lists)
        (s := file.case(name)).check(code, "verify_consent", record=saved, expected=expected)
        if code:
            s.detailed(position=2)

    s = file.case("the root confirms an approval, and so its twin")
    (proved,) = confirmed(s, [saved])
    s.call("verify_consent", record=proved, expected=replace(knowing, least="person"))
    proof = "~" + json.loads(proved)["approvals"][1].partition("~")[2]
    s.call("verify_consent", record=with_bobs(approval(P256.twin) + proof), expected=knowing)
    other = with_bobs(approval(PLAIN) + proof)
    s.refuse("wrong_confirmation", "verify_consent", record=other, expected=EXPECTED)

    by_bob, later = by_root(BOB, PERSON), replace(PERSON, version=4)
    for name, statements, if_unknown in [
        ("a withdrawal", [taken_back(P256)], "withdrawals"),
        ("a revision that amends nothing", [approval(P256, later)], "withdrawals"),
        ("an amendment", [approval(P256, later, 3), by_root(ALICE, later, 3)], "replaced_by"),
    ]:
        s = file.case(f"with a retired key, {name} only contests")
        for expected, outcome in (EXPECTED, if_unknown), (knowing, "stands contested_by"):
            given = s.call("verify_consent", record=with_bobs(by_bob), expected=expected)
            stands(s, given, statements, outcome)
    s = file.case("a retired withdrawal voids a host's approval")
    given = s.call("verify_consent", record=with_bobs(by_host(BOB), TERMS), expected=knowing)
    stands(s, given, [taken_back(P256, TERMS)], "withdrawals")

    s = file.case("the root confirms a withdrawal")
    (proved,) = confirmed(s, [with_bobs(by_bob, withdrawals=[taken_back(P256)])])
    stands(s, s.call("verify_consent", record=proved, expected=knowing), [], "withdrawals")
    given = s.call("verify_consent", record=with_bobs(by_bob), expected=knowing)
    proof = "~" + json.loads(proved)["withdrawals"][0].partition("~")[2]
    stands(s, given, [taken_back(P256.twin) + proof], "withdrawals")
    for code, text in ("wrong_confirmation", taken_back(PLAIN)), ("malformed", withdrawal(BOB)):
        s.refuse(code, "consent_standing", consent=given, withdrawals=[text + proof])
    return file


def confirmed(s: Script, documents: list[str]) -> list[str]:
    request = s.call("confirmation_request", root=BOB.root, documents=documents)
    signature = Wallet(START, BOB.root_key, "Bob").sign(START, request)
    signed = {"request": request, "signature": signature}
    return list(s.call("attach_confirmation", **signed, documents=documents))
