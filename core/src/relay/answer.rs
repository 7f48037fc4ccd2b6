//! What a relay says.

use std::time::Duration;

use crate::error::{Error, ErrorCode, Remedy, Result};
use crate::grant::HttpHeader;
use crate::time::DAY;
use crate::wire::{Codec, Reader, codec};

pub(crate) const PACKETS_PER_REQUEST: usize = 256;
pub(crate) const MAX_ANSWER: usize = 17 << 20;
/// How long a relay holds a hello by code, for the reply to it.
pub(crate) const WAIT_FOR_REPLY: Duration = Duration::from_secs(10);
const VERSION: u8 = 1;
const TOO_MANY: u32 = 429;
/// Nobody knows when there will be room, so this is advice.
const WAIT_FOR_ROOM_MS: u64 = 5000;

/// Every refusal that a relay can name, with its HTTP status.
const REFUSALS: [(u32, ErrorCode); 22] = [
    (400, ErrorCode::MALFORMED),
    (400, ErrorCode::UNSUPPORTED_VERSION),
    (400, ErrorCode::ARTIFACT_HASH),
    (401, ErrorCode::PROOF_REQUIRED),
    (401, ErrorCode::PROOF_MISMATCH),
    (401, ErrorCode::PROOF_EXPIRED),
    (401, ErrorCode::BAD_SIGNATURE),
    (401, ErrorCode::REPLAYED),
    (403, ErrorCode::LEAF_EXPIRED),
    (403, ErrorCode::LEAF_NOT_YET_VALID),
    (403, ErrorCode::LEAF_SUPERSEDED),
    (403, ErrorCode::LEAF_CONFLICT),
    (404, ErrorCode::UNKNOWN_ROUTE),
    (404, ErrorCode::MAILBOX_CLOSED),
    (404, ErrorCode::CHANNEL_CLOSED),
    (404, ErrorCode::UNKNOWN_ARTIFACT),
    (409, ErrorCode::CODE_SPENT),
    (413, ErrorCode::TOO_LARGE),
    (TOO_MANY, ErrorCode::RATE_LIMITED),
    (TOO_MANY, ErrorCode::MAILBOX_FULL),
    (TOO_MANY, ErrorCode::ARTIFACTS_FULL),
    (TOO_MANY, ErrorCode::RELAY_FULL),
];

/// A relay's answer to an `Errand`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RelayAnswer {
    /// Pass each to `receive`, and carry on if it is refused.
    pub packets: Vec<Vec<u8>>,
    /// From a poll: the cursor to give in the next poll, once these packets are committed. Never
    /// take it from the answer to any other errand, which a peer's relay may have written.
    pub cursor: Option<u64>,
    /// From taking a channel: what to pass to `offer_code`.
    pub channel: Option<u32>,
    /// From a download: the sealed bytes.
    pub artifact: Option<Vec<u8>>,
}

codec!(RelayAnswer { packets, cursor, channel, artifact });

/// What a server sends.
#[derive(Clone, PartialEq, Eq)]
pub struct HttpResponse {
    /// The status code.
    pub status: u32,
    /// All but those that HTTP itself needs.
    pub headers: Vec<HttpHeader>,
    /// The body.
    pub body: Vec<u8>,
}

/// Reads the response to any errand, given its HTTP status and a body of at most 17 MiB.
///
/// A refusal becomes its error, with `retry_after_ms` where the relay gave a time to wait.
pub fn read_relay_answer(status: u32, body: &[u8]) -> Result<RelayAnswer> {
    let outcome = match (status, body) {
        (200, [VERSION, answer @ ..]) => read_success(answer).map(Ok),
        _ => read_refusal(status, body).map(Err),
    };
    outcome.unwrap_or_else(|| Err(not_a_relay(status)))
}

/// The body may be a proxy's page or a peer's words, so only the status is told.
pub(crate) fn not_a_relay(status: u32) -> Error {
    let reason = format!("it gave HTTP status {status}");
    Error::from(ErrorCode::RELAY_FAILED).with(|details| details.reason = Some(reason))
}

/// How many packets of a deposit the relay took.
pub(crate) fn read_taken(body: &[u8]) -> Option<usize> {
    let (version, taken): (u8, u32) = Codec::from_wire(body).ok()?;
    (version == VERSION).then_some(taken as usize)
}

fn read_success(answer: &[u8]) -> Option<RelayAnswer> {
    let count: u32 = Reader::new(answer).get().ok()?;
    (count as usize <= PACKETS_PER_REQUEST && answer.len() < MAX_ANSWER)
        .then(|| RelayAnswer::from_wire(answer).ok())?
}

fn read_refusal(status: u32, body: &[u8]) -> Option<Error> {
    let line = str::from_utf8(body).ok()?.strip_suffix('\n')?;
    let (name, wait) = if status == TOO_MANY { line.split_once(' ')? } else { (line, "") };
    let (_, code) = REFUSALS.into_iter().find(|it| it.0 == status && it.1.name() == name)?;
    let wait = wait.parse().ok().map(|wait: u64| wait.min(DAY.as_millis() as u64));
    Some(Error::from(code).with(|details| details.retry_after_ms = wait))
}

impl HttpResponse {
    /// The response that reports `error`.
    pub fn refusal(error: &Error) -> Self {
        let code = error.code();
        let unlisted = if code.remedy() == Remedy::CheckStore { 500 } else { 400 };
        let status = REFUSALS.into_iter().find(|it| it.1 == code).map_or(unlisted, |it| it.0);
        let mut headers = vec![header("Content-Type", "text/plain")];
        let mut line = code.name();
        if status == TOO_MANY {
            let wait = error.details().retry_after_ms.unwrap_or(WAIT_FOR_ROOM_MS);
            headers.push(header("Retry-After", &wait.div_ceil(1000).to_string()));
            line = format!("{line} {wait}");
        }
        Self { status, headers, body: (line + "\n").into() }
    }

    pub(super) fn success(answer: &impl Codec) -> Self {
        let mut body = vec![VERSION];
        answer.put(&mut body);
        Self { status: 200, headers: vec![binary_content()], body }
    }
}

pub(super) fn binary_content() -> HttpHeader {
    header("Content-Type", "application/octet-stream")
}

fn header(name: &str, value: &str) -> HttpHeader {
    HttpHeader { name: name.into(), value: value.into() }
}
