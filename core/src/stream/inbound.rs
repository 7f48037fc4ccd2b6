//! The receiving end: putting messages in order.

use std::collections::VecDeque;

use super::{Acknowledgement, Bitmap, Outgoing, Position, StreamLink, WINDOW, WINDOW_BYTES};
use crate::error::Result;
use crate::wire::{Codec, Reader, codec};

/// How far the peer's stream has come, and the messages that arrived early.
#[derive(Default)]
pub struct Inbound {
    acknowledgement: Acknowledgement,
    /// Indexed by distance from `received`. The last slot is never empty.
    held: VecDeque<Option<Held>>,
    held_bytes: usize,
}

/// A message that arrived before its turn.
pub struct Held {
    /// The position that it follows.
    pub after: Position,
    /// Its link and content.
    pub message: Outgoing,
}

codec!(Held { after, message });

/// What to do with a message that just arrived.
#[derive(Debug, PartialEq, Eq)]
pub enum Placement {
    /// It is next.
    Turn,
    /// It is early.
    Hold,
    /// It is a repeat, from another history, or beyond the window.
    Drop,
}

impl Inbound {
    /// A stream that has come this far, and holds nothing.
    pub fn at(acknowledgement: Acknowledgement) -> Self {
        Self { acknowledgement, ..Self::default() }
    }

    /// What every frame tells the peer.
    pub fn acknowledgement(&self) -> &Acknowledgement {
        &self.acknowledgement
    }

    /// The position after the last message that had its turn.
    pub fn received(&self) -> Position {
        self.acknowledgement.received
    }

    /// Whether no message waits for an earlier one.
    pub fn is_whole(&self) -> bool {
        self.held.is_empty()
    }

    /// Which messages the peer should not send again, counted from [`Self::received`]: those that
    /// wait, and of those missing before `sent`, or else before the last that waits, all but the
    /// first `wanted`.
    pub fn held(&self, sent: Option<u32>, wanted: u32) -> Bitmap {
        let mut bitmap = Bitmap::default();
        let offsets = self.held.iter().enumerate().filter(|(_, slot)| slot.is_some());
        offsets.for_each(|(offset, _)| bitmap.set(offset));
        let end = sent.map_or(self.held.len(), |sent| {
            self.received().distance_to(sent).unwrap_or(0).min(WINDOW)
        });
        let first_unwanted = (0..end).filter(|offset| !bitmap.has(*offset)).nth(wanted as usize);
        (first_unwanted.unwrap_or(end)..end).for_each(|offset| bitmap.set(offset));
        bitmap
    }

    /// Whether the message before this number waits too.
    pub fn holds_one_before(&self, number: u32) -> bool {
        let offset = self.received().distance_to(number.wrapping_sub(1));
        offset.and_then(|offset| self.held.get(offset)).is_some_and(Option::is_some)
    }

    /// Where a message of `size` bytes belongs.
    pub fn place(&self, after: Position, size: usize) -> Placement {
        match self.received().distance_to(after.count) {
            Some(0) if after == self.received() => Placement::Turn,
            Some(1..WINDOW) if self.held_bytes + size <= WINDOW_BYTES => Placement::Hold,
            _ => Placement::Drop,
        }
    }

    /// Keeps a message for which [`Self::place`] said [`Placement::Hold`].
    pub fn hold(&mut self, held: Held) -> Option<()> {
        let offset = self.received().distance_to(held.after.count).filter(|n| *n < WINDOW)?;
        self.held.resize_with(self.held.len().max(offset + 1), || None);
        self.held_bytes += held.message.content.len();
        let replaced = self.held.get_mut(offset)?.replace(held);
        self.held_bytes -= replaced.map_or(0, |held| held.message.content.len());
        Some(())
    }

    /// Gives the next message its turn, and returns the held one that is numbered after it. That
    /// one has the next turn only if [`Self::place`] says so.
    pub fn advance(&mut self, link: StreamLink) -> Option<Held> {
        self.acknowledgement.received = self.received().then(link);
        self.acknowledgement.refused.shift();
        self.held.pop_front()?;
        let next = self.held.front_mut()?.take()?;
        self.held_bytes -= next.message.content.len();
        if self.held.len() == 1 {
            self.held = VecDeque::new();
        }
        Some(next)
    }

    /// Marks the message that last had its turn as not accepted.
    pub fn refuse_last(&mut self) {
        self.acknowledgement.refused.set(0);
    }

    /// Starts again from there, and returns the numbers of the held messages that it drops.
    pub fn restart(&mut self, from: Acknowledgement) -> impl Iterator<Item = u32> + use<> {
        let old = std::mem::replace(self, Self::at(from));
        old.held.into_iter().flatten().map(|held| held.after.count)
    }
}

/// Only the acknowledgement: each held message is a record of its own.
impl Codec for Inbound {
    fn put(&self, out: &mut Vec<u8>) {
        self.acknowledgement.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get().map(Self::at)
    }
}
