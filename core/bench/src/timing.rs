//! The fastest of several rounds, with the two contenders taking turns.

use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
/// Long enough for 65,536 small messages, and so for a share of rekeying.
const ROUND: Duration = Duration::from_millis(100);

/// Times both, and prints their row.
pub fn compare(job: &str, size: usize, mut ours: impl FnMut(), peer: &str, theirs: impl FnMut()) {
    compare_rounds(job, size, || round(&mut ours), peer, theirs);
}

/// The same, for a job that runs a round of its own and gives the nanoseconds for one call.
pub fn compare_rounds(
    job: &str,
    size: usize,
    mut our_round: impl FnMut() -> f64,
    peer: &str,
    mut theirs: impl FnMut(),
) {
    let is_peer_alone = std::env::var_os("ALONE").is_some();
    let (mut our_best, mut their_best) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        our_best = if is_peer_alone { 0.0 } else { our_best.min(our_round()) };
        their_best = their_best.min(round(&mut theirs));
    }
    row(job, size, our_best, peer, their_best);
}

pub fn row(job: &str, size: usize, ours: f64, peer: &str, theirs: f64) {
    println!("{job}\trust\t{size}\t{ours:.0}\t{peer}\t{theirs:.0}");
}

pub fn best(mut work: impl FnMut()) -> f64 {
    (0..ROUNDS).map(|_| round(&mut work)).fold(f64::MAX, f64::min)
}

/// Nanoseconds for one call, averaged over a round.
fn round(work: &mut impl FnMut()) -> f64 {
    let (start, mut calls) = (Instant::now(), 0u32);
    while start.elapsed() < ROUND {
        let more = (calls / 4).max(1);
        (0..more).for_each(|_| work());
        calls += more;
    }
    start.elapsed().as_nanos() as f64 / f64::from(calls)
}
