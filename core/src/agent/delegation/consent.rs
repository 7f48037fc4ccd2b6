//! Calls that decide when the person is asked: standing permissions, and acting under a grant.

use crate::agent::Agent;
use crate::error::Result;
use crate::gate::ItemId;
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::task::{Side, StandingPermission};
use crate::time::Timestamp;

impl Agent {
    /// Asks the person to let some of a contact's tasks start here without being asked. Once
    /// approved, it replaces that contact's earlier permission. It does not speak for the contact's
    /// person, who approves each task or gives a requester's permission.
    pub fn give_standing_permission(
        &mut self,
        now: Timestamp,
        permission: &StandingPermission,
    ) -> Result<ItemId> {
        self.call_delegation(now, |it, lower| it.give_permission(lower, Side::Worker, permission))
    }

    /// Ends a contact's standing permission. Tasks that have not started then need consent.
    pub fn revoke_standing_permission(&mut self, now: Timestamp, peer: RootId) -> Result<()> {
        self.call_delegation(now, |it, lower| {
            it.revoke_permission(lower.engine, Side::Worker, peer)
        })
    }

    /// The standing permissions that the person gave, one for each contact at most.
    pub fn standing_permissions(&self) -> Vec<StandingPermission> {
        self.delegation.permissions(Side::Worker)
    }

    /// Asks the person to let this agent order some tasks from a contact without being asked. Once
    /// approved, it replaces the earlier one for that contact.
    ///
    /// It counts where the contact's standing permission covers the task too. If the contact's
    /// person is asked instead, both people sign.
    pub fn give_requester_permission(
        &mut self,
        now: Timestamp,
        permission: &StandingPermission,
    ) -> Result<ItemId> {
        self.call_delegation(now, |it, lower| {
            it.give_permission(lower, Side::Requester, permission)
        })
    }

    /// Ends the requester's permission for a contact. The person is then asked about each task that
    /// is not confirmed yet.
    pub fn revoke_requester_permission(&mut self, now: Timestamp, peer: RootId) -> Result<()> {
        self.call_delegation(now, |it, lower| {
            it.revoke_permission(lower.engine, Side::Requester, peer)
        })
    }

    /// The requester's permissions that the person gave, one for each contact at most.
    pub fn requester_permissions(&self) -> Vec<StandingPermission> {
        self.delegation.permissions(Side::Requester)
    }

    /// Limits this agent to what one grant allows, until the person lifts the limit. The agent must
    /// have issued that grant to itself.
    ///
    /// It can then take part in consent only while the grant is live and allows `approve` on the
    /// resource `consent`. Revoking the grant withdraws the approvals given meanwhile.
    pub fn act_under_grant(&mut self, now: Timestamp, id: GrantId) -> Result<()> {
        self.call_delegation(now, |it, lower| it.act_under_grant(lower, id))
    }

    /// Asks the person to lift the limit that `act_under_grant` set.
    pub fn leave_grant(&mut self, now: Timestamp) -> Result<ItemId> {
        self.call_delegation(now, |it, lower| it.leave_grant(lower.engine))
    }

    /// The grant that this agent acts under, if any.
    pub fn acting_under(&self) -> Option<GrantId> {
        self.delegation.acting_under()
    }
}
