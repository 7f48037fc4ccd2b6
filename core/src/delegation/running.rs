//! What the worker's host does while a task runs: permits, handles, usage and the receipt.

use std::time::Duration;

use super::Delegation;
use super::messages::{Message, check_can_post, post};
use super::records::Task;
use crate::audit::AuditAct;
use crate::crypto::{Digest, Purpose};
use crate::engine::Engine;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::grant::Amounts;
use crate::guard::{Attachment, RunCommand, RunPermit, Sandbox, run_permit};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{Contract, TaskId, TaskResult, TaskState, UsageReport};
use crate::time::Timestamp;

impl Delegation {
    pub fn permit_run(
        &mut self,
        engine: &Engine,
        requester: RootId,
        id: TaskId,
        sandbox: &Sandbox,
        command: &RunCommand,
    ) -> Result<RunPermit> {
        run_permit(engine.now, &self.running(engine, requester, id)?.terms, sandbox, command)
    }

    pub fn issue_handle(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        id: TaskId,
        upstream: &str,
        lifetime: Duration,
    ) -> Result<String> {
        let mut task = self.running(lower.engine, requester, id)?;
        let handle = task.handles.add(
            lower.engine.now,
            lower.engine.random.draw(Purpose::Document),
            upstream,
            lifetime,
        )?;
        self.keep_task(lower, task);
        Ok(handle)
    }

    pub fn check_handle(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        id: TaskId,
        handle: &str,
        url: &str,
    ) -> Result<Attachment> {
        let mut task = self.running(lower.engine, requester, id)?;
        let before = task.handles.clone();
        let verdict = task.handles.check(lower.engine.now, handle, url);
        if task.handles != before {
            self.keep_task(lower, task);
        }
        verdict
    }

    pub fn report_usage(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        id: TaskId,
        usage: &Amounts,
    ) -> Result<()> {
        let mut task = self.under_way(lower.engine, requester, id)?;
        let report = UsageReport { at: lower.engine.now.max(task.meter.latest), usage: *usage };
        task.count(&report)?;
        // Each report holds the totals, so one that finds no room is not missed.
        if check_can_post(lower, requester, 0).is_ok() {
            post(lower, requester, &Message::Usage { id, report });
        }
        let known = usage.merge(&task.terms.budget, |used, limit| used.and(limit));
        if usage.beyond(&known).is_some() && task.status.state == TaskState::Running {
            self.tell(lower, task.called_off(Some(ErrorCode::OVER_BUDGET)));
        } else {
            self.keep_task(lower, task);
        }
        Ok(())
    }

    pub fn finish_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        id: TaskId,
        result: &TaskResult,
    ) -> Result<()> {
        self.sign_off(lower, self.under_way(lower.engine, requester, id)?, result)
    }

    pub(super) fn sign_off(
        &mut self,
        lower: &mut LowerLayers<'_>,
        task: Task,
        result: &TaskResult,
    ) -> Result<()> {
        let now = lower.engine.now;
        task.meter.after(&UsageReport { at: task.meter.latest, usage: result.usage })?;
        let contract = Contract::open(&task.status.contract, &mut self.chains)?;
        let host = &lower.engine.own.host;
        let receipt = result.sign(now, &host.chain, &host.key, &contract)?;
        let task = self.close(lower, task, &contract, (receipt, now), result);
        self.tell(lower, task);
        Ok(())
    }

    /// Finishes a task at its worker, with a receipt that was signed at `at`.
    pub(super) fn close(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut task: Task,
        contract: &Contract,
        (receipt, at): (String, Timestamp),
        result: &TaskResult,
    ) -> Task {
        let (peer, document) = (task.status.requester, Digest::of(receipt.as_bytes()));
        lower.engine.log(&AuditAct::Task { peer, document });
        if let Some((grant, links)) = task.charged.take()
            && let Ok(mut record) = self.grant(grant)
        {
            record.ledger.settle(&links, &task.terms.budget, &result.usage);
            self.keep_grant(lower, record);
        }
        task.close_with(receipt, result.clone(), at);
        task.becomes(
            TaskState::Finished,
            result.check_kept(contract).err().as_ref().map(Error::code),
        )
    }

    fn running(&self, engine: &Engine, requester: RootId, id: TaskId) -> Result<Task> {
        let task = self.under_way(engine, requester, id)?;
        ensure(task.status.state == TaskState::Running, ErrorCode::TASK_NOT_RUNNING).map(|()| task)
    }

    pub(super) fn under_way(&self, engine: &Engine, requester: RootId, id: TaskId) -> Result<Task> {
        engine.check_not_archived(&super::task_name(requester, id))?;
        let task = self.task(requester, id)?;
        ensure(task.status.worker == engine.root(), ErrorCode::WRONG_PARTY)?;
        ensure(task.is_under_way(), ErrorCode::TASK_NOT_RUNNING).map(|()| task)
    }
}
