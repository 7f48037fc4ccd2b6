//! Calls for offering work and delegating it, with the agent taking each step in between.

use crate::agent::Agent;
use crate::document::Json;
use crate::error::Result;
use crate::identity::RootId;
use crate::task::{
    TaskCompletion, TaskId, TaskName, TaskOffer, TaskOptions, TaskOutput, TaskStatus,
};
use crate::text::Untrusted;
use crate::time::Timestamp;

impl Agent {
    /// Lets contacts with the `tasks` permission ask the person for a grant for this kind of work.
    /// It replaces an earlier offer of the capability, and is stored until it is withdrawn.
    pub fn offer_tasks(&mut self, now: Timestamp, offer: &TaskOffer) -> Result<()> {
        self.call_delegation(now, |it, lower| it.offer_tasks(lower.engine, offer))
    }

    /// Ends an offer. No task of that capability starts until it is offered again.
    pub fn withdraw_task_offer(&mut self, now: Timestamp, capability: &str) -> Result<()> {
        self.call_delegation(now, |it, lower| it.withdraw_task_offer(lower.engine, capability))
    }

    /// What this agent offers, oldest first.
    pub fn task_offers(&self) -> Vec<TaskOffer> {
        self.delegation.task_offers()
    }

    /// Asks `worker` to do one piece of work. The agent then goes on by itself, across restarts: it
    /// gets or refreshes a grant, requests the task, and confirms it once it is approved.
    ///
    /// `task_output` says when it has ended, and how.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// bob.offer_tasks(now, &task::TaskOffer { capability: "add".into(), ..Default::default() })?;
    /// alice.delegate(now, bob.root(), "add", &"[2, 3]".parse()?, &Default::default())?;
    /// assert!(settle(&mut alice, &mut bob).iter().any(|it| matches!(it, Event::TaskStarted { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn delegate(
        &mut self,
        now: Timestamp,
        worker: RootId,
        capability: &str,
        input: &Json,
        options: &TaskOptions,
    ) -> Result<TaskId> {
        self.call_delegation(now, |it, lower| {
            it.delegate(lower, worker, capability, input, options)
        })
    }

    /// Ends a task that started here, and sends its value and its signed receipt. Unlike
    /// `finish_task`, it fills in the usage and the isolation that you leave out.
    pub fn complete_task(
        &mut self,
        now: Timestamp,
        requester: RootId,
        id: TaskId,
        completion: &TaskCompletion,
    ) -> Result<()> {
        self.call_delegation(now, |it, lower| it.complete_task(lower, requester, id, completion))
    }

    /// Gives a failed receipt to each task of `capability` that started here and is not
    /// `still_running`, and names them. Call it when your program starts: a crash loses the work.
    /// A task from before a restore or a move gets no receipt, and ends as unknown.
    pub fn fail_lost_tasks(
        &mut self,
        now: Timestamp,
        capability: &str,
        still_running: &[TaskName],
    ) -> Result<Vec<TaskName>> {
        self.call_delegation(now, |it, lower| it.fail_lost_tasks(lower, capability, still_running))
    }

    /// What a task made, or nothing while it has not ended. If it ended without success, the error
    /// says why.
    pub fn task_output(&self, requester: RootId, id: TaskId) -> Result<Option<TaskOutput>> {
        let TaskStatus { contract, receipt, .. } = self.task(requester, id)?;
        let output = self.delegation.task_output(requester, id)?.zip(receipt);
        Ok(output.map(|(output, receipt)| TaskOutput { contract, receipt, ..output }))
    }

    /// The value that a task's receipt binds, as canonical JSON. A failed task may have one too.
    pub fn task_value(&self, requester: RootId, id: TaskId) -> Result<Option<Untrusted>> {
        self.task(requester, id).and_then(|_| self.delegation.task_value(requester, id))
    }
}
