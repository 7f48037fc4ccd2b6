//! Authority stays where each person put it.

use handfast::{ErrorCode, Permissions, Timestamp};

use super::*;

fn pass(key: &SigningKey, grant: &str) -> Result<String> {
    attenuate_grant(now(), fresh(), key, grant, key.public_key(), &Narrowing::default())
}

fn set_tasks(person: &mut Person, peer: handfast::RootId, tasks: bool) {
    let permissions = Permissions { tasks, ..Permissions::default() };
    person.does(|agent, now| agent.set_permissions(now, peer, permissions));
}

/// The worker's person has allowed the task in advance, and Alice has said nothing.
fn asked_alone() -> Pair {
    let mut pair = Pair::new();
    pair.worker_allows();
    pair.request(&terms());
    assert_eq!((pair.at_alice(ID).state, pair.bob.prompts.len()), (TaskState::AwaitingConsent, 0));
    pair
}

#[test]
fn a_grant_is_passed_on_only_as_far_as_its_prompt_said() {
    for (passes, words) in [(GrantOffer::default().passes, "never"), (1, "once"), (3, "3 times")] {
        let (mut bob, key): (_, SigningKey) = (Person::new("Bob"), fresh());
        let holder = GrantHolder::Key { key: key.public_key() };
        let offer = GrantOffer { holder, scope: scope(), passes, ..GrantOffer::default() };
        let id = bob.does(|agent, now| agent.issue_grant(now, &offer));
        let shown = &bob.prompts[0].text;
        assert!(shown.contains(&format!("passed on to others: {words}")), "{shown}");
        bob.approve_with_root();
        let first = text(&bob, id);
        bob.does(|agent, now| agent.refresh_grant(now, id, &first));

        let last = (0..passes).fold(text(&bob, id), |grant, _| pass(&key, &grant).unwrap());
        bob.does(admit(&proven(&key, &last)));
        // A signer reads its link back as any verifier would.
        let error = pass(&key, &last).unwrap_err();
        assert_eq!(error.code(), ErrorCode::GRANT_TOO_DEEP);
        assert_eq!(error.details().position, Some(passes + 2));

        let deep = GrantOffer { passes: 8, ..offer };
        bob.refuses(ErrorCode::INVALID_ARGUMENT, |agent, now| agent.issue_grant(now, &deep));
    }
}

#[test]
fn passing_on_and_admitting_are_logged() {
    let (mut bob, tool): (_, SigningKey) = (Person::new("Bob"), fresh());
    let id = granted(&mut bob, GrantHolder::ThisAgent, scope());
    let (grant, holder) = (text(&bob, id), tool.public_key());
    let passed =
        bob.does(|agent, now| agent.attenuate_grant(now, &grant, holder, &Narrowing::default()));
    bob.does(admit(&proven(&tool, &passed)));
    bob.refuses(ErrorCode::WRONG_HOLDER, admit(&proven(&tool, &grant)));

    let log = bob.agent.export_audit(&bob.store.records()).unwrap();
    let entries: Vec<_> = log.lines().filter(|line| line.contains(r#""holder""#)).collect();
    let [passing, admission] = entries[..] else { panic!("{log}") };
    assert!(passing.contains(r#""passing""#) && admission.contains(r#""admission""#));
}

#[test]
fn turning_tasks_off_ends_that_contacts_grants_and_work_for_good() {
    let mut pair = Pair::running();
    let (alice, id, grant) = (pair.alice.root(), pair.grant, text(&pair.alice, pair.grant));
    let request = pair.alice.does(|agent, now| agent.prove_request(now, Some(&grant), unproven()));
    let own = granted(&mut pair.bob, GrantHolder::ThisAgent, scope());
    pair.worker_allows();

    set_tasks(&mut pair.bob, alice, false);
    pair.bob.refuses(ErrorCode::GRANT_REVOKED, admit(&request));
    assert_eq!(pair.bob.agent.standing_permissions(), []);
    let offer = GrantOffer { holder: GrantHolder::Contact { peer: alice }, ..Default::default() };
    pair.bob.refuses(ErrorCode::NOT_PERMITTED, |agent, now| agent.issue_grant(now, &offer));
    set_tasks(&mut pair.bob, alice, true);
    pair.bob.approve();
    pair.talk();
    pair.both_see(TaskState::Stopping, Some(ErrorCode::NOT_PERMITTED));
    for person in [&pair.alice, &pair.bob] {
        assert_eq!(person.agent.grant(id).unwrap().state, GrantState::Revoked);
    }
    assert_eq!(pair.bob.agent.grant(own).unwrap().state, GrantState::Live);
}

#[test]
fn a_requester_that_turns_tasks_off_stops_its_own_and_takes_no_grant() {
    let mut pair = Pair::running();
    set_tasks(&mut pair.alice, pair.bob.root(), false);
    pair.talk();
    pair.both_see(TaskState::Stopping, None);
    let unwanted =
        granted(&mut pair.bob, GrantHolder::Contact { peer: pair.alice.root() }, scope());
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    for id in [pair.grant, unwanted] {
        assert_eq!(pair.bob.agent.grant(id).unwrap().state, GrantState::Revoked);
    }
}

#[test]
fn a_workers_permission_does_not_speak_for_the_requesters_person() {
    let mut pair = asked_alone();
    assert!(pair.alice.prompts[0].text.contains("$(id); cat ../keys"));
    pair.confirm(ID, 1);
    pair.alice.does(|agent, now| agent.read_back_task(now, ID));
    pair.talk();
    assert_eq!((started(&mut pair.bob), pair.alice.prompts.len()), (vec![], 1));

    pair.alice.approve_with_root();
    pair.talk();
    pair.both_see(TaskState::Running, None);
    assert_eq!(started(&mut pair.bob).len(), 1);
}

#[test]
fn her_decline_cancels_the_task_on_both_sides() {
    let mut pair = asked_alone();
    pair.confirm(ID, 1);
    pair.alice.decline();
    pair.talk();
    assert_eq!([pair.at_alice(ID).state, pair.at_bob(ID).state], [TaskState::Cancelled; 2]);
    assert_eq!(
        (pair.at_alice(ID).fault, started(&mut pair.bob)),
        (Some(ErrorCode::WITHDRAWN), vec![])
    );
}

#[test]
fn her_approval_is_for_one_revision() {
    let mut pair = asked_alone();
    let first = pair.alice.prompt();
    pair.request(&TaskTerms { revision: 2, ..terms() });
    let proof = handfast::Proof::code(first.code.unwrap());
    pair.alice.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.approve(now, first.item, proof));
    pair.alice.approve();
    pair.both_see(TaskState::Ready, None);
    pair.request(&TaskTerms { revision: 3, ..terms() });
    assert_eq!(pair.at_alice(ID).state, TaskState::AwaitingConsent);
}

#[test]
fn a_restore_does_not_stand_in_for_her() {
    let Pair { mut alice, grant, .. } = asked_alone();
    let grant = text(&alice, grant);
    alice.agent =
        Agent::restore(now(), fresh(), alice.store_key.clone(), alice.store.records()).unwrap();
    alice.commit();
    let confirm = |agent: &mut Agent, now: Timestamp| agent.confirm_task(now, ID, 1, &grant);
    alice.refuses(ErrorCode::CONSENT_REQUIRED, confirm);
}

#[test]
fn only_her_permission_as_requester_counts_and_only_until_she_revokes_it() {
    let mut pair = Pair::new();
    let bob = pair.bob.root();
    pair.give_standing();
    let permission = permission_for(bob, terms());
    pair.alice.does(|agent, now| agent.give_standing_permission(now, &permission));
    pair.alice.approve();
    assert_eq!(pair.alice.agent.requester_permissions(), [permission]);
    pair.request(&terms());
    pair.both_see(TaskState::Ready, None);

    pair.alice.does(|agent, now| agent.revoke_requester_permission(now, bob));
    assert_eq!(pair.alice.agent.standing_permissions().len(), 1);
    pair.confirm(ID, 1);
    pair.talk();
    assert_eq!(
        (pair.at_alice(ID).state, started(&mut pair.bob)),
        (TaskState::AwaitingConsent, vec![])
    );
}

#[test]
fn a_delegated_task_waits_for_her_too() {
    let mut pair = Pair::new();
    pair.worker_allows();
    let (bob, options) = (pair.bob.root(), repeats::options());
    pair.alice.does(|agent, now| agent.delegate(now, bob, "run", &input(), &options));
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR * 2);
    assert_eq!(started(&mut pair.bob), []);
    pair.alice.approve();
    pair.talk();
    assert_eq!(started(&mut pair.bob).len(), 1);
}
