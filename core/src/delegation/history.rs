//! Finished tasks: their way into the archive, reading them from there, and deleting them.

use super::Delegation;
use super::records::{Name, Task};
use super::task_table::TaskTable;
use crate::archive::{Body, Entry, Selection};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::profile::{LowerLayers, Profile};
use crate::store::{Kind, OpenedRecord, Record, RecordKey};
use crate::task::{TaskState, TaskStatus};

/// How many of the latest tasks to have ended stay in memory.
const KEPT_IN_MEMORY: usize = 1024;
/// Keeps one call short when an earlier release has left many.
const ARCHIVED_AT_ONCE: usize = 64;

impl Delegation {
    pub fn open_archive(
        &mut self,
        lower: &mut LowerLayers<'_>,
        records: &[Record],
    ) -> Result<Vec<TaskStatus>> {
        let bodies = lower.engine.open_kind(Kind::Archive, records)?;
        self.tasks.close();
        lower.agreements.close_archived();
        for (key, plain) in bodies {
            self.open_archived(lower, key, &plain).map_err(|_| ErrorCode::STORE_DAMAGED)?;
        }
        Ok(self.tasks.opened().map(|task| task.status.clone()).collect())
    }

    pub(super) fn open_body(
        &mut self,
        lower: &mut LowerLayers<'_>,
        key: RecordKey,
        plain: &[u8],
    ) -> Result<()> {
        let (of_task, of_consent): (Vec<OpenedRecord>, Vec<_>) =
            (self.tasks.archived.open(lower.engine, key, plain)?.into_iter())
                .partition(|(key, _)| matches!(key.kind, Kind::Task | Kind::TaskDetail));
        let live = std::mem::replace(&mut self.tasks, TaskTable::new());
        let loaded =
            of_task.iter().try_for_each(|(key, plain)| self.load(lower.engine, *key, plain));
        let read = std::mem::replace(&mut self.tasks, live);
        loaded?;
        self.tasks.open(read);
        lower.agreements.open_archived(lower.engine, &of_consent)
    }

    /// Refuses to go on with part of the archive missing, which a move would lose for good.
    pub(super) fn check_all_opened(&self) -> Result<()> {
        if self.tasks.archived.kept().all(|entry| self.tasks.get(&entry.name).is_some()) {
            return Ok(());
        }
        Err(ErrorCode::ARCHIVED.because("a move needs the records under log/ too"))
    }

    /// An agent with no store has nowhere else to keep them.
    pub(super) fn archive_oldest(&mut self, lower: &mut LowerLayers<'_>) {
        for _ in 0..if lower.engine.has_store() { ARCHIVED_AT_ONCE } else { 0 } {
            let Some(task) = self.tasks.take_oldest(KEPT_IN_MEMORY) else { break };
            self.archive(lower, &task);
        }
    }

    /// Stores a task that was taken out of the table.
    pub(super) fn archive(&mut self, lower: &mut LowerLayers<'_>, task: &Task) {
        let (entry, body) = pack(lower, task);
        self.tasks.archived.add(lower.engine, entry, body);
    }

    pub(super) fn finished_tasks(&self, own: RootId, peer: Option<RootId>) -> Vec<Name> {
        let ended = self.tasks.ended().map(|task| (task.name(), task.peer(own)));
        let all = ended.chain(self.tasks.archived.kept().map(|entry| (entry.name, entry.peer)));
        all.filter(|it| peer.is_none_or(|peer| peer == it.1)).map(|it| it.0).collect()
    }

    pub(super) fn delete_tasks(&mut self, lower: &mut LowerLayers<'_>, selection: &Selection) {
        self.tasks.close();
        lower.agreements.close_archived();
        self.tasks.archived.delete_bodies(lower.engine, selection);
        let ended = self.tasks.ended().map(Task::name).filter(|name| selection.contains(name));
        for name in ended.collect::<Vec<_>>() {
            let Some(task) = self.tasks.take(&name) else { continue };
            let (entry, body) = pack(lower, &task);
            self.tasks.archived.add_deleted(lower.engine, entry, &body);
        }
    }
}

/// A task's entry, and its records with those of the consent to it.
fn pack(lower: &mut LowerLayers<'_>, task: &Task) -> (Entry, Body) {
    let (name, mut body) = (task.name(), Body::default());
    body.add(lower.engine.blind(Kind::Task, &name), task);
    body.add(lower.engine.blind(Kind::TaskDetail, &name), &(name, task.detail.clone()));
    lower.agreements.take_out(lower.engine, &task.status.context, &mut body);
    let happened = !matches!(task.status.state, TaskState::Cancelled | TaskState::Expired);
    (Entry { name, peer: task.peer(lower.engine.root()), happened, body: None }, body)
}
