//! The test that every store must pass.

use std::collections::BTreeMap;
use std::thread;

use handfast::{Batch, Change, ErrorCode, Record};

use crate::{Result, Store};

const RACERS: u8 = 3;
const WINS_EACH: u64 = 20;

/// Checks a store, and panics with the rule that it breaks.
///
/// Each call of `open` must give another handle on the same store, which starts empty and is left
/// full of test data. Whether a write outlives a power cut is beyond this test.
pub fn check<S: Store>(open: impl Fn() -> Result<S> + Sync) {
    let open = || open().expect("the store opens");
    let mut model = Model::default();
    let (mut one, mut other) = (open(), open());
    model.compare(&mut one, "a new store is empty, at revision 0");
    model.refuse(&mut one, &[0, 2]);

    let every_byte = (0..=255).cycle().take(3 << 19).collect();
    let first = [put("head", vec![1]), put("a/1", every_byte), put("a/2", vec![0]), delete("a/3")];
    model.write(&mut one, first, "values come back whole, and deleting an absent key is no error");
    model.compare(&mut other, "another handle sees a write at once");
    model.refuse(&mut other, &[0, 1, 3]);

    let second = [put("head", vec![2; 9]), delete("a/1"), put("a/2", vec![])];
    model.write(&mut other, second, "a batch replaces and deletes, and an empty value is a value");
    model.refuse(&mut one, &[1, 2, 4]);

    let entry = |n: u16| put(&format!("log/{n:032x}"), n.to_be_bytes().into());
    let neighbours = ["link/1", "log", "log0", "logs/1"].map(|key| put(key, vec![3]));
    let third = (0..20).rev().map(entry).chain(neighbours);
    model.write(
        &mut one,
        third,
        "the log is the keys under log/, in order, apart from the records",
    );
    let large = (20..40).map(entry).chain((0..2000).map(|n| put(&format!("b/{n}"), vec![4; 64])));
    model.write(&mut one, large, "a batch may have thousands of changes");
    model.write(&mut one, (0..2000).map(|n| delete(&format!("b/{n}"))), "so may its deletions");

    drop((one, other));
    model.compare(&mut open(), "a store that is opened again holds what it held");
    race(&open, model.revision);
}

/// What the store should hold.
#[derive(Default)]
struct Model {
    revision: u64,
    values: BTreeMap<String, Vec<u8>>,
}

impl Model {
    fn write(
        &mut self,
        store: &mut impl Store,
        changes: impl IntoIterator<Item = Change>,
        rule: &str,
    ) {
        self.revision += 1;
        let batch = Batch { revision: self.revision, changes: changes.into_iter().collect() };
        store.write(&batch).expect(rule);
        for Change { key, value } in batch.changes {
            match value {
                Some(value) => self.values.insert(key, value),
                None => self.values.remove(&key),
            };
        }
        self.compare(store, rule);
    }

    fn refuse(&self, store: &mut impl Store, revisions: &[u64]) {
        for &revision in revisions {
            let changes = vec![put("head", vec![9]), put("log/9", vec![9]), delete("a/2")];
            let code = store.write(&Batch { revision, changes }).map_err(|error| error.code());
            let rule = "any revision but the next is refused with store_conflict";
            assert_eq!(code, Err(Some(ErrorCode::STORE_CONFLICT)), "{rule}");
            self.compare(store, "a refused batch changes nothing");
        }
    }

    fn compare(&self, store: &mut impl Store, rule: &str) {
        let (log, expected): (Vec<_>, Vec<_>) = (self.values.clone().into_iter())
            .map(|(key, value)| Record { key, value })
            .partition(|record| record.key.starts_with("log/"));
        assert_eq!(store.revision().expect(rule), self.revision, "{rule}");
        let mut records = store.records().expect(rule);
        records.sort_by(|a, b| a.key.cmp(&b.key));
        assert_eq!(records, expected, "{rule}");

        let mut after = "";
        for page in log.chunks(7).chain([&[][..]]) {
            assert_eq!(store.log_page(after, 7).expect(rule), page, "{rule}");
            after = page.last().map_or("", |record| &record.key);
        }
    }
}

/// Handles race to write, and read between their writes.
fn race<S: Store>(open: &(impl Fn() -> S + Sync), start: u64) {
    let rule = "of the handles that race for a revision, exactly one wins";
    let racer = || {
        let (mut store, mut won) = (open(), Vec::new());
        while (won.len() as u64) < WINS_EACH {
            let revision = store.revision().expect(rule) + 1;
            let changes = ["a/race", "z/race"].map(|key| put(key, revision.to_be_bytes().into()));
            match store.write(&Batch { revision, changes: changes.into() }) {
                Ok(()) => won.push(revision),
                Err(error) => assert!(error.is_conflict(), "{rule}: {error}"),
            }
            let records = store.records().expect(rule);
            let value = |key| records.iter().find(|it| it.key == key).map(|it| &it.value);
            assert_eq!(value("a/race"), value("z/race"), "a reader never sees half a batch");
        }
        won
    };
    let mut won: Vec<_> = thread::scope(|scope| {
        let racers: Vec<_> = (0..RACERS).map(|_| scope.spawn(racer)).collect();
        let finished = racers.into_iter().map(|racer| racer.join());
        finished.flat_map(|won| won.unwrap_or_else(|it| std::panic::resume_unwind(it))).collect()
    });
    won.sort_unstable();
    assert_eq!(won, Vec::from_iter(start + 1..=start + u64::from(RACERS) * WINS_EACH), "{rule}");
}

fn put(key: &str, value: Vec<u8>) -> Change {
    Change { key: key.into(), value: Some(value) }
}

fn delete(key: &str) -> Change {
    Change { key: key.into(), value: None }
}
