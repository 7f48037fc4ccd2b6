//! A client under a clock that is far out.

use handfast::*;
use testkit::clients::{Fate, Network};
use testkit::*;

use super::{ALICE, BOB, Weather, connected};

const YEAR: i64 = 365 * 86_400_000;

/// Alice has a proposal to answer, a file on offer, an invite out and a message that is not heard.
fn with_much_waiting() -> (Network, RootId) {
    let (mut net, alice, bob) = connected(0);
    (net[ALICE].approves, net[ALICE].checks_clock) = (false, true);
    let tea = "\"tea\"".parse().unwrap();
    net[BOB].call(|agent, now| agent.propose(now, &[alice], &tea, Default::default())).unwrap();
    net[ALICE].send_file(bob, "menu", b"Soup");
    net[ALICE].call(|agent, now| agent.create_invite(now, Default::default())).unwrap();
    net.run(MINUTE);
    net[BOB].is_running = false;
    net[ALICE].send(bob, "waits");
    net.run(MINUTE);
    net[ALICE].events.clear();
    (net, bob)
}

fn begin(net: &mut Network) -> Result<bool> {
    let alice = &mut net[ALICE];
    alice.driver.begin(alice.now(), &mut alice.agent)
}

fn waiting(agent: &Agent) -> impl PartialEq + std::fmt::Debug + use<> {
    (agent.pending_items(), agent.files(), agent.pairings(), agent.contacts()[0].last_heard)
}

#[test]
fn a_clock_that_is_a_year_out_changes_nothing_and_the_client_goes_on_once_it_is_set() {
    let clocks = [(YEAR, "365 days ahead of"), (-YEAR, "365 days behind")];
    for ((skew, words), restarts) in clocks.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let (mut net, bob) = with_much_waiting();
        let (before, revision) = (waiting(&net[ALICE].agent), net[ALICE].store.revision);
        net[ALICE].skew = skew;
        if restarts {
            net[ALICE].restart();
        }
        assert_eq!(begin(&mut net), Ok(false));
        net[ALICE].sent.clear();
        net[ALICE].send(bob, "refused");
        net.run(10 * MINUTE);
        let refusal = begin(&mut net).unwrap_err();
        assert_eq!(refusal.code(), ErrorCode::CLOCK_SKEW);
        assert!(refusal.to_string().contains(words), "{refusal}");
        assert_eq!(code_of(net[ALICE].sent.remove(0)), ErrorCode::CLOCK_SKEW);
        assert_eq!(code_of(net[ALICE].driver.has_caught_up(now())), ErrorCode::CLOCK_SKEW);
        // An outage is no reason to believe it.
        net.when(|_, _| true, || Fate::Fail);
        net.run(MINUTE);
        net.clear();
        assert_eq!(net[ALICE].store.revision, revision);

        net[ALICE].skew = 0;
        net.run(2 * SECOND);
        assert_eq!(begin(&mut net), Ok(true));
        assert_eq!((waiting(&net[ALICE].agent), net[ALICE].events.len()), (before, 0));
        net[BOB].restart();
        net.run(MINUTE);
        assert_eq!(net[BOB].texts(), ["waits"]);
    }
}

#[test]
fn a_real_absence_is_believed_with_the_relay_or_without() {
    for fate in [|| Fate::Carry, || Fate::Fail, || Fate::Delay] {
        let (mut net, _) = with_much_waiting();
        net.when(|_, _| true, fate);
        wait(100 * DAY);
        net[ALICE].restart();
        assert_eq!(net[ALICE].agent.files().len(), 1);
        net.run(6 * SECOND);
        assert_eq!(begin(&mut net), Ok(true));
        assert_eq!((net[ALICE].agent.files(), net[ALICE].agent.pending_items()), (vec![], vec![]));
    }
}

#[test]
fn a_certificate_that_is_out_of_date_counts_against_a_clock_that_has_jumped() {
    for (skew, refusal) in [(YEAR, Err(ErrorCode::CLOCK_SKEW)), (0, Ok(true))] {
        let (mut net, _) = with_much_waiting();
        let alice = &mut net[ALICE];
        alice.skew = skew;
        alice.restart();
        alice.driver.fail(alice.now(), alice.log.last().unwrap().id, "certificate has expired");
        assert_eq!(begin(&mut net).map_err(|it| it.code()), refusal);
    }
}
