//! The one thread that owns the agent, its driver and its store, and takes the turns of
//! `spec/driver.md`. Requests run on the tokio runtime, so a write holds none of them up.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use handfast::driver::{Agenda, Driver, RelayRequest};
use handfast::{Agent, ErrorCode, MessageId, NegotiationId, Notice, Record, StoreKey, Timestamp};
use handfast_store::{Store, back_off, seed};
use tokio::sync::{mpsc, oneshot};
use tokio::task::AbortHandle;

use crate::approver::Errand;
use crate::error::{Error, Result};
use crate::history::open_wanted;
use crate::http::{Http, Limits, Response};
use crate::parts::Parts;
use crate::reports::Reporter;

/// So that a program which never stops sending still gets commits.
const MAX_COMMANDS_PER_TURN: usize = 4096;

pub type Reply<T> = oneshot::Sender<Result<T>>;

pub enum Command {
    /// Runs once, before the next turn.
    Act(Box<dyn FnOnce(&mut State) + Send>),
    Call(Box<dyn Call>),
    Wait(Waiter),
    Send(Queue, Outgoing),
    /// A page of the store's records under `log/`.
    ReadLog(String, u32, Reply<Vec<Record>>),
    Ended(u64, Ending),
    Finish(Option<Reply<()>>),
}

/// Queues a message or a file with the driver, and gives its ticket.
type Queue = Box<dyn FnOnce(&mut Driver) -> handfast::Result<u64> + Send>;

/// Is asked after each turn, until it says that it is done.
pub type Waiter = Box<dyn FnMut(&mut State) -> bool + Send>;

/// A call on the agent, which is made again if another process writes first.
pub trait Call: Send {
    fn make(&mut self, state: &mut State);
    fn refuse(&mut self, error: handfast::Error);
    fn release(self: Box<Self>);
}

pub struct Outgoing {
    pub reply: Reply<MessageId>,
    /// The file whose parts must go if it is refused.
    pub file: Option<MessageId>,
}

pub enum Ending {
    Answered(Response),
    Failed(String),
    LostPart,
}

/// What calls and waiters work on.
pub struct State {
    pub agent: Agent,
    pub driver: Driver,
    /// The approver's backlog, besides questions.
    pub errands: VecDeque<Errand>,
    /// The negotiations that have a `decide` of their own.
    pub steered: Vec<NegotiationId>,
    /// The capabilities that have a handler.
    pub offered: Vec<String>,
    /// The keys of archived records that a call or a waiter has failed for.
    pub wanted: Vec<String>,
}

/// What the engine works with, besides its state.
pub struct Surroundings {
    pub store: Box<dyn Store + Send>,
    pub store_key: StoreKey,
    pub parts: Parts,
    pub http: Arc<Http>,
    pub runtime: tokio::runtime::Handle,
    pub reporter: Reporter,
    pub notices: mpsc::UnboundedSender<Notice>,
    pub commands: Sender<Command>,
    /// What ended the engine, unless it finished.
    pub failure: Arc<OnceLock<Error>>,
}

pub struct Engine {
    state: State,
    around: Surroundings,
    calls: Vec<Box<dyn Call>>,
    waiters: Vec<Waiter>,
    sends: HashMap<u64, Outgoing>,
    requests: HashMap<u64, AbortHandle>,
    /// Whoever waits for the end, once it has been asked for.
    finishers: Vec<Option<Reply<()>>>,
    /// Whether calls and waiters must wait, since the driver has yet to check the clock.
    is_held: bool,
}

impl Engine {
    pub fn new(agent: Agent, driver: Driver, around: Surroundings) -> Self {
        let (errands, steered, offered, calls, waiters, sends, requests, finishers) =
            Default::default();
        let state = State { agent, driver, errands, steered, offered, wanted: Vec::new() };
        Self { state, around, calls, waiters, sends, requests, finishers, is_held: false }
    }

    pub fn run(mut self, commands: Receiver<Command>) {
        let outcome = self.serve(&commands).unwrap_or_else(|failure| {
            log::error!("the client has stopped: {failure}");
            Err(self.around.failure.get_or_init(|| failure).clone())
        });
        self.requests.values().for_each(AbortHandle::abort);
        let unsent = outcome.clone().err().unwrap_or(ErrorCode::CLOSED.into());
        for outgoing in std::mem::take(&mut self.sends).into_values() {
            // After a failed write its parts may be needed, so they are left to the sweep.
            self.end_send(Outgoing { file: None, ..outgoing }, Err(unsent.clone()));
        }
        let finishers = std::mem::take(&mut self.finishers);
        // The store is closed before anyone hears of the end.
        drop((self, commands));
        finishers.into_iter().flatten().for_each(|reply| _ = reply.send(outcome.clone()));
    }

    /// The inner error says why the rest could not leave. The outer one is a failure.
    fn serve(&mut self, commands: &Receiver<Command>) -> Result<Result<()>> {
        let mut wait = Duration::ZERO;
        loop {
            let first = commands.recv_timeout(wait).into_iter();
            first
                .chain(commands.try_iter())
                .take(MAX_COMMANDS_PER_TURN)
                .for_each(|it| self.take(it));
            let agenda = self.commit()?;
            wait = self.follow(agenda);
            if self.is_held {
                continue;
            }
            self.calls.drain(..).for_each(Call::release);
            let waiting = self.waiters.len();
            self.waiters.retain_mut(|is_done| !is_done(&mut self.state));
            if self.waiters.len() < waiting || !self.state.wanted.is_empty() {
                // What a waiter took from the driver may leave room for more.
                wait = Duration::ZERO;
            }
            if !self.finishers.is_empty() {
                match self.state.driver.has_finished(now(), &self.state.agent) {
                    Ok(false) => {}
                    outcome => return Ok(outcome.map(drop).map_err(Error::from)),
                }
            }
        }
    }

    fn take(&mut self, command: Command) {
        let driver = &mut self.state.driver;
        match command {
            Command::Act(act) => act(&mut self.state),
            Command::Call(call) => self.calls.push(call),
            Command::Wait(waiter) => self.waiters.push(waiter),
            Command::Send(queue, outgoing) => match queue(driver) {
                Ok(ticket) => _ = self.sends.insert(ticket, outgoing),
                Err(refusal) => self.end_send(outgoing, Err(refusal.into())),
            },
            Command::ReadLog(after, limit, reply) => {
                _ = reply.send(self.around.store.log_page(&after, limit).map_err(Error::from));
            }
            Command::Ended(id, ending) => {
                self.requests.remove(&id);
                match ending {
                    Ending::Answered(response) => tell(driver, id, Ok(response)),
                    Ending::Failed(reason) => tell(driver, id, Err(reason)),
                    Ending::LostPart => driver.lose_part(id),
                }
            }
            Command::Finish(reply) => {
                driver.finish();
                self.finishers.push(reply);
            }
        }
    }

    fn commit(&mut self) -> Result<Agenda> {
        let (state, Surroundings { store, store_key, .. }) = (&mut self.state, &mut self.around);
        for attempt in 0.. {
            if attempt > 0 || store.revision()? != state.agent.revision() {
                let (key, records) = (store_key.clone(), store.records()?);
                state.agent = Agent::load_for_driver(now(), seed(), key, records)?;
            }
            let may_call = state.driver.begin(now(), &mut state.agent);
            self.is_held = may_call == Ok(false);
            match may_call {
                Ok(true) => make_calls(&mut self.calls, state, store.as_mut())?,
                Ok(false) => {}
                Err(skew) => {
                    self.calls.iter_mut().for_each(|call| call.refuse(skew.clone()));
                    state.wanted.clear();
                }
            }
            let batch = state.driver.prepare(now(), &mut state.agent)?;
            match batch.map_or(Ok(()), |batch| store.write(&batch)) {
                Err(error) if error.code() == Some(ErrorCode::STORE_CONFLICT) => back_off(attempt)?,
                written => {
                    written?;
                    break;
                }
            }
        }
        Ok(state.driver.confirm(now(), &mut state.agent)?)
    }

    /// Gives the time to wait.
    fn follow(&mut self, agenda: Agenda) -> Duration {
        agenda.abandoned.iter().filter_map(|id| self.requests.remove(id)).for_each(|it| it.abort());
        agenda.requests.into_iter().for_each(|request| self.start(request));
        while let Some(notice) = self.state.driver.next_notice() {
            // With nobody left to take it, it stays in the store.
            let _ = self.around.notices.send(notice);
        }
        agenda.troubles.into_iter().for_each(|it| self.around.reporter.trouble(it));
        agenda.warnings.iter().for_each(|it| log::warn!("{}", it.message));
        agenda.events.into_iter().for_each(|it| self.around.reporter.event(it));
        for ticket in agenda.sent {
            let result = self.state.driver.take_sent(ticket).map_err(Error::from);
            self.sends.remove(&ticket).into_iter().for_each(|it| self.end_send(it, result.clone()));
        }
        agenda.discard.into_iter().for_each(|file| self.around.parts.discard(file));
        if agenda.renewal_due && self.state.errands.is_empty() {
            self.state.errands.push_back(Errand::RenewWhenDue);
        }
        agenda.wait
    }

    fn end_send(&self, Outgoing { reply, file }: Outgoing, result: Result<MessageId>) {
        file.filter(|_| result.is_err()).into_iter().for_each(|it| self.around.parts.discard(it));
        if let Err(Err(error)) = reply.send(result) {
            crate::reports::warn_unsent(&error);
        }
    }

    fn start(&mut self, request: RelayRequest) {
        let RelayRequest { id, mut http, part, must_be_public, stall, max_response, .. } = request;
        let limits = Limits { must_be_public, stall, max_response: max_response as usize };
        let part = part.map(|part| self.around.parts.path(part.file, part.number));
        let (client, commands) = (self.around.http.clone(), self.around.commands.clone());
        let exchange = async move {
            if let Some(path) = part {
                match tokio::fs::read(&path).await {
                    Ok(sealed) => http.body = sealed,
                    Err(it) if it.kind() == std::io::ErrorKind::NotFound => {
                        return Ending::LostPart;
                    }
                    Err(error) => return Ending::Failed(format!("{}: {error}", path.display())),
                }
            }
            client.send(http, limits).await.map_or_else(Ending::Failed, Ending::Answered)
        };
        let flight = Flight { id, ending: None, commands };
        let task = async move { flight.end(exchange.await) };
        self.requests.insert(id, self.around.runtime.spawn(task).abort_handle());
    }
}

pub fn tell(driver: &mut Driver, id: u64, outcome: std::result::Result<Response, String>) {
    match outcome {
        Ok(Response { status, body, retry_after, date }) => {
            driver.respond(now(), id, status, &body, retry_after.as_deref(), date.as_deref())
        }
        Err(reason) => driver.fail(now(), id, &reason),
    }
}

/// Each call is made again if it fails for a record in the archive.
fn make_calls(calls: &mut [Box<dyn Call>], state: &mut State, store: &mut dyn Store) -> Result<()> {
    state.wanted.extend(state.agent.awaited_archive());
    open_wanted(state, store)?;
    for call in calls {
        call.make(state);
        if open_wanted(state, store)? {
            call.make(state);
        }
    }
    Ok(())
}

/// Reports a request's end, also if its runtime is shut down first, so that the engine can finish.
struct Flight {
    id: u64,
    ending: Option<Ending>,
    commands: Sender<Command>,
}

impl Flight {
    fn end(mut self, ending: Ending) {
        self.ending = Some(ending);
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        // The driver ignores this for a request that it has abandoned.
        let stopped = || Ending::Failed("the tokio runtime has shut down".into());
        let _ =
            self.commands.send(Command::Ended(self.id, self.ending.take().unwrap_or_else(stopped)));
    }
}

pub fn now() -> Timestamp {
    SystemTime::now().into()
}
