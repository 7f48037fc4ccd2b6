//! What a relay says.

use crate::error::{Error, ErrorCode, Result};
use crate::time::DAY;
use crate::wire::{Codec, codec};

pub(super) const VERSION: u8 = 1;
pub(super) const TOO_MANY: u32 = 429;

/// Every refusal that a relay can name, with its HTTP status.
pub(super) const REFUSALS: [(u32, ErrorCode); 21] = [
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
    (TOO_MANY, ErrorCode::RELAY_FULL),
];

/// What an errand brought back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RelayAnswer {
    /// Pass each to `receive`, and carry on if it is refused.
    pub packets: Vec<Vec<u8>>,
    /// From a poll: what the next poll gives, once these packets are committed.
    pub cursor: Option<u64>,
    /// From taking a channel: what to pass to `offer_code`.
    pub channel: Option<u32>,
    /// From a download: the sealed bytes.
    pub artifact: Option<Vec<u8>>,
}

codec!(RelayAnswer { packets, cursor, channel, artifact });

/// Reads the response to any errand, given its HTTP status and a body of at most 17 MiB.
///
/// A refusal becomes its error, with `retry_after_ms` where the relay gave a time to wait.
pub fn read_relay_answer(status: u32, body: &[u8]) -> Result<RelayAnswer> {
    let outcome = match (status, body) {
        (200, [VERSION, answer @ ..]) => RelayAnswer::from_wire(answer).ok().map(Ok),
        _ => read_refusal(status, body).map(Err),
    };
    outcome.unwrap_or_else(|| Err(ErrorCode::RELAY_FAILED.into()))
}

fn read_refusal(status: u32, body: &[u8]) -> Option<Error> {
    let line = str::from_utf8(body).ok()?.strip_suffix('\n')?;
    let (name, wait) = if status == TOO_MANY { line.split_once(' ')? } else { (line, "") };
    let (_, code) = REFUSALS.into_iter().find(|it| it.0 == status && it.1.name() == name)?;
    let wait = wait.parse().ok().map(|wait: u64| wait.min(DAY.as_millis() as u64));
    Some(Error::from(code).with(|details| details.retry_after_ms = wait))
}
