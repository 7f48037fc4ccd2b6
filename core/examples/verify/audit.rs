//! `verify audit`

use std::ffi::OsStr;

use handfast::audit::{
    AuditOptions, AuditSummary, AuditVerifier, ReconcileVerdict, reconcile_audits,
};
use handfast::{ErrorCode, RootId};

use crate::call::{Call, Command, Failure, Outcome, read_text, stream};

pub const COMMAND: Command = Command {
    name: "audit",
    usage: "--root DID [--checkpoint FILE] [--chain FILE]... [--now RFC3339] \
            [--other FILE --other-root DID [--other-checkpoint FILE]] FILE",
    about: "Checks an exported log as a stream. An error's position is the first bad entry.\n    \
            With --other, also checks another person's log and compares the consents that they share.",
    run,
};

fn run(call: &Call) -> Outcome {
    let (root, log) = (call.required("root")?, call.operand()?);
    let is_comparing = ["other", "other-root", "other-checkpoint"]
        .iter()
        .any(|name| call.values(name).count() > 0);
    if !is_comparing {
        return verify(call, root, log, "checkpoint", None).map(|summary| report(&summary));
    }
    let (other_root, other_log): (_, String) =
        (call.required("other-root")?, call.required("other")?);
    let first = verify(call, root, log, "checkpoint", Some(other_root))?;
    let second = verify(call, other_root, other_log.as_ref(), "other-checkpoint", Some(root));
    let second = second.map_err(in_other_log)?;

    let mut report = format!("{}\n{}\nshared consents:\n", report(&first), report(&second));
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
    call: &Call,
    root: RootId,
    log: &OsStr,
    checkpoint_option: &str,
    shared_with: Option<RootId>,
) -> Result<AuditSummary, Failure> {
    let checkpoint = call.optional::<String>(checkpoint_option)?.map(read_text).transpose()?;
    let options = AuditOptions { checkpoint, chains: call.chains()?, shared_with };
    let mut verifier = AuditVerifier::new(call.now()?, root, &options)?;
    stream(log, u64::MAX, |piece| verifier.push(piece))?;
    Ok(verifier.finish()?)
}

fn report(AuditSummary { head, signed_entries, .. }: &AuditSummary) -> String {
    let report =
        format!("entries: {}\nsigned: {signed_entries}\nhash: {}\n", head.count, head.hash);
    match signed_entries {
        0 => report + "With no --checkpoint, anyone could have written or shortened this log.\n",
        _ => report,
    }
}

fn in_other_log(failure: Failure) -> Failure {
    let Failure::Refused(error) = failure else { return failure };
    error.code().because("in the other log; check it alone to find the entry").into()
}
