//! The loop of a host: send what the agent released, fetch mail, and record what happened.

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Error, Result};
use handfast::relay::{Errand, RelayAnswer};
use handfast::{Agent, Destination, Packet, Prompt, Timestamp};
use handfast_store::{SqliteStore, StoredAgent};

use crate::history::{History, HistoryKey, Outcome};
use crate::home::Home;
use crate::http::Http;
use crate::names::Names;
use crate::{news, say};

/// Short, because another process may set a timer that this one should serve.
pub const LONG_POLL: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(500);
/// After this long, a packet is left to the agent's own timers.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Session {
    pub home: Home,
    pub stored: StoredAgent<SqliteStore>,
    /// The number of the last line of history that this process has shown.
    pub shown: i64,
    /// Those of the lines shown, since a command last cleared them.
    pub outcomes: Vec<Outcome>,
    /// Why a relay would not carry the last code that was typed.
    pub code_refused: Option<handfast::Error>,
    history_key: HistoryKey,
    http: Http,
    cursor: u64,
    unsent: Vec<(Instant, Packet)>,
    complaint: String,
}

impl Session {
    pub fn open(home: Home) -> Result<Self> {
        let mut stored = home.agent()?;
        let http = Http::new(stored.agent()?.chain().address().require_public().is_err());
        let history_key = home.history_key()?;
        let history = History(stored.store().connection(), &history_key);
        history.create()?;
        let shown = history.last_read()?;
        let (outcomes, code_refused, cursor, unsent, complaint) = Default::default();
        Ok(Self {
            home,
            stored,
            shown,
            outcomes,
            code_refused,
            history_key,
            http,
            cursor,
            unsent,
            complaint,
        })
    }

    pub fn agent(&mut self) -> Result<&Agent> {
        Ok(self.stored.agent()?)
    }

    /// Whether the home was made with `--dev`. In 0.1.0 only a local address shows that.
    pub fn is_dev(&mut self) -> Result<bool> {
        Ok(self.home.is_marked_dev() || self.agent()?.chain().address().require_public().is_err())
    }

    pub fn names(&mut self) -> Result<Names> {
        Ok(Names::of(self.agent()?))
    }

    pub fn history(&mut self) -> History<'_> {
        History(self.stored.store().connection(), &self.history_key)
    }

    /// Makes a call and commits it. Its packets leave with the next step.
    pub fn run<T>(
        &mut self,
        call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T>,
    ) -> Result<T> {
        self.stored.run(call).map_err(|error| match error {
            handfast_store::Error::Refused(refusal) => refusal.into(),
            failure => failure.into(),
        })
    }

    /// Moves events into the history and packets into the queue, and gives the new prompts.
    pub fn collect(&mut self) -> Result<Vec<Prompt>> {
        let names = self.names()?;
        self.stored.claim_events_with(|store, batch, notices| {
            store.write_with(batch, |transaction| {
                for event in notices.iter().map(|notice| &notice.event) {
                    if let Some(text) = news::describe(event, &names) {
                        let history = History(transaction, &self.history_key);
                        history
                            .add(&text, Outcome::of(event))
                            .map_err(handfast_store::Error::backend)?;
                    }
                }
                Ok(())
            })
        })?;
        let output = self.stored.take_output();
        self.unsent.extend(output.packets.into_iter().map(|packet| (Instant::now(), packet)));
        Ok(output.prompts)
    }

    /// Runs an errand that must succeed.
    pub fn ask_relay(&mut self, errand: &Errand) -> Result<RelayAnswer> {
        let request = self.run(|agent, now| agent.relay_request(now, errand.clone()))?;
        Ok(self.http.send(request)??)
    }

    /// Sends, waits up to `wait` for mail, and shows what is new. Says whether any mail came.
    /// Trouble with a relay is only reported, since the next step may go better.
    pub fn step(&mut self, wait: Duration) -> Result<bool> {
        self.send_packets()?;
        let now = SystemTime::now().into();
        let timer = self.agent()?.deadline().map_or(wait, |deadline| deadline.since(now));
        let wait = wait.min(timer).min(if self.unsent.is_empty() { LONG_POLL } else { RETRY });
        let poll = Errand::Poll { cursor: self.cursor, wait };
        let request = self.run(|agent, now| agent.relay_request(now, poll.clone()))?;
        let answer = match self.http.send(request).and_then(|answer| Ok(answer?)) {
            Ok(answer) => answer,
            Err(error) => {
                self.complain(&error);
                std::thread::sleep(wait.min(RETRY));
                RelayAnswer::default()
            }
        };
        self.receive(&answer)?;
        if let Some(cursor) = answer.cursor {
            self.cursor = cursor;
            self.complaint.clear();
        }
        // With more mail to read, a timer would repeat what has perhaps been answered.
        if answer.packets.is_empty() || timer.is_zero() {
            self.run(Agent::tick)?;
        }
        self.send_packets()?;
        self.show_news()?;
        Ok(!answer.packets.is_empty())
    }

    /// Steps until no mail is left, which also lets the relay delete what was read.
    pub fn catch_up(&mut self) -> Result<()> {
        let start = Instant::now();
        while self.step(Duration::ZERO)? && start.elapsed() < PATIENCE {}
        Ok(())
    }

    /// Steps until `is_done` or until `limit` has passed, and says which.
    pub fn wait_until(
        &mut self,
        limit: Duration,
        mut is_done: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let start = Instant::now();
        self.step(Duration::ZERO)?;
        while !is_done(self)? {
            let Some(left) = limit.checked_sub(start.elapsed()) else { return Ok(false) };
            self.step(left)?;
        }
        Ok(true)
    }

    pub fn show_news(&mut self) -> Result<()> {
        loop {
            let shown = self.shown;
            let lines = self.history().page_after(shown)?;
            let Some(last) = lines.last().map(|line| line.number) else { return Ok(()) };
            for line in lines {
                say!("{}", line.text);
                self.outcomes.extend(line.outcome.filter(|it| !self.outcomes.contains(it)));
            }
            self.shown = last;
            self.history().mark_read(last)?;
        }
    }

    fn receive(&mut self, answer: &RelayAnswer) -> Result<()> {
        if !answer.packets.is_empty() {
            self.run(|agent, now| {
                // Copies and strays are routine, and what matters comes back as an event.
                answer.packets.iter().for_each(|packet| drop(agent.receive(now, packet)));
                Ok(())
            })?;
        }
        Ok(())
    }

    fn send_packets(&mut self) -> Result<()> {
        self.collect()?;
        let has_hello =
            self.unsent.iter().any(|it| matches!(it.1.to, Destination::CodeMaker { .. }));
        self.send_queue()?;
        if has_hello {
            // Its answer may have held the reply, which leads to the finish.
            self.collect()?;
            self.send_queue()?;
        }
        Ok(())
    }

    fn send_queue(&mut self) -> Result<()> {
        let mut unreachable = Vec::new();
        for (since, packet) in std::mem::take(&mut self.unsent) {
            if unreachable.contains(&packet.to) || !self.deposit(&packet)? {
                if !unreachable.contains(&packet.to) {
                    unreachable.push(packet.to.clone());
                }
                self.unsent.extend((since.elapsed() < PATIENCE).then_some((since, packet)));
            }
        }
        Ok(())
    }

    /// False if the network failed, so that the packet is worth another try.
    fn deposit(&mut self, packet: &Packet) -> Result<bool> {
        let (is_typed_code, code_relay) = match packet.to {
            Destination::CodeMaker { channel } => (true, self.history().code_relay(channel)?),
            _ => (false, None),
        };
        let errand = Errand::Deposit { packet: packet.clone(), code_relay };
        let outcome = match self.run(|agent, now| Ok(agent.relay_request(now, errand.clone())))? {
            Ok(request) => self.http.send(request),
            Err(refusal) => Ok(Err(refusal)),
        };
        match outcome {
            Ok(Ok(answer)) if is_typed_code => self.receive(&answer)?,
            Ok(Ok(_)) => {}
            Ok(Err(refusal)) if is_typed_code => self.code_refused = Some(refusal),
            Ok(Err(refusal)) => self.complain(&Error::new(refusal).context("a packet must wait")),
            Err(error) => {
                self.complain(&error);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn complain(&mut self, error: &Error) {
        if self.complaint != error.to_string() {
            self.complaint = error.to_string();
            eprintln!("handfast: {error:#}");
        }
    }
}
