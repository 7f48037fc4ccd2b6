//! The command line.

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser};
use handfast::RootId;

use crate::limits::Limits;

/// Keeps sealed packets until their recipients fetch them.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// Where to listen.
    #[arg(long, default_value = "127.0.0.1:8787")]
    pub listen: SocketAddr,
    /// What its users call it, such as https://relay.example. Without it, it is for development.
    #[arg(long)]
    pub url: Option<String>,
    #[command(flatten)]
    pub database: DatabaseArguments,
    /// Speak TLS, with the certificates in this PEM file. It is read again when it changes.
    #[arg(long, value_name = "FILE", requires_all = ["tls_key", "url"])]
    pub tls_certificate: Option<PathBuf>,
    /// The private key of that certificate, in PEM.
    #[arg(long, value_name = "FILE", requires = "tls_certificate")]
    pub tls_key: Option<PathBuf>,
    /// Take each client's address from X-Forwarded-For, which the proxy must set.
    #[arg(long)]
    pub behind_proxy: bool,
    /// How many entries your proxies add to X-Forwarded-For. Google's load balancer adds 2.
    #[arg(long, default_value = "1", requires = "behind_proxy")]
    pub proxy_hops: NonZeroUsize,
    /// Serve /metrics for Prometheus at this address, such as 127.0.0.1:9787.
    #[arg(long, value_name = "ADDRESS")]
    pub metrics: Option<SocketAddr>,
    /// Give mailboxes to these people only. Repeat it for each.
    #[arg(long = "owner", value_name = "DID")]
    owners: Vec<RootId>,
    /// Change a limit, such as retention=7d or relay-bytes=100GiB. Repeat it for each.
    #[arg(long = "limit", value_name = "NAME=VALUE")]
    limits: Vec<String>,
    /// Short for --limit openings-burst=COUNT.
    #[arg(long, value_name = "COUNT")]
    openings: Option<u32>,
    /// Print every limit with its value, and exit.
    #[arg(long)]
    pub show_limits: bool,
}

#[derive(Args)]
pub struct DatabaseArguments {
    /// An SQLite file, which is made if it is missing, or postgres://USER@HOST/DATABASE.
    #[arg(long = "database", default_value = "relay.db", value_name = "FILE|URL")]
    #[arg(env = "HANDFAST_RELAY_DATABASE", hide_env_values = true)]
    pub place: PathBuf,
    /// Read PostgreSQL's password from this file, which keeps it out of the process list.
    #[arg(long = "database-password-file", value_name = "FILE")]
    pub password_file: Option<PathBuf>,
}

impl Arguments {
    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        limits.relay.owners =
            (!self.owners.is_empty()).then(|| self.owners.iter().copied().collect());
        let openings = self.openings.map(|count| format!("openings-burst={count}"));
        self.limits.iter().chain(&openings).try_for_each(|setting| limits.set(setting))?;
        Ok(limits)
    }
}
