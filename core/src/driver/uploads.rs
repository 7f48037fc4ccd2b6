//! Keeping the parts that receivers need next at this agent's relay, and no others.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Answer;
use super::chores::{Chore, Chores};
use super::network::{Network, Purpose, parsed};
use super::retry::{Retry, Wake};
use crate::agent::Agent;
use crate::crypto::Digest;
use crate::error::Result;
use crate::files::PARTS_AT_RELAY;
use crate::relay::{Route, read_relay_answer};
use crate::time::Timestamp;

/// A proof is good for a minute, in which this many parts pass a link of 500 kbit/s.
const REQUESTS: usize = 3;

#[derive(Default)]
pub(super) struct Uploads {
    /// Each part with a request under way, or with an answer that the agent has yet to store.
    busy: BTreeMap<Digest, Stage>,
    retry: Retry,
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
        let (now, wanted) = (wake.now, agent.files.wanted_parts(wake.now));
        let there = agent.files.at_relay().to_vec();
        let unwanted = there.iter().filter(|hash| wanted.iter().all(|part| part.hash != **hash));
        let missing = wanted.iter().filter(|part| !there.contains(&part.hash));
        let room = (PARTS_AT_RELAY + REQUESTS).saturating_sub(there.len());
        let deletions = unwanted.map(|hash| (*hash, Purpose::Delete(*hash)));
        let uploads = missing.take(room).map(|part| (part.hash, Purpose::Upload(*part)));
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
        let is_done = agent.files.wanted_parts(now).iter().all(|part| there.contains(&part.hash));
        if is_done { Ok(true) } else { self.retry.check(now).map(|()| false) }
    }
}
