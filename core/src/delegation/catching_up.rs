//! Saying again what a contact may have missed about grants and tasks.

use super::Delegation;
use super::messages::{Message, Order, post};
use super::requester::remind;
use super::worker::report;
use crate::crypto::Digest;
use crate::grant::GrantState;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::TaskState;
use crate::time::{CLOCK_SLACK, Timestamp};

impl Delegation {
    /// A clock that was ahead may have ended these here alone. Or it is now behind, so they stay
    /// as they are, and only the other side is told. Their own clock goes back, so that is once.
    pub(super) fn tell_what_ended_early(&mut self, lower: &mut LowerLayers<'_>) {
        let (own, now) = (lower.engine.root(), lower.engine.now);
        for mut record in self.grants_where(&|it| {
            matches!(it.status.state, GrantState::Ended | GrantState::Revoked)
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

    /// Only a clock that was ahead gives up on an outcome before the task's deadline.
    pub(super) fn undo_early_time_outs(&mut self, lower: &mut LowerLayers<'_>) {
        let now = lower.engine.now;
        for mut task in self.unsettled_tasks(&|it| {
            it.detail.caution.has_timed_out && it.lacks_outcome() && now < it.terms.deadline
        }) {
            task.detail.caution.has_timed_out = false;
            remind(lower, &task, Order::ReadBack);
            self.keep_task(lower, task.becomes(TaskState::Unknown, None));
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
        for task in self.tasks.unsettled().filter(|it| it.peer(own) == peer) {
            match (task.status.worker == peer, task.status.state) {
                (true, TaskState::AwaitingGrant | TaskState::Refused) => {}
                (true, _) => remind(lower, task, Order::ReadBack),
                (false, TaskState::Unknown) => report(lower, task),
                (false, _) => {}
            }
        }
    }
}
