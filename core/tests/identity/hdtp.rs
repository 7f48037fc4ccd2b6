//! The HDTP 1.0 chain and newest-leaf vectors, apart from those that need P-256.

use base64ct::{Base64UrlUnpadded, Encoding};
use handfast::crypto::{Digest, PublicKey, SigningKey};
use handfast::identity::{Chain, Pin, RootCertificate, RootId, Succession, verify_chain};
use handfast::{ErrorCode, Timestamp};
use serde_json::Value;
use testkit::reference::reference_json;
use x509_cert::Certificate;
use x509_cert::der::{Decode, Encode};

const FILE: &str = "hdtp/certificates-and-chains.json";

#[test]
fn each_chain_is_accepted_or_refused_by_the_published_rule() {
    let Some(file) = reference_json(FILE) else { return };
    let needs_p256 = file["legend"]["needs_p256"].as_array().unwrap();
    let mut ran = 0;
    for case in file["chain_cases"].as_array().unwrap() {
        let names = case["chain"].as_array().unwrap();
        let chain: Vec<_> = names.iter().map(|name| der(&file, name.as_str().unwrap())).collect();
        let now: jiff::Timestamp = case["now"].as_str().unwrap().parse().unwrap();
        let result = verify_chain(
            Timestamp::from_secs(now.as_second().try_into().unwrap()),
            &chain,
            case["expected_root"].as_str().map(|fingerprint| root_named(&file, fingerprint)),
            case["expected_endpoint"].as_str(),
        );
        let code = result.err().map(|error| error.code());
        if needs_p256.contains(&case["name"]) {
            assert_eq!(code, Some(ErrorCode::CERTIFICATE_PROFILE), "{}", case["name"]);
        } else {
            assert_eq!(code.is_none(), case["expect"] == "accept", "{}", case["name"]);
            assert_eq!(code.map(rule), case["rule"].as_u64(), "{}", case["name"]);
            ran += 1;
        }
    }
    assert_eq!(ran, 8);
}

#[test]
fn the_newest_leaf_wins_as_published() {
    let Some(file) = reference_json(FILE) else { return };
    let cases = file["newest_leaf_cases"].as_array().unwrap();
    assert_eq!(cases.len(), 4);
    for case in cases {
        let [pinned, presented] =
            ["pinned", "presented"].map(|side| unchecked_pin(&file, case[side].as_str().unwrap()));
        let outcome = match pinned.compare(&presented).map_err(|error| error.code()) {
            Ok(Succession::Same) => "same",
            Ok(Succession::Renewed) => "newer",
            Err(ErrorCode::LEAF_SUPERSEDED) => "superseded",
            Err(ErrorCode::LEAF_CONFLICT) => "conflict",
            other => panic!("{case}: {other:?}"),
        };
        assert_eq!(outcome, case["expect"]);
    }
}

#[test]
fn each_leaf_reads_as_a_general_parser_reads_it_and_matches_its_key() {
    let Some(file) = reference_json(FILE) else { return };
    for name in ["leaf_a", "leaf_a_next"] {
        let chain = Chain::from_der(&der(&file, name), &der(&file, "root_a")).unwrap();
        assert_eq!(chain.pin(), unchecked_pin(&file, name));
        let pkcs8 = hex::decode(file["leaf_keys_pkcs8_hex"][name].as_str().unwrap()).unwrap();
        assert_eq!(chain.leaf_key(), SigningKey::from(*pkcs8.last_chunk().unwrap()).public_key());
    }
}

fn rule(code: ErrorCode) -> u64 {
    match code {
        ErrorCode::CHAIN_LENGTH | ErrorCode::CERTIFICATE_PROFILE => 1,
        ErrorCode::ROOT_NOT_SELF_SIGNED | ErrorCode::WRONG_ROOT => 2,
        ErrorCode::WRONG_ISSUER | ErrorCode::KEY_REUSED => 3,
        ErrorCode::LEAF_LIFETIME | ErrorCode::LEAF_NOT_YET_VALID | ErrorCode::LEAF_EXPIRED => 4,
        ErrorCode::WRONG_ADDRESS => 5,
        other => panic!("{other:?} belongs to no rule"),
    }
}

fn der(file: &Value, name: &str) -> Vec<u8> {
    hex::decode(file["certificates"][name]["der_hex"].as_str().unwrap()).unwrap()
}

/// HDTP names a root by the hash of its key. The P-256 root has no id here, so any other will do.
fn root_named(file: &Value, fingerprint: &str) -> RootId {
    let der = der(file, "root_a");
    let certificate = Certificate::from_der(&der).unwrap();
    let key_info = certificate.tbs_certificate().subject_public_key_info().to_der().unwrap();
    let hash = Base64UrlUnpadded::encode_string(Digest::of(&key_info).as_bytes());
    if fingerprint == format!("sha256:{hash}") {
        RootCertificate::from_der(&der).unwrap().root()
    } else {
        SigningKey::from([1; 32]).public_key().into()
    }
}

/// These cases apply no validation, and one has a leaf that no `Chain` can hold.
fn unchecked_pin(file: &Value, name: &str) -> Pin {
    let leaf = der(file, name);
    let certificate = Certificate::from_der(&leaf).unwrap();
    let fields = certificate.tbs_certificate();
    let key = fields.subject_public_key_info().subject_public_key.raw_bytes();
    Pin {
        rank: None,
        root: RootCertificate::from_der(&der(file, "root_a")).unwrap().root(),
        leaf_key: PublicKey::from_bytes(key.try_into().unwrap()),
        leaf_hash: Digest::of(&leaf),
        address: file["chain_cases"][0]["expected_endpoint"].as_str().unwrap().parse().unwrap(),
        not_before: Timestamp::default() + fields.validity().not_before.to_unix_duration(),
        not_after: Timestamp::default() + fields.validity().not_after.to_unix_duration(),
    }
}
