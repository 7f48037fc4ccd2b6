//! A person's leave for some tasks to start without that person being asked.

use super::{Isolation, TaskTerms};
use crate::grant::{Amounts, GrantScope, scope_names};
use crate::identity::RootId;
use crate::time::Timestamp;
use crate::wire::codec;

/// The tasks with one contact that a person allows in advance, as their worker or as their
/// requester. Each still needs a live grant, and the other person's leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingPermission {
    /// The other party to the tasks.
    pub peer: RootId,
    /// The capabilities that they may use.
    pub capabilities: Vec<String>,
    /// The resources that they may use.
    pub resources: Vec<String>,
    /// Where they may use the worker's credentials.
    pub upstreams: Vec<String>,
    /// The most that each may spend. The grant limits the total.
    pub budget: Amounts,
    /// The least isolation that they must ask for.
    pub isolation: Isolation,
    /// When they must have ended: at most 90 days ahead.
    pub until: Timestamp,
}

codec!(StandingPermission { peer, capabilities, resources, upstreams, budget, isolation, until });

/// The part that the person who gives a permission has in its tasks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Worker,
    Requester,
}

codec!(enum Side { 0 => Worker, 1 => Requester });

/// A permission as it is stored.
#[derive(Clone)]
pub(crate) struct Standing {
    pub permission: StandingPermission,
    pub side: Side,
}

codec!(Standing { permission } trailing { side: Side });

impl Standing {
    /// What its record is stored under.
    pub fn name(&self) -> Vec<u8> {
        let suffix: &[u8] = if self.side == Side::Worker { b"" } else { b"requester" };
        [&self.permission.peer.as_bytes()[..], suffix].concat()
    }

    pub fn is_for(&self, side: Side, peer: RootId) -> bool {
        (self.side, self.permission.peer) == (side, peer)
    }
}

impl StandingPermission {
    pub(crate) fn scope(&self) -> GrantScope {
        let (capabilities, resources) =
            (scope_names(&self.capabilities), scope_names(&self.resources));
        GrantScope { capabilities, resources, budget: self.budget, uses: None }
    }

    pub(crate) fn covers(&self, terms: &TaskTerms) -> bool {
        terms.scope().beyond(&self.scope()).is_none()
            && terms
                .upstreams
                .iter()
                .all(|upstream| self.upstreams.iter().any(|own| upstream == own))
            && terms.isolation >= self.isolation
            && terms.deadline <= self.until
    }
}
