//! What one transaction knows of the database, and what it has yet to ask for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use handfast::crypto::Digest;
use handfast::relay::{
    BudgetId, RelayBudgets, RelayChanges, RelayStore, RelayTotals, relay_lock_for,
};
use handfast::{Result, Timestamp};

use crate::database::draft::first_present;
use crate::database::{Draft, Work, Writes};

const SWEEP_LOCK: &[u8] = b"sweep";
const TOTALS_LOCK: &[u8] = b"totals";

#[derive(Default)]
pub struct Fetched {
    /// None for a key that is known to be absent.
    pub records: RelayChanges,
    /// Every record after each key and before its value is in `records`.
    pub ranges: BTreeMap<Vec<u8>, Vec<u8>>,
    pub budgets: BTreeMap<BudgetId, Option<Timestamp>>,
    pub totals: RelayTotals,
    /// What the last run made of the totals and the budgets.
    pub new_totals: RelayTotals,
    pub spent: BTreeMap<BudgetId, Timestamp>,
}

#[derive(Default)]
pub struct Wanted {
    pub locks: BTreeSet<i64>,
    pub keys: BTreeSet<Vec<u8>>,
    pub ranges: BTreeSet<(Vec<u8>, Vec<u8>)>,
    pub budgets: BTreeSet<BudgetId>,
}

/// Says that whatever has not been fetched is absent, and notes it.
struct Guessing<'a> {
    fetched: &'a Fetched,
    wanted: RefCell<Wanted>,
}

struct GuessingBudgets<'a> {
    fetched: &'a Fetched,
    wanted: BTreeSet<BudgetId>,
    spent: BTreeMap<BudgetId, Timestamp>,
}

impl Fetched {
    /// What `work` would write, which is right only if all that it wants is locked and fetched.
    pub fn run(&mut self, work: &mut Work<'_>, plenty_of_room: u64) -> Result<(Writes, Wanted)> {
        let records = Guessing { fetched: self, wanted: RefCell::default() };
        let (wanted, spent) = Default::default();
        let mut budgets = GuessingBudgets { fetched: self, wanted, spent };
        let mut draft = Draft::new(&records, 0);
        draft.writes = work(&records, &mut budgets);
        let (old, new) = (self.totals, RelayTotals::read(&draft)?);
        let (mut writes, mut wanted) = (draft.writes, records.wanted.take());
        writes.changes.remove(RelayTotals::KEY);

        // On a guess every poll opens a new mailbox, so these wait until the records are known.
        if wanted.is_fetched() {
            wanted.locks.extend(budgets.wanted.iter().map(|id| lock(id.as_bytes())));
            wanted.budgets = budgets.wanted;
            let nears_limit =
                new.mailboxes > old.mailboxes || new.bytes > old.bytes.max(plenty_of_room);
            if nears_limit || new.floor != old.floor {
                wanted.locks.insert(lock(TOTALS_LOCK));
            }
        }
        (self.spent, self.new_totals) = (budgets.spent, new);
        Ok((writes, wanted))
    }
}

impl Wanted {
    pub fn is_fetched(&self) -> bool {
        self.keys.is_empty() && self.ranges.is_empty() && self.budgets.is_empty()
    }

    pub fn add(&mut self, more: Self) {
        self.locks.extend(more.locks);
        self.keys.extend(more.keys);
        self.ranges.extend(more.ranges);
        self.budgets.extend(more.budgets);
    }
}

impl RelayStore for Guessing<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        if key == RelayTotals::KEY {
            return Ok(Some(self.fetched.totals.to_bytes()));
        }
        Ok(self.fetched.records.get(key).cloned().unwrap_or_else(|| {
            let mut wanted = self.wanted.borrow_mut();
            wanted.locks.extend(relay_lock_for(key).map(lock));
            wanted.keys.insert(key.into());
            None
        }))
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        let up_to_low = (std::ops::Bound::Unbounded, std::ops::Bound::Included(low));
        let range = self.fetched.ranges.range::<[u8], _>(up_to_low).next_back();
        let known_until = range.map_or(low, |(_, end)| end.as_slice()).min(high);
        let found = first_present(&self.fetched.records, low, known_until);
        if found.is_none() && known_until < high {
            let mut wanted = self.wanted.borrow_mut();
            wanted.locks.insert(lock(relay_lock_for(low).unwrap_or(SWEEP_LOCK)));
            wanted.ranges.insert((low.into(), high.into()));
        }
        Ok(found.map(|(key, value)| (key.into(), value.into())))
    }
}

impl RelayBudgets for GuessingBudgets<'_> {
    fn get(&mut self, id: BudgetId) -> Result<Option<Timestamp>> {
        let known = self.fetched.budgets.get(&id).copied();
        self.wanted.extend(known.is_none().then_some(id));
        Ok(self.spent.get(&id).copied().or(known.flatten()))
    }

    fn put(&mut self, id: BudgetId, full_at: Timestamp) -> Result<()> {
        self.spent.insert(id, full_at);
        Ok(())
    }
}

/// The number of an advisory lock. Two names that shared one would only wait for each other.
pub fn lock(name: &[u8]) -> i64 {
    Digest::of(name).as_bytes().first_chunk().map_or(0, |bytes| i64::from_be_bytes(*bytes))
}
