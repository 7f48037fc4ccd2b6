//! `verify audit`

use handfast::audit::{AuditOptions, AuditSummary, AuditVerifier};

use crate::call::{Call, Command, Outcome, read_text, stream};

pub const COMMAND: Command = Command {
    name: "audit",
    usage: "--root DID [--checkpoint FILE] [--chain FILE]... [--now RFC3339] FILE",
    about: "Checks an exported log as a stream. An error's position is the first bad entry.",
    run,
};

fn run(call: &Call) -> Outcome {
    let (now, root, log) = (call.now()?, call.required("root")?, call.operand()?);
    let checkpoint = call.optional::<String>("checkpoint")?.map(read_text).transpose()?;
    let options = AuditOptions { checkpoint, chains: call.chains()?, shared_with: None };

    let mut verifier = AuditVerifier::new(now, root, &options)?;
    stream(log, u64::MAX, |piece| verifier.push(piece))?;
    let AuditSummary { head, signed_entries, .. } = verifier.finish()?;

    let report =
        format!("entries: {}\nsigned: {signed_entries}\nhash: {}\n", head.count, head.hash);
    Ok(match options.checkpoint {
        Some(_) => report,
        None => report + "With no --checkpoint, anyone could have written or shortened this log.\n",
    })
}
