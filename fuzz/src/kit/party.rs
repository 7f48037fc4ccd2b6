//! An agent with its store and clock, and the checks that hold after every call.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use handfast::grant::GrantStatus;
use handfast::task::{StandingPermission, TaskStatus};
use handfast::{
    Agent, AgreementStatus, ApproverQuestion, Change, Contact, ErrorCode, Event, FileState,
    InviteStatus, ItemId, MessageId, NegotiationState, NegotiationStatus, Options, Packet,
    PendingItem, Policy, Prompt, Proof, Record, Result, RootId, Share, Timestamp, wallet,
};
use serde_json::Value;

use super::people::{NOW, Person};
use super::sealing::Key;
use super::{accepted, assert_lines, reach};

const STORE_KEY: Key = [7; 32];

pub struct Party {
    pub agent: Agent,
    pub saved: Saved,
    /// Released, and not yet taken.
    pub packets: Vec<Packet>,
    pub events: Vec<Event>,
    prompt: Option<Prompt>,
}

/// All that outlives a process, so that a run can start from a copy.
#[derive(Clone)]
pub struct Saved {
    pub person: &'static Person,
    pub now: Timestamp,
    pub store_key: Key,
    pub store: BTreeMap<String, Vec<u8>>,
    /// The context and version of each consent that the person gave.
    pub approved: BTreeSet<(String, u64)>,
    /// Gives each start a seed of its own.
    pub starts: u8,
}

/// What the layers above the bond show.
#[derive(Debug, PartialEq)]
pub struct Tables {
    items: Vec<PendingItem>,
    agreements: Vec<AgreementStatus>,
    negotiations: Vec<NegotiationStatus>,
    grants: Vec<GrantStatus>,
    tasks: Vec<TaskStatus>,
    standing: Vec<StandingPermission>,
    /// Without their ends, which an acknowledgement moves.
    files: Vec<(MessageId, FileState, u64)>,
    shares: Vec<Share>,
    questions: Vec<ApproverQuestion>,
    retirements: Vec<String>,
}

impl Saved {
    pub fn empty(person: &'static Person) -> Self {
        let (store, approved) = Default::default();
        Self { person, now: NOW, store_key: STORE_KEY, store, approved, starts: 0 }
    }

    pub fn load(&self) -> Party {
        self.start(false).unwrap()
    }

    pub fn start(&self, is_backup: bool) -> Result<Party> {
        let start = if is_backup { Agent::restore } else { Agent::load };
        let (seed, key) = ([self.starts; 32].into(), self.store_key.into());
        let agent = start(self.now, seed, key, self.records())?;
        Ok(Party::around(agent, Self { starts: self.starts + 1, ..self.clone() }))
    }

    pub fn records(&self) -> Vec<Record> {
        self.store.clone().into_iter().map(|(key, value)| Record { key, value }).collect()
    }
}

impl Party {
    pub fn new(person: &'static Person) -> Self {
        let (chain, key) = (person.leaf.chain.clone(), person.leaf.key.clone());
        let agent = Agent::new(NOW, (*person.root.as_bytes()).into(), chain, key, options());
        Self::around(agent.unwrap(), Saved::empty(person))
    }

    pub fn around(agent: Agent, saved: Saved) -> Self {
        let mut party = Self { agent, saved, packets: vec![], events: vec![], prompt: None };
        party.commit();
        party
    }

    pub fn call<T>(&mut self, call: impl FnOnce(&mut Agent, Timestamp) -> Result<T>) -> Result<T> {
        let result = call(&mut self.agent, self.saved.now);
        accepted("refusal", result.as_ref().map_err(Clone::clone));
        self.commit();
        result
    }

    /// Reads a packet. An envelope that is refused must leave nothing to store or release.
    pub fn receive(&mut self, packet: &[u8]) -> Result<()> {
        // Any call records what has expired, which must not be blamed on this packet.
        let _ = self.call(|agent, now| agent.receive(now, &[]));
        self.call(|agent, now| {
            let verdict = agent.receive(now, packet);
            if verdict.is_err() && packet.get(1) == Some(&6) {
                assert_eq!(agent.prepare(), Ok(None), "{verdict:?}");
            }
            verdict
        })
    }

    pub fn wait(&mut self, span: Duration) {
        self.saved.now = self.saved.now + span;
        self.call(Agent::tick).unwrap();
    }

    pub fn approve(&mut self, item: ItemId, by_root: bool) -> Result<()> {
        self.call(|agent, now| agent.reissue_prompt(now, item))?;
        let Prompt { code, request, .. } = self.prompt.take().ok_or(ErrorCode::UNKNOWN_ITEM)?;
        let Saved { person, now, approved, .. } = &mut self.saved;
        let review = wallet::review(*now, person.root, &request)?;
        assert_lines(&review.text);
        let proof = match code.filter(|_| !by_root) {
            Some(code) => Proof::code(code),
            None => Proof::Root { signature: person.root_key.sign(&review.to_sign) },
        };
        let terms = &serde_json::from_str::<Value>(&request).unwrap()["terms"];
        approved.extend(terms["context"].as_str().map(String::from).zip(terms["version"].as_u64()));
        self.call(|agent, now| agent.approve(now, item, proof))
    }

    pub fn approve_all(&mut self) {
        for PendingItem { item, .. } in self.agent.pending_items() {
            let _ = self.approve(item, false);
        }
    }

    /// Starts again from the store, which must show all that memory did.
    pub fn reload(&mut self) {
        let (before, tables) = (self.relations(), self.tables());
        self.restart();
        assert_eq!(self.relations(), before);
        assert_eq!(self.tables(), tables);
    }

    /// Loses whatever was not committed. No event comes again.
    pub fn restart(&mut self) {
        let Self { agent, saved, packets, events, .. } = self.saved.load();
        (self.agent, self.saved) = (agent, saved);
        self.packets.extend(packets);
        assert_eq!(events, []);
    }

    pub fn tables(&self) -> Tables {
        let agent = &self.agent;
        Tables {
            items: agent.pending_items(),
            agreements: agent.agreements(),
            negotiations: agent
                .negotiations()
                .into_iter()
                .flat_map(|id| agent.negotiation(id))
                .collect(),
            grants: agent.grants(),
            tasks: agent.tasks(),
            standing: agent.standing_permissions(),
            files: agent.files().iter().map(|it| (it.id, it.state, it.transferred)).collect(),
            shares: agent.shares(),
            questions: agent.approver_questions(),
            retirements: agent.retirements(),
        }
    }

    /// Stores a batch and gives the ids of its events, which are not yet marked as handled.
    pub fn write(&mut self) -> Vec<u64> {
        let store = &mut self.saved.store;
        let output = self.agent.commit(|batch| -> Result<()> {
            for Change { key, value } in batch.changes.iter().cloned() {
                match value {
                    Some(value) => store.insert(key, value),
                    None => store.remove(&key),
                };
            }
            Ok(())
        });
        let output = output.unwrap();
        self.packets.extend(output.packets);
        for prompt in output.prompts {
            assert_lines(&self.prompt.insert(prompt).text);
        }
        let (ids, events): (_, Vec<_>) =
            output.events.into_iter().map(|it| (it.id, it.event)).unzip();
        events.iter().for_each(|event| reach(name_of(event)));
        self.events.extend(events);
        ids
    }

    fn commit(&mut self) {
        let ids = self.write();
        if !ids.is_empty() {
            ids.into_iter().for_each(|id| drop(self.agent.mark_handled(id)));
            self.write();
        }
    }

    fn relations(&self) -> (Vec<Contact>, Vec<RootId>, Vec<InviteStatus>, Policy, String) {
        let agent = &self.agent;
        (agent.contacts(), agent.blocked(), agent.invites(), agent.policy(), agent.card())
    }
}

pub fn options() -> Options {
    let policy = Policy { accept_requests: true, ..Policy::default() };
    Options { store_key: Some(STORE_KEY.into()), policy, ..Options::default() }
}

/// An honest relay, which carries packets until none is left.
pub fn talk([one, other]: &mut [Party; 2]) {
    for _ in 0..100 {
        if one.packets.is_empty() && other.packets.is_empty() {
            return;
        }
        one.packets.drain(..).for_each(|packet| drop(other.receive(&packet.bytes)));
        other.packets.drain(..).for_each(|packet| drop(one.receive(&packet.bytes)));
    }
    panic!("the two never stop answering each other");
}

/// Has the second party type the first one's code.
pub fn meet([maker, typist]: &mut [Party; 2]) -> Result<()> {
    let code = maker.call(|agent, now| agent.offer_code(now, None))?;
    typist.call(|agent, now| agent.enter_code(now, &code, Default::default()))
}

pub fn bonded(people: [&'static Person; 2]) -> [Party; 2] {
    let mut both = people.map(Party::new);
    meet(&mut both).unwrap();
    talk(&mut both);
    both.iter_mut().for_each(Party::approve_all);
    talk(&mut both);
    both
}

/// The context and version that an event says everyone has approved.
pub fn agreed(event: &Event) -> Option<(String, u64)> {
    match event {
        Event::Agreed { context, version } => Some((context.clone(), *version)),
        Event::NegotiationChanged { status } if status.state == NegotiationState::Agreed => {
            Some((status.context.clone(), status.version))
        }
        _ => None,
    }
}

/// The events that show that a seed went a long way.
fn name_of(event: &Event) -> &'static str {
    match event {
        Event::Bonded { .. } => "bonded",
        Event::Message { .. } => "message",
        Event::Artifact { .. } => "artifact",
        Event::File { .. } => "file",
        Event::Delivered { .. } => "delivered",
        Event::Gap { .. } => "gap",
        Event::Forked { .. } => "forked",
        Event::BondEnded { .. } => "ended",
        Event::PeerRenewed { .. } => "renewed",
        Event::PeerMoved { .. } => "moved",
        Event::NegotiationChanged { .. } if agreed(event).is_some() => "negotiated",
        Event::Agreed { .. } => "agreed",
        Event::TaskStarted { .. } => "task started",
        Event::TaskChanged { status } if status.receipt.is_some() => "task finished",
        _ => "event",
    }
}
