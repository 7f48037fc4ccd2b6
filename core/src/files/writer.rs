//! Sealing a file into parts.

use std::fmt;

use super::offer::{Offer, PART, check_file_size, nonce};
use crate::crypto::{Digest, EntropySource, Hasher, Secret, Seed, aead, kdf};
use crate::error::{ErrorCode, Result, ensure};
use crate::message::MessageId;

/// Seals a file of up to 16 GiB into parts of under 1 MiB, and holds back less than one part.
///
/// Keep each part under the writer's `id` and the part's number, counted from 0, until the driver
/// says to discard them.
pub struct FileWriter {
    id: MessageId,
    key: Secret,
    /// Stirred into the key at the first part, so that copies of an unused writer differ.
    source: Option<EntropySource>,
    unsealed: Vec<u8>,
    hasher: Hasher,
    size: u64,
    parts: Vec<Digest>,
    finished: bool,
}

impl FileWriter {
    /// Starts a file with a key and an id of its own.
    pub fn new(seed: Seed) -> Self {
        let derive = |label| kdf(&[], seed.secret.bytes(), label);
        let (id, key) = (MessageId::from_bytes(derive("file id").prefix()), derive("file key"));
        let (unsealed, hasher, size, parts, finished) = Default::default();
        Self { id, key, source: seed.source, unsealed, hasher, size, parts, finished }
    }

    /// The id that the file will be sent under.
    pub fn id(&self) -> MessageId {
        self.id
    }

    /// Takes more content, of any length, and gives the parts that are now complete.
    pub fn push(&mut self, mut content: &[u8]) -> Result<Vec<Vec<u8>>> {
        ensure(!self.finished, ErrorCode::CLOSED)?;
        check_file_size(self.size + content.len() as u64)?;
        self.size += content.len() as u64;
        self.hasher.update(content);
        let mut parts = Vec::new();
        while let Some(rest_of_part) = content.split_off(..PART - self.unsealed.len()) {
            self.unsealed.reserve_exact(rest_of_part.len() + aead::TAG);
            self.unsealed.extend_from_slice(rest_of_part);
            parts.push(self.seal());
        }
        self.unsealed.extend_from_slice(content);
        Ok(parts)
    }

    /// Ends the content, and gives the last part if any content was held back.
    pub fn finish(&mut self) -> Result<Vec<Vec<u8>>> {
        ensure(!std::mem::replace(&mut self.finished, true), ErrorCode::CLOSED)?;
        Ok(Vec::from_iter((!self.unsealed.is_empty()).then(|| self.seal())))
    }

    pub(super) fn offer(&self, name: &str, attachment: bool) -> Result<Offer> {
        ensure(self.finished, ErrorCode::ARTIFACT_UNFINISHED)?;
        let hash = Digest::from_hasher(&self.hasher);
        let (key, size, parts) = (self.key.clone(), self.size, self.parts.clone());
        let offer = Offer { key, hash, size, attachment, name: name.into(), parts };
        offer.check().map(|()| offer)
    }

    fn seal(&mut self) -> Vec<u8> {
        if let Some(mut source) = self.source.take() {
            source.stir(self.key.bytes_mut());
        }
        let mut part = std::mem::take(&mut self.unsealed);
        aead::seal(self.key.bytes(), &nonce(self.parts.len() as u32), &[], &mut part, 0);
        self.parts.push(Digest::of(&part));
        part
    }
}

impl fmt::Debug for FileWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FileWriter({}, {} bytes)", self.id, self.size)
    }
}
