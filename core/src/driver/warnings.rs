//! The events that are bad news, in words for a client's log.

use crate::agent::Agent;
use crate::error::ErrorCode;
use crate::event::{DeliveryFailure, Event};
use crate::identity::RootId;
use crate::text::visible_string;
use crate::wallet::words::date;

/// An event that the person should hear of, even if the application reads no events.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventWarning {
    /// What happened.
    pub event: Event,
    /// The same and the next step, in one line that holds none of a peer's words.
    pub message: String,
}

impl Agent {
    /// What to tell the person of an event, if it is bad news.
    pub fn warning(&self, event: &Event) -> Option<EventWarning> {
        let who = |peer: &RootId| match self.engine.names.given.get(peer) {
            Some(given) => visible_string(given),
            None => peer.to_string(),
        };
        let why = |reason: &DeliveryFailure| match reason {
            DeliveryFailure::Refused => "their agent refused",
            DeliveryFailure::BondEnded => "the bond ended",
            DeliveryFailure::OutboxFull => "too much waits for them",
        };
        let message = match event {
            Event::Undelivered { peer, ids, reason } => {
                format!(
                    "{} of your messages did not reach {}: {}",
                    ids.len(),
                    who(peer),
                    why(reason)
                )
            }
            Event::AgreementUndelivered { peer, reason, .. } => {
                format!("a step of an agreement did not reach {}: {}", who(peer), why(reason))
            }
            Event::CommitmentConflict { peer } => format!(
                "{} has shown a second recovery phrase, so someone else may have their key; \
                 ask them by voice, and pair again to settle it",
                who(peer)
            ),
            Event::OutboxOverflowed { peer } => {
                format!("the outbox for {} was full, so something was not sent", who(peer))
            }
            Event::Refused { peer, error } => {
                format!("something that {} sent was refused ({error})", who(peer))
            }
            Event::Gap { peer, count } => format!("{count} messages from {} were lost", who(peer)),
            Event::Forked { peer, .. } => {
                format!(
                    "a store went back to an older state, so messages with {} may repeat",
                    who(peer)
                )
            }
            Event::BondEnded { peer, by_peer: true } => format!("{} ended the bond", who(peer)),
            Event::Silent { peer, since, .. } => {
                format!("{} has not answered since {}; still trying", who(peer), date(*since))
            }
            Event::PeerOutdated { peer } => format!("ask {} to upgrade Handfast", who(peer)),
            Event::Replaced { peer } => format!(
                "{} knows a newer host of yours, and refuses this one; if you moved, stop using it, and otherwise renew",
                who(peer)
            ),
            Event::PairingFailed { .. } => "a pairing failed".into(),
            Event::Restored => "the agent was restored, and has forgotten what came later".into(),
            Event::TaskChanged { status }
                if status.fault == Some(ErrorCode::NOT_OFFERED) && !status.is_final =>
            {
                format!(
                    "a task waits, since its worker does not offer that capability yet: {}",
                    status.id
                )
            }
            _ => return None,
        };
        Some(EventWarning { event: event.clone(), message })
    }
}
