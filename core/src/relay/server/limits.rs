//! How much a relay gives, and to whom.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::policy::{Bucket, Budget};
use crate::time::{DAY, MINUTE, Timestamp};
use crate::wire::codec;

const MAX_SOURCES: usize = 1 << 16;

/// The limits that a relay's operator sets. The defaults are those of `spec/relay.md`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayLimits {
    /// The only people who may keep a mailbox. With none given, anyone may.
    pub owners: Option<BTreeSet<RootId>>,
    /// How many mailboxes, and the bytes of all that they hold.
    pub relay: Quota,
    /// Contacts' packets in one mailbox.
    pub contacts: Quota,
    /// Guests' packets in one mailbox.
    pub guests: Quota,
    /// Artifacts in one mailbox.
    pub artifacts: Quota,
    /// The bytes of one artifact.
    pub artifact_size: u32,
    /// Guests' deposits to one mailbox.
    pub guest_budget: Budget,
    /// Requests by one mailbox's owner.
    pub owner_budget: Budget,
    /// New mailboxes and channels from one source.
    pub opening_budget: Budget,
    /// Guests' deposits, calls to channels and downloads from one source.
    pub visit_budget: Budget,
    /// How long packets and artifacts are kept.
    pub retention: Duration,
}

/// A number of things, and their size together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quota {
    /// How many.
    pub count: u32,
    /// How large.
    pub bytes: u64,
}

codec!(Quota { count, bytes });

impl Default for RelayLimits {
    fn default() -> Self {
        let second = Duration::from_secs(1);
        Self {
            owners: None,
            relay: Quota { count: 100_000, bytes: 8 << 30 },
            contacts: Quota { count: 4096, bytes: 64 << 20 },
            guests: Quota { count: 64, bytes: 256 << 10 },
            artifacts: Quota { count: 256, bytes: 64 << 20 },
            artifact_size: 16 << 20,
            guest_budget: Budget { burst: 64, refill: second },
            owner_budget: Budget { burst: 2000, refill: Duration::from_millis(5) },
            opening_budget: Budget { burst: 32, refill: MINUTE },
            visit_budget: Budget { burst: 256, refill: second * 4 },
            retention: DAY * 30,
        }
    }
}

impl RelayLimits {
    pub(super) fn check(&self) -> Result<()> {
        let budgets =
            [self.guest_budget, self.owner_budget, self.opening_budget, self.visit_budget];
        budgets.into_iter().try_for_each(Budget::check)
    }
}

impl Quota {
    /// Counts one more thing of `size` bytes, if `limit` has room for it.
    pub(super) fn add(&mut self, size: usize, limit: Self, full: ErrorCode) -> Result<()> {
        let bytes = self.bytes.saturating_add(size as u64);
        ensure(self.count < limit.count && bytes <= limit.bytes, full)?;
        *self = Self { count: self.count + 1, bytes };
        Ok(())
    }

    pub(super) fn remove(&mut self, size: usize) {
        self.count = self.count.saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(size as u64);
    }
}

/// What a source does with no mailbox or token to show for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AnonymousUse {
    Opening,
    Visit,
}

/// The budgets in use, each with a time by which it is whole again. They are kept in memory, so
/// that a refusal writes nothing and the store names no source.
#[derive(Default)]
pub(super) struct Sources(BTreeMap<(IpAddr, AnonymousUse), (Bucket, Timestamp)>);

impl Sources {
    pub fn charge(
        &mut self,
        now: Timestamp,
        source: IpAddr,
        anonymous_use: AnonymousUse,
        limits: &RelayLimits,
    ) -> Result<()> {
        let budget = match anonymous_use {
            AnonymousUse::Opening => limits.opening_budget,
            AnonymousUse::Visit => limits.visit_budget,
        };
        let key = (network(source), anonymous_use);
        let known = self.0.get(&key).map(|entry| entry.0);
        ensure(known.is_some() || self.0.len() < MAX_SOURCES, ErrorCode::RELAY_FULL)?;
        let bucket = known.unwrap_or_default().take(now, budget)?;
        self.0.insert(key, (bucket, now + budget.whole()));
        Ok(())
    }

    /// Also forgets what was spent under a fast clock.
    pub fn forget_idle(&mut self, now: Timestamp, limits: &RelayLimits) {
        let latest = now + limits.opening_budget.whole().max(limits.visit_budget.whole()) + MINUTE;
        self.0.retain(|_, (_, whole_at)| now < *whole_at && *whole_at <= latest);
    }
}

/// Anyone can get a whole /48.
fn network(source: IpAddr) -> IpAddr {
    match source.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 80 << 80).into(),
        ip => ip,
    }
}
