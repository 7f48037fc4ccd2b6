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
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let brief = testkit::table::brief(4);
    /// let id = alice.open_negotiation(now, bob.root(), Brief { turns: 10, ..brief })?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(bob.negotiation(id)?.state, NegotiationState::Open);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn open_negotiation(
        &mut self,
        now: Timestamp,
        peer: RootId,
        brief: Brief,
    ) -> Result<NegotiationId> {
        self.call(now, |agent| agent.negotiating(|it, lower| it.open(lower, peer, brief)))
    }

    /// Makes a proposal, and returns its version. It uses one of the negotiation's turns, and voids
    /// any approval of an earlier proposal.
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

    /// Accepts the peer's proposal, so that both people are asked to approve it. If `version` is
    /// not the latest, the error is `stale_version`, and it says what changed.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # let id = alice.open_negotiation(now, bob.root(), testkit::table::brief(4))?;
    /// # settle(&mut alice, &mut bob);
    /// let version = alice.make_proposal(now, id, &r#"{"day": "Friday"}"#.parse()?)?;
    /// settle(&mut alice, &mut bob);
    /// bob.accept_proposal(now, id, version)?;
    /// # Ok::<(), Error>(())
    /// ```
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

    /// Where a negotiation stands. A deadline that has passed shows only after a call that is given
    /// the time, such as `tick`.
    pub fn negotiation(&self, negotiation: NegotiationId) -> Result<NegotiationStatus> {
        self.engine.check_not_archived(&crate::archive::negotiation_name(negotiation))?;
        self.negotiations.status(&self.engine, &self.agreements, negotiation)
    }

    /// The ids of all negotiations, in order, but those in the archive that are not opened.
    pub fn negotiations(&self) -> Vec<NegotiationId> {
        self.negotiations.ids()
    }
}
