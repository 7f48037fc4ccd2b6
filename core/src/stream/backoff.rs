//! When to try again.

use std::time::Duration;

use crate::time::{DAY, Timestamp};
use crate::wire::codec;

const FIRST: Duration = Duration::from_secs(5);

/// A wait of five seconds that grows fourfold with each try, up to a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backoff {
    due: Timestamp,
    waits: u8,
}

codec!(Backoff { due, waits });

impl Backoff {
    /// The first wait, from `now`.
    pub fn start(now: Timestamp) -> Self {
        Self { due: now + FIRST, waits: 1 }
    }

    /// The wait that follows `tries` others, from `now`.
    pub fn resume(now: Timestamp, tries: u8) -> Self {
        let waits = tries.saturating_add(1);
        Self { due: now + Self { due: now, waits }.length(), waits }
    }

    /// No wait, and then the first.
    pub fn immediate(now: Timestamp) -> Self {
        Self { due: now, waits: 0 }
    }

    /// When the wait ends.
    pub fn due(self) -> Timestamp {
        self.due
    }

    /// How many waits have run out.
    pub fn tries(self) -> u8 {
        self.waits.saturating_sub(1)
    }

    /// Whether a second has passed since it started, in which a peer that is there would answer.
    pub fn is_stale(self, now: Timestamp) -> bool {
        self.tries() > 0 || self.due + Duration::from_secs(1) <= now + FIRST
    }

    /// Whether the wait is over. If so, the next one starts.
    pub fn fire(&mut self, now: Timestamp) -> bool {
        let is_due = self.due <= now;
        if is_due {
            self.waits = self.waits.saturating_add(1);
            self.due = now + self.length();
        }
        is_due
    }

    /// Cuts the wait to its full length, after the clock stepped back, and says if it did. Store
    /// a cut, or a host that loads for every call would start the wait again each time.
    pub fn rewind(&mut self, now: Timestamp) -> bool {
        let due = self.due.min(now + self.length());
        std::mem::replace(&mut self.due, due) != due
    }

    fn length(self) -> Duration {
        FIRST.saturating_mul(4u32.saturating_pow(self.tries().into())).min(DAY)
    }
}
