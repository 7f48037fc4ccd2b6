//! A person: the root key's name, and its certificate.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::pem;
use super::profile::{Certificate, Role};
use crate::crypto::PublicKey;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::text::UntrustedText;
use crate::wire::codec;

/// A person's name: their root public key, written as a `did:key`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(8))] // As `id!` explains.
pub struct RootId([u8; 32]);

codec!(RootId(_));

const DID_PREFIX: &str = "did:key:z";
const MULTICODEC_ED25519: &[u8] = &[0xed, 0x01];

impl RootId {
    /// The root with this public key.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The bytes of its public key.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The key that verifies what this person signed.
    pub const fn public_key(&self) -> PublicKey {
        PublicKey::from_bytes(self.0)
    }

    pub(crate) fn from_did(did: &str) -> Option<Self> {
        // A fixed buffer stops the decoder, which is quadratic, as soon as the input is too long.
        let mut bytes = [0; 34];
        let length = bs58::decode(did.strip_prefix(DID_PREFIX)?).onto(&mut bytes).ok()?;
        bytes.get(..length)?.strip_prefix(MULTICODEC_ED25519)?.try_into().ok().map(Self)
    }
}

impl From<PublicKey> for RootId {
    fn from(key: PublicKey) -> Self {
        Self(*key.as_bytes())
    }
}

impl FromStr for RootId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_did(text.trim()).ok_or_else(|| {
            ErrorCode::INVALID_ARGUMENT
                .because("a root id is did:key:z6Mk and 44 more characters, and its case matters")
        })
    }
}

impl fmt::Display for RootId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = bs58::encode([MULTICODEC_ED25519, &self.0].concat()).into_string();
        write!(f, "{DID_PREFIX}{digits}")
    }
}

impl fmt::Debug for RootId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A root certificate that fits the profile and is signed by its own key. Its text form is PEM.
#[derive(Clone, PartialEq, Eq)]
pub struct RootCertificate(Arc<Certificate>);

impl RootCertificate {
    /// Checks that a certificate has the form of a root, and is signed by its own key.
    pub fn from_der(der: &[u8]) -> Result<Self> {
        Self::parse(der).and_then(Self::verify)
    }

    /// Its bytes.
    pub fn der(&self) -> &[u8] {
        &self.0.der
    }

    /// Whose it is.
    pub fn root(&self) -> RootId {
        self.0.contents.key.into()
    }

    /// The name that its holder chose. It proves nothing.
    pub fn name(&self) -> UntrustedText {
        self.common_name().into()
    }

    pub(crate) fn common_name(&self) -> &str {
        &self.0.contents.subject
    }

    pub(super) fn parse(der: &[u8]) -> Result<Certificate> {
        let root = Certificate::parse(der)?;
        if root.contents.role != Role::Root {
            return Err(ErrorCode::CERTIFICATE_PROFILE.because("a leaf is where the root belongs"));
        }
        Ok(root)
    }

    pub(super) fn verify(root: Certificate) -> Result<Self> {
        ensure(root.is_issued_by(&root.contents), ErrorCode::ROOT_NOT_SELF_SIGNED)?;
        Ok(Self(Arc::new(root)))
    }

    pub(super) fn issued(&self, leaf: &Certificate) -> bool {
        leaf.is_issued_by(&self.0.contents)
    }
}

impl FromStr for RootCertificate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match pem::read_certificates(text.as_bytes())?.as_slice() {
            [der] => Self::from_der(der),
            _ => Err(ErrorCode::CERTIFICATE_FILE.because("give the root certificate alone")),
        }
    }
}

impl fmt::Display for RootCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pem::write(self.der(), f)
    }
}

impl fmt::Debug for RootCertificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RootCertificate({})", self.root())
    }
}
