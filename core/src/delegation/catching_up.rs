//! Saying again what a contact may have missed about grants and tasks.

use super::Delegation;
use super::messages::{Message, Order, post};
use super::requester::remind;
use crate::crypto::Digest;
use crate::grant::GrantState;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::time::{CLOCK_SLACK, Timestamp};

impl Delegation {
    /// A clock that was ahead may have ended these here alone. Or it is now behind, so they stay
    /// as they are, and only the other side is told. Their own clock goes back, so that is once.
    pub(super) fn tell_what_ended_early(&mut self, lower: &mut LowerLayers<'_>) {
        let (own, now) = (lower.engine.root(), lower.engine.now);
        for mut record in self.grants_where(&|it| {
            it.status.state == GrantState::Ended
                && it.status.ends_at > now + CLOCK_SLACK
                && it.status.ends_at <= it.clock
        }) {
            if let Some(peer) = record.peer(own) {
                post(lower, peer, &Message::Revoke { id: record.status.id });
                record.clock = now;
                self.keep_grant(lower, record);
            }
        }
    }

    pub(super) fn catch_up(&self, lower: &mut LowerLayers<'_>, peer: RootId) {
        let (own, now) = (lower.engine.root(), lower.engine.now);
        for record in self.grants.values() {
            let (id, ends_at) = (record.status.id, record.status.ends_at);
            if record.peer(own) != Some(peer) || ends_at <= now {
                continue;
            }
            let message = match record.status.grant.clone() {
                Some(grant) if record.status.principal == own => {
                    Message::Grant { nonce: record.nonce, ends_at, grant }
                }
                // No text has this name, so the issuer answers with the current one, or that it has none.
                Some(_) => Message::Refresh { id, link: Digest::of(&[]) },
                None if record.status.expires_at != Timestamp::default() => Message::Revoke { id },
                None => continue,
            };
            post(lower, peer, &message);
        }
        for task in self.tasks.all().filter(|it| it.status.worker == peer) {
            if task.is_under_way() {
                remind(lower, task, Order::ReadBack);
            }
        }
    }
}
