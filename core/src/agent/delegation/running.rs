//! What the worker's host does while a task runs: permits, handles, usage and the receipt.

use std::time::Duration;

use super::messages::Message;
use super::records::Task;
use crate::agent::Agent;
use crate::audit::AuditAct;
use crate::crypto::{Digest, Purpose};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::grant::Amounts;
use crate::guard::{Attachment, RunCommand, RunPermit, Sandbox, run_permit};
use crate::identity::RootId;
use crate::task::{Contract, TaskId, TaskResult, TaskState, UsageReport};
use crate::time::Timestamp;

impl Agent {
    /// Decides whether `command` may run in `sandbox` for a running task.
    pub fn permit_run(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        sandbox: &Sandbox,
        command: &RunCommand,
    ) -> Result<RunPermit> {
        self.call(now, |agent| {
            run_permit(now, &agent.running(requester, id)?.terms, sandbox, command)
        })
    }

    /// A credential handle for one of a running task's upstreams. It lasts 15 minutes at most, and
    /// dies with the task.
    pub fn issue_handle(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        upstream: &str,
        lifetime: Duration,
    ) -> Result<String> {
        self.call(now, |agent| {
            let mut task = agent.running(requester, id)?;
            let handle = task.handles.add(
                now,
                agent.engine.random.draw(Purpose::Document),
                upstream,
                lifetime,
            )?;
            agent.keep_task(task);
            Ok(handle)
        })
    }

    /// Says which secret, if any, the host's proxy may attach to a task's request for `url`.
    ///
    /// Name the task by the channel on which the request came, never by what the request says.
    pub fn check_handle(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        handle: &str,
        url: &str,
    ) -> Result<Attachment> {
        self.call(now, |agent| {
            let mut task = agent.running(requester, id)?;
            let before = task.handles.clone();
            let verdict = task.handles.check(now, handle, url);
            if task.handles != before {
                agent.keep_task(task);
            }
            verdict
        })
    }

    /// Tells the requester what a task has used in all so far. Over its budget, it must stop.
    pub fn report_usage(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        usage: &Amounts,
    ) -> Result<()> {
        self.call(now, |agent| {
            let mut task = agent.under_way(requester, id)?;
            let report = UsageReport { at: now.max(task.meter.latest), usage: *usage };
            task.count(&report)?;
            // Each report holds the totals, so one that finds no room is not missed.
            if agent.check_can_post(requester, 0).is_ok() {
                agent.post(requester, &Message::Usage { id, report });
            }
            let known = usage.merge(&task.terms.budget, |used, limit| used.and(limit));
            if usage.beyond(&known).is_some() && task.status.state == TaskState::Running {
                agent.tell(task.called_off(Some(ErrorCode::OVER_BUDGET)));
            } else {
                agent.keep_task(task);
            }
            Ok(())
        })
    }

    /// Ends a task that started here, signs its receipt and sends it. Its handles die.
    pub fn finish_task(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        result: &TaskResult,
    ) -> Result<()> {
        self.call(now, |agent| {
            let mut task = agent.under_way(requester, id)?;
            task.meter.after(&UsageReport { at: task.meter.latest, usage: result.usage })?;
            let contract = Contract::open(&task.status.contract, &mut agent.delegation.chains)?;
            let host = &agent.engine.own.host;
            let receipt = result.sign(now, &host.chain, &host.key, &contract)?;
            let fault = result.check_kept(&contract).err().as_ref().map(Error::code);

            agent
                .engine
                .log(&AuditAct::Task { peer: requester, document: Digest::of(receipt.as_bytes()) });
            if let Some((grant, links)) = task.charged.take()
                && let Ok(mut record) = agent.delegation.grant(grant)
            {
                record.ledger.settle(&links, &task.terms.budget, &result.usage);
                agent.keep_grant(record);
            }
            task.close_with(receipt, result.clone(), now);
            agent.tell(task.becomes(TaskState::Finished, fault));
            Ok(())
        })
    }

    fn running(&self, requester: RootId, id: TaskId) -> Result<Task> {
        let task = self.under_way(requester, id)?;
        ensure(task.status.state == TaskState::Running, ErrorCode::TASK_NOT_RUNNING).map(|()| task)
    }

    fn under_way(&self, requester: RootId, id: TaskId) -> Result<Task> {
        let task = self.delegation.task(requester, id)?;
        ensure(task.status.worker == self.root(), ErrorCode::WRONG_PARTY)?;
        ensure(task.is_under_way(), ErrorCode::TASK_NOT_RUNNING).map(|()| task)
    }
}
