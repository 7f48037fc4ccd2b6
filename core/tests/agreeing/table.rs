//! Two honest agents in one negotiation, and what any holder can show a stranger.

use handfast::consent::{ExpectedConsent, consent_standing, verify_consent};
use handfast::*;

use crate::common::*;

pub fn brief(turns: u32) -> Brief {
    Brief {
        goal: "Fix the meeting".into(),
        criteria: "A weekday".into(),
        discretion: "The room".into(),
        turns,
        deadline: now() + DAY,
        root_required: false,
    }
}

pub fn day(number: u64) -> Json {
    json(&format!(r#"{{"day":{number},"room":"Orangery"}}"#))
}

/// Alice opened it.
pub struct Table {
    pub alice: Person,
    pub bob: Person,
    pub id: NegotiationId,
    pub context: String,
}

impl Table {
    /// Alice's person is asked about the brief.
    pub fn asking((mut alice, bob): (Person, Person), brief: Brief) -> Self {
        let id = alice.does(|agent, now| agent.open_negotiation(now, bob.root(), brief));
        let context = alice.status(id).context;
        Self { alice, bob, id, context }
    }

    pub fn open(turns: u32) -> Self {
        Self::asking(bonded(), brief(turns)).joined()
    }

    pub fn joined(mut self) -> Self {
        self.alice.approve();
        self.talk();
        self.bob.approve();
        self.talk();
        self
    }

    /// Alice proposes and Bob's agent accepts, so both people have a prompt.
    pub fn ratifying(mut self) -> Self {
        let version = self.alice.offers(self.id, &day(1));
        self.talk();
        self.bob.does(|agent, now| agent.accept_proposal(now, self.id, version));
        self.talk();
        self
    }

    pub fn agreed(self) -> Self {
        let mut table = self.ratifying();
        table.alice.approve();
        table.bob.approve_with_root();
        table.talk();
        table
    }

    pub fn copy(&self) -> Self {
        let [alice, bob] = [&self.alice, &self.bob].map(|person| Person {
            packets: person.packets.clone(),
            prompts: person.prompts.clone(),
            reloads: false,
            ..person.copy()
        });
        Self { alice, bob, id: self.id, context: self.context.clone() }
    }

    #[track_caller]
    pub fn talk(&mut self) {
        talk(&mut self.alice, &mut self.bob);
    }

    pub fn live(&mut self, span: std::time::Duration) {
        live(&mut [&mut self.alice, &mut self.bob], span);
    }

    pub fn both<T>(&self, read: impl Fn(NegotiationStatus) -> T) -> [T; 2] {
        [&self.alice, &self.bob].map(|person| read(person.status(self.id)))
    }

    #[track_caller]
    pub fn assert_closed(&self, reason: CloseReason) {
        let closed = (NegotiationState::Closed, Some(reason), Turn::Nobody, vec![]);
        let both = self.both(|it| (it.state, it.close_reason, it.turn, it.waiting_here));
        assert_eq!(both, [closed.clone(), closed]);
    }
}

impl Person {
    pub fn status(&self, id: NegotiationId) -> NegotiationStatus {
        self.agent.negotiation(id).unwrap()
    }

    #[track_caller]
    pub fn offers(&mut self, id: NegotiationId, content: &Json) -> u64 {
        self.does(|agent, now| agent.make_proposal(now, id, content))
    }

    #[track_caller]
    pub fn proposes(&mut self, peers: &[RootId], content: &Json) -> String {
        self.does(|agent, now| agent.propose(now, peers, content, AgreementOptions::default()))
    }

    #[track_caller]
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
        self.store = backup;
        let (key, records) = (self.store_key.clone(), self.store.records());
        self.agent = Agent::restore(now(), fresh(), key, records).unwrap();
        self.forget_output();
        self.commit();
    }
}
