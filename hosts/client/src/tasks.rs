//! Doing work for contacts, and asking them for it.

use std::sync::{Arc, Mutex, PoisonError};

use handfast::task::{
    TaskArtifact, TaskCompletion, TaskId, TaskName, TaskOffer, TaskOptions, TaskOutcome, TaskState,
    TaskStatus, TaskTerms, Work,
};
use handfast::{Agent, ErrorCode, FileOptions, Json, Untrusted, UntrustedText};
use serde_json::Value;

use crate::agreements::to_json;
use crate::client::Client;
use crate::contacts::Contact;
use crate::engine::{State, now};
use crate::error::{Error, Result};
use crate::files::File;
use crate::host::Host;
use crate::parts::Upload;
use crate::reports::warn_if_failed;

/// What a handler gives. An error fails the task, and its text stays in this side's log.
type Handled = std::result::Result<Value, Box<dyn std::error::Error + Send + Sync>>;

impl Client {
    /// Lets contacts ask for this kind of work, and runs `handler` for each task that the person
    /// has approved. Its future is dropped if the task must stop. Tasks that a crash lost fail now.
    pub async fn offer<F: Future<Output = Handled> + Send + 'static>(
        &self,
        capability: &str,
        handler: impl FnMut(Job) -> F + Send + 'static,
    ) -> Result<()> {
        let offer = TaskOffer { capability: capability.into(), ..TaskOffer::default() };
        self.offer_with(offer, handler).await
    }

    /// As [`offer`](Self::offer), with a budget, an isolation or a limit on uses.
    pub async fn offer_with<F: Future<Output = Handled> + Send + 'static>(
        &self,
        offer: TaskOffer,
        mut handler: impl FnMut(Job) -> F + Send + 'static,
    ) -> Result<()> {
        let host = self.host.detached();
        let (reply, offered) = tokio::sync::oneshot::channel();
        // In a task of its own, so that work which it has taken is done even if this is cancelled.
        tokio::spawn(async move {
            let capability = offer.capability.clone();
            let mut started = match open_offer(&host, offer).await {
                Ok(started) => started,
                Err(error) => return drop(reply.send(Err(error))),
            };
            let _ = reply.send(Ok(()));
            loop {
                for work in started.drain(..) {
                    match Job::new(&host, work).await {
                        Ok(job) => _ = tokio::spawn(job.clone().finish(handler(job))),
                        Err(error) => warn_if_failed("a task could not start", Err(error)),
                    }
                }
                let capability = capability.clone();
                match host.wait_for(move |state| Ok(state.driver.next_work(&capability))).await {
                    Ok(work) => started.push(work),
                    Err(_) => return,
                }
            }
        });
        offered.await.map_err(Error::other)?
    }

    /// Every task, asked of this agent or by it, but those that are [archived](Self::archived_tasks).
    pub async fn tasks(&self) -> Result<Vec<Task>> {
        let all = self.host.read(|agent| Ok(agent.tasks())).await?;
        Ok(all.into_iter().map(|status| Task { host: self.host.clone(), status }).collect())
    }
}

impl Contact {
    /// Asks them for one piece of work that they offer, and waits for its result.
    pub async fn delegate(&self, capability: &str, input: Value) -> Result<TaskResult> {
        self.delegate_with(capability, input, TaskOptions::default()).await
    }

    /// As [`delegate`](Self::delegate), with an id, a budget or a deadline.
    pub async fn delegate_with(
        &self,
        capability: &str,
        input: Value,
        options: TaskOptions,
    ) -> Result<TaskResult> {
        let (worker, capability, input) = (self.root(), capability.to_owned(), to_json(&input)?);
        let id = self
            .host
            .call(move |agent, now| agent.delegate(now, worker, &capability, &input, &options));
        TaskResult::of(&self.host, TaskName { requester: self.host.shared.root, id: id.await? })
            .await
    }
}

/// A task that this agent is doing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// Who asked for it.
    pub requester: Contact,
    /// What they sent, as canonical JSON.
    pub input: UntrustedText,
    /// Its id, budget and deadline.
    pub terms: TaskTerms,
    attached: Arc<Mutex<Vec<TaskArtifact>>>,
}

impl Job {
    /// The input, parsed. It is still the requester's, so check it before you use it.
    pub fn value(&self) -> Result<Value> {
        serde_json::from_str(self.input.as_str()).map_err(Error::other)
    }

    /// Sends a file as part of the result. The receipt lists its name, hash and size.
    pub async fn attach(&self, file: impl Into<Upload>) -> Result<()> {
        let (to, options) = (&self.requester, FileOptions { attachment: true, thread: None });
        let sent = to.host.send_file(to.root(), file.into(), options).await?;
        let artifact = TaskArtifact { path: sent.name, hash: sent.hash, size: sent.size };
        self.attached.lock().unwrap_or_else(PoisonError::into_inner).push(artifact);
        Ok(())
    }

    async fn new(host: &Host, Work { requester, terms, input, .. }: Work) -> Result<Self> {
        let requester = Contact::of(host, requester).await?;
        Ok(Self { requester, input, terms, attached: Arc::default() })
    }

    async fn finish(self, work: impl Future<Output = Handled> + Send + 'static) {
        let (host, requester, id) = (&self.requester.host, self.requester.root(), self.terms.id);
        let must_stop = host.until(move |agent| {
            Ok((agent.task(requester, id)?.state != TaskState::Running).then_some(()))
        });
        let mut work = tokio::spawn(work);
        let outcome = tokio::select! {
            handled = &mut work => {
                match self.succeed(handled.unwrap_or_else(|panic| Err(panic.into()))).await {
                    Ok(()) => return,
                    failed => warn_if_failed("a task failed", failed),
                }
                TaskOutcome::Failed
            }
            _ = must_stop => {
                work.abort();
                let _ = work.await;
                TaskOutcome::Cancelled
            }
        };
        warn_if_failed("a task got no receipt", self.complete(outcome, None).await);
    }

    async fn succeed(&self, handled: Handled) -> Result<()> {
        let value = to_json(&handled.map_err(Error::other)?)?;
        self.complete(TaskOutcome::Succeeded, Some(value)).await
    }

    async fn complete(&self, outcome: TaskOutcome, value: Option<Json>) -> Result<()> {
        let (requester, id) = (self.requester.root(), self.terms.id);
        let artifacts =
            std::mem::take(&mut *self.attached.lock().unwrap_or_else(PoisonError::into_inner));
        let completion = TaskCompletion { outcome, value, artifacts, ..TaskCompletion::default() };
        let host = &self.requester.host;
        host.call(move |agent, now| agent.complete_task(now, requester, id, &completion)).await
    }
}

/// A task, asked of this agent or by it.
#[derive(Clone, Debug)]
pub struct Task {
    /// Where it stood when it was listed.
    pub status: TaskStatus,
    host: Host,
}

impl Task {
    /// Waits for its result. If it ends without success, the error says why.
    pub async fn wait(&self) -> Result<TaskResult> {
        TaskResult::of(
            &self.host,
            TaskName { requester: self.status.requester, id: self.status.id },
        )
        .await
    }

    /// Calls it off. One that has started must stop, and still gets a receipt.
    pub async fn cancel(&self) -> Result<()> {
        let (requester, id) = (self.status.requester, self.status.id);
        self.host.call(move |agent, now| agent.cancel_task(now, requester, id)).await
    }
}

/// What a task made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TaskResult {
    /// The worker's answer, as canonical JSON.
    pub output: Option<Untrusted>,
    /// The files that the worker attached, for the side that asked.
    pub files: Vec<File>,
    /// What the requester signed.
    pub contract: String,
    /// What the worker signed.
    pub receipt: String,
}

impl TaskResult {
    /// The answer, parsed, or null if there is none. It is the worker's, so check it.
    pub fn value(&self) -> Result<Value> {
        let json = self.output.as_ref().map_or(&b"null"[..], Untrusted::as_bytes);
        serde_json::from_slice(json).map_err(Error::other)
    }

    async fn of(host: &Host, TaskName { requester, id }: TaskName) -> Result<Self> {
        let output = host.until(move |agent| agent.task_output(requester, id)).await?;
        let files = host.read(move |agent| files_of(agent, requester == agent.root(), id)).await?;
        Ok(Self {
            output: output.value,
            files: files.into_iter().map(|status| File::new(host, status)).collect(),
            contract: output.contract,
            receipt: output.receipt,
        })
    }
}

fn files_of(
    agent: &Agent,
    is_own: bool,
    id: TaskId,
) -> handfast::Result<Vec<handfast::FileStatus>> {
    if is_own { agent.task_files(id) } else { Ok(Vec::new()) }
}

/// Gives the tasks that started in this process before it had a handler. Those are not lost.
async fn open_offer(host: &Host, offer: TaskOffer) -> Result<Vec<Work>> {
    let (mut started, mut is_first) = (Vec::new(), None);
    host.call_on(move |State { agent, driver, offered, .. }| {
        let capability = &offer.capability;
        if !*is_first.get_or_insert_with(|| !offered.contains(capability)) {
            return Err(
                ErrorCode::INVALID_ARGUMENT.because("this capability has a handler already")
            );
        }
        agent.offer_tasks(now(), &offer)?;
        offered.push(capability.clone());
        started.extend(std::iter::from_fn(|| driver.next_work(capability)));
        let name = |work: &Work| TaskName { requester: work.requester, id: work.terms.id };
        agent.fail_lost_tasks(now(), capability, &Vec::from_iter(started.iter().map(name)))?;
        Ok(started.clone())
    })
    .await
}
