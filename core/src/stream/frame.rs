//! What an envelope carries.

use super::{Bitmap, Position, StreamLink};
use crate::crypto::kem;
use crate::error::{ErrorCode, Result, ensure};
use crate::packet::DepositToken;
use crate::wire::{Codec, Reader, codec};

/// One envelope's plaintext.
pub struct Frame<'a> {
    /// What the sender has had of the other direction.
    pub acknowledgement: Acknowledgement,
    /// What rides outside the stream's order.
    pub extras: Extras<'a>,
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

/// What repairs or renews a bond. It is in every frame, so it never waits behind a lost one.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Extras<'a> {
    /// Which messages not to send again, counting on from `received`.
    pub held: Bitmap,
    /// What admits packets to the sender's mailbox.
    pub token: Option<DepositToken>,
    /// The sender's part in a rollover that is under way.
    pub rider: Option<Rider<'a>>,
}

/// One half of the key exchange that starts the next epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rider<'a> {
    /// A fresh public key.
    Offer(&'a kem::PublicKey),
    /// A secret, encapsulated to it.
    Answer(&'a kem::Ciphertext),
}

impl<'a> Extras<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (held, token) = reader.get()?;
        let rider = match reader.get::<u8>()? {
            0 => None,
            1 => Some(Rider::Offer(reader.array()?)),
            2 => Some(Rider::Answer(reader.array()?)),
            _ => return Err(ErrorCode::MALFORMED.into()),
        };
        Ok(Self { held, token, rider })
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.held.put(out);
        self.token.put(out);
        let (tag, bytes): (u8, &[u8]) = match self.rider {
            None => (0, &[]),
            Some(Rider::Offer(key)) => (1, key),
            Some(Rider::Answer(ciphertext)) => (2, ciphertext),
        };
        out.push(tag);
        out.extend_from_slice(bytes);
    }
}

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
        /// How many repairs the sender has made, wrapping.
        round: u8,
    },
    /// Answers a probe.
    Report {
        /// The probe's `sent`.
        sent: u32,
        /// The probe's `round`.
        round: u8,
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
    2 => Probe { base, sent, round },
    3 => Report { sent, round },
    4 => Close { withdrawals },
});

impl<'a> Frame<'a> {
    /// This many fit in a closing frame, whatever their certificates.
    pub const MAX_WITHDRAWALS: usize = crate::handshake::notice::MAX_WITHDRAWALS;

    /// Parses a frame, but not a message's content.
    pub fn read(plain: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(plain);
        let (acknowledgement, extras) = (reader.get()?, Extras::read(&mut reader)?);
        let payload = reader.get()?;
        let content = if matches!(payload, Payload::Message { .. }) { reader.rest() } else { &[] };
        reader.finish()?;
        if let Payload::Close { withdrawals } = &payload {
            ensure(withdrawals.len() <= Self::MAX_WITHDRAWALS, ErrorCode::MALFORMED)?;
        }
        Ok(Self { acknowledgement, extras, payload, content })
    }

    /// Writes all of a frame that comes before a message's content.
    pub fn write_head(
        acknowledgement: &Acknowledgement,
        extras: &Extras<'_>,
        payload: &Payload,
        out: &mut Vec<u8>,
    ) {
        acknowledgement.put(out);
        extras.write(out);
        payload.put(out);
    }
}
