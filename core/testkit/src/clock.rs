//! A virtual clock and seeded randomness, one of each for every thread.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use handfast::Timestamp;

pub const SECOND: Duration = Duration::from_secs(1);
pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(3600);
pub const DAY: Duration = Duration::from_secs(86_400);
pub const START: Timestamp = Timestamp::from_secs(1_800_000_000);

thread_local! {
    static CLOCK: Cell<Timestamp> = const { Cell::new(START) };
    static RANDOM: RefCell<fastrand::Rng> = const { RefCell::new(fastrand::Rng::with_seed(1)) };
}

pub fn now() -> Timestamp {
    CLOCK.get()
}

pub fn set_clock(time: Timestamp) {
    CLOCK.set(time);
}

/// Puts the clock and the randomness back, as in a new thread.
pub fn start_afresh() {
    CLOCK.set(START);
    RANDOM.set(fastrand::Rng::with_seed(1));
}

pub fn wait(span: Duration) {
    set_clock(now() + span);
}

pub fn fresh<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    RANDOM.with_borrow_mut(|random| random.fill(&mut bytes));
    bytes.into()
}

/// How many seeds a property test tries, unless `HANDFAST_SEEDS` says otherwise.
pub fn seeds(default: u64) -> u64 {
    std::env::var("HANDFAST_SEEDS").map_or(default, |count| count.parse().unwrap())
}
