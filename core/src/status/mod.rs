//! What an agent reports about its agreements, negotiations and files. Events carry these, so they sit
//! below the state machines that fill them in.

mod agreement;
mod file;
mod negotiation;

pub use agreement::{AgreementState, AgreementStatus};
pub use file::{FileState, FileStatus};
pub use negotiation::{CloseReason, NegotiationId, NegotiationState, NegotiationStatus, Turn};
