//! Both ends of `spec/relay.md`.
//!
//! An agent's host gets its [`mailbox_address`], turns each [`Errand`] into an HTTP request with
//! [`Agent::relay_request`](crate::Agent::relay_request), and reads what comes back with
//! [`read_relay_answer`].

mod answer;
mod errand;
mod route;

pub use answer::{RelayAnswer, read_relay_answer};
pub use errand::Errand;
pub(crate) use errand::PollBody;
pub use route::{MailboxName, mailbox_address};
pub(crate) use route::{Route, Site};
