//! A relay: takes each request to its rules, and says what to store and what to answer.

mod artifacts;
mod channels;
mod clock;
mod limits;
mod mailboxes;
mod owners;
mod request;
mod sources;
mod tables;

use std::net::IpAddr;
use std::time::Duration;

pub use clock::Rewinding;
pub use limits::{Quota, RelayLimits};
use mailboxes::token_hash;
pub use request::CheckedRequest;
use request::{KnownChains, Signed};
pub use sources::{BudgetId, BudgetsInMemory, RelayBudgets, network_of};
use tables::{Cleanup, Key, Tables};
pub use tables::{RelayChanges, RelayStore, RelayTotals, relay_lock_for};

use crate::crypto::Digest;
use crate::error::{ErrorCode, Result};
use crate::grant::HttpRequest;
use crate::packet::{MAX_ENVELOPE, MAX_OTHER};
use crate::relay::{HttpResponse, MailboxName, RelayAnswer, RelayUrl, Route};
use crate::time::Timestamp;

const CLEANUPS_PER_SWEEP: usize = 1024;
/// Any cleanup but a proof's may read a whole mailbox, and holds its lock.
const MAILBOXES_PER_SWEEP: usize = 32;
/// A sweep that took on whole full mailboxes could time out, and then would at every try.
const BYTES_PER_SWEEP: usize = 4 << 20;

/// Says whether an answer to a poll may grow to this many bytes.
type Room<'a> = dyn FnMut(usize) -> bool + 'a;

/// The decisions of a relay. It does no I/O: it reads a [`RelayStore`] and returns changes.
///
/// Write one decision's changes before asking for the next, and before sending its response.
///
/// [`handle`](Self::handle) and [`sweep`](Self::sweep) are all that a simple server needs. One with
/// many threads or nodes calls [`check`](Self::check), [`decide`](Self::decide) and
/// [`sweep_from`](Self::sweep_from), which keep no state that matters and so may be repeated.
pub struct Relay {
    site: RelayUrl,
    limits: RelayLimits,
    known_chains: KnownChains,
    budgets: BudgetsInMemory,
    rewinding: Rewinding,
}

/// What the server must do about a request. Act on the fields in order.
#[must_use]
pub struct Decision {
    /// The changes to write to the store. A refusal has none.
    pub changes: RelayChanges,
    /// Resume the requests that wait on this.
    pub wakes: Option<WakeKey>,
    /// If present, this is a long poll: hold the response back while you wait for packets.
    pub wait: Option<Wait>,
    /// The response to send.
    pub response: HttpResponse,
}

/// What a request can wait on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WakeKey {
    /// Mail has come.
    Mailbox(MailboxName),
    /// The maker of a code has replied.
    Channel(u32),
}

/// A long poll. Each time that a decision wakes its key, call [`Relay::resume`].
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    /// What it waits on.
    pub key: WakeKey,
    /// When to give up, and send the decision's own response.
    pub at_most: Duration,
    /// The hash of the leaf that polled, or of the hello that called.
    asker: Digest,
    cursor: u64,
}

/// One decision in the making. Its methods are the rules.
struct Transaction<'a> {
    pub now: Timestamp,
    pub site: &'a RelayUrl,
    pub limits: &'a RelayLimits,
    pub tables: Tables<'a>,
    pub wakes: Option<WakeKey>,
    pub wait: Option<Wait>,
    budgets: &'a mut dyn RelayBudgets,
    /// None in a sweep.
    signed: Option<&'a Signed>,
    /// The bytes of mail and artifacts that it has dropped or moved.
    shifted: usize,
}

impl Relay {
    /// A relay that its users know as `url`, such as `https://relay.example`. Every mailbox's name
    /// depends on that, so it cannot change later.
    pub fn new(url: &str, limits: RelayLimits) -> Result<Self> {
        limits.check()?;
        let (known_chains, rewinding) = Default::default();
        let budgets = BudgetsInMemory::new(&limits);
        Ok(Self { site: RelayUrl::parse(url)?, limits, known_chains, budgets, rewinding })
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> &RelayLimits {
        &self.limits
    }

    /// The whole URL of a request, from the path and query in its first line.
    pub fn url_of(&self, target: &str) -> String {
        let url = self.site.url();
        url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/") + target
    }

    /// The largest body that this request may have. Read no more, and refuse with `too_large`.
    pub fn body_limit(&self, method: &str, url: &str) -> Result<usize> {
        self.route(method, url).map(|(_, limit)| limit)
    }

    /// Decides on a request from the network address `source`.
    pub fn handle(
        &mut self,
        now: Timestamp,
        source: IpAddr,
        request: &HttpRequest,
        store: &dyn RelayStore,
    ) -> Decision {
        let mut budgets = std::mem::take(&mut self.budgets);
        let decision = match self.check(now, source, request.clone()) {
            Ok(request) => self.decide(now, &request, store, &mut budgets, &mut |_| true),
            Err(error) => HttpResponse::refusal(&error).into(),
        };
        self.budgets = budgets;
        decision
    }

    /// Decides on a checked request. Even a refusal may spend `budgets`.
    ///
    /// Before a packet joins a poll's answer, `room` is asked whether the answer may have that many
    /// bytes. The rest is left for the next poll, and with no room for one packet it is `relay_full`.
    pub fn decide(
        &self,
        now: Timestamp,
        checked: &CheckedRequest,
        store: &dyn RelayStore,
        budgets: &mut dyn RelayBudgets,
        room: &mut Room<'_>,
    ) -> Decision {
        let mut transaction = self.transaction(now, store, budgets, Some(&checked.signed));
        match transaction.serve(checked.source, checked.route, &checked.request, room) {
            Ok(response) => {
                let Transaction { tables: Tables { changes, .. }, wakes, wait, .. } = transaction;
                Decision { changes, wakes, wait, response }
            }
            Err(error) => HttpResponse::refusal(&error).into(),
        }
    }

    /// The response to a request that waits, if there is now something to give it.
    pub fn resume(&self, wait: &Wait, store: &dyn RelayStore) -> Option<HttpResponse> {
        self.resume_within(wait, store, &mut |_| true)
    }

    /// The same, with `room` as in [`decide`](Self::decide).
    pub fn resume_within(
        &self,
        wait: &Wait,
        store: &dyn RelayStore,
        room: &mut Room<'_>,
    ) -> Option<HttpResponse> {
        let tables = Tables::new(store);
        let answer = match wait.key {
            WakeKey::Mailbox(name) => tables.mail_for(name, wait.asker, wait.cursor, room),
            WakeKey::Channel(number) => tables.reply_for(number, wait.asker),
        };
        match answer {
            Ok(answer) => (!answer.packets.is_empty()).then(|| HttpResponse::success(&answer)),
            Err(error) => Some(HttpResponse::refusal(&error)),
        }
    }

    /// Deletes some of what has expired. Call it every minute, and again while it gives changes.
    pub fn sweep(&mut self, now: Timestamp, store: &dyn RelayStore) -> Result<RelayChanges> {
        self.budgets.keep(self.limits.budgets_in_use(now));
        let (changes, rewinding) = self.sweep_from(now, self.rewinding, store)?;
        self.rewinding = rewinding;
        Ok(changes)
    }

    /// A sweep of the records alone, and where the next one starts once its changes are written. Only
    /// one node at a time may sweep.
    pub fn sweep_from(
        &self,
        now: Timestamp,
        rewinding: Rewinding,
        store: &dyn RelayStore,
    ) -> Result<(RelayChanges, Rewinding)> {
        let (mut rewinding, mut no_budgets) = (rewinding.at(now), BudgetsInMemory::default());
        let mut transaction = self.transaction(now, store, &mut no_budgets, None);
        let (mut previous, mut mailboxes) = (None, 0);
        for _ in 0..CLEANUPS_PER_SWEEP {
            previous = transaction.tables.cleanup_after(previous, now)?;
            let Some(key @ Key::Due { at, cleanup }) = previous else { break };
            transaction.tables.delete(key);
            match cleanup {
                Cleanup::ForgetProof { .. } => transaction.raise_floor(at)?,
                Cleanup::TidyMailbox { name } => transaction.tidy(name)?,
                Cleanup::CloseChannel { number } => {
                    transaction.tables.delete(Key::Channel { number })
                }
                Cleanup::DropArtifact { name, hash } => {
                    let kept = transaction.kept(name, hash)?;
                    transaction.drop_artifact(name, hash, kept)?;
                }
            }
            mailboxes += usize::from(!matches!(cleanup, Cleanup::ForgetProof { .. }));
            if mailboxes == MAILBOXES_PER_SWEEP || transaction.shifted >= BYTES_PER_SWEEP {
                break;
            }
        }
        transaction.rewind(&mut rewinding)?;
        Ok((transaction.tables.changes, rewinding))
    }

    fn route(&self, method: &str, url: &str) -> Result<(Route, usize)> {
        let route = url.strip_prefix(&self.site.url()).and_then(|path| Route::parse(method, path));
        Ok(match route.ok_or(ErrorCode::UNKNOWN_ROUTE)? {
            route @ Route::Deposit(_) => (route, MAX_ENVELOPE),
            route @ Route::DepositMany(_) => (route, MAX_ENVELOPE + 8),
            route @ Route::Upload(..) => (route, self.limits.artifact_size as usize),
            route => (route, MAX_OTHER),
        })
    }

    fn transaction<'a>(
        &'a self,
        now: Timestamp,
        store: &'a dyn RelayStore,
        budgets: &'a mut dyn RelayBudgets,
        signed: Option<&'a Signed>,
    ) -> Transaction<'a> {
        let (Self { site, limits, .. }, tables) = (self, Tables::new(store));
        Transaction {
            now,
            site,
            limits,
            tables,
            wakes: None,
            wait: None,
            budgets,
            signed,
            shifted: 0,
        }
    }
}

/// A decision that only answers.
impl From<HttpResponse> for Decision {
    fn from(response: HttpResponse) -> Self {
        Self { changes: RelayChanges::new(), wakes: None, wait: None, response }
    }
}

impl Transaction<'_> {
    pub fn schedule(&mut self, after: Duration, cleanup: Cleanup) {
        self.tables.mark(Key::Due { at: self.now + after, cleanup });
    }

    fn serve(
        &mut self,
        source: IpAddr,
        route: Route,
        request: &HttpRequest,
        room: &mut Room<'_>,
    ) -> Result<HttpResponse> {
        let (nothing, token) = (|()| RelayAnswer::default(), token_hash(request));
        let answer = match route {
            Route::DepositMany(name) => {
                let taken = self.deposit_many(source, name, request)?;
                return Ok(HttpResponse::success(&taken));
            }
            Route::Deposit(name) => {
                self.deposit(source, name, token, &[&request.body]).map(drop).map(nothing)
            }
            Route::Poll(name) => self.poll(source, name, room),
            Route::TakeChannel(name) => self.take_channel(source, name, request),
            Route::Call(number) => self.call(source, number, &request.body),
            Route::Reply(name, number) => self.reply(name, number, request).map(nothing),
            Route::Upload(name, hash) => self.upload(name, hash, request).map(nothing),
            Route::Download(name, hash) => self.download(source, name, hash, token),
            Route::DeleteArtifact(name, hash) => {
                self.delete_artifact(name, hash, request).map(nothing)
            }
        };
        Ok(HttpResponse::success(&answer?))
    }
}
