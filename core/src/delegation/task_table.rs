//! Every task in memory, indexed so that no call passes over the many that are settled.

use super::records::{Name, Task, TaskDetail};
use crate::error::{ErrorCode, Result};
use crate::sorted::{SortedMap, SortedSet};

#[derive(Default)]
pub(super) struct TaskTable {
    all: SortedMap<Name, Box<Task>>,
    unsettled: SortedSet<Name>,
}

impl TaskTable {
    pub fn get(&self, name: &Name) -> Option<&Task> {
        self.all.get(name).map(Box::as_ref)
    }

    pub fn find(&self, name: &Name) -> Result<&Task> {
        Ok(self.get(name).ok_or(ErrorCode::UNKNOWN_TASK)?)
    }

    pub fn load_detail(&mut self, (name, detail): (Name, TaskDetail)) -> Result<()> {
        self.all.get_mut(&name).ok_or(ErrorCode::STORE_DAMAGED)?.detail = detail;
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Task> {
        self.all.values().map(Box::as_ref)
    }

    /// Those that are open or under way.
    pub fn unsettled(&self) -> impl Iterator<Item = &Task> {
        self.unsettled.iter().filter_map(|name| self.get(name))
    }

    /// Gives the task that it replaces, which is between the same two.
    pub fn put(&mut self, task: Box<Task>) -> Option<Box<Task>> {
        let name = task.name();
        if task.status.state.is_open() || task.is_under_way() {
            self.unsettled.insert(name);
        } else {
            self.unsettled.remove(&name);
        }
        self.all.insert(name, task)
    }

    pub fn take(&mut self, name: &Name) -> Option<Box<Task>> {
        self.unsettled.remove(name);
        self.all.remove(name)
    }
}
