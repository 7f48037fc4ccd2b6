//! The budgets of those who have no mailbox or token to show.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};

use super::{RelayLimits, Transaction};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::id::id;
use crate::policy::{Bucket, Budget};
use crate::time::{MINUTE, Timestamp};

/// An id starts with so many bytes that all the sources of one provider share.
const PROVIDER_BYTES: usize = 4;
/// Once the table is half full, a provider with this many budgets gets no more.
const BUDGETS_PER_PROVIDER: usize = 64;

id! {
    /// Names one budget of one source, by hashes.
    BudgetId, 16
}

/// Where a relay keeps, for each budget in use, the time at which it is full again.
///
/// They are apart from its records, because a refusal spends them too and they need not outlast a
/// restart. Nodes that serve one relay must share them.
pub trait RelayBudgets {
    /// The time, if the budget is in use.
    fn get(&mut self, id: BudgetId) -> Result<Option<Timestamp>>;

    /// Sets the time. Refuse with `relay_full` if there is no room for it.
    fn put(&mut self, id: BudgetId, full_at: Timestamp) -> Result<()>;
}

/// The budgets of a relay that is one process.
#[derive(Default)]
pub struct BudgetsInMemory {
    full_at: BTreeMap<BudgetId, Timestamp>,
    room: usize,
}

impl BudgetsInMemory {
    /// With room for as many as the limits allow.
    pub fn new(limits: &RelayLimits) -> Self {
        Self { full_at: BTreeMap::new(), room: limits.budgets_in_memory as usize }
    }

    /// Forgets those that are outside [`RelayLimits::budgets_in_use`].
    pub fn keep(&mut self, (after, until): (Timestamp, Timestamp)) {
        self.full_at.retain(|_, full_at| after < *full_at && *full_at <= until);
    }

    fn has_room_for(&self, id: BudgetId) -> bool {
        let [mut first, mut last] = [id; 2];
        first.0[PROVIDER_BYTES..].fill(0);
        last.0[PROVIDER_BYTES..].fill(u8::MAX);
        let is_modest = || self.full_at.range(first..=last).nth(BUDGETS_PER_PROVIDER - 1).is_none();
        self.full_at.len() < self.room / 2 || self.full_at.len() < self.room && is_modest()
    }
}

impl RelayBudgets for BudgetsInMemory {
    fn get(&mut self, id: BudgetId) -> Result<Option<Timestamp>> {
        Ok(self.full_at.get(&id).copied())
    }

    fn put(&mut self, id: BudgetId, full_at: Timestamp) -> Result<()> {
        ensure(self.full_at.contains_key(&id) || self.has_room_for(id), ErrorCode::RELAY_FULL)?;
        self.full_at.insert(id, full_at);
        Ok(())
    }
}

/// What a source does with no mailbox or token to show for it.
#[derive(Clone, Copy)]
pub(super) enum AnonymousUse {
    Opening,
    Visit,
    Miss,
}

impl RelayLimits {
    /// Keep a budget only if it is full after the first time, and by the second. An earlier one is
    /// full already, and a later one was spent under a fast clock.
    pub fn budgets_in_use(&self, now: Timestamp) -> (Timestamp, Timestamp) {
        let longest = self.budgets().into_iter().map(Budget::whole).max();
        (now, now + longest.unwrap_or_default() + MINUTE)
    }

    fn budget_for(&self, anonymous_use: AnonymousUse) -> Budget {
        match anonymous_use {
            AnonymousUse::Opening => self.opening_budget,
            AnonymousUse::Visit => self.visit_budget,
            AnonymousUse::Miss => self.miss_budget,
        }
    }
}

impl Transaction<'_> {
    pub fn charge(&mut self, source: IpAddr, anonymous_use: AnonymousUse) -> Result<()> {
        let (id, Bucket(full_at)) = self.afford(source, anonymous_use)?;
        self.budgets.put(id, full_at)
    }

    /// What a charge would leave, or its refusal. It spends nothing.
    pub fn afford(
        &mut self,
        source: IpAddr,
        anonymous_use: AnonymousUse,
    ) -> Result<(BudgetId, Bucket)> {
        let network = network_of(source).octets();
        let mut id = BudgetId(Digest::of_parts(&[&[anonymous_use as u8], &network]).half());
        // An IPv6 /32 is an ordinary allocation, and has as many sources as the table has room.
        let provider = if source.to_canonical().is_ipv6() { &network[..4] } else { &network[..] };
        id.0[..PROVIDER_BYTES].copy_from_slice(&Digest::of(provider).as_bytes()[..PROVIDER_BYTES]);
        let bucket = Bucket(self.budgets.get(id)?.unwrap_or_default());
        Ok((id, bucket.take(self.now, self.limits.budget_for(anonymous_use))?))
    }
}

/// What counts as one source: an IPv4 address, or an IPv6 /48, since anyone can get a whole one.
pub fn network_of(source: IpAddr) -> Ipv6Addr {
    match source.to_canonical() {
        IpAddr::V4(ip) => ip.to_ipv6_mapped(),
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 80 << 80),
    }
}
