//! Key bytes.

use std::fmt;

use subtle::ConstantTimeEq;
use zeroize::{Zeroize, Zeroizing};

use crate::wire::codec;

/// 32 secret bytes: boxed so that moves leave no copies, wiped on drop, compared in constant time.
#[derive(Clone)]
pub(crate) struct Secret(Box<[u8; 32]>);

codec!(Secret(_));

impl Secret {
    /// Takes the bytes and wipes the copy that it was given.
    pub fn new(mut bytes: [u8; 32]) -> Self {
        let secret = Self(Box::new(bytes));
        bytes.zeroize();
        secret
    }

    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// Its first bytes, for a derived value that is not secret.
    pub fn prefix<const N: usize>(&self) -> [u8; N] {
        *self.0.first_chunk().unwrap_or(&[0; N])
    }

    /// Keeps 64 secret bytes.
    pub fn halves(bytes: &[u8; 64]) -> (Self, Self) {
        let half = |half: Option<&[u8; 32]>| Self::new(half.copied().unwrap_or_default());
        (half(bytes.first_chunk()), half(bytes.last_chunk()))
    }

    /// Undoes [`Self::halves`].
    pub fn joined((first, last): &(Self, Self)) -> Zeroizing<[u8; 64]> {
        let mut bytes = Zeroizing::new([0; 64]);
        bytes
            .iter_mut()
            .zip(first.bytes().iter().chain(last.bytes()))
            .for_each(|(to, from)| *to = *from);
        bytes
    }

    pub fn bytes_mut(&mut self) -> &mut [u8; 32] {
        &mut self.0
    }
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&*other.0).into()
    }
}

impl Eq for Secret {}

impl Drop for Secret {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<secret>")
    }
}

/// Overwrites bytes that are about to be freed.
pub(crate) fn wipe(bytes: &mut [u8]) {
    // An empty buffer may have no memory, and filling that costs some processors a fault.
    if !bytes.is_empty() {
        bytes.fill(0);
        zeroize::optimization_barrier(bytes);
    }
}

/// Declares a type for one role of key, which a host can make from 32 bytes.
macro_rules! secret {
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        $(#[$attribute])*
        #[derive(Debug, PartialEq, Eq)]
        $visibility struct $name(pub(crate) $crate::crypto::Secret);

        $crate::wire::codec!($name(_));

        impl From<[u8; 32]> for $name {
            fn from(bytes: [u8; 32]) -> Self {
                Self($crate::crypto::Secret::new(bytes))
            }
        }
    };
}
pub(crate) use secret;
