//! The records of a relay of many nodes, in PostgreSQL.
//!
//! A query for each record would be slow. So a batch is run on what has been fetched so far, all
//! that it missed is locked and fetched in one round trip, and it is run again until it misses
//! nothing. Most batches take three round trips, with the commit.

mod fetched;
mod server;
mod session;
mod wakes;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use fetched::{Fetched, Wanted};
use handfast::Result;
use handfast::relay::{RelayLimits, WakeKey};
pub use server::Server;
use server::{cause, in_time};
use session::Session;
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::error::SqlState;

use super::{Database, Work, Writes, failed, full};
use crate::limits::NodeLimits;
use crate::wakers::Wakers;

const MEASURE_EVERY: Duration = Duration::from_secs(1);

struct Postgres {
    server: Arc<Server>,
    /// Below this, the deposits that other nodes have under way cannot fill the relay.
    plenty_of_room: u64,
    /// PostgreSQL does not tell how much of its disk is free, so the operator does.
    most_bytes: u64,
    size: u64,
    measure_at: Instant,
    /// Made on the worker's thread, which alone drives the connection.
    runtime: Option<Runtime>,
    session: Option<Session>,
}

/// Makes the tables if they are missing, and starts to listen for other nodes' wakes.
pub async fn open(
    server: Server,
    relay: &RelayLimits,
    node: NodeLimits,
    wakers: Arc<Wakers>,
) -> anyhow::Result<Vec<Box<dyn Database>>> {
    let server = Arc::new(server);
    in_time(server.timeout, session::make_tables(&server))
        .await
        .map_err(|error| anyhow::Error::msg(cause(&error)))
        .context("cannot use the database")?;
    tokio::spawn(wakes::listen_for_ever(server.clone(), wakers));
    let plenty_of_room = relay.relay.bytes / 2;
    let connection = |_| {
        let server = server.clone();
        Box::new(Postgres {
            server,
            plenty_of_room,
            most_bytes: node.database_bytes,
            size: 0,
            measure_at: Instant::now(),
            runtime: None,
            session: None,
        }) as _
    };
    Ok((0..node.database_connections).map(connection).collect())
}

impl Database for Postgres {
    fn transact(&mut self, work: &mut Work<'_>) -> Result<BTreeSet<WakeKey>> {
        let new = || Builder::new_current_thread().enable_all().build().map_err(failed);
        let runtime = self.runtime.take().map_or_else(new, Ok)?;
        let outcome = runtime.block_on(in_time(self.server.timeout, self.run(work)));
        // After a failure the runtime is dropped, which closes the connection and frees its locks.
        self.runtime = outcome.is_ok().then_some(runtime);
        outcome.map_err(|error| {
            let code = error.downcast_ref().and_then(tokio_postgres::Error::code);
            if code == Some(&SqlState::DISK_FULL) { full() } else { failed(cause(&error)) }
        })
    }

    fn room(&self) -> u64 {
        self.most_bytes.saturating_sub(self.size)
    }
}

impl Postgres {
    async fn run(&mut self, work: &mut Work<'_>) -> anyhow::Result<BTreeSet<WakeKey>> {
        // A connection that was idle while the database restarted fails before it has written.
        let (session, (fetched, writes)) = if let Some(session) = self.session.take()
            && let Ok(settled) = self.settle(&session, work).await
        {
            (session, settled)
        } else {
            let session = Session::open(&self.server).await?;
            let settled = self.settle(&session, work).await?;
            (session, settled)
        };
        session.commit(&fetched, &writes, wakes::notices(&self.server, &writes.wakes)).await?;
        self.session = Some(session);
        Ok(writes.wakes)
    }

    /// Runs `work` until it has read only what is locked and fetched.
    async fn settle(
        &mut self,
        session: &Session,
        work: &mut Work<'_>,
    ) -> anyhow::Result<(Fetched, Writes)> {
        if self.measure_at <= Instant::now() {
            (self.size, self.measure_at) = (session.size().await?, Instant::now() + MEASURE_EVERY);
        }
        let (mut fetched, mut held) = (Fetched::default(), None::<Wanted>);
        loop {
            let (writes, mut wanted) = fetched.run(work, self.plenty_of_room)?;
            match &mut held {
                Some(held) if wanted.locks.is_subset(&held.locks) => {
                    if wanted.is_fetched() {
                        return Ok((fetched, writes));
                    }
                    session.fetch(&wanted, &mut fetched).await?;
                    held.add(wanted);
                }
                // Locks are only ever taken all at once and in order, so there is no deadlock.
                _ => {
                    let is_again = held.is_some();
                    wanted.add(held.take().unwrap_or_default());
                    fetched = Fetched::default();
                    session.begin(is_again, &wanted, &mut fetched).await?;
                    held = Some(wanted);
                }
            }
        }
    }
}
