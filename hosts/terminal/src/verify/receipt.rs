//! `verify receipt`

use std::path::PathBuf;

use clap::Args;
use handfast::RootId;
use handfast::task::{Receipt, verify_receipt};

use super::grant::amounts;
use super::input::{Clock, KnownChains, read_text};
use super::{Outcome, date};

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
    let Receipt { contract, result, at } =
        verify_receipt(now, &receipt, &contract, call.requester, call.worker, &chains)?;

    let mut lines = vec![
        format!("task: {} revision {}", contract.terms.id, contract.terms.revision),
        format!("input: {}", contract.input),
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
