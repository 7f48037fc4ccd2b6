//! Verifying grants and requests offline, against one principal's publication.

use std::fmt;
use std::sync::Arc;

use super::links::SKEW;
use super::publication::Accepted;
use super::replay::ReplayCache;
use super::{
    CheckedGrant, Grant, HttpRequest, ProofId, PublishedKey, RequestProof, verify_request,
};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::locator::check_path;
use crate::text::trimmed;
use crate::time::Timestamp;
use crate::wire::codec;

const MAX_KNOWN: usize = 1024;

/// Checks one principal's grants with no network and no store.
///
/// It refuses everything once its revocation list is past its age limit, so
/// [update](Self::update) it before then. It remembers proofs in memory only: each copy of a
/// verifier accepts a proof once. Replicas that need more share an agent's store.
pub struct GrantVerifier {
    publication: Accepted,
    known: KnownGrants,
    replays: ReplayCache,
}

/// Who made an authorised request. Take the identity from here, never from the request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caller {
    /// The proof, which is now spent.
    pub proof: ProofId,
    /// The caller is this grant's holder, acting for its principal.
    pub grant: Grant,
}

codec!(Caller { proof, grant });

impl GrantVerifier {
    /// A verifier for the grants of `principal`, given the key set and revocation list that their
    /// host published.
    pub fn new(
        now: Timestamp,
        principal: RootId,
        key_set: &str,
        revocations: &str,
    ) -> Result<Self> {
        let publication = Accepted::read(principal, key_set, revocations)?;
        publication.check_fresh(now)?;
        // An earlier process may have accepted any proof from before this second.
        let replays = ReplayCache::above(now + SKEW);
        Ok(Self { publication, known: KnownGrants::default(), replays })
    }

    /// Takes a later publication. An earlier one, or one from a superseded leaf, is refused.
    pub fn update(&mut self, now: Timestamp, key_set: &str, revocations: &str) -> Result<()> {
        let publication = Accepted::read(self.publication.leaf.root, key_set, revocations)?;
        publication.check_fresh(now)?;
        publication.check_follows(&self.publication)?;
        if publication.keys != self.publication.keys {
            self.known = KnownGrants::default();
        }
        self.publication = publication;
        Ok(())
    }

    /// Checks every link of a grant. An error's `position` names the link at fault.
    ///
    /// Anyone can copy a grant, so to decide a request use [`authorize`](Self::authorize).
    pub fn verify(&mut self, now: Timestamp, grant: &str) -> Result<Grant> {
        self.live(now, grant).map(|links| links.grant.clone())
    }

    /// Decides whether `request` may use `capability` on `resource`, and spends its proof.
    pub fn authorize(
        &mut self,
        now: Timestamp,
        request: &HttpRequest,
        capability: &str,
        resource: &str,
    ) -> Result<Caller> {
        let (proof, grant) = presented(now, request, resource)?;
        let caller = Caller::new(&proof, &self.live(now, &grant)?.grant, capability, resource)?;
        while self.replays.forget_one(now).is_some() {}
        if super::is_floor_wrong(self.replays.floor, now) {
            self.replays.floor = now + SKEW;
        }
        let first_link = caller.grant.links.first().map(Digest::half).unwrap_or_default();
        let seen = self.replays.admit(&proof, &first_link, &caller.grant)?;
        ensure(caller.grant.scope.uses.is_none(), ErrorCode::USES_NOT_COUNTED)?;
        self.replays.remember(seen);
        Ok(caller)
    }

    fn live(&mut self, now: Timestamp, grant: &str) -> Result<Arc<CheckedGrant>> {
        let publication = &self.publication;
        publication.check_fresh(now)?;
        let links = self.known.verify(grant, publication.leaf.root, &publication.keys)?;
        links.check_live(now, &|link| publication.revokes(link)).map(|()| links)
    }
}

impl fmt::Debug for GrantVerifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GrantVerifier({})", self.publication.leaf.root)
    }
}

/// The proof of a request for `resource`, and the grant that must come with it.
pub(crate) fn presented(
    now: Timestamp,
    request: &HttpRequest,
    resource: &str,
) -> Result<(RequestProof, String)> {
    check_path(resource)?;
    let mut proof = verify_request(now, request)?;
    let grant = proof.grant.take().ok_or(ErrorCode::PROOF_REQUIRED)?;
    Ok((proof, grant.into_string()))
}

impl Caller {
    pub(crate) fn new(
        proof: &RequestProof,
        grant: &Grant,
        capability: &str,
        resource: &str,
    ) -> Result<Self> {
        ensure(proof.key == grant.holder, ErrorCode::WRONG_HOLDER)?;
        grant.scope.require(capability, resource)?;
        Ok(Self { proof: proof.id, grant: grant.clone() })
    }
}

/// Grants whose signatures were checked, sorted by their text. Drop it when the keys change.
#[derive(Default)]
pub(crate) struct KnownGrants(Vec<(String, Arc<CheckedGrant>)>);

impl KnownGrants {
    pub fn verify(
        &mut self,
        grant: &str,
        principal: RootId,
        keys: &[PublishedKey],
    ) -> Result<Arc<CheckedGrant>> {
        let grant = trimmed(grant);
        let place = self.0.partition_point(|(text, _)| text.as_str() < grant);
        if let Some((_, links)) = self.0.get(place).filter(|(text, _)| text == grant) {
            return Ok(links.clone());
        }
        let links = Arc::new(CheckedGrant::verify(grant, principal, keys)?);
        if self.0.len() == MAX_KNOWN {
            self.0.clear();
        }
        self.0.insert(place.min(self.0.len()), (grant.into(), links.clone()));
        Ok(links)
    }
}
