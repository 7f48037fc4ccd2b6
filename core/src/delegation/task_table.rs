//! Every task, indexed so that no call passes over the many that are long settled.

use std::collections::VecDeque;

use super::records::{Name, Task, TaskDetail};
use crate::archive::Index;
use crate::error::{Error, ErrorCode, Result};
use crate::sorted::{SortedMap, SortedSet};
use crate::store::Kind;

pub(super) struct TaskTable {
    all: SortedMap<Name, Box<Task>>,
    unsettled: SortedSet<Name>,
    /// Those that have ended, in that order. One that has since left or been reopened is skipped.
    ended: VecDeque<Name>,
    /// Those that have left memory.
    pub archived: Index,
    /// The archived ones whose bodies the host has given, to be read.
    opened: SortedMap<Name, Box<Task>>,
}

impl TaskTable {
    pub fn new() -> Self {
        let (all, unsettled, ended, opened) = Default::default();
        Self { all, unsettled, ended, archived: Index::new(Kind::TaskIndex), opened }
    }

    pub fn get(&self, name: &Name) -> Option<&Task> {
        self.all.get(name).or_else(|| self.opened.get(name)).map(Box::as_ref)
    }

    /// As `get`, and says why there is none.
    pub fn find(&self, name: &Name) -> Result<&Task> {
        self.get(name).ok_or_else(|| {
            Error::from(match self.archived.get(name) {
                Some(entry) if entry.body.is_some() => ErrorCode::ARCHIVED,
                _ => ErrorCode::UNKNOWN_TASK,
            })
        })
    }

    pub fn load_detail(&mut self, (name, detail): (Name, TaskDetail)) -> Result<()> {
        self.all.get_mut(&name).ok_or(ErrorCode::STORE_DAMAGED)?.detail = detail;
        Ok(())
    }

    /// A store does not say in which order tasks ended, and their deadlines come close.
    pub fn finish_loading(&mut self) {
        let deadline = |name: &Name| self.all.get(name).map(|task| task.terms.deadline);
        self.ended.make_contiguous().sort_by_cached_key(deadline);
    }

    pub fn all(&self) -> impl Iterator<Item = &Task> {
        self.all.values().chain(self.opened.values()).map(Box::as_ref)
    }

    pub fn opened(&self) -> impl Iterator<Item = &Task> {
        self.opened.values().map(Box::as_ref)
    }

    /// Those in memory that have ended.
    pub fn ended(&self) -> impl Iterator<Item = &Task> {
        self.all.values().map(Box::as_ref).filter(|task| task.has_ended())
    }

    /// Those that are open or under way.
    pub fn unsettled(&self) -> impl Iterator<Item = &Task> {
        self.unsettled.iter().filter_map(|name| self.get(name))
    }

    /// Gives the task that it replaces, which is between the same two.
    pub fn put(&mut self, task: Box<Task>) -> Option<Box<Task>> {
        let (name, has_ended) = (task.name(), task.has_ended());
        if task.status.state.is_open() || task.is_under_way() {
            self.unsettled.insert(name);
        } else {
            self.unsettled.remove(&name);
        }
        let earlier = self.all.insert(name, task);
        if has_ended && !earlier.as_ref().is_some_and(|earlier| earlier.has_ended()) {
            self.ended.push_back(name);
        }
        earlier
    }

    pub fn take(&mut self, name: &Name) -> Option<Box<Task>> {
        self.unsettled.remove(name);
        self.all.remove(name)
    }

    /// The task that ended first, if more than `kept` have.
    pub fn take_oldest(&mut self, kept: usize) -> Option<Box<Task>> {
        while self.ended.len() > kept {
            let name = self.ended.pop_front()?;
            if self.all.get(&name).is_some_and(|task| task.has_ended()) {
                return self.take(&name);
            }
        }
        None
    }

    /// Lets the tasks of `read` be read here.
    pub fn open(&mut self, read: Self) {
        self.opened.extend(read.all);
    }

    pub fn close(&mut self) {
        self.opened.clear();
    }
}
