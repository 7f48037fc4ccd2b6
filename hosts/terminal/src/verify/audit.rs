//! `verify audit`

use std::path::{Path, PathBuf};

use clap::Args;
use handfast::audit::{
    AuditOptions, AuditSummary, AuditVerifier, ReconcileVerdict, reconcile_audits,
};
use handfast::evidence::check_retirements;
use handfast::{ErrorCode, RootId};

use super::input::{Clock, KnownChains, KnownRetirements, read_text, stream};
use super::{Failure, Outcome, strength};

const VERDICTS: &str = "Each consent below is named by the hash of its context. A verdict with `one`, `first` or \
                        `second` means that only that log has it, which proves no lie: the other may \
                        be older.\n";

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// Whose log it must be
    #[arg(long, value_name = "DID")]
    root: RootId,
    /// Their signed checkpoint, without which anyone could have written or shortened the log
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Accept a log with no checkpoint, or entries after it. They are counted, and never compared
    #[arg(long)]
    allow_unsigned: bool,
    /// Also check another person's log, and compare the consents that the two share
    #[arg(long, value_name = "FILE", requires = "other_root")]
    other: Option<PathBuf>,
    /// Whose the other log must be
    #[arg(long, value_name = "DID", requires = "other")]
    other_root: Option<RootId>,
    /// The other log's checkpoint
    #[arg(long, value_name = "FILE", requires = "other")]
    other_checkpoint: Option<PathBuf>,
    #[command(flatten)]
    chains: KnownChains,
    #[command(flatten)]
    known: KnownRetirements,
    #[command(flatten)]
    clock: Clock,
}

pub fn check(call: &Arguments) -> Outcome {
    let (first, first_report) =
        verify(call, call.root, &call.file, call.checkpoint.as_deref(), call.other_root)?;
    let (Some(other_root), Some(other_log)) = (call.other_root, &call.other) else {
        return Ok(first_report);
    };
    let second =
        verify(call, other_root, other_log, call.other_checkpoint.as_deref(), Some(call.root));
    let (second, second_report) = second.map_err(in_other_log)?;

    let mut report = format!("{first_report}\n{second_report}\n{VERDICTS}shared consents:\n");
    for shared in reconcile_audits(&first, &second)? {
        let name = format!("{} version {}", shared.context, shared.version);
        let verdict = match shared.verdict {
            ReconcileVerdict::Agreed => "agreed",
            ReconcileVerdict::Withdrawn => "withdrawn",
            ReconcileVerdict::WithdrawnInOne => "withdrawn_in_one",
            ReconcileVerdict::OnlyFirst => "only_first",
            ReconcileVerdict::OnlySecond => "only_second",
            ReconcileVerdict::Conflict => {
                eprintln!("{name}: conflict");
                return Err(ErrorCode::AUDIT_CONTRADICTS.because("one in each log").into());
            }
        };
        report += &format!("  {name}: {verdict}\n");
    }
    Ok(report)
}

fn verify(
    call: &Arguments,
    root: RootId,
    log: &Path,
    checkpoint: Option<&Path>,
    shared_with: Option<RootId>,
) -> Result<(AuditSummary, String), Failure> {
    let checkpoint = checkpoint.map(read_text).transpose()?;
    let options = AuditOptions {
        checkpoint,
        chains: call.chains.read()?,
        shared_with,
        allow_unsigned: call.allow_unsigned,
    };
    let mut verifier = AuditVerifier::new(call.clock.now(), root, &options)?;
    check_retirements(options.checkpoint.as_slice(), &call.known.read()?)?;
    stream(log, u64::MAX, |piece| verifier.push(piece))?;
    let summary = verifier.finish()?;
    let meaning = options.checkpoint.as_deref().map_or(String::new(), |checkpoint| {
        format!(
            "The signed entries are the log of {root}, with none changed, added or removed since \
             the checkpoint.\nstrength: {}\n",
            strength(checkpoint)
        )
    });
    let report = report(&summary) + &meaning;
    Ok((summary, report))
}

fn report(AuditSummary { head, signed_entries, .. }: &AuditSummary) -> String {
    let report =
        format!("entries: {}\nsigned: {signed_entries}\nhash: {}\n", head.count, head.hash);
    match head.count - signed_entries {
        0 => report,
        unsigned => {
            format!("{report}unsigned: the last {unsigned}, which anyone could have written\n")
        }
    }
}

fn in_other_log(failure: Failure) -> Failure {
    let Failure::Refused(error) = failure else { return failure };
    error.code().because("in the other log; check it alone to find the entry").into()
}
