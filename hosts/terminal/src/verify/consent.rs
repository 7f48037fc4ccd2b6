//! `verify consent`

use std::path::PathBuf;

use clap::Args;
use handfast::RootId;
use handfast::consent::{
    Consent, ExpectedConsent, SignedBy, Standing, consent_standing, verify_consent,
};
use handfast::document::Json;
use handfast::text::Untrusted;

use super::input::{Clock, KnownChains, read, read_text};
use super::{Failure, Outcome, date};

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
    /// A withdrawal that you know of, beyond those in the record. Repeat it for each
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
    let standing = consent_standing(&consent, &withdrawals)?;
    let report = report(&consent, &standing, consent.withdrawals.len() + withdrawals.len());
    if standing.stands { Ok(report) } else { Err(Failure::NoLongerStands(report)) }
}

fn report(consent: &Consent, standing: &Standing, checked: usize) -> String {
    let Consent { terms, content, approvers, .. } = consent;
    let shown = |text: &str| Untrusted::new(text.into()).for_person();
    let (context, kind) = (shown(&terms.context), shown(&terms.kind));
    let mut report = format!("{} people agreed to the content below.\n", approvers.len());
    report += &verdict(standing);
    report += &format!("context: {context}\nkind: {kind}\nversion: {}\n", terms.version);
    for approver in approvers {
        let how = match approver.signed_by {
            SignedBy::Root if approver.firm => {
                "root-signed: with their own key, which alone can undo it"
            }
            SignedBy::Root => "root-signed: with their own key, though their agent can undo it",
            SignedBy::Host => "host-asserted: their agent says that they approved",
        };
        report += &format!("approved: {} {how} (dated {})\n", approver.root, date(approver.at));
    }
    report + &format!("withdrawals checked: {checked}\ncontent: {}\n", content.for_person())
}

fn verdict(standing: &Standing) -> String {
    if let Some(version) = standing.replaced_by {
        return format!("It no longer stands: everyone approved version {version} in its place.\n");
    }
    let withdrawn = standing.withdrawals.iter().map(|withdrawal| {
        let key =
            if withdrawal.chain.is_some() { "through their agent" } else { "with their own key" };
        format!("It no longer stands: {} withdrew, {key}.\n", withdrawal.root)
    });
    let contested = standing.contested_by.iter().map(|root| {
        format!(
            "It stands, but is contested: the agent of {root} withdrew, and the person has not.\n"
        )
    });
    match (standing.stands, standing.contested_by.is_empty()) {
        (false, _) => withdrawn.collect(),
        (true, false) => contested.collect(),
        (true, true) => {
            "It stands, unless someone has withdrawn since this file was made.\n".into()
        }
    }
}
