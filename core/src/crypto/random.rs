//! Randomness, stretched from a seed that the host supplies.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use zeroize::Zeroize;

use super::{EntropySource, Secret, Seed, kdf};

/// Each purpose has a stream of its own, so that a draw for one never shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Code,
    Handshake,
    Nonce,
    Message,
    Gate,
    Key,
    Store,
    Document,
}

const LABELS: [&str; 8] =
    ["code", "handshake", "nonce", "message", "gate", "key", "store", "document"];

/// The generator of `spec/store.md`. Bytes are erased as they are drawn, so its state reveals
/// nothing that it gave out before.
pub struct Random {
    streams: Box<[Stream; LABELS.len()]>,
    source: Option<EntropySource>,
    stirs: u64,
    copy_check: CopyCheck,
}

/// Which draws ask whether the process could have been copied.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CopyCheck {
    Each,
    Next,
    None,
}

impl Random {
    /// `salt` keeps two uses of one seed apart, as far as the caller can tell them apart.
    pub fn new(seed: Seed, salt: &[u8]) -> Self {
        let streams = Box::new(LABELS.map(|label| {
            let key = kdf(salt, seed.secret.bytes(), &["random ", label].concat());
            Stream { key, block: [0; BLOCK], used: BLOCK }
        }));
        Self { streams, source: seed.source, stirs: 0, copy_check: CopyCheck::Each }
    }

    #[expect(clippy::indexing_slicing, reason = "there is one label for each purpose")]
    pub(crate) fn draw<const N: usize>(&mut self, purpose: Purpose) -> [u8; N] {
        self.stir();
        // Live values cannot be replayed, so one stream serves, and only it is stirred.
        self.streams[if self.source.is_some() { 0 } else { purpose as usize }].draw()
    }

    /// Takes fresh bytes if the process could have been copied. Gives how often it has done so.
    pub(crate) fn stir(&mut self) -> u64 {
        if let Some(source) = self.source.as_mut().filter(|_| self.copy_check != CopyCheck::None) {
            let [stream, ..] = &mut *self.streams;
            if source.stir(stream.key.bytes_mut()) {
                stream.refill::<STIRRED_BLOCK>();
                self.stirs += 1;
            }
            if self.copy_check == CopyCheck::Next {
                self.copy_check = CopyCheck::None;
            }
        }
        self.stirs
    }

    /// Copies made inside a call have the same arguments, so one check serves until it ends.
    pub(crate) fn begin_call(&mut self) {
        self.copy_check = CopyCheck::Next;
    }

    pub(crate) fn end_call(&mut self) {
        self.copy_check = CopyCheck::Each;
    }

    pub(crate) fn map<K, V>(&mut self) -> Map<K, V> {
        Map::with_hasher(FixedState::with_seed(u64::from_be_bytes(self.draw(Purpose::Store))))
    }

    pub(crate) fn secret(&mut self, purpose: Purpose) -> Secret {
        Secret::new(self.draw(purpose))
    }
}

/// A hash table whose hasher is seeded from the host's seed, not from the system.
pub(crate) type Map<K, V> = HashMap<K, V, FixedState>;

const BLOCK: usize = 1024;
/// Enough for a message, since the next stir discards what is left.
const STIRRED_BLOCK: usize = 256;

struct Stream {
    key: Secret,
    block: [u8; BLOCK],
    used: usize,
}

impl Stream {
    fn draw<const N: usize>(&mut self) -> [u8; N] {
        const { assert!(N <= BLOCK - 32) };
        loop {
            if let Some(bytes) = self.block.get_mut(self.used..).and_then(<[u8]>::first_chunk_mut) {
                self.used += N;
                return std::mem::replace(bytes, [0; N]);
            }
            self.refill::<BLOCK>();
        }
    }

    /// Makes the last `N` bytes of the block anew. The first 32 of them become the key.
    #[cold]
    fn refill<const N: usize>(&mut self) {
        let (_, fresh) = self.block.split_at_mut(BLOCK - N);
        handfast_cipher::keystream(self.key.bytes(), fresh);
        let (key, _) = fresh.split_at_mut(32);
        self.key.bytes_mut().copy_from_slice(key);
        key.fill(0);
        self.used = BLOCK - N + 32;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.block.zeroize();
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use super::*;

    #[test]
    fn a_peer_who_lacks_the_seed_cannot_aim_at_one_bucket() {
        let hash =
            |seed| Random::new(Seed::from([seed; 32]), &[]).map::<u8, ()>().hasher().hash_one(0);
        assert_ne!(hash(1), hash(2));
    }
}
