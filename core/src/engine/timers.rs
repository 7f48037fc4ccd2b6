//! What is due when.

use crate::crypto::{Map, Random};
use crate::sorted::SortedSet;
use crate::time::Timestamp;

/// Each has one deadline at most, and its owner works out what is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Timer {
    Gate,
    Pairings,
    /// The deadline of the negotiation in this place.
    Negotiation(u32),
    Delegation,
    /// The end of the wait of a frame of HTTP.
    Bridge,
    Files,
    OwnLeaf,
    /// The end of the day in which hellos carry the deposit token.
    DepositToken,
    /// The end of either leaf under this bond's epochs.
    Epochs(u32),
    PairingResends,
    Resends(u32),
}

type Due = (Timestamp, Timer);

pub(crate) struct Timers {
    due: Map<Timer, Timestamp>,
    /// Every call serves these, so that nothing expired is ever used.
    expiries: SortedSet<Due>,
    /// Only `tick` serves these, so that a host can read its mail first.
    resends: SortedSet<Due>,
}

impl Timers {
    pub fn new(random: &mut Random) -> Self {
        Self { due: random.map(), expiries: SortedSet::new(), resends: SortedSet::new() }
    }

    pub fn set(&mut self, timer: Timer, due: Option<Timestamp>) {
        let old = match due {
            Some(due) => self.due.insert(timer, due),
            None => self.due.remove(&timer),
        };
        if old != due {
            let is_resend = matches!(timer, Timer::PairingResends | Timer::Resends(_));
            let queue = if is_resend { &mut self.resends } else { &mut self.expiries };
            if let Some(old) = old {
                queue.remove(&(old, timer));
            }
            queue.extend(due.map(|due| (due, timer)));
        }
    }

    pub fn deadline(&self) -> Option<Timestamp> {
        self.expiries.first().into_iter().chain(self.resends.first()).map(|(due, _)| *due).min()
    }

    pub fn take_expiry(&mut self, now: Timestamp) -> Option<Due> {
        self.take(*self.expiries.first()?, now)
    }

    pub fn take_resend(&mut self, now: Timestamp) -> Option<Due> {
        self.take(*self.resends.first()?, now)
    }

    fn take(&mut self, (due, timer): Due, now: Timestamp) -> Option<Due> {
        (due <= now).then(|| {
            self.set(timer, None);
            (due, timer)
        })
    }
}
