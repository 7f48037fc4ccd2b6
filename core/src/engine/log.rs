//! The audit log, which is written in the same batch as each act.

use super::Engine;
use crate::audit::AuditAct;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Host;
use crate::store::{Kind, OpenedRecord, Record, RecordKey};
use crate::time::Timestamp;
use crate::wire::Codec;

impl Engine {
    pub fn log(&mut self, act: &AuditAct) {
        let key = Kind::Log.numbered(0, self.audit.count);
        let Some(journal) = &mut self.journal else { return };
        // Appending fails only for a time beyond JSON's integers, which no call accepts.
        if let Ok(line) = self.audit.append(self.now, act) {
            journal.put(&mut self.random, key, &|out| out.extend(line.as_bytes()));
            journal.put(&mut self.random, Kind::Audit.only(), &|out| self.audit.put(out));
        }
    }

    /// The entries among `records`, as JSON Lines in the log's order.
    pub fn open_log(&self, records: &[Record]) -> Result<String> {
        let mut lines = Vec::new();
        for (_, line) in self.open_kind(Kind::Log, records)? {
            lines.extend(line.iter().chain(b"\n"));
        }
        Ok(String::from_utf8(lines).map_err(|_| ErrorCode::STORE_DAMAGED)?)
    }

    /// A store's `records()` leaves out the log and the archive, and a move must not lose either
    /// unnoticed. This engine was loaded from `records`.
    pub fn check_whole(&self, records: &[Record]) -> Result<()> {
        let journal = self.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        // The load itself may have logged something.
        let mut entries = (0..self.audit.count).map(|number| Kind::Log.numbered(0, number));
        let last = entries.rfind(|key| !journal.has_change_to(*key)).map(RecordKey::text);
        let has_log = last.is_none_or(|last| records.iter().any(|record| record.key == last));
        if has_log && !self.archive.index.with(None).any(|it| self.archive.is_closed(&it.name)) {
            return Ok(());
        }
        Err(ErrorCode::INVALID_ARGUMENT.because("a move needs the records under log/ too"))
    }

    /// Those of one kind among `records`, in the order of their keys.
    pub fn open_kind(&self, kind: Kind, records: &[Record]) -> Result<Vec<OpenedRecord>> {
        let journal = self.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        let keyed = records.iter().filter_map(|it| Some((RecordKey::parse(&it.key).ok()?, it)));
        let mut wanted: Vec<_> = keyed.filter(|(key, _)| key.kind == kind).collect();
        wanted.sort_unstable_by_key(|(key, _)| *key);
        wanted.into_iter().map(|(key, record)| Ok((key, journal.open(record)?))).collect()
    }

    pub fn sign_checkpoint(&self, now: Timestamp) -> Result<String> {
        let journal = self.journal.as_ref().ok_or(ErrorCode::NO_STORE)?;
        // A crash would otherwise leave a signature over entries that were never stored.
        let is_stored = self.pending.is_none() && !journal.has_change_to(Kind::Audit.only());
        ensure(is_stored, ErrorCode::UNCOMMITTED)?;
        let Host { chain, key, .. } = &self.own.host;
        self.audit.checkpoint(now, chain, key)
    }
}
