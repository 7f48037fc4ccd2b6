//! Other programs accept our documents. `make test-delegation` sets them up and runs this.

mod consent_people;
mod grant_kit;

use std::process::Command;
use std::time::SystemTime;

use consent_people::{NOW, NOW_TEXT, Person, plan};
use grant_kit::*;
use handfast::grant::{Narrowing, attenuate_grant, issue_grant, prove_request};
use handfast::task::{Isolation, TaskOutcome, TaskResult, sign_contract, sign_receipt};

fn stock(arguments: &[&str]) -> String {
    let output = Command::new("node")
        .arg("tests/delegation_stock/check.mjs")
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Node and its packages"]
fn jose_verifies_a_grant_against_our_key_set() {
    let now = SystemTime::now().into();
    let [bob, eve] = [2, 5].map(|number| Person::with_leaf(number, now));
    let first = issue_grant(now, seed(0), &bob.key, bob.root, key(11).public_key(), &scope(), HOUR)
        .unwrap();
    let grant = attenuate_grant(
        now,
        seed(1),
        &key(11),
        &first,
        key(12).public_key(),
        &Narrowing::default(),
    )
    .unwrap();
    let [bobs, eves] = [&bob, &eve].map(|person| publish(now, person, &listing(person)).jwks);
    assert_eq!(stock(&["grant", &grant, &bobs]), bob.root.to_string());
    assert_eq!(
        stock(&["grant", &grant, &eves]),
        "refused: no applicable key found in the JSON Web Key Set"
    );
}

#[test]
#[ignore = "needs Node and its packages"]
fn oauth4webapi_accepts_our_proof() {
    let token = stock(&["token", &key(11).public_key().to_string()]);
    let check = |holder, method| {
        let sent =
            prove_request(SystemTime::now().into(), seed(0), &key(holder), Some(&token), request())
                .unwrap();
        stock(&["proof", method, &sent.url, &sent.headers[0].value, &sent.headers[1].value])
    };
    assert_eq!(check(11, "POST"), "accepted");
    assert_eq!(check(11, "PUT"), "refused: DPoP Proof htm mismatch");
    assert_eq!(check(12, "POST"), "refused: JWT Access Token confirmation mismatch");
}

/// Runs `verify` on files saved as an editor on Windows would, and gives its status and output.
fn verify(call: &str, files: &[(&str, &str)]) -> (Option<i32>, String) {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    for (name, text) in files {
        std::fs::write(folder.join(name), format!("\u{feff}{text}\r\n")).unwrap();
    }
    let mut command = Command::new(std::env::var_os("HANDFAST_VERIFY").unwrap());
    let output = command
        .args(call.split(' '))
        .args(["--now", NOW_TEXT])
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
#[ignore = "needs the verify example"]
fn verify_grant_names_the_link_at_fault() {
    let bob = Person::new(2);
    let (published, grant) = (publish(NOW, &bob, &listing(&bob)), three_links(&bob));
    let call =
        format!("grant --root {} --keys keys.jws --revocations list.jws grant.txt", bob.root);
    let check = |grant| {
        verify(
            &call,
            &[
                ("keys.jws", &published.key_set),
                ("list.jws", &published.revocations),
                ("grant.txt", grant),
            ],
        )
    };
    let (status, report) = check(&grant);
    assert!(
        status == Some(0) && report.contains("resource: docs/plan\nbudget: tokens 10,"),
        "{report}"
    );

    let links: Vec<&str> = grant.split('~').collect();
    let gapped = [links[0], links[2]].join("~");
    assert_eq!(
        check(&gapped),
        (Some(1), "refused: bad_signature: a signature does not verify (position 2)\n".into())
    );
    assert_eq!(verify("grant grant.txt", &[]).0, Some(2));
}

#[test]
#[ignore = "needs the verify example"]
fn verify_receipt_refuses_an_overspend() {
    let (alice, bob) = (Person::new(1), Person::new(2));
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
        let (status, report) =
            verify(&call, &[("contract.jws", &contract), ("receipt.jws", &receipt)]);
        assert!(status == Some(expected) && report.contains(words), "{report}");
    }
}
