//! The logs of real agents, and `verify audit` on their exports.

use std::path::Path;

use handfast::audit::{AuditOptions, AuditSummary, AuditVerifier};
use handfast::*;
use serde_json::Value;

use crate::call::{Call, Failure};
use crate::common::*;
use crate::table::*;
use crate::verify_audit::COMMAND;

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
    let checkpoint = Some(owner.agent.audit_checkpoint(now())?);
    let options = AuditOptions { checkpoint, ..AuditOptions::default() };
    let mut verifier = AuditVerifier::new(now(), owner.root(), &options)?;
    verifier.push(log.as_bytes()).and_then(|()| verifier.finish())
}

/// Runs `verify audit`, with each option's text in a file of its own.
fn verify(
    test: &str,
    words: &[String],
    files: &[(&str, &str)],
) -> std::result::Result<String, Error> {
    let mut words = [words, &["--now=2027-01-16T00:00:00Z".into()]].concat();
    for (option, text) in files {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}{option}"));
        std::fs::write(&path, text).unwrap();
        words.push(format!("{option}{}", path.display()));
    }
    let call = Call::parse(&COMMAND, words.into_iter().map(Into::into));
    call.and_then(|call| (COMMAND.run)(&call.unwrap())).map_err(|failure| match failure {
        Failure::Refused(error) => error,
        Failure::WrongCall(fault) => panic!("{fault}"),
    })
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
    let context = logs(alice, &["proposal"], |agent, now| {
        agent.propose(now, &peers, &day(1), Default::default())
    });
    logs_approving(alice, false, &["decision code", "approval host"]);
    logs_receiving(alice, bob, &["proposal", "approval host"]);
    logs_approving(bob, true, &["decision root", "approval root", "agreement"]);
    logs_receiving(bob, alice, &["approval root", "agreement"]);
    logs(alice, &["withdrawal", "proposal"], |agent, now| agent.revise(now, &context, &day(2)));
    logs_receiving(alice, bob, &["withdrawal", "withdrawal", "proposal"]);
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

#[test]
fn verify_audit_names_any_entry_that_was_edited_deleted_moved_or_cut_off() {
    let alice = Table::open(2).agreed().alice;
    let (log, checkpoint) = (alice.log(), alice.agent.audit_checkpoint(now()).unwrap());
    let check = |lines: &[&str]| {
        let files = [("--checkpoint=", &*checkpoint), ("", &lines.join("\n"))];
        verify("tampered", &[format!("--root={}", alice.root())], &files)
    };
    let lines: Vec<_> = log.lines().collect();
    assert!(check(&lines).unwrap().starts_with("entries: 8\nsigned: 8\n"));
    for (index, line) in lines.iter().enumerate() {
        let (before, after) = (&lines[..index], &lines[index + 1..]);
        let edited = line.replace("\"at\":1", "\"at\":2");
        let mut cases = vec![
            (ErrorCode::AUDIT_ALTERED, [before, &[&edited], after].concat()),
            (ErrorCode::AUDIT_TRUNCATED, before.to_vec()),
        ];
        if !after.is_empty() {
            cases.push((ErrorCode::AUDIT_OUT_OF_ORDER, [before, after].concat()));
            cases.push((ErrorCode::AUDIT_OUT_OF_ORDER, [before, after, &[line]].concat()));
        }
        for (code, lines) in cases {
            let error = check(&lines).unwrap_err();
            assert_eq!((error.code(), error.details().position), (code, Some(index as u64 + 1)));
        }
    }
}

#[test]
fn verify_audit_reconciles_two_peoples_logs() {
    let Table { mut alice, mut bob, context: agreed, .. } = Table::open(2).agreed();
    let [withdrawn, unheard, unfinished] = [(); 3].map(|()| {
        let context = alice.proposes(&[bob.root()], &day(1));
        alice.approve();
        talk(&mut alice, &mut bob);
        context
    });
    let last = bob.prompt();
    bob.approve();
    bob.approve();
    alice.does(|agent, now| agent.withdraw(now, &withdrawn));
    talk(&mut alice, &mut bob);
    bob.prompts.push(last);
    bob.approve();
    bob.does(|agent, now| agent.withdraw(now, &unheard));

    let roots = [format!("--root={}", alice.root()), format!("--other-root={}", bob.root())];
    let checkpoint = bob.agent.audit_checkpoint(now()).unwrap();
    let check = |other: &str| {
        verify(
            "reconciled",
            &roots,
            &[("", &alice.log()), ("--other=", other), ("--other-checkpoint=", &checkpoint)],
        )
    };
    let report = check(&bob.log()).unwrap();
    for (context, verdict) in [
        (agreed, "agreed"),
        (withdrawn, "only_second"),
        (unheard, "withdrawn_in_one"),
        (unfinished, "only_second"),
    ] {
        let line = format!("{} version 1: {verdict}\n", crypto::Digest::of(context.as_bytes()));
        assert!(report.contains(&line), "{line}{report}");
    }
    let error = check(bob.log().trim_end().rsplit_once('\n').unwrap().0).unwrap_err();
    assert_eq!(error.code(), ErrorCode::AUDIT_TRUNCATED);
    assert!(error.to_string().contains("the other log"), "{error}");
}
