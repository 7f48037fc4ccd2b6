//! What a deployment brings: a runtime, a replica that stalls, and a role with few rights.

use std::thread;

use handfast::{Batch, Change, Record};
use handfast_store::{Store, conformance};

use super::server::{Rows, Server};
use crate::agents::{block_on, talk_from_tasks};

fn batch(revision: u64, key: &str) -> Batch {
    Batch { revision, changes: vec![Change { key: key.into(), value: Some(vec![1]) }] }
}

fn held(store: &mut Rows) -> (u64, Vec<String>) {
    let keys = store.records().unwrap().into_iter().map(|Record { key, .. }| key);
    (store.revision().unwrap(), keys.collect())
}

#[test]
fn a_store_is_made_used_and_dropped_inside_a_runtime() {
    let server = Server::start();
    block_on(async {
        let [alice, bob, mut other] =
            ["alice", "bob", "other"].map(|it| Rows::new(server.connect(), it));
        talk_from_tasks(alice, bob).await;
        other.write_with(&batch(1, "a"), |it| Ok(it.batch_execute("SELECT 1")?)).unwrap();
        assert_eq!(held(&mut other), (1, vec!["a".into()]));
    });
}

#[test]
fn a_replica_that_stalls_in_a_write_gives_way_and_stores_nothing() {
    let server = Server::start();
    let [mut stalling, mut other] = [(); 2].map(|()| Rows::new(server.connect(), "alice"));
    let stalled = stalling.write_with(&batch(1, "stalled"), |_| {
        thread::scope(|scope| scope.spawn(|| other.write(&batch(1, "other"))).join()).unwrap()
    });
    assert_eq!(stalled.unwrap_err().code(), None);
    assert_eq!(held(&mut stalling), (1, vec!["other".into()]));
    stalling.write(&batch(2, "other")).unwrap();
}

#[test]
fn a_write_does_not_wait_for_ever_behind_a_lock_that_is_not_ours() {
    let server = Server::start();
    let pool = server.connect();
    let (mut store, mut operator) = (Rows::new(pool.clone(), "alice"), pool.get().unwrap());
    store.write(&batch(1, "a")).unwrap();
    operator.batch_execute("BEGIN; SELECT FROM handfast_agents FOR UPDATE").unwrap();
    assert_eq!(
        store.write(&batch(2, "b")).unwrap_err().to_string(),
        "the store failed: ERROR: canceling statement due to lock timeout"
    );
    assert_eq!(held(&mut store), (1, vec!["a".into()]));
}

#[test]
fn a_role_with_only_table_grants_starts_and_conforms() {
    let server = Server::start();
    let grants = "REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE app LOGIN;
        GRANT SELECT, INSERT, UPDATE, DELETE ON handfast_agents, handfast_records TO app";
    server.connect().get().unwrap().batch_execute(grants).unwrap();
    let pool = server.pool_for("app");
    Rows::create_tables(&pool).unwrap();
    conformance::check(|| Ok(Rows::new(pool.clone(), "alice")));
}
