//! Calls for negotiating.

use super::Agent;
use crate::document::Json;
use crate::error::Result;
use crate::identity::RootId;
use crate::negotiation::Brief;
use crate::status::{NegotiationId, NegotiationStatus};
use crate::time::Timestamp;

impl Agent {
    /// Asks this person, and then the peer's, to let their agents negotiate within `brief`.
    pub fn open_negotiation(
        &mut self,
        now: Timestamp,
        peer: RootId,
        brief: Brief,
    ) -> Result<NegotiationId> {
        self.call(now, |agent| agent.negotiating(|it, lower| it.open(lower, peer, brief)))
    }

    /// Spends a turn on a proposal, which voids every approval. Gives its version.
    pub fn make_proposal(
        &mut self,
        now: Timestamp,
        negotiation: NegotiationId,
        content: &Json,
    ) -> Result<u64> {
        self.call(now, |agent| {
            agent.negotiating(|it, lower| it.propose(lower, negotiation, content))
        })
    }

    /// Stands behind the peer's proposal, so that both people are asked to ratify it. A `version`
    /// that is not the last gets `stale_version`, with what changed.
    pub fn accept_proposal(
        &mut self,
        now: Timestamp,
        negotiation: NegotiationId,
        version: u64,
    ) -> Result<()> {
        self.call(now, |agent| {
            agent.negotiating(|it, lower| it.accept(lower, negotiation, version))
        })
    }

    /// Asks this person, and then the peer's, for more `turns` in all or a later `deadline`.
    pub fn raise_budget(
        &mut self,
        now: Timestamp,
        negotiation: NegotiationId,
        turns: u32,
        deadline: Timestamp,
    ) -> Result<()> {
        self.call(now, |agent| {
            agent.negotiating(|it, lower| it.raise(lower, negotiation, turns, deadline))
        })
    }

    /// Ends a negotiation with no agreement, and withdraws any approval given in it.
    pub fn close_negotiation(&mut self, now: Timestamp, negotiation: NegotiationId) -> Result<()> {
        self.call(now, |agent| agent.negotiating(|it, lower| it.close(lower, negotiation)))
    }

    /// Where a negotiation stands, as of the last call that took the time.
    pub fn negotiation(&self, negotiation: NegotiationId) -> Result<NegotiationStatus> {
        self.negotiations.status(&self.engine, &self.agreements, negotiation)
    }

    /// The ids of all negotiations, in order.
    pub fn negotiations(&self) -> Vec<NegotiationId> {
        self.negotiations.ids()
    }
}
