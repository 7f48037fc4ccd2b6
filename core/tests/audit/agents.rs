//! The logs of real agents.

use handfast::audit::{AuditOptions, AuditSummary, AuditVerifier};
use handfast::*;
use serde_json::Value;
use testkit::table::*;
use testkit::*;

/// Each entry's type, and how it was proven if it says.
fn acts(log: &str) -> Vec<String> {
    let summary = |line| {
        let act = &serde_json::from_str::<Value>(line).unwrap()["act"];
        let words = ["type", "decision", "signed_by"].map(|name| act[name].as_str());
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    log.lines().map(summary).collect()
}

/// The one batch that stores the call's effects holds exactly these entries.
#[track_caller]
fn logs<T>(
    person: &mut Person,
    expected: &[&str],
    call: impl FnOnce(&mut Agent, Timestamp) -> Result<T>,
) -> T {
    let result = call(&mut person.agent, now()).unwrap();
    let changes = person.agent.prepare().unwrap().unwrap().changes.into_iter();
    let records: Vec<_> =
        changes.filter_map(|Change { key, value }| Some(Record { key, value: value? })).collect();
    assert_eq!(acts(&person.agent.export_audit(&records).unwrap()), expected);
    person.commit();
    result
}

#[track_caller]
fn logs_approving(person: &mut Person, with_root: bool, expected: &[&str]) {
    let Prompt { item, code, request, .. } = person.prompt();
    let signature = person.wallet.sign(now(), &request).unwrap();
    let proof = if with_root { Proof::Root { signature } } else { Proof::code(code.unwrap()) };
    logs(person, expected, |agent, now| agent.approve(now, item, proof));
}

#[track_caller]
fn logs_receiving(from: &mut Person, to: &mut Person, expected: &[&str]) {
    let packets = from.take_packets();
    logs(to, expected, |agent, now| packets.iter().try_for_each(|it| agent.receive(now, it)));
}

fn verified(owner: &Person, log: &str) -> Result<AuditSummary> {
    let checkpoint = Some(owner.load()?.audit_checkpoint(now())?);
    let options = AuditOptions { checkpoint, ..AuditOptions::default() };
    let mut verifier = AuditVerifier::new(now(), owner.root(), &options)?;
    verifier.push(log.as_bytes()).and_then(|()| verifier.finish())
}

#[test]
fn every_act_is_logged_in_its_own_commit_with_its_proof() {
    let (alice, bob) = (&mut Person::new("Alice"), &mut Person::new("Bob"));
    meet(alice, bob, Proposal::default());
    logs_approving(alice, false, &["decision code"]);
    logs_receiving(alice, bob, &[]);
    logs_approving(bob, true, &["decision root", "pairing"]);
    logs_receiving(bob, alice, &["pairing"]);

    let peers = [bob.root()];
    let context =
        logs(alice, &["proposal"], |agent, now| agent.propose(now, &peers, &day(1), by_code()));
    logs_approving(alice, false, &["decision code", "approval host"]);
    logs_receiving(alice, bob, &["proposal", "approval host"]);
    logs_approving(bob, true, &["decision root", "approval root", "agreement"]);
    logs_receiving(bob, alice, &["approval root", "agreement"]);
    logs(alice, &["proposal"], |agent, now| agent.revise(now, &context, &day(2)));
    logs_receiving(alice, bob, &["proposal"]);
    let item = bob.prompt().item;
    logs(bob, &["decision declined", "withdrawal"], |agent, now| agent.decline(now, item));
    talk(alice, bob);

    let (chain, key) = alice.next_leaf("https://relay.example/alice");
    logs(alice, &["renewal"], |agent, now| agent.renew(now, chain, key));
    logs_receiving(alice, bob, &["renewal"]);
    let (chain, key) = alice.next_leaf("https://elsewhere.example/alice");
    logs(alice, &["move"], |agent, now| agent.renew(now, chain, key));
    logs_receiving(alice, bob, &["move"]);
    logs(alice, &["revocation"], |agent, now| agent.revoke(now, peers[0]));
    bob.restore_from(bob.store.clone());
    assert_eq!(acts(&bob.log()).last().unwrap(), "restore");
    assert!([alice, bob].iter().all(|it| verified(it, &it.log()).is_ok()));
}

#[test]
fn a_negotiation_is_logged_without_a_word_of_it() {
    let Table { bob, context, .. } = Table::open(2).agreed();
    let log = bob.log();
    let ratified = [
        "decision code",
        "proposal",
        "decision root",
        "approval root",
        "approval host",
        "agreement",
    ];
    assert_eq!(acts(&log)[2..], ratified);
    for text in
        ["Alice", "relay.example", "meeting", "weekday", "room", "Orangery", &context[12..44]]
    {
        assert!(!log.contains(text), "{text}");
    }
}

#[test]
fn the_log_lives_in_the_store_and_exports_by_pages() {
    let (mut alice, bob) = bonded();
    alice.reloads = false;
    let context = alice.proposes(&[bob.root()], &day(0));
    (1..300).for_each(|number| alice.revises(&context, &day(number)));
    let (log, rest): (Vec<_>, _) =
        alice.store.records().into_iter().partition(|it| it.key.starts_with("log/"));
    alice.agent = Agent::load(now(), fresh(), alice.store_key.clone(), rest).unwrap();
    alice.commit();

    let pages: String = log.chunks(7).map(|page| alice.agent.export_audit(page).unwrap()).collect();
    assert_eq!(verified(&alice, &pages).unwrap().signed_entries, 302);
    let mut damaged = log[5].clone();
    damaged.key.clone_from(&log[6].key);
    assert_eq!(code_of(alice.agent.export_audit(&[damaged])), ErrorCode::STORE_DAMAGED);

    alice.agent.withdraw(now(), &context).unwrap();
    assert_eq!(code_of(alice.agent.audit_checkpoint(now())), ErrorCode::UNCOMMITTED);
    alice.commit();
    assert_eq!(verified(&alice, &alice.log()).unwrap().signed_entries, 303);
}
