//! Everything that a relay client decides, with no I/O: see `spec/driver.md`.
//!
//! A host runs one **turn** whenever a response comes, the application makes a call, or the last
//! [`Agenda::wait`] has passed:
//!
//! 1. Load the agent again ([`Agent::load_for_driver`]) if its store is at another revision. Make any
//!    calls on it, if [`Driver::begin`] says so.
//! 2. [`Driver::prepare`], and write the batch. If another process wrote first, go back to 1.
//! 3. [`Driver::confirm`], and start the agenda's requests.
//!
//! Each request ends in [`Driver::respond`] or [`Driver::fail`].

mod application;
#[cfg(feature = "bridge")]
mod bridging;
mod chores;
mod clock;
mod codes;
mod deposits;
mod errands;
mod exports;
mod fetches;
mod homes;
mod inbox;
mod left_mailbox;
mod mailbox;
#[cfg(feature = "negotiation")]
mod moves;
mod network;
mod outcomes;
mod retry;
mod sends;
mod uploads;
mod warnings;

use std::fmt;
use std::time::Duration;

#[cfg(feature = "bridge")]
pub use bridging::{BodyChunk, ServedRequest, ServiceRequest};
use chores::{Chore, Chores};
use clock::{Clock, Hold};
use codes::Codes;
pub use codes::OfferedCode;
use deposits::Deposits;
pub use exports::EvidenceFile;
use fetches::Fetches;
pub use fetches::FileChunk;
pub use homes::{
    Departure, hand_over_store, handover_prompt, leaf_question, phrase_question, recover_store,
    recovery_question, restore_store,
};
use inbox::Inbox;
use left_mailbox::LeftMailbox;
use mailbox::Mailbox;
#[cfg(feature = "negotiation")]
pub use moves::NegotiationMove;
use network::{Failure, Network, Purpose};
pub use network::{RelayRequest, Trouble};
use retry::{Pause, Wake};
use sends::Sends;
use uploads::Uploads;
pub use warnings::EventWarning;

use crate::agent::Agent;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Event;
pub use crate::handover::{Luggage, handover_luggage};
use crate::message::MessageId;
use crate::relay::RelayUrl;
use crate::sorted::SortedSet;
use crate::store::Batch;
use crate::time::{DAY, Timestamp};

const RENEW_WITHIN: Duration = DAY.saturating_mul(30);

/// An acknowledgement that is put off leaves within this.
const LAST_TIMERS: Duration = Duration::from_millis(250);

/// How a driver is set up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DriverOptions {
    /// The relay that the host expects the agent to be at. Another is refused.
    pub relay: Option<String>,
    /// Gives every event through `next_notice`, to stay stored until it is marked as handled. By
    /// default only messages and files come that way, and the rest in the agenda.
    pub keep_events: bool,
    /// Gives no prompts, because another process asks the person.
    pub leave_prompts: bool,
    /// Takes a turn every second, to notice what other processes wrote to the store.
    pub shared_store: bool,
}

/// What the host must do after a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "requests are given once"]
#[non_exhaustive]
pub struct Agenda {
    /// To start now, all at once.
    pub requests: Vec<RelayRequest>,
    /// The ids of requests that are no longer wanted. Stop them, and report nothing.
    pub abandoned: Vec<u64>,
    /// The tickets of sends that have ended, each for `take_sent`.
    pub sent: Vec<u64>,
    /// What happened besides messages and files. These count as handled.
    pub events: Vec<Event>,
    /// Those of them that are bad news, for the log.
    pub warnings: Vec<EventWarning>,
    /// What went wrong with a relay. The driver keeps trying where that can help.
    pub troubles: Vec<Trouble>,
    /// The files whose sealed parts the host can delete.
    pub discard: Vec<MessageId>,
    /// The leaf ends soon, or was issued under a wrong clock: have the person's wallet issue the next, and call `renew`.
    pub renewal_due: bool,
    /// The longest to wait before the next turn: a minute at most.
    pub wait: Duration,
}

/// The decisions of one agent's relay client. It outlives each load of the agent.
pub struct Driver {
    options: DriverOptions,
    clock: Clock,
    network: Network,
    mailbox: Mailbox,
    left_mailbox: LeftMailbox,
    deposits: Deposits,
    sends: Sends,
    codes: Codes,
    uploads: Uploads,
    fetches: Fetches,
    inbox: Inbox,
    #[cfg(feature = "negotiation")]
    moves: moves::Moves,
    #[cfg(feature = "bridge")]
    bridging: bridging::Bridging,
    chores: Chores,
    last_ticket: u64,
    /// The files whose parts the host kept at the last turn.
    spooled: SortedSet<MessageId>,
    renewal_pause: Option<Pause>,
    /// The revision of the last turn's agent, or none before the first turn.
    revision: Option<u64>,
    /// Whether the store has changed since then, other than by this driver's turns.
    is_fresh_load: bool,
    /// Between `prepare` and `confirm`, with the batch's revision if there is one.
    prepared: Option<Option<u64>>,
    is_finishing: bool,
}

impl Driver {
    /// A driver for an agent whose address is a mailbox at a relay.
    pub fn new(agent: &Agent, options: DriverOptions) -> Result<Self> {
        ensure(!agent.engine.past.is_handed_over, ErrorCode::HANDED_OVER)?;
        let (own, _) = RelayUrl::of(agent.engine.own.host.chain.address())?;
        if let Some(expected) = &options.relay
            && RelayUrl::parse(expected)?.url() != own.url()
        {
            let reason = format!("this identity keeps its mailbox at {}", own.url());
            return Err(Error::from(ErrorCode::WRONG_RELAY).with(|it| it.reason = Some(reason)));
        }
        Ok(Self {
            options,
            clock: Clock::default(),
            network: Network::default(),
            mailbox: Mailbox::default(),
            left_mailbox: LeftMailbox::default(),
            deposits: Deposits::default(),
            sends: Sends::default(),
            codes: Codes::default(),
            uploads: Uploads::default(),
            fetches: Fetches::default(),
            inbox: Inbox::default(),
            #[cfg(feature = "negotiation")]
            moves: Default::default(),
            #[cfg(feature = "bridge")]
            bridging: Default::default(),
            chores: Chores::default(),
            last_ticket: 0,
            spooled: SortedSet::new(),
            renewal_pause: None,
            revision: None,
            is_fresh_load: true,
            prepared: None,
            is_finishing: false,
        })
    }

    /// Gives the agent all that has come since the last turn, and gives the batch to write, if any.
    ///
    /// If the write fails, load the agent again before you repeat this. Nothing is lost.
    pub fn prepare(&mut self, now: Timestamp, agent: &mut Agent) -> Result<Option<Batch>> {
        if agent.engine.awaits_confirmation() {
            return Err(ErrorCode::INVALID_ARGUMENT
                .because("the agent's last batch is not confirmed; load it again"));
        }
        ensure(!agent.engine.past.is_handed_over, ErrorCode::HANDED_OVER)?;
        if self.clock.hold.is_some() {
            self.prepared = Some(None);
            return Ok(None);
        }
        agent.open_mailbox(now)?;
        if self.revision.is_none() {
            agent.bonds.send_unsent(&mut agent.engine);
            agent.pairings.repeat_all(&mut agent.engine);
        }
        self.is_fresh_load = self.revision != Some(agent.revision());
        if self.is_fresh_load {
            self.inbox.drop_handled(agent);
        }
        #[cfg(feature = "bridge")]
        agent.bridge.arrivals.expect_taking();
        self.chores.apply(now, agent);
        #[cfg(feature = "bridge")]
        self.bridging.apply(now, agent, &mut self.last_ticket, self.is_finishing)?;
        self.sends.apply(now, agent);
        self.codes.apply(now, agent);
        self.fetches.apply(now, agent);
        self.uploads.apply();
        if self.mailbox.has_been_read(now) && agent.deadline().is_some_and(|due| due <= now) {
            agent.tick(now)?;
        }
        if !self.options.leave_prompts {
            self.inbox.reissue_prompts(agent);
        }
        self.chores.apply_unhurried(now, agent, &self.deposits, self.is_finishing);
        let batch = if agent.engine.has_store() { agent.prepare()? } else { None };
        self.prepared = Some(batch.as_ref().map(|batch| batch.revision));
        Ok(batch)
    }

    /// Says that the batch is stored, or that there was none, and gives what to do.
    pub fn confirm(&mut self, now: Timestamp, agent: &mut Agent) -> Result<Agenda> {
        let unprepared = || ErrorCode::INVALID_ARGUMENT.because("call prepare before confirm");
        let output = match self.prepared.take().ok_or_else(unprepared)? {
            Some(revision) => agent.confirm(revision)?,
            None if self.clock.hold.is_some() => return self.confirm_held(now, agent),
            None if agent.engine.has_store() => Default::default(),
            None => agent.flush()?,
        };
        self.revision = Some(agent.revision());
        let (sent, mut events) = (self.sends.confirm(now), Vec::new());
        self.chores.confirm(&mut self.mailbox);
        self.codes.confirm();
        self.fetches.confirm();
        self.uploads.confirm();
        #[cfg(feature = "bridge")]
        self.bridging.confirm(now, agent, &mut self.last_ticket);
        #[cfg(feature = "negotiation")]
        self.moves.follow(agent, &output.events, self.is_fresh_load);
        self.inbox.add_prompts(agent, output.prompts, self.options.leave_prompts);
        for notice in self.inbox.add_events(output.events, self.options.keep_events) {
            self.chores.add_unhurried(now, Chore::MarkHandled { id: notice.id });
            events.push(notice.event);
        }
        self.deposits.add(agent, output.packets);

        let spooled = agent.files.spooled();
        let discard = self.spooled.iter().filter(|id| !spooled.contains(id)).copied().collect();
        self.spooled = spooled;
        let renewal_due = self.is_renewal_due(now, agent);
        let wait = self.start_requests(now, agent)?;
        // The next turn opens the record.
        let is_awaited = events.iter().any(|event| matches!(event, Event::ArchiveNeeded { .. }));
        let wait = if is_awaited { Duration::ZERO } else { wait };
        let (requests, abandoned, troubles) = self.network.take();
        let warnings = events.iter().filter_map(|event| agent.warning(event)).collect();
        Ok(Agenda {
            requests,
            abandoned,
            sent,
            events,
            warnings,
            troubles,
            discard,
            renewal_due,
            wait,
        })
    }

    /// Takes the response to a request, with its `Retry-After` and `Date` headers if it had them.
    /// Then take a turn.
    pub fn respond(
        &mut self,
        now: Timestamp,
        id: u64,
        status: u32,
        body: &[u8],
        retry_after: Option<&str>,
        date: Option<&str>,
    ) {
        if let Some((purpose, answer)) = self.network.read(now, id, status, body, retry_after, date)
        {
            self.on_answer(now, purpose, answer);
        }
    }

    /// Says that a request got no whole response, and why, in words for a person. Then take a turn.
    pub fn fail(&mut self, now: Timestamp, id: u64, reason: &str) {
        if let Some((purpose, failure)) = self.network.unreachable(now, id, reason) {
            self.on_answer(now, purpose, Err(failure));
        }
    }

    /// Says that the part which a request was to carry is gone. Its file then fails.
    pub fn lose_part(&mut self, id: u64) {
        if let Some(Purpose::Upload(part)) = self.network.end(id) {
            self.uploads.on_ended(part.hash);
            self.chores.add(Chore::ForgetSentFile { id: part.file });
        }
    }

    /// Ask this before a renewal that is not due, since a leaf takes its dates from this machine's
    /// clock. It gives false until the relay has answered, or has had two seconds to. It refuses
    /// with `clock_skew` if the relay's clock differs.
    pub fn check_clock(&self, now: Timestamp) -> Result<bool> {
        self.network.check_clock().map(|()| self.mailbox.has_been_read(now))
    }

    /// Starts to wind down: reads no more mail than queued sends need, and sends what is left.
    pub fn finish(&mut self) {
        self.is_finishing = true;
    }

    /// After `finish` and a turn, whether all is stored and at its relay. It refuses with the
    /// obstacle if the rest cannot leave now. What was stored then leaves with the next process.
    pub fn has_finished(&self, now: Timestamp, agent: &Agent) -> Result<bool> {
        match &self.clock.hold {
            Some(Hold::Asking(_)) => return Ok(false),
            Some(Hold::Disputed(error)) => return Err(error.clone()),
            None => {}
        }
        let has_timer = agent.deadline().is_some_and(|due| due <= now + LAST_TIMERS);
        let parts = [
            self.sends.has_finished(now),
            self.deposits.has_finished(now),
            self.uploads.has_finished(now, agent).and_then(|is_done| {
                if is_done { Ok(true) } else { self.mailbox.check(now).map(|()| false) }
            }),
            Ok(self.chores.is_empty() && self.fetches.has_told_all() && !has_timer),
        ];
        if parts.contains(&Ok(false)) {
            return Ok(false);
        }
        parts.into_iter().try_for_each(|part| part.map(drop)).map(|()| true)
    }

    fn on_answer(&mut self, now: Timestamp, purpose: Purpose, answer: Answer<'_>) {
        let Self { network, chores, .. } = self;
        match purpose {
            Purpose::Poll => {
                let is_held = self.clock.hold.is_some();
                let answer = if is_held { network.unless_disputed(now, answer) } else { answer };
                self.mailbox.on_answer(now, network, chores, answer)
            }
            Purpose::PollLeft => self.left_mailbox.on_answer(now, chores, answer),
            Purpose::Deposit(lane) => self.deposits.on_answer(now, network, chores, &lane, answer),
            Purpose::Channel(ticket) => self.codes.on_answer(now, network, ticket, answer),
            Purpose::Upload(part) => {
                self.uploads.on_answer(now, network, chores, (part.hash, true), answer)
            }
            Purpose::Delete(hash) => {
                self.uploads.on_answer(now, network, chores, (hash, false), answer)
            }
            Purpose::Download { ticket, part } => {
                self.fetches.on_answer(now, network, ticket, part, answer)
            }
        }
    }

    /// Gives the time until it next has something to do.
    fn start_requests(&mut self, now: Timestamp, agent: &mut Agent) -> Result<Duration> {
        let (network, wake) = (&mut self.network, &mut Wake::new(now));
        let reads_mail = !self.is_finishing || !self.sends.is_empty();
        self.mailbox.poll(network, wake, agent, reads_mail)?;
        // The relay must know this leaf and token before anyone answers to them.
        if self.mailbox.has_been_read(now) {
            self.deposits.start(network, wake, agent, &mut self.chores);
            agent.deadline().into_iter().for_each(|due| wake.at(due));
        }
        if self.mailbox.is_open() && !self.is_finishing {
            self.left_mailbox.poll(network, wake, agent)?;
        }
        if self.mailbox.is_open() {
            self.codes.start(network, wake, agent)?;
            self.uploads.start(network, wake, agent)?;
        }
        self.fetches.start(network, wake, agent);
        #[cfg(feature = "bridge")]
        self.bridging.schedule(wake);
        self.chores.schedule(wake, self.is_finishing);
        if agent.engine.has_news() || self.sends.can_go_on() || self.codes.can_go_on() {
            wake.at(now);
        }
        if self.options.shared_store || self.is_finishing {
            wake.at(now + Duration::from_secs(1));
        }
        Ok(wake.wait())
    }

    fn is_renewal_due(&mut self, now: Timestamp, agent: &Agent) -> bool {
        let chain = &agent.engine.own.host.chain;
        let left =
            if now < chain.not_before() { Duration::ZERO } else { chain.not_after().since(now) };
        let is_due = left <= RENEW_WITHIN
            && !self.is_finishing
            && self.mailbox.has_been_read(now)
            && self.network.check_clock().is_ok()
            && self.renewal_pause.is_none_or(|pause| pause.is_over(now))
            && !agent.pairings.has_open_code();
        if is_due {
            self.renewal_pause = Some(Pause::new(now, DAY));
        }
        is_due
    }

    fn next_ticket(&mut self) -> u64 {
        self.last_ticket += 1;
        self.last_ticket
    }
}

/// The body of a success, and the failure that it would be if that did not parse.
type Answer<'a> = std::result::Result<(&'a [u8], Failure), Failure>;

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Driver")
    }
}
