"""proofs.md: proving, verifying and authorising HTTP requests. Bob holds Alice's grant."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.codec import SECOND
from vectors.protocol.documents import Document, attach, base64url, jwk
from vectors.protocol.proofs import IDENTITIES, Header, Request, prove_request
from vectors.protocol.suite import sign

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
        ("an identity as data", None, Request("POST", URL + "?user_id=1", body=b'{"sub":1}')),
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
    for url, sent in {
        "HTTPS://A.Example:443#a": "https://a.example/",
        "http://my_host:80?": "http://my_host/",
        "http://[::1]:443/a b/é": "http://[::1]:443/a%20b/%C3%A9",
        "https://a.example/%7e%2f%e9'[%?%41'?%3f|": "https://a.example/~%2F%E9'%5B%25?A%27?%3F%7C",
    }.items():
        s, request = file.case(f"the URL {url!a}"), Request("GET", url)
        proved = s.call("prove_request", seed=SEED, key=BOB.key, grant=None, request=request)
        assert proved.url == sent, proved.url
        s.call("verify_request", request=replace(proved, url=url))
    for url in "https://:443/", "https://b@a.example/", "https://é.example/", URL + "/%2e%2E":
        refuse(f"the URL {url!a}", "invalid_argument", Request("GET", url))
    for character in "\\\t\x85":
        refuse(f"{character!a} in a URL", "invalid_argument", Request("GET", f"{URL}#{character}"))
    refuse("a relative URL", "invalid_argument", Request("GET", "/docs"))
    refuse("a header already there", "invalid_argument", Request("GET", URL, [Header("dpop", "a")]))
    refuse("a grant with a line break", "invalid_argument", PLAIN, "a\r\nb")
    for name in IDENTITIES:
        refuse(
            f"the header {name}",
            "identity_asserted",
            Request("GET", URL, [Header(f"X-{name.title()}", "a")]),
        )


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
    key = jwk(BOB.chain.leaf.key) | {"alg": "Ed25519", "ext": True, "key_ops": ["verify"]}
    header = {"typ": "dpop+jwt", "alg": "Ed25519", "kid": "one", "jwk": key}
    stock = {
        "jti": "a" * 16,
        "htu": "https://ALICE.example:443/docs/plan",
        "htm": "GET",
        "iat": NOW,
    }
    signed = ".".join(base64url(json.dumps(part).encode()) for part in (header, stock)).encode()
    proof = Header("DPoP", attach(signed, sign(BOB.key, signed)))
    file.case("a stock library's proof").call(
        "verify_request", request=Request("GET", PLAIN.url, [proof])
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
        ("a stock proof with a body", "proof_mismatch", claims(bh=None)),
        (
            "a stock proof of another query",
            "proof_mismatch",
            replace(claims(bh=None), url=URL + "?v=3", body=b""),
        ),
        ("a body hash and no query hash", "proof_mismatch", claims(qh=None)),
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
