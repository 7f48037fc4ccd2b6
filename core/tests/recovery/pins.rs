//! How a commitment reaches contacts, and what becomes of a second one.

use handfast::crypto::Random;
use handfast::envelope::Mask;
use handfast::handshake::{Host, Initiator, Profiles, Reach};

use super::*;

fn dates(host: &Person, root: RootId) -> Option<(Timestamp, Option<Timestamp>)> {
    host.agent.recovery(root).map(|status| (status.since, status.contested_since))
}

#[test]
fn a_pairing_pins_each_commitment_once_both_people_approve() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    take_up_phrase(&mut alice);
    take_up_phrase(&mut bob);
    wait(DAY);
    meet(&mut alice, &mut bob, Proposal::default());
    alice.approve();
    assert_eq!([dates(&alice, bob.root()), dates(&bob, alice.root())], [None, None]);
    bob.approve();
    talk(&mut alice, &mut bob);
    assert_eq!([dates(&alice, bob.root()), dates(&bob, alice.root())], [Some((now(), None)); 2]);
}

#[test]
fn a_late_commitment_reaches_a_bond_and_a_pairing_that_was_under_way() {
    let ((mut alice, mut bob), mut carol) = (bonded(), Person::new("Carol"));
    meet(&mut alice, &mut carol, Proposal::default());
    let phrase = take_up_phrase(&mut alice);
    let (since, again) = (now(), alice.wallet.commitment(&phrase, None).unwrap());
    alice.approve();
    carol.approve();
    live(&mut [&mut alice, &mut bob, &mut carol], HOUR);
    assert_eq!([dates(&bob, alice.root()), dates(&carol, alice.root())], [Some((since, None)); 2]);
    assert_working(&mut alice, &mut bob);

    alice.agent.add_commitment(now(), again.clone()).unwrap();
    assert_eq!(alice.agent.prepare(), Ok(None));
    bob.refuses(ErrorCode::WRONG_ROOT, |agent, now| agent.add_commitment(now, again));
}

#[test]
fn a_passkeys_root_commits_like_any_other() {
    let key = identity::passkey_root(&[5; 32], "home").unwrap();
    let wallet = Wallet::from_passkey(now(), &[5; 32], "home", "Alice").unwrap();
    let (phrase, root) = (RecoveryPhrase::new(fresh()), wallet.root());
    let signature = key.sign(&Commitment::to_sign(&phrase, root, None));
    assert_eq!(Commitment::new(&phrase, root, None, &signature), wallet.commitment(&phrase, None));
    let dated = Commitment::new(&phrase, root, Some(now()), &signature);
    assert_eq!(code_of(dated), ErrorCode::BAD_SIGNATURE);
}

#[test]
fn another_roots_commitment_is_refused() {
    let (alice, mut bob, _) = friends();
    let (chain, key) = Person::new("Mallory").next_leaf("https://relay.example/mallory");
    let commitment = alice.agent.recovery(alice.root()).unwrap().commitments.pop();
    let (mask, profiles) = (fresh::<Mask>(), Profiles::new(Options::default().profiles).unwrap());
    let host = Host { chain, key, profiles, mask, reach: Reach::Public, commitment };
    let code = bob.does(|agent, now| agent.offer_code(now, None));
    let (initiator, hello) = Initiator::by_code(&mut Random::new(fresh(), &[]), &code);
    bob.receive(&hello).unwrap();
    let reply = initiator.open(&bob.packet()).unwrap().verify(now(), &host, None).unwrap();
    bob.rejects(ErrorCode::WRONG_ROOT, &reply.finish(&host, Proposal::default()).1);
}

#[test]
fn a_second_commitment_is_reported_once_and_replaces_nothing() {
    let (mut thief, mut bob, _) = friends();
    let pinned = bob.agent.recovery(thief.root()).unwrap().commitments;
    let since = now();
    for _ in 0..2 {
        take_up_phrase(&mut thief);
        settle(&mut thief, &mut bob);
        assert_eq!(dates(&bob, thief.root()), Some((START, Some(since))));
    }
    assert_eq!(bob.take_events(), [Event::CommitmentConflict { peer: thief.root() }]);
    assert_eq!(bob.agent.recovery(thief.root()).unwrap().commitments, pinned);
}

/// The thief has committed first, and Alice, who still has her root, an hour later.
fn contested() -> (Person, Person, [RecoveryPhrase; 2], [Timestamp; 2]) {
    let (mut alice, mut bob) = bonded();
    let (stolen, first) = (take_up_phrase(&mut alice), now());
    settle(&mut alice, &mut bob);
    let (own, second) = (take_up_phrase(&mut alice), now());
    settle(&mut alice, &mut bob);
    (alice, bob, [stolen, own], [first, second])
}

#[test]
fn an_approved_pairing_settles_two_commitments() {
    let (mut alice, mut bob, [stolen, own], [first, second]) = contested();
    meet(&mut bob, &mut alice, Proposal::default());
    bob.decline();
    talk(&mut alice, &mut bob);
    assert_eq!(dates(&bob, alice.root()), Some((first, Some(second))));

    let prompt = pair_with(&mut bob, &mut alice);
    let (action, details) = asked(&prompt);
    assert_eq!(action, "settle");
    assert_eq!(details["since"], second.as_millis());
    assert_eq!(details["other_since"], first.as_millis());
    assert!(prompt.text.contains("One may be a thief's"), "{}", prompt.text);
    assert_eq!(dates(&bob, alice.root()), Some((second, None)));

    assert_eq!(asked(&pair_with(&mut bob, &mut come_back("Alice2", &own))).0, "succeed");
    meet(&mut bob, &mut come_back("Thief", &stolen), Proposal::default());
    assert_eq!(asked(&bob.prompt()).0, "claim");
}

#[test]
fn a_recovery_by_the_second_phrase_names_the_first_and_settles_it() {
    let (alice, mut bob, [_, own], [first, second]) = contested();
    let mut returned = come_back("Alice2", &own);
    let (action, details) = asked(&pair_with(&mut bob, &mut returned));
    assert_eq!((action.as_str(), &details["former"]), ("claim", &alice.root().to_string().into()));
    assert_eq!(details["since"], second.as_millis());
    assert_eq!(details["other_since"], first.as_millis());
    assert_eq!(dates(&bob, returned.root()), Some((second, None)));
}

#[test]
fn a_thief_whom_the_person_took_for_the_owner_does_not_keep_the_place() {
    let (mut stolen, mut bob, phrase) = friends();
    let thiefs_phrase = take_up_phrase(&mut stolen);
    settle(&mut stolen, &mut bob);
    let mut thief = come_back("Thief", &thiefs_phrase);
    let prompt = pair_with(&mut bob, &mut thief);
    assert!(prompt.text.starts_with("Someone claims to be"), "{}", prompt.text);

    let mut alice = come_back("Alice2", &phrase);
    let (action, details) = asked(&pair_with(&mut bob, &mut alice));
    assert_eq!((action.as_str(), &details["former"]), ("claim", &thief.root().to_string().into()));
    assert_eq!((&details["since"], roots(&bob)), (&START.as_millis().into(), vec![alice.root()]));
    assert_barred(&mut bob, &mut thief, ErrorCode::ROOT_RETIRED);
    let commitments = bob.agent.recovery(alice.root()).unwrap().commitments;
    let named: Vec<_> = commitments.iter().map(Commitment::root).collect();
    assert_eq!(named, [alice.root(), stolen.root()]);
}

#[test]
fn a_bond_pins_no_commitment_that_would_bar_another_contact() {
    let (_, mut bob, phrase) = friends();
    let mut mallory = Person::new("Mallory");
    bond(&mut mallory, &mut bob);
    for (phrase, at) in [(&phrase, now()), (&RecoveryPhrase::new(fresh()), now() + DAY)] {
        let commitment = mallory.wallet.commitment(phrase, Some(at)).unwrap();
        mallory.does(|agent, now| agent.add_commitment(now, commitment));
        settle(&mut mallory, &mut bob);
        assert_eq!(bob.agent.recovery(mallory.root()), None);
    }
}

#[test]
fn a_handover_carries_commitments_and_a_book_keeps_a_retired_root_out() {
    let (mut thief, mut bob, phrase) = friends();
    let mut alice = come_back("Alice2", &phrase);
    pair_with(&mut bob, &mut alice);

    let (mut moved, summary) = bob.handed_over("https://elsewhere.example/bob");
    assert!(summary.contains(&format!("since recovered as {}", alice.root())), "{summary}");
    assert_eq!(moved.agent.recovery(alice.root()), bob.agent.recovery(alice.root()));
    assert_barred(&mut moved, &mut thief, ErrorCode::ROOT_RETIRED);
    wait(MINUTE);
    let mut booked = bob.moved_to("https://elsewhere.example/bob", Some(&bob.agent.export_book()));
    assert_barred(&mut booked, &mut thief, ErrorCode::BLOCKED);

    let (mut alice, mut carol) = (alice.handed_over(NEW_ADDRESS).0, Person::new("Carol"));
    pair_with(&mut carol, &mut alice);
    assert_eq!(dates(&carol, alice.root()), Some((now(), None)));
}

#[test]
fn what_an_agent_is_given_holds_neither_the_phrase_nor_its_private_key() {
    let (alice, entropy) = (Person::new("Alice"), [9; 32]);
    let commitment = alice.wallet.commitment(&RecoveryPhrase::new(entropy.into()), None).unwrap();
    let mut key = [0; 32];
    let hkdf = hkdf::Hkdf::<sha2::Sha256>::new(None, &entropy);
    hkdf.expand(b"handfast/1 recovery key", &mut key).unwrap();
    let shows = |bytes: &[u8]| commitment.to_string().contains(&hex::encode(bytes));
    let public = SigningKey::from(key).public_key();
    assert_eq!([shows(public.as_bytes()), shows(&key), shows(&entropy)], [true, false, false]);
}
