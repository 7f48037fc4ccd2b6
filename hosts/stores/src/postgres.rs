//! Many agents in one PostgreSQL database, each open to any number of replicas.

use handfast::{Batch, ErrorCode, Record};
use r2d2_postgres::postgres::types::{ToSql, Type};
use r2d2_postgres::postgres::{self, Client, IsolationLevel, Transaction};
use r2d2_postgres::r2d2::{ManageConnection, Pool, PooledConnection};

use crate::{ENDED_TRANSACTION, Error, Result, Store};

// Without the lock, two replicas that start together can both try to make a table.
const SETUP: &str = r#"
    SELECT pg_advisory_xact_lock(hashtext('handfast'));
    CREATE TABLE IF NOT EXISTS handfast_agents (agent text PRIMARY KEY, revision bigint NOT NULL);
    CREATE TABLE IF NOT EXISTS handfast_records (
        agent text REFERENCES handfast_agents ON DELETE CASCADE,
        key text COLLATE "C",
        value bytea NOT NULL,
        PRIMARY KEY (agent, key));"#;
// A commit that the server may still lose must release nothing.
const BE_DURABLE: &str = "SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'";
const REVISION: &str = "SELECT revision FROM handfast_agents WHERE agent = $1";
const FIRST_REVISION: &str = "INSERT INTO handfast_agents VALUES ($1, $2)
    ON CONFLICT DO NOTHING RETURNING 1";
const NEXT_REVISION: &str = "UPDATE handfast_agents SET revision = $2
    WHERE agent = $1 AND revision + 1 = $2 RETURNING 1";
const CHANGE: &str = "WITH changes AS (SELECT * FROM unnest($2, $3) AS change (key, value)),
    deleted AS (DELETE FROM handfast_records
        WHERE agent = $1 AND key = ANY (ARRAY(SELECT key FROM changes WHERE value IS NULL)))
    INSERT INTO handfast_records SELECT $1, key, value FROM changes WHERE value IS NOT NULL
    ON CONFLICT (agent, key) DO UPDATE SET value = excluded.value";
// `0` is the character after `/`. Two ranges let the index pass over the log.
const RECORDS: &str = "SELECT key, value FROM handfast_records WHERE agent = $1 AND key < 'log/'
    UNION ALL SELECT key, value FROM handfast_records WHERE agent = $1 AND key >= 'log0'";
const LOG_PAGE: &str = "SELECT key, value FROM handfast_records
    WHERE agent = $1 AND key > $2 AND key < 'log0' ORDER BY key LIMIT $3";

type Parameter<'a> = (&'a (dyn ToSql + Sync), Type);

/// One agent's rows in a PostgreSQL database. It holds a connection only during a call.
#[derive(Debug)]
pub struct PostgresStore<M: ManageConnection> {
    pool: Pool<M>,
    agent: String,
}

impl<M: ManageConnection<Connection = Client>> PostgresStore<M> {
    /// Makes the two tables if they are missing. Call it once, when a replica starts.
    pub fn create_tables(pool: &Pool<M>) -> Result<()> {
        Ok(pool.get().map_err(Error::backend)?.batch_execute(SETUP)?)
    }

    /// The store of the agent with this name, which is yours to choose.
    pub fn new(pool: Pool<M>, agent: impl Into<String>) -> Self {
        Self { pool, agent: agent.into() }
    }

    /// As [`Store::write`], with your own statements in the same transaction.
    ///
    /// If `also` commits or rolls back, the write fails and the batch is not stored. Savepoints are fine.
    pub fn write_with(
        &mut self,
        batch: &Batch,
        also: impl FnOnce(&mut Transaction<'_>) -> Result<()>,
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
        before_commit: impl FnOnce(&mut Transaction<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut client = self.client()?;
        // At this level the loser of a race waits for the winner, and then matches no row.
        let mut transaction =
            client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start()?;
        let (agent, revision) = (self.agent(), batch.revision.cast_signed());
        let advance = if revision == 1 { FIRST_REVISION } else { NEXT_REVISION };
        if transaction.query_typed(advance, &[agent.clone(), (&revision, Type::INT8)])?.is_empty() {
            return Err(ErrorCode::STORE_CONFLICT.into());
        }
        let (keys, values): (Vec<_>, Vec<_>) =
            batch.changes.iter().map(|change| (&change.key, &change.value)).unzip();
        transaction.query_typed(
            CHANGE,
            &[agent, (&keys, Type::TEXT_ARRAY), (&values, Type::BYTEA_ARRAY)],
        )?;
        before_commit(&mut transaction)?;
        transaction.batch_execute(BE_DURABLE)?;
        Ok(transaction.commit()?)
    }

    fn agent(&self) -> Parameter<'_> {
        (&self.agent, Type::TEXT)
    }

    fn client(&self) -> Result<PooledConnection<M>> {
        self.pool.get().map_err(Error::backend)
    }

    fn select(&self, query: &str, parameters: &[Parameter<'_>]) -> Result<Vec<Record>> {
        let rows = self.client()?.query_typed(query, parameters)?;
        rows.iter().map(|row| Ok(Record { key: row.try_get(0)?, value: row.try_get(1)? })).collect()
    }
}

impl<M: ManageConnection<Connection = Client>> Store for PostgresStore<M> {
    fn revision(&mut self) -> Result<u64> {
        let rows = self.client()?.query_typed(REVISION, &[self.agent()])?;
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

impl From<postgres::Error> for Error {
    fn from(error: postgres::Error) -> Self {
        // The driver's own text for what the server said is only "db error".
        match error.as_db_error() {
            Some(reported) => Self::backend(reported.clone()),
            None => Self::backend(error),
        }
    }
}
