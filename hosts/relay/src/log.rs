//! What the operator is told. No line holds a token or a client's address.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const QUIET: Duration = Duration::from_secs(60);

/// One kind of trouble, which is said at most once a minute however many requests meet it.
pub struct Warning(Mutex<Option<Instant>>);

impl Warning {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn say(&self, text: impl Display) {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if last.is_none_or(|last| last.elapsed() >= QUIET) {
            *last = Some(Instant::now());
            eprintln!("{text}");
        }
    }
}
