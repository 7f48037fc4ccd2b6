//! Issuing, refreshing and revoking grants.

use std::time::Duration;

use super::messages::Message;
use super::records::{GrantRecord, Name};
use super::{MAX_TERM, Waiting};
use crate::agent::Agent;
use crate::audit::AuditAct;
use crate::crypto::{Digest, Purpose};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Event;
use crate::grant::{
    Amounts, CheckedGrant, GrantHolder, GrantId, GrantOffer, GrantState, GrantStatus, SKEW,
    check_lifetime, first_link,
};
use crate::identity::RootId;
use crate::store::Kind;
use crate::task::{TaskState, questions};
use crate::text::trimmed;
use crate::time::{DAY, Timestamp};

const MAX_ISSUED: usize = 2048;
const MAX_HELD: usize = 64;
const MAX_REVOKED_EACH: usize = 16;
/// With one more for each grant issued, this is what a revocation list holds.
const MAX_REVOKED: usize = 6144;

impl Agent {
    /// Asks the person to approve a grant. `GrantChanged` reports its text, and a contact that
    /// holds it is sent it.
    pub fn issue_grant(&mut self, now: Timestamp, offer: &GrantOffer) -> Result<GrantId> {
        self.call(now, |agent| {
            let &GrantOffer { holder, ref scope, lifetime, refreshable_for } = offer;
            scope.check_form()?;
            check_lifetime(Timestamp::default(), Timestamp::from_secs(lifetime.as_secs()))?;
            if !(Duration::from_secs(1)..=MAX_TERM).contains(&refreshable_for) {
                return Err(ErrorCode::INVALID_ARGUMENT
                    .because("a grant is refreshable for a second to 90 days"));
            }
            let (principal, ends_at) = (agent.root(), now + refreshable_for);
            let nonce = agent.engine.random.draw(Purpose::Document);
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
            let record = GrantRecord::new(status, nonce, lifetime);
            let peer = record.peer(principal);
            if let Some(peer) = peer {
                agent.check_speaks(peer)?;
            }
            let question = questions::grant(&record.status)?;
            agent.make_room_for_grant(principal, MAX_ISSUED)?;
            agent.ask_about(&Waiting::Grant { id }, peer, question)?;
            agent.keep_grant(record);
            Ok(id)
        })
    }

    /// Replaces `current`, the grant's text, with a fresh one and asks nobody. The old text dies.
    ///
    /// A holder asks the issuer. Either way `GrantChanged` reports the new text. Of two refreshes
    /// of one text, the second is `grant_replaced`.
    pub fn refresh_grant(&mut self, now: Timestamp, id: GrantId, current: &str) -> Result<()> {
        self.call(now, |agent| {
            let (record, link) = (agent.live_grant(id)?, Digest::of(trimmed(current).as_bytes()));
            ensure(record.link() == Some(link), ErrorCode::GRANT_REPLACED)?;
            match record.status.principal {
                own if own == agent.root() => agent.mint(record),
                issuer => agent
                    .check_can_post(issuer, 0)
                    .map(|()| agent.post(issuer, &Message::Refresh { id, link })),
            }
        })
    }

    /// Kills a grant that this agent issued or holds, with all that was attenuated from it. Its
    /// running tasks must stop, and the approvals given under it are withdrawn.
    pub fn revoke_grant(&mut self, now: Timestamp, id: GrantId) -> Result<()> {
        self.call(now, |agent| agent.delegation.grant(id).map(|record| agent.revoke_whole(record)))
    }

    /// Kills only `attenuated`, which descends from a grant that this agent issued or holds, and
    /// what descends from it in turn.
    pub fn revoke_attenuated(&mut self, now: Timestamp, attenuated: &str) -> Result<()> {
        let grant = trimmed(attenuated);
        self.call(now, |agent| match CheckedGrant::read(grant)?.grant.principal {
            own if own == agent.root() => agent.revoke_link(grant, None),
            issuer => agent
                .check_can_post(issuer, 0)
                .map(|()| agent.post(issuer, &Message::RevokeLink { grant: grant.into() })),
        })
    }

    /// A grant that this agent issued or holds.
    pub fn grant(&self, id: GrantId) -> Result<GrantStatus> {
        self.delegation.grant(id).map(|record| record.status)
    }

    /// Every grant that this agent issued or holds.
    pub fn grants(&self) -> Vec<GrantStatus> {
        self.delegation.grants.values().map(|record| record.status.clone()).collect()
    }

    pub(super) fn live_grant(&self, id: GrantId) -> Result<GrantRecord> {
        let record = self.delegation.grant(id)?;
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
    pub(super) fn mint(&mut self, mut record: GrantRecord) -> Result<()> {
        let (now, own) = (self.engine.now, self.root());
        let holder = match record.status.holder {
            GrantHolder::ThisAgent => self.chain().leaf_key(),
            GrantHolder::Contact { peer } => self.bonds.open(peer)?.pin().leaf_key,
            GrantHolder::Key { key } => key,
        };
        self.chain().check_time(now)?;
        if let Some(replaced) = record.link() {
            self.list_revoked(&mut record, replaced)?;
        }
        let status = &mut record.status;
        let lifetime = record.lifetime.min(status.ends_at.since(now));
        let id = self.engine.random.draw(Purpose::Document);
        let grant = first_link(now, id, self.grant_key(), own, holder, &status.scope, lifetime)?;
        if let GrantHolder::Contact { peer } = status.holder {
            let (nonce, ends_at, grant) = (record.nonce, status.ends_at, grant.clone());
            self.post(peer, &Message::Grant { nonce, ends_at, grant });
        }
        status.expires_at = Timestamp::from_secs(now.as_secs() + lifetime.as_secs());
        record.ledger.refresh();
        self.take_text(record, grant);
        Ok(())
    }

    pub(super) fn receive_grant(
        &mut self,
        peer: RootId,
        nonce: Name,
        ends_at: Timestamp,
        text: String,
    ) -> Result<()> {
        ensure(self.bonds.get(peer)?.permissions()?.tasks, ErrorCode::NOT_PERMITTED)?;
        let grant = CheckedGrant::read(&text)?.grant;
        ensure(grant.links.len() == 1, ErrorCode::GRANT_TOO_DEEP)?;
        ensure(grant.principal == peer, ErrorCode::WRONG_PRINCIPAL)?;
        ensure(grant.holder == self.chain().leaf_key(), ErrorCode::WRONG_HOLDER)?;
        let id = GrantRecord::id_for(peer, &nonce);
        match self.delegation.grant(id) {
            Ok(held) if held.is_over() || held.status.grant.as_ref() == Some(&text) => {
                return Ok(());
            }
            Ok(_) => {}
            Err(_) => self.make_room_for_grant(peer, MAX_HELD)?,
        }
        // The issuer chose these times, and they reach the host.
        let ends_at = ends_at.min(self.engine.now + MAX_TERM);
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
        self.take_text(GrantRecord::new(status, nonce, Duration::ZERO), text);
        Ok(())
    }

    pub(super) fn receive_refresh(
        &mut self,
        peer: RootId,
        id: GrantId,
        link: Digest,
    ) -> Result<()> {
        let theirs =
            self.live_grant(id).ok().filter(|it| it.status.holder == GrantHolder::Contact { peer });
        match theirs {
            Some(record) if record.link() == Some(link) => return self.mint(record),
            // Two refreshes crossed, or the holder has lost the current text.
            Some(GrantRecord {
                nonce,
                status: GrantStatus { ends_at, grant: Some(grant), .. },
                ..
            }) => {
                self.post(peer, &Message::Grant { nonce, ends_at, grant });
            }
            _ => self.post(peer, &Message::Revoke { id }),
        }
        Ok(())
    }

    pub(super) fn receive_revocation(&mut self, peer: RootId, id: GrantId) -> Result<()> {
        let record = self.delegation.grant(id)?;
        ensure(record.peer(self.root()) == Some(peer), ErrorCode::UNKNOWN_GRANT)?;
        self.end_grant(record, GrantState::Revoked);
        Ok(())
    }

    pub(super) fn revoke_whole(&mut self, record: GrantRecord) {
        if let Some(peer) = record.peer(self.root()).filter(|_| record.is_live()) {
            self.post(peer, &Message::Revoke { id: record.status.id });
        }
        self.end_grant(record, GrantState::Revoked);
    }

    /// Revokes the last link of `grant`. A peer may ask that only of a grant issued to it.
    pub(super) fn revoke_link(&mut self, grant: &str, asked_by: Option<RootId>) -> Result<()> {
        let links = self.verified(grant)?;
        let Some(mut record) = self.issued_as(&links).or_else(|| self.paying_for(&links)) else {
            return Ok(());
        };
        let peer = record.peer(self.root());
        ensure(asked_by.is_none() || asked_by == peer, ErrorCode::UNKNOWN_GRANT)?;
        let link = match links.grant.links[..] {
            [_, .., link] if record.revoked.iter().any(|(dead, _)| *dead == link) => return Ok(()),
            [_, .., link] if self.list_revoked(&mut record, link).is_ok() => link,
            _ => {
                self.revoke_whole(record);
                return Ok(());
            }
        };
        self.engine.log(&AuditAct::Revocation { peer, grant: Some(link) });
        self.keep_grant(record);
        self.stop_tasks(ErrorCode::GRANT_REVOKED, &|_, links| links.contains(&link));
        Ok(())
    }

    pub(super) fn end_grant(&mut self, mut record: GrantRecord, state: GrantState) {
        if matches!(record.status.state, GrantState::Revoked | GrantState::Declined) {
            return;
        }
        let (id, link) = (record.status.id, record.link());
        self.stop_asking(&|waiting| matches!(waiting, Waiting::Grant { id: asked } if asked == id));
        if state == GrantState::Revoked {
            let (peer, grant) =
                (record.peer(self.root()), link.unwrap_or_else(|| Digest::of(id.as_bytes())));
            self.engine.log(&AuditAct::Revocation { peer, grant: Some(grant) });
            record.revoked.extend(link.map(|link| (link, record.status.expires_at + SKEW)));
            self.withdraw_approvals(&std::mem::take(&mut record.approvals));
        }
        (record.status.state, record.status.grant, record.clock) = (state, None, self.engine.now);
        self.report_grant(record);
        let fault = if state == GrantState::Ended {
            ErrorCode::GRANT_EXPIRED
        } else {
            ErrorCode::GRANT_REVOKED
        };
        self.stop_tasks(fault, &|charged, _| charged == id);
    }

    pub(super) fn keep_grant(&mut self, mut record: GrantRecord) {
        record.status.uses = record.status.uses.and(Some(record.ledger.whole.uses));
        record.status.spent = record.ledger.whole.spent;
        self.engine.save(self.engine.blind(Kind::Grant, record.status.id.as_bytes()), &record);
        self.wake_at(record.due());
        self.delegation.put_grant(self.engine.root(), record);
        self.update_consent_bar();
    }

    /// The grant of a task that runs under these links. It outlives a refresh, which kills them.
    fn paying_for(&self, links: &CheckedGrant) -> Option<GrantRecord> {
        let tasks = self.delegation.tasks.unsettled();
        let running = tasks.filter(|task| task.status.state == TaskState::Running);
        let mut charged = running.filter_map(|task| task.charged.as_ref());
        let (id, _) = charged.find(|(_, paid)| paid.starts_with(&links.grant.links))?;
        self.delegation.grant(*id).ok()
    }

    fn take_text(&mut self, mut record: GrantRecord, grant: String) {
        let peer = record.peer(self.root());
        self.engine.log(&AuditAct::Grant { grant: Digest::of(grant.as_bytes()), peer });
        (record.status.state, record.status.grant) = (GrantState::Live, Some(grant));
        record.clock = Timestamp::default();
        self.report_grant(record);
    }

    fn report_grant(&mut self, record: GrantRecord) {
        self.engine.emit(Event::GrantChanged { status: record.status.clone() });
        self.keep_grant(record);
    }

    /// Puts a link of the current text on the grant's part of the revocation list, if it has room.
    fn list_revoked(&self, record: &mut GrantRecord, link: Digest) -> Result<()> {
        let now = self.engine.now;
        record.revoked.retain(|&(_, until)| now < until);
        if record.revoked.len() >= MAX_REVOKED_EACH || self.revoked_links().len() >= MAX_REVOKED {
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
    fn make_room_for_grant(&mut self, principal: RootId, limit: usize) -> Result<()> {
        let from_them =
            || self.delegation.grants.values().filter(|it| it.status.principal == principal);
        if from_them().count() < limit {
            return Ok(());
        }
        let old = from_them().find(|it| it.is_over() && it.clock + DAY <= self.engine.now);
        let id = old.ok_or_else(|| ErrorCode::TABLE_FULL.over(limit))?.status.id;
        self.delegation.grants.remove(id.as_bytes());
        self.engine.delete(self.engine.blind(Kind::Grant, id.as_bytes()));
        Ok(())
    }
}
