//! Every task, indexed so that no call passes over the many that are long settled.

use std::collections::{BTreeMap, BTreeSet};

use super::records::{Name, Task, TaskDetail};
use crate::crypto::{Map, Random};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::time::Timestamp;

/// A requester and a worker.
pub(super) type Pair = (RootId, RootId);

pub(super) struct TaskTable {
    all: BTreeMap<Name, Box<Task>>,
    unsettled: BTreeSet<Name>,
    deadlines: Map<Pair, Vec<(Name, Timestamp)>>,
}

impl TaskTable {
    pub fn new(random: &mut Random) -> Self {
        Self { all: BTreeMap::new(), unsettled: BTreeSet::new(), deadlines: random.map() }
    }

    pub fn get(&self, name: &Name) -> Option<&Task> {
        self.all.get(name).map(Box::as_ref)
    }

    pub fn load_detail(&mut self, (name, detail): (Name, TaskDetail)) -> Result<()> {
        self.all.get_mut(&name).ok_or(ErrorCode::STORE_DAMAGED)?.detail = detail;
        Ok(())
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &Task> {
        self.all.values().map(Box::as_ref)
    }

    /// Those that are open or under way.
    pub fn unsettled(&self) -> impl Iterator<Item = &Task> {
        self.unsettled.iter().filter_map(|name| self.get(name))
    }

    pub fn count_between(&self, pair: Pair) -> usize {
        self.deadlines.get(&pair).map_or(0, Vec::len)
    }

    /// Gives the task that it replaces, which is between the same two.
    pub fn put(&mut self, task: Box<Task>) -> Option<Box<Task>> {
        let (name, deadline) = (task.name(), task.terms.deadline);
        if task.status.state.is_open() || task.is_under_way() {
            self.unsettled.insert(name);
        } else {
            self.unsettled.remove(&name);
        }
        let listed = self.deadlines.entry((task.status.requester, task.status.worker)).or_default();
        let earlier = self.all.insert(name, task);
        match &earlier {
            None => listed.push((name, deadline)),
            Some(earlier) if earlier.terms.deadline == deadline => {}
            Some(_) => listed.iter_mut().filter(|it| it.0 == name).for_each(|it| it.1 = deadline),
        }
        earlier
    }

    /// Removes the tasks of one pair, or of all, whose deadline `is_old`.
    pub fn take_old(
        &mut self,
        pair: Option<Pair>,
        is_old: impl Fn(Timestamp) -> bool,
    ) -> Vec<Task> {
        let mut taken = Vec::new();
        let mut take_from = |listed: &mut Vec<(Name, Timestamp)>| {
            for (name, _) in listed.extract_if(.., |(_, deadline)| is_old(*deadline)) {
                self.unsettled.remove(&name);
                taken.extend(self.all.remove(&name).map(|task| *task));
            }
        };
        match pair {
            Some(pair) => self.deadlines.get_mut(&pair).into_iter().for_each(&mut take_from),
            None => self.deadlines.values_mut().for_each(&mut take_from),
        }
        taken
    }
}
