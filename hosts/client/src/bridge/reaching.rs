//! A URL on this machine that leads to a contact's service.

use std::convert::Infallible;
use std::fmt;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use handfast::driver::{Driver, ServiceRequest};
use handfast::{ErrorCode, RootId};
use http_body_util::{Either, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderValue, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::task::{AbortHandle, JoinSet};

use super::exchange::{Arriving, Ticket, from_hyper, to_hyper};
use crate::contacts::Contact;
use crate::engine::now;
use crate::error::{Error, Result};
use crate::host::Host;

/// Below the ports that systems hand out by themselves.
const USUAL_PORTS: std::ops::Range<u16> = 20_000..32_000;

/// How a contact's service is reached.
#[derive(Clone, Debug, Default)]
pub struct ReachOptions {
    /// The port on 127.0.0.1. By default it is the same each time, unless that one is taken.
    pub port: Option<u16>,
    /// How long their agent may be silent before a request fails, by default 30 seconds.
    pub timeout: Option<Duration>,
}

/// A URL that leads to a contact's service, for as long as this is kept. Its path is a secret:
/// any program on this machine that knows it can call the service in the person's name.
pub struct LocalUrl {
    url: String,
    listening: AbortHandle,
}

struct Door {
    host: Host,
    peer: RootId,
    service: String,
    timeout: Option<Duration>,
    port: u16,
    secret: String,
}

type Reply = Response<Either<Arriving, Full<Bytes>>>;

impl Contact {
    /// Listens on loopback, and passes each request to their service of this name.
    pub async fn reach(&self, service: &str, options: ReachOptions) -> Result<LocalUrl> {
        let (peer, service, ReachOptions { port, timeout }) =
            (self.root(), service.to_owned(), options);
        let name = service.clone();
        let [secret @ .., high, low] =
            self.host.read(move |it| it.service_secret(peer, &name)).await?;
        let secret = secret[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        let usual = USUAL_PORTS.start + u16::from_be_bytes([high, low]) % USUAL_PORTS.len() as u16;
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(usual))).await {
            Err(_) if port.is_none() => {
                log::warn!("port {usual} is taken, so this URL is not the usual one");
                TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await
            }
            bound => bound,
        };
        let listener = listener.map_err(|it| Error::other(format!("{it}; choose another port")))?;
        let port = listener.local_addr().map_err(Error::other)?.port();
        let url = format!("http://127.0.0.1:{port}/{secret}/");
        let door = Door { host: self.host.clone(), peer, service, timeout, port, secret };
        Ok(LocalUrl {
            url,
            listening: tokio::spawn(Arc::new(door).listen(listener)).abort_handle(),
        })
    }
}

impl Door {
    async fn listen(self: Arc<Self>, listener: TcpListener) {
        let mut connections = JoinSet::new();
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // The process has no descriptor left, until a connection ends.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            while connections.try_join_next().is_some() {}
            let (door, _) = (self.clone(), stream.set_nodelay(true));
            let service = service_fn(move |request| {
                let door = door.clone();
                async move { Ok::<_, Infallible>(door.pass_on(request).await.unwrap_or_else(refusal)) }
            });
            let mut builder = http1::Builder::new();
            connections.spawn(
                builder.timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
            );
        }
    }

    async fn pass_on(&self, request: Request<Incoming>) -> Result<Reply> {
        let Some(origin) = self.origin_of(&request) else {
            let text = "this URL is for programs on this machine, and not for browsers";
            return Ok(plain_reply(ErrorCode::NOT_PERMITTED, format!("not_permitted: {text}")));
        };
        let (head, body) = request.into_parts();
        let base = format!("{origin}/{}", self.secret);
        let request = ServiceRequest {
            method: head.method.to_string(),
            url: origin + head.uri.path_and_query().map_or("", |target| target.as_str()),
            headers: from_hyper(&head.headers),
            has_body: !body.is_end_stream(),
        };
        let (peer, service, timeout) = (self.peer, self.service.clone(), self.timeout);
        let start =
            move |it: &mut Driver| it.start_request(now(), peer, &service, &base, request, timeout);
        let ticket = Arc::new(Ticket::new(&self.host, start).await?);
        let mut arriving = Arriving::new(ticket.clone(), false);
        arriving.send_meanwhile(body);
        let head = ticket.until(Driver::take_response).await?;
        let reply = Response::builder().status(head.status as u16);
        let reply = to_hyper(head.headers).fold(reply, |it, (name, value)| it.header(name, value));
        reply.body(Either::Left(arriving)).map_err(Error::other)
    }

    /// A page can have a browser call any port, or point its own name at this machine. And a
    /// contact's page, if a browser showed it from here, would be one that knows the URL.
    fn origin_of(&self, request: &Request<Incoming>) -> Option<String> {
        let headers = request.headers();
        let host = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let host = host.iter().find(|it| headers.get(HOST).is_some_and(|host| host == it.as_str()));
        host.map(|host| format!("http://{host}")).filter(|own| {
            headers.get_all(ORIGIN).iter().all(|it| it == own)
                && !headers.contains_key("sec-fetch-site")
        })
    }
}

fn refusal(error: Error) -> Reply {
    plain_reply(error.code().unwrap_or(ErrorCode::INTERNAL), error.to_string())
}

/// `handfast-error` names the error, and no service can set that header.
fn plain_reply(code: ErrorCode, text: String) -> Reply {
    let mut reply = Response::new(Either::Right((text + "\n").into()));
    *reply.status_mut() = match code {
        ErrorCode::INVALID_ARGUMENT => StatusCode::BAD_REQUEST,
        ErrorCode::NOT_PERMITTED | ErrorCode::NOT_SHARED | ErrorCode::BOND_ENDED => {
            StatusCode::FORBIDDEN
        }
        ErrorCode::SERVICE_DOWN => StatusCode::SERVICE_UNAVAILABLE,
        ErrorCode::PEER_ABSENT => StatusCode::GATEWAY_TIMEOUT,
        _ => StatusCode::BAD_GATEWAY,
    };
    let headers = reply.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    if let Ok(name) = code.name().try_into() {
        headers.insert("handfast-error", name);
    }
    reply
}

impl LocalUrl {
    /// The URL, which ends in a slash.
    pub fn as_str(&self) -> &str {
        &self.url
    }
}

impl Drop for LocalUrl {
    fn drop(&mut self) {
        self.listening.abort();
    }
}

impl fmt::Debug for LocalUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LocalUrl")
    }
}
