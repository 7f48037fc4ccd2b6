//! Every state of the real pairing, rekeying and consent machines, up to a bound.
//!
//! `HANDFAST_DEEPER=N` adds N steps to each bound, as `make explore` does.

mod consent;
mod pairing;
mod rekeying;
mod search;

use search::{Bound, Model, Report, Search};

fn explore(name: &str, model: Model, steps: usize, timers: usize) {
    let deeper = std::env::var("HANDFAST_DEEPER").map_or(0, |steps| steps.parse().unwrap());
    let bound = Bound { steps: steps + deeper, timers };
    let report = Search::run(model, bound).unwrap_or_else(|fault| panic!("{fault}"));
    let Report { states, goals, inputs } = report;
    println!("{name}: {bound:?}: {states} states, {goals} at the goal, {inputs} inputs tried");
    assert!(goals > 0, "the bound is too low");
}

#[test]
fn pairing_by_code() {
    explore("pairing by code", pairing::by_code(false), 9, 1);
}

#[test]
fn pairing_by_invite() {
    explore("pairing by invite", pairing::by_invite(), 9, 1);
}

#[test]
fn crossed_pairings() {
    explore("crossed pairings", pairing::crossed(true), 7, 0);
}

#[test]
fn crossed_pairings_on_different_terms() {
    explore("crossed pairings on different terms", pairing::crossed(false), 6, 0);
}

#[test]
fn crossed_rekeying() {
    explore("crossed rekeying", rekeying::model(false), 4, 1);
}

#[test]
fn rekeying_across_a_renewal() {
    explore("rekeying across a renewal", rekeying::model(true), 5, 0);
}

#[test]
fn crossed_rollovers() {
    explore("crossed rollovers", rekeying::rollovers(false), 5, 1);
}

#[test]
fn a_rollover_across_a_renewal() {
    explore("a rollover across a renewal", rekeying::rollovers(true), 5, 0);
}

#[test]
fn consent_between_two() {
    explore("consent between two", consent::model(2, true), 4, 1);
}

#[test]
fn consent_among_three() {
    explore("consent among three", consent::model(3, false), 5, 0);
}

#[test]
#[ignore = "long: `make explore` runs it"]
fn consent_among_three_with_changes() {
    explore("consent among three, with changes", consent::model(3, true), 5, 0);
}

#[test]
fn the_search_finds_the_swap_when_the_relay_is_told_the_code() {
    let model = Model { recovers: Box::new(|_, _| Ok(())), ..pairing::by_code(true) };
    let fault = Search::run(model, Bound { steps: 6, timers: 0 }).unwrap_err();
    assert!(fault.starts_with("wrong bond\n"), "{fault}");
    assert!(fault.contains("agent 1: [],"), "the shortest way leaves Bob out: {fault}");
}
