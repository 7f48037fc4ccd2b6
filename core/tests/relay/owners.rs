//! Who may open and read a mailbox.

use handfast::grant::{HttpHeader, HttpRequest, prove_request};
use handfast::relay::{Errand, Quota, Relay, RelayLimits};
use handfast::{Budget, ErrorCode, SigningKey};
use testkit::server::{Server, URL, as_guest, deposit, packet, poll, request};
use testkit::{DAY, MINUTE, Person, SECOND, code_of, fresh, now, set_clock, wait};

fn signed_by(key: &SigningKey, request: HttpRequest) -> HttpRequest {
    prove_request(now(), fresh(), key, None, HttpRequest { headers: vec![], ..request }).unwrap()
}

#[test]
fn nobody_else_reads_or_squats_on_a_mailbox() {
    let mut server = Server::new();
    let (mut alice, absent) = (server.owner("Alice"), server.stranger("Absent"));
    for victim in [&alice, &absent] {
        let address = victim.agent.chain().address().clone();
        let mut thief = Person::new("Thief").moved_to(address.as_str(), None);
        server.refuses(404, ErrorCode::MAILBOX_CLOSED, &poll(&mut thief, 0));
        server.refuses(404, ErrorCode::MAILBOX_CLOSED, &request(&mut thief, Errand::TakeChannel));
    }
    // Her chain is public, and her key is not.
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &signed_by(&fresh(), poll(&mut alice, 0)));
    let bare = HttpRequest { headers: vec![], ..poll(&mut alice, 0) };
    server.refuses(401, ErrorCode::PROOF_REQUIRED, &bare);
    let altered = HttpRequest { body: poll(&mut alice, 7).body, ..poll(&mut alice, 0) };
    server.refuses(401, ErrorCode::PROOF_MISMATCH, &altered);
}

#[test]
fn no_header_outside_the_proof_decides_what_a_request_may_do() {
    let mut server = Server::new();
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    let (hers, mail) = (poll(&mut alice, 0), packet(6, 1, 100));
    server.send(&deposit(&mut bob, as_guest(&alice), mail.clone())).unwrap();
    let (url, address) = (hers.url.clone(), alice.agent.chain().address().to_string());
    let dressed = |mut request: HttpRequest| {
        request.headers.extend(
            [
                ("Host", "elsewhere.example"),
                ("X-HTTP-Method-Override", "PUT"),
                ("X-Original-URL", &url),
                ("X-Mailbox", &address),
            ]
            .map(|(name, value)| HttpHeader { name: name.into(), value: value.into() }),
        );
        request
    };
    assert_eq!(server.send(&dressed(poll(&mut bob, 0))).unwrap().packets.len(), 0);
    let redirected = HttpRequest { url: url.clone(), ..poll(&mut bob, 0) };
    server.refuses(401, ErrorCode::PROOF_MISMATCH, &dressed(redirected));
    assert_eq!(server.send(&dressed(hers)).unwrap().packets, [mail]);
}

#[test]
fn a_leaf_for_another_address_opens_nothing_here() {
    let mut server = Server::new();
    let mut alice = server.stranger("Alice");
    let (chain, key) = alice.next_leaf("https://elsewhere.example/alice");
    let mut request = poll(&mut alice, 0);
    let tail = request.body.split_off(request.body.len() - 48);
    let framed = |der: &[u8]| [&(der.len() as u32).to_be_bytes(), der].concat();
    request.body = [framed(chain.leaf_der()), framed(chain.root_der()), tail].concat();
    let request = signed_by(&key, request);
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &request);

    // It does take over the mailbox that its owner has left.
    server.poll(&mut alice, 0);
    server.send(&request).unwrap();
    server.refuses(403, ErrorCode::LEAF_SUPERSEDED, &poll(&mut alice, 0));
}

#[test]
fn an_owners_request_counts_once_and_carries_no_grant() {
    let mut server = Server::new();
    let mut alice = server.owner("Alice");
    let taking = request(&mut alice, Errand::TakeChannel);
    server.send(&taking).unwrap();
    server.refuses(401, ErrorCode::REPLAYED, &taking);
    let bare = HttpRequest { headers: vec![], ..taking };
    let granted = alice.does(|agent, now| agent.prove_request(now, Some("grant"), bare));
    server.refuses(401, ErrorCode::PROOF_REQUIRED, &granted);
}

#[test]
fn a_poll_counts_once_across_restarts_and_clock_steps() {
    let mut server = Server::new();
    let (request, start) = (poll(&mut server.stranger("Alice"), 0), now());
    server.send(&request).unwrap();
    server.refuses(401, ErrorCode::REPLAYED, &request);
    server.relay = Relay::new(URL, RelayLimits::default()).unwrap();
    wait(MINUTE);
    server.sweep();
    server.refuses(401, ErrorCode::REPLAYED, &request);
    wait(SECOND);
    server.sweep();
    server.refuses(401, ErrorCode::PROOF_EXPIRED, &request);
    set_clock(start);
    server.refuses(401, ErrorCode::PROOF_EXPIRED, &request);
}

#[test]
fn the_newest_leaf_takes_the_mailbox_and_its_mail() {
    let mut server = Server::new();
    let mut old = server.owner("Alice");
    let waiting = server.wait.unwrap();
    wait(MINUTE);
    let mut new = old.moved_to(old.agent.chain().address().as_str(), None);
    let mut twin = old.moved_to(old.agent.chain().address().as_str(), None);
    server.send(&deposit(&mut twin, as_guest(&old), packet(6, 1, 64))).unwrap();

    assert_eq!(server.poll(&mut new, 0).packets, [packet(6, 1, 64)]);
    assert_eq!(code_of(server.resume(&waiting).unwrap()), ErrorCode::LEAF_SUPERSEDED);
    server.refuses(403, ErrorCode::LEAF_SUPERSEDED, &poll(&mut old, 0));
    server.refuses(403, ErrorCode::LEAF_CONFLICT, &poll(&mut twin, 0));
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &request(&mut old, Errand::TakeChannel));
    wait(DAY * 200);
    server.sweep();
    server.refuses(403, ErrorCode::LEAF_SUPERSEDED, &poll(&mut old, 0));
    wait(DAY * 200);
    server.refuses(403, ErrorCode::LEAF_EXPIRED, &poll(&mut new, 0));
    server.sweep();
    assert_eq!(server.records.len(), 1, "only the totals are left");
}

#[test]
fn openings_are_limited_by_source_and_in_all() {
    let opening_budget = Budget { burst: 1, refill: MINUTE };
    let relay = Quota { count: 2, bytes: 1 << 20 };
    let mut server = Server::at(URL, RelayLimits { opening_budget, relay, ..Default::default() });
    server.source = "2001:db8::1".parse().unwrap();
    let (mut alice, mut bob) = (server.owner("Alice"), server.stranger("Bob"));
    server.source = "2001:db8:0:ffff::2".parse().unwrap();
    let error = server.refuses(429, ErrorCode::RATE_LIMITED, &poll(&mut bob, 0));
    assert_eq!(error.details().retry_after_ms, Some(60_000));
    server.refuses(429, ErrorCode::RATE_LIMITED, &request(&mut alice, Errand::TakeChannel));
    server.poll(&mut alice, 0);

    server.source = "2001:db8:1::1".parse().unwrap();
    server.poll(&mut bob, 0);
    wait(MINUTE);
    server.refuses(429, ErrorCode::RELAY_FULL, &poll(&mut server.stranger("Carol"), 0));
}

#[test]
fn an_operator_may_name_the_owners_and_limit_their_requests() {
    let mut server = Server::new();
    let (mut alice, mut bob) = (server.stranger("Alice"), server.owner("Bob"));
    let (owners, owner_budget) = (Some([alice.root()].into()), Budget { burst: 1, refill: SECOND });
    let limits = RelayLimits { owners, owner_budget, ..Default::default() };
    server.relay = Relay::new(URL, limits).unwrap();
    server.poll(&mut alice, 0);
    server.refuses(429, ErrorCode::RATE_LIMITED, &poll(&mut alice, 0));
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &poll(&mut bob, 0));
    let to_bob = deposit(&mut alice, as_guest(&bob), packet(6, 1, 64));
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &to_bob);
}
