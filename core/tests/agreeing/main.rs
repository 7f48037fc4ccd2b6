//! Negotiation, consent among many and the audit log, through real agents.

#[path = "../common/mod.rs"]
mod common;

#[path = "../../examples/verify/call.rs"]
#[allow(dead_code, reason = "only one subcommand runs here")]
mod call;
#[path = "../../examples/verify/audit.rs"]
mod verify_audit;

mod liar;
mod table;

mod audit;
mod crossings;
mod endings;
mod lying_negotiator;
mod lying_proposer;
mod many;
mod negotiation;
mod revisions;
mod withdrawals;

/// How many seeds a property test tries, unless `HANDFAST_SEEDS` says otherwise.
fn seeds(default: u64) -> u64 {
    std::env::var("HANDFAST_SEEDS").map_or(default, |count| count.parse().unwrap())
}
