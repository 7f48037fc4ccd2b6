//! Calls for requesting a task, and for running one.

use std::time::Duration;

use crate::agent::Agent;
use crate::delegation::task_name;
use crate::document::Json;
use crate::error::Result;
use crate::grant::Amounts;
use crate::guard::{Attachment, RunCommand, RunPermit, Sandbox};
use crate::identity::RootId;
use crate::task::{TaskId, TaskResult, TaskStatus, TaskTerms};
use crate::time::Timestamp;

impl Agent {
    /// Asks `worker` for a task under a `grant` from them, or revises one that is not confirmed.
    ///
    /// Repeating the call does not make a second task. `TaskChanged` reports each step.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let (grant, terms) = granted(&mut alice, &mut bob);
    /// alice.request_task(now, bob.root(), &grant, &terms, &r#"{"file": "plan"}"#.parse()?)?;
    /// settle(&mut alice, &mut bob);
    /// alice.confirm_task(now, terms.id, terms.revision, &grant)?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(bob.task(alice.root(), terms.id)?.state, task::TaskState::Running);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn request_task(
        &mut self,
        now: Timestamp,
        worker: RootId,
        grant: &str,
        terms: &TaskTerms,
        input: &Json,
    ) -> Result<()> {
        self.call_delegation(now, |it, lower| it.request_task(lower, worker, grant, terms, input))
    }

    /// Tells the worker to start `revision` of a ready task, under a `grant` that is live now.
    ///
    /// The task's state is `Unknown` until the worker answers. Confirming twice never starts it
    /// twice. If only this person's approval is missing, the confirmation waits for it.
    pub fn confirm_task(
        &mut self,
        now: Timestamp,
        id: TaskId,
        revision: u64,
        grant: &str,
    ) -> Result<()> {
        self.call_delegation(now, |it, lower| it.confirm_task(lower, id, revision, grant))
    }

    /// Asks the worker for a task's current state. `TaskChanged` follows if it has changed.
    pub fn read_back_task(&mut self, now: Timestamp, id: TaskId) -> Result<()> {
        self.call_delegation(now, |it, lower| it.read_back_task(lower, id))
    }

    /// A task that this agent requested or was asked to do. One that is in the archive is
    /// `archived` until `open_archive` is given its record. Any other is `unknown_task`.
    pub fn task(&self, requester: RootId, id: TaskId) -> Result<TaskStatus> {
        self.engine.check_not_archived(&task_name(requester, id))?;
        self.delegation.task_status(requester, id).map(|it| self.task_with_proofs(it))
    }

    /// Every task but those in the archive that are not opened. After a crash, call `finish_task` for each one that is still listed as running
    /// but whose work was lost.
    pub fn tasks(&self) -> Vec<TaskStatus> {
        self.delegation.task_statuses().into_iter().map(|it| self.task_with_proofs(it)).collect()
    }

    /// Calls a task off, from either side. One that has started must stop, and still gets a receipt.
    pub fn cancel_task(&mut self, now: Timestamp, requester: RootId, id: TaskId) -> Result<()> {
        self.call_delegation(now, |it, lower| it.cancel_task(lower, requester, id))
    }

    /// Decides whether `command` may run in `sandbox` for a running task.
    pub fn permit_run(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        sandbox: &Sandbox,
        command: &RunCommand,
    ) -> Result<RunPermit> {
        self.call_delegation(now, |it, lower| {
            it.permit_run(lower.engine, requester, id, sandbox, command)
        })
    }

    /// Issues a credential handle: a stand-in that the work holds in place of the secret for one of
    /// its task's upstream services. It lasts 15 minutes at most, and stops working when the task
    /// ends.
    pub fn issue_handle(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        upstream: &str,
        lifetime: Duration,
    ) -> Result<String> {
        self.call_delegation(now, |it, lower| {
            it.issue_handle(lower, requester, id, upstream, lifetime)
        })
    }

    /// Says which secret, if any, the host's proxy may attach to a task's request for `url`.
    ///
    /// Work out which task is asking from the connection on which the request came. Never trust the
    /// request to say so.
    pub fn check_handle(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        handle: &str,
        url: &str,
    ) -> Result<Attachment> {
        self.call_delegation(now, |it, lower| it.check_handle(lower, requester, id, handle, url))
    }

    /// Tells the requester what a task has used in all so far. Over its budget, it must stop.
    pub fn report_usage(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        usage: &Amounts,
    ) -> Result<()> {
        self.call_delegation(now, |it, lower| it.report_usage(lower, requester, id, usage))
    }

    /// Ends a task that started here, signs its receipt and sends it. Its credential handles stop
    /// working.
    pub fn finish_task(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        result: &TaskResult,
    ) -> Result<()> {
        self.call_delegation(now, |it, lower| it.finish_task(lower, requester, id, result))
    }
}
