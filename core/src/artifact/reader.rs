//! Opening an artifact.

use std::fmt;

use super::Manifest;
use super::chunks::{CHUNK, Chunks, SEALED_CHUNK};
use crate::crypto::{Digest, Hasher, aead};
use crate::error::{Error, ErrorCode, Result, ensure};

/// Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.
///
/// What it gives is provisional until [`finish`](Self::finish) succeeds. After an error, discard
/// the content: every later call fails in the same way.
pub struct ArtifactReader {
    manifest: Manifest,
    chunks: Chunks<SEALED_CHUNK>,
    hasher: Hasher,
    released: u64,
    /// What every call answers once the reader has failed or finished.
    stopped: Option<Error>,
}

/// How much of an artifact's content has been opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtifactProgress {
    /// The bytes given out so far.
    pub done: u64,
    /// The size that the sender stated.
    pub total: u64,
}

impl ArtifactReader {
    pub(crate) fn new(manifest: Manifest) -> Self {
        let (chunks, hasher) = Default::default();
        Self { manifest, chunks, hasher, released: 0, stopped: None }
    }

    /// Takes more sealed bytes, of any length, and gives the content that is ready, if any.
    pub fn push(&mut self, sealed: &[u8]) -> Result<Vec<u8>> {
        self.step(|reader| reader.open_piece(sealed))
    }

    /// Checks that the artifact is whole and is the one named, and gives the last of its content.
    pub fn finish(&mut self) -> Result<Vec<u8>> {
        let content = self.step(Self::open_last)?;
        self.stopped = Some(ErrorCode::CLOSED.into());
        Ok(content)
    }

    /// How far it has come.
    pub fn progress(&self) -> ArtifactProgress {
        ArtifactProgress { done: self.released, total: self.manifest.size() }
    }

    /// The name to fetch the artifact by: the SHA-256 hash of all its sealed bytes.
    pub fn hash(&self) -> Digest {
        self.manifest.hash()
    }

    fn step(&mut self, open: impl FnOnce(&mut Self) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        if let Some(error) = &self.stopped {
            return Err(error.clone());
        }
        let content = open(self).inspect_err(|error| self.stopped = Some(error.clone()))?;
        self.released += content.len() as u64;
        Ok(content)
    }

    fn open_piece(&mut self, sealed: &[u8]) -> Result<Vec<u8>> {
        let received = self.chunks.fed() + sealed.len() as u64;
        ensure(received <= self.manifest.sealed_size(), ErrorCode::ARTIFACT_TOO_LONG)?;
        let mut content = Vec::with_capacity(self.chunks.completed_by(sealed) * CHUNK);
        let key = self.manifest.key.bytes();
        let opened = self
            .chunks
            .feed(sealed, |nonce, chunk| aead::open_onto(key, nonce, &[], chunk, &mut content));
        opened.map_err(|_| self.bad_chunk())?;
        self.hasher.update(sealed);
        Ok(content)
    }

    fn open_last(&mut self) -> Result<Vec<u8>> {
        ensure(self.chunks.fed() == self.manifest.sealed_size(), ErrorCode::ARTIFACT_TRUNCATED)?;
        let (nonce, chunk) = self.chunks.last();
        let content = aead::open(self.manifest.key.bytes(), &nonce, &[], chunk)
            .map_err(|_| self.bad_chunk())?;
        let hash = Digest::from_hasher(&self.hasher);
        ensure(hash == self.hash(), ErrorCode::ARTIFACT_HASH).map(|()| content)
    }

    fn bad_chunk(&self) -> Error {
        Error::from(ErrorCode::ARTIFACT_CHUNK).at(self.chunks.count() as usize + 1)
    }
}

impl fmt::Debug for ArtifactReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArtifactReader").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
