//! How much a relay gives, and to whom.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::policy::Budget;
use crate::time::{DAY, MINUTE};
use crate::wire::codec;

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
    /// Hellos from one source to channels that are closed.
    pub miss_budget: Budget,
    /// How long packets and artifacts are kept.
    pub retention: Duration,
    /// How long a poll may wait for mail.
    pub poll_wait: Duration,
    /// How many budgets of sources a relay that is one process keeps.
    pub budgets_in_memory: u32,
    /// How many owners' chains a node remembers, so as not to verify them at each poll.
    pub chains_in_memory: u32,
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
            miss_budget: Budget { burst: 32, refill: MINUTE * 5 },
            retention: DAY * 30,
            poll_wait: second * 30,
            budgets_in_memory: 1 << 16,
            chains_in_memory: 100_000,
        }
    }
}

impl RelayLimits {
    pub(super) fn check(&self) -> Result<()> {
        self.budgets().into_iter().try_for_each(Budget::check)
    }

    pub(super) fn budgets(&self) -> impl IntoIterator<Item = Budget> {
        [
            self.guest_budget,
            self.owner_budget,
            self.opening_budget,
            self.visit_budget,
            self.miss_budget,
        ]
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
