//! The limits of `spec/limits.md` at their edges, and the cost of jobs below them, all under a cap
//! on the heap. `make limits` adds the slow edges, and runs each job near its limit too.

mod kit;

mod agreements;
mod artifacts;
mod audit;
mod delegation;
mod documents;
mod growth;
mod handshakes;
mod history;
mod pairing;
mod relay;
mod room;
mod scale;
mod stream;
