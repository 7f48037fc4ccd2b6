//! Checks that no whole journey makes fail, each met alone. `make mutants` finds such checks.

#[path = "../common/mod.rs"]
mod common;
#[path = "../consent_people/mod.rs"]
mod consent_people;
#[path = "../grant_kit/mod.rs"]
mod grant_kit;
#[path = "../lasting/kit.rs"]
#[allow(dead_code, reason = "only a part of it is used here")]
mod lasting_kit;
#[path = "../agreeing/liar.rs"]
#[allow(dead_code, reason = "only some of its lies are told here")]
mod liar;
#[path = "../relay/kit.rs"]
#[allow(dead_code, reason = "only some of its errands are run here")]
mod relay_kit;
#[path = "../agreeing/table.rs"]
#[allow(dead_code, reason = "only a part of it is used here")]
mod table;

mod agreements;
mod calls;
mod documents;
mod negotiations;
mod pairing;
mod relay;
mod sessions;
