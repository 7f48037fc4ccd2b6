//! `verify audit` on the logs of real agents.

use handfast::{ErrorCode, crypto};
use testkit::table::Table;
use testkit::{day, now, talk};

use super::{refuses, run, save};

const CALL: &str = "audit --now 2027-01-16T00:00:00Z";

#[test]
fn verify_audit_names_any_entry_that_was_edited_deleted_moved_or_cut_off() {
    let mut alice = Table::open(2).agreed().alice;
    let (log, checkpoint) = (alice.log(), alice.agent.audit_checkpoint(now()).unwrap());
    save("tampered.jws", checkpoint);
    let call = format!("{CALL} --root {} --checkpoint tampered.jws tampered.jsonl", alice.root());
    save("tampered.jsonl", &log);
    let lines: Vec<_> = log.lines().collect();
    assert!(run(0, &call).starts_with("entries: 8\nsigned: 8\n"));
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
            save("tampered.jsonl", lines.join("\n"));
            let complaint = refuses(&code.name(), &call);
            assert!(complaint.contains(&format!("(position {})", index + 1)), "{complaint}");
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
    alice.withdraws(&withdrawn);
    talk(&mut alice, &mut bob);
    bob.prompts.push(last);
    bob.approve();
    bob.withdraws(&unheard);

    save("alice.jsonl", alice.log());
    save("alice.jws", alice.agent.audit_checkpoint(now()).unwrap());
    save("bob.jsonl", bob.log());
    save("bob.jws", bob.agent.audit_checkpoint(now()).unwrap());
    let call = format!(
        "{CALL} --root {} alice.jsonl --checkpoint alice.jws \
         --other-root {} --other bob.jsonl --other-checkpoint bob.jws",
        alice.root(),
        bob.root()
    );
    let report = run(0, &call);
    for (context, verdict) in [
        (agreed, "agreed"),
        (withdrawn, "only_second"),
        (unheard, "withdrawn_in_one"),
        (unfinished, "only_second"),
    ] {
        let line = format!("{} version 1: {verdict}\n", crypto::Digest::of(context.as_bytes()));
        assert!(report.contains(&line), "{line}{report}");
    }
    save("bob.jsonl", bob.log().trim_end().rsplit_once('\n').unwrap().0);
    let complaint = refuses("audit_truncated", &call);
    assert!(complaint.contains("the other log"), "{complaint}");
}
