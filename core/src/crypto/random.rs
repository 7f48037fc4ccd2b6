//! Randomness, stretched from a seed that the host supplies.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use zeroize::Zeroize;

use super::{Secret, kdf, secret};

secret! {
    /// 32 bytes from the system's secure generator. Never use one twice.
    pub Seed
}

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
pub struct Random(Box<[Stream; LABELS.len()]>);

impl Random {
    /// `salt` keeps two uses of one seed apart, as far as the caller can tell them apart.
    pub fn new(seed: Seed, salt: &[u8]) -> Self {
        Self(Box::new(LABELS.map(|label| {
            let key = kdf(salt, seed.0.bytes(), &["random ", label].concat());
            Stream { key, block: [0; BLOCK], used: BLOCK }
        })))
    }

    #[expect(clippy::indexing_slicing, reason = "there is one label for each purpose")]
    pub(crate) fn draw<const N: usize>(&mut self, purpose: Purpose) -> [u8; N] {
        self.0[purpose as usize].draw()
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
            self.refill();
        }
    }

    #[cold]
    fn refill(&mut self) {
        handfast_cipher::keystream(self.key.bytes(), &mut self.block);
        self.key.bytes_mut().copy_from_slice(&self.block[..32]);
        self.block[..32].fill(0);
        self.used = 32;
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
