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

#[test]
fn verify_takes_an_exported_task_alone_ten_years_on() {
    use handfast::grant::{GrantHolder, GrantOffer};
    use handfast::task::{TaskCompletion, TaskId, TaskTerms};
    use serde_json::Value;

    let (mut alice, mut bob) = testkit::bonded();
    let (requester, worker) = (alice.root(), bob.root());
    let holder = GrantHolder::Contact { peer: requester };
    let offer = GrantOffer { holder, scope: scope(), ..Default::default() };
    let id = bob.does(|agent, now| agent.issue_grant(now, &offer));
    bob.approve();
    testkit::talk(&mut alice, &mut bob);
    let grant = alice.agent.grant(id).unwrap().grant.unwrap();
    for id in [1, 2].map(|byte| TaskId::from_bytes([byte; 16])) {
        let terms = TaskTerms { id, deadline: testkit::now() + testkit::HOUR, ..terms() };
        alice.does(|agent, now| agent.request_task(now, worker, &grant, &terms, &plan()));
        testkit::talk(&mut alice, &mut bob);
        alice.approve();
        bob.approve();
        testkit::talk(&mut alice, &mut bob);
        alice.does(|agent, now| agent.confirm_task(now, id, 1, &grant));
        testkit::talk(&mut alice, &mut bob);
        let done = TaskCompletion { isolation: Some(terms.isolation), ..Default::default() };
        bob.does(|agent, now| agent.complete_task(now, requester, id, &done));
    }
    alice.confirms_all();
    bob.confirms_all();
    testkit::talk(&mut alice, &mut bob);
    let checkpoint = alice.does(|agent, now| agent.audit_checkpoint(now));
    let files = alice.does(|agent, now| agent.export_evidence(now, &checkpoint, &[]));
    let tasks = files.iter().filter(|file| file.name.starts_with("task-"));
    let tasks: Vec<Value> = tasks.map(|file| serde_json::from_str(&file.text).unwrap()).collect();
    let [task, other] = &tasks[..] else { panic!("{files:?}") };

    let check = |status, call: &str, edit: &dyn Fn(&mut Value), words: &str| {
        let mut task = task.clone();
        edit(&mut task);
        save("task.json", format!("\u{feff}{task:#}\n").replace('\n', "\r\n"));
        let report = run(status, &format!("{call} --now 2040-01-01T00:00:00Z task.json"));
        assert!(report.contains(words), "{report}");
    };
    let receipt = format!("receipt --requester {requester} --worker {worker}");
    let consent = format!("consent --root {requester} --root {worker}");
    let without = |name| move |it: &mut Value| _ = it.as_object_mut().unwrap().remove(name);
    check(0, &receipt, &|_| (), "2 people agreed");
    check(0, &consent, &|_| (), "kind: task");
    check(0, &receipt, &without("consent"), "outcome: succeeded");
    check(1, &consent, &without("consent"), "not_agreed");
    check(1, &receipt, &without("receipt"), "has no receipt");
    check(1, &receipt, &|it| it["consent"] = other["consent"].clone(), "wrong_content");
    check(1, &receipt, &|it| it["receipt"] = other["receipt"].clone(), "wrong_contract");
    check(1, &receipt, &|it| it["paid"] = "yes".into(), "unknown_member");
    check(2, &receipt, &|it| *it = it["receipt"].clone(), "give --contract");
}
