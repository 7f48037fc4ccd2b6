//! One SQLite file, open in Rust and in Python at once.

use std::process::Command;

use crate::agents::{bonded, root, text};
use handfast_store::{SqliteStore, Store};

/// Claims Bob's one message, and answers it with a packet on standard output.
const BOB: &str = "
import sys
from handfast.stores import SqliteStore, StoredAgent

with SqliteStore(sys.argv[1]) as store:
    bob = StoredAgent.open(store, bytes([7]) * 32)
    [notice] = bob.claim_events()
    answer = b'%s, %d entries' % (notice.event.body.as_bytes(), len(store.log_page('', 99)))
    bob.run(lambda agent: agent.send(notice.event.peer, answer))
    sys.stdout.buffer.write(bob.take_output().packets[-1].bytes)
";

#[test]
fn each_continues_what_the_other_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name| SqliteStore::open(folder.path().join(name)).unwrap();
    let (mut alice, mut bob) = bonded(open("alice"), open("bob"));
    let (to_alice, to_bob) = (root(&mut alice), root(&mut bob));
    alice.run(|agent, now| agent.send(now, to_bob, b"hello")).unwrap();
    let hello = alice.take_output().packets.remove(0).bytes;
    bob.run(|agent, now| agent.receive(now, &hello)).unwrap();

    let mut python = Command::new(std::env::var_os("HANDFAST_PYTHON").unwrap_or("python3".into()));
    let answer = python.args(["-c", BOB]).arg(folder.path().join("bob")).output().unwrap();
    assert!(answer.status.success(), "{}", String::from_utf8_lossy(&answer.stderr));

    assert_eq!(bob.claim_events().unwrap(), []);
    bob.run(|agent, now| agent.send(now, to_alice, b"Rust again")).unwrap();
    let later = bob.take_output().packets.pop().unwrap().bytes;
    for packet in [answer.stdout, later] {
        alice.run(|agent, now| agent.receive(now, &packet)).unwrap();
    }
    let entries = bob.store().log_page("", 99).unwrap().len();
    let heard =
        Vec::from_iter(alice.claim_events().unwrap().iter().filter_map(|it| text(&it.event)));
    assert_eq!(heard, [&format!("hello, {entries} entries"), "Rust again"]);
    assert!(entries > 0);
}
