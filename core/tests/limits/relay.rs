//! A relay with its default limits.

use std::net::Ipv4Addr;

use handfast::crypto::Digest;
use handfast::grant::HttpRequest;
use handfast::relay::{Errand, RelayLimits, read_relay_answer};
use handfast::{Destination, ErrorCode};
use testkit::server::*;
use testkit::{Person, edge, wait};

use crate::kit::*;

/// Gives a deposit for any number and size of packet.
pub fn deposits(
    sender: &mut Person,
    to: Destination,
) -> impl Fn(usize, usize) -> HttpRequest + use<> {
    let empty = deposit(sender, to, Vec::new());
    move |number, size| HttpRequest { body: packet(6, number as u32, size), ..empty.clone() }
}

/// The server, an owner, and a contact's deposits for that owner.
pub fn mailbox() -> (Server, Person, impl Fn(usize, usize) -> HttpRequest) {
    let (server, mut alice, bob) = bonded(RelayLimits::default());
    let to_bob = as_contact(&mut alice, &bob);
    (server, bob, deposits(&mut alice, to_bob))
}

fn fill(
    server: &mut Server,
    count: usize,
    code: ErrorCode,
    mut request: impl FnMut(usize) -> HttpRequest,
) {
    (0..count).for_each(|number| drop(server.send(&request(number)).unwrap()));
    server.refuses(429, code, &request(count));
}

#[test]
fn packets_in_a_mailbox_and_in_a_poll() {
    let _cap = capped(8);
    let (mut server, mut bob, deposit) = mailbox();
    fill(&mut server, 4096, ErrorCode::MAILBOX_FULL, |number| deposit(number, 64));
    assert_eq!(server.poll(&mut bob, 0).packets.len(), 256);
}

#[test]
fn bytes_in_a_mailbox_and_in_a_poll() {
    let _cap = capped(160);
    let (mut server, mut bob, deposit) = mailbox();
    fill(&mut server, 64, ErrorCode::MAILBOX_FULL, |it| deposit(it, if it < 64 { MIB } else { 6 }));
    assert_eq!(server.poll(&mut bob, 0).packets.len(), 4);

    let to_bob = as_guest(&bob);
    let guest = deposits(&mut bob, to_bob);
    fill(&mut server, 16, ErrorCode::MAILBOX_FULL, |it| {
        guest(64 + it, if it < 16 { 16 * KIB } else { 6 })
    });
}

#[test]
fn artifacts() {
    let _cap = capped(256);
    let mut server = Server::new();
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    (alice.reloads, bob.reloads) = (false, false);
    let upload = |owner: &mut Person, number, size| {
        request(owner, Errand::Upload { sealed: packet(0, number as u32, size) })
    };
    fill(&mut server, 256, ErrorCode::ARTIFACTS_FULL, |number| upload(&mut alice, number, 6));
    server.refuses(413, ErrorCode::TOO_LARGE, &upload(&mut bob, 0, 16 * MIB + 1));
    fill(&mut server, 4, ErrorCode::ARTIFACTS_FULL, |it| {
        upload(&mut bob, it, if it < 4 { 16 * MIB } else { 6 })
    });
}

#[test]
fn other_bodies_and_answers() {
    let _cap = capped(96);
    let mut server = Server::new();
    let call = deposits(&mut server.owner("Alice"), Destination::CodeMaker { channel: 1 });
    server.refuses(400, ErrorCode::MALFORMED, &call(0, 16_384));
    server.refuses(413, ErrorCode::TOO_LARGE, &call(0, 16_385));

    edge(17 * MIB, ErrorCode::RELAY_FAILED, |size| {
        let head = [&[1, 0, 0, 0, 0, 0, 0, 1], &(size as u32 - 12).to_be_bytes()[..]].concat();
        read_relay_answer(200, &[head, vec![0; size - 12]].concat()).map(drop)
    });
}

#[test]
fn sources_and_their_budgets() {
    let _cap = capped(16);
    let (mut server, mut alice, bob) = bonded(RelayLimits::default());
    let mut visit =
        request(&mut alice, Errand::Download { peer: bob.root(), hash: Digest::of(b"") });
    visit.headers.retain(|header| header.name != "Authorization");
    let mut from = |source: u32| {
        server.source = Ipv4Addr::from_bits(source).into();
        server.send(&visit).unwrap_err().code()
    };
    assert!((0..256).all(|_| from(0) == ErrorCode::UNKNOWN_ARTIFACT));
    assert_eq!(from(0), ErrorCode::RATE_LIMITED);
    // The pairing's source has two budgets in use.
    assert!((3..65_536).all(|source| from(source) == ErrorCode::UNKNOWN_ARTIFACT));
    assert_eq!(from(65_536), ErrorCode::RELAY_FULL);

    wait(millis(DAYS));
    server.sweep();
    alice.reloads = false;
    fill(&mut server, 32, ErrorCode::RATE_LIMITED, |_| request(&mut alice, Errand::TakeChannel));
}

#[test]
#[ignore = "slow: make limits"]
fn an_owners_requests() {
    let _cap = capped(4);
    let mut server = Server::new();
    let mut alice = Person { reloads: false, ..server.stranger("Alice") };
    fill(&mut server, 2000, ErrorCode::RATE_LIMITED, |_| poll(&mut alice, 0));
}
