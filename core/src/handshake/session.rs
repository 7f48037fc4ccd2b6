//! What a finished handshake yields.

use super::schedule::Schedule;
use super::{Epoch, Peer, PreSharedKey, Profiles, Proposal, VerdictKeys};
use crate::crypto::{Digest, Secret};
use crate::envelope::Mask;
use crate::identity::Commitment;

/// A finished handshake.
pub struct Session {
    /// Who is there.
    pub peer: Peer,
    /// Their commitment to a recovery phrase, if they have one.
    pub commitment: Option<Commitment>,
    /// What both sides speak.
    pub profiles: Profiles,
    /// What the initiator asked for.
    pub proposal: Proposal,
    /// The same on both sides if they saw the same handshake.
    pub fingerprint: Digest,
    /// In a bond, the peer's header mask.
    pub mask: Option<Mask>,
    pub(super) role: Side,
    pub(super) schedule: Schedule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Initiator,
    Responder,
}

impl Side {
    /// The key for what this side sends, then for what the peer sends.
    pub fn pair(self, label: &str, key: impl Fn(&str) -> Secret) -> [Secret; 2] {
        let sides = if self == Self::Initiator { [" i", " r"] } else { [" r", " i"] };
        sides.map(|side| key(&[label, side].concat()))
    }
}

impl Session {
    /// The epoch that it starts. Take it once.
    pub fn epoch(&self) -> Epoch {
        Epoch::derive(self.role, 0, |label| self.schedule.session_key(label))
    }

    /// At first contact, the keys for saying whether the person approved.
    pub fn verdict_keys(&self) -> VerdictKeys {
        let handles = self.pair("verdict handle").map(|handle| handle.prefix());
        VerdictKeys::new(self.pair("verdict"), handles, self.fingerprint)
    }

    /// At first contact, what will admit the bond's later handshakes.
    pub fn bond_secret(&self) -> PreSharedKey {
        PreSharedKey(self.schedule.session_key("bond"))
    }

    fn pair(&self, label: &str) -> [Secret; 2] {
        self.role.pair(label, |label| self.schedule.session_key(label))
    }
}
