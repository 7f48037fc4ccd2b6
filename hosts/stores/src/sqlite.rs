//! One agent in one SQLite file. The Python package reads and writes the same tables.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use handfast::{Batch, ErrorCode, Record};
use rusqlite::{Connection, OpenFlags, Params, Transaction, TransactionBehavior};

use crate::{ENDED_TRANSACTION, Error, Result, Store};

/// How long to wait for another process's write.
const PATIENCE: Duration = Duration::from_secs(30);

const SETUP: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS handfast_revision (
        id INTEGER PRIMARY KEY CHECK (id = 1), revision INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS handfast_records (key TEXT PRIMARY KEY, value BLOB NOT NULL);";
const REVISION: &str = "SELECT coalesce(max(revision), 0) FROM handfast_revision";
const SET_REVISION: &str = "INSERT OR REPLACE INTO handfast_revision VALUES (1, ?)";
const PUT: &str =
    "INSERT INTO handfast_records VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = ?2";
const DELETE: &str = "DELETE FROM handfast_records WHERE key = ?";
// `0` is the character after `/`. Two ranges let the index pass over the log.
const RECORDS: &str = "SELECT key, value FROM handfast_records WHERE key < 'log/'
    UNION ALL SELECT key, value FROM handfast_records WHERE key >= 'log0'";
const LOG_PAGE: &str = "SELECT key, value FROM handfast_records
    WHERE key > max(?, 'log/') AND key < 'log0' ORDER BY key LIMIT ?";

/// A store in a SQLite file, which several processes on one machine may share.
#[derive(Debug)]
pub struct SqliteStore {
    connection: Connection,
    loan: Arc<Loan>,
}

impl SqliteStore {
    /// Opens the file, or makes one that only its owner can read. Its folder must exist.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        // An absolute path is never taken for `:memory:` or a `file:` URI.
        let path = std::path::absolute(path).map_err(Error::backend)?;
        create_private(&path)
            .map_err(|error| Error::backend(format!("{}: {error}", path.display())))?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(PATIENCE)?;
        set_up(&connection)?;
        Ok(Self { loan: Loan::watch(&mut connection)?, connection })
    }

    /// As [`Store::write`], with your own statements in the same transaction.
    ///
    /// If `also` commits or rolls back, the write fails and stores nothing. Savepoints are fine.
    pub fn write_with(
        &mut self,
        batch: &Batch,
        also: impl FnOnce(&Transaction<'_>) -> Result<()>,
    ) -> Result<()> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if revision(&transaction)? + 1 != batch.revision {
            return Err(ErrorCode::STORE_CONFLICT.into());
        }
        transaction.prepare_cached(SET_REVISION)?.execute([batch.revision.cast_signed()])?;
        for change in &batch.changes {
            match &change.value {
                Some(value) => transaction.prepare_cached(PUT)?.execute((&change.key, value))?,
                None => transaction.prepare_cached(DELETE)?.execute([&change.key])?,
            };
        }
        self.loan.during(|| also(&transaction))?;
        Ok(transaction.commit()?)
    }

    /// The connection, for tables of your own in the same file.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    fn select(&self, query: &str, params: impl Params) -> Result<Vec<Record>> {
        let mut statement = self.connection.prepare_cached(query)?;
        let rows =
            statement.query_map(params, |row| Ok(Record { key: row.get(0)?, value: row.get(1)? }));
        Ok(rows?.collect::<rusqlite::Result<_>>()?)
    }
}

impl Store for SqliteStore {
    fn revision(&mut self) -> Result<u64> {
        revision(&self.connection)
    }

    fn records(&mut self) -> Result<Vec<Record>> {
        self.select(RECORDS, ())
    }

    fn log_page(&mut self, after: &str, limit: u32) -> Result<Vec<Record>> {
        self.select(LOG_PAGE, (after, limit))
    }

    fn write(&mut self, batch: &Batch) -> Result<()> {
        self.write_with(batch, |_| Ok(()))
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::backend(error)
    }
}

fn revision(connection: &Connection) -> Result<u64> {
    let revision: i64 = connection.prepare_cached(REVISION)?.query_row((), |row| row.get(0))?;
    Ok(revision.try_into().map_err(|_| ErrorCode::STORE_DAMAGED)?)
}

/// Keeps a host's callback from ending the transaction that it is lent.
#[derive(Debug, Default)]
struct Loan {
    is_open: AtomicBool,
    was_rolled_back: AtomicBool,
}

impl Loan {
    /// While the loan is open, SQLite turns every commit into a rollback.
    fn watch(connection: &mut Connection) -> Result<Arc<Self>> {
        let loan = Arc::new(Self::default());
        let (committing, rolling_back) = (Arc::clone(&loan), Arc::clone(&loan));
        connection.commit_hook(Some(move || committing.is_open.load(Relaxed)))?;
        connection
            .rollback_hook(Some(move || rolling_back.was_rolled_back.store(true, Relaxed)))?;
        Ok(loan)
    }

    fn during(&self, callback: impl FnOnce() -> Result<()>) -> Result<()> {
        self.was_rolled_back.store(false, Relaxed);
        self.is_open.store(true, Relaxed);
        let result = callback();
        self.is_open.store(false, Relaxed);
        if self.was_rolled_back.load(Relaxed) {
            let cause = result.err().map(|error| format!(" ({error})")).unwrap_or_default();
            return Err(Error::backend(format!("{ENDED_TRANSACTION}{cause}")));
        }
        result
    }
}

/// SQLite gives its side files the mode of this one.
fn create_private(path: &Path) -> io::Result<()> {
    // Closing a file drops the whole process's locks on it, so no other thread may have any yet.
    static CREATING: Mutex<()> = Mutex::new(());
    let _creating = CREATING.lock();
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// The switch to WAL ignores the busy timeout when two processes make it at once.
fn set_up(connection: &Connection) -> rusqlite::Result<()> {
    let start = Instant::now();
    loop {
        let result = connection.execute_batch(SETUP);
        let code = result.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
        if code != Some(rusqlite::ErrorCode::DatabaseBusy) || start.elapsed() > PATIENCE {
            return result;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
