//! The certificate profile.
//!
//! Only the writer knows it. The reader picks out the fields that may vary, writes them again and
//! demands the same bytes, so there is nothing that it could overlook and a TLS stack could see.

use std::net::IpAddr;

use curve25519_dalek::edwards::CompressedEdwardsY;

use super::address::{Address, HostName};
use super::der::{
    self, BIT_STRING, Element, INTEGER, OCTET_STRING, SET, UTF8_STRING, element, sequence,
};
use crate::crypto::{Digest, PublicKey, Signature};
use crate::error::{Error, ErrorCode, Result};
use crate::time::Timestamp;
use crate::wire::Codec;

/// The end of the year 9999, which in X.509 means no expiry.
pub const NEVER: Timestamp = Timestamp::from_secs(253_402_300_799);

const MAX_CERTIFICATE: usize = 2048;
const MAX_NAME: usize = 64;
/// Starts a serial that holds a rank: five bytes of seconds, and then seven of the usual hash.
const RANKED: &[u8] = b"handfast";

const VERSION_3: &[u8] = b"\xa0\x03\x02\x01\x02";
const ED25519: &[u8] = b"\x30\x05\x06\x03\x2b\x65\x70";
const COMMON_NAME: &[u8] = b"\x06\x03\x55\x04\x03";

const BASIC_CONSTRAINTS: &[u8] = b"\x06\x03\x55\x1d\x13";
const KEY_USAGE: &[u8] = b"\x06\x03\x55\x1d\x0f";
const EXTENDED_KEY_USAGE: &[u8] = b"\x06\x03\x55\x1d\x25";
const SUBJECT_ALT_NAME: &[u8] = b"\x06\x03\x55\x1d\x11";
const SUBJECT_KEY_ID: &[u8] = b"\x06\x03\x55\x1d\x0e";
const AUTHORITY_KEY_ID: &[u8] = b"\x06\x03\x55\x1d\x23";

const CRITICAL: &[u8] = b"\x01\x01\xff";
const ISSUES_ONLY_LEAVES: &[u8] = b"\x30\x06\x01\x01\xff\x02\x01\x00";
const ISSUES_NOTHING: &[u8] = b"\x30\x00";
const KEY_CERT_SIGN: &[u8] = b"\x03\x02\x02\x04";
const DIGITAL_SIGNATURE: &[u8] = b"\x03\x02\x07\x80";
const SERVER_AUTH: &[u8] = b"\x06\x08\x2b\x06\x01\x05\x05\x07\x03\x01";
const CLIENT_AUTH: &[u8] = b"\x06\x08\x2b\x06\x01\x05\x05\x07\x03\x02";

const TAG_KEY_ID: u8 = 0x80;
const TAG_DNS_NAME: u8 = 0x82;
const TAG_URI: u8 = 0x86;
const TAG_IP_ADDRESS: u8 = 0x87;
const TAG_EXTENSIONS: u8 = 0xa3;

/// A certificate that fits the profile. Its signature is not yet checked.
#[derive(PartialEq, Eq)]
pub struct Certificate {
    pub der: Vec<u8>,
    pub contents: Contents,
    signed: Vec<u8>,
    signature: Signature,
}

/// All that a certificate says.
#[derive(PartialEq, Eq)]
pub struct Contents {
    pub issuer: String,
    pub subject: String,
    pub not_before: Timestamp,
    pub not_after: Timestamp,
    /// Only if it is after `not_before`.
    pub rank: Option<Timestamp>,
    pub key: PublicKey,
    pub role: Role,
}

#[derive(PartialEq, Eq)]
pub enum Role {
    Root,
    Leaf { address: Address, names_host: bool, authority: Digest },
}

impl Certificate {
    /// Applies rule 1 to one certificate, of either role.
    pub fn parse(der: &[u8]) -> Result<Self> {
        if der.len() > MAX_CERTIFICATE {
            return Err(ErrorCode::CERTIFICATE_PROFILE.over(MAX_CERTIFICATE));
        }
        let fields = VariableParts::find(der).ok_or_else(not_exact)?;
        let contents = fields.contents()?;

        let mut expected = contents.extensions();
        let mut found: Vec<_> = fields.extensions.iter().map(|found| found.whole).collect();
        let body = contents.body(&found.concat()).map_err(|error| {
            let reason = error.details().reason.clone();
            Error::from(ErrorCode::CERTIFICATE_PROFILE).with(|details| details.reason = reason)
        })?;
        expected.sort_unstable();
        found.sort_unstable();
        require(expected == found, "an extension is missing, repeated, unknown or different")?;
        require(is_serial(fields.serial), "the serial must be positive and 8 to 20 bytes long")?;
        let lasts = contents.role != Role::Root || contents.not_after == NEVER;
        require(lasts, "a root must last until the end of 9999")?;

        let signed = signed_part(fields.serial, &body);
        if assemble(&signed, &fields.signature) != der {
            return Err(not_exact());
        }
        Ok(Self { der: der.to_vec(), contents, signed, signature: fields.signature })
    }

    /// Whether this names `issuer`, by name and by key, and bears its signature.
    pub fn is_issued_by(&self, issuer: &Contents) -> bool {
        let names_key = match &self.contents.role {
            Role::Root => self.contents.key == issuer.key,
            Role::Leaf { authority, .. } => *authority == key_id(&issuer.key),
        };
        names_key
            && self.contents.issuer == issuer.subject
            && issuer.key.verify(&self.signed, &self.signature).is_ok()
    }
}

impl Contents {
    /// The `tbsCertificate` that we issue for these contents.
    pub fn to_sign(&self) -> Result<Vec<u8>> {
        let body = self.body(&self.extensions().concat())?;
        let mut serial = Digest::of_parts(&[b"handfast/1 serial", &body]).half();
        serial[0] = serial[0] & 0x3f | 0x40;
        let Some(rank) = self.rank else { return Ok(signed_part(&serial, &body)) };
        time(rank)?;
        let [_, _, _, seconds @ ..] = rank.as_secs().to_be_bytes();
        Ok(signed_part(&[RANKED, &seconds, &serial[..7]].concat(), &body))
    }

    /// Everything that is signed after the serial.
    fn body(&self, extensions: &[u8]) -> Result<Vec<u8>> {
        if is_weak(&self.key) {
            return Err(ErrorCode::WEAK_KEY.because("the key must be a point of large order"));
        }
        let (issuer, subject) = (name(&self.issuer)?, name(&self.subject)?);
        let validity = sequence(&[&time(self.not_before)?, &time(self.not_after)?]);
        let extensions = element(TAG_EXTENSIONS, &[&sequence(&[extensions])]);
        Ok([ED25519, &issuer, &validity, &subject, &key_info(&self.key), &extensions].concat())
    }

    fn extensions(&self) -> Vec<Vec<u8>> {
        let plain = |id, value: &[u8]| sequence(&[id, &element(OCTET_STRING, &[value])]);
        let critical = |id, value| sequence(&[id, CRITICAL, &element(OCTET_STRING, &[value])]);
        let own_id = plain(SUBJECT_KEY_ID, &element(OCTET_STRING, &[key_id(&self.key).as_bytes()]));
        let Role::Leaf { address, names_host, authority } = &self.role else {
            let constraints = critical(BASIC_CONSTRAINTS, ISSUES_ONLY_LEAVES);
            return vec![constraints, critical(KEY_USAGE, KEY_CERT_SIGN), own_id];
        };
        let mut names = element(TAG_URI, &[address.as_str().as_bytes()]);
        if let Some(host) = address.host().filter(|_| *names_host) {
            names.extend(alternative_name(host));
        }
        vec![
            critical(BASIC_CONSTRAINTS, ISSUES_NOTHING),
            critical(KEY_USAGE, DIGITAL_SIGNATURE),
            plain(EXTENDED_KEY_USAGE, &sequence(&[SERVER_AUTH, CLIENT_AUTH])),
            plain(SUBJECT_ALT_NAME, &sequence(&[&names])),
            own_id,
            plain(AUTHORITY_KEY_ID, &sequence(&[&element(TAG_KEY_ID, &[authority.as_bytes()])])),
        ]
    }
}

/// A whole certificate, from its signed part and the signature over that.
pub fn assemble(signed: &[u8], signature: &Signature) -> Vec<u8> {
    sequence(&[signed, ED25519, &element(BIT_STRING, &[&[0], signature])])
}

pub fn key_id(key: &PublicKey) -> Digest {
    Digest::of(&key_info(key))
}

fn signed_part(serial: &[u8], body: &[u8]) -> Vec<u8> {
    sequence(&[VERSION_3, &element(INTEGER, &[serial]), body])
}

fn key_info(key: &PublicKey) -> Vec<u8> {
    sequence(&[ED25519, &element(BIT_STRING, &[&[0], key.as_bytes()])])
}

/// The rule for a person's own name, and for one that they give a contact.
pub(crate) fn check_name(text: &str) -> Result<()> {
    if !(1..=MAX_NAME).contains(&text.chars().count()) {
        return Err(ErrorCode::INVALID_ARGUMENT.because("a name must be 1 to 64 characters"));
    }
    Ok(())
}

fn name(text: &str) -> Result<Vec<u8>> {
    check_name(text)?;
    let attribute = sequence(&[COMMON_NAME, &element(UTF8_STRING, &[text.as_bytes()])]);
    Ok(sequence(&[&element(SET, &[&attribute])]))
}

/// The alternative name that a TLS client matches with the host that it dialled.
fn alternative_name(host: HostName<'_>) -> Vec<u8> {
    match host {
        HostName::Name(name) => element(TAG_DNS_NAME, &[name.as_bytes()]),
        HostName::Ip(IpAddr::V4(ip)) => element(TAG_IP_ADDRESS, &[&ip.octets()]),
        HostName::Ip(IpAddr::V6(ip)) => element(TAG_IP_ADDRESS, &[&ip.octets()]),
    }
}

fn time(time: Timestamp) -> Result<Vec<u8>> {
    der::time(time).ok_or_else(|| {
        ErrorCode::INVALID_ARGUMENT.because("a time must be a whole second before the year 10000")
    })
}

fn is_serial(serial: &[u8]) -> bool {
    (8..=20).contains(&serial.len()) && matches!(serial, [0, 0x80..=0xff, ..] | [1..0x80, ..])
}

pub(crate) fn is_weak(key: &PublicKey) -> bool {
    let encoded = CompressedEdwardsY(*key.as_bytes());
    encoded.decompress().is_none_or(|point| point.is_small_order() || point.compress() != encoded)
}

/// The parts of a certificate that may vary, as they were found.
struct VariableParts<'a> {
    serial: &'a [u8],
    issuer: Element<'a>,
    validity: [Element<'a>; 2],
    subject: Element<'a>,
    key: PublicKey,
    extensions: Vec<Element<'a>>,
    signature: Signature,
}

impl<'a> VariableParts<'a> {
    fn find(der: &'a [u8]) -> Option<Self> {
        let [signed, _algorithm, signature] = Element::all(der)?.first()?.parts()?;
        let [_version, serial, _algorithm, issuer, validity, subject, key, extensions] =
            signed.parts()?;
        Some(Self {
            serial: serial.value,
            issuer,
            validity: validity.parts()?,
            subject,
            key: PublicKey::from_bytes(key.value.strip_prefix(ED25519)?.last_chunk().copied()?),
            extensions: Element::all(extensions.inner()?.value)?,
            signature: *signature.value.last_chunk()?,
        })
    }

    fn contents(&self) -> Result<Contents> {
        let [not_before, not_after] = self
            .validity
            .map(|time| time.time().ok_or_else(|| outside("a time is not a real date in UTC")));
        let [issuer, subject] = [self.issuer, self.subject].map(|name| {
            common_name(name).ok_or_else(|| outside("a name must be one common name in UTF-8"))
        });
        let (issuer, subject, not_before) = (issuer?, subject?, not_before?);
        Ok(Contents {
            issuer,
            subject,
            not_before,
            not_after: not_after?,
            rank: self.rank().filter(|rank| *rank > not_before),
            key: self.key,
            role: self.role()?,
        })
    }

    fn rank(&self) -> Option<Timestamp> {
        let rest: [u8; 12] = self.serial.strip_prefix(RANKED)?.try_into().ok()?;
        let seconds = rest[..5].iter().fold(0, |seconds, byte| seconds << 8 | u64::from(*byte));
        Some(Timestamp::from_secs(seconds))
    }

    /// A certificate with an address is held to the leaf's profile, and any other to the root's.
    fn role(&self) -> Result<Role> {
        let Some(names) = self.extension(SUBJECT_ALT_NAME) else { return Ok(Role::Root) };
        let address = names.first().and_then(|uri| Address::exact(uri.value));
        let authority = self.extension(AUTHORITY_KEY_ID).and_then(|ids| ids.first().copied());
        Ok(Role::Leaf {
            address: address.ok_or_else(|| outside("the address is not in its normal spelling"))?,
            names_host: names.len() > 1,
            authority: authority
                .and_then(|id| Digest::from_wire(id.value).ok())
                .ok_or_else(|| outside("the authority key identifier must be 32 bytes"))?,
        })
    }

    /// The items of the list that is an extension's value.
    fn extension(&self, id: &[u8]) -> Option<Vec<Element<'a>>> {
        let extension = self.extensions.iter().find(|found| found.value.starts_with(id))?;
        Element::all(Element::all(extension.value)?.last()?.inner()?.value)
    }
}

fn common_name(name: Element<'_>) -> Option<String> {
    let [_type, text] = name.inner()?.inner()?.parts()?;
    str::from_utf8(text.value).ok().map(str::to_owned)
}

fn require(holds: bool, reason: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(outside(reason)) }
}

fn not_exact() -> Error {
    outside("it must be an X.509 v3 certificate for Ed25519, in strict DER, with no other field")
}

fn outside(reason: &'static str) -> Error {
    ErrorCode::CERTIFICATE_PROFILE.because(reason)
}
