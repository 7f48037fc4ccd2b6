//! Calls for what has finished, as in `spec/history.md`.

use crate::agent::Agent;
use crate::document::Object;
use crate::error::Result;
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::identity::RootId;
use crate::profile::Profile;
#[cfg(feature = "delegation")]
use crate::store::Record;
#[cfg(feature = "delegation")]
use crate::task::TaskStatus;
use crate::time::Timestamp;
use crate::wallet::Question;

impl Agent {
    /// Reads the archive, which holds every finished task but the latest 1,024. Give it a page of
    /// the store's records under `log/.archive/`; others are skipped. It returns their tasks. Until
    /// the next call, `task`, `task_output` and `export_record` also answer for them.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice);
    /// let page = records(&alice);
    /// for task in alice.open_archive(&page)? {
    ///     println!("{} {:?}", task.contract, task.receipt);
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg(feature = "delegation")]
    pub fn open_archive(&mut self, records: &[Record]) -> Result<Vec<TaskStatus>> {
        let tasks = self.delegating(|it, lower| it.open_archive(lower, records))?;
        Ok(tasks.into_iter().map(|task| self.task_with_proofs(task)).collect())
    }

    /// Asks the person to delete, for good, every task and agreement that has finished by now: those
    /// with `peer`, or with everyone. Returns the prompt's item, or none if there is nothing to
    /// delete. Their ids are never accepted again, and the audit log stays.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # agreed(&mut alice, &mut bob);
    /// alice.delete_history(now, Some(bob.root()))?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!((alice.agreements().len(), bob.agreements().len()), (0, 1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn delete_history(
        &mut self,
        now: Timestamp,
        peer: Option<RootId>,
    ) -> Result<Option<ItemId>> {
        self.call(now, |Self { engine, agreements, delegation, .. }| {
            let (tasks, agreements) =
                (delegation.finished(engine, peer), agreements.finished(peer));
            if tasks.is_empty() && agreements.is_empty() {
                return Ok(None);
            }
            let details = Object::new()
                .with("tasks", &(tasks.len() as u64))
                .with("agreements", &(agreements.len() as u64));
            let question = match peer {
                Some(peer) => Question::action("delete_history", &details.with("peer", &peer))?,
                None => Question::action("delete_all_history", &details)?,
            };
            engine.cancel(&|operation| operation.topic == Topic::History);
            let operation =
                GatedOperation::new(Topic::History, peer, &[tasks, agreements].concat());
            engine.ask(operation, question, String::new()).map(Some)
        })
    }

    pub(crate) fn delete_finished(&mut self, names: Vec<[u8; 16]>) {
        let selection = names.into_iter().collect();
        self.agreements.delete_finished(&mut self.engine, &selection);
        self.each_profile(|it, lower| it.delete_finished(lower, &selection));
    }
}
