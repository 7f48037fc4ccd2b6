//! The one signed format: a compact JWS with Ed25519 over canonical JSON, with a `typ` for each use.

use base64ct::{Base64UrlUnpadded, Encoding};

use super::canonical::Limits;
use super::{Fields, Object};
use crate::crypto::{PublicKey, SigningKey};
use crate::error::{ErrorCode, Result, ensure, within};

const ALGORITHM: &str = "EdDSA";
/// The second is RFC 9864's name for the same signature.
pub(crate) const ALGORITHMS: [&str; 2] = [ALGORITHM, "Ed25519"];
/// In place of those, where a passkey signs. The third part is then its whole assertion.
const PASSKEY: &str = "WebAuthn";
const MAX_DOCUMENT: usize = Limits::VALUE.size;

/// A dot and 64 bytes in base64url.
const SIGNATURE_PART: usize = 87;

/// A document that lacks only its signature.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Unsigned(String);

impl Unsigned {
    pub fn new(typ: &str, claims: &Object) -> Result<Self> {
        Self::with_header(typ, Object::new(), claims)
    }

    /// For a type whose header has more members, such as `jwk` or `kid`.
    pub fn with_header(typ: &str, header: Object, claims: &Object) -> Result<Self> {
        Self::of(typ, header.with("alg", &ALGORITHM), claims)
    }

    pub fn for_passkey(typ: &str, claims: &Object) -> Result<Self> {
        Self::of(typ, Object::new().with("alg", &PASSKEY), claims)
    }

    fn of(typ: &str, header: Object, claims: &Object) -> Result<Self> {
        let parts = [header.with("typ", &typ).finish()?, claims.finish()?];
        let input = parts.map(|part| Base64UrlUnpadded::encode_string(part.as_bytes())).join(".");
        within(input.len() + SIGNATURE_PART, MAX_DOCUMENT).map(|()| Self(input))
    }

    /// The bytes for an external key to sign.
    pub fn to_sign(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// The document with this signature, which is not checked.
    pub fn attach(&self, signature: &[u8]) -> String {
        format!("{}.{}", self.0, Base64UrlUnpadded::encode_string(signature))
    }

    pub fn sign(&self, key: &SigningKey) -> String {
        self.attach(&key.sign(self.to_sign()))
    }
}

/// A well-formed document that anyone may have written. Take every member, find the key from
/// them, and believe none of them until [`Unverified::verify`] returns.
#[must_use]
pub(crate) struct Unverified<'a> {
    /// Which of the expected types it has.
    pub typ: &'static str,
    /// The header, less `alg` and `typ`.
    pub header: Fields,
    pub claims: Fields,
    input: &'a str,
    signature: Vec<u8>,
    is_by_passkey: bool,
}

impl<'a> Unverified<'a> {
    /// Reads a document of one of the `expected` types.
    pub fn parse(document: &'a str, expected: &[&'static str]) -> Result<Self> {
        Self::read(document, expected, Fields::from_canonical)
    }

    /// The same for a type that stock libraries write too, with members in any order and spacing.
    pub fn parse_stock(document: &'a str, expected: &[&'static str]) -> Result<Self> {
        Self::read(document, expected, Fields::from_saved)
    }

    fn read(
        document: &'a str,
        expected: &[&'static str],
        fields: fn(&[u8]) -> Result<Fields>,
    ) -> Result<Self> {
        within(document.len(), MAX_DOCUMENT)?;
        let not_jws = || {
            ErrorCode::MALFORMED.because("a signed document must have three parts, joined by dots")
        };
        let (input, signature) = document.rsplit_once('.').ok_or_else(not_jws)?;
        let (header, claims) = input.split_once('.').ok_or_else(not_jws)?;
        let (header, claims, signature) = (decode(header)?, decode(claims)?, decode(signature)?);

        let mut header = fields(&header)?;
        let algorithm: String = header.get("alg")?;
        let is_by_passkey = algorithm == PASSKEY;
        if !is_by_passkey && !ALGORITHMS.contains(&algorithm.as_str()) {
            return Err(ErrorCode::MALFORMED.because("`alg` must be EdDSA or Ed25519"));
        }
        if !is_by_passkey && signature.len() != 64 {
            return Err(ErrorCode::MALFORMED.because("a signature must be 64 bytes"));
        }
        let named = header.get::<String>("typ").ok();
        let typ = expected.iter().find(|typ| named.as_deref() == Some(typ));
        let typ = typ.ok_or(ErrorCode::WRONG_DOCUMENT_TYPE)?;
        Ok(Self { typ, header, claims: fields(&claims)?, input, signature, is_by_passkey })
    }

    /// Refuses members that were not taken, then checks the signature over the received bytes.
    pub fn verify(self, key: &PublicKey) -> Result<()> {
        let (input, signature) = self.finish(false)?;
        key.verify(input, signature.first_chunk().ok_or(ErrorCode::MALFORMED)?)
    }

    /// Refuses members that were not taken, and an `alg` that is not the signer's. Gives what was
    /// signed and the signature, which the caller must check.
    pub fn finish(self, is_by_passkey: bool) -> Result<(&'a [u8], Vec<u8>)> {
        self.header.finish()?;
        self.claims.finish()?;
        ensure(self.is_by_passkey == is_by_passkey, ErrorCode::MALFORMED)?;
        Ok((self.input.as_bytes(), self.signature))
    }
}

pub(super) fn decode(part: &str) -> Result<Vec<u8>> {
    Base64UrlUnpadded::decode_vec(part).map_err(|_| ErrorCode::MALFORMED.because("not base64url"))
}

#[cfg(test)]
mod tests;
