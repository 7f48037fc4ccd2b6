//! How a stream is cut into chunks, and the nonce that fixes each in its place.

use crate::crypto::aead::{Nonce, TAG};
use crate::error::Result;

/// The content in a full chunk. The last chunk always holds less.
pub const CHUNK: usize = 64 * 1024;
pub const SEALED_CHUNK: usize = CHUNK + TAG;

/// Regroups pieces of any size into numbered chunks of `FULL` bytes.
#[derive(Default)]
pub struct Chunks<const FULL: usize> {
    partial: Vec<u8>,
    /// How many full chunks have been handled.
    count: u64,
}

impl<const FULL: usize> Chunks<FULL> {
    /// Hands over each chunk that `piece` completes. Only chunks that span pieces are copied.
    pub fn feed(
        &mut self,
        mut piece: &[u8],
        mut handle: impl FnMut(&Nonce, &[u8]) -> Result<()>,
    ) -> Result<()> {
        while let Some(head) = piece.split_off(..FULL - self.partial.len()) {
            let nonce = self.nonce(false);
            if self.partial.is_empty() {
                handle(&nonce, head)?;
            } else {
                self.partial.extend_from_slice(head);
                handle(&nonce, &self.partial)?;
                self.partial.clear();
            }
            self.count += 1;
        }
        self.partial.extend_from_slice(piece);
        Ok(())
    }

    /// What is left over, as the last chunk.
    pub fn last(&self) -> (Nonce, &[u8]) {
        (self.nonce(true), &self.partial)
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many bytes have been fed.
    pub fn fed(&self) -> u64 {
        self.count * FULL as u64 + self.partial.len() as u64
    }

    /// How many chunks `piece` would complete.
    pub fn completed_by(&self, piece: &[u8]) -> usize {
        (self.partial.len() + piece.len()) / FULL
    }

    #[cfg(test)]
    pub fn skip(&mut self, chunks: u64) {
        self.count += chunks;
    }

    fn nonce(&self, last: bool) -> Nonce {
        let mut nonce = [0; 12];
        nonce[3..11].copy_from_slice(&self.count.to_be_bytes());
        nonce[11] = last.into();
        nonce
    }
}
