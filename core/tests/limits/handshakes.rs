//! What a bond keeps of its handshakes and epochs.

use handfast::*;
use testkit::*;

use crate::kit::*;

const HELLO: u8 = 2;

/// A restore is the shortest way to a new hello.
fn hello(person: &mut Person) -> Vec<u8> {
    person.restore_from(person.store.clone());
    person.packet()
}

fn reply(person: &mut Person, hello: &[u8]) -> Vec<u8> {
    person.receive(hello).unwrap();
    person.packet()
}

#[test]
fn hellos_that_wait_for_a_reply() {
    let _cap = capped(2);
    let (mut alice, mut bob) = bonded();
    let mut replies = vec![reply(&mut bob, &hello(&mut alice))];
    while replies.len() < 5 {
        set_clock(alice.agent.deadline().unwrap());
        alice.tick();
        let hellos = alice.take_packets().into_iter().filter(|packet| packet[1] == HELLO);
        replies.extend(hellos.map(|hello| reply(&mut bob, &hello)));
    }
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &replies[0]);
    alice.receive(&replies[1]).unwrap();
}

#[test]
fn hellos_that_were_answered() {
    let _cap = capped(2);
    let (mut alice, mut bob) = bonded();
    let hellos = [(); 17].map(|()| hello(&mut alice));
    hellos.iter().for_each(|hello| drop(reply(&mut bob, hello)));
    bob.rejects(ErrorCode::REPLAYED, &hellos[1]);
    reply(&mut bob, &hellos[0]);
}

#[test]
fn epochs() {
    let _cap = capped(2);
    let (mut alice, mut bob) = bonded();
    // With the pairing's, these are five. Each probe is an envelope on its own epoch.
    let probes = [(); 4].map(|()| {
        let reply = reply(&mut bob, &hello(&mut alice));
        alice.receive(&reply).unwrap();
        let [finish, probe] = alice.take_packets().try_into().unwrap();
        bob.receive(&finish).unwrap();
        bob.forget_output();
        probe
    });
    bob.rejects(ErrorCode::UNKNOWN_EPOCH, &probes[0]);
    bob.receive(&probes[1]).unwrap();
}

#[test]
#[ignore = "slow: make limits"]
fn envelopes_in_an_epoch() {
    let _cap = capped(2);
    let (mut alice, mut bob) = steady_pair();
    // Her first two envelopes were the pairing's probe and report.
    for sealed in 3..=65_537 {
        alice.send(&bob, "");
        assert_eq!(alice.packets.iter().any(|packet| has_rider(&packet.bytes)), sealed == 65_537);
        talk(&mut alice, &mut bob);
        alice.forget_output();
        bob.forget_output();
    }
}

#[test]
#[ignore = "slow: make limits"]
fn timers_in_a_tick() {
    let _cap = capped(32);
    let mut alice = Person::steady("Alice");
    (0..1025).for_each(|_| bond(&mut alice, &mut Person::steady("Bob")));
    alice.restore_from(alice.store.clone());
    assert_eq!((alice.take_packets().len(), alice.agent.deadline()), (1024, Some(now())));
    alice.tick();
    assert_eq!(alice.packet()[1], HELLO);
}
