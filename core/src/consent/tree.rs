//! The hash tree by which one signature covers many documents, and a proof shows only one.

use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader};

/// Every level, from the sorted hashes up to the top.
pub(crate) struct Tree(Vec<Vec<Digest>>);

impl Tree {
    pub fn new(mut level: Vec<Digest>) -> Self {
        level.sort_unstable();
        level.dedup();
        let mut levels = Vec::new();
        while level.len() > 1 {
            let above = level.chunks(2).filter_map(|pair| pair.iter().copied().reduce(node));
            let above = above.collect();
            levels.push(std::mem::replace(&mut level, above));
        }
        levels.push(level);
        Self(levels)
    }

    pub fn hashes(&self) -> &[Digest] {
        self.0.first().map_or(&[], Vec::as_slice)
    }

    /// The length of the longest path.
    pub fn height(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// None if the tree is empty.
    pub fn top(&self) -> Option<Digest> {
        self.0.last()?.first().copied()
    }

    /// What `hash` is joined with on its way to the top, if it is in the tree.
    pub fn path(&self, hash: Digest) -> Option<Vec<Digest>> {
        let index = self.hashes().binary_search(&hash).ok()?;
        let sibling =
            |(height, level): (usize, &Vec<Digest>)| level.get((index >> height) ^ 1).copied();
        Some(self.0.iter().enumerate().filter_map(sibling).collect())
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
        for size in 1..40 {
            let hashes: Vec<_> = (0..size).map(|byte| Digest::of(&[byte])).collect();
            let tree = Tree::new(hashes.clone());
            for hash in hashes {
                assert_eq!(Some(climb(hash, &tree.path(hash).unwrap())), tree.top());
            }
            assert_eq!(tree.path(Digest::of(&[size])), None);
        }
    }
}
