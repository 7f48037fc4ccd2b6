//! Calls for issuing, holding and checking grants.

use std::time::Duration;

use crate::agent::Agent;
use crate::crypto::{PublicKey, Purpose};
use crate::delegation::pass_on;
use crate::error::Result;
use crate::grant::{
    GrantId, GrantOffer, GrantStatus, HttpRequest, Narrowing, ProofId, Publication,
};
use crate::time::Timestamp;

impl Agent {
    /// Asks the person to approve a grant, which is a signed permission to act in their name. Once
    /// they do, `GrantChanged` reports its text. If its holder is a contact, the agent sends it to
    /// them.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// let (capabilities, resources) = (vec!["read".into()], vec!["docs".into()]);
    /// let scope = grant::GrantScope { capabilities, resources, ..Default::default() };
    /// let holder = grant::GrantHolder::Contact { peer: alice.root() };
    /// let id = bob.issue_grant(now, &grant::GrantOffer { holder, scope, ..Default::default() })?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(alice.grant(id)?.state, grant::GrantState::Live);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn issue_grant(&mut self, now: Timestamp, offer: &GrantOffer) -> Result<GrantId> {
        self.call_delegation(now, |it, lower| it.issue_grant(lower, offer))
    }

    /// Replaces `current`, the grant's text, with one that expires later. No approval is needed,
    /// and the old text stops working.
    ///
    /// If this agent holds the grant, it asks the issuer for the new text. Either way,
    /// `GrantChanged` reports it. A text can be refreshed once; a second try fails with
    /// `grant_replaced`. A grant that is over has no text, and the error then says why it ended.
    pub fn refresh_grant(&mut self, now: Timestamp, id: GrantId, current: &str) -> Result<()> {
        self.call_delegation(now, |it, lower| it.refresh_grant(lower, id, current))
    }

    /// Revokes a grant that this agent issued or holds, and every narrower grant that was made from
    /// it. Its running tasks must stop, and what was approved under it but not yet agreed is withdrawn.
    pub fn revoke_grant(&mut self, now: Timestamp, id: GrantId) -> Result<()> {
        self.call_delegation(now, |it, lower| it.revoke_grant(lower, id))
    }

    /// Revokes `attenuated`, a narrower grant made from one that this agent issued or holds, and
    /// any that were made from it in turn. The original keeps working.
    pub fn revoke_attenuated(&mut self, now: Timestamp, attenuated: &str) -> Result<()> {
        self.call_delegation(now, |it, lower| it.revoke_attenuated(lower, attenuated))
    }

    /// A grant that this agent issued or holds.
    pub fn grant(&self, id: GrantId) -> Result<GrantStatus> {
        self.delegation.grant_status(id)
    }

    /// Every grant that this agent issued or holds.
    pub fn grants(&self) -> Vec<GrantStatus> {
        self.delegation.grant_statuses()
    }

    /// Passes part of a grant that this agent holds on to another key, and logs that. It is
    /// `grant_too_deep` unless the grant's `passes` allow it.
    pub fn attenuate_grant(
        &mut self,
        now: Timestamp,
        grant: &str,
        holder: PublicKey,
        narrowing: &Narrowing,
    ) -> Result<String> {
        self.call(now, |agent| pass_on(&mut agent.engine, grant, holder, narrowing))
    }

    /// Signs an HTTP request with this agent's leaf key, and returns it with that proof in its
    /// headers, and with `grant` if one is given.
    pub fn prove_request(
        &mut self,
        now: Timestamp,
        grant: Option<&str>,
        request: HttpRequest,
    ) -> Result<HttpRequest> {
        self.call(now, |Agent { engine, .. }| {
            request.proven(now, engine.random.draw(Purpose::Document), &engine.own.host.key, grant)
        })
    }

    /// Decides whether a request under one of this agent's grants may use `capability` on
    /// `resource`, spends its proof and counts the use.
    ///
    /// Act only on the event `RequestAdmitted` with this id. It follows the commit, so a request
    /// is admitted once across restarts and replicas.
    pub fn admit_request(
        &mut self,
        now: Timestamp,
        request: &HttpRequest,
        capability: &str,
        resource: &str,
    ) -> Result<ProofId> {
        self.call_delegation(now, |it, lower| {
            it.admit_request(lower, request, capability, resource)
        })
    }

    /// Signs this agent's key set and revocation list, which verifiers may rely on for `max_age`,
    /// or for five minutes. Commit before serving them.
    pub fn publish_grants(
        &mut self,
        now: Timestamp,
        max_age: Option<Duration>,
    ) -> Result<Publication> {
        self.call_delegation(now, |it, lower| it.publish_grants(lower.engine, max_age))
    }

    /// Signs grants with a new key from now on. Grants signed with earlier keys still verify for
    /// `overlap`. With an hour, each lasts until it expires; with zero, none works until it is
    /// refreshed.
    pub fn rotate_grant_key(&mut self, now: Timestamp, overlap: Duration) -> Result<()> {
        self.call_delegation(now, |it, lower| it.rotate_grant_key(lower.engine, overlap))
    }
}
