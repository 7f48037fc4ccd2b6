//! Opening a file's parts.

use std::fmt;

use super::offer::{Offer, nonce};
use crate::crypto::{Digest, Hasher, aead};
use crate::error::{Error, ErrorCode, Result, ensure};

/// Opens a file's parts in order. What it gives is provisional until it has opened the last.
pub struct FileReader {
    offer: Offer,
    next: u32,
    hasher: Hasher,
}

impl FileReader {
    pub(super) fn new(offer: Offer) -> Result<Self> {
        let reader = Self { offer, next: 0, hasher: Hasher::default() };
        reader.check_end(0, &reader.hasher).map(|()| reader)
    }

    /// The hash under which the sender's relay keeps the next part, or none after the last.
    pub fn next_part(&self) -> Option<Digest> {
        self.part(self.next)
    }

    /// Gives the content of the next part. A refusal changes nothing.
    pub fn push(&mut self, sealed: &[u8]) -> Result<Vec<u8>> {
        let (offer, part) = (&self.offer, self.next);
        ensure(part < offer.part_count(), ErrorCode::ARTIFACT_TOO_LONG)?;
        let length = offer.offset(part + 1) - offer.offset(part);
        let content = aead::open(offer.key.bytes(), &nonce(part), &[], sealed).ok();
        let content = content.filter(|content| content.len() as u64 == length);
        let content =
            content.ok_or_else(|| Error::from(ErrorCode::ARTIFACT_CHUNK).at(part as usize + 1))?;
        let mut hasher = self.hasher.clone();
        hasher.update(&content);
        self.check_end(part + 1, &hasher)?;
        (self.next, self.hasher) = (part + 1, hasher);
        Ok(content)
    }

    pub(crate) fn opened(&self) -> u32 {
        self.next
    }

    pub(crate) fn part(&self, number: u32) -> Option<Digest> {
        self.offer.parts.get(number as usize).copied()
    }

    fn check_end(&self, opened: u32, hasher: &Hasher) -> Result<()> {
        let is_right = || Digest::from_hasher(hasher) == self.offer.hash;
        ensure(opened < self.offer.part_count() || is_right(), ErrorCode::ARTIFACT_HASH)
    }
}

impl fmt::Debug for FileReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FileReader({} of {} parts)", self.next, self.offer.part_count())
    }
}
