//! Saying again what a contact may have missed about grants and tasks.

use super::Delegation;
use super::messages::{Message, Order, post};
use super::requester::remind;
use crate::crypto::Digest;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::time::Timestamp;

impl Delegation {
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
