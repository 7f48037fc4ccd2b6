//! Decisions for the host that runs a task: what it may write, dial, attach and execute.
//!
//! Nothing here opens a file, resolves a name, starts a process or holds a secret. The rules are
//! in `spec/guards.md`.

mod credential;
mod path;
mod permit;
mod url;

pub use credential::{Attachment, CredentialTable};
pub use path::check_artifact_path;
pub(crate) use path::{check_path, covers};
pub use permit::{RunCommand, RunPermit, Sandbox, Variable, run_permit};
pub(crate) use url::{MAX_URL, check_upstream, is_visible_ascii};
pub use url::{OutboundUrl, check_outbound_url, check_resolved};
