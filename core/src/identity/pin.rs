//! What an agent remembers of a leaf, and the rule that the newest leaf wins.

use std::cmp::Ordering;

use super::{Address, RootId};
use crate::crypto::{Digest, PublicKey};
use crate::error::{ErrorCode, Result, ensure};
use crate::time::Timestamp;
use crate::wire::{Codec, Reader};

/// Set in a stored `not_before` if a rank follows the dates.
const HAS_RANK: u64 = 1 << 63;

/// What is remembered of a leaf certificate once its chain has been checked. Compare a later
/// certificate with it to tell a renewal from an old copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// The person.
    pub root: RootId,
    /// The key of the host that acts for them.
    pub leaf_key: PublicKey,
    /// The hash of the leaf certificate's DER.
    pub leaf_hash: Digest,
    /// Where their agent receives.
    pub address: Address,
    /// The leaf's first valid moment.
    pub not_before: Timestamp,
    /// The leaf's last valid moment.
    pub not_after: Timestamp,
    /// Set if the leaf replaces one that was dated in the future. Leaves are then ordered by this
    /// time, in place of `not_before`.
    pub rank: Option<Timestamp>,
}

/// How an acceptable leaf relates to the pinned one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Succession {
    /// It is the pinned leaf.
    Same,
    /// It is newer, at the same address. Stop accepting the pinned leaf.
    Renewed,
    /// It is newer, at another address. Stop accepting the pinned leaf.
    Moved,
}

impl Pin {
    /// Refuses with `leaf_not_yet_valid` or `leaf_expired` outside the leaf's dates.
    pub fn check_time(&self, now: Timestamp) -> Result<()> {
        ensure(self.not_before <= now, ErrorCode::LEAF_NOT_YET_VALID)?;
        ensure(now <= self.not_after, ErrorCode::LEAF_EXPIRED)
    }

    /// Ranks a presented leaf against this one, or refuses it with `wrong_root`,
    /// `leaf_superseded` or `leaf_conflict`.
    pub fn compare(&self, presented: &Pin) -> Result<Succession> {
        ensure(presented.root == self.root, ErrorCode::WRONG_ROOT)?;
        match presented.ranked_at().cmp(&self.ranked_at()) {
            Ordering::Less => Err(ErrorCode::LEAF_SUPERSEDED.into()),
            Ordering::Equal if presented.leaf_hash == self.leaf_hash => Ok(Succession::Same),
            Ordering::Equal => Err(ErrorCode::LEAF_CONFLICT.into()),
            Ordering::Greater if presented.address == self.address => Ok(Succession::Renewed),
            Ordering::Greater => Ok(Succession::Moved),
        }
    }

    /// Its place among the root's leaves.
    pub(crate) fn ranked_at(&self) -> Timestamp {
        self.not_before.max(self.rank.unwrap_or_default())
    }
}

impl Codec for Pin {
    fn put(&self, out: &mut Vec<u8>) {
        ((self.root, self.leaf_key), self.leaf_hash).put(out);
        self.address.put(out);
        let flag = if self.rank.is_some() { HAS_RANK } else { 0 };
        (self.not_before.as_millis() | flag, self.not_after).put(out);
        self.rank.iter().for_each(|rank| rank.put(out));
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let (((root, leaf_key), leaf_hash), address) = reader.get()?;
        let (start, not_after): (u64, _) = reader.get()?;
        let not_before = Timestamp::from_millis(start & !HAS_RANK);
        let rank = (start & HAS_RANK != 0).then(|| reader.get()).transpose()?;
        ensure(rank.is_none_or(|rank| rank > not_before), ErrorCode::MALFORMED)?;
        Ok(Self { root, leaf_key, leaf_hash, address, not_before, not_after, rank })
    }
}
