#![doc = include_str!("../README.md")]
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]

// Each group uses only the groups above it.
mod error;
mod id;
mod time;

pub mod crypto;
pub mod document;
pub mod text;
mod wire;

pub mod identity;

pub mod artifact;
pub mod envelope;
pub mod handshake;
mod packet;
pub mod stream;

pub mod audit;
pub mod consent;
pub mod grant;
pub mod guard;
pub mod task;
pub mod wallet;

mod agreement;
mod bond;
mod engine;
mod event;
mod gate;
mod message;
mod negotiation;
mod pairing;
mod policy;
pub mod relay;
mod store;

mod agent;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bonds.md")]
struct BondsGuide;

#[cfg(test)]
#[path = "../tests/reference/folder.rs"]
mod reference;

pub use agent::{Agent, Options};
pub use agreement::{AgreementOptions, AgreementState, AgreementStatus};
pub use bond::{BondState, Contact, safety_number};
pub use crypto::{Seed, SigningKey};
pub use document::Json;
pub use error::{Details, Error, ErrorCode, Remedy, Result};
pub use event::{DeliveryFailure, Event, Notice, Output, PairingFailure};
pub use gate::{ApprovalCode, ItemId, PendingItem, Prompt, Proof, Topic};
pub use handshake::{PairingCode, Proposal};
pub use identity::{Address, Chain, RootId};
pub use message::{Artifact, MAX_MESSAGE, MessageId, SendOptions, ThreadId, message_id, thread_id};
pub use negotiation::{
    Brief, CloseReason, NegotiationId, NegotiationState, NegotiationStatus, Turn,
};
pub use packet::{DepositToken, Destination, Packet};
pub use pairing::{Invite, InviteId, InviteOptions, InviteStatus, LinkInfo, read_link};
pub use policy::{Budget, Permissions, Policy};
pub use store::{Batch, Change, Record, StoreKey};
pub use text::Untrusted;
pub use time::Timestamp;
pub use wallet::Wallet;
