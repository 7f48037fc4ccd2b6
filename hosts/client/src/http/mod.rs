//! Making the driver's requests.

mod dial;
mod link;

use std::time::Duration;

use handfast::grant::HttpRequest;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Bytes;
use hyper::header::{CONTENT_LENGTH, DATE, HeaderValue, RETRY_AFTER};
use hyper::http::Extensions;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::{CaptureConnection, capture_connection};
use hyper_util::client::proxy::matcher::Matcher;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use tokio::time::{Instant, sleep_until};

pub use self::dial::Dialler;
use self::link::LastMoved;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Shorter than the time for which common proxies keep an idle connection.
const KEEP_IDLE: Duration = Duration::from_secs(50);

/// What a `RelayRequest` demands, besides what to send.
#[derive(Clone, Copy)]
pub struct Limits {
    pub must_be_public: bool,
    pub stall: Duration,
    pub max_response: usize,
}

#[derive(Debug)]
pub struct Response {
    pub status: u32,
    pub body: Bytes,
    pub retry_after: Option<String>,
    pub date: Option<String>,
}

/// Has two pools, so that a request that must be public never gets an unchecked connection.
pub struct Http {
    trusted: Client<Dialler, Full<Bytes>>,
    checked: Client<Dialler, Full<Bytes>>,
}

impl Http {
    pub fn new() -> Self {
        Self::through(Matcher::from_env)
    }

    fn through(proxies: impl Fn() -> Matcher) -> Self {
        let mut builder = Client::builder(TokioExecutor::new());
        builder.pool_timer(TokioTimer::new()).pool_idle_timeout(KEEP_IDLE);
        let pool = |must_be_public| builder.build(Dialler::new(proxies(), must_be_public));
        Self { trusted: pool(false), checked: pool(true) }
    }

    /// The error says, in words for a person, why no whole response came.
    pub async fn send(&self, request: HttpRequest, limits: Limits) -> Result<Response, String> {
        let mut builder = hyper::Request::builder().method(&*request.method).uri(request.url);
        if request.method != "GET" {
            // hyper leaves out a length of zero, for which some proxies refuse a POST.
            builder = builder.header(CONTENT_LENGTH, request.body.len());
        }
        for header in request.headers {
            builder = builder.header(header.name, header.value);
        }
        let mut request = builder.body(request.body.into()).map_err(|error| error.to_string())?;
        let connection = capture_connection(&mut request);
        tokio::select! {
            response = self.exchange(request, limits) => response.map_err(|it| deepest_cause(&*it)),
            () = stalled(connection, limits.stall) => {
                Err(format!("nothing moved for {} seconds", limits.stall.as_secs()))
            }
        }
    }

    async fn exchange(
        &self,
        request: hyper::Request<Full<Bytes>>,
        limits: Limits,
    ) -> Result<Response, Failure> {
        let pool = if limits.must_be_public { &self.checked } else { &self.trusted };
        let (head, body) = pool.request(request).await?.into_parts();
        let text = |value: &HeaderValue| value.to_str().ok().map(String::from);
        Ok(Response {
            status: head.status.as_u16().into(),
            body: Limited::new(body, limits.max_response).collect().await?.to_bytes(),
            retry_after: head.headers.get(RETRY_AFTER).and_then(text),
            date: head.headers.get(DATE).and_then(text),
        })
    }
}

/// Ends once no byte has moved on the request's connection for `limit`.
async fn stalled(connection: CaptureConnection, limit: Duration) {
    let mut since = Instant::now();
    loop {
        sleep_until(since + limit).await;
        let mut extras = Extensions::new();
        connection.connection_metadata().iter().for_each(|it| it.get_extras(&mut extras));
        match extras.get().map(LastMoved::get) {
            Some(moved) if moved > since => since = moved,
            _ => return,
        }
    }
}

/// The layers above it say only such things as "client error (Connect)".
pub fn deepest_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}

#[cfg(test)]
mod tests;
