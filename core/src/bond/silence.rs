//! Reporting, once, whatever has waited a day for the peer.

use super::Bond;
use crate::engine::Engine;
use crate::event::{Awaited, Event};
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

/// Two, since a relay can let messages through and drop handshakes, or the reverse.
#[derive(Default)]
pub(super) struct Watches {
    pub delivery: Option<Watch>,
    keys: Option<Watch>,
}

codec!(Watches { delivery, keys });

#[derive(Clone, Copy)]
pub(super) struct Watch {
    since: Timestamp,
    is_reported: bool,
}

codec!(Watch { since, is_reported });

impl Watches {
    pub fn due(&self) -> Option<Timestamp> {
        let running = self.delivery.iter().chain(&self.keys).filter(|watch| !watch.is_reported);
        running.map(|watch| watch.since + DAY).min()
    }

    /// When the longer of the two waits began.
    pub fn since(&self) -> Option<Timestamp> {
        self.delivery.iter().chain(&self.keys).map(|watch| watch.since).min()
    }

    pub fn keys_awaited_since(&self) -> Option<Timestamp> {
        self.keys.map(|watch| watch.since)
    }

    /// A report that a wrong clock caused must not use up the real one. Says if anything changed.
    pub fn rewind(&mut self, now: Timestamp) -> bool {
        let mut is_cut = false;
        for watch in self.delivery.iter_mut().chain(&mut self.keys) {
            if watch.since > now || (watch.is_reported && now < watch.since + DAY) {
                *watch = Watch { since: watch.since.min(now), is_reported: false };
                is_cut = true;
            }
        }
        is_cut
    }
}

impl Bond {
    /// Starts and stops the watches, to match what the bond now waits for.
    pub(super) fn watch(&mut self, now: Timestamp) {
        let awaits_keys = self.is_open() && (!self.relation.reached || self.rekey.is_awaited());
        let awaits_delivery = !self.traffic.outbox.is_empty();
        let Watches { delivery, keys } = &mut self.traffic.watches;
        for (watch, is_waiting) in [(delivery, awaits_delivery), (keys, awaits_keys)] {
            *watch = is_waiting.then(|| watch.unwrap_or(Watch { since: now, is_reported: false }));
        }
    }

    pub(super) fn report_silence(&mut self, engine: &mut Engine) {
        let (peer, now) = (self.root(), engine.now);
        let of_keys = match (&self.upgrade, self.relation.reached) {
            (Some(_), _) => Awaited::Upgrade,
            (None, false) => Awaited::Confirmation,
            (None, true) => Awaited::Keys,
        };
        let Watches { delivery, keys } = &mut self.traffic.watches;
        for (watch, awaited) in [(delivery, Awaited::Delivery), (keys, of_keys)] {
            if let Some(Watch { since, is_reported: is_reported @ false }) = watch
                && *since + DAY <= now
            {
                *is_reported = true;
                engine.emit(Event::Silent { peer, awaited, since: *since });
            }
        }
    }
}
