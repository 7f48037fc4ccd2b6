//! A thief with a copy of the store, its key, and a recording of the wire.

use chacha20poly1305::aead::AeadInOut;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use handfast::*;
use testkit::*;

type Key = [u8; 32];

/// Carries packets for a second, and gives those that pass.
fn record(alice: &mut Person, bob: &mut Person) -> Vec<Packet> {
    let mut wire = Vec::new();
    for _ in 0..6 {
        wire.extend(alice.packets.iter().chain(&bob.packets).cloned());
        let (to_bob, to_alice) = (alice.take_packets(), bob.take_packets());
        assert_eq!([bob.read_all(&to_bob), alice.read_all(&to_alice)], [[], []]);
        wait(SECOND / 5);
        alice.tick();
        bob.tick();
    }
    wire
}

fn chat(alice: &mut Person, bob: &mut Person, text: &str) -> Vec<Packet> {
    alice.send(bob, text);
    bob.send(alice, text);
    record(alice, bob)
}

/// Tries every 32 bytes of the bond's records as an envelope's key, and as a chain key. Gives how
/// many of the envelopes open.
fn envelopes_opened(thief: &Person, store_key: &Key, wire: &[Packet]) -> usize {
    let records = bond_records(&thief.store, store_key);
    let mut keys = Vec::new();
    for window in records.iter().flat_map(|plain| plain.windows(32)) {
        let mut chain: Key = window.try_into().unwrap();
        keys.push(chain);
        for _ in 0..3 {
            keys.push(prf(&chain, b"handfast/1 seal\0"));
            chain = prf(&chain, b"handfast/1 next\0");
        }
    }
    let opens = |Packet { to, bytes }: &&Packet| {
        let Destination::Mailbox { address, .. } = to else { panic!() };
        let address = address.as_str().as_bytes();
        keys.iter().any(|key| open(key, &bytes[2..14], address, &bytes[30..]).is_some())
    };
    wire.iter().filter(|packet| packet.bytes[1] == ENVELOPE).filter(opens).count()
}

/// The plain form of the records that hold a bond's epochs and handshakes.
fn bond_records(store: &Store, store_key: &Key) -> Vec<Vec<u8>> {
    let unseal = |key: Key, name: &str| {
        let value = &store.values[name];
        let key = prf(&key, value[1..17].try_into().unwrap());
        open(&key, &value[17..29], name.as_bytes(), &value[29..]).unwrap()
    };
    let head = unseal(kdf(&[], store_key, "head"), "head");
    let names = store
        .values
        .keys()
        .filter(|name| ["link/", "rekey/", "rollover/"].iter().any(|it| name.starts_with(it)));
    names.map(|name| unseal(kdf(&head[..48], store_key, "record"), name)).collect()
}

fn kdf(salt: &[u8], key: &Key, label: &str) -> Key {
    let (mut output, info) = ([0; 32], format!("handfast/1 {label}"));
    hkdf::Hkdf::<sha2::Sha256>::new(Some(salt), key).expand(info.as_bytes(), &mut output).unwrap();
    output
}

fn prf(key: &Key, input: &[u8; 16]) -> Key {
    chacha20::hchacha::<chacha20::R20>(key.into(), input.into()).into()
}

fn open(key: &Key, nonce: &[u8], associated: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (text, tag) = sealed.split_last_chunk::<16>()?;
    let (mut text, cipher) = (text.to_vec(), ChaCha20Poly1305::new(key.into()));
    let nonce = nonce.try_into().ok()?;
    cipher.decrypt_inout_detached(nonce, associated, (&mut text[..]).into(), tag.into()).ok()?;
    Some(text)
}

/// What a copy of the agent makes of the recording.
fn texts_read(thief: &Person, wire: &[Packet]) -> Vec<String> {
    let mut thief = thief.copy();
    thief.read_all(&Vec::from_iter(wire.iter().map(|packet| packet.bytes.clone())));
    thief.texts()
}

/// Alice and Bob, bonded, and the bytes of her store key.
fn with_known_store_key() -> (Person, Person, Key) {
    let (mut alice, mut bob, store_key) = (Person::new("Alice"), Person::new("Bob"), [7; 32]);
    let (chain, key) = alice.next_leaf("https://relay.example/alice");
    let options = Options { store_key: Some(store_key.into()), ..Options::default() };
    alice.agent = Agent::new(now(), fresh(), chain, key, options).unwrap();
    (alice.store, alice.store_key) = (Store::default(), store_key.into());
    bond(&mut alice, &mut bob);
    (alice, bob, store_key)
}

#[test]
fn a_stolen_store_opens_no_earlier_envelope_and_none_after_the_next_rollover() {
    let (mut alice, mut bob, store_key) = with_known_store_key();
    let before = chat(&mut alice, &mut bob, "before");
    let thief = alice.copy();
    let between = chat(&mut alice, &mut bob, "between");
    wait(10 * MINUTE);
    let rollover = chat(&mut alice, &mut bob, "as the rollover starts");
    let after = chat(&mut alice, &mut bob, "after");

    assert_eq!(envelopes_opened(&thief, &store_key, &before), 0);
    // The attack is sound: until the rollover, it opens everything.
    assert_eq!(envelopes_opened(&thief, &store_key, &between), between.len());
    assert_eq!(envelopes_opened(&thief, &store_key, &after), 0);
    let whole = [before, between, rollover, after].concat();
    assert_eq!(texts_read(&thief, &whole), ["between", "as the rollover starts"]);
}

#[test]
fn the_key_of_a_lost_envelope_goes_once_its_message_has_come_another_way() {
    let (mut alice, mut bob, store_key) = with_known_store_key();
    bob.send(&alice, "lost once");
    let lost = std::mem::take(&mut bob.packets);
    bob.stay_alone(5 * SECOND);
    alice.receive(&bob.packet()).unwrap();
    assert_eq!(envelopes_opened(&alice, &store_key, &lost), 1);
    talk(&mut alice, &mut bob);
    assert_eq!(alice.texts(), ["lost once"]);
    assert_eq!(envelopes_opened(&alice, &store_key, &lost), 0);
}

#[test]
fn a_handshake_whose_finish_was_lost_leaves_no_key_behind() {
    let (mut alice, mut bob) = bonded();
    bob.send_into_silence(&alice, "starts a handshake");
    alice.read_all(&bob.take_packets()[1..]);
    bob.read_all(&alice.take_packets());
    bob.send(&alice, "on an epoch that Alice never has");
    let lost = bob.take_packets();
    assert_eq!(lost[0][1], FINISH);

    alice.send_into_silence(&bob, "starts another");
    live(&mut [&mut alice, &mut bob], 4 * SECOND);
    assert_eq!(alice.texts().len(), 2);
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &lost[0]);
}

#[test]
fn a_hello_that_the_relay_keeps_for_later_does_not_bring_stolen_keys_back() {
    let (mut alice, mut bob) = bonded();
    alice.send_into_silence(&bob, "starts a handshake");
    let kept = alice.packets.pop().unwrap().bytes;
    for _ in 0..2 {
        bob.restore_from(bob.store.clone());
        alice.packets.clear();
        talk(&mut alice, &mut bob);
    }
    bob.receive(&kept).unwrap();
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &bob.packet());
}
