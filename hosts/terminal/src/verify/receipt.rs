//! `verify receipt`

use std::path::PathBuf;

use clap::Args;
use handfast::task::{Receipt, TaskTerms, verify_receipt};
use handfast::{RootId, UntrustedText};

use super::grant::amounts;
use super::input::{Clock, KnownChains, read_text};
use super::{Outcome, date, strength};

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// Who asked for the task
    #[arg(long, value_name = "DID")]
    requester: RootId,
    /// Who did it
    #[arg(long, value_name = "DID")]
    worker: RootId,
    /// The contract that the requester signed
    #[arg(long, value_name = "FILE")]
    contract: PathBuf,
    #[command(flatten)]
    chains: KnownChains,
    #[command(flatten)]
    clock: Clock,
}

pub fn check(call: &Arguments) -> Outcome {
    let (contract, receipt) = (read_text(&call.contract)?, read_text(&call.file)?);
    let (now, chains) = (call.clock.now(), call.chains.read()?);
    let [asked, answered] = [&contract, &receipt].map(|document| strength(document));
    let Receipt { contract, result, at } =
        verify_receipt(now, &receipt, &contract, call.requester, call.worker, &chains)?;

    let TaskTerms { id, revision, capabilities, resources, budget, deadline, .. } = &contract.terms;
    let list = |names: &[UntrustedText]| {
        names.iter().map(UntrustedText::for_person).collect::<Vec<_>>().join(", ")
    };
    let mut lines = vec![
        "The requester's agent asked for the task below, and the worker's agent reported on it."
            .into(),
        "The report is the worker's claim: nothing here shows that the work was done well.\n"
            .into(),
        format!("requester: {}\n  strength: {asked}", call.requester),
        format!("worker: {}\n  strength: {answered}\n", call.worker),
        format!("task: {id} revision {revision}"),
        format!("to do: {}\non: {}", list(capabilities), list(resources)),
        format!("budget: {}\nby: {}", amounts(budget, "no limit"), date(*deadline)),
        format!("input: {}, which is its SHA-256 hash\n", contract.input),
        format!("the worker claims, as of {}:", date(at)),
        format!("outcome: {:?}", result.outcome).to_lowercase(),
        format!("isolation: {:?}", result.isolation).to_lowercase(),
        format!("usage: {}", amounts(&result.usage, "unknown")),
    ];
    let artifacts = result.artifacts.iter();
    lines.extend(
        artifacts.map(|it| format!("artifact: {} {} {}", it.hash, it.size, it.path.for_person())),
    );
    Ok(lines.join("\n") + "\n")
}
