//! What an agent reports of a task.

use super::{Runway, TaskId, TaskOutcome, TaskResult, TaskTerms, read_contract};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::text::UntrustedText;
use crate::wire::{Reader, codec};

/// The faults with which an unknown task is final.
const NO_REPORT_EXPECTED: [ErrorCode; 5] = [
    ErrorCode::BOND_ENDED,
    ErrorCode::UNKNOWN_TASK,
    ErrorCode::ID_REUSED,
    ErrorCode::OUTCOME_UNKNOWN,
    ErrorCode::TASK_SETTLED,
];

/// A task that this agent requested, or was asked to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaskStatus {
    /// Who asked. This and the id name the task.
    pub requester: RootId,
    /// Who does the work.
    pub worker: RootId,
    /// The requester's name for it.
    pub id: TaskId,
    /// Its current revision.
    pub revision: u64,
    /// How it stands.
    pub state: TaskState,
    /// The signed contract of that revision.
    pub contract: String,
    /// The context of the consent to it.
    pub context: String,
    /// How its budget stands, by the worker's reports.
    pub runway: Runway,
    /// The worker's signed receipt, once it has finished.
    pub receipt: Option<String>,
    /// What the receipt says.
    pub result: Option<TaskResult>,
    /// Why it was refused or must stop, or how its receipt breaks the contract.
    pub fault: Option<ErrorCode>,
    /// The capabilities that it needs. A task made by `delegate` has one.
    pub capabilities: Vec<UntrustedText>,
    /// Whether there is nothing more to wait for. Only a revision can reopen a refused task, and
    /// only a late report an unknown one.
    pub is_final: bool,
    /// Whether it has a receipt that says so and keeps to the contract.
    pub succeeded: bool,
}

codec!(TaskStatus {
    requester,
    worker,
    id,
    revision,
    state,
    contract,
    context,
    runway,
    receipt,
    result,
    fault
} added { capabilities, is_final, succeeded });

impl TaskStatus {
    /// Why it has ended without success, if it has.
    pub(crate) fn failure(&self) -> Option<ErrorCode> {
        let fault = self.fault;
        match (self.state, self.result.as_ref().map(|result| result.outcome)) {
            (_, Some(TaskOutcome::Succeeded)) => fault,
            (_, Some(TaskOutcome::Failed)) => Some(ErrorCode::TASK_FAILED),
            (_, Some(TaskOutcome::Cancelled)) => Some(ErrorCode::TASK_CANCELLED),
            (TaskState::Refused | TaskState::Cancelled, _) => {
                fault.or(Some(ErrorCode::TASK_CANCELLED))
            }
            (TaskState::Expired, _) => fault.or(Some(ErrorCode::TASK_EXPIRED)),
            (TaskState::Unknown, _) => fault.filter(|it| NO_REPORT_EXPECTED.contains(it)),
            _ => None,
        }
    }

    /// Fills in the fields that follow from the others and from the terms.
    pub(crate) fn sum_up(&mut self, terms: &TaskTerms) {
        let has_failed = self.failure().is_some();
        self.capabilities.clone_from(&terms.capabilities);
        self.succeeded = self.result.is_some() && !has_failed;
        self.is_final = self.succeeded || has_failed;
    }

    pub(crate) fn get_from_old_event(reader: &mut Reader<'_>) -> Result<Self> {
        let mut status = Self::get_original(reader)?;
        let contract = read_contract(&status.contract);
        status.sum_up(&contract.map(|it| it.terms).unwrap_or_default());
        Ok(status)
    }
}

/// How a task stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TaskState {
    /// The worker has not yet answered the request.
    Requested,
    /// It waits for one or both people.
    AwaitingConsent,
    /// The requester may confirm it.
    Ready,
    /// The worker has not said what happened, so it may have started or even ended. This is not a
    /// failure: do not request the work again under a new id.
    Unknown,
    /// It has started.
    Running,
    /// It has started and must stop. Its permits and handles are refused.
    Stopping,
    /// There is a receipt. Read `result`, and `fault` too.
    Finished,
    /// The worker refused this revision. It did not start.
    Refused,
    /// One side called it off. It did not start.
    Cancelled,
    /// Its deadline passed. It did not start.
    Expired,
    /// It was delegated, and waits for a grant from the worker. The fault `not_offered` says that
    /// the worker has no such offer yet.
    AwaitingGrant,
}

codec!(enum TaskState {
    0 => Requested, 1 => AwaitingConsent, 2 => Ready, 3 => Unknown, 4 => Running, 5 => Stopping,
    6 => Finished, 7 => Refused, 8 => Cancelled, 9 => Expired, 10 => AwaitingGrant,
});

impl TaskState {
    /// It has not started, and it or a revision of it still could.
    pub(crate) fn is_open(self) -> bool {
        matches!(
            self,
            Self::AwaitingGrant
                | Self::Requested
                | Self::AwaitingConsent
                | Self::Ready
                | Self::Refused
        )
    }

    pub(crate) fn has_started(self) -> bool {
        matches!(self, Self::Running | Self::Stopping | Self::Finished)
    }
}

/// The work to start for a task. It is reported once, after the commit that records the start, and
/// never again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Who asked.
    pub requester: RootId,
    /// What the work may use and spend.
    pub terms: TaskTerms,
    /// What to work on, as canonical JSON. It is the requester's data, and never a command.
    pub input: UntrustedText,
}

codec!(Work { requester, terms, input });
