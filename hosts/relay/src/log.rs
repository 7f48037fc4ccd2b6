//! What the operator is told: a line of JSON for each event, on standard error.
//!
//! Nothing that a client sent is logged, so no line holds a token, a mailbox or an address.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const QUIET: Duration = Duration::from_secs(60);

pub fn start() {
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false);
    // A library's events might quote a request.
    let our_own = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    tracing_subscriber::registry().with(lines.with_writer(std::io::stderr)).with(our_own).init();
}

/// One kind of trouble, which is said at most once a minute however many requests meet it.
pub struct Warning {
    message: &'static str,
    said_at: Mutex<Option<Instant>>,
}

impl Warning {
    pub const fn new(message: &'static str) -> Self {
        Self { message, said_at: Mutex::new(None) }
    }

    pub fn say(&self, cause: impl Display) {
        let mut said_at = self.said_at.lock().unwrap_or_else(PoisonError::into_inner);
        if said_at.is_none_or(|time| time.elapsed() >= QUIET) {
            *said_at = Some(Instant::now());
            tracing::warn!(%cause, "{}", self.message);
        }
    }
}
