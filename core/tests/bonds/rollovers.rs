//! Routine rekeying, inside the frames.

use handfast::envelope::Envelope;
use handfast::stream::{Extras, Payload, Position, Rider};
use handfast::*;
use testkit::liar::Liar;
use testkit::*;

fn riders(person: &Person) -> Vec<bool> {
    person.packets.iter().map(|packet| has_rider(&packet.bytes)).collect()
}

/// Each has left the epoch that the other's copy still sends on, and they agree on the new one.
#[track_caller]
fn assert_rolled_over(mut old: [Person; 2], alice: &mut Person, bob: &mut Person) {
    let [old_alice, old_bob] = &mut old;
    assert_working(alice, bob);
    old_alice.send(bob, "old");
    old_bob.send(alice, "old");
    bob.rejects(ErrorCode::UNKNOWN_EPOCH, &old_alice.packet());
    alice.rejects(ErrorCode::UNKNOWN_EPOCH, &old_bob.packet());
}

#[test]
fn traffic_on_a_worn_epoch_rolls_it_over_in_three_envelopes() {
    let (mut alice, mut bob) = bonded();
    live(&mut [&mut alice, &mut bob], 9 * MINUTE);
    alice.send(&bob, "0");
    assert_eq!(riders(&alice), [false]);
    live(&mut [&mut alice, &mut bob], 30 * DAY);
    assert_eq!(alice.packets, []);

    let old = [alice.copy(), bob.copy()];
    alice.send(&bob, "1");
    assert_eq!(riders(&alice), [true]);
    bob.receive(&alice.packet()).unwrap();
    assert_eq!(riders(&bob), [true]);
    alice.receive(&bob.packet()).unwrap();
    assert_eq!(riders(&alice), [false]);
    bob.receive(&alice.packet()).unwrap();
    assert_eq!((bob.texts(), bob.take_packets().len()), (words(0..2), 0));
    assert_rolled_over(old, &mut alice, &mut bob);
}

#[test]
fn the_offer_and_the_answer_ride_in_every_frame_so_a_relay_cannot_pass_the_mail_without_them() {
    let (mut alice, mut bob) = bonded();
    let old = [alice.copy(), bob.copy()];
    wait(HOUR);
    alice.send_numbers(&bob, 0..3);
    assert_eq!(riders(&alice), [true; 3]);
    bob.read_all(&alice.take_packets()[1..]);
    bob.send_numbers(&alice, 0..2);
    assert!(riders(&bob).iter().all(|has| *has));

    // Until he hears the new epoch, he cannot know that she has it.
    alice.receive(&bob.take_packets().pop().unwrap()).unwrap();
    alice.packets.clear();
    bob.send(&alice, "2");
    assert_eq!(riders(&bob), [true]);
    settle(&mut alice, &mut bob);
    assert_eq!([alice.texts(), bob.texts()], [words(0..3), words(0..3)]);
    assert_rolled_over(old, &mut alice, &mut bob);
}

#[test]
fn offers_that_cross_make_one_epoch() {
    let (mut alice, mut bob) = bonded();
    let old = [alice.copy(), bob.copy()];
    wait(HOUR);
    alice.send(&bob, "a");
    bob.send(&alice, "b");
    for _ in 0..3 {
        let (to_bob, to_alice) = (alice.take_packets(), bob.take_packets());
        assert_eq!([bob.read_all(&to_bob), alice.read_all(&to_alice)], [[], []]);
    }
    alice.send(&bob, "c");
    bob.send(&alice, "d");
    assert_eq!([riders(&alice), riders(&bob)], [[false]; 2]);
    settle(&mut alice, &mut bob);
    assert_eq!([bob.texts(), alice.texts()], [["a", "c"], ["b", "d"]]);
    assert_rolled_over(old, &mut alice, &mut bob);
}

#[test]
fn a_handshake_cancels_an_offer() {
    let (mut alice, mut bob) = bonded();
    wait(HOUR);
    alice.send_into_silence(&bob, "offers");
    let offer = alice.packets.remove(0).bytes;
    bob.receive(&alice.packet()).unwrap();
    alice.receive(&bob.packet()).unwrap();
    assert_eq!((alice.kinds(), riders(&alice)), (vec![FINISH, ENVELOPE], vec![false; 2]));
    bob.receive(&alice.packets.remove(0).bytes).unwrap();
    bob.receive(&offer).unwrap();
    assert!(!riders(&bob).contains(&true));
    settle(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["offers"]);
}

#[test]
fn a_bad_key_is_refused_and_an_unasked_answer_changes_no_epoch() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let mask = liar.host.mask.clone();
    let handle = |packet: &[u8]| Envelope::read(&mask, packet).unwrap().handle();
    let (first, peer) = (handle(&alice.packet()), liar.root());
    let [offer, answer] = [Rider::Offer(&[255; 1216]), Rider::Answer(&[1; 1120])].map(|rider| {
        let extras = Extras { rider: Some(rider), ..Extras::default() };
        liar.seal_with(&alice, Position::default(), &extras, &Payload::Ack, &[])
    });
    alice.rejects(ErrorCode::MALFORMED, &offer);
    alice.receive(&answer).unwrap();
    alice.does(|agent, now| agent.send(now, peer, b""));
    assert_eq!(handle(&alice.packet()), first);
}
