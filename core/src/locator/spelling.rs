//! The one spelling of a request's URL that every HTTP client sends unchanged.

use percent_encoding::percent_encode_byte;

use super::url::{PLAIN, is_plain};
use crate::error::{ErrorCode, Result};

/// Clients differ in which of the other characters they escape or unescape.
const KEPT_IN_PATH: &[u8] = b"!$&'()*+,;=:@/";
const KEPT_IN_QUERY: &[u8] = b"!$&()*+,;=:@/?";

/// Lowers the scheme and host, drops a default port and a fragment, and settles every escape.
pub(crate) fn as_sent(url: &str) -> Result<String> {
    let refusal = |rule| ErrorCode::INVALID_ARGUMENT.because(rule);
    if !is_plain(url) {
        return Err(refusal(PLAIN));
    }
    let url = url.split('#').next().unwrap_or_default();
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let (scheme, default_port) = match scheme.to_ascii_lowercase().as_str() {
        "https" => ("https", ":443"),
        "http" => ("http", ":80"),
        _ => return Err(refusal("give the whole URL, starting with https:// or http://")),
    };
    let (host, target) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let host = host.strip_suffix(default_port).unwrap_or(host).to_ascii_lowercase();
    let is_in_host = |byte: u8| byte.is_ascii_alphanumeric() || b"-._:[]".contains(&byte);
    if host.is_empty() || !host.bytes().all(is_in_host) {
        return Err(refusal("a URL's host is in ASCII, as xn--… if need be, and has no user name"));
    }
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let path = escaped(if path.is_empty() { "/" } else { path }, KEPT_IN_PATH);
    if path.split('/').any(|segment| matches!(segment, "." | "..")) {
        return Err(refusal(
            "a URL's path has no . or .. segment, since only some clients remove those",
        ));
    }
    let mark = if query.is_empty() { "" } else { "?" };
    Ok(format!("{scheme}://{host}{path}{mark}{}", escaped(query, KEPT_IN_QUERY)))
}

fn escaped(text: &str, kept: &[u8]) -> String {
    let (mut rest, mut spelt) = (text.as_bytes(), String::with_capacity(text.len()));
    while let Some(&first) = rest.split_off_first() {
        let mut decoded = [0];
        let digits = rest.get(..2).filter(|_| first == b'%');
        let is_escape = digits.is_some_and(|it| hex::decode_to_slice(it, &mut decoded).is_ok());
        let [byte] = if is_escape { decoded } else { [first] };
        rest = rest.get(if is_escape { 2 } else { 0 }..).unwrap_or_default();
        if byte.is_ascii_alphanumeric()
            || b"-._~".contains(&byte)
            || !is_escape && kept.contains(&byte)
        {
            spelt.push(byte.into());
        } else {
            spelt.push_str(percent_encode_byte(byte));
        }
    }
    spelt
}
