//! What each application has seen, and what must be true of it at every moment.

use std::collections::{BTreeMap, BTreeSet};

use handfast::*;
use testkit::{DAY, now};

use super::host::Host;
use super::world::{NAMES, World};

/// A message's or a file's place among all that were sent in the world. It also gives the content.
pub type Serial = usize;

#[derive(Default)]
pub struct Ledger {
    posts: Vec<Post>,
    serials: BTreeMap<MessageId, Serial>,
    pairs: BTreeMap<(usize, usize), Pair>,
    pub restored: BTreeSet<usize>,
    /// Who has lately left an envelope for whom.
    pub envelopes: BTreeSet<(usize, usize)>,
}

struct Post {
    size: usize,
    at: Timestamp,
    is_refusable: bool,
    was_received: bool,
}

/// What has passed between two people.
#[derive(Default)]
pub struct Pair {
    /// When they began a pairing that nothing has stood in the way of since.
    pub promised_at: Option<Timestamp>,
    /// Why their bond may not work, until it is seen to.
    pub excuse: Option<Excuse>,
    /// Whether either has revoked the other, cut a pairing short or had an excuse, since the bond
    /// was seen to work.
    pub may_end: bool,
    pub has_ever_ended: bool,
    /// When something last happened that can cost them a file.
    pub upset_at: Option<Timestamp>,
}

/// The outcomes that the spec gives as unavoidable: see "Simulation" in `spec/assurance.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    /// A backup is from before a pairing.
    Forgotten,
    /// Blocking tells the peer nothing.
    Blocked,
    /// A mailbox that its owner has left is the only one that the other knows.
    LostTouch,
}

/// What one application remembers of one other person. A restore takes this back too.
#[derive(Clone, Default)]
pub struct Memory {
    /// Since the last revocation.
    pub has_approved: bool,
    /// Whether it has been told that the peer is silent, and has had no receipt since.
    pub is_warned: bool,
    /// How many times its person has approved a pairing, or its bond has been made or confirmed.
    pub pairings: u32,
    /// How many times its bond has ended.
    pub endings: u32,
    has_ended_it: bool,
    sent: BTreeSet<Serial>,
    delivered: BTreeSet<Serial>,
    refused: BTreeSet<Serial>,
    abandoned: BTreeSet<Serial>,
    received: BTreeSet<Serial>,
    /// The latest message since the last report of a fork or a gap.
    latest: Option<Serial>,
    saw_gap: bool,
    saw_own_fork: bool,
}

impl Ledger {
    pub fn next_serial(&self) -> Serial {
        self.posts.len()
    }

    pub fn between(&mut self, one: usize, other: usize) -> &mut Pair {
        self.pairs.entry((one.min(other), one.max(other))).or_default()
    }
}

impl Pair {
    pub fn excuse_with(&mut self, excuse: Excuse) {
        (self.excuse, self.may_end) = (self.excuse.max(Some(excuse)), true);
    }

    pub fn upset(&mut self) {
        (self.promised_at, self.upset_at) = (None, Some(now()));
    }
}

pub fn content_of(serial: Serial, size: usize) -> Vec<u8> {
    (serial as u64).to_be_bytes().repeat(size / 8)
}

impl World {
    /// Says whether it was taken.
    pub fn note_sent(
        &mut self,
        from: usize,
        to: usize,
        sent: &Result<MessageId>,
        size: usize,
        is_refusable: bool,
    ) -> bool {
        let serial = self.ledger.next_serial();
        match sent {
            Ok(id) => {
                let is_new = self.ledger.serials.insert(*id, serial).is_none();
                self.require(is_new, from, to, "an id was used twice");
                self.ledger.posts.push(Post { size, at: now(), is_refusable, was_received: false });
                self.hosts[from].disk.memories[to].sent.insert(serial);
            }
            Err(error) if is_refusable && error.code() == ErrorCode::THREAD_CLOSED => {}
            Err(_) if !self.is_open(from, to) => {}
            Err(error) => self.require(false, from, to, &format!("a send met {:?}", error.code())),
        }
        sent.is_ok()
    }

    pub fn note_fetched(&mut self, from: usize, to: usize, id: MessageId, bytes: Result<Vec<u8>>) {
        let serial = self.ledger.serials[&id];
        let Post { size, at, .. } = self.ledger.posts[serial];
        match bytes {
            Ok(bytes) => {
                self.note(to, "a fetched file");
                self.require(bytes == content_of(serial, size), from, to, "a file was altered");
            }
            Err(error) => {
                self.note(to, "a file that could not be fetched");
                let is_upset = self.ledger.between(from, to).upset_at >= Some(at);
                let has_cause =
                    is_upset || now() >= at + 30 * DAY || self.has_wrong_clock(from, to);
                self.require(has_cause, from, to, &format!("a download met {:?}", error.code()));
            }
        }
    }

    pub fn observe(&mut self, who: usize, event: &Event) {
        self.trace(who, format_args!("{event:?}"));
        let (peer, what) = match event {
            Event::Message { peer, .. } => (peer, "a message"),
            Event::File { file } => (&file.peer, "an offered file"),
            Event::Delivered { peer, .. } => (peer, "a receipt"),
            Event::Undelivered { peer, reason: DeliveryFailure::Refused, .. } => {
                (peer, "a refusal")
            }
            Event::Undelivered { peer, .. } => (peer, "an abandoned message"),
            Event::Gap { peer, .. } => (peer, "a gap"),
            Event::Forked { peer, .. } => (peer, "a fork"),
            Event::Bonded { peer } => (peer, "a bond"),
            Event::BondConfirmed { peer } => (peer, "a confirmed bond"),
            Event::BondEnded { peer, .. } => (peer, "an ended bond"),
            Event::PairingFailed { peer: Some(peer), .. } => (peer, "a failed pairing"),
            Event::Silent { peer, .. } => (peer, "a silence"),
            _ => return self.observe_dealing(who, event),
        };
        self.count(what);
        let other = self.number_of(*peer);
        if let Err(fault) = self.check_event(who, other, event) {
            self.tell(format_args!("{} is told: {event:?}", NAMES[who]));
            self.require(false, who, other, fault);
        }
    }

    fn check_event(&mut self, who: usize, other: usize, event: &Event) -> Check {
        let [Host { disk, .. }, Host { disk: receiver, .. }] =
            self.hosts.get_disjoint_mut([who, other]).unwrap();
        let ledger = &mut self.ledger;
        let memory = &mut disk.memories[other];
        match event {
            Event::Message { id, body, .. } => {
                let serial = ledger.serials[id];
                holds(body.as_bytes() == content_of(serial, ledger.posts[serial].size), "altered")?;
                memory.receive(ledger, serial)?;
            }
            Event::File { file } => {
                disk.unfetched.insert((other, file.id));
                memory.receive(ledger, ledger.serials[&file.id])?;
            }
            Event::Delivered { ids, .. } => {
                memory.is_warned = false;
                for serial in ids.iter().map(|id| ledger.serials[id]) {
                    holds(ledger.posts[serial].was_received, "a false receipt")?;
                    add_receipt(&mut memory.delivered, serial)?;
                }
            }
            Event::Undelivered { ids, reason: DeliveryFailure::Refused, .. } => {
                for serial in ids.iter().map(|id| ledger.serials[id]) {
                    // After a fork it may have been sent twice, and refused the second time.
                    let is_held = receiver.memories[who].received.contains(&serial);
                    holds(
                        ledger.posts[serial].is_refusable && (!is_held || memory.saw_own_fork),
                        "wrongly refused",
                    )?;
                    add_receipt(&mut memory.refused, serial)?;
                }
            }
            Event::Undelivered { ids, .. } => {
                holds(ledger.between(who, other).may_end, "a working bond gave up its mail")?;
                ids.iter()
                    .try_for_each(|id| add_receipt(&mut memory.abandoned, ledger.serials[id]))?;
            }
            Event::Gap { .. } => {
                holds(ledger.restored.contains(&who), "a gap that is not real")?;
                (memory.saw_gap, memory.latest) = (true, None);
            }
            Event::Forked { here: true, .. } => {
                holds(ledger.restored.contains(&who), "a fork that is not real")?;
                memory.saw_own_fork = true;
            }
            Event::Forked { here: false, .. } => {
                holds(ledger.restored.contains(&other), "a fork that is not real")?;
                memory.latest = None;
            }
            Event::Bonded { .. } => {
                holds(memory.has_approved, "a bond that the person did not approve")?;
                (memory.has_ended_it, memory.pairings) = (false, memory.pairings + 1);
            }
            // Until then a crossed pairing could still change its secret.
            Event::BondConfirmed { .. } => memory.pairings += 1,
            Event::BondEnded { by_peer, .. } => {
                (memory.has_ended_it, memory.endings) =
                    (!by_peer && !memory.has_approved, memory.endings + 1);
                let pair = ledger.between(who, other);
                holds(pair.may_end, "a working bond was ended")?;
                (pair.has_ever_ended, pair.upset_at) = (true, Some(now()));
            }
            Event::PairingFailed { reason: PairingFailure::Expired, .. } => {
                ledger.between(who, other).may_end = true;
            }
            Event::Silent { .. } => memory.is_warned = true,
            _ => {}
        }
        Ok(())
    }

    /// Once all is quiet: each message has its outcome, and whatever a store forgot is reported.
    pub fn check_receipts(&mut self, from: usize, to: usize) -> Check {
        let has_ended = self.ledger.between(from, to).has_ever_ended || !self.is_open(from, to);
        let sender = &self.hosts[from].disk.memories[to];
        let receiver = &self.hosts[to].disk.memories[from];
        let outcomes = &(&sender.delivered ^ &sender.refused) ^ &sender.abandoned;
        holds(outcomes == sender.sent, "not one receipt for each")?;
        let [sender_forgot, receiver_forgot] =
            [from, to].map(|it| self.ledger.restored.contains(&it));
        // When both ends forgot, either may be the one that finds out.
        let is_either =
            sender_forgot && receiver_forgot && (receiver.saw_gap || sender.saw_own_fork);
        // A stream that has ended can no longer show what a backup lacks.
        let is_past_telling = has_ended && (sender_forgot || receiver_forgot);
        let is_complete = sender.delivered.is_subset(&receiver.received);
        holds(
            is_complete || receiver.saw_gap || is_either || is_past_telling,
            "lost, with no report",
        )?;
        let is_remembered = receiver.received.is_subset(&(&sender.delivered | &sender.abandoned));
        holds(
            is_remembered || sender.saw_own_fork || is_either || is_past_telling,
            "forked, with no report",
        )
    }

    /// Fails with what each of the two knows of the other.
    pub fn require(&mut self, holds: bool, one: usize, other: usize, fault: &str) {
        if holds {
            return;
        }
        for (who, other) in [(one, other), (other, one)] {
            let view = self.contact(who, other).map_or("no contact".into(), |it| {
                format!(
                    "{:?}, {} unacknowledged, reached: {}",
                    it.state, it.unacknowledged, it.reached
                )
            });
            self.tell(format_args!("{} has {}: {view}", NAMES[who], NAMES[other]));
        }
        self.fail(fault);
    }
}

impl Memory {
    fn receive(&mut self, ledger: &mut Ledger, serial: Serial) -> Check {
        holds(!self.has_ended_it, "mail from someone who was revoked")?;
        holds(self.latest.replace(serial) < Some(serial), "doubled or reordered")?;
        self.received.insert(serial);
        ledger.posts[serial].was_received = true;
        Ok(())
    }
}

pub type Check = std::result::Result<(), &'static str>;

pub fn holds(condition: bool, fault: &'static str) -> Check {
    if condition { Ok(()) } else { Err(fault) }
}

fn add_receipt(alike: &mut BTreeSet<Serial>, serial: Serial) -> Check {
    holds(alike.last() < Some(&serial), "a receipt is doubled or out of order")?;
    alike.insert(serial);
    Ok(())
}
