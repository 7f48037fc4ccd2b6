//! One node's memory and speed, on each database, as the tables of `docs/relay.md`.
//!
//! An argument keeps only the rows that contain it. It reads `/proc`, and so needs Linux.

#[path = "../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::fs;
use std::time::{Duration, Instant};

use support::*;
use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until};

const WAITING: usize = 10_000;
const MAILBOXES: usize = 1000;
const PACKET: usize = 1024;
const WARM_UP: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(6);
/// Every client has the one address, and opening all the mailboxes may outlast a poll.
const OPTIONS: &str = "--openings=100000 --limit=poll-wait=1h";

#[derive(Clone, Copy)]
enum Load {
    /// So many packets a second in all. As an agent does, a sender lists all that are due.
    Paced(u32),
    /// Each sender sends its next list, of this length, as soon as the last is taken.
    FlatOut(u32),
}

const LOADS: [(&str, Load); 3] = [
    ("20,000 a second, evenly", Load::Paced(20_000)),
    ("flat out, 16 to a request", Load::FlatOut(16)),
    ("flat out, one to a request", Load::FlatOut(1)),
];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let only = std::env::args().skip(1).find(|it| !it.starts_with("--")).unwrap_or_default();
    let owners: Vec<_> = (0..WAITING).map(|_| Owner::new()).collect();

    println!("| Database | At the start, MB | With 10,000 waiting polls, MB |\n|---|---|---|");
    for name in ["SQLite", "SQLite, own TLS", "PostgreSQL"] {
        if format!("{name} | waiting").contains(&only) {
            println!("| {name} | {} |", memory(&Setting::new(name), &owners).await);
        }
    }
    println!(
        "\n| Database | Load | Packets a second | The node's CPU for each, µs | Median delay, ms | 99th percentile |"
    );
    println!("|---|---|---|---|---|---|");
    for name in ["SQLite", "PostgreSQL"] {
        for (label, load) in LOADS {
            if format!("{name} | {label}").contains(&only) {
                let figures = speed(&Setting::new(name).node, &owners[..MAILBOXES], load).await;
                println!("| {name} | {label} | {figures} |");
            }
        }
    }
}

struct Setting {
    node: Node,
    tls: Option<tokio_rustls::TlsConnector>,
    _postgres: Option<Postgres>,
    _folder: tempfile::TempDir,
}

impl Setting {
    fn new(name: &str) -> Self {
        let (folder, postgres) = (certified(), (name == "PostgreSQL").then(Postgres::new));
        let tls = name.ends_with("TLS").then(|| trusting(folder.path()));
        let node = match (&postgres, &tls) {
            (Some(postgres), _) => postgres.node(OPTIONS),
            (_, Some(_)) => Node::start(&folder, &format!("{OPTIONS} {OWN_TLS}")),
            _ => Node::start(&folder, OPTIONS),
        };
        Self { node, tls, _postgres: postgres, _folder: folder }
    }
}

/// Resident megabytes at the start, and at their peak once every poll waits.
async fn memory(Setting { node, tls, .. }: &Setting, owners: &[Owner]) -> String {
    let (start, mut polls) = (peak_megabytes(node), JoinSet::new());
    for owner in owners {
        let mut link = match tls {
            Some(tls) => Link::with_tls(node.address, tls).await.unwrap(),
            None => node.link().await,
        };
        let poll = owner.poll(0, 3_600_000);
        polls.spawn(async move { link.ask(poll).await });
    }
    node.has_waiting(owners.len() as u64).await;
    let figures = format!("{start:.0} | {:.0}", peak_megabytes(node));
    polls.shutdown().await;
    figures
}

/// Each mailbox has one sender and one poller. A packet counts when its poller has it.
async fn speed(node: &Node, owners: &[Owner], load: Load) -> String {
    let mut opening = JoinSet::new();
    for owner in owners {
        let (owner, mut links) = (owner.clone(), [node.link().await, node.link().await]);
        opening.spawn(async move { links[0].ask(owner.poll(0, 0)).await.map(|_| (owner, links)) });
    }
    let (opened, start) = (opening.join_all().await, Instant::now());
    let (mut senders, mut pollers) = (JoinSet::new(), JoinSet::new());
    for (owner, [out, back]) in opened.into_iter().map(Result::unwrap) {
        senders.spawn(send(owner.clone(), out, load, start));
        pollers.spawn(receive(owner, back, start));
    }
    sleep(WARM_UP).await;
    let before = cpu_seconds(node);
    sleep(MEASURED).await;
    let cpu = cpu_seconds(node) - before;
    senders.join_all().await;
    let mut delays = pollers.join_all().await.concat();
    assert_eq!(node.metric("stored_bytes").await, 0, "every packet was acknowledged");

    delays.sort();
    let count = delays.len() as f64;
    let [median, tail] = [0.5, 0.99].map(|part| delays[(count * part) as usize].as_millis());
    let rate = count / MEASURED.as_secs_f64();
    format!("{rate:.0} | {:.0} | {median} | {tail}", cpu * 1e6 / count)
}

async fn send(owner: Owner, mut link: Link, load: Load, start: Instant) {
    let (phase, mut sent) = (fastrand::f64(), 0);
    while start.elapsed() < WARM_UP + MEASURED {
        let due: Vec<_> = match load {
            Load::FlatOut(count) => vec![start.elapsed(); count as usize],
            Load::Paced(rate) => {
                let gap = Duration::from_secs(MAILBOXES as u64) / rate;
                let time = |number| gap.mul_f64(phase + f64::from(number));
                sleep_until((start + time(sent)).into()).await;
                (sent..sent + 256).map(time).take_while(|at| *at <= start.elapsed()).collect()
            }
        };
        let stamped = |(at, number): (&Duration, u32)| {
            let mut packet = envelope(number, PACKET);
            packet[8..16].copy_from_slice(&(at.as_micros() as u64).to_be_bytes());
            packet
        };
        let packets: Vec<_> = due.iter().zip(sent..).map(stamped).collect();
        link.deposit(owner.deposit(&packets)).await;
        sent += packets.len() as u32;
    }
    link.deposit(owner.deposit(&[envelope(sent, PACKET / 2)])).await;
}

/// The delay of each packet that came in the measured time. A short packet is the last.
async fn receive(owner: Owner, mut link: Link, start: Instant) -> Vec<Duration> {
    let (mut delays, mut cursor, mut next) = (Vec::new(), 0, 0u32);
    loop {
        let mail = link.ask(owner.poll(cursor, 30_000)).await.unwrap();
        let now = start.elapsed();
        cursor = mail.cursor.unwrap();
        for packet in &mail.packets {
            assert_eq!(packet[2..6], next.to_be_bytes(), "each comes once, in order");
            next += 1;
            if packet.len() < PACKET {
                link.ask(owner.poll(cursor, 0)).await.unwrap();
                return delays;
            }
            let due = Duration::from_micros(u64::from_be_bytes(packet[8..16].try_into().unwrap()));
            delays.extend((WARM_UP..WARM_UP + MEASURED).contains(&now).then(|| now - due));
        }
    }
}

fn peak_megabytes(node: &Node) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", node.process.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// Linux counts user and system time in hundredths of a second.
fn cpu_seconds(node: &Node) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", node.process.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}
