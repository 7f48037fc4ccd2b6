//! No one decision, and no one provider of addresses, takes all that a relay has.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::net::Ipv6Addr;

use handfast::crypto::Digest;
use handfast::grant::HttpRequest;
use handfast::relay::*;
use handfast::*;
use testkit::server::*;
use testkit::{DAY, code_of, now, wait};

/// Counts the bytes that are read.
struct Metered<'a>(&'a BTreeMap<Vec<u8>, Vec<u8>>, Cell<usize>);

impl RelayStore for Metered<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(RelayStore::get(self.0, key)?.inspect(|it| self.1.set(self.1.get() + it.len())))
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        Ok(self.0.first_between(low, high)?.inspect(|it| self.1.set(self.1.get() + it.1.len())))
    }
}

#[test]
fn a_sweep_reads_a_few_megabytes_and_later_ones_do_the_rest() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    let to = as_contact(&mut alice, &bob);
    for number in 0..12 {
        server.send(&deposit(&mut alice, to.clone(), packet(6, number, 1 << 20))).unwrap();
    }
    server.send(&request(&mut bob, Errand::Upload { sealed: vec![7; 6 << 20] })).unwrap();
    wait(DAY * 31);

    let mut left = Vec::new();
    for _ in 0..5 {
        let store = Metered(&server.records, Cell::new(0));
        let changes = server.relay.sweep(now(), &store).unwrap();
        assert!(store.1.get() < 5 << 20, "{}", store.1.get());
        server.write(changes);
        left.push(RelayTotals::read(&server.records).unwrap().bytes >> 20);
    }
    assert_eq!(left, [14, 8, 4, 0, 0]);
    assert!(server.records.keys().all(|key| ![2, 3, 5, 21].contains(&key[0])));
}

#[test]
fn a_poll_takes_the_packets_that_there_is_room_for() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    let (to, sent) = (as_contact(&mut alice, &bob), [1, 2, 3].map(|it| packet(6, it, 100)));
    for bytes in &sent {
        server.send(&deposit(&mut alice, to.clone(), bytes.clone())).unwrap();
    }
    let whole = server.respond(&poll(&mut bob, 0)).body.len();
    let checked = server.relay.check(now(), server.source, poll(&mut bob, 0)).unwrap();
    let within = |room| {
        let (budgets, fits) = (&mut BudgetsInMemory::default(), &mut |size| size <= room);
        read(&server.relay.decide(now(), &checked, &server.records, budgets, fits).response)
    };
    assert_eq!(within(whole).unwrap().packets, sent);
    assert_eq!(code_of(within(100)), ErrorCode::RELAY_FULL);
    let part = within(whole - 1).unwrap();
    assert_eq!(part.packets, sent[..2]);
    assert_eq!(server.poll(&mut bob, part.cursor.unwrap()).packets, sent[2..]);
}

#[test]
fn one_ipv6_allocation_fills_only_half_of_the_table_of_budgets() {
    let mut server = Server::at(URL, RelayLimits { budgets_in_memory: 200, ..Default::default() });
    let address = server.stranger("Alice").agent.chain().address().clone();
    let url = format!("{address}/artifacts/{}", Digest::of(b""));
    let visit = HttpRequest { method: "GET".into(), url, ..HttpRequest::default() };
    let mut from = |provider, site| {
        server.source = Ipv6Addr::new(0x3fff, provider, site, 0, 0, 0, 0, 1).into();
        code_of(server.send(&visit))
    };
    assert!((0..100).all(|site| from(1, site) == ErrorCode::UNKNOWN_ARTIFACT));
    assert_eq!(from(1, 100), ErrorCode::RELAY_FULL);
    assert_eq!([from(1, 0), from(2, 0)], [ErrorCode::UNKNOWN_ARTIFACT; 2]);
}
