//! What goes into a mailbox, and how it leaves.

use handfast::relay::{Quota, RelayLimits};
use handfast::{Budget, ErrorCode};
use testkit::server::{Server, URL, as_contact, as_guest, bond, bonded, deposit, packet, run};
use testkit::{DAY, MINUTE, SECOND, wait};

#[test]
fn mail_stays_until_a_cursor_passes_it_and_is_stored_once() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    let (to, waiting) = (as_contact(&mut alice, &bob), server.wait.unwrap());
    assert_eq!((waiting.at_most, server.resume(&waiting)), (SECOND * 30, None));
    let packets: Vec<_> = (0..300).map(|number| packet(6, number, 64)).collect();
    for bytes in packets.iter().chain(&packets[..2]) {
        server.send(&deposit(&mut alice, to.clone(), bytes.clone())).unwrap();
    }
    let first = server.resume(&waiting).unwrap().unwrap();
    assert_eq!(first.packets, packets[..256]);
    assert_eq!(server.poll(&mut bob, 0), first);
    assert_eq!(server.poll(&mut bob, u64::MAX), first, "an unknown cursor deletes nothing");
    let second = server.poll(&mut bob, first.cursor.unwrap());
    assert_eq!((second.packets.as_slice(), server.wait.is_none()), (&packets[256..], true));
    assert_eq!(server.poll(&mut bob, second.cursor.unwrap()).cursor, second.cursor);
    assert!(server.poll(&mut bob, 0).packets.is_empty());

    // A handshake repeats the same bytes, which must arrive again.
    server.send(&deposit(&mut alice, to, packets[0].clone())).unwrap();
    assert_eq!(server.poll(&mut bob, second.cursor.unwrap()).packets, packets[..1]);
}

#[test]
fn a_flood_of_guests_leaves_contacts_alone() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    wait(MINUTE * 5);
    let flood = deposit(&mut alice, as_guest(&bob), vec![]);
    let guest = |number, size| handfast::grant::HttpRequest {
        body: packet(6, number, size),
        ..flood.clone()
    };
    server.refuses(413, ErrorCode::TOO_LARGE, &guest(0, 16_385));
    (0..64).for_each(|number| drop(server.send(&guest(number, 64)).unwrap()));
    server.refuses(429, ErrorCode::RATE_LIMITED, &guest(64, 64));
    wait(SECOND);
    server.refuses(429, ErrorCode::MAILBOX_FULL, &guest(64, 64));

    alice.send(&bob, "still here");
    run(&mut [&mut server], &mut [&mut alice, &mut bob]);
    assert_eq!(bob.texts(), ["still here"]);
    server.send(&guest(64, 16_384)).unwrap();
}

#[test]
fn one_source_cannot_visit_every_mailbox() {
    let visit_budget = Budget { burst: 1, refill: MINUTE };
    let mut server = Server::at(URL, RelayLimits { visit_budget, ..Default::default() });
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    server.send(&deposit(&mut alice, as_guest(&bob), packet(2, 1, 64))).unwrap();
    let second = deposit(&mut bob, as_guest(&alice), packet(2, 1, 64));
    server.refuses(429, ErrorCode::RATE_LIMITED, &second);
    server.source = [192, 0, 2, 2].into();
    server.send(&second).unwrap();
}

#[test]
fn a_revoked_contact_is_a_guest_and_the_others_are_not() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    let mut carol = server.owner("Carol");
    bond(&mut server, &mut alice, &mut carol);
    let to = as_contact(&mut bob, &alice);
    assert_eq!(to, as_contact(&mut carol, &alice), "the token names no sender");
    server.send(&deposit(&mut bob, to.clone(), packet(6, 1, 20_000))).unwrap();

    alice.does(|agent, now| agent.revoke(now, bob.root()));
    run(&mut [&mut server], &mut [&mut alice, &mut carol]);
    server.refuses(413, ErrorCode::TOO_LARGE, &deposit(&mut bob, to, packet(6, 2, 20_000)));
    let to = as_contact(&mut carol, &alice);
    server.send(&deposit(&mut carol, to, packet(6, 2, 20_000))).unwrap();
}

#[test]
fn contacts_have_limits_too_and_old_mail_frees_its_room() {
    let (contacts, relay) =
        (Quota { count: 9, bytes: 2 << 20 }, Quota { count: 9, bytes: 2 << 20 });
    let (mut server, mut alice, mut bob) =
        bonded(RelayLimits { contacts, relay, ..Default::default() });
    let (to_bob, to_alice) = (as_contact(&mut alice, &bob), as_contact(&mut bob, &alice));
    let mut large = |to: &handfast::Destination, number, extra: usize| {
        deposit(&mut alice, to.clone(), packet(6, number, 1_114_112 + extra))
    };
    server.refuses(413, ErrorCode::TOO_LARGE, &large(&to_bob, 1, 1));
    server.send(&large(&to_bob, 1, 0)).unwrap();
    server.refuses(429, ErrorCode::MAILBOX_FULL, &large(&to_bob, 2, 0));
    server.refuses(429, ErrorCode::RELAY_FULL, &large(&to_alice, 2, 0));
    wait(DAY * 29);
    server.sweep();
    server.refuses(429, ErrorCode::MAILBOX_FULL, &large(&to_bob, 2, 0));
    wait(DAY * 2);
    server.sweep();
    server.send(&large(&to_bob, 2, 0)).unwrap();
}

#[test]
fn an_unknown_mailbox_looks_like_a_closed_one() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    let (to, nobody) = (as_contact(&mut alice, &bob), server.stranger("Nobody"));
    wait(DAY * 90);
    let closed = deposit(&mut alice, to, packet(6, 1, 64));
    let unknown = deposit(&mut alice, as_guest(&nobody), packet(6, 1, 64));
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &closed);
    assert!(server.respond(&closed) == server.respond(&unknown));
    server.poll(&mut bob, 0);
    server.send(&closed).unwrap();
}

#[test]
fn a_relay_that_lost_its_data_heals() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    server.records.clear();
    alice.send(&bob, "after the fire");
    run(&mut [&mut server], &mut [&mut bob, &mut alice]);
    assert_eq!(bob.texts(), ["after the fire"]);
}

#[test]
fn a_list_is_taken_up_to_its_first_refused_packet() {
    let mut server = Server::new();
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    let single = deposit(&mut alice, as_guest(&bob), Vec::new());
    let list = |packets: &[Vec<u8>]| {
        let mut body = (packets.len() as u32).to_be_bytes().to_vec();
        packets
            .iter()
            .for_each(|it| body.extend([&(it.len() as u32).to_be_bytes(), &it[..]].concat()));
        handfast::grant::HttpRequest {
            url: format!("{}/packets", single.url),
            body,
            ..single.clone()
        }
    };
    let packets = [packet(6, 0, 50), packet(6, 1, 50), packet(6, 2, 16_385), packet(6, 3, 50)];
    for _ in 0..2 {
        assert_eq!(server.respond(&list(&packets)).body, [1, 0, 0, 0, 2]);
    }
    server.refuses(413, ErrorCode::TOO_LARGE, &list(&packets[2..]));
    let mut padded = list(&packets[3..]);
    padded.body.push(0);
    for request in [list(&[]), list(&vec![packet(6, 4, 50); 257]), padded] {
        server.refuses(400, ErrorCode::MALFORMED, &request);
    }
    assert_eq!(server.respond(&list(&vec![packets[0].clone(); 256])).body, [1, 0, 0, 1, 0]);
    assert_eq!(server.poll(&mut bob, 0).packets, packets[..2]);
}
