//! Threads that each own a connection to the database, and run all that waits in one transaction.

use std::sync::{Arc, mpsc};
use std::time::{Instant, SystemTime};

use handfast::relay::RelayBudgets;
use handfast::{ErrorCode, Result, Timestamp};
use tokio::sync::oneshot;

use crate::database::{Database, Draft};
use crate::limits::NodeLimits;
use crate::metrics::METRICS;
use crate::wakers::Wakers;

pub struct Workers(Vec<mpsc::Sender<Box<dyn Job>>>);

/// What a job works with.
pub struct Turn<'a> {
    pub now: Timestamp,
    /// The records, as the jobs before it in the batch have left them.
    pub draft: Draft<'a>,
    pub budgets: &'a mut dyn RelayBudgets,
}

trait Job: Send {
    fn is_wanted(&self) -> bool;
    fn run(&mut self, turn: &mut Turn<'_>);
    /// Drops the outcome of an earlier run, and the memory that it holds.
    fn reset(&mut self);
    fn finish(self: Box<Self>, committed: Result<()>);
}

struct Queued<W, T> {
    work: W,
    outcome: Option<Result<T>>,
    reply: oneshot::Sender<Result<T>>,
}

impl Workers {
    pub fn start(
        databases: Vec<Box<dyn Database>>,
        limits: NodeLimits,
        wakers: &Arc<Wakers>,
    ) -> std::io::Result<Self> {
        let start = |mut database: Box<dyn Database>| {
            let ((sender, queue), wakers) = (mpsc::channel::<Box<dyn Job>>(), wakers.clone());
            let work = move || {
                let _guard = ExitOnPanic;
                while let Ok(first) = queue.recv() {
                    let waiting = [first].into_iter().chain(queue.try_iter());
                    let batch = waiting.filter(|job| job.is_wanted()).take(limits.batch as usize);
                    let mut batch: Vec<_> = batch.collect();
                    while !batch.is_empty() {
                        batch = commit(&mut *database, batch, &wakers);
                    }
                }
            };
            std::thread::Builder::new().name("database".into()).spawn(work).map(|_| sender)
        };
        databases.into_iter().map(start).collect::<std::io::Result<_>>().map(Self)
    }

    /// The outcome of `work`, once its changes are stored. It may be run several times, and only the
    /// last counts. Jobs of one `lane` share a worker, so they never wait for each other's locks.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: usize,
        work: impl FnMut(&mut Turn<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, outcome) = oneshot::channel();
        let job = Box::new(Queued { work, outcome: None, reply });
        self.0[lane % self.0.len()].send(job).or(Err(ErrorCode::INTERNAL))?;
        outcome.await.or(Err(ErrorCode::INTERNAL))?
    }
}

/// Runs jobs until they have read all that one transaction should, and gives back the rest.
fn commit(
    database: &mut dyn Database,
    mut batch: Vec<Box<dyn Job>>,
    wakers: &Wakers,
) -> Vec<Box<dyn Job>> {
    let (started, now, room) = (Instant::now(), SystemTime::now().into(), database.room());
    let mut done = batch.len();
    let committed = database.transact(&mut |store, budgets| {
        let mut turn = Turn { now, draft: Draft::new(store, room), budgets };
        batch.iter_mut().for_each(|job| job.reset());
        let filled_at = batch.iter_mut().position(|job| {
            job.run(&mut turn);
            turn.draft.has_read_enough()
        });
        done = filled_at.map_or(batch.len(), |last| last + 1);
        turn.draft.writes
    });
    METRICS.transaction_seconds.observe(started.elapsed().as_secs_f64());
    METRICS.transaction_failures.inc_by(committed.is_err().into());
    let rest = batch.split_off(done);
    // On a full disk, the polls that make room must not fail with the deposits beside them.
    if batch.len() > 1 && committed.as_ref().is_err_and(|it| it.code() == ErrorCode::RELAY_FULL) {
        batch.into_iter().for_each(|job| drop(commit(database, vec![job], wakers)));
        return rest;
    }
    let committed = committed.map(|wakes| wakers.wake(wakes));
    batch.into_iter().for_each(|job| job.finish(committed.clone()));
    rest
}

impl<T: Send, W: FnMut(&mut Turn<'_>) -> Result<T> + Send> Job for Queued<W, T> {
    fn is_wanted(&self) -> bool {
        !self.reply.is_closed()
    }

    fn run(&mut self, turn: &mut Turn<'_>) {
        self.outcome = Some((self.work)(turn));
    }

    fn reset(&mut self) {
        self.outcome = None;
    }

    fn finish(self: Box<Self>, committed: Result<()>) {
        let Self { outcome, reply, .. } = *self;
        _ = reply.send(committed.and_then(|()| outcome.ok_or(ErrorCode::INTERNAL)?));
    }
}

/// A node that had lost a worker would go on refusing some mailboxes. One that exits is restarted.
struct ExitOnPanic;

impl Drop for ExitOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            std::process::exit(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use handfast::relay::{BudgetsInMemory, RelayStore, WakeKey};

    use super::*;
    use crate::database::Work;

    /// It holds one record of 1 MiB.
    struct Heavy;

    impl Database for Heavy {
        fn transact(&mut self, work: &mut Work<'_>) -> Result<BTreeSet<WakeKey>> {
            let records = BTreeMap::from([(vec![1], vec![0; 1 << 20])]);
            Ok(work(&records, &mut BudgetsInMemory::default()).wakes)
        }

        fn room(&self) -> u64 {
            0
        }
    }

    #[test]
    fn a_batch_ends_once_it_has_read_enough_even_of_what_it_has_deleted() {
        let job = |_| {
            let (reply, outcome) = oneshot::channel();
            let work = |turn: &mut Turn<'_>| {
                turn.draft.writes.changes.insert(vec![1], None);
                turn.draft.first_between(&[0], &[2])
            };
            (Box::new(Queued { work, outcome: None, reply }) as Box<dyn Job>, outcome)
        };
        let (batch, mut outcomes): (Vec<_>, Vec<_>) = (0..128).map(job).unzip();
        let rest = commit(&mut Heavy, batch, &Wakers::default());
        let answered: Vec<_> = outcomes.iter_mut().map_while(|it| it.try_recv().ok()).collect();
        assert_eq!((answered, rest.len()), (vec![Ok(None); 16], 112));
    }
}
