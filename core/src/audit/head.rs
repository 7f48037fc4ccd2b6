//! The end of the chain, which is all that a writer or a verifier must remember.

use super::AuditAct;
use crate::crypto::Digest;
use crate::document::{Fields, Object};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::RootId;
use crate::time::Timestamp;
use crate::wire::codec;

const START: &[u8] = b"handfast/1 audit";

/// Four times the longest entry, which is an agreement among 64 people.
pub(super) const MAX_LINE: usize = 16 * 1024;

/// How many entries a log has, and the hash that covers them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AuditHead {
    /// The number of entries.
    pub count: u64,
    /// The last entry's hash.
    pub hash: Digest,
}

codec!(AuditHead { count, hash });

impl AuditHead {
    /// The head of this person's empty log.
    pub fn new(root: RootId) -> Self {
        Self { count: 0, hash: Digest::of_parts(&[START, root.as_bytes()]) }
    }

    /// Moves past a new entry and returns its line, with no line feed, for the caller to store.
    pub fn append(&mut self, now: Timestamp, act: &AuditAct) -> Result<String> {
        let (next, body) = self.after(now, act)?;
        let line = body.with("hash", &next.hash).finish()?;
        within(line.len(), MAX_LINE)?;
        *self = next;
        Ok(line)
    }

    /// Moves past a stored line, if it is the next entry.
    pub(super) fn follow(&mut self, line: &[u8]) -> Result<AuditAct> {
        let mut entry = Fields::from_saved(line)?;
        let (act, at) = (entry.get("act")?, entry.get("at")?);
        let claimed = Self { count: entry.get("seq")?, hash: entry.get("hash")? };
        entry.finish()?;
        let (next, _) = self.after(at, &act)?;
        ensure(claimed.count == next.count, ErrorCode::AUDIT_OUT_OF_ORDER)?;
        ensure(claimed.hash == next.hash, ErrorCode::AUDIT_ALTERED)?;
        *self = next;
        Ok(act)
    }

    fn after(&self, at: Timestamp, act: &AuditAct) -> Result<(Self, Object)> {
        let count = self.count.saturating_add(1);
        let body = Object::new().with("act", act).with("at", &at).with("seq", &count);
        let hash = Digest::of_parts(&[self.hash.as_bytes(), body.finish()?.as_bytes()]);
        Ok((Self { count, hash }, body))
    }
}
