//! What the requester and the worker both do with a task.

use std::time::Duration;

use super::Delegation;
use super::commission::steer;
use super::consent::close_consent;
use super::messages::Order;
use super::records::{Task, TaskDetail};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::store::Kind;
use crate::task::{TaskId, TaskState, TaskStatus};
use crate::time::DAY;

const MAX_OPEN: usize = 64;
const MAX_BETWEEN_TWO: usize = 4096;
const MAX_TASKS: usize = 65_536;
const KEPT_AFTER_DEADLINE: Duration = DAY.saturating_mul(7);

impl Delegation {
    pub fn task_status(&self, requester: RootId, id: TaskId) -> Result<TaskStatus> {
        self.task(requester, id).map(|task| task.status)
    }

    pub fn task_statuses(&self) -> Vec<TaskStatus> {
        self.tasks.all().map(|task| task.status.clone()).collect()
    }

    pub fn cancel_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        id: TaskId,
    ) -> Result<()> {
        let task = self.task(requester, id)?;
        if requester != lower.engine.root() {
            self.tell(lower, task.called_off(None));
            Ok(())
        } else if task.status.state.is_open() {
            self.order(lower, task.called_off(None), Order::Cancel)
        } else {
            // Only the worker knows whether it was in time.
            self.order(lower, task, Order::Cancel)
        }
    }

    /// Tells the running tasks that were charged to these grants or links to stop.
    pub(super) fn stop_tasks(
        &mut self,
        lower: &mut LowerLayers<'_>,
        fault: ErrorCode,
        applies: &dyn Fn(GrantId, &[Digest]) -> bool,
    ) {
        let affected = |task: &Task| {
            task.status.state == TaskState::Running
                && task.charged.as_ref().is_some_and(|(grant, links)| applies(*grant, links))
        };
        for task in self.unsettled_tasks(&affected) {
            self.tell(lower, task.called_off(Some(fault)));
        }
    }

    /// Stores a task, and reports it to the host if it has changed.
    pub(super) fn keep_task(&mut self, lower: &mut LowerLayers<'_>, task: Task) {
        let mut task = steer(lower, task);
        task.status.sum_up(&task.terms);
        self.is_stirred |= task.detail.commission.is_some();
        let (name, state) = (task.name(), task.status.state);
        if !state.is_open() && state != TaskState::Unknown {
            task.input = None;
        }
        if !state.is_open() && state != TaskState::Running {
            task.handles.end();
        }
        lower.engine.save(lower.engine.blind(Kind::Task, &name), &task);
        if self.tasks.get(&name).map_or(&TaskDetail::default(), |it| &it.detail) != &task.detail {
            let key = lower.engine.blind(Kind::TaskDetail, &name);
            lower.engine.save(key, &(name, task.detail.clone()));
        }
        self.wake_at(lower.engine, task.due(lower.engine.root()));
        let status = task.status.clone();
        let earlier = self.tasks.put(task.into());
        if earlier.as_ref().is_none_or(|earlier| earlier.status != status) {
            if let Some(earlier) = earlier.filter(|earlier| earlier.asked) {
                close_consent(lower, &earlier.status, &status);
            }
            lower.engine.emit(Event::TaskChanged { status });
        }
    }

    /// Forgets old tasks only for a contract that is in date, which shows that the clock is sound.
    pub(super) fn make_room_for_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        new: &TaskStatus,
    ) -> Result<()> {
        // If its id is that of a forgotten task, a new revision would withdraw the consent to that.
        let consent = lower.agreements.get(&new.context);
        ensure(
            !consent.is_ok_and(|it| it.is_signed_by(lower.engine.root())),
            ErrorCode::ID_REUSED,
        )?;

        let (now, tasks) = (lower.engine.now, &mut self.tasks);
        let pair = (new.requester, new.worker);
        let among = (tasks.all().len() < MAX_TASKS).then_some(pair);
        for task in tasks.take_old(among, |deadline| deadline + KEPT_AFTER_DEADLINE <= now) {
            lower.engine.delete(lower.engine.blind(Kind::Task, &task.name()));
            lower.engine.delete(lower.engine.blind(Kind::TaskDetail, &task.name()));
            lower.agreements.forget_unsigned(lower.engine, &task.status.context);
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
