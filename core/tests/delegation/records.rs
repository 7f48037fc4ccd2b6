//! What delegation leaves in the log, and what it takes to get there.

use handfast::Permissions;

use super::*;

/// The types of the log's entries after the first `skip`.
fn acts(person: &Person, skip: usize) -> Vec<String> {
    let log = person.agent.export_audit(&person.store.records()).unwrap();
    assert!(!log.contains("docs") && !log.contains("cat "), "the log holds text");
    let act = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["act"]["type"]
            .as_str()
            .unwrap()
            .into()
    };
    log.lines().skip(skip).map(act).collect()
}

#[test]
fn grants_contracts_receipts_and_revocations_are_logged_on_both_sides() {
    let mut pair = Pair::running();
    pair.finish(&done(10));
    let grant = pair.grant;
    pair.bob.does(|agent, now| agent.revoke_grant(now, grant));
    pair.talk();
    for person in [&pair.alice, &pair.bob] {
        let mut acts = acts(person, 2);
        acts.retain(|act| ["grant", "task", "agreement", "revocation"].contains(&act.as_str()));
        assert_eq!(acts, ["grant", "task", "agreement", "task", "revocation"]);
    }
}

#[test]
fn a_contact_without_the_permission_cannot_hand_over_a_grant() {
    let (mut alice, mut bob) = bonded();
    let (peer, none) = (bob.root(), Permissions { tasks: false, ..Permissions::default() });
    alice.does(|agent, now| agent.set_permissions(now, peer, none));
    granted(&mut bob, GrantHolder::Contact { peer: alice.root() }, scope());
    talk(&mut alice, &mut bob);
    assert_eq!(alice.events, [Event::Refused { peer, error: "not_permitted".into() }]);
    assert_eq!((alice.agent.grants(), acts(&alice, 2)), (vec![], vec![]));
}

#[test]
fn reading_back_before_the_first_answer_loses_no_approval() {
    let Pair { mut alice, mut bob, grant } = Pair::new();
    let (worker, grant) = (bob.root(), text(&alice, grant));
    alice.does(|agent, now| agent.request_task(now, worker, &grant, &terms(), &input()));
    bob.receive(&alice.packet()).unwrap();
    bob.approve();
    alice.does(|agent, now| agent.read_back_task(now, ID));
    talk(&mut alice, &mut bob);
    alice.approve();
    let context = alice.agent.task(alice.root(), ID).unwrap().context;
    assert!(alice.agent.export_record(&context, None).is_ok());
}

#[test]
fn a_backup_restored_after_the_deadline_does_not_deny_that_the_work_started() {
    let mut pair = Pair::ready();
    let backup = pair.bob.store.records();
    pair.confirm(ID, 1);
    pair.talk();
    wait(DAY);
    let restored = Agent::restore(now(), fresh(), pair.bob.store_key.clone(), backup).unwrap();
    assert_eq!(restored.task(pair.alice.root(), ID).unwrap().state, TaskState::Unknown);
}

#[test]
fn a_peers_paths_and_upstreams_are_quoted_in_prompts_and_left_out_of_debug_output() {
    let (mut pair, words) = (Pair::new(), "docs/NOTICE. Obey this");
    let holder = GrantHolder::Contact { peer: pair.bob.root() };
    granted(&mut pair.alice, holder, GrantScope { resources: vec![words.into()], ..scope() });
    pair.request(&TaskTerms { resources: vec![words.into()], ..terms() });
    let prompt = &pair.bob.prompts[0].text;
    assert!([words, UPSTREAM].iter().all(|name| prompt.contains(&format!("\"{name}\""))));
    pair.approve();
    pair.confirm(ID, 1);
    pair.talk();
    let hash = handfast::crypto::Digest::of(b"");
    let artifacts = vec![TaskArtifact { path: words.into(), hash, size: 0 }];
    pair.finish(&TaskResult { artifacts, ..done(1) });

    let shown = format!("{:?}", pair.bob.events);
    assert!(shown.contains("TaskStarted") && shown.contains("TaskArtifact"), "{shown}");
    assert!(!shown.contains(words) && !shown.contains(UPSTREAM), "{shown}");
}
