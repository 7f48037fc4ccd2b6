//! What a finished handshake yields.

use super::schedule::Schedule;
use super::{Peer, PreSharedKey, Profiles, Proposal, VerdictKeys};
use crate::crypto::{Digest, Secret};
use crate::envelope::{Opener, Sealer};
use crate::wire::codec;

/// A finished handshake.
pub struct Session {
    /// Who is there.
    pub peer: Peer,
    /// What both sides speak.
    pub profiles: Profiles,
    /// What the initiator asked for.
    pub proposal: Proposal,
    /// The same on both sides if they saw the same handshake.
    pub fingerprint: Digest,
    pub(super) role: Side,
    pub(super) schedule: Schedule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Initiator,
    Responder,
}

/// The keys for envelopes in both directions.
#[derive(Debug)]
pub struct Epoch {
    /// For what this side sends.
    pub sealer: Sealer,
    /// For what it receives.
    pub opener: Opener,
    /// Whether this side sent the hello.
    pub began_here: bool,
}

codec!(Epoch { sealer, opener, began_here });

impl Session {
    /// The epoch that it starts. Take it once.
    pub fn epoch(&self) -> Epoch {
        let ([own_handle, peer_handle], [own, peer]) = (self.pair("epoch"), self.pair("chain"));
        Epoch {
            sealer: Sealer::new(own_handle.prefix(), own),
            opener: Opener::new(peer_handle.prefix(), peer),
            began_here: self.role == Side::Initiator,
        }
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

    /// The key for what this side sends, then for what the peer sends.
    fn pair(&self, label: &str) -> [Secret; 2] {
        let sides = if self.role == Side::Initiator { [" i", " r"] } else { [" r", " i"] };
        sides.map(|side| self.schedule.session_key(&[label, side].concat()))
    }
}
