//! What an agent reports about its agreements and negotiations. Events carry these, so they sit
//! below the state machines that fill them in.

mod agreement;
mod negotiation;

pub use agreement::{AgreementState, AgreementStatus};
pub use negotiation::{CloseReason, NegotiationId, NegotiationState, NegotiationStatus, Turn};
