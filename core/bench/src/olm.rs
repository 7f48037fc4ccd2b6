//! The same jobs on vodozemac.

use std::hint::black_box;

use vodozemac::olm::{Account, OlmMessage, Session, SessionConfig};

pub const NAME: &str = "vodozemac";

/// Sets up a session between two accounts, with one reply.
pub fn set_up(alice: &Account, bob: &mut Account) -> (Session, Session) {
    let one_time_key = bob.generate_one_time_keys(1).created[0];
    bob.mark_keys_as_published();
    let config = SessionConfig::version_1();
    let mut outbound =
        alice.create_outbound_session(config, bob.curve25519_key(), one_time_key).unwrap();
    let OlmMessage::PreKey(first) = outbound.encrypt(b"hello").unwrap() else {
        panic!("no pre-key")
    };
    let mut inbound =
        bob.create_inbound_session(config, alice.curve25519_key(), &first).unwrap().session;
    deliver(&mut inbound, &mut outbound, b"reply");
    (outbound, inbound)
}

pub fn sessions() -> (Session, Session) {
    set_up(&Account::new(), &mut Account::new())
}

/// Seals, serialises, parses and opens.
pub fn deliver(from: &mut Session, to: &mut Session, body: &[u8]) {
    let (kind, bytes) = from.encrypt(body).unwrap().to_parts();
    assert!(to.decrypt(&OlmMessage::from_parts(kind, &bytes).unwrap()).unwrap() == body);
}

pub fn save(session: &Session) -> String {
    black_box(session.pickle().encrypt(&[7; 32]))
}
