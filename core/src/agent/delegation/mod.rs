//! Grants and tasks within the agent: what follows from a load, a timer, a signal, a decision at
//! the gate or a peer's message. The public calls are in the files beside this one.

mod consent;
mod grants;
#[cfg(test)]
mod lies;
mod messages;
mod records;
mod requester;
mod requests;
mod running;
mod task_table;
mod tasks;
mod worker;

use std::time::Duration;

use messages::Message;
pub(super) use records::Delegation;
use records::GrantRecord;

use super::Agent;
use crate::bond::Layer;
use crate::engine::{Approved, Signal, Timer};
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::grant::{GrantHolder, GrantId, GrantState};
use crate::identity::RootId;
use crate::store::{Kind, RecordKey};
use crate::task::{StandingPermission, TaskState};
use crate::time::{DAY, Timestamp};
use crate::wallet::Question;
use crate::wire::{Codec, codec};

pub(super) const PROFILE: &str = "task/1";

/// The longest that one decision at the gate can last.
const MAX_TERM: Duration = DAY.saturating_mul(90);

/// What a gate item is about.
enum Waiting {
    Grant { id: GrantId },
    Standing { permission: StandingPermission },
    Leave { id: GrantId },
}

codec!(enum Waiting { 0 => Grant { id }, 1 => Standing { permission }, 2 => Leave { id } });

impl Agent {
    pub(super) fn load_delegation(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        let state = &mut self.delegation;
        match key.kind {
            Kind::Grant => state.put_grant(self.engine.root(), GrantRecord::from_wire(plain)?),
            Kind::SeenRequest => state.replays.remember(Codec::from_wire(plain)?),
            Kind::Task => drop(state.tasks.put(Codec::from_wire(plain)?)),
            _ if key == Kind::Delegation.only() => state.own = Codec::from_wire(plain)?,
            _ => state.standing.push(Codec::from_wire(plain)?),
        }
        Ok(())
    }

    pub(super) fn on_delegation_loaded(&mut self) {
        self.delegation.replays.floor = self.delegation.own.proof_floor;
        self.update_consent_bar();
        self.set_timer();
    }

    /// A backup has forgotten what was revoked, used and started since, so none of it may go on.
    pub(super) fn on_delegation_restored(&mut self) {
        let own = self.root();
        for task in self.delegation.unsettled_tasks(&|_| true) {
            self.tell(task.becomes(TaskState::Unknown, None));
        }
        for record in
            self.delegation.grants_where(&|it| it.status.principal == own && !it.is_over())
        {
            self.revoke_whole(record);
        }
        self.forget_standing(&|_| true);
        self.rotate(Duration::ZERO);
    }

    /// A key set dies with its leaf, so every live grant is signed again.
    pub(super) fn on_delegation_renewed(&mut self) {
        let own = self.root();
        self.delegation.own.signing_key = None;
        self.delegation.own.retiring.clear();
        self.retire_keys();
        self.sign_again(&|record| record.status.principal == own);
    }

    pub(super) fn on_delegation_timer(&mut self) {
        let (now, own) = (self.engine.now, self.root());
        let is_due = |due: Option<Timestamp>| due.is_some_and(|due| due <= now);
        for task in self.delegation.unsettled_tasks(&|it| is_due(it.due(own))) {
            self.tell(task.called_off(Some(ErrorCode::TASK_EXPIRED)));
        }
        for record in self.delegation.grants_where(&|it| is_due(it.due())) {
            if record.status.ends_at <= now {
                self.end_grant(record, GrantState::Ended);
            } else {
                self.keep_grant(GrantRecord { clock: now, ..record });
            }
        }
        self.forget_standing(&|permission| permission.until <= now);
        if self.delegation.own.retiring.iter().any(|key| key.is_retired(now)) {
            self.retire_keys();
        }
        self.forget_old_proofs();
        self.set_timer();
    }

    pub(super) fn on_delegation_signal(&mut self, signal: &Signal) {
        match signal {
            Signal::BondEnded { peer } => self.end_all_with(*peer),
            &Signal::PinChanged { peer } => {
                self.sign_again(&|it| it.status.holder == GrantHolder::Contact { peer })
            }
            Signal::NotApproved { operation, .. } => {
                if let Some(Waiting::Grant { id }) = waiting_for(operation)
                    && let Ok(record) = self.delegation.grant(id)
                {
                    self.end_grant(record, GrantState::Declined);
                }
            }
            Signal::ConsentGiven { context, version } => self.note_approval(context, *version),
            Signal::Agreed { context, version } => {
                if let Some(task) = self.delegation.task_in(context, *version)
                    && (task.status.worker, task.status.state)
                        == (self.root(), TaskState::AwaitingConsent)
                {
                    let task = self.weigh(task);
                    self.tell(task);
                }
            }
            Signal::Withdrawn { context, version, .. } => {
                match self.delegation.task_in(context, *version) {
                    Some(task) if task.status.state.is_open() => {
                        self.tell(task.becomes(TaskState::Refused, Some(ErrorCode::WITHDRAWN)));
                    }
                    Some(task)
                        if (task.status.worker, task.status.state)
                            == (self.root(), TaskState::Running) =>
                    {
                        self.tell(task.called_off(Some(ErrorCode::WITHDRAWN)));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    pub(super) fn on_delegation_approved(&mut self, approved: &Approved) -> Result<()> {
        match approved.operation.data()? {
            Waiting::Grant { id } => {
                let record = self.delegation.grant(id)?;
                ensure(
                    record.status.state == GrantState::AwaitingApproval,
                    ErrorCode::ITEM_CLOSED,
                )?;
                self.mint(record.clone())
                    .inspect_err(|_| self.end_grant(record, GrantState::Declined))?;
            }
            Waiting::Standing { permission } => self.set_standing(permission),
            Waiting::Leave { id } => {
                ensure(self.acting_under() == Some(id), ErrorCode::ITEM_CLOSED)?;
                self.act_under(None);
            }
        }
        Ok(())
    }

    pub(super) fn on_delegation_content(&mut self, peer: RootId, body: &[u8]) -> Result<()> {
        self.check_speaks(peer)?;
        match Message::from_wire(body)? {
            Message::Grant { nonce, ends_at, grant } => {
                self.receive_grant(peer, nonce, ends_at, grant)
            }
            Message::Refresh { id, link } => self.receive_refresh(peer, id, link),
            Message::Revoke { id } => self.receive_revocation(peer, id),
            Message::RevokeLink { grant } => self.revoke_link(&grant, Some(peer)),
            Message::Order { id, turn, order } => self.receive_order(peer, id, turn, order),
            Message::Report(report) => self.receive_report(peer, report),
            Message::Usage { id, report } => self.receive_usage(peer, id, &report),
        }
    }

    fn end_all_with(&mut self, peer: RootId) {
        let own = self.root();
        for task in self.delegation.unsettled_tasks(&|it| it.peer(own) == peer) {
            let fault = Some(ErrorCode::BOND_ENDED);
            // A requester will hear no more.
            let is_lost = task.status.requester == own && task.is_under_way();
            self.keep_task(if is_lost {
                task.becomes(TaskState::Unknown, fault)
            } else {
                task.called_off(fault)
            });
        }
        for record in
            self.delegation.grants_where(&|it| it.peer(own) == Some(peer) && !it.is_over())
        {
            self.end_grant(record, GrantState::Revoked);
        }
        self.drop_standing(peer);
    }

    /// Replaces texts that name a dead leaf. One that cannot be replaced is revoked.
    fn sign_again(&mut self, applies: &dyn Fn(&GrantRecord) -> bool) {
        for record in self.delegation.grants_where(&|it| it.is_live() && applies(it)) {
            if self.mint(record.clone()).is_err() {
                self.revoke_whole(record);
            }
        }
    }

    fn check_speaks(&mut self, peer: RootId) -> Result<()> {
        ensure(self.bonds.open(peer)?.speaks(PROFILE), ErrorCode::NO_COMMON_PROFILE)
    }

    /// Refuses a call that would send `size` bytes to a peer that cannot take them.
    fn check_can_post(&mut self, peer: RootId, size: usize) -> Result<()> {
        self.check_speaks(peer)?;
        self.bonds.get(peer)?.check_room(size)
    }

    fn post(&mut self, peer: RootId, message: &Message) {
        self.bonds.tell(&mut self.engine, peer, Layer::Delegation, message);
    }

    fn ask_about(
        &mut self,
        waiting: &Waiting,
        peer: Option<RootId>,
        question: Question,
    ) -> Result<ItemId> {
        self.engine.ask(
            GatedOperation::new(Topic::Delegation, peer, waiting),
            question,
            String::new(),
        )
    }

    fn stop_asking(&mut self, applies: &dyn Fn(Waiting) -> bool) {
        self.engine.cancel(&|operation| waiting_for(operation).is_some_and(applies));
    }

    fn keep_own(&mut self) {
        self.engine.save(Kind::Delegation.only(), &self.delegation.own);
    }

    fn set_timer(&mut self) {
        let (own, state) = (self.root(), &mut self.delegation);
        let grants = state.grants.values().filter_map(|record| record.due());
        let tasks = state.tasks.unsettled().filter_map(|task| task.due(own));
        state.due = grants
            .chain(tasks)
            .chain(state.standing.iter().map(|permission| permission.until))
            .chain(state.own.retiring.iter().filter_map(|key| key.retires_at))
            .min();
        self.engine.timers.set(Timer::Delegation, state.due);
    }

    /// Brings the timer forward. If what it was for goes away, it fires for nothing.
    fn wake_at(&mut self, due: Option<Timestamp>) {
        self.delegation.due = self.delegation.due.into_iter().chain(due).min();
        self.engine.timers.set(Timer::Delegation, self.delegation.due);
    }
}

fn waiting_for(operation: &GatedOperation) -> Option<Waiting> {
    (operation.topic == Topic::Delegation).then(|| operation.data().ok())?
}
