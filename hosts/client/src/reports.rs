//! Telling the program and its log what happened besides messages.

use handfast::driver::Trouble;
use handfast::{ErrorCode, Event};
use tokio::sync::broadcast;

use crate::error::{Error, Result};

/// How far a reader of [`Client::events`](crate::Client::events) may fall behind.
const BACKLOG: usize = 1024;

/// What [`Client::events`](crate::Client::events) gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Report {
    /// Something happened to a bond, an agreement or a task.
    Event(Box<Event>),
    /// Something went wrong with a relay. The client keeps trying where that can help.
    Trouble(Trouble),
}

pub(crate) type OnTrouble = Box<dyn FnMut(&Trouble) + Send>;

pub(crate) struct Reporter {
    pub reports: broadcast::Sender<Report>,
    on_trouble: Option<OnTrouble>,
}

impl Reporter {
    pub fn new(on_trouble: Option<OnTrouble>) -> Self {
        Self { reports: broadcast::Sender::new(BACKLOG), on_trouble }
    }

    pub fn trouble(&mut self, trouble: Trouble) {
        match &mut self.on_trouble {
            Some(on_trouble) => on_trouble(&trouble),
            None => log::warn!("{}", trouble.message.for_person()),
        }
        let _ = self.reports.send(Report::Trouble(trouble));
    }

    pub fn event(&self, event: Event) {
        let _ = self.reports.send(Report::Event(event.into()));
    }
}

pub(crate) fn warn_unsent(error: &Error) {
    log::warn!("a message was not sent: {error}");
}

/// For work that nobody awaits. The client's own end is no news.
pub(crate) fn warn_if_failed(what: &str, result: Result<()>) {
    if let Some(error) = result.err().filter(|it| it.code() != Some(ErrorCode::CLOSED)) {
        log::warn!("{what}: {error}");
    }
}
