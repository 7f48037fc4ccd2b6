use sha2::{Digest, Sha256};

#[cfg(all(target_family = "wasm", feature = "npm"))]
use crate::runtime;

/// SHA-256 of content that comes in pieces.
#[derive(Clone, Default)]
pub struct Hasher(State);

#[derive(Clone, Default)]
enum State {
    #[default]
    Empty,
    Own(Sha256),
    #[cfg(all(target_family = "wasm", feature = "npm"))]
    Lent(runtime::Hash),
}

impl Hasher {
    /// Adds a piece. The size of the first decides who does the work.
    pub fn update(&mut self, piece: &[u8]) {
        match &mut self.0 {
            State::Empty if piece.is_empty() => {}
            #[cfg(all(target_family = "wasm", feature = "npm"))]
            State::Empty if runtime::is_faster_for(piece.len()) => {
                self.0 = State::Lent(runtime::Hash::starting_with(piece));
            }
            State::Empty => self.0 = State::Own(Sha256::new_with_prefix(piece)),
            State::Own(hash) => hash.update(piece),
            #[cfg(all(target_family = "wasm", feature = "npm"))]
            State::Lent(hash) => hash.update(piece),
        }
    }

    /// The hash of the pieces so far.
    pub fn hash(&self) -> [u8; 32] {
        match &self.0 {
            State::Empty => Sha256::digest([]).into(),
            State::Own(hash) => hash.clone().finalize().into(),
            #[cfg(all(target_family = "wasm", feature = "npm"))]
            State::Lent(hash) => hash.so_far(),
        }
    }
}
