//! Loss is repaired in a round trip, by nothing that waits behind the loss.

use std::collections::VecDeque;
use std::time::Duration;

use handfast::stream::{Bitmap, Extras, Payload, Position};
use handfast::*;
use testkit::liar::Liar;
use testkit::*;

fn pass(from: &mut Person, to: &mut Person) {
    assert_eq!(to.read_all(&from.take_packets()), []);
}

#[test]
fn a_hole_is_filled_in_one_round_trip_and_once() {
    let (mut alice, mut bob) = bonded();
    alice.send_numbers(&bob, 0..4);
    alice.packets.remove(1);
    pass(&mut alice, &mut bob);
    bob.send(&alice, "shows the same hole");
    pass(&mut bob, &mut alice);
    // The message and a probe.
    assert_eq!(alice.packets.len(), 2);
    pass(&mut alice, &mut bob);
    assert_eq!(bob.texts(), words(0..4));
}

#[test]
fn a_report_from_before_a_repair_repeats_nothing() {
    let (mut alice, mut bob) = bonded();
    alice.send(&bob, "lost");
    alice.packets.clear();
    alice.stay_alone(30 * SECOND);
    pass(&mut alice, &mut bob);
    assert_eq!(bob.packets.len(), 2);
    pass(&mut bob, &mut alice);
    assert_eq!(alice.packets.len(), 2);
}

#[test]
fn hearing_the_peer_ends_any_back_off() {
    for outage in [2 * SECOND, MINUTE, 8 * HOUR, 40 * DAY] {
        let (mut alice, mut bob) = bonded();
        alice.send(&bob, "lost");
        alice.stay_alone(outage);
        alice.packets.clear();
        bob.send(&alice, "back");
        for _ in 0..2 {
            pass(&mut bob, &mut alice);
            pass(&mut alice, &mut bob);
        }
        assert_eq!(bob.texts(), ["lost"], "{outage:?}");
    }
}

#[test]
fn a_busy_stream_that_loses_one_packet_in_a_hundred_keeps_up() {
    const ONE_WAY: Duration = Duration::from_millis(25);
    const STEP: Duration = Duration::from_millis(5);
    const COUNT: u32 = 6000;
    let (alice, bob) = bonded();
    let (mut people, mut random) = ([alice, bob], fastrand::Rng::with_seed(3));
    people.iter_mut().for_each(|person| person.reloads = false);
    let (start, mut wire, mut delays) =
        (now(), VecDeque::<(Timestamp, usize, Vec<u8>)>::new(), Vec::new());
    for step in 0..2 * COUNT + 1200 {
        if let ([alice, bob], true) = (&mut people, step % 2 == 0 && step < 2 * COUNT) {
            alice.send(bob, "");
        }
        while wire.front().is_some_and(|(due, ..)| *due <= now()) {
            let (_, to, packet) = wire.pop_front().unwrap();
            people[to].receive(&packet).unwrap();
        }
        for (from, person) in people.iter_mut().enumerate() {
            person.tick();
            let passed = person.take_packets().into_iter().filter(|_| random.u8(..100) > 0);
            wire.extend(passed.map(|packet| (now() + ONE_WAY, 1 - from, packet)));
        }
        for _ in people[1].texts() {
            delays.push(now().since(start + STEP * 2 * delays.len() as u32));
        }
        wait(STEP);
    }
    delays.sort();
    assert_eq!(delays.len(), COUNT as usize);
    println!("p99 {:?} on the virtual clock", delays[delays.len() * 99 / 100]);
    assert!(delays[delays.len() * 99 / 100] < 8 * ONE_WAY);
}

#[test]
fn a_peer_that_lies_about_holes_gets_one_repair_for_each_new_message_and_soon_only_one_message() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let (peer, body) = (liar.root(), [0; 3000]);
    let mut repeated = Vec::new();
    for last in 0..30 {
        alice.does(|agent, now| agent.send(now, peer, &body));
        alice.packets.clear();
        let mut held = Bitmap::default();
        held.set(last);
        let extras = Extras { held, ..Extras::default() };
        for _ in 0..3 {
            let lie = liar.seal_with(&alice, Position::default(), &extras, &Payload::Ack, &[]);
            alice.receive(&lie).unwrap();
        }
        repeated.push(alice.packets.iter().filter(|it| it.bytes.len() > body.len()).count());
    }
    assert_eq!(repeated, [&[0, 1, 2, 3, 4, 5, 6, 7, 8][..], &[1; 8], &[0; 13]].concat());
}

fn token_shown(from: &mut Person, to: &Person) -> Option<crypto::Digest> {
    from.send(to, "");
    let Destination::Mailbox { token, .. } = from.packets.pop().unwrap().to else { panic!() };
    token.map(|token| token.digest())
}

#[test]
fn a_new_token_passes_a_lost_message_and_a_late_frame_does_not_bring_the_old_one_back() {
    let (mut alice, mut bob) = bonded();
    let mut carol = Person::new("Carol");
    bond(&mut alice, &mut carol);
    alice.does(Agent::open_mailbox);
    let late = alice.take_packets().remove(0);
    alice.send(&bob, "too large for a guest, say");
    alice.packets.clear();

    alice.does(|agent, now| agent.block(now, carol.root()));
    bob.receive(&alice.packet()).unwrap();
    bob.receive(&late).unwrap();
    assert_eq!(bob.texts(), [""; 0]);
    assert_eq!(token_shown(&mut bob, &alice), Some(alice.does(Agent::open_mailbox)));
}

#[test]
fn slow_turns_of_request_and_response_need_no_probe() {
    let (mut one, mut other) = bonded();
    for _ in 0..4 {
        one.send(&other, "your turn");
        wait(2 * SECOND);
        let (request, peer) = (one.take_packets(), one.root());
        assert!(request.len() <= 2, "an ack and the message");
        other.does(|agent, now| {
            request.iter().try_for_each(|packet| agent.receive(now, packet))?;
            agent.send(now, peer, b"and yours")
        });
        wait(2 * SECOND);
        assert_eq!(other.packets.len(), 2);
        pass(&mut other, &mut one);
        assert_eq!(one.packets.len(), 1);
    }
}
