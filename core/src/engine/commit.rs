//! The commit: nothing leaves until the host has stored what led to it.

use super::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Output;
use crate::store::{Batch, Journal, Kind};

/// A batch that the host has not confirmed, and the output that waits for it.
pub(super) struct Pending {
    batch: Batch,
    output: Output,
    next_event: u64,
}

impl Engine {
    /// The batch that waits to be confirmed, or else a new one if anything has happened.
    pub fn prepare(&mut self) -> Result<Option<&Batch>> {
        let has_news = self.has_news();
        let journal = self.journal.as_mut().ok_or(ErrorCode::NO_STORE)?;
        if self.pending.is_none() && has_news {
            let (next_event, output) = (self.inbox.next, std::mem::take(&mut self.output));
            self.pending = Some(Pending {
                batch: journal.batch(&mut self.random, next_event),
                output,
                next_event,
            });
        }
        Ok(self.pending.as_ref().map(|pending| &pending.batch))
    }

    pub fn confirm(&mut self, revision: u64) -> Result<Output> {
        let pending = self.pending.take_if(|pending| pending.batch.revision == revision);
        let Pending { output, next_event, .. } = pending.ok_or(ErrorCode::WRONG_REVISION)?;
        self.inbox.released = next_event;
        // Calls made since the batch was prepared need a commit of their own, so that is due now.
        let deadline = if self.has_news() { Some(self.now) } else { self.timers.deadline() };
        Ok(Output { deadline, ..output })
    }

    pub fn flush(&mut self) -> Result<Output> {
        ensure(self.journal.is_none(), ErrorCode::STORE_REQUIRED)?;
        self.inbox.released = self.inbox.next;
        Ok(Output { deadline: self.timers.deadline(), ..std::mem::take(&mut self.output) })
    }

    pub fn mark_handled(&mut self, id: u64) -> Result<()> {
        if id >= self.inbox.released {
            return Err(ErrorCode::INVALID_ARGUMENT
                .because("no output has held an event with this id; commit first"));
        }
        self.inbox.forget(id);
        self.delete(Kind::Event.numbered(0, id));
        Ok(())
    }

    /// The last one loaded or confirmed.
    pub fn revision(&self) -> u64 {
        self.journal.as_ref().map_or(0, Journal::revision) - u64::from(self.pending.is_some())
    }

    pub fn has_store(&self) -> bool {
        self.journal.is_some()
    }

    pub fn awaits_confirmation(&self) -> bool {
        self.pending.is_some()
    }

    /// What the next commit will release.
    pub fn unreleased(&self) -> &Output {
        &self.output
    }

    pub fn is_unhandled(&self, event: u64) -> bool {
        self.inbox.holds(event)
    }

    pub fn has_news(&self) -> bool {
        self.journal.as_ref().is_some_and(Journal::has_changes) || self.output != Output::default()
    }
}
