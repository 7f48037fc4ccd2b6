//! Many agents in one PostgreSQL database, each open to any number of replicas.

use std::{panic, thread};

use handfast::{Batch, ErrorCode, Record};
use r2d2_postgres::postgres::types::{ToSql, Type};
use r2d2_postgres::postgres::{self, Client, IsolationLevel, Row, Transaction};
use r2d2_postgres::r2d2::{ManageConnection, Pool};

use crate::{ENDED_TRANSACTION, Error, Result, Store};

const HAS_TABLES: &str = "SELECT to_regclass('handfast_agents') IS NOT NULL AND to_regclass('handfast_records') IS NOT NULL";
// Without the lock, two replicas that start together can both try to make a table.
const SETUP: &str = r#"
    SELECT pg_advisory_xact_lock(hashtext('handfast'));
    CREATE TABLE IF NOT EXISTS handfast_agents (agent text PRIMARY KEY, revision bigint NOT NULL);
    CREATE TABLE IF NOT EXISTS handfast_records (
        agent text REFERENCES handfast_agents ON DELETE CASCADE,
        key text COLLATE "C",
        value bytea NOT NULL,
        PRIMARY KEY (agent, key));"#;
// A write locks its agent's row. The server ends one whose replica has stalled, and the others wait
// long enough to see that happen.
const BE_BRIEF: &str =
    "SET LOCAL idle_in_transaction_session_timeout = '5s'; SET LOCAL lock_timeout = '10s'";
// A commit that the server may still lose must release nothing.
const BE_DURABLE: &str = "SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'";
const REVISION: &str = "SELECT revision FROM handfast_agents WHERE agent = $1";
const FIRST_REVISION: &str = "INSERT INTO handfast_agents VALUES ($1, $2)
    ON CONFLICT DO NOTHING RETURNING 1";
const NEXT_REVISION: &str = "UPDATE handfast_agents SET revision = $2
    WHERE agent = $1 AND revision + 1 = $2 RETURNING 1";
// In one statement with `advanced`, so that no lock is held while a large batch is on its way.
const CHANGE: &str =
    "changes AS (SELECT key, value FROM advanced, unnest($3, $4) AS _ (key, value)),
    deleted AS (DELETE FROM handfast_records
        WHERE agent = $1 AND key = ANY (ARRAY(SELECT key FROM changes WHERE value IS NULL))),
    stored AS (INSERT INTO handfast_records SELECT $1, key, value FROM changes
        WHERE value IS NOT NULL ON CONFLICT (agent, key) DO UPDATE SET value = excluded.value)";
// `0` is the character after `/`. Two ranges let the index pass over the log.
const RECORDS: &str = "SELECT key, value FROM handfast_records WHERE agent = $1 AND key < 'log/'
    UNION ALL SELECT key, value FROM handfast_records WHERE agent = $1 AND key >= 'log0'";
const LOG_PAGE: &str = "SELECT key, value FROM handfast_records
    WHERE agent = $1 AND key > $2 AND key < 'log0' ORDER BY key LIMIT $3";

type Parameter<'a> = (&'a (dyn ToSql + Sync), Type);

/// One agent's rows in a PostgreSQL database. It holds a connection only during a call.
///
/// Calls block, and may be made from any thread, also inside a tokio runtime.
#[derive(Debug)]
pub struct PostgresStore<M: ManageConnection> {
    /// Taken only by `drop`.
    pool: Option<Pool<M>>,
    agent: String,
}

impl<M: ManageConnection<Connection = Client>> PostgresStore<M> {
    /// Makes the two tables if they are missing. Call it once, when a replica starts. If they are
    /// there, it needs no right to create anything.
    pub fn create_tables(pool: &Pool<M>) -> Result<()> {
        with_client(pool, |client| {
            let has_tables: bool = client.query_typed_one(HAS_TABLES, &[])?.try_get(0)?;
            if has_tables { Ok(()) } else { Ok(client.batch_execute(SETUP)?) }
        })
    }

    /// The store of the agent with this name, which is yours to choose.
    pub fn new(pool: Pool<M>, agent: impl Into<String>) -> Self {
        Self { pool: Some(pool), agent: agent.into() }
    }

    /// As [`Store::write`], with your own statements in the same transaction.
    ///
    /// If `also` commits or rolls back, the write fails and the batch is not stored. Savepoints are fine.
    /// The write also fails if `also` sends nothing for 5 seconds. Inside a tokio runtime, `also` runs
    /// on another thread.
    pub fn write_with(
        &mut self,
        batch: &Batch,
        also: impl FnOnce(&mut Transaction<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        self.write_then(batch, |transaction| {
            // A COMMIT must read a held cursor to its end, which for this one fails. Either way
            // of ending the transaction drops the cursor. Both errors quote our message.
            let fails = format!("SELECT current_setting('{ENDED_TRANSACTION}')");
            let name = format!("\"{ENDED_TRANSACTION}\"");
            transaction.batch_execute(&format!("DECLARE {name} CURSOR WITH HOLD FOR {fails}"))?;
            also(transaction)?;
            // This also fails if `also` passed over an error, after which COMMIT would roll back quietly.
            Ok(transaction.batch_execute(&format!("CLOSE {name}"))?)
        })
    }

    fn write_then(
        &mut self,
        batch: &Batch,
        before_commit: impl FnOnce(&mut Transaction<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let revision = batch.revision.cast_signed();
        let advance = if revision == 1 { FIRST_REVISION } else { NEXT_REVISION };
        let write = format!("WITH advanced AS ({advance}), {CHANGE} SELECT FROM advanced");
        let (keys, values): (Vec<_>, Vec<_>) =
            batch.changes.iter().map(|change| (&change.key, &change.value)).unzip();
        let parameters = [
            self.agent(),
            (&revision, Type::INT8),
            (&keys, Type::TEXT_ARRAY),
            (&values, Type::BYTEA_ARRAY),
        ];
        with_client(self.pool(), |client| {
            // At this level the loser of a race waits for the winner, and then matches no row.
            let mut transaction = client
                .build_transaction()
                .isolation_level(IsolationLevel::ReadCommitted)
                .start()?;
            transaction.batch_execute(BE_BRIEF)?;
            if transaction.query_typed(&write, &parameters)?.is_empty() {
                return Err(ErrorCode::STORE_CONFLICT.into());
            }
            before_commit(&mut transaction)?;
            transaction.batch_execute(BE_DURABLE)?;
            Ok(transaction.commit()?)
        })
    }

    fn agent(&self) -> Parameter<'_> {
        (&self.agent, Type::TEXT)
    }

    fn pool(&self) -> &Pool<M> {
        self.pool.as_ref().expect("the store has not been dropped")
    }

    fn query(&self, query: &str, parameters: &[Parameter<'_>]) -> Result<Vec<Row>> {
        with_client(self.pool(), |client| Ok(client.query_typed(query, parameters)?))
    }

    fn select(&self, query: &str, parameters: &[Parameter<'_>]) -> Result<Vec<Record>> {
        let rows = self.query(query, parameters)?;
        rows.iter().map(|row| Ok(Record { key: row.try_get(0)?, value: row.try_get(1)? })).collect()
    }
}

impl<M: ManageConnection<Connection = Client>> Store for PostgresStore<M> {
    fn revision(&mut self) -> Result<u64> {
        let rows = self.query(REVISION, &[self.agent()])?;
        let revision: i64 = rows.first().map_or(Ok(0), |row| row.try_get(0))?;
        Ok(revision.try_into().map_err(|_| ErrorCode::STORE_DAMAGED)?)
    }

    fn records(&mut self) -> Result<Vec<Record>> {
        self.select(RECORDS, &[self.agent()])
    }

    fn log_page(&mut self, after: &str, limit: u32) -> Result<Vec<Record>> {
        let (after, limit) = (after.max("log/"), i64::from(limit));
        self.select(LOG_PAGE, &[self.agent(), (&after, Type::TEXT), (&limit, Type::INT8)])
    }

    fn write(&mut self, batch: &Batch) -> Result<()> {
        self.write_then(batch, |_| Ok(()))
    }
}

impl<M: ManageConnection> Drop for PostgresStore<M> {
    fn drop(&mut self) {
        // The last handle on a pool closes its connections.
        let pool = self.pool.take();
        outside_runtime(|| drop(pool));
    }
}

impl From<postgres::Error> for Error {
    fn from(error: postgres::Error) -> Self {
        // The driver's own text for what the server said is only "db error".
        match error.as_db_error() {
            Some(reported) => Self::backend(reported.clone()),
            None => Self::backend(error),
        }
    }
}

fn with_client<T: Send>(
    pool: &Pool<impl ManageConnection<Connection = Client>>,
    call: impl FnOnce(&mut Client) -> Result<T> + Send,
) -> Result<T> {
    outside_runtime(|| call(&mut *pool.get().map_err(Error::backend)?))
}

/// The driver runs a tokio runtime of its own, which panics on a thread that is inside another.
fn outside_runtime<T: Send>(call: impl FnOnce() -> T + Send) -> T {
    if tokio::runtime::Handle::try_current().is_err() {
        return call();
    }
    thread::scope(|scope| scope.spawn(call).join()).unwrap_or_else(|it| panic::resume_unwind(it))
}
