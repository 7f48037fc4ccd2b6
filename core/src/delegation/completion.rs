//! Ending a task with a value, and reading what came of it.

use super::Delegation;
use super::records::{Task, task_name};
use crate::document::Json;
use crate::error::{ErrorCode, Result, ensure, within};
use crate::grant::Amounts;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{
    Isolation, MAX_VALUE, TaskArtifact, TaskCompletion, TaskId, TaskName, TaskOutcome, TaskOutput,
    TaskResult, TaskState,
};
use crate::text::Untrusted;
use crate::time::Timestamp;

impl Delegation {
    pub fn complete_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        id: TaskId,
        completion: &TaskCompletion,
    ) -> Result<()> {
        let mut task = self.under_way(lower.engine, requester, id)?;
        let mut artifacts = completion.artifacts.clone();
        if artifacts.iter().any(TaskArtifact::is_value) {
            return Err(ErrorCode::UNSAFE_PATH.because("handfast-value.json is reserved"));
        }
        if let Some(value) = &completion.value {
            within(value.as_str().len(), MAX_VALUE)?;
            if let Ok(bond) = lower.bonds.open(requester) {
                // Or the receipt, which is small, could leave without it.
                bond.check_room(value.as_str().len())?;
            }
            artifacts.push(TaskArtifact::for_value(value));
        }
        let isolation = completion.isolation.or_else(|| self.offers.isolation_for(&task.terms));
        let result = TaskResult {
            outcome: completion.outcome,
            artifacts,
            usage: completion.usage.merge(&task.assumed_usage(lower.engine.now), Option::or),
            isolation: isolation.unwrap_or(Isolation::Unconfined),
        };
        task.detail.value.clone_from(&completion.value);
        self.sign_off(lower, task, &result)
    }

    pub fn fail_lost_tasks(
        &mut self,
        lower: &mut LowerLayers<'_>,
        capability: &str,
        still_running: &[TaskName],
    ) -> Result<Vec<TaskName>> {
        let own = lower.engine.root();
        let name = |it: &Task| TaskName { requester: it.status.requester, id: it.status.id };
        let lost = self.unsettled_tasks(&|task| {
            task.status.worker == own
                && task.is_under_way()
                && !(task.detail.caution.is_restored && task.status.is_final)
                && task.terms.capabilities.iter().any(|it| it.as_str() == capability)
                && !still_running.contains(&name(task))
        });
        let names = lost.iter().map(name).collect();
        let failure = TaskCompletion { outcome: TaskOutcome::Failed, ..TaskCompletion::default() };
        for task in lost {
            if task.detail.caution.is_restored {
                // It may have succeeded since, or never have started, so a receipt could be false.
                self.tell(
                    lower,
                    task.becomes(TaskState::Unknown, Some(ErrorCode::OUTCOME_UNKNOWN)),
                );
            } else {
                self.complete_task(lower, task.status.requester, task.status.id, &failure)?;
            }
        }
        Ok(names)
    }

    pub fn task_value(&self, requester: RootId, id: TaskId) -> Result<Option<Untrusted>> {
        let task = self.tasks.find(&task_name(requester, id))?;
        let value = task.detail.value.as_ref().filter(|_| task.status.state == TaskState::Finished);
        Ok(value.map(|value| Untrusted::new(value.as_str().into())))
    }

    pub fn task_output(&self, requester: RootId, id: TaskId) -> Result<Option<TaskOutput>> {
        let task = self.tasks.find(&task_name(requester, id))?;
        let status = &task.status;
        if let Some(failure) = status.failure() {
            return Err(failure.into());
        }
        let (Some(result), Some(receipt)) = (&status.result, &status.receipt) else {
            return Ok(None);
        };
        Ok(Some(TaskOutput {
            value: self.task_value(requester, id)?,
            files: result.artifacts.iter().filter(|it| !it.is_value()).cloned().collect(),
            contract: status.contract.clone(),
            receipt: receipt.clone(),
        }))
    }

    /// Holds a value until the receipt that follows it.
    pub(super) fn receive_value(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        id: TaskId,
        value: Json,
    ) -> Result<()> {
        let mut task = self.requested_of(lower.engine, peer, id)?;
        within(value.as_str().len(), MAX_VALUE)?;
        if task.status.state == TaskState::Finished {
            return Ok(());
        }
        ensure(task.may_have_started(), ErrorCode::TASK_NOT_RUNNING)?;
        task.detail.value = Some(value);
        self.keep_task(lower, task);
        Ok(())
    }
}

impl Task {
    /// Keeps the value that came only if `result` names it.
    pub fn bind_value(&mut self, result: &TaskResult) -> Result<()> {
        let is_bound = self.detail.value.as_ref().map(TaskArtifact::for_value).as_ref()
            == result.value_entry();
        self.detail.value.take_if(|_| !is_bound);
        ensure(is_bound, ErrorCode::WRONG_VALUE)
    }

    /// The running time and the last reports. For a limited amount that nobody measured it is the
    /// limit, as the grant is charged, since assuming nothing would make budgets last for ever.
    fn assumed_usage(&self, now: Timestamp) -> Amounts {
        let runway = &self.status.runway;
        let ran = self.detail.started_at.and_then(|at| now.since(at).as_millis().try_into().ok());
        let duration_ms = ran.max(runway.duration_ms.used);
        let known = Amounts { tokens: runway.tokens.used, cost: runway.cost.used, duration_ms };
        known.merge(&self.terms.budget, Option::or)
    }
}
