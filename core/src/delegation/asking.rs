//! The questions that delegation puts to the person.

use super::Delegation;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::grant::{GrantId, GrantState};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{StandingPermission, TaskState, questions};
use crate::wallet::Question;
use crate::wire::codec;

/// What a gate item is about.
pub(super) enum GatedChange {
    Grant { id: GrantId },
    Permission { permission: StandingPermission },
    Leave { id: GrantId },
}

codec!(enum GatedChange { 0 => Grant { id }, 1 => Permission { permission }, 2 => Leave { id } });

impl Delegation {
    /// Puts a lapsed question again if a delegated task still waits for it, since no host is
    /// watching to do so. Fails for any other question.
    pub(super) fn ask_again(
        &self,
        lower: &mut LowerLayers<'_>,
        operation: &GatedOperation,
    ) -> Result<ItemId> {
        if operation.topic == Topic::Consent {
            let (context, version): (String, u64) = operation.data()?;
            let task = self.task_in(&context, version).ok_or(ErrorCode::UNKNOWN_TASK)?;
            let is_offered = task.status.worker == lower.engine.root()
                && self.offers.isolation_for(&task.terms).is_some();
            let is_wanted = task.status.state == TaskState::AwaitingConsent
                && (is_offered || task.detail.commission.is_some());
            ensure(is_wanted, ErrorCode::ITEM_CLOSED)?;
            return lower.agreements.ask(lower.engine, &context);
        }
        let Some(waiting @ GatedChange::Grant { id }) = waiting_for(operation) else {
            return Err(ErrorCode::ITEM_CLOSED.into());
        };
        let status = self.grant(id)?.status;
        let is_wanted = status.state == GrantState::AwaitingApproval
            && lower.engine.now < status.ends_at
            && self.grant_requests.values().any(|it| it.is_about(lower.engine.now, &status));
        ensure(is_wanted, ErrorCode::ITEM_CLOSED)?;
        ask_about(lower.engine, &waiting, operation.peer, questions::grant(&status)?)
    }
}

pub(super) fn waiting_for(operation: &GatedOperation) -> Option<GatedChange> {
    (operation.topic == Topic::Delegation).then(|| operation.data().ok())?
}

pub(super) fn ask_about(
    engine: &mut Engine,
    waiting: &GatedChange,
    peer: Option<RootId>,
    question: Question,
) -> Result<ItemId> {
    engine.ask(GatedOperation::new(Topic::Delegation, peer, waiting), question, String::new())
}

pub(super) fn stop_asking(engine: &mut Engine, applies: &dyn Fn(GatedChange) -> bool) {
    engine.cancel(&|operation| waiting_for(operation).is_some_and(applies));
}
