//! Carries HTTP requests to the library's decisions, and holds the long polls.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{Method, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use handfast::grant::{HttpHeader, HttpRequest};
use handfast::relay::{Decision, HttpResponse, Relay, RelayStore, Wait, WakeKey};
use handfast::{ErrorCode, Result};
use tokio::sync::{Mutex, Semaphore, watch};
use tokio::time::{Instant, sleep, timeout_at};

use crate::database::Database;
use crate::log::Warning;
use crate::{body, forwarded};

static NOT_FORWARDED: Warning = Warning::new();

/// Bodies are read before their proof can be checked, so only this many large ones are in memory.
const LARGE_BODIES: usize = 8;
/// Only mail and uploads are larger.
const SMALL_BODY: usize = 4096;

/// No request carries a cookie, so a page from anywhere may call.
const COMMON_HEADERS: [(&str, &str); 7] = [
    ("access-control-allow-origin", "*"),
    ("access-control-allow-methods", "DELETE, GET, POST, PUT"),
    ("access-control-allow-headers", "authorization, content-type, dpop"),
    ("access-control-expose-headers", "date, retry-after"),
    ("access-control-max-age", "86400"),
    ("cache-control", "no-store"),
    ("x-content-type-options", "nosniff"),
];

pub struct Service {
    state: Arc<Mutex<Exclusive>>,
    large_bodies: Semaphore,
    /// None with no proxy.
    proxy_hops: Option<NonZeroUsize>,
}

/// What one request at a time may use.
struct Exclusive {
    relay: Relay,
    database: Database,
    wakers: HashMap<WakeKey, watch::Sender<()>>,
    is_stopping: bool,
}

type Waiting = (Wait, watch::Receiver<()>);

pub async fn respond(
    State(service): State<Arc<Service>>,
    ConnectInfo(client): ConnectInfo<SocketAddr>,
    request: Request,
) -> Response {
    if request.method() == Method::OPTIONS {
        return (StatusCode::NO_CONTENT, COMMON_HEADERS).into_response();
    }
    let outcome = service.answer(client.ip(), request).await;
    let HttpResponse { status, headers, body } =
        outcome.unwrap_or_else(|error| HttpResponse::refusal(&error));
    let status = StatusCode::from_u16(status as u16).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let headers = AppendHeaders(headers.into_iter().map(|header| (header.name, header.value)));
    (status, COMMON_HEADERS, headers, Body::from(body)).into_response()
}

/// Answers once the database does.
pub async fn health(State(service): State<Arc<Service>>) -> StatusCode {
    let outcome = service.exclusively(|state| state.database.get(&[])).await;
    if outcome.is_ok() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE }
}

impl Service {
    pub fn new(relay: Relay, database: Database, proxy_hops: Option<NonZeroUsize>) -> Arc<Self> {
        let state = Exclusive { relay, database, wakers: HashMap::new(), is_stopping: false };
        let state = Arc::new(Mutex::new(state));
        Arc::new(Self { state, large_bodies: Semaphore::new(LARGE_BODIES), proxy_hops })
    }

    /// Answers every waiting poll now, and holds no more.
    pub async fn stop(&self) {
        let mut state = self.state.lock().await;
        state.is_stopping = true;
        state.wakers.clear();
    }

    pub async fn sweep_for_ever(self: Arc<Self>) {
        loop {
            match self.exclusively(Exclusive::sweep).await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => eprintln!("the sweep failed: {error}"),
            }
            sleep(Duration::from_secs(60)).await;
        }
    }

    async fn answer(&self, client: IpAddr, request: Request) -> Result<HttpResponse> {
        let forwarded = |hops| forwarded::client(request.headers(), hops);
        let Some(source) = self.proxy_hops.map_or(Some(client), forwarded) else {
            NOT_FORWARDED.say("cannot read X-Forwarded-For; check the proxy and --proxy-hops");
            return Err(ErrorCode::MALFORMED.into());
        };
        let request = self.read(request).await?;
        let (response, waiting) =
            self.exclusively(move |state| state.decide(source, &request)).await?;
        let Some((wait, mut waker)) = waiting else { return Ok(response) };

        let deadline = Instant::now() + wait.at_most;
        while let Ok(Ok(())) = timeout_at(deadline, waker.changed()).await {
            let resume = move |it: &mut Exclusive| Ok(it.relay.resume(&wait, &it.database));
            if let Some(response) = self.exclusively(resume).await? {
                return Ok(response);
            }
        }
        Ok(response)
    }

    async fn read(&self, request: Request) -> Result<HttpRequest> {
        let (head, body) = request.into_parts();
        let (method, target) = (head.method.to_string(), head.uri.path_and_query());
        let state = self.state.lock().await;
        let url = state.relay.url_of(target.map_or("", |target| target.as_str()));
        let limit = state.relay.body_limit(&method, &url)?;
        drop(state);

        let body = body::read(body, limit, body::STALL, &self.large_bodies).await?;
        let headers = head.headers.iter().map(|(name, value)| HttpHeader {
            name: name.to_string(),
            value: String::from_utf8_lossy(value.as_bytes()).into(),
        });
        Ok(HttpRequest { method, url, headers: headers.collect(), body })
    }

    /// SQLite and signature checks block, so they run beside the thread that serves the sockets.
    async fn exclusively<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Exclusive) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut state = self.state.clone().lock_owned().await;
        let outcome = tokio::task::spawn_blocking(move || work(&mut state)).await;
        outcome.map_err(|_| ErrorCode::INTERNAL)?
    }
}

impl Exclusive {
    fn decide(
        &mut self,
        source: IpAddr,
        request: &HttpRequest,
    ) -> Result<(HttpResponse, Option<Waiting>)> {
        let Decision { changes, wakes, wait, response } =
            self.relay.handle(SystemTime::now().into(), source, request, &self.database);
        if wakes.is_some() || request.body.len() > SMALL_BODY {
            self.database.add(&changes)?;
        } else {
            self.database.write(&changes)?;
        }
        if let Some(waker) = wakes.and_then(|key| self.wakers.get(&key)) {
            waker.send_replace(());
        }
        // Subscribing in the same turn leaves no moment at which a ring could be missed.
        let wait = wait.filter(|_| !self.is_stopping);
        let waiting = wait.map(|wait| (wait, self.wakers.entry(wait.key).or_default().subscribe()));
        Ok((response, waiting))
    }

    /// Whether there may be more to do.
    fn sweep(&mut self) -> Result<bool> {
        self.wakers.retain(|_, waker| !waker.is_closed());
        if let Err(error) = self.database.room.reserve() {
            eprintln!("cannot keep a reserve of disk space: {error}");
        }
        let changes = self.relay.sweep(SystemTime::now().into(), &self.database)?;
        self.database.write(&changes).map(|()| !changes.is_empty())
    }
}
