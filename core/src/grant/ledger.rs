//! Counting uses and spending against every link, so that siblings share their parent's limits.

use super::{Amounts, CheckedGrant, GrantScope};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::codec;

const MAX_TALLIES: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// The first link's, which runs on through refreshes.
    pub whole: Tally,
    /// Those of the later links that have limits of their own.
    later: Vec<(Digest, Tally)>,
}

codec!(Ledger { whole, later });

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub uses: u64,
    pub spent: Amounts,
}

codec!(Tally { uses, spent });

impl Ledger {
    /// The ledger after one more use that reserves `budget`, if every link has that much left.
    pub fn charged(&self, links: &CheckedGrant, budget: &Amounts) -> Result<Self> {
        let (mut ledger, mut inherited) = (self.clone(), None);
        for (link, position) in links.links.iter().zip(1..) {
            let limits = (link.uses, link.budget);
            let tally = match inherited.replace(limits) {
                None => &mut ledger.whole,
                Some(same) if same == limits => continue,
                Some(_) => ledger.tally_for(link.name)?,
            };
            tally.charge(link.uses, &link.budget, budget).map_err(|error| error.at(position))?;
        }
        Ok(ledger)
    }

    /// Replaces what a task under `links` reserved with what it used, where that is known.
    pub fn settle(&mut self, links: &[Digest], reserved: &Amounts, usage: &Amounts) {
        let later = self.later.iter_mut().filter(|(name, _)| links.contains(name));
        for tally in later.map(|(_, tally)| tally).chain([&mut self.whole]) {
            let others =
                tally.spent.merge(reserved, |spent, own| Some(spent?.saturating_sub(own?)));
            tally.spent = others.merge(&usage.merge(reserved, Option::or), add);
        }
    }

    /// Whether one more use that needs `wanted` fits in what is left of a first link's `scope`.
    pub fn has_room(&self, scope: &GrantScope, wanted: &GrantScope) -> bool {
        let mut tally = self.whole;
        wanted.beyond(scope).is_none()
            && tally.charge(scope.uses, &scope.budget, &wanted.budget).is_ok()
    }

    /// Later links die with the text that they hang from.
    pub fn refresh(&mut self) {
        self.later.clear();
    }

    fn tally_for(&mut self, link: Digest) -> Result<&mut Tally> {
        let known = self.later.iter().position(|(name, _)| *name == link);
        let place = known.unwrap_or(self.later.len());
        if known.is_none() && place < MAX_TALLIES {
            self.later.push((link, Tally::default()));
        }
        Ok(&mut self.later.get_mut(place).ok_or_else(|| ErrorCode::TABLE_FULL.over(MAX_TALLIES))?.1)
    }
}

impl Tally {
    pub fn charge(&mut self, uses: Option<u64>, limits: &Amounts, budget: &Amounts) -> Result<()> {
        ensure(uses.is_none_or(|uses| self.uses < uses), ErrorCode::GRANT_USED_UP)?;
        // Only what has a limit is tracked, since a contract need not reserve the rest.
        let reserved = limits.merge(budget, |limit, amount| limit.and(amount.or(Some(0))));
        let spent = reserved.merge(&self.spent, |more, so_far| add(more, so_far.or(Some(0))));
        if let Some(amount) = spent.beyond(limits) {
            return Err(ErrorCode::OVER_BUDGET.because(amount));
        }
        *self = Self { uses: self.uses + 1, spent };
        Ok(())
    }
}

/// Stops at the highest integer that every binding can hold.
fn add(left: Option<u64>, right: Option<u64>) -> Option<u64> {
    Some(left?.saturating_add(right?).min((1 << 53) - 1))
}
