//! The way to the engine: calls, and waits for what they lead to.

use std::fmt;
use std::pin::Pin;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};

use handfast::driver::Driver;
use handfast::{
    Agent, ErrorCode, ItemId, Notice, Prompt, RootId, StoreKey, Timestamp, UntrustedText,
};
use handfast_store::Store;
use tokio::sync::oneshot::error::TryRecvError;
use tokio::sync::{Mutex, broadcast, oneshot};

use crate::engine::{Call, Command, Engine, Reply, State, Surroundings, now};
use crate::error::{Error, Result};
use crate::http::Http;
use crate::messages::Inbox;
use crate::parts::Parts;
use crate::reports::{Report, Reporter};

/// A running agent with nothing held back: every call of [`Agent`], and the person's prompts.
///
/// It is for a program that is itself the person's side, as the `handfast` command is. An
/// application uses a [`Client`](crate::Client), from which there is no way back to this.
#[derive(Clone)]
pub struct Host {
    pub(crate) shared: Arc<Shared>,
    /// Background tasks have none, so they do not keep the engine running.
    _keeper: Option<Arc<Keeper>>,
}

pub(crate) struct Shared {
    pub root: RootId,
    pub name: UntrustedText,
    pub parts: Parts,
    pub inbox: Mutex<Inbox>,
    pub reports: broadcast::WeakSender<Report>,
    commands: Sender<Command>,
    failure: Arc<OnceLock<Error>>,
}

/// Winds the engine down when the application has let go of it.
struct Keeper(Sender<Command>);

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.0.send(Command::Finish(None));
    }
}

impl Host {
    /// Makes a call on the agent, and gives its result once it is stored. `call` runs again if
    /// another process writes first, so it must change nothing but the agent.
    pub async fn call<T: Send + 'static>(
        &self,
        mut call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.call_on(move |state| call(&mut state.agent, now())).await
    }

    /// Reads from the agent, as it is stored now.
    pub async fn read<T: Send + 'static>(
        &self,
        mut read: impl FnMut(&Agent) -> handfast::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.until(move |agent| read(agent).map(Some)).await
    }

    /// Asks after every turn, until `outcome` gives a value or refuses.
    pub async fn until<T: Send + 'static>(
        &self,
        mut outcome: impl FnMut(&Agent) -> handfast::Result<Option<T>> + Send + 'static,
    ) -> Result<T> {
        self.wait_for(move |state| outcome(&state.agent)).await
    }

    /// Reads the mailbox to its end. It refuses if the relay stays out of reach for five seconds.
    pub async fn catch_up(&self) -> Result<()> {
        self.act(|state| state.driver.catch_up());
        self.wait_for(|state| Ok(state.driver.has_caught_up(now())?.then_some(()))).await
    }

    /// A fresh prompt for a question, or none if it no longer waits. With
    /// `DriverOptions::leave_prompts`, none ever comes.
    pub async fn prompt(&self, item: ItemId) -> Result<Option<Prompt>> {
        self.act(move |state| state.driver.ask_again(item));
        self.wait_for(move |State { agent, driver, .. }| {
            let prompt = std::iter::from_fn(|| driver.next_prompt()).find(|it| it.item == item);
            Ok((prompt.is_some() || !is_waiting(agent, item)).then_some(prompt))
        })
        .await
    }

    /// The notices that have come and were not yet taken, without waiting for any.
    pub async fn take_notices(&self) -> Vec<Notice> {
        let mut inbox = self.shared.inbox.lock().await;
        std::iter::from_fn(|| inbox.notices.try_recv().ok()).collect()
    }

    /// Lets the next turn drop a notice from the store.
    pub fn mark_handled(&self, notice: u64) {
        self.act(move |state| state.driver.mark_handled(notice));
    }

    /// Sends what is left, and stops. It refuses with the obstacle if the rest cannot leave now.
    /// What is stored then leaves the next time.
    pub async fn finish(&self) -> Result<()> {
        match self.ask(|reply| Command::Finish(Some(reply))).await {
            Err(error) if error.code() == Some(ErrorCode::CLOSED) => Ok(()),
            outcome => outcome,
        }
    }

    pub(crate) fn start(
        (agent, driver): (Agent, Driver),
        (store, store_key): (Box<dyn Store + Send>, StoreKey),
        parts: Parts,
        reporter: Reporter,
    ) -> Result<Self> {
        let (commands, queue) = mpsc::channel();
        let (notices, inbox) = tokio::sync::mpsc::unbounded_channel();
        let shared = Shared {
            root: agent.root(),
            name: agent.chain().name(),
            parts: parts.clone(),
            inbox: Mutex::new(Inbox::new(inbox)),
            reports: reporter.reports.downgrade(),
            commands: commands.clone(),
            failure: Arc::default(),
        };
        let around = Surroundings {
            store,
            store_key,
            parts,
            http: Http::new().into(),
            runtime: tokio::runtime::Handle::current(),
            reporter,
            notices,
            commands: commands.clone(),
            failure: shared.failure.clone(),
        };
        let engine = Engine::new(agent, driver, around);
        let thread = std::thread::Builder::new().name("handfast".into());
        thread.spawn(move || engine.run(queue)).map_err(Error::other)?;
        Ok(Self { shared: shared.into(), _keeper: Some(Keeper(commands).into()) })
    }

    /// A handle for a background task.
    pub(crate) fn detached(&self) -> Self {
        Self { shared: self.shared.clone(), _keeper: None }
    }

    pub(crate) fn act(&self, act: impl FnOnce(&mut State) + Send + 'static) {
        let _ = self.shared.commands.send(Command::Act(Box::new(act)));
    }

    pub(crate) fn call_on<T: Send + 'static>(
        &self,
        call: impl FnMut(&mut State) -> handfast::Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.ask(|reply| Command::Call(Box::new(QueuedCall { call, result: None, reply })))
    }

    pub(crate) fn wait_for<T: Send + 'static>(
        &self,
        mut outcome: impl FnMut(&mut State) -> handfast::Result<Option<T>> + Send + 'static,
    ) -> Pending<T> {
        self.ask(|reply| {
            let (mut reply, mut has_opened) = (Some(reply), false);
            Command::Wait(Box::new(move |state| {
                let Some(waiting) = reply.take().filter(|it| !it.is_closed()) else { return true };
                match outcome(state).transpose() {
                    Some(Err(error)) if error.code() == ErrorCode::ARCHIVED && !has_opened => {
                        state.wanted.extend(error.details().key.clone());
                        (reply, has_opened) = (Some(waiting), true);
                    }
                    Some(result) => _ = waiting.send(result.map_err(Error::from)),
                    None => reply = Some(waiting),
                }
                reply.is_none()
            }))
        })
    }

    /// Queues the command now. A stopped engine drops it, which the reply then shows.
    pub(crate) fn ask<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Pending<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.shared.commands.send(command(reply));
        Pending { answer, failure: self.shared.failure.clone() }
    }

    pub(crate) fn failure(&self) -> Option<Error> {
        self.shared.failure.get().cloned()
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Host").field(&self.shared.root).finish()
    }
}

pub(crate) fn is_waiting(agent: &Agent, item: ItemId) -> bool {
    agent.pending_items().iter().any(|pending| pending.item == item)
}

/// The engine's answer to a command that is already queued.
#[derive(Debug)]
pub(crate) struct Pending<T> {
    answer: oneshot::Receiver<Result<T>>,
    failure: Arc<OnceLock<Error>>,
}

impl<T> Pending<T> {
    /// The error that has come and was never awaited. The engine sees that a later one is unwanted.
    pub fn unseen_error(&mut self) -> Option<Error> {
        if self.answer.is_terminated() {
            return None;
        }
        let answer = self.answer.try_recv();
        self.answer.close();
        match answer {
            Err(TryRecvError::Closed) => Some(self.why_stopped()),
            answer => answer.or_else(|_| self.answer.try_recv()).ok()?.err(),
        }
    }

    fn why_stopped(&self) -> Error {
        self.failure.get().cloned().unwrap_or(ErrorCode::CLOSED.into())
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let answer = Pin::new(&mut self.answer).poll(context);
        answer.map(|answer| answer.unwrap_or_else(|_| Err(self.why_stopped())))
    }
}

struct QueuedCall<F, T> {
    call: F,
    result: Option<handfast::Result<T>>,
    reply: Reply<T>,
}

impl<F: FnMut(&mut State) -> handfast::Result<T> + Send, T: Send> Call for QueuedCall<F, T> {
    fn make(&mut self, state: &mut State) {
        let result = (self.call)(state);
        state.wanted.extend(result.as_ref().err().and_then(|error| error.details().key.clone()));
        self.result = Some(result);
    }

    fn refuse(&mut self, error: handfast::Error) {
        self.result = Some(Err(error));
    }

    fn release(self: Box<Self>) {
        if let Some(result) = self.result {
            let _ = self.reply.send(result.map_err(Error::from));
        }
    }
}
