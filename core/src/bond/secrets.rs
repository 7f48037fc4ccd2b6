//! Replacing a bond's secret after a theft.
//!
//! Each side draws the secret that the other is to call it with, so the two never have to agree on
//! one. Earlier secrets still admit a signed hello, because a backup knows no others.

use zeroize::Zeroizing;

use super::rekey::{Rekey, push_within};
use super::routes::{self, Route};
use super::transmit::Transmission;
use super::{Bond, Content, Keys};
use crate::crypto::{Purpose, kdf};
use crate::engine::Engine;
use crate::error::Result;
use crate::handshake::PreSharedKey;
use crate::stream::Room;
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

const MAX_ISSUED: usize = 8;

#[derive(Default, PartialEq)]
pub(super) struct LaterSecrets {
    /// For the peer to use, the oldest first.
    issued: Vec<PreSharedKey>,
    /// For this side to use.
    received: Option<PreSharedKey>,
}

codec!(LaterSecrets { issued, received });

/// Why a side sends a new secret.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SecretCause {
    Answer,
    /// The peer has called with an earlier one.
    Forgotten,
    Theft,
}

codec!(enum SecretCause { 0 => Answer, 1 => Forgotten, 2 => Theft });

impl Rekey {
    pub fn later_secrets(&self) -> impl Iterator<Item = &PreSharedKey> {
        self.secrets.iter().flat_map(|later| later.issued.iter().chain(&later.received))
    }

    pub fn has_too_many_secrets(&self) -> bool {
        self.secrets.as_ref().is_some_and(|later| later.issued.len() > MAX_ISSUED)
    }

    fn later(&mut self) -> &mut LaterSecrets {
        self.secrets.get_or_insert_default()
    }
}

impl Bond {
    /// Goes back to the first secret until the peer answers, since a thief may have planted others.
    pub fn replace_stolen_secret(&mut self, engine: &mut Engine) {
        self.change_rekey(engine, |rekey| {
            rekey.secrets.iter_mut().for_each(|it| it.received = None)
        });
        self.issue_secret(engine, SecretCause::Theft);
        self.settle(engine);
    }

    pub(super) fn on_secret(
        &mut self,
        engine: &mut Engine,
        cause: SecretCause,
        body: &[u8],
    ) -> Result<()> {
        let secret = self.keys()?.later_secret(&Zeroizing::new(Codec::from_wire(body)?));
        self.change_rekey(engine, |rekey| rekey.later().received = Some(secret));
        if cause != SecretCause::Answer || self.latest_issued().is_none() {
            self.issue_secret(engine, SecretCause::Answer);
        }
        if cause == SecretCause::Theft {
            engine.retire_deposit_token();
        }
        Ok(())
    }

    /// A peer that calls with anything but the latest secret has lost it, and may have lost its own.
    pub(super) fn catch_up_on_secrets(&mut self, engine: &mut Engine, used: Route) {
        let is_asking = |content| match Content::split(content) {
            Ok((Content::Secret { cause }, _)) => cause != SecretCause::Answer,
            _ => false,
        };
        if self.latest_issued().is_some_and(|latest| latest.selector() != used)
            && !self.unacknowledged().any(is_asking)
        {
            self.issue_secret(engine, SecretCause::Forgotten);
        }
    }

    pub(super) fn secret_for_hello<'a>(
        &'a self,
        now: Timestamp,
        keys: &'a Keys,
    ) -> &'a PreSharedKey {
        let received = self.rekey.secrets.as_ref().and_then(|later| later.received.as_ref());
        received.filter(|_| !self.is_calling_a_backup(now)).unwrap_or(&keys.secret)
    }

    pub(super) fn secret_named(&self, selector: Route) -> Option<&PreSharedKey> {
        self.secrets().find(|secret| secret.selector() == selector)
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &PreSharedKey> {
        self.relation.keys.iter().map(|keys| &keys.secret).chain(self.rekey.later_secrets())
    }

    /// Says whether there were any.
    pub(super) fn erase_keys(&mut self, engine: &mut Engine) -> bool {
        self.change_rekey(engine, |rekey| rekey.secrets = None);
        let Some(keys) = self.relation.keys.take() else { return false };
        routes::close(engine, keys.secret.selector());
        true
    }

    fn latest_issued(&self) -> Option<&PreSharedKey> {
        self.rekey.secrets.as_ref()?.issued.last()
    }

    /// With no room in the outbox, the peer's next hello makes up for it.
    fn issue_secret(&mut self, engine: &mut Engine, cause: SecretCause) {
        let Ok(keys) = self.keys() else { return };
        let drawn = Zeroizing::new(engine.random.draw(Purpose::Key));
        let secret = keys.later_secret(&drawn);
        self.change_rekey(engine, |rekey| {
            push_within(&mut rekey.later().issued, secret, MAX_ISSUED)
        });
        if self.traffic.outbox.check_room(Room::Reserve, drawn.len()).is_ok() {
            self.push(engine, Content::Secret { cause }.with(&*drawn));
            self.transmit(engine, Transmission::Message(self.traffic.outbox.len() - 1));
        }
    }
}

impl Keys {
    /// Mixed with the first, so that a peer cannot choose another bond's.
    fn later_secret(&self, drawn: &[u8; 32]) -> PreSharedKey {
        PreSharedKey(kdf(self.secret.0.bytes(), drawn, "later secret"))
    }
}
