//! What every packet starts with, and where it goes.

use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::Address;
use crate::wire::Reader;

const VERSION: u8 = 1;
const MAX_ENVELOPE: usize = (1 << 20) + (1 << 16);
const MAX_OTHER: usize = 1 << 14;

/// Bytes for the host to carry. They are safe to show a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// Where to take it.
    pub to: Destination,
    /// What the recipient's host passes to `receive`.
    pub bytes: Vec<u8>,
}

/// Where a packet goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// An agent's address.
    Mailbox {
        /// The address in its leaf.
        address: Address,
    },
    /// Whoever made the pairing code with this channel number.
    CodeMaker {
        /// The number at the start of the code.
        channel: u32,
    },
    /// Whoever typed the pairing code with this channel number.
    CodeUser {
        /// The number at the start of the code.
        channel: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PacketKind {
    CodeHello = 1,
    KeyedHello,
    Reply,
    Finish,
    Verdict,
    Envelope,
}

impl PacketKind {
    /// The checks that come before all others.
    pub fn of(packet: &[u8]) -> Result<Self> {
        let &[version, kind] = Reader::new(packet).array()?;
        ensure(version == VERSION, ErrorCode::UNSUPPORTED_VERSION)?;
        let kind = match kind {
            1 => Self::CodeHello,
            2 => Self::KeyedHello,
            3 => Self::Reply,
            4 => Self::Finish,
            5 => Self::Verdict,
            6 => Self::Envelope,
            _ => return Err(ErrorCode::MALFORMED.into()),
        };
        within(packet.len(), if kind == Self::Envelope { MAX_ENVELOPE } else { MAX_OTHER })?;
        Ok(kind)
    }

    /// A packet of this kind, with room for `size` more bytes.
    pub fn begin(self, size: usize) -> Vec<u8> {
        let mut packet = Vec::with_capacity(2 + size);
        packet.extend_from_slice(&[VERSION, self as u8]);
        packet
    }

    /// What follows the first two bytes of a packet of this kind.
    pub fn read(self, packet: &[u8]) -> Result<Reader<'_>> {
        ensure(Self::of(packet)? == self, ErrorCode::MALFORMED)?;
        Ok(Reader::new(packet.get(2..).unwrap_or_default()))
    }

    /// The handle that says which handshake a reply, finish or verdict belongs to.
    pub fn handle(self, packet: &[u8]) -> Result<[u8; 16]> {
        self.read(packet)?.get()
    }
}
