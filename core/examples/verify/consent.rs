//! `verify consent`

use handfast::ErrorCode;
use handfast::consent::{Consent, ExpectedConsent, SignedBy, consent_standing, verify_consent};
use handfast::document::Json;
use handfast::text::Untrusted;

use crate::call::{Call, Command, Outcome, read, read_text};

pub const COMMAND: Command = Command {
    name: "consent",
    usage: "--root DID --root DID... --context TEXT [--kind TEXT] [--version N]
        [--content FILE] [--root-required] [--chain FILE]... [--withdrawal FILE]...
        [--now RFC3339] FILE",
    about: "Verifies a record against the people and the context that you expect. Give any newer
    chains that you know, and any withdrawals, one to a file.",
    run,
};

fn run(call: &Call) -> Outcome {
    let (now, record, roots) = (call.now()?, call.operand()?, call.all("root")?);
    if roots.len() < 2 {
        return Err("give --root for each of the two or more people who must have approved".into());
    }
    let expected = ExpectedConsent {
        roots,
        context: call.required("context")?,
        kind: call.optional("kind")?,
        version: call.optional("version")?,
        content: match call.optional::<String>("content")? {
            Some(path) => Some(Json::from_slice(&read(path)?)?),
            None => None,
        },
        chains: call.chains()?,
        root_required: call.values("root-required").next().is_some(),
    };
    let consent = verify_consent(now, &read_text(record)?, &expected)?;

    let withdrawals = call.values("withdrawal").map(read_text).collect::<Result<Vec<_>, _>>()?;
    if !consent_standing(&consent, &withdrawals)?.stands {
        return Err(ErrorCode::WITHDRAWN.because("consent was given, and no longer stands").into());
    }
    Ok(report(&consent, withdrawals.len()))
}

fn report(Consent { terms, content, approvers }: &Consent, withdrawals: usize) -> String {
    let shown = |text: &str| Untrusted::new(text.into()).for_person();
    let (context, kind) = (shown(&terms.context), shown(&terms.kind));
    let mut report = format!("context: {context}\nkind: {kind}\nversion: {}\n", terms.version);
    for approver in approvers {
        let how = match approver.signed_by {
            SignedBy::Root => "root-signed",
            SignedBy::Host => "host-asserted",
        };
        report += &format!("approved: {} {how}\n", approver.root);
    }
    report + &format!("withdrawals checked: {withdrawals}\ncontent: {}\n", content.for_person())
}
