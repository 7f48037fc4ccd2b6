//! The SQLite store, and a stored agent on it.

use std::sync::Barrier;
use std::{fs, thread};

use crate::agents::{block_on, bonded, key, new_agent, root, talk_from_tasks, text};
use handfast::{Batch, Change, ErrorCode, Proof, Proposal, Record};
use handfast_store::{Error, Result, SqliteStore, Store, StoredAgent, conformance};
use tempfile::{TempDir, tempdir};

type Stored = StoredAgent<SqliteStore>;

fn open(folder: &TempDir, name: &str) -> SqliteStore {
    SqliteStore::open(folder.path().join(name)).unwrap()
}

/// Alice, Bob, and a second process on Bob's store.
fn three(folder: &TempDir) -> (Stored, Stored, Stored) {
    let (alice, bob) = bonded(open(folder, "alice"), open(folder, "bob"));
    (alice, bob, StoredAgent::open(open(folder, "bob"), key()).unwrap())
}

fn deliver(from: &mut Stored, to: &mut Stored) {
    for packet in from.take_output().packets {
        to.run(|agent, now| agent.receive(now, &packet.bytes)).unwrap();
    }
}

fn claimed(stored: &mut Stored) -> Vec<String> {
    stored.claim_events().unwrap().iter().filter_map(|notice| text(&notice.event)).collect()
}

#[test]
fn conforms() {
    let folder = tempdir().unwrap();
    conformance::check(|| SqliteStore::open(folder.path().join("agent.db")));
}

#[test]
#[should_panic(expected = "any revision but the next is refused with store_conflict")]
fn a_store_that_ignores_the_revision_does_not_conform() {
    struct Careless(SqliteStore);
    impl Store for Careless {
        fn revision(&mut self) -> Result<u64> {
            self.0.revision()
        }
        fn records(&mut self) -> Result<Vec<Record>> {
            self.0.records()
        }
        fn log_page(&mut self, after: &str, limit: u32) -> Result<Vec<Record>> {
            self.0.log_page(after, limit)
        }
        fn write(&mut self, batch: &Batch) -> Result<()> {
            let revision = self.revision()? + 1;
            self.0.write(&Batch { revision, ..batch.clone() })
        }
    }
    let folder = tempdir().unwrap();
    conformance::check(|| Ok(Careless(open(&folder, "agent.db"))));
}

#[test]
#[cfg(unix)]
fn every_file_is_for_its_owner_only() {
    use std::os::unix::fs::MetadataExt;
    let folder = tempdir().unwrap();
    let _alice = StoredAgent::create(open(&folder, "a b?.db"), key(), new_agent("alice")).unwrap();
    let mode =
        |file: std::io::Result<fs::DirEntry>| file.unwrap().metadata().unwrap().mode() & 0o777;
    assert_eq!(Vec::from_iter(fs::read_dir(&folder).unwrap().map(mode)), [0o600; 3]);
}

#[test]
fn many_may_make_the_file_at_once() {
    let (folder, start) = (tempdir().unwrap(), Barrier::new(4));
    for name in ["a", "b", "c", "d", "e"] {
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!(open(&folder, name).revision().unwrap(), 0);
                });
            }
        });
    }
}

#[test]
fn a_file_that_is_no_database_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    fs::write(&path, "Buy milk.").unwrap();
    let error = SqliteStore::open(&path).unwrap_err();
    assert_eq!(error.to_string(), "the store failed: file is not a database");
    assert_eq!(fs::read_to_string(&path).unwrap(), "Buy milk.");
}

#[test]
fn an_agent_needs_its_key_and_a_store_to_itself() {
    let folder = tempdir().unwrap();
    let (store, wrong) = (|| open(&folder, "alice"), || [8; 32].into());
    let code = |result: Result<Stored>| result.err().and_then(|error| error.code());
    assert_eq!(code(Stored::create(store(), wrong(), new_agent("a"))), Some(ErrorCode::STORE_KEY));
    assert_eq!(code(Stored::open(store(), key())), Some(ErrorCode::STORE_EMPTY));

    let first = root(&mut Stored::create(store(), key(), new_agent("a")).unwrap());
    let second = Stored::create(store(), key(), new_agent("b"));
    assert_eq!(code(second), Some(ErrorCode::STORE_CONFLICT));
    assert_eq!(code(Stored::open(store(), wrong())), Some(ErrorCode::STORE_KEY));
    assert_eq!(root(&mut Stored::open(store(), key()).unwrap()), first);
}

#[test]
fn the_loser_of_a_race_calls_again_and_releases_once() {
    let folder = tempdir().unwrap();
    let (mut alice, mut bob, mut twin) = three(&folder);
    let (peer, mut calls) = (root(&mut alice), 0);
    bob.run(|agent, now| {
        calls += 1;
        if calls == 1 {
            twin.run(|agent, now| agent.send(now, peer, b"winner")).unwrap();
        }
        agent.send(now, peer, b"loser")
    })
    .unwrap();
    assert_eq!(calls, 2);
    deliver(&mut bob, &mut alice);
    deliver(&mut twin, &mut alice);
    assert_eq!(claimed(&mut alice), ["winner", "loser"]);
}

#[test]
fn an_event_goes_to_one_claimant() {
    let folder = tempdir().unwrap();
    let (mut alice, mut bob, mut twin) = three(&folder);
    let peer = root(&mut bob);
    alice.run(|agent, now| agent.send(now, peer, b"hello")).unwrap();
    deliver(&mut alice, &mut bob);
    assert_eq!(claimed(&mut twin), ["hello"]);
    assert_eq!(claimed(&mut bob), [""; 0]);
}

#[test]
fn events_outlast_a_claim_whose_transaction_fails() {
    let folder = tempdir().unwrap();
    let (mut alice, mut bob, _) = three(&folder);
    let peer = root(&mut bob);
    alice.run(|agent, now| agent.send(now, peer, b"hello")).unwrap();
    deliver(&mut alice, &mut bob);
    let failed = bob.claim_events_with(|store, batch, _| {
        store.write_with(batch, |_| Err(Error::backend("the disk is full")))
    });
    assert_eq!(failed.unwrap_err().to_string(), "the store failed: the disk is full");
    assert_eq!(claimed(&mut bob), ["hello"]);
}

#[test]
fn a_callback_cannot_split_the_transaction() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder, "alice");
    store.connection().execute_batch("CREATE TABLE inbox (body UNIQUE)").unwrap();
    let changes = vec![Change { key: "head".into(), value: Some(vec![1]) }];
    let batch = Batch { revision: 1, changes };
    let mut write_around = |statements: &str| {
        let written = store.write_with(&batch, |transaction| {
            for sql in ["INSERT INTO inbox VALUES (1)", statements, "INSERT INTO inbox VALUES (2)"]
            {
                transaction.execute_batch(sql).ok();
            }
            Ok(())
        });
        let rows = store.connection().query_row("SELECT count(*) FROM inbox", (), |row| row.get(0));
        (written, (store.revision().unwrap(), store.records().unwrap().len(), rows.unwrap()))
    };
    for ending in [
        "COMMIT",
        "ROLLBACK",
        "END; BEGIN",
        "ROLLBACK; BEGIN",
        "INSERT OR ROLLBACK INTO inbox VALUES (1)",
    ] {
        let (written, stored) = write_around(ending);
        assert!(written.unwrap_err().to_string().contains("must not end"), "{ending}");
        assert_eq!(stored, (0, 0, 0_i64), "{ending}");
    }
    let (written, stored) =
        write_around("SAVEPOINT a; DELETE FROM inbox; ROLLBACK TO a; RELEASE a");
    assert_eq!((written.unwrap(), stored), ((), (1, 1, 2)));
}

/// Earlier versions can lose commits when one connection checkpoints while another writes.
#[test]
fn the_bundled_sqlite_has_no_wal_reset_bug() {
    assert!(handfast_store::rusqlite::version_number() >= 3_051_003);
}

#[test]
fn an_agent_moves_between_tasks_and_threads() {
    let folder = tempdir().unwrap();
    block_on(talk_from_tasks(open(&folder, "alice"), open(&folder, "bob")));
}

#[test]
fn a_refused_call_is_stored_too() {
    let folder = tempdir().unwrap();
    let mut alice = Stored::create(open(&folder, "alice"), key(), new_agent("alice")).unwrap();
    let mut bob = Stored::create(open(&folder, "bob"), key(), new_agent("bob")).unwrap();
    let code = alice.run(|agent, now| agent.offer_code(now, None)).unwrap();
    bob.run(|agent, now| agent.enter_code(now, &code, Proposal::default())).unwrap();
    deliver(&mut bob, &mut alice);
    deliver(&mut alice, &mut bob);

    let (item, before) = (bob.take_output().prompts[0].item, bob.store().revision().unwrap());
    let guess = || Proof::Code { code: "0000-0000".into() };
    let error = bob.run(|agent, now| agent.approve(now, item, guess())).unwrap_err();
    assert_eq!(error.code(), Some(ErrorCode::WRONG_PROOF));
    assert_eq!(bob.store().revision().unwrap(), before + 1);
}

#[test]
fn a_restored_store_says_so_and_carries_on() {
    let folder = tempdir().unwrap();
    let (mut alice, _, _) = three(&folder);
    let mut bob = Stored::restore(open(&folder, "bob"), key()).unwrap();
    assert_eq!(bob.claim_events().unwrap()[0].event, handfast::Event::Restored);
    crate::agents::settle(&mut alice, &mut bob);
    let peer = root(&mut bob);
    alice.run(|agent, now| agent.send(now, peer, b"welcome back")).unwrap();
    deliver(&mut alice, &mut bob);
    assert_eq!(claimed(&mut bob), ["welcome back"]);
}

#[test]
fn each_load_has_a_seed_of_its_own() {
    let folder = tempdir().unwrap();
    drop(Stored::create(open(&folder, "alice"), key(), new_agent("alice")).unwrap());
    for start in [Stored::open, Stored::restore] {
        let invites = ["copy", "other copy"].map(|name| {
            let copies = tempdir().unwrap();
            fs::copy(folder.path().join("alice"), copies.path().join(name)).unwrap();
            let mut copy = start(open(&copies, name), key()).unwrap();
            copy.run(|agent, now| agent.create_invite(now, Default::default())).unwrap().id
        });
        assert_ne!(invites[0], invites[1]);
    }
}

#[test]
fn an_agent_from_a_fixed_seed_gets_a_live_one_once_it_is_stored() {
    let invites = [0, 1].map(|_| {
        let (folder, now) = (tempdir().unwrap(), std::time::SystemTime::now().into());
        let leaf = handfast::SigningKey::from([1; 32]);
        let wallet = handfast::Wallet::new(now, [2; 32].into(), "Alice").unwrap();
        let address = "https://relay.example/alice".parse().unwrap();
        let chain = wallet.issue(now, leaf.public_key(), &address, None).unwrap();
        let options = handfast::Options { store_key: Some(key()), ..Default::default() };
        let agent = handfast::Agent::new(now, [3; 32].into(), chain, leaf, options).unwrap();
        let mut stored = Stored::create(open(&folder, "alice"), key(), agent).unwrap();
        stored.run(|agent, now| agent.create_invite(now, Default::default())).unwrap().id
    });
    assert_ne!(invites[0], invites[1]);
}
