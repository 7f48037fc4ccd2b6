//! What a principal's host publishes for verifiers: its signing keys, and the links it has revoked.

use std::time::Duration;

use super::links::{SKEW, check_lifetime};
use super::sign::dated;
use crate::consent::{RecentChains, host};
use crate::crypto::{Digest, PublicKey, SigningKey};
use crate::document::jws::{Unsigned, Unverified};
use crate::document::{Fields, FromField, Jwk, Object, ToField};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, Pin, RootId, Succession};
use crate::text::trimmed;
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

const KEY_SET: &str = "handfast-keys+jws";
const REVOCATIONS: &str = "handfast-revocations+jws";
pub(crate) const MAX_KEYS: usize = 8;
const MAX_REVOKED: usize = 8192;

/// What to publish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The 1 to 8 keys that sign grants. Usually the first is the leaf's.
    pub keys: Vec<PublishedKey>,
    /// The names of the links that are revoked and have not yet expired.
    pub revoked: Vec<Digest>,
    /// Higher than that of the last publication under this leaf.
    pub sequence: u64,
    /// How long a verifier may rely on it: five minutes by default, an hour at most.
    pub max_age: Duration,
}

/// A key that signs grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublishedKey {
    /// The key.
    pub key: PublicKey,
    /// When its grants stop verifying, if it has been rotated out.
    pub retires_at: Option<Timestamp>,
}

codec!(PublishedKey { key, retires_at });

/// Three texts for a host to serve. None is secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Publication {
    /// The keys as a plain JWK Set, for stock JOSE libraries.
    pub jwks: String,
    /// The keys, signed by the leaf.
    pub key_set: String,
    /// The revoked links, signed by the leaf.
    pub revocations: String,
}

/// Signs a key set and a revocation list with the `key` of `chain`'s leaf.
pub fn sign_publication(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    listing: &Listing,
) -> Result<Publication> {
    chain.check_time(now)?;
    let jwks = Object::new().with("keys", &listing.keys);
    let key_set = host::sign(now, chain, key, KEY_SET, jwks.clone())?;
    let claims = dated(now, listing.max_age)
        .with("key_set", &Digest::of(key_set.as_bytes()))
        .with("sequence", &listing.sequence)
        .with("revoked", &listing.revoked);
    let revocations = Unsigned::new(REVOCATIONS, &claims)?.sign(key);
    Accepted::read(chain.root(), &key_set, &revocations)?;
    Ok(Publication { jwks: jwks.finish()?, key_set, revocations })
}

/// A publication that its principal's leaf signed.
pub(super) struct Accepted {
    pub leaf: Pin,
    pub keys: Vec<PublishedKey>,
    /// Sorted.
    revoked: Vec<Digest>,
    list: Digest,
    sequence: u64,
    issued_at: Timestamp,
    expires_at: Timestamp,
}

impl Accepted {
    pub fn read(principal: RootId, key_set: &str, revocations: &str) -> Result<Self> {
        let (key_set, revocations) = (trimmed(key_set), trimmed(revocations));
        let mut jws = Unverified::parse(key_set, &[KEY_SET])?;
        let keys: Vec<PublishedKey> = jws.claims.get("keys")?;
        let once =
            |one: &PublishedKey| keys.iter().filter(|other| other.key == one.key).count() == 1;
        if !(1..=MAX_KEYS).contains(&keys.len()) || !keys.iter().all(once) {
            return Err(ErrorCode::MALFORMED.because("a key set must have 1 to 8 different keys"));
        }
        let leaf = host::verify(jws, &mut RecentChains::default())?.0.pin();
        ensure(leaf.root == principal, ErrorCode::WRONG_PRINCIPAL)?;

        let mut jws = Unverified::parse(revocations, &[REVOCATIONS])?;
        let named: Digest = jws.claims.get("key_set")?;
        let sequence = jws.claims.get("sequence")?;
        let issued_at = Timestamp::from_secs(jws.claims.get("iat")?);
        let expires_at = Timestamp::from_secs(jws.claims.get("exp")?);
        let mut revoked: Vec<Digest> = jws.claims.get("revoked")?;
        if revoked.len() > MAX_REVOKED {
            return Err(ErrorCode::MALFORMED.over(MAX_REVOKED));
        }
        jws.verify(&leaf.leaf_key)?;
        ensure(named == Digest::of(key_set.as_bytes()), ErrorCode::WRONG_KEY_SET)?;
        check_lifetime(issued_at, expires_at)?;
        revoked.sort_unstable();
        let list = Digest::of(revocations.as_bytes());
        Ok(Self { leaf, keys, revoked, list, sequence, issued_at, expires_at })
    }

    pub fn check_fresh(&self, now: Timestamp) -> Result<()> {
        self.leaf.check_time(now)?;
        ensure(self.issued_at <= now + SKEW && now < self.expires_at, ErrorCode::REVOCATIONS_STALE)
    }

    /// Refuses to go back, which would forget a revocation.
    pub fn check_follows(&self, earlier: &Self) -> Result<()> {
        let follows = earlier.leaf.compare(&self.leaf)? != Succession::Same
            || self.sequence > earlier.sequence
            || self.list == earlier.list;
        ensure(follows, ErrorCode::REVOCATIONS_STALE)
    }

    pub fn revokes(&self, link: &Digest) -> bool {
        self.revoked.binary_search(link).is_ok()
    }
}

impl Default for Listing {
    fn default() -> Self {
        Self { keys: Vec::new(), revoked: Vec::new(), sequence: 0, max_age: MINUTE * 5 }
    }
}

impl PublishedKey {
    pub(crate) fn is_retired(&self, now: Timestamp) -> bool {
        self.retires_at.is_some_and(|end| end <= now)
    }
}

impl ToField for PublishedKey {
    fn to_field(&self) -> Result<String> {
        let jwk = Jwk(self.key);
        jwk.members()
            .with("alg", &"EdDSA")
            .with("use", &"sig")
            .with("kid", &jwk.thumbprint())
            .optional("exp", self.retires_at.map(Timestamp::as_secs).as_ref())
            .finish()
    }
}

impl FromField for PublishedKey {
    fn from_field(json: &str) -> Result<Self> {
        let mut fields = Fields::from_field(json)?;
        let jwk = Jwk::take(&mut fields)?;
        let algorithm = fields.get::<String>("alg")?;
        ensure(
            crate::document::jws::ALGORITHMS.contains(&algorithm.as_str()),
            ErrorCode::MALFORMED,
        )?;
        for (name, value) in [("use", "sig"), ("kid", &jwk.thumbprint())] {
            ensure(fields.get::<String>(name)? == value, ErrorCode::MALFORMED)?;
        }
        let retires_at = fields.optional("exp")?.map(Timestamp::from_secs);
        fields.finish().map(|()| Self { key: jwk.0, retires_at })
    }
}
