//! What a third party verifies, beside the signature checks and parsing that it cannot do without.

use std::hint::black_box;

use handfast::audit::{AuditAct, AuditHead, AuditOptions, AuditVerifier};
use handfast::consent::{ExpectedConsent, Terms, consent_record, sign_approval, verify_consent};
use handfast::crypto::Digest;
use handfast::identity::verify_chain;
use handfast::{Json, SigningKey};

use crate::agents::{identity, now, random};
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
    for (people, size) in [(2, 1 << 10), (2, 1 << 20), (64, 1 << 10), (64, 1 << 20)] {
        let clause = |index| {
            format!(r#"{{"clause":{index:06},"text":"{:038}"}}"#, index).replace(":0", ":1")
        };
        let text = format!("[{}]", (0..size / 66).map(clause).collect::<Vec<_>>().join(","));
        let content: Json = text.parse().unwrap();
        let hosts: Vec<_> = (0..people).map(|_| identity()).collect();
        let roots: Vec<_> = hosts.iter().map(|(wallet, ..)| wallet.root()).collect();
        let terms = Terms {
            context: "bench".into(),
            kind: "plan".into(),
            version: 1,
            roots: roots.clone(),
            root_required: false,
        };
        let approve = |(_, chain, key): &(_, _, _)| {
            sign_approval(now(), chain, key, &terms, &content).unwrap()
        };
        let approvals: Vec<_> = hosts.iter().map(approve).collect();
        let record = consent_record(now(), &terms, &content, &approvals).unwrap();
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
    const ENTRIES: usize = 1000;
    let (root, act) = (identity().0.root(), AuditAct::Pairing { peer: identity().0.root() });
    let append = || {
        let mut head = AuditHead::new(root);
        (0..ENTRIES).map(|_| head.append(now(), &act).unwrap()).collect::<Vec<_>>()
    };
    let lines = append();
    let baseline = || lines.iter().for_each(|line| _ = black_box(canonicalise(line)));
    compare("audit-append", ENTRIES, || assert_eq!(append().len(), ENTRIES), "serde_jcs", baseline);

    let export = lines.join("\n");
    let verify = || {
        let mut verifier = AuditVerifier::new(now(), root, &AuditOptions::default()).unwrap();
        verifier.push(export.as_bytes()).unwrap();
        assert_eq!(verifier.finish().unwrap().head.count, ENTRIES as u64);
    };
    compare("audit-verify", ENTRIES, verify, "serde_jcs", baseline);
}
