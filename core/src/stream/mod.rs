//! Ordered, exactly-once delivery above the envelopes. One stream runs in each direction.

mod backoff;
mod bitmap;
mod frame;
mod inbound;
mod outbox;

pub use backoff::Backoff;
pub use bitmap::Bitmap;
pub use frame::{Acknowledgement, Extras, Frame, Payload, Rider};
pub use inbound::{Held, Inbound, Placement};
pub use outbox::{Outbox, Outgoing, Progress, Room};

use crate::wire::codec;

/// The most messages that can be unacknowledged, and so the reach of a bitmap.
const WINDOW: usize = 1536;
const WINDOW_BYTES: usize = 32 << 20;

/// A message's random name, which its successor repeats so that a fork shows.
pub type StreamLink = [u8; 8];

/// A place between two messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// How many messages came before, wrapping; also the number of the next.
    pub count: u32,
    /// The link of the one just before.
    pub link: StreamLink,
}

codec!(Position { count, link });

impl Position {
    /// The position after the next message, which has this link.
    pub fn then(self, link: StreamLink) -> Self {
        Self { count: self.count.wrapping_add(1), link }
    }

    /// How far `count` is ahead of this position, or `None` if it is not.
    pub fn distance_to(self, count: u32) -> Option<usize> {
        usize::try_from(count.wrapping_sub(self.count).cast_signed()).ok()
    }
}
