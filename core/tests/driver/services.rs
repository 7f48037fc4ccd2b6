//! Bob calls a service that Alice shares.

use std::time::Duration;

use handfast::driver::{Driver, ServedRequest, ServiceRequest};
use handfast::grant::HttpHeader;
use handfast::*;
use testkit::clients::Client;
use testkit::*;

use super::*;

const BASE: &str = "http://127.0.0.1:5/secret";
const ADDRESS: &str = "http://127.0.0.1:9999/api";
const SECOND: Duration = Duration::from_secs(1);

struct Scene {
    net: Network,
    alice: RootId,
    bob: RootId,
    serving: u64,
}

fn headers(pairs: &[(&str, &str)]) -> Vec<HttpHeader> {
    pairs
        .iter()
        .map(|&(name, value)| HttpHeader { name: name.into(), value: value.into() })
        .collect()
}

fn options(methods: &[&str]) -> ShareOptions {
    let methods = methods.iter().map(|it| it.to_string()).collect();
    ShareOptions { address: Some(ADDRESS.into()), methods, paths: Vec::new() }
}

fn stored(client: &Client, kind: &str) -> usize {
    client.store.records().iter().filter(|record| record.key.starts_with(kind)).count()
}

impl Scene {
    fn new() -> Self {
        let (mut net, alice, bob) = connected(1);
        net[ALICE].call(|agent, now| agent.share(now, bob, "calendar", options(&[]))).unwrap();
        let mut scene = Self { net, alice, bob, serving: 0 };
        scene.serve();
        scene
    }

    fn serve(&mut self) {
        let address = self.net[ALICE].agent.shares().remove(0).address;
        let serving = self.net[ALICE].driver.serve(self.bob, "calendar", address);
        self.serving = serving.unwrap();
        self.step();
    }

    fn step(&mut self) {
        self.net.clients.iter_mut().filter(|it| it.is_running).for_each(Client::turn);
        self.net.run(Duration::from_millis(10));
    }

    fn server(&mut self) -> &mut Driver {
        &mut self.net[ALICE].driver
    }

    fn caller(&mut self) -> &mut Driver {
        &mut self.net[BOB].driver
    }

    fn start(&mut self, path: &str, has_body: bool) -> u64 {
        let (method, url) = (if has_body { "POST" } else { "GET" }.into(), format!("{BASE}{path}"));
        let request = ServiceRequest { method, url, headers: Vec::new(), has_body };
        let (now, alice) = (self.net[BOB].now(), self.alice);
        self.caller().start_request(now, alice, "calendar", BASE, request, None).unwrap()
    }

    fn next(&mut self) -> Option<ServedRequest> {
        let serving = self.serving;
        self.server().next_request(serving).unwrap()
    }

    /// Bob's ticket and Alice's, for a request that has reached her.
    fn open(&mut self, path: &str, has_body: bool) -> (u64, u64) {
        let ticket = self.start(path, has_body);
        self.step();
        (ticket, self.next().unwrap().ticket)
    }

    fn answer(&mut self, served: u64, sent: &[(&str, &str)], body: &str, is_last: bool) {
        let (now, response) = (now(), ServiceResponse { status: 200, headers: headers(sent) });
        self.server().answer_request(now, served, response).unwrap();
        self.server().write_body(served, body.as_bytes(), is_last).unwrap();
        self.step();
    }

    fn read(&mut self, ticket: u64) -> (String, bool) {
        let chunk = self.caller().read_body(ticket).unwrap().unwrap();
        (String::from_utf8(chunk.bytes).unwrap(), chunk.is_last)
    }

    fn get(&mut self, path: &str, sent: &[(&str, &str)], body: &str) -> (Vec<String>, String) {
        let (ticket, served) = self.open(path, false);
        self.answer(served, sent, body, true);
        let got = self.caller().take_response(ticket).unwrap().unwrap().headers;
        let (body, is_last) = self.read(ticket);
        assert!(is_last);
        self.caller().cancel(ticket);
        self.server().cancel(served);
        (got.into_iter().map(|it| it.value).collect(), body)
    }

    fn failure(&mut self, ticket: u64) -> ErrorCode {
        code_of(self.caller().body_room(ticket))
    }

    /// Writes all that there is room for, and says how much that was.
    fn fill(&mut self, served: u64) -> usize {
        let room = self.server().body_room(served).unwrap() as usize;
        self.server().write_body(served, &vec![b'x'; room], false).unwrap();
        room
    }
}

#[test]
fn a_small_call_is_one_packet_each_way_and_is_logged_before_it_starts() {
    let mut scene = Scene::new();
    scene.get("/", &[], "");
    scene.net.clients.iter_mut().for_each(|client| client.log.clear());
    let ticket = scene.start("/events?day=1#part", true);
    scene.net[BOB].turn();
    scene.caller().write_body(ticket, b"lunch", true).unwrap();
    scene.step();

    let ServedRequest { ticket: served, request, .. } = scene.next().unwrap();
    let log = scene.net[ALICE].agent.export_audit(&scene.net[ALICE].store.records()).unwrap();
    assert!(log.contains(&crypto::Digest::of(b"POST /events?day=1").to_string()));
    assert_eq!(request.url, format!("{ADDRESS}/events?day=1"));
    assert!(request.headers == headers(&[("handfast-caller", &scene.bob.to_string())]));
    assert_eq!(scene.server().read_body(served).unwrap().unwrap().bytes, b"lunch");
    scene.answer(served, &[("Content-Length", "2")], "ok", false);
    assert_eq!(scene.read(ticket), ("ok".into(), true));
    assert_eq!([ALICE, BOB].map(|it| scene.net[it].requests_to("/packets")), [1, 1]);
}

#[test]
fn a_small_call_takes_no_more_commits_or_requests_than_a_message_and_its_reply() {
    let mut scene = Scene::new();
    let (alice, bob) = (scene.alice, scene.bob);
    let mut cost_of_ten = |round: &dyn Fn(&mut Scene)| {
        let counts = |scene: &Scene| {
            [ALICE, BOB].map(|it| (scene.net[it].store.revision, scene.net[it].log.len()))
        };
        round(&mut scene);
        let before = counts(&scene);
        (0..10).for_each(|_| round(&mut scene));
        let after = counts(&scene);
        [ALICE, BOB].map(|it| (after[it].0 - before[it].0, after[it].1 - before[it].1))
    };
    let calls = cost_of_ten(&|scene| assert_eq!(scene.get("/", &[], "pong").1, "pong"));
    let messages = cost_of_ten(&|scene| {
        for (from, to, peer) in [(BOB, ALICE, alice), (ALICE, BOB, bob)] {
            scene.net[from].send(peer, "ping");
            scene.step();
            assert_eq!(scene.net[to].texts(), ["ping"]);
        }
    });
    // Each side commits once to send and once to receive, and makes one deposit and one poll.
    assert_eq!([calls, messages], [[(20, 20); 2]; 2]);
}

#[test]
fn only_the_shared_address_is_dialled() {
    let mut scene = Scene::new();
    for (path, url) in [
        ("", ""),
        ("/?a", "?a"),
        ("//other/x", "/other/x"),
        ("/@other", "/@other"),
        ("/.exact/@other", "/@other"),
        ("/.exactly", "/.exactly"),
    ] {
        scene.start(path, false);
        scene.step();
        assert_eq!(scene.next().unwrap().request.url, format!("{ADDRESS}{url}"));
    }
    for url in ["http://example.com/secret", &format!("{BASE}s"), &format!("{BASE}/../x")] {
        let (method, url, alice) = ("GET".into(), url.into(), scene.alice);
        let request = ServiceRequest { method, url, headers: Vec::new(), has_body: false };
        let refused = scene.caller().start_request(now(), alice, "calendar", BASE, request, None);
        assert_eq!(code_of(refused), ErrorCode::INVALID_ARGUMENT);
    }
}

#[test]
fn a_services_own_urls_lead_back_through_the_bond() {
    let mut scene = Scene::new();
    for (sent, got) in [
        ("/api/next?x", format!("{BASE}/next?x")),
        ("http://localhost:9999/api", format!("{BASE}/")),
        ("https://example.com/login", "https://example.com/login".into()),
        ("next", "next".into()),
    ] {
        assert_eq!(scene.get("/", &[("location", sent)], "").0, [got]);
    }
    let elsewhere = ["http://localhost:9998/api", "/", "/apis", "http://localhost:9999/other"];
    for sent in elsewhere.into_iter().chain(["https://10.0.0.1/", "//10.0.0.1", " //a", "file:/a"])
    {
        assert_eq!(scene.get("/", &[("location", sent)], "").0, [""; 0]);
    }
    let card = r#"{ "url": "http:\/\/box:80/api/rpc", "provider": {"url": "https://example.com"},
        "supportedInterfaces": [{"url": "http://0.0.0.0:9999/api"}, {"url": "localhost:50051"}] }"#;
    let length = card.len().to_string();
    let got = scene.get("/.well-known/agent-card.json", &[("content-length", &length)], card);
    let expected = format!(
        r#"{{"provider":{{"url":"https://example.com"}},"supportedInterfaces":[{{"url":"{BASE}/"}},{{"url":"localhost:50051"}}],"url":"{BASE}/rpc"}}"#
    );
    assert_eq!(got, (vec![], expected));
    assert_eq!(scene.get("/other.json", &[], card).1, card);
    assert_eq!(scene.get("/.well-known/agent.json", &[], "Not found").1, "Not found");
    let events = "event: endpoint\r\ndata: /api/messages?id=1\r\n\r\n";
    let got = scene.get("/sse", &[("content-type", "text/event-stream")], events).1;
    assert_eq!(got, format!("event: endpoint\ndata: {BASE}/messages?id=1\r\n\r\n"));
}

#[test]
fn a_service_can_name_its_address_with_the_other_final_slash() {
    let with_slash = format!("{ADDRESS}/");
    for (shared, named) in [(ADDRESS, &*with_slash), (&with_slash, ADDRESS)] {
        let mut scene = Scene::new();
        let (bob, address) = (scene.bob, Some(shared.into()));
        let options = ShareOptions { address, ..Default::default() };
        scene.net[ALICE].call(|agent, now| agent.share(now, bob, "calendar", options)).unwrap();
        scene.serve();
        let location = scene.get("/", &[("location", &format!("{named}?a"))], "").0.remove(0);
        let card = scene.get("/.well-known/agent.json", &[], &format!(r#"{{"url":"{named}"}}"#)).1;
        let in_card = card.split('"').nth(3).unwrap();
        for (url, dialled) in
            [(&*location, &*format!("{named}?a")), (in_card, named), (BASE, shared)]
        {
            scene.start(url.strip_prefix(BASE).unwrap(), false);
            scene.step();
            assert_eq!(scene.next().unwrap().request.url, dialled);
        }
    }
}

#[test]
fn a_cookie_is_for_this_service_alone_and_keeps_its_path() {
    let mut scene = Scene::new();
    for (sent, got) in [
        ("a=1; Path=/; HttpOnly", "a=1; Path=/secret/; HttpOnly"),
        ("a=1;path = /api", "a=1; Path=/secret/"),
        ("a=1; Path=/api/cart", "a=1; Path=/secret/cart"),
        ("path=/x; Secure", "path=/x; Secure"),
    ] {
        assert_eq!(scene.get("/", &[("set-cookie", sent)], "").0, [got]);
    }
}

#[test]
fn accents_are_escaped_and_the_answer_to_head_has_no_body() {
    let mut scene = Scene::new();
    let (method, url) = ("HEAD".into(), format!("{BASE}/é?q=ü"));
    let request = ServiceRequest { method, url, headers: Vec::new(), has_body: false };
    let (now, alice) = (scene.net[BOB].now(), scene.alice);
    let ticket = scene.caller().start_request(now, alice, "calendar", BASE, request, None).unwrap();
    scene.step();
    let served = scene.next().unwrap();
    assert_eq!(served.request.url, format!("{ADDRESS}/%C3%A9?q=%C3%BC"));
    scene.answer(served.ticket, &[("content-length", "5")], "hello", true);
    assert_eq!(scene.read(ticket), (String::new(), true));
}

#[test]
fn a_card_that_is_too_large_to_rewrite_does_not_pass() {
    let interfaces = |count| {
        let list = vec![format!(r#"{{"url":"{ADDRESS}"}}"#); count].join(",");
        format!(r#"{{"supportedInterfaces":[{list}]}}"#)
    };
    let padded = |size: usize| interfaces(1) + &" ".repeat(size - interfaces(1).len());
    for (largest, card) in
        [(interfaces(16), interfaces(17)), (padded(192 << 10), padded((192 << 10) + 1))]
    {
        let (mut scene, path) = (Scene::new(), "/.well-known/agent-card.json");
        assert!(!scene.get(path, &[], &largest).1.contains(ADDRESS));
        let (ticket, served) = scene.open(path, false);
        scene.answer(served, &[], "", false);
        let refusal = ErrorCode::CLOSED.because("a card has at most 192 KiB and 16 interfaces");
        assert_eq!(scene.server().write_body(served, card.as_bytes(), true), Err(refusal));
        scene.step();
        assert_eq!(code_of(scene.caller().read_body(ticket)), ErrorCode::OUTCOME_UNKNOWN);
    }
}

#[test]
fn an_open_stream_outlasts_a_renewal_of_either_side() {
    let mut scene = Scene::new();
    let (ticket, served) = scene.open("/", false);
    scene.answer(served, &[], "", false);
    for client in [ALICE, BOB] {
        scene.net.run(SECOND);
        let (old, key): (_, SigningKey) = (scene.net[client].agent.chain(), fresh());
        let chain = scene.net[client].wallet.issue(
            now(),
            key.public_key(),
            old.address(),
            Some(old.clone()),
        );
        scene.net[client].call(|agent, now| agent.renew(now, chain?, key)).unwrap();
        scene.server().write_body(served, b"event", false).unwrap();
        scene.step();
        assert_eq!(scene.read(ticket), ("event".into(), false));
    }
}

#[test]
fn under_a_wrong_clock_no_request_waits_for_ever() {
    let mut scene = Scene::new();
    let (open, _) = scene.open("/", false);
    (scene.net[BOB].checks_clock, scene.net[BOB].skew) = (true, 2 * 86_400_000);
    let ticket = scene.start("/", false);
    scene.step();
    let failures = [open, ticket].map(|it| scene.failure(it));
    assert_eq!(failures, [ErrorCode::OUTCOME_UNKNOWN, ErrorCode::CLOCK_SKEW]);
    assert_eq!(scene.next(), None);

    scene.net[BOB].skew = 0;
    scene.net.run(2 * SECOND);
    assert_eq!(scene.get("/", &[], "right").1, "right");
}

#[test]
fn a_request_that_one_process_stored_does_not_start_late_in_the_next() {
    let mut scene = Scene::new();
    scene.net[ALICE].restart();
    scene.start("/", false);
    scene.step();
    assert_eq!(stored(&scene.net[ALICE], "arrival/"), 2);
    scene.net.clients.iter_mut().for_each(|client| client.is_running = false);
    scene.net.run(40 * SECOND);
    let alice = &mut scene.net[ALICE];
    (alice.checks_clock, alice.is_running) = (true, true);
    alice.agent = alice.load();
    scene.serve();
    assert_eq!(scene.next(), None);
}

#[test]
fn a_slow_service_is_waited_for_and_hanging_up_cancels_it() {
    let mut scene = Scene::new();
    let (ticket, served) = scene.open("/", false);
    scene.net.run(100 * SECOND);
    scene.answer(served, &[], "first", false);
    assert_eq!(scene.read(ticket), ("first".into(), false));
    scene.caller().cancel(ticket);
    scene.step();
    let gone = ErrorCode::CLOSED.because("the caller has hung up");
    assert_eq!(scene.server().body_room(served), Err(gone));
}

#[test]
fn a_request_for_someone_who_is_away_never_starts_and_fills_no_outbox() {
    let mut scene = Scene::new();
    scene.net[ALICE].is_running = false;
    for _ in 0..8 {
        let ticket = scene.start("/", false);
        scene.step();
        scene.net.run(29 * SECOND);
        assert_eq!(scene.caller().take_response(ticket), Ok(None));
        scene.net.run(SECOND);
        assert_eq!(scene.failure(ticket), ErrorCode::PEER_ABSENT);
    }
    assert_eq!(scene.net[BOB].agent.contact(scene.alice).unwrap().unacknowledged, 4);
    scene.net[ALICE].restart();
    scene.serve();
    assert_eq!(scene.next(), None);
    assert_eq!(scene.get("/", &[], "back").1, "back");
}

#[test]
fn a_request_that_timed_out_does_not_start_later_whatever_the_clocks_say() {
    for skew in [0, -20_000, 20_000] {
        let mut scene = Scene::new();
        scene.net[BOB].skew = skew;
        scene.get("/", &[], "");
        scene.net[ALICE].is_running = false;
        let ticket = scene.start("/", false);
        scene.step();
        // Bob goes before he can take it back.
        scene.net[BOB].is_running = false;
        scene.net.run(30 * SECOND);
        scene.net[ALICE].restart();
        scene.serve();
        assert_eq!((scene.next(), stored(&scene.net[ALICE], "arrival/")), (None, 0));
        scene.net[BOB].turn();
        assert_eq!(scene.failure(ticket), ErrorCode::OUTCOME_UNKNOWN);
    }
}

#[test]
fn a_crash_of_either_side_ends_the_exchange_and_repeats_nothing() {
    for crashed in [ALICE, BOB] {
        let mut scene = Scene::new();
        scene.get("/", &[], "");
        scene.net.when(|client, request| client == ALICE && is_deposit(request), || Fate::Fail);
        let (ticket, served) = scene.open("/", false);
        scene.net[crashed].restart();
        scene.net.clear();
        if crashed == ALICE {
            scene.serve();
        }
        scene.net.run(31 * SECOND);
        assert_eq!(scene.next(), None);
        if crashed == ALICE {
            assert_eq!(scene.failure(ticket), ErrorCode::OUTCOME_UNKNOWN);
        } else {
            assert_eq!(code_of(scene.server().body_room(served)), ErrorCode::CLOSED);
        }
        scene.net.run(61 * SECOND);
        assert_eq!([ALICE, BOB].map(|it| stored(&scene.net[it], "arrival/")), [0, 0]);
    }
}

#[test]
fn a_turn_that_is_repeated_starts_no_request_twice() {
    for is_written in [false, true] {
        let mut scene = Scene::new();
        scene.get("/", &[], "");
        let ticket = scene.start("/", false);
        let Client { driver, agent, store, .. } = &mut scene.net[BOB];
        let batch = driver.prepare(now(), agent).unwrap().unwrap();
        if is_written {
            store.write(&batch).unwrap();
        }
        scene.net[BOB].agent = scene.net[BOB].load();
        scene.step();
        if is_written {
            // The write failed and yet held, so both copies arrive.
            assert_eq!((scene.next(), scene.failure(ticket)), (None, ErrorCode::OUTCOME_UNKNOWN));
        } else {
            let served = scene.next().unwrap().ticket;
            scene.answer(served, &[], "once", true);
            assert_eq!((scene.next(), scene.read(ticket).0), (None, "once".into()));
        }
    }
}

#[test]
fn a_request_waits_for_a_process_that_serves_it() {
    let mut scene = Scene::new();
    scene.net[ALICE].restart();
    let ticket = scene.start("/", true);
    scene.caller().write_body(ticket, b"kept", true).unwrap();
    scene.step();
    scene.net[ALICE].restart();
    scene.serve();
    let served = scene.next().unwrap().ticket;
    assert_eq!(scene.server().read_body(served).unwrap().unwrap().bytes, b"kept");
    scene.server().refuse_request(served);
    scene.step();
    assert_eq!(scene.failure(ticket), ErrorCode::SERVICE_DOWN);
    assert_eq!(stored(&scene.net[ALICE], "arrival/"), 0);
}

#[test]
fn taking_authority_away_cuts_open_streams_at_once() {
    type Cut = fn(&mut Agent, Timestamp, RootId) -> Result<()>;
    let cuts: [Cut; 3] = [
        |agent, now, bob| agent.unshare(now, bob, "calendar"),
        |agent, now, bob| agent.share(now, bob, "calendar", options(&["POST"])).map(drop),
        |agent, now, bob| agent.revoke(now, bob),
    ];
    let next = [ErrorCode::NOT_SHARED, ErrorCode::NOT_SHARED, ErrorCode::BOND_ENDED];
    for (cut, next) in cuts.into_iter().zip(next) {
        let mut scene = Scene::new();
        let ((ticket, served), bob) = (scene.open("/", false), scene.bob);
        scene.answer(served, &[], "first", false);
        scene.net[ALICE].call(|agent, now| cut(agent, now, bob)).unwrap();
        assert_eq!(code_of(scene.server().write_body(served, b"x", false)), ErrorCode::CLOSED);
        scene.step();
        assert_eq!(scene.read(ticket).0, "first");
        assert_eq!(code_of(scene.caller().read_body(ticket)), ErrorCode::OUTCOME_UNKNOWN);
        let ticket = scene.start("/", false);
        scene.step();
        assert_eq!(scene.failure(ticket), next);
    }
}

#[test]
fn a_body_moves_as_it_is_read_and_holds_up_nothing_else() {
    let mut scene = Scene::new();
    let [(_, stalled), (ticket, served)] = [(); 2].map(|()| scene.open("/", false));
    scene.answer(stalled, &[], "", false);
    scene.answer(served, &[], "", false);
    let (mut unread, mut written, mut read) = (0, 0, 0);
    while read < 12 << 20 {
        (unread, written) = (unread + scene.fill(stalled), written + scene.fill(served));
        scene.step();
        read += scene.read(ticket).0.len();
        assert!(written - read <= 8 << 20 && unread <= 8 << 20);
    }
    assert_eq!(scene.get("/", &[], "small").1, "small");

    // Nothing is acknowledged now, so only the allowance leaves.
    scene.net[BOB].is_running = false;
    scene.net[ALICE].send(scene.bob, "hello");
    scene.step();
    assert!(scene.net[ALICE].sent[0].is_ok() && stored(&scene.net[ALICE], "out/") <= 20);
    scene.net[BOB].is_running = true;
    scene.caller().cancel(ticket);
    scene.step();
    assert_eq!(scene.net[BOB].texts(), ["hello"]);
    scene.net.run(SECOND);
    for client in &scene.net.clients {
        assert_eq!((stored(client, "out/"), stored(client, "arrival/")), (0, 0));
    }
}

#[test]
fn a_contact_has_256_requests_at_once() {
    let mut scene = Scene::new();
    let tickets: Vec<_> = (0..257).map(|_| scene.start("/", false)).collect();
    scene.step();
    assert_eq!(std::iter::from_fn(|| scene.next()).count(), 256);
    scene.net.run(5 * SECOND);
    assert_eq!(scene.failure(tickets[256]), ErrorCode::SERVICE_DOWN);
}

#[test]
fn closing_tells_the_other_side() {
    let mut scene = Scene::new();
    let (ticket, _) = scene.open("/", false);
    scene.server().finish();
    scene.step();
    assert_eq!(scene.failure(ticket), ErrorCode::OUTCOME_UNKNOWN);
}

#[test]
fn a_bond_from_before_the_profile_gains_it_when_both_use_it() {
    let mut net = Network::new(vec![Server::new()]);
    for name in ["Alice", "Bob"] {
        let options = Options { profiles: vec!["core/1".into()], ..Default::default() };
        net.clients.push(Client::with(name, net.relays[0].url, options));
    }
    net.settle();
    net.bond(ALICE, BOB);
    let (alice, bob) = (net[ALICE].root(), net[BOB].root());
    let mut scene = Scene { net, alice, bob, serving: 0 };
    let ticket = scene.caller().ask_for_services(now(), alice, None).unwrap();
    scene.step();
    scene.net.run(SECOND);
    assert_eq!(code_of(scene.caller().take_services(ticket)), ErrorCode::NO_COMMON_PROFILE);

    scene.net[ALICE].call(|agent, now| agent.share(now, bob, "calendar", options(&[]))).unwrap();
    scene.serve();
    let ticket = scene.caller().ask_for_services(now(), alice, None).unwrap();
    scene.step();
    assert_eq!(scene.caller().take_services(ticket).unwrap().unwrap()[0].name, "calendar");
}

#[test]
fn on_a_slow_link_a_message_waits_behind_little() {
    let mut scene = Scene::new();
    let (ticket, served) = scene.open("/", false);
    scene.answer(served, &[], "", false);
    let mut sizes = Vec::new();
    for _ in 0..5 {
        scene.fill(served);
        scene.net[ALICE].is_running = false;
        scene.net.run(2 * SECOND);
        // One round: Alice reads the last acknowledgement and sends, and only then does Bob read.
        (scene.net[ALICE].is_running, scene.net[BOB].is_running) = (true, false);
        scene.step();
        (scene.net[ALICE].is_running, scene.net[BOB].is_running) = (false, true);
        scene.step();
        sizes.push(scene.read(ticket).0.len() >> 10);
        scene.step();
    }
    assert_eq!(sizes, [256, 128, 64, 64, 64]);
}

#[test]
fn a_contacts_budget_slows_their_calls_and_loses_none() {
    let mut scene = Scene::new();
    let (bob, budget) = (scene.bob, Some(Budget { burst: 2, refill: SECOND }));
    let permissions = Permissions { budget, ..Default::default() };
    scene.net[ALICE].call(|agent, now| agent.set_permissions(now, bob, permissions)).unwrap();
    for _ in 0..6 {
        scene.start("/", false);
        scene.step();
    }
    assert_eq!(std::iter::from_fn(|| scene.next()).count(), 1);
    scene.net.run(29 * SECOND);
    assert_eq!(std::iter::from_fn(|| scene.next()).count(), 5);
}
