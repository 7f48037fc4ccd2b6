//! What a worker offers, and its answers to contacts that ask for a grant.

use std::time::Duration;

use super::Delegation;
use super::grants::check_term;
use super::messages::{GrantAnswer, GrantRequest, Message, post};
use super::records::{GrantRecord, Name, task_name};
use crate::document::ToField;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::grant::{GrantHolder, GrantOffer, GrantScope, GrantState, GrantStatus, Ledger};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::store::Kind;
use crate::task::{Isolation, MAX_TASK_TERM, TaskOffer, TaskTerms};
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

const MAX_OFFERS: usize = 256;
const MAX_REQUESTS_EACH: usize = 64;
/// How long a person's "no" also answers further requests, such as those already on their way.
const DECLINE_LASTS: Duration = MINUTE;

#[derive(Default)]
pub(super) struct Offers {
    current: Vec<TaskOffer>,
    /// The latest capabilities to be withdrawn. Grants for them outlive the offer, and start nothing.
    withdrawn: Vec<String>,
    /// The grants that the person turned down lately, and when.
    declined: Vec<(GrantStatus, Timestamp)>,
}

codec!(Offers { current, withdrawn, declined });

/// A request for a grant that has had no final answer.
#[derive(Clone)]
pub(super) struct WaitingRequest {
    peer: RootId,
    pub request: GrantRequest,
    /// The last answer sent.
    told: Option<GrantAnswer>,
}

codec!(WaitingRequest { peer, request, told });

impl Delegation {
    pub fn offer_tasks(&mut self, engine: &mut Engine, offer: &TaskOffer) -> Result<()> {
        let capabilities = vec![offer.capability.as_str().into()];
        let scope = offer.scope_for(GrantScope { capabilities, ..GrantScope::default() });
        scope.check_form()?;
        scope.to_field()?;
        check_term(offer.refreshable_for)?;
        let Offers { current, withdrawn, .. } = &mut self.offers;
        let is_full = current.len() >= MAX_OFFERS;
        match current.iter_mut().find(|known| known.capability == offer.capability) {
            Some(known) if known == offer => return Ok(()),
            Some(known) => *known = offer.clone(),
            None if is_full => return Err(ErrorCode::TABLE_FULL.over(MAX_OFFERS)),
            None => current.push(offer.clone()),
        }
        withdrawn.retain(|capability| *capability != offer.capability);
        self.keep_offers(engine);
        Ok(())
    }

    pub fn withdraw_task_offer(&mut self, engine: &mut Engine, capability: &str) -> Result<()> {
        let Offers { current, withdrawn, .. } = &mut self.offers;
        if let Some(index) = current.iter().position(|offer| offer.capability == capability) {
            withdrawn.drain(..withdrawn.len().saturating_sub(MAX_OFFERS - 1));
            withdrawn.push(current.remove(index).capability);
            self.keep_offers(engine);
        }
        Ok(())
    }

    pub fn task_offers(&self) -> Vec<TaskOffer> {
        self.offers.current.clone()
    }

    pub(super) fn receive_grant_request(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        mut request: GrantRequest,
    ) -> Result<()> {
        let (id, scope) = (request.id, &request.scope);
        scope.check_form()?;
        let is_one_task =
            scope.capabilities.len() == 1 && !scope.resources.is_empty() && scope.uses == Some(1);
        ensure(is_one_task, ErrorCode::MALFORMED)?;

        let name = task_name(peer, id);
        let others =
            self.grant_requests.iter().filter(|(key, it)| it.peer == peer && **key != name);
        if others.count() >= MAX_REQUESTS_EACH {
            let answer = GrantAnswer::Refused { fault: ErrorCode::TABLE_FULL };
            post(lower, peer, &Message::GrantAnswer { id, answer });
            return Ok(());
        }
        // The holder may have lost the text, or it may still be on its way.
        if let Some(GrantRecord { nonce, status, .. }) = self.issued_for(peer, scope)
            && let Some(grant) = status.grant.clone()
        {
            post(lower, peer, &Message::Grant { nonce: *nonce, ends_at: status.ends_at, grant });
        }
        request.deadline = request.deadline.min(lower.engine.now + MAX_TASK_TERM);
        self.answer(lower, WaitingRequest { peer, request, told: None });
        Ok(())
    }

    pub(super) fn answer_grant_requests(&mut self, lower: &mut LowerLayers<'_>) {
        for waiting in self.grant_requests.values().cloned().collect::<Vec<_>>() {
            self.answer(lower, waiting);
        }
    }

    /// Remembers that the person turned `grant` down, if a request waits for it.
    pub(super) fn note_decline(&mut self, engine: &mut Engine, grant: &GrantStatus) {
        let now = engine.now;
        if grant.state == GrantState::AwaitingApproval
            && self.grant_requests.values().any(|waiting| waiting.is_about(now, grant))
        {
            self.offers.declined.retain(|&(_, at)| is_recent(at, now));
            self.offers.declined.push((grant.clone(), now));
            self.keep_offers(engine);
        }
    }

    pub(super) fn forget_grant_request(&mut self, engine: &mut Engine, name: &Name) {
        if self.grant_requests.remove(name).is_some() {
            engine.delete(engine.blind(Kind::GrantRequest, name));
        }
    }

    pub(super) fn forget_grant_requests_of(&mut self, engine: &mut Engine, peer: RootId) {
        let theirs = self.grant_requests.values().filter(|waiting| waiting.peer == peer);
        for name in theirs.map(WaitingRequest::name).collect::<Vec<_>>() {
            self.forget_grant_request(engine, &name);
        }
    }

    /// Tells the requester how its request stands if that is news, and keeps it while it waits.
    fn answer(&mut self, lower: &mut LowerLayers<'_>, mut waiting: WaitingRequest) {
        let answer = self.weigh_request(lower, &waiting);
        let answer = answer.unwrap_or_else(|error| GrantAnswer::Refused { fault: error.code() });
        if waiting.told.replace(answer) == Some(answer) {
            return;
        }
        let name = waiting.name();
        post(lower, waiting.peer, &Message::GrantAnswer { id: waiting.request.id, answer });
        if matches!(answer, GrantAnswer::NotOffered | GrantAnswer::Asking) {
            lower.engine.save(lower.engine.blind(Kind::GrantRequest, &name), &waiting);
            self.wake_at(lower.engine, Some(waiting.request.deadline));
            self.grant_requests.insert(name, waiting);
        } else {
            self.forget_grant_request(lower.engine, &name);
        }
    }

    /// Asks the person, unless they are already being asked about this contact and capability.
    fn weigh_request(
        &mut self,
        lower: &mut LowerLayers<'_>,
        waiting: &WaitingRequest,
    ) -> Result<GrantAnswer> {
        let (now, peer, request) = (lower.engine.now, waiting.peer, &waiting.request);
        ensure(lower.bonds.get(peer)?.permissions()?.tasks, ErrorCode::NOT_PERMITTED)?;
        let offer = request.scope.capabilities.first().and_then(|it| self.offers.get(it.as_str()));
        if request.deadline <= now {
            let fault = offer.map_or(ErrorCode::NOT_OFFERED, |_| ErrorCode::GRANT_UNANSWERED);
            return Err(fault.into());
        }
        let Some(offer) = offer else { return Ok(GrantAnswer::NotOffered) };
        ensure(offer.isolation >= request.isolation, ErrorCode::ISOLATION_DOWNGRADE)?;
        if self.issued_for(peer, &request.scope).is_some() {
            return Ok(GrantAnswer::Granted);
        }
        let scope = offer.scope_for(request.scope.clone());
        ensure(Ledger::default().has_room(&scope, &request.scope), ErrorCode::OVER_BUDGET)?;

        let is_related = |grant: &GrantStatus| waiting.is_about(now, grant);
        let is_asked =
            |it: &GrantStatus| it.state == GrantState::AwaitingApproval && is_related(it);
        if self.grants.values().any(|record| is_asked(&record.status)) {
            return Ok(GrantAnswer::Asking);
        }
        let is_declined =
            self.offers.declined.iter().any(|(it, at)| is_recent(*at, now) && is_related(it));
        ensure(!is_declined, ErrorCode::GRANT_DECLINED)?;
        let (holder, refreshable_for) = (GrantHolder::Contact { peer }, offer.refreshable_for);
        let grant = GrantOffer { holder, scope, refreshable_for, ..GrantOffer::default() };
        self.issue_grant(lower, &grant).map(|_| GrantAnswer::Asking)
    }

    fn issued_for(&self, peer: RootId, wanted: &GrantScope) -> Option<&GrantRecord> {
        let mut all = self.grants.values().map(Box::as_ref);
        all.find(|it| it.status.holder == GrantHolder::Contact { peer } && it.covers(wanted))
    }

    fn keep_offers(&mut self, engine: &mut Engine) {
        engine.save(Kind::TaskOffers.only(), &self.offers);
        self.is_stirred = true;
    }
}

impl Offers {
    /// The least isolation among the offers that these terms take up, if they take up any.
    pub fn isolation_for(&self, terms: &TaskTerms) -> Option<Isolation> {
        let offers = terms.capabilities.iter().filter_map(|it| self.get(it.as_str()));
        offers.map(|offer| offer.isolation).min()
    }

    /// Refuses work that this host has said that it no longer does, or cannot isolate.
    pub fn check_kept(&self, terms: &TaskTerms) -> Result<()> {
        let is_withdrawn = |name: &str| self.withdrawn.iter().any(|withdrawn| withdrawn == name);
        ensure(
            !terms.capabilities.iter().any(|it| is_withdrawn(it.as_str())),
            ErrorCode::NOT_GRANTED,
        )?;
        let can_isolate = self.isolation_for(terms).is_none_or(|given| given >= terms.isolation);
        ensure(can_isolate, ErrorCode::ISOLATION_DOWNGRADE)
    }

    fn get(&self, capability: &str) -> Option<&TaskOffer> {
        self.current.iter().find(|offer| offer.capability == capability)
    }
}

impl WaitingRequest {
    pub fn name(&self) -> Name {
        task_name(self.peer, self.request.id)
    }

    /// Whether it still waits, and `grant` is for its contact and its capability.
    pub fn is_about(&self, now: Timestamp, grant: &GrantStatus) -> bool {
        now < self.request.deadline
            && grant.holder == GrantHolder::Contact { peer: self.peer }
            && grant.scope.capabilities == self.request.scope.capabilities
    }
}

fn is_recent(declined_at: Timestamp, now: Timestamp) -> bool {
    (declined_at..declined_at + DECLINE_LASTS).contains(&now)
}
