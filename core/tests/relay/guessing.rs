//! Strangers who search for live channels.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;

use handfast::grant::HttpRequest;
use handfast::relay::{BudgetsInMemory, Errand, Relay, RelayLimits};
use handfast::{Budget, Destination, ErrorCode, Result};
use testkit::server::*;
use testkit::{MINUTE, Person, SECOND, code_of, now, wait};

const SOURCES: u32 = 1000;

fn call(channel: u32, body: Vec<u8>) -> HttpRequest {
    let url = format!("{URL}/channels/{channel}");
    HttpRequest { method: "POST".into(), url, headers: Vec::new(), body }
}

fn knock(server: &mut Server, source: u32, channel: u32) -> Result<()> {
    server.source = Ipv4Addr::from_bits(source).into();
    server.send(&call(channel, hello(channel, 1))).map(drop)
}

/// Every source guesses as fast as it may for as long as a code lasts. Then the codes are typed.
fn search(live: usize) {
    let opening_budget = Budget { burst: 20_000, refill: SECOND };
    let mut server = Server::at(URL, RelayLimits { opening_budget, ..Default::default() });
    let mut channels = BTreeSet::new();
    while channels.len() < live {
        let mut maker = Person { reloads: false, ..server.owner("Maker") };
        for _ in 0..live.min(1000) {
            assert!(channels.insert(server.take_channel(&mut maker)));
        }
    }
    // They are spread over all the numbers, so no guess is better than another.
    assert!(channels.iter().all(|it| it.to_string().len() == 9));
    assert!(channels.first() < Some(&400_000_000) && channels.last() > Some(&700_000_000));

    let (mut dice, mut tries) = (fastrand::Rng::with_seed(live as u64), 0);
    for pause in [0, 5, 5, 5] {
        wait(MINUTE * pause);
        server.sweep();
        for source in 0..SOURCES {
            loop {
                match knock(&mut server, source, dice.u32(100_000_000..1_000_000_000)) {
                    Err(error) if error.code() == ErrorCode::RATE_LIMITED => break,
                    Err(error) => assert_eq!(error.code(), ErrorCode::CHANNEL_CLOSED),
                    Ok(()) => continue,
                }
                tries += 1;
            }
        }
    }
    assert_eq!(tries, 35 * SOURCES);

    let mut spent = 0;
    for (typist, channel) in (SOURCES..).zip(channels) {
        server.source = Ipv4Addr::from_bits(typist).into();
        if let Err(error) = server.send(&call(channel, hello(channel, 2))) {
            assert_eq!(error.code(), ErrorCode::CODE_SPENT);
            spent += 1;
        }
    }
    println!("{tries} tries spent {spent} of {live} codes");
    assert!(spent <= live / 4000, "{spent}");
}

#[test]
fn a_thousand_sources_spend_none_of_24_codes() {
    search(24);
}

#[test]
fn a_thousand_sources_spend_next_to_none_of_10_000_codes() {
    search(10_000);
}

#[test]
fn a_source_with_no_miss_left_learns_nothing_and_spends_nothing() {
    let mut server = Server::new();
    let mut alice = server.owner("Alice");
    let live = server.take_channel(&mut alice);
    for channel in 1..=32 {
        assert_eq!(code_of(knock(&mut server, 1, channel)), ErrorCode::CHANNEL_CLOSED);
    }
    let [hit, miss] = [live, 33].map(|channel| {
        server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(channel, packet(4, 0, 64)));
        server.refuses(429, ErrorCode::RATE_LIMITED, &call(channel, hello(channel, 0)))
    });
    assert_eq!(hit, miss);
    wait(MINUTE * 5);
    knock(&mut server, 1, live).unwrap();
}

#[test]
fn nodes_that_share_their_budgets_give_a_source_no_more_misses_than_one() {
    let (limits, server) = (RelayLimits::default(), Server::new());
    let mut budgets = BudgetsInMemory::new(&limits);
    let nodes = [(); 3].map(|()| Relay::new(URL, limits.clone()).unwrap());
    for (channel, node) in (1..=36).zip(nodes.iter().cycle()) {
        let checked = node.check(now(), server.source, call(channel, hello(channel, 0))).unwrap();
        let decision = node.decide(now(), &checked, &server.records, &mut budgets, &mut |_| true);
        let refusal =
            if channel <= 32 { ErrorCode::CHANNEL_CLOSED } else { ErrorCode::RATE_LIMITED };
        assert_eq!(code_of(read(&decision.response)), refusal);
    }
}

#[test]
fn right_numbers_and_late_finishes_cost_no_miss() {
    let miss_budget = Budget { burst: 1, refill: MINUTE };
    let mut server = Server::at(URL, RelayLimits { miss_budget, ..Default::default() });
    let mut alice = server.owner("Alice");
    for _ in 0..3 {
        let channel = server.take_channel(&mut alice);
        knock(&mut server, 1, channel).unwrap();
        server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(7, packet(4, 0, 64)));
    }
}

#[test]
fn a_hello_goes_only_whole_and_by_the_channel_that_it_names() {
    let mut server = Server::new();
    let (mut alice, mut bob) = (server.owner("Alice"), server.stranger("Bob"));
    let channel = server.take_channel(&mut alice);
    for body in [vec![2, 1], packet(1, channel, 1271), hello(channel + 1, 0)] {
        server.refuses(400, ErrorCode::MALFORMED, &call(channel, body));
    }
    server.refuses(
        400,
        ErrorCode::MALFORMED,
        &deposit(&mut bob, as_guest(&alice), hello(channel, 0)),
    );
    server.send(&deposit(&mut bob, Destination::CodeMaker { channel }, hello(channel, 0))).unwrap();
}

#[test]
fn a_maker_cannot_foresee_its_number() {
    let mut server = Server::new();
    let (mut alice, mut mallory) = (server.owner("Alice"), server.owner("Mallory"));
    let (asking, before) = (request(&mut mallory, Errand::TakeChannel), server.records.clone());
    let foreseen = server.send(&asking).unwrap().channel;
    server.records = before;
    server.take_channel(&mut alice);
    assert_ne!(server.send(&asking).unwrap().channel, foreseen);
}
