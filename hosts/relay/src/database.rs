//! The relay's records, in one SQLite table.

use std::fs::OpenOptions;
use std::path::Path;

use handfast::relay::{RelayChanges, RelayStore};
use handfast::{Error, ErrorCode, Result};
use rusqlite::{Connection, OptionalExtension};

use crate::log::Warning;
use crate::room::Room;

static DISK_FULL: Warning = Warning::new();
static FAILED: Warning = Warning::new();

// A power cut may lose the last writes, and the agents send those packets again.
const SETUP: &str = "
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS records (key BLOB PRIMARY KEY, value BLOB NOT NULL);";
const GET: &str = "SELECT value FROM records WHERE key = ?";
const FIRST: &str = "SELECT key, value FROM records WHERE key > ? AND key < ? ORDER BY key LIMIT 1";
const PUT: &str = "INSERT INTO records VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = ?2";
const DELETE: &str = "DELETE FROM records WHERE key = ?";

pub struct Database {
    connection: Connection,
    pub room: Room,
}

impl Database {
    /// Locks the file, since two relays on it would decide from stale reads.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.append(true).create(true).open(path)?;
        let connection = Connection::open(std::path::absolute(path)?)?;
        connection.execute_batch(SETUP)?;
        Ok(Self { connection, room: Room::around(path) })
    }

    /// Writes mail or an upload, unless the disk would then be too full to hand it out.
    pub fn add(&mut self, changes: &RelayChanges) -> Result<()> {
        let size: usize = changes.values().flatten().map(Vec::len).sum();
        if self.room.fits(size as u64) { self.write(changes) } else { Err(full()) }
    }

    pub fn write(&mut self, changes: &RelayChanges) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        match self.transact(changes) {
            Err(error) if is_full(&error) && self.room.release() => self.transact(changes),
            outcome => outcome,
        }
        .map_err(failure)
    }

    fn transact(&mut self, changes: &RelayChanges) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction()?;
        for (key, value) in changes {
            match value {
                Some(value) => transaction.prepare_cached(PUT)?.execute((key, value))?,
                None => transaction.prepare_cached(DELETE)?.execute([key])?,
            };
        }
        transaction.commit()
    }
}

impl RelayStore for Database {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut query = self.connection.prepare_cached(GET).map_err(failure)?;
        query.query_row([key], |row| row.get(0)).optional().map_err(failure)
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        let mut query = self.connection.prepare_cached(FIRST).map_err(failure)?;
        query.query_row([low, high], |row| row.try_into()).optional().map_err(failure)
    }
}

/// The operator gets the cause, and the client only `internal`.
fn failure(error: rusqlite::Error) -> Error {
    if is_full(&error) {
        return full();
    }
    FAILED.say(format_args!("the database failed: {error}"));
    ErrorCode::INTERNAL.into()
}

fn is_full(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::DiskFull)
}

fn full() -> Error {
    DISK_FULL.say("the disk is full, so deposits are refused until there is room");
    ErrorCode::RELAY_FULL.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(key: u8, size: Option<usize>) -> RelayChanges {
        [(vec![key], size.map(|size| vec![0; size]))].into_iter().collect()
    }

    #[test]
    fn a_nearly_full_disk_takes_no_mail_and_still_gives_it_up() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(&folder.path().join("relay.db")).unwrap();
        database.add(&change(1, Some(100))).unwrap();
        database.room.free = |_| Ok(500_000);
        assert_eq!(database.add(&change(2, Some(100))), Err(ErrorCode::RELAY_FULL.into()));
        database.write(&change(1, None)).unwrap();
        assert_eq!([1, 2].map(|key| database.get(&[key]).unwrap()), [None, None]);
    }

    #[test]
    fn a_write_that_does_not_fit_frees_the_reserve() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(&folder.path().join("relay.db")).unwrap();
        database.room.reserve().unwrap();
        let reserve = folder.path().join("relay.db-reserve");
        assert_eq!(reserve.metadata().unwrap().len(), 8 << 20);
        database.connection.execute_batch("PRAGMA max_page_count = 8").unwrap();
        assert_eq!(database.write(&change(1, Some(1 << 20))), Err(ErrorCode::RELAY_FULL.into()));
        assert_eq!((reserve.exists(), database.get(&[1]).unwrap()), (false, None));
    }
}
