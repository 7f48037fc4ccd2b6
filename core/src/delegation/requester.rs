//! Asking for work, confirming it, and learning what became of it.

use super::Delegation;
use super::consent::{ask_consent, is_withdrawn};
use super::leave::Leave;
use super::messages::{Message, Order, Report, check_can_post, post};
use super::records::{Task, task_name};
use crate::audit::AuditAct;
use crate::crypto::{Digest, Purpose};
use crate::document::Json;
use crate::engine::Engine;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::grant::CheckedGrant;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{
    Contract, SignedReceipt, TaskId, TaskState, TaskTerms, UsageReport, read_contract,
};
use crate::text::trimmed;

impl Delegation {
    pub fn request_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        worker: RootId,
        grant: &str,
        terms: &TaskTerms,
        input: &Json,
    ) -> Result<()> {
        let grant = readable(grant)?;
        let (given, terms) = (terms.id, &self.completed(lower.engine, terms));
        let earlier = self.task(lower.engine.root(), terms.id).ok();
        let mut task = match &earlier {
            Some(task) if task.status.worker != worker => {
                return Err(ErrorCode::ID_REUSED.into());
            }
            Some(task) if task.terms.revision == terms.revision => {
                check_same(task, terms, input.digest())?;
                if task.status.state != TaskState::Refused {
                    return Ok(());
                }
                task.clone()
            }
            Some(task) if !task.status.state.is_open() => {
                return Err(ErrorCode::TASK_SETTLED.into());
            }
            Some(task) if task.terms.revision > terms.revision => return Err(stale(task)),
            _ => self.sign_task(lower.engine, worker, terms, input)?,
        };
        if earlier.is_none() {
            self.make_room_for_task(lower, &task.status)?;
        }
        task.detail.caution.is_in_doubt = match &earlier {
            Some(earlier) => earlier.detail.caution.is_in_doubt,
            None => given == terms.id && self.issuer.may_have_forgotten,
        };
        self.send_request(lower, task, input, grant)
    }

    pub(super) fn completed(&self, engine: &mut Engine, terms: &TaskTerms) -> TaskTerms {
        let known = self.tasks.get(&task_name(engine.root(), terms.id)).map(|task| &task.terms);
        let now = engine.now;
        terms.completed(now, || TaskId::from_bytes(engine.random.draw(Purpose::Document)), known)
    }

    pub(super) fn sign_task(
        &mut self,
        engine: &Engine,
        worker: RootId,
        terms: &TaskTerms,
        input: &Json,
    ) -> Result<Task> {
        let (host, recent) = (&engine.own.host, &mut self.chains);
        let (text, contract) =
            Contract::sign(engine.now, &host.chain, &host.key, worker, terms, input, recent)?;
        Ok(Task::new(&text, contract, input.clone(), [0; 8]))
    }

    pub(super) fn send_request(
        &mut self,
        lower: &mut LowerLayers<'_>,
        task: Task,
        input: &Json,
        grant: String,
    ) -> Result<()> {
        let (worker, contract, hash) =
            (task.status.worker, task.status.contract.clone(), task.hash());
        self.order(
            lower,
            task.becomes(TaskState::Requested, None),
            Order::Request { contract, input: input.clone(), grant },
        )?;
        lower.engine.log(&AuditAct::Task { peer: worker, document: hash });
        Ok(())
    }

    pub fn confirm_task(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: TaskId,
        revision: u64,
        grant: &str,
    ) -> Result<()> {
        let task = self.task(lower.engine.root(), id)?;
        if revision != task.terms.revision {
            return Err(stale(&task));
        }
        match task.status.state {
            TaskState::Unknown if task.detail.caution.is_in_doubt => {
                Err(ErrorCode::TASK_SETTLED.into())
            }
            TaskState::Ready if !self.has_leave(lower, &task) => {
                let (grant, task) = (readable(grant)?, self.await_leave(lower, task));
                match task.status.fault {
                    Some(fault) => Err(fault.into()),
                    None => self.hold_confirmation(lower, task, grant),
                }
            }
            TaskState::Ready | TaskState::Unknown => {
                self.send_confirmation(lower, task, readable(grant)?)
            }
            TaskState::AwaitingConsent if task.detail.caution.leave.is_asked() => {
                self.hold_confirmation(lower, task, readable(grant)?)
            }
            TaskState::AwaitingGrant => Err(ErrorCode::NOT_GRANTED.into()),
            TaskState::Running | TaskState::Stopping | TaskState::Finished => Ok(()),
            TaskState::Requested | TaskState::AwaitingConsent => {
                Err(ErrorCode::CONSENT_REQUIRED.into())
            }
            TaskState::Refused => Err(task.status.fault.unwrap_or(ErrorCode::TASK_SETTLED).into()),
            TaskState::Cancelled => Err(ErrorCode::TASK_SETTLED.into()),
            TaskState::Expired => Err(ErrorCode::TASK_EXPIRED.into()),
        }
    }

    pub(super) fn send_confirmation(
        &mut self,
        lower: &mut LowerLayers<'_>,
        task: Task,
        grant: String,
    ) -> Result<()> {
        ensure(!is_withdrawn(lower, &task), ErrorCode::WITHDRAWN)?;
        ensure(self.has_leave(lower, &task), ErrorCode::CONSENT_REQUIRED)?;
        let order = Order::Confirm { contract: task.hash(), grant };
        self.order(lower, task.becomes(TaskState::Unknown, None), order)
    }

    pub fn read_back_task(&mut self, lower: &mut LowerLayers<'_>, id: TaskId) -> Result<()> {
        lower.engine.check_not_archived(&task_name(lower.engine.root(), id))?;
        self.order(lower, self.task(lower.engine.root(), id)?, Order::ReadBack)
    }

    pub(super) fn order(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut task: Task,
        order: Order,
    ) -> Result<()> {
        let (worker, turn) = (task.status.worker, lower.engine.random.draw(Purpose::Document));
        let size = if let Order::Request { input, .. } = &order { input.as_str().len() } else { 0 };
        check_can_post(lower, worker, size)?;
        post(lower, worker, &Message::Order { id: task.status.id, turn, order });
        task.turn = turn;
        self.keep_task(lower, task);
        Ok(())
    }

    pub(super) fn receive_report(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        mut report: Report,
    ) -> Result<()> {
        let mut task = self.requested_of(lower.engine, peer, report.id)?;
        let (was, state, fault) = (task.status.state, report.state, report.fault);
        ensure(report.is_well_formed(), ErrorCode::MALFORMED)?;
        let is_over =
            matches!(was, TaskState::Finished | TaskState::Cancelled | TaskState::Expired);
        let was_in_doubt = task.detail.caution.is_in_doubt;
        let is_lost = state == TaskState::Unknown && !report.contract.is_empty();
        if is_over && is_lost && fault != Some(ErrorCode::TASK_SETTLED) {
            remind(lower, &task, Order::Ended { state: was, receipt: task.status.receipt.clone() });
        }
        if is_over || (was == TaskState::AwaitingGrant && !was_in_doubt) {
            return Ok(());
        }
        // A backup may be from before the contract was signed again and sent.
        if was == TaskState::Unknown
            && !(was_in_doubt || state == was || state.has_started())
            && let Ok(sent) = Contract::open(&report.contract, &mut self.chains)
            && (sent.requester.root(), sent.worker) == (task.status.requester, peer)
            && check_same(&task, &sent.terms, sent.input).is_ok()
        {
            task.status.contract.clone_from(&report.contract);
        }
        // The worker may hold an earlier revision, and its end is that of every other.
        let is_final = matches!(state, TaskState::Cancelled | TaskState::Expired);
        if was == TaskState::Unknown && !was_in_doubt && is_final && !report.contract.is_empty() {
            report.contract.clone_from(&task.status.contract);
        }
        // Anything but an end would time out again at once, and be read back again.
        let is_end =
            state == TaskState::Finished || is_final && report.contract == task.status.contract;
        if task.lacks_outcome() && !was_in_doubt && !is_end {
            return Ok(());
        }
        if state.has_started() {
            return self.receive_start(lower, task, report);
        }
        let is_other = !report.contract.is_empty() && report.contract != task.status.contract;
        let is_taken =
            state == TaskState::Unknown && (is_other || fault == Some(ErrorCode::ID_REUSED));
        if is_taken && task.may_be_repeat() {
            self.note_repeat(lower, task);
            return Ok(());
        }
        if was_in_doubt {
            task.detail.caution.is_in_doubt = false;
            if was == TaskState::Unknown {
                // It was called off meanwhile, and now it is sure that nothing ran.
                let is_late = task.terms.deadline <= lower.engine.now;
                task = task
                    .becomes(if is_late { TaskState::Expired } else { TaskState::Cancelled }, None);
            }
            self.keep_task(lower, task.clone());
            if matches!(was, TaskState::Unknown | TaskState::AwaitingGrant) {
                return Ok(());
            }
        }
        // An earlier report may have crossed the confirmation, so it does not show that nothing ran.
        // Before any confirmation there is nothing to cross, and the worker's approval may follow.
        let is_first = was == TaskState::Requested && report.contract == task.status.contract;
        if report.turn != task.turn && !(is_first && state == TaskState::AwaitingConsent) {
            return Ok(());
        }
        // Whatever the worker says, a revision that someone withdrew from stays refused.
        if was.is_open() && is_withdrawn(lower, &task) && !is_final {
            if was != TaskState::Refused {
                self.keep_task(lower, task.becomes(TaskState::Refused, Some(ErrorCode::WITHDRAWN)));
            }
            return Ok(());
        }
        let mut task = if report.contract != task.status.contract {
            let state = if was.is_open() { TaskState::Refused } else { TaskState::Unknown };
            let fault = if was == TaskState::Refused { task.status.fault } else { fault };
            task.becomes(state, fault.or(Some(ErrorCode::WRONG_CONTRACT)))
        } else if was.has_started() {
            task.becomes(TaskState::Unknown, fault)
        } else {
            task.becomes(state, fault)
        };
        if task.status.state == TaskState::AwaitingConsent {
            task.detail.caution.leave = Leave::NotAsked;
            if let Err(error) = ask_consent(lower, &mut task) {
                task = task.becomes(TaskState::Refused, Some(error.code()));
            }
        }
        let task = self.await_leave(lower, task);
        self.keep_task(lower, task);
        Ok(())
    }

    /// The worker knows this id from a request that this store has lost, and that may have run.
    fn note_repeat(&mut self, lower: &mut LowerLayers<'_>, mut task: Task) {
        task.detail.caution.is_in_doubt = false;
        self.keep_task(lower, task.becomes(TaskState::Unknown, Some(ErrorCode::ID_REUSED)));
    }

    pub(super) fn receive_usage(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        id: TaskId,
        report: &UsageReport,
    ) -> Result<()> {
        let mut task = self.requested_of(lower.engine, peer, id)?;
        ensure(task.is_under_way(), ErrorCode::TASK_NOT_RUNNING)?;
        task.count(report)?;
        self.keep_task(lower, task);
        Ok(())
    }

    fn receive_start(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut task: Task,
        report: Report,
    ) -> Result<()> {
        let Report { state, mut fault, contract: text, receipt, .. } = report;
        ensure(task.may_have_started(), ErrorCode::TASK_NOT_RUNNING)?;
        let (contract, peer) = (Contract::open(&text, &mut self.chains)?, task.status.worker);
        let is_ours = (contract.requester.root(), contract.worker, contract.terms.id)
            == (lower.engine.root(), peer, task.status.id);
        // A former host's key must not let the worker choose other terms.
        let (signer, own) = (contract.requester.leaf_key(), lower.engine.own.host.chain.leaf_key());
        let held = read_contract(&task.status.contract)?;
        let is_trusted = signer == own
            || signer == held.requester.leaf_key()
            || (contract.terms == held.terms && contract.input == held.input);
        let is_this = is_trusted && contract.terms.revision >= task.terms.revision;
        if is_ours && !is_this && task.may_be_repeat() {
            self.note_repeat(lower, task);
            return Ok(());
        }
        ensure(is_ours && is_this, ErrorCode::WRONG_CONTRACT)?;
        task.detail.caution.is_in_doubt = false;
        (task.status.revision, task.terms) = (contract.terms.revision, contract.terms.clone());
        task.status.contract = text;

        if let Some(receipt) = receipt {
            let signed = SignedReceipt::open(&receipt, peer, &mut self.chains)?;
            signed.check_answers(&contract)?;
            let kept =
                signed.chain.check_time(lower.engine.now).and(signed.result.check_kept(&contract));
            let kept = kept.and(task.bind_value(&signed.result));
            fault = kept.err().as_ref().map(Error::code);
            lower.engine.log(&AuditAct::Task { peer, document: Digest::of(receipt.as_bytes()) });
            task.close_with(receipt, signed.result, signed.at);
        }
        self.keep_task(lower, task.becomes(state, fault));
        Ok(())
    }

    pub(super) fn requested_of(&self, engine: &Engine, worker: RootId, id: TaskId) -> Result<Task> {
        let task = self.task(engine.root(), id)?;
        ensure(task.status.worker == worker, ErrorCode::UNKNOWN_TASK).map(|()| task)
    }
}

/// Sends an order that no call asked for. Reports to the last one still count.
pub(super) fn remind(lower: &mut LowerLayers<'_>, task: &Task, order: Order) {
    post(lower, task.status.worker, &Message::Order { id: task.status.id, turn: task.turn, order });
}

/// Refuses an id that already names other work.
pub(super) fn check_same(task: &Task, terms: &TaskTerms, input: Digest) -> Result<()> {
    let same = task.terms == *terms && read_contract(&task.status.contract)?.input == input;
    ensure(same, ErrorCode::ID_REUSED)
}

/// Finds a mangled grant before it is sent. Only the worker can say whether it is good.
fn readable(grant: &str) -> Result<String> {
    CheckedGrant::read(trimmed(grant)).map(|_| trimmed(grant).into())
}

fn stale(task: &Task) -> Error {
    Error::from(ErrorCode::STALE_REVISION)
        .with(|details| details.version = Some(task.terms.revision))
}
