//! What has finished: reading the archive, and deleting.

use handfast::task::TaskStatus;
use handfast::{RootId, Untrusted};
use handfast_store::Store;

use crate::client::Client;
use crate::engine::{Command, State, now};
use crate::error::Result;

/// Every key of the archive starts with this.
const ARCHIVE: &str = "log/.archive/";
const PAGE: u32 = 256;

/// A finished task that has left memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArchivedTask {
    /// How it ended, with its contract and receipt.
    pub status: TaskStatus,
    /// The worker's answer, as canonical JSON.
    pub output: Option<Untrusted>,
}

impl Client {
    /// Gives `visit` each finished task that [`tasks`](Self::tasks) no longer lists, in no order.
    pub async fn archived_tasks(&self, mut visit: impl FnMut(ArchivedTask)) -> Result<()> {
        let mut after = String::from(ARCHIVE);
        loop {
            let mut page = self.host.ask(|reply| Command::ReadLog(after, PAGE, reply)).await?;
            page.retain(|record| record.key.starts_with(ARCHIVE));
            let Some(last) = page.last() else { return Ok(()) };
            after = last.key.clone();
            let tasks = self.host.call(move |agent, now| {
                let statuses = agent.open_archive(now, &page)?.tasks;
                let read = |status: TaskStatus| {
                    let output = agent.task_value(status.requester, status.id)?;
                    Ok(ArchivedTask { status, output })
                };
                let tasks: handfast::Result<Vec<_>> = statuses.into_iter().map(read).collect();
                agent.open_archive(now, &[]).and(tasks)
            });
            tasks.await?.into_iter().for_each(&mut visit);
        }
    }

    /// Asks the person to delete every finished task and agreement, with `peer` or with everyone,
    /// and waits for their answer. If the approver declines, the error is `declined`.
    pub async fn delete_history(&self, peer: Option<RootId>) -> Result<()> {
        Self::ask_person(&self.host, move |agent, now| agent.delete_history(now, peer)).await
    }
}

/// Opens the archived records that are wanted, and says whether there were any.
pub(crate) fn open_wanted(state: &mut State, store: &mut dyn Store) -> Result<bool> {
    if state.wanted.is_empty() {
        return Ok(false);
    }
    let mut page = Vec::new();
    for mut key in std::mem::take(&mut state.wanted) {
        // What is left sorts just before the key.
        key.pop();
        page.extend(store.log_page(&key, 1)?);
    }
    state.agent.open_archive(now(), &page)?;
    Ok(true)
}
