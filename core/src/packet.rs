//! What every packet starts with, and where it goes.

use std::fmt;
use std::str::FromStr;

use crate::crypto::Digest;
use crate::error::{Error, ErrorCode, Result, ensure, within};
use crate::identity::Address;
use crate::wire::{Reader, codec};

pub(crate) const VERSION: u8 = 2;
/// Nothing speaks it. Its packets are only carried and recognised, to say who must upgrade.
const FORMER_VERSION: u8 = 1;
pub(crate) const MAX_ENVELOPE: usize = (1 << 20) + (1 << 16);
pub(crate) const MAX_OTHER: usize = 1 << 14;

/// Bytes for your program to send, and where to send them. They are safe to show a relay.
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
        /// The token that shows their relay that the sender is a contact. Without one, the packet
        /// falls under the relay's smaller limits for guests.
        token: Option<DepositToken>,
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

/// The token that a contact shows to leave packets in a mailbox. All of the owner's contacts have
/// the same one, so it does not tell the relay who is sending. `Display` gives it in hex and
/// `Debug` hides it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DepositToken([u8; 16]);

codec!(DepositToken(_));

impl DepositToken {
    pub(crate) fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// What a relay keeps, to recognise the token by.
    pub fn digest(&self) -> Digest {
        Digest::of_parts(&[b"handfast/1 deposit", &self.0])
    }
}

impl FromStr for DepositToken {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut bytes = [0; 16];
        crate::id::parse_hex(text, &mut bytes).map(|()| Self(bytes))
    }
}

impl fmt::Display for DepositToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for DepositToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DepositToken(<secret>)")
    }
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
        Self::in_version(VERSION, packet)
    }

    /// The kind of a packet that passes those checks but for being of the former version.
    pub fn of_outdated(packet: &[u8]) -> Option<Self> {
        Self::in_version(FORMER_VERSION, packet).ok()
    }

    fn in_version(expected: u8, packet: &[u8]) -> Result<Self> {
        let &[version, kind] = Reader::new(packet).array()?;
        ensure(version == expected, ErrorCode::UNSUPPORTED_VERSION)?;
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
