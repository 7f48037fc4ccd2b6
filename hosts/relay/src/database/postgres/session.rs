//! One connection to PostgreSQL, and all the SQL of a transaction.
//!
//! Queries that are joined go out together, in order, and so cost one round trip.

use anyhow::Result;
use handfast::Timestamp;
use handfast::relay::{BudgetId, RelayTotals};
use tokio::try_join;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Row, Statement};

use super::fetched::{Fetched, Wanted, lock};
use super::server::Server;
use crate::database::{BYTES_PER_BATCH, Writes};

/// A range is fetched this much at a time: what a sweep or a poll uses.
const PAGE_ROWS: usize = 1025;
const PAGE_BYTES: usize = 4 << 20;

// The totals are the sum of many rows, so that no two connections wait to update one. Budgets need
// not outlast a crash, and being unlogged keeps them out of replicas and archives.
const TABLES: &str = "
    CREATE TABLE relay_records (key bytea PRIMARY KEY, value bytea NOT NULL)
        WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0);
    ALTER TABLE relay_records ALTER value SET STORAGE EXTERNAL;
    CREATE TABLE relay_totals (
        part integer PRIMARY KEY,
        mailboxes bigint NOT NULL, bytes bigint NOT NULL, floor bigint NOT NULL);
    CREATE UNLOGGED TABLE relay_budgets (id bytea PRIMARY KEY, full_at bigint NOT NULL);";

// The tables swell and shrink faster than their statistics, and an index is always right for them.
const SETTINGS: &str = "
    SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET enable_bitmapscan = off;
    SET plan_cache_mode = force_generic_plan; SET jit = off;";

const LOCK: &str = "SELECT count(pg_advisory_xact_lock(id)) FROM unnest($1::bigint[]) id";
const GET: &str = "SELECT key, value FROM relay_records WHERE key = ANY($1)";
const GET_RANGES: &str = "
    SELECT key, value, place FROM unnest($1::bytea[], $2::bytea[]) WITH ORDINALITY r(low, high, place),
    LATERAL (SELECT key, value, sum(length(value)) OVER (ORDER BY key ROWS UNBOUNDED PRECEDING) AS size
        FROM relay_records WHERE key > low AND key < high ORDER BY key LIMIT $3) page
    WHERE size - length(value) < $4";
const GET_BUDGETS: &str = "SELECT id, full_at FROM relay_budgets WHERE id = ANY($1)";
const GET_TOTALS: &str = "
    SELECT coalesce(sum(mailboxes), 0)::bigint, coalesce(sum(bytes), 0)::bigint,
        coalesce(sum(floor), 0)::bigint FROM relay_totals";
// The files do not shrink when mail leaves, but the room in them is used again. So they count for no
// more than a generous guess at what they hold.
const GET_SIZE: &str = "
    SELECT least(pg_total_relation_size('relay_records'), (SELECT 2 * coalesce(sum(bytes), 0)::bigint
        FROM relay_totals) + 512 * pg_stat_get_live_tuples('relay_records'::regclass))";
const DELETE: &str = "DELETE FROM relay_records WHERE key = ANY($1)";
const PUT: &str = "
    INSERT INTO relay_records SELECT * FROM unnest($1::bytea[], $2::bytea[])
    ON CONFLICT (key) DO UPDATE SET value = excluded.value";
const PUT_BUDGETS: &str = "
    INSERT INTO relay_budgets SELECT * FROM unnest($1::bytea[], $2::bigint[])
    ON CONFLICT (id) DO UPDATE SET full_at = excluded.full_at";
const ADD_TOTALS: &str = "
    INSERT INTO relay_totals AS old VALUES (pg_backend_pid() % 64, $1, $2, $3) ON CONFLICT (part)
    DO UPDATE SET mailboxes = old.mailboxes + $1, bytes = old.bytes + $2, floor = old.floor + $3";
const FORGET_BUDGETS: &str = "
    DELETE FROM relay_budgets WHERE id IN
    (SELECT id FROM relay_budgets WHERE full_at <= $1 OR full_at > $2 FOR UPDATE SKIP LOCKED)";
const NOTIFY: &str = "SELECT pg_notify('handfast_relay', notice) FROM unnest($1::text[]) notice";

const QUERIES: [&str; 12] = [
    LOCK,
    GET,
    GET_RANGES,
    GET_BUDGETS,
    GET_TOTALS,
    GET_SIZE,
    DELETE,
    PUT,
    PUT_BUDGETS,
    ADD_TOTALS,
    FORGET_BUDGETS,
    NOTIFY,
];

pub struct Session {
    client: Client,
    statements: Vec<(&'static str, Statement)>,
}

pub async fn make_tables(server: &Server) -> Result<()> {
    let (client, connection) = server.connect().await?;
    tokio::spawn(connection);
    // Nodes may start together. The lock goes with the connection.
    client.execute("SELECT pg_advisory_lock($1)", &[&lock(b"tables")]).await?;
    if client.query_one("SELECT to_regclass('relay_records') IS NULL", &[]).await?.try_get(0)? {
        client.batch_execute(TABLES).await?;
    }
    Ok(())
}

impl Session {
    pub async fn open(server: &Server) -> Result<Self> {
        let (client, connection) = server.connect().await?;
        tokio::spawn(connection);
        // A node that freezes or is cut off loses its locks, and soon enough for those who wait.
        let millis = server.timeout.as_millis().clamp(2, i32::MAX as u128);
        let timeouts = format!(
            "SET statement_timeout = {millis}; SET tcp_user_timeout = {millis};
             SET idle_in_transaction_session_timeout = {};",
            millis / 2
        );
        client.batch_execute(&(timeouts + SETTINGS)).await?;
        let mut statements = Vec::new();
        for query in QUERIES {
            statements.push((query, client.prepare(query).await?));
        }
        Ok(Self { client, statements })
    }

    /// The bytes that the records take on the disk.
    pub async fn size(&self) -> Result<u64> {
        let rows = self.query_if(true, GET_SIZE, &[]).await?;
        Ok(rows.first().map_or(Ok(0), |row| row.try_get::<_, i64>(0))?.try_into()?)
    }

    /// Starts the transaction, or starts it again, and then locks and fetches.
    pub async fn begin(&self, is_again: bool, wanted: &Wanted, into: &mut Fetched) -> Result<()> {
        let locks: Vec<_> = wanted.locks.iter().collect();
        try_join!(
            biased;
            self.command(if is_again { "ROLLBACK; BEGIN" } else { "BEGIN" }),
            async { self.query_if(!locks.is_empty(), LOCK, &[&locks]).await },
            self.fetch(wanted, into),
        )
        .map(drop)
    }

    pub async fn fetch(&self, wanted: &Wanted, into: &mut Fetched) -> Result<()> {
        let keys: Vec<_> = wanted.keys.iter().collect();
        let (lows, highs): (Vec<_>, Vec<_>) = wanted.ranges.iter().map(|it| (&it.0, &it.1)).unzip();
        let ids: Vec<_> = wanted.budgets.iter().map(|id| id.as_bytes().as_slice()).collect();
        let page_bytes = PAGE_BYTES.min(BYTES_PER_BATCH.div_ceil(lows.len().max(1)));
        let pages: [&(dyn ToSql + Sync); 4] =
            [&lows, &highs, &(PAGE_ROWS as i64), &(page_bytes as i64)];
        let (records, ranges, budgets, totals) = try_join!(
            biased;
            async { self.query_if(!keys.is_empty(), GET, &[&keys]).await },
            self.query_if(!lows.is_empty(), GET_RANGES, &pages),
            async { self.query_if(!ids.is_empty(), GET_BUDGETS, &[&ids]).await },
            // Last, so that a proof that a sweep has just forgotten is under the floor.
            self.query_if(true, GET_TOTALS, &[]),
        )?;

        into.records.extend(wanted.keys.iter().map(|key| (key.clone(), None)));
        for row in records.iter().chain(&ranges) {
            into.records.insert(row.try_get(0)?, Some(row.try_get(1)?));
        }
        for ((low, high), page) in wanted.ranges.iter().zip(measure(&ranges, lows.len())?) {
            let is_cut = page.rows == PAGE_ROWS || page.bytes >= page_bytes;
            let end = if is_cut { [page.last, &[0]].concat() } else { high.clone() };
            let known = into.ranges.entry(low.clone()).or_default();
            *known = end.max(std::mem::take(known));
        }
        into.budgets.extend(wanted.budgets.iter().map(|id| (*id, None)));
        for row in budgets {
            let id = BudgetId::from_bytes(row.try_get::<_, &[u8]>(0)?.try_into()?);
            into.budgets.insert(id, Some(time(row.try_get(1)?)));
        }
        for row in totals {
            let (mailboxes, bytes): (i64, i64) = (row.try_get(0)?, row.try_get(1)?);
            let (mailboxes, bytes) = (mailboxes.try_into()?, bytes.try_into()?);
            into.totals = RelayTotals { mailboxes, bytes, floor: time(row.try_get(2)?) };
        }
        Ok(())
    }

    pub async fn commit(
        &self,
        read: &Fetched,
        writes: &Writes,
        notices: Vec<String>,
    ) -> Result<()> {
        let changes = || writes.changes.iter();
        let gone: Vec<_> = changes().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let (keys, values): (Vec<_>, Vec<_>) =
            changes().filter_map(|(key, value)| Some((key, value.as_ref()?))).unzip();
        let (ids, times): (Vec<_>, Vec<_>) =
            read.spent.iter().map(|(id, at)| (id.as_bytes().as_slice(), millis(*at))).unzip();
        let (old, new) = (read.totals, read.new_totals);
        let mailboxes = i64::from(new.mailboxes) - i64::from(old.mailboxes);
        let (bytes, floor) =
            (new.bytes as i64 - old.bytes as i64, millis(new.floor) - millis(old.floor));
        let forgets = writes.budgets_to_keep.is_some();
        let (after, until) = writes.budgets_to_keep.unwrap_or_default();
        let (after, until) = (millis(after), millis(until));
        try_join!(
            biased;
            async { self.query_if(!gone.is_empty(), DELETE, &[&gone]).await },
            async { self.query_if(!keys.is_empty(), PUT, &[&keys, &values]).await },
            async { self.query_if(!ids.is_empty(), PUT_BUDGETS, &[&ids, &times]).await },
            async { self.query_if(old != new, ADD_TOTALS, &[&mailboxes, &bytes, &floor]).await },
            async { self.query_if(forgets, FORGET_BUDGETS, &[&after, &until]).await },
            self.command("COMMIT"),
            // Inside the transaction, it would hold a lock on the whole server over the disk's sync.
            async { self.query_if(!notices.is_empty(), NOTIFY, &[&notices]).await },
        )
        .map(drop)
    }

    async fn command(&self, text: &str) -> Result<()> {
        Ok(self.client.batch_execute(text).await?)
    }

    async fn query_if(
        &self,
        is_needed: bool,
        query: &str,
        values: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>> {
        if !is_needed {
            return Ok(Vec::new());
        }
        let statement = self.statements.iter().find(|it| it.0 == query);
        let (_, statement) = statement.ok_or_else(|| anyhow::anyhow!("{query} is not prepared"))?;
        Ok(self.client.query(statement, values).await?)
    }
}

#[derive(Clone, Default)]
struct Page<'a> {
    rows: usize,
    bytes: usize,
    last: &'a [u8],
}

/// How much came for each of the ranges.
fn measure(rows: &[Row], ranges: usize) -> Result<Vec<Page<'_>>> {
    let mut pages = vec![Page::default(); ranges];
    for row in rows {
        let page = &mut pages[row.try_get::<_, i64>(2)? as usize - 1];
        page.rows += 1;
        page.bytes += row.try_get::<_, &[u8]>(1)?.len();
        page.last = page.last.max(row.try_get(0)?);
    }
    Ok(pages)
}

fn millis(time: Timestamp) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

fn time(millis: i64) -> Timestamp {
    Timestamp::from_millis(millis.try_into().unwrap_or(0))
}
