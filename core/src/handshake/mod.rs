//! The three messages that agree keys and prove who holds them.
//!
//! These types compute and check. Giving a code only one try is the caller's duty, which
//! [`crate::Agent`] does.

mod code;
mod epoch;
mod hello;
mod initiator;
pub(crate) mod notice;
mod party;
mod profiles;
mod proposal;
mod reach;
mod responder;
mod schedule;
mod session;
mod verdict;

pub use code::PairingCode;
pub use epoch::Epoch;
pub use hello::{BondHello, CodeHello, GuestHello, KeyedHello};
pub use initiator::{Initiator, OpenedReply, Reply};
pub use party::{Host, Peer};
pub use profiles::Profiles;
pub use proposal::Proposal;
pub use reach::Reach;
pub use responder::Responder;
pub use session::Session;
pub use verdict::{BondTag, Claim, Round, Verdict, VerdictKeys};

use crate::crypto::{kdf, secret};
use crate::wire::codec;

/// Where the pre-shared key comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// SPAKE2 over a spoken code.
    Code,
    /// An invite's secret.
    Invite,
    /// A card's public token.
    Card,
    /// A bond's own secret.
    Bond,
}

codec!(enum Source { 0 => Code, 1 => Invite, 2 => Card, 3 => Bond });

secret! {
    /// Admits a handshake, and proves nothing about who is there.
    #[derive(Clone)]
    pub PreSharedKey
}

impl PreSharedKey {
    /// What a hello carries, masked, to say which key it uses.
    pub fn selector(&self) -> [u8; 16] {
        kdf(&[], self.0.bytes(), "selector").prefix()
    }

    /// What a verdict carries, sealed, to say which bond its sender holds.
    pub fn tag(&self) -> BondTag {
        kdf(&[], self.0.bytes(), "held").prefix()
    }
}
