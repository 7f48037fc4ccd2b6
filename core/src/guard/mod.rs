//! Decisions for the host that runs a task: what it may write, dial, attach and execute.
//!
//! Nothing here opens a file, resolves a name, starts a process or holds a secret. The rules are
//! in `spec/guards.md`.

mod credential;
mod permit;

pub use credential::{Attachment, CredentialTable};
pub use permit::{RunCommand, RunPermit, Sandbox, Variable, run_permit};

pub use crate::locator::{OutboundUrl, check_artifact_path, check_outbound_url, check_resolved};
