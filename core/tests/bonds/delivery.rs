//! Exactly once, in order, or a reported failure.

use handfast::artifact::ArtifactWriter;
use handfast::*;
use testkit::*;

fn named(name: &str) -> SendOptions {
    SendOptions { id: Some(message_id(name)), thread: None }
}

fn in_thread(name: &str) -> SendOptions {
    SendOptions { id: None, thread: Some(thread_id(name)) }
}

#[test]
fn only_what_was_lost_is_sent_again_and_loss_is_no_gap() {
    let (mut alice, mut bob) = bonded();
    let ids = alice.send_numbers(&bob, 0..6);
    let packets = alice.take_packets();
    for index in [5, 3, 1, 2] {
        bob.receive(&packets[index]).unwrap();
    }
    assert_eq!(bob.events, []);

    alice.stay_alone(5 * SECOND);
    bob.packets.clear();
    bob.receive(&alice.packet()).unwrap();
    alice.receive(&bob.packet()).unwrap();
    // The two, and a probe.
    assert_eq!(alice.kinds(), [ENVELOPE; 3]);
    settle(&mut alice, &mut bob);
    assert_eq!((bob.texts(), alice.receipts()), (words(0..6), ids));
    assert_eq!([alice.events, bob.events], [[], []]);
}

#[test]
fn a_chosen_id_names_one_message() {
    let (mut alice, mut bob) = bonded();
    let peer = bob.root();
    let id = alice.does(|agent, now| agent.send_with(now, peer, b"one", named("order 7")));
    assert_eq!(id, message_id("order 7"));
    settle(&mut alice, &mut bob);

    assert_eq!(alice.agent.send_with(now(), peer, b"one", named("order 7")), Ok(id));
    assert_eq!(alice.agent.prepare(), Ok(None));
    let elsewhere = SendOptions { id: Some(id), ..in_thread("other") };
    for (body, options) in [(b"two", named("order 7")), (b"one", elsewhere)] {
        alice.refuses(ErrorCode::ID_REUSED, |agent, now| agent.send_with(now, peer, body, options));
    }
    assert_eq!((bob.texts(), alice.receipts()), (vec!["one".into()], vec![id]));
}

#[test]
fn the_retry_of_a_refused_message_is_sent_and_then_remembered() {
    let (mut alice, mut bob) = bonded();
    let (a, b) = (alice.root(), bob.root());
    let closed = Permissions { messages: false, ..Permissions::default() };
    bob.does(|agent, now| agent.set_permissions(now, a, closed));
    let send = |agent: &mut Agent, now| agent.send_with(now, b, b"one", named("order 7"));
    for _ in 0..2 {
        let ids = vec![alice.does(send)];
        settle(&mut alice, &mut bob);
        let reason = DeliveryFailure::Refused;
        assert_eq!(alice.take_events(), [Event::Undelivered { peer: b, ids, reason }]);
    }
    bob.does(|agent, now| agent.set_permissions(now, a, Permissions::default()));
    bob.approve();
    for _ in 0..2 {
        alice.does(send);
        settle(&mut alice, &mut bob);
    }
    assert_eq!(bob.texts(), ["one"]);
}

#[test]
fn after_a_move_by_book_only_the_retry_of_an_unacknowledged_message_is_sent() {
    let (mut alice, mut bob) = bonded();
    let (peer, address) = (bob.root(), alice.agent.chain().address().clone());
    let send = |from: &mut Person, text: &str| {
        from.does(|agent, now| agent.send_with(now, peer, text.as_bytes(), named(text)))
    };
    send(&mut alice, "arrived");
    settle(&mut alice, &mut bob);
    send(&mut alice, "lost");
    let mut moved = alice.moved_to(address.as_str(), Some(&alice.agent.export_book()));
    settle(&mut moved, &mut bob);
    send(&mut moved, "arrived");
    send(&mut moved, "lost");
    settle(&mut moved, &mut bob);
    assert_eq!(bob.texts(), ["arrived", "lost"]);
}

#[test]
fn a_relay_sees_only_a_few_sizes() {
    let (mut alice, mut bob) = bonded();
    alice.does(Agent::open_mailbox);
    talk(&mut alice, &mut bob);
    let mut size_of = |length| {
        alice.send(&bob, &"x".repeat(length));
        alice.packet().len()
    };
    assert_eq!([0, 71, 72, 975, 1030].map(&mut size_of), [192, 192, 208, 1152, 1152]);
    alice.renew();
    bob.receive(&alice.packets[0].bytes).unwrap();
    let (hello, reply) = (alice.packet(), bob.packet());
    alice.receive(&reply).unwrap();
    let sizes = [hello.len(), reply.len(), alice.packets.last().unwrap().bytes.len()];
    let finish = alice.packets[0].bytes.len();
    assert!(sizes.iter().chain([&finish]).all(|size| size % (1 << (size.ilog2() - 4)) == 0));
}

#[test]
fn the_last_1024_chosen_ids_are_remembered() {
    let (mut alice, mut bob) = bonded();
    let peer = bob.root();
    for batch in [0..1000, 1000..1025] {
        for name in words(batch) {
            alice.agent.send_with(now(), peer, b"first", named(&name)).unwrap();
        }
        alice.commit();
        assert_eq!(bob.read_all(&alice.take_packets()), []);
        assert_eq!(alice.read_all(&bob.take_packets()), []);
    }
    alice.refuses(ErrorCode::ID_REUSED, |agent, now| agent.send_with(now, peer, b"", named("1")));
    alice.does(|agent, now| agent.send_with(now, peer, b"", named("0")));
}

#[test]
fn either_side_closes_a_thread_and_what_crosses_the_close_is_reported() {
    let (mut alice, mut bob) = bonded();
    let (a, b, thread) = (alice.root(), bob.root(), thread_id("lunch"));
    let id = alice.does(|agent, now| agent.send_with(now, b, b"noon?", in_thread("lunch")));
    settle(&mut alice, &mut bob);
    let body = Untrusted::new(b"noon?".into());
    assert_eq!(bob.take_events(), [Event::Message { peer: a, id, thread: Some(thread), body }]);
    assert_eq!(alice.receipts(), [id]);

    bob.does(|agent, now| agent.close_thread(now, a, thread));
    let late = alice.does(|agent, now| agent.send_with(now, b, b"one?", in_thread("lunch")));
    settle(&mut alice, &mut bob);
    let undelivered =
        Event::Undelivered { peer: b, ids: vec![late], reason: DeliveryFailure::Refused };
    assert_eq!(alice.events, [Event::ThreadClosed { peer: b, thread }, undelivered]);
    assert_eq!(bob.events, [Event::Refused { peer: a, error: "thread_closed".into() }]);
    for (person, peer) in [(&mut alice, b), (&mut bob, a)] {
        person.refuses(ErrorCode::THREAD_CLOSED, |agent, now| {
            agent.send_with(now, peer, b"", in_thread("lunch"))
        });
    }
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_full_outbox_pushes_back_until_the_peer_acknowledges() {
    let (mut alice, mut bob) = bonded();
    let peer = bob.root();
    alice.send_numbers(&bob, 0..1024);
    let send = |agent: &mut Agent, now| agent.send_with(now, peer, b"more", named("more"));
    assert_eq!(alice.refuses(ErrorCode::OUTBOX_FULL, send).details().limit, Some(1024));
    assert_eq!(alice.contact_with(&bob).unacknowledged, 1024);

    // Backwards, so that only the 256 skipped keys serve and the rest must be sent again.
    let packets: Vec<_> = alice.take_packets().into_iter().rev().collect();
    assert_eq!(bob.read_all(&packets), [ErrorCode::REPLAYED; 1023 - 256]);
    (alice.reloads, bob.reloads) = (false, false);
    settle(&mut alice, &mut bob);
    assert_eq!(bob.texts(), words(0..1024));
    alice.does(send);
}

#[test]
fn the_outbox_holds_16_mebibytes() {
    let (mut alice, bob) = bonded();
    let (peer, body) = (bob.root(), vec![7; MAX_MESSAGE]);
    alice.reloads = false;
    (0..15).for_each(|_| _ = alice.does(|agent, now| agent.send(now, peer, &body)));
    let error = alice.refuses(ErrorCode::OUTBOX_FULL, |agent, now| agent.send(now, peer, &body));
    assert_eq!(error.details().limit, Some(16 << 20));
}

#[test]
fn unhandled_events_push_back_on_their_sender_alone_and_nothing_is_lost() {
    let (mut alice, mut bob) = bonded();
    let mut carol = Person::new("Carol");
    bond(&mut carol, &mut bob);
    alice.reloads = false;
    let mut unhandled = Vec::new();
    for start in (0..4096).step_by(512) {
        alice.send_numbers(&bob, start..start + 512);
        alice.take_packets().iter().for_each(|packet| bob.agent.receive(now(), packet).unwrap());
        let output = bob.agent.commit(|batch| bob.store.write(batch)).unwrap();
        unhandled.extend(output.events);
        alice.read_all(&Vec::from_iter(output.packets.into_iter().map(|packet| packet.bytes)));
    }
    alice.send(&bob, "one too many");
    let error = bob.agent.receive(now(), &alice.packet()).unwrap_err();
    assert_eq!((error.code(), error.details().limit), (ErrorCode::INBOX_FULL, Some(4096)));
    assert_eq!(bob.agent.prepare(), Ok(None));
    carol.send(&bob, "from another");
    bob.agent.receive(now(), &carol.packet()).unwrap();

    unhandled.iter().for_each(|notice| bob.agent.mark_handled(notice.id).unwrap());
    settle(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["from another", "one too many"]);
}

#[test]
fn an_absent_peers_mailbox_stays_small() {
    let (mut alice, mut bob) = bonded();
    let body = "x".repeat(100_000);
    let id = alice.send(&bob, &body);
    alice.packets.clear();
    alice.stay_alone(30 * DAY);
    // A probe and a hello a day, and a few more on the first.
    let bytes: usize = alice.packets.iter().map(|packet| packet.bytes.len()).sum();
    assert!(alice.packets.len() < 80 && bytes < 100_000, "{} in {bytes}", alice.packets.len());
    settle(&mut alice, &mut bob);
    assert_eq!((bob.texts(), alice.receipts()), (vec![body], vec![id]));
}

#[test]
fn an_artifact_opens_only_for_its_recipient_and_only_whole() {
    let (mut alice, mut bob) = bonded();
    let (peer, content) = (bob.root(), vec![9; MAX_MESSAGE + 1]);
    let mut writer = ArtifactWriter::new(fresh());
    let sealed = [writer.push(&content).unwrap(), writer.finish().unwrap()].concat();
    let id = alice.does(|agent, now| agent.send_artifact(now, peer, &writer, named("video")));
    settle(&mut alice, &mut bob);
    assert_eq!(alice.receipts(), [id]);
    let [Event::Artifact { artifact, .. }] = &bob.events[..] else { panic!("{:?}", bob.events) };
    assert_eq!((artifact.hash, artifact.size), (writer.hash().unwrap(), content.len() as u64));

    let read = |sealed: &[u8]| -> Result<Vec<u8>> {
        let mut reader = bob.agent.open_artifact(artifact)?;
        Ok([reader.push(sealed)?, reader.finish()?].concat())
    };
    assert!(read(&sealed).unwrap() == content);
    assert_eq!(read(&flipped(&sealed, 70_000)).unwrap_err().code(), ErrorCode::ARTIFACT_CHUNK);
    assert_eq!(alice.agent.open_artifact(artifact).err().unwrap().code(), ErrorCode::BAD_TAG);
    let other = Artifact { size: 1, ..artifact.clone() };
    assert_eq!(bob.agent.open_artifact(&other).err().unwrap().code(), ErrorCode::BAD_TAG);
}

#[test]
fn a_bond_whose_one_negotiation_is_over_ends_though_the_last_frame_is_lost() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    bond_for(&mut alice, &mut bob, Proposal { single_negotiation: true, ..Proposal::default() });
    let (peer, [goal, criteria, discretion]) =
        (bob.root(), ["Meet", "A weekday", "The room"].map(String::from));
    let deadline = now() + DAY;
    let brief = Brief { goal, criteria, discretion, deadline, ..table::brief(2) };
    let id = alice.does(|agent, now| agent.open_negotiation(now, peer, brief));
    alice.approve();
    live(&mut [&mut alice, &mut bob], SECOND);
    alice.does(|agent, now| agent.close_negotiation(now, id));
    bob.read_all(&alice.take_packets());
    assert_eq!(bob.state_with(&alice), Ok(BondState::Revoked));

    alice.refuses(ErrorCode::BOND_ENDED, |agent, now| agent.send(now, peer, b"one more thing"));
    alice.stay_alone(29 * DAY);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Active));
    alice.stay_alone(2 * DAY);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Revoked));
}

#[test]
fn resends_back_off_when_a_relay_passes_probes_and_drops_a_large_message() {
    let (mut alice, mut bob) = bonded();
    let (large, end, mut dropped) = ("x".repeat(20_000), now() + 3 * DAY, 0);
    alice.send(&bob, &large);
    while now() < end {
        while !alice.packets.is_empty() {
            dropped += alice.packets.extract_if(.., |packet| packet.bytes.len() > 20_000).count();
            alice.take_packets().iter().for_each(|packet| _ = bob.receive(packet));
            bob.take_packets().iter().for_each(|packet| _ = alice.receive(packet));
        }
        assert!(dropped < 30, "it was sent {dropped} times");
        set_clock(alice.agent.deadline().unwrap());
        alice.tick();
    }
    assert!(dropped > 9);
    live(&mut [&mut alice, &mut bob], 2 * DAY);
    assert!(bob.texts() == [large]);
}
