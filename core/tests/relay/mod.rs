//! Real agents and a relay, joined by requests and responses with no sockets.

mod artifacts;
mod bounds;
mod callers;
mod channels;
mod clock;
mod deposits;
mod guessing;
mod owners;
mod wire;
