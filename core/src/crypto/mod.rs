//! The one cipher suite, as thin wrappers that keep secrets boxed, wiped and out of `Debug`.

pub(crate) mod aead;
mod hash;
pub(crate) mod kem;
pub(crate) mod pake;
mod random;
#[cfg(test)]
mod reference_tests;
mod secret;
mod seed;
mod sign;

pub use hash::Digest;
pub(crate) use hash::{Hasher, hkdf, hmac, kdf, prf, statement};
pub use random::Random;
pub(crate) use random::{Map, Purpose};
pub(crate) use secret::{Secret, secret, wipe};
pub(crate) use seed::EntropySource;
pub use seed::Seed;
pub use sign::{PublicKey, Signature, SigningKey};
