//! What the requester and the worker both do with a task.

use super::Delegation;
use super::commission::steer;
use super::consent::close_consent;
use super::messages::Order;
use super::records::{Task, TaskDetail, task_name};
use super::requester::remind;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::store::Kind;
use crate::task::{TaskId, TaskState, TaskStatus};
use crate::time::Timestamp;

const MAX_OPEN: usize = 64;
const MAX_BETWEEN_TWO: usize = 4096;
const MAX_TASKS: usize = 65_536;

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
        lower.engine.check_not_archived(&task_name(requester, id))?;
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

    /// Does what is due at a task's deadline, or when the time to report after it has passed.
    pub(super) fn time_out(&mut self, lower: &mut LowerLayers<'_>, mut task: Task) {
        let own = lower.engine.root();
        if task.ends_at_deadline(own) {
            // The worker's clock may not agree.
            if task.status.requester == own
                && task.status.state != TaskState::AwaitingGrant
                && !task.detail.caution.is_in_doubt
            {
                remind(lower, &task, Order::Ended { state: TaskState::Expired, receipt: None });
            }
            return self.tell(lower, task.called_off(Some(ErrorCode::TASK_EXPIRED)));
        }
        if task.status.requester == own {
            remind(lower, &task, Order::ReadBack);
            task.detail.caution.has_timed_out = !task.detail.caution.is_in_doubt;
        }
        self.tell(lower, task.becomes(TaskState::Unknown, Some(ErrorCode::OUTCOME_UNKNOWN)));
    }

    /// Ends all delegation with a contact who has lost the permission `tasks`.
    pub(super) fn forbid(&mut self, lower: &mut LowerLayers<'_>, peer: RootId) {
        let (own, fault) = (lower.engine.root(), Some(ErrorCode::NOT_PERMITTED));
        for task in self.unsettled_tasks(&|it| it.peer(own) == peer) {
            let state = task.status.state;
            if task.status.requester == own {
                remind(lower, &task, Order::Cancel);
            }
            if state.is_open() || (state == TaskState::Running && task.status.worker == own) {
                self.tell(lower, task.called_off(fault));
            }
        }
        for record in self.grants_where(&|it| it.peer(own) == Some(peer) && !it.is_over()) {
            self.revoke_whole(lower, record);
        }
        self.drop_permissions(lower.engine, &|it| it.permission.peer == peer);
        self.is_stirred = true;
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
        let is_called_off = matches!(task.status.state, TaskState::Cancelled | TaskState::Expired);
        if is_called_off && task.detail.caution.is_in_doubt {
            let ended = task.status.fault.filter(|&fault| fault == ErrorCode::BOND_ENDED);
            task = task.becomes(TaskState::Unknown, ended.or(Some(ErrorCode::OUTCOME_UNKNOWN)));
        }
        self.close_leave(lower, &mut task);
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

    /// Refuses an id that was ever used, and more unfinished tasks than the limits allow.
    pub(super) fn make_room_for_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        new: &TaskStatus,
    ) -> Result<()> {
        // Release 0.1.0 forgot tasks, and kept only the consent to them.
        let consent = lower.agreements.get(&new.context);
        let is_used = lower.engine.has_indexed(&task_name(new.requester, new.id))
            || consent.is_ok_and(|it| it.is_signed_by(lower.engine.root()));
        ensure(!is_used, ErrorCode::ID_REUSED)?;
        self.check_room(lower.engine.now, new)
    }

    fn check_room(&self, now: Timestamp, new: &TaskStatus) -> Result<()> {
        let (mut open, mut between_two, mut all) = (0, 0, 0);
        let counts = |task: &&Task| !task.has_ended() && !task.is_given_up(now);
        for Task { status, .. } in self.tasks.unsettled().filter(counts) {
            let is_theirs = (status.requester, status.worker) == (new.requester, new.worker);
            open += usize::from(is_theirs && status.state.is_open());
            between_two += usize::from(is_theirs);
            all += 1;
        }
        let counts = [(open, MAX_OPEN), (between_two, MAX_BETWEEN_TWO), (all, MAX_TASKS)];
        let full = counts.into_iter().find(|(count, limit)| count >= limit);
        full.map_or(Ok(()), |(_, limit)| Err(ErrorCode::TABLE_FULL.over(limit)))
    }
}
