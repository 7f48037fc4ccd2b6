//! A Handfast relay. The library decides; this program listens, stores and waits.

mod body;
mod database;
mod forwarded;
mod listener;
mod log;
mod room;
mod service;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::serve::ListenerExt;
use clap::Parser;
use handfast::RootId;
use handfast::relay::{Relay, RelayLimits};

use crate::database::Database;
use crate::listener::Listener;
use crate::service::Service;

/// How long requests that are under way may take after a signal to stop.
const GRACE: Duration = Duration::from_secs(10);

/// Keeps sealed packets until their recipients fetch them.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Where to listen. It speaks plain HTTP, so put a TLS proxy before it.
    #[arg(long, default_value = "127.0.0.1:8787")]
    listen: SocketAddr,
    /// The SQLite file, which is made if it is missing.
    #[arg(long, default_value = "relay.db")]
    database: PathBuf,
    /// What its users call it, such as https://relay.example. Without it, it is for development.
    #[arg(long)]
    url: Option<String>,
    /// Take each client's address from X-Forwarded-For, which the proxy must set.
    #[arg(long)]
    behind_proxy: bool,
    /// How many entries your proxies add to X-Forwarded-For. Google's load balancer adds 2.
    #[arg(long, default_value = "1", requires = "behind_proxy")]
    proxy_hops: NonZeroUsize,
    /// Give mailboxes to these people only. Repeat it for each.
    #[arg(long = "owner", value_name = "DID")]
    owners: Vec<RootId>,
    /// How many mailboxes and pairing channels one client address may open at once.
    #[arg(long, default_value_t = RelayLimits::default().opening_budget.burst)]
    openings: u32,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve(arguments))
}

async fn serve(arguments: Arguments) -> Result<()> {
    let Arguments { listen, database, url, behind_proxy, proxy_hops, owners, openings } = arguments;
    ensure!(url.is_some() || listen.ip().is_loopback(), "off loopback, give the public --url");
    // Each waiting poll holds a socket, and the usual soft limit is 1,024.
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit of open files")?;
    let listener = tokio::net::TcpListener::bind(listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {listen}"))?;
    let local = format!("http://{}", listener.local_addr()?);

    let owners = (!owners.is_empty()).then(|| owners.into_iter().collect());
    let mut limits = RelayLimits { owners, ..RelayLimits::default() };
    limits.opening_budget.burst = openings;
    let relay = Relay::new(url.as_ref().unwrap_or(&local), limits)?;
    let database =
        Database::open(&database).with_context(|| format!("cannot open {}", database.display()))?;
    let service = Service::new(relay, database, behind_proxy.then_some(proxy_hops));
    let signal = stop_signal()?;

    println!("listening on {local}");
    tokio::spawn(service.clone().sweep_for_ever());
    let router = axum::Router::new()
        .route("/health", axum::routing::get(service::health))
        .fallback(service::respond)
        .with_state(service.clone());
    let stopping = async move {
        signal.await;
        service.stop().await;
        tokio::spawn(async {
            tokio::time::sleep(GRACE).await;
            std::process::exit(0);
        });
    };
    let listener = Listener(listener).tap_io(|stream| _ = stream.set_nodelay(true));
    let server = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>());
    Ok(server.with_graceful_shutdown(stopping).await?)
}

fn stop_signal() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut signal = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = signal.recv().await })
}
