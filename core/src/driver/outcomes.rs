//! What a client awaits. Each call gives the result, nothing yet, or the error to raise.

use crate::agent::Agent;
use crate::error::{ErrorCode, Result};
use crate::status::AgreementState;
#[cfg(feature = "negotiation")]
use crate::status::{CloseReason, NegotiationId, NegotiationState};
#[cfg(feature = "delegation")]
use crate::task::TaskId;

impl Agent {
    /// The record once everyone has approved, or nothing while they still may. If they never will,
    /// the error says why. A contested agreement stands, so it gives its record too.
    pub fn agreement_outcome(&self, context: &str) -> Result<Option<String>> {
        let status = self.agreement(context)?;
        let has_left = |root| self.bonds.get(root).is_ok() && !self.bonds.is_open(root);
        let mut awaited = status.roots.iter().filter(|root| !status.approved.contains(root));
        match status.state {
            AgreementState::Agreed | AgreementState::Contested => {
                self.export_record(context, None).map(Some)
            }
            AgreementState::Withdrawn => Err(ErrorCode::WITHDRAWN.into()),
            _ if !status.unreached.is_empty() => Err(ErrorCode::PROPOSAL_UNDELIVERED.into()),
            _ if status.roots.len() == 2 && awaited.any(|root| has_left(*root)) => {
                Err(ErrorCode::BOND_ENDED.into())
            }
            _ => Ok(None),
        }
    }

    /// The context of its agreement once both people have approved, or nothing while it goes on. If
    /// it closed, the error says why.
    #[cfg(feature = "negotiation")]
    pub fn negotiation_outcome(&self, negotiation: NegotiationId) -> Result<Option<String>> {
        let status = self.negotiation(negotiation)?;
        let Some(reason) = status.close_reason else {
            return Ok((status.state == NegotiationState::Agreed).then_some(status.context));
        };
        Err(ErrorCode::NEGOTIATION_CLOSED.because(match reason {
            CloseReason::Abandoned => "one side closed it",
            CloseReason::Declined => "a person declined it",
            CloseReason::Expired => "its time ran out",
            CloseReason::Withdrawn => "a person withdrew their approval",
            CloseReason::Refused => "one agent refused a move of the other's",
            CloseReason::BondEnded => "the bond ended",
        }))
    }

    /// The files that the receipt of a task of this agent's lists, as its worker sent them. One that
    /// was not sent, or has expired, is `unknown_file`.
    #[cfg(feature = "delegation")]
    pub fn task_files(&self, id: TaskId) -> Result<Vec<crate::status::FileStatus>> {
        let worker = self.task(self.root(), id)?.worker;
        let listed = self.task_output(self.root(), id)?.map(|output| output.files);
        let sent = self.files.received_from(worker);
        let files = listed.into_iter().flatten().map(|artifact| {
            let is_listed = |file: &&crate::status::FileStatus| {
                (file.hash, file.size) == (artifact.hash, artifact.size)
                    && file.name == artifact.path.as_str()
            };
            let latest = sent.iter().filter(is_listed).max_by_key(|file| file.expires_at);
            Ok(latest.ok_or(ErrorCode::UNKNOWN_FILE)?.clone())
        });
        files.collect()
    }
}
