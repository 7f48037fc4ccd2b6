//! How a worker ends a task, and what its requester gets.

use super::{Isolation, TaskArtifact, TaskId, TaskOutcome, TaskResult};
use crate::crypto::Digest;
use crate::document::Json;
use crate::grant::Amounts;
use crate::identity::RootId;
use crate::text::Untrusted;

/// The path under which a receipt lists the task's value among its artifacts.
const VALUE_PATH: &str = "handfast-value.json";
pub(crate) const MAX_VALUE: usize = 256 << 10;

/// What came of a task. The default is a success with no value and no files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskCompletion {
    /// How it ended.
    pub outcome: TaskOutcome,
    /// The answer, or why there is none: at most 256 KiB. The receipt binds it.
    pub value: Option<Json>,
    /// The files that it made. The path `handfast-value.json` is reserved.
    pub artifacts: Vec<TaskArtifact>,
    /// What it spent. The running time is measured if you leave it out. Any other missing amount is
    /// the last that you reported, or else all that the contract allows.
    pub usage: Amounts,
    /// The isolation that was really used: by default that of the offer, or else unconfined.
    pub isolation: Option<Isolation>,
}

/// What a task that succeeded has made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaskOutput {
    /// The worker's answer as canonical JSON, if it gave one.
    pub value: Option<Untrusted>,
    /// The files that the receipt lists.
    pub files: Vec<TaskArtifact>,
    /// The signed contract.
    pub contract: String,
    /// The worker's signed receipt for that contract.
    pub receipt: String,
}

/// Names a task among those of all requesters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskName {
    /// Who asked.
    pub requester: RootId,
    /// Their id for it.
    pub id: TaskId,
}

impl Default for TaskCompletion {
    fn default() -> Self {
        Self {
            outcome: TaskOutcome::Succeeded,
            value: None,
            artifacts: Vec::new(),
            usage: Amounts::default(),
            isolation: None,
        }
    }
}

impl TaskArtifact {
    /// The entry by which a receipt binds `value`.
    pub(crate) fn for_value(value: &Json) -> Self {
        let text = value.as_str().as_bytes();
        Self { path: VALUE_PATH.into(), hash: Digest::of(text), size: text.len() as u64 }
    }

    pub(crate) fn is_value(&self) -> bool {
        self.path.as_str() == VALUE_PATH
    }
}

impl TaskResult {
    pub(crate) fn value_entry(&self) -> Option<&TaskArtifact> {
        self.artifacts.iter().find(|artifact| artifact.is_value())
    }
}
