//! Reading a grant: every link's signature, and that each only narrows the one before.

use std::time::Duration;

use super::{Amounts, GrantScope, Narrowing, PublishedKey, scope_names};
use crate::crypto::{Digest, PublicKey};
use crate::document::jws::Unverified;
use crate::document::{Fields, Jwk, record_field};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::RootId;
use crate::time::{HOUR, MINUTE, Timestamp};
use crate::wire::codec;

pub(super) const FIRST_LINK: &str = "handfast-grant+jws";
pub(super) const LATER_LINK: &str = "handfast-subgrant+jws";
pub(super) const MAX_GRANT: usize = 16_384;
const MAX_LINKS: usize = 8;
pub(crate) const MAX_PASSES: u64 = MAX_LINKS as u64 - 1;

/// How far ahead of ours a signer's clock may be.
pub(crate) const SKEW: Duration = MINUTE;

/// What a verified grant allows. Anyone can copy a grant, so only a request proof shows that its
/// holder is the one presenting it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    /// The person whose authority it carries.
    pub principal: RootId,
    /// The only key that can use it.
    pub holder: PublicKey,
    /// What its last link allows, with all that this inherits.
    pub scope: GrantScope,
    /// When it expires. It is no longer valid at this moment.
    pub expires_at: Timestamp,
    /// The hashes of its links, first to last. The issuer signs the first link, and each holder who
    /// passes the grant on adds one. Revoking a link revokes every grant that contains it.
    pub links: Vec<Digest>,
}

codec!(Grant { principal, holder, scope, expires_at, links });

impl Grant {
    /// The names of its first link and its last.
    pub(crate) fn ends(&self) -> Result<(Digest, Digest)> {
        let ends = self.links.first().copied().zip(self.links.last().copied());
        Ok(ends.ok_or(ErrorCode::INTERNAL)?)
    }
}

/// A grant that has passed every check that needs no clock and no state.
pub(crate) struct CheckedGrant {
    pub grant: Grant,
    /// The key that signed the first link, unless that was not checked.
    pub signer: Option<PublishedKey>,
    pub links: Vec<GrantLink>,
    /// How many links may follow the first.
    passes: u64,
}

/// One link's dates and limits, with what it inherits.
pub(crate) struct GrantLink {
    pub name: Digest,
    pub issued_at: Timestamp,
    pub expires_at: Timestamp,
    pub budget: Amounts,
    pub uses: Option<u64>,
}

/// The `cnf` claim of RFC 7800.
pub(super) struct Confirmation {
    pub jwk: Jwk,
}

record_field!(Confirmation { jwk });

impl CheckedGrant {
    /// Reads a grant from `principal`, whose first link one of `keys` signed.
    pub fn verify(grant: &str, principal: RootId, keys: &[PublishedKey]) -> Result<Self> {
        Self::walk(grant, Some((principal, keys)))
    }

    /// Reads a grant as its holder does, who has no key set and takes the first link on trust.
    pub fn read(grant: &str) -> Result<Self> {
        Self::walk(grant, None)
    }

    /// Checks the signing key's retirement, and each link against the clock and `is_revoked`.
    pub fn check_live(&self, now: Timestamp, is_revoked: &dyn Fn(&Digest) -> bool) -> Result<()> {
        if self.signer.is_some_and(|key| key.is_retired(now)) {
            return Err(crate::error::Error::from(ErrorCode::KEY_RETIRED).at(1));
        }
        self.links.iter().zip(1..).try_for_each(|(link, position)| {
            ensure(!is_revoked(&link.name), ErrorCode::GRANT_REVOKED)
                .and(ensure(link.issued_at <= now + SKEW, ErrorCode::GRANT_NOT_YET_VALID))
                .and(ensure(now < link.expires_at, ErrorCode::GRANT_EXPIRED))
                .map_err(|error| error.at(position))
        })
    }

    fn walk(grant: &str, issuer: Option<(RootId, &[PublishedKey])>) -> Result<Self> {
        within(grant.len(), MAX_GRANT)?;
        if grant.split('~').count() > MAX_LINKS {
            return Err(ErrorCode::GRANT_TOO_DEEP.over(MAX_LINKS));
        }
        let mut texts = grant.split('~');
        let first = texts.next().unwrap_or_default();
        let mut links = Self::first(first, issuer).map_err(|error| error.at(1))?;
        for (text, position) in texts.zip(2..) {
            links.extend(text).map_err(|error| error.at(position))?;
        }
        Ok(links)
    }

    fn first(text: &str, issuer: Option<(RootId, &[PublishedKey])>) -> Result<Self> {
        let mut jws = Unverified::parse(text, &[FIRST_LINK])?;
        let kid: String = jws.header.get("kid")?;
        let claims = Claims::take(&mut jws.claims)?;
        let passes = jws.claims.optional("passes")?.unwrap_or(MAX_PASSES);
        let Narrowing {
            capabilities: Some(capabilities),
            resources: Some(resources),
            budget,
            uses,
            ..
        } = claims.limits.clone()
        else {
            return Err(ErrorCode::MALFORMED
                .because("a grant's first link must list capabilities and resources"));
        };
        let mut signer = None;
        if let Some((principal, keys)) = issuer {
            let key = keys.iter().find(|key| Jwk(key.key).thumbprint() == kid);
            jws.verify(&signer.insert(*key.ok_or(ErrorCode::UNKNOWN_KEY)?).key)?;
            ensure(claims.principal == principal, ErrorCode::WRONG_PRINCIPAL)?;
        } else {
            jws.header.finish().and(jws.claims.finish())?;
        }
        let Claims { principal, holder, expires_at, .. } = claims;
        let scope = GrantScope {
            capabilities: scope_names(&capabilities),
            resources: scope_names(&resources),
            budget,
            uses,
        };
        let grant =
            Grant { principal, holder, scope: scope.clone(), expires_at, links: Vec::new() };
        let mut links = Self { grant, signer, links: Vec::new(), passes };
        links.push(text, &claims, scope).map(|()| links)
    }

    fn extend(&mut self, text: &str) -> Result<()> {
        let mut jws = Unverified::parse(text, &[LATER_LINK])?;
        let claims = Claims::take(&mut jws.claims)?;
        let parent: Digest = jws.claims.get("parent")?;
        jws.verify(&self.grant.holder)?;
        ensure(claims.principal == self.grant.principal, ErrorCode::WRONG_PRINCIPAL)?;
        ensure(self.grant.links.last() == Some(&parent), ErrorCode::WRONG_PARENT)?;
        ensure(self.links.len() as u64 <= self.passes, ErrorCode::GRANT_TOO_DEEP)?;
        self.push(text, &claims, claims.limits.applied_to(&self.grant.scope))
    }

    fn push(&mut self, text: &str, claims: &Claims, scope: GrantScope) -> Result<()> {
        let &Claims { holder, issued_at, expires_at, .. } = claims;
        scope.check_form()?;
        check_lifetime(issued_at, expires_at)?;
        let later = (expires_at > self.grant.expires_at).then_some("exp");
        if let Some(member) = scope.beyond(&self.grant.scope).or(later) {
            return Err(ErrorCode::GRANT_WIDENED.because(member));
        }
        let name = Digest::of(text.as_bytes());
        self.links.push(GrantLink {
            name,
            issued_at,
            expires_at,
            budget: scope.budget,
            uses: scope.uses,
        });
        self.grant.links.push(name);
        (self.grant.holder, self.grant.scope, self.grant.expires_at) = (holder, scope, expires_at);
        Ok(())
    }
}

/// What both kinds of link claim.
struct Claims {
    principal: RootId,
    holder: PublicKey,
    issued_at: Timestamp,
    expires_at: Timestamp,
    limits: Narrowing,
}

impl Claims {
    fn take(claims: &mut Fields) -> Result<Self> {
        // The id only makes each link's name unique.
        claims.get::<[u8; 16]>("jti")?;
        Ok(Self {
            principal: claims.get("sub")?,
            holder: claims.get::<Confirmation>("cnf")?.jwk.0,
            issued_at: Timestamp::from_secs(claims.get("iat")?),
            expires_at: Timestamp::from_secs(claims.get("exp")?),
            limits: Narrowing {
                capabilities: claims.optional("capabilities")?,
                resources: claims.optional("resources")?,
                budget: claims.optional::<Amounts>("budget")?.unwrap_or_default(),
                uses: claims.optional("uses")?,
                lifetime: None,
            },
        })
    }
}

pub(crate) fn check_lifetime(issued_at: Timestamp, expires_at: Timestamp) -> Result<()> {
    ensure(issued_at < expires_at && expires_at <= issued_at + HOUR, ErrorCode::GRANT_LIFETIME)
}
