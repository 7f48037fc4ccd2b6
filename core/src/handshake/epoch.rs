//! An epoch's keys, from a handshake or from the epoch before.

use super::session::Side;
use crate::crypto::{Secret, kdf};
use crate::envelope::{Opener, Sealer};
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader};

/// Set in the stored byte that holds `began_here`, if the rollover's fields follow it.
const CAN_ROLL_OVER: u8 = 2;

/// The keys for envelopes in both directions.
#[derive(Debug)]
pub struct Epoch {
    /// For what this side sends.
    pub sealer: Sealer,
    /// For what it receives.
    pub opener: Opener,
    /// Whether this side sent the hello or the offer.
    pub began_here: bool,
    /// How many rollovers lie between it and a handshake.
    pub(crate) rollovers: u64,
    rollover_secret: Secret,
}

impl Epoch {
    pub(super) fn derive(side: Side, rollovers: u64, key: impl Fn(&str) -> Secret) -> Self {
        let [own_handle, peer_handle] = side.pair("epoch", &key);
        let [own, peer] = side.pair("chain", &key);
        Self {
            sealer: Sealer::new(own_handle.prefix(), own),
            opener: Opener::new(peer_handle.prefix(), peer),
            began_here: side == Side::Initiator,
            rollovers,
            rollover_secret: key("rollover"),
        }
    }

    /// The epoch that follows this one by a rollover.
    pub(crate) fn child(&self, kem_secret: &Secret, offered_here: bool) -> Self {
        let side = if offered_here { Side::Initiator } else { Side::Responder };
        Self::derive(side, self.rollovers.saturating_add(1), |label| {
            kdf(self.rollover_secret.bytes(), kem_secret.bytes(), label)
        })
    }
}

impl Codec for Epoch {
    fn put(&self, out: &mut Vec<u8>) {
        self.sealer.put(out);
        self.opener.put(out);
        (CAN_ROLL_OVER | u8::from(self.began_here), self.rollovers).put(out);
        self.rollover_secret.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let ((sealer, opener), flags): (_, u8) = reader.get()?;
        ensure(flags <= CAN_ROLL_OVER | 1, ErrorCode::MALFORMED)?;
        // An epoch of wire version 1 is read only to be ended.
        let (rollovers, rollover_secret) =
            if flags < CAN_ROLL_OVER { (0, Secret::new([0; 32])) } else { reader.get()? };
        Ok(Self { sealer, opener, began_here: flags & 1 == 1, rollovers, rollover_secret })
    }
}
