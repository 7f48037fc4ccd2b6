//! What an agent keeps that belongs to no one grant or task.

use std::time::Duration;

use super::{GrantId, PublishedKey};
use crate::crypto::{Purpose, Random, SigningKey};
use crate::time::Timestamp;
use crate::wire::codec;

#[derive(Default)]
pub(crate) struct Issuer {
    /// None while the leaf signs grants.
    signing_key: Option<SigningKey>,
    retiring: Vec<PublishedKey>,
    /// That of the last publication.
    pub sequence: u64,
    pub proof_floor: Timestamp,
    pub acting_under: Option<GrantId>,
    /// Whether the agent was ever restored or moved, and so may not know of a task that ran.
    pub may_have_forgotten: bool,
}

codec!(Issuer { signing_key, retiring, sequence, proof_floor, acting_under } trailing { may_have_forgotten: bool });

impl Issuer {
    /// The key that signs grants.
    pub fn key<'a>(&'a self, leaf: &'a SigningKey) -> &'a SigningKey {
        self.signing_key.as_ref().unwrap_or(leaf)
    }

    /// The keys that verify grants, the current one first.
    pub fn published(&self, leaf: &SigningKey) -> Vec<PublishedKey> {
        let current = PublishedKey { key: self.key(leaf).public_key(), retires_at: None };
        [&[current], &self.retiring[..]].concat()
    }

    /// Signs with a new key from now on. The earlier ones verify for `overlap` more at most.
    pub fn rotate(
        &mut self,
        now: Timestamp,
        random: &mut Random,
        leaf: &SigningKey,
        overlap: Duration,
    ) {
        let end = Timestamp::from_secs((now + overlap).as_secs());
        self.retiring = self.published(leaf);
        for key in &mut self.retiring {
            key.retires_at = Some(key.retires_at.map_or(end, |sooner| sooner.min(end)));
        }
        self.signing_key = Some(random.draw(Purpose::Key).into());
        self.retire(now);
    }

    /// A key set dies with its leaf, so a new leaf starts with its own key alone.
    pub fn drop_keys(&mut self) {
        self.signing_key = None;
        self.retiring.clear();
    }

    /// Forgets the keys whose time is up, and says whether there were any.
    pub fn retire(&mut self, now: Timestamp) -> bool {
        self.retiring.extract_if(.., |key| key.is_retired(now)).count() > 0
    }

    /// Whether it holds no more than a restore or a renewal writes.
    #[cfg(not(all(feature = "negotiation", feature = "delegation", feature = "bridge")))]
    pub fn is_unused(&self) -> bool {
        (self.sequence, self.proof_floor, self.acting_under) == Default::default()
            && self.retiring.is_empty()
    }

    pub fn next_retirement(&self) -> Option<Timestamp> {
        self.retiring.iter().filter_map(|key| key.retires_at).min()
    }
}
