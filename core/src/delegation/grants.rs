//! Issuing, refreshing and revoking grants.

use std::time::Duration;

use super::asking::{GatedChange, ask_about, stop_asking};
use super::messages::{Message, check_can_post, check_permitted, check_speaks, post};
use super::records::{GrantRecord, Name};
use super::{Delegation, MAX_TERM};
use crate::audit::AuditAct;
use crate::crypto::{Digest, PublicKey, Purpose};
use crate::engine::Engine;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Event;
use crate::grant::{
    Amounts, CheckedGrant, GrantHolder, GrantId, GrantOffer, GrantState, GrantStatus, MAX_PASSES,
    Narrowing, SKEW, check_lifetime, first_link, later_link,
};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::store::Kind;
use crate::task::{TaskState, questions};
use crate::text::trimmed;
use crate::time::{DAY, Timestamp};

const MAX_ISSUED: usize = 2048;
const MAX_HELD: usize = 64;
const MAX_REVOKED_EACH: usize = 16;
/// With one more for each grant issued, this is what a revocation list holds.
const MAX_REVOKED: usize = 6144;

impl Delegation {
    pub fn issue_grant(
        &mut self,
        lower: &mut LowerLayers<'_>,
        offer: &GrantOffer,
    ) -> Result<GrantId> {
        let &GrantOffer { holder, ref scope, lifetime, refreshable_for, passes } = offer;
        scope.check_form()?;
        check_lifetime(Timestamp::default(), Timestamp::from_secs(lifetime.as_secs()))?;
        check_term(refreshable_for)?;
        if passes > MAX_PASSES {
            return Err(ErrorCode::INVALID_ARGUMENT.because("`passes` must be at most 7"));
        }
        let (principal, ends_at) = (lower.engine.root(), lower.engine.now + refreshable_for);
        let nonce = lower.engine.random.draw(Purpose::Document);
        let id = GrantRecord::id_for(principal, &nonce);
        let status = GrantStatus {
            id,
            principal,
            holder,
            state: GrantState::AwaitingApproval,
            scope: scope.clone(),
            grant: None,
            expires_at: Timestamp::default(),
            ends_at,
            uses: Some(0),
            spent: Amounts::default(),
        };
        let record = GrantRecord { passes, ..GrantRecord::new(status, nonce, lifetime) };
        let peer = record.peer(principal);
        if let Some(peer) = peer {
            check_speaks(lower, peer)?;
            check_permitted(lower, peer)?;
        }
        let question = questions::grant(&record.status, passes)?;
        self.make_room_for_grant(lower.engine, principal, MAX_ISSUED)?;
        ask_about(lower.engine, &GatedChange::Grant { id }, peer, question, ends_at)?;
        self.keep_grant(lower, record);
        Ok(id)
    }

    pub fn refresh_grant(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: GrantId,
        current: &str,
    ) -> Result<()> {
        let (record, link) = (self.live_grant(id)?, Digest::of(trimmed(current).as_bytes()));
        ensure(record.link() == Some(link), ErrorCode::GRANT_REPLACED)?;
        match record.status.principal {
            own if own == lower.engine.root() => self.mint(lower, record),
            issuer => check_can_post(lower, issuer, 0)
                .map(|()| post(lower, issuer, &Message::Refresh { id, link })),
        }
    }

    pub fn revoke_grant(&mut self, lower: &mut LowerLayers<'_>, id: GrantId) -> Result<()> {
        let record = self.grant(id)?;
        self.note_decline(lower.engine, &record.status);
        self.revoke_whole(lower, record);
        Ok(())
    }

    pub fn revoke_attenuated(
        &mut self,
        lower: &mut LowerLayers<'_>,
        attenuated: &str,
    ) -> Result<()> {
        let grant = trimmed(attenuated);
        match CheckedGrant::read(grant)?.grant.principal {
            own if own == lower.engine.root() => self.revoke_link(lower, grant, None),
            issuer => check_can_post(lower, issuer, 0)
                .map(|()| post(lower, issuer, &Message::RevokeLink { grant: grant.into() })),
        }
    }

    pub fn grant_status(&self, id: GrantId) -> Result<GrantStatus> {
        self.grant(id).map(|record| record.status)
    }

    pub fn grant_statuses(&self) -> Vec<GrantStatus> {
        self.grants.values().map(|record| record.status.clone()).collect()
    }

    pub(super) fn live_grant(&self, id: GrantId) -> Result<GrantRecord> {
        let record = self.grant(id)?;
        match record.status.state {
            GrantState::Live => Ok(record),
            GrantState::Revoked => Err(ErrorCode::GRANT_REVOKED.into()),
            GrantState::Ended => {
                Err(ErrorCode::GRANT_EXPIRED.because("it can no longer be refreshed"))
            }
            _ => Err(ErrorCode::NOT_GRANTED.because("the person has not approved it")),
        }
    }

    /// Signs a grant's next text, and revokes the one before in the same commit.
    pub(super) fn mint(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut record: GrantRecord,
    ) -> Result<()> {
        let (now, own) = (lower.engine.now, lower.engine.root());
        let holder = match record.status.holder {
            GrantHolder::ThisAgent => lower.engine.own.host.chain.leaf_key(),
            GrantHolder::Contact { peer } => {
                let key = lower.bonds.open(peer)?.pin().leaf_key;
                check_permitted(lower, peer).map(|()| key)?
            }
            GrantHolder::Key { key } => key,
        };
        lower.engine.own.host.chain.check_time(now)?;
        if let Some(replaced) = record.link() {
            self.list_revoked(lower.engine, &mut record, replaced)?;
        }
        let status = &mut record.status;
        let lifetime = record.lifetime.min(status.ends_at.since(now));
        let id = lower.engine.random.draw(Purpose::Document);
        let grant = first_link(
            now,
            id,
            self.issuer.key(&lower.engine.own.host.key),
            own,
            holder,
            (&status.scope, Some(record.passes)),
            lifetime,
        )?;
        if let GrantHolder::Contact { peer } = status.holder {
            let (nonce, ends_at, grant) = (record.nonce, status.ends_at, grant.clone());
            post(lower, peer, &Message::Grant { nonce, ends_at, grant });
        }
        status.expires_at = Timestamp::from_secs(now.as_secs() + lifetime.as_secs());
        record.ledger.refresh();
        self.take_text(lower, record, grant);
        Ok(())
    }

    pub(super) fn receive_grant(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        nonce: Name,
        ends_at: Timestamp,
        text: String,
    ) -> Result<()> {
        check_permitted(lower, peer)?;
        let grant = CheckedGrant::read(&text)?.grant;
        ensure(grant.links.len() == 1, ErrorCode::GRANT_TOO_DEEP)?;
        ensure(grant.principal == peer, ErrorCode::WRONG_PRINCIPAL)?;
        ensure(grant.holder == lower.engine.own.host.chain.leaf_key(), ErrorCode::WRONG_HOLDER)?;
        let id = GrantRecord::id_for(peer, &nonce);
        match self.grant(id) {
            Ok(held) if held.is_over() || held.status.grant.as_ref() == Some(&text) => {
                return Ok(());
            }
            Ok(_) => {}
            Err(_) => self.make_room_for_grant(lower.engine, peer, MAX_HELD)?,
        }
        // The issuer chose these times, and they reach the host.
        let ends_at = ends_at.min(lower.engine.now + MAX_TERM);
        let status = GrantStatus {
            id,
            principal: peer,
            holder: GrantHolder::ThisAgent,
            state: GrantState::Live,
            scope: grant.scope,
            grant: None,
            expires_at: grant.expires_at.min(ends_at),
            ends_at,
            uses: None,
            spent: Amounts::default(),
        };
        self.take_text(lower, GrantRecord::new(status, nonce, Duration::ZERO), text);
        Ok(())
    }

    pub(super) fn receive_refresh(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        id: GrantId,
        link: Digest,
    ) -> Result<()> {
        let theirs =
            self.live_grant(id).ok().filter(|it| it.status.holder == GrantHolder::Contact { peer });
        match theirs {
            Some(record) if record.link() == Some(link) => return self.mint(lower, record),
            // Two refreshes crossed, or the holder has lost the current text.
            Some(GrantRecord {
                nonce,
                status: GrantStatus { ends_at, grant: Some(grant), .. },
                ..
            }) => {
                post(lower, peer, &Message::Grant { nonce, ends_at, grant });
            }
            _ => post(lower, peer, &Message::Revoke { id }),
        }
        Ok(())
    }

    pub(super) fn receive_revocation(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        id: GrantId,
    ) -> Result<()> {
        let record = self.grant(id)?;
        ensure(record.peer(lower.engine.root()) == Some(peer), ErrorCode::UNKNOWN_GRANT)?;
        // A peer whose clock is behind sends this for what has rightly ended.
        if record.status.state != GrantState::Ended && lower.engine.now < record.status.ends_at {
            self.end_grant(lower, record, GrantState::Revoked);
        }
        Ok(())
    }

    /// Revokes a grant whose holder would not take its current text, and so does not have it.
    pub(super) fn on_grant_refused(&mut self, lower: &mut LowerLayers<'_>, text: &str) {
        let id = self.current.get(&Digest::of(text.as_bytes()).half());
        if let Some(record) = id.and_then(|id| self.grant(GrantId::from_bytes(*id)).ok()) {
            self.end_grant(lower, record, GrantState::Revoked);
        }
    }

    pub(super) fn revoke_whole(&mut self, lower: &mut LowerLayers<'_>, record: GrantRecord) {
        if let Some(peer) = record.peer(lower.engine.root()).filter(|_| record.is_live()) {
            post(lower, peer, &Message::Revoke { id: record.status.id });
        }
        self.end_grant(lower, record, GrantState::Revoked);
    }

    /// Revokes the last link of `grant`. A peer may ask that only of a grant issued to it.
    pub(super) fn revoke_link(
        &mut self,
        lower: &mut LowerLayers<'_>,
        grant: &str,
        asked_by: Option<RootId>,
    ) -> Result<()> {
        let links = self.verified(lower.engine, grant)?;
        let Some(mut record) = self.issued_as(&links).or_else(|| self.paying_for(&links)) else {
            return Ok(());
        };
        let peer = record.peer(lower.engine.root());
        ensure(asked_by.is_none() || asked_by == peer, ErrorCode::UNKNOWN_GRANT)?;
        let link = match links.grant.links[..] {
            [_, .., link] if record.revoked.iter().any(|(dead, _)| *dead == link) => return Ok(()),
            [_, .., link] if self.list_revoked(lower.engine, &mut record, link).is_ok() => link,
            _ => {
                self.revoke_whole(lower, record);
                return Ok(());
            }
        };
        lower.engine.log(&AuditAct::Revocation { peer, grant: Some(link) });
        self.keep_grant(lower, record);
        self.stop_tasks(lower, ErrorCode::GRANT_REVOKED, &|_, links| links.contains(&link));
        Ok(())
    }

    pub(super) fn end_grant(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut record: GrantRecord,
        state: GrantState,
    ) {
        if matches!(record.status.state, GrantState::Revoked | GrantState::Declined) {
            return;
        }
        let (id, link) = (record.status.id, record.link());
        stop_asking(
            lower.engine,
            &|waiting| matches!(waiting, GatedChange::Grant { id: asked } if asked == id),
        );
        if state == GrantState::Revoked {
            let (peer, grant) = (
                record.peer(lower.engine.root()),
                link.unwrap_or_else(|| Digest::of(id.as_bytes())),
            );
            lower.engine.log(&AuditAct::Revocation { peer, grant: Some(grant) });
            record.revoked.extend(link.map(|link| (link, record.status.expires_at + SKEW)));
            self.withdraw_approvals(lower, &std::mem::take(&mut record.approvals));
        }
        (record.status.state, record.status.grant, record.clock) = (state, None, lower.engine.now);
        self.report_grant(lower, record);
        let fault = if state == GrantState::Ended {
            ErrorCode::GRANT_EXPIRED
        } else {
            ErrorCode::GRANT_REVOKED
        };
        self.stop_tasks(lower, fault, &|charged, _| charged == id);
    }

    pub(super) fn keep_grant(&mut self, lower: &mut LowerLayers<'_>, mut record: GrantRecord) {
        record.status.uses = record.status.uses.and(Some(record.ledger.whole.uses));
        record.status.spent = record.ledger.whole.spent;
        lower.engine.save(lower.engine.blind(Kind::Grant, record.status.id.as_bytes()), &record);
        self.wake_at(lower.engine, record.due());
        self.put_grant(lower.engine.root(), record);
        self.update_consent_bar(lower);
    }

    /// The grant of a task that runs under these links. It outlives a refresh, which kills them.
    fn paying_for(&self, links: &CheckedGrant) -> Option<GrantRecord> {
        let tasks = self.tasks.unsettled();
        let running = tasks.filter(|task| task.status.state == TaskState::Running);
        let mut charged = running.filter_map(|task| task.charged.as_ref());
        let (id, _) = charged.find(|(_, paid)| paid.starts_with(&links.grant.links))?;
        self.grant(*id).ok()
    }

    fn take_text(&mut self, lower: &mut LowerLayers<'_>, mut record: GrantRecord, grant: String) {
        let peer = record.peer(lower.engine.root());
        lower.engine.log(&AuditAct::Grant { grant: Digest::of(grant.as_bytes()), peer });
        (record.status.state, record.status.grant) = (GrantState::Live, Some(grant));
        record.clock = Timestamp::default();
        self.report_grant(lower, record);
    }

    fn report_grant(&mut self, lower: &mut LowerLayers<'_>, record: GrantRecord) {
        self.is_stirred = true;
        lower.engine.emit(Event::GrantChanged { status: record.status.clone() });
        self.keep_grant(lower, record);
    }

    /// Puts a link of the current text on the grant's part of the revocation list, if it has room.
    fn list_revoked(&self, engine: &Engine, record: &mut GrantRecord, link: Digest) -> Result<()> {
        let now = engine.now;
        record.revoked.retain(|&(_, until)| now < until);
        if record.revoked.len() >= MAX_REVOKED_EACH
            || self.revoked_links(engine).len() >= MAX_REVOKED
        {
            let wait = record.revoked.first().map_or(SKEW, |(_, until)| until.since(now));
            let busy = Error::from(ErrorCode::RATE_LIMITED);
            return Err(
                busy.with(|details| details.retry_after_ms = wait.as_millis().try_into().ok())
            );
        }
        record.revoked.push((link, record.status.expires_at + SKEW));
        Ok(())
    }

    /// Forgets only when it must, so that a wrong clock seldom costs a record.
    fn make_room_for_grant(
        &mut self,
        engine: &mut Engine,
        principal: RootId,
        limit: usize,
    ) -> Result<()> {
        let from_them = || self.grants.values().filter(|it| it.status.principal == principal);
        if from_them().count() < limit {
            return Ok(());
        }
        let old = from_them().find(|it| it.is_over() && it.clock + DAY <= engine.now);
        let id = old.ok_or_else(|| ErrorCode::TABLE_FULL.over(limit))?.status.id;
        self.grants.remove(id.as_bytes());
        engine.delete(engine.blind(Kind::Grant, id.as_bytes()));
        Ok(())
    }
}

pub(crate) fn pass_on(
    engine: &mut Engine,
    grant: &str,
    holder: PublicKey,
    narrowing: &Narrowing,
) -> Result<String> {
    let id = engine.random.draw(Purpose::Document);
    let (text, passed) =
        later_link(engine.now, id, &engine.own.host.key, grant, holder, narrowing)?;
    let (grant, link) = passed.ends()?;
    engine.log(&AuditAct::Passing { grant, link, holder });
    Ok(text)
}

pub(super) fn check_term(refreshable_for: Duration) -> Result<()> {
    if (Duration::from_secs(1)..=MAX_TERM).contains(&refreshable_for) {
        return Ok(());
    }
    Err(ErrorCode::INVALID_ARGUMENT.because("`refreshable_for` must be from a second to 90 days"))
}
