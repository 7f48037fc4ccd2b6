//! Where an agent receives: an `https` URL with exactly one spelling.
//!
//! URL parsers disagree about hosts such as `0x7f.1` and `a@b`. The grammar here leaves out every
//! such form, so the host that we check is the host that any client dials.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::str::FromStr;
use std::sync::Arc;

use super::locality::{is_public_ip, is_public_name};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::text::{UntrustedText, trimmed_url};
use crate::wire::{Codec, Reader, put_bytes};

const MAX_ADDRESS: usize = 255;
const MAX_LABEL: usize = 63;
const SCHEME: &str = "https://";
const DEFAULT_PORT: u16 = 443;

/// A normalised `https` URL with a path, such as `https://relay.example/inbox`.
///
/// Parsing forgives space around it, the case of the scheme and host, and `:443`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(Arc<str>);

impl Address {
    /// The URL.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.
    ///
    /// This resolves no name. Whoever dials must also check the result with [`is_public_ip`].
    pub fn require_public(&self) -> Result<()> {
        let public = match Parts::parse(&self.0)?.host {
            HostName::Name(name) => is_public_name(name),
            HostName::Ip(ip) => is_public_ip(ip),
        };
        ensure(public, ErrorCode::ADDRESS_NOT_PUBLIC)
    }

    /// Reads signed or stored bytes, which must already be in the normal spelling.
    pub(super) fn exact(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?;
        text.parse().ok().filter(|address: &Self| address.as_str() == text)
    }

    pub(super) fn host(&self) -> Option<HostName<'_>> {
        Parts::parse(&self.0).ok().map(|parts| parts.host)
    }

    /// The relay and the mailbox's name, if it has the form of a mailbox's address.
    pub(crate) fn split_mailbox(&self) -> Option<(&str, [u8; 16])> {
        let ((relay, digits), mut name) = (self.as_str().rsplit_once("/m/")?, [0; 16]);
        hex::decode_to_slice(digits, &mut name).ok().map(|()| (relay, name))
    }

    /// An address on the wire, where only its normal spelling will do.
    pub(crate) fn from_exact(bytes: &[u8]) -> Result<Self> {
        Ok(Self::exact(bytes).ok_or(ErrorCode::MALFORMED)?)
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let normal = Parts::parse(trimmed_url(text))?.to_string();
        if normal.len() > MAX_ADDRESS {
            return Err(ErrorCode::ADDRESS_FORMAT.over(MAX_ADDRESS));
        }
        Ok(Self(normal.into()))
    }
}

impl Codec for Address {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.0.as_bytes(), out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Self::from_exact(reader.bytes()?)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A peer's path can spell a sentence, so it is quoted.
impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&UntrustedText::from(self.as_str()).for_model())
    }
}

/// A checked URL, which displays in the normal spelling.
struct Parts<'a> {
    host: HostName<'a>,
    port: u16,
    path: &'a str,
}

pub(super) enum HostName<'a> {
    Name(&'a str),
    Ip(IpAddr),
}

impl<'a> Parts<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let (_, rest) = text
            .split_at_checked(SCHEME.len())
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case(SCHEME))
            .ok_or_else(|| refuse("it must start with https://"))?;
        require(!rest.contains(['?', '#']), "it must have no query or fragment")?;
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        require(!authority.contains('@'), "it must have no user name or password")?;
        let (host, port) = match authority.rsplit_once(':') {
            Some((host, port)) if !authority.ends_with(']') => (host, parse_port(port)?),
            _ => (authority, DEFAULT_PORT),
        };
        let host = HostName::parse(host)?;
        require(!path.is_empty(), "it needs a path after the host")?;
        path.split('/').try_for_each(check_segment)?;
        Ok(Self { host, port, path })
    }
}

impl fmt::Display for Parts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host {
            HostName::Name(name) => write!(f, "{SCHEME}{}", name.to_ascii_lowercase()),
            HostName::Ip(IpAddr::V4(ip)) => write!(f, "{SCHEME}{ip}"),
            HostName::Ip(IpAddr::V6(ip)) => write!(f, "{SCHEME}[{ip}]"),
        }?;
        if self.port != DEFAULT_PORT {
            write!(f, ":{}", self.port)?;
        }
        write!(f, "/{}", self.path)
    }
}

impl<'a> HostName<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        if let Some(inner) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let ip: Ipv6Addr = inner.parse().map_err(|_| refuse("the IPv6 host is not valid"))?;
            require(ip.to_ipv4_mapped().is_none(), "write an IPv4 host without brackets")?;
            return Ok(Self::Ip(ip.into()));
        }
        if let Ok(ip) = text.parse::<Ipv4Addr>() {
            return Ok(Self::Ip(ip.into()));
        }
        require(text.is_ascii(), "write an international host in its xn-- form")?;
        require(!text.ends_with('.'), "the host must not end with a dot")?;
        require(text.split('.').all(is_label), "a host is letters, digits, hyphens and dots")?;
        // Clients read a host whose last label is a number, in any base, as IPv4.
        let last = text.rsplit('.').next().unwrap_or(text);
        require(
            last.starts_with(|c: char| c.is_ascii_alphabetic()),
            "an IPv4 host is four decimal numbers with no leading zeros",
        )?;
        Ok(Self::Name(text))
    }
}

fn is_label(label: &str) -> bool {
    (1..=MAX_LABEL).contains(&label.len())
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && !label.starts_with('-')
        && !label.ends_with('-')
}

fn parse_port(text: &str) -> Result<u16> {
    let port = text.parse().ok().filter(|_| !text.starts_with(['0', '+']));
    port.ok_or_else(|| refuse("a port is a number from 1 to 65535 with no leading zeros"))
}

fn check_segment(segment: &str) -> Result<()> {
    require(!segment.is_empty(), "the path must have no final or doubled slash")?;
    require(!matches!(segment, "." | ".."), "the path must have no . or .. segment")?;
    let allowed = |byte| is_unreserved(byte) || b"!$&'()*+,;=:@%".contains(&byte);
    require(segment.bytes().all(allowed), "the path has a character that needs a % escape")?;
    require(
        segment.split('%').skip(1).all(starts_with_needed_escape),
        "a % escape is two upper-case hex digits, for a character that needs one",
    )
}

fn starts_with_needed_escape(text: &str) -> bool {
    let digits = text.get(..2).unwrap_or_default();
    digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'A'..=b'F'))
        && u8::from_str_radix(digits, 16).is_ok_and(|byte| !is_unreserved(byte))
}

fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._~".contains(&byte)
}

fn require(holds: bool, reason: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(refuse(reason)) }
}

fn refuse(reason: &'static str) -> Error {
    ErrorCode::ADDRESS_FORMAT.because(reason)
}
