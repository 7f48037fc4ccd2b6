//! Work that ran is never said not to have started, and no task is waited for without end.

use handfast::ErrorCode;

use super::*;

pub fn options() -> TaskOptions {
    let TaskTerms { budget, isolation, deadline, .. } = terms();
    let (resources, upstreams) = (vec!["docs/plan".into()], vec![UPSTREAM.into()]);
    TaskOptions { id: Some(ID), resources, upstreams, budget, isolation, deadline: Some(deadline) }
}

/// Alice is restored from before her task and has a new leaf. Bob ran the task if `ran`.
fn forgetful(ran: bool) -> Pair {
    let mut pair = Pair::new();
    let mut backup = pair.alice.copy();
    if ran {
        pair.request(&terms());
        pair.approve();
        pair.confirm(ID, 1);
        pair.talk();
        pair.finish(&done(7));
        assert_eq!(started(&mut pair.bob).len(), 1);
    }
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    backup.agent =
        Agent::restore(now(), fresh(), backup.store_key.clone(), backup.store.records()).unwrap();
    backup.commit();
    pair.alice = backup;
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.alice.renew();
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair
}

fn delegate(pair: &mut Pair) {
    let bob = pair.bob.root();
    pair.alice.does(|agent, now| agent.delegate(now, bob, "run", &input(), &options()));
}

#[track_caller]
fn assert_unknown(status: TaskStatus, fault: ErrorCode) {
    assert_eq!(
        (status.state, status.fault, status.is_final),
        (TaskState::Unknown, Some(fault), true)
    );
}

#[test]
fn a_repeat_under_a_new_leaf_gets_the_first_outcome() {
    let mut pair = forgetful(true);
    pair.request(&terms());
    assert_eq!((pair.at_alice(ID).result, started(&mut pair.bob)), (Some(done(7)), vec![]));
}

#[test]
fn a_delegated_repeat_gets_it_with_no_grant() {
    let mut pair = forgetful(true);
    let id = pair.grant;
    pair.bob.does(|agent, now| agent.revoke_grant(now, id));
    pair.talk();
    delegate(&mut pair);
    pair.talk();
    assert_eq!((pair.at_alice(ID).result, started(&mut pair.bob)), (Some(done(7)), vec![]));
}

#[test]
fn a_repeat_with_other_terms_is_unknown() {
    let mut pair = forgetful(true);
    pair.request(&TaskTerms { deadline: START + HOUR, ..terms() });
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR * 3);
    assert_unknown(pair.at_alice(ID), ErrorCode::ID_REUSED);
}

#[test]
fn a_repeat_that_has_no_answer_is_unknown_until_one_comes() {
    for (ran, state) in [(true, TaskState::Finished), (false, TaskState::Expired)] {
        set_clock(START);
        let mut pair = forgetful(ran);
        delegate(&mut pair);
        live(&mut [&mut pair.alice], HOUR * 5);
        assert_unknown(pair.at_alice(ID), ErrorCode::OUTCOME_UNKNOWN);
        live(&mut [&mut pair.alice, &mut pair.bob], DAY);
        assert_eq!(pair.at_alice(ID).state, state);
    }
}

#[test]
fn a_task_whose_worker_vanishes_ends_as_unknown_and_a_late_receipt_counts() {
    let mut pair = Pair::running();
    live(&mut [&mut pair.alice], HOUR * 5);
    assert!(!pair.at_alice(ID).is_final);
    live(&mut [&mut pair.alice], HOUR);
    let output = pair.alice.agent.task_output(pair.alice.root(), ID);
    assert_eq!(code_of(output), ErrorCode::OUTCOME_UNKNOWN);

    live(&mut [&mut pair.alice, &mut pair.bob], DAY);
    assert_unknown(pair.at_alice(ID), ErrorCode::OUTCOME_UNKNOWN);
    assert_unknown(pair.at_bob(ID), ErrorCode::OUTCOME_UNKNOWN);
    pair.finish(&done(7));
    pair.both_see(TaskState::Finished, None);
}

#[test]
fn a_worker_whose_clock_is_behind_is_read_back_once() {
    let mut pair = Pair::running();
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    set_clock(START + HOUR * 6);
    pair.alice.tick();
    set_clock(START + HOUR * 4);
    for packet in pair.alice.take_packets() {
        pair.bob.receive(&packet).unwrap();
    }
    assert_eq!(pair.at_bob(ID).state, TaskState::Running);

    set_clock(START + HOUR * 6);
    pair.alice.take_events();
    for packet in pair.bob.take_packets() {
        pair.alice.receive(&packet).unwrap();
    }
    assert!(!pair.alice.take_events().iter().any(|it| matches!(it, Event::TaskChanged { .. })));
    assert_unknown(pair.at_alice(ID), ErrorCode::OUTCOME_UNKNOWN);
}
