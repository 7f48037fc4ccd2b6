//! X-Wing: X25519 with ML-KEM-768, as in draft-connolly-cfrg-xwing-kem-06.

use std::sync::OnceLock;

use x_wing::{Decapsulate, DecapsulationKey, Decapsulator, EncapsulationKey, KeyExport};

use super::Secret;
use crate::error::{ErrorCode, Result};
use crate::wire::{Codec, Reader};

pub(crate) type PublicKey = [u8; x_wing::ENCAPSULATION_KEY_SIZE];
pub(crate) type Ciphertext = [u8; x_wing::CIPHERTEXT_SIZE];

/// A private key. Only its seed is stored, and it is expanded again after a load.
pub(crate) struct PrivateKey {
    seed: Secret,
    expanded: OnceLock<Box<DecapsulationKey>>,
}

impl PrivateKey {
    pub fn new(seed: Secret) -> Self {
        Self { seed, expanded: OnceLock::new() }
    }

    pub fn public_key(&self) -> PublicKey {
        self.expanded().encapsulation_key().to_bytes().into()
    }

    pub fn decapsulate(&self, ciphertext: &Ciphertext) -> Secret {
        Secret::new(self.expanded().decapsulate(ciphertext.into()).into())
    }

    fn expanded(&self) -> &DecapsulationKey {
        self.expanded.get_or_init(|| Box::new(DecapsulationKey::from(*self.seed.bytes())))
    }
}

impl Codec for PrivateKey {
    fn put(&self, out: &mut Vec<u8>) {
        self.seed.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get().map(Self::new)
    }
}

/// Refuses, as `malformed`, a key that fails the modulus check of FIPS 203.
pub(crate) fn encapsulate(key: &PublicKey, entropy: &[u8; 64]) -> Result<(Ciphertext, Secret)> {
    let key = EncapsulationKey::try_from(key.as_slice()).map_err(|_| ErrorCode::MALFORMED)?;
    let (ciphertext, shared) = key.encapsulate_deterministic(entropy.into());
    Ok((ciphertext.into(), Secret::new(shared.into())))
}
