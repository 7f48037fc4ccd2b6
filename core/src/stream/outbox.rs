//! The sending end: messages that wait for an acknowledgement.

use std::collections::VecDeque;

use super::{Bitmap, Payload, Position, StreamLink, WINDOW, WINDOW_BYTES};
use crate::crypto::wipe;
use crate::error::{ErrorCode, Result};
use crate::wire::{Codec, Reader, put_bytes};

/// Content that holds a key is shorter than this. Wiping the rest would slow large messages.
const WIPED: usize = 128;

/// Sent messages, kept until the peer acknowledges them.
#[derive(Default)]
pub struct Outbox {
    base: Position,
    queue: VecDeque<Outgoing>,
    bytes: usize,
}

/// A message in the outbox.
#[derive(Default)]
pub struct Outgoing {
    /// Its random name.
    pub link: StreamLink,
    /// What it says.
    pub content: Vec<u8>,
}

/// How much of the outbox a message may use.
#[derive(Clone, Copy)]
pub enum Room {
    /// 1,024 messages or 16 MiB.
    Ordinary,
    /// Half as many again, so that a full outbox holds back no withdrawal.
    Reserve,
}

/// What an acknowledgement means.
#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many more messages arrived.
    Acknowledged(usize),
    /// The peer has messages that this side does not remember sending.
    Fork,
}

impl Outbox {
    /// An empty outbox whose next message follows `base`.
    pub fn at(base: Position) -> Self {
        Self { base, ..Self::default() }
    }

    /// The position after the last acknowledged message.
    pub fn base(&self) -> Position {
        self.base
    }

    /// The position after the last message.
    pub fn end(&self) -> Position {
        self.before(self.len())
    }

    /// How many messages wait.
    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Whether everything is acknowledged.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Refuses with `outbox_full` unless `size` more bytes fit.
    pub fn check_room(&self, room: Room, size: usize) -> Result<()> {
        let (messages, bytes) = match room {
            Room::Ordinary => (1024, 16 << 20),
            Room::Reserve => (WINDOW, WINDOW_BYTES),
        };
        if self.len() >= messages {
            Err(ErrorCode::OUTBOX_FULL.over(messages))
        } else if self.bytes + size > bytes {
            Err(ErrorCode::OUTBOX_FULL.over(bytes))
        } else {
            Ok(())
        }
    }

    /// Adds a message at the end.
    pub fn push(&mut self, message: Outgoing) {
        self.bytes += message.content.len();
        self.queue.push_back(message);
    }

    /// The frame for the message at `index`, counted from the oldest.
    pub fn message(&self, index: usize) -> Option<(Payload, &[u8])> {
        let Outgoing { link, content } = self.queue.get(index)?;
        Some((Payload::Message { after: self.before(index), link: *link }, content))
    }

    /// The frame that asks what is missing.
    pub fn probe(&self, round: u8) -> Payload {
        Payload::Probe { base: self.base, sent: self.end().count, round }
    }

    /// The indices of the messages that a report shows to be lost.
    pub fn lost<'a>(
        &self,
        sent: u32,
        held: &'a Bitmap,
        from: u32,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let before_probe = self.base.distance_to(sent).unwrap_or(0).min(self.len());
        // A stale report counts from a position before the base.
        let offset = self.base.count.wrapping_sub(from) as usize;
        (0..before_probe).filter(move |index| !held.has(offset.saturating_add(*index)))
    }

    /// Compares the peer's position with this side's history.
    pub fn progress(&self, received: Position) -> Progress {
        match self.base.distance_to(received.count) {
            Some(count) if count <= self.len() && self.before(count) == received => {
                Progress::Acknowledged(count)
            }
            // Half of all counts apart, neither is ahead. No probe would mend that, so a fork does.
            None if received.distance_to(self.base.count).is_some() => Progress::Acknowledged(0),
            _ => Progress::Fork,
        }
    }

    /// Removes the oldest message, and gives its number.
    pub fn pop(&mut self) -> Option<(u32, Outgoing)> {
        let message = self.queue.pop_front()?;
        let number = self.base.count;
        self.base = self.base.then(message.link);
        self.bytes -= message.content.len();
        if self.queue.is_empty() && self.queue.capacity() > 32 {
            self.queue = VecDeque::new();
        }
        Some((number, message))
    }

    /// Puts back a stored message. They may come in any order.
    pub(crate) fn reload(&mut self, number: u32, message: Outgoing) -> Option<()> {
        let index = self.base.distance_to(number).filter(|index| *index <= WINDOW)?;
        self.queue.resize_with(self.len().max(index + 1), Outgoing::default);
        self.bytes += message.content.len();
        self.queue.get_mut(index).map(|slot| *slot = message)
    }

    fn before(&self, index: usize) -> Position {
        let previous = index.checked_sub(1).and_then(|index| self.queue.get(index));
        Position {
            count: self.base.count.wrapping_add(index as u32),
            link: previous.map_or(self.base.link, |message| message.link),
        }
    }
}

/// Only the base: each message is a record of its own.
impl Codec for Outbox {
    fn put(&self, out: &mut Vec<u8>) {
        self.base.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get().map(Self::at)
    }
}

impl Drop for Outgoing {
    fn drop(&mut self) {
        self.content.truncate(WIPED);
        wipe(&mut self.content);
    }
}

impl Codec for Outgoing {
    fn put(&self, out: &mut Vec<u8>) {
        self.link.put(out);
        put_bytes(&self.content, out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { link: reader.get()?, content: reader.bytes()?.to_vec() })
    }
}
