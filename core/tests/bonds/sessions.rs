//! Handshakes, epochs and streams, and what a bond remembers of them.

use handfast::artifact::ArtifactWriter;
use handfast::crypto::Random;
use handfast::envelope::Envelope;
use handfast::handshake::*;
use handfast::*;
use testkit::liar::Liar;
use testkit::*;

fn host(name: &str) -> Host {
    let (chain, key) = Person::new(name).next_leaf("https://relay.example/host");
    let profiles = Profiles::new(vec![Profiles::CORE.into()]).unwrap();
    Host {
        chain,
        key,
        profiles,
        mask: fresh(),
        reach: handfast::handshake::Reach::Public,
        commitment: None,
    }
}

/// Without an agent, no look-up by the handle comes first.
#[test]
fn each_step_of_a_bare_handshake_checks_its_handle_and_the_epoch_counts_its_use() {
    let (alice, bob, mut random) = (host("Alice"), host("Bob"), Random::new(fresh(), &[]));
    let code = PairingCode::new(1, [2; 4]).unwrap();
    let (initiator, hello) = Initiator::by_code(&mut random, &code);
    let hello = CodeHello::read(&hello).unwrap();
    let (responder, reply) = hello.answer(&mut random, &bob, &code).unwrap();
    let verified = initiator.open(&reply).unwrap().verify(now(), &alice, None).unwrap();
    let (at_alice, finish) = verified.finish(&alice, Proposal::default());
    let at_bob = responder.finish(now(), &bob, None, &finish).unwrap();
    let verdict = at_bob.verdict_keys().seal(&mut random, &Verdict::Fail);

    let misdirected = [
        initiator.open(&flipped(&reply, 2)).map(drop),
        responder.finish(now(), &bob, None, &flipped(&finish, 2)).map(drop),
        at_alice.verdict_keys().open(&flipped(&verdict, 2)).map(drop),
    ];
    assert_eq!(misdirected.map(code_of), [ErrorCode::UNKNOWN_HANDSHAKE; 3]);

    let (mut sending, mut receiving) = (at_alice.epoch(), at_bob.epoch());
    assert_eq!((sending.began_here, receiving.began_here), (true, false));
    assert_eq!(sending.sealer.handle(), receiving.opener.handle());
    for count in 0..3 {
        assert_eq!((sending.sealer.sealed(), receiving.opener.is_used()), (count, count > 0));
        let packet = sending.sealer.seal(&mut random, &bob.mask, bob.chain.address(), &[]).unwrap();
        let envelope = Envelope::read(&bob.mask, &packet).unwrap();
        let (_, opened) = receiving.opener.open(bob.chain.address(), &envelope).unwrap();
        receiving.opener.accept(opened);
    }
}

#[test]
fn a_profile_is_a_short_plain_name_and_core_is_among_them() {
    let beside_core = |name: &str| vec![Profiles::CORE.to_owned(), name.into()];
    let lacking_core = vec!["task/1".to_owned()];
    for names in [beside_core("a\"b"), beside_core(&"a".repeat(33)), lacking_core] {
        assert_eq!(code_of(Profiles::new(names)), ErrorCode::INVALID_ARGUMENT);
    }
}

#[test]
fn the_key_of_a_lost_envelope_is_erased_once_its_message_has_come() {
    let (mut alice, mut bob) = bonded();
    alice.send(&bob, "sent twice");
    let lost = alice.packet();
    live(&mut [&mut alice, &mut bob], MINUTE);

    assert_eq!(bob.texts(), ["sent twice"]);
    bob.rejects(ErrorCode::REPLAYED, &lost);
}

#[test]
fn an_epoch_from_a_clock_that_was_ahead_still_wears_out() {
    let (mut alice, mut bob) = bonded();
    let right = now();
    wait(100 * DAY);
    assert_working(&mut alice, &mut bob);
    set_clock(right);
    alice.reloads = false;
    alice.tick();

    wait(10 * MINUTE);
    alice.send(&bob, "on a worn epoch");
    assert!(has_rider(&alice.packet()));
}

#[test]
fn a_hello_is_still_a_replay_after_the_epochs_have_ended() {
    let (mut alice, mut bob) = bonded();
    alice.restore_from(alice.store.clone());
    let hello = alice.packet();
    bob.receive(&hello).unwrap();
    bob.renew();
    bob.rejects(ErrorCode::REPLAYED, &hello);
}

#[test]
fn a_closed_thread_takes_no_artifact_and_closes_once() {
    let ((mut alice, mut bob), thread) = (bonded(), thread_id("closed"));
    let (peer, options) = (alice.root(), SendOptions { thread: Some(thread), id: None });
    let mut writer = ArtifactWriter::new(fresh());
    writer.finish().unwrap();
    alice.does(|agent, now| agent.close_thread(now, bob.root(), thread));
    bob.does(|agent, now| agent.send_artifact(now, peer, &writer, options));
    bob.does(|agent, now| agent.close_thread(now, peer, thread));

    alice.read_all(&bob.take_packets());
    let error = ErrorCode::THREAD_CLOSED.name();
    assert_eq!(alice.events, [Event::Refused { peer: bob.root(), error }]);
}

#[test]
fn nothing_follows_a_deposit_token() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    liar.fails(&mut alice, ErrorCode::MALFORMED, &[7; 18]);
    liar.says(&mut alice, &[7; 17]);
}

#[test]
fn a_new_bond_does_not_take_a_message_for_one_sent_on_the_last() {
    let (mut alice, mut bob) = bonded();
    for _ in 0..2 {
        let options = SendOptions { id: Some(message_id("greeting")), thread: None };
        alice.does(|agent, now| agent.send_with(now, bob.root(), b"hello", options));
        talk(&mut alice, &mut bob);
        assert_eq!(bob.texts(), ["hello"]);
        bond_anew(&mut alice, &mut bob);
    }
}

#[test]
fn a_book_reopens_no_closed_bond_and_accepts_no_move() {
    let (mut alice, mut bob) = bonded();
    let mut carol = Person::new("Carol");
    bond(&mut alice, &mut carol);
    bob.does(|agent, now| agent.revoke(now, alice.root()));
    talk(&mut bob, &mut alice);
    assert!(alice.log().lines().last().unwrap().contains(r#""type":"revocation""#));
    let book = carol.agent.export_book();
    talk(&mut carol.moved_to("https://elsewhere.example/carol", Some(&book)), &mut alice);

    let moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    assert_eq!(moved.state_with(&bob), Ok(BondState::Closed));
    assert_eq!(moved.state_with(&carol), Ok(BondState::Moving));
    assert_eq!(moved.packets, []);
}

#[test]
fn a_book_brings_no_local_address_to_a_host_that_allows_none() {
    let lenient = || Options { allow_local_addresses: true, ..Options::default() };
    let [mut alice, mut bob] = ["Alice", "Bob"].map(|name| Person::with(name, lenient()));
    let (chain, key) = bob.next_leaf("https://10.0.0.1/bob");
    bob.does(|agent, now| agent.renew(now, chain, key));
    bond(&mut alice, &mut bob);

    let ((chain, key), book) = (alice.next_leaf(NEW_ADDRESS), alice.agent.export_book());
    let moved = Agent::from_book(now(), fresh(), chain, key, Options::default(), &book);
    assert_eq!(code_of(moved), ErrorCode::ADDRESS_NOT_PUBLIC);
}

#[test]
fn delegation_is_not_read_on_a_bond_without_its_profile() {
    let core = Options { profiles: vec![Profiles::CORE.into()], ..Options::default() };
    let mut alice = Person::with("Alice", core);
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    liar.fails(&mut alice, ErrorCode::NO_COMMON_PROFILE, &[6]);
}
