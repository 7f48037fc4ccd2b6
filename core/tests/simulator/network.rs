//! A relay that loses, repeats and delays packets.

use std::collections::BTreeMap;

use fastrand::Rng;
use handfast::Packet;

use super::story::{DAY, HOUR, SECOND};

/// Chances are in hundredths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub loss: u8,
    pub duplication: u8,
    pub delay: u8,
}

#[derive(Default)]
pub struct Network {
    pub faults: Faults,
    /// By time of arrival, then order of posting.
    flying: BTreeMap<(u64, u64), Packet>,
    posted: u64,
}

impl Network {
    pub fn post(&mut self, random: &mut Rng, time: u64, packet: Packet) {
        let Faults { loss, duplication, delay } = self.faults;
        for _ in 0..=u8::from(chance(random, duplication)) {
            if chance(random, loss) {
                continue;
            }
            let longest = random.choice([SECOND, SECOND, 30 * SECOND, HOUR, 3 * DAY]).unwrap();
            let late = if chance(random, delay) { random.u64(..longest) } else { 0 };
            self.posted += 1;
            self.flying.insert((time + 20 + late, self.posted), packet.clone());
        }
    }

    pub fn next_arrival(&self) -> Option<u64> {
        self.flying.keys().next().map(|(time, _)| *time)
    }

    pub fn arrived(&mut self, time: u64) -> Option<Packet> {
        self.flying.first_entry().filter(|first| first.key().0 <= time).map(|first| first.remove())
    }
}

pub fn chance(random: &mut Rng, hundredths: u8) -> bool {
    random.u8(..100) < hundredths
}
