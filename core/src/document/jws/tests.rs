//! What the public API cannot reach: RFC 8037's vectors, and headers with more members.

use super::{Unsigned, Unverified};
use crate::ErrorCode;
use crate::crypto::SigningKey;
use crate::document::{Fields, FromField, Jwk, Object, ToField};

#[test]
fn rfc_8037_appendix_a() {
    let Some(vectors) = testkit::reference::reference_json("jose/rfc8037-appendix-a.json") else {
        return;
    };
    let text = |pointer| vectors.pointer(pointer).unwrap().as_str().unwrap();
    let seed: [u8; 32] = hex::FromHex::from_hex(text("/private_key_hex")).unwrap();
    let key = SigningKey::from(seed);
    let jwk = Jwk(key.public_key());

    assert_eq!(jwk.0.to_string(), text("/public_key_hex"));
    assert_eq!(jwk.to_field().unwrap(), text("/thumbprint/canonical_json"));
    assert_eq!(jwk.thumbprint(), text("/thumbprint/base64url"));
    assert_eq!(Jwk::from_field(&vectors["public_jwk"].to_string()), Ok(jwk));
    let private = Jwk::from_field(&vectors["private_jwk"].to_string());
    assert_eq!(private.unwrap_err().code(), ErrorCode::UNKNOWN_MEMBER);

    let compact = Unsigned(text("/jws/signing_input").into()).sign(&key);
    assert_eq!(compact, text("/jws/compact"));
    let untyped = Unverified::parse(&compact, &["JWT"]).err().unwrap();
    assert_eq!(untyped.code(), ErrorCode::WRONG_DOCUMENT_TYPE);
}

#[test]
fn a_header_can_carry_its_key() {
    let key = SigningKey::from([1; 32]);
    let header = Object::new().with("jwk", &Jwk(key.public_key()));
    let claims = Object::new().with("outer", &Object::new().with("inner", &vec![1_u32, 2]));
    let proof = Unsigned::with_header("dpop+jwt", header, &claims).unwrap().sign(&key);

    let mut jws = Unverified::parse(&proof, &["dpop+jwt"]).unwrap();
    let Jwk(signer) = jws.header.get("jwk").unwrap();
    let mut outer: Fields = jws.claims.get("outer").unwrap();
    assert_eq!(outer.get("inner"), Ok(vec![1_u32, 2]));
    assert_eq!((signer, jws.verify(&signer)), (key.public_key(), Ok(())));
}

#[test]
fn nothing_is_signed_that_a_reader_would_refuse() {
    let refusal = |value: &dyn ToField| {
        Unsigned::new("x", &Object::new().with("a", value)).err().unwrap().code()
    };
    assert_eq!(refusal(&(1_u64 << 53)), ErrorCode::INVALID_ARGUMENT);
    let long = "a".repeat(800_000);
    assert_eq!(refusal(&long), ErrorCode::TOO_LARGE);
}
