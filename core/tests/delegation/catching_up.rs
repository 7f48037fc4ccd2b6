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

#[test]
fn a_grant_that_a_fast_clock_ended_on_one_side_ends_on_the_other() {
    let (mut alice, mut bob) = bonded();
    let holder = GrantHolder::Contact { peer: alice.root() };
    let offer =
        GrantOffer { holder, scope: scope(), refreshable_for: 9 * DAY, ..Default::default() };
    let grant = bob.does(|agent, now| agent.issue_grant(now, &offer));
    bob.approve();
    live(&mut [&mut alice, &mut bob], MINUTE);
    alice.reloads = false;
    alice.does(|agent, now| agent.tick(now + 10 * DAY));
    alice.tick();
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(states(&Pair { alice, bob, grant }), [GrantState::Revoked; 2]);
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
