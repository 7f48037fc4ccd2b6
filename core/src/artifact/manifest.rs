//! What the recipient of an artifact needs.

use super::chunks::CHUNK;
use crate::crypto::aead::TAG;
use crate::crypto::{Digest, Secret};
use crate::error::{Error, ErrorCode, Result};
use crate::wire::{Codec, Reader};

const MAX_SIZE: u64 = 1 << 40;

/// An artifact's key, name and size. It travels only inside a sealed message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Manifest {
    pub(super) key: Secret,
    pub(super) hash: Digest,
    pub(super) size: u64,
}

impl Manifest {
    /// The hash of the sealed bytes.
    pub fn hash(&self) -> Digest {
        self.hash
    }

    /// The size of the content.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn sealed_size(&self) -> u64 {
        self.size + (self.size / CHUNK as u64 + 1) * TAG as u64
    }
}

impl Codec for Manifest {
    fn put(&self, out: &mut Vec<u8>) {
        self.key.put(out);
        self.hash.put(out);
        self.size.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let manifest = Self { key: reader.get()?, hash: reader.get()?, size: reader.get()? };
        check_size(manifest.size).map(|()| manifest)
    }
}

pub(super) fn check_size(size: u64) -> Result<()> {
    if size > MAX_SIZE {
        return Err(
            Error::from(ErrorCode::TOO_LARGE).with(|details| details.limit = Some(MAX_SIZE))
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claiming(size: u64) -> Vec<u8> {
        [[1; 32].as_slice(), &[2; 32], &size.to_be_bytes()].concat()
    }

    #[test]
    fn a_manifest_is_key_hash_and_size() {
        let manifest = Manifest::from_wire(&claiming(MAX_SIZE)).unwrap();
        assert_eq!((manifest.hash(), manifest.size()), (Digest::from_bytes([2; 32]), MAX_SIZE));
        assert_eq!(manifest.to_wire(), claiming(MAX_SIZE));
    }

    #[test]
    fn a_size_past_the_limit_is_refused() {
        for size in [MAX_SIZE + 1, u64::MAX] {
            let error = Manifest::from_wire(&claiming(size)).unwrap_err();
            assert_eq!(error.code(), ErrorCode::TOO_LARGE);
            assert_eq!(error.details().limit, Some(MAX_SIZE));
        }
    }
}
