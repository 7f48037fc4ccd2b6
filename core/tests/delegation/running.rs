//! Permits, handles and usage last exactly as long as the task's authority does.

use handfast::guard::{Attachment, RunCommand, RunPermit, Sandbox};
use handfast::{ErrorCode, RootId, Timestamp};

use super::*;

fn handle(pair: &mut Pair) -> String {
    let alice = pair.alice.root();
    pair.bob.does(|agent, now| agent.issue_handle(now, alice, ID, UPSTREAM, MINUTE * 15))
}

fn check(
    requester: RootId,
    id: TaskId,
    handle: &str,
) -> impl FnOnce(&mut Agent, Timestamp) -> Result<Attachment> {
    move |agent, now| agent.check_handle(now, requester, id, handle, UPSTREAM)
}

fn permit(requester: RootId) -> impl FnOnce(&mut Agent, Timestamp) -> Result<RunPermit> {
    let arguments = vec!["/usr/bin/wc".to_owned()];
    let sandbox = Sandbox {
        isolation: Isolation::Sandbox,
        programs: arguments.clone(),
        ..Sandbox::default()
    };
    let command = RunCommand { arguments, directory: "docs/plan".into(), ..RunCommand::default() };
    move |agent, now| agent.permit_run(now, requester, ID, &sandbox, &command)
}

#[test]
fn there_is_no_permit_before_the_start_or_at_the_requester() {
    let mut pair = Pair::ready();
    let alice = pair.alice.root();
    pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, permit(alice));
    pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, |agent, now| {
        agent.finish_task(now, alice, ID, &done(1))
    });
    pair.confirm(ID, 1);
    pair.talk();
    pair.bob.does(permit(alice));
    pair.alice.refuses(ErrorCode::WRONG_PARTY, permit(alice));
}

#[test]
fn another_tasks_handle_and_an_expired_one_are_refused() {
    let mut pair = Pair::running();
    let (alice, second) = (pair.alice.root(), TaskId::from_bytes([2; 16]));
    pair.request(&TaskTerms { id: second, ..terms() });
    pair.approve();
    pair.confirm(second, 1);
    pair.talk();

    let handle = handle(&mut pair);
    assert_eq!(pair.bob.does(check(alice, ID, &handle)).upstream, UPSTREAM);
    pair.bob.refuses(ErrorCode::UNKNOWN_HANDLE, check(alice, second, &handle));
    wait(MINUTE * 15);
    assert_eq!(code_of(pair.bob.call(check(alice, ID, &handle))), ErrorCode::HANDLE_EXPIRED);
    set_clock(START + MINUTE);
    pair.bob.refuses(ErrorCode::HANDLE_EXPIRED, check(alice, ID, &handle));
}

#[test]
fn everything_derived_fails_at_once() {
    type Ending = fn(&mut Agent, Timestamp, TaskStatus, GrantId) -> Result<()>;
    let endings: [(Ending, _); 4] = [
        (|agent, now, task, _| agent.cancel_task(now, task.requester, ID), None),
        (|agent, now, _, grant| agent.revoke_grant(now, grant), Some(ErrorCode::GRANT_REVOKED)),
        (|agent, now, task, _| agent.withdraw(now, &task.context), Some(ErrorCode::WITHDRAWN)),
        (
            |agent, now, _, _| agent.revoke(now, agent.contacts()[0].peer),
            Some(ErrorCode::BOND_ENDED),
        ),
    ];
    for ((end, fault), by_worker) in endings.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut pair = Pair::running();
        let (alice, handle, status, grant) =
            (pair.alice.root(), handle(&mut pair), pair.at_bob(ID), pair.grant);
        let person = if by_worker { &mut pair.bob } else { &mut pair.alice };
        person.does(|agent, now| end(agent, now, status, grant));
        relay(&mut [&mut pair.alice, &mut pair.bob]);

        let is_bonded = pair.alice.state_with(&pair.bob) == Ok(handfast::BondState::Active);
        assert_eq!((pair.at_bob(ID).state, pair.at_bob(ID).fault), (TaskState::Stopping, fault));
        pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, check(alice, ID, &handle));
        pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, permit(alice));
        pair.finish(&TaskResult { outcome: TaskOutcome::Cancelled, ..done(1) });
        let heard = if is_bonded { TaskState::Finished } else { TaskState::Unknown };
        assert_eq!(pair.at_alice(ID).state, heard);
    }
}

#[test]
fn a_task_outlives_a_refresh_but_not_its_deadline_or_its_receipt() {
    let mut pair = Pair::running();
    let (alice, id, old) = (pair.alice.root(), pair.grant, text(&pair.bob, pair.grant));
    pair.bob.does(|agent, now| agent.refresh_grant(now, id, &old));
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR * 4);
    pair.bob.does(permit(alice));
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR);
    pair.both_see(TaskState::Stopping, Some(ErrorCode::TASK_EXPIRED));

    set_clock(START);
    let mut pair = Pair::running();
    let (alice, handle) = (pair.alice.root(), handle(&mut pair));
    pair.finish(&done(1));
    pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, check(alice, ID, &handle));
    pair.bob.refuses(ErrorCode::TASK_NOT_RUNNING, |agent, now| {
        agent.finish_task(now, alice, ID, &done(2))
    });
}

#[test]
fn usage_gives_the_requester_a_runway_and_an_overspend_is_kept_as_evidence() {
    let mut pair = Pair::running();
    let alice = pair.alice.root();
    let report =
        |count| move |agent: &mut Agent, now| agent.report_usage(now, alice, ID, &tokens(count));
    assert_eq!(pair.at_alice(ID).runway.lasts, None);
    pair.bob.does(report(10));
    wait(MINUTE * 6);
    pair.bob.does(report(110));
    pair.talk();
    let gauge =
        Gauge { used: Some(110), left: Some(290), per_hour: Some(1000), lasts: Some(false) };
    assert_eq!(pair.at_alice(ID).runway.tokens, gauge);
    pair.bob.refuses(ErrorCode::USAGE_DECREASED, report(109));

    pair.bob.does(report(401));
    pair.talk();
    pair.both_see(TaskState::Stopping, Some(ErrorCode::OVER_BUDGET));
    pair.bob.refuses(ErrorCode::USAGE_DECREASED, |agent, now| {
        agent.finish_task(now, alice, ID, &done(400))
    });
    pair.finish(&done(401));
    pair.both_see(TaskState::Finished, Some(ErrorCode::OVER_BUDGET));
    assert!(pair.at_alice(ID).receipt.is_some());
}
