//! SPAKE2 as python-spake2 defines it, with the subgroup check that the `spake2` crate leaves out.

use std::convert::Infallible;

use curve25519_dalek::edwards::CompressedEdwardsY;
use rand_core::{TryCryptoRng, TryRng};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use zeroize::Zeroizing;

use super::Secret;
use crate::error::{ErrorCode, Result};

pub(crate) type Point = [u8; 32];

/// One side of an exchange. The crate's state cannot be stored, so it is rebuilt from the entropy.
pub(crate) struct Exchange {
    state: Spake2<Ed25519Group>,
    peer_side: u8,
    pub point: Point,
}

impl Exchange {
    /// Side A. The scalar is `entropy`, little-endian, reduced modulo the group order.
    pub fn initiator(password: &[u8], entropy: &[u8; 64]) -> Self {
        let (password, none) = (Password::new(password), Identity::new(b""));
        Self::new(Spake2::start_a_with_rng(&password, &none, &none, Fixed(entropy)), b'B')
    }

    /// Side B.
    pub fn responder(password: &[u8], entropy: &[u8; 64]) -> Self {
        let (password, none) = (Password::new(password), Identity::new(b""));
        Self::new(Spake2::start_b_with_rng(&password, &none, &none, Fixed(entropy)), b'A')
    }

    fn new((state, message): (Spake2<Ed25519Group>, Vec<u8>), peer_side: u8) -> Self {
        Self { state, peer_side, point: *message.last_chunk().unwrap_or(&[0; 32]) }
    }

    /// The shared key, or `bad_point` unless `peer` is the one encoding of a point of prime order.
    pub fn finish(self, peer: &Point) -> Result<Secret> {
        let encoded = CompressedEdwardsY(*peer);
        encoded
            .decompress()
            .filter(|p| p.compress() == encoded && p.is_torsion_free() && !p.is_small_order())
            .ok_or(ErrorCode::BAD_POINT)?;
        let message = [&[self.peer_side], peer.as_slice()].concat();
        let key = Zeroizing::new(self.state.finish(&message).map_err(|_| ErrorCode::BAD_POINT)?);
        Ok(Secret::new(*key.first_chunk().ok_or(ErrorCode::INTERNAL)?))
    }
}

/// Hands the crate the 64 bytes that it draws for its scalar.
struct Fixed<'a>(&'a [u8; 64]);

impl TryRng for Fixed<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> std::result::Result<u32, Infallible> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> std::result::Result<u64, Infallible> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> std::result::Result<(), Infallible> {
        out.iter_mut().zip(self.0).for_each(|(out, byte)| *out = *byte);
        Ok(())
    }
}

impl TryCryptoRng for Fixed<'_> {}
