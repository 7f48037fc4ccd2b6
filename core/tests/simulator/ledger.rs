//! What each application has seen, and what must be true of it.

use std::collections::{BTreeMap, BTreeSet};

use handfast::*;

/// A message's place among all that were sent in the world. It is also the body.
pub type Serial = u64;

pub struct Ledger {
    /// For each host, what it remembers of each other. A restore takes this back too.
    pub memories: Vec<Vec<Memory>>,
    pub was_restored: Vec<bool>,
    serials: BTreeMap<MessageId, Serial>,
    ever_received: BTreeSet<Serial>,
    refusable: BTreeSet<Serial>,
}

#[derive(Clone, Default)]
pub struct Memory {
    sent: BTreeSet<Serial>,
    delivered: BTreeSet<Serial>,
    refused: BTreeSet<Serial>,
    received: BTreeSet<Serial>,
    /// The latest message since the last report of a fork or a gap.
    latest: Option<Serial>,
    saw_gap: bool,
    saw_own_fork: bool,
}

impl Ledger {
    pub fn new(hosts: usize) -> Self {
        Self {
            memories: vec![vec![Memory::default(); hosts]; hosts],
            was_restored: vec![false; hosts],
            serials: BTreeMap::new(),
            ever_received: BTreeSet::new(),
            refusable: BTreeSet::new(),
        }
    }

    pub fn next_serial(&self) -> Serial {
        self.serials.len() as Serial
    }

    pub fn note_sent(&mut self, from: usize, to: usize, id: MessageId, is_refusable: bool) {
        let serial = self.next_serial();
        assert_eq!(self.serials.insert(id, serial), None, "an id was used twice");
        self.memories[from][to].sent.insert(serial);
        self.refusable.extend(is_refusable.then_some(serial));
    }

    /// Checks an event that `host` had about `other`.
    pub fn observe(&mut self, host: usize, other: usize, event: &Event) {
        let memory = &mut self.memories[host][other];
        match event {
            Event::Message { id, body, .. } => {
                let serial = self.serials[id];
                assert_eq!(body.as_bytes(), serial.to_be_bytes(), "altered");
                assert!(memory.latest.replace(serial) < Some(serial), "doubled or reordered");
                memory.received.insert(serial);
                self.ever_received.insert(serial);
            }
            Event::Delivered { ids, .. } | Event::Undelivered { ids, .. } => {
                let is_delivered = matches!(event, Event::Delivered { .. });
                let alike = if is_delivered { &mut memory.delivered } else { &mut memory.refused };
                for serial in ids.iter().map(|id| self.serials[id]) {
                    assert!(alike.last() < Some(&serial), "a receipt is doubled or out of order");
                    assert_eq!(is_delivered, self.ever_received.contains(&serial), "false receipt");
                    assert!(is_delivered || self.refusable.contains(&serial), "wrongly refused");
                    alike.insert(serial);
                }
            }
            Event::Gap { .. } => {
                assert!(self.was_restored[host], "a gap that is not real");
                (memory.saw_gap, memory.latest) = (true, None);
            }
            Event::Forked { here: true, .. } => {
                assert!(self.was_restored[host], "a fork that is not real");
                memory.saw_own_fork = true;
            }
            Event::Forked { here: false, .. } => {
                assert!(self.was_restored[other], "a fork that is not real");
                memory.latest = None;
            }
            _ => {}
        }
    }

    /// Once all is quiet: each message has its outcome, and whatever a store forgot is reported.
    pub fn close(&self, from: usize, to: usize) {
        let (sender, receiver) = (&self.memories[from][to], &self.memories[to][from]);
        assert_eq!(&sender.delivered ^ &sender.refused, sender.sent, "not one receipt for each");
        // When both ends forgot, either may be the one that finds out.
        let is_either = self.was_restored[from]
            && self.was_restored[to]
            && (receiver.saw_gap || sender.saw_own_fork);
        let is_complete = sender.delivered.is_subset(&receiver.received);
        assert!(is_complete || receiver.saw_gap || is_either, "lost, with no report");
        let is_remembered = receiver.received.is_subset(&sender.delivered);
        assert!(is_remembered || sender.saw_own_fork || is_either, "forked, with no report");
    }
}
