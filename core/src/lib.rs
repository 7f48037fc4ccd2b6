#![doc = include_str!("../README.md")]
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]
// Features cut only whole modules, so a smaller build leaves some of what is below them unused.
#![cfg_attr(
    not(all(
        feature = "negotiation",
        feature = "delegation",
        feature = "bridge",
        feature = "relay-server"
    )),
    allow(dead_code, unused_imports)
)]

// The layers, lowest first: a module uses only those that are declared before it. A blank line
// keeps rustfmt from sorting two of them.
pub mod text;

mod error;
mod sorted;
mod wire;

mod id;
mod time;

pub mod crypto;
pub mod document;
pub mod identity;
mod locator;
mod message;
mod packet;
mod policy;
mod store;

pub mod artifact;
pub mod envelope;
pub mod handshake;
pub mod stream;

pub mod approver;

pub mod consent;

pub mod audit;
pub mod grant;
pub mod wallet;

mod gate;
pub mod task;

pub mod evidence;
pub mod guard;
pub mod relay;
mod status;

mod archive;
mod event;

mod engine;

mod bond;
mod confirmations;

mod agreement;
mod files;
mod link;
mod pairing;

mod profile;

#[cfg(feature = "bridge")]
mod bridge;
#[cfg(feature = "delegation")]
mod delegation;
#[cfg(feature = "negotiation")]
mod negotiation;

mod agent;

mod agreeing;
mod answering;
mod approving;
mod confirming;
mod filing;
mod handover;
mod history;
mod recovery;
#[cfg(feature = "bridge")]
mod sharing;

pub mod driver;

#[cfg(test)]
mod layers;

pub use agent::{Agent, Options};
pub use agreement::AgreementOptions;
pub use approving::ApproverStatus;
pub use bond::{BondState, Contact, safety_number};
#[cfg(feature = "bridge")]
pub use bridge::{ServiceResponse, Share, ShareOptions, SharedService};
pub use crypto::{Seed, SigningKey};
pub use document::Json;
pub use error::{Details, Error, ErrorCode, Remedy, Result};
pub use event::{Awaited, DeliveryFailure, Event, Notice, Output, PairingFailure};
pub use files::{FileOptions, FilePart, FileReader, FileWriter, check_file_size, safe_file_name};
pub use gate::{ApprovalCode, ItemId, OpenQuestion, PendingItem, Prompt, Proof, Topic};
pub use handover::{export_handover, handover_request, handover_summary};
pub use handshake::{PairingCode, Proposal};
pub use history::ArchivePage;
pub use identity::{Address, Chain, Commitment, RecoveryPhrase, RootId};
pub use link::{ApproverLink, ApproverQuestion};
pub use message::{Artifact, MAX_MESSAGE, MessageId, SendOptions, ThreadId, message_id, thread_id};
#[cfg(feature = "negotiation")]
pub use negotiation::Brief;
pub use packet::{DepositToken, Destination, Packet};
pub use pairing::{
    Invite, InviteId, InviteOptions, InviteStatus, LinkInfo, PairingId, PairingState,
    PairingStatus, read_link,
};
pub use policy::{Budget, Permissions, Policy};
pub use recovery::RecoveryStatus;
pub use status::{
    AgreementState, AgreementStatus, CloseReason, FileState, FileStatus, NegotiationId,
    NegotiationState, NegotiationStatus, Turn,
};
pub use store::{Batch, Change, Record, StoreKey};
pub use text::{Untrusted, UntrustedText};
pub use time::Timestamp;
pub use wallet::Wallet;
