//! Ed25519, verified strictly.

use std::fmt;

use ed25519_dalek::Signer;

use crate::error::{ErrorCode, Result};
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
        ed25519_dalek::VerifyingKey::from_bytes(&self.0)
            .and_then(|key| key.verify_strict(message, &signature.into()))
            .map_err(|_| ErrorCode::BAD_SIGNATURE.into())
    }
}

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
