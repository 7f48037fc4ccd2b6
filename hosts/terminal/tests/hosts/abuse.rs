//! What the relay refuses, while two people go on talking through it.

use std::time::Duration;

use handfast::ErrorCode;
use handfast::grant::HttpRequest;

use crate::client::{Client, send};
use crate::programs::{Relay, bonded};

fn refusal(request: &HttpRequest) -> Option<(u32, ErrorCode)> {
    let (status, answer) = send(request).answer();
    answer.err().map(|error| (status, error.code()))
}

#[test]
fn a_bonded_pair_keeps_working() {
    let (mut relay, alice, bob) = bonded();
    let mut watching = bob.start(&["watch"]);
    let mut talk = |text| {
        alice.run(&["send", "Bob", text]);
        watching.expect(text);
    };

    let theft = Client::new(&relay, Some(&bob.address)).poll(Duration::ZERO);
    assert_eq!(refusal(&theft), Some((404, ErrorCode::MAILBOX_CLOSED)));
    talk("after a poll of my mailbox");

    let mut client = Client::new(&relay, None);
    let poll = client.poll(Duration::ZERO);
    assert_eq!(refusal(&poll), None);
    assert_eq!(refusal(&poll), Some((401, ErrorCode::REPLAYED)));
    relay.crash();
    assert_eq!(refusal(&poll), Some((401, ErrorCode::REPLAYED)));
    talk("after a replayed poll");

    for size in [16_385, 1_114_113] {
        assert_eq!(refusal(&client.deposit(&bob.address, size)), Some((413, ErrorCode::TOO_LARGE)));
    }
    talk("after an oversized body");

    let targets = [&alice.address, &bob.address];
    let refusals = std::thread::scope(|scope| {
        let flood = scope.spawn(|| {
            let requests = (0..2000).map(|index| client.deposit(targets[index % 2], 1000));
            requests.filter_map(|request| refusal(&request)).collect::<Vec<_>>()
        });
        talk("during a flood");
        flood.join().unwrap()
    });
    assert!(refusals.contains(&(429, ErrorCode::RATE_LIMITED)));
    assert!(refusals.iter().all(|refusal| refusal.0 == 429));
    talk("after a flood");
    println!("flood: {} of 2000 guests' deposits refused", refusals.len());
    relay.assert_never_stored(&["after a", "during a flood", "Alice", "Bob#"]);
}

#[test]
fn behind_a_proxy_each_client_has_its_own_budget() {
    let relay = Relay::start(&["--behind-proxy", "--openings", "1"]);
    let open = |forwarded: Option<&str>| {
        let mut request = Client::new(&relay, None).poll(Duration::ZERO);
        let name = "X-Forwarded-For".into();
        request
            .headers
            .extend(forwarded.map(|it| handfast::grant::HttpHeader { name, value: it.into() }));
        refusal(&request)
    };
    assert_eq!(open(Some("192.0.2.1")), None);
    assert_eq!(open(Some("192.0.2.9, 192.0.2.1")), Some((429, ErrorCode::RATE_LIMITED)));
    assert_eq!(open(Some("192.0.2.2")), None);
    assert_eq!(open(None), Some((400, ErrorCode::MALFORMED)));
}
