//! Real agents and a relay, joined by requests and responses with no sockets.

mod artifacts;
mod channels;
#[path = "../common/mod.rs"]
mod common;
mod deposits;
mod kit;
mod owners;
mod wire;
