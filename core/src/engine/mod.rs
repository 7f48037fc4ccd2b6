//! What every state machine works through: the time, the host's keys, and the changes and output
//! that wait for the next commit.

mod asking;
mod inbox;
mod spare;
mod timers;

pub(crate) use asking::Approved;
use inbox::Inbox;
use spare::Spare;
pub(crate) use timers::{Timer, Timers};

use crate::audit::{AuditAct, AuditHead};
use crate::consent::RecentChains;
use crate::crypto::{Map, Random, Secret, hmac};
use crate::error::{Error, ErrorCode, Result};
use crate::event::{Event, Notice, Output};
use crate::gate::{Item, Matter};
use crate::handshake::Host;
use crate::identity::{Address, RootId};
use crate::packet::{DepositToken, Destination, Packet};
use crate::policy::Policy;
use crate::store::{Journal, Kind, RecordKey};
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

pub(crate) struct Engine {
    pub now: Timestamp,
    /// The latest time seen since the clock last stepped back.
    pub latest: Timestamp,
    pub own: Own,
    pub random: Random,
    /// None for a host with no store.
    pub journal: Option<Journal>,
    pub audit: AuditHead,
    pub timers: Timers,
    /// From a selector or handle to the number of the bond that has it.
    pub routes: Map<[u8; 16], u32>,
    pub items: Vec<Item>,
    /// Why this agent may take no part in consent, if it may not.
    pub consent_bar: Option<ErrorCode>,
    pub inbox: Inbox,
    pub output: Output,
    /// For the agent to pass to the layers above, before the call returns.
    pub signals: Vec<Signal>,
    /// Where the head of a frame is built.
    pub scratch: Vec<u8>,
    pub spare: Spare,
    pub chains: RecentChains,
}

/// The record of this host itself.
pub(crate) struct Own {
    pub host: Host,
    /// For what only this host checks: approval codes, record names, artifact tickets.
    pub local_key: Secret,
    pub policy: Policy,
    pub warned_of_expiry: bool,
    /// None until the host opens a mailbox.
    pub deposit_token: Option<DepositToken>,
}

codec!(Own { host, local_key, policy, warned_of_expiry, deposit_token });

/// Something that a lower layer did and a higher one must follow.
pub(crate) enum Signal {
    /// The bond was revoked, closed or replaced.
    BondEnded { peer: RootId },
    /// This side erased the bond's keys.
    KeysErased { peer: RootId },
    /// The bond was made, or a newer leaf reopened it.
    BondOpened { peer: RootId },
    /// The peer has a newer leaf.
    PinChanged { peer: RootId },
    /// The peer took this content from the stream and did not accept it.
    Refused { peer: RootId, content: Vec<u8> },
    /// A gate item was declined, expired, or dropped by a restore or a renewal.
    NotApproved { matter: Matter, declined: bool },
    /// This person approved.
    ConsentGiven { context: String, version: u64 },
    /// Everyone has approved.
    Agreed { context: String, version: u64 },
    /// Someone declined or withdrew.
    Withdrawn { context: String, version: u64, by: RootId },
}

impl Engine {
    pub fn new(now: Timestamp, own: Own, mut random: Random, journal: Option<Journal>) -> Self {
        Self {
            now,
            latest: now,
            consent_bar: None,
            audit: AuditHead::new(own.host.chain.root()),
            own,
            journal,
            timers: Timers::new(&mut random),
            routes: random.map(),
            items: Vec::new(),
            inbox: Inbox::new(&mut random),
            output: Output::default(),
            signals: Vec::new(),
            scratch: Vec::new(),
            spare: Spare::default(),
            chains: RecentChains::default(),
            random,
        }
    }

    pub fn root(&self) -> RootId {
        self.own.host.chain.root()
    }

    pub fn check_may_consent(&self) -> Result<()> {
        self.consent_bar.map_or(Ok(()), |code| Err(code.into()))
    }

    /// Puts a record in the next batch.
    pub fn save(&mut self, key: RecordKey, value: &impl Codec) {
        if let Some(journal) = &mut self.journal {
            journal.put(key, &|out| value.put(out));
        }
    }

    pub fn save_own(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.put(Kind::Host.only(), &|out| self.own.put(out));
        }
    }

    pub fn delete(&mut self, key: RecordKey) {
        if let Some(journal) = &mut self.journal {
            journal.delete(key);
        }
    }

    /// The key of a record that is named by something that the store's keeper must not see.
    pub fn blind(&self, kind: Kind, name: &[u8]) -> RecordKey {
        kind.key(hmac(&self.own.local_key, &[b"name", name]).prefix())
    }

    pub fn send(&mut self, to: Destination, bytes: Vec<u8>) {
        self.output.packets.push(Packet { to, bytes });
    }

    /// Sends to someone who has given this side no token.
    pub fn mail(&mut self, address: &Address, bytes: Vec<u8>) {
        self.send(Destination::Mailbox { address: address.clone(), token: None }, bytes);
    }

    /// Reports an event, and stores it until the host has handled it.
    pub fn emit(&mut self, event: Event) {
        let id = self.inbox.next_id();
        if let Some(journal) = &mut self.journal {
            let (cause, mut size) = (self.inbox.cause, std::cell::Cell::new(0));
            journal.put(Kind::Event.numbered(0, id), &|out| {
                cause.put(out);
                event.put(out);
                size.set(out.len());
            });
            self.inbox.keep(id, cause, *size.get_mut());
        }
        self.output.events.push(Notice { id, stored: self.journal.is_some(), event });
    }

    pub fn report_refusal(&mut self, peer: RootId, error: &Error) {
        self.emit(Event::Refused { peer, error: error.code().name() });
    }

    /// Reports an event at most once: a crash may lose it, and no load repeats it.
    pub fn announce(&mut self, event: Event) {
        let id = self.inbox.next_id();
        self.output.events.push(Notice { id, stored: false, event });
    }

    /// Appends to the audit log, in the same batch as the act.
    pub fn log(&mut self, act: &AuditAct) {
        let key = Kind::Log.numbered(0, self.audit.count);
        let Some(journal) = &mut self.journal else { return };
        // Appending fails only for a time beyond JSON's integers, which no call accepts.
        if let Ok(line) = self.audit.append(self.now, act) {
            journal.put(key, &|out| out.extend(line.as_bytes()));
            journal.put(Kind::Audit.only(), &|out| self.audit.put(out));
        }
    }
}
