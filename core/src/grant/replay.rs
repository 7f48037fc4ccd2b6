//! The ids of the proofs that were accepted and could still be presented again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Grant, RequestProof};
use crate::error::{ErrorCode, Result, ensure};
use crate::sorted::SortedMap;
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

/// So that one grant's holders cannot fill the cache for everyone.
const MAX_PER_GRANT: u32 = 1 << 16;
const MAX_IN_ALL: usize = 1 << 20;

/// Whether a floor comes from a clock that was fast. Waiting that out could take years.
pub(crate) fn is_floor_wrong(floor: Timestamp, now: Timestamp) -> bool {
    floor > now + MINUTE * 3
}

#[derive(Default)]
pub(crate) struct ReplayCache {
    /// A proof that ends no later than this may have been forgotten, so it is refused.
    pub floor: Timestamp,
    ids: SortedMap<[u8; 16], u32>,
    per_grant: SortedMap<[u8; 16], u32>,
    by_age: BinaryHeap<Reverse<Seen>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seen {
    pub until: Timestamp,
    pub id: [u8; 16],
    grant: [u8; 16],
}

codec!(Seen { until, id, grant });

impl ReplayCache {
    /// A cache that knows nothing of the proofs that end by `floor`.
    pub fn above(floor: Timestamp) -> Self {
        Self { floor, ..Self::default() }
    }

    /// What to [remember](Self::remember) of a proof that is new and has room. Changes nothing.
    pub fn admit(&self, proof: &RequestProof, family: &[u8; 16], grant: &Grant) -> Result<Seen> {
        // Those that a holder passed the grant on to share a quota apart from the holder's.
        let grant = if grant.links.len() == 1 { *family } else { family.map(|byte| !byte) };
        let seen = Seen { until: proof.remember_until, id: *proof.id.as_bytes(), grant };
        ensure(!self.ids.contains_key(&seen.id), ErrorCode::REPLAYED)?;
        ensure(seen.until > self.floor, ErrorCode::PROOF_EXPIRED)?;
        let has_room = self.per_grant.get(&grant).is_none_or(|&count| count < MAX_PER_GRANT);
        ensure(has_room && self.ids.len() < MAX_IN_ALL, ErrorCode::TABLE_FULL).map(|()| seen)
    }

    pub fn remember(&mut self, seen: Seen) {
        self.ids.insert(seen.id, 1);
        *self.per_grant.entry(seen.grant).or_default() += 1;
        self.by_age.push(Reverse(seen));
    }

    /// Forgets the oldest proof, if it is too old to be accepted at `now`.
    pub fn forget_one(&mut self, now: Timestamp) -> Option<Seen> {
        self.by_age.peek().filter(|oldest| oldest.0.until <= now)?;
        let Reverse(seen) = self.by_age.pop()?;
        self.floor = self.floor.max(seen.until);
        self.ids.remove(&seen.id);
        match self.per_grant.get_mut(&seen.grant) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.per_grant.remove(&seen.grant)),
        }
        Some(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crypto::{Digest, PublicKey};
    use crate::grant::{GrantScope, ProofId};

    const UNTIL: Timestamp = Timestamp::from_secs(61);

    fn admit(
        cache: &ReplayCache,
        serial: u32,
        family: u8,
        depth: usize,
    ) -> std::result::Result<Seen, ErrorCode> {
        let key = PublicKey::from_bytes([1; 32]);
        let id = ProofId::from_bytes(u128::from(serial).to_be_bytes());
        let (scope, links) = (GrantScope::default(), vec![Digest::from_bytes([0; 32]); depth]);
        let grant = Grant { principal: key.into(), holder: key, scope, expires_at: UNTIL, links };
        let proof = RequestProof { key, id, remember_until: UNTIL, grant: None };
        cache.admit(&proof, &[family; 16], &grant).map_err(|error| error.code())
    }

    #[test]
    #[ignore = "slow: make limits"]
    fn all_grants_together_have_a_limit() {
        let mut cache = ReplayCache::default();
        for serial in 0..1 << 20 {
            cache.remember(admit(&cache, serial, (serial % 32) as u8, 1).unwrap());
        }
        assert_eq!(admit(&cache, 1 << 20, 32, 1).err(), Some(ErrorCode::TABLE_FULL));
    }

    #[test]
    fn a_full_cache_refuses_and_evicts_nothing() {
        let mut cache = ReplayCache::default();
        for serial in 0..MAX_PER_GRANT {
            cache.remember(admit(&cache, serial, 1, 2).unwrap());
        }
        assert_eq!(admit(&cache, MAX_PER_GRANT, 1, 2).err(), Some(ErrorCode::TABLE_FULL));
        assert_eq!(admit(&cache, 0, 1, 2).err(), Some(ErrorCode::REPLAYED));
        // The grant's own holder, and other grants, are still served.
        assert!(admit(&cache, MAX_PER_GRANT, 1, 1).and(admit(&cache, MAX_PER_GRANT, 2, 2)).is_ok());

        cache.forget_one(UNTIL).unwrap();
        cache.floor = Timestamp::default();
        cache.remember(admit(&cache, MAX_PER_GRANT, 1, 2).unwrap());
        assert_eq!(admit(&cache, MAX_PER_GRANT + 1, 1, 2).err(), Some(ErrorCode::TABLE_FULL));

        while cache.forget_one(UNTIL).is_some() {}
        assert!(cache.ids.is_empty() && cache.per_grant.is_empty());
    }
}
