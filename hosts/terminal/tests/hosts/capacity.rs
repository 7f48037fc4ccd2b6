//! What the relay holds with 1,000 mailboxes.

use std::process::Command;
use std::time::Duration;

use handfast::grant::{HttpHeader, HttpRequest};

use crate::client::{Client, send};
use crate::programs::Relay;

const MAILBOXES: usize = 1000;

#[test]
fn a_thousand_mailboxes_wait_and_are_served() {
    let relay = Relay::start(&["--behind-proxy"]);
    report(&relay, "empty");
    let mut clients: Vec<_> = (0..MAILBOXES).map(|_| Client::new(&relay, None)).collect();
    for (index, client) in clients.iter_mut().enumerate() {
        send(&from(index, client.poll(Duration::ZERO))).answer().1.unwrap();
    }
    report(&relay, "1,000 mailboxes");

    let wait = Duration::from_secs(30);
    let polls = clients.iter_mut().enumerate().map(|(index, it)| send(&from(index, it.poll(wait))));
    let polls: Vec<_> = polls.collect();
    // Requests take their turns in order, so this one's answer means that the rest are waiting.
    send(&from(0, clients[0].poll(Duration::ZERO))).answer().1.unwrap();
    report(&relay, "and a long poll on each");

    for (index, (client, poll)) in clients.iter_mut().zip(polls).enumerate() {
        let address = client.0.chain().address().to_string();
        let deposits: Vec<_> =
            (0..10).map(|_| from(index, client.deposit(&address, 1024))).collect();
        deposits.iter().for_each(|request| drop(send(request).answer().1.unwrap()));
        // On a slow machine the long poll may have ended first.
        assert!(poll.answer().1.unwrap().packets.iter().zip(&deposits).all(|(a, b)| *a == b.body));
        let mail = send(&from(index, client.poll(Duration::ZERO))).answer().1.unwrap();
        assert!(mail.packets.iter().eq(deposits.iter().map(|request| &request.body)));
    }
    report(&relay, "and ten packets of 1 KiB in each");
}

/// As a proxy would mark it, so that each client is a source of its own.
fn from(client: usize, mut request: HttpRequest) -> HttpRequest {
    let value = format!("2001:db8:{client:x}::1");
    request.headers.push(HttpHeader { name: "X-Forwarded-For".into(), value });
    request
}

fn report(relay: &Relay, state: &str) {
    let id = relay.process.child.id().to_string();
    let memory = Command::new("ps").args(["-o", "rss=", "-p", &id]).output().unwrap().stdout;
    let memory: f64 = str::from_utf8(&memory).unwrap().trim().parse().unwrap();
    let (memory, disk) = (memory / 1024.0, relay.stored_bytes().len() as f64 / 1_048_576.0);
    println!("relay, {state}: {memory:.1} MiB resident, {disk:.1} MiB on disk");
}
