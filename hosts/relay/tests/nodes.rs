//! Several nodes on one PostgreSQL.

use handfast::ErrorCode;
use handfast::grant::HttpRequest;
use handfast::relay::RelayAnswer;
use testkit::code_of;
use testkit::server::{hello, packet};
use tokio::task::{JoinHandle, JoinSet};

use crate::support::*;

/// So that only a wake can end a wait.
const PATIENT: &str = "--limit=poll-wait=1h";
const AN_HOUR: u64 = 3_600_000;

/// They start together, so they race to make the tables.
fn three(postgres: &Postgres, options: &str) -> [Node; 3] {
    let start = || postgres.node(options);
    std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(start)).map(|it| it.join().unwrap()))
}

async fn ask(node: &Node, request: HttpRequest) -> handfast::Result<RelayAnswer> {
    node.link().await.ask(request).await
}

async fn waiting(node: &Node, request: HttpRequest) -> JoinHandle<Vec<Vec<u8>>> {
    let mut link = node.link().await;
    let answer = tokio::spawn(async move { soon(link.ask(request)).await.unwrap().packets });
    node.has_waiting(1).await;
    answer
}

/// Sends them all at once, to each node in turn. All that fail must fail with `refusal`.
async fn accepted(
    nodes: &[Node],
    requests: impl Iterator<Item = HttpRequest>,
    refusal: ErrorCode,
) -> usize {
    let mut racing = JoinSet::new();
    for (node, request) in nodes.iter().cycle().zip(requests.collect::<Vec<_>>()) {
        let address = node.address;
        racing.spawn(async move { Link::to(address).await.ask(request).await });
    }
    let outcomes = soon(racing.join_all()).await;
    outcomes
        .iter()
        .filter_map(|it| it.as_ref().err())
        .for_each(|it| assert_eq!(it.code(), refusal));
    outcomes.iter().flatten().count()
}

#[tokio::test]
async fn a_poll_or_a_call_is_woken_from_any_node() {
    let (postgres, owner) = (Postgres::new(), Owner::new());
    let [first, second, third] = three(&postgres, PATIENT);
    let channel = {
        let polls = [
            waiting(&first, owner.poll(0, AN_HOUR)).await,
            waiting(&second, owner.poll(0, AN_HOUR)).await,
        ];
        third.link().await.deposit(owner.deposit(&[envelope(1, 99)])).await;
        for poll in polls {
            assert_eq!(poll.await.unwrap(), [envelope(1, 99)]);
        }
        ask(&first, owner.signed("POST", "/channels", Vec::new())).await.unwrap().channel.unwrap()
    };
    let (url, body) = (format!("{URL}/channels/{channel}"), hello(channel, 1));
    let call = HttpRequest { method: "POST".into(), url, body, headers: Vec::new() };
    let (call, reply) = (waiting(&second, call).await, packet(3, 1, 64));
    ask(&third, owner.signed("PUT", &format!("/channels/{channel}"), reply.clone())).await.unwrap();
    assert_eq!(call.await.unwrap(), [reply]);
}

#[tokio::test]
async fn budgets_quotas_and_proofs_hold_across_nodes() {
    let (postgres, owner) = (Postgres::new(), Owner::new());
    let limits = "--behind-proxy --limit=mailboxes=12 --limit=openings-burst=5 \
        --limit=openings-refill=1d --limit=guests-burst=7 --limit=guests-refill=1d \
        --limit=visits-burst=20 --limit=visits-refill=1d --limit=relay-bytes=80000 \
        --limit=misses-burst=3 --limit=misses-refill=1d";
    let nodes = three(&postgres, limits);
    let from = |request, host: u32| with(request, "X-Forwarded-For", &format!("192.0.2.{host}"));
    let opening = |host| from(Owner::new().poll(0, 0), host);
    let limited = ErrorCode::RATE_LIMITED;

    let poll = from(owner.poll(0, 0), 1);
    assert_eq!(accepted(&nodes, std::iter::repeat_n(poll, 30), ErrorCode::REPLAYED).await, 1);
    assert_eq!(accepted(&nodes, (0..30).map(|_| opening(2)), limited).await, 5);
    assert_eq!(accepted(&nodes, (10..40).map(opening), ErrorCode::RELAY_FULL).await, 6);

    let visit = |number, host| from(owner.plain("POST", "", envelope(number, 100)), host);
    assert_eq!(accepted(&nodes, (100..130).map(|it| visit(it, it)), limited).await, 7);
    // Each of these is refused, and still spends its source's budget.
    let stray = from(Owner::new().plain("GET", &format!("/artifacts/{:064}", 0), Vec::new()), 3);
    let strays = std::iter::repeat_n(stray.clone(), 20);
    assert_eq!(accepted(&nodes, strays, ErrorCode::UNKNOWN_ARTIFACT).await, 0);
    assert_eq!(code_of(ask(&nodes[0], stray).await), limited);

    let guess = |channel| {
        let (url, body) = (format!("{URL}/channels/{channel}"), hello(channel, 1));
        from(HttpRequest { method: "POST".into(), url, body, headers: Vec::new() }, 4)
    };
    assert_eq!(
        accepted(&nodes, (100_000_000..100_000_003).map(guess), ErrorCode::CHANNEL_CLOSED).await,
        0
    );
    assert_eq!(accepted(&nodes, (100_000_003..100_000_006).map(guess), limited).await, 0);

    let uploads = (0..30).map(|byte| from(owner.artifact(&[byte; 10_000]).0, 1));
    assert_eq!(accepted(&nodes, uploads, ErrorCode::RELAY_FULL).await, 5);
    assert_eq!(nodes[1].metric("mailboxes").await, 12);
    assert_eq!(nodes[2].metric("stored_bytes").await, 50_700);
}

#[tokio::test(flavor = "multi_thread")]
async fn mail_through_all_nodes_at_once_comes_once_and_in_order() {
    let postgres = Postgres::new();
    let nodes = three(&postgres, "");
    let addresses = nodes.each_ref().map(|node| node.address);
    let mut work = JoinSet::new();
    for owner in [(); 4].map(|()| Owner::new()) {
        ask(&nodes[0], owner.poll(0, 0)).await.unwrap();
        for (sender, address) in (0..).zip(addresses) {
            let owner = owner.clone();
            work.spawn(async move {
                let mut link = Link::to(address).await;
                for number in 0..50 {
                    link.deposit(owner.deposit(&[envelope(sender << 24 | number, 99)])).await;
                }
            });
        }
        work.spawn(async move {
            let (mut cursor, mut next) = (0, [0; 3]);
            for address in addresses.into_iter().cycle() {
                let wait = if next == [50; 3] { 0 } else { 30_000 };
                let mail = Link::to(address).await.ask(owner.poll(cursor, wait)).await.unwrap();
                for packet in &mail.packets {
                    assert_eq!(packet[5], next[packet[2] as usize]);
                    next[packet[2] as usize] += 1;
                }
                cursor = mail.cursor.unwrap();
                if wait == 0 {
                    break;
                }
            }
        });
    }
    soon(work.join_all()).await;
    assert_eq!(nodes[0].metric("stored_bytes").await, 0);
    for node in &nodes {
        assert_eq!(node.metric("transaction_failures_total").await, 0);
    }
}

#[tokio::test]
async fn a_long_or_heavy_backlog_is_read_whole_and_dropped_at_once() {
    let postgres = Postgres::new();
    let node = postgres.node("");
    let mut link = node.link().await;
    for (count, size, per_request) in [(2100, 99, 100), (11, 1 << 20, 1)] {
        let (owner, sent) = (Owner::new(), Vec::from_iter((0..count).map(|it| envelope(it, size))));
        link.ask(owner.poll(0, 0)).await.unwrap();
        for packets in sent.chunks(per_request) {
            link.deposit(owner.deposit(packets)).await;
        }
        let first = link.ask(owner.poll(0, 0)).await.unwrap();
        let second = link.ask(owner.poll(first.cursor.unwrap(), 0)).await.unwrap();
        let page = first.packets.len();
        assert!(page == (4usize << 20).div_ceil(size).min(256));
        assert!([first.packets, second.packets].concat() == sent[..2 * page]);
        let last = "SELECT encode(substring(key from 18), 'hex') FROM relay_records \
            WHERE get_byte(key, 0) = 2 ORDER BY 1 DESC LIMIT 1";
        let last = u64::from_str_radix(&postgres.sql("relay", last), 16).unwrap();
        assert!(link.ask(owner.poll(last, 0)).await.unwrap().packets.is_empty());
        assert_eq!(node.metric("stored_bytes").await, 0);
    }
}

#[tokio::test]
async fn past_its_size_the_database_refuses_deposits_until_mail_is_fetched() {
    let (postgres, owner) = (Postgres::new(), Owner::new());
    let node = postgres.node("--limit=database-bytes=2MiB");
    let mut link = node.link().await;
    link.ask(owner.poll(0, 0)).await.unwrap();
    let deposit = |number, size| owner.by_contact("POST", "", envelope(number, size));
    let mut taken = 0;
    until(async || {
        let outcome = link.ask(deposit(taken, if taken < 3 { 700_000 } else { 1000 })).await;
        taken += u32::from(outcome.is_ok());
        outcome.is_err()
    })
    .await;
    assert_eq!(code_of(link.ask(deposit(taken, 700_000)).await), ErrorCode::RELAY_FULL);
    node.logs("database-bytes").await;

    let (mut cursor, mut fetched) = (0, 0);
    until(async || {
        let mail = link.ask(owner.poll(cursor, 0)).await.unwrap();
        (cursor, fetched) = (mail.cursor.unwrap(), fetched + mail.packets.len() as u32);
        mail.packets.is_empty()
    })
    .await;
    assert!(fetched == taken && taken >= 2);
    until(async || link.ask(deposit(taken, 700_000)).await.is_ok()).await;
}

#[tokio::test]
async fn the_other_nodes_sweep_what_a_dead_one_left() {
    let (postgres, owner) = (Postgres::new(), Owner::new());
    let limits = "--limit=retention=1s --limit=openings-refill=1ms";
    let gone = postgres.node(&format!("{limits} --limit=sweep-interval=1h"));
    ask(&gone, owner.poll(0, 0)).await.unwrap();
    for byte in 0..80 {
        ask(&gone, owner.artifact(&[byte]).0).await.unwrap();
    }
    drop(gone);
    let nodes = three(&postgres, &format!("{limits} --limit=sweep-interval=20ms"));
    until(async || nodes[0].metric("stored_bytes").await == 0).await;
    assert_eq!(code_of(ask(&nodes[1], owner.artifact(&[79]).1).await), ErrorCode::UNKNOWN_ARTIFACT);
    until(async || postgres.sql("relay", "SELECT count(*) FROM relay_budgets") == "0").await;
    nodes.iter().for_each(|node| assert!(!node.log().contains("WARN"), "{}", node.log()));
}

#[tokio::test]
async fn nodes_outlast_a_crash_of_the_database_and_never_log_its_password() {
    let (postgres, waiter, absent) = (Postgres::new(), Owner::new(), Owner::new());
    let options = format!("--database={} {PATIENT}", postgres.url(&format!("relay:{PASSWORD}")));
    let [first, second] = [(); 2].map(|()| Node::start(&postgres.folder, &options));
    ask(&first, absent.poll(0, 0)).await.unwrap();
    first.link().await.deposit(absent.deposit(&[envelope(1, 99)])).await;
    let poll = waiting(&first, waiter.poll(0, AN_HOUR)).await;

    postgres.cluster.stop("immediate");
    assert_eq!(second.health().await, 503);
    let refusal = second.link().await.exchange(waiter.deposit(&[envelope(2, 99)])).await.unwrap();
    assert_eq!(refusal, (500, "internal\n".into()));
    // The first node hears nothing of this deposit, and must look for itself once it is back.
    first.signal("STOP");
    postgres.start();
    second.link().await.deposit(waiter.deposit(&[envelope(3, 99)])).await;
    first.signal("CONT");
    assert_eq!(poll.await.unwrap(), [envelope(3, 99)]);
    assert_eq!(ask(&first, absent.poll(0, 0)).await.unwrap().packets, [envelope(1, 99)]);
    assert_eq!([first.health().await, second.health().await], [200, 200]);
    let logs = first.log() + &second.log();
    assert!(logs.contains("the database failed") && !logs.contains(PASSWORD), "{logs}");
}

#[tokio::test]
async fn a_frozen_node_loses_its_locks() {
    let (postgres, owner) = (Postgres::new(), Owner::new());
    let (frozen, other) = (postgres.node("--limit=database-timeout=6s"), postgres.node(""));
    let mut link = frozen.link().await;
    link.ask(owner.poll(0, 0)).await.unwrap();
    let busy = owner.clone();
    tokio::spawn(async move { while link.exchange(busy.poll(0, 0)).await.is_ok() {} });
    until(async || {
        frozen.signal("STOP");
        let locks = "SELECT count(*) FROM pg_locks, pg_stat_activity a \
            WHERE locktype = 'advisory' AND pg_locks.pid = a.pid AND state = 'idle in transaction'";
        let is_caught = postgres.sql("relay", locks) != "0";
        frozen.signal(if is_caught { "STOP" } else { "CONT" });
        is_caught
    })
    .await;
    other.link().await.deposit(owner.deposit(&[envelope(1, 99)])).await;
    frozen.signal("CONT");
    until(async || ask(&frozen, owner.poll(0, 0)).await.is_ok()).await;
    assert_eq!(ask(&frozen, owner.poll(0, 0)).await.unwrap().packets, [envelope(1, 99)]);
}

#[test]
fn a_database_that_cannot_prove_its_name_or_refuses_ours_is_named() {
    let postgres = Postgres::new();
    let (url, stranger) = (postgres.url(&format!("relay:{PASSWORD}")), certified());
    let [own, other] = [&postgres.folder, &stranger].map(|it| it.path().to_str().unwrap());
    for (url, cause) in [
        (url.replace(own, other), "UnknownIssuer"),
        (url.replace("localhost", "127.0.0.1"), "not valid for name"),
        (url.replace("verify-full", "disable"), "no encryption"),
        (url.replace(PASSWORD, "wrong-horse"), "password authentication failed"),
    ] {
        let said = Node::refusal(&stranger, &format!("--database={url}"));
        assert!(said.contains(cause) && !said.contains("horse"), "{said}");
    }
}
