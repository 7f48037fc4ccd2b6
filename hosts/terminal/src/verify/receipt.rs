//! `verify receipt`

use std::path::PathBuf;

use base64ct::{Base64UrlUnpadded, Encoding};
use clap::Args;
use handfast::consent::{ExpectedConsent, consent_standing, verify_consent};
use handfast::crypto::Digest;
use handfast::document::Json;
use handfast::evidence::check_retirements;
use handfast::task::{Receipt, TaskTerms, verify_receipt};
use handfast::{ErrorCode, RootId, UntrustedText};
use serde_json::{Value, json};

use super::grant::amounts;
use super::input::{Clock, KnownChains, KnownRetirements, read_text};
use super::task_file::TaskFile;
use super::{Failure, Outcome, consent, date, recovered, strength};

#[derive(Args)]
pub struct Arguments {
    /// An exported task, or a receipt alone
    file: PathBuf,
    /// Who asked for the task
    #[arg(long, value_name = "DID")]
    requester: RootId,
    /// Who did it
    #[arg(long, value_name = "DID")]
    worker: RootId,
    /// The contract that the requester signed, for a receipt alone
    #[arg(long, value_name = "FILE")]
    contract: Option<PathBuf>,
    #[command(flatten)]
    chains: KnownChains,
    #[command(flatten)]
    known: KnownRetirements,
    #[command(flatten)]
    clock: Clock,
}

pub fn check(call: &Arguments) -> Outcome {
    let TaskFile { contract: signed, receipt, consent } = read(call)?;
    let fault = "this task has no receipt, so nothing shows that it ended";
    let receipt = receipt.ok_or_else(|| ErrorCode::MALFORMED.because(fault))?;
    let (now, chains) = (call.clock.now(), call.chains.read()?);
    let [asked, answered] = [&signed, &receipt].map(|document| strength(document));
    let Receipt { contract, result, at } =
        verify_receipt(now, &receipt, &signed, call.requester, call.worker, &chains)?;
    let retirements = call.known.read()?;
    check_retirements(&[signed.clone(), receipt], &retirements)?;
    let [requester, worker] = [call.requester, call.worker]
        .map(|root| format!("{root}{}", recovered(root, &retirements)));

    let TaskTerms { id, revision, capabilities, resources, budget, deadline, .. } = &contract.terms;
    let list = |names: &[UntrustedText]| {
        names.iter().map(UntrustedText::for_person).collect::<Vec<_>>().join(", ")
    };
    let mut lines = vec![
        "The requester's agent asked for the task below, and the worker's agent reported on it."
            .into(),
        "The report is the worker's claim: nothing here shows that the work was done well.\n"
            .into(),
        format!("requester: {requester}\n  strength: {asked}"),
        format!("worker: {worker}\n  strength: {answered}\n"),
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
    if let Some(record) = consent {
        let context = consent::context_of(&record).unwrap_or_else(|| "none".into());
        let (roots, kind) = (vec![call.requester, call.worker], Some("task".into()));
        let expected =
            ExpectedConsent { roots, context, kind, chains, retirements, ..Default::default() };
        let consent = verify_consent(now, &record, &expected)?;
        if !is_approval_of(&consent.content, &signed) {
            return Err(ErrorCode::WRONG_CONTENT.because("the consent is to another task").into());
        }
        // A withdrawal is shown, and refuses nothing: the receipt is still what the worker signed.
        let standing = consent_standing(&consent, &[])?;
        let report = consent::report(&consent, &standing, consent.withdrawals.len());
        lines.push(format!("\nThe people's own consent to this task:\n{}", report.trim_end()));
    }
    Ok(lines.join("\n") + "\n")
}

fn read(call: &Arguments) -> Result<TaskFile, Failure> {
    let text = read_text(&call.file)?;
    let fault = match (TaskFile::read(&text)?, &call.contract) {
        (Some(task), None) => return Ok(task),
        (None, Some(path)) => {
            return Ok(TaskFile { contract: read_text(path)?, receipt: Some(text), consent: None });
        }
        (Some(_), Some(_)) => "this file holds its contract, so leave out --contract",
        (None, None) => "this is not an exported task; for a receipt alone, give --contract",
    };
    Err(Failure::WrongCall(fault.into()))
}

/// Whether `content` has the parties, terms and input of a contract that has verified.
fn is_approval_of(content: &Json, contract: &str) -> bool {
    let compare = || {
        let claims = Base64UrlUnpadded::decode_vec(contract.split('.').nth(1)?).ok()?;
        let claims: Value = serde_json::from_slice(&claims).ok()?;
        let rest = json!({"requester": claims["iss"], "terms": claims["terms"], "worker": claims["worker"]});
        let rest: Json = rest.to_string().parse().ok()?;
        // The input is cut from the canonical text, since parsing it could round its numbers.
        let members = content.as_str().strip_suffix(rest.as_str().strip_prefix('{')?)?;
        let input = members.strip_prefix(r#"{"input":"#)?.strip_suffix(',')?;
        Some(claims["input"] == Digest::of(input.as_bytes()).to_string())
    };
    compare() == Some(true)
}
