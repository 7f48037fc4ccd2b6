//! The leave of the requester's own person, which no word of the worker's can replace.

use super::Delegation;
use super::asking::{GatedChange, ask_about, stop_asking};
use super::consent::consent_to;
use super::records::Task;
use crate::consent::Stance;
use crate::error::{ErrorCode, Result, ensure};
use crate::profile::LowerLayers;
use crate::status::AgreementState;
use crate::task::{Side, TaskId, TaskState};
use crate::wallet::Question;
use crate::wire::codec;

/// How far a person is who must approve alone, because the worker's person did so in advance.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Leave {
    #[default]
    NotAsked,
    Asked {
        /// The grant of a confirmation that waits for the answer.
        confirm_with: Option<String>,
    },
    Given,
}

codec!(enum Leave { 0 => NotAsked, 1 => Asked { confirm_with }, 2 => Given });

impl Delegation {
    pub(super) fn has_leave(&self, lower: &LowerLayers<'_>, task: &Task) -> bool {
        let has_consented = lower.agreements.get(&task.status.context).is_ok_and(|it| {
            it.version() == task.terms.revision
                && (it.state() == AgreementState::Agreed || it.has_approved(lower.engine.root()))
        });
        (task.asked && has_consented)
            || task.detail.caution.leave == Leave::Given
            || self.is_permitted(Side::Requester, task.status.worker, &task.terms)
    }

    /// Holds back a task that is ready at the worker until this person allows it too.
    pub(super) fn await_leave(&self, lower: &mut LowerLayers<'_>, mut task: Task) -> Task {
        if task.status.state != TaskState::Ready || self.has_leave(lower, &task) {
            return task;
        }
        if !task.asked && task.detail.caution.leave == Leave::NotAsked {
            if let Err(error) = ask_alone(lower, &task) {
                return task.becomes(TaskState::Refused, Some(error.code()));
            }
            task.detail.caution.leave = Leave::Asked { confirm_with: None };
        }
        task.becomes(TaskState::AwaitingConsent, None)
    }

    pub(super) fn give_leave(&mut self, lower: &mut LowerLayers<'_>, id: TaskId) -> Result<()> {
        let mut task = self.task(lower.engine.root(), id)?;
        let Leave::Asked { confirm_with } =
            std::mem::replace(&mut task.detail.caution.leave, Leave::Given)
        else {
            return Err(ErrorCode::ITEM_CLOSED.into());
        };
        if let Err(barred) = lower.agreements.check_may_consent() {
            self.give_up(lower, task, barred.code());
            return Err(barred);
        }
        self.note_approval(lower, &task.status.context, task.terms.revision);
        let task = task.becomes(TaskState::Ready, None);
        // If the confirmation cannot be sent now, the host sees a ready task and confirms again.
        if confirm_with.is_none_or(|it| self.send_confirmation(lower, task.clone(), it).is_err()) {
            self.keep_task(lower, task);
        }
        Ok(())
    }

    /// Takes away the question to the requester's person alone, once it cannot matter.
    pub(super) fn close_leave(&self, lower: &mut LowerLayers<'_>, task: &mut Task) {
        let leave = &mut task.detail.caution.leave;
        if leave.is_asked() && task.status.state != TaskState::AwaitingConsent {
            *leave = Leave::NotAsked;
        }
        let (is_asked, id) = (leave.is_asked(), task.status.id);
        let earlier = self.tasks.get(&task.name());
        if !is_asked && earlier.is_some_and(|it| it.detail.caution.leave.is_asked()) {
            stop_asking(
                lower.engine,
                &|it| matches!(it, GatedChange::Task { id: asked } if asked == id),
            );
        }
    }

    /// Keeps a confirmation until the person, who is asked alone, has answered.
    pub(super) fn hold_confirmation(
        &mut self,
        lower: &mut LowerLayers<'_>,
        mut task: Task,
        grant: String,
    ) -> Result<()> {
        ensure(task.detail.caution.leave.is_asked(), ErrorCode::CONSENT_REQUIRED)?;
        task.detail.caution.leave = Leave::Asked { confirm_with: Some(grant) };
        self.keep_task(lower, task);
        Ok(())
    }
}

impl Leave {
    pub fn is_asked(&self) -> bool {
        matches!(self, Self::Asked { .. })
    }
}

fn ask_alone(lower: &mut LowerLayers<'_>, task: &Task) -> Result<()> {
    lower.agreements.check_may_consent()?;
    let (terms, content) = consent_to(task)?;
    let question =
        Question::Consent { issued_at: lower.engine.now, terms, content, stance: Stance::Approve };
    let (waiting, worker) = (GatedChange::Task { id: task.status.id }, task.status.worker);
    ask_about(lower.engine, &waiting, Some(worker), question, task.terms.deadline).map(drop)
}
