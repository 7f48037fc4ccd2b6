//! Work that one person's agent does for another's: its contract, its receipt and its runway.
//!
//! These need no agent. The agent adds what takes state: that a task starts at most once, and only
//! with a live grant and consent. The bytes and rules are in `spec/tasks.md`.

mod completion;
mod contract;
mod offer;
mod permission;
pub(crate) mod questions;
mod receipt;
mod runway;
mod status;

pub(crate) use completion::MAX_VALUE;
pub use completion::{TaskCompletion, TaskName, TaskOutput};
pub(crate) use contract::{CONTRACT, MAX_TERM as MAX_TASK_TERM};
pub use contract::{Contract, Isolation, TaskId, TaskTerms, read_contract, sign_contract};
pub use offer::{TaskOffer, TaskOptions};
pub use permission::StandingPermission;
pub(crate) use permission::{Side, Standing};
pub(crate) use receipt::{RECEIPT, SignedReceipt};
pub use receipt::{Receipt, TaskArtifact, TaskOutcome, TaskResult, sign_receipt, verify_receipt};
pub(crate) use runway::Meter;
pub use runway::{Gauge, Runway, UsageReport, runway};
pub use status::{TaskState, TaskStatus, Work};
