//! The end of an approval. A negotiation or a task has a deadline of its own instead.

use super::votes::ApprovalVote;
use super::{Agreement, Agreements, PREFIX};
use crate::bond::Bonds;
use crate::consent::{APPROVAL_LASTS, Kept};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, ItemState, Proof};
use crate::time::Timestamp;
use crate::wallet::Question;

impl Agreements {
    /// The person did not answer before someone's approval ended, so the others are told.
    pub(super) fn on_unanswered(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        operation: &GatedOperation,
    ) {
        if let Ok(agreement) = self.about(operation)
            && agreement.is_general()
            && !agreement.may_have_approved(engine.root())
        {
            // Signing a withdrawal fails only for a context that no agreement can have.
            let _ = agreement.withdraw(engine, bonds);
        }
    }
}

impl Agreement {
    /// Refuses an approval that comes too late, or that would have ended before it was given.
    pub fn check_in_time(&self, engine: &Engine, item: ItemId, proof: &Proof) -> Result<()> {
        if let (Proof::Root { .. } | Proof::Approver { .. }, Some(ItemState::Waiting(waiting))) =
            (proof, engine.item(item).map(|item| &item.state))
            && let Question::Consent { issued_at, .. } = waiting.question
        {
            ensure(engine.now < self.end_of(issued_at), ErrorCode::APPROVAL_ENDED)?;
        }
        self.check_not_ended(engine.now).map(drop)
    }

    /// Gives the earliest end of the approvals held, which must be after `time`.
    pub(super) fn check_not_ended(&self, time: Timestamp) -> Result<Timestamp> {
        let end =
            dates(&self.votes.approvals).min().map_or(Timestamp::NEVER, |first| self.end_of(first));
        ensure(time < end, ErrorCode::APPROVAL_ENDED).map(|()| end)
    }

    /// Has the person's prompt end no later than an approval with this date.
    pub(super) fn hurry(&self, engine: &mut Engine, approved_at: Timestamp) {
        let (operation, end) = (self.operation(), self.end_of(approved_at));
        if engine.waiting().any(|item| item.operation == operation && item.expires_at > end) {
            engine.ask_until(&|other| *other == operation, end);
        }
    }

    fn end_of(&self, approved_at: Timestamp) -> Timestamp {
        if self.is_general() { approved_at + APPROVAL_LASTS } else { Timestamp::NEVER }
    }
}

/// Judged by the signed dates alone, so that every party comes to the same answer.
pub(super) fn were_in_time(context: &str, approvals: &[ApprovalVote]) -> bool {
    let first_end = dates(approvals).min().map(|first| first + APPROVAL_LASTS);
    !context.starts_with(PREFIX) || dates(approvals).max() < first_end
}

fn dates(approvals: &[ApprovalVote]) -> impl Iterator<Item = Timestamp> {
    approvals.iter().filter_map(|held| Kept(&held.statement).approved_at().ok())
}
