//! What the receiver of a file is told, and the parts that it then fetches.

use crate::crypto::aead::Nonce;
use crate::crypto::{Digest, Secret};
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::codec;

/// Sealed, a part is still under the 1 MiB to which proxies often limit a body.
pub(super) const PART: usize = 960 << 10;
pub(super) const MAX_SIZE: u64 = 16 << 30;
const MAX_NAME: usize = 1024;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Offer {
    /// First, where the outbox wipes.
    pub key: Secret,
    pub hash: Digest,
    pub size: u64,
    pub attachment: bool,
    pub name: String,
    /// The hash of each sealed part.
    pub parts: Vec<Digest>,
}

codec!(Offer { key, hash, size, attachment, name, parts });

impl Offer {
    pub fn check(&self) -> Result<()> {
        check_file_size(self.size)?;
        if !(1..=MAX_NAME).contains(&self.name.len()) {
            return Err(ErrorCode::MALFORMED.because("a file's name has 1 to 1,024 bytes"));
        }
        ensure(self.parts.len() as u64 == self.size.div_ceil(PART as u64), ErrorCode::MALFORMED)
    }

    pub fn part_count(&self) -> u32 {
        self.parts.len() as u32
    }

    /// How many bytes of content come before this part.
    pub fn offset(&self, part: u32) -> u64 {
        (u64::from(part) * PART as u64).min(self.size)
    }
}

/// Refuses with `too_large` a file of over 16 GiB. Ask before you read one.
pub fn check_file_size(size: u64) -> Result<()> {
    ensure(size <= MAX_SIZE, ErrorCode::TOO_LARGE)
        .map_err(|error| error.with(|details| details.limit = Some(MAX_SIZE)))
}

pub(super) fn nonce(part: u32) -> Nonce {
    let [a, b, c, d] = part.to_be_bytes();
    [0, 0, 0, 0, 0, 0, 0, 0, a, b, c, d]
}
