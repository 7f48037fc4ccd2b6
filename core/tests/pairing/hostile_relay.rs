//! Pairing through a relay that lies.

use handfast::*;
use testkit::*;

/// Alice has read out a code and Bob has typed it. Gives his hello.
fn calling() -> (Person, Person, Vec<u8>) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let code = alice.does(|agent, now| agent.offer_code(now, Some(42)));
    let proposal = Proposal { scope: "lunch".into(), ..Proposal::default() };
    bob.does(|agent, now| agent.enter_code(now, &code, proposal));
    let hello = bob.packet();
    (alice, bob, hello)
}

fn answer(person: &mut Person, packet: &[u8]) -> Vec<u8> {
    person.receive(packet).unwrap();
    person.packet()
}

fn deciding() -> (Person, Person) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    (alice.events, bob.events) = Default::default();
    (alice, bob)
}

#[track_caller]
fn assert_no_bond(person: &Person) {
    assert_eq!(person.agent.contacts(), []);
    assert_eq!(person.agent.pending_items(), []);
}

/// The errors for a flip in the version and kind, which are the same for every packet.
fn header_error(packet: &[u8], index: usize) -> Option<ErrorCode> {
    match (index, packet[1] ^ 1) {
        (0, _) => Some(ErrorCode::UNSUPPORTED_VERSION),
        (1, 0 | 7) => Some(ErrorCode::MALFORMED),
        (1, 2) => Some(ErrorCode::NOT_ADMITTED),
        (1..18, _) => Some(ErrorCode::UNKNOWN_HANDSHAKE),
        _ => None,
    }
}

#[test]
fn an_honest_relay_gives_both_the_same_bond() {
    let (mut alice, mut bob, hello) = calling();
    alice.receive(&hello).unwrap();
    talk(&mut alice, &mut bob);
    let fingerprint = |person: &Person| person.prompts[0].text.lines().last().unwrap().to_owned();
    assert_eq!(fingerprint(&alice), fingerprint(&bob));
    assert!(alice.prompts[0].text.contains("calls themselves: \"Bob\""));

    alice.approve();
    talk(&mut alice, &mut bob);
    assert_eq!(bob.agent.contacts(), [], "one approval is not enough");
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    for (person, other) in [(&alice, &bob), (&bob, &alice)] {
        let contact = person.agent.contact(other.root()).unwrap();
        assert_eq!((contact.state, contact.scope.as_bytes()), (BondState::Active, &b"lunch"[..]));
        assert_eq!(contact.profiles, ["core/1", "http/1", "nego/1", "task/1"]);
    }
}

#[test]
fn a_bond_has_only_the_profiles_that_both_speak() {
    let options = Options { profiles: vec!["x/9".into(), "core/1".into()], ..Options::default() };
    let (mut alice, mut bob) = (Person::with("Alice", options), Person::new("Bob"));
    bond(&mut alice, &mut bob);
    assert_eq!(alice.agent.contacts()[0].profiles, ["core/1"]);
    assert_eq!(bob.agent.contacts()[0].profiles, ["core/1"]);
}

#[test]
fn the_relay_cannot_answer_in_the_makers_place() {
    let (_, mut bob, hello) = calling();
    let mut mallory = Person::new("Alice");
    mallory.does(|agent, now| agent.offer_code(now, Some(42)));
    let reply = answer(&mut mallory, &hello);
    assert_eq!(code_of(bob.receive(&reply)), ErrorCode::HANDSHAKE_FAILED);
    assert_eq!(bob.events, [Event::PairingFailed { peer: None, reason: PairingFailure::Refused }]);
    assert_eq!(bob.packets, [], "Bob reveals nothing");
    assert_no_bond(&bob);
}

#[test]
fn the_relay_cannot_swap_in_another_sessions_identity() {
    let ((mut alice, mut bob, hello), (mut carol, mut dave, other_hello)) = (calling(), calling());
    let (reply, other_reply) = (answer(&mut alice, &hello), answer(&mut carol, &other_hello));
    let (finish, other_finish) = (answer(&mut bob.copy(), &reply), answer(&mut dave, &other_reply));

    // The sealed parts hold the chain, the profiles and, in a finish, the proposal.
    alice.rejects(ErrorCode::HANDSHAKE_FAILED, &[&finish[..18], &other_finish[18..]].concat());
    let sealed = 18 + 1120 + 32;
    let swapped = [&reply[..sealed], &other_reply[sealed..]].concat();
    assert_eq!(code_of(bob.receive(&swapped)), ErrorCode::HANDSHAKE_FAILED);
    assert_no_bond(&alice);
    assert_no_bond(&bob);
}

#[test]
fn the_relay_cannot_edit_the_proposal_or_a_profile_list() {
    let (mut alice, mut bob, hello) = calling();
    let reply = answer(&mut alice, &hello);
    let finish = answer(&mut bob.copy(), &reply);
    // The cipher is a stream, so a relay that knows the text can turn it into any other.
    let edit = |packet: &[u8], from_end: usize, old: &str, new: &str| {
        let mut packet = packet.to_vec();
        let start = packet.len() - from_end - old.len();
        (0..old.len()).for_each(|i| packet[start + i] ^= old.as_bytes()[i] ^ new.as_bytes()[i]);
        packet
    };
    let (tag_and_signature, fingerprint, flag_and_note) = (16 + 64, 32, 1 + 4);
    let after_scope = tag_and_signature + fingerprint + flag_and_note;
    alice.rejects(ErrorCode::HANDSHAKE_FAILED, &edit(&finish, after_scope, "lunch", "loans"));
    alice.rejects(ErrorCode::HANDSHAKE_FAILED, &edit(&finish, after_scope + 9, "task/1", "task/0"));
    let reply = edit(&reply, tag_and_signature, "task/1", "task/0");
    assert_eq!(code_of(bob.receive(&reply)), ErrorCode::HANDSHAKE_FAILED);
    assert_no_bond(&alice);
    assert_no_bond(&bob);
}

#[test]
fn a_reflected_message_is_refused() {
    let (mut alice, mut bob, hello) = calling();
    bob.rejects(ErrorCode::UNKNOWN_CHANNEL, &hello);
    let reply = answer(&mut alice, &hello);
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &reply);
    let finish = answer(&mut bob, &reply);
    bob.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &finish);
    alice.receive(&finish).unwrap();
    alice.approve();
    let verdict = alice.packet();
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &verdict);

    bob.approve();
    let with_the_peers_handle = [&bob.packet()[..18], &verdict[18..]].concat();
    alice.rejects(ErrorCode::BAD_TAG, &with_the_peers_handle);
    assert_eq!(alice.agent.contacts(), []);
}

#[test]
fn nobody_pairs_with_their_own_root() {
    let mut alice = Person::new("Alice");
    let code = alice.does(|agent, now| agent.offer_code(now, None));
    alice.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    let hello = alice.packet();
    let reply = answer(&mut alice, &hello);
    assert_eq!(code_of(alice.receive(&reply)), ErrorCode::OWN_ROOT);
    assert_no_bond(&alice);
}

#[test]
fn an_injected_bond_fail_changes_nothing() {
    let ((mut alice, mut bob), (mut carol, _)) = (deciding(), deciding());
    carol.decline();
    let foreign = carol.packet();
    bob.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &foreign);
    alice.approve();
    bob.rejects(ErrorCode::BAD_TAG, &[&alice.packets[0].bytes[..18], &foreign[18..]].concat());

    bob.approve();
    talk(&mut alice, &mut bob);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Active));
}

#[test]
fn a_real_bond_fail_ends_the_pairing_and_looks_like_a_bond_ok() {
    let (mut alice, mut bob) = deciding();
    alice.decline();
    bob.approve();
    assert_eq!(alice.packets[0].bytes.len(), bob.packets[0].bytes.len());
    assert_eq!(relay(&mut [&mut alice, &mut bob]), [ErrorCode::UNKNOWN_HANDSHAKE]);
    let reason = PairingFailure::DeclinedByPeer;
    assert_eq!(bob.events, [Event::PairingFailed { peer: Some(alice.root()), reason }]);
    assert_no_bond(&alice);
    assert_no_bond(&bob);
}

#[test]
fn a_dropped_bond_fail_makes_no_bond() {
    let (mut alice, mut bob) = deciding();
    alice.decline();
    alice.packet();
    bob.approve();
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &bob.packet());
    live(&mut [&mut alice, &mut bob], 120 * DAY);
    let reason = PairingFailure::Expired;
    assert_eq!(bob.events, [Event::PairingFailed { peer: Some(alice.root()), reason }]);
    assert_no_bond(&alice);
    assert_no_bond(&bob);
}

#[test]
fn a_lost_last_message_leaves_the_bond_unconfirmed_until_it_is_sent_again() {
    let (mut alice, mut bob) = deciding();
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.approve();
    bob.take_packets();
    assert_eq!(bob.state_with(&alice), Ok(BondState::Unconfirmed));
    assert_eq!(code_of(alice.state_with(&bob)), ErrorCode::UNKNOWN_PEER);

    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Active));
    assert_eq!(alice.state_with(&bob), Ok(BondState::Active));
}

#[test]
fn a_point_of_small_order_is_refused_on_both_sides() {
    let identity = [&[1][..], &[0; 31]].concat();
    let order_two = [&[0xec][..], &[0xff; 30], &[0x7f]].concat();
    for point in [identity, order_two, vec![0; 32]] {
        let (mut alice, mut bob, hello) = calling();
        alice.rejects(ErrorCode::BAD_POINT, &[&hello[..1238], &point].concat());
        let mut reply = answer(&mut alice, &hello);
        reply[1138..1170].copy_from_slice(&point);
        assert_eq!(code_of(bob.receive(&reply)), ErrorCode::BAD_POINT);
        assert_no_bond(&bob);
    }
}

/// Whether 32 bytes are a point of prime order, which decides between two errors.
fn is_sound_point(bytes: &[u8]) -> bool {
    let point = curve25519_dalek::edwards::CompressedEdwardsY::from_slice(bytes).unwrap();
    point.decompress().is_some_and(|point| point.is_torsion_free())
}

/// The modulus check of FIPS 203, on the ML-KEM part of a key.
fn is_sound_kem_key(key: &[u8]) -> bool {
    key[..1152].chunks(3).all(|three| {
        let bits = u32::from_le_bytes([three[0], three[1], three[2], 0]);
        bits & 0xfff < 3329 && bits >> 12 < 3329
    })
}

#[test]
fn no_flipped_byte_of_a_hello_makes_a_bond() {
    let (mut alice, mut bob, hello) = calling();
    (alice.reloads, bob.reloads) = (false, false);
    for index in 0..hello.len() {
        let hello = flipped(&hello, index);
        let at_alice = match index {
            0 | 1 => header_error(&flipped(&hello, index), index),
            2..6 => Some(ErrorCode::UNKNOWN_CHANNEL),
            _ if !is_sound_point(&hello[1238..]) => Some(ErrorCode::BAD_POINT),
            _ if !is_sound_kem_key(&hello[22..]) => Some(ErrorCode::MALFORMED),
            _ => None,
        };
        if let Some(code) = at_alice {
            alice.rejects(code, &hello);
            continue;
        }
        let (reply, mut bob) = (answer(&mut alice.copy(), &hello), bob.copy());
        let is_handle = (6..22).contains(&index);
        let at_bob =
            if is_handle { ErrorCode::UNKNOWN_HANDSHAKE } else { ErrorCode::HANDSHAKE_FAILED };
        assert_eq!(code_of(bob.receive(&reply)), at_bob, "byte {index}");
        assert_no_bond(&bob);
    }
}

#[test]
fn no_flipped_byte_of_a_reply_makes_a_bond() {
    let (mut alice, mut bob, hello) = calling();
    let reply = answer(&mut alice, &hello);
    bob.reloads = false;
    for index in 0..reply.len() {
        let (changed, mut bob) = (flipped(&reply, index), bob.copy());
        let is_sound = is_sound_point(&changed[1138..1170]);
        let in_body = if is_sound { ErrorCode::HANDSHAKE_FAILED } else { ErrorCode::BAD_POINT };
        assert_eq!(code_of(bob.receive(&changed)), header_error(&reply, index).unwrap_or(in_body));
        assert_eq!(bob.packets, []);
        assert_no_bond(&bob);
    }
}

#[test]
fn no_flipped_byte_of_a_finish_or_verdict_changes_anything() {
    let (mut alice, mut bob, hello) = calling();
    (alice.reloads, bob.reloads) = (false, false);
    let reply = answer(&mut alice, &hello);
    let finish = answer(&mut bob, &reply);
    let flip_each = |person: &mut Person, packet: &[u8], in_body| {
        for index in 0..packet.len() {
            person.rejects(header_error(packet, index).unwrap_or(in_body), &flipped(packet, index));
        }
        person.receive(packet).unwrap();
    };
    flip_each(&mut alice, &finish, ErrorCode::HANDSHAKE_FAILED);
    alice.approve();
    flip_each(&mut bob, &alice.packet(), ErrorCode::BAD_TAG);
    bob.decline();
    flip_each(&mut alice, &bob.packet(), ErrorCode::BAD_TAG);
    assert_no_bond(&alice);
}

#[test]
fn a_peer_at_a_local_address_is_refused_unless_the_host_allows_it() {
    let lenient = Options { allow_local_addresses: true, ..Options::default() };
    let (mut alice, mut bob) = (Person::with("Alice", lenient), Person::new("Bob"));
    let (chain, key) = alice.next_leaf("https://127.0.0.1/alice");
    alice.does(|agent, now| agent.renew(now, chain, key));
    let code = alice.does(|agent, now| agent.offer_code(now, None));
    bob.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    assert_eq!(relay(&mut [&mut alice, &mut bob]), [ErrorCode::ADDRESS_NOT_PUBLIC]);
    assert_no_bond(&bob);
}
