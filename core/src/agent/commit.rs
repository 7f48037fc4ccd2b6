//! The commit: nothing leaves the agent until the host has stored what led to it.

use super::Agent;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Output;
use crate::store::{Batch, Journal, Kind};

/// A batch that the host has not confirmed, and the output that waits for it.
pub(super) struct Pending {
    batch: Batch,
    output: Output,
    next_event: u64,
}

impl Agent {
    /// Hands the changes since the last commit to `write`, and once it succeeds releases the
    /// output. If it fails, nothing is released and the next commit offers the same batch.
    pub fn commit<E: From<Error>>(
        &mut self,
        write: impl FnOnce(&Batch) -> std::result::Result<(), E>,
    ) -> std::result::Result<Output, E> {
        let Some(batch) = self.next_batch()? else {
            return Ok(Output { deadline: self.deadline(), ..Output::default() });
        };
        let revision = batch.revision;
        write(batch)?;
        Ok(self.confirm(revision)?)
    }

    /// The batch to write, or none if nothing has happened. Until it is confirmed this gives the
    /// same batch, and further calls go into the next.
    pub fn prepare(&mut self) -> Result<Option<Batch>> {
        Ok(self.next_batch()?.cloned())
    }

    /// Says that the batch with this revision is stored, and releases its output. If the store was
    /// at another revision, do not confirm: drop this agent and load it again.
    pub fn confirm(&mut self, revision: u64) -> Result<Output> {
        let pending = self.pending.take_if(|pending| pending.batch.revision == revision);
        let Pending { output, next_event, .. } = pending.ok_or(ErrorCode::WRONG_REVISION)?;
        self.engine.inbox.released = next_event;
        // Calls made since the batch was prepared need a commit of their own, so that is due now.
        let deadline = if self.has_news() { Some(self.engine.now) } else { self.deadline() };
        Ok(Output { deadline, ..output })
    }

    /// The output of an agent with no store. Its events count as handled.
    pub fn flush(&mut self) -> Result<Output> {
        ensure(self.engine.journal.is_none(), ErrorCode::STORE_REQUIRED)?;
        self.engine.inbox.released = self.engine.inbox.next;
        Ok(Output { deadline: self.deadline(), ..std::mem::take(&mut self.engine.output) })
    }

    /// Lets the next batch drop an event from the store. Doing so twice is harmless.
    pub fn mark_handled(&mut self, id: u64) -> Result<()> {
        if id >= self.engine.inbox.released {
            return Err(ErrorCode::INVALID_ARGUMENT.because("no event with this id was released"));
        }
        self.engine.inbox.forget(id);
        self.engine.delete(Kind::Event.numbered(0, id));
        Ok(())
    }

    /// The revision that it was loaded at or last confirmed. A store at any other was written by
    /// another process. It is 0 with no store.
    pub fn revision(&self) -> u64 {
        let prepared = self.engine.journal.as_ref().map_or(0, Journal::revision);
        prepared - u64::from(self.pending.is_some())
    }

    /// When to call `tick`.
    pub fn deadline(&self) -> Option<crate::Timestamp> {
        self.engine.timers.deadline()
    }

    fn has_news(&self) -> bool {
        let engine = &self.engine;
        engine.journal.as_ref().is_some_and(Journal::has_changes)
            || engine.output != Output::default()
    }

    fn next_batch(&mut self) -> Result<Option<&Batch>> {
        let (has_news, engine) = (self.has_news(), &mut self.engine);
        let journal = engine.journal.as_mut().ok_or(ErrorCode::NO_STORE)?;
        if self.pending.is_none() && has_news {
            let (next_event, output) = (engine.inbox.next, std::mem::take(&mut engine.output));
            self.pending = Some(Pending { batch: journal.batch(next_event), output, next_event });
        }
        Ok(self.pending.as_ref().map(|pending| &pending.batch))
    }
}
