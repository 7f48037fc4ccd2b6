//! Every limit, by the name that `--limit` gives it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use handfast::relay::RelayLimits;

/// Longer than any limit needs, and short enough to add to a clock.
const LONGEST: Duration = Duration::from_secs(100 * 365 * 86_400);

#[derive(Debug, Default)]
pub struct Limits {
    pub relay: RelayLimits,
    pub node: NodeLimits,
}

/// The limits of this process, as against those of the protocol. `docs/relay.md` explains each.
#[derive(Clone, Copy, Debug)]
pub struct NodeLimits {
    pub source_connections: u32,
    pub transfer_bytes: u64,
    pub source_transfer_bytes: u64,
    pub header_bytes: u32,
    pub idle: Duration,
    pub stall: Duration,
    pub slowest_body: u32,
    pub stop_grace: Duration,
    pub batch: u32,
    pub files_at_once: u32,
    pub database_bytes: u64,
    pub database_connections: u32,
    pub database_timeout: Duration,
    pub sweep_interval: Duration,
    pub certificate_check: Duration,
}

impl Default for NodeLimits {
    fn default() -> Self {
        Self {
            source_connections: 1024,
            transfer_bytes: 1 << 30,
            source_transfer_bytes: 128 << 20,
            header_bytes: 64 << 10,
            idle: Duration::from_secs(60),
            stall: Duration::from_secs(60),
            slowest_body: 64,
            stop_grace: Duration::from_secs(10),
            batch: 128,
            files_at_once: 8,
            database_bytes: 32 << 30,
            database_connections: 2,
            database_timeout: Duration::from_secs(15),
            sweep_interval: Duration::from_secs(60),
            certificate_check: Duration::from_secs(10),
        }
    }
}

enum Slot<'a> {
    Count(&'a mut u32),
    /// A count of things that the relay cannot do without.
    Positive(&'a mut u32),
    Size(&'a mut u32),
    Bytes(&'a mut u64),
    Time(&'a mut Duration),
}

impl Limits {
    /// Takes `NAME=VALUE`.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        let (name, value) = setting.split_once('=').context("write --limit NAME=VALUE")?;
        let name = name.trim().to_ascii_lowercase().replace('_', "-");
        let slot = self.slots().into_iter().find(|slot| slot.0 == name);
        let (_, slot) = slot
            .with_context(|| format!("there is no limit named {name}; --show-limits lists them"))?;
        slot.set(value.trim()).with_context(|| format!("cannot set {name} to {value}"))
    }

    /// A line for each, as `set` takes it.
    pub fn listing(&mut self) -> String {
        self.slots().iter().map(|(name, slot)| format!("{name}={}\n", slot.show())).collect()
    }

    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        use Slot::{Bytes, Count, Positive, Size, Time};
        let Self { relay, node } = self;
        vec![
            ("mailboxes", Count(&mut relay.relay.count)),
            ("relay-bytes", Bytes(&mut relay.relay.bytes)),
            ("contact-packets", Count(&mut relay.contacts.count)),
            ("contact-bytes", Bytes(&mut relay.contacts.bytes)),
            ("guest-packets", Count(&mut relay.guests.count)),
            ("guest-bytes", Bytes(&mut relay.guests.bytes)),
            ("artifacts", Count(&mut relay.artifacts.count)),
            ("artifact-bytes", Bytes(&mut relay.artifacts.bytes)),
            ("artifact-size", Size(&mut relay.artifact_size)),
            ("retention", Time(&mut relay.retention)),
            ("poll-wait", Time(&mut relay.poll_wait)),
            ("guests-burst", Positive(&mut relay.guest_budget.burst)),
            ("guests-refill", Time(&mut relay.guest_budget.refill)),
            ("owner-burst", Positive(&mut relay.owner_budget.burst)),
            ("owner-refill", Time(&mut relay.owner_budget.refill)),
            ("openings-burst", Positive(&mut relay.opening_budget.burst)),
            ("openings-refill", Time(&mut relay.opening_budget.refill)),
            ("visits-burst", Positive(&mut relay.visit_budget.burst)),
            ("visits-refill", Time(&mut relay.visit_budget.refill)),
            ("misses-burst", Positive(&mut relay.miss_budget.burst)),
            ("misses-refill", Time(&mut relay.miss_budget.refill)),
            ("budgets-in-memory", Positive(&mut relay.budgets_in_memory)),
            ("chains-in-memory", Positive(&mut relay.chains_in_memory)),
            ("source-connections", Positive(&mut node.source_connections)),
            ("transfer-bytes", Bytes(&mut node.transfer_bytes)),
            ("source-transfer-bytes", Bytes(&mut node.source_transfer_bytes)),
            ("header-bytes", Size(&mut node.header_bytes)),
            ("idle", Time(&mut node.idle)),
            ("stall", Time(&mut node.stall)),
            ("slowest-body", Positive(&mut node.slowest_body)),
            ("stop-grace", Time(&mut node.stop_grace)),
            ("batch", Positive(&mut node.batch)),
            ("files-at-once", Positive(&mut node.files_at_once)),
            ("database-bytes", Bytes(&mut node.database_bytes)),
            ("database-connections", Positive(&mut node.database_connections)),
            ("database-timeout", Time(&mut node.database_timeout)),
            ("sweep-interval", Time(&mut node.sweep_interval)),
            ("certificate-check", Time(&mut node.certificate_check)),
        ]
    }
}

impl Slot<'_> {
    fn set(self, text: &str) -> Result<()> {
        let count = || text.parse().context("give a whole number, up to 4294967295");
        let bytes = || text.parse::<ByteSize>().ok().context("give a size, such as 64MiB");
        match self {
            Self::Count(slot) => *slot = count()?,
            Self::Positive(slot) => {
                *slot = count()?;
                ensure!(*slot > 0, "give at least 1");
            }
            Self::Size(slot) => *slot = bytes()?.0.try_into().context("give under 4GiB")?,
            Self::Bytes(slot) => *slot = bytes()?.0,
            Self::Time(slot) => {
                let time = humantime::parse_duration(&text.to_ascii_lowercase());
                *slot = time.context("give a time, such as 500ms, 30s, 5m or 7d")?;
                let usable = Duration::from_millis(1)..=LONGEST;
                ensure!(usable.contains(slot), "give from 1ms to 100 years");
            }
        }
        Ok(())
    }

    fn show(&self) -> String {
        match self {
            Self::Count(count) | Self::Positive(count) => count.to_string(),
            Self::Size(size) => exact_size((**size).into()),
            Self::Bytes(size) => exact_size(**size),
            Self::Time(time) => humantime::format_duration(**time).to_string().replace(' ', ""),
        }
    }
}

/// In the largest unit that needs no rounding.
fn exact_size(size: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    let fits = |(bits, _): &(u32, &str)| size > 0 && size.trailing_zeros() >= *bits;
    let (bits, unit) = units.into_iter().find(fits).unwrap_or((0, ""));
    format!("{}{unit}", size >> bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_limit_has_a_setting() {
        let mut limits = Limits::default();
        for (_, slot) in limits.slots() {
            let value = if matches!(slot, Slot::Time(_)) { "7777s" } else { "7777" };
            slot.set(value).unwrap();
        }
        let fields = format!("{limits:#?}");
        let unset = |line: &&str| line.contains(char::is_numeric) && !line.contains("7777");
        assert_eq!(fields.lines().filter(unset).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn the_manual_gives_every_limit_and_its_default() {
        let manual = include_str!("../../../docs/relay.md");
        for line in Limits::default().listing().lines() {
            assert!(manual.contains(&format!("`{line}`")), "docs/relay.md lacks `{line}`");
        }
    }

    #[test]
    fn a_listing_can_be_given_back_and_spelling_is_loose() {
        let mut limits = Limits::default();
        for setting in [" Relay_Bytes = 1.5 gib ", "RETENTION=36H", "artifact-size=1000"] {
            limits.set(setting).unwrap();
        }
        let RelayLimits { relay, retention, artifact_size, .. } = limits.relay;
        assert_eq!((relay.bytes, retention.as_secs(), artifact_size), (3 << 29, 129_600, 1000));
        let mut copy = Limits::default();
        limits.listing().lines().for_each(|line| copy.set(line).unwrap());
        assert_eq!(format!("{copy:?}"), format!("{limits:?}"));
    }

    #[test]
    fn a_wrong_setting_is_told_what_to_give() {
        for (setting, advice) in [
            ("retention", "write --limit NAME=VALUE"),
            ("retain=1d", "there is no limit named retain; --show-limits lists them"),
            ("retention=30", "cannot set retention to 30: give a time"),
            ("idle=0s", "give from 1ms to 100 years"),
            ("batch=0", "give at least 1"),
            ("mailboxes=-1", "give a whole number"),
            ("relay-bytes=lots", "give a size"),
            ("artifact-size=4GiB", "give under 4GiB"),
        ] {
            let error = format!("{:#}", Limits::default().set(setting).unwrap_err());
            assert!(error.contains(advice), "{error}");
        }
    }
}
