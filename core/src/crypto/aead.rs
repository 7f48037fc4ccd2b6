//! ChaCha20-Poly1305, from `ring` where it is enabled and from `chacha20poly1305` elsewhere.

#[cfg(not(all(feature = "ring", not(target_family = "wasm"))))]
use handfast_cipher as backend;

use crate::error::{ErrorCode, Result};

pub(crate) const TAG: usize = 16;

pub(crate) type Nonce = [u8; 12];

/// Encrypts `buffer[from..]` in place and appends the tag.
pub(crate) fn seal(key: &[u8; 32], nonce: &Nonce, bound: &[u8], buffer: &mut Vec<u8>, from: usize) {
    let plain = buffer.get_mut(from..).unwrap_or_default();
    match backend::seal(key, nonce, bound, plain) {
        Some(tag) => buffer.extend_from_slice(&tag),
        // Only input over 256 GiB is refused. Even then, no plaintext may go out.
        None => buffer.truncate(from),
    }
}

/// Decrypts ciphertext and its tag, or refuses with `bad_tag`.
pub(crate) fn open(key: &[u8; 32], nonce: &Nonce, bound: &[u8], sealed: &[u8]) -> Result<Vec<u8>> {
    let mut plain = Vec::new();
    open_onto(key, nonce, bound, sealed, &mut plain).map(|()| plain)
}

/// As [`open`], onto the end of `buffer`. After a refusal, discard the buffer.
pub(crate) fn open_onto(
    key: &[u8; 32],
    nonce: &Nonce,
    bound: &[u8],
    sealed: &[u8],
    buffer: &mut Vec<u8>,
) -> Result<()> {
    let (cipher, tag) = sealed.split_last_chunk().ok_or(ErrorCode::MALFORMED)?;
    let from = buffer.len();
    buffer.extend_from_slice(cipher);
    let text = buffer.get_mut(from..).unwrap_or_default();
    Ok(backend::open(key, nonce, bound, text, tag).ok_or(ErrorCode::BAD_TAG)?)
}

#[cfg(all(feature = "ring", not(target_family = "wasm")))]
mod backend {
    use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

    pub fn seal(key: &[u8; 32], nonce: &[u8; 12], ad: &[u8], data: &mut [u8]) -> Option<[u8; 16]> {
        let nonce = Nonce::assume_unique_for_key(*nonce);
        let cipher = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).ok()?);
        let tag = cipher.seal_in_place_separate_tag(nonce, Aad::from(ad), data).ok()?;
        tag.as_ref().try_into().ok()
    }

    pub fn open(
        key: &[u8; 32],
        nonce: &[u8; 12],
        ad: &[u8],
        data: &mut [u8],
        tag: &[u8; 16],
    ) -> Option<()> {
        let (nonce, ad) = (Nonce::assume_unique_for_key(*nonce), Aad::from(ad));
        let cipher = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).ok()?);
        cipher.open_in_place_separate_tag(nonce, ad, (*tag).into(), data, 0..).ok().map(drop)
    }
}
