//! Whole lives: three to six people live for two years on the real driver and the real relay.
//!
//! `make simulate SEEDS=200..500` lists every seed that fails. `make simulate SEED=17` replays one
//! and prints the fewest scenes that still fail, and `HANDFAST_TRACE=1` adds every request and event.

mod actions;
mod application;
mod dealings;
mod host;
mod ledger;
mod life;
mod reckoning;
mod relays;
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use life::Life;
use world::Tally;

/// What a run of many seeds must have met, or it shows less than it claims.
const HARDSHIPS: [&str; 12] = [
    "a crash before a write",
    "a crash after a write",
    "a crash after a release",
    "a lost packet",
    "a repeated packet",
    "a late packet",
    "an ignored prompt",
    "a message",
    "a fetched file",
    "a refusal",
    "a gap",
    "a fork",
];

#[test]
fn no_message_is_lost_doubled_or_reordered_and_no_bond_wedges() {
    simulate(0..testkit::seeds(200));
}

#[test]
#[ignore = "long: make simulate"]
fn ten_thousand_lives() {
    let seeds = std::env::var("HANDFAST_RANGE").unwrap_or("0..10000".into());
    let range = seeds.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    simulate(range.expect("SEEDS is a range, such as 200..500"));
}

fn simulate(seeds: Range<u64>) {
    if let Ok(seed) = std::env::var("HANDFAST_SEED") {
        let life = Life::plan(seed.parse().expect("HANDFAST_SEED is a number"));
        return life.live().map(drop).unwrap_or_else(|it| panic!("{}", life.shortest(it)));
    }
    let (waiting, total) = (Mutex::new(seeds.clone()), Mutex::new(Tally::new()));
    let failed = Mutex::new(BTreeMap::<String, BTreeSet<u64>>::new());
    let next = || waiting.lock().unwrap().next();
    let work = || {
        while let Some(seed) = next() {
            if seed % 100 == 0 {
                println!("at seed {seed}");
            }
            match Life::plan(seed).live() {
                Ok(tally) => {
                    let mut total = total.lock().unwrap();
                    tally.iter().for_each(|(what, count)| *total.entry(what).or_default() += count);
                }
                Err(it) => {
                    println!("seed {seed}: {}", it.fault);
                    if std::env::var_os("HANDFAST_TRACE").is_some() {
                        println!("{it}");
                    }
                    failed.lock().unwrap().entry(it.fault).or_default().insert(seed);
                }
            }
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));

    let (total, failed) = (total.into_inner().unwrap(), failed.into_inner().unwrap());
    println!("seeds {seeds:?}: {total:?}");
    for (fault, seeds) in &failed {
        println!("{fault}: seeds {seeds:?}");
    }
    assert!(failed.is_empty(), "replay one of the seeds above with `make simulate SEED=...`");
    for what in HARDSHIPS
        .into_iter()
        .chain(dealings::OUTCOMES)
        .chain(actions::ALL.iter().map(|action| action.name))
    {
        assert!(total.contains_key(what), "no seed had {what}");
    }
}
