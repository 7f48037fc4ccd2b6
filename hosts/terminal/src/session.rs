//! One command's hold on the agent. Whenever it waits, it records what happens and shows it.

use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use handfast::driver::{DriverOptions, Trouble};
use handfast::{Agent, ErrorCode, Notice, RootId, Timestamp};
use handfast_client::{Client, Contact, Error, Host, Options};
use handfast_store::SqliteStore;
use tokio::runtime::Handle;

use crate::history::{History, HistoryKey, Outcome};
use crate::home::Home;
use crate::names::Names;
use crate::{news, say};

const REPEAT_AFTER: Duration = Duration::from_secs(60);

pub struct Session {
    pub home: Home,
    pub host: Host,
    pub client: Client,
    /// A second connection to the agent's file, for the history and the audit log.
    pub store: SqliteStore,
    /// The number of the last line of history that this process has shown.
    pub shown: i64,
    /// Those of the lines shown, since a command last cleared them.
    pub outcomes: Vec<Outcome>,
    /// Leaves the news for a later command, because the output is a document.
    pub is_quiet: bool,
    /// Whether the mailbox could not be read, so that there is no use in waiting for it again.
    pub is_offline: bool,
    history_key: HistoryKey,
    runtime: Handle,
}

impl Session {
    pub fn open(home: Home, runtime: Handle, may_ask: bool) -> Result<Self> {
        let store = home.open_store()?;
        let driver = DriverOptions {
            keep_events: true,
            shared_store: true,
            leave_prompts: !may_ask,
            relay: None,
        };
        let options = Options::default().driver(driver).on_trouble(complain());
        let host = runtime.block_on(Host::open(&home.files, options))?;
        // After the agent, which completes a recovery that was cut short.
        let history_key = HistoryKey::derive(&home.files.store_key()?)?;
        let history = History(store.connection(), &history_key);
        history.create()?;
        let shown = history.last_read()?;
        let (client, (outcomes, is_quiet, is_offline)) = (host.clone().into(), Default::default());
        Ok(Self {
            home,
            host,
            client,
            store,
            shown,
            outcomes,
            is_quiet,
            is_offline,
            history_key,
            runtime,
        })
    }

    /// Sends what is left. What cannot leave now is no failure, since it is stored.
    pub fn close(self) -> Result<()> {
        match self.runtime.block_on(self.host.finish()) {
            // Under a wrong clock nothing was queued, and the command has said so.
            Err(Error::Refused(obstacle)) if obstacle.code() == ErrorCode::CLOCK_SKEW => Ok(()),
            Err(Error::Refused(obstacle)) => {
                let name = obstacle.code().name();
                eprintln!("handfast: what could not be sent ({name}) leaves with the next command");
                Ok(())
            }
            finished => Ok(finished?),
        }
    }

    pub fn read<T: Send + 'static>(
        &self,
        read: impl FnMut(&Agent) -> handfast::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.block_on(self.host.read(read))
    }

    /// Makes a call and commits it.
    pub fn call<T: Send + 'static>(
        &self,
        call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.block_on(self.host.call(call))
    }

    /// For what needs no network, and so ends at once.
    pub fn block_on<T>(&self, work: impl Future<Output = handfast_client::Result<T>>) -> Result<T> {
        Ok(self.runtime.block_on(work)?)
    }

    pub fn is_root_only(&self) -> Result<bool> {
        self.read(|agent| Ok(agent.policy().root_only))
    }

    /// Whether the home was made with `--dev`. In 0.1.0 only a local address shows that.
    pub fn is_dev(&self) -> Result<bool> {
        let is_local = self.read(|agent| Ok(agent.chain().address().require_public().is_err()))?;
        Ok(self.home.is_marked_dev() || is_local && !self.is_root_only()?)
    }

    pub fn names(&self) -> Result<Names> {
        self.read(|agent| Ok(Names::of(agent)))
    }

    pub fn contact(&self, typed: &str) -> Result<Contact> {
        match self.runtime.block_on(self.client.contact(typed)) {
            Ok(Some(contact)) => Ok(contact),
            Ok(None) if self.names()?.ended(typed).is_some() => {
                bail!(Error::from(ErrorCode::BOND_ENDED))
            }
            Ok(None) => bail!("no such contact; `handfast status` lists them"),
            Err(error) => bail!("{error}; `handfast status` lists them"),
        }
    }

    /// As `contact`, or else the one whose bond has ended.
    pub fn anyone(&self, typed: &str) -> Result<RootId> {
        self.contact(typed)
            .map(|it| it.root())
            .or_else(|error| self.names()?.ended(typed).ok_or(error))
    }

    /// Reads the mailbox to its end, or fails.
    pub fn catch_up(&mut self) -> Result<()> {
        self.read_mail()?.context("new mail could not be read")
    }

    /// The same, for a command that is of use without the relay too.
    pub fn try_to_catch_up(&mut self) -> Result<()> {
        if !self.is_offline && self.read_mail()?.is_err() {
            eprintln!("handfast: new mail could not be read, so this goes by what was read before");
        }
        self.show_news().map(drop)
    }

    pub fn wait<T>(&mut self, work: impl Future<Output = T>) -> Result<T> {
        self.wait_unless(work, |_| Ok(false))?.context("the wait was cut short")
    }

    /// Gives none if `must_stop` holds first. That is asked whenever the agent changes.
    pub fn wait_unless<T>(
        &mut self,
        work: impl Future<Output = T>,
        mut must_stop: impl FnMut(&Self) -> Result<bool>,
    ) -> Result<Option<T>> {
        let mut work = pin!(work);
        loop {
            let seen = self.show_news()?;
            if must_stop(self)? {
                return Ok(None);
            }
            let changed =
                self.host.until(move |agent| Ok((agent.revision() != seen).then_some(())));
            let done = self.block_on(async {
                tokio::select! {
                    biased;
                    done = &mut work => Ok(Some(done)),
                    changed = changed => changed.map(|()| None),
                }
            })?;
            if done.is_some() {
                return self.show_news().map(|_| done);
            }
        }
    }

    /// Waits until `holds` or until `limit` has passed, and says which.
    pub fn wait_until(
        &mut self,
        limit: Duration,
        holds: impl FnMut(&Self) -> Result<bool>,
    ) -> Result<bool> {
        let timer = async move { tokio::time::sleep(limit).await };
        let held = self.wait_unless(timer, holds)?.is_none();
        // What made it hold may have come after the last look at the news.
        self.show_news().map(|_| held)
    }

    /// Gives a revision of the agent up to which there is no more to show.
    pub fn show_news(&mut self) -> Result<u64> {
        let revision = self.read(|agent| Ok(agent.revision()))?;
        self.record_news()?;
        let history = History(self.store.connection(), &self.history_key);
        while !self.is_quiet {
            let lines = history.page_after(self.shown)?;
            let Some(last) = lines.last().map(|line| line.number) else { break };
            for line in lines {
                say!("{}", line.text);
                self.outcomes.extend(line.outcome.filter(|it| !self.outcomes.contains(it)));
            }
            self.shown = last;
            history.mark_read(last)?;
        }
        Ok(revision)
    }

    /// Moves what has come into the history, unread, and gives it.
    pub fn record_news(&self) -> Result<Vec<Notice>> {
        let mut notices = self.runtime.block_on(self.host.take_notices());
        if notices.is_empty() {
            return Ok(notices);
        }
        let (notices, lines) = self.read(move |agent| {
            let names = Names::of(agent);
            let lines = notices.iter().map(|it| news::describe(&it.event, agent, &names)).collect();
            Ok((std::mem::take(&mut notices), lines))
        })?;
        History(self.store.connection(), &self.history_key).record(&notices, lines)?;
        notices.iter().for_each(|notice| self.host.mark_handled(notice.id));
        Ok(notices)
    }

    /// The inner error is the relay's.
    fn read_mail(&mut self) -> Result<handfast_client::Result<()>> {
        let host = self.host.clone();
        let outcome = self.wait(host.catch_up())?;
        self.is_offline = outcome.is_err();
        // Handling the last of it may let in packets for which there was no room.
        let mut shown = None;
        while shown.replace(self.shown) != Some(self.shown) {
            self.show_news()?;
        }
        Ok(outcome)
    }
}

/// An outage fails the poll and each deposit alike, and once is enough to say so.
fn complain() -> impl FnMut(&Trouble) {
    let mut last: Option<(Trouble, Instant)> = None;
    move |trouble| {
        if last.as_ref().is_none_or(|(it, at)| it != trouble || at.elapsed() > REPEAT_AFTER) {
            eprintln!("handfast: {}", trouble.message.for_person());
            last = Some((trouble.clone(), Instant::now()));
        }
    }
}
