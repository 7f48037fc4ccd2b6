//! A Handfast agent on tokio. It pairs with other people's agents through a relay, and then talks,
//! sends files, agrees, negotiates and delegates. `docs/client.md` is its manual.
//!
//! ```no_run
//! use handfast_client::{Options, TerminalApprover, connect};
//!
//! # async fn run() -> handfast_client::Result<()> {
//! let options = Options::new("Alice", "https://relay.example");
//! let me = connect("~/.alice", options, TerminalApprover::new()).await?;
//! let bob = match me.contact("Bob").await? {
//!     Some(bob) => bob,
//!     None => me.pair(|code| println!("{code}")).await?,
//! };
//! bob.send("Lunch on Friday?").await?;
//! while let Some(message) = me.next_message().await? {
//!     println!("{}", message.for_person());
//! }
//! me.close().await
//! # }
//! ```

mod agreements;
pub mod approver;
mod approvers;
mod bridge;
mod client;
mod connect;
mod contacts;
mod create;
mod device;
mod engine;
mod error;
mod evidence;
mod files;
mod history;
mod home;
mod host;
mod http;
mod messages;
mod moving;
mod pairing;
mod parts;
mod recovery;
mod reports;
mod tasks;
pub mod testing;

pub use agreements::{Agreement, Move, Negotiation};
pub use approver::{Approver, TerminalApprover};
pub use approvers::Linking;
pub use bridge::{LocalUrl, ReachOptions};
pub use client::Client;
pub use connect::{Options, connect};
pub use contacts::Contact;
pub use device::Device;
pub use error::{Error, Result};
pub use files::{Download, File, SentFile};
pub use handfast;
pub use history::ArchivedTask;
pub use home::Home;
pub use host::Host;
pub use messages::{Message, Sending};
pub use moving::{hand_over, recover, restore, take_over};
pub use pairing::{Invite, Pairing};
pub use parts::Upload;
pub use recovery::recover_identity;
pub use reports::Report;
pub use serde_json::{Value, json};
pub use tasks::{Job, Task, TaskResult};
