//! A hash-chained log of what an agent did, which an outsider can check.
//!
//! The writer keeps only an [`AuditHead`] and stores the lines that it returns. An
//! [`AuditVerifier`] reads an export as a stream, and [`reconcile_audits`] compares two.

mod act;
mod checkpoint;
mod head;
mod reconcile;
mod verifier;

pub use act::{AuditAct, ConsentRef, GateDecision};
pub(crate) use checkpoint::CHECKPOINT;
pub use head::AuditHead;
pub use reconcile::{LoggedConsent, ReconcileVerdict, Reconciled, reconcile_audits};
pub use verifier::{AuditOptions, AuditSummary, AuditVerifier};
