//! The agent as holder and as verifier: its proofs, its verdicts and its published keys.

use std::sync::Arc;
use std::time::Duration;

use super::records::GrantRecord;
use crate::agent::Agent;
use crate::crypto::{Digest, PublicKey, Purpose, SigningKey};
use crate::error::{Error, ErrorCode, Result};
use crate::event::Event;
use crate::grant::{
    Amounts, Caller, CheckedGrant, GrantId, HttpRequest, Listing, MAX_KEYS, Narrowing, ProofId,
    Publication, PublishedKey, later_link, presented, sign_publication,
};
use crate::store::Kind;
use crate::time::{HOUR, Timestamp};

impl Agent {
    /// Passes part of a grant that this agent holds on to another key.
    pub fn attenuate_grant(
        &mut self,
        now: Timestamp,
        grant: &str,
        holder: PublicKey,
        narrowing: &Narrowing,
    ) -> Result<String> {
        self.call(now, |Agent { engine, .. }| {
            let id = engine.random.draw(Purpose::Document);
            later_link(now, id, &engine.own.host.key, grant, holder, narrowing)
        })
    }

    /// The same request with a proof by this agent's leaf, and with `grant` if one is given.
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
        self.call(now, |agent| {
            let (proof, grant) = presented(now, request, resource)?;
            let (mut record, links) = agent.live_links(&grant)?;
            let caller = Caller::new(&proof, &links.grant, capability, resource)?;
            agent.forget_old_proofs();
            let seen = agent.delegation.replays.admit(
                &proof,
                record.status.id.as_bytes(),
                &links.grant,
            )?;
            record.ledger = record.ledger.charged(&links, &Amounts::default())?;

            agent.keep_grant(record);
            agent.engine.save(agent.engine.blind(Kind::SeenRequest, &seen.id), &seen);
            agent.delegation.replays.remember(seen);
            agent.engine.announce(Event::RequestAdmitted { caller });
            Ok(proof.id)
        })
    }

    /// Signs this agent's key set and revocation list, which verifiers may rely on for `max_age`,
    /// or for five minutes. Commit before serving them.
    pub fn publish_grants(
        &mut self,
        now: Timestamp,
        max_age: Option<Duration>,
    ) -> Result<Publication> {
        self.call(now, |agent| {
            // The time keeps the sequence rising even from a restored store.
            let sequence = now.as_millis().max(agent.delegation.own.sequence + 1);
            let max_age = max_age.unwrap_or(Listing::default().max_age);
            let listing = Listing {
                keys: agent.grant_keys(),
                revoked: agent.revoked_links(),
                sequence,
                max_age,
            };
            let host = &agent.engine.own.host;
            let publication = sign_publication(now, &host.chain, &host.key, &listing)?;
            agent.delegation.own.sequence = sequence;
            agent.keep_own();
            Ok(publication)
        })
    }

    /// Signs grants with a new key from now on. Earlier keys verify for `overlap` more: an hour
    /// lets every grant run its course, and zero kills them all until they are refreshed.
    pub fn rotate_grant_key(&mut self, now: Timestamp, overlap: Duration) -> Result<()> {
        self.call(now, |agent| {
            if overlap > HOUR {
                return Err(ErrorCode::INVALID_ARGUMENT.because("an overlap is an hour at most"));
            }
            if !overlap.is_zero() && agent.grant_keys().len() >= MAX_KEYS {
                return Err(ErrorCode::TABLE_FULL.over(MAX_KEYS));
            }
            agent.rotate(overlap);
            Ok(())
        })
    }

    pub(super) fn rotate(&mut self, overlap: Duration) {
        let end = Timestamp::from_secs((self.engine.now + overlap).as_secs());
        let mut retiring = self.grant_keys();
        for key in &mut retiring {
            key.retires_at = Some(key.retires_at.map_or(end, |sooner| sooner.min(end)));
        }
        self.delegation.own.retiring = retiring;
        self.delegation.own.signing_key = Some(self.engine.random.draw(Purpose::Key).into());
        self.retire_keys();
    }

    pub(super) fn retire_keys(&mut self) {
        let retiring = &mut self.delegation.own.retiring;
        retiring.retain(|key| !key.is_retired(self.engine.now));
        let due = retiring.iter().filter_map(|key| key.retires_at).min();
        self.delegation.known = Default::default();
        self.wake_at(due);
        self.keep_own();
    }

    pub(super) fn grant_key(&self) -> &SigningKey {
        self.delegation.own.signing_key.as_ref().unwrap_or(&self.engine.own.host.key)
    }

    /// The links that a verifier could still accept if it were not told.
    pub(super) fn revoked_links(&self) -> Vec<Digest> {
        let issued =
            self.delegation.grants.values().filter(|it| it.status.principal == self.root());
        let listed =
            issued.flat_map(|record| &record.revoked).filter(|(_, until)| self.engine.now < *until);
        listed.map(|(link, _)| *link).collect()
    }

    /// A grant that this agent signed, whatever has become of it.
    pub(super) fn verified(&mut self, grant: &str) -> Result<Arc<CheckedGrant>> {
        let keys = self.grant_keys();
        self.delegation.known.verify(grant, self.engine.root(), &keys)
    }

    /// The live grant whose current text these links start with.
    pub(super) fn issued_as(&self, links: &CheckedGrant) -> Option<GrantRecord> {
        let id = self.delegation.current.get(&links.grant.links.first()?.half())?;
        self.delegation.grant(GrantId::from_bytes(*id)).ok()
    }

    pub(super) fn live_links(&mut self, grant: &str) -> Result<(GrantRecord, Arc<CheckedGrant>)> {
        self.chain().check_time(self.engine.now)?;
        let links = self.verified(grant)?;
        let mut record =
            self.issued_as(&links).ok_or_else(|| Error::from(ErrorCode::GRANT_REVOKED).at(1))?;
        let now = self.engine.now.max(record.clock);
        match links.check_live(now, &|link| record.revoked.iter().any(|(dead, _)| dead == link)) {
            Err(error)
                if error.code() == ErrorCode::GRANT_EXPIRED
                    && record.clock < links.grant.expires_at =>
            {
                record.clock = now;
                self.keep_grant(record);
                Err(error)
            }
            verdict => verdict.map(|()| (record, links)),
        }
    }

    pub(super) fn forget_old_proofs(&mut self) {
        while let Some(seen) = self.delegation.replays.forget_one(self.engine.now) {
            self.engine.delete(self.engine.blind(Kind::SeenRequest, &seen.id));
        }
        if self.delegation.own.proof_floor < self.delegation.replays.floor {
            self.delegation.own.proof_floor = self.delegation.replays.floor;
            self.keep_own();
        }
    }

    fn grant_keys(&self) -> Vec<PublishedKey> {
        let current = PublishedKey { key: self.grant_key().public_key(), retires_at: None };
        [&[current], &self.delegation.own.retiring[..]].concat()
    }
}
