//! Grants and tasks end alike on both sides after a restore or an ended bond.

use handfast::ErrorCode;
use testkit::table::Table;

use super::*;

fn states(pair: &Pair) -> [GrantState; 2] {
    [&pair.alice, &pair.bob].map(|it| it.agent.grant(pair.grant).unwrap().state)
}

#[test]
fn a_holder_that_forgot_a_revocation_and_a_receipt_hears_them_again() {
    let mut pair = Pair::running();
    let (backup, grant) = (pair.alice.store.clone(), pair.grant);
    pair.finish(&done(10));
    pair.bob.does(|agent, now| agent.revoke_grant(now, grant));
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.alice.go_back_to(&backup, true);
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.both_see(TaskState::Finished, None);
    assert_eq!(states(&pair), [GrantState::Revoked; 2]);
}

#[test]
fn a_grant_that_its_issuer_forgot_ends_for_its_holder() {
    let mut pair = Pair::new();
    let backup = pair.bob.store.clone();
    let later = granted(&mut pair.bob, GrantHolder::Contact { peer: pair.alice.root() }, scope());
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.bob.go_back_to(&backup, true);
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    assert_eq!(pair.alice.agent.grant(later).unwrap().state, GrantState::Revoked);
}

fn granted_for_nine_days() -> Pair {
    let (mut alice, mut bob) = bonded();
    let holder = GrantHolder::Contact { peer: alice.root() };
    let offer =
        GrantOffer { holder, scope: scope(), refreshable_for: 9 * DAY, ..Default::default() };
    let grant = bob.does(|agent, now| agent.issue_grant(now, &offer));
    bob.approve();
    live(&mut [&mut alice, &mut bob], MINUTE);
    Pair { alice, bob, grant }
}

#[test]
fn a_grant_that_a_fast_clock_ended_on_one_side_ends_on_the_other() {
    let mut pair = granted_for_nine_days();
    pair.alice.reloads = false;
    pair.alice.does(|agent, now| agent.tick(now + 10 * DAY));
    pair.alice.tick();
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    assert_eq!(states(&pair), [GrantState::Ended, GrantState::Revoked]);
}

#[test]
fn a_slow_clock_revokes_no_grant_that_has_ended() {
    let mut pair = granted_for_nine_days();
    let early = now() + DAY;
    live(&mut [&mut pair.alice, &mut pair.bob], 10 * DAY);
    let logs = [pair.alice.log(), pair.bob.log()];
    pair.bob.reloads = false;
    pair.bob.does(|agent, _| agent.tick(early));
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR);
    assert_eq!(states(&pair), [GrantState::Ended; 2]);
    assert_eq!([pair.alice.log(), pair.bob.log()], logs);
}

#[test]
fn a_block_stops_the_work_and_the_next_bond_brings_its_receipt() {
    let mut pair = Pair::running();
    let bob = pair.bob.root();
    pair.alice.does(|agent, now| agent.block(now, bob));
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    assert_eq!(states(&pair), [GrantState::Revoked; 2]);
    assert_eq!(pair.at_bob(ID).state, TaskState::Stopping);
    pair.finish(&done(10));
    assert_eq!(pair.at_alice(ID).fault, Some(ErrorCode::BOND_ENDED));
    bond_anew(&mut pair.alice, &mut pair.bob);
    pair.both_see(TaskState::Finished, None);
}

#[test]
fn a_restored_worker_asks_nobody_about_a_task_that_cannot_start() {
    let mut pair = Pair::new();
    pair.request(&terms());
    pair.bob.restore_from(pair.bob.store.clone());
    assert_eq!(pair.bob.agent.pending_items(), []);
}

#[test]
fn a_question_that_a_new_host_asks_again_keeps_its_deadline() {
    let mut pair = Pair::new();
    pair.request(&terms());
    let table = Table::open(4).ratifying();
    for (person, deadline) in
        [(&pair.alice, terms().deadline), (&table.bob, table.bob.status(table.id).deadline)]
    {
        let waiting = person.recovered().agent.pending_items();
        assert_eq!(Vec::from_iter(waiting.iter().map(|it| it.expires_at)), [deadline]);
    }
}

#[test]
fn a_profile_that_a_bond_gains_gives_no_authority() {
    let options = || handfast::Options { profiles: vec!["core/1".into()], ..Default::default() };
    let (mut alice, mut bob) = (Person::with("Alice", options()), Person::with("Bob", options()));
    bond(&mut alice, &mut bob);
    let holder = GrantHolder::Contact { peer: alice.root() };
    let offer = GrantOffer { holder, scope: scope(), ..Default::default() };
    alice.does(|agent, now| agent.add_profile(now, "task/1"));
    live(&mut [&mut alice, &mut bob], MINUTE);
    bob.refuses(ErrorCode::NO_COMMON_PROFILE, |agent, now| agent.issue_grant(now, &offer));

    bob.does(|agent, now| agent.add_profile(now, "task/1"));
    live(&mut [&mut alice, &mut bob], MINUTE);
    let grant = bob.does(|agent, now| agent.issue_grant(now, &offer));
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(bob.agent.grant(grant).unwrap().state, GrantState::AwaitingApproval);
    assert_eq!(alice.agent.grants(), []);
}

#[test]
fn a_requester_at_a_new_host_asks_what_became_of_its_task() {
    let mut pair = Pair::running();
    pair.alice = pair.alice.recovered();
    assert_eq!(pair.at_alice(ID).state, TaskState::Unknown);
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    assert_eq!(pair.at_alice(ID).state, TaskState::Running);
}

#[test]
fn an_unknown_task_ends_with_the_earlier_revision_that_its_worker_holds() {
    let mut pair = Pair::new();
    pair.request(&terms());
    let (bob, grant) = (pair.bob.root(), text(&pair.alice, pair.grant));
    let revised = TaskTerms { revision: 2, ..terms() };
    pair.alice.does(|agent, now| agent.request_task(now, bob, &grant, &revised, &input()));
    pair.alice = pair.alice.recovered();
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR * 7);
    assert_eq!([pair.at_alice(ID), pair.at_bob(ID)].map(|it| it.state), [TaskState::Expired; 2]);
    assert_eq!(pair.at_bob(ID).revision, 1);
}

#[test]
fn a_worker_that_forgot_its_receipt_gives_no_second_one() {
    for has_renewed in [false, true] {
        let mut pair = Pair::running();
        let (backup, alice) = (pair.bob.store.clone(), pair.alice.root());
        pair.finish(&done(10));
        pair.bob.restore_from(backup);
        has_renewed.then(|| pair.bob.renew());
        settle(&mut pair.alice, &mut pair.bob);
        let held = pair.at_bob(ID);
        // The root would confirm an earlier leaf's receipt, which a thief may have signed.
        let expected = match has_renewed {
            true => (TaskState::Unknown, Some(ErrorCode::TASK_SETTLED), None),
            false => (TaskState::Finished, None, pair.at_alice(ID).receipt),
        };
        assert_eq!((held.state, held.fault, held.receipt), expected);
        let again = |agent: &mut Agent, now| agent.finish_task(now, alice, ID, &done(20));
        pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, again);
    }
}

#[test]
fn a_worker_at_a_new_host_hears_that_a_task_never_started() {
    for has_ended_the_bond in [true, false] {
        let mut pair = Pair::ready();
        let alice = pair.alice.root();
        pair.bob = pair.bob.recovered();
        let expected = if has_ended_the_bond {
            bond_anew(&mut pair.alice, &mut pair.bob);
            TaskState::Cancelled
        } else {
            pair.alice.stay_alone(6 * HOUR);
            TaskState::Expired
        };
        live(&mut [&mut pair.alice, &mut pair.bob], HOUR);
        assert_eq!([pair.at_alice(ID), pair.at_bob(ID)].map(|it| it.state), [expected; 2]);
        let late = |agent: &mut Agent, now| agent.finish_task(now, alice, ID, &done(20));
        pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, late);
    }
}

#[test]
fn a_requesters_fast_clock_leaves_both_sides_of_a_task_alike() {
    let mut waiting = Pair::new();
    waiting.give_standing();
    waiting.request(&terms());
    for (mut pair, state) in [(waiting, TaskState::Expired), (Pair::running(), TaskState::Running)]
    {
        pair.alice.reloads = false;
        pair.alice.does(|agent, now| agent.tick(now + 7 * HOUR));
        pair.alice.tick();
        live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
        pair.both_see(state, None);
    }
}

#[test]
fn a_grant_that_a_fast_clock_ended_and_its_holder_then_revoked_ends_for_its_issuer() {
    let mut pair = granted_for_nine_days();
    let grant = pair.grant;
    pair.alice.reloads = false;
    pair.alice.does(|agent, now| agent.revoke_grant(now + 10 * DAY, grant));
    pair.alice.tick();
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    assert_eq!(states(&pair), [GrantState::Revoked; 2]);
}

#[test]
fn a_requester_that_forgot_a_refusal_unawares_hears_it_again() {
    let mut pair = Pair::new();
    pair.request(&terms());
    let backup = pair.alice.store.clone();
    pair.bob.decline();
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.alice.go_back_to(&backup, false);
    pair.bob.send(&pair.alice, "hello");
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR);
    pair.both_see(TaskState::Refused, Some(ErrorCode::WITHDRAWN));
}
