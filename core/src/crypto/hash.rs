//! Hashing and key derivation.

pub(crate) use handfast_cipher::Hasher;
use hkdf::Hkdf;
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest as _, Sha256};

use super::Secret;
use crate::id::id;

const DOMAIN: &[u8] = b"handfast/1 ";

id! {
    /// A SHA-256 hash.
    Digest, 32
}

impl Digest {
    /// The hash of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = Hasher::default();
        hasher.update(bytes);
        Self::from_hasher(&hasher)
    }

    /// The hash of what `hasher` has been given so far.
    pub(crate) fn from_hasher(hasher: &Hasher) -> Self {
        Self(hasher.hash())
    }

    /// The hash of the parts, joined with nothing between them.
    pub(crate) fn of_parts(parts: &[&[u8]]) -> Self {
        Self(parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }

    /// Its first 16 bytes.
    pub(crate) fn half(&self) -> [u8; 16] {
        *self.0.first_chunk().unwrap_or(&[0; 16])
    }
}

/// 32 bytes of HKDF-SHA256.
pub(crate) fn hkdf(salt: &[u8], key: &[u8], info: &[u8]) -> Secret {
    let mut output = Secret::new([0; 32]);
    // Expanding fails only beyond 255 blocks, and this is one.
    let _ = Hkdf::<Sha256>::new(Some(salt), key).expand(info, output.bytes_mut());
    output
}

/// The spec's `KDF`: HKDF with a label of this protocol.
pub(crate) fn kdf(salt: &[u8], key: &[u8], label: &str) -> Secret {
    hkdf(salt, key, &[DOMAIN, label.as_bytes()].concat())
}

/// What the spec's `Sign` covers. The space and the zero keep it from parsing as anything else.
pub(crate) fn statement(label: &str, digest: Digest) -> Vec<u8> {
    [DOMAIN, label.as_bytes(), &[0], digest.as_bytes()].concat()
}

/// HMAC-SHA256 of the parts, joined with nothing between them.
pub(crate) fn hmac(key: &Secret, parts: &[&[u8]]) -> Secret {
    // HMAC pads its key to a block anyway, and a whole block is a key that cannot be refused.
    let block = Secret::joined(&(key.clone(), Secret::new([0; 32])));
    let mac = Hmac::<Sha256>::new((&*block).into());
    Secret::new(parts.iter().fold(mac, Mac::chain_update).finalize().into_bytes().into())
}

/// HChaCha20, the keyed hash of the per-message path: it is fast with no special instructions.
pub(crate) fn prf(key: &[u8; 32], input: &[u8; 16]) -> [u8; 32] {
    handfast_cipher::hchacha(key, input)
}
