//! What the agent keeps of grants and tasks.
//!
//! A call works on a copy of a record and stores it after the last check, so a refusal changes
//! nothing.

use std::time::Duration;

use super::Delegation;
use super::commission::Commission;
use super::leave::Leave;
pub(super) use crate::archive::Name;
use crate::archive::{TASK, context_name};
use crate::crypto::Digest;
use crate::document::{Json, ToField};
use crate::error::{ErrorCode, Result};
use crate::grant::{GrantHolder, GrantId, GrantScope, GrantState, GrantStatus, Ledger};
use crate::guard::CredentialTable;
use crate::identity::RootId;
use crate::task::{
    Contract, Meter, TaskId, TaskResult, TaskState, TaskStatus, TaskTerms, UsageReport,
};
use crate::time::{DAY, HOUR, Timestamp};
use crate::wire::{Codec, Reader, codec};

/// How long after its deadline a task may take to stop and get its receipt.
const TIME_TO_REPORT: Duration = HOUR;

/// How long after its deadline a task with no receipt still counts towards the limits.
const GIVEN_UP_AFTER: Duration = DAY.saturating_mul(7);

/// A grant through all its refreshes. A holder uses only the status and the clock.
#[derive(Clone)]
pub(super) struct GrantRecord {
    pub status: GrantStatus,
    pub nonce: Name,
    pub lifetime: Duration,
    /// The latest time at which it ended or a link was seen to have expired.
    pub clock: Timestamp,
    /// Revoked links, each with the time after which no verifier would accept it anyway.
    pub revoked: Vec<(Digest, Timestamp)>,
    pub ledger: Ledger,
    /// The context and version of each approval given while acting under it.
    pub approvals: Vec<(String, u64)>,
    /// How often the person allowed it to be passed on.
    pub passes: u64,
}

codec!(GrantRecord { status, nonce, lifetime, clock, revoked, ledger, approvals } trailing { passes: u64 });

#[derive(Clone)]
pub(super) struct Task {
    pub status: TaskStatus,
    pub terms: TaskTerms,
    /// Kept only while the task could still start.
    pub input: Option<Json>,
    /// That of the requester's latest message.
    pub turn: [u8; 8],
    /// Whether consent to this revision was opened.
    pub asked: bool,
    pub meter: Meter,
    /// The grant and links that the worker charged at the start.
    pub charged: Option<(GrantId, Vec<Digest>)>,
    pub handles: CredentialTable,
    pub detail: TaskDetail,
}

/// The part of a task that has a record of its own, written once any of this is set.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct TaskDetail {
    /// If this agent carries the task on by itself.
    pub commission: Option<Commission>,
    /// When it started here.
    pub started_at: Option<Timestamp>,
    /// Not to be shown before the receipt, which binds it.
    pub value: Option<Json>,
    pub caution: Caution,
}

codec!(TaskDetail { commission, started_at, value } trailing { caution: Caution });

/// What keeps a side from confirming a task, or from saying how it ended.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Caution {
    pub leave: Leave,
    /// It may repeat one that this store has forgotten, and the worker has not yet said.
    pub is_in_doubt: bool,
    /// The worker's store has gone back, so the task may have ended without its knowledge.
    pub is_restored: bool,
    /// The requester's own clock has said that it is too late for an outcome.
    pub has_timed_out: bool,
}

codec!(Caution { leave, is_in_doubt, is_restored, has_timed_out });

impl Codec for Task {
    fn put(&self, out: &mut Vec<u8>) {
        self.status.put_original(out);
        self.terms.put(out);
        self.input.put(out);
        self.turn.put(out);
        self.asked.put(out);
        self.meter.put(out);
        self.charged.put(out);
        self.handles.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let (mut status, terms) = (TaskStatus::get_original(reader)?, reader.get()?);
        status.sum_up(&terms);
        Ok(Self {
            status,
            terms,
            input: reader.get()?,
            turn: reader.get()?,
            asked: reader.get()?,
            meter: reader.get()?,
            charged: reader.get()?,
            handles: reader.get()?,
            detail: TaskDetail::default(),
        })
    }
}

impl Delegation {
    /// The task whose current revision has its consent in `context`.
    pub(super) fn task_in(&self, context: &str, revision: u64) -> Option<Task> {
        let task =
            self.tasks.get(&context_name(context)).filter(|task| task.status.context == context)?;
        (task.asked && task.terms.revision == revision).then(|| Task::clone(task))
    }

    pub(super) fn grant(&self, id: GrantId) -> Result<GrantRecord> {
        Ok(GrantRecord::clone(self.grants.get(id.as_bytes()).ok_or(ErrorCode::UNKNOWN_GRANT)?))
    }

    pub(super) fn task(&self, requester: RootId, id: TaskId) -> Result<Task> {
        self.tasks.find(&task_name(requester, id)).cloned()
    }

    pub(super) fn grants_where(&self, wanted: &dyn Fn(&GrantRecord) -> bool) -> Vec<GrantRecord> {
        self.grants.values().filter(|it| wanted(it)).map(|it| GrantRecord::clone(it)).collect()
    }

    pub(super) fn unsettled_tasks(&self, wanted: &dyn Fn(&Task) -> bool) -> Vec<Task> {
        self.tasks.unsettled().filter(|it| wanted(it)).cloned().collect()
    }

    pub(super) fn put_grant(&mut self, own: RootId, record: GrantRecord) {
        let (id, link) = (*record.status.id.as_bytes(), record.link());
        let is_own = record.status.principal == own;
        if let Some(earlier) = self.grants.insert(id, record.into()).and_then(|it| it.link())
            && is_own
        {
            self.current.remove(&earlier.half());
        }
        self.current.extend(link.filter(|_| is_own).map(|link| (link.half(), id)));
    }
}

impl GrantRecord {
    pub fn new(status: GrantStatus, nonce: Name, lifetime: Duration) -> Self {
        let (clock, ledger) = (Timestamp::default(), Ledger::default());
        let (revoked, approvals) = Default::default();
        Self { status, nonce, lifetime, clock, revoked, ledger, approvals, passes: 0 }
    }

    pub fn id_for(principal: RootId, nonce: &Name) -> GrantId {
        GrantId::from_bytes(
            Digest::of_parts(&[b"handfast/1 grant", principal.as_bytes(), nonce]).half(),
        )
    }

    /// The name of its current text.
    pub fn link(&self) -> Option<Digest> {
        self.status.grant.as_ref().map(|text| Digest::of(text.as_bytes()))
    }

    pub fn is_live(&self) -> bool {
        self.status.state == GrantState::Live
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.status.state, GrantState::AwaitingApproval | GrantState::Live)
    }

    /// Whether a task that needs `wanted` fits in it, as far as this side knows what is left.
    pub fn covers(&self, wanted: &GrantScope) -> bool {
        self.is_live() && self.ledger.has_room(&self.status.scope, wanted)
    }

    /// The contact on the other side, if there is one.
    pub fn peer(&self, own: RootId) -> Option<RootId> {
        match self.status.holder {
            GrantHolder::Contact { peer } => Some(peer),
            _ => Some(self.status.principal).filter(|&principal| principal != own),
        }
    }

    pub fn due(&self) -> Option<Timestamp> {
        let GrantStatus { expires_at, ends_at, .. } = self.status;
        self.is_live()
            .then(|| if self.clock < expires_at { expires_at.min(ends_at) } else { ends_at })
    }
}

impl Task {
    pub fn new(text: &str, contract: Contract, input: Json, turn: [u8; 8]) -> Self {
        let Contract { requester, worker, terms, .. } = contract;
        let (requester, meter) = (requester.root(), Meter::default());
        let name = hex::encode(task_name(requester, terms.id));
        let status = TaskStatus {
            requester,
            worker,
            id: terms.id,
            revision: terms.revision,
            state: TaskState::Requested,
            contract: text.into(),
            context: format!("{TASK}{name}/{}", hex::encode(worker.as_bytes())),
            runway: meter.runway(&terms.budget, terms.deadline),
            receipt: None,
            result: None,
            fault: None,
            capabilities: terms.capabilities.clone(),
            is_final: false,
            succeeded: false,
        };
        let handles = CredentialTable::new(&terms);
        Self {
            status,
            terms,
            input: Some(input),
            turn,
            asked: false,
            meter,
            charged: None,
            handles,
            detail: TaskDetail::default(),
        }
    }

    pub fn name(&self) -> Name {
        task_name(self.status.requester, self.status.id)
    }

    pub fn hash(&self) -> Digest {
        Digest::of(self.status.contract.as_bytes())
    }

    pub fn peer(&self, own: RootId) -> RootId {
        if self.status.worker == own { self.status.requester } else { self.status.worker }
    }

    pub fn becomes(mut self, state: TaskState, fault: Option<ErrorCode>) -> Self {
        (self.status.state, self.status.fault) = (state, fault);
        self
    }

    /// It never starts, or it must stop.
    pub fn called_off(self, fault: Option<ErrorCode>) -> Self {
        match self.status.state {
            TaskState::Running => self.becomes(TaskState::Stopping, fault),
            state if state.is_open() && fault == Some(ErrorCode::TASK_EXPIRED) => {
                self.becomes(TaskState::Expired, None)
            }
            state if state.is_open() => self.becomes(TaskState::Cancelled, fault),
            _ => self,
        }
    }

    /// It has started or may have, and can still get a receipt.
    pub fn is_under_way(&self) -> bool {
        matches!(self.status.state, TaskState::Unknown | TaskState::Running | TaskState::Stopping)
            && self.status.fault != Some(ErrorCode::TASK_SETTLED)
    }

    /// Nothing more is expected of it, and no revision can reopen it.
    pub fn has_ended(&self) -> bool {
        self.status.is_final && !self.status.state.is_open()
    }

    /// Its receipt is so late that nothing waits for it.
    pub fn is_given_up(&self, now: Timestamp) -> bool {
        self.is_under_way() && self.terms.deadline + GIVEN_UP_AFTER <= now
    }

    pub fn lacks_outcome(&self) -> bool {
        (self.status.state, self.status.fault)
            == (TaskState::Unknown, Some(ErrorCode::OUTCOME_UNKNOWN))
    }

    /// Only a confirmation starts work, but this store may have forgotten one.
    pub fn may_have_started(&self) -> bool {
        self.is_under_way() || self.may_be_repeat()
    }

    pub fn may_be_repeat(&self) -> bool {
        self.status.state == TaskState::Requested || self.detail.caution.is_in_doubt
    }

    pub fn count(&mut self, report: &UsageReport) -> Result<()> {
        // An amount that JSON cannot hold could reach no receipt and no binding.
        report.usage.to_field()?;
        self.meter = self.meter.after(report)?;
        self.status.runway = self.meter.runway(&self.terms.budget, self.terms.deadline);
        Ok(())
    }

    pub fn close_with(&mut self, receipt: String, result: TaskResult, at: Timestamp) {
        // If the receipt says less than the reports did, the runway keeps the higher claim.
        let _ = self.count(&UsageReport { at: at.max(self.meter.latest), usage: result.usage });
        (self.status.receipt, self.status.result) = (Some(receipt), Some(result));
    }

    pub fn due(&self, own: RootId) -> Option<Timestamp> {
        if self.ends_at_deadline(own) {
            return Some(self.terms.deadline);
        }
        (self.is_under_way() && !self.status.is_final).then(|| self.terms.deadline + TIME_TO_REPORT)
    }

    /// Whether its deadline makes it expire or stop.
    pub fn ends_at_deadline(&self, own: RootId) -> bool {
        let runs_here = self.status.state == TaskState::Running && self.status.worker == own;
        self.status.state.is_open() || runs_here
    }
}

/// The requester is part of the name, so nobody can reach another party's task.
pub(crate) fn task_name(requester: RootId, id: TaskId) -> Name {
    Digest::of_parts(&[b"handfast/1 task", requester.as_bytes(), id.as_bytes()]).half()
}
