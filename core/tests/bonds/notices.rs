//! Nothing ends or stalls unnoticed.

use handfast::*;
use testkit::*;

fn revoke(person: &mut Person, peer: &Person) {
    person.does(|agent, now| agent.revoke(now, peer.root()));
}

#[test]
fn a_revocation_with_no_epoch_is_heard_and_a_hello_from_before_it_reopens_nothing() {
    let (mut alice, mut bob) = bonded();
    let peer = alice.root();
    alice.renew();
    let hello = alice.packet();
    revoke(&mut alice, &bob);
    talk(&mut alice, &mut bob);
    assert_eq!(bob.events.pop(), Some(Event::BondEnded { peer, by_peer: true }));
    assert_eq!(bob.read_all(&[hello]), [ErrorCode::BOND_ENDED]);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Closed));
    // The receipt has stopped the repeats.
    alice.stay_alone(DAY);
    assert_eq!(alice.packets, []);
}

#[test]
fn a_farewell_is_repeated_unchanged_for_months_and_then_whenever_the_peer_calls() {
    let (mut alice, mut bob) = bonded();
    revoke(&mut alice, &bob);
    alice.packets.clear();
    alice.stay_alone(200 * DAY);
    let mut lost = alice.take_packets();
    assert_eq!(lost.len(), 100);
    lost.dedup();
    assert_eq!(lost.len(), 1);

    let (peer, ids) = (alice.root(), vec![bob.send(&alice, "the contract")]);
    live(&mut [&mut alice, &mut bob], 3 * MINUTE);
    let undelivered = Event::Undelivered { peer, ids, reason: DeliveryFailure::BondEnded };
    assert_eq!(bob.take_events(), [undelivered, Event::BondEnded { peer, by_peer: true }]);
    bob.receive(&lost[0]).unwrap();
    assert_eq!(bob.events, []);
}

#[test]
fn a_moving_bonds_farewell_goes_to_the_accepted_address() {
    let (mut alice, bob) = bonded();
    let (mut moved, _) = bob.handed_over(NEW_ADDRESS);
    moved.tick();
    talk(&mut moved, &mut alice);
    assert_eq!(alice.state_with(&moved), Ok(BondState::Moving));
    revoke(&mut alice, &moved);
    alice.stay_alone(5 * SECOND);
    let old = Destination::Mailbox { address: bob.agent.chain().address().clone(), token: None };
    assert_eq!(alice.packets.iter().map(|it| &it.to).collect::<Vec<_>>(), [&old, &old]);
    moved.receive(&alice.take_packets()[0]).unwrap();
    assert_eq!(moved.state_with(&alice), Ok(BondState::Closed));
}

#[test]
fn a_farewell_reaches_a_new_host() {
    let (mut alice, bob) = bonded();
    revoke(&mut alice, &bob);
    alice.packets.clear();
    let (mut moved, _) = bob.handed_over(bob.agent.chain().address().as_str());
    live(&mut [&mut alice, &mut moved], MINUTE);
    assert_eq!(moved.state_with(&alice), Ok(BondState::Closed));
}

#[test]
fn a_farewell_counts_after_its_leaf_has_ended_and_pins_no_leaf_that_has_not_started() {
    for read_at in [START, START + 700 * DAY] {
        set_clock(START);
        let (mut alice, mut bob) = bonded();
        let pin = bob.agent.pin(alice.root());
        wait(200 * DAY);
        alice.renew();
        revoke(&mut alice, &bob);
        let farewell = alice.take_packets().pop().unwrap();
        set_clock(read_at);
        bob.receive(&farewell).unwrap();
        assert_eq!(
            (bob.state_with(&alice), bob.agent.pin(alice.root())),
            (Ok(BondState::Closed), pin)
        );
    }
}

#[test]
fn a_farewell_carries_the_withdrawals_that_a_lost_close_held() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    alice.approve();
    talk(&mut alice, &mut bob);
    revoke(&mut alice, &bob);
    alice.packets.clear();
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(bob.agent.export_withdrawals(&context).unwrap().len(), 1);
}

#[test]
fn blocking_and_pairing_again_end_a_farewell_and_so_does_the_peers() {
    for way in ["block", "pair", "cross"] {
        let (mut alice, mut bob) = bonded();
        revoke(&mut alice, &bob);
        alice.packets.clear();
        match way {
            "block" => alice.does(|agent, now| agent.block(now, bob.root())),
            "pair" => bond(&mut alice, &mut bob),
            _ => {
                revoke(&mut bob, &alice);
                bob.stay_alone(5 * SECOND);
                alice.read_all(&bob.take_packets());
            }
        }
        alice.stay_alone(DAY);
        assert_eq!(alice.packets, [], "{way}");
    }
}

#[test]
fn a_farewell_is_refused_if_altered_or_from_a_former_host() {
    let (mut alice, mut bob) = bonded();
    let mut former = alice.copy();
    revoke(&mut former, &bob);
    former.stay_alone(5 * SECOND);
    let farewell = former.take_packets().pop().unwrap();
    bob.rejects(ErrorCode::BAD_TAG, &flipped(&farewell, 100));
    alice.renew();
    talk(&mut alice, &mut bob);
    bob.rejects(ErrorCode::LEAF_SUPERSEDED, &farewell);
}

#[test]
fn a_host_that_was_replaced_hears_so_once() {
    let (mut old, mut bob) = bonded();
    let mut moved = old.moved_to(NEW_ADDRESS, Some(&old.agent.export_book()));
    talk(&mut moved, &mut bob);
    bob.approve();
    settle(&mut moved, &mut bob);
    old.send(&bob, "still here");
    live(&mut [&mut old, &mut bob], HOUR);
    assert_eq!(old.take_events(), [Event::Replaced { peer: bob.root() }]);

    // A notice counts only for a hello that still waits.
    old.stay_alone(DAY);
    bob.read_all(&old.take_packets());
    old.restore_from(old.store.clone());
    old.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &bob.take_packets()[0]);
}

#[test]
fn each_wait_for_delivery_is_reported_once_and_delivery_goes_on() {
    let (mut alice, mut bob) = bonded();
    for _ in 0..2 {
        let (since, heard) = (now(), alice.contact_with(&bob).last_heard);
        alice.send(&bob, "anyone?");
        alice.stay_alone(DAY - SECOND);
        assert_eq!(alice.events, []);
        alice.stay_alone(9 * DAY);
        let silent = Event::Silent { peer: bob.root(), awaited: Awaited::Delivery, since };
        assert_eq!(alice.take_events(), [silent]);
        assert_eq!(alice.contact_with(&bob).last_heard, heard);
        relay(&mut [&mut alice, &mut bob]);
        assert_eq!(alice.contact_with(&bob).last_heard, Some(now()));
        settle(&mut alice, &mut bob);
        assert_eq!((bob.texts().len(), alice.receipts().len()), (1, 1));
    }
}

#[test]
fn a_renewal_that_is_not_confirmed_and_a_handshake_that_does_not_finish_are_reported() {
    for awaited in [Awaited::Confirmation, Awaited::Keys] {
        let (mut alice, bob) = bonded();
        match awaited {
            Awaited::Keys => alice.restore_from(alice.store.clone()),
            _ => alice.renew(),
        }
        let since = now();
        alice.events.clear();
        alice.stay_alone(9 * DAY);
        assert_eq!(alice.events, [Event::Silent { peer: bob.root(), awaited, since }]);
    }
}

#[test]
fn a_report_under_a_wrong_clock_does_not_use_up_the_real_one() {
    let (mut alice, bob) = bonded();
    let since = now();
    alice.send(&bob, "anyone?");
    for _ in 0..2 {
        set_clock(since);
        alice.tick();
        alice.stay_alone(2 * DAY);
        let silent = Event::Silent { peer: bob.root(), awaited: Awaited::Delivery, since };
        assert_eq!(alice.take_events(), [silent]);
    }
}

#[test]
fn a_time_last_heard_that_a_wrong_clock_gave_is_cut_once() {
    let (mut alice, mut bob) = bonded();
    let right = now();
    set_clock(right + DAY);
    bob.send(&alice, "from tomorrow");
    settle(&mut alice, &mut bob);
    set_clock(right);
    alice.does(Agent::tick);
    set_clock(right + HOUR);
    alice.reload();
    assert_eq!(alice.contact_with(&bob).last_heard, Some(right));
}

#[test]
fn a_backup_from_before_a_revocation_hears_of_it_again_whichever_side_it_is() {
    for (is_revoker, both_revoke) in [(false, false), (true, false), (true, true)] {
        let (mut alice, mut bob) = bonded();
        let backup = alice.store.clone();
        if is_revoker {
            revoke(&mut alice, &bob)
        } else {
            revoke(&mut bob, &alice)
        }
        settle(&mut alice, &mut bob);
        both_revoke.then(|| revoke(&mut bob, &alice));
        assert_eq!(bob.packets, []);
        alice.restore_from(backup);
        settle(&mut alice, &mut bob);
        assert_eq!(alice.events.pop(), Some(Event::BondEnded { peer: bob.root(), by_peer: true }));
    }
}

#[test]
fn a_replayed_hello_gets_no_second_closed_notice() {
    let (mut alice, mut bob) = bonded();
    let backup = alice.store.clone();
    revoke(&mut alice, &bob);
    talk(&mut alice, &mut bob);
    alice.restore_from(backup);
    let hello = alice.take_packets();
    assert_eq!(bob.read_all(&hello), [ErrorCode::BOND_ENDED]);
    assert_eq!(bob.take_packets().len(), 1);
    bob.rejects(ErrorCode::BOND_ENDED, &hello[0]);
    assert_eq!(bob.packets, []);
}

#[test]
fn a_former_host_cannot_have_the_peer_close_the_bond_at_its_successor() {
    let (mut former, mut bob) = bonded();
    let (mut safe, backup) = (former.recovered(), former.store.clone());
    revoke(&mut former, &bob);
    talk(&mut former, &mut bob);
    former.restore_from(backup);
    assert_eq!(bob.read_all(&former.take_packets()), [ErrorCode::BOND_ENDED]);
    safe.tick();
    safe.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &bob.take_packets()[0]);
}

#[test]
fn a_revocation_under_a_replaced_leaf_is_heard_once_the_leaf_is_renewed() {
    let (mut alice, mut bob) = bonded();
    let backup = alice.store.clone();
    alice.renew();
    settle(&mut alice, &mut bob);
    let (chain, key) = alice.next_leaf(alice.agent.chain().address().as_str());
    alice.restore_from(backup);
    revoke(&mut alice, &bob);
    // Bob's word that her leaf is replaced must not pass for his farewell.
    settle(&mut alice, &mut bob);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Active));
    alice.does(|agent, now| agent.renew(now, chain, key));
    live(&mut [&mut alice, &mut bob], DAY);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Closed));
}

#[test]
fn closing_and_reopening_a_bond_takes_no_address_past_the_person() {
    for has_seen_the_move in [true, false] {
        let (mut alice, mut bob) = bonded();
        let (chain, key) = bob.next_leaf(NEW_ADDRESS);
        bob.does(|agent, now| agent.renew(now, chain, key));
        if has_seen_the_move {
            talk(&mut alice, &mut bob)
        } else {
            bob.packets.clear()
        }
        let backup = bob.store.clone();
        revoke(&mut bob, &alice);
        settle(&mut alice, &mut bob);
        assert_eq!(alice.state_with(&bob), Ok(BondState::Closed));
        bob.go_back_to(&backup, false);
        bob.renew();
        relay(&mut [&mut alice, &mut bob]);
        assert_eq!(alice.state_with(&bob), Ok(BondState::Moving));
        assert_eq!(alice.agent.pending_items()[0].topic, Topic::Move);
    }
}

#[test]
fn a_farewell_outlasts_a_new_bond_that_the_peer_never_makes() {
    let (mut alice, mut bob) = bonded();
    revoke(&mut alice, &bob);
    alice.packets.clear();
    meet(&mut alice, &mut bob, Proposal::default());
    bob.approve();
    talk(&mut alice, &mut bob);
    let pairing = bob.agent.pairings()[0].id;
    bob.does(|agent, now| agent.cancel_pairing(now, pairing));
    alice.approve();
    settle(&mut alice, &mut bob);
    let states = [alice.state_with(&bob), bob.state_with(&alice)];
    assert_eq!(states, [Ok(BondState::Unconfirmed), Ok(BondState::Closed)]);
}

#[test]
fn a_farewell_that_was_heard_is_signed_again_for_a_backup_that_knows_a_newer_leaf() {
    let (mut alice, mut bob) = bonded();
    let backup = bob.store.clone();
    revoke(&mut alice, &bob);
    settle(&mut alice, &mut bob);
    alice.renew();
    bob.go_back_to(&backup, false);
    meet(&mut alice, &mut bob, Proposal::default());
    alice.decline();
    bob.send(&alice, "hello");
    settle(&mut alice, &mut bob);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Closed));
}
