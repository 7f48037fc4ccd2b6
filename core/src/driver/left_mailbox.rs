//! Reading the mailbox that this agent has left, for contacts who moved at the same time.

use std::time::Duration;

use super::Answer;
use super::chores::{Chore, Chores};
use super::network::{Network, Purpose, parsed};
use super::retry::{Pause, Wake};
use crate::agent::Agent;
use crate::crypto::Digest;
use crate::error::Result;
use crate::identity::Address;
use crate::relay::{PollBody, RelayUrl, Route, read_relay_answer};
use crate::time::{DAY, MINUTE, Timestamp};
use crate::wire::Codec;

/// Even if every contact has answered, since one may have done so from a host that it is leaving.
const AT_LEAST: Duration = DAY.saturating_mul(30);
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = MINUTE.saturating_mul(10);

#[derive(Default)]
pub(super) struct LeftMailbox {
    address: Option<Address>,
    first_poll: Timestamp,
    cursor: u64,
    request: Option<u64>,
    pause: Option<Pause>,
}

impl LeftMailbox {
    /// Called after a commit, so what the last poll brought is stored.
    pub fn poll(
        &mut self,
        network: &mut Network,
        wake: &mut Wake,
        agent: &mut Agent,
    ) -> Result<()> {
        let (now, Some((address, left_at))) = (wake.now, &agent.engine.past.left) else {
            return Ok(());
        };
        if self.address.as_ref() != Some(address) {
            self.request.into_iter().for_each(|id| network.abandon(id));
            *self = Self { address: Some(address.clone()), first_poll: now, ..Self::default() };
        }
        if self.request.is_some() || self.pause.is_some_and(|pause| !wake.after(pause)) {
            return Ok(());
        }
        let is_wanted = !Pause::new(*left_at, AT_LEAST).is_over(now) || agent.bonds.has_unreached();
        let Some((relay, name)) = RelayUrl::of(address).ok().filter(|_| is_wanted) else {
            self.pause = Some(Pause::new(now, LONGEST_PAUSE));
            return Ok(());
        };
        let (token_hash, wait) = (Digest::from_bytes([0; 32]), Duration::ZERO);
        let body = PollBody { chain: agent.chain(), token_hash, cursor: self.cursor, wait };
        let http = relay.request(Route::Poll(name), body.to_wire());
        let http = network.prove(now, agent, Digest::of(&http.body), http)?;
        self.request = Some(network.start(agent, Purpose::PollLeft, &relay, http, wait));
        Ok(())
    }

    /// That relay may well be gone, so a failure is no news.
    pub fn on_answer(&mut self, now: Timestamp, chores: &mut Chores, answer: Answer<'_>) {
        let mut pause = (now.since(self.first_poll) / 3).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        if let Ok(mail) = parsed(answer, |body| read_relay_answer(200, body).ok()) {
            self.cursor = mail.cursor.unwrap_or_default();
            if !mail.packets.is_empty() {
                pause = SHORTEST_PAUSE;
            }
            mail.packets.into_iter().for_each(|packet| chores.add(Chore::Receive { packet }));
        }
        (self.request, self.pause) = (None, Some(Pause::new(now, pause)));
    }
}
