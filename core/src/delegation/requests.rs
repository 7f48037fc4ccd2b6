//! The agent as verifier: its verdicts on requests, and its published keys.

use std::sync::Arc;
use std::time::Duration;

use super::Delegation;
use super::records::GrantRecord;
use crate::audit::AuditAct;
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Event;
use crate::grant::{
    Amounts, Caller, CheckedGrant, GrantHolder, GrantId, HttpRequest, Listing, MAX_KEYS, ProofId,
    Publication, presented, sign_publication,
};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::store::Kind;
use crate::time::HOUR;

impl Delegation {
    pub fn admit_request(
        &mut self,
        lower: &mut LowerLayers<'_>,
        request: &HttpRequest,
        capability: &str,
        resource: &str,
    ) -> Result<ProofId> {
        let (proof, grant) = presented(lower.engine.now, request, resource)?;
        let (mut record, links) = self.live_links(lower, &grant)?;
        let caller = Caller::new(&proof, &links.grant, capability, resource)?;
        self.forget_old_proofs(lower.engine);
        let seen = self.replays.admit(&proof, record.status.id.as_bytes(), &links.grant)?;
        record.ledger = record.ledger.charged(&links, &Amounts::default())?;
        let ((grant, link), holder) = (links.grant.ends()?, links.grant.holder);
        let [capability, resource] = [capability, resource].map(|it| Digest::of(it.as_bytes()));

        lower.engine.log(&AuditAct::Admission { grant, link, holder, capability, resource });
        self.keep_grant(lower, record);
        lower.engine.save(lower.engine.blind(Kind::SeenRequest, &seen.id), &seen);
        self.replays.remember(seen);
        lower.engine.announce(Event::RequestAdmitted { caller });
        Ok(proof.id)
    }

    pub fn publish_grants(
        &mut self,
        engine: &mut Engine,
        max_age: Option<Duration>,
    ) -> Result<Publication> {
        let now = engine.now;
        // The time keeps the sequence rising even from a restored store.
        let sequence = now.as_millis().max(self.issuer.sequence + 1);
        let max_age = max_age.unwrap_or(Listing::default().max_age);
        let listing = Listing {
            keys: self.issuer.published(&engine.own.host.key),
            revoked: self.revoked_links(engine),
            sequence,
            max_age,
        };
        let host = &engine.own.host;
        let publication = sign_publication(now, &host.chain, &host.key, &listing)?;
        self.issuer.sequence = sequence;
        self.keep_issuer(engine);
        Ok(publication)
    }

    pub fn rotate_grant_key(&mut self, engine: &mut Engine, overlap: Duration) -> Result<()> {
        if overlap > HOUR {
            return Err(ErrorCode::INVALID_ARGUMENT.because("the overlap must be an hour at most"));
        }
        if !overlap.is_zero() && self.issuer.published(&engine.own.host.key).len() >= MAX_KEYS {
            return Err(ErrorCode::TABLE_FULL.over(MAX_KEYS));
        }
        self.rotate(engine, overlap);
        Ok(())
    }

    pub(super) fn rotate(&mut self, engine: &mut Engine, overlap: Duration) {
        self.issuer.rotate(engine.now, &mut engine.random, &engine.own.host.key, overlap);
        self.keep_keys(engine);
    }

    /// Ends every change to the keys that verify grants.
    pub(super) fn keep_keys(&mut self, engine: &mut Engine) {
        self.known = Default::default();
        self.wake_at(engine, self.issuer.next_retirement());
        self.keep_issuer(engine);
    }

    /// The links that a verifier could still accept if it were not told.
    pub(super) fn revoked_links(&self, engine: &Engine) -> Vec<Digest> {
        let issued = self.grants.values().filter(|it| it.status.principal == engine.root());
        let listed =
            issued.flat_map(|record| &record.revoked).filter(|(_, until)| engine.now < *until);
        listed.map(|(link, _)| *link).collect()
    }

    /// A grant that this agent signed, whatever has become of it.
    pub(super) fn verified(&mut self, engine: &Engine, grant: &str) -> Result<Arc<CheckedGrant>> {
        let keys = self.issuer.published(&engine.own.host.key);
        self.known.verify(grant, engine.root(), &keys)
    }

    /// The live grant whose current text these links start with.
    pub(super) fn issued_as(&self, links: &CheckedGrant) -> Option<GrantRecord> {
        let id = self.current.get(&links.grant.links.first()?.half())?;
        self.grant(GrantId::from_bytes(*id)).ok()
    }

    pub(super) fn live_links(
        &mut self,
        lower: &mut LowerLayers<'_>,
        grant: &str,
    ) -> Result<(GrantRecord, Arc<CheckedGrant>)> {
        lower.engine.own.host.chain.check_time(lower.engine.now)?;
        let links = self.verified(lower.engine, grant)?;
        let mut record =
            self.issued_as(&links).ok_or_else(|| Error::from(ErrorCode::GRANT_REVOKED).at(1))?;
        let now = lower.engine.now.max(record.clock);
        match links.check_live(now, &|link| record.revoked.iter().any(|(dead, _)| dead == link)) {
            Err(error)
                if error.code() == ErrorCode::GRANT_EXPIRED
                    && record.clock < links.grant.expires_at =>
            {
                record.clock = now;
                self.keep_grant(lower, record);
                Err(error)
            }
            verdict => verdict.map(|()| (record, links)),
        }
    }

    /// The same for the current text of a grant that `holder` names, after a refresh if it needs one.
    pub(super) fn current_links(
        &mut self,
        lower: &mut LowerLayers<'_>,
        holder: RootId,
        id: GrantId,
    ) -> Result<(GrantRecord, Arc<CheckedGrant>)> {
        let is_theirs = self.grant(id)?.status.holder == GrantHolder::Contact { peer: holder };
        ensure(is_theirs, ErrorCode::UNKNOWN_GRANT)?;
        let text = |it: &Self| it.live_grant(id).map(|it| it.status.grant.unwrap_or_default());
        self.live_links(lower, &text(self)?).or_else(|_| {
            self.mint(lower, self.grant(id)?)?;
            self.live_links(lower, &text(self)?)
        })
    }

    pub(super) fn forget_old_proofs(&mut self, engine: &mut Engine) {
        while let Some(seen) = self.replays.forget_one(engine.now) {
            engine.delete(engine.blind(Kind::SeenRequest, &seen.id));
        }
        if self.issuer.proof_floor < self.replays.floor {
            self.issuer.proof_floor = self.replays.floor;
            self.keep_issuer(engine);
        }
    }
}
