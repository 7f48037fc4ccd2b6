//! What an agent is told of a grant that it issues, and what it reports of one.

use std::time::Duration;

use super::{Amounts, GrantScope};
use crate::crypto::PublicKey;
use crate::id::id;
use crate::identity::RootId;
use crate::time::{DAY, HOUR, Timestamp};
use crate::wire::codec;

id! {
    /// Names a grant through all its refreshes, on both sides.
    GrantId, 16
}

/// A grant for the person to approve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrantOffer {
    /// Who may use it.
    pub holder: GrantHolder,
    /// What it allows. Its budget and its uses run on through refreshes.
    pub scope: GrantScope,
    /// How long it lasts before it must be refreshed: an hour by default and at most.
    pub lifetime: Duration,
    /// How long it can be refreshed with no new approval: a day by default, 90 days at most.
    pub refreshable_for: Duration,
    /// How many times in a row it may be passed on to another key: never by default, 7 at most.
    pub passes: u64,
}

/// Whose key a grant is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrantHolder {
    /// This agent's own leaf.
    ThisAgent,
    /// The current leaf of a contact's agent, which is sent the grant.
    Contact {
        /// The contact.
        peer: RootId,
    },
    /// Any other key, such as a tool's. The host hands the grant over.
    Key {
        /// The key.
        key: PublicKey,
    },
}

codec!(enum GrantHolder { 0 => ThisAgent, 1 => Contact { peer }, 2 => Key { key } });

/// A grant that this agent issued or holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GrantStatus {
    /// Its name.
    pub id: GrantId,
    /// Who issued it.
    pub principal: RootId,
    /// Who may use it.
    pub holder: GrantHolder,
    /// How it stands.
    pub state: GrantState,
    /// What it allows.
    pub scope: GrantScope,
    /// Its current text, while it is live.
    pub grant: Option<String>,
    /// When that text needs a refresh.
    pub expires_at: Timestamp,
    /// When it can no longer be refreshed.
    pub ends_at: Timestamp,
    /// How often it was used. Only the issuer knows.
    pub uses: Option<u64>,
    /// What its tasks have spent or still reserve of each limited amount. Only the issuer knows.
    pub spent: Amounts,
}

codec!(GrantStatus {
    id,
    principal,
    holder,
    state,
    scope,
    grant,
    expires_at,
    ends_at,
    uses,
    spent
});

/// A grant's state. Once it is declined, revoked or ended, it never works again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GrantState {
    /// It waits for the person's approval.
    AwaitingApproval,
    /// The person declined it, or did not answer.
    Declined,
    /// It can be used, or refreshed and then used.
    Live,
    /// One side revoked it.
    Revoked,
    /// The time for which it was approved has passed.
    Ended,
}

codec!(enum GrantState { 0 => AwaitingApproval, 1 => Declined, 2 => Live, 3 => Revoked, 4 => Ended });

impl Default for GrantOffer {
    fn default() -> Self {
        let scope = GrantScope::default();
        Self {
            holder: GrantHolder::ThisAgent,
            scope,
            lifetime: HOUR,
            refreshable_for: DAY,
            passes: 0,
        }
    }
}
