//! Accepting connections, and keeping slow or idle ones from holding the relay.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::time::Duration;

use anyhow::Context;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;

use crate::limits::NodeLimits;
use crate::log::Warning;
use crate::metrics::{Counted, METRICS};
use crate::shares::Shares;

static CANNOT_ACCEPT: Warning =
    Warning::new("cannot accept a connection; each client needs an open file");
static TOO_MANY: Warning = Warning::new("a connection was refused");

/// When a node stops, all of its clients come to the others at once.
const BACKLOG: u32 = 4096;

pub type Request = hyper::Request<Incoming>;
pub type Response = hyper::Response<Full<Bytes>>;

pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    limits: NodeLimits,
    pub tls: Option<TlsAcceptor>,
    /// Not behind a proxy, where all connections have one source.
    pub counts_sources: bool,
}

impl Listener {
    pub fn bind(address: SocketAddr, limits: NodeLimits) -> anyhow::Result<Self> {
        let socket = listen(address).with_context(|| format!("cannot listen on {address}"))?;
        Ok(Self { address: socket.local_addr()?, socket, limits, tls: None, counts_sources: true })
    }

    pub fn url(&self) -> String {
        format!("{}://{}", if self.tls.is_some() { "https" } else { "http" }, self.address)
    }

    /// Serves until `stopping` is done, and then gives the requests under way a little time.
    pub async fn serve<F: Future<Output = Response> + Send + 'static>(
        self,
        respond: impl Fn(IpAddr, Request) -> F + Clone + Send + 'static,
        stopping: impl Future<Output = ()>,
    ) {
        let (limits, mut stopping, graceful) =
            (self.limits, pin!(stopping), GracefulShutdown::new());
        let shares = Shares::new(limits.source_connections.into(), u64::MAX);
        loop {
            let (stream, peer) = tokio::select! {
                connection = self.accept() => connection,
                () = &mut stopping => break,
            };
            let mut share = shares.of(peer);
            if self.counts_sources && !is_this_machine(peer) && !share.grow_to(1) {
                TOO_MANY.say("one source has reached source-connections");
                continue;
            }
            let (tls, watcher, respond) = (self.tls.clone(), graceful.watcher(), respond.clone());
            tokio::spawn(async move {
                let _held = (share, Counted::by(&METRICS.connections));
                let respond = move |request| respond(peer, request);
                let mut stream = TimeoutWriter::new(stream);
                stream.set_timeout(Some(limits.stall));
                let stream = Box::pin(stream);
                // Boxed, so that a connection holds only the state of the branch that it took.
                let Some(tls) = tls else {
                    return Box::pin(converse(stream, respond, limits, watcher)).await;
                };
                if let Ok(Ok(stream)) = Box::pin(timeout(limits.idle, tls.accept(stream))).await {
                    Box::pin(converse(Box::new(stream), respond, limits, watcher)).await;
                }
            });
        }
        drop(self.socket);
        _ = timeout(limits.stop_grace, graceful.shutdown()).await;
    }

    async fn accept(&self) -> (TcpStream, IpAddr) {
        loop {
            match self.socket.accept().await {
                Ok((stream, peer)) => {
                    _ = stream.set_nodelay(true);
                    return (stream, peer.ip().to_canonical());
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    CANNOT_ACCEPT.say(error);
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// What a local proxy or load test connects from.
fn is_this_machine(peer: IpAddr) -> bool {
    peer == IpAddr::from([127, 0, 0, 1]) || peer == std::net::Ipv6Addr::LOCALHOST
}

async fn converse<F: Future<Output = Response> + Send + 'static>(
    stream: impl AsyncRead + AsyncWrite + Unpin + 'static,
    respond: impl Fn(Request) -> F,
    limits: NodeLimits,
    watcher: Watcher,
) {
    let service = hyper::service::service_fn(move |request| {
        let response = respond(request);
        async { Ok::<_, Infallible>(response.await) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits.idle)
        .max_header_size(limits.header_bytes as usize)
        .serve_connection(TokioIo::new(stream), service);
    // A client that goes away or speaks nonsense is no news.
    _ = watcher.watch(connection).await;
}
