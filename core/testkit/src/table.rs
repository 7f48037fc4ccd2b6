//! Two honest agents in one negotiation.

use handfast::*;

use crate::*;

pub fn brief(turns: u32) -> Brief {
    Brief {
        goal: "Fix the meeting".into(),
        criteria: "A weekday".into(),
        discretion: "The room".into(),
        turns,
        deadline: now() + DAY,
        root_required: false,
        least: Some(consent::Strength::Host),
    }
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
}
