//! Every way in which a negotiation ends without an agreement, and bonds made for one.

use handfast::*;
use testkit::table::*;
use testkit::*;

fn single() -> (Person, Person) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    bond_for(&mut alice, &mut bob, Proposal { single_negotiation: true, ..Proposal::default() });
    (alice, bob)
}

fn bond_states(Table { alice, bob, .. }: &Table) -> [BondState; 2] {
    [alice.state_with(bob).unwrap(), bob.state_with(alice).unwrap()]
}

#[test]
fn a_declined_or_lapsed_brief_closes_it() {
    let mut table = Table::asking(bonded(), brief(2));
    table.alice.approve();
    table.talk();
    let mut declined = table.copy();
    declined.bob.decline();
    declined.talk();
    declined.assert_closed(CloseReason::Declined);
    let end = table.bob.agent.pending_items()[0].expires_at;
    assert_eq!(end, brief(2).deadline);
    table.live(end.since(now()));
    table.assert_closed(CloseReason::Expired);
}

#[test]
fn either_side_can_close_and_no_approval_outlives_that() {
    let mut start = Table::open(2).ratifying();
    start.alice.approve();
    start.talk();
    for by_alice in [true, false] {
        let mut table = start.copy();
        let closer = if by_alice { &mut table.alice } else { &mut table.bob };
        closer.does(|agent, now| agent.close_negotiation(now, start.id));
        table.talk();
        table.assert_closed(CloseReason::Abandoned);
        let status = table.bob.agent.agreement(&table.context).unwrap();
        assert_eq!(status.withdrawn, [table.alice.root()]);
    }
}

#[test]
fn the_deadline_passes_by_the_local_clock_and_stays_passed() {
    let Table { mut alice, id, .. } = Table::open(2);
    let deadline = alice.status(id).deadline;
    wait(DAY - SECOND);
    alice.tick();
    assert_eq!(alice.status(id).state, NegotiationState::Open);
    assert_eq!(alice.agent.deadline(), Some(deadline));
    for time in [deadline, START + MINUTE] {
        set_clock(time);
        alice.refuses(ErrorCode::NEGOTIATION_OVER, |agent, now| {
            agent.make_proposal(now, id, &day(1))
        });
        assert_eq!(alice.status(id).close_reason, Some(CloseReason::Expired));
    }
}

#[test]
fn withdrawing_from_an_agreed_one_closes_it_and_keeps_the_record() {
    let mut table = Table::open(2).agreed();
    table.bob.does(|agent, now| agent.withdraw(now, &table.context));
    table.talk();
    table.assert_closed(CloseReason::Withdrawn);
    // Alice approved by code, and her host must not finish what Bob's has only contested.
    assert_eq!(table.alice.standing(&table.context, 1), Some(true));
    table.bob.approve_with_root();
    table.talk();
    assert_eq!(table.alice.standing(&table.context, 1), Some(false));
}

#[test]
fn revoking_the_bond_closes_its_negotiations_and_keeps_the_evidence() {
    let Table { alice, bob, context, .. } = Table::open(2).agreed();
    let mut table = Table::asking((alice, bob), brief(2)).joined().ratifying();
    table.alice.approve();
    table.talk();
    table.alice.does(|agent, now| agent.revoke(now, table.bob.root()));
    table.talk();
    table.assert_closed(CloseReason::BondEnded);
    for person in [&table.alice, &table.bob] {
        assert_eq!(person.standing(&context, 1), Some(true));
        assert_eq!(person.agent.agreement(&table.context).unwrap().withdrawn, [table.alice.root()]);
    }
}

#[test]
fn a_restored_side_that_lost_count_closes_it_on_both() {
    let mut table = Table::open(9);
    table.live(MINUTE);
    let backup = table.bob.store.clone();
    table.bob.offers(table.id, &day(1));
    table.live(MINUTE);
    table.bob.restore_from(backup);
    table.live(MINUTE);
    table.alice.offers(table.id, &day(2));
    table.live(HOUR);
    assert_eq!(table.bob.refusals(), ["wrong_version"]);
    table.assert_closed(CloseReason::Refused);
}

#[test]
fn a_bond_for_one_negotiation_ends_with_it_and_the_agreement_stands() {
    let mut table = Table::asking(single(), brief(2)).joined();
    let alice = table.alice.root();
    table
        .bob
        .refuses(ErrorCode::TABLE_FULL, |agent, now| agent.open_negotiation(now, alice, brief(1)));

    let mut closed = table.copy();
    closed.bob.does(|agent, now| agent.close_negotiation(now, table.id));
    closed.live(MINUTE);
    closed.assert_closed(CloseReason::Abandoned);
    assert_eq!(bond_states(&closed), [BondState::Revoked; 2]);

    let mut table = table.ratifying();
    table.alice.approve();
    table.bob.approve();
    table.live(MINUTE);
    assert_eq!(table.both(|it| it.state), [NegotiationState::Agreed; 2]);
    assert_eq!(bond_states(&table), [BondState::Revoked; 2]);
    assert_eq!(
        [&table.alice, &table.bob].map(|it| it.standing(&table.context, 1)),
        [Some(true); 2]
    );

    // What becomes of it later is nothing to the next bond.
    bond_for(
        &mut table.alice,
        &mut table.bob,
        Proposal { single_negotiation: true, ..Proposal::default() },
    );
    table.bob.does(|agent, now| agent.withdraw(now, &table.context));
    table.live(MINUTE);
    assert_eq!(bond_states(&table), [BondState::Active; 2]);
}

#[test]
fn when_both_open_the_one_negotiation_of_a_bond_one_goes_ahead() {
    for bob_has_approved in [false, true] {
        let mut table = Table::asking(single(), brief(2));
        let alice = table.alice.root();
        let other = table.bob.does(|agent, now| agent.open_negotiation(now, alice, brief(3)));
        table.alice.approve();
        if bob_has_approved {
            table.bob.approve();
        }
        table.live(MINUTE);
        let bob_wins = bob_has_approved && table.bob.root() < alice;
        let (loser, lost) = if bob_wins {
            (&mut table.alice, std::mem::replace(&mut table.id, other))
        } else {
            (&mut table.bob, other)
        };
        assert_eq!(loser.status(lost).close_reason, Some(CloseReason::Refused));
        loser.approve();
        table.live(MINUTE);
        assert_eq!(table.both(|it| it.state), [NegotiationState::Open; 2]);
    }
}

#[test]
fn the_end_of_a_bond_for_one_negotiation_shuts_the_peer_out_of_the_mailbox() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let first = alice.does(Agent::open_mailbox);
    bond_for(&mut alice, &mut bob, Proposal { single_negotiation: true, ..Proposal::default() });
    let mut table = Table::asking((alice, bob), brief(4)).joined();
    let id = table.id;
    table.alice.does(|agent, now| agent.close_negotiation(now, id));
    table.live(MINUTE);
    assert_eq!(table.alice.state_with(&table.bob), Ok(BondState::Revoked));
    assert_ne!(table.alice.does(Agent::open_mailbox), first);
}
