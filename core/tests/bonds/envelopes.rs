//! Sealed messages, against the wire.

use std::collections::HashSet;

use handfast::crypto::Random;
use handfast::envelope::{Envelope, Mask};
use handfast::handshake::{CodeHello, Host, Initiator, Profiles};
use handfast::*;
use testkit::*;

#[test]
fn a_message_arrives_and_its_sender_learns_that() {
    let (mut alice, mut bob) = bonded();
    let id = alice.send(&bob, "hello");
    talk(&mut alice, &mut bob);
    let body = Untrusted::new(b"hello".to_vec());
    assert_eq!(bob.events, [Event::Message { peer: alice.root(), id, thread: None, body }]);
    assert_eq!(alice.events, [Event::Delivered { peer: bob.root(), ids: vec![id] }]);
}

#[test]
fn an_altered_cut_or_padded_envelope_changes_nothing() {
    let (mut alice, mut bob) = bonded();
    alice.send(&bob, "pay 10");
    let envelope = alice.packet();
    for index in 0..envelope.len() {
        let code = match index {
            0 => ErrorCode::UNSUPPORTED_VERSION,
            1 => ErrorCode::MALFORMED,
            2..26 => ErrorCode::UNKNOWN_EPOCH,
            26 | 27 => ErrorCode::TOO_FAR_AHEAD,
            _ => ErrorCode::BAD_TAG,
        };
        bob.rejects(code, &flipped(&envelope, index));
        bob.rejects(
            if index < 46 { ErrorCode::MALFORMED } else { ErrorCode::BAD_TAG },
            &envelope[..index],
        );
    }
    bob.rejects(ErrorCode::BAD_TAG, &[&envelope[..], &[0]].concat());
    bob.receive(&envelope).unwrap();
    assert_eq!(bob.texts(), ["pay 10"]);
}

#[test]
fn a_replay_is_refused_whether_it_came_in_order_or_not() {
    let (mut alice, mut bob) = bonded();
    for text in ["one", "two", "three"] {
        alice.send(&bob, text);
    }
    let envelopes = alice.take_packets();
    for index in [2, 0, 1] {
        bob.receive(&envelopes[index]).unwrap();
        bob.rejects(ErrorCode::REPLAYED, &envelopes[index]);
    }
    assert_eq!(bob.texts(), ["one", "two", "three"]);
}

#[test]
fn an_envelope_is_useless_at_any_other_agent() {
    let ((mut alice, bob), mut carol) = (bonded(), Person::new("Carol"));
    bond(&mut alice, &mut carol);
    alice.send(&bob, "for Bob");
    let envelope = alice.packet();
    carol.rejects(ErrorCode::UNKNOWN_EPOCH, &envelope);
    alice.rejects(ErrorCode::UNKNOWN_EPOCH, &envelope);
}

/// Also shows the handshake and the envelope at work with no agent.
#[test]
fn the_right_keys_do_not_open_an_envelope_at_another_address() {
    let host = |name: &str| {
        let (chain, key) = Person::new(name).next_leaf(&format!("https://relay.example/{name}"));
        let profiles = Profiles::new(vec![Profiles::CORE.into()]).unwrap();
        Host {
            chain,
            key,
            profiles,
            mask: fresh::<Mask>(),
            reach: handfast::handshake::Reach::Public,
            commitment: None,
        }
    };
    let (alice, bob, random) = (host("alice"), host("bob"), &mut Random::new(fresh(), b""));
    let code = PairingCode::new(1, [9; 4]).unwrap();
    let (initiator, hello) = Initiator::by_code(random, &code);
    let (responder, reply) = CodeHello::read(&hello).unwrap().answer(random, &bob, &code).unwrap();
    let reply = initiator.open(&reply).unwrap().verify(now(), &alice, None).unwrap();
    let (sending, finish) = reply.finish(&alice, Proposal::default());
    let opener = responder.finish(now(), &bob, None, &finish).unwrap().epoch().opener;

    let packet =
        sending.epoch().sealer.seal(random, &bob.mask, bob.chain.address(), &[b"hi"]).unwrap();
    let envelope = Envelope::read(&bob.mask, &packet).unwrap();
    let open = |address| opener.open(address, &envelope).map(|(plain, _)| plain);
    assert_eq!(code_of(open(alice.chain.address())), ErrorCode::BAD_TAG);
    assert_eq!(open(bob.chain.address()).unwrap(), b"hi");
}

#[test]
fn one_store_loaded_twice_never_repeats_a_key_and_nonce() {
    let (mut alice, bob) = bonded();
    alice.reloads = false;
    let (mut nonces, mut keystreams) = (HashSet::new(), HashSet::new());
    for _ in 0..2 {
        // Both copies use the same keys in the same order, on the same text.
        let mut copy = alice.copy();
        for _ in 0..500 {
            copy.send(&bob, "0123456789abcdef");
            let envelope = copy.packet();
            assert!(nonces.insert(envelope[2..14].to_vec()));
            assert!(keystreams.insert(envelope[envelope.len() - 32..envelope.len() - 16].to_vec()));
        }
    }
}

#[test]
fn no_two_envelopes_share_bytes_that_would_link_them() {
    let (mut alice, bob) = bonded();
    let mut seen = HashSet::new();
    for _ in 0..50 {
        alice.send(&bob, "the same words each time");
        assert!(alice.packet()[2..].windows(6).all(|run| seen.insert(run.to_vec())));
    }
}

#[test]
fn a_message_holds_one_mebibyte_and_no_more() {
    let (mut alice, mut bob) = bonded();
    let (peer, text) = (bob.root(), "x".repeat(MAX_MESSAGE));
    let error = alice.refuses(ErrorCode::TOO_LARGE, |agent, now| {
        agent.send(now, peer, &vec![0; MAX_MESSAGE + 1])
    });
    assert_eq!(error.details().limit, Some(1 << 20));
    alice.send(&bob, &text);
    talk(&mut alice, &mut bob);
    assert!(bob.texts() == [text]);
    bob.rejects(ErrorCode::TOO_LARGE, &[&[2, 6][..], &vec![0; 1_114_111]].concat());
}

#[test]
fn revoking_is_instant_and_final() {
    let (mut alice, mut bob) = bonded();
    let (peer, unsent) = (bob.root(), alice.send(&bob, "lost"));
    alice.packet();
    bob.send(&alice, "too late");
    let in_flight = bob.packet();
    alice.does(|agent, now| agent.revoke(now, peer));
    let undelivered =
        Event::Undelivered { peer, ids: vec![unsent], reason: DeliveryFailure::BondEnded };
    assert_eq!(alice.events, [undelivered, Event::BondEnded { peer, by_peer: false }]);
    let close = alice.packet();

    alice.rejects(ErrorCode::UNKNOWN_EPOCH, &in_flight);
    alice.refuses(ErrorCode::BOND_ENDED, |agent, now| agent.send(now, peer, b"more"));
    alice.does(|agent, now| agent.revoke(now, peer));
    live(&mut [&mut alice, &mut bob], 4 * SECOND);
    assert_eq!((alice.texts().len(), alice.state_with(&bob)), (0, Ok(BondState::Revoked)));

    bob.receive(&close).unwrap();
    assert_eq!(bob.state_with(&alice), Ok(BondState::Closed));
    bond(&mut alice, &mut bob);
    alice.send(&bob, "a new bond");
    talk(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["a new bond"]);
}
