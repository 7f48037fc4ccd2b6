//! A log of any length is written and verified in constant memory.

use std::alloc::System;
use std::sync::Mutex;

use cap::Cap;
use handfast::Timestamp;
use handfast::audit::{AuditAct, AuditHead, AuditOptions, AuditVerifier};
use handfast::crypto::SigningKey;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// The allocator counts the whole process, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

const ALLOWANCE: usize = 64 * 1024;

fn stream(entries: u64) {
    let _turn = TURN.lock().unwrap();
    let (now, root) = (Timestamp::default(), SigningKey::from([1; 32]).public_key().into());
    let before = ALLOCATOR.max_allocated();

    let mut head = AuditHead::new(root);
    let mut verifier = AuditVerifier::new(now, root, &AuditOptions::default()).unwrap();
    for _ in 0..entries {
        let act = AuditAct::Task { peer: root, document: head.hash };
        verifier.push_line(&head.append(now, &act).unwrap()).unwrap();
    }
    assert_eq!((verifier.finish().unwrap().head, head.count), (head, entries));

    let growth = ALLOCATOR.max_allocated() - before;
    assert!(growth < ALLOWANCE, "the peak grew by {growth} bytes");
}

#[test]
fn ten_thousand_entries() {
    stream(10_000);
}

#[test]
#[ignore = "long: run it with --release -- --ignored"]
fn a_million_entries() {
    stream(1_000_000);
}
