//! Warning the host that its own leaf is ending, or has not started.

use std::time::Duration;

use super::{Engine, Timer};
use crate::event::Event;
use crate::time::{DAY, Timestamp};

const NOTICE: Duration = DAY.saturating_mul(30);

impl Engine {
    /// Sets the timer for the leaf's next warning. One that a wrong clock caused must not use up
    /// the real one.
    pub fn watch_own_leaf(&mut self) {
        let (now, chain) = (self.now, &self.own.host.chain);
        let (start, end) = (chain.not_before(), chain.not_after().as_millis());
        let notice = Timestamp::from_millis(end.saturating_sub(NOTICE.as_millis() as u64));
        if self.own.warned_of_expiry && (start..notice).contains(&now) {
            self.own.warned_of_expiry = false;
            self.save_own();
        }
        let due = match (self.own.warned_of_expiry, now < start) {
            (false, is_early) => Some(if is_early { now } else { notice }),
            (true, is_early) => is_early.then_some(start),
        };
        self.timers.set(Timer::OwnLeaf, due);
    }

    pub fn warn_about_leaf(&mut self) {
        let chain = self.own.host.chain.clone();
        let warning = if self.now < chain.not_before() {
            (!self.own.warned_of_expiry).then(|| Event::LeafNotStarted { at: chain.not_before() })
        } else {
            let is_ending = self.now + NOTICE >= chain.not_after();
            is_ending.then(|| Event::LeafExpiring { at: chain.not_after() })
        };
        if let Some(warning) = warning {
            self.own.warned_of_expiry = true;
            self.save_own();
            self.emit(warning);
        }
        self.watch_own_leaf();
    }
}
