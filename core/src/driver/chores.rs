//! What the driver has yet to tell the agent. Each chore is kept until its commit, so that it can be
//! done again on a fresh load.

use std::collections::VecDeque;
use std::time::Duration;

use super::deposits::Deposits;
use super::mailbox::Mailbox;
use super::retry::{Pause, Wake};
use crate::agent::Agent;
use crate::crypto::Digest;
use crate::error::{Error, ErrorCode};
use crate::identity::Address;
use crate::message::MessageId;
use crate::packet::Destination;
use crate::pairing::PairingId;
use crate::sorted::SortedSet;
use crate::time::Timestamp;

/// How long housekeeping waits to share a commit with something else.
const UNHURRIED: Duration = Duration::from_secs(1);
/// More than one honest sender has unacknowledged.
const MAX_PARKED: (usize, usize) = (4096, 32 << 20);

pub(super) enum Chore {
    Receive { packet: Vec<u8> },
    MoveCursor { cursor: u64 },
    MarkHandled { id: u64 },
    EndPairing { pairing: PairingId, error: Error },
    NotePart { hash: Digest, is_at_relay: bool },
    ForgetSentFile { id: MessageId },
    NoteDeposited { address: Address },
}

#[derive(Default)]
pub(super) struct Chores {
    waiting: Vec<Chore>,
    unhurried: Vec<Chore>,
    unhurried_pause: Option<Pause>,
    /// In the turn that is not yet confirmed.
    applied: Vec<Chore>,
    /// Packets that the agent refused only because the application is behind with its messages.
    parked: VecDeque<Vec<u8>>,
    parked_bytes: usize,
    /// What this turn has done with them: how many it took, and which chores it must park.
    unparked: usize,
    to_park: SortedSet<usize>,
}

impl Chores {
    pub fn add(&mut self, chore: Chore) {
        self.waiting.push(chore);
    }

    pub fn add_unhurried(&mut self, now: Timestamp, chore: Chore) {
        self.unhurried_pause.get_or_insert(Pause::new(now, UNHURRIED));
        self.unhurried.push(chore);
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.unhurried.is_empty()
    }

    pub fn apply(&mut self, now: Timestamp, agent: &mut Agent) {
        self.applied.append(&mut self.waiting);
        self.to_park.clear();
        let mut has_made_room = false;
        for chore in &self.applied {
            if let Chore::MarkHandled { id } = chore {
                has_made_room |= agent.mark_handled(*id).is_ok();
            }
        }
        let parked = self.parked.iter().filter(|_| has_made_room);
        self.unparked = parked.take_while(|packet| is_dealt_with(now, agent, packet)).count();
        for (place, chore) in self.applied.iter().enumerate() {
            match chore {
                Chore::Receive { packet } if !is_dealt_with(now, agent, packet) => {
                    // An application that waits to reply would otherwise wait for ever.
                    agent.bonds.take_only_acknowledgement(&mut agent.engine, packet);
                    self.to_park.insert(place);
                }
                Chore::EndPairing { pairing, error } => {
                    agent.pairings.end_with(&mut agent.engine, *pairing, error);
                }
                Chore::NotePart { hash, is_at_relay } => {
                    agent.files.set_at_relay(&mut agent.engine, *hash, *is_at_relay);
                }
                Chore::ForgetSentFile { id } => {
                    let files = agent.files().into_iter().filter(|it| it.outgoing && it.id == *id);
                    files.for_each(|file| agent.forget_file(file.peer, file.id, true));
                }
                _ => {}
            }
        }
        agent.follow_signals();
    }

    /// Last in a turn: adds the housekeeping if there is a commit anyway or it has waited enough,
    /// and records which addresses have packets on their way.
    pub fn apply_unhurried(
        &mut self,
        now: Timestamp,
        agent: &mut Agent,
        deposits: &Deposits,
        is_finishing: bool,
    ) {
        let is_due = self.unhurried_pause.is_some_and(|pause| pause.is_over(now));
        if is_due || is_finishing || agent.engine.has_news() {
            for chore in &self.unhurried {
                if let Chore::MarkHandled { id } = chore {
                    // Only an id that was never released is refused.
                    let _ = agent.mark_handled(*id);
                }
            }
            self.applied.append(&mut self.unhurried);
            self.unhurried_pause = None;
        }
        let mut sending: Vec<&Address> = Vec::new();
        for packet in &agent.engine.unreleased().packets {
            if let Destination::Mailbox { address, .. } = &packet.to
                && sending.last() != Some(&address)
            {
                sending.push(address);
            }
        }
        let sending: SortedSet<String> = sending.into_iter().map(Address::to_string).collect();
        for chore in &self.applied {
            if let Chore::NoteDeposited { address } = chore
                && !sending.contains(address.as_str())
                && !deposits.has_packets_for(address)
            {
                agent.bonds.set_unsent(&mut agent.engine, address.as_str(), false);
            }
        }
        sending.iter().for_each(|address| agent.bonds.set_unsent(&mut agent.engine, address, true));
    }

    pub fn confirm(&mut self, mailbox: &mut Mailbox) {
        let unparked = self.parked.drain(..std::mem::take(&mut self.unparked));
        self.parked_bytes -= unparked.map(|packet| packet.len()).sum::<usize>();
        for (place, chore) in self.applied.drain(..).enumerate() {
            match chore {
                Chore::MoveCursor { cursor } => mailbox.on_stored(cursor),
                // One that finds no place is not acknowledged, so its sender repeats it.
                Chore::Receive { packet }
                    if self.to_park.contains(&place)
                        && self.parked.len() < MAX_PARKED.0
                        && self.parked_bytes < MAX_PARKED.1 =>
                {
                    self.parked_bytes += packet.len();
                    self.parked.push_back(packet);
                }
                _ => {}
            }
        }
    }

    pub fn schedule(&self, wake: &mut Wake, is_finishing: bool) {
        let is_due = |pause| is_finishing || wake.after(pause);
        if self.unhurried_pause.is_some_and(is_due) || !self.waiting.is_empty() {
            wake.at(wake.now);
        }
    }
}

/// Copies and strays are routine, and a refusal that matters comes back as an event.
fn is_dealt_with(now: Timestamp, agent: &mut Agent, packet: &[u8]) -> bool {
    agent.receive(now, packet).err().is_none_or(|error| error.code() != ErrorCode::INBOX_FULL)
}
