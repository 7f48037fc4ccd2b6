//! What is exported today verifies in ten years, from the files and the roots alone.

use crate::programs::{User, bonded, has};

fn identity(user: &User) -> String {
    user.start(&["status"]).value_after("identity: ")
}

#[test]
fn an_export_verifies_in_ten_years_and_only_the_person_undoes_it() {
    let (_relay, alice, bob) = bonded();
    std::fs::write(alice.path("plan.json"), "7").unwrap();
    alice.approving(&["propose", "plan.json", "Bob"]);
    bob.approving(&["review"]);
    let context = alice.start(&["status"]).value_after("context ");
    alice.run(&["revoke", "Bob"]);
    has(alice.approving(&["export", "all", "evidence"]), &["1 checkpoint", "Saved in"]);

    let (hers, his) = (identity(&alice), identity(&bob));
    let later =
        (jiff::Timestamp::now() + std::time::Duration::from_secs(3653 * 86_400)).to_string();
    let verify = |arguments: &[&str]| {
        alice.run(&[&["verify"], arguments, &["--root", &hers, "--now", &later]].concat())
    };
    let record = format!("evidence/{}-v1.json", context.replace('/', "-"));
    verify(&["consent", &record, "--root", &his, "--context", &context]);
    verify(&["audit", "evidence/audit.jsonl", "--checkpoint", "evidence/audit.checkpoint"]);

    alice.fails(&["withdraw"], "it still waits");
    has(alice.run(&["status"]), &["agreed, contested by your agent. It stands until"]);
    has(alice.run(&["export", "record"]), &["contests this version. It stands until"]);
    has(alice.approving(&["review"]), &["withdrawn by you"]);
    alice.approving(&["delete-agreements", "Bob"]);
    assert!(!alice.run(&["status"]).contains("Agreement"));
}

#[test]
fn what_was_agreed_is_shown_exported_and_left_while_a_revision_waits() {
    let (_relay, alice, bob) = bonded();
    std::fs::write(alice.path("plan.json"), "7").unwrap();
    alice.approving(&["propose", "plan.json", "Bob"]);
    bob.approving(&["review"]);
    std::fs::write(alice.path("plan.json"), "8").unwrap();
    alice.approving(&["revise", "plan.json"]);
    has(bob.run(&["export", "record"]), &["\"content\":7"]);
    has(bob.run(&["status"]), &["version 1 was agreed, and still stands"]);
    bob.fails(&["withdraw"], "it still waits");
    let contested = "version 1: agreed, contested by the agent of Bob#";
    has(alice.run(&["inbox"]), &["version 2: declined or left unanswered by Bob#", contested]);
    bob.approving(&["review"]);
    has(alice.run(&["inbox"]), &["version 1: withdrawn by Bob#"]);
    has(alice.run(&["export", "record"]), &["\"content\":7", "has withdrawn"]);
    assert!(!bob.run(&["status"]).contains("still stands"));
}

#[test]
fn a_withdrawal_after_a_revocation_says_who_has_not_heard_and_revoking_twice_is_harmless() {
    let (_relay, alice, bob) = bonded();
    std::fs::write(alice.path("plan.json"), "7").unwrap();
    alice.approving(&["propose", "plan.json", "Bob"]);
    bob.approving(&["review"]);
    for _ in 0..2 {
        bob.run(&["revoke", "Alice"]);
    }
    has(bob.approving(&["withdraw"]), &["withdrawn by you", "may not have reached Alice#"]);
}
