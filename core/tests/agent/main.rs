//! The agent through its public API: each journey, and each attack on it.

#[path = "../common/mod.rs"]
mod common;

mod codes;
mod consent;
mod envelopes;
mod gate;
mod hostile_relay;
mod store;
mod wallet;
