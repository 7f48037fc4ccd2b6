//! The one cipher suite, as thin wrappers that keep secrets boxed, wiped and out of `Debug`.

pub(crate) mod aead;
mod hash;
pub(crate) mod kem;
pub(crate) mod pake;
mod random;
#[cfg(test)]
mod reference_tests;
mod secret;
mod sign;

pub use hash::Digest;
pub(crate) use hash::{hkdf, hmac, kdf, prf, statement};
pub(crate) use random::{Map, Purpose};
pub use random::{Random, Seed};
pub(crate) use secret::{Secret, secret};
pub use sign::{PublicKey, Signature, SigningKey};
