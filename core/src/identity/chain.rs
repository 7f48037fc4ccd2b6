//! A leaf with its root, and the five rules that validate the pair.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::profile::{Certificate, Role};
use super::{Address, Pin, RootCertificate, RootId, pem};
use crate::crypto::{Digest, PublicKey, SigningKey};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::text::UntrustedText;
use crate::time::DAY;
use crate::time::Timestamp;
use crate::wire::{Codec, Reader, put_bytes};

pub(super) const MAX_LIFETIME: Duration = DAY.saturating_mul(398);

/// Applies the five rules of `spec/identity.md`, in order, to DER certificates, leaf first.
///
/// `root` and `address` are what the caller expects, if anything. The address is compared byte for
/// byte. Whether it is public is a separate question: see [`Address::require_public`].
pub fn verify_chain(
    now: Timestamp,
    certificates: &[Vec<u8>],
    root: Option<RootId>,
    address: Option<&str>,
) -> Result<Chain> {
    let chain = Chain::from_list(certificates, root)?;
    chain.check_time(now)?;
    let as_expected = address.is_none_or(|address| address == chain.address().as_str());
    ensure(as_expected, ErrorCode::WRONG_ADDRESS).map(|()| chain)
}

/// Two certificates: a person's root, and the leaf by which that root lets one host's key act for
/// them at one address. Its text form is PEM, leaf first.
///
/// A `Chain` has already passed every check that needs no clock. Before trusting it, check [the
/// time](Self::check_time) and that [the root](Self::root) is the person you mean.
#[derive(Clone, PartialEq, Eq)]
pub struct Chain(Arc<Verified>);

#[derive(PartialEq, Eq)]
struct Verified {
    pin: Pin,
    leaf: Vec<u8>,
    root: RootCertificate,
}

impl Chain {
    /// Checks the form and the signatures of two certificates, and that the leaf lasts at most 398
    /// days.
    pub fn from_der(leaf: &[u8], root: &[u8]) -> Result<Self> {
        Self::verify(leaf, root, None)
    }

    /// The person.
    pub fn root(&self) -> RootId {
        self.0.pin.root
    }

    /// The key of the host that acts for them.
    pub fn leaf_key(&self) -> PublicKey {
        self.0.pin.leaf_key
    }

    /// Where their agent receives.
    pub fn address(&self) -> &Address {
        &self.0.pin.address
    }

    /// The name in the root certificate. Its holder chose it, and it proves nothing.
    pub fn name(&self) -> UntrustedText {
        self.0.root.name()
    }

    /// The leaf's first valid moment.
    pub fn not_before(&self) -> Timestamp {
        self.0.pin.not_before
    }

    /// The leaf's last valid moment.
    pub fn not_after(&self) -> Timestamp {
        self.0.pin.not_after
    }

    /// The leaf certificate's bytes.
    pub fn leaf_der(&self) -> &[u8] {
        &self.0.leaf
    }

    /// The root certificate's bytes.
    pub fn root_der(&self) -> &[u8] {
        self.0.root.der()
    }

    /// The root certificate, under which the next leaf is issued.
    pub fn root_certificate(&self) -> RootCertificate {
        self.0.root.clone()
    }

    /// Refuses with `leaf_not_yet_valid` or `leaf_expired` outside the leaf's dates.
    pub fn check_time(&self, now: Timestamp) -> Result<()> {
        self.0.pin.check_time(now)
    }

    /// The facts of this leaf certificate, to store and compare later ones with.
    pub fn pin(&self) -> Pin {
        self.0.pin.clone()
    }

    pub(crate) fn check_key(&self, key: &SigningKey) -> Result<()> {
        if key.public_key() == self.leaf_key() {
            return Ok(());
        }
        Err(ErrorCode::INVALID_ARGUMENT
            .because("give the private key that the chain's leaf was issued for"))
    }

    fn from_list(certificates: &[Vec<u8>], expected: Option<RootId>) -> Result<Self> {
        let [leaf, root] = certificates else { return Err(ErrorCode::CHAIN_LENGTH.into()) };
        Self::verify(leaf, root, expected)
    }

    fn verify(leaf: &[u8], root: &[u8], expected: Option<RootId>) -> Result<Self> {
        let leaf = Certificate::parse(leaf).map_err(|error| error.at(1))?;
        let Role::Leaf { address, .. } = &leaf.contents.role else {
            return Err(ErrorCode::CERTIFICATE_PROFILE.because("the leaf must come first").at(1));
        };
        let root = RootCertificate::parse(root).map_err(|error| error.at(2))?;

        let root = RootCertificate::verify(root)?;
        ensure(expected.is_none_or(|id| id == root.root()), ErrorCode::WRONG_ROOT)?;

        ensure(root.issued(&leaf), ErrorCode::WRONG_ISSUER)?;
        let pin = Pin {
            root: root.root(),
            leaf_key: leaf.contents.key,
            leaf_hash: Digest::of(&leaf.der),
            address: address.clone(),
            not_before: leaf.contents.not_before,
            not_after: leaf.contents.not_after,
            rank: leaf.contents.rank,
        };
        check_delegation(pin.root, pin.leaf_key, pin.not_before, pin.not_after)?;
        Ok(Self(Arc::new(Verified { pin, leaf: leaf.der, root })))
    }
}

/// What no root may grant, even if it signs: its own key to a host, or over 398 days.
pub(super) fn check_delegation(
    root: RootId,
    leaf_key: PublicKey,
    not_before: Timestamp,
    not_after: Timestamp,
) -> Result<()> {
    ensure(leaf_key != root.public_key(), ErrorCode::KEY_REUSED)?;
    ensure((not_before..=not_before + MAX_LIFETIME).contains(&not_after), ErrorCode::LEAF_LIFETIME)
}

impl Codec for Chain {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.leaf_der(), out);
        put_bytes(self.root_der(), out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Self::from_der(reader.bytes()?, reader.bytes()?)
    }
}

impl FromStr for Chain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_list(&pem::read_certificates(text.as_bytes())?, None)
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pem::write(self.leaf_der(), f)?;
        pem::write(self.root_der(), f)
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chain").field(&self.0.pin).finish()
    }
}
