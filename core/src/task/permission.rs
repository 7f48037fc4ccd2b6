//! A person's leave for some of a contact's tasks to start without anyone being asked.

use super::{Isolation, TaskTerms};
use crate::grant::{Amounts, GrantScope, scope_names};
use crate::identity::RootId;
use crate::time::Timestamp;
use crate::wire::codec;

/// The tasks that one contact may start with no consent. Each still needs a live grant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingPermission {
    /// Whose tasks.
    pub peer: RootId,
    /// The capabilities that they may use.
    pub capabilities: Vec<String>,
    /// The resources that they may use.
    pub resources: Vec<String>,
    /// Where they may use this side's credentials.
    pub upstreams: Vec<String>,
    /// The most that each may spend. The grant limits the total.
    pub budget: Amounts,
    /// The least isolation that they must ask for.
    pub isolation: Isolation,
    /// When they must have ended: at most 90 days ahead.
    pub until: Timestamp,
}

codec!(StandingPermission { peer, capabilities, resources, upstreams, budget, isolation, until });

impl StandingPermission {
    pub(crate) fn scope(&self) -> GrantScope {
        let (capabilities, resources) =
            (scope_names(&self.capabilities), scope_names(&self.resources));
        GrantScope { capabilities, resources, budget: self.budget, uses: None }
    }

    pub(crate) fn covers(&self, requester: RootId, terms: &TaskTerms) -> bool {
        requester == self.peer
            && terms.scope().beyond(&self.scope()).is_none()
            && terms
                .upstreams
                .iter()
                .all(|upstream| self.upstreams.iter().any(|own| upstream == own))
            && terms.isolation >= self.isolation
            && terms.deadline <= self.until
    }
}
