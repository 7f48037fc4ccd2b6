//! The audit log, which is written in the same batch as each act.

use super::Engine;
use crate::audit::AuditAct;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Host;
use crate::store::{Kind, Record, RecordKey};
use crate::time::Timestamp;
use crate::wire::Codec;

impl Engine {
    pub fn log(&mut self, act: &AuditAct) {
        let key = Kind::Log.numbered(0, self.audit.count);
        let Some(journal) = &mut self.journal else { return };
        // Appending fails only for a time beyond JSON's integers, which no call accepts.
        if let Ok(line) = self.audit.append(self.now, act) {
            journal.put(key, &|out| out.extend(line.as_bytes()));
            journal.put(Kind::Audit.only(), &|out| self.audit.put(out));
        }
    }

    /// The entries among `records`, as JSON Lines in the log's order.
    pub fn open_log(&self, records: &[Record]) -> Result<String> {
        let journal = self.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        let is_entry =
            |record: &&Record| RecordKey::parse(&record.key).is_ok_and(|key| key.kind == Kind::Log);
        let mut entries: Vec<_> = records.iter().filter(is_entry).collect();
        entries.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        let mut lines = Vec::new();
        for record in entries {
            lines.extend(journal.open(record)?.iter().chain(b"\n"));
        }
        Ok(String::from_utf8(lines).map_err(|_| ErrorCode::STORE_DAMAGED)?)
    }

    pub fn sign_checkpoint(&self, now: Timestamp) -> Result<String> {
        let journal = self.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        // A crash would otherwise leave a signature over entries that were never stored.
        ensure(self.pending.is_none() && !journal.has_changes(), ErrorCode::UNCOMMITTED)?;
        let Host { chain, key, .. } = &self.own.host;
        self.audit.checkpoint(now, chain, key)
    }
}
