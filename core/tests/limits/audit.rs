//! A log of any length is written and verified in constant memory.

use handfast::Timestamp;
use handfast::audit::{AuditAct, AuditHead, AuditOptions, AuditVerifier};
use handfast::crypto::SigningKey;

use crate::kit::{KIB, capped_to};

fn stream(entries: u64) {
    let _cap = capped_to(64 * KIB);
    let (now, root) = (Timestamp::default(), SigningKey::from([1; 32]).public_key().into());

    let mut head = AuditHead::new(root);
    let options = AuditOptions { allow_unsigned: true, ..AuditOptions::default() };
    let mut verifier = AuditVerifier::new(now, root, &options).unwrap();
    for _ in 0..entries {
        let act = AuditAct::Task { peer: root, document: head.hash };
        verifier.push_line(&head.append(now, &act).unwrap()).unwrap();
    }
    assert_eq!((verifier.finish().unwrap().head, head.count), (head, entries));
}

#[test]
fn ten_thousand_entries() {
    stream(10_000);
}

#[test]
#[ignore = "slow: make limits"]
fn a_million_entries() {
    stream(1_000_000);
}
