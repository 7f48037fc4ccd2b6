//! A request is accepted once, from the grant's holder, exactly as it was signed.

use handfast::grant::*;
use handfast::{ErrorCode, Result, Timestamp};
use serde_json::json;
use testkit::grants::*;
use testkit::signers::{NOW, Signer, forge, parts, refusal};

fn world() -> (String, GrantVerifier) {
    let bob = Signer::new(2);
    (three_links(&bob), verifier(&bob))
}

fn read(verifier: &mut GrantVerifier, now: Timestamp, request: &HttpRequest) -> Result<Caller> {
    verifier.authorize(now, request, "read", "docs/plan")
}

fn header(name: &str, value: &str) -> HttpHeader {
    HttpHeader { name: name.into(), value: value.into() }
}

#[test]
fn a_grant_covers_whole_segments() {
    let (grant, mut verifier) = world();
    let request = proven(NOW, 0, 13, &grant);
    for (capability, resource, code) in [
        ("read", "docs/plan-private", ErrorCode::NOT_GRANTED),
        ("read", "docs", ErrorCode::NOT_GRANTED),
        ("read", "Docs/plan", ErrorCode::NOT_GRANTED),
        ("run", "docs/plan", ErrorCode::NOT_GRANTED),
        ("read", "docs/plan/../keys", ErrorCode::UNSAFE_PATH),
        ("read", "docs/plan/%2e%2e/keys", ErrorCode::UNSAFE_PATH),
        ("read", "docs/plan/..;/keys", ErrorCode::UNSAFE_PATH),
        ("read", r"docs/plan/x\..\..\keys", ErrorCode::UNSAFE_PATH),
    ] {
        assert_eq!(
            refusal(verifier.authorize(NOW, &request, capability, resource)).0,
            code,
            "{resource}"
        );
    }
    // None of those spent the proof.
    let caller = verifier.authorize(NOW, &request, "read", "docs/plan/v2").unwrap();
    assert_eq!(
        (caller.grant.holder, caller.grant.principal),
        (key(13).public_key(), Signer::new(2).root)
    );
}

#[test]
fn a_proof_is_remembered_for_as_long_as_it_could_be_accepted() {
    let (grant, mut verifier) = world();
    let from_a_fast_clock = proven(after(60), 0, 13, &grant);
    read(&mut verifier, NOW, &from_a_fast_clock).unwrap();
    for secs in [0, 61, 120] {
        assert_eq!(
            refusal(read(&mut verifier, after(secs), &from_a_fast_clock)).0,
            ErrorCode::REPLAYED
        );
    }
    assert_eq!(
        refusal(read(&mut verifier, after(121), &from_a_fast_clock)).0,
        ErrorCode::PROOF_EXPIRED
    );
    assert_eq!(
        refusal(read(&mut verifier, NOW, &proven(after(61), 1, 13, &grant))).0,
        ErrorCode::PROOF_EXPIRED
    );

    // Once it is forgotten, a clock that steps back does not revive it.
    read(&mut verifier, after(200), &proven(after(200), 2, 13, &grant)).unwrap();
    assert_eq!(
        refusal(read(&mut verifier, after(60), &from_a_fast_clock)).0,
        ErrorCode::PROOF_EXPIRED
    );
}

#[test]
fn a_new_verifier_refuses_proofs_from_before_it_was_made() {
    let (grant, mut verifier) = world();
    let earlier = proven(Timestamp::from_secs(NOW.as_secs() - 1), 0, 13, &grant);
    verify_request(NOW, &earlier).unwrap();
    assert_eq!(refusal(read(&mut verifier, NOW, &earlier)).0, ErrorCode::PROOF_EXPIRED);
}

#[test]
fn one_key_cannot_spend_the_id_of_another() {
    let (grant, mut verifier) = world();
    let parent = grant.rsplit_once('~').unwrap().0;
    read(&mut verifier, NOW, &proven(NOW, 0, 12, parent)).unwrap();
    read(&mut verifier, NOW, &proven(NOW, 0, 13, &grant)).unwrap();
}

#[test]
fn a_grant_is_useless_without_its_key() {
    let (grant, mut verifier) = world();
    let first = grant.split('~').next().unwrap();
    assert_eq!(
        refusal(read(&mut verifier, NOW, &proven(NOW, 0, 13, first))).0,
        ErrorCode::WRONG_HOLDER
    );

    let good = proven(NOW, 0, 13, &grant).headers;
    let bearer = header("authorization", &format!("Bearer {grant}"));
    let no_grant = prove_request(NOW, seed(0), &key(13), None, request()).unwrap();
    assert_eq!(verify_request(NOW, &no_grant).unwrap().key, key(13).public_key());
    for headers in [
        vec![bearer.clone()],
        vec![bearer, good[1].clone()],
        vec![good[0].clone()],
        [&good[..], &good[..1]].concat(),
        [&good[..], &good[1..]].concat(),
        no_grant.headers,
    ] {
        let request = HttpRequest { headers, ..request() };
        assert_eq!(refusal(read(&mut verifier, NOW, &request)).0, ErrorCode::PROOF_REQUIRED);
    }
}

#[test]
fn a_proof_binds_the_method_url_query_body_and_grant() {
    let (grant, _) = world();
    let good = proven(NOW, 0, 13, &grant);
    let at = |url: &str| HttpRequest { url: url.into(), ..good.clone() };
    let swapped = vec![header("Authorization", "DPoP other"), good.headers[1].clone()];
    for (request, claim) in [
        (HttpRequest { method: "DELETE".into(), ..good.clone() }, "htm"),
        (at("https://other.example.com/plan?v=2"), "htu"),
        (at("https://docs.example.com/plan?v=3"), "qh"),
        (at("https://docs.example.com/plan"), "qh"),
        (HttpRequest { body: Vec::new(), ..good.clone() }, "bh"),
        (HttpRequest { headers: swapped, ..good.clone() }, "ath"),
        (HttpRequest { headers: good.headers[1..].into(), ..good.clone() }, "ath"),
    ] {
        let error = verify_request(NOW, &request).unwrap_err();
        assert_eq!(
            (error.code(), error.details().reason.as_deref()),
            (ErrorCode::PROOF_MISMATCH, Some(claim))
        );
    }
    let mut changed = good.clone();
    for proof in each_byte_changed(&good.headers[1].value) {
        changed.headers[1].value = proof;
        assert!(verify_request(NOW, &changed).is_err());
    }
}

#[test]
fn a_request_that_names_its_caller_is_refused() {
    let (grant, _) = world();
    let with_body = |body: &str| HttpRequest { body: body.into(), ..request() };
    let sign = |request| prove_request(NOW, seed(0), &key(13), Some(&grant), request);
    for name in ["X-User-Id", "on_behalf_of"] {
        let asserting = HttpRequest { headers: vec![header(name, "admin")], ..request() };
        assert_eq!(refusal(sign(asserting.clone())).0, ErrorCode::IDENTITY_ASSERTED);
        let headers = [asserting.headers.clone(), proven(NOW, 0, 13, &grant).headers].concat();
        let sent_anyway = HttpRequest { headers, ..asserting };
        assert_eq!(refusal(verify_request(NOW, &sent_anyway)).0, ErrorCode::IDENTITY_ASSERTED);
    }
    let orders =
        HttpRequest { url: "https://docs.example.com/orders?user_id=7".into(), ..request() };
    for data in [orders, with_body(r#"{"principal": 1000, "actor": "Bogart"}"#)] {
        verify_request(NOW, &sign(data).unwrap()).unwrap();
    }

    let mut request = proven(NOW, 0, 13, &grant);
    let [header, mut claims] = parts(&request.headers[1].value);
    claims["sub"] = json!("bob");
    request.headers[1].value = forge(&key(13), &header, &claims);
    assert_eq!(refusal(verify_request(NOW, &request)).0, ErrorCode::IDENTITY_ASSERTED);
}

#[test]
fn a_verifier_that_cannot_count_uses_refuses_a_grant_that_limits_them() {
    let bob = Signer::new(2);
    let grant = issue(&bob, &GrantScope { uses: Some(1), ..scope() });
    let refused = read(&mut verifier(&bob), NOW, &proven(NOW, 0, 11, &grant));
    assert_eq!(refusal(refused).0, ErrorCode::USES_NOT_COUNTED);
}

#[test]
fn a_signer_names_what_is_wrong_with_a_request() {
    let sign = |grant, request| refusal(prove_request(NOW, seed(0), &key(13), grant, request)).0;
    for request in [
        HttpRequest { method: "get".into(), ..request() },
        HttpRequest { url: "/plan".into(), ..request() },
        HttpRequest { url: "https://docs.example.com/a/%2e./b".into(), ..request() },
        HttpRequest { url: "https://me@docs.example.com/".into(), ..request() },
        HttpRequest { url: "https://docs.example.com/a\r\nb".into(), ..request() },
        proven(NOW, 0, 13, "grant"),
    ] {
        assert_eq!(sign(None, request), ErrorCode::INVALID_ARGUMENT);
    }
    assert_eq!(sign(Some("a\r\nCookie: b"), request()), ErrorCode::INVALID_ARGUMENT);
}

#[test]
fn what_is_signed_is_what_any_client_sends() {
    for (typed, sent) in [
        ("HTTPS://Docs.Example.com:443", "https://docs.example.com/"),
        ("http://[::1]:80/a?#top", "http://[::1]/a"),
        (
            "https://a.example:80/é b/%7e%2f?q[]='é' 5%&r=%26",
            "https://a.example:80/%C3%A9%20b/~%2F?q%5B%5D=%27%C3%A9%27%205%25&r=%26",
        ),
    ] {
        let at = |url: &str, request| HttpRequest { url: url.into(), ..request };
        let signed = prove_request(NOW, seed(0), &key(13), None, at(typed, request())).unwrap();
        assert_eq!(signed.url, sent);
        for url in [typed, sent] {
            verify_request(NOW, &at(url, signed.clone())).unwrap();
        }
    }
}
