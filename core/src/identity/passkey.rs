//! Roots derived from a passkey, so that no copy of the key is stored.

use crate::crypto::{Digest, SigningKey, hkdf};
use crate::error::{ErrorCode, Result};

const MAX_LABEL: usize = 64;

/// The input to give WebAuthn's `prf` extension, as `eval.first`.
pub fn passkey_salt() -> Vec<u8> {
    Digest::of(b"handfast/1 passkey").as_bytes().to_vec()
}

/// The root key for a passkey's PRF output. Each label gives an unrelated identity.
///
/// A label is ASCII. Its case and spacing do not matter, so typing it again finds the same root.
pub fn passkey_root(prf: &[u8], label: &str) -> Result<SigningKey> {
    let label = label.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    let printable = label.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if !printable || !(1..=MAX_LABEL).contains(&label.len()) {
        return Err(ErrorCode::INVALID_ARGUMENT.because("a label must be 1 to 64 ASCII characters"));
    }
    derive(prf, &[b"handfast/1 root ", label.as_bytes()].concat())
}

pub(crate) fn derive(prf: &[u8], info: &[u8]) -> Result<SigningKey> {
    if prf.len() != 32 {
        return Err(ErrorCode::INVALID_ARGUMENT.because("a passkey's PRF output must be 32 bytes"));
    }
    Ok(SigningKey::from(*hkdf(&[], prf, info).bytes()))
}
