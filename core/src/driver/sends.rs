//! The application's messages and files, until they are in the agent's outbox and stored.

use std::collections::VecDeque;

use super::retry::{PATIENCE, Pause};
use crate::agent::Agent;
use crate::error::{Error, ErrorCode, Result};
use crate::files::SealedFile;
use crate::identity::RootId;
use crate::message::{MessageId, SendOptions};
use crate::sorted::SortedMap;
use crate::time::Timestamp;

pub(super) enum Content {
    Message { body: Vec<u8>, options: SendOptions },
    File(SealedFile),
}

#[derive(Default)]
pub(super) struct Sends {
    queues: SortedMap<RootId, Queue>,
    ended: SortedMap<u64, Result<MessageId>>,
    has_untried: bool,
    /// Runs while nothing that waits has found room.
    patience: Option<Pause>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(u64, Content)>,
    /// What became of the first of them, in the turn that is not yet confirmed.
    results: Vec<Result<MessageId>>,
}

impl Sends {
    pub fn add(&mut self, ticket: u64, peer: RootId, content: Content) {
        self.queues.entry(peer).or_default().waiting.push_back((ticket, content));
        self.has_untried = true;
    }

    pub fn apply(&mut self, now: Timestamp, agent: &mut Agent) {
        self.has_untried = false;
        for (peer, Queue { waiting, results }) in self.queues.iter_mut() {
            let tries = waiting.iter().map(|(_, content)| match content {
                Content::Message { body, options } => agent.send_with(now, *peer, body, *options),
                Content::File(file) => agent.send_sealed(now, *peer, file.clone()),
            });
            let is_full = |result: &Result<_>| {
                result.as_ref().is_err_and(|error| error.code() == ErrorCode::OUTBOX_FULL)
            };
            *results = tries.take_while(|result| !is_full(result)).collect();
        }
    }

    /// In place of `apply`, fails all that wait.
    pub fn refuse(&mut self, error: &Error) {
        for Queue { waiting, results } in self.queues.values_mut() {
            *results = waiting.iter().map(|_| Err(error.clone())).collect();
        }
    }

    /// Gives the tickets that have ended.
    pub fn confirm(&mut self, now: Timestamp) -> Vec<u64> {
        let mut tickets = Vec::new();
        self.queues.retain(|_, Queue { waiting, results }| {
            for ((ticket, _), result) in waiting.drain(..results.len()).zip(results.drain(..)) {
                tickets.push(ticket);
                self.ended.insert(ticket, result);
            }
            !waiting.is_empty()
        });
        let unmoved = self.patience.filter(|_| tickets.is_empty());
        self.patience = (!self.is_empty()).then(|| unmoved.unwrap_or(Pause::new(now, PATIENCE)));
        tickets
    }

    pub fn take(&mut self, ticket: u64) -> Result<MessageId> {
        let unknown =
            || Err(ErrorCode::INVALID_ARGUMENT.because("no send with this ticket has ended"));
        self.ended.remove(&ticket).unwrap_or_else(unknown)
    }

    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    pub fn can_go_on(&self) -> bool {
        self.has_untried
    }

    pub fn has_finished(&self, now: Timestamp) -> Result<bool> {
        match self.patience {
            Some(patience) if patience.is_over(now) => Err(ErrorCode::OUTBOX_FULL.into()),
            _ => Ok(self.is_empty()),
        }
    }
}
