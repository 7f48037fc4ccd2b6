//! `verify consent`

use std::path::PathBuf;

use clap::Args;
use handfast::consent::{Consent, ExpectedConsent, SignedBy, consent_standing, verify_consent};
use handfast::document::Json;
use handfast::text::Untrusted;
use handfast::{ErrorCode, RootId};

use super::input::{Clock, KnownChains, read, read_text};
use super::{Failure, Outcome};

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// Someone who must have approved. Give it for each person
    #[arg(long, value_name = "DID", required = true)]
    root: Vec<RootId>,
    /// The name of the agreement that you expect
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    context: String,
    /// The kind that you expect
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    kind: Option<String>,
    /// The version that you expect
    #[arg(long, value_name = "N")]
    version: Option<u64>,
    /// The JSON that you expect
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// Refuse an approval that only a host signed
    #[arg(long, overrides_with = "root_required")]
    root_required: bool,
    /// A withdrawal that you know of. Repeat it for each
    #[arg(long, value_name = "FILE")]
    withdrawal: Vec<PathBuf>,
    #[command(flatten)]
    chains: KnownChains,
    #[command(flatten)]
    clock: Clock,
}

pub fn check(call: &Arguments) -> Outcome {
    if call.root.len() < 2 {
        let fault = "give --root for each of the two or more people who must have approved";
        return Err(Failure::WrongCall(fault.into()));
    }
    let expected = ExpectedConsent {
        roots: call.root.clone(),
        context: call.context.clone(),
        kind: call.kind.clone(),
        version: call.version,
        content: match &call.content {
            Some(path) => Some(Json::from_slice(&read(path)?)?),
            None => None,
        },
        chains: call.chains.read()?,
        root_required: call.root_required,
    };
    let consent = verify_consent(call.clock.now(), &read_text(&call.file)?, &expected)?;

    let withdrawals = call.withdrawal.iter().map(read_text).collect::<Result<Vec<_>, _>>()?;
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
