//! A relay: takes each request to its rules, and says what to store and what to answer.

use std::net::IpAddr;
use std::time::Duration;

use super::limits::{Favour, Sources};
use super::tables::{Chore, Key, Tables};
use super::{
    HttpResponse, MailboxName, RelayAnswer, RelayChanges, RelayLimits, RelayStore, Route, Site,
};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, within};
use crate::grant::HttpRequest;
use crate::packet::{MAX_ENVELOPE, MAX_OTHER};
use crate::time::Timestamp;

const CHORES_PER_SWEEP: usize = 1024;

/// The decisions of a relay. It does no I/O: it reads a [`RelayStore`] and returns changes.
///
/// Write one decision's changes before asking for the next, and before sending its response.
pub struct Relay {
    site: Site,
    limits: RelayLimits,
    sources: Sources,
}

/// What to do about a request, in the order of the fields.
#[must_use]
pub struct Decision {
    /// To write. A refusal has none.
    pub changes: RelayChanges,
    /// Ring this for the requests that wait on it.
    pub rings: Option<Bell>,
    /// Hold the response back, in case something better comes.
    pub wait: Option<Wait>,
    /// To send.
    pub response: HttpResponse,
}

/// What a request can wait on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bell {
    /// Mail has come.
    Mailbox(MailboxName),
    /// The maker of a code has replied.
    Channel(u32),
}

/// A long poll. Each time that its bell rings, call [`Relay::resume`].
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    /// What it waits on.
    pub bell: Bell,
    /// When to give up, and send the decision's own response.
    pub at_most: Duration,
    /// The hash of the leaf that polled, or of the hello that called.
    pub(super) asker: Digest,
    pub(super) cursor: u64,
}

/// One decision in the making. Its methods are the rules.
pub(super) struct Desk<'a> {
    pub now: Timestamp,
    pub site: &'a Site,
    pub limits: &'a RelayLimits,
    pub tables: Tables<'a>,
    pub rings: Option<Bell>,
    pub wait: Option<Wait>,
    sources: &'a mut Sources,
}

impl Relay {
    /// A relay that its users know as `url`, such as `https://relay.example`. Every mailbox's name
    /// depends on that, so it cannot change later.
    pub fn new(url: &str, limits: RelayLimits) -> Result<Self> {
        limits.check()?;
        Ok(Self { site: Site::parse(url)?, limits, sources: Sources::default() })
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
        let mut desk = self.desk(now, store);
        let answer = route.and_then(|(route, limit)| {
            within(request.body.len(), limit)?;
            desk.serve(source, route, request)
        });
        match answer {
            Ok(answer) => {
                let Desk { tables: Tables { changes, .. }, rings, wait, .. } = desk;
                Decision { changes, rings, wait, response: HttpResponse::success(&answer) }
            }
            Err(error) => {
                let response = HttpResponse::refusal(&error);
                Decision { changes: RelayChanges::new(), rings: None, wait: None, response }
            }
        }
    }

    /// The response to a request that waits, if there is now something to give it.
    pub fn resume(&self, wait: &Wait, store: &dyn RelayStore) -> Option<HttpResponse> {
        let tables = Tables::new(store);
        let answer = match wait.bell {
            Bell::Mailbox(name) => tables.mail_for(name, wait.asker, wait.cursor),
            Bell::Channel(number) => tables.reply_for(number, wait.asker),
        };
        match answer {
            Ok(answer) => (!answer.packets.is_empty()).then(|| HttpResponse::success(&answer)),
            Err(error) => Some(HttpResponse::refusal(&error)),
        }
    }

    /// Deletes some of what has expired. Call it every minute, and again while it gives changes.
    pub fn sweep(&mut self, now: Timestamp, store: &dyn RelayStore) -> Result<RelayChanges> {
        self.sources.forget_idle(now);
        let (mut desk, mut previous) = (self.desk(now, store), None);
        for _ in 0..CHORES_PER_SWEEP {
            previous = desk.tables.chore_after(previous, now)?;
            let Some(key @ Key::Due { at, chore }) = previous else { break };
            desk.tables.delete(key);
            match chore {
                Chore::ForgetProof { .. } => desk.raise_floor(at)?,
                Chore::TidyMailbox { name } => desk.tidy(name)?,
                Chore::CloseChannel { number } => desk.tables.delete(Key::Channel { number }),
                Chore::DropArtifact { name, hash } => desk.drop_artifact(name, hash)?,
            }
        }
        Ok(desk.tables.changes)
    }

    fn route(&self, method: &str, url: &str) -> Result<(Route, usize)> {
        let route = url.strip_prefix(&self.site.url()).and_then(|path| Route::parse(method, path));
        Ok(match route.ok_or(ErrorCode::UNKNOWN_ROUTE)? {
            route @ Route::Deposit(_) => (route, MAX_ENVELOPE),
            route @ Route::Upload(..) => (route, self.limits.artifact_size as usize),
            route => (route, MAX_OTHER),
        })
    }

    fn desk<'a>(&'a mut self, now: Timestamp, store: &'a dyn RelayStore) -> Desk<'a> {
        let Self { site, limits, sources } = self;
        Desk { now, site, limits, sources, tables: Tables::new(store), rings: None, wait: None }
    }
}

impl Desk<'_> {
    pub fn charge(&mut self, source: IpAddr, favour: Favour) -> Result<()> {
        self.sources.charge(self.now, source, favour, self.limits)
    }

    pub fn schedule(&mut self, after: Duration, chore: Chore) {
        self.tables.mark(Key::Due { at: self.now + after, chore });
    }

    fn serve(
        &mut self,
        source: IpAddr,
        route: Route,
        request: &HttpRequest,
    ) -> Result<RelayAnswer> {
        let nothing = |()| RelayAnswer::default();
        match route {
            Route::Deposit(name) => self.deposit(source, name, request).map(nothing),
            Route::Poll(name) => self.poll(source, name, request),
            Route::TakeChannel(name) => self.take_channel(source, name, request),
            Route::Call(number) => self.call(source, number, &request.body),
            Route::Reply(name, number) => self.reply(name, number, request).map(nothing),
            Route::Upload(name, hash) => self.upload(name, hash, request).map(nothing),
            Route::Download(name, hash) => self.download(source, name, hash),
        }
    }
}
