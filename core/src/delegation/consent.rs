//! Where delegation meets consent: a task's approvals, and acting under a grant.

use super::Delegation;
use super::asking::{GatedChange, ask_about};
use super::records::Task;
use crate::consent::Terms;
use crate::document::{Json, Object};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::ItemId;
use crate::grant::{GrantHolder, GrantId};
use crate::profile::LowerLayers;
use crate::status::AgreementState;
use crate::task::{Side, TaskState, TaskStatus, questions};
use crate::time::Timestamp;

impl Delegation {
    pub fn act_under_grant(&mut self, lower: &mut LowerLayers<'_>, id: GrantId) -> Result<()> {
        let status = self.live_grant(id)?.status;
        ensure(status.principal == lower.engine.root(), ErrorCode::WRONG_PRINCIPAL)?;
        ensure(status.holder == GrantHolder::ThisAgent, ErrorCode::WRONG_HOLDER)?;
        if self.issuer.acting_under.is_some_and(|current| current != id) {
            return Err(ErrorCode::NOT_GRANTED
                .because("the agent must first leave the grant that it acts under"));
        }
        self.act_under(lower, Some(id));
        Ok(())
    }

    pub fn leave_grant(&mut self, engine: &mut Engine) -> Result<ItemId> {
        let id = self.issuer.acting_under.ok_or(ErrorCode::UNKNOWN_GRANT)?;
        ask_about(engine, &GatedChange::Leave { id }, None, questions::leave(id)?, Timestamp::NEVER)
    }

    pub fn acting_under(&self) -> Option<GrantId> {
        self.issuer.acting_under
    }

    pub(super) fn act_under(&mut self, lower: &mut LowerLayers<'_>, grant: Option<GrantId>) {
        self.issuer.acting_under = grant;
        self.keep_issuer(lower.engine);
        self.update_consent_bar(lower);
    }

    pub(super) fn update_consent_bar(&mut self, lower: &mut LowerLayers<'_>) {
        let may_approve = |id| {
            let record = self.live_grant(id)?;
            let scope = &record.status.scope;
            scope.require("approve", "consent")?;
            ensure(
                scope.uses.is_none_or(|uses| record.ledger.whole.uses < uses),
                ErrorCode::GRANT_USED_UP,
            )
        };
        let verdict = self.issuer.acting_under.map_or(Ok(()), may_approve);
        lower.agreements.set_bar(verdict.err().map(|error| error.code()));
    }

    pub(super) fn note_approval(
        &mut self,
        lower: &mut LowerLayers<'_>,
        context: &str,
        version: u64,
    ) {
        if let Some(mut record) = self.acting_under().and_then(|id| self.grant(id).ok()) {
            record.ledger.whole.uses += 1;
            record.approvals.push((context.into(), version));
            self.keep_grant(lower, record);
        }
    }

    pub(super) fn is_consented(&self, lower: &LowerLayers<'_>, task: &Task) -> bool {
        let agreement = lower.agreements.get(&task.status.context).ok().filter(|_| task.asked);
        match agreement.filter(|it| it.version() == task.terms.revision).map(|it| it.state()) {
            Some(AgreementState::Agreed) => true,
            Some(AgreementState::Withdrawn | AgreementState::Contested) => false,
            _ => self.is_permitted(Side::Worker, task.status.requester, &task.terms),
        }
    }

    /// Withdraws those that are not yet agreed, and those of tasks that can still be stopped.
    pub(super) fn withdraw_approvals(
        &self,
        lower: &mut LowerLayers<'_>,
        approvals: &[(String, u64)],
    ) {
        for (context, version) in approvals {
            let state = self.task_in(context, *version).map(|task| task.status.state);
            let can_stop = state.is_some_and(|it| it.is_open() || it == TaskState::Running);
            // A later version has dealt with this one already.
            if let Ok(agreement) = lower.agreements.get_mut(context)
                && agreement.version() == *version
                && (can_stop || !agreement.is_complete())
                && !agreement.is_pledged(lower.engine.root())
            {
                // Signing a withdrawal fails only for a context that no agreement can have.
                let _ = agreement.withdraw(lower.engine, lower.bonds);
            }
        }
    }
}

/// What a person is shown of a task. It is built here from the contract.
pub(super) fn consent_to(task: &Task) -> Result<(Terms, Json)> {
    let TaskStatus { requester, worker, revision, context, .. } = &task.status;
    let content = Object::new()
        .with("input", task.input.as_ref().ok_or(ErrorCode::TASK_SETTLED)?)
        .with("requester", requester)
        .with("terms", &task.terms)
        .with("worker", worker);
    let content: Json = content.finish()?.parse()?;
    let (context, roots) = (context.clone(), vec![*requester, *worker]);
    let terms = Terms {
        context,
        kind: "task".into(),
        version: *revision,
        roots,
        root_required: false,
        least: None,
    };
    Ok((terms, content))
}

/// Puts this revision to the person, once.
pub(super) fn ask_consent(lower: &mut LowerLayers<'_>, task: &mut Task) -> Result<()> {
    let TaskStatus { requester, context, .. } = &task.status;
    if !task.asked {
        lower.agreements.check_may_consent()?;
        lower.engine.check_gate_room(Some(task.peer(lower.engine.root())))?;
        let (terms, content) = consent_to(task)?;
        let LowerLayers { engine, bonds, agreements } = lower;
        agreements.set(engine, bonds, *requester, &terms, &content)?;
        agreements.offer(engine, &terms.context)?;
        limit_question(lower, task);
        task.asked = true;
    }
    ensure(!lower.agreements.get(context)?.is_stopped(), ErrorCode::WITHDRAWN)
}

/// Has the prompt end at the task's deadline.
pub(super) fn limit_question(lower: &mut LowerLayers<'_>, task: &Task) {
    if let Ok(consent) = lower.agreements.get(&task.status.context) {
        let operation = consent.operation();
        lower.engine.ask_until(&|other| *other == operation, task.terms.deadline);
    }
}

/// Takes the prompt away once it cannot matter, and withdraws from a revision that will not run.
pub(super) fn close_consent(lower: &mut LowerLayers<'_>, earlier: &TaskStatus, now: &TaskStatus) {
    let LowerLayers { engine, bonds, agreements } = lower;
    let is_over = matches!(now.state, TaskState::Cancelled | TaskState::Expired);
    if let Some(agreement) =
        agreements.get_mut(&earlier.context).ok().filter(|it| it.version() == earlier.revision)
    {
        if is_over || now.revision != earlier.revision {
            // As above, the withdrawal can always be signed.
            let _ = agreement.abandon(engine, bonds);
        } else if now.state.has_started() {
            agreement.stop_asking(engine);
        }
    }
    if is_over {
        agreements.forget_unsigned(engine, &earlier.context);
    }
}

pub(super) fn is_withdrawn(lower: &LowerLayers<'_>, task: &Task) -> bool {
    lower
        .agreements
        .get(&task.status.context)
        .is_ok_and(|consent| consent.version() == task.terms.revision && consent.is_stopped())
}
