//! Keeping the parts that receivers need next at this agent's relay, and no others.

use std::time::Duration;

use super::Answer;
use super::chores::{Chore, Chores};
use super::network::{Network, Purpose, parsed};
use super::retry::{Pause, Retry, Wake};
use crate::agent::Agent;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result};
use crate::files::PARTS_AT_RELAY;
use crate::relay::{Route, read_relay_answer};
use crate::sorted::SortedMap;
use crate::time::{MINUTE, Timestamp};

/// A proof is good for a minute, in which this many parts pass a link of 500 kbit/s.
const REQUESTS: usize = 3;
const ASSUME_FULL_FOR: Duration = MINUTE.saturating_mul(10);

#[derive(Default)]
pub(super) struct Uploads {
    /// Each part with a request under way, or with an answer that the agent has yet to store.
    busy: SortedMap<Digest, Stage>,
    retry: Retry,
    /// The relay was full. How many parts it took is known once the other requests have ended.
    full: Option<(Pause, Option<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Sending,
    Answered,
    /// The turn that is not yet confirmed stores the answer.
    Storing,
}

impl Uploads {
    pub fn start(
        &mut self,
        network: &mut Network,
        wake: &mut Wake,
        agent: &mut Agent,
    ) -> Result<()> {
        if !self.retry.is_due(wake) {
            return Ok(());
        }
        let (now, there) = (wake.now, agent.files.at_relay().to_vec());
        self.full.take_if(|(pause, _)| wake.after(*pause));
        if let Some((_, taken @ None)) = &mut self.full {
            if !self.busy.is_empty() {
                return Ok(());
            }
            *taken = Some(there.len().clamp(1, PARTS_AT_RELAY));
        }
        let wanted = agent.files.wanted_parts(now, self.room());
        let unwanted = there.iter().filter(|hash| wanted.iter().all(|part| part.hash != **hash));
        let being_deleted = if self.full.is_some() { 0 } else { REQUESTS };
        let mut room = 0..(self.room() + being_deleted).saturating_sub(there.len());
        let deletions = unwanted.map(|hash| (*hash, Purpose::Delete(*hash)));
        let missing = wanted.iter().filter(|part| match there.contains(&part.hash) {
            true => agent.files.is_doubted(&part.hash),
            false => room.next().is_some(),
        });
        let uploads =
            Vec::from_iter(missing).into_iter().map(|part| (part.hash, Purpose::Upload(*part)));
        let limit = if self.retry.is_clear() { REQUESTS } else { 1 };
        for (hash, purpose) in deletions.chain(uploads) {
            if self.busy.len() < limit && !self.busy.contains_key(&hash) {
                let is_upload = matches!(purpose, Purpose::Upload(_));
                let route = if is_upload { Route::Upload } else { Route::DeleteArtifact };
                let route = |name| route(name, hash);
                network.start_as_owner(now, agent, purpose, route, Vec::new(), Duration::ZERO)?;
                self.busy.insert(hash, Stage::Sending);
            }
        }
        Ok(())
    }

    pub fn on_answer(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        chores: &mut Chores,
        (hash, is_at_relay): (Digest, bool),
        answer: Answer<'_>,
    ) {
        match parsed(answer, |body| read_relay_answer(200, body).ok()) {
            Ok(_) => {
                self.retry.clear();
                self.on_ended(hash);
                chores.add(Chore::NotePart { hash, is_at_relay });
            }
            Err(failure) => {
                self.busy.remove(&hash);
                if let ErrorCode::ARTIFACTS_FULL | ErrorCode::RELAY_FULL = failure.error.code() {
                    self.full = Some((Pause::new(now, ASSUME_FULL_FOR), None));
                }
                self.retry.note(now, network, failure);
            }
        }
    }

    /// The request for this part has ended, and a chore will tell the agent how.
    pub fn on_ended(&mut self, hash: Digest) {
        self.busy.insert(hash, Stage::Answered);
    }

    pub fn apply(&mut self) {
        let answered = self.busy.values_mut().filter(|stage| **stage == Stage::Answered);
        answered.for_each(|stage| *stage = Stage::Storing);
    }

    pub fn confirm(&mut self) {
        self.busy.retain(|_, stage| *stage != Stage::Storing);
    }

    pub fn has_finished(&self, now: Timestamp, agent: &Agent) -> Result<bool> {
        let there = agent.files.at_relay();
        let wanted = agent.files.wanted_parts(now, self.room());
        let is_there = |hash| there.contains(hash) && !agent.files.is_doubted(hash);
        let is_done = self.busy.is_empty() && wanted.iter().all(|it| is_there(&it.hash));
        if is_done { Ok(true) } else { self.retry.check(now).map(|()| false) }
    }

    /// Asking for more than the relay takes would let a sleeping contact's parts hold all of it.
    fn room(&self) -> usize {
        self.full.and_then(|(_, taken)| taken).unwrap_or(PARTS_AT_RELAY)
    }
}
