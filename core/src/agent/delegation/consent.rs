//! Calls that decide when the person is asked: standing permissions, and acting under a grant.

use crate::agent::Agent;
use crate::error::Result;
use crate::gate::ItemId;
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::task::StandingPermission;
use crate::time::Timestamp;

impl Agent {
    /// Asks the person to let some of a contact's tasks start with nobody being asked. Once
    /// approved, it replaces that contact's earlier permission.
    pub fn give_standing_permission(
        &mut self,
        now: Timestamp,
        permission: &StandingPermission,
    ) -> Result<ItemId> {
        self.call_delegation(now, |it, lower| it.give_standing_permission(lower, permission))
    }

    /// Ends a contact's standing permission. Tasks that have not started then need consent.
    pub fn revoke_standing_permission(&mut self, now: Timestamp, peer: RootId) -> Result<()> {
        self.call_delegation(now, |it, lower| it.revoke_standing_permission(lower.engine, peer))
    }

    /// The standing permissions that the person gave, one for each contact at most.
    pub fn standing_permissions(&self) -> Vec<StandingPermission> {
        self.delegation.standing_permissions()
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
