//! The records as they will be once a batch is stored.

use std::cell::Cell;
use std::ops::Bound::Excluded;

use handfast::Result;
use handfast::relay::{RelayChanges, RelayStore};

use super::{BYTES_PER_BATCH, Writes, full};

/// What a read costs besides its bytes, so that many small ones also end a batch.
const BYTES_PER_READ: usize = 256;

pub struct Draft<'a> {
    store: &'a dyn RelayStore,
    room: u64,
    bytes_read: Cell<usize>,
    pub writes: Writes,
}

impl<'a> Draft<'a> {
    pub fn new(store: &'a dyn RelayStore, room: u64) -> Self {
        Self { store, room, bytes_read: Cell::new(0), writes: Writes::default() }
    }

    pub fn has_read_enough(&self) -> bool {
        self.bytes_read.get() >= BYTES_PER_BATCH
    }

    fn count(&self, value: &[u8]) {
        self.bytes_read.set(self.bytes_read.get() + value.len() + BYTES_PER_READ);
    }

    /// Refuses mail or an upload if the disk would then be too full to hand it out.
    pub fn take_room(&mut self, changes: &RelayChanges) -> Result<()> {
        let size: usize = changes.values().flatten().map(Vec::len).sum();
        self.room = self.room.checked_sub(size as u64).ok_or_else(full)?;
        Ok(())
    }
}

impl RelayStore for Draft<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let stored = || Ok(self.store.get(key)?.inspect(|value| self.count(value)));
        self.writes.changes.get(key).map_or_else(stored, |value| Ok(value.clone()))
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        let changes = &self.writes.changes;
        let drafted = first_present(changes, low, high);
        let high = drafted.map_or(high, |(key, _)| key);
        let after = |low: &[u8]| -> Result<_> {
            Ok(self.store.first_between(low, high)?.inspect(|(_, value)| self.count(value)))
        };
        let mut stored = after(low)?;
        while let Some((deleted, _)) = stored.as_ref().filter(|it| changes.contains_key(&it.0)) {
            stored = after(deleted)?;
        }
        Ok(stored.or_else(|| drafted.map(|(key, value)| (key.into(), value.into()))))
    }
}

/// The first key strictly between two others that has a value.
pub fn first_present<'a>(
    records: &'a RelayChanges,
    low: &[u8],
    high: &[u8],
) -> Option<(&'a [u8], &'a [u8])> {
    let between = (low < high).then(|| records.range::<[u8], _>((Excluded(low), Excluded(high))));
    between?.find_map(|(key, value)| Some((key.as_slice(), value.as_deref()?)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use handfast::ErrorCode;

    use super::*;

    /// Each of four keys is stored or not, and is left, put or deleted.
    #[test]
    fn a_draft_reads_as_the_store_will() {
        for case in 0..6u32.pow(4) {
            let (mut before, mut after, mut changes) = Default::default();
            for key in 1..5u8 {
                let fate = case / 6u32.pow(u32::from(key) - 1) % 6;
                let stored = (fate % 2 == 1).then(|| (vec![key], vec![0]));
                let change = [None, Some(Some(vec![1])), Some(None)][fate as usize / 2].clone();
                let left = change.clone().unwrap_or(stored.clone().map(|it| it.1));
                BTreeMap::extend(&mut before, stored);
                BTreeMap::extend(&mut after, left.map(|value| (vec![key], value)));
                RelayChanges::extend(&mut changes, change.map(|it| (vec![key], it)));
            }
            let mut draft = Draft::new(&before, 0);
            draft.writes.changes = changes;
            for (low, high) in (0..36).map(|pair| ([pair / 6], [pair % 6])) {
                assert_eq!(draft.get(&low), RelayStore::get(&after, &low));
                assert_eq!(draft.first_between(&low, &high), after.first_between(&low, &high));
            }
        }
    }

    #[test]
    fn the_mail_of_a_batch_shares_the_room() {
        let store = BTreeMap::new();
        let (mut draft, mail) = (Draft::new(&store, 150), [(vec![1], Some(vec![0; 100]))].into());
        assert_eq!(draft.take_room(&mail), Ok(()));
        assert_eq!(draft.take_room(&mail), Err(ErrorCode::RELAY_FULL.into()));
    }
}
