//! What these tests share beyond the common harness.

use std::ops::Range;

use handfast::*;

use crate::common::*;

/// The second byte of a packet.
pub const HELLO: u8 = 2;
pub const REPLY: u8 = 3;
pub const FINISH: u8 = 4;
pub const ENVELOPE: u8 = 6;

pub const NEW_ADDRESS: &str = "https://elsewhere.example/alice";

impl Person {
    /// The kinds of the packets that wait.
    pub fn kinds(&self) -> Vec<u8> {
        self.packets.iter().map(|packet| packet.bytes[1]).collect()
    }

    /// Sends each number as a message, in one commit.
    pub fn send_numbers(&mut self, to: &Person, numbers: Range<u32>) -> Vec<MessageId> {
        let bodies = words(numbers);
        self.does(|agent, now| {
            bodies.iter().map(|body| agent.send(now, to.root(), body.as_bytes())).collect()
        })
    }

    /// Reads a mailbox in one commit, and gives the errors that its packets met.
    pub fn read_all(&mut self, packets: &[Vec<u8>]) -> Vec<ErrorCode> {
        self.does(|agent, now| {
            let errors = packets.iter().filter_map(|packet| agent.receive(now, packet).err());
            Ok(errors.map(|error| error.code()).collect())
        })
    }

    /// Takes the receipts out of the events.
    pub fn receipts(&mut self) -> Vec<MessageId> {
        let mut receipts = Vec::new();
        self.events.retain(|event| {
            let Event::Delivered { ids, .. } = event else { return true };
            receipts.extend(ids);
            false
        });
        receipts
    }

    pub fn contact_with(&self, other: &Person) -> Contact {
        self.agent.contact(other.root()).unwrap()
    }

    /// Puts a backup in place of the store, and says so or not.
    pub fn go_back_to(&mut self, backup: &Store, is_announced: bool) {
        let start = if is_announced { Agent::restore } else { Agent::load };
        self.agent = start(now(), fresh(), self.store_key.clone(), backup.records()).unwrap();
        self.store = backup.clone();
        self.forget_output();
        self.commit();
    }

    /// Serves its timers for `span`, with nobody to carry its packets.
    pub fn stay_alone(&mut self, span: std::time::Duration) {
        let end = now() + span;
        while let Some(next) = self.agent.deadline().filter(|next| *next <= end) {
            set_clock(next.max(now()));
            self.tick();
        }
        set_clock(end);
    }

    pub fn invite(&mut self, uses: u32) -> Invite {
        let options = InviteOptions { uses, ..InviteOptions::default() };
        self.does(|agent, now| agent.create_invite(now, options))
    }

    /// Follows a link, and gives the hello.
    pub fn knock(&mut self, link: &str) -> Vec<u8> {
        self.does(|agent, now| agent.follow_link(now, link, Proposal::default()));
        self.packet()
    }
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
