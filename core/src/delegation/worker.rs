//! Deciding whether a contact's task may start, and starting it at most once.

use super::Delegation;
use super::consent::ask_consent;
use super::messages::{Message, Order, Report, check_permitted, post};
use super::records::{GrantRecord, Task, task_name};
use crate::audit::AuditAct;
use crate::crypto::Digest;
use crate::document::Json;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{Contract, SignedReceipt, TaskId, TaskState, TaskTerms, Work};
use crate::time::CLOCK_SLACK;

impl Delegation {
    /// Carries out a requester's order, and always answers it.
    pub(super) fn receive_order(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        id: TaskId,
        turn: [u8; 8],
        order: Order,
    ) -> Result<()> {
        if matches!(order, Order::Cancel) {
            self.forget_grant_request(lower.engine, &task_name(peer, id));
        }
        let is_request = matches!(order, Order::Request { .. });
        let outcome = match order {
            Order::Request { contract, input, grant } => {
                self.consider(lower, peer, (id, turn), &contract, input, &grant)
            }
            Order::Confirm { contract, grant } => self.ordered(peer, id, turn).map(|task| {
                if !task.status.state.is_open() || task.status.state == TaskState::Refused {
                    return task;
                }
                self.start(lower, &task, contract, &grant).unwrap_or_else(|error| {
                    let mut task = self.weigh(lower, task);
                    task.status.fault.get_or_insert(error.code());
                    task
                })
            }),
            Order::Cancel => self.ordered(peer, id, turn).map(|task| task.called_off(None)),
            Order::ReadBack => self.ordered(peer, id, turn),
            Order::Ended { state, receipt } => self
                .ordered(peer, id, turn)
                .map(|task| self.follow_end(lower, task, state, receipt)),
        };
        match outcome {
            Ok(task) => self.tell(lower, task),
            Err(error) => {
                let archived = lower.engine.archive.index.get(&task_name(peer, id));
                let (state, fault) = match (is_request, archived) {
                    (_, Some(entry)) if entry.may_have_run => {
                        (TaskState::Unknown, ErrorCode::ID_REUSED)
                    }
                    (true, Some(_)) => (TaskState::Refused, ErrorCode::ID_REUSED),
                    // Only the consent to it is left, which does not say whether it ran.
                    (true, None) if error.code() == ErrorCode::ID_REUSED => {
                        (TaskState::Unknown, ErrorCode::ID_REUSED)
                    }
                    (true, None) => (TaskState::Refused, error.code()),
                    (false, _) => (TaskState::Unknown, ErrorCode::UNKNOWN_TASK),
                };
                let (fault, contract) = (Some(fault), String::new());
                let report = Report { id, turn, state, fault, contract, receipt: None };
                post(lower, peer, &Message::Report(report));
            }
        }
        Ok(())
    }

    /// Stores a task, and reports it to the requester if this agent is the worker.
    pub(super) fn tell(&mut self, lower: &mut LowerLayers<'_>, task: Task) {
        if task.status.worker == lower.engine.root() {
            report(lower, &task);
        }
        self.keep_task(lower, task);
    }

    /// Works out whether an open task is ready, and asks the person if that is what it lacks.
    pub(super) fn weigh(&mut self, lower: &mut LowerLayers<'_>, mut task: Task) -> Task {
        if self.is_consented(lower, &task) {
            return task.becomes(TaskState::Ready, None);
        }
        match ask_consent(lower, &mut task) {
            Ok(()) => task.becomes(TaskState::AwaitingConsent, None),
            Err(error) => task.becomes(TaskState::Refused, Some(error.code())),
        }
    }

    /// Ends a task as it has ended at its requester, as far as this side knows no better.
    fn follow_end(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut task: Task,
        state: TaskState,
        receipt: Option<String>,
    ) -> Task {
        let is_unknown = task.status.state == TaskState::Unknown;
        let can_be_unstarted = task.status.state.is_open() || is_unknown && task.charged.is_none();
        if can_be_unstarted && matches!(state, TaskState::Cancelled | TaskState::Expired) {
            return task.becomes(state, None);
        }
        if !is_unknown {
            return task;
        }
        // The root will confirm what is taken here, so no earlier leaf's receipt counts.
        if let Some(receipt) = receipt
            && let Ok(signed) = SignedReceipt::open(&receipt, lower.engine.root(), &mut self.chains)
            && signed.chain.leaf_key() == lower.engine.own.host.chain.leaf_key()
            && let Ok(contract) = Contract::open(&task.status.contract, &mut self.chains)
            && signed.check_answers(&contract).is_ok()
        {
            return self.close(lower, task, &contract, (receipt, signed.at), &signed.result);
        }
        task.status.fault = Some(ErrorCode::TASK_SETTLED);
        task
    }

    /// The task that an order names, with that order's turn.
    fn ordered(&self, peer: RootId, id: TaskId, turn: [u8; 8]) -> Result<Task> {
        self.task(peer, id).map(|task| Task { turn, ..task })
    }

    fn consider(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        (id, turn): (TaskId, [u8; 8]),
        text: &str,
        input: Json,
        grant: &str,
    ) -> Result<Task> {
        let contract = Contract::open(text, &mut self.chains)?;
        let parties = (contract.requester.root(), contract.worker, contract.terms.id);
        ensure(parties == (peer, lower.engine.root(), id), ErrorCode::WRONG_PARTY)?;
        ensure(contract.hash == Digest::of(text.as_bytes()), ErrorCode::MALFORMED)?;
        let known = self.ordered(peer, id, turn).ok();
        // A refusal would say that the work did not start, so a repeat is answered first.
        if known.as_ref().is_none_or(|task| task.status.state.is_open()) {
            contract.requester.check_time(lower.engine.now)?;
        }
        let is_new = known.is_none();
        if let Some(task) = known {
            if task.hash() == contract.hash || !task.status.state.is_open() {
                return Ok(task);
            }
            ensure(task.terms.revision < contract.terms.revision, ErrorCode::STALE_REVISION)?;
        }
        ensure(input.digest() == contract.input, ErrorCode::WRONG_CONTRACT)?;
        contract.terms.check_request(lower.engine.now, CLOCK_SLACK, &input)?;
        self.charge(lower, peer, &contract.terms, grant)?;
        let document = contract.hash;
        let task = Task::new(text, contract, input, turn);
        if is_new {
            self.make_room_for_task(lower, &task.status)?;
        }
        lower.engine.log(&AuditAct::Task { peer, document });
        Ok(self.weigh(lower, task))
    }

    /// The one transition that lets work begin.
    fn start(
        &mut self,
        lower: &mut LowerLayers<'_>,
        task: &Task,
        contract: Digest,
        grant: &str,
    ) -> Result<Task> {
        let (requester, terms) = (task.status.requester, task.terms.clone());
        ensure(contract == task.hash(), ErrorCode::STALE_REVISION)?;
        let (record, links) = self.charge(lower, requester, &terms, grant)?;
        ensure(self.is_consented(lower, task), ErrorCode::CONSENT_REQUIRED)?;

        let mut task = task.clone();
        let input = task.input.take().ok_or(ErrorCode::TASK_SETTLED)?.as_str().into();
        task.detail.started_at = Some(lower.engine.now);
        task.charged = Some((record.status.id, links));
        self.keep_grant(lower, record);
        lower.engine.announce(Event::TaskStarted { work: Work { requester, terms, input } });
        Ok(task.becomes(TaskState::Running, None))
    }

    /// The grant's record as it would be after paying for these terms, and the links that pay.
    fn charge(
        &mut self,
        lower: &mut LowerLayers<'_>,
        requester: RootId,
        terms: &TaskTerms,
        grant: &str,
    ) -> Result<(GrantRecord, Vec<Digest>)> {
        check_permitted(lower, requester)?;
        let (mut record, links) = match grant.parse() {
            Ok(id) => self.current_links(lower, requester, id)?,
            Err(_) => self.live_links(lower, grant)?,
        };
        ensure(
            links.grant.holder == lower.bonds.get(requester)?.pin().leaf_key,
            ErrorCode::WRONG_HOLDER,
        )?;
        if let Some(member) = terms.scope().beyond(&links.grant.scope) {
            return Err(ErrorCode::NOT_GRANTED.because(member));
        }
        self.offers.check_kept(terms)?;
        record.ledger = record.ledger.charged(&links, &terms.budget)?;
        Ok((record, links.grant.links.clone()))
    }
}

pub(super) fn report(lower: &mut LowerLayers<'_>, task: &Task) {
    let status = &task.status;
    let (id, state, fault) = (status.id, status.state, status.fault);
    let (contract, receipt) = (status.contract.clone(), status.receipt.clone());
    if let Some(value) = task.detail.value.clone() {
        post(lower, status.requester, &Message::Value { id, value });
    }
    let report = Report { id, turn: task.turn, state, fault, contract, receipt };
    post(lower, status.requester, &Message::Report(report));
}
