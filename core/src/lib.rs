//! Two people's agents pair through an untrusted relay, exchange sealed
//! messages, and reach agreements that each person provably approved.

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

pub mod audit;
pub mod consent;
pub mod grant;
pub mod wallet;

pub mod guard;
pub mod negotiation;
pub mod task;

pub use error::{Details, Error, ErrorCode, Remedy, Result};
pub use time::Timestamp;
