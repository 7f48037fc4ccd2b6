use std::time::Duration;

use testkit::liar::Liar;

use super::*;

const NOT_SHARED: Option<u8> = Some(0);
const MALFORMED: Option<u8> = Some(1);
const LATE: Option<u8> = Some(2);
const DOWN: Option<u8> = Some(3);

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat()
}

fn list(items: &[Vec<u8>]) -> Vec<u8> {
    [(items.len() as u32).to_be_bytes().to_vec(), items.concat()].concat()
}

fn frame(id: u64, kind: u8, rest: &[u8]) -> Vec<u8> {
    [&id.to_be_bytes()[..], &[kind], rest].concat()
}

fn content(frames: &[Vec<u8>]) -> Vec<u8> {
    [vec![0x10], list(frames)].concat()
}

#[derive(Clone)]
struct Request<'a> {
    left_ms: u64,
    timeout_ms: u64,
    service: &'a str,
    method: &'a str,
    target: &'a str,
    headers: Vec<(&'a str, &'a str)>,
}

const GET: Request<'static> = Request {
    left_ms: 30_000,
    timeout_ms: 30_000,
    service: "files",
    method: "GET",
    target: "/public",
    headers: Vec::new(),
};

impl Request<'_> {
    fn frame(&self) -> Vec<u8> {
        let times = [now().as_millis() + self.left_ms, self.timeout_ms].map(u64::to_be_bytes);
        let line = [self.service, self.method, self.target].map(text);
        let headers = self.headers.iter().map(|(name, value)| [text(name), text(value)].concat());
        frame(
            7,
            2,
            &[times.concat(), line.concat(), list(&Vec::from_iter(headers)), vec![0]].concat(),
        )
    }
}

/// Alice, who lets Mallory get what lies under `/public`.
fn scene() -> (Person, Liar) {
    let mut alice = Person::new("Alice");
    let mallory = Liar::bonded_to(&mut alice, Proposal::default());
    share(&mut alice, mallory.root(), "files", limited(&["GET"], &["/public"]));
    (alice, mallory)
}

/// The cause of the one reset that has come, if any has.
fn cause(alice: &mut Person, mallory: &mut Liar) -> Option<u8> {
    mallory.listen(alice);
    let heard = mallory.heard.pop()?;
    assert_eq!(heard, content(&[frame(7, 6, &heard[heard.len() - 1..])]));
    heard.last().copied()
}

fn waiting(alice: &Person) -> usize {
    alice.store.records().iter().filter(|record| record.key.starts_with("arrival/")).count()
}

#[track_caller]
fn assert_answers(expected: Option<u8>, requests: &[Request<'_>]) {
    let (mut alice, mut mallory) = scene();
    for request in requests {
        mallory.says(&mut alice, &content(&[request.frame()]));
        assert_eq!(cause(&mut alice, &mut mallory), expected, "{}", request.target);
    }
    assert_eq!(waiting(&alice), if expected.is_none() { requests.len() } else { 0 });
}

#[test]
fn a_contact_is_told_only_of_its_own_shares_and_of_no_address() {
    let (mut alice, mut mallory) = scene();
    let mut bob = Person::new("Bob");
    bond(&mut alice, &mut bob);
    share(&mut alice, bob.root(), "diary", ShareOptions::default());
    let address = Some("http://127.0.0.1:9/secret".into());
    share(&mut alice, mallory.root(), "agent", ShareOptions { address, ..Default::default() });
    ask(&mut alice, mallory.root(), "unapproved", ShareOptions::default());

    mallory.says(&mut alice, &content(&[frame(9, 0, &[])]));
    let services = list(&[
        [text("agent"), list(&[]), list(&[])].concat(),
        [text("files"), list(&[text("GET")]), list(&[text("/public")])].concat(),
    ]);
    let answer = frame(9, 1, &[now().as_millis().to_be_bytes().to_vec(), services].concat());
    assert_eq!(mallory.heard, [content(&[answer])]);
}

#[test]
fn a_request_stays_within_its_share() {
    let to = |target| Request { target, ..GET };
    assert_answers(None, &["/public", "/public/", "/public?/../x", "/public/a%2Fb"].map(to));
    assert_answers(NOT_SHARED, &["/", "/publicity", "/Public", "/%70ublic", "/public%2Fa"].map(to));
    assert_answers(
        NOT_SHARED,
        &[Request { method: "POST", ..GET }, Request { service: "x", ..GET }],
    );
    let escapes = [
        "/public/../secret",
        "/public/./a",
        "/public/%2e%2E/secret",
        "/public/%252e%252e/secret",
        "/public/..%2fsecret",
        "/public/..;/secret",
        "/public/..\\secret",
        "/public/%00",
        "/public/ HTTP/1.1\r\n",
        "/public/#",
        "/public/é",
        "//example.com/public",
        "http://example.com/public",
        "@example.com/public",
        "*",
        "",
    ];
    assert_answers(MALFORMED, &escapes.map(to));
}

#[test]
fn a_request_has_limits_of_form_and_size() {
    let (target, value) = (format!("/public/{}", "a".repeat(8185)), "v".repeat(65_536));
    let with = |headers| Request { headers, ..GET };
    let at_the_limits = [
        Request { target: &target[..8192], ..GET },
        Request { timeout_ms: 100, ..GET },
        Request { timeout_ms: 3_600_000, ..GET },
        with(vec![("a", "\tÿ"); 256]),
        with(vec![("a", &value[1..])]),
    ];
    assert_answers(None, &at_the_limits);
    let past_them = [
        Request { target: &target, ..GET },
        Request { timeout_ms: 99, ..GET },
        Request { timeout_ms: 3_600_001, ..GET },
        Request { method: "get", ..GET },
        Request { method: "CONNECT", ..GET },
        with(vec![("a", ""); 257]),
        with(vec![("a", &value)]),
        with(vec![("a", "b\r\nhandfast-caller: c")]),
        with(vec![("a", "Ā")]),
        with(vec![("Handfast-Caller", "c")]),
        with(vec![("a:", "b")]),
        with(vec![("", "b")]),
    ];
    assert_answers(MALFORMED, &past_them);
    assert_answers(LATE, &[Request { left_ms: 0, ..GET }]);
}

#[test]
fn a_request_that_nothing_takes_is_refused_in_time_and_leaves_nothing() {
    for (left_ms, waits_ms) in [(30_000, 5000), (1000, 500)] {
        let (mut alice, mut mallory) = scene();
        mallory.says(&mut alice, &content(&[Request { left_ms, ..GET }.frame()]));
        alice.agent = alice.load().unwrap();
        set_clock(now() + Duration::from_millis(waits_ms - 1));
        alice.tick();
        assert_eq!((cause(&mut alice, &mut mallory), waiting(&alice)), (None, 1));
        set_clock(now() + Duration::from_millis(1));
        alice.tick();
        assert_eq!((cause(&mut alice, &mut mallory), waiting(&alice)), (DOWN, 0));
    }
}

#[test]
fn malformed_content_is_refused_whole() {
    let (mut alice, mut mallory) = scene();
    let (ask, credit) = (frame(1, 0, &[]), frame(1, 5, &[0; 8]));
    for frames in [
        vec![],
        vec![ask.clone(), ask.clone()],
        vec![ask.clone(), frame(1, 6, &[6])],
        vec![ask.clone(), frame(1, 7, &[])],
        vec![frame(1, 0, &[0])],
        vec![credit.clone(); 1025],
    ] {
        mallory.fails(&mut alice, ErrorCode::MALFORMED, &content(&frames));
    }
    assert_eq!(waiting(&alice), 0);
    mallory.says(&mut alice, &content(&vec![credit; 1024]));

    let profiles = vec!["core/1".into()];
    let mut carol = Person::with("Carol", Options { profiles, ..Default::default() });
    let mut mallory = mallory.also_bonded_to(&mut carol);
    mallory.fails(&mut carol, ErrorCode::NO_COMMON_PROFILE, &content(&[ask]));
}

#[test]
fn frames_that_nobody_owns_are_bounded_and_go_within_a_minute() {
    let (mut alice, mut mallory) = scene();
    let bytes = text(&"x".repeat((1 << 20) - 512 - 22));
    let data = content(&[frame(1, 4, &[&[0; 9][..], &bytes].concat())]);
    (0..33).for_each(|_| mallory.says(&mut alice, &data));
    mallory.says(&mut alice, &content(&[GET.frame()]));
    assert_eq!((cause(&mut alice, &mut mallory), waiting(&alice)), (DOWN, 32));
    set_clock(now() + Duration::from_secs(60));
    alice.tick();
    assert_eq!(waiting(&alice), 0);
}
