//! Events in words. A peer's text passes through `for_person`, so it cannot start a line, and only
//! this program's own lines start with `*`.

use std::time::SystemTime;

use handfast::{
    Agent, AgreementState, AgreementStatus, DeliveryFailure, Event, FileStatus, Json,
    NegotiationState, NegotiationStatus, PairingFailure, Timestamp, Topic, Turn,
};

use crate::names::{Names, short};
use crate::verify::date;

const RENEW: &str = "If this machine's clock is wrong, set it. Otherwise run `handfast renew`.";

/// What a contested agreement means, and how it is settled.
pub const CONTESTED: &str = "It stands until that person signs the withdrawal (`handfast withdraw`), or everyone approves a revision";

pub fn describe(event: &Event, agent: &Agent, names: &Names) -> Option<String> {
    let who = |peer| names.label(peer);
    let news = match *event {
        Event::Message { peer, ref body, .. } => {
            return Some(format!("{}: {}", who(peer), body.for_person()));
        }
        Event::ApprovalNeeded { item, topic, .. } => {
            // A command may have put it to the person before it showed the news.
            agent.pending_items().iter().find(|pending| pending.item == item)?;
            format!("For your review: {}.", describe_topic(topic))
        }
        Event::ApprovalLapsed { .. } => "A question for you no longer applies.".into(),
        Event::Bonded { peer } => format!("Bonded with {}.", who(peer)),
        Event::PairingFailed { reason, .. } => format!("No bond: {}.", pairing_failure(reason)),
        Event::BondEnded { peer, by_peer: true } => format!("{} ended the bond.", who(peer)),
        Event::BondEnded { peer, .. } => format!("The bond with {} has ended.", who(peer)),
        Event::Undelivered { peer, ref ids, reason } => {
            let is_unknown = reason == DeliveryFailure::BondEnded;
            let fate = if is_unknown { "may not have reached" } else { "did not reach" };
            format!("{} of your messages {fate} {}.", ids.len(), who(peer))
        }
        Event::AgreementUndelivered { ref context, peer, reason, .. } => {
            let is_refused = reason == DeliveryFailure::Refused;
            let why = if is_refused { "their agent refused it" } else { "too much waits for them" };
            format!("Agreement {} did not reach {}: {why}.", short(context), who(peer))
        }
        Event::Refused { peer, ref error } => format!("Refused from {}: {error}.", who(peer)),
        Event::Artifact { peer, .. } => {
            format!("{} sent an artifact, which is not fetched.", who(peer))
        }
        Event::File { ref file } => {
            let id = short(&file.id.to_string());
            format!("{}. `handfast save {id}` fetches it.", self::file(file, names))
        }
        Event::Gap { peer, count } => format!("Messages lost from {}: {count}.", who(peer)),
        Event::Forked { peer, .. } => format!("Messages with {} may repeat.", who(peer)),
        Event::PeerRenewed { peer, .. } => format!("{} has a new certificate.", who(peer)),
        Event::PeerMoved { peer, ref address } => {
            format!("{} moved to {}.", who(peer), address.for_person())
        }
        Event::Silent { peer, since, .. } => {
            format!("{} has not answered since {}. Still trying.", who(peer), date(since))
        }
        Event::PeerOutdated { peer } => format!("Ask {} to upgrade Handfast.", who(peer)),
        Event::Replaced { peer } => {
            format!(
                "{} knows a newer host of yours, and refuses this one. If you moved, stop using it. Otherwise run `handfast renew`.",
                who(peer)
            )
        }
        Event::LeafExpiring { at } => {
            let verb = if at <= Timestamp::from(SystemTime::now()) { "ended" } else { "ends" };
            format!("Your certificate {verb} at {}. {RENEW}", date(at))
        }
        Event::LeafNotStarted { at } => {
            format!("Your certificate does not start until {}. {RENEW}", date(at))
        }
        Event::Recovered { peer, former } => {
            format!("{} has recovered, and is now {}.", who(former), who(peer))
        }
        Event::CommitmentConflict { peer } => format!(
            "{} has shown a second recovery phrase, so someone else may have their key. Ask them by voice, and pair again to settle it.",
            who(peer)
        ),
        Event::Restored => "Restored. Whatever happened after the backup is forgotten. Mail flows again once you and each contact have been online a few times, or at once under `handfast watch`.".into(),
        Event::AgreementChanged { ref status } => agreement(status, agent, names),
        Event::NegotiationChanged { ref status } => negotiation(status, names),
        _ => return None,
    };
    Some(format!("* {news}"))
}

pub fn file(file: &FileStatus, names: &Names) -> String {
    let (sender, name) = (names.label(file.peer), file.name.for_person());
    format!("{sender} sent a file of {} bytes, named \"{name}\"", file.size)
}

/// With the version that was agreed before, since that is the one that binds.
pub fn agreement(status: &AgreementStatus, agent: &Agent, names: &Names) -> String {
    let mut text = format!("Agreement {}, {}", short(&status.context), version(status, names));
    let earlier = agent.earlier_agreement(&status.context).ok().flatten();
    match earlier.filter(|earlier| earlier.version < status.version) {
        Some(AgreementStatus { state: AgreementState::Agreed, version, .. }) => {
            text += &format!("\n  version {version} was agreed, and still stands");
        }
        Some(earlier) => text += &format!("\n  {}", version(&earlier, names)),
        None => {}
    }
    if !status.unreached.is_empty() {
        text += &format!("\n  this may not have reached {}", names.labels(&status.unreached));
    }
    text
}

fn version(status: &AgreementStatus, names: &Names) -> String {
    let state = match status.state {
        AgreementState::Agreed => format!("agreed by {}", names.labels(&status.approved)),
        AgreementState::Withdrawn => {
            let had_approved = status.withdrawn.iter().any(|it| status.approved.contains(it));
            let how = if had_approved { "withdrawn" } else { "declined or left unanswered" };
            format!("{how} by {}", names.labels(&status.withdrawn))
        }
        AgreementState::Contested => {
            let agents: Vec<_> = status.withdrawn.iter().map(|it| names.agent_of(*it)).collect();
            format!("agreed, contested by {}. {CONTESTED}", agents.join(", "))
        }
        AgreementState::Open if status.roots.iter().any(|root| names.is_retired(*root)) => {
            "can no longer be agreed, since it names a key that its person has left".into()
        }
        AgreementState::Open => {
            let mut missing = status.roots.clone();
            missing.retain(|root| !status.approved.contains(root));
            format!("waits for {}", names.labels(&missing))
        }
        other => format!("{other:?}").to_lowercase(),
    };
    format!("version {}: {state}.", status.version)
}

pub fn negotiation(status: &NegotiationStatus, names: &Names) -> String {
    let state = match (status.state, status.turn) {
        (NegotiationState::Opening, _) => "waits for both people to allow it",
        (NegotiationState::Open, Turn::Mine) => "your turn",
        (NegotiationState::Open, Turn::Theirs) => "their turn",
        (NegotiationState::Open, _) => "open",
        (NegotiationState::Ratifying, _) => "waits for both people to ratify",
        (NegotiationState::Agreed, _) => "agreed",
        _ => "closed",
    };
    let (id, peer) = (short(&status.id.to_string()), names.label(status.peer));
    let mut text = format!("Negotiation {id} with {peer}, version {}: {state}.", status.version);
    let to_answer = status.proposal.as_ref().filter(|_| state == "your turn");
    if let Some(Ok(proposal)) = to_answer.map(|it| Json::from_canonical(it.as_bytes())) {
        text.extend(proposal.for_person().lines().flat_map(|line| ["\n    ", line]));
    }
    text
}

fn describe_topic(topic: Topic) -> &'static str {
    match topic {
        Topic::Pairing => "a new bond",
        Topic::Consent => "an agreement",
        Topic::Withdrawal => "your withdrawal from an agreement",
        Topic::Negotiation | Topic::Budget => "the terms of a negotiation",
        Topic::Approvers => "which of your approvers remain",
        Topic::Move => "a contact's new address",
        Topic::Name => "a name for a contact",
        Topic::Share => "sharing a service",
        Topic::History => "deleting what has finished",
        _ => "a request for more authority",
    }
}

fn pairing_failure(reason: PairingFailure) -> &'static str {
    match reason {
        PairingFailure::Refused => {
            "the code was wrong, someone interfered, or you do not accept their key"
        }
        PairingFailure::Declined => "you declined",
        PairingFailure::DeclinedByPeer => "the other person declined",
        PairingFailure::Expired => "time ran out",
        _ => "it was cancelled",
    }
}
