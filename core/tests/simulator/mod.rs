//! Several agents with real stores, on a virtual clock and a network that misbehaves.
//!
//! `HANDFAST_SEED=17 cargo test --test protocol simulator` replays one seed and prints its every step.

mod host;
mod ledger;
mod network;
mod story;
mod world;

use std::ops::Range;
use std::panic::catch_unwind;
use std::sync::{Mutex, mpsc};
use std::thread;

use story::Backups;

#[test]
fn no_message_is_lost_doubled_or_reordered_and_no_bond_wedges() {
    simulate(0..150, Backups::Never);
}

#[test]
fn restored_backups_are_reported_and_heal() {
    simulate(0..50, Backups::Restored);
}

#[test]
#[ignore = "long: make simulate"]
fn ten_thousand_seeds() {
    simulate(0..10_000, Backups::Never);
}

#[test]
#[ignore = "long: make simulate"]
fn two_thousand_seeds_with_restored_backups() {
    simulate(0..2000, Backups::Restored);
}

fn simulate(seeds: Range<u64>, backups: Backups) {
    if let Ok(seed) = std::env::var("HANDFAST_SEED") {
        story::run(seed.parse().expect("HANDFAST_SEED is a number"), backups, true);
        return;
    }
    let (mut total, mut failed) = (world::Tally::new(), Vec::new());
    let (waiting, (sender, outcomes)) = (Mutex::new(seeds.clone()), mpsc::channel());
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(seed) = next() {
                    if seed % 500 == 499 {
                        println!("backups {backups:?}: at seed {seed}");
                    }
                    let outcome = catch_unwind(|| story::run(seed, backups, false));
                    sender.send(outcome.map_err(|_| seed)).unwrap();
                }
            });
        }
    });
    for outcome in outcomes.try_iter() {
        match outcome {
            Ok(tally) => {
                tally.iter().for_each(|(what, count)| *total.entry(what).or_default() += count)
            }
            Err(seed) => failed.push(seed),
        }
    }
    println!("seeds {seeds:?}, backups {backups:?}: {total:?}");
    assert!(failed.is_empty(), "replay with HANDFAST_SEED set to one of {failed:?}");
    for what in story::hardships(backups) {
        assert!(total.contains_key(what), "no seed had {what}");
    }
}
