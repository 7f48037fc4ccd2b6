//! `verify consent`

use std::path::PathBuf;

use clap::Args;
use handfast::approver::approver_fingerprint;
use handfast::consent::{
    Approver, Consent, ExpectedConsent, Standing, Strength, Withdrawal, consent_standing,
    verify_consent,
};
use handfast::document::Json;
use handfast::text::Untrusted;
use handfast::{ErrorCode, RootId, Timestamp};
use serde_json::Value;

use super::input::{Clock, KnownChains, KnownRetirements, read, read_text};
use super::task_file::TaskFile;
use super::{CONFIRMED, Failure, Outcome, UNCONFIRMED, date, recovered};

#[derive(Args)]
pub struct Arguments {
    file: PathBuf,
    /// Someone who must have approved. Give it for each person
    #[arg(long, value_name = "DID", required = true)]
    root: Vec<RootId>,
    /// The name of the agreement that you expect [default: whichever the file holds]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    context: Option<String>,
    /// The kind that you expect
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    kind: Option<String>,
    /// The version that you expect
    #[arg(long, value_name = "N")]
    version: Option<u64>,
    /// The JSON that you expect
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// Refuse an approval that the person's root key did not sign itself
    #[arg(long, overrides_with = "root_required")]
    root_required: bool,
    /// Refuse an approval that only a host signed, unless its person has confirmed it
    #[arg(long)]
    confirmation_required: bool,
    /// A withdrawal that you know of, beyond those in the record. Repeat it for each
    #[arg(long, value_name = "FILE")]
    withdrawal: Vec<PathBuf>,
    #[command(flatten)]
    known: KnownRetirements,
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
    let text = read_text(&call.file)?;
    let no_consent = || ErrorCode::NOT_AGREED.because("this task's file has no record of consent");
    let record = match TaskFile::read(&text)? {
        Some(task) => task.consent.ok_or_else(no_consent)?,
        None => text,
    };
    let expected = ExpectedConsent {
        roots: call.root.clone(),
        context: call
            .context
            .clone()
            .or_else(|| context_of(&record))
            .unwrap_or_else(|| "none".into()),
        kind: call.kind.clone(),
        version: call.version,
        content: match &call.content {
            Some(path) => Some(Json::from_slice(&read(path)?)?),
            None => None,
        },
        chains: call.chains.read()?,
        retirements: call.known.read()?,
        root_required: call.root_required,
        least: call.confirmation_required.then_some(Strength::Confirmed),
    };
    let consent = verify_consent(call.clock.now(), &record, &expected)?;

    let withdrawals = call.withdrawal.iter().map(read_text).collect::<Result<Vec<_>, _>>()?;
    let standing = consent_standing(&consent, &withdrawals)?;
    let report = report(&consent, &standing, consent.withdrawals.len() + withdrawals.len());
    if standing.stands { Ok(report) } else { Err(Failure::NoLongerStands(report)) }
}

/// None for a file that the verifier will refuse, with the reason.
pub fn context_of(record: &str) -> Option<String> {
    member(record.trim_start_matches('\u{feff}'), "/terms/context")?.as_str().map(String::from)
}

fn member(json: &str, pointer: &str) -> Option<Value> {
    serde_json::from_str::<Value>(json).ok()?.pointer_mut(pointer).map(Value::take)
}

pub fn report(consent: &Consent, standing: &Standing, checked: usize) -> String {
    let Consent { terms, content, approvers, brief, retirements, .. } = consent;
    let shown = |text: &str| Untrusted::new(text.into()).for_person();
    let (context, kind) = (shown(&terms.context), shown(&terms.kind));
    let mut report = format!("{} people agreed to the content below.\n", approvers.len());
    report += &verdict(approvers, standing, retirements);
    report += &format!("\ncontent: {}\n\n", content.for_person());
    report.extend(approvers.iter().map(|it| approval(it, retirements)));
    if let Some(brief) = brief {
        report +=
            "Their agents negotiated it, and say that both people first approved this brief.\n";
        report += &format!("brief: {}\n", brief.for_person());
        let deadline = member(brief.as_str(), "/deadline").and_then(|it| it.as_u64());
        let deadline = deadline.map(|millis| date(Timestamp::from_millis(millis)));
        report.extend(deadline.map(|date| format!("That deadline is {date}.\n")));
        report += "\n";
    }
    report += &format!("context: {context}\nkind: {kind}\nversion: {}\n", terms.version);
    report + &format!("withdrawals checked: {checked}\n")
}

fn approval(
    Approver { root, at, firm, strength, name, certificate, .. }: &Approver,
    retirements: &[String],
) -> String {
    // A root signs the date that its question bears, however late the person answers.
    let (dated, caveat) = match strength {
        Strength::Person => ("asked", ". They signed then or later."),
        Strength::Confirmed | Strength::Host => ("date", ""),
    };
    let (signed_by, strength) = match strength {
        Strength::Person if certificate.is_some() && !retirements.is_empty() => (
            "approver-signed",
            "person. They signed on a device that their own key had certified. By the retirements \
             given, it has not been removed, or they have confirmed this since.",
        ),
        Strength::Person if certificate.is_some() => (
            "approver-signed",
            "person. They signed on a device that their own key had certified. If they have since \
             removed it, this needs their confirmation: give --retirements to check.",
        ),
        Strength::Person if *firm => {
            ("root-signed", "person. They signed with their own key, which alone can undo it.")
        }
        Strength::Person => (
            "root-signed",
            "person. They signed with their own key, though their agent can undo it.",
        ),
        Strength::Confirmed => ("host-asserted", CONFIRMED),
        Strength::Host => ("host-asserted", UNCONFIRMED),
    };
    let name = name.as_ref().map_or("name: not in this file".into(), |name| {
        format!("the name that they chose, which nobody has checked: {}", name.for_person())
    });
    let device = certificate.as_ref().map_or(String::new(), |certificate| {
        let (key, linked) = (&certificate.key, date(Timestamp::from_millis(certificate.number)));
        let kind = key.origin.as_ref().map_or("a key".into(), |origin| {
            format!("a passkey that verified its user at {}", origin.for_person())
        });
        let (name, fingerprint) = (key.name.for_person(), approver_fingerprint(key));
        format!("\n  device: {kind}, fingerprint {fingerprint}, linked {linked}, named {name}")
    });
    let recovered = recovered(*root, retirements);
    format!(
        "approved: {root} {signed_by}\n  {name}{device}{recovered}\n  strength: {strength}\n  \
         {dated}: {}, by their own agent's clock{caveat}\n\n",
        date(*at)
    )
}

fn verdict(approvers: &[Approver], standing: &Standing, retirements: &[String]) -> String {
    if let Some(version) = standing.replaced_by {
        return format!("It no longer stands: everyone approved version {version} in its place.\n");
    }
    let who = |root: RootId| {
        let name = approvers.iter().find(|it| it.root == root).and_then(|it| it.name.as_ref());
        name.map_or(root.to_string(), |name| format!("{root} ({})", name.for_person()))
    };
    let withdrawn =
        standing.withdrawals.iter().map(|Withdrawal { root, chain, certificate, at, .. }| {
            let how = match chain {
                Some(_) => "through their agent, dated",
                None if certificate.is_some() => "on an approver's device, at or after",
                None => "with their own key, at or after",
            };
            format!("It no longer stands: {} withdrew, {how} {}.\n", who(*root), date(*at))
        });
    let contested = standing.contested_by.iter().map(|root| {
        let signer = if recovered(*root, retirements).is_empty() { "agent" } else { "retired key" };
        let who = who(*root);
        format!(
            "It stands, but is contested: the {signer} of {who} withdrew, and the person has not.\n"
        )
    });
    match (standing.stands, standing.contested_by.is_empty()) {
        (false, _) => withdrawn.collect(),
        (true, false) => contested.collect(),
        (true, true) => {
            "It stands, unless someone has withdrawn. This file cannot show that nobody has.\n"
                .into()
        }
    }
}
