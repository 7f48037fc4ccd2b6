//! Where randomness comes from: a seed, and the host's source of more.

use std::time::{Duration, SystemTime};

use super::Secret;

/// The randomness that an agent or an artifact starts from.
///
/// Make it with [`Seed::live`]. A seed made from 32 bytes gives the same values every time, which
/// suits tests; two copies of a process would share all of them.
#[derive(Debug)]
pub struct Seed {
    pub(crate) secret: Secret,
    pub(crate) source: Option<EntropySource>,
}

impl Seed {
    /// A seed that keeps taking fresh bytes as it is used, so that copies of a process, made by
    /// `fork` or from a snapshot, share no new secret, nonce or id.
    ///
    /// `fill` is the system's secure generator, and must not return if that fails. `clock` is the
    /// finest that the system has. It only spares `fill` a call between draws that are too close
    /// together for the process to have been copied.
    ///
    /// ```
    /// use std::time::SystemTime;
    ///
    /// let seed = handfast::Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now);
    /// ```
    pub fn live(fill: fn(&mut [u8]), clock: fn() -> SystemTime) -> Self {
        let mut secret = Secret::new([0; 32]);
        fill(secret.bytes_mut());
        Self { secret, source: Some(EntropySource { fill, clock, burst: None }) }
    }
}

impl From<[u8; 32]> for Seed {
    fn from(bytes: [u8; 32]) -> Self {
        Self { secret: Secret::new(bytes), source: None }
    }
}

/// No process is copied and running again this soon.
const QUICKER_THAN_A_COPY: Duration = Duration::from_micros(20);
/// A snapshot may stop the clock with the process, and so leave no pause to see.
const LONGEST_BURST: Duration = Duration::from_micros(200);

/// The host's generator. Whatever derives values from a live seed keeps a copy of its own.
#[derive(Clone, Debug)]
pub(crate) struct EntropySource {
    fill: fn(&mut [u8]),
    clock: fn() -> SystemTime,
    burst: Option<Burst>,
}

/// Uses of the source that follow each other too closely for a copy to come between.
#[derive(Clone, Debug)]
struct Burst {
    latest: SystemTime,
    ends: SystemTime,
}

impl EntropySource {
    /// XORs fresh bytes into `state`, of at most 32 bytes, if the process could have been copied
    /// since it last did. Says whether it did.
    pub fn stir(&mut self, state: &mut [u8]) -> bool {
        let now = (self.clock)();
        // A clock that stands still or steps back proves nothing.
        if let Some(Burst { latest, ends }) = &mut self.burst
            && now < *ends
            && now.duration_since(*latest).is_ok_and(|it| !it.is_zero() && it < QUICKER_THAN_A_COPY)
        {
            *latest = now;
            return false;
        }
        self.burst = now.checked_add(LONGEST_BURST).map(|ends| Burst { latest: now, ends });
        let mut fresh = zeroize::Zeroizing::new([0; 32]);
        (self.fill)(&mut *fresh);
        xor(state, &*fresh);
        // Copies then part even if a snapshot holds the system's generator too.
        let since_1970 = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        xor(state, &since_1970.as_nanos().to_le_bytes());
        true
    }
}

fn xor(state: &mut [u8], with: &[u8]) {
    state.iter_mut().zip(with).for_each(|(byte, other)| *byte ^= other);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(micros: u64) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_micros(micros)
    }

    /// In a burst that began at 0.
    fn stirred(latest: SystemTime, clock: fn() -> SystemTime) -> [u8; 32] {
        let burst = Some(Burst { latest, ends: at(0) + LONGEST_BURST });
        let mut source = EntropySource { fill: |bytes| bytes.fill(1), clock, burst };
        let mut state = [0; 32];
        assert_eq!(source.stir(&mut state), state != [0; 32]);
        state
    }

    #[test]
    fn only_a_use_that_closely_follows_another_goes_without_a_stir() {
        assert_eq!(stirred(at(100), || at(119)), [0; 32]);
        for clock in [|| at(120), || at(100), || at(99)] {
            assert_ne!(stirred(at(100), clock), [0; 32]);
        }
    }

    #[test]
    fn a_burst_with_no_pause_is_stirred_all_the_same() {
        assert_eq!(stirred(at(198), || at(199)), [0; 32]);
        assert_ne!(stirred(at(199), || at(200)), [0; 32]);
    }

    #[test]
    fn copies_part_even_if_the_systems_generator_was_copied_too() {
        assert_ne!(stirred(at(0), || at(500)), stirred(at(0), || at(501)));
    }
}
