//! A commission is a task that the requester's agent carries on by itself: it gets a grant, sends the
//! request, and confirms it once the worker says that it is ready.
//!
//! It names the grant by its id. A text lasts an hour, so between two who are never online together
//! each would have expired on its way.

use std::time::Duration;

use super::Delegation;
use super::messages::{
    GrantAnswer, GrantRequest, Message, Order, check_can_post, check_permitted, peer_may_report,
    post,
};
use super::records::{GrantRecord, Task};
use super::requester::{check_same, remind};
use crate::document::Json;
use crate::error::{ErrorCode, Result, ensure};
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{TaskId, TaskOptions, TaskState};
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

/// How often a worker may send one task back for another grant.
const MAX_SETBACKS: u32 = 32;
/// How long to wait for room in the outbox.
const RETRY_AFTER: Duration = MINUTE;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Commission {
    awaits: Awaits,
    /// The grant that the last order named.
    presented: Option<GrantId>,
    /// Grants that the worker says are over, or have no room for this task.
    unfit: Vec<GrantId>,
    setbacks: u32,
    /// Whether the store was restored, after which the task may be followed but not started.
    is_interrupted: bool,
    pub retry_at: Option<Timestamp>,
}

codec!(Commission { awaits, presented, unfit, setbacks, is_interrupted, retry_at });

/// What the worker was asked for, besides an order's report.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Awaits {
    #[default]
    Nothing,
    Grant,
    /// A grant, for a capability that the worker does not offer yet.
    Offer,
    ReadBack,
}

codec!(enum Awaits { 0 => Nothing, 1 => Grant, 2 => Offer, 3 => ReadBack });

enum Step {
    AskForGrant,
    /// Send the request or the confirmation.
    Present(GrantId),
    ReadBack,
    GiveUp(ErrorCode),
}

impl Delegation {
    pub fn delegate(
        &mut self,
        lower: &mut LowerLayers<'_>,
        worker: RootId,
        capability: &str,
        input: &Json,
        options: &TaskOptions,
    ) -> Result<TaskId> {
        let terms = self.completed(lower.engine, &options.terms(capability));
        if let Ok(known) = self.task(lower.engine.root(), terms.id) {
            ensure(known.status.worker == worker, ErrorCode::ID_REUSED)?;
            return check_same(&known, &terms, input.digest()).map(|()| terms.id);
        }
        let mut task = self.sign_task(lower.engine, worker, &terms, input)?;
        check_can_post(lower, worker, input.as_str().len())?;
        // Without it, this side would refuse the worker's grant.
        check_permitted(lower, worker)?;
        self.make_room_for_task(lower, &task.status)?;
        task.detail.commission = Some(Commission::default());
        if options.id == Some(terms.id) && self.issuer.may_have_forgotten {
            task.detail.caution.is_in_doubt = true;
            remind(lower, &task, Order::ReadBack);
        }
        self.keep_task(lower, task.becomes(TaskState::AwaitingGrant, None));
        Ok(terms.id)
    }

    pub(super) fn pursue_commissions(&mut self, lower: &mut LowerLayers<'_>) {
        let now = lower.engine.now;
        let is_retry = |task: &Task| {
            task.detail.commission.as_ref().and_then(|it| it.retry_at).is_some_and(|at| at <= now)
        };
        for mut task in self.unsettled_tasks(&|it| is_retry(it) || self.next_step(it).is_some()) {
            let step = self.next_step(&task);
            commission_of(&mut task).retry_at = None;
            match step.map(|step| self.take_step(lower, task.clone(), step)) {
                Some(Ok(())) => {}
                None => self.keep_task(lower, task),
                Some(Err(error))
                    if error.code() == ErrorCode::OUTBOX_FULL || !task.status.state.is_open() =>
                {
                    commission_of(&mut task).retry_at = Some(now + RETRY_AFTER);
                    self.wake_at(lower.engine, Some(now + RETRY_AFTER));
                    self.keep_task(lower, task);
                }
                Some(Err(error)) => self.give_up(lower, task, error.code()),
            }
        }
    }

    pub(super) fn receive_answer(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        id: TaskId,
        answer: GrantAnswer,
    ) -> Result<()> {
        let mut task = self.requested_of(lower.engine, peer, id)?;
        if let GrantAnswer::Refused { fault } = answer {
            ensure(peer_may_report(fault), ErrorCode::MALFORMED)?;
        }
        // The grant itself came first, or the task has ended.
        if !task.status.state.is_open() || !is_asking(&task) {
            return Ok(());
        }
        let commission = commission_of(&mut task);
        match answer {
            GrantAnswer::Asking => commission.awaits = Awaits::Grant,
            GrantAnswer::NotOffered => commission.awaits = Awaits::Offer,
            GrantAnswer::Granted if commission.count_setback() => commission.unfit.clear(),
            GrantAnswer::Granted => {
                task = task.becomes(TaskState::Refused, Some(ErrorCode::NOT_GRANTED))
            }
            GrantAnswer::Refused { fault } => {
                self.give_up(lower, task, fault);
                return Ok(());
            }
        }
        self.keep_task(lower, task);
        Ok(())
    }

    /// Ends the commissions that waited for an answer to `message`, since none will come.
    pub(super) fn on_message_refused(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        message: &Message,
    ) {
        let waits_for_it = |task: &Task| {
            let is_about = match *message {
                Message::GrantRequest(ref request) => request.id == task.status.id,
                Message::Order { turn, order: Order::Request { .. }, .. } => turn == task.turn,
                _ => false,
            };
            is_about
                && task.detail.commission.is_some()
                && task.status.worker == peer
                && task.status.state.is_open()
        };
        for task in self.unsettled_tasks(&waits_for_it) {
            self.give_up(lower, task, ErrorCode::TASK_NOT_TAKEN);
        }
    }

    /// None while the task waits for the worker or a person.
    fn next_step(&self, task: &Task) -> Option<Step> {
        let (commission, state) = (task.detail.commission.as_ref()?, task.status.state);
        if commission.is_interrupted {
            if state.is_open() {
                return Some(Step::GiveUp(ErrorCode::TASK_INTERRUPTED));
            }
            let must_ask = state == TaskState::Unknown && commission.awaits != Awaits::ReadBack;
            return (must_ask && !task.status.is_final).then_some(Step::ReadBack);
        }
        if !matches!(state, TaskState::AwaitingGrant | TaskState::Ready) {
            return None;
        }
        let present = self.held_for(task, commission).map(|held| Step::Present(held.status.id));
        present.or((!is_asking(task)).then_some(Step::AskForGrant))
    }

    /// The longest-lasting grant from the worker that covers the task.
    fn held_for(&self, task: &Task, commission: &Commission) -> Option<&GrantRecord> {
        let wanted = task.terms.scope();
        let fitting = self.grants.values().map(Box::as_ref).filter(|it| {
            it.status.principal == task.status.worker
                && it.covers(&wanted)
                && !commission.unfit.contains(&it.status.id)
        });
        fitting.max_by_key(|it| it.status.ends_at)
    }

    fn take_step(&mut self, lower: &mut LowerLayers<'_>, mut task: Task, step: Step) -> Result<()> {
        match step {
            Step::AskForGrant => {
                let (id, scope) = (task.terms.id, task.terms.scope());
                let (isolation, deadline) = (task.terms.isolation, task.terms.deadline);
                let request = GrantRequest { id, scope, isolation, deadline };
                check_can_post(lower, task.status.worker, 0)?;
                post(lower, task.status.worker, &Message::GrantRequest(request));
                commission_of(&mut task).awaits = Awaits::Grant;
                self.keep_task(lower, task);
            }
            Step::Present(grant) => self.present(lower, task, grant)?,
            Step::ReadBack => {
                commission_of(&mut task).awaits = Awaits::ReadBack;
                self.order(lower, task, Order::ReadBack)?;
            }
            Step::GiveUp(fault) => self.give_up(lower, task, fault),
        }
        Ok(())
    }

    fn present(&mut self, lower: &mut LowerLayers<'_>, mut task: Task, id: GrantId) -> Result<()> {
        let (commission, grant) = (commission_of(&mut task), id.to_string());
        (commission.awaits, commission.presented) = (Awaits::Nothing, Some(id));
        if task.status.state == TaskState::Ready {
            let task = self.await_leave(lower, task);
            if task.status.state != TaskState::Ready {
                self.keep_task(lower, task);
                return Ok(());
            }
            return self.send_confirmation(lower, task, grant);
        }
        let input = task.input.clone().ok_or(ErrorCode::TASK_SETTLED)?;
        // The worker holds no contract yet, and this host's leaf may have been renewed meanwhile.
        let signed = self.sign_task(lower.engine, task.status.worker, &task.terms, &input)?;
        task.status.contract = signed.status.contract;
        self.send_request(lower, task, &input, grant)
    }

    pub(super) fn give_up(&mut self, lower: &mut LowerLayers<'_>, task: Task, fault: ErrorCode) {
        let task = call_off(lower, task, Some(fault));
        self.keep_task(lower, task);
    }
}

impl Commission {
    pub fn interrupt(&mut self) {
        (self.is_interrupted, self.awaits) = (true, Awaits::Nothing);
    }

    /// Says whether another grant may overcome the worker's `fault`.
    fn can_overcome(&mut self, fault: ErrorCode) -> bool {
        const UNFIT: [ErrorCode; 6] = [
            ErrorCode::UNKNOWN_GRANT,
            ErrorCode::GRANT_EXPIRED,
            ErrorCode::GRANT_REVOKED,
            ErrorCode::NOT_GRANTED,
            ErrorCode::GRANT_USED_UP,
            ErrorCode::OVER_BUDGET,
        ];
        let Some(id) = self.presented.filter(|_| UNFIT.contains(&fault)) else { return false };
        self.unfit.push(id);
        self.count_setback()
    }

    /// Says whether to go on.
    fn count_setback(&mut self) -> bool {
        (self.setbacks, self.awaits) = (self.setbacks + 1, Awaits::Nothing);
        self.setbacks <= MAX_SETBACKS
    }
}

/// Every state of a commission passes through here before it is stored, so that the host never
/// sees a refusal that will be overcome, and every end without a receipt has a fault.
pub(super) fn steer(lower: &mut LowerLayers<'_>, mut task: Task) -> Task {
    let Some(commission) = &mut task.detail.commission else { return task };
    let not_offered = (commission.awaits == Awaits::Offer).then_some(ErrorCode::NOT_OFFERED);
    let unanswered = (commission.awaits == Awaits::Grant).then_some(ErrorCode::GRANT_UNANSWERED);
    let mut task = match (task.status.state, task.status.fault) {
        (state @ (TaskState::Refused | TaskState::Ready), Some(fault))
            if commission.can_overcome(fault) =>
        {
            let is_ready = state == TaskState::Ready;
            task.becomes(if is_ready { state } else { TaskState::AwaitingGrant }, None)
        }
        (TaskState::Refused, fault) | (TaskState::Ready, fault @ Some(_)) => {
            call_off(lower, task, fault)
        }
        (TaskState::AwaitingGrant, _) => task.becomes(TaskState::AwaitingGrant, not_offered),
        (TaskState::Expired, None) => task.becomes(TaskState::Expired, not_offered.or(unanswered)),
        _ => task,
    };
    if matches!(task.status.state, TaskState::Cancelled | TaskState::Expired) {
        task.status.fault = task.status.failure();
    }
    task
}

/// Ends an open task for good, and frees its place at the worker.
fn call_off(lower: &mut LowerLayers<'_>, task: Task, fault: Option<ErrorCode>) -> Task {
    remind(lower, &task, Order::Cancel);
    task.called_off(fault)
}

fn is_asking(task: &Task) -> bool {
    let awaits = task.detail.commission.as_ref().map(|commission| commission.awaits);
    matches!(awaits, Some(Awaits::Grant | Awaits::Offer))
}

fn commission_of(task: &mut Task) -> &mut Commission {
    task.detail.commission.get_or_insert_default()
}
