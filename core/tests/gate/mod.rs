//! The gate, at which a person's decisions wait, and the host's own calls.

mod approvals;
mod calls;
mod lasting;
mod wording;
