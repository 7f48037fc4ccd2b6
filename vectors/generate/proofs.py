"""proofs.md: proving, verifying and authorising HTTP requests. Bob holds Alice's grant."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.codec import SECOND
from vectors.protocol.documents import Document
from vectors.protocol.proofs import IDENTITIES, Header, Request, prove_request

from .forged import altered, reheaded
from .grants import FIRST, NOW, SECOND_LINK, SEED, with_verifier
from .people import ALICE, BOB, MALLORY
from .script import START, Args, File, Script

URL = "https://alice.example/docs/plan"
PLAIN = Request("PUT", URL + "?v=2", [Header("Accept", "*/*")], b'{"text":{"sub":1}}')
PROVED = prove_request(START, SEED, BOB.key, FIRST, PLAIN)
ACCEPT, GRANT, PROOF = PROVED.headers


def files() -> Iterator[File[Script]]:
    file = File("request-proofs", "DPoP proofs that bind a whole request.", with_verifier())
    proving(file)
    verifying(file)
    authorising(file)
    yield file


def proving(file: File[Script]) -> None:
    for name, grant, request in [
        ("with a grant, a query and a body", f"\ufeff{FIRST}\n", PLAIN),
        ("only a key", None, Request("GET", "http://localhost:8080/")),
        ("an empty query", None, Request("GET", URL + "?")),
    ]:
        s = file.case(name)
        proved = s.call("prove_request", seed=SEED, key=BOB.key, grant=grant, request=request)
        s.call("verify_request", request=proved)
        s.derived = {"claims": Document.read(proved.headers[-1].value).claims}

    def refuse(name: str, code: str, request: Request, grant: str | None = None) -> None:
        file.case(name).refuse(
            code, "prove_request", seed=SEED, key=BOB.key, grant=grant, request=request
        )

    refuse("a method in lower case", "invalid_argument", Request("get", URL))
    refuse("a fragment", "invalid_argument", Request("GET", URL + "#a"))
    refuse("a relative URL", "invalid_argument", Request("GET", "/docs"))
    refuse("a header already there", "invalid_argument", Request("GET", URL, [Header("dpop", "a")]))
    refuse("a grant with a line break", "invalid_argument", PLAIN, "a\r\nb")
    for name in IDENTITIES:
        refuse(
            f"the header {name}",
            "identity_asserted",
            Request("GET", URL, [Header(f"X-{name.title()}", "a")]),
        )
    refuse("an identity in the query", "identity_asserted", Request("GET", URL + "?a=1&user_id"))
    body = b'\xef\xbb\xbf {"a":[{"b":"}"}],"\\u0073ub":1,'
    refuse("an identity in a broken body", "identity_asserted", Request("POST", URL, body=body))


def verifying(file: File[Script]) -> None:
    def headers(*given: Header) -> Request:
        return replace(PROVED, headers=given)

    def claims(key: bytes = BOB.key, **changes: Any) -> Request:
        return headers(GRANT, Header("DPoP", altered(PROOF.value, key, **changes)))

    s = file.case("headers in another case and order")
    s.call(
        "verify_request",
        request=headers(Header("dpop", PROOF.value), Header("AUTHORIZATION", f"dpop {FIRST}")),
    )
    s = file.case("the edges of the minute")
    for good, bad in (START - 60 * SECOND, -1), (START + 61 * SECOND - 1, 1):
        s.unpinned("verify_request", now=good, request=PROVED)
        s.refuse("proof_expired", "verify_request", now=good + bad, request=PROVED)
    for name, code, request in [
        ("an identity and no proof", "identity_asserted", headers(Header("Remote-User", "bob"))),
        ("no proof", "proof_required", headers(GRANT)),
        ("two proofs", "proof_required", headers(PROOF, PROOF)),
        ("two grants", "proof_required", headers(GRANT, GRANT, PROOF)),
        (
            "a bearer token",
            "proof_required",
            headers(Header("Authorization", f"Bearer {FIRST}"), PROOF),
        ),
        ("a grant as the proof", "wrong_document_type", headers(Header("DPoP", FIRST))),
        ("no key", "malformed", headers(Header("DPoP", reheaded(PROOF.value, BOB.key, jwk=None)))),
        ("a stock proof with no body hash", "malformed", claims(bh=None)),
        ("a short jti", "malformed", claims(jti="a" * 15)),
        ("a subject", "identity_asserted", claims(sub="bob", nonce="a")),
        ("a nonce", "unknown_member", claims(nonce="a")),
        ("another signer", "bad_signature", claims(MALLORY.key)),
        ("another method", "proof_mismatch", replace(PROVED, method="DELETE")),
        ("another path", "proof_mismatch", replace(PROVED, url=URL + "/?v=2")),
        ("another query", "proof_mismatch", replace(PROVED, url=URL + "?v=3")),
        ("no query", "proof_mismatch", replace(PROVED, url=URL)),
        ("another body", "proof_mismatch", replace(PROVED, body=b"")),
        ("the grant removed", "proof_mismatch", headers(PROOF)),
        ("a grant that is not bound", "proof_mismatch", claims(ath=None, iat=0)),
    ]:
        file.case(name).refuse(code, "verify_request", request=request)


def authorising(file: File[Script]) -> None:
    def proved(grant: str | None = FIRST, key: bytes = BOB.key, now: int = START) -> Args:
        return {"request": prove_request(now, SEED, key, grant, PLAIN)}

    good = proved() | {"capability": "read", "resource": "docs/plan/v2"}
    s = file.case("a proof is spent only by success")
    s.refuse(
        "not_granted", "grant_verifier.authorize", "verifier", **good | {"capability": "write"}
    )
    s.call("grant_verifier.authorize", "verifier", **good)
    s.refuse("replayed", "grant_verifier.authorize", "verifier", **good)
    for name, code, changes in [
        ("a resource that is no path", "unsafe_path", {"resource": "docs/plan/../keys"}),
        ("a key with no grant", "proof_required", proved(None)),
        ("an expired grant", "grant_expired", proved(altered(FIRST, ALICE.key, iat=0, exp=1))),
        ("a copied grant", "wrong_holder", proved(key=MALLORY.key)),
        ("an earlier holder", "wrong_holder", proved(f"{FIRST}~{SECOND_LINK}")),
        ("a resource that is not covered", "not_granted", {"resource": "docs/plans"}),
        ("a proof older than the verifier", "proof_expired", proved(now=(NOW - 1) * SECOND)),
        ("a limit on uses", "uses_not_counted", proved(altered(FIRST, ALICE.key, uses=1))),
    ]:
        file.case(name).refuse(code, "grant_verifier.authorize", "verifier", **good | changes)
