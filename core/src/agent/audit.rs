//! Calls for showing the audit log to someone else.

use super::Agent;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Host;
use crate::order;
use crate::store::{Kind, Record, RecordKey};
use crate::time::Timestamp;

impl Agent {
    /// Opens the store's `log/` records as JSON Lines. Their keys sort in the log's order, so a
    /// long log can be exported a page at a time. Other records are passed over.
    pub fn export_audit(&self, records: &[Record]) -> Result<String> {
        let journal = self.engine.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        let is_entry =
            |record: &&Record| RecordKey::parse(&record.key).is_ok_and(|key| key.kind == Kind::Log);
        let mut entries: Vec<_> = records.iter().filter(is_entry).collect();
        order::sort_by(&mut entries, |a, b| a.key.cmp(&b.key));
        let mut lines = Vec::new();
        for record in entries {
            lines.extend(journal.open(record)?.iter().chain(b"\n"));
        }
        Ok(String::from_utf8(lines).map_err(|_| ErrorCode::STORE_DAMAGED)?)
    }

    /// Signs the log's length and last hash, so that a verifier can tell if its tail is cut off.
    pub fn audit_checkpoint(&self, now: Timestamp) -> Result<String> {
        let journal = self.engine.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        // A crash would otherwise leave a signature over entries that were never stored.
        ensure(self.pending.is_none() && !journal.has_changes(), ErrorCode::UNCOMMITTED)?;
        let Host { chain, key, .. } = &self.engine.own.host;
        self.engine.audit.checkpoint(now, chain, key)
    }
}
