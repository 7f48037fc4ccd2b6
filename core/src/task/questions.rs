//! The gate's questions about delegation.

use super::{Side, Standing};
use crate::document::{Object, ToField};
use crate::error::Result;
use crate::grant::{Amounts, GrantHolder, GrantId, GrantScope, GrantStatus};
use crate::wallet::Question;

pub(crate) fn grant(status: &GrantStatus, passes: u64) -> Result<Question> {
    let holder = match status.holder {
        GrantHolder::ThisAgent => "this agent".into(),
        GrantHolder::Contact { peer } => peer.to_string(),
        GrantHolder::Key { key } => format!("key {key}"),
    };
    let details =
        describe(&status.scope)?.with("holder", &holder).with("uses", &limit(status.scope.uses));
    let details = details.optional("passes", (passes > 0).then_some(&passes));
    Question::action("grant", &details.with("until", &status.ends_at))
}

pub(crate) fn standing_permission(Standing { permission, side }: &Standing) -> Result<Question> {
    let details = describe(&permission.scope())?
        .with("peer", &permission.peer)
        .with("upstreams", &permission.upstreams)
        .with("isolation", &permission.isolation)
        .with("until", &permission.until);
    let action = match side {
        Side::Worker => "standing_permission",
        Side::Requester => "requester_permission",
    };
    Question::action(action, &details)
}

pub(crate) fn leave(grant: GrantId) -> Result<Question> {
    Question::action("leave_grant", &Object::new().with("grant", &grant.to_string()))
}

fn describe(scope: &GrantScope) -> Result<Object> {
    // The person is not asked about a number that could not be signed.
    scope.to_field()?;
    let [tokens, cost, duration] = Amounts::each(&scope.budget).map(limit);
    let budget = format!("tokens {tokens}, cost {cost}, milliseconds {duration}");
    Ok(Object::new()
        .with("capabilities", &scope.capabilities)
        .with("resources", &scope.resources)
        .with("budget", &budget))
}

fn limit(amount: Option<u64>) -> String {
    amount.map_or("unlimited".into(), |amount| amount.to_string())
}
