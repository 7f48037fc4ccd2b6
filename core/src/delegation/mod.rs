//! The profile `task/1`: the grants and tasks of one agent. This file holds their state, and what
//! follows from a load, a timer, a signal, a decision at the gate or a peer's message.

mod asking;
mod catching_up;
mod commission;
mod completion;
mod consent;
#[cfg(test)]
mod dishonest_peer_tests;
mod grants;
mod history;
mod leave;
mod messages;
mod offers;
mod permissions;
mod records;
mod requester;
mod requests;
mod running;
mod task_table;
mod tasks;
mod worker;

use std::time::Duration;

use asking::{GatedChange, waiting_for};
pub(crate) use grants::pass_on;
use messages::{Message, check_speaks};
use offers::{Offers, WaitingRequest};
pub(crate) use records::task_name;
use records::{Caution, GrantRecord, Name, Task};
use task_table::TaskTable;

use crate::agreement::Agreements;
use crate::archive::Matter;
use crate::archive::{Body, Finished};
use crate::consent::RecentChains;
use crate::consent::confirmed::About;
use crate::engine::{Approved, Engine, Signal, Timer};
use crate::error::{ErrorCode, Result, ensure};
use crate::event::DeliveryFailure;
use crate::grant::{
    GrantHolder, GrantState, Issuer, KnownGrants, ReplayCache, SKEW, is_floor_wrong,
};
use crate::identity::RootId;
use crate::profile::{LowerLayers, Profile};
use crate::sorted::SortedMap;
use crate::store::{Kind, RecordKey};
use crate::task::{Standing, TaskState};
use crate::time::{DAY, Timestamp};
use crate::wire::Codec;

/// The longest that one decision at the gate can last.
const MAX_TERM: Duration = DAY.saturating_mul(90);

pub(crate) struct Delegation {
    issuer: Issuer,
    grants: SortedMap<Name, Box<GrantRecord>>,
    tasks: TaskTable,
    standing: Vec<Standing>,
    offers: Offers,
    /// Contacts' requests for a grant, by the name of the task.
    grant_requests: SortedMap<Name, WaitingRequest>,
    /// Whether something has changed that a commission or a request for a grant may wait for.
    is_stirred: bool,
    replays: ReplayCache,
    /// From the current text of each live grant that this agent issued, to its id.
    current: SortedMap<Name, Name>,
    known: KnownGrants,
    chains: RecentChains,
    /// Nothing expires before this.
    due: Option<Timestamp>,
}

impl Profile for Delegation {
    fn load(&mut self, engine: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::Grant => {
                let record = GrantRecord::from_wire(plain)?;
                engine.check_name(key, record.status.id.as_bytes())?;
                self.put_grant(engine.root(), record);
            }
            Kind::SeenRequest => self.replays.remember(Codec::from_wire(plain)?),
            Kind::Task => {
                let task = Task::from_wire(plain)?;
                engine.check_name(key, &task.name())?;
                self.tasks.put(Box::new(task));
            }
            Kind::TaskDetail => {
                let detail: (Name, _) = Codec::from_wire(plain)?;
                engine.check_name(key, &detail.0)?;
                self.tasks.load_detail(detail)?;
            }
            Kind::TaskOffers => self.offers = Codec::from_wire(plain)?,
            Kind::GrantRequest => {
                let waiting = WaitingRequest::from_wire(plain)?;
                self.grant_requests.insert(waiting.name(), waiting);
            }
            _ if key == Kind::Delegation.only() => self.issuer = Codec::from_wire(plain)?,
            _ => {
                let standing = Standing::from_wire(plain)?;
                engine.check_name(key, &standing.name())?;
                self.standing.push(standing);
            }
        }
        Ok(())
    }

    fn finished(&self, engine: &Engine, agreements: &Agreements) -> Vec<Finished> {
        self.finished_tasks(engine, agreements)
    }

    fn take_out(&mut self, engine: &Engine, thing: &Finished, body: &mut Body) {
        self.take_out_task(engine, &thing.entry.name, body);
    }

    fn own_documents(&self, own: RootId, only: Option<&Name>, visit: &mut dyn FnMut(About, &str)) {
        self.visit_own_documents(own, only, visit);
    }

    fn on_loaded(&mut self, lower: &mut LowerLayers<'_>) -> Result<()> {
        self.replays.floor = self.issuer.proof_floor;
        self.update_consent_bar(lower);
        self.set_timer(lower.engine);
        Ok(())
    }

    /// A proof names its grant's text, so new texts make it safe to drop a floor from the future.
    fn on_rewound(&mut self, lower: &mut LowerLayers<'_>) {
        let (now, own) = (lower.engine.now, lower.engine.root());
        self.tell_what_ended_early(lower);
        self.undo_early_time_outs(lower);
        if lower.engine.own.host.chain.check_time(now).is_err() {
            return;
        }
        let drops_floor = is_floor_wrong(self.replays.floor, now);
        self.sign_again(lower, &|it| {
            it.status.principal == own
                && (drops_floor || it.status.expires_at > now + it.lifetime + SKEW)
        });
        if drops_floor {
            (self.replays.floor, self.issuer.proof_floor) = Default::default();
            self.keep_issuer(lower.engine);
        }
    }

    /// A backup has forgotten what was revoked, used and started since, so none of it may go on.
    fn on_restored(&mut self, lower: &mut LowerLayers<'_>) {
        let own = lower.engine.root();
        for mut task in self.unsettled_tasks(&|_| true) {
            task.detail.commission.iter_mut().for_each(|it| it.interrupt());
            task.detail.caution =
                Caution { is_restored: task.status.worker == own, ..Caution::default() };
            // Only a requester's host can still confirm it.
            if (task.status.worker == own || task.detail.commission.is_some())
                && let Ok(consent) = lower.agreements.get_mut(&task.status.context)
            {
                consent.stop_asking(lower.engine);
            }
            // A commission asks by itself.
            if task.status.requester == own && task.detail.commission.is_none() {
                requester::remind(lower, &task, messages::Order::ReadBack);
            }
            self.tell(lower, task.becomes(TaskState::Unknown, None));
        }
        for record in self.grants_where(&|it| it.status.principal == own && !it.is_over()) {
            self.revoke_whole(lower, record);
        }
        self.forget_permissions(lower.engine, &|_| true);
        self.issuer.may_have_forgotten = true;
        self.rotate(lower.engine, Duration::ZERO);
    }

    fn on_leaving(&mut self, lower: &mut LowerLayers<'_>) {
        self.issuer.drop_keys();
        self.keep_keys(lower.engine);
    }

    /// Publications are numbered, and proofs remembered, for the keys of one host.
    fn on_arrived(&mut self, lower: &mut LowerLayers<'_>) {
        (self.issuer.sequence, self.issuer.proof_floor, self.replays.floor) = Default::default();
        self.issuer.may_have_forgotten = true;
        self.keep_issuer(lower.engine);
        self.tasks.unsettled().for_each(|task| consent::limit_question(lower, task));
    }

    /// A key set dies with its leaf, so every live grant is signed again.
    fn on_renewed(&mut self, lower: &mut LowerLayers<'_>) {
        let own = lower.engine.root();
        self.issuer.drop_keys();
        self.keep_keys(lower.engine);
        self.sign_again(lower, &|record| record.status.principal == own);
        self.on_rewound(lower);
    }

    fn on_timer(&mut self, lower: &mut LowerLayers<'_>, _: Timer) {
        let (now, own) = (lower.engine.now, lower.engine.root());
        let is_due = |due: Option<Timestamp>| due.is_some_and(|due| due <= now);
        for task in self.unsettled_tasks(&|it| is_due(it.due(own))) {
            self.time_out(lower, task);
        }
        for record in self.grants_where(&|it| is_due(it.due())) {
            if record.status.ends_at <= now {
                self.end_grant(lower, record, GrantState::Ended);
            } else {
                self.keep_grant(lower, GrantRecord { clock: now, ..record });
            }
        }
        self.forget_permissions(lower.engine, &|it| it.permission.until <= now);
        if self.issuer.retire(now) {
            self.keep_keys(lower.engine);
        }
        self.forget_old_proofs(lower.engine);
        self.is_stirred = true;
        self.follow_up(lower);
        self.set_timer(lower.engine);
    }

    fn on_signal(&mut self, lower: &mut LowerLayers<'_>, signal: &Signal) {
        match signal {
            Signal::BondEnded { peer } => self.end_all_with(lower, *peer),
            Signal::BondOpened { peer } | Signal::OutOfStep { peer, .. } => {
                self.catch_up(lower, *peer);
            }
            Signal::TasksForbidden { peer } => self.forbid(lower, *peer),
            &Signal::PinChanged { peer } => {
                self.sign_again(lower, &|it| it.status.holder == GrantHolder::Contact { peer })
            }
            Signal::Refused { peer, content, reason } => match Message::in_stream(content) {
                Some(Message::Grant { grant, .. }) if *reason == DeliveryFailure::Refused => {
                    self.on_grant_refused(lower, &grant);
                }
                Some(message) => self.on_message_refused(lower, *peer, &message),
                None => {}
            },
            Signal::NotApproved { operation, declined } => {
                if let Some(GatedChange::Grant { id }) = waiting_for(operation)
                    && let Ok(record) = self.grant(id)
                {
                    if *declined {
                        self.note_decline(lower.engine, &record.status);
                    }
                    self.end_grant(lower, record, GrantState::Declined);
                }
                if let Some(GatedChange::Task { id }) = waiting_for(operation)
                    && let Ok(task) = self.task(lower.engine.root(), id)
                    && *declined
                {
                    self.give_up(lower, task, ErrorCode::WITHDRAWN);
                }
            }
            Signal::ConsentGiven { context, version } => {
                self.note_approval(lower, context, *version)
            }
            Signal::Agreed { context, version } => {
                if let Some(task) = self.task_in(context, *version)
                    && (task.status.worker, task.status.state)
                        == (lower.engine.root(), TaskState::AwaitingConsent)
                {
                    let task = self.weigh(lower, task);
                    self.tell(lower, task);
                }
            }
            Signal::Withdrawn { context, version, .. } => match self.task_in(context, *version) {
                Some(task) if task.status.state.is_open() => {
                    self.tell(lower, task.becomes(TaskState::Refused, Some(ErrorCode::WITHDRAWN)));
                }
                Some(task)
                    if (task.status.worker, task.status.state)
                        == (lower.engine.root(), TaskState::Running) =>
                {
                    self.tell(lower, task.called_off(Some(ErrorCode::WITHDRAWN)));
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn is_relied_on(&self, own: RootId, peer: RootId) -> bool {
        self.grants
            .values()
            .any(|it| it.is_live() && it.status.holder == GrantHolder::Contact { peer })
            || self.tasks.unsettled().any(|it| it.peer(own) == peer && it.is_under_way())
    }

    fn on_approved(&mut self, lower: &mut LowerLayers<'_>, approved: &Approved) -> Result<()> {
        match approved.operation.data()? {
            GatedChange::Grant { id } => {
                let record = self.grant(id)?;
                ensure(
                    record.status.state == GrantState::AwaitingApproval,
                    ErrorCode::ITEM_CLOSED,
                )?;
                self.mint(lower, record.clone())
                    .inspect_err(|_| self.end_grant(lower, record, GrantState::Declined))?;
            }
            GatedChange::Permission { standing } => self.set_permission(lower.engine, standing),
            GatedChange::Task { id } => self.give_leave(lower, id)?,
            GatedChange::Leave { id } => {
                ensure(self.acting_under() == Some(id), ErrorCode::ITEM_CLOSED)?;
                self.act_under(lower, None);
            }
        }
        Ok(())
    }

    fn on_content(&mut self, lower: &mut LowerLayers<'_>, peer: RootId, body: &[u8]) -> Result<()> {
        check_speaks(lower, peer)?;
        let message = Message::from_wire(body)?;
        if let Some(name) = message.task(lower.engine.root(), peer)
            && lower.engine.hold_for_archive(name, peer, Matter::Task, body)?
        {
            return Ok(());
        }
        match message {
            Message::Grant { nonce, ends_at, grant } => {
                self.receive_grant(lower, peer, nonce, ends_at, grant)
            }
            Message::Refresh { id, link } => self.receive_refresh(lower, peer, id, link),
            Message::Revoke { id } => self.receive_revocation(lower, peer, id),
            Message::RevokeLink { grant } => self.revoke_link(lower, &grant, Some(peer)),
            Message::Order { id, turn, order } => self.receive_order(lower, peer, id, turn, order),
            Message::Report(report) => self.receive_report(lower, peer, report),
            Message::Usage { id, report } => self.receive_usage(lower, peer, id, &report),
            Message::GrantRequest(request) => self.receive_grant_request(lower, peer, request),
            Message::GrantAnswer { id, answer } => self.receive_answer(lower, peer, id, answer),
            Message::Value { id, value } => self.receive_value(lower, peer, id, value),
        }
    }

    fn follow_up(&mut self, lower: &mut LowerLayers<'_>) {
        if self.is_stirred {
            self.answer_grant_requests(lower);
            self.pursue_commissions(lower);
            self.is_stirred = false;
        }
    }
}

impl Delegation {
    pub fn new(_: &mut Engine) -> Self {
        let (issuer, grants, standing, replays, current, known, chains, due) = Default::default();
        let tasks = TaskTable::default();
        let (offers, grant_requests, is_stirred) = Default::default();
        Self {
            issuer,
            grants,
            tasks,
            standing,
            offers,
            grant_requests,
            is_stirred,
            replays,
            current,
            known,
            chains,
            due,
        }
    }

    fn end_all_with(&mut self, lower: &mut LowerLayers<'_>, peer: RootId) {
        let own = lower.engine.root();
        for task in self.unsettled_tasks(&|it| it.peer(own) == peer) {
            let fault = Some(ErrorCode::BOND_ENDED);
            // A requester will hear no more.
            let is_lost = task.status.requester == own && task.is_under_way();
            self.keep_task(
                lower,
                if is_lost {
                    task.becomes(TaskState::Unknown, fault)
                } else {
                    task.called_off(fault)
                },
            );
        }
        for record in self.grants_where(&|it| it.peer(own) == Some(peer) && !it.is_over()) {
            self.end_grant(lower, record, GrantState::Revoked);
        }
        self.drop_permissions(lower.engine, &|it| it.permission.peer == peer);
        self.forget_grant_requests_of(lower.engine, peer);
    }

    /// Replaces texts that name a dead leaf. One that cannot be replaced is revoked.
    fn sign_again(&mut self, lower: &mut LowerLayers<'_>, applies: &dyn Fn(&GrantRecord) -> bool) {
        for record in self.grants_where(&|it| it.is_live() && applies(it)) {
            if self.mint(lower, record.clone()).is_err() {
                self.revoke_whole(lower, record);
            }
        }
    }

    fn keep_issuer(&mut self, engine: &mut Engine) {
        engine.save(Kind::Delegation.only(), &self.issuer);
    }

    fn set_timer(&mut self, engine: &mut Engine) {
        let own = engine.root();
        let grants = self.grants.values().filter_map(|record| record.due());
        let tasks = self.tasks.unsettled().filter_map(|task| task.due(own));
        self.due = grants
            .chain(tasks)
            .chain(self.tasks.unsettled().filter_map(|it| it.detail.commission.as_ref()?.retry_at))
            .chain(self.grant_requests.values().map(|waiting| waiting.request.deadline))
            .chain(self.standing.iter().map(|it| it.permission.until))
            .chain(self.issuer.next_retirement())
            .min();
        engine.timers.set(Timer::Delegation, self.due);
    }

    /// Brings the timer forward. If what it was for goes away, it fires for nothing.
    fn wake_at(&mut self, engine: &mut Engine, due: Option<Timestamp>) {
        self.due = self.due.into_iter().chain(due).min();
        engine.timers.set(Timer::Delegation, self.due);
    }
}
