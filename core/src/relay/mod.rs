//! Both ends of `spec/relay.md`.
//!
//! An agent's host gets its [`mailbox_address`], turns each [`Errand`] into an HTTP request with
//! [`Agent::relay_request`](crate::Agent::relay_request), and reads what comes back with
//! [`read_relay_answer`].
//!
//! A server gives each request to a [`Relay`], writes the changes of its [`Decision`], and only
//! then sends the response. That side is the Cargo feature `relay-server`.

mod answer;
mod errand;
mod route;
#[cfg(feature = "relay-server")]
mod server;

pub use answer::{HttpResponse, RelayAnswer, read_relay_answer};
pub(crate) use answer::{MAX_ANSWER, PACKETS_PER_REQUEST, WAIT_FOR_REPLY, not_a_relay, read_taken};
pub use errand::Errand;
pub(crate) use errand::PollBody;
pub use route::{MailboxName, mailbox_address};
pub(crate) use route::{RelayUrl, Route, with_token};
#[cfg(feature = "relay-server")]
pub use server::{
    BudgetId, BudgetsInMemory, CheckedRequest, Decision, Quota, Relay, RelayBudgets, RelayChanges,
    RelayLimits, RelayStore, RelayTotals, Rewinding, Wait, WakeKey, network_of, relay_lock_for,
};
