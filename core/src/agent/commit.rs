//! The commit: nothing leaves the agent until the host has stored what led to it.

use super::Agent;
use crate::error::{Error, Result};
use crate::event::Output;
use crate::store::Batch;

impl Agent {
    /// Hands the changes since the last commit to `write`, and once it succeeds releases the
    /// output. If it fails, nothing is released and the next commit offers the same batch.
    pub fn commit<E: From<Error>>(
        &mut self,
        write: impl FnOnce(&Batch) -> std::result::Result<(), E>,
    ) -> std::result::Result<Output, E> {
        let Some(batch) = self.engine.prepare()? else {
            return Ok(Output { deadline: self.deadline(), ..Output::default() });
        };
        let revision = batch.revision;
        write(batch)?;
        Ok(self.confirm(revision)?)
    }

    /// The batch to write, or none if nothing has happened. Until it is confirmed this gives the
    /// same batch, and further calls go into the next.
    pub fn prepare(&mut self) -> Result<Option<Batch>> {
        Ok(self.engine.prepare()?.cloned())
    }

    /// Says that the batch with this revision is stored, and releases its output. If the store was
    /// at another revision, do not confirm: drop this agent and load it again.
    pub fn confirm(&mut self, revision: u64) -> Result<Output> {
        self.engine.confirm(revision)
    }

    /// The output of an agent with no store. Its events count as handled.
    pub fn flush(&mut self) -> Result<Output> {
        self.engine.flush()
    }

    /// Lets the next batch drop an event from the store. Doing so twice is harmless.
    pub fn mark_handled(&mut self, id: u64) -> Result<()> {
        self.engine.mark_handled(id)
    }

    /// The revision that it was loaded at or last confirmed. A store at any other was written by
    /// another process. It is 0 with no store.
    pub fn revision(&self) -> u64 {
        self.engine.revision()
    }

    /// When to call `tick`.
    pub fn deadline(&self) -> Option<crate::time::Timestamp> {
        self.engine.timers.deadline()
    }
}
