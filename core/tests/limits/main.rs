//! The limits of `spec/limits.md` at their edges, and the cost of jobs below them, all under a cap
//! on the heap. `make limits` adds the slow edges, and runs each job near its limit too.

#[path = "../common/mod.rs"]
mod common;
#[path = "../consent_people/mod.rs"]
mod consent_people;
#[path = "../grant_kit/mod.rs"]
mod grant_kit;
#[path = "../agreeing/liar.rs"]
#[allow(dead_code, reason = "only some of its lies are told here")]
mod liar;
#[path = "../relay/kit.rs"]
#[allow(dead_code, reason = "only some of its errands are run here")]
mod relay_kit;
#[path = "../agreeing/table.rs"]
#[allow(dead_code, reason = "the liar needs a part of it")]
mod table;

mod kit;

mod agreements;
mod delegation;
mod documents;
mod growth;
mod handshakes;
mod pairing;
mod relay;
mod room;
mod stream;
