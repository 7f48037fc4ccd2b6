//! The head of a request, and the rules for methods, targets and headers.

use std::time::Duration;

use crate::error::{ErrorCode, Result};
use crate::grant::HttpHeader;
use crate::locator::{MAX_URL, climbs, is_visible_ascii};
use crate::time::{HOUR, Timestamp};
use crate::wire::codec;

const SHORTEST_TIMEOUT: Duration = Duration::from_millis(100);
const MAX_HEADERS: usize = 256;
const MAX_HEADER_BYTES: usize = 64 << 10;

/// These concern one hop, say who calls, or make some servers read another method or path. One that
/// ends in a hyphen stands for all that start so.
const DROPPED: &str = "connection keep-alive te trailer transfer-encoding upgrade expect host \
    origin referer proxy proxy- forwarded x-forwarded x-forwarded- x-real-ip x-client-ip \
    true-client-ip cf-connecting-ip remote-user x-remote- x-auth-request- handfast- x-http-method \
    x-http-method-override x-method-override x-original- x-rewrite-url";

pub(crate) struct Request {
    /// By the server's clock. It must not start after this.
    pub until: Timestamp,
    pub timeout: Duration,
    pub service: String,
    pub method: String,
    pub target: String,
    pub headers: Vec<HttpHeader>,
    pub length: Option<u64>,
}

codec!(Request { until, timeout, service, method, target, headers, length });

impl Request {
    pub fn check(&self) -> Result<()> {
        check_timeout(self.timeout)?;
        check_method(&self.method)?;
        check_target(&self.target)?;
        check_headers(&self.headers)
    }

    pub fn path(&self) -> &str {
        path_of(&self.target)
    }
}

pub(crate) fn check_timeout(timeout: Duration) -> Result<()> {
    rule((SHORTEST_TIMEOUT..=HOUR).contains(&timeout), "a time-out is from 0.1 seconds to an hour")
}

pub(super) fn check_method(method: &str) -> Result<()> {
    let is_word = method.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
    rule(
        is_word && (1..=32).contains(&method.len()) && method != "CONNECT",
        "a method is one word such as GET or POST, and not CONNECT",
    )
}

pub(super) fn check_target(target: &str) -> Result<()> {
    rule(target.len() <= MAX_URL, "a path and its query have at most 8,192 bytes")?;
    let is_plain = is_visible_ascii(target) && !target.contains('#');
    rule(
        is_plain && is_rooted(target) && !climbs(path_of(target).as_bytes()),
        "a path starts with one slash, is in visible ASCII, and has no . or .. segment or backslash",
    )
}

pub(crate) fn check_headers(headers: &[HttpHeader]) -> Result<()> {
    let is_in_name = |byte: u8| {
        byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"!#$%&'*+-.^_`|~".contains(&byte)
    };
    let mut size = 0;
    for HttpHeader { name, value } in headers {
        size += name.len() + value.len();
        rule(
            !name.is_empty()
                && name.bytes().all(is_in_name)
                && value.chars().all(|it| matches!(it, '\t' | ' '..='~' | '\u{80}'..='\u{ff}')),
            "a header holds a character that HTTP does not allow",
        )?;
    }
    let fits = headers.len() <= MAX_HEADERS && size <= MAX_HEADER_BYTES;
    rule(fits, "there are at most 256 headers, of 64 KiB in all")
}

/// Leaves only the headers that pass from end to end. Their names must be in lower case.
pub(crate) fn drop_hop_headers(headers: &mut Vec<HttpHeader>) {
    let named = header(headers, "connection").unwrap_or_default().to_ascii_lowercase();
    headers.retain(|HttpHeader { name, .. }| {
        let name = folded(name);
        let is_like = |it: &str| it == name || it.ends_with('-') && name.starts_with(it);
        !DROPPED.split(' ').any(is_like) && named.split(',').all(|it| it.trim_ascii() != name)
    });
}

/// CGI and its like give a program several spellings under one name.
pub(crate) fn folded(name: &str) -> String {
    name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '-' }).collect()
}

/// The values under `name`, joined by commas.
pub(crate) fn header(headers: &[HttpHeader], name: &str) -> Option<String> {
    let values = headers.iter().filter(|it| it.name == name).map(|it| it.value.clone());
    values.reduce(|all, value| all + "," + &value)
}

pub(crate) fn content_length(headers: &[HttpHeader]) -> Result<Option<u64>> {
    let length = header(headers, "content-length").map(|it| it.parse()).transpose();
    length.map_err(|_| ErrorCode::INVALID_ARGUMENT.because("`content-length` is one number"))
}

/// Whether a URL is a path from the root, which names no host.
pub(crate) fn is_rooted(url: &str) -> bool {
    url.starts_with('/') && !url.starts_with("//")
}

pub(crate) fn rule(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::INVALID_ARGUMENT.because(rule)) }
}

pub(crate) fn path_of(target: &str) -> &str {
    target.split(['?', '#']).next().unwrap_or_default()
}
