//! Counting the events that the host has not yet handled.

use crate::crypto::{Map, Random};
use crate::error::{ErrorCode, Result};

const MAX_EVENTS: usize = 4096;
const MAX_BYTES: usize = 64 << 20;

pub(super) struct Inbox {
    pub next: u64,
    /// Events below this have been released.
    pub released: u64,
    /// Whose packet is being handled: a bond's number, or one of the two constants.
    pub cause: u32,
    /// Each stored event's cause and size.
    kept: Map<u64, (u32, usize)>,
    /// How many events and bytes each cause has waiting.
    totals: Map<u32, (usize, usize)>,
}

impl Inbox {
    pub const HOST: u32 = u32::MAX;
    pub const GUESTS: u32 = u32::MAX - 1;

    pub fn new(random: &mut Random) -> Self {
        Self { next: 0, released: 0, cause: Self::HOST, kept: random.map(), totals: random.map() }
    }

    /// Counts the rest of this call's events against `cause`, or refuses if it has too many.
    pub fn admit(&mut self, cause: u32) -> Result<()> {
        self.cause = cause;
        match self.totals.get(&cause) {
            Some((MAX_EVENTS.., _)) => Err(ErrorCode::INBOX_FULL.over(MAX_EVENTS)),
            Some((_, MAX_BYTES..)) => Err(ErrorCode::INBOX_FULL.over(MAX_BYTES)),
            _ => Ok(()),
        }
    }

    pub fn end_call(&mut self) {
        self.cause = Self::HOST;
    }

    pub fn next_id(&mut self) -> u64 {
        self.next += 1;
        self.next - 1
    }

    pub fn keep(&mut self, id: u64, cause: u32, size: usize) {
        self.kept.insert(id, (cause, size));
        let (events, bytes) = self.totals.entry(cause).or_default();
        *events += 1;
        *bytes += size;
    }

    pub fn holds(&self, id: u64) -> bool {
        self.kept.contains_key(&id)
    }

    pub fn forget(&mut self, id: u64) {
        let Some((cause, size)) = self.kept.remove(&id) else { return };
        if let Some((events @ 2.., bytes)) = self.totals.remove(&cause) {
            self.totals.insert(cause, (events - 1, bytes - size));
        }
    }
}
