//! What happens between people: packets are carried, time passes, bonds are made.

use std::ops::Range;
use std::time::Duration;

use handfast::*;

use crate::*;

/// The second byte of a packet.
pub const HELLO: u8 = 2;
pub const REPLY: u8 = 3;
pub const FINISH: u8 = 4;
pub const ENVELOPE: u8 = 6;

pub const NEW_ADDRESS: &str = "https://elsewhere.example/alice";

/// An honest relay: carries packets until none is left, and gives the errors that they met.
pub fn relay(people: &mut [&mut Person]) -> Vec<ErrorCode> {
    let mut errors = Vec::new();
    while let Some(from) = people.iter().position(|person| !person.packets.is_empty()) {
        for Packet { to, bytes } in std::mem::take(&mut people[from].packets) {
            for (index, person) in people.iter_mut().enumerate() {
                let is_recipient = match &to {
                    Destination::Mailbox { address, .. } => {
                        address == person.agent.chain().address()
                    }
                    _ => index != from,
                };
                if is_recipient {
                    errors.extend(person.receive(&bytes).err().map(|error| error.code()));
                }
            }
        }
    }
    errors
}

/// Carries packets, none of which may be refused.
#[track_caller]
pub fn talk(one: &mut Person, other: &mut Person) {
    assert_eq!(relay(&mut [one, other]), []);
}

/// Carries packets and serves every timer for `span`.
pub fn live(people: &mut [&mut Person], span: Duration) {
    let end = now() + span;
    loop {
        relay(people);
        let next = people.iter().filter_map(|person| person.agent.deadline()).min();
        let Some(next) = next.filter(|next| *next <= end) else { return set_clock(end) };
        set_clock(next.max(now()));
        people.iter_mut().for_each(|person| person.tick());
    }
}

/// Runs a handshake by code, up to the two prompts.
pub fn meet(maker: &mut Person, typist: &mut Person, proposal: Proposal) {
    let code = maker.does(|agent, now| agent.offer_code(now, None));
    typist.does(|agent, now| agent.enter_code(now, &code, proposal));
    talk(maker, typist);
}

pub fn bond(one: &mut Person, other: &mut Person) {
    bond_for(one, other, Proposal::default());
}

/// `one` ends the bond without a word, so that pairing replaces it.
pub fn bond_anew(one: &mut Person, other: &mut Person) {
    one.does(|agent, now| agent.block(now, other.root()));
    one.does(|agent, now| agent.unblock(now, other.root()));
    one.approve();
    bond(one, other);
}

pub fn bond_for(one: &mut Person, other: &mut Person, proposal: Proposal) {
    meet(one, other, proposal);
    one.approve();
    other.approve();
    talk(one, other);
    one.forget_output();
    other.forget_output();
}

/// Alice and Bob, bonded, with nothing in flight.
pub fn bonded() -> (Person, Person) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    bond(&mut alice, &mut bob);
    wait(SECOND);
    (alice, bob)
}

pub fn words(numbers: Range<u32>) -> Vec<String> {
    numbers.map(|number| number.to_string()).collect()
}

pub fn with_policy(name: &str, policy: Policy) -> Person {
    Person::with(name, Options { policy, ..Options::default() })
}

/// Lets both run for an hour on an honest relay, which is ample for any healing.
pub fn settle(one: &mut Person, other: &mut Person) {
    live(&mut [one, other], HOUR);
}

/// A message each way arrives and is acknowledged, and neither side has anything else to report.
#[track_caller]
pub fn assert_working(one: &mut Person, other: &mut Person) {
    (one.events, other.events) = Default::default();
    let ids = [one.send(other, "ping"), other.send(one, "pong")];
    settle(one, other);
    assert_eq!([other.texts(), one.texts()], [["ping"], ["pong"]]);
    assert_eq!([one.receipts(), other.receipts()], ids.map(|id| [id]));
    assert_eq!([one.take_events(), other.take_events()], [[], []]);
}

/// A record without its `names`, which depend on whom the exporter knows.
pub fn unnamed(record: &str) -> String {
    let Some((before, names)) = record.rsplit_once(r#""names":["#) else { return record.into() };
    [before, names.split_once("}],").unwrap().1].concat()
}

pub fn day(number: u64) -> Json {
    json(&format!(r#"{{"day":{number},"room":"Orangery"}}"#))
}

/// Whether an envelope with little else in it holds a rollover's offer or answer.
pub fn has_rider(packet: &[u8]) -> bool {
    packet[1] == ENVELOPE && packet.len() > 1120
}
