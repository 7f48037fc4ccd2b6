//! The signed format is read strictly. An approval stands in for every kind of document.

use handfast::ErrorCode;
use handfast::consent::Statement;
use serde_json::{Value, json};
use testkit::signers::{Signer, forge, parts, plan, refusal, terms_among};

fn approval() -> (Signer, String) {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let approval = alice.root_approval(&terms_among(&[&alice, &bob]), &plan());
    (alice, approval)
}

fn code(document: &str) -> ErrorCode {
    refusal(Statement::open(document)).0
}

fn with(object: &Value, name: &str, value: Value) -> Value {
    let mut object = object.clone();
    object[name] = value;
    object
}

#[test]
fn a_document_is_a_plain_jws() {
    let (alice, approval) = approval();
    let [header, claims] = parts(&approval);
    assert_eq!(header, json!({"alg": "EdDSA", "typ": "handfast-root-approval-2+jws"}));
    assert_eq!(forge(&alice.root_key, &header, &claims), approval);
    assert_eq!(code(&forge(&alice.key, &header, &claims)), ErrorCode::BAD_SIGNATURE);
}

#[test]
fn no_character_can_change() {
    let (_, approval) = approval();
    for index in 0..approval.len() {
        let mut bytes = approval.clone().into_bytes();
        bytes[index] = if bytes[index] == b'B' { b'C' } else { b'B' };
        assert!(Statement::open(str::from_utf8(&bytes).unwrap()).is_err(), "at {index}");
    }
}

#[test]
fn there_is_one_encoding() {
    let (_, approval) = approval();
    let (input, _) = approval.rsplit_once('.').unwrap();
    for suffix in ["==", "\n", ".", ".AA", "AA"] {
        assert_eq!(code(&format!("{approval}{suffix}")), ErrorCode::MALFORMED, "{suffix:?}");
    }
    for document in [input, &format!("{input}."), ""] {
        assert_eq!(code(document), ErrorCode::MALFORMED);
    }
    let mut stray_bits = approval.into_bytes();
    *stray_bits.last_mut().unwrap() += 1;
    assert_eq!(code(str::from_utf8(&stray_bits).unwrap()), ErrorCode::MALFORMED);
    assert_eq!(code(&"A".repeat((1 << 20) + 1)), ErrorCode::TOO_LARGE);
}

#[test]
fn a_good_signature_does_not_excuse_a_bad_header() {
    let (alice, approval) = approval();
    let [header, claims] = parts(&approval);
    for (header, expected) in [
        (with(&header, "alg", json!("none")), ErrorCode::MALFORMED),
        (with(&header, "typ", json!("JWT")), ErrorCode::WRONG_DOCUMENT_TYPE),
        (json!({"alg": "EdDSA"}), ErrorCode::WRONG_DOCUMENT_TYPE),
        (with(&header, "crit", json!(["b64"])), ErrorCode::UNKNOWN_MEMBER),
        (json!([]), ErrorCode::MALFORMED),
    ] {
        assert_eq!(code(&forge(&alice.root_key, &header, &claims)), expected, "{header}");
    }
    let indented = format!("{header:#}");
    assert_eq!(code(&forge(&alice.root_key, &indented, &claims)), ErrorCode::NOT_CANONICAL);
}

#[test]
fn a_good_signature_does_not_excuse_bad_claims() {
    let (alice, approval) = approval();
    let [header, claims] = parts(&approval);
    let signed = |claims: &dyn ToString| code(&forge(&alice.root_key, &header, claims));
    for (name, value) in [
        ("version", json!("2")),
        ("version", json!(-2)),
        ("version", json!(2.5)),
        ("version", json!(1_u64 << 53)),
        ("root_required", json!(null)),
        ("nonce", json!("AB".repeat(16))),
        ("content", json!(claims["content"].as_str().unwrap().to_uppercase())),
        ("iss", json!(format!(" {}", alice.root))),
    ] {
        assert_eq!(signed(&with(&claims, name, value)), ErrorCode::MALFORMED, "{name}");
    }
    assert_eq!(signed(&with(&claims, "unless", json!("it rains"))), ErrorCode::UNKNOWN_MEMBER);
    assert_eq!(signed(&format!("{claims:#}")), ErrorCode::NOT_CANONICAL);
    let doubled = claims.to_string().replace(r#""version":2"#, r#""version":1,"version":2"#);
    assert_eq!(signed(&doubled), ErrorCode::DUPLICATE_KEY);
}
