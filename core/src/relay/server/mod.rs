//! A relay: takes each request to its rules, and says what to store and what to answer.

mod artifacts;
mod channels;
mod clock;
mod limits;
mod mailboxes;
mod owners;
mod tables;

use std::net::IpAddr;
use std::time::Duration;

use clock::Rewinding;
use limits::{AnonymousUse, Sources};
pub use limits::{Quota, RelayLimits};
use mailboxes::token_hash;
use tables::{Cleanup, Key, Tables};
pub use tables::{RelayChanges, RelayStore};

use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, within};
use crate::grant::HttpRequest;
use crate::packet::{MAX_ENVELOPE, MAX_OTHER};
use crate::relay::{HttpResponse, MailboxName, RelayAnswer, RelayUrl, Route};
use crate::time::Timestamp;

const CLEANUPS_PER_SWEEP: usize = 1024;

/// The decisions of a relay. It does no I/O: it reads a [`RelayStore`] and returns changes.
///
/// Write one decision's changes before asking for the next, and before sending its response.
pub struct Relay {
    site: RelayUrl,
    limits: RelayLimits,
    sources: Sources,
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
    sources: &'a mut Sources,
}

impl Relay {
    /// A relay that its users know as `url`, such as `https://relay.example`. Every mailbox's name
    /// depends on that, so it cannot change later.
    pub fn new(url: &str, limits: RelayLimits) -> Result<Self> {
        limits.check()?;
        let (sources, rewinding) = Default::default();
        Ok(Self { site: RelayUrl::parse(url)?, limits, sources, rewinding })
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
        let route = self.route(&request.method, &request.url);
        let mut transaction = self.transaction(now, store);
        let answer = route.and_then(|(route, limit)| {
            within(request.body.len(), limit)?;
            transaction.serve(source, route, request)
        });
        match answer {
            Ok(response) => {
                let Transaction { tables: Tables { changes, .. }, wakes, wait, .. } = transaction;
                Decision { changes, wakes, wait, response }
            }
            Err(error) => {
                let response = HttpResponse::refusal(&error);
                Decision { changes: RelayChanges::new(), wakes: None, wait: None, response }
            }
        }
    }

    /// The response to a request that waits, if there is now something to give it.
    pub fn resume(&self, wait: &Wait, store: &dyn RelayStore) -> Option<HttpResponse> {
        let tables = Tables::new(store);
        let answer = match wait.key {
            WakeKey::Mailbox(name) => tables.mail_for(name, wait.asker, wait.cursor),
            WakeKey::Channel(number) => tables.reply_for(number, wait.asker),
        };
        match answer {
            Ok(answer) => (!answer.packets.is_empty()).then(|| HttpResponse::success(&answer)),
            Err(error) => Some(HttpResponse::refusal(&error)),
        }
    }

    /// Deletes some of what has expired. Call it every minute, and again while it gives changes.
    pub fn sweep(&mut self, now: Timestamp, store: &dyn RelayStore) -> Result<RelayChanges> {
        self.sources.forget_idle(now, &self.limits);
        let mut rewinding = self.rewinding.at(now);
        let (mut transaction, mut previous) = (self.transaction(now, store), None);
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
                Cleanup::DropArtifact { name, hash } => transaction.drop_artifact(name, hash)?,
            }
        }
        transaction.rewind(&mut rewinding)?;
        let changes = transaction.tables.changes;
        self.rewinding = rewinding;
        Ok(changes)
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

    fn transaction<'a>(&'a mut self, now: Timestamp, store: &'a dyn RelayStore) -> Transaction<'a> {
        let Self { site, limits, sources, .. } = self;
        Transaction {
            now,
            site,
            limits,
            sources,
            tables: Tables::new(store),
            wakes: None,
            wait: None,
        }
    }
}

impl Transaction<'_> {
    pub fn charge(&mut self, source: IpAddr, anonymous_use: AnonymousUse) -> Result<()> {
        self.sources.charge(self.now, source, anonymous_use, self.limits)
    }

    pub fn schedule(&mut self, after: Duration, cleanup: Cleanup) {
        self.tables.mark(Key::Due { at: self.now + after, cleanup });
    }

    fn serve(
        &mut self,
        source: IpAddr,
        route: Route,
        request: &HttpRequest,
    ) -> Result<HttpResponse> {
        let (nothing, token) = (|()| RelayAnswer::default(), token_hash(request));
        let answer = match route {
            Route::DepositMany(name) => {
                let taken = self.deposit_many(source, name, request)?;
                return Ok(HttpResponse::success(&taken));
            }
            Route::Deposit(name) => self.deposit(source, name, token, &request.body).map(nothing),
            Route::Poll(name) => self.poll(source, name, request),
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
