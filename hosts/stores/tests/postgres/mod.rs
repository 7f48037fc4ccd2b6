//! The PostgreSQL store, on a real server.

mod operating;
mod replicas;
mod server;

use std::thread;

use handfast::{Batch, Change};
use handfast_store::{Store, conformance};
use server::{Rows, Server};

#[test]
fn conforms_for_each_of_several_agents_in_one_database() {
    let server = Server::start();
    thread::scope(|scope| {
        for agent in ["alice", "Alice", "'); DROP TABLE handfast_records; --"] {
            let server = &server;
            scope.spawn(move || {
                let pool = server.connect();
                conformance::check(|| Ok(Rows::new(pool.clone(), agent)));
            });
        }
    });
}

#[test]
fn a_failed_statement_of_the_hosts_stores_nothing_even_if_it_is_ignored() {
    let server = Server::start();
    let mut store = Rows::new(server.connect(), "alice");
    let changes = vec![Change { key: "head".into(), value: Some(vec![1]) }];
    let written = store.write_with(&Batch { revision: 1, changes }, |transaction| {
        transaction.batch_execute("SELECT 1 / 0").unwrap_err();
        Ok(())
    });
    assert!(written.unwrap_err().to_string().contains("current transaction is aborted"));
    assert_eq!((store.revision().unwrap(), store.records().unwrap()), (0, vec![]));
}

#[test]
fn a_callback_cannot_store_the_batch_early_or_drop_it_unnoticed() {
    let server = Server::start();
    let mut store = Rows::new(server.connect(), "alice");
    let changes = vec![Change { key: "head".into(), value: Some(vec![1]) }];
    let batch = Batch { revision: 1, changes };
    for ending in ["COMMIT", "ROLLBACK", "COMMIT AND CHAIN", "ROLLBACK; BEGIN"] {
        let written = store.write_with(&batch, |it| Ok(it.batch_execute(ending)?));
        assert!(written.unwrap_err().to_string().contains("must not end"), "{ending}");
        assert_eq!((store.revision().unwrap(), store.records().unwrap()), (0, vec![]));
    }
    store.write_with(&batch, |it| Ok(it.transaction()?.rollback()?)).unwrap();
    assert_eq!(store.revision().unwrap(), 1);
}
