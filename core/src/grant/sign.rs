//! Making links. Each is read back before it is returned, so no signer makes what a reader refuses.

use std::time::Duration;

use super::links::{Confirmation, FIRST_LINK, LATER_LINK};
use super::{Amounts, CheckedGrant, Grant, GrantScope};
use crate::crypto::{PublicKey, Purpose, Random, Seed, SigningKey};
use crate::document::jws::Unsigned;
use crate::document::{Jwk, Object};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::text::{UntrustedText, trimmed};
use crate::time::{HOUR, Timestamp};

/// The limits of a new link. Whatever is left out is inherited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Narrowing {
    /// Some of the parent's capabilities.
    pub capabilities: Option<Vec<String>>,
    /// Paths that the parent's resources cover.
    pub resources: Option<Vec<String>>,
    /// Lower limits on spending.
    pub budget: Amounts,
    /// A lower count of uses.
    pub uses: Option<u64>,
    /// How long it lasts from now, which must end no later than the parent.
    pub lifetime: Option<Duration>,
}

/// Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.
///
/// `key` is the host's leaf key, or another key of its [publication](super::sign_publication). No
/// person is asked, and the grant can be passed on seven times.
pub fn issue_grant(
    now: Timestamp,
    seed: Seed,
    key: &SigningKey,
    principal: RootId,
    holder: PublicKey,
    scope: &GrantScope,
    lifetime: Duration,
) -> Result<String> {
    let id = Random::new(seed, &[]).draw(Purpose::Document);
    first_link(now, id, key, principal, holder, (scope, None), lifetime)
}

/// Passes part of `grant` on to `holder`, offline. `key` is that of the present holder.
pub fn attenuate_grant(
    now: Timestamp,
    seed: Seed,
    key: &SigningKey,
    grant: &str,
    holder: PublicKey,
    narrowing: &Narrowing,
) -> Result<String> {
    let id = Random::new(seed, &[]).draw(Purpose::Document);
    later_link(now, id, key, grant, holder, narrowing).map(|(text, _)| text)
}

pub(crate) fn later_link(
    now: Timestamp,
    id: [u8; 16],
    key: &SigningKey,
    grant: &str,
    holder: PublicKey,
    narrowing: &Narrowing,
) -> Result<(String, Grant)> {
    let grant = trimmed(grant);
    let parent = CheckedGrant::read(grant)?.grant;
    if parent.expires_at <= now {
        return Err(Error::from(ErrorCode::GRANT_EXPIRED).at(parent.links.len()));
    }
    ensure(key.public_key() == parent.holder, ErrorCode::WRONG_HOLDER)?;

    let rest = Duration::from_secs(parent.expires_at.as_secs() - now.as_secs()).min(HOUR);
    let claims =
        narrowing.claims(now, id, parent.principal, holder, narrowing.lifetime.unwrap_or(rest));
    let link =
        Unsigned::new(LATER_LINK, &claims.optional("parent", parent.links.last()))?.sign(key);
    readable(format!("{grant}~{link}"))
}

pub(crate) fn first_link(
    now: Timestamp,
    id: [u8; 16],
    key: &SigningKey,
    principal: RootId,
    holder: PublicKey,
    (scope, passes): (&GrantScope, Option<u64>),
    lifetime: Duration,
) -> Result<String> {
    let GrantScope { capabilities, resources, budget, uses } = scope.clone();
    let [capabilities, resources] = [capabilities, resources]
        .map(|names| Some(names.into_iter().map(UntrustedText::into_string).collect()));
    let limits = Narrowing { capabilities, resources, budget, uses, lifetime: None };
    let header = Object::new().with("kid", &Jwk(key.public_key()).thumbprint());
    let claims =
        limits.claims(now, id, principal, holder, lifetime).optional("passes", passes.as_ref());
    readable(Unsigned::with_header(FIRST_LINK, header, &claims)?.sign(key)).map(|(text, _)| text)
}

fn readable(text: String) -> Result<(String, Grant)> {
    CheckedGrant::read(&text).map(|read| (text, read.grant))
}

impl Narrowing {
    pub(super) fn applied_to(&self, parent: &GrantScope) -> GrantScope {
        let names = |own: &Option<Vec<String>>, inherited: &Vec<UntrustedText>| {
            own.as_deref().map_or_else(|| inherited.clone(), super::scope_names)
        };
        GrantScope {
            capabilities: names(&self.capabilities, &parent.capabilities),
            resources: names(&self.resources, &parent.resources),
            budget: self.budget.merge(&parent.budget, Option::or),
            uses: self.uses.or(parent.uses),
        }
    }

    fn claims(
        &self,
        now: Timestamp,
        id: [u8; 16],
        principal: RootId,
        holder: PublicKey,
        lifetime: Duration,
    ) -> Object {
        dated(now, lifetime)
            .with("jti", &id)
            .with("sub", &principal)
            .with("cnf", &Confirmation { jwk: Jwk(holder) })
            .optional("capabilities", self.capabilities.as_ref())
            .optional("resources", self.resources.as_ref())
            .optional("budget", (self.budget != Amounts::default()).then_some(&self.budget))
            .optional("uses", self.uses.as_ref())
    }
}

/// The claims `iat` and `exp`.
pub(super) fn dated(now: Timestamp, lifetime: Duration) -> Object {
    let end = now.as_secs().saturating_add(lifetime.as_secs());
    Object::new().with("iat", &now.as_secs()).with("exp", &end)
}
