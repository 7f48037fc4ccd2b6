//! What an envelope carries.

use super::{Bitmap, Position, StreamLink};
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader, codec};

/// One envelope's plaintext.
pub struct Frame<'a> {
    /// What the sender has had of the other direction.
    pub acknowledgement: Acknowledgement,
    /// What else it says.
    pub payload: Payload,
    /// A message's content; empty for any other payload.
    pub content: &'a [u8],
}

/// How far a receiver has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Acknowledgement {
    /// The position after the last message that had its turn.
    pub received: Position,
    /// Which of those were not accepted, counting back from the last.
    pub refused: Bitmap,
}

codec!(Acknowledgement { received, refused });

/// The kinds of frame.
#[derive(Debug, PartialEq, Eq)]
pub enum Payload {
    /// Only the acknowledgement.
    Ack,
    /// One message of the stream.
    Message {
        /// The position that it follows.
        after: Position,
        /// Its own link.
        link: StreamLink,
    },
    /// Asks what is missing.
    Probe {
        /// What the sender has had acknowledged.
        base: Position,
        /// The number of its next message.
        sent: u32,
    },
    /// Answers a probe.
    Report {
        /// The probe's `sent`.
        sent: u32,
        /// What not to send again, counting on from `received`.
        held: Bitmap,
    },
    /// The sender ended the bond.
    Close {
        /// Its signed withdrawals of the approvals that it gave in the bond.
        withdrawals: Vec<String>,
    },
}

codec!(enum Payload {
    0 => Ack,
    1 => Message { after, link },
    2 => Probe { base, sent },
    3 => Report { sent, held },
    4 => Close { withdrawals },
});

impl<'a> Frame<'a> {
    /// This many fit in a closing frame, whatever their certificates.
    pub const MAX_WITHDRAWALS: usize = 128;

    /// Parses a frame, but not a message's content.
    pub fn read(plain: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(plain);
        let (acknowledgement, payload) = reader.get()?;
        let content = if matches!(payload, Payload::Message { .. }) { reader.rest() } else { &[] };
        reader.finish()?;
        if let Payload::Close { withdrawals } = &payload {
            ensure(withdrawals.len() <= Self::MAX_WITHDRAWALS, ErrorCode::MALFORMED)?;
        }
        Ok(Self { acknowledgement, payload, content })
    }

    /// Writes all of a frame that comes before a message's content.
    pub fn write_head(acknowledgement: &Acknowledgement, payload: &Payload, out: &mut Vec<u8>) {
        acknowledgement.put(out);
        payload.put(out);
    }
}
