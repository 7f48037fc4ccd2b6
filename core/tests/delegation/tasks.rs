//! A task starts only with a live grant and consent to its revision, and at most once.

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::{ErrorCode, Timestamp};

use super::*;

fn other(number: u8) -> TaskTerms {
    TaskTerms { id: TaskId::from_bytes([number; 16]), ..terms() }
}

fn confirm(pair: &Pair, revision: u64) -> impl FnOnce(&mut Agent, Timestamp) -> Result<()> + use<> {
    let grant = text(&pair.alice, pair.grant);
    move |agent, now| agent.confirm_task(now, ID, revision, &grant)
}

#[test]
fn a_task_goes_from_grant_to_verified_receipt() {
    let mut pair = Pair::new();
    let (alice, bob) = (pair.alice.root(), pair.bob.root());
    pair.request(&terms());
    assert!(pair.bob.prompts[0].text.contains("$(id); cat ../keys"));
    pair.alice.approve();
    pair.talk();
    pair.both_see(TaskState::AwaitingConsent, None);
    pair.alice.refuses(ErrorCode::CONSENT_REQUIRED, confirm(&pair, 1));
    pair.bob.approve_with_root();
    pair.talk();
    pair.both_see(TaskState::Ready, None);
    assert_eq!(started(&mut pair.bob), []);

    pair.confirm(ID, 1);
    pair.talk();
    let [work] = &started(&mut pair.bob)[..] else { panic!("the work must start once") };
    assert_eq!(
        (work.requester, &work.terms, work.input.as_str()),
        (alice, &terms(), input().as_str())
    );
    pair.finish(&done(300));
    pair.both_see(TaskState::Finished, None);

    let TaskStatus { receipt, contract, context, .. } = pair.at_alice(ID);
    assert_eq!(
        verify_receipt(now(), &receipt.unwrap(), &contract, alice, bob, &[]).unwrap().result,
        done(300)
    );
    let name = handfast::crypto::Digest::of(
        &[&b"handfast/1 task"[..], alice.as_bytes(), ID.as_bytes()].concat(),
    );
    assert_eq!(context, format!("task/{}/{}", &name.to_string()[..32], bob.public_key()));
    let record = pair.alice.agent.export_record(&context, None).unwrap();
    verify_consent(
        now(),
        &record,
        &ExpectedConsent { roots: vec![alice, bob], context, ..Default::default() },
    )
    .unwrap();
}

#[test]
fn it_starts_once_whatever_is_repeated() {
    let mut pair = Pair::ready();
    pair.confirm(ID, 1);
    let confirmation = pair.alice.packet();
    let mut replica = pair.bob.load().unwrap();

    // The host stores the transition and crashes before it handles any event.
    pair.bob.agent.receive(now(), &confirmation).unwrap();
    let output = pair.bob.agent.commit(|batch| pair.bob.store.write(batch)).unwrap();
    assert_eq!(
        output.events.iter().filter(|it| matches!(it.event, Event::TaskStarted { .. })).count(),
        1
    );
    replica.receive(now(), &confirmation).unwrap();
    assert_eq!(
        code_of(replica.commit(|batch| pair.bob.store.write(batch))),
        ErrorCode::STORE_CONFLICT
    );
    pair.bob.agent = pair.bob.load().unwrap();
    pair.bob.commit();

    pair.bob.rejects(ErrorCode::REPLAYED, &confirmation);
    pair.confirm(ID, 1);
    pair.request(&terms());
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.both_see(TaskState::Running, None);
    assert_eq!(started(&mut pair.bob), []);
    assert_eq!(pair.bob.agent.grant(pair.grant).unwrap().uses, Some(1));
}

#[test]
fn a_lost_reply_is_unknown_and_is_read_back() {
    let mut pair = Pair::ready();
    pair.alice.does(|agent, now| agent.read_back_task(now, ID));
    pair.bob.receive(&pair.alice.packet()).unwrap();
    pair.confirm(ID, 1);
    // The answer "ready" crosses the confirmation, and must not pass for an answer to it.
    for packet in pair.bob.take_packets() {
        pair.alice.receive(&packet).unwrap();
    }
    assert_eq!(pair.at_alice(ID).state, TaskState::Unknown);

    let alice = pair.alice.root();
    for packet in pair.alice.take_packets() {
        pair.bob.receive(&packet).unwrap();
    }
    pair.bob.does(|agent, now| agent.finish_task(now, alice, ID, &done(1)));
    pair.bob.forget_output();
    live(&mut [&mut pair.alice], DAY);
    assert_eq!(pair.at_alice(ID).state, TaskState::Unknown);

    pair.alice.does(|agent, now| agent.read_back_task(now, ID));
    live(&mut [&mut pair.alice, &mut pair.bob], DAY);
    assert_eq!(pair.at_alice(ID).result, Some(done(1)));
}

#[test]
fn approval_of_revision_1_never_performs_revision_2() {
    let mut pair = Pair::ready();
    let revised = TaskTerms { revision: 2, budget: tokens(900), ..terms() };
    pair.request(&revised);
    pair.both_see(TaskState::AwaitingConsent, None);
    assert_eq!(
        pair.alice.refuses(ErrorCode::STALE_REVISION, confirm(&pair, 1)).details().version,
        Some(2)
    );
    pair.alice.refuses(ErrorCode::CONSENT_REQUIRED, confirm(&pair, 2));
    pair.approve();
    pair.confirm(ID, 2);
    pair.talk();
    assert_eq!(started(&mut pair.bob)[0].terms, revised);

    let (bob, grant) = (pair.bob.root(), text(&pair.alice, pair.grant));
    for (terms, code) in [
        (TaskTerms { revision: 3, ..terms() }, ErrorCode::TASK_SETTLED),
        (TaskTerms { revision: 2, ..terms() }, ErrorCode::ID_REUSED),
    ] {
        pair.alice
            .refuses(code, |agent, now| agent.request_task(now, bob, &grant, &terms, &input()));
    }
}

#[test]
fn a_withdrawal_that_crosses_the_confirmation_stops_the_start() {
    let mut pair = Pair::ready();
    let context = pair.at_bob(ID).context;
    pair.bob.does(|agent, now| agent.withdraw(now, &context));
    pair.give_standing();
    pair.confirm(ID, 1);
    pair.talk();
    pair.both_see(TaskState::Refused, Some(ErrorCode::WITHDRAWN));
    pair.request(&terms());
    pair.both_see(TaskState::Refused, Some(ErrorCode::WITHDRAWN));
    assert_eq!(started(&mut pair.bob), []);
}

#[test]
fn consent_does_not_stand_in_for_a_live_grant() {
    let mut pair = Pair::ready();
    wait(HOUR);
    pair.confirm(ID, 1);
    pair.talk();
    pair.both_see(TaskState::Ready, Some(ErrorCode::GRANT_EXPIRED));

    let (id, old) = (pair.grant, text(&pair.alice, pair.grant));
    pair.alice.does(|agent, now| agent.refresh_grant(now, id, &old));
    pair.talk();
    pair.bob.does(|agent, now| agent.revoke_grant(now, id));
    pair.confirm(ID, 1);
    pair.talk();
    pair.both_see(TaskState::Ready, Some(ErrorCode::GRANT_REVOKED));
    assert_eq!(started(&mut pair.bob), []);
}

#[test]
fn a_request_outside_the_grant_reaches_no_person_and_stores_nothing() {
    let mut pair = Pair::new();
    for terms in [
        TaskTerms { capabilities: vec!["approve".into()], ..other(2) },
        TaskTerms { resources: vec!["docs-private".into()], ..other(3) },
        TaskTerms { budget: tokens(1001), ..other(4) },
        TaskTerms { budget: Amounts::default(), ..other(5) },
    ] {
        pair.request(&terms);
        let status = pair.at_alice(terms.id);
        assert_eq!(
            (status.state, status.fault),
            (TaskState::Refused, Some(ErrorCode::NOT_GRANTED))
        );
    }
    assert!(pair.bob.prompts.is_empty() && pair.bob.agent.tasks().is_empty());
}

#[test]
fn another_partys_task_looks_like_none_and_their_grant_is_no_use() {
    let mut pair = Pair::running();
    let (mut carol, bob, stolen) =
        (Person::new("Carol"), pair.bob.root(), text(&pair.alice, pair.grant));
    bond(&mut carol, &mut pair.bob);
    let seen = [terms(), other(2)].map(|terms| {
        carol.does(|agent, now| agent.request_task(now, bob, &stolen, &terms, &input()));
        talk(&mut carol, &mut pair.bob);
        let status = carol.agent.task(carol.root(), terms.id).unwrap();
        carol.does(|agent, now| agent.cancel_task(now, status.requester, terms.id));
        talk(&mut carol, &mut pair.bob);
        (status.state, status.fault)
    });
    assert_eq!(seen, [(TaskState::Refused, Some(ErrorCode::WRONG_HOLDER)); 2]);
    assert_eq!(code_of(pair.bob.agent.task(carol.root(), ID)), ErrorCode::UNKNOWN_TASK);
    pair.both_see(TaskState::Running, None);
}

#[test]
fn a_standing_permission_covers_only_what_the_person_saw() {
    let mut pair = Pair::new();
    pair.give_standing();
    pair.request(&terms());
    pair.both_see(TaskState::Ready, None);
    assert!(pair.bob.prompts.is_empty() && pair.alice.prompts.is_empty());
    for terms in [
        TaskTerms { resources: vec!["docs".into()], ..other(2) },
        TaskTerms { budget: tokens(401), ..other(3) },
        TaskTerms { upstreams: vec!["https://mail.example.com/".into()], ..other(4) },
        TaskTerms { isolation: Isolation::Unconfined, ..other(5) },
        TaskTerms { deadline: START + DAY, ..other(6) },
    ] {
        pair.request(&terms);
        assert_eq!(pair.at_bob(terms.id).state, TaskState::AwaitingConsent);
    }

    let alice = pair.alice.root();
    pair.bob.does(|agent, now| agent.revoke_standing_permission(now, alice));
    pair.confirm(ID, 1);
    pair.talk();
    pair.both_see(TaskState::AwaitingConsent, Some(ErrorCode::CONSENT_REQUIRED));
    assert_eq!(started(&mut pair.bob), []);
}

#[test]
fn tasks_share_the_grants_budget_and_give_back_what_they_did_not_spend() {
    let mut pair = Pair::new();
    pair.give_standing();
    let all = [terms(), other(2), other(3)];
    all.iter().for_each(|terms| pair.request(terms));
    all.iter().for_each(|terms| pair.confirm(terms.id, 1));
    pair.talk();
    assert_eq!(started(&mut pair.bob).len(), 2);
    assert_eq!(pair.at_alice(all[2].id).fault, Some(ErrorCode::OVER_BUDGET));

    pair.finish(&done(200));
    pair.confirm(all[2].id, 1);
    pair.talk();
    assert_eq!(started(&mut pair.bob).len(), 1);
    assert_eq!(pair.bob.agent.grant(pair.grant).unwrap().spent, tokens(1000));
}

#[test]
fn a_cancelled_or_expired_task_never_starts() {
    let mut pair = Pair::ready();
    let alice = pair.alice.root();
    pair.bob.does(|agent, now| agent.cancel_task(now, alice, ID));
    pair.confirm(ID, 1);
    pair.talk();
    assert_eq!([pair.at_alice(ID).state, pair.at_bob(ID).state], [TaskState::Cancelled; 2]);

    pair.request(&other(2));
    pair.approve();
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR * 5);
    set_clock(START + MINUTE);
    assert_eq!(
        [pair.at_alice(other(2).id).state, pair.at_bob(other(2).id).state],
        [TaskState::Expired; 2]
    );
    assert_eq!(started(&mut pair.bob), []);
}

#[test]
fn a_restored_worker_does_not_start_what_may_have_run() {
    let mut pair = Pair::ready();
    let mut backup = pair.bob.copy();
    pair.confirm(ID, 1);
    pair.bob.receive(&pair.alice.packet()).unwrap();
    assert_eq!(started(&mut pair.bob).len(), 1);

    backup.agent =
        Agent::restore(now(), fresh(), backup.store_key.clone(), backup.store.records()).unwrap();
    backup.commit();
    pair.bob = backup;
    pair.confirm(ID, 1);
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR);
    pair.both_see(TaskState::Unknown, None);
    assert_eq!(started(&mut pair.bob), []);
    pair.finish(&done(1));
    pair.both_see(TaskState::Finished, None);
}

#[test]
fn a_requester_that_forgot_a_task_gets_its_outcome_and_no_second_run() {
    let mut pair = Pair::new();
    pair.give_standing();
    let mut backup = pair.alice.copy();
    pair.request(&terms());
    pair.confirm(ID, 1);
    pair.talk();
    pair.finish(&done(7));
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);

    backup.agent =
        Agent::restore(now(), fresh(), backup.store_key.clone(), backup.store.records()).unwrap();
    backup.commit();
    pair.alice = backup;
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.request(&terms());
    assert_eq!(pair.at_alice(ID).result, Some(done(7)));
    assert_eq!(started(&mut pair.bob).len(), 1);
}

#[test]
fn one_contact_has_at_most_64_open_tasks() {
    let mut pair = Pair::new();
    pair.give_standing();
    (pair.alice.reloads, pair.bob.reloads) = (false, false);
    (0..64).for_each(|number| pair.request(&other(number)));
    let (bob, grant) = (pair.bob.root(), text(&pair.alice, pair.grant));
    pair.alice.refuses(ErrorCode::TABLE_FULL, |agent, now| {
        agent.request_task(now, bob, &grant, &other(64), &input())
    });
}

#[test]
fn taking_away_the_contacts_permission_stops_a_ready_task() {
    let mut pair = Pair::ready();
    let (alice, permissions) =
        (pair.alice.root(), handfast::Permissions { tasks: false, ..Default::default() });
    pair.bob.does(|agent, now| agent.set_permissions(now, alice, permissions));
    pair.confirm(ID, 1);
    pair.request(&other(2));
    pair.both_see(TaskState::Cancelled, Some(ErrorCode::NOT_PERMITTED));
    assert_eq!(pair.at_alice(other(2).id).fault, Some(ErrorCode::NOT_PERMITTED));
    assert_eq!(started(&mut pair.bob), []);
}
