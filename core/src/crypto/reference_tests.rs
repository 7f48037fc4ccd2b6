//! Other projects' vectors for the primitives that the public API does not expose.

use base64ct::{Base64UrlUnpadded, Encoding};
use curve25519_dalek::constants::EIGHT_TORSION;
use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::{EdwardsPoint, Scalar};
use serde_json::Value;
use testkit::reference::reference_json;

use super::pake::{Exchange, Point};
use super::{Digest, Secret, kem};
use crate::ErrorCode;
use crate::identity::passkey;
use crate::wire::Codec;

const SPAKE2: &str = "spake2/python-spake2-compat.json";

#[test]
fn x_wing_matches_the_draft() {
    let Some(file) = reference_json("xwing/xwing-kem.json") else { return };
    let cases = file.as_array().unwrap();
    assert_eq!(cases.len(), 3);
    for case in cases {
        let seed = Secret::new(array(&case["sk"]));
        assert_eq!(case["sk"], case["seed"]);
        let key = kem::PrivateKey::new(seed);
        assert_eq!(key.public_key(), array(&case["pk"]));
        let (ciphertext, sent) =
            kem::encapsulate(&array(&case["pk"]), &array(&case["eseed"])).unwrap();
        assert_eq!(ciphertext, array(&case["ct"]));
        assert_eq!(sent.bytes(), &array(&case["ss"]));
        assert_eq!(key.decapsulate(&ciphertext), sent);
    }
}

#[test]
fn spake2_matches_the_python_exchange() {
    let Some(file) = reference_json(SPAKE2) else { return };
    let case = &file["asymmetric"];
    let password = case["password"].as_str().unwrap().as_bytes();
    // python-spake2 reads its entropy as big-endian.
    let [entropy_a, entropy_b] = ["a", "b"].map(|side| {
        let mut entropy: [u8; 64] = array(&case[side]["entropy_hex"]);
        entropy.reverse();
        entropy
    });
    let (a, b) =
        (Exchange::initiator(password, &entropy_a), Exchange::responder(password, &entropy_b));
    let (point_a, point_b) = (a.point, b.point);
    assert_eq!([b"A".as_slice(), &point_a].concat(), bytes(&case["a"]["message_hex"]));
    assert_eq!([b"B".as_slice(), &point_b].concat(), bytes(&case["b"]["message_hex"]));
    assert_eq!(a.finish(&point_b).unwrap().bytes(), &array(&case["key_hex"]));
    assert_eq!(b.finish(&point_a).unwrap().bytes(), &array(&case["key_hex"]));
}

/// With a zero scalar, a side's point is its password's scalar times a fixed point. Dividing by the
/// published scalar must therefore give that same point for every password.
#[test]
fn spake2_hashes_passwords_to_the_published_scalars() {
    let Some(file) = reference_json(SPAKE2) else { return };
    let cases = file["password_to_scalar"].as_array().unwrap();
    let blinds = cases.iter().map(|case| {
        let scalar = Scalar::from_canonical_bytes(array(&case["bytes_hex"])).unwrap();
        decode(Exchange::initiator(&bytes(&case["pw_hex"]), &[0; 64]).point) * scalar.invert()
    });
    let [first, second] = blinds.collect::<Vec<_>>().try_into().unwrap();
    assert_eq!(first, second);
    assert!(!first.is_small_order());
}

#[test]
fn spake2_reads_scalars_in_the_published_byte_order() {
    let Some(file) = reference_json(SPAKE2) else { return };
    let cases = file["scalar_to_bytes"].as_array().unwrap();
    assert_eq!(cases.len(), 2);
    let point = |entropy: &[u8; 64]| decode(Exchange::initiator(b"password", entropy).point);
    for case in cases {
        let entropy = [bytes(&case["bytes_hex"]), vec![0; 32]].concat().try_into().unwrap();
        let scalar = Scalar::from(case["scalar"].as_u64().unwrap());
        assert_eq!(point(&entropy) - point(&[0; 64]), EdwardsPoint::mul_base(&scalar));
    }
}

#[test]
fn passkey_derivations_match_hdtp() {
    let Some(file) = reference_json("hdtp/certificates-and-chains.json") else { return };
    let cases = file["derivation"].as_array().unwrap();
    assert_eq!(cases.len(), 3);
    let base64 = |value: &Value| Base64UrlUnpadded::decode_vec(value.as_str().unwrap()).unwrap();
    for case in cases {
        let info = case["info"].as_str().unwrap().as_bytes();
        let key = passkey::derive(&base64(&case["prf"]), info).unwrap();
        assert_eq!(key.to_wire(), base64(&case["seed"]));
        assert_eq!(base64(&case["salt"]), Digest::of(b"hdtp/vault/1").as_bytes());
        if !case["spki"].is_null() {
            assert!(base64(&case["spki"]).ends_with(key.public_key().as_bytes()));
        }
    }
}

#[test]
fn spake2_refuses_each_small_order_point() {
    for torsion in EIGHT_TORSION {
        assert_bad_point(torsion.compress().0);
    }
}

#[test]
fn spake2_refuses_each_mixed_order_point() {
    let honest = Exchange::responder(b"password", &[2; 64]).point;
    assert!(Exchange::initiator(b"password", &[1; 64]).finish(&honest).is_ok());
    for torsion in &EIGHT_TORSION[1..] {
        assert_bad_point((decode(honest) + torsion).compress().0);
    }
}

#[test]
fn spake2_refuses_each_non_canonical_point() {
    let encoding = |first, middle, last| {
        let mut point = [middle; 32];
        (point[0], point[31]) = (first, last);
        point
    };
    // Every y from the field's prime to 2^255 - 1, with either sign.
    for first in 0xed..=0xff {
        assert_bad_point(encoding(first, 0xff, 0x7f));
        assert_bad_point(encoding(first, 0xff, 0xff));
    }
    // The two points whose x is zero, marked as negative.
    assert_bad_point(encoding(0x01, 0x00, 0x80));
    assert_bad_point(encoding(0xec, 0xff, 0xff));
    // No point has y = 2.
    assert_bad_point(encoding(0x02, 0x00, 0x00));
}

fn assert_bad_point(point: Point) {
    for side in [Exchange::initiator, Exchange::responder] {
        let error = side(b"password", &[1; 64]).finish(&point).unwrap_err();
        assert_eq!(error.code(), ErrorCode::BAD_POINT, "{}", hex::encode(point));
    }
}

fn decode(point: Point) -> EdwardsPoint {
    CompressedEdwardsY(point).decompress().unwrap()
}

fn bytes(hex: &Value) -> Vec<u8> {
    hex::decode(hex.as_str().unwrap()).unwrap()
}

fn array<const N: usize>(hex: &Value) -> [u8; N] {
    bytes(hex).try_into().unwrap()
}
