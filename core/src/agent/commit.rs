//! The commit: nothing leaves the agent until the host has stored what led to it.

use super::Agent;
use crate::error::{Error, Result};
use crate::event::Output;
use crate::store::Batch;

impl Agent {
    /// Passes the changes since the last commit to `write`, and returns the output once that
    /// succeeds. If `write` fails, there is no output, and the next commit offers the same changes
    /// again.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let mut store = store_of(&alice);
    /// alice.send(now, bob.root(), b"hello")?;
    /// let output = alice.commit(|batch| store.write(batch))?;
    /// assert_eq!(output.packets.len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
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

    /// The first half of a commit: returns the batch of changes to write, or none if nothing has
    /// happened. Write it, then call `confirm`. Until you do, this returns the same batch, and the
    /// changes of further calls go into the next one.
    pub fn prepare(&mut self) -> Result<Option<Batch>> {
        Ok(self.engine.prepare()?.cloned())
    }

    /// The second half of a commit: tells the agent that the batch with this revision is stored,
    /// and returns its output. If another process wrote to the store first, do not confirm: drop
    /// this agent and load it again.
    pub fn confirm(&mut self, revision: u64) -> Result<Output> {
        self.engine.confirm(revision)
    }

    /// Returns the output of an agent that has no store, in place of a commit. Its events count as
    /// handled.
    pub fn flush(&mut self) -> Result<Output> {
        self.engine.flush()
    }

    /// Marks an event as handled, so that a later load does not report it again. This takes effect
    /// with the next commit. Doing so twice is harmless.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # alice.revoke(now, bob.root())?;
    /// for notice in commit(&mut alice).events {
    ///     println!("{:?}", notice.event);
    ///     alice.mark_handled(notice.id)?;
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mark_handled(&mut self, id: u64) -> Result<()> {
        self.engine.mark_handled(id)
    }

    /// The store's revision when this agent was loaded or last committed. If the store is at any
    /// other, another process has written to it. It is 0 with no store.
    pub fn revision(&self) -> u64 {
        self.engine.revision()
    }

    /// When to call `tick`.
    pub fn deadline(&self) -> Option<crate::time::Timestamp> {
        self.engine.timers.deadline()
    }
}
