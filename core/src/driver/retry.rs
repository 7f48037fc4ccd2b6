//! When to try again, and when to wake.

use std::time::Duration;

use super::network::{Failure, Network};
use crate::error::Result;
use crate::time::{MINUTE, Timestamp};

const SHORTEST: Duration = Duration::from_millis(100);
const LONGEST_AT_OWN_RELAY: Duration = Duration::from_secs(15);
const LONGEST_ELSEWHERE: Duration = MINUTE.saturating_mul(5);
/// How long something may fail before whoever waits for it is told.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// A span of time, which a clock that steps back ends too.
#[derive(Clone, Copy)]
pub(super) struct Pause {
    from: Timestamp,
    until: Timestamp,
}

impl Pause {
    pub fn new(now: Timestamp, length: Duration) -> Self {
        Self { from: now, until: now + length }
    }

    pub fn is_over(self, now: Timestamp) -> bool {
        !(self.from..self.until).contains(&now)
    }
}

/// The earliest time at which any part of the driver has something to do.
pub(super) struct Wake {
    pub now: Timestamp,
    at: Timestamp,
}

impl Wake {
    pub fn new(now: Timestamp) -> Self {
        Self { now, at: now + MINUTE }
    }

    pub fn at(&mut self, time: Timestamp) {
        self.at = self.at.min(time);
    }

    /// Whether the pause is over. If not, wakes at its end.
    pub fn after(&mut self, pause: Pause) -> bool {
        let is_over = pause.is_over(self.now);
        if !is_over {
            self.at(pause.until);
        }
        is_over
    }

    pub fn wait(&self) -> Duration {
        self.at.since(self.now)
    }
}

/// A run of failures of one thing. Each wait is a third of the run so far, so that recovery is
/// noticed within a third of the outage.
#[derive(Default)]
pub(super) struct Retry(Option<Box<Run>>);

struct Run {
    since: Timestamp,
    pause: Pause,
    last: Failure,
}

impl Retry {
    /// Reports the failure, unless it is the same as the last.
    pub fn note(&mut self, now: Timestamp, network: &mut Network, failure: Failure) {
        let earlier = self.0.take();
        if earlier.as_ref().is_none_or(|run| !run.last.is_like(&failure)) {
            network.report(&failure);
        }
        let since = earlier.map_or(now, |run| run.since.min(now));
        let longest = if failure.is_own_relay { LONGEST_AT_OWN_RELAY } else { LONGEST_ELSEWHERE };
        let wait = (now.since(since) / 3).clamp(SHORTEST, longest).max(failure.retry_after());
        self.0 = Some(Box::new(Run { since, pause: Pause::new(now, wait), last: failure }));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// Forgets the failures, unless the server has asked for a wait.
    pub fn start_over(&mut self) {
        self.0.take_if(|run| run.last.retry_after().is_zero());
    }

    pub fn is_clear(&self) -> bool {
        self.0.is_none()
    }

    pub fn is_due(&self, wake: &mut Wake) -> bool {
        self.0.as_ref().is_none_or(|run| wake.after(run.pause))
    }

    pub fn failing_for(&self, now: Timestamp) -> Duration {
        self.0.as_ref().map_or(Duration::ZERO, |run| now.since(run.since))
    }

    /// Refuses with the last failure once it is not worth waiting for.
    pub fn check(&self, now: Timestamp) -> Result<()> {
        match self.0.as_deref() {
            Some(Run { since, pause, last })
                if !last.may_pass() || pause.until.max(now).since(*since) > PATIENCE =>
            {
                Err(last.error.clone())
            }
            _ => Ok(()),
        }
    }
}
