//! RustCrypto's ChaCha20 and SHA-256 behind functions that are not generic. Use `handfast`, not this.
//!
//! Generic code is compiled with the crate that calls it. On WebAssembly `handfast` is compiled
//! for size, which makes the cipher take two thirds longer. Here it can be compiled for speed.

#![no_std]

mod hash;
#[cfg(all(target_family = "wasm", feature = "npm"))]
mod runtime;

pub use hash::Hasher;

use chacha20::cipher::{KeyIvInit, StreamCipher};
use chacha20::{ChaCha20, R20};
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};

/// Encrypts in place with ChaCha20-Poly1305, and gives the tag.
pub fn seal(key: &[u8; 32], nonce: &[u8; 12], ad: &[u8], data: &mut [u8]) -> Option<[u8; 16]> {
    #[cfg(all(target_family = "wasm", feature = "npm"))]
    if runtime::is_faster_for(data.len()) {
        let mut tag = [0; 16];
        runtime::seal(key, nonce, ad, data, &mut tag);
        return Some(tag);
    }
    let cipher = ChaCha20Poly1305::new(key.into());
    cipher.encrypt_inout_detached(nonce.into(), ad, data.into()).ok().map(Into::into)
}

/// Decrypts in place, if the tag is right.
pub fn open(
    key: &[u8; 32],
    nonce: &[u8; 12],
    ad: &[u8],
    data: &mut [u8],
    tag: &[u8; 16],
) -> Option<()> {
    #[cfg(all(target_family = "wasm", feature = "npm"))]
    if runtime::is_faster_for(data.len()) {
        return runtime::open(key, nonce, ad, data, tag).then_some(());
    }
    let cipher = ChaCha20Poly1305::new(key.into());
    cipher.decrypt_inout_detached(nonce.into(), ad, data.into(), tag.into()).ok()
}

/// HChaCha20.
pub fn hchacha(key: &[u8; 32], input: &[u8; 16]) -> [u8; 32] {
    chacha20::hchacha::<R20>(key.into(), input.into()).into()
}

/// Overwrites `block` with the start of the keystream for a zero nonce.
pub fn keystream(key: &[u8; 32], block: &mut [u8]) {
    block.fill(0);
    ChaCha20::new(key.into(), &[0; 12].into()).apply_keystream(block);
}
