//! Whole journeys leave no secret in freed memory. As a host must, they wipe what they are handed.

use std::io::Write;

use handfast::artifact::ArtifactWriter;
use handfast::crypto::Random;
use handfast::guard::CredentialTable;
use handfast::handshake::Initiator;
use handfast::task::TaskTerms;
use handfast::*;
use testkit::*;
use zeroize::Zeroizing;

use crate::watcher::{Freed, watch};

/// `seen` is fewer keys than the journey makes. With no wiping at all, none would be seen.
#[track_caller]
fn assert_no_key_lingers(seen: usize, journey: impl FnOnce()) -> Freed {
    let freed = watch(journey).buffers();
    assert!(freed.keys.len() >= seen, "only {} keys were wiped", freed.keys.len());
    assert_eq!(freed.blocks_with_keys(), [0; 0]);
    freed
}

/// Writes text with no copy on the heap.
fn shown<const N: usize>(value: &dyn std::fmt::Display) -> [u8; N] {
    let mut text = [b' '; N];
    write!(&mut text[..], "{value}").unwrap();
    text
}

#[test]
fn the_watcher_finds_a_key_and_the_copy_that_a_growing_buffer_left() {
    let freed = watch(|| {
        let _key = StoreKey::from([7; 32]);
        let mut buffer = Zeroizing::new(vec![7_u8; 40]);
        buffer.push(0);
    });
    assert_eq!((freed.blocks_with_keys(), freed.keys), (vec![40], [[7; 32]].into()));
}

#[test]
fn pairing_talking_rekeying_and_revoking() {
    assert_no_key_lingers(200, || {
        let (mut alice, mut bob) = bonded();
        for text in ["late", "early"] {
            alice.send(&bob, text);
        }
        alice.packets.reverse();
        talk(&mut alice, &mut bob);
        wait(HOUR);
        bob.send(&alice, "starts a rollover");
        talk(&mut alice, &mut bob);
        alice.renew();
        talk(&mut alice, &mut bob);
        bob.does(|agent, now| agent.revoke(now, alice.root()));
        talk(&mut alice, &mut bob);
        assert_eq!(bob.texts(), ["late", "early"]);
    });
}

#[test]
fn the_keys_that_a_host_gives() {
    let given @ [root, leaf, store, seed, prf] = [(); 5].map(|()| fresh::<[u8; 32]>());
    let freed = watch(|| {
        drop(Wallet::from_passkey(now(), &prf, "work", "Alice").unwrap());
        let (wallet, key) =
            (Wallet::new(now(), root.into(), "Alice").unwrap(), SigningKey::from(leaf));
        let address = "https://relay.example/alice".parse().unwrap();
        let chain = wallet.issue(now(), key.public_key(), &address, None).unwrap();
        let options = Options { store_key: Some(store.into()), ..Options::default() };
        let mut agent = Agent::new(now(), seed.into(), chain, key, options).unwrap();
        let mut stored = Store::default();
        drop(agent.commit(|batch| stored.write(batch)).unwrap());
        Agent::load(now(), seed.into(), store.into(), stored.records()).unwrap();
    });
    assert_eq!(given.map(|key| freed.holds(&key)), [false; 5]);
}

#[test]
fn random_bytes_that_were_never_drawn() {
    let code = PairingCode::new(1, [2; 4]).unwrap();
    let (seed, handle) = (fresh::<[u8; 32]>(), 6..22);
    let hello = |random: &mut Random| Initiator::by_code(random, &code).1;
    let mut twin = Random::new(seed.into(), &[]);
    let [_, next] = [(); 2].map(|()| hello(&mut twin));

    let freed = watch(|| drop(hello(&mut Random::new(seed.into(), &[]))));
    assert!(!freed.holds(&next[handle]));
}

#[test]
fn an_invite() {
    let mut digits = [0; 64];
    let freed = assert_no_key_lingers(100, || {
        let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
        let invite = alice.does(|agent, now| agent.create_invite(now, InviteOptions::default()));
        let link = Zeroizing::new(invite.link);
        digits.copy_from_slice(&link.as_bytes()["handfast:invite:".len() + 66..][..64]);
        bob.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
        talk(&mut alice, &mut bob);
        alice.approve();
        bob.approve();
        talk(&mut alice, &mut bob);
        assert_eq!(alice.state_with(&bob), Ok(BondState::Active));
    });
    assert!(freed.keys.contains(&hex::decode(digits).unwrap()[..]));
    assert!(!freed.holds(&digits));
}

#[test]
fn a_move_with_the_contact_book() {
    assert_no_key_lingers(200, || {
        let (mut alice, mut bob) = bonded();
        bond(&mut alice, &mut Person::new("Carol"));
        let book = Zeroizing::new(alice.agent.export_book());
        let mut moved = alice.moved_to("https://elsewhere.example/alice", Some(&book));
        talk(&mut moved, &mut bob);
        assert_eq!(bob.state_with(&moved), Ok(BondState::Moving));
    });
}

#[test]
fn artifacts_held_delivered_and_undelivered() {
    assert_no_key_lingers(100, || {
        let (mut alice, mut bob) = bonded();
        let (mut writer, peer) = (ArtifactWriter::new(fresh()), bob.root());
        writer.finish().unwrap();
        let send =
            |agent: &mut Agent, now| agent.send_artifact(now, peer, &writer, Default::default());
        alice.does(send);
        alice.does(send);
        alice.packets.reverse();
        live(&mut [&mut alice, &mut bob], SECOND);
        let Some(Event::Artifact { artifact, .. }) = bob.events.last() else { panic!("none came") };
        bob.agent.open_artifact(artifact).unwrap();
        alice.does(send);
        alice.does(|agent, now| agent.revoke(now, peer));
    });
}

/// The handshake is left out, since the `spake2` crate does not wipe its copy of the words.
#[test]
fn a_spoken_code() {
    let words = [0x5a, 0xc3, 0x96, 0xe1];
    let mut text = [0; 64];
    let freed = watch(|| {
        text = shown(&PairingCode::new(1, words).unwrap());
        let mut codes: Vec<PairingCode> = vec![str::from_utf8(&text).unwrap().parse().unwrap()];
        codes.reserve(8);
    });
    assert!(!freed.holds(&text[2..20]) && !freed.holds(&words));
}

#[test]
fn an_approval_code_and_a_credential_handle() {
    let (mut code, mut handle) = ([0; 9], [0; 68]);
    let freed = watch(|| {
        let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
        meet(&mut alice, &mut bob, Proposal::default());
        code = shown(alice.prompts[0].code.as_ref().unwrap());
        alice.approve();

        let upstream = "https://api.example.com/";
        let terms = TaskTerms {
            upstreams: vec![upstream.into()],
            deadline: now() + HOUR,
            ..Default::default()
        };
        let mut table = CredentialTable::new(&terms);
        let issued = Zeroizing::new(table.issue(now(), fresh(), upstream, MINUTE).unwrap());
        table.check(now(), &issued, upstream).unwrap();
        handle = shown(&*issued);
    });
    let (freed, digits) = (freed.buffers(), [&code[..4], &code[5..]].concat());
    assert_eq!([&code[..5], &digits, &handle[4..36]].map(|text| freed.holds(text)), [false; 3]);
}
