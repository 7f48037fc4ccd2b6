//! Ed25519, verified strictly.

use std::fmt;
use std::sync::LazyLock;

use curve25519_dalek::constants::EIGHT_TORSION;
use ed25519_dalek::{Signer, Verifier, VerifyingKey};

use crate::error::{ErrorCode, Result, ensure};
use crate::id::id;
use crate::wire::{Codec, Reader};

/// An Ed25519 signature.
pub type Signature = [u8; 64];

id! {
    /// An Ed25519 public key.
    PublicKey, 32
}

impl PublicKey {
    /// Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`.
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<()> {
        // The result is that of `verify_strict`, which spends a tenth of its time decoding `R`
        // to learn its order. `verify` passes only a canonical `R`, so its bytes tell as much.
        let is_valid = VerifyingKey::from_bytes(&self.0).is_ok_and(|key| {
            !key.is_weak()
                && !SMALL_ORDER.iter().any(|point| signature.starts_with(point))
                && key.verify(message, &signature.into()).is_ok()
        });
        ensure(is_valid, ErrorCode::BAD_SIGNATURE)
    }
}

static SMALL_ORDER: LazyLock<[[u8; 32]; 8]> =
    LazyLock::new(|| EIGHT_TORSION.map(|point| point.compress().0));

/// An Ed25519 private key, made from 32 random bytes. It is wiped on drop.
#[derive(Clone)]
pub struct SigningKey(Box<ed25519_dalek::SigningKey>);

impl SigningKey {
    /// The public half.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// Signs raw bytes. A root should sign through [`crate::wallet`], which shows what they mean.
    pub fn sign(&self, message: &[u8]) -> Signature {
        self.0.sign(message).to_bytes()
    }

    /// A secret for another purpose, which whoever holds this key can make again.
    pub(crate) fn derive(&self, label: &str) -> super::Secret {
        super::kdf(&[], self.0.as_bytes(), label)
    }
}

impl From<[u8; 32]> for SigningKey {
    fn from(seed: [u8; 32]) -> Self {
        Self(Box::new(ed25519_dalek::SigningKey::from_bytes(&zeroize::Zeroizing::new(seed))))
    }
}

impl Codec for SigningKey {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.as_bytes().put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get::<[u8; 32]>().map(Self::from)
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey(public: {})", self.public_key())
    }
}

#[cfg(test)]
mod tests {
    use curve25519_dalek::{EdwardsPoint, Scalar};
    use sha2::{Digest, Sha512};

    use super::*;

    /// Every key and commitment with a part of small order, signed so that the equation holds.
    #[test]
    fn verifying_agrees_with_verify_strict() {
        let points = [0u8, 7].map(Scalar::from).map(|scalar| {
            EIGHT_TORSION.map(|part| (scalar, (EdwardsPoint::mul_base(&scalar) + part).compress()))
        });
        let mut refused_commitments = std::collections::BTreeSet::new();
        for (secret, key) in points.as_flattened() {
            let reference = VerifyingKey::from_bytes(&key.0).unwrap();
            for (nonce, commitment) in points.as_flattened() {
                let signed = (0..64u8).find_map(|message| {
                    let hash = Sha512::digest([&commitment.0[..], &key.0, &[message]].concat());
                    let response = nonce + Scalar::from_bytes_mod_order_wide(&hash.into()) * secret;
                    let signature = ed25519_dalek::Signature::from_components(
                        commitment.0,
                        response.to_bytes(),
                    );
                    reference.verify(&[message], &signature).ok().map(|()| ([message], signature))
                });
                let Some((message, signature)) = signed else { continue };
                let strict = reference.verify_strict(&message, &signature);
                let ours = PublicKey(key.0).verify(&message, &signature.to_bytes());
                assert_eq!(
                    ours.map_err(|error| error.code()),
                    strict.as_ref().copied().map_err(|_| ErrorCode::BAD_SIGNATURE)
                );
                if strict.is_err() && !reference.is_weak() {
                    refused_commitments.insert(commitment.0);
                }
            }
        }
        assert_eq!(refused_commitments.len(), 8);
    }
}
