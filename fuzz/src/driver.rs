//! Two real drivers, with a relay that answers anything, and a shared service whose caller and
//! whose server say anything.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use handfast::driver::ServiceRequest;
use handfast::grant::{HttpHeader, HttpRequest};
use handfast::guard::check_outbound_url;
use handfast::{Event, FileStatus, ServiceResponse, ShareOptions, safe_file_name};
use testkit::clients::{Client, Fate, Network};
use testkit::server::{Server, URL};
use url::Url;

use crate::Target;
use crate::kit::actions::ARTIFACT;
use crate::kit::http::read_request;
use crate::kit::script::{pick, seed, step, steps};
use crate::kit::template::Filled;
use crate::kit::{accepted, assert_one_line, lossy, reach};

pub const TARGET: Target = Target {
    name: "driver",
    run,
    seeds,
    paths: &["message", "file", "trouble", "code", "served", "location", "body"],
};

/// Where Alice's service is, and where Bob's program finds it.
const ADDRESS: &str = "http://127.0.0.1:9999/api";
const BASE: &str = "http://127.0.0.1:5/secret";
const MOMENT: Duration = Duration::from_millis(10);

struct World {
    net: Network,
    /// Whether requests stay under way, for a step to answer.
    is_stalled: Rc<Cell<bool>>,
    /// How many messages each side has sent, and the least number that it may get next.
    counts: [(u32, u32); 2],
    downloads: Vec<(usize, u64, Vec<u8>)>,
    codes: Vec<(usize, u64)>,
}

/// A step's verb is a letter, in lower case for Alice and in upper case for Bob.
fn run(input: &[u8]) {
    let mut world = World::new();
    for (verb, bytes) in steps(input).take(24) {
        world.step(verb.to_ascii_lowercase(), verb.is_ascii_uppercase().into(), bytes);
        world.settle();
    }
    world.is_stalled.set(false);
    world.net.run(Duration::from_secs(2));
    world.settle();
}

impl World {
    fn new() -> Self {
        testkit::start_afresh();
        let mut net = Network::new(vec![Server::new()]);
        let [alice, bob] = ["Alice", "Bob"].map(|name| net.add(name, 0));
        net.bond(alice, bob);
        let is_stalled = Rc::new(Cell::new(false));
        let stalls = is_stalled.clone();
        net.fate = Box::new(move |_, _| if stalls.get() { Fate::Delay } else { Fate::Carry });
        Self { net, is_stalled, counts: [(0, 0); 2], downloads: Vec::new(), codes: Vec::new() }
    }

    fn step(&mut self, verb: u8, side: usize, mut bytes: &[u8]) {
        let peer = self.net[1 - side].root();
        let me = &mut self.net[side];
        match verb {
            b'm' => {
                me.send(peer, self.counts[side].0.to_string());
                self.counts[side].0 += 1;
            }
            b'f' if (1..=300).contains(&bytes.len()) => {
                me.send_file(peer, &lossy(bytes), ARTIFACT);
            }
            b'c' => self.codes.push((side, me.driver.ask_for_code())),
            b's' => self.is_stalled.set(!self.is_stalled.get()),
            b'k' => {
                me.restart();
                self.downloads.retain(|download| download.0 != side);
                self.codes.retain(|code| code.0 != side);
            }
            b'w' => self.net.run(Duration::from_millis(50 << pick(&mut bytes, 13))),
            b'h' => drop(self.call(bytes)),
            _ => answer(me, bytes),
        }
    }

    fn settle(&mut self) {
        self.net.clients.iter_mut().for_each(Client::turn);
        self.net.run(MOMENT);
        (0..2).for_each(|side| self.check(side));
        self.downloads.retain_mut(|(side, ticket, content)| {
            let chunk = accepted("chunk", self.net[*side].driver.take_chunk(*ticket));
            let Some(Some(chunk)) = chunk else { return chunk.is_some() };
            content.extend(chunk.bytes);
            if chunk.is_last {
                assert_eq!(content, ARTIFACT);
                reach("file");
            }
            !chunk.is_last
        });
        self.codes.retain(|&(side, ticket)| {
            let code = accepted("asked", self.net[side].driver.take_code(testkit::now(), ticket));
            code.iter().flatten().for_each(|_| reach("code"));
            matches!(code, Some(None))
        });
    }

    /// No answer sends a driver to another host, or doubles or reorders a message.
    fn check(&mut self, side: usize) {
        let me = &mut self.net[side];
        assert!(me.log.iter().all(|request| request.http.url.starts_with(URL)));
        for trouble in me.troubles.drain(..) {
            assert_one_line(trouble.message.as_str());
            reach("trouble");
        }
        while let Some(event) = me.take_next() {
            match event {
                Event::Message { body, .. } => {
                    let number = lossy(body.as_bytes()).parse().unwrap();
                    assert!((self.counts[side].1..self.counts[1 - side].0).contains(&number));
                    self.counts[side].1 = number + 1;
                    reach("message");
                }
                Event::File { file: FileStatus { peer, id, name, .. } } => {
                    let name = safe_file_name(&name).into_string();
                    assert_one_line(&name);
                    assert!(!name.contains(['/', '\\', ':']) && !name.starts_with(['.', '-']));
                    let ticket = accepted("fetch", me.driver.fetch_file(&me.agent, peer, id));
                    self.downloads.extend(ticket.map(|ticket| (side, ticket, Vec::new())));
                }
                _ => {}
            }
        }
        me.turn();
    }

    /// Bob's request, whose body is the response that Alice's service gives: a status in place of
    /// the method, headers and a body.
    fn call(&mut self, bytes: &[u8]) -> Option<()> {
        let [alice, bob] = [0, 1].map(|side| self.net[side].root());
        let options = ShareOptions { address: Some(ADDRESS.into()), ..Default::default() };
        self.net[0].call(|agent, now| agent.share(now, bob, "diary", options)).unwrap();
        let serving = self.net[0].driver.serve(bob, "diary", Some(ADDRESS.into())).unwrap();

        let HttpRequest { method, url, headers, body } = read_request(bytes);
        let request =
            ServiceRequest { method, url: BASE.to_owned() + &url, headers, has_body: false };
        let caller = &mut self.net[1].driver;
        let started = caller.start_request(testkit::now(), alice, "diary", BASE, request, None);
        let ticket = accepted("started", started)?;
        self.settle();

        let server = &mut self.net[0].driver;
        let served = server.next_request(serving).unwrap()?;
        assert!(is_under(ADDRESS, &Url::parse(&served.request.url).unwrap()));
        check_headers(&served.request.headers);
        let callers = served.request.headers.iter().filter(|it| it.name == "handfast-caller");
        assert!(callers.map(|it| &it.value).eq([&bob.to_string()]));
        reach("served");
        let HttpRequest { method: status, headers, body, .. } = read_request(&body);
        let response = ServiceResponse { status: status.parse().ok()?, headers };
        accepted("answered", server.answer_request(testkit::now(), served.ticket, response))?;
        accepted("written", server.write_body(served.ticket, &body, true))?;
        self.settle();

        let caller = &mut self.net[1].driver;
        let response = accepted("response", caller.take_response(ticket))??;
        check_headers(&response.headers);
        response.headers.iter().filter(|it| it.name == "location").for_each(check_location);
        accepted("read", caller.read_body(ticket))?.map(|_| reach("body"))
    }
}

/// Answers one of the last requests. The method is the status, and `Retry-After` and `Date` follow.
fn answer(me: &mut Client, mut bytes: &[u8]) {
    let id = me.log.iter().rev().nth(pick(&mut bytes, me.log.len().min(4))).unwrap().id;
    let HttpRequest { method, url, headers, body } = read_request(&Filled::new(bytes).bytes);
    let header = |place: usize| headers.get(place).map(|it| it.value.as_str());
    match method.parse() {
        Ok(status) => me.driver.respond(me.now(), id, status, &body, header(0), header(1)),
        Err(_) => me.driver.fail(me.now(), id, &url),
    }
}

fn check_headers(headers: &[HttpHeader]) {
    for HttpHeader { name, value } in headers {
        assert!(!name.is_empty() && name.bytes().all(|it| it.is_ascii_graphic() && it != b':'));
        assert!(!value.contains(['\r', '\n', '\0']));
    }
}

/// A redirect leads to the caller's own port, or to a public host.
fn check_location(location: &HttpHeader) {
    let Ok(url) = Url::parse(BASE).unwrap().join(&location.value) else { return };
    let is_own = url.origin() == Url::parse(BASE).unwrap().origin();
    let origin = url.origin().ascii_serialization();
    assert!(is_own || check_outbound_url(&origin).is_ok(), "{}", location.value);
    reach("location");
}

fn is_under(base: &str, url: &Url) -> bool {
    url.as_str().strip_prefix(base).is_some_and(|it| it.is_empty() || it.starts_with(['/', '?']))
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let letters = |verbs: &str| Vec::from_iter(verbs.bytes().map(|verb| step(verb, "a.txt")));
    let answered = |name, before, answer: &[u8]| {
        let answers = b"aA".map(|verb| step(verb, step(0, answer))).into();
        seed(name, &[letters(before), answers, letters("swmMk")].concat())
    };
    let call = |name, text: &str| seed(name, &[step(b'h', text)]);
    let card = r#"{"url":"http://localhost:9999/api/a","supportedInterfaces":[{"url":"/b"}]}"#;
    vec![
        seed("calm", &letters("mMfcwkKw")),
        answered("mail", "sm", b"200\n\n\x01\0\0\0\x01%%(\x02\x06a%%)\x01\0\0\0\0\0\0\0\x09\0\0"),
        answered("channel", "sc", b"200\n\n\x01\0\0\0\0\0\x01\0\0\0\x07\0"),
        answered("part", "fsF", b"200\n\n\x01\0\0\0\0\0\0\x01%%(sealed%%)"),
        answered("busy", "sm", b"429\nr 3\n\nrate_limited 1500\n"),
        answered("clock", "sm", b"401\nr Fri, 15 Jan 2027 08:00:09 GMT\nd Fri, 15 Jan 2027 09:00:00 GMT\n\nproof_expired\n"),
        answered("down", "sM", b"- certificate has expired"),
        call("redirect", "GET /a%20b?c\nAccept */*\n\n302\nLocation http://localhost:9999/api/b\nSet-Cookie a=b; Path=/api\n\nmoved"),
        call("away", "GET /\n\n301\nLocation https://example.com/a#b\nContent-Length 2\n\nok"),
        call("card", &format!("GET /.well-known/agent-card.json\n\n200\n\n{card}")),
        call("events", "GET /sse\n\n200\nContent-Type text/event-stream\n\nevent: endpoint\ndata: /api/m?s=1\n\n"),
    ]
}
