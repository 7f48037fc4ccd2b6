//! What a person allows: in general, and to each contact.

use std::time::Duration;

use crate::document::Object;
use crate::error::{Error, ErrorCode, Result};
use crate::time::{DAY, MINUTE, Timestamp};
use crate::wire::codec;

/// The settings that apply to all of an agent's contacts and guests. A stricter setting takes
/// effect at once. A looser one waits for the person's approval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    /// The person must approve everything with a signature, by their root key or an approver.
    /// Prompts then have no approval code. Only the root key can lift this.
    pub root_only: bool,
    /// A contact's new address is accepted and reported, with no prompt.
    pub auto_accept_moves: bool,
    /// Strangers who have this agent's card may ask for contact.
    pub accept_requests: bool,
    /// The rate limit on guests who start pairing. Invites and the card each have a limit of this
    /// size.
    pub guest_budget: Budget,
}

codec!(Policy { root_only, auto_accept_moves, accept_requests, guest_budget });

/// What one contact may send. By default, everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permissions {
    /// Messages.
    pub messages: bool,
    /// Artifacts.
    pub artifacts: bool,
    /// Proposals to agree or to negotiate.
    pub agreements: bool,
    /// Grants and tasks.
    pub tasks: bool,
    /// The rate limit on what they send. Messages over it are delayed, not lost.
    pub budget: Option<Budget>,
}

codec!(Permissions { messages, artifacts, agreements, tasks, budget });

/// A rate limit: `burst` actions at once, and one more after each `refill`. The default is 16 at
/// once and one more each minute. It has nothing to do with what a task may spend, which is
/// `Amounts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// How many actions are allowed at once: at least one.
    pub burst: u32,
    /// How long it takes to earn one more action: from a millisecond to a day.
    pub refill: Duration,
}

codec!(Budget { burst, refill });

impl Policy {
    /// Only what both allow.
    pub(crate) fn narrowed(self, other: Self) -> Self {
        Self {
            root_only: self.root_only || other.root_only,
            auto_accept_moves: self.auto_accept_moves && other.auto_accept_moves,
            accept_requests: self.accept_requests && other.accept_requests,
            guest_budget: self.guest_budget.narrowed(other.guest_budget),
        }
    }

    pub(crate) fn details(self) -> Object {
        Object::new()
            .with("root_only", &self.root_only)
            .with("auto_accept_moves", &self.auto_accept_moves)
            .with("accept_requests", &self.accept_requests)
            .with("guest_burst", &self.guest_budget.burst)
            .with("guest_refill_ms", &self.guest_budget.refill_ms())
    }
}

impl Permissions {
    /// Only what both allow.
    pub(crate) fn narrowed(self, other: Self) -> Self {
        Self {
            messages: self.messages && other.messages,
            artifacts: self.artifacts && other.artifacts,
            agreements: self.agreements && other.agreements,
            tasks: self.tasks && other.tasks,
            budget: self.budget.into_iter().chain(other.budget).reduce(Budget::narrowed),
        }
    }

    pub(crate) fn details(self) -> Object {
        Object::new()
            .with("messages", &self.messages)
            .with("artifacts", &self.artifacts)
            .with("agreements", &self.agreements)
            .with("tasks", &self.tasks)
            .with("burst", &self.budget.map_or(0, |budget| budget.burst))
            .with("refill_ms", &self.budget.map_or(0, Budget::refill_ms))
    }
}

impl Default for Permissions {
    fn default() -> Self {
        Self { messages: true, artifacts: true, agreements: true, tasks: true, budget: None }
    }
}

impl Budget {
    pub(crate) fn check(self) -> Result<()> {
        if self.burst >= 1 && self.refill_ms() >= 1 && self.refill <= DAY {
            return Ok(());
        }
        Err(ErrorCode::INVALID_ARGUMENT
            .because("`burst` must be at least 1, and `refill` from 1 ms to a day"))
    }

    fn narrowed(self, other: Self) -> Self {
        Self { burst: self.burst.min(other.burst), refill: self.refill.max(other.refill) }
    }

    /// How long an empty bucket takes to fill.
    pub(crate) fn whole(self) -> Duration {
        self.refill.saturating_mul(self.burst)
    }

    fn refill_ms(self) -> u64 {
        self.refill.as_millis() as u64
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { burst: 16, refill: MINUTE }
    }
}

/// How much of a budget is used, kept as the time at which it is full again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bucket(pub Timestamp);

codec!(Bucket(_));

impl Bucket {
    /// Makes it no worse than empty, after a change of budget or a step back of the clock. Says
    /// whether it was, and so must be stored.
    pub fn cut(&mut self, now: Timestamp, budget: Budget) -> bool {
        let full_at = self.0.min(now + budget.whole());
        std::mem::replace(&mut self.0, full_at) != full_at
    }

    /// The bucket with one token fewer, or `rate_limited` with the time to wait.
    pub fn take(self, now: Timestamp, budget: Budget) -> Result<Self> {
        let (whole, owed) = (budget.whole(), self.0.since(now));
        // The clock stepped far back and nobody cut this, as at a relay. It must not stay empty.
        let owed =
            if owed.saturating_sub(whole) > MINUTE { Duration::ZERO } else { owed.min(whole) };
        let wait = (owed + budget.refill).saturating_sub(whole);
        if wait.is_zero() {
            return Ok(Self(now + owed + budget.refill));
        }
        let wait = Some(wait.as_millis() as u64);
        Err(Error::from(ErrorCode::RATE_LIMITED).with(|details| details.retry_after_ms = wait))
    }
}
