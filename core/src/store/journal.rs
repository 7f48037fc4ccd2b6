//! The changes since the last batch, and the head that ties a revision's records together.

use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::vault::Vault;
use super::{Batch, COUNT_LIMIT, Change, Kind, Record, RecordKey, StoreKey};
use crate::crypto::{Digest, Map, Purpose, Random, Secret, Seed, kdf, prf};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::wire::{Codec, codec};

const HEAD: &str = "head";

pub(crate) struct Journal {
    head: Head,
    head_vault: Vault,
    vault: Vault,
    mark_key: Secret,
    /// What each live record adds to the head's sum.
    marks: Map<RecordKey, u128>,
    changes: Vec<Change>,
    /// Where each key is in `changes`.
    changed: Map<RecordKey, usize>,
    workspace: Vec<u8>,
}

struct Head {
    root: RootId,
    store_id: [u8; 16],
    revision: u64,
    /// Event ids are never used twice, even when no event is left in the store.
    next_event: u64,
    sum: [u8; 16],
}

codec!(Head { root, store_id, revision, next_event, sum });

/// A record's key and its plain form.
pub(crate) type OpenedRecord = (RecordKey, Zeroizing<Vec<u8>>);

/// A store that opened whole.
pub(crate) struct Loaded {
    pub journal: Journal,
    pub random: Random,
    pub next_event: u64,
    /// In the order of their keys.
    pub records: Vec<OpenedRecord>,
}

impl Journal {
    pub fn create(store_key: &StoreKey, root: RootId, random: &mut Random) -> Self {
        let store_id = random.draw(Purpose::Store);
        let head = Head { root, store_id, revision: 0, next_event: 0, sum: [0; 16] };
        Self::new(store_key, Self::head_vault(store_key, random), head, random)
    }

    pub fn load(store_key: &StoreKey, seed: Seed, stored: Vec<Record>) -> Result<Loaded> {
        let sealed_head = stored.iter().find(|record| record.key == HEAD);
        let sealed_head = &sealed_head.ok_or(ErrorCode::STORE_EMPTY)?.value;
        // A host that wrongly repeats a seed still gets new randomness at each revision.
        let mut random = Random::new(seed, Digest::of(sealed_head).as_bytes());
        let head_vault = Self::head_vault(store_key, &mut random);
        let head = Head::from_wire(&head_vault.open(HEAD, sealed_head, ErrorCode::STORE_KEY)?);
        let mut head = head.map_err(|_| ErrorCode::STORE_DAMAGED)?;
        let (sum, next_event) = (std::mem::take(&mut head.sum), head.next_event);
        ensure(head.revision.max(next_event) < COUNT_LIMIT, ErrorCode::STORE_DAMAGED)?;
        let mut journal = Self::new(store_key, head_vault, head, &mut random);

        let mut records = Vec::with_capacity(stored.len());
        for record in stored.into_iter().filter(|record| record.key != HEAD) {
            let key = RecordKey::parse(&record.key)?;
            if key.kind != Kind::Log {
                records.push((key, journal.open(&record)?));
            }
            if key.kind.is_summed() {
                ensure(!journal.marks.contains_key(&key), ErrorCode::STORE_DAMAGED)?;
                journal.mark(key, Some(&record.value));
            }
        }
        ensure(journal.head.sum.ct_eq(&sum).into(), ErrorCode::STORE_DAMAGED)?;
        records.sort_unstable_by_key(|(key, _)| *key);
        Ok(Loaded { journal, random, next_event, records })
    }

    pub fn open(&self, record: &Record) -> Result<Zeroizing<Vec<u8>>> {
        self.vault.open(&record.key, &record.value, ErrorCode::STORE_DAMAGED)
    }

    pub fn put(&mut self, random: &mut Random, key: RecordKey, write: &dyn Fn(&mut Vec<u8>)) {
        let name = key.text();
        let value = self.vault.seal(random, &name, &mut self.workspace, write);
        if key.kind.is_summed() {
            self.mark(key, Some(&value));
        }
        self.change(key, Change { key: name, value: Some(value) });
    }

    pub fn delete(&mut self, key: RecordKey) {
        if self.mark(key, None) || !key.kind.is_summed() {
            self.change(key, Change { key: key.text(), value: None });
        }
    }

    /// That of the last batch made or loaded.
    pub fn revision(&self) -> u64 {
        self.head.revision
    }

    /// Has the first batch follow `revision`, and delete each of `stale` that it does not write.
    pub fn replace(&mut self, revision: u64, stale: Vec<RecordKey>) {
        self.head.revision = revision;
        for key in stale {
            if !self.changed.contains_key(&key) {
                self.change(key, Change { key: key.text(), value: None });
            }
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn has_change_to(&self, key: RecordKey) -> bool {
        self.changed.contains_key(&key)
    }

    /// The next revision. It always holds the head, so a replica that has fallen behind loses.
    pub fn batch(&mut self, random: &mut Random, next_event: u64) -> Batch {
        self.head.revision += 1;
        self.head.next_event = next_event;
        let head =
            self.head_vault.seal(random, HEAD, &mut self.workspace, &|out| self.head.put(out));
        self.changes.push(Change { key: HEAD.into(), value: Some(head) });
        self.changed.clear();
        self.changed.shrink_to(64);
        Batch { revision: self.head.revision, changes: std::mem::take(&mut self.changes) }
    }

    fn head_vault(store_key: &StoreKey, random: &mut Random) -> Vault {
        Vault::new(kdf(&[], store_key.0.bytes(), "head"), random)
    }

    fn new(store_key: &StoreKey, head_vault: Vault, head: Head, random: &mut Random) -> Self {
        let identity = (head.root, head.store_id).to_wire();
        let key = |label| kdf(&identity, store_key.0.bytes(), label);
        Self {
            head,
            head_vault,
            vault: Vault::new(key("record"), random),
            mark_key: key("set"),
            marks: random.map(),
            changes: Vec::new(),
            changed: random.map(),
            workspace: Vec::new(),
        }
    }

    /// Moves the sum to a record's new value, and says whether it had one before.
    fn mark(&mut self, key: RecordKey, value: Option<&[u8]>) -> bool {
        let new = value.and_then(<[u8]>::last_chunk).map(|tag| {
            let mark = prf(self.mark_key.bytes(), tag);
            u128::from_be_bytes(*mark.first_chunk().unwrap_or(&[0; 16]))
        });
        let old = match new {
            Some(new) => self.marks.insert(key, new),
            None => self.marks.remove(&key),
        };
        let sum = u128::from_be_bytes(self.head.sum) ^ old.unwrap_or(0) ^ new.unwrap_or(0);
        self.head.sum = sum.to_be_bytes();
        old.is_some()
    }

    fn change(&mut self, key: RecordKey, change: Change) {
        let index = *self.changed.entry(key).or_insert(self.changes.len());
        match self.changes.get_mut(index) {
            Some(earlier) => *earlier = change,
            None => self.changes.push(change),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_whose_counters_could_overflow_is_refused() {
        let load = |revision: u64, next_event| {
            let (key, mut random) = (StoreKey::from([1; 32]), Random::new([2; 32].into(), &[]));
            let mut journal = Journal::create(&key, RootId::from_bytes([3; 32]), &mut random);
            journal.head.revision = revision - 1;
            let changes = journal.batch(&mut random, next_event).changes.into_iter();
            let records = changes.filter_map(|it| Some(Record { key: it.key, value: it.value? }));
            Journal::load(&key, [4; 32].into(), records.collect()).err().map(|error| error.code())
        };
        assert_eq!(load(COUNT_LIMIT - 1, COUNT_LIMIT - 1), None);
        assert_eq!(
            [load(COUNT_LIMIT, 0), load(1, COUNT_LIMIT)],
            [Some(ErrorCode::STORE_DAMAGED); 2]
        );
    }
}
