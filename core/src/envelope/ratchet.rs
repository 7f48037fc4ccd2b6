//! The hash ratchet.

use zeroize::Zeroizing;

use crate::crypto::{Secret, prf};
use crate::wire::codec;

const SEAL: &[u8; 16] = b"handfast/1 seal\0";
const NEXT: &[u8; 16] = b"handfast/1 next\0";

/// A key that lives for one call, so it stays on the stack.
pub(super) type MessageKey = Zeroizing<[u8; 32]>;

#[derive(Debug)]
pub(super) struct ChainKey(Secret);

codec!(ChainKey(_));

impl ChainKey {
    pub fn new(secret: Secret) -> Self {
        Self(secret)
    }

    /// The next envelope's key. The chain key that made it is overwritten.
    pub fn step(&mut self) -> MessageKey {
        let (key, following) = split(self.0.bytes());
        self.replace(&following);
        key
    }

    /// The key of the envelope `distance` past the next, and the chain key after it.
    pub fn peek(&self, distance: u32) -> (MessageKey, MessageKey) {
        if distance == 0 {
            return split(self.0.bytes());
        }
        let mut chain = Zeroizing::new(*self.0.bytes());
        (0..distance).for_each(|_| *chain = prf(&chain, NEXT));
        split(&chain)
    }

    pub fn replace(&mut self, following: &[u8; 32]) {
        *self.0.bytes_mut() = *following;
    }
}

fn split(chain: &[u8; 32]) -> (MessageKey, MessageKey) {
    (Zeroizing::new(prf(chain, SEAL)), Zeroizing::new(prf(chain, NEXT)))
}
