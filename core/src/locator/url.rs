//! Where a host may send a request on the work's behalf.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode, utf8_percent_encode};

use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::{Address, is_public_ip};

pub(crate) const MAX_URL: usize = 8192;
pub(super) const PLAIN: &str =
    "a URL has at most 8,192 bytes, and no control character or backslash";
const SCHEME: &str = "https://";
const DEFAULT_PORT: u32 = 443;
/// What a client escapes before it sends a URL, besides all that is not ASCII.
const UNSENDABLE: &AsciiSet = &CONTROLS.add(b' ');

/// How often servers and their proxies might decode a path between them.
const DECODINGS: usize = 3;

/// A public `https` URL on which every parser agrees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutboundUrl {
    /// The URL to request, in ASCII and with no fragment.
    pub url: String,
    /// The name to resolve, or an IP address with no brackets.
    pub host: String,
    /// The port to dial.
    pub port: u32,
}

/// Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
/// [`check_resolved`] and dial one of those addresses. Start again for each redirect.
pub fn check_outbound_url(url: &str) -> Result<OutboundUrl> {
    rule(is_plain(url), PLAIN)?;
    rule(url.trim_matches(' ') == url, "it must not start or end with a space")?;
    let (scheme, rest) = url.split_once("://").ok_or(ErrorCode::UNSAFE_URL)?;
    let (authority, target) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    // Parsers disagree on the host of `a.example#@b.example`.
    let origin = url.strip_suffix(target).unwrap_or(url);
    rule(
        is_visible_ascii(origin) && !origin.contains('#'),
        "its host must be in ASCII, as xn--… if need be, with a / before any #",
    )?;
    let target = sendable(target.split('#').next().unwrap_or_default());

    // An address has one spelling of each host, and it needs a path.
    let address: Address =
        format!("{scheme}://{authority}/x").parse().map_err(|fault: Error| {
            Error::from(ErrorCode::UNSAFE_URL).with(|details| *details = fault.details().clone())
        })?;
    address.require_public()?;
    let authority = address.as_str().split('/').nth(2).unwrap_or_default();

    let path = target.split('?').next().unwrap_or_default();
    rule(
        !climbs(path.as_bytes()),
        "its path must have no . or .. segment, backslash or zero byte, even in escapes",
    )?;

    let with_port =
        authority.rsplit_once(':').and_then(|(host, port)| Some((host, port.parse().ok()?)));
    let (host, port) = with_port.unwrap_or((authority, DEFAULT_PORT));
    let slash = if path.is_empty() { "/" } else { "" };
    let url = format!("{SCHEME}{authority}{slash}{target}");
    rule(url.len() <= MAX_URL, PLAIN)?;
    Ok(OutboundUrl { url, host: host.trim_matches(['[', ']']).into(), port })
}

/// Checks the IP addresses that a name resolved to. If any is not public, all are refused, and the
/// error's `position` says which it was.
pub fn check_resolved(addresses: &[String]) -> Result<()> {
    if addresses.is_empty() {
        return Err(ErrorCode::INVALID_ARGUMENT.because("the name resolved to no address"));
    }
    addresses.iter().zip(1..).try_for_each(|(address, position)| {
        let ip =
            address.parse().map_err(|_| ErrorCode::INVALID_ARGUMENT.because("not an IP address"));
        ip.and_then(|ip| ensure(is_public_ip(ip), ErrorCode::ADDRESS_NOT_PUBLIC))
            .map_err(|error| error.at(position))
    })
}

pub(crate) fn check_upstream(upstream: &str) -> Result<()> {
    rule(
        check_outbound_url(upstream)?.url == upstream && !upstream.contains('?'),
        "an upstream must have a lower-case host, no :443, an escaped path of at least /, and no query or fragment",
    )
}

/// Whether a server that decodes `path`, once or more, could find a way out of a directory in it.
pub(crate) fn climbs(path: &[u8]) -> bool {
    let decode = |path: Vec<u8>, _| percent_decode(&path).collect();
    let decoded = (0..DECODINGS).fold(path.to_vec(), decode);
    let is_dots = |segment: &[u8]| {
        let name = segment.split(|byte| b";?#".contains(byte)).next().unwrap_or_default();
        matches!(name.trim_ascii(), b"." | b"..")
    };
    percent_decode(&decoded).count() < decoded.len()
        || decoded.iter().any(|byte| b"\\\0".contains(byte))
        || decoded.split(|byte| *byte == b'/').any(is_dots)
}

pub(super) fn is_plain(url: &str) -> bool {
    url.len() <= MAX_URL && !url.contains(|it: char| it.is_control() || it == '\\')
}

/// A path and query with their spaces and accents escaped, as a browser sends them.
pub(crate) fn sendable(target: &str) -> String {
    utf8_percent_encode(target, UNSENDABLE).collect()
}

pub(crate) fn is_visible_ascii(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic())
}

fn rule(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::UNSAFE_URL.because(rule)) }
}
