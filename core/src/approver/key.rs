//! An approver's public key, with where a passkey may be used.

use p256::ecdsa::signature::hazmat::PrehashVerifier;
use p256::ecdsa::{Signature, VerifyingKey};

use super::verify_assertion;
use crate::crypto::{Digest, PublicKey};
use crate::document::{Fields, FromField, Object, ToField};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{check_name, is_weak};
use crate::text::UntrustedText;
use crate::wire::codec;

/// What comes before a key in its DER `SubjectPublicKeyInfo`: Ed25519, then P-256.
const KEY_INFO: [&[u8]; 2] = [
    b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00",
    b"\x30\x59\x30\x13\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07\x03\x42\x00",
];
const P256_POINT: usize = 65;
const MAX_ORIGIN: usize = 255;

/// The public half of a key that can answer for a person. Make one with [`approver_key`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApproverKey {
    /// What the person calls the device.
    pub name: UntrustedText,
    /// 32 bytes of Ed25519, or a passkey's 65 bytes of P-256.
    pub public_key: Vec<u8>,
    /// For a passkey, the one origin at which it counts, such as `https://wallet.example`.
    pub origin: Option<UntrustedText>,
    /// For a passkey, its WebAuthn relying party, such as `wallet.example`.
    pub rp_id: Option<UntrustedText>,
}

codec!(ApproverKey { name, public_key, origin, rp_id });

/// Describes a device's key. `public_key` is the raw key, or what a browser's `getPublicKey` gives.
/// A passkey has an `origin` and an `rp_id`, and a plain Ed25519 key has neither.
pub fn approver_key(
    name: &str,
    public_key: &[u8],
    origin: Option<&str>,
    rp_id: Option<&str>,
) -> Result<ApproverKey> {
    let raw = KEY_INFO.iter().find_map(|head| public_key.strip_prefix(*head));
    let (name, public_key) = (name.trim().into(), raw.unwrap_or(public_key).into());
    let (origin, rp_id) = (origin.map(Into::into), rp_id.map(Into::into));
    let key = ApproverKey { name, public_key, origin, rp_id };
    key.fault().map_or(Ok(key), |fault| Err(ErrorCode::INVALID_ARGUMENT.because(fault)))
}

/// Twenty digits that the device and the root's wallet both show, for the person to compare.
pub fn approver_fingerprint(key: &ApproverKey) -> String {
    let hash = Digest::of_parts(&[b"handfast/1 approver", &key.public_key]);
    hash.as_bytes().chunks(2).take(5).map(hex::encode).collect::<Vec<_>>().join(" ")
}

impl ApproverKey {
    pub(crate) fn is_passkey(&self) -> bool {
        self.origin.is_some()
    }

    /// Checks its signature of the bytes that a wallet built.
    pub(crate) fn verify(&self, signed: &[u8], signature: &[u8]) -> Result<()> {
        if self.is_passkey() {
            return verify_assertion(self, Digest::of(signed).as_bytes(), signature);
        }
        ensure(signature.len() == 64, ErrorCode::MALFORMED)?;
        self.verify_raw(signed, signature)
    }

    pub(super) fn verify_raw(&self, message: &[u8], signature: &[u8]) -> Result<()> {
        if let (Some(key), Ok(signature)) = (self.ed25519(), signature.try_into()) {
            return key.verify(message, signature);
        }
        let (key, hash) =
            (self.p256().zip(Signature::from_der(signature).ok()), Digest::of(message));
        let is_valid =
            key.is_some_and(|(key, it)| key.verify_prehash(hash.as_bytes(), &it).is_ok());
        ensure(is_valid, ErrorCode::BAD_SIGNATURE)
    }

    pub(super) fn members(&self) -> Object {
        Object::new()
            .with("name", &self.name)
            .with("key", &hex::encode(&self.public_key))
            .optional("origin", self.origin.as_ref())
            .optional("rp_id", self.rp_id.as_ref())
    }

    pub(super) fn take(fields: &mut Fields) -> Result<Self> {
        let key = Self {
            name: fields.get("name")?,
            public_key: fields.get_with("key", |json| {
                let short = <[u8; 32]>::from_field(json).map(Vec::from);
                short.or_else(|_| <[u8; P256_POINT]>::from_field(json).map(Vec::from))
            })?,
            origin: fields.optional("origin")?,
            rp_id: fields.optional("rp_id")?,
        };
        key.fault().map_or(Ok(key), |fault| Err(ErrorCode::MALFORMED.because(fault)))
    }

    fn ed25519(&self) -> Option<PublicKey> {
        self.public_key.as_slice().try_into().ok().map(PublicKey::from_bytes)
    }

    fn p256(&self) -> Option<VerifyingKey> {
        let is_whole = self.public_key.len() == P256_POINT && self.is_passkey();
        VerifyingKey::from_sec1_bytes(&self.public_key).ok().filter(|_| is_whole)
    }

    fn fault(&self) -> Option<&'static str> {
        let name = self.name.as_str();
        let is_placed = match (&self.origin, &self.rp_id) {
            (Some(origin), Some(rp_id)) => host_of(origin.as_str())
                .and_then(|host| host.strip_suffix(rp_id.as_str()))
                .is_some_and(|rest| rest.is_empty() || rest.ends_with('.') && *rp_id != ""),
            (origin, rp_id) => origin.is_none() && rp_id.is_none(),
        };
        if check_name(name).is_err() || name.contains(char::is_control) {
            Some("a device's name must be one line of 1 to 64 characters")
        } else if self.ed25519().is_none_or(|key| is_weak(&key)) && self.p256().is_none() {
            Some("the key must be Ed25519 or, for a passkey, P-256")
        } else {
            (!is_placed).then_some("a passkey needs an https origin, and its host as the `rp_id`")
        }
    }
}

/// Of an origin as a browser writes it, if passkeys work there.
fn host_of(origin: &str) -> Option<&str> {
    let (scheme, rest) = origin.split_once("://").filter(|_| origin.len() <= MAX_ORIGIN)?;
    let (host, port) = rest.split_once(':').unwrap_or((rest, "443"));
    let is_sound = (scheme == "https" || (scheme, host) == ("http", "localhost"))
        && !host.is_empty()
        && host.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-'))
        && (1..=5).contains(&port.len())
        && port.bytes().all(|it| it.is_ascii_digit());
    is_sound.then_some(host)
}

impl ToField for ApproverKey {
    fn to_field(&self) -> Result<String> {
        self.members().finish()
    }
}

impl FromField for ApproverKey {
    fn from_field(json: &str) -> Result<Self> {
        let mut fields = Fields::from_canonical(json.as_bytes())?;
        let key = Self::take(&mut fields)?;
        fields.finish().map(|()| key)
    }
}
