//! Packets, the outbox, the inbox, and what a bond remembers.

use handfast::stream::{Held, Inbound, Outbox, Outgoing, Payload, Placement, Position, Room};
use handfast::*;
use testkit::*;

use crate::kit::*;

fn message(size: usize) -> Vec<u8> {
    vec![0; 18 + size]
}

#[test]
fn packets_and_received_messages() {
    let _cap = capped(16);
    let (mut alice, mut liar) = with_liar();
    for (kind, limit, later) in [
        (6, 1_114_112, ErrorCode::UNKNOWN_EPOCH),
        (2, 16_384, ErrorCode::NOT_ADMITTED),
        (3, 16_384, ErrorCode::UNKNOWN_HANDSHAKE),
        (4, 16_384, ErrorCode::UNKNOWN_HANDSHAKE),
    ] {
        let packet = |size| testkit::server::packet(kind, 0, size);
        alice.rejects(later, &packet(limit));
        let error = alice.rejects(ErrorCode::TOO_LARGE, &packet(limit + 1));
        assert_past(limit, ErrorCode::TOO_LARGE, &error);
    }
    liar.fails(&mut alice, ErrorCode::TOO_LARGE, &message(MIB + 1));
    liar.says(&mut alice, &message(MIB));
    assert_eq!(alice.texts()[0].len(), MIB);
}

#[test]
fn keys_of_skipped_envelopes() {
    let _cap = capped(2);
    let (mut alice, mut liar) = with_liar();
    let acks = [(); 258].map(|()| liar.seal(&alice, Position::default(), &Payload::Ack, &[]));
    alice.receive(&acks[257]).unwrap();
    alice.rejects(ErrorCode::REPLAYED, &acks[0]);
    alice.receive(&acks[1]).unwrap();
}

#[test]
fn the_reserve_of_an_outbox() {
    let _cap = capped(34);
    let holding = |count, size| {
        let mut outbox = Outbox::default();
        (0..count).for_each(|_| outbox.push(Outgoing { link: [0; 8], content: vec![0; size] }));
        outbox
    };
    let code = ErrorCode::OUTBOX_FULL;
    edge(1536, code, |count| holding(count - 1, 0).check_room(Room::Reserve, 0));
    edge(32 * MIB, code, |size| holding(31, MIB).check_room(Room::Reserve, size - 31 * MIB));
}

#[test]
fn a_peer_that_asks_and_never_acknowledges() {
    let _cap = capped(4);
    let (mut alice, mut liar) = with_liar();
    let read_back = [&[6, 4], &[0; 24][..], &[3]].concat();
    for count in 0..=1536 {
        alice.forget_output();
        let order = Payload::Message { after: Position { count, link: [0; 8] }, link: [0; 8] };
        alice.receive(&liar.seal(&alice, Position::default(), &order, &read_back)).unwrap();
    }
    let peer = liar.root();
    assert_eq!(alice.events, [Event::OutboxOverflowed { peer }]);
    assert_eq!(alice.load().unwrap().contact(peer).unwrap().unacknowledged, 1536);
}

#[test]
fn bytes_held_out_of_order() {
    let _cap = capped(34);
    let (mut inbound, after) = (Inbound::default(), |count| Position { count, link: [0; 8] });
    for count in 1..32 {
        let message = Outgoing { link: [0; 8], content: vec![0; MIB] };
        inbound.hold(Held { after: after(count), message }).unwrap();
    }
    let places = [MIB, MIB + 1].map(|size| inbound.place(after(32), size));
    assert_eq!(places, [Placement::Hold, Placement::Drop]);
}

/// Alice, with as many of Bob's bytes unhandled as she allows, and an envelope that she refused.
fn with_a_full_inbox() -> (Person, Person, Vec<Notice>) {
    let ((mut alice, mut bob), mut unhandled) = (steady_pair(), Vec::new());
    for _ in 0..64 {
        bob.does(|agent, now| agent.send(now, alice.root(), &vec![0; MIB]));
        alice.agent.receive(now(), &bob.packet()).unwrap();
        let Output { packets, events, .. } = alice.commit_unhandled();
        unhandled.extend(events);
        packets.iter().for_each(|packet| bob.receive(&packet.bytes).unwrap());
    }
    (alice, bob, unhandled)
}

#[test]
fn a_full_inbox_refuses_envelopes_and_news_of_a_leaf() {
    let _cap = capped(256);
    let (mut alice, mut bob, unhandled) = with_a_full_inbox();
    let refuses = |alice: &mut Person, packet: &[u8]| {
        let error = alice.agent.receive(now(), packet).unwrap_err();
        assert_past(64 * MIB, ErrorCode::INBOX_FULL, &error);
        assert_eq!(alice.agent.prepare(), Ok(None));
    };
    bob.send(&alice, "one too many");
    refuses(&mut alice, &bob.packet());

    // A handshake under the pinned leaf causes no event, so it goes on.
    bob.restore_from(bob.store.clone());
    alice.agent.receive(now(), &bob.packet()).unwrap();
    assert_eq!(alice.commit_unhandled().packets.len(), 1);

    bob.renew();
    let hello = bob.packet();
    refuses(&mut alice, &hello);
    alice.agent.send(now(), bob.root(), b"unanswered, so it starts a handshake").unwrap();
    for _ in 0..3 {
        wait(HOUR);
        alice.agent.tick(now()).unwrap();
    }
    bob.receive(&alice.commit_unhandled().packets.pop().unwrap().bytes).unwrap();
    refuses(&mut alice, &bob.packet());

    alice.agent.mark_handled(unhandled[0].id).unwrap();
    alice.receive(&hello).unwrap();
    assert!(matches!(alice.events[..], [Event::PeerRenewed { .. }]));
}

#[test]
fn handling_an_event_makes_room_for_as_much_and_no_more() {
    let _cap = capped(256);
    let (mut alice, mut bob, unhandled) = with_a_full_inbox();
    alice.agent.mark_handled(unhandled[0].id).unwrap();
    let results = [(); 2].map(|()| {
        bob.does(|agent, now| agent.send(now, alice.root(), &vec![0; MIB]));
        alice.agent.receive(now(), &bob.packet()).map_err(|error| error.code())
    });
    assert_eq!(results, [Ok(()), Err(ErrorCode::INBOX_FULL)]);
}

#[test]
fn closed_threads_and_what_remembering_costs() {
    let _cap = capped(4);
    let (mut alice, mut liar) = with_liar();
    let thread = |number| Some(ThreadId::from_bytes(numbered(number)));
    let held = |alice: &Person| {
        let (before, agent) = (HEAP.allocated(), alice.load().unwrap());
        let size = HEAP.allocated() - before;
        drop(agent);
        size
    };
    let (peer, idle) = (liar.root(), held(&alice));
    for number in 0..=1024 {
        liar.says(&mut alice, &[&[2], &numbered::<16>(number)[..]].concat());
        let options =
            SendOptions { id: Some(MessageId::from_bytes(numbered(number))), thread: None };
        alice.does(|agent, now| agent.send_with(now, peer, b"", options));
    }
    liar.says(&mut alice, &message(0));
    let size = held(&alice) - idle;
    assert!(size < 288 * KIB, "{size} bytes");

    let send = |thread| {
        move |agent: &mut Agent, now| {
            agent.send_with(now, peer, b"", SendOptions { id: None, thread })
        }
    };
    alice.refuses(ErrorCode::THREAD_CLOSED, send(thread(1)));
    alice.does(send(thread(0)));
}

#[test]
fn false_acknowledgements_rewrite_the_outbox_only_so_often() {
    let _cap = capped(4);
    let (mut alice, mut liar) = with_liar();
    alice.does(|agent, now| agent.send(now, liar.root(), &[0; 64 * KIB]));
    let mut count = 0;
    let mut rewrites = |alice: &mut Person| {
        count += 100;
        let lie = liar.seal(alice, Position { count, link: [1; 8] }, &Payload::Ack, &[]);
        alice.agent.receive(now(), &lie).unwrap();
        let changes = alice.agent.prepare().unwrap().unwrap().changes;
        alice.commit();
        alice.reload();
        changes.iter().any(|change| change.key.starts_with("out/"))
    };
    assert_eq!([(); 17].map(|()| rewrites(&mut alice)).iter().position(|it| !it), Some(16));
    wait(5 * SECOND);
    assert_eq!([(); 2].map(|()| rewrites(&mut alice)), [true, false]);
}

#[test]
fn handshakes_and_reports_resend_the_outbox_only_so_often() {
    let _cap = capped(4);
    let (mut alice, mut bob) = steady_pair();
    alice.does(|agent, now| agent.send(now, bob.root(), &[0; 64 * KIB]));
    alice.forget_output();
    // Each handshake makes Alice probe, and each report says that the message is still missing.
    let resends = [(); 17].map(|()| {
        bob.restore_from(bob.store.clone());
        let mut resends = 0;
        while !bob.packets.is_empty() {
            bob.take_packets().iter().for_each(|packet| alice.receive(packet).unwrap());
            resends += alice.packets.extract_if(.., |it| it.bytes.len() > 64 * KIB).count();
            alice.take_packets().iter().for_each(|packet| bob.receive(packet).unwrap());
        }
        resends
    });
    assert_eq!((resends.iter().sum(), resends[16]), (16, 0));
    live(&mut [&mut alice, &mut bob], 5 * SECOND);
    assert_eq!(bob.texts().len(), 1);
}
