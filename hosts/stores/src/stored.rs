//! An agent that is always as its store has it.

use std::time::{Duration, SystemTime};

use handfast::{
    Agent, Batch, ErrorCode, Notice, Output, Packet, Record, Seed, StoreKey, Timestamp,
};

use crate::{Error, Result, Store};

/// How often a call may lose a race before it fails with `store_conflict`.
const ATTEMPTS: u32 = 64;

/// An agent and its store. Each call is committed before it returns, and is made again on the
/// newer state if another process wrote first. What the commits release waits in
/// [`take_output`](Self::take_output).
pub struct StoredAgent<S> {
    store: S,
    key: StoreKey,
    agent: Agent,
    /// False while `agent` must be loaded again, as when the store may lack its changes.
    is_committed: bool,
    output: Output,
}

impl<S: Store> StoredAgent<S> {
    /// Stores a new agent, whose `Options::store_key` is `key`. A store that already holds one
    /// refuses with `store_conflict`.
    pub fn create(store: S, key: StoreKey, mut agent: Agent) -> Result<Self> {
        // Find a wrong key now, and not at the first load.
        let changes = agent.prepare()?.into_iter().flat_map(|batch| batch.changes);
        let records = changes.filter_map(|it| Some(Record { key: it.key, value: it.value? }));
        Agent::load(now(), seed(), key.clone(), records.collect())?;

        // The first call loads it again, since the caller's seed may not be live.
        Self::around(store, key, agent).committed().map(|it| Self { is_committed: false, ..it })
    }

    /// Loads the agent, and writes nothing. Refuses with `store_empty` if there is none.
    pub fn open(mut store: S, key: StoreKey) -> Result<Self> {
        let agent = Agent::load(now(), seed(), key.clone(), store.records()?)?;
        Ok(Self::around(store, key, agent))
    }

    /// As [`open`](Self::open), once, for a store that was put back from a backup.
    pub fn restore(mut store: S, key: StoreKey) -> Result<Self> {
        let agent = Agent::restore(now(), seed(), key.clone(), store.records()?)?;
        Self::around(store, key, agent).committed()
    }

    /// Makes a call with the system's time and commits it, even if the agent refuses it. `call` may
    /// run more than once, so it must change nothing but the agent.
    pub fn run<T>(
        &mut self,
        mut call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T>,
    ) -> Result<T> {
        let result = self.until_stored(|stored| {
            let result = call(&mut stored.agent, now());
            stored.commit(S::write).map(|()| result)
        });
        Ok(result??)
    }

    /// All that has been released and not yet taken. Its events come again after every load, in
    /// every process, until a call marks them as handled.
    pub fn take_output(&mut self) -> Output {
        Output { deadline: self.agent.deadline(), ..std::mem::take(&mut self.output) }
    }

    /// Only the packets, so that they can leave while the events wait to be claimed.
    pub fn take_packets(&mut self) -> Vec<Packet> {
        std::mem::take(&mut self.output.packets)
    }

    /// Takes the waiting events and marks them as handled, so that no other process gets them.
    /// A crash before you act on them loses them.
    pub fn claim_events(&mut self) -> Result<Vec<Notice>> {
        self.claim_events_with(|store, batch, _| store.write(batch))
    }

    /// As [`claim_events`](Self::claim_events), but `write` stores the batch. If it records the
    /// events in the same transaction, each takes effect exactly once, whatever crashes.
    ///
    /// Events that are never stored, such as `TaskStarted`, are only returned.
    pub fn claim_events_with(
        &mut self,
        mut write: impl FnMut(&mut S, &Batch, &[Notice]) -> Result<()>,
    ) -> Result<Vec<Notice>> {
        self.until_stored(|stored| {
            // A load releases its events only through a commit.
            stored.commit(S::write)?;
            let events =
                Vec::from_iter(stored.output.events.iter().filter(|it| it.stored).cloned());
            events.iter().try_for_each(|notice| stored.agent.mark_handled(notice.id))?;
            stored.commit(|store, batch| write(store, batch, &events))?;
            Ok(std::mem::take(&mut stored.output.events))
        })
    }

    /// The agent as the store has it now, for calls that only read.
    pub fn agent(&mut self) -> Result<&Agent> {
        self.catch_up()?;
        Ok(&self.agent)
    }

    /// The store, to read the audit log from.
    pub fn store(&mut self) -> &mut S {
        &mut self.store
    }

    fn around(store: S, key: StoreKey, agent: Agent) -> Self {
        Self { store, key, agent, is_committed: true, output: Output::default() }
    }

    fn committed(mut self) -> Result<Self> {
        self.commit(S::write).map(|()| self)
    }

    fn until_stored<T>(&mut self, mut step: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        for attempt in 0..ATTEMPTS {
            self.catch_up()?;
            // If the step fails or panics, the next call loads again.
            self.is_committed = false;
            match step(self) {
                Err(error) if error.is_conflict() => back_off(attempt)?,
                result => return result.inspect(|_| self.is_committed = true),
            }
        }
        Err(ErrorCode::STORE_CONFLICT.because("other processes wrote first every time").into())
    }

    /// Reloads first if another process has written. A read-only call commits nothing, so it would
    /// never notice the conflict.
    fn catch_up(&mut self) -> Result<()> {
        if !self.is_committed || self.store.revision()? != self.agent.revision() {
            self.agent = Agent::load(now(), seed(), self.key.clone(), self.store.records()?)?;
            self.is_committed = true;
            // The load repeats those that nobody has handled.
            self.output.events.retain(|notice| !notice.stored);
        }
        Ok(())
    }

    fn commit(&mut self, write: impl FnOnce(&mut S, &Batch) -> Result<()>) -> Result<()> {
        let output = self.agent.commit(|batch| write(&mut self.store, batch))?;
        self.output.packets.extend(output.packets);
        self.output.events.extend(output.events);
        self.output.prompts.extend(output.prompts);
        Ok(())
    }
}

/// A [live](Seed::live) seed from the system, for a new agent or artifact.
///
/// # Panics
///
/// If the system gives no randomness, now or when the seed is used.
pub fn seed() -> Seed {
    Seed::live(|bytes| getrandom::fill(bytes).expect("the system's randomness"), SystemTime::now)
}

/// After `store_conflict`, waits a random time that doubles with each attempt up to 128 ms, so that
/// two losers do not meet again.
pub fn back_off(attempt: u32) -> Result<()> {
    let micros = getrandom::u64().map_err(Error::backend)? % (500 << attempt.min(8));
    std::thread::sleep(Duration::from_micros(micros));
    Ok(())
}

fn now() -> Timestamp {
    SystemTime::now().into()
}
