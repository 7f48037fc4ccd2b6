//! Other programs accept our documents. `make test-delegation` sets them up and runs this.

use std::process::Command;
use std::time::SystemTime;

use handfast::grant::{Narrowing, attenuate_grant, issue_grant, prove_request};
use testkit::grants::*;
use testkit::signers::Signer;

fn stock(arguments: &[&str]) -> String {
    let output = Command::new("node")
        .arg("tests/delegation/stock/check.mjs")
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Node and its packages"]
fn jose_verifies_a_grant_against_our_key_set() {
    let now = SystemTime::now().into();
    let [bob, eve] = [2, 5].map(|number| Signer::with_leaf(number, now));
    let first = issue_grant(now, seed(0), &bob.key, bob.root, key(11).public_key(), &scope(), HOUR)
        .unwrap();
    let grant = attenuate_grant(
        now,
        seed(1),
        &key(11),
        &first,
        key(12).public_key(),
        &Narrowing::default(),
    )
    .unwrap();
    let [bobs, eves] = [&bob, &eve].map(|person| publish(now, person, &listing(person)).jwks);
    assert_eq!(stock(&["grant", &grant, &bobs]), bob.root.to_string());
    assert_eq!(
        stock(&["grant", &grant, &eves]),
        "refused: no applicable key found in the JSON Web Key Set"
    );
}

#[test]
#[ignore = "needs Node and its packages"]
fn oauth4webapi_accepts_our_proof() {
    let token = stock(&["token", &key(11).public_key().to_string()]);
    let check = |holder, method| {
        let sent =
            prove_request(SystemTime::now().into(), seed(0), &key(holder), Some(&token), request())
                .unwrap();
        stock(&["proof", method, &sent.url, &sent.headers[0].value, &sent.headers[1].value])
    };
    assert_eq!(check(11, "POST"), "accepted");
    assert_eq!(check(11, "PUT"), "refused: DPoP Proof htm mismatch");
    assert_eq!(check(12, "POST"), "refused: JWT Access Token confirmation mismatch");
}

#[test]
#[ignore = "needs Node and its packages"]
fn oauth4webapis_proof_is_accepted_where_there_is_no_body() {
    use handfast::grant::{HttpHeader, HttpRequest, verify_request};

    let url = "https://docs.example.com/plan?v=2";
    let headers = [("Authorization", "DPoP token".into()), ("DPoP", stock(&["sign", "POST", url]))];
    let headers = headers.map(|(name, value)| HttpHeader { name: name.into(), value }).into();
    let request = HttpRequest { method: "POST".into(), url: url.into(), headers, body: Vec::new() };
    let now = SystemTime::now().into();
    verify_request(now, &request).unwrap();
    let error = verify_request(now, &HttpRequest { body: b"{}".into(), ..request }).unwrap_err();
    assert_eq!(error.code(), handfast::ErrorCode::PROOF_MISMATCH);
    assert_eq!(error.details().reason.as_deref(), Some("bh"));
}
