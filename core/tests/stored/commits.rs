//! The commit, and a store that cannot be trusted.

use handfast::*;
use testkit::*;

#[test]
fn nothing_is_released_before_the_host_confirms() {
    let (mut alice, bob) = bonded();
    let agent = &mut alice.agent;
    agent.send(now(), bob.root(), b"first").unwrap();
    assert_eq!(code_of(agent.flush()), ErrorCode::STORE_REQUIRED);
    let batch = agent.prepare().unwrap().unwrap();
    agent.send(now(), bob.root(), b"second").unwrap();
    assert_eq!(agent.prepare().unwrap().as_ref(), Some(&batch));
    assert_eq!(code_of(agent.confirm(batch.revision + 1)), ErrorCode::WRONG_REVISION);

    assert_eq!(agent.revision(), batch.revision - 1);
    let output = agent.confirm(batch.revision).unwrap();
    assert_eq!((output.packets.len(), output.deadline), (1, Some(now())), "the second is due");
    assert_eq!(agent.revision(), batch.revision);
    assert_eq!(code_of(agent.confirm(batch.revision)), ErrorCode::WRONG_REVISION);
    assert_eq!(agent.prepare().unwrap().unwrap().revision, batch.revision + 1);
    assert_eq!(agent.confirm(batch.revision + 1).unwrap().packets.len(), 1);
    assert_eq!(agent.prepare().unwrap(), None);
}

#[test]
fn of_two_replicas_one_commit_wins_and_the_loser_has_sent_nothing() {
    let (mut alice, mut bob) = bonded();
    let mut replica = alice.load().unwrap();
    alice.send(&bob, "winner");
    replica.send(now(), bob.root(), b"loser").unwrap();
    let stored = alice.store.clone();
    assert_eq!(
        code_of(replica.commit(|batch| alice.store.write(batch))),
        ErrorCode::STORE_CONFLICT
    );
    assert!(alice.store == stored);
    live(&mut [&mut alice, &mut bob], HOUR);
    assert_eq!(bob.texts(), ["winner"]);
}

#[test]
fn an_event_comes_back_under_its_id_until_it_is_handled() {
    let (mut alice, mut bob) = bonded();
    alice.send(&bob, "hello");
    bob.agent.receive(now(), &alice.packet()).unwrap();
    let first = bob.agent.commit(|batch| bob.store.write(batch)).unwrap().events;
    let mut agent = bob.load().unwrap();
    assert_eq!(agent.commit(|batch| bob.store.write(batch)).unwrap().events, first);

    assert_eq!(code_of(agent.mark_handled(first[0].id + 1)), ErrorCode::INVALID_ARGUMENT);
    agent.mark_handled(first[0].id).unwrap();
    assert_eq!(agent.commit(|batch| bob.store.write(batch)).unwrap().events, []);
    assert_eq!(bob.load().unwrap().prepare().unwrap(), None);
}

#[test]
fn a_batch_costs_what_changed() {
    let (mut alice, bob) = bonded();
    let cost = |alice: &mut Person| {
        alice.agent.send(now(), bob.root(), &[0; 64]).unwrap();
        let changes = alice.agent.prepare().unwrap().unwrap().changes;
        alice.commit();
        alice.packets.clear();
        (
            changes.len(),
            changes.iter().flat_map(|change| &change.value).map(Vec::len).sum::<usize>(),
        )
    };
    let alone = cost(&mut alice);
    for _ in 0..10 {
        bond(&mut alice, &mut Person::new("Other"));
        cost(&mut alice);
    }
    assert_eq!(cost(&mut alice), alone);
    assert!(alone.0 == 3 && alone.1 < 700, "{alone:?}");
}

#[test]
fn the_store_shows_no_text_name_or_root() {
    let (mut alice, bob) = bonded();
    alice.send(&bob, "a secret message");
    let dump: Vec<u8> = alice
        .store
        .records()
        .into_iter()
        .flat_map(|record| [record.key.into_bytes(), record.value].concat())
        .collect();
    let root = *bob.root().as_bytes();
    for secret in
        [&b"secret message"[..], b"relay.example", &root, hex::encode(&root[..8]).as_bytes()]
    {
        assert!(!dump.windows(secret.len()).any(|window| window == secret));
    }
}

#[test]
fn a_changed_store_is_refused_whole() {
    let (mut alice, bob) = bonded();
    let (before, peer) = (alice.store.clone(), bob.root());
    alice.does(|agent, now| agent.revoke(now, peer));
    let whole = alice.store.clone();
    let mut refusal = |change: &dyn Fn(&mut Store)| {
        alice.store = whole.clone();
        change(&mut alice.store);
        code_of(alice.load())
    };
    let contact = whole.values.keys().find(|key| key.starts_with("contact/")).unwrap();

    for key in whole.values.keys().filter(|key| !key.starts_with("log/") && *key != "head") {
        assert_eq!(refusal(&|store| drop(store.values.remove(key))), ErrorCode::STORE_DAMAGED);
        assert_eq!(
            refusal(&|store| store.values.get_mut(key).unwrap()[30] ^= 1),
            ErrorCode::STORE_DAMAGED
        );
    }
    for older in [&before.values[contact], &bob.store.values[contact], &whole.values["head"]] {
        assert_eq!(
            refusal(&|store| drop(store.values.insert(contact.clone(), older.clone()))),
            ErrorCode::STORE_DAMAGED
        );
    }
    assert_eq!(refusal(&|store| store.values.clear()), ErrorCode::STORE_EMPTY);
    assert_eq!(
        refusal(&|store| store.values.get_mut(contact).unwrap()[0] = 2),
        ErrorCode::STORE_TOO_NEW
    );
    assert_eq!(
        refusal(&|store| drop(store.values.insert("future/00".into(), vec![1]))),
        ErrorCode::STORE_TOO_NEW
    );
    assert_eq!(
        code_of(Agent::load(now(), fresh(), fresh(), whole.records())),
        ErrorCode::STORE_KEY
    );
}

#[test]
fn a_host_with_no_store_only_flushes() {
    let (chain, key) = Person::new("Alice").next_leaf("https://relay.example/alice");
    let wrong_key = Agent::new(now(), fresh(), chain.clone(), fresh(), Options::default());
    assert_eq!(code_of(wrong_key), ErrorCode::INVALID_ARGUMENT);
    let mut agent = Agent::new(now(), fresh(), chain, key, Options::default()).unwrap();
    assert_eq!(code_of(agent.prepare()), ErrorCode::NO_STORE);
    assert_eq!(agent.flush().unwrap().packets, []);
}

#[test]
fn no_two_records_are_sealed_with_one_salt_and_nonce() {
    let (alice, _) = bonded();
    let prefixes = std::collections::BTreeSet::from_iter(
        alice.store.values.values().map(|value| &value[..29]),
    );
    assert_eq!(prefixes.len(), alice.store.values.len());
}

#[test]
fn an_earlier_copy_of_a_record_cannot_ride_in_beside_the_current_one() {
    let mut alice = Person::new("Alice");
    alice.invite(1);
    let earlier = alice.store.records();
    alice.does(Agent::replace_card);
    for extra in earlier.into_iter().filter(|record| record.key != "head") {
        let (key, records) = (extra.key.clone(), [vec![extra], alice.store.records()].concat());
        let loaded = Agent::load(now(), fresh(), alice.store_key.clone(), records);
        assert_eq!(code_of(loaded), ErrorCode::STORE_DAMAGED, "{key}");
    }
}

#[test]
fn a_record_with_a_miswritten_key_is_not_passed_over() {
    let mut alice = Person::new("Alice");
    alice.store.values.insert("log/first".into(), Vec::new());
    assert_eq!(code_of(alice.load()), ErrorCode::STORE_DAMAGED);
}

#[test]
fn every_output_says_when_to_tick() {
    let (chain, key) = Person::new("Alice").next_leaf("https://relay.example/alice");
    let mut storeless = Agent::new(now(), fresh(), chain, key, Options::default()).unwrap();
    let mut stored = Person::new("Bob");
    storeless.offer_code(now(), None).unwrap();
    stored.does(|agent, now| agent.offer_code(now, None));

    let outputs = [storeless.flush(), stored.agent.commit(|_| panic!("nothing is new"))];
    assert_eq!(outputs.map(|output| output.unwrap().deadline), [Some(now() + 15 * MINUTE); 2]);
}
