//! The hash tree by which one signature covers many documents, and a proof shows only one.

use std::sync::OnceLock;

use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader};

/// How many hashes are under each node of the lowest level that is kept. The levels below it would
/// double the memory, and take only a few hashes to make again.
const TWIG: usize = 16;

pub(crate) struct Tree {
    hashes: Vec<Digest>,
    /// Made when first needed, so that a load hashes nothing.
    crown: OnceLock<Levels>,
}

/// Every level, from some hashes up to their top.
struct Levels(Vec<Vec<Digest>>);

impl Tree {
    pub fn new(mut hashes: Vec<Digest>) -> Self {
        hashes.sort_unstable();
        hashes.dedup();
        hashes.shrink_to_fit();
        Self { hashes, crown: OnceLock::new() }
    }

    pub fn hashes(&self) -> &[Digest] {
        &self.hashes
    }

    /// The length of the longest path.
    pub fn height(&self) -> usize {
        self.hashes.len().next_power_of_two().ilog2() as usize
    }

    /// None if the tree is empty.
    pub fn top(&self) -> Option<Digest> {
        self.crown().top()
    }

    /// What `hash` is joined with on its way to the top, if it is in the tree.
    pub fn path(&self, hash: Digest) -> Option<Vec<Digest>> {
        let index = self.hashes.binary_search(&hash).ok()?;
        let twig = Levels::above(self.hashes.chunks(TWIG).nth(index / TWIG)?.into());
        Some([twig.path(index % TWIG), self.crown().path(index / TWIG)].concat())
    }

    fn crown(&self) -> &Levels {
        let twigs = self.hashes.chunks(TWIG).filter_map(|twig| Levels::above(twig.into()).top());
        self.crown.get_or_init(|| Levels::above(twigs.collect()))
    }
}

impl Levels {
    fn above(mut level: Vec<Digest>) -> Self {
        let mut levels = Vec::new();
        while level.len() > 1 {
            let above = level.chunks(2).filter_map(|pair| pair.iter().copied().reduce(node));
            let above = above.collect();
            levels.push(std::mem::replace(&mut level, above));
        }
        levels.push(level);
        Self(levels)
    }

    fn top(&self) -> Option<Digest> {
        self.0.last()?.first().copied()
    }

    fn path(&self, index: usize) -> Vec<Digest> {
        let sibling =
            |(height, level): (usize, &Vec<Digest>)| level.get((index >> height) ^ 1).copied();
        self.0.iter().enumerate().filter_map(sibling).collect()
    }
}

impl Codec for Tree {
    fn put(&self, out: &mut Vec<u8>) {
        self.hashes().to_vec().put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let hashes: Vec<Digest> = reader.get()?;
        ensure(hashes.is_sorted_by(|a, b| a < b), ErrorCode::MALFORMED).map(|()| Self::new(hashes))
    }
}

/// The top that `path` leads to from `hash`.
pub(super) fn climb(hash: Digest, path: &[Digest]) -> Digest {
    path.iter().copied().fold(hash, node)
}

fn node(one: Digest, other: Digest) -> Digest {
    Digest::of_parts(&[&[1], one.min(other).as_bytes(), one.max(other).as_bytes()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hash_climbs_to_the_top_and_no_other_has_a_path() {
        for size in 1..70 {
            let hashes: Vec<_> = (0..size).map(|byte| Digest::of(&[byte])).collect();
            let tree = Tree::new(hashes.clone());
            for hash in hashes {
                assert_eq!(Some(climb(hash, &tree.path(hash).unwrap())), tree.top());
            }
            let whole = Levels::above(tree.hashes().into());
            assert_eq!((tree.top(), tree.height()), (whole.top(), whole.0.len() - 1));
            assert_eq!(tree.path(Digest::of(&[size])), None);
        }
    }
}
