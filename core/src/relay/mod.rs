//! Both ends of `spec/relay.md`.
//!
//! An agent's host gets its [`mailbox_address`], turns each [`Errand`] into an HTTP request with
//! [`Agent::relay_request`](crate::Agent::relay_request), and reads what comes back with
//! [`read_relay_answer`].
//!
//! A server gives each request to a [`Relay`], writes the changes of its [`Decision`], and only
//! then sends the response.

mod answer;
mod artifacts;
mod channels;
mod errand;
mod limits;
mod mailboxes;
mod owners;
mod route;
mod server;
mod tables;

pub use answer::{HttpResponse, RelayAnswer, read_relay_answer};
pub use errand::Errand;
pub(crate) use errand::PollBody;
pub use limits::{Quota, RelayLimits};
pub use route::{MailboxName, mailbox_address};
pub(crate) use route::{RelayUrl, Route};
pub use server::{Decision, Relay, Wait, WakeKey};
pub use tables::{RelayChanges, RelayStore};
