//! The relay's records, in one SQLite table.

use std::fs::OpenOptions;
use std::path::Path;

use handfast::relay::{RelayChanges, RelayStore};
use handfast::{Error, ErrorCode, Result};
use rusqlite::{Connection, OptionalExtension};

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

pub struct Database(Connection);

impl Database {
    /// Locks the file, since two relays on it would decide from stale reads.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.append(true).create(true).open(path)?;
        let connection = Connection::open(std::path::absolute(path)?)?;
        connection.execute_batch(SETUP)?;
        Ok(Self(connection))
    }

    pub fn write(&mut self, changes: &RelayChanges) -> Result<()> {
        if changes.is_empty() { Ok(()) } else { self.transact(changes).map_err(failure) }
    }

    fn transact(&mut self, changes: &RelayChanges) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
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
        let mut query = self.0.prepare_cached(GET).map_err(failure)?;
        query.query_row([key], |row| row.get(0)).optional().map_err(failure)
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        let mut query = self.0.prepare_cached(FIRST).map_err(failure)?;
        query.query_row([low, high], |row| row.try_into()).optional().map_err(failure)
    }
}

/// The operator gets the cause, and the client only `internal`.
fn failure(error: rusqlite::Error) -> Error {
    eprintln!("the database failed: {error}");
    ErrorCode::INTERNAL.into()
}
