//! Polling this agent's mailbox.

use std::time::Duration;

use super::Answer;
use super::chores::{Chore, Chores};
use super::network::{Network, Purpose, parsed};
use super::retry::{Pause, Retry, Wake};
use crate::agent::Agent;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result};
use crate::identity::{Address, Chain};
use crate::packet::PacketKind;
use crate::relay::{PollBody, Route, read_relay_answer};
use crate::time::Timestamp;
use crate::wire::Codec;

/// Under the 30 seconds after which many proxies give up on a silent response.
const LONG_POLL: Duration = Duration::from_secs(25);
/// How long other relays' packets wait for a first answer from this one.
const HEAD_START: Duration = Duration::from_secs(2);
/// A server that answers a long poll at once with nothing is asked no more often than this.
const SLOWEST_EMPTY_POLL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Mailbox {
    /// The leaf and token that the polls are for.
    claim: Option<Claim>,
    state: PollState,
    cursor: u64,
    is_open: bool,
    has_caught_up: bool,
    has_met_version_1: bool,
    head_start: Option<Pause>,
    pause: Option<Pause>,
    retry: Retry,
}

struct Claim {
    leaf: crate::crypto::PublicKey,
    address: Address,
    token_hash: Digest,
}

#[derive(Default)]
enum PollState {
    #[default]
    Idle,
    Polling {
        id: u64,
        /// For a long poll, how soon the next may follow if it brings nothing.
        pace: Option<Pause>,
    },
    /// Its packets wait for a commit, and so does its cursor.
    Reading,
}

impl Mailbox {
    pub fn poll(
        &mut self,
        network: &mut Network,
        wake: &mut Wake,
        agent: &mut Agent,
        reads_mail: bool,
    ) -> Result<()> {
        let now = wake.now;
        let token_hash = agent.engine.own.deposit_token.map(|token| token.digest());
        let Some(token_hash) = token_hash else { return Ok(()) };
        self.follow_claim(now, network, &agent.engine.own.host.chain, token_hash);
        self.head_start.take_if(|pause| wake.after(*pause));
        if !reads_mail && self.is_open {
            self.stop(network);
            return Ok(());
        }
        let is_due = self.retry.is_due(wake) && self.pause.is_none_or(|pause| wake.after(pause));
        if matches!(self.state, PollState::Idle) && is_due {
            let is_long = self.has_caught_up && self.retry.is_clear();
            let wait = if is_long { LONG_POLL } else { Duration::ZERO };
            let body = PollBody { chain: agent.chain(), token_hash, cursor: self.cursor, wait };
            let id = network.start_as_owner(
                now,
                agent,
                Purpose::Poll,
                Route::Poll,
                body.to_wire(),
                wait,
            )?;
            let pace = is_long.then(|| Pause::new(now, SLOWEST_EMPTY_POLL));
            self.state = PollState::Polling { id, pace };
        }
        Ok(())
    }

    pub fn on_answer(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        chores: &mut Chores,
        answer: Answer<'_>,
    ) {
        let PollState::Polling { pace, .. } = std::mem::take(&mut self.state) else { return };
        let mail = parsed(answer, |body| {
            let answer = read_relay_answer(200, body).ok()?;
            Some((answer.cursor?, answer.packets))
        });
        self.head_start = None;
        match mail {
            Err(failure) => self.retry.note(now, network, failure),
            Ok((cursor, packets)) => {
                self.retry.clear();
                self.is_open = true;
                self.note_outdated_hellos(network, &packets);
                if packets.is_empty() {
                    (self.cursor, self.has_caught_up, self.pause) = (cursor, true, pace);
                } else {
                    packets.into_iter().for_each(|packet| chores.add(Chore::Receive { packet }));
                    chores.add(Chore::MoveCursor { cursor });
                    self.state = PollState::Reading;
                }
            }
        }
    }

    /// What the packets up to `cursor` led to is stored, so the relay may delete them.
    pub fn on_stored(&mut self, cursor: u64) {
        if matches!(self.state, PollState::Reading) {
            (self.state, self.cursor) = (PollState::Idle, cursor);
        }
    }

    /// Asks again for packets that cannot be stored now, since only a poll tells the relay's time.
    pub fn drop_unstored(&mut self) {
        self.on_stored(self.cursor);
    }

    pub fn catch_up(&mut self, network: &mut Network) {
        self.stop(network);
        (self.has_caught_up, self.pause) = (false, None);
        self.retry.start_over();
    }

    pub fn has_caught_up(&self) -> bool {
        self.has_caught_up
    }

    /// Whether the relay has taken the current leaf and token.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether a poll for the current leaf and token has ended, or has had its time.
    pub fn has_been_read(&self, now: Timestamp) -> bool {
        self.claim.is_some() && self.head_start.is_none_or(|pause| pause.is_over(now))
    }

    pub fn check(&self, now: Timestamp) -> Result<()> {
        self.retry.check(now)
    }

    /// A guest has no name yet, so no event can say who must upgrade.
    fn note_outdated_hellos(&mut self, network: &mut Network, packets: &[Vec<u8>]) {
        let is_outdated =
            |it: &Vec<u8>| PacketKind::of_outdated(it) == Some(PacketKind::KeyedHello);
        if let Some(claim) = &self.claim
            && packets.iter().any(is_outdated)
            && !std::mem::replace(&mut self.has_met_version_1, true)
        {
            let error = ErrorCode::UNSUPPORTED_VERSION.because(
                "a contact, or someone with your invite or card, must upgrade to reach you",
            );
            network.add_trouble(claim.address.as_str(), &error, None);
        }
    }

    fn follow_claim(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        chain: &Chain,
        token_hash: Digest,
    ) {
        let (leaf, address) = (chain.leaf_key(), chain.address());
        if self.claim.as_ref().is_some_and(|it| (it.leaf, it.token_hash) == (leaf, token_hash)) {
            return;
        }
        // A cursor means nothing at another relay.
        if self.claim.as_ref().is_some_and(|claim| claim.address != *address) {
            self.stop(network);
            (self.state, self.cursor) = (PollState::Idle, 0);
        }
        self.catch_up(network);
        self.claim = Some(Claim { leaf, address: address.clone(), token_hash });
        (self.is_open, self.head_start) = (false, Some(Pause::new(now, HEAD_START)));
    }

    fn stop(&mut self, network: &mut Network) {
        if let PollState::Polling { id, .. } = self.state {
            network.abandon(id);
            self.state = PollState::Idle;
        }
    }
}
