//! What the requester and the worker both do with a task.

use std::time::Duration;

use super::messages::Order;
use super::records::Task;
use crate::agent::Agent;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::store::Kind;
use crate::task::{TaskId, TaskState, TaskStatus};
use crate::time::{DAY, Timestamp};

const MAX_OPEN: usize = 64;
const MAX_BETWEEN_TWO: usize = 4096;
const MAX_TASKS: usize = 65_536;
const KEPT_AFTER_DEADLINE: Duration = DAY.saturating_mul(7);

impl Agent {
    /// A task that this agent requested or was asked to do. Any other is `unknown_task`.
    pub fn task(&self, requester: RootId, id: TaskId) -> Result<TaskStatus> {
        self.delegation.task(requester, id).map(|task| task.status)
    }

    /// Every task. After a crash, give a receipt to each that is running and whose work was lost.
    pub fn tasks(&self) -> Vec<TaskStatus> {
        self.delegation.tasks.all().map(|task| task.status.clone()).collect()
    }

    /// Calls a task off, from either side. One that has started must stop, and still gets a receipt.
    pub fn cancel_task(&mut self, now: Timestamp, requester: RootId, id: TaskId) -> Result<()> {
        self.call(now, |agent| {
            let task = agent.delegation.task(requester, id)?;
            if requester != agent.root() {
                agent.tell(task.called_off(None));
                Ok(())
            } else if task.status.state.is_open() {
                agent.order(task.called_off(None), Order::Cancel)
            } else {
                // Only the worker knows whether it was in time.
                agent.order(task, Order::Cancel)
            }
        })
    }

    /// Tells the running tasks that were charged to these grants or links to stop.
    pub(super) fn stop_tasks(
        &mut self,
        fault: ErrorCode,
        applies: &dyn Fn(GrantId, &[Digest]) -> bool,
    ) {
        let affected = |task: &Task| {
            task.status.state == TaskState::Running
                && task.charged.as_ref().is_some_and(|(grant, links)| applies(*grant, links))
        };
        for task in self.delegation.unsettled_tasks(&affected) {
            self.tell(task.called_off(Some(fault)));
        }
    }

    /// Stores a task, and reports it to the host if it has changed.
    pub(super) fn keep_task(&mut self, mut task: Task) {
        let (name, state) = (task.name(), task.status.state);
        if !state.is_open() && state != TaskState::Unknown {
            task.input = None;
        }
        if !state.is_open() && state != TaskState::Running {
            task.handles.end();
        }
        self.engine.save(self.engine.blind(Kind::Task, &name), &task);
        self.wake_at(task.due(self.root()));
        let status = task.status.clone();
        let earlier = self.delegation.tasks.put(task.into());
        if earlier.as_ref().is_none_or(|earlier| earlier.status != status) {
            if let Some(earlier) = earlier.filter(|earlier| earlier.asked) {
                self.close_consent(&earlier.status, &status);
            }
            self.engine.emit(Event::TaskChanged { status });
        }
    }

    /// Forgets old tasks only for a contract that is in date, which shows that the clock is sound.
    pub(super) fn make_room_for_task(&mut self, new: &TaskStatus) -> Result<()> {
        // If its id is that of a forgotten task, a new revision would withdraw the consent to that.
        let consent = self.agreements.get(&new.context);
        ensure(!consent.is_ok_and(|it| it.is_signed_by(self.root())), ErrorCode::ID_REUSED)?;

        let (now, tasks) = (self.engine.now, &mut self.delegation.tasks);
        let pair = (new.requester, new.worker);
        let among = (tasks.all().len() < MAX_TASKS).then_some(pair);
        for task in tasks.take_old(among, |deadline| deadline + KEPT_AFTER_DEADLINE <= now) {
            self.engine.delete(self.engine.blind(Kind::Task, &task.name()));
            self.agreements.forget_unsigned(&mut self.engine, &task.status.context);
        }
        let theirs = tasks.unsettled().filter(|it| (it.status.requester, it.status.worker) == pair);
        let counts = [
            (theirs.filter(|it| it.status.state.is_open()).count(), MAX_OPEN),
            (tasks.count_between(pair), MAX_BETWEEN_TWO),
            (tasks.all().len(), MAX_TASKS),
        ];
        let full = counts.into_iter().find(|(count, limit)| count >= limit);
        full.map_or(Ok(()), |(_, limit)| Err(ErrorCode::TABLE_FULL.over(limit)))
    }
}
