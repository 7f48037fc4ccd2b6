//! A Handfast relay. The library decides; this program listens, stores and waits.

mod arguments;
mod body;
mod database;
mod forwarded;
mod limits;
mod listener;
mod log;
mod metrics;
mod service;
mod shares;
mod tls;
mod wakers;
mod workers;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use handfast::relay::Relay;

use crate::arguments::Arguments;
use crate::limits::Limits;
use crate::listener::Listener;
use crate::service::Service;
use crate::wakers::Wakers;
use crate::workers::Workers;

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut limits = arguments.limits()?;
    if arguments.show_limits {
        print!("{}", limits.listing());
        return Ok(());
    }
    log::start();
    // Each waiting poll holds a socket, and the usual soft limit is 1,024.
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit of open files")?;
    tokio::runtime::Runtime::new()?.block_on(serve(arguments, limits))
}

async fn serve(arguments: Arguments, Limits { relay, node }: Limits) -> Result<()> {
    let Arguments { listen, url, tls_certificate, tls_key, .. } = &arguments;
    ensure!(url.is_some() || listen.ip().is_loopback(), "off loopback, give the public --url");
    let mut listener = Listener::bind(*listen, node)?;
    listener.counts_sources = !arguments.behind_proxy;
    if let Some((certificate, key)) = tls_certificate.clone().zip(tls_key.clone()) {
        listener.tls = Some(tls::acceptor(certificate, key, node.certificate_check)?);
    }
    let monitor = arguments.metrics.map(|address| Listener::bind(address, node)).transpose()?;
    let (local, metrics) = (listener.url(), monitor.as_ref().map(Listener::url));

    let wakers = Arc::new(Wakers::default());
    let databases = database::open(&arguments.database, &relay, node, &wakers).await?;
    let workers = Workers::start(databases, node, &wakers)?;
    let relay = Relay::new(url.as_ref().unwrap_or(&local), relay)?;
    let proxy_hops = arguments.behind_proxy.then_some(arguments.proxy_hops);
    let service = Service::new(relay, node, workers, wakers.clone(), proxy_hops);
    let signal = stop_signal()?;

    tokio::spawn(service.clone().sweep_for_ever());
    if let Some(monitor) = monitor {
        let service = service.clone();
        let report = move |_, request| service.clone().report(request);
        tokio::spawn(monitor.serve(report, std::future::pending()));
    }
    println!("listening on {local}");
    tracing::info!(version = env!("CARGO_PKG_VERSION"), listen = local, metrics, "started");
    let stopping = async {
        signal.await;
        tracing::info!("stopping");
        wakers.stop();
    };
    listener.serve(move |peer, request| service.clone().respond(peer, request), stopping).await;
    Ok(())
}

fn stop_signal() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut signal = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = signal.recv().await })
}
