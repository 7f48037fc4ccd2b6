//! Approvers: keys that a person's root certifies for answering questions, such as a passkey on
//! their phone. The agent's machine then holds no key that approves, and the root stays offline.
//!
//! `docs/approvers.md` is the guide. This module has the keys and their documents. The calls that
//! link a device and carry questions to it are on [`Agent`](crate::Agent).

mod assertion;
mod certificate;
mod draft;
mod key;

pub use assertion::{passkey_signature, verify_assertion};
pub use certificate::ApproverCertificate;
pub(crate) use certificate::{ApproverList, Certified};
pub(crate) use draft::{ApproverDraft, Decree, MAX_APPROVERS};
pub use key::{ApproverKey, approver_fingerprint, approver_key};

/// The scope of a pairing that links a device.
pub(crate) const LINK_SCOPE: &str = "handfast:approver/1";
