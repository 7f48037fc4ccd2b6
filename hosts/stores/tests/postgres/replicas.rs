//! Two replicas of Bob's agent are each given every packet, at the same moment.

use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use handfast::grant::{Amounts, GrantHolder, GrantOffer, GrantScope};
use handfast::task::{TaskId, TaskState, TaskTerms};
use handfast::{Batch, ErrorCode, Event, Notice, Packet};
use handfast_store::{Error, Result, StoredAgent};

use super::server::{Pool, Rows, Server};
use crate::agents::{bonded, key, root, settle, text};

const ROUNDS: u8 = 40;
const MESSAGES_A_ROUND: u8 = 10;

type Stored = StoredAgent<Rows>;

#[test]
fn every_message_is_delivered_once_and_every_task_runs_once() {
    let server = Server::start();
    let pool = server.connect();
    // No column is unique, so that a second delivery would show.
    pool.get().unwrap().batch_execute("CREATE TABLE inbox (place serial, body text)").unwrap();
    let (mut alice, mut bob) =
        bonded(Rows::new(pool.clone(), "alice"), Rows::new(pool.clone(), "bob"));
    let (requester, worker) = (root(&mut alice), root(&mut bob));
    let grant = grant(&mut alice, &mut bob);
    let mut replicas = [1, 2].map(|seed| Replica::start(server.connect(), seed));

    let (mut sent, mut tasks, lost_races) = (Vec::new(), Vec::new(), AtomicU32::new(0));
    for round in 0..ROUNDS {
        let id = ready_task(&mut alice, &mut bob, &grant, round);
        tasks.push(id);
        for number in 0..MESSAGES_A_ROUND {
            let body = format!("{round}.{number}");
            alice.run(|agent, now| agent.send(now, worker, body.as_bytes())).unwrap();
            sent.push(body);
            if number % 5 == round % 5 {
                alice.run(|agent, now| agent.confirm_task(now, id, 1, &grant)).unwrap();
            }
        }
        for packet in &alice.take_packets() {
            at_once(&mut replicas, |replica| replica.receive(packet, &lost_races));
            // If both had answered, one envelope number would come twice.
            for reply in replicas.iter_mut().flat_map(|replica| replica.stored.take_packets()) {
                alice.run(|agent, now| agent.receive(now, &reply.bytes)).unwrap();
            }
        }
        at_once(&mut replicas, Replica::finish_round);
    }

    let inbox = pool.get().unwrap().query("SELECT body FROM inbox ORDER BY place", &[]).unwrap();
    assert_eq!(Vec::from_iter(inbox.iter().map(|row| row.get::<_, String>(0))), sent);
    let shares = replicas.map(|replica| replica.started);
    let mut started = shares.concat();
    started.sort();
    assert_eq!(started, tasks);
    for id in tasks {
        assert_eq!(alice.agent().unwrap().task(requester, id).unwrap().state, TaskState::Running);
    }
    let (lost_races, shares) = (lost_races.into_inner(), shares.map(|share| share.len()));
    println!("{} messages, tasks split {shares:?}, {lost_races} lost races", sent.len());
    assert!(lost_races > 0, "the replicas never met");
}

fn at_once(replicas: &mut [Replica], step: impl Fn(&mut Replica) + Sync) {
    thread::scope(|scope| {
        for replica in replicas {
            scope.spawn(|| step(replica));
        }
    });
}

struct Replica {
    pool: Pool,
    stored: Stored,
    random: fastrand::Rng,
    started: Vec<TaskId>,
}

impl Replica {
    fn start(pool: Pool, seed: u64) -> Self {
        let stored = Stored::open(Rows::new(pool.clone(), "bob"), key()).unwrap();
        let random = fastrand::Rng::with_seed(seed);
        Self { pool, stored, random, started: Vec::new() }
    }

    fn receive(&mut self, packet: &Packet, lost_races: &AtomicU32) {
        let mut calls = 0;
        let received = self.stored.run(|agent, now| {
            calls += 1;
            agent.receive(now, &packet.bytes)
        });
        lost_races.fetch_add(calls - 1, Ordering::Relaxed);
        if let Err(error) = received {
            assert_eq!(error.code(), Some(ErrorCode::REPLAYED), "{error}");
        }
        // Holding events for a while lets the other replica write in between.
        if self.random.u8(..3) == 0 {
            self.claim();
        }
    }

    fn finish_round(&mut self) {
        self.claim();
        if self.random.u8(..8) == 0 {
            self.stored = Stored::open(Rows::new(self.pool.clone(), "bob"), key()).unwrap();
        }
    }

    /// One claim in ten loses the answer to its commit, as when a connection drops.
    fn claim(&mut self) {
        loop {
            let loses_answer = self.random.u8(..10) == 0;
            let claimed = self.stored.claim_events_with(|store, batch, events| {
                deliver(store, batch, events)?;
                if loses_answer { Err(Error::backend("no answer")) } else { Ok(()) }
            });
            let Ok(events) = claimed else {
                assert_eq!(claimed.unwrap_err().to_string(), "the store failed: no answer");
                continue;
            };
            for notice in events {
                if let Event::TaskStarted { work } = notice.event {
                    self.started.push(work.terms.id);
                }
            }
            return;
        }
    }
}

fn deliver(store: &mut Rows, batch: &Batch, events: &[Notice]) -> Result<()> {
    store.write_with(batch, |transaction| {
        for body in events.iter().filter_map(|notice| text(&notice.event)) {
            transaction.execute("INSERT INTO inbox (body) VALUES ($1)", &[&body])?;
        }
        Ok(())
    })
}

fn scope() -> GrantScope {
    let (capabilities, resources) = (vec!["run".into()], vec!["jobs".into()]);
    GrantScope { capabilities, resources, ..GrantScope::default() }
}

fn grant(alice: &mut Stored, bob: &mut Stored) -> String {
    let holder = GrantHolder::Contact { peer: root(alice) };
    let offer = GrantOffer { holder, scope: scope(), ..GrantOffer::default() };
    let id = bob.run(|agent, now| agent.issue_grant(now, &offer)).unwrap();
    settle(alice, bob);
    alice.agent().unwrap().grant(id).unwrap().grant.unwrap()
}

/// A task that both people have approved, and that starts when Alice confirms it.
fn ready_task(alice: &mut Stored, bob: &mut Stored, grant: &str, number: u8) -> TaskId {
    let (id, worker) = (TaskId::from_bytes([number + 1; 16]), root(bob));
    alice
        .run(|agent, now| {
            let GrantScope { capabilities, resources, .. } = scope();
            let budget = Amounts { duration_ms: Some(1000), ..Amounts::default() };
            let deadline = now + Duration::from_secs(3600);
            let terms =
                TaskTerms { id, capabilities, resources, budget, deadline, ..TaskTerms::default() };
            agent.request_task(now, worker, grant, &terms, &"{}".parse()?)
        })
        .unwrap();
    settle(alice, bob);
    id
}
