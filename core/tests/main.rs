//! The protocol through its public API, by subject: `cargo test --test protocol pairing::`.
//!
//! Four binaries stand apart: `limits` caps the heap, `constant_time` runs itself under callgrind,
//! `vectors` is also built without `ring`, and `simulator` is also built optimised.

mod agreements;
mod approvers;
mod audit;
mod bonds;
mod delegation;
mod documents;
mod driver;
mod gate;
mod identity;
mod negotiation;
mod pairing;
mod recovery;
mod relay;
mod sharing;
mod stored;

// Every subject at once.
mod explore;
