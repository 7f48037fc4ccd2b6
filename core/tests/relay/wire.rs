//! URLs, and the bytes of answers.

use handfast::crypto::Digest;
use handfast::grant::HttpRequest;
use handfast::relay::{Errand, RelayAnswer, mailbox_address, read_relay_answer};
use handfast::{Destination, ErrorCode, Options, Packet};
use testkit::server::{Server, URL, as_guest, deposit, packet};
use testkit::{Person, code_of};

#[test]
fn a_relay_has_one_name_however_it_is_typed() {
    let root = Person::new("Alice").root();
    let hash =
        Digest::of(&[b"handfast/1 mailbox".as_slice(), root.as_bytes(), URL.as_bytes()].concat());
    let expected = format!("{URL}/m/{}", &hash.to_string()[..32]);
    for typed in [URL, " HTTPS://Relay.Example:443/\r\n", "\u{feff}https://relay.example"] {
        assert_eq!(mailbox_address(typed, root).unwrap().as_str(), expected);
    }
    for typed in
        ["http://relay.example", "http://127.0.0.1.example", "http://127.0.0.1:1@a.example", ""]
    {
        assert_eq!(code_of(mailbox_address(typed, root)), ErrorCode::ADDRESS_FORMAT);
    }
}

#[test]
fn plain_http_is_for_loopback_in_development_only() {
    let errand = |relay: &str| Errand::Deposit {
        packet: Packet { to: Destination::CodeMaker { channel: 7 }, bytes: packet(1, 1, 64) },
        code_relay: Some(relay.into()),
    };
    let mut alice = Server::new().stranger("Alice");
    let local = errand("http://127.0.0.1:8787");
    alice.refuses(ErrorCode::ADDRESS_NOT_PUBLIC, |agent, now| agent.relay_request(now, local));

    let mut bob =
        Person::with("Bob", Options { allow_local_addresses: true, ..Options::default() });
    let (chain, key) = bob.next_leaf(mailbox_address(URL, bob.root()).unwrap().as_str());
    bob.does(|agent, now| agent.renew(now, chain, key));
    for (relay, url) in [
        ("https://127.0.0.1:8787", "http://127.0.0.1:8787/channels/7"),
        ("http://[::1]", "http://[::1]/channels/7"),
        ("https://localhost", "https://localhost/channels/7"),
        ("https://127.0.0.10", "https://127.0.0.10/channels/7"),
    ] {
        assert_eq!(bob.does(|agent, now| agent.relay_request(now, errand(relay))).url, url);
    }
}

#[test]
fn a_route_has_one_spelling_and_a_deposit_is_a_packet() {
    let mut server = Server::new();
    let (alice, mut bob) = (server.owner("Alice"), server.stranger("Bob"));
    let good = deposit(&mut bob, as_guest(&alice), packet(6, 1, 64));
    let capitals = format!("{URL}/m/{}", good.url[URL.len() + 3..].to_uppercase());
    let others =
        [format!("{}/", good.url), format!("{}?a", good.url), format!("{URL}/channels/07")];
    for url in others.into_iter().chain([capitals, URL.into()]) {
        server.refuses(404, ErrorCode::UNKNOWN_ROUTE, &HttpRequest { url, ..good.clone() });
    }
    let get = HttpRequest { method: "GET".into(), ..good.clone() };
    server.refuses(404, ErrorCode::UNKNOWN_ROUTE, &get);
    server.refuses(400, ErrorCode::MALFORMED, &HttpRequest { body: vec![2, 9], ..good.clone() });
    assert_eq!(server.respond(&good).body, [1, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_server_cannot_choose_the_hosts_error() {
    let answer = read_relay_answer(200, &[1, 0, 0, 0, 1, 0, 0, 0, 1, 9, 0, 1, 0, 0, 0, 7, 0]);
    let expected = RelayAnswer { packets: vec![vec![9]], channel: Some(7), ..Default::default() };
    assert_eq!(answer, Ok(expected));
    let error = read_relay_answer(429, b"mailbox_full 99999999999\n").unwrap_err();
    assert_eq!(error.details().retry_after_ms, Some(86_400_000));
    for (status, body) in [
        (200, b"<html>".as_slice()),
        (200, &[1, 255, 255, 255, 255]),
        (200, &[1, 0, 0, 0, 0, 0, 0, 0, 0]),
        (200, &[[1, 0, 0, 1, 1].as_slice(), &[0; 257 * 4 + 3]].concat()),
        (200, &[[1, 0, 0, 0, 0, 0, 0, 1, 1, 16, 0, 0].as_slice(), &vec![0; 17 << 20]].concat()),
        (400, b"store_damaged\n"),
        (404, b"too_large\n"),
        (302, b""),
    ] {
        assert_eq!(code_of(read_relay_answer(status, body)), ErrorCode::RELAY_FAILED);
    }
}
