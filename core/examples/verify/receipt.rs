//! `verify receipt`

use handfast::task::{Receipt, verify_receipt};

use crate::call::{Call, Command, Outcome, date, read_text};
use crate::grant::amounts;

pub const COMMAND: Command = Command {
    name: "receipt",
    usage: "--requester DID --worker DID --contract FILE [--chain FILE]... [--now RFC3339] FILE",
    about:
        "Checks that a receipt answers this contract, with no overspend and no downgrade. A receipt
    is the worker's signed claim, not an attestation.",
    run,
};

fn run(call: &Call) -> Outcome {
    let (requester, worker) = (call.required("requester")?, call.required("worker")?);
    let contract = read_text(call.required::<String>("contract")?)?;
    let (now, receipt) = (call.now()?, read_text(call.operand()?)?);
    let Receipt { contract, result, at } =
        verify_receipt(now, &receipt, &contract, requester, worker, &call.chains()?)?;

    let mut lines = vec![
        format!("task: {} revision {}", contract.terms.id, contract.terms.revision),
        format!("input: {}", contract.input),
        format!("the worker claims, as of {}:", date(at)),
        format!("outcome: {:?}", result.outcome).to_lowercase(),
        format!("isolation: {:?}", result.isolation).to_lowercase(),
        format!("usage: {}", amounts(&result.usage, "unknown")),
    ];
    let artifacts = result.artifacts.iter();
    lines.extend(artifacts.map(|it| format!("artifact: {} {} {}", it.hash, it.size, it.path)));
    Ok(lines.join("\n") + "\n")
}
