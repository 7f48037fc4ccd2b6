//! The spec's derivations, for one who holds the keys.

use std::collections::BTreeMap;

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use ring::hkdf::{HKDF_SHA256, Salt};

use super::party::Saved;

pub type Key = [u8; 32];
pub type Records = BTreeMap<String, Vec<u8>>;

const HEAD: &str = "head";
/// The bytes at the start of the head that salt the other records' keys.
const IDENTITY: usize = 48;

/// The plain form of each record but the audit log's.
pub fn open_store(Saved { store, store_key, .. }: &Saved) -> Records {
    let unseal = |key: Key, name: &str| {
        let (salt, rest) = store[name][1..].split_first_chunk().unwrap();
        open(&prf(&key, salt), &rest[..12], name.as_bytes(), &rest[12..]).unwrap()
    };
    let head = unseal(kdf(&[], store_key, HEAD), HEAD);
    let key = kdf(&head[..IDENTITY], store_key, "record");
    let names = store.keys().filter(|name| *name != HEAD && !is_audit_entry(name));
    names.map(|name| (name.clone(), unseal(key, name))).chain([(HEAD.into(), head)]).collect()
}

/// Seals any records, and ends the head with their sum.
pub fn seal_store(store_key: &Key, plain: &Records) -> Records {
    let wrap = |key: &Key, name: &str, plain: &[u8]| {
        let sealed = seal(&prf(key, &[0; 16]), &[0; 12], name.as_bytes(), plain);
        (name.to_owned(), [&[1][..], &[0; 28], &sealed].concat())
    };
    let mut head = plain.get(HEAD).cloned().unwrap_or_default();
    let identity = head.get(..IDENTITY).unwrap_or_default();
    let [key, mark_key] = ["record", "set"].map(|label| kdf(identity, store_key, label));
    let others = plain.iter().filter(|(name, _)| *name != HEAD);
    let mut store: Records = others.map(|(name, plain)| wrap(&key, name, plain)).collect();

    let summed = store.iter().filter(|(name, _)| !name.starts_with("log/"));
    let marks = summed.map(|(_, value)| prf(&mark_key, value.last_chunk().unwrap()));
    let sum = marks.fold(0, |sum, mark| sum ^ u128::from_be_bytes(*mark.first_chunk().unwrap()));
    if let Some(end) = head.last_chunk_mut() {
        *end = sum.to_be_bytes();
    }
    store.extend([wrap(&kdf(&[], store_key, HEAD), HEAD, &head)]);
    store
}

fn is_audit_entry(name: &str) -> bool {
    name.starts_with("log/") && !name.starts_with("log/.")
}

pub fn kdf(salt: &[u8], key: &[u8], label: &str) -> Key {
    let (secret, mut output) = (Salt::new(HKDF_SHA256, salt).extract(key), [0; 32]);
    let info = [b"handfast/1 ", label.as_bytes()];
    secret.expand(&info, HKDF_SHA256).unwrap().fill(&mut output).unwrap();
    output
}

/// What a leaf signs, to sign these bytes under this label.
pub fn statement(label: &str, bytes: &[u8]) -> Vec<u8> {
    let hash = handfast::crypto::Digest::of(bytes);
    [format!("handfast/1 {label}\0").as_bytes(), hash.as_bytes()].concat()
}

pub fn seal(key: &Key, nonce: &[u8], bound: &[u8], plain: &[u8]) -> Vec<u8> {
    let ((cipher, nonce), mut bytes) = (cipher(key, nonce), plain.to_vec());
    cipher.seal_in_place_append_tag(nonce, Aad::from(bound), &mut bytes).unwrap();
    bytes
}

pub fn open(key: &Key, nonce: &[u8], bound: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (cipher, nonce) = cipher(key, nonce);
    cipher.open_in_place(nonce, Aad::from(bound), &mut sealed.to_vec()).ok().map(|it| it.to_vec())
}

fn cipher(key: &Key, nonce: &[u8]) -> (LessSafeKey, Nonce) {
    let key = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).unwrap());
    (key, Nonce::try_assume_unique_for_key(nonce).unwrap())
}

fn prf(key: &Key, input: &[u8; 16]) -> Key {
    chacha20::hchacha::<chacha20::R20>(key.into(), input.into()).into()
}
