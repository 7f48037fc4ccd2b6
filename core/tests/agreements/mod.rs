//! Consent among two to 64 people, and the records that prove it.

pub mod approvals;
pub mod archive;
pub mod catching_up;
pub mod confirming;
mod explained;
mod jose;
mod lying_proposer;
mod many;
mod records;
mod revisions;
mod two_people;
mod undoing;
mod withdrawals;
