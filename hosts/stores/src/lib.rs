//! Where a Handfast agent lives between runs.
//!
//! A [`Store`] holds one agent's sealed records: `SqliteStore` (feature `sqlite`), `PostgresStore`
//! (feature `postgres`), or your own, checked by [`conformance::check`]. A [`StoredAgent`] runs
//! calls on one, however many processes share it.

pub mod conformance;
mod error;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "sqlite")]
mod sqlite;
mod stored;

use handfast::{Batch, Record};

pub use self::error::{Error, Result};
#[cfg(feature = "postgres")]
pub use self::postgres::PostgresStore;
#[cfg(feature = "sqlite")]
pub use self::sqlite::SqliteStore;
pub use self::stored::{StoredAgent, back_off, seed};
#[cfg(feature = "postgres")]
pub use r2d2_postgres;
#[cfg(feature = "sqlite")]
pub use rusqlite;

/// Short enough to be a name in PostgreSQL.
#[cfg(any(feature = "postgres", feature = "sqlite"))]
const ENDED_TRANSACTION: &str = "the transaction must not end in the callback of write_with";

/// One agent's records, and the revision that they are at.
pub trait Store {
    /// The revision of the last batch written by anyone, or 0 if the store is empty.
    fn revision(&mut self) -> Result<u64>;

    /// Every record that is not under `log/`, in any order, all from one revision.
    fn records(&mut self) -> Result<Vec<Record>>;

    /// The first `limit` records under `log/` whose keys sort after `after`, in order. Start with
    /// an empty `after`, and go on from the last key of each page.
    fn log_page(&mut self, after: &str, limit: u32) -> Result<Vec<Record>>;

    /// Writes all of the batch durably, or none of it. Refuses with `store_conflict` unless the
    /// store is at the revision before.
    fn write(&mut self, batch: &Batch) -> Result<()>;
}

impl<S: Store + ?Sized> Store for Box<S> {
    fn revision(&mut self) -> Result<u64> {
        S::revision(self)
    }

    fn records(&mut self) -> Result<Vec<Record>> {
        S::records(self)
    }

    fn log_page(&mut self, after: &str, limit: u32) -> Result<Vec<Record>> {
        S::log_page(self, after, limit)
    }

    fn write(&mut self, batch: &Batch) -> Result<()> {
        S::write(self, batch)
    }
}
