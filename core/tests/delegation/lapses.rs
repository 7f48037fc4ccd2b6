//! Authority that has ended stays ended, across a refresh, a restore and a step of the clock.

use handfast::ErrorCode;

use super::*;

#[test]
fn a_standing_permission_that_has_ended_survives_no_clock_that_steps_back() {
    let mut pair = Pair::new();
    pair.give_standing();
    live(&mut [&mut pair.alice, &mut pair.bob], HOUR * 5);
    assert_eq!(pair.bob.agent.standing_permissions(), []);

    set_clock(START + HOUR);
    let (id, old) = (pair.grant, text(&pair.bob, pair.grant));
    pair.bob.does(|agent, now| agent.refresh_grant(now, id, &old));
    pair.talk();
    pair.request(&terms());
    pair.both_see(TaskState::AwaitingConsent, None);
}

#[test]
fn revoking_a_subtree_stops_its_tasks_though_the_grant_was_refreshed() {
    let mut pair = Pair::new();
    let (id, parent) = (pair.grant, text(&pair.alice, pair.grant));
    let holder = pair.alice.agent.chain().leaf_key();
    let [child, sibling] = [(); 2].map(|()| {
        pair.alice
            .does(|agent, now| agent.attenuate_grant(now, &parent, holder, &Narrowing::default()))
    });
    pair.request(&terms());
    pair.approve();
    pair.alice.does(|agent, now| agent.confirm_task(now, ID, 1, &child));
    pair.talk();
    pair.bob.does(|agent, now| agent.refresh_grant(now, id, &parent));

    pair.bob.does(|agent, now| agent.revoke_attenuated(now, &sibling));
    pair.talk();
    pair.both_see(TaskState::Running, None);
    pair.bob.does(|agent, now| agent.revoke_attenuated(now, &child));
    pair.talk();
    pair.both_see(TaskState::Stopping, Some(ErrorCode::GRANT_REVOKED));
    assert_eq!(pair.bob.agent.grant(id).unwrap().state, GrantState::Live);
}

#[test]
fn a_restore_does_not_let_a_declined_revision_be_confirmed() {
    let mut pair = Pair::new();
    pair.request(&terms());
    pair.alice.decline();
    let (alice, grant) = (&mut pair.alice, text(&pair.bob, pair.grant));
    alice.agent =
        Agent::restore(now(), fresh(), alice.store_key.clone(), alice.store.records()).unwrap();
    alice.refuses(ErrorCode::WITHDRAWN, |agent, now| agent.confirm_task(now, ID, 1, &grant));
}

#[test]
fn the_prompt_of_a_cancelled_task_is_closed() {
    let mut pair = Pair::new();
    pair.request(&terms());
    let (alice, handfast::Prompt { item, code, .. }) = (pair.alice.root(), pair.bob.prompt());
    pair.bob.does(|agent, now| agent.cancel_task(now, alice, ID));
    let proof = handfast::Proof::code(code.unwrap());
    pair.bob.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.approve(now, item, proof));
}
