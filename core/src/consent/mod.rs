//! Consent among two to 64 people, which a stranger verifies with no state.
//!
//! Each person signs the same [`Terms`] and content, with the root ([`ApprovalDraft`]) or through a
//! host ([`sign_approval`]). [`consent_record`] gathers the approvals into one file,
//! [`verify_consent`] shows that consent was given, and [`consent_standing`] that it still stands.

pub(crate) mod confirmation;
pub(crate) mod confirmed;
mod explanation;
pub(crate) mod host;
mod record;
mod retired;
mod sign;
mod standing;
mod statement;
mod terms;
pub(crate) mod tree;

pub(crate) use explanation::{NEGOTIATION, SignedName, binds_brief, with_brief};
pub(crate) use host::RecentChains;
pub use record::{Approver, Consent, ExpectedConsent, Strength, consent_record, verify_consent};
pub(crate) use record::{RecordFile, write_record};
pub(crate) use retired::Retirements;
pub use sign::{ApprovalDraft, sign_approval, sign_withdrawal};
pub(crate) use sign::{Stance, sign_dated_approval};
pub use standing::{Standing, consent_standing};
pub(crate) use statement::Kept;
pub use statement::{Approval, SignedBy, Statement, Withdrawal};
pub(crate) use terms::{APPROVAL_LASTS, Demand};
pub use terms::{Subject, Terms};
