//! X-Wing: X25519 with ML-KEM-768.

use x_wing::{Decapsulate, DecapsulationKey, Decapsulator, EncapsulationKey, KeyExport};

use super::Secret;
use crate::error::{ErrorCode, Result};

pub(crate) type PublicKey = [u8; x_wing::ENCAPSULATION_KEY_SIZE];
pub(crate) type Ciphertext = [u8; x_wing::CIPHERTEXT_SIZE];

pub(crate) fn public_key(seed: &Secret) -> PublicKey {
    DecapsulationKey::from(*seed.bytes()).encapsulation_key().to_bytes().into()
}

/// Refuses, as `malformed`, a key that fails the modulus check of FIPS 203.
pub(crate) fn encapsulate(key: &PublicKey, entropy: &[u8; 64]) -> Result<(Ciphertext, Secret)> {
    let key = EncapsulationKey::try_from(key.as_slice()).map_err(|_| ErrorCode::MALFORMED)?;
    let (ciphertext, shared) = key.encapsulate_deterministic(entropy.into());
    Ok((ciphertext.into(), Secret::new(shared.into())))
}

pub(crate) fn decapsulate(seed: &Secret, ciphertext: &Ciphertext) -> Secret {
    Secret::new(DecapsulationKey::from(*seed.bytes()).decapsulate(ciphertext.into()).into())
}
