//! What a grant allows, and what it means for one scope to lie within another.

use crate::document::record_field;
use crate::error::{ErrorCode, Result, ensure};
use crate::locator::{check_path, covers};
use crate::text::UntrustedText;
use crate::wire::codec;

const MAX_NAMES: usize = 32;
const MAX_CAPABILITY: usize = 64;

/// What may be done, to what, and how much of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GrantScope {
    /// Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`.
    pub capabilities: Vec<UntrustedText>,
    /// Relative paths. Each covers itself and what lies under it, by whole segments.
    pub resources: Vec<UntrustedText>,
    /// What all tasks under the grant may spend together.
    pub budget: Amounts,
    /// How many requests and tasks it admits. Only the issuing agent can count them.
    pub uses: Option<u64>,
}

codec!(GrantScope { capabilities, resources, budget, uses });
record_field!(GrantScope { capabilities, resources, budget; uses });

/// Amounts of model tokens, money and time. In a spending budget, a missing amount has no limit. In
/// a report of usage, a missing amount is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amounts {
    /// A model's tokens.
    pub tokens: Option<u64>,
    /// Money, in the smallest unit of the principal's account.
    pub cost: Option<u64>,
    /// Running time in milliseconds.
    pub duration_ms: Option<u64>,
}

codec!(Amounts { tokens, cost, duration_ms });
record_field!(Amounts { ; tokens, cost, duration_ms });

impl GrantScope {
    pub(crate) fn check_form(&self) -> Result<()> {
        let is_name = |name: &UntrustedText| {
            let name = name.as_str();
            (1..=MAX_CAPABILITY).contains(&name.len())
                && name.bytes().all(
                    |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b':' | b'-'),
                )
        };
        if self.capabilities.len().max(self.resources.len()) > MAX_NAMES {
            return Err(ErrorCode::INVALID_SCOPE.over(MAX_NAMES));
        }
        if !self.capabilities.iter().all(is_name) {
            return Err(
                ErrorCode::INVALID_SCOPE.because("a capability must be 1 to 64 of a-z 0-9 . _ : -")
            );
        }
        self.resources.iter().try_for_each(|resource| check_path(resource.as_str()))
    }

    pub(crate) fn has(&self, capability: &str) -> bool {
        self.capabilities.iter().any(|own| own == capability)
    }

    /// Whether `resource`, which must be a checked path, is covered.
    pub(crate) fn reaches(&self, resource: &str) -> bool {
        self.resources.iter().any(|own| covers(own.as_str(), resource))
    }

    pub(crate) fn require(&self, capability: &str, resource: &str) -> Result<()> {
        ensure(self.has(capability) && self.reaches(resource), ErrorCode::NOT_GRANTED)
    }

    /// The first member in which this scope allows more than `outer`.
    pub(crate) fn beyond(&self, outer: &Self) -> Option<&'static str> {
        if !self.capabilities.iter().all(|capability| outer.has(capability.as_str())) {
            Some("capabilities")
        } else if !self.resources.iter().all(|resource| outer.reaches(resource.as_str())) {
            Some("resources")
        } else {
            self.budget.beyond(&outer.budget).or(exceeds(self.uses, outer.uses).then_some("uses"))
        }
    }
}

/// The host's own names, in the type that also holds a peer's.
pub(crate) fn scope_names(names: &[String]) -> Vec<UntrustedText> {
    names.iter().map(Into::into).collect()
}

impl Amounts {
    pub(crate) const NAMES: [&'static str; 3] = ["tokens", "cost", "duration_ms"];

    pub(crate) fn each(&self) -> [Option<u64>; 3] {
        [self.tokens, self.cost, self.duration_ms]
    }

    /// Combines each amount with the same one of `other`.
    pub(crate) fn merge(
        &self,
        other: &Self,
        by: fn(Option<u64>, Option<u64>) -> Option<u64>,
    ) -> Self {
        Self {
            tokens: by(self.tokens, other.tokens),
            cost: by(self.cost, other.cost),
            duration_ms: by(self.duration_ms, other.duration_ms),
        }
    }

    /// The first amount that `limits` limits, and that is higher or missing here.
    pub(crate) fn beyond(&self, limits: &Self) -> Option<&'static str> {
        let mut rows = self.each().into_iter().zip(limits.each()).zip(Self::NAMES);
        rows.find(|&((amount, limit), _)| exceeds(amount, limit)).map(|(_, name)| name)
    }
}

fn exceeds(amount: Option<u64>, limit: Option<u64>) -> bool {
    limit.is_some_and(|limit| amount.is_none_or(|amount| amount > limit))
}
