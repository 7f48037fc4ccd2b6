//! `verify grant` and `verify receipt`.

use handfast::task::{Isolation, TaskOutcome, TaskResult, sign_contract, sign_receipt};
use testkit::grants::*;
use testkit::signers::{NOW, NOW_TEXT, Signer, plan};

use super::{run, save};

/// Runs `verify` on files saved as an editor on Windows would.
#[track_caller]
fn verify(status: i32, call: &str, files: &[(&str, &str)]) -> String {
    files.iter().for_each(|(name, text)| save(name, format!("\u{feff}{text}\r\n")));
    run(status, &format!("{call} --now {NOW_TEXT}"))
}

#[test]
fn verify_grant_names_the_link_at_fault() {
    let bob = Signer::new(2);
    let (published, grant) = (publish(NOW, &bob, &listing(&bob)), three_links(&bob));
    let call =
        format!("grant --root {} --keys keys.jws --revocations list.jws grant.txt", bob.root);
    let check = |status, grant| {
        verify(
            status,
            &call,
            &[
                ("keys.jws", &published.key_set),
                ("list.jws", &published.revocations),
                ("grant.txt", grant),
            ],
        )
    };
    let report = check(0, &grant);
    assert!(report.contains("resource: docs/plan\nbudget: tokens 10,"), "{report}");

    let links: Vec<&str> = grant.split('~').collect();
    let gapped = [links[0], links[2]].join("~");
    assert_eq!(
        check(1, &gapped),
        "refused: bad_signature: a signature does not verify (position 2); the data was altered or \
         another key signed it, so get a fresh copy\n"
    );
    verify(2, "grant grant.txt", &[]);
}

#[test]
fn verify_receipt_refuses_an_overspend() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let contract =
        sign_contract(NOW, &alice.chain, &alice.key, bob.root, &terms(), &plan()).unwrap();
    let call = format!(
        "receipt --requester {} --worker {} --contract contract.jws receipt.jws",
        alice.root, bob.root
    );
    for (used, expected, words) in [
        (400, 0, "outcome: failed\nisolation: vm\nusage: tokens 400, cost unknown"),
        (401, 1, "refused: over_budget"),
    ] {
        let result = TaskResult {
            outcome: TaskOutcome::Failed,
            artifacts: Vec::new(),
            usage: tokens(used),
            isolation: Isolation::Vm,
        };
        let receipt = sign_receipt(NOW, &bob.chain, &bob.key, &contract, &result).unwrap();
        let report =
            verify(expected, &call, &[("contract.jws", &contract), ("receipt.jws", &receipt)]);
        assert!(report.contains(words), "{report}");
    }
}
