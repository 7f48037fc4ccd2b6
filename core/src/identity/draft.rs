//! Certificates that wait for the root's signature, which may come from outside the process.

use std::time::Duration;

use super::chain::{MAX_LIFETIME, check_delegation};
use super::profile::{Contents, NEVER, Role, assemble, key_id};
use super::{Address, Chain, RootCertificate, RootId};
use crate::crypto::{PublicKey, Signature};
use crate::error::{ErrorCode, Result, ensure};
use crate::time::{HOUR, MINUTE, Timestamp};

/// Not the person's name, because some TLS stacks take a subject equal to the issuer for a root.
const LEAF_SUBJECT: &str = "Handfast host";
/// How much of its hour of backdating a leaf may give up to follow the one before.
const MAX_DELAY: Duration = MINUTE.saturating_mul(30);

/// A root certificate, before it is signed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootDraft {
    /// The key that will sign it.
    pub root: RootId,
    /// What the person calls themselves: 1 to 64 characters.
    pub name: String,
    /// Its start, a whole second.
    pub not_before: Timestamp,
}

impl RootDraft {
    /// A draft that starts an hour before `now`.
    pub fn new(now: Timestamp, root: RootId, name: &str) -> Result<Self> {
        let draft = Self { root, name: name.trim().to_owned(), not_before: backdated(now) };
        draft.to_sign().map(|_| draft)
    }

    /// Checks the fields and gives the bytes for the root to sign with Ed25519.
    pub fn to_sign(&self) -> Result<Vec<u8>> {
        let contents = Contents {
            issuer: self.name.clone(),
            subject: self.name.clone(),
            not_before: self.not_before,
            not_after: NEVER,
            rank: None,
            key: self.root.public_key(),
            role: Role::Root,
        };
        let bytes = contents.to_sign()?;
        if self.name.contains(char::is_control) {
            return Err(
                ErrorCode::INVALID_ARGUMENT.because("a name must have no control characters")
            );
        }
        Ok(bytes)
    }

    /// The certificate, or `bad_signature` if the root did not sign this draft.
    pub fn attach(&self, signature: &Signature) -> Result<RootCertificate> {
        RootCertificate::from_der(&complete(&self.to_sign()?, self.root, signature)?)
    }
}

/// A leaf certificate, before it is signed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeafDraft {
    /// The root that will sign it.
    pub root_certificate: RootCertificate,
    /// The host's key, fresh for this leaf.
    pub leaf_key: PublicKey,
    /// Where the host receives.
    pub address: Address,
    /// Its start, a whole second.
    pub not_before: Timestamp,
    /// Its end, a whole second at most 398 days later. Bring it forward to trust a host for less.
    pub not_after: Timestamp,
    /// A leaf that this one replaces although it starts no later, as after a wrong clock.
    pub outranks: Option<Chain>,
}

impl LeafDraft {
    /// A draft for 398 days that starts an hour before `now`, and replaces `previous`, the
    /// newest leaf so far, whatever that one's dates.
    pub fn new(
        now: Timestamp,
        root_certificate: RootCertificate,
        leaf_key: PublicKey,
        address: Address,
        previous: Option<&Chain>,
    ) -> Result<Self> {
        let (mut not_before, mut outranks) = (backdated(now), None);
        if let Some(previous) = previous {
            ensure(previous.root() == root_certificate.root(), ErrorCode::WRONG_ROOT)?;
            ensure(previous.leaf_key() != leaf_key, ErrorCode::KEY_REUSED)?;
            if next_rank(previous) <= not_before + MAX_DELAY {
                not_before = not_before.max(next_rank(previous));
            } else {
                outranks = Some(previous.clone());
            }
        }
        let not_after = not_before + MAX_LIFETIME;
        let draft = Self { root_certificate, leaf_key, address, not_before, not_after, outranks };
        draft.to_sign().map(|_| draft)
    }

    /// Checks the fields, which a hostile host may have chosen, and gives the bytes for the root
    /// to sign with Ed25519.
    pub fn to_sign(&self) -> Result<Vec<u8>> {
        let root = self.root_certificate.root();
        check_delegation(root, self.leaf_key, self.not_before, self.not_after)?;
        ensure(self.outranks.iter().all(|it| it.root() == root), ErrorCode::WRONG_ROOT)?;
        let rank = self.outranks.as_ref().map(next_rank);
        if rank.is_some_and(|rank| rank <= self.not_before) {
            return Err(ErrorCode::INVALID_ARGUMENT
                .because("leave `outranks` out, since this leaf starts after that one"));
        }
        let authority = key_id(&root.public_key());
        let contents = Contents {
            issuer: self.root_certificate.common_name().to_owned(),
            subject: LEAF_SUBJECT.to_owned(),
            not_before: self.not_before,
            not_after: self.not_after,
            rank,
            key: self.leaf_key,
            role: Role::Leaf { address: self.address.clone(), names_host: true, authority },
        };
        contents.to_sign()
    }

    /// The chain, or `bad_signature` if the root did not sign this draft.
    pub fn attach(&self, signature: &Signature) -> Result<Chain> {
        let leaf = complete(&self.to_sign()?, self.root_certificate.root(), signature)?;
        Chain::from_der(&leaf, self.root_certificate.der())
    }
}

fn next_rank(previous: &Chain) -> Timestamp {
    previous.pin().ranked_at() + Duration::from_secs(1)
}

/// An hour early, so that a peer with a slow clock accepts a new certificate.
fn backdated(now: Timestamp) -> Timestamp {
    Timestamp::from_secs(now.as_secs().saturating_sub(HOUR.as_secs()))
}

fn complete(signed: &[u8], root: RootId, signature: &Signature) -> Result<Vec<u8>> {
    root.public_key().verify(signed, signature).map(|()| assemble(signed, signature))
}
