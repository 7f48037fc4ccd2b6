//! An agent that is always as its store has it.

use std::time::{Duration, SystemTime};

use handfast::{Agent, Batch, ErrorCode, Event, Notice, Output, Record, Seed, StoreKey, Timestamp};

use crate::{Error, Result, Store};

/// How often a call may lose a race before it fails with `store_conflict`.
const ATTEMPTS: u32 = 64;

type Load = fn(Timestamp, Seed, StoreKey, Vec<Record>) -> handfast::Result<Agent>;

/// An agent and its store. Each call is committed before it returns, and is made again on the
/// newer state if another process wrote first. What the commits release waits in
/// [`take_output`](Self::take_output).
pub struct StoredAgent<S> {
    store: S,
    key: StoreKey,
    agent: Agent,
    /// The revision that `agent` is at, or none while it holds changes that are not stored.
    revision: Option<u64>,
    output: Output,
}

impl<S: Store> StoredAgent<S> {
    /// Stores a new agent, whose `Options::store_key` is `key`. A store that already holds one
    /// refuses with `store_conflict`.
    pub fn create(store: S, key: StoreKey, mut agent: Agent) -> Result<Self> {
        // Find a wrong key now, and not at the first load.
        let changes = agent.prepare()?.into_iter().flat_map(|batch| batch.changes);
        let records = changes.filter_map(|it| Some(Record { key: it.key, value: it.value? }));
        Agent::load(now(), seed()?, key.clone(), records.collect())?;

        let mut stored = Self { store, key, agent, revision: None, output: Output::default() };
        stored.commit(0, S::write)?;
        Ok(stored)
    }

    /// Loads the agent, and writes nothing. Refuses with `store_empty` if there is none.
    pub fn open(store: S, key: StoreKey) -> Result<Self> {
        Self::start(store, key, Agent::load)
    }

    /// As [`open`](Self::open), once, for a store that was put back from a backup.
    pub fn restore(store: S, key: StoreKey) -> Result<Self> {
        let mut stored = Self::start(store, key, Agent::restore)?;
        let revision = stored.revision.take().unwrap_or_default();
        stored.commit(revision, S::write)?;
        Ok(stored)
    }

    /// Makes a call with the system's time and commits it, even if the agent refuses it. `call` may
    /// run more than once, so it must change nothing but the agent.
    pub fn run<T>(
        &mut self,
        mut call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T>,
    ) -> Result<T> {
        let result = self.until_stored(|stored, revision| {
            let result = call(&mut stored.agent, now());
            stored.commit(revision, S::write).map(|()| result)
        });
        Ok(result??)
    }

    /// All that has been released and not yet taken. Its events come again after every load, in
    /// every process, until a call marks them as handled.
    pub fn take_output(&mut self) -> Output {
        Output { deadline: self.agent.deadline(), ..std::mem::take(&mut self.output) }
    }

    /// Takes the waiting events and marks them as handled, so that no other process gets them.
    /// A crash before you act on them loses them.
    pub fn claim_events(&mut self) -> Result<Vec<Notice>> {
        self.claim_events_with(|store, batch, _| store.write(batch))
    }

    /// As [`claim_events`](Self::claim_events), but `write` stores the batch. If it records the
    /// events in the same transaction, each takes effect exactly once, whatever crashes.
    ///
    /// `TaskStarted` and `RequestAdmitted` are never stored, so they are only returned.
    pub fn claim_events_with(
        &mut self,
        mut write: impl FnMut(&mut S, &Batch, &[Notice]) -> Result<()>,
    ) -> Result<Vec<Notice>> {
        self.until_stored(|stored, revision| {
            // A load releases its events only through a commit.
            stored.commit(revision, S::write)?;
            let events =
                Vec::from_iter(stored.output.events.iter().filter(|it| is_stored(it)).cloned());
            let revision = stored.revision.take().unwrap_or(revision);
            events.iter().try_for_each(|notice| stored.agent.mark_handled(notice.id))?;
            stored.commit(revision, |store, batch| write(store, batch, &events))?;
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

    fn start(mut store: S, key: StoreKey, load: Load) -> Result<Self> {
        let (revision, agent) = read(&mut store, &key, load)?;
        Ok(Self { store, key, agent, revision: Some(revision), output: Output::default() })
    }

    fn until_stored<T>(&mut self, mut step: impl FnMut(&mut Self, u64) -> Result<T>) -> Result<T> {
        for attempt in 0..ATTEMPTS {
            let revision = self.catch_up()?;
            // If the step fails or panics before its commit, the next call loads again.
            self.revision = None;
            match step(self, revision) {
                Err(error) if error.is_conflict() => back_off(attempt)?,
                result => return result,
            }
        }
        Err(ErrorCode::STORE_CONFLICT.because("other processes wrote first every time").into())
    }

    /// A call that changes nothing has no batch to lose with, so it must not start out of date.
    fn catch_up(&mut self) -> Result<u64> {
        let stored = self.store.revision()?;
        if self.revision == Some(stored) {
            return Ok(stored);
        }
        let (revision, agent) = read(&mut self.store, &self.key, Agent::load)?;
        (self.revision, self.agent) = (Some(revision), agent);
        // The load repeats those that nobody has handled.
        self.output.events.retain(|notice| !is_stored(notice));
        Ok(revision)
    }

    fn commit(
        &mut self,
        mut revision: u64,
        write: impl FnOnce(&mut S, &Batch) -> Result<()>,
    ) -> Result<()> {
        let output = self.agent.commit(|batch| {
            revision = batch.revision;
            write(&mut self.store, batch)
        })?;
        self.revision = Some(revision);
        self.output.packets.extend(output.packets);
        self.output.events.extend(output.events);
        self.output.prompts.extend(output.prompts);
        Ok(())
    }
}

/// The revision is read first, so a write between the two reads costs only another load.
fn read(store: &mut impl Store, key: &StoreKey, load: Load) -> Result<(u64, Agent)> {
    let (revision, records) = (store.revision()?, store.records()?);
    Ok((revision, load(now(), seed()?, key.clone(), records)?))
}

/// The others come once, to the process whose commit won.
fn is_stored(notice: &Notice) -> bool {
    !matches!(notice.event, Event::TaskStarted { .. } | Event::RequestAdmitted { .. })
}

fn seed() -> Result<Seed> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(Error::backend)?;
    Ok(seed.into())
}

/// Waits a random time that doubles up to 128 ms, so that two losers do not meet again.
fn back_off(attempt: u32) -> Result<()> {
    let micros = getrandom::u64().map_err(Error::backend)? % (500 << attempt.min(8));
    std::thread::sleep(Duration::from_micros(micros));
    Ok(())
}

fn now() -> Timestamp {
    SystemTime::now().into()
}
