//! What a person does in more than one test: with mail, backups, invites and agreements.

use std::ops::Range;

use handfast::consent::{ExpectedConsent, Strength, consent_standing, verify_consent};
use handfast::*;

use crate::*;

/// Terms under which a typed code approves, as well as the root.
pub fn by_code() -> AgreementOptions {
    AgreementOptions { least: Strength::Host, ..AgreementOptions::default() }
}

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

    /// Sends a message and hears nothing, until that starts a handshake. The probes are lost, so
    /// the message and the hello are what waits.
    pub fn send_into_silence(&mut self, to: &Person, text: &str) {
        self.send(to, text);
        let kept = self.packets.len();
        while self.kinds().last() != Some(&HELLO) {
            self.packets.truncate(kept);
            set_clock(self.agent.deadline().unwrap().max(now()));
            self.tick();
        }
        self.packets.drain(kept..self.packets.len() - 1);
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

    #[track_caller]
    pub fn proposes(&mut self, peers: &[RootId], content: &Json) -> String {
        self.does(|agent, now| agent.propose(now, peers, content, by_code()))
    }

    #[track_caller]
    /// Withdraws, and approves that by code if the person is asked to.
    pub fn withdraws(&mut self, context: &str) {
        let before = self.prompts.len();
        self.does(|agent, now| agent.withdraw(now, context));
        if self.prompts.get(before).is_some_and(|prompt| prompt.code.is_some()) {
            self.approve();
        }
    }

    pub fn revises(&mut self, context: &str, content: &Json) {
        self.does(|agent, now| agent.revise(now, context, content));
    }

    /// Whether its record of this version stands, or none if it has no record.
    pub fn standing(&self, context: &str, version: u64) -> Option<bool> {
        let record = self.agent.export_record(context, Some(version)).ok()?;
        let roots = self.agent.agreement(context).unwrap().roots;
        let expected = ExpectedConsent { roots, context: context.into(), ..Default::default() };
        let consent = verify_consent(now(), &record, &expected).unwrap();
        let withdrawals = self.agent.export_withdrawals(context).unwrap();
        Some(consent_standing(&consent, &withdrawals).unwrap().stands)
    }

    /// Takes the events, and gives the errors of what it refused.
    pub fn refusals(&mut self) -> Vec<String> {
        let error =
            |event| if let Event::Refused { error, .. } = event { Some(error) } else { None };
        self.take_events().into_iter().filter_map(error).collect()
    }

    pub fn log(&self) -> String {
        self.agent.export_audit(&self.store.records()).unwrap()
    }

    pub fn restore_from(&mut self, backup: Store) {
        self.go_back_to(&backup, true);
    }
}
