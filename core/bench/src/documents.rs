//! What a third party verifies, beside the signature checks and parsing that it cannot do without.

use std::hint::black_box;

use handfast::audit::{AuditAct, AuditHead, AuditOptions, AuditVerifier};
use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::crypto::Digest;
use handfast::identity::verify_chain;
use handfast::{Json, Policy, SigningKey};

use crate::agents::{Host, identity, now, random};
use crate::inputs::{self, AUDIT_ENTRIES, CONSENTS};
use crate::timing::compare;

/// `count` bare Ed25519 verifications.
fn signatures(count: usize) -> impl FnMut() {
    let key: SigningKey = random();
    let (public, signature) = (key.public_key(), key.sign(&[0; 256]));
    move || (0..count).for_each(|_| black_box(public).verify(&[0; 256], &signature).unwrap())
}

fn canonicalise(text: &str) -> Digest {
    Digest::of(
        &serde_jcs::to_vec(&serde_json::from_str::<serde_json::Value>(text).unwrap()).unwrap(),
    )
}

pub fn chain() {
    let (_, chain, _) = identity();
    let certificates = [chain.leaf_der().to_vec(), chain.root_der().to_vec()];
    let ours = || drop(verify_chain(now(), &certificates, Some(chain.root()), None).unwrap());
    compare("chain", 2, ours, "ed25519", signatures(2));
}

/// Host-asserted, so each person costs three signatures: two certificates and the approval.
pub fn consent() {
    for (people, size) in CONSENTS {
        let (text, (record, roots)) = (inputs::content(size), inputs::consent(people, size));
        let content: Json = text.parse().unwrap();
        let expected =
            ExpectedConsent { roots, context: "bench".into(), ..ExpectedConsent::default() };

        let ours = || {
            assert_eq!(verify_consent(now(), &record, &expected).unwrap().approvers.len(), people)
        };
        let mut verify = signatures(3 * people);
        let baseline = || {
            verify();
            assert_eq!(canonicalise(&text), content.digest());
        };
        compare(&format!("consent-{people}"), size, ours, "ed25519+serde_jcs", baseline);
    }
}

pub fn audit() {
    let (root, peer) = (identity().0.root(), identity().0.root());
    let append = || inputs::audit_log(root, peer);
    let lines = append();
    let baseline = || lines.iter().for_each(|line| _ = black_box(canonicalise(line)));
    compare(
        "audit-append",
        AUDIT_ENTRIES,
        || assert_eq!(append().len(), AUDIT_ENTRIES),
        "serde_jcs",
        baseline,
    );

    let export = lines.join("\n");
    let options = AuditOptions { allow_unsigned: true, ..AuditOptions::default() };
    let verify = || {
        let mut verifier = AuditVerifier::new(now(), root, &options).unwrap();
        verifier.push(export.as_bytes()).unwrap();
        assert_eq!(verifier.finish().unwrap().head.count, AUDIT_ENTRIES as u64);
    };
    compare("audit-verify", AUDIT_ENTRIES, verify, "serde_jcs", baseline);
}

/// Outside Rust only an agent appends to a log. This is the least that makes it: a declined prompt,
/// and the sealed batch that holds its entry.
pub fn audit_commit() {
    let mut agent = Host::new(true).agent;
    let ours = || {
        let looser = Policy { accept_requests: true, ..Policy::default() };
        let item = agent.set_policy(now(), looser).unwrap().unwrap();
        agent.decline(now(), item).unwrap();
        let batch = agent.prepare().unwrap().unwrap();
        assert!(batch.changes.iter().any(|change| change.key.starts_with("log/")));
        for notice in agent.confirm(batch.revision).unwrap().events {
            agent.mark_handled(notice.id).unwrap();
        }
    };
    let mut head = AuditHead::new(identity().0.root());
    let append = || drop(head.append(now(), &AuditAct::Restore).unwrap());
    compare("audit-commit", 1, ours, "bare-append", append);
}
