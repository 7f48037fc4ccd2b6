//! What an agent reports of a task.

use super::{Runway, TaskId, TaskResult, TaskTerms};
use crate::document::Json;
use crate::error::ErrorCode;
use crate::identity::RootId;
use crate::wire::codec;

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
});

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
}

codec!(enum TaskState {
    0 => Requested, 1 => AwaitingConsent, 2 => Ready, 3 => Unknown, 4 => Running, 5 => Stopping,
    6 => Finished, 7 => Refused, 8 => Cancelled, 9 => Expired,
});

impl TaskState {
    /// It has not started, and it or a revision of it still could.
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Requested | Self::AwaitingConsent | Self::Ready | Self::Refused)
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
    /// What to work on. It is the requester's data, and never a command.
    pub input: Json,
}

codec!(Work { requester, terms, input });
