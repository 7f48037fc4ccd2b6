//! What must not outlive a revocation, a renewal or a move.

use handfast::*;
use testkit::*;

#[test]
fn a_pairing_that_was_approved_before_a_revocation_does_not_undo_it() {
    let (mut alice, mut bob) = bonded();
    meet(&mut alice, &mut bob, Proposal::default());
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.approve();
    let kept_back = bob.take_packets().remove(0);

    alice.does(|agent, now| agent.revoke(now, bob.root()));
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &kept_back);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Revoked));
}

#[test]
fn a_pairing_that_is_approved_after_a_revocation_makes_a_bond() {
    let (mut alice, mut bob) = bonded();
    meet(&mut alice, &mut bob, Proposal::default());
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    alice.approve();
    bob.approve();
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn what_an_old_leaf_sent_ahead_of_its_turn_never_passes_for_the_new_ones() {
    let (mut alice, mut bob) = bonded();
    alice.send(&bob, "lost at first");
    let mut thief = alice.copy();
    alice.packets.clear();
    thief.send(&bob, "planted");
    bob.receive(&thief.packet()).unwrap();
    bob.packets.clear();

    alice.renew();
    settle(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["lost at first"]);
}

#[test]
fn the_relay_that_a_host_leaves_keeps_no_token_for_the_next() {
    let mut alice = Person::new("Alice");
    let first = alice.does(Agent::open_mailbox);
    alice.renew();
    assert_eq!(alice.does(Agent::open_mailbox), first);
    let (chain, key) = alice.next_leaf(NEW_ADDRESS);
    alice.does(|agent, now| agent.renew(now, chain, key));
    assert_ne!(alice.does(Agent::open_mailbox), first);
}

#[test]
fn an_envelope_on_a_new_epoch_erases_the_old_one() {
    let (mut alice, mut bob) = bonded();
    alice.send_into_silence(&bob, "starts a handshake");
    let on_the_old_epoch = alice.packets.remove(0).bytes;
    bob.copy().receive(&on_the_old_epoch).unwrap();
    talk(&mut alice, &mut bob);
    bob.rejects(ErrorCode::UNKNOWN_EPOCH, &on_the_old_epoch);
}
