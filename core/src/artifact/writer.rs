//! Sealing an artifact.

use std::fmt;

use super::chunks::{CHUNK, Chunks, SEALED_CHUNK};
use super::manifest::check_size;
use super::{ArtifactReader, Manifest};
use crate::crypto::aead::{self, Nonce};
use crate::crypto::{Digest, EntropySource, Hasher, Secret, Seed, hkdf};
use crate::error::{ErrorCode, Result, ensure};

/// Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB.
pub struct ArtifactWriter {
    chunks: Chunks<CHUNK>,
    sealer: ChunkSealer,
    finished: bool,
}

impl ArtifactWriter {
    /// Starts an artifact, with a key made from `seed`. Use a fresh seed each time: two artifacts
    /// sealed from one seed reveal each other's content.
    pub fn new(seed: Seed) -> Self {
        let key = hkdf(&[], seed.secret.bytes(), b"handfast/1 artifact");
        let sealer = ChunkSealer { key, source: seed.source, hasher: Hasher::default() };
        Self { chunks: Chunks::default(), sealer, finished: false }
    }

    /// Takes more content, of any length, and gives the sealed bytes that are ready, if any.
    pub fn push(&mut self, content: &[u8]) -> Result<Vec<u8>> {
        ensure(!self.finished, ErrorCode::CLOSED)?;
        check_size(self.progress() + content.len() as u64)?;
        let mut sealed = Vec::with_capacity(self.chunks.completed_by(content) * SEALED_CHUNK);
        self.chunks.feed(content, |nonce, chunk| {
            self.sealer.append(nonce, chunk, &mut sealed);
            Ok(())
        })?;
        Ok(sealed)
    }

    /// Ends the content and gives the last sealed bytes.
    pub fn finish(&mut self) -> Result<Vec<u8>> {
        ensure(!self.finished, ErrorCode::CLOSED)?;
        self.finished = true;
        let (nonce, chunk) = self.chunks.last();
        let mut sealed = Vec::with_capacity(chunk.len() + aead::TAG);
        self.sealer.append(&nonce, chunk, &mut sealed);
        Ok(sealed)
    }

    /// How many bytes of content it has taken.
    pub fn progress(&self) -> u64 {
        self.chunks.fed()
    }

    /// The finished artifact's name: the SHA-256 hash of all its sealed bytes.
    pub fn hash(&self) -> Result<Digest> {
        self.manifest().map(|manifest| manifest.hash())
    }

    /// A reader for the finished artifact.
    pub fn reader(&self) -> Result<ArtifactReader> {
        self.manifest().map(ArtifactReader::new)
    }

    pub(crate) fn manifest(&self) -> Result<Manifest> {
        ensure(self.finished, ErrorCode::ARTIFACT_UNFINISHED)?;
        let hash = Digest::from_hasher(&self.sealer.hasher);
        Ok(Manifest { key: self.sealer.key.clone(), hash, size: self.progress() })
    }
}

impl fmt::Debug for ArtifactWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArtifactWriter").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

struct ChunkSealer {
    key: Secret,
    /// Stirred into the key at the first chunk, so that copies of an unused writer differ.
    source: Option<EntropySource>,
    hasher: Hasher,
}

impl ChunkSealer {
    fn append(&mut self, nonce: &Nonce, chunk: &[u8], sealed: &mut Vec<u8>) {
        if let Some(mut source) = self.source.take() {
            source.stir(self.key.bytes_mut());
        }
        let from = sealed.len();
        sealed.extend_from_slice(chunk);
        aead::seal(self.key.bytes(), nonce, &[], sealed, from);
        self.hasher.update(sealed.get(from..).unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_past_the_limit_is_refused_and_loses_nothing() {
        let mut writer = ArtifactWriter::new([1; 32].into());
        writer.chunks.skip((1 << 40) / CHUNK as u64 - 1);
        writer.push(&[0; CHUNK]).unwrap();
        let error = writer.push(&[0]).unwrap_err();
        assert_eq!((error.code(), error.details().limit), (ErrorCode::TOO_LARGE, Some(1 << 40)));
        writer.finish().unwrap();
        assert_eq!(writer.manifest().unwrap().size(), 1 << 40);
    }
}
