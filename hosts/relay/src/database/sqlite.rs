//! The records of a relay that is one process, in one SQLite table.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::OpenOptions;
use std::path::Path;

use handfast::relay::{BudgetsInMemory, RelayChanges, RelayLimits, RelayStore, WakeKey};
use handfast::{Error, Result};
use rusqlite::{CachedStatement, Connection, OptionalExtension};

use super::room::{LOG, Pages, Room};
use super::{Database, Work, Writes, failed, full};
use crate::log::Warning;

static NO_RESERVE: Warning = Warning::new("cannot keep a reserve of disk space");

// A power cut may lose the last writes, and the agents send those packets again.
const SETUP: &str = "
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA cache_size = -32768;
    CREATE TABLE IF NOT EXISTS records (key BLOB PRIMARY KEY, value BLOB NOT NULL);";
const PAGES: &str = "
    SELECT page_count * page_size, freelist_count * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
const GET: &str = "SELECT value FROM records WHERE key = ?";
const FIRST: &str = "SELECT key, value FROM records WHERE key > ? AND key < ? ORDER BY key LIMIT 1";
const PUT: &str = "INSERT INTO records VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = ?2";
const DELETE: &str = "DELETE FROM records WHERE key = ?";

pub struct Sqlite {
    connection: Connection,
    budgets: BudgetsInMemory,
    room: Room,
}

impl Sqlite {
    /// Locks the file, since two relays on it would decide from stale reads.
    pub fn open(path: &Path, limits: &RelayLimits) -> anyhow::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.append(true).create(true).open(path)?;
        let connection = Connection::open(std::path::absolute(path)?)?;
        connection.execute_batch(SETUP)?;
        connection.pragma_update(None, "journal_size_limit", LOG as i64)?;
        Ok(Self { connection, budgets: BudgetsInMemory::new(limits), room: Room::around(path) })
    }

    fn pages(&self) -> rusqlite::Result<Pages> {
        let mut query = self.connection.prepare_cached(PAGES)?;
        let (all, unused): (i64, i64) = query.query_row([], |row| row.try_into())?;
        Ok(Pages { all: all as u64, unused: unused as u64 })
    }

    fn write(&mut self, changes: &RelayChanges) -> rusqlite::Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let transaction = self.connection.transaction()?;
        let mut put = transaction.prepare_cached(PUT)?;
        let mut delete = transaction.prepare_cached(DELETE)?;
        for (key, value) in changes {
            match value {
                Some(value) => put.execute((key, value))?,
                None => delete.execute([key])?,
            };
        }
        drop((put, delete));
        transaction.commit()
    }
}

impl Database for Sqlite {
    fn transact(&mut self, work: &mut Work<'_>) -> Result<BTreeSet<WakeKey>> {
        // Outside a transaction, each read would start and end one of its own.
        let reading = self.connection.transaction().map_err(failure)?;
        let Writes { changes, wakes, budgets_to_keep } =
            work(&Records::of(&reading).map_err(failure)?, &mut self.budgets);
        reading.commit().map_err(failure)?;
        if let Some(times) = budgets_to_keep {
            self.budgets.keep(times);
            self.room.reserve().unwrap_or_else(|error| NO_RESERVE.say(error));
        }
        match self.write(&changes) {
            Err(error) if is_full(&error) && self.room.release() => self.write(&changes),
            outcome => outcome,
        }
        .map(|()| wakes)
        .map_err(failure)
    }

    fn room(&self) -> u64 {
        self.pages().map_err(failure).map_or(0, |pages| self.room.for_mail(pages))
    }
}

struct Records<'a> {
    get: RefCell<CachedStatement<'a>>,
    first: RefCell<CachedStatement<'a>>,
}

impl<'a> Records<'a> {
    fn of(connection: &'a Connection) -> rusqlite::Result<Self> {
        let prepare = |query| connection.prepare_cached(query).map(RefCell::new);
        Ok(Self { get: prepare(GET)?, first: prepare(FIRST)? })
    }
}

impl RelayStore for Records<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut query = self.get.borrow_mut();
        query.query_row([key], |row| row.get(0)).optional().map_err(failure)
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        let mut query = self.first.borrow_mut();
        query.query_row([low, high], |row| row.try_into()).optional().map_err(failure)
    }
}

fn failure(error: rusqlite::Error) -> Error {
    if is_full(&error) { full() } else { failed(error) }
}

fn is_full(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::DiskFull)
}

#[cfg(test)]
mod tests {
    use handfast::ErrorCode;

    use super::*;

    fn change(database: &mut Sqlite, size: Option<usize>) -> Result<Option<usize>> {
        let changes: RelayChanges = [(vec![1], size.map(|size| vec![0; size]))].into();
        database.transact(&mut |_, _| Writes { changes: changes.clone(), ..Writes::default() })?;
        let stored = Records::of(&database.connection).unwrap().get(&[1])?;
        Ok(stored.map(|value| value.len()))
    }

    #[test]
    fn a_nearly_full_disk_has_no_room_for_mail_and_still_gives_it_up() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Sqlite::open(&folder.path().join("db"), &Default::default()).unwrap();
        assert!(database.room() > 100);
        assert_eq!(change(&mut database, Some(100)), Ok(Some(100)));
        database.room.free = |_| Ok(6 << 20);
        assert!(database.room() > 200_000);
        database.room.free = |_| Ok(500_000);
        assert_eq!((database.room(), change(&mut database, None)), (0, Ok(None)));
    }

    #[test]
    fn a_write_that_does_not_fit_frees_the_reserve() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Sqlite::open(&folder.path().join("db"), &Default::default()).unwrap();
        database.room.reserve().unwrap();
        let reserve = folder.path().join("db-reserve");
        assert_eq!(reserve.metadata().unwrap().len(), 8 << 20);
        database.connection.execute_batch("PRAGMA max_page_count = 8").unwrap();
        assert_eq!(change(&mut database, Some(1 << 20)), Err(ErrorCode::RELAY_FULL.into()));
        let stored = Records::of(&database.connection).unwrap().get(&[1]);
        assert_eq!((reserve.exists(), stored), (false, Ok(None)));
    }
}
