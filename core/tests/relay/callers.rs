//! What a relay asks of those who call it.

use handfast::crypto::Digest;
use handfast::grant::{HttpRequest, prove_request};
use handfast::relay::*;
use handfast::*;
use testkit::server::*;
use testkit::{MINUTE, Person, SECOND, code_of, fresh, now, wait};

fn call(caller: &mut Person, channel: u32, bytes: Vec<u8>) -> HttpRequest {
    deposit(caller, Destination::CodeMaker { channel }, bytes)
}

#[test]
fn only_a_channels_maker_replies_on_it() {
    let mut server = Server::new();
    let mut alice = server.owner("Alice");
    let channel = server.take_channel(&mut alice);
    let reply = deposit(&mut alice, Destination::CodeUser { channel }, packet(3, 1, 64));
    let bare = HttpRequest { headers: Vec::new(), ..reply.clone() };

    server.refuses(401, ErrorCode::PROOF_REQUIRED, &bare);
    let forged = prove_request(now(), fresh(), &fresh(), None, bare).unwrap();
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &forged);
    server.send(&reply).unwrap();
    server.refuses(401, ErrorCode::REPLAYED, &reply);
}

#[test]
fn a_request_for_a_channel_has_no_body() {
    let mut server = Server::new();
    let mut alice = server.owner("Alice");
    let taking = request(&mut alice, Errand::TakeChannel);
    let padded = HttpRequest { headers: Vec::new(), body: vec![0], ..taking };
    let padded = alice.does(|agent, now| agent.prove_request(now, None, padded));
    server.refuses(400, ErrorCode::MALFORMED, &padded);
}

#[test]
fn a_call_that_finds_the_mailbox_full_does_not_use_up_the_channel() {
    let contacts = Quota { count: 1, bytes: 2000 };
    let mut server = Server::at(URL, RelayLimits { contacts, ..Default::default() });
    let (mut alice, mut bob) = (server.owner("Alice"), server.stranger("Bob"));
    let [first, second] = [(); 2].map(|()| server.take_channel(&mut alice));
    server.send(&call(&mut bob, first, hello(first, 1))).unwrap();

    server.refuses(429, ErrorCode::MAILBOX_FULL, &call(&mut bob, second, hello(second, 1)));
    let cursor = server.poll(&mut alice, 0).cursor.unwrap();
    server.poll(&mut alice, cursor);
    server.send(&call(&mut bob, second, hello(second, 2))).unwrap();
}

#[test]
fn downloads_are_paid_for_and_a_sweep_forgives_no_debt() {
    let visit_budget = Budget { burst: 1, refill: MINUTE };
    let mut server = Server::at(URL, RelayLimits { visit_budget, ..Default::default() });
    let address = server.owner("Alice").agent.chain().address().clone();
    let url = format!("{address}/artifacts/{}", Digest::of(b""));
    let download = HttpRequest { method: "GET".into(), url, ..HttpRequest::default() };

    server.refuses(404, ErrorCode::UNKNOWN_ARTIFACT, &download);
    wait(SECOND);
    server.sweep();
    server.refuses(429, ErrorCode::RATE_LIMITED, &download);
}

#[test]
fn a_host_learns_the_url_that_was_proven_and_how_much_to_read() {
    let limits = RelayLimits { artifact_size: 77, ..Default::default() };
    let mut server = Server::at("https://relay.example/under", limits);
    let upload = request(&mut server.owner("Alice"), Errand::Upload { sealed: vec![1] });
    let target = upload.url.strip_prefix(URL).unwrap();

    assert_eq!(server.relay.url_of(target), upload.url);
    assert_eq!(server.relay.body_limit("PUT", &upload.url), Ok(77));
    assert_eq!(code_of(server.relay.body_limit("POST", &upload.url)), ErrorCode::UNKNOWN_ROUTE);
}

#[test]
fn an_agent_makes_no_request_to_a_local_address() {
    let mut alice = Server::new().stranger("Alice");
    let address = mailbox_address("https://10.0.0.1", alice.root()).unwrap();
    let packet = Packet { to: Destination::Mailbox { address, token: None }, bytes: Vec::new() };
    alice.refuses(ErrorCode::ADDRESS_NOT_PUBLIC, |agent, now| {
        agent.relay_request(now, Errand::Deposit { packet, code_relay: None })
    });
}

#[test]
fn only_a_fault_of_the_store_is_the_relays_own() {
    let status = |code: ErrorCode| HttpResponse::refusal(&code.into()).status;
    assert_eq!([ErrorCode::STORE_DAMAGED, ErrorCode::BAD_TAG].map(status), [500, 400]);
}

#[test]
fn a_pasted_relay_gives_the_same_mailbox() {
    let root = Person::new("Alice").root();
    let pasted = format!("\u{feff} {URL}/\u{feff}\r\n");
    assert_eq!(mailbox_address(&pasted, root).unwrap(), mailbox_address(URL, root).unwrap());
}
