//! Routine rekeying: one key exchange that rides in every frame until it is done, so that a relay
//! cannot stop it and pass the mail.

use super::Bond;
use super::epochs::Rank;
use crate::crypto::{Purpose, kem};
use crate::engine::Engine;
use crate::envelope::Handle;
use crate::error::Result;
use crate::handshake::Epoch;
use crate::store::Kind;
use crate::stream::Rider;
use crate::wire::codec;

/// This side's part, which lasts while `parent` is the sending epoch.
pub(super) struct Rollover {
    parent: Handle,
    part: Part,
}

codec!(Rollover { parent, part });

enum Part {
    Offer { key: kem::PrivateKey, public: kem::PublicKey },
    Answer { ciphertext: kem::Ciphertext },
}

codec!(enum Part { 0 => Offer { key, public }, 1 => Answer { ciphertext } });

/// What a rider leads to, worked out before its envelope is accepted.
pub(super) struct NextEpoch {
    rank: Rank,
    keys: Epoch,
    answer: Option<Box<Rollover>>,
}

impl Rollover {
    pub fn rider(&self) -> Rider<'_> {
        match &self.part {
            Part::Offer { public, .. } => Rider::Offer(public),
            Part::Answer { ciphertext } => Rider::Answer(ciphertext),
        }
    }
}

impl Bond {
    pub(super) fn offer_if_worn(&mut self, engine: &mut Engine) {
        if let (None, Some(parent)) = (&self.rollover, self.traffic.epochs.worn(engine.now)) {
            let key = kem::PrivateKey::new(engine.random.secret(Purpose::Handshake));
            let part = Part::Offer { public: key.public_key(), key };
            self.start_rollover(engine, Box::new(Rollover { parent, part }));
        }
    }

    /// Reads a rider that came on the epoch `handle`. None if it is stale, or loses a crossing.
    pub(super) fn read_rider(
        &self,
        engine: &mut Engine,
        handle: Handle,
        rider: Rider<'_>,
    ) -> Result<Option<NextEpoch>> {
        let Some(parent) = self.traffic.epochs.sending_if_heard(handle) else { return Ok(None) };
        let own = self.rollover.as_ref().filter(|own| own.parent == handle).map(|own| &own.part);
        let (secret, answer) = match (rider, own) {
            (Rider::Answer(ciphertext), Some(Part::Offer { key, .. })) => {
                (key.decapsulate(ciphertext), None)
            }
            (Rider::Answer(_), _) | (_, Some(Part::Answer { .. })) => return Ok(None),
            (Rider::Offer(_), Some(_)) if engine.root() < self.root() => return Ok(None),
            (Rider::Offer(key), _) => {
                let entropy = zeroize::Zeroizing::new(engine.random.draw(Purpose::Handshake));
                let (ciphertext, secret) = kem::encapsulate(key, &entropy)?;
                let part = Part::Answer { ciphertext };
                (secret, Some(Box::new(Rollover { parent: handle, part })))
            }
        };
        let keys = parent.keys.child(&secret, answer.is_none());
        Ok(Some(NextEpoch { rank: parent.rank, keys, answer }))
    }

    pub(super) fn roll_over(&mut self, engine: &mut Engine, next: NextEpoch) {
        self.traffic.epochs.insert(engine, self.number, next.rank, next.keys);
        next.answer.into_iter().for_each(|answer| self.start_rollover(engine, answer));
        self.traffic.acks.hurry();
    }

    /// Follows any change to the epochs.
    pub(super) fn drop_stale_rollover(&mut self, engine: &mut Engine) {
        let epochs = &mut self.traffic.epochs;
        let is_stale = |own: &mut Box<Rollover>| {
            epochs.sending().is_none_or(|epoch| epoch.opener.handle() != own.parent)
        };
        if self.rollover.take_if(is_stale).is_some() {
            engine.delete(Kind::Rollover.numbered(self.number, 0));
        }
    }

    fn start_rollover(&mut self, engine: &mut Engine, rollover: Box<Rollover>) {
        engine.save(Kind::Rollover.numbered(self.number, 0), &rollover);
        self.rollover = Some(rollover);
    }
}
