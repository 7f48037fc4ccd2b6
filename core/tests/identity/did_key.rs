//! The W3C did:key vectors for Ed25519. Handfast derives no X25519 key from a root.

use base64ct::{Base64UrlUnpadded, Encoding};
use handfast::crypto::SigningKey;
use handfast::identity::RootId;
use hex::FromHex;
use testkit::reference::reference_json;

#[test]
fn each_seed_gives_its_did_and_public_key() {
    let Some(file) = reference_json("jose/did-key-ed25519-x25519.json") else { return };
    let cases = file.as_object().unwrap();
    assert_eq!(cases.len(), 5);
    for (did, case) in cases {
        let seed = <[u8; 32]>::from_hex(case["seed"].as_str().unwrap()).unwrap();
        let root = RootId::from(SigningKey::from(seed).public_key());
        assert_eq!(&root.to_string(), did);
        assert_eq!(did.parse(), Ok(root));

        let pair = &case["verificationKeyPair"];
        let key = match pair["publicKeyBase58"].as_str() {
            Some(text) => bs58::decode(text).into_vec().unwrap(),
            None => {
                Base64UrlUnpadded::decode_vec(pair["publicKeyJwk"]["x"].as_str().unwrap()).unwrap()
            }
        };
        assert_eq!(key, root.as_bytes());
    }
}
