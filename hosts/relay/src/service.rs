//! Carries HTTP requests to the library's decisions, and holds the long polls.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::SystemTime;

use handfast::grant::{HttpHeader, HttpRequest};
use handfast::relay::{
    Decision, HttpResponse, Relay, RelayTotals, Rewinding, Wait, read_relay_answer,
};
use handfast::{ErrorCode, Result};
use hyper::body::Bytes;
use hyper::header::{DATE, HeaderName, HeaderValue};
use hyper::{Method, StatusCode};
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::limits::NodeLimits;
use crate::listener::{Request, Response};
use crate::log::Warning;
use crate::metrics::{self, Counted, METRICS};
use crate::shares::{Share, Shares};
use crate::wakers::Wakers;
use crate::workers::Workers;
use crate::{body, forwarded};

static NOT_FORWARDED: Warning = Warning::new("cannot read X-Forwarded-For");
static FULL: Warning = Warning::new("a request was refused because the relay is full");
static NOT_SWEPT: Warning = Warning::new("the sweep failed");

/// Only mail and uploads are larger.
const SMALL_BODY: usize = 4096;

/// No request carries a cookie, so a page from anywhere may call.
static COMMON_HEADERS: [(HeaderName, HeaderValue); 7] = [
    header("access-control-allow-origin", "*"),
    header("access-control-allow-methods", "DELETE, GET, POST, PUT"),
    header("access-control-allow-headers", "authorization, content-type, dpop"),
    header("access-control-expose-headers", "date, retry-after"),
    header("access-control-max-age", "86400"),
    header("cache-control", "no-store"),
    header("x-content-type-options", "nosniff"),
];

pub struct Service {
    relay: Relay,
    limits: NodeLimits,
    workers: Workers,
    wakers: Arc<Wakers>,
    memory: Arc<Shares>,
    /// A batch holds all that it reads and writes in memory.
    files: Semaphore,
    lanes: RandomState,
    /// None with no proxy.
    proxy_hops: Option<NonZeroUsize>,
}

/// A response, and the memory that has been taken for it.
type Answer = (HttpResponse, Share);
type Waiting = (Wait, watch::Receiver<()>);

impl Service {
    pub fn new(
        relay: Relay,
        limits: NodeLimits,
        workers: Workers,
        wakers: Arc<Wakers>,
        proxy_hops: Option<NonZeroUsize>,
    ) -> Arc<Self> {
        let memory = Shares::new(limits.source_transfer_bytes, limits.transfer_bytes);
        let (files, lanes) = (Semaphore::new(limits.files_at_once as usize), RandomState::new());
        Arc::new(Self { relay, limits, workers, wakers, memory, files, lanes, proxy_hops })
    }

    pub async fn respond(self: Arc<Self>, peer: IpAddr, request: Request) -> Response {
        let mut response = match (request.method(), request.uri().path()) {
            (&Method::OPTIONS, _) => bare(StatusCode::NO_CONTENT),
            (&Method::GET | &Method::HEAD, "/health") => self.health().await,
            _ => self.answer(peer, request).await.unwrap_or_else(|error| {
                let HttpResponse { status, headers, body } = HttpResponse::refusal(&error);
                response(status, headers, body.into())
            }),
        };
        response.headers_mut().extend(COMMON_HEADERS.iter().cloned());
        // Clients check their clocks by this, and hyper's own never goes back when ours is set right.
        let date = HeaderValue::try_from(httpdate::fmt_http_date(SystemTime::now()));
        response.headers_mut().extend(date.map(|date| (DATE, date)));
        METRICS.responses.get_or_create(&[("status", response.status().as_u16())]).inc();
        response
    }

    /// What the address for monitors serves.
    pub async fn report(self: Arc<Self>, request: Request) -> Response {
        match request.uri().path() {
            "/health" => self.health().await,
            "/metrics" => {
                // While the database is away, the last totals stand.
                if let Some(RelayTotals { mailboxes, bytes, .. }) = self.totals().await {
                    METRICS.mailboxes.set(mailboxes.into());
                    METRICS.stored_bytes.set(bytes as i64);
                }
                let (name, value) = ("content-type".into(), metrics::CONTENT_TYPE.into());
                response(200, vec![HttpHeader { name, value }], METRICS.text().into())
            }
            _ => bare(StatusCode::NOT_FOUND),
        }
    }

    pub async fn sweep_for_ever(self: Arc<Self>) {
        let mut rewinding = Rewinding::default();
        loop {
            match self.sweep(&mut rewinding).await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => NOT_SWEPT.say(error.code().name()),
            }
            self.wakers.forget_unused();
            sleep(self.limits.sweep_interval).await;
        }
    }

    /// Whether there may be more to do.
    async fn sweep(self: &Arc<Self>, rewinding: &mut Rewinding) -> Result<bool> {
        let (service, from) = (self.clone(), *rewinding);
        let swept = self.workers.run(0, move |turn| {
            let (changes, next) = service.relay.sweep_from(turn.now, from, &turn.draft)?;
            let has_more = !changes.is_empty();
            turn.draft.writes.changes.extend(changes);
            turn.draft.writes.budgets_to_keep =
                (!has_more).then(|| service.relay.limits().budgets_in_use(turn.now));
            Ok((has_more, next))
        });
        let has_more;
        (has_more, *rewinding) = swept.await?;
        Ok(has_more)
    }

    async fn health(&self) -> Response {
        bare(self.totals().await.map_or(StatusCode::SERVICE_UNAVAILABLE, |_| StatusCode::OK))
    }

    async fn totals(&self) -> Option<RelayTotals> {
        let totals = self.workers.run(0, |turn| RelayTotals::read(&turn.draft));
        timeout(self.limits.database_timeout, totals).await.ok()?.ok()
    }

    async fn answer(self: &Arc<Self>, peer: IpAddr, request: Request) -> Result<Response> {
        let forwarded = |hops| forwarded::client(request.headers(), hops);
        let Some(source) = self.proxy_hops.map_or(Some(peer), forwarded) else {
            NOT_FORWARDED.say("it is missing, or has no address at --proxy-hops from its end");
            return Err(ErrorCode::MALFORMED.into());
        };
        // Any spread is correct. This one keeps each mailbox to one lane.
        let mailbox = request.uri().path().split("/m/").nth(1).and_then(|it| it.split('/').next());
        let lane = self.lanes.hash_one(mailbox) as usize;
        // Boxed, so that a poll that waits holds none of its state.
        let (mut answer, waiting) = Box::pin(self.decide(source, lane, request)).await?;
        if let Some(waiting) = waiting {
            answer = self.wait(source, lane, waiting).await?.unwrap_or(answer);
        }
        let (HttpResponse { status, headers, body }, memory) = answer;
        if status == u32::from(StatusCode::TOO_MANY_REQUESTS.as_u16())
            && read_relay_answer(status, &body).is_err_and(|it| it.code() == ErrorCode::RELAY_FULL)
        {
            FULL.say(
                "a limit on mailboxes, stored bytes, codes or sources is reached; see --limit",
            );
        }
        let body = body::outgoing(body, memory)?;
        METRICS.sent_bytes.inc_by(body.len() as u64);
        Ok(response(status, headers, body))
    }

    async fn decide(
        self: &Arc<Self>,
        source: IpAddr,
        lane: usize,
        request: Request,
    ) -> Result<(Answer, Option<Waiting>)> {
        let (head, body) = request.into_parts();
        let (method, target) = (head.method.to_string(), head.uri.path_and_query());
        let url = self.relay.url_of(target.map_or("", |target| target.as_str()));
        let (limit, mut memory) = (self.relay.body_limit(&method, &url)?, self.memory.of(source));
        let headers = head.headers.iter().map(|(name, value)| HttpHeader {
            name: name.as_str().into(),
            value: String::from_utf8_lossy(value.as_bytes()).into(),
        });
        let headers = headers.collect();
        // The head shares the connection's buffer, which can be used again once it is dropped.
        drop(head);
        let body = body::read(body, limit, &self.limits, &mut memory).await?;
        METRICS.received_bytes.inc_by(body.len() as u64);

        let (service, is_large) = (self.clone(), body.len() > SMALL_BODY);
        let _place =
            if url.contains("/artifacts/") { self.files.acquire().await.ok() } else { None };
        let request = HttpRequest { method, url, headers, body };
        let request = self.relay.check(SystemTime::now().into(), source, request)?;
        let decided = self.workers.run(lane, move |turn| {
            let mut memory = service.memory.of(source);
            let Decision { changes, wakes, wait, response } = service.relay.decide(
                turn.now,
                &request,
                &turn.draft,
                turn.budgets,
                &mut body::room_in(&mut memory),
            );
            if wakes.is_some() || is_large {
                turn.draft.take_room(&changes)?;
            }
            turn.draft.writes.changes.extend(changes);
            turn.draft.writes.wakes.extend(wakes);
            // The mailbox is still locked, so there is no moment at which a wake could be missed.
            let waiting = wait.and_then(|wait| Some((wait, service.wakers.subscribe(wait.key)?)));
            Ok(((response, memory), waiting))
        });
        decided.await
    }

    /// None if the time runs out, or the node stops.
    async fn wait(
        self: &Arc<Self>,
        source: IpAddr,
        lane: usize,
        (wait, mut waker): Waiting,
    ) -> Result<Option<Answer>> {
        let (_counted, deadline) = (Counted::by(&METRICS.waiting), Instant::now() + wait.at_most);
        while let Ok(Ok(())) = timeout_at(deadline, waker.changed()).await {
            let service = self.clone();
            let news = self.workers.run(lane, move |turn| {
                let mut memory = service.memory.of(source);
                let response = service.relay.resume_within(
                    &wait,
                    &turn.draft,
                    &mut body::room_in(&mut memory),
                );
                Ok(response.map(|response| (response, memory)))
            });
            if let Some(answer) = news.await? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}

fn response(status: u32, headers: Vec<HttpHeader>, body: Bytes) -> Response {
    let head = hyper::Response::builder().status(status as u16);
    let head = headers.into_iter().fold(head, |head, it| head.header(it.name, it.value));
    head.body(body.into()).unwrap_or_else(|_| bare(StatusCode::INTERNAL_SERVER_ERROR))
}

fn bare(status: StatusCode) -> Response {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}

const fn header(name: &'static str, value: &'static str) -> (HeaderName, HeaderValue) {
    (HeaderName::from_static(name), HeaderValue::from_static(value))
}
