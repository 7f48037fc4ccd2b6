//! Ending all that a stolen store held.

use handfast::grant::{GrantHolder, GrantOffer, GrantState};
use handfast::*;
use testkit::liar::Liar;
use testkit::*;

#[test]
fn nothing_that_the_thief_took_works_and_the_bond_goes_on() {
    let mut alice = with_policy("Alice", Policy { accept_requests: true, ..Policy::default() });
    let mut bob = Person::new("Bob");
    let token = alice.does(Agent::open_mailbox);
    bond(&mut alice, &mut bob);
    let links = [alice.agent.card(), alice.invite(1).link];
    let holder = GrantHolder::Contact { peer: bob.root() };
    let offer = GrantOffer { holder, scope: grants::scope(), ..GrantOffer::default() };
    let grant = alice.does(|agent, now| agent.issue_grant(now, &offer));
    alice.approve();
    let permission = grants::permission_for(bob.root(), grants::terms());
    alice.does(|agent, now| agent.give_standing_permission(now, &permission));
    alice.approve();
    settle(&mut alice, &mut bob);
    alice.does(|agent, now| {
        agent.set_policy(now, Policy { auto_accept_moves: true, ..agent.policy() })
    });
    let prompt = alice.prompt();
    alice.send(&bob, "queued before the theft");
    let (mut thief, mut safe) = (alice.copy(), alice.recovered());

    safe.tick();
    assert!(safe.does(Agent::open_mailbox) != token);
    bob.read_all(&safe.take_packets());
    // A thief who opened that hello would learn what Bob did: no new token.
    let Destination::Mailbox { token: shown, .. } = bob.packets[0].to else { panic!() };
    assert_eq!(shown.map(|it| it.digest()), Some(token));
    settle(&mut safe, &mut bob);
    assert_eq!(bob.texts(), ["queued before the theft"]);
    assert_working(&mut safe, &mut bob);

    let stolen_key = Agent::load(now(), fresh(), thief.store_key.clone(), safe.store.records());
    assert_eq!(code_of(stolen_key), ErrorCode::STORE_KEY);
    for link in links {
        safe.rejects(ErrorCode::NOT_ADMITTED, &Person::new("Mallory").knock(&link));
    }
    let code = Proof::code(prompt.code.unwrap());
    safe.refuses(ErrorCode::UNKNOWN_ITEM, |agent, now| agent.approve(now, prompt.item, code));
    assert_eq!(
        [&safe, &bob].map(|it| it.agent.grant(grant).unwrap().state),
        [GrantState::Revoked; 2]
    );
    assert_eq!(safe.agent.standing_permissions(), []);

    // With the mask, the thief would find the bond that this hello is for.
    let backup = bob.store.clone();
    bob.go_back_to(&backup, true);
    thief.rejects(ErrorCode::NOT_ADMITTED, &bob.packet());
    thief.go_back_to(&thief.store.clone(), true);
    assert_eq!(bob.read_all(&thief.take_packets()), [ErrorCode::LEAF_SUPERSEDED]);
}

#[test]
fn it_takes_a_fresh_store_key_and_a_newer_leaf() {
    let (mut alice, _) = bonded();
    let older = alice.next_leaf(NEW_ADDRESS);
    wait(MINUTE);
    alice.renew();
    let refusal = |(chain, key), new_key| {
        let (old_key, records) = (alice.store_key.clone(), alice.store.records());
        code_of(Agent::recover(now(), fresh(), old_key, records, chain, key, new_key))
    };
    assert_eq!(refusal(older, fresh()), ErrorCode::LEAF_SUPERSEDED);
    assert_eq!(
        refusal(alice.next_leaf(NEW_ADDRESS), alice.store_key.clone()),
        ErrorCode::INVALID_ARGUMENT
    );
}

/// The first hello of a handshake, and the next, which is under the door mask.
fn hellos(person: &Person) -> Vec<Vec<u8>> {
    let mut caller = person.copy();
    caller.restore_from(person.store.clone());
    caller.stay_alone(5 * SECOND);
    assert_eq!(caller.kinds(), [HELLO, HELLO]);
    caller.take_packets()
}

#[test]
fn the_stolen_secret_opens_no_later_hello_of_either_side() {
    for recovers in [false, true] {
        let (mut alice, mut bob) = bonded();
        // Either store holds the bond's secret, and can be shown the other's hellos.
        let mut thieves = [alice.copy(), bob.copy()];
        if recovers {
            alice = alice.recovered()
        } else {
            alice.renew()
        }
        settle(&mut alice, &mut bob);
        for (thief, caller) in thieves.iter_mut().zip([&bob, &alice]) {
            let errors = thief.read_all(&hellos(caller));
            assert_eq!(errors, vec![ErrorCode::NOT_ADMITTED; if recovers { 2 } else { 0 }]);
        }
        assert_working(&mut alice, &mut bob);
    }
}

#[test]
fn both_may_recover_at_once_and_a_backup_from_before_catches_up() {
    let (alice, bob) = bonded();
    let (mut thief, mut alice, mut bob) = (alice.copy(), alice.recovered(), bob.recovered());
    let backup = bob.store.clone();
    for _ in 0..2 {
        settle(&mut alice, &mut bob);
        assert_eq!(thief.read_all(&hellos(&bob)), [ErrorCode::NOT_ADMITTED; 2]);
        assert_eq!(bob.copy().read_all(&hellos(&alice)), []);
        assert_working(&mut alice, &mut bob);
        bob.restore_from(backup.clone());
    }
}

#[test]
fn a_handover_carries_the_later_secrets() {
    let (alice, mut bob) = bonded();
    let mut safe = alice.recovered();
    settle(&mut safe, &mut bob);
    let (mut moved, _) = safe.handed_over(safe.agent.chain().address().as_str());
    assert_eq!(moved.read_all(&hellos(&bob)[1..]), []);
}

#[test]
fn a_backup_that_only_listens_is_called_with_the_first_secret_in_the_end() {
    let (alice, mut bob) = bonded();
    let (mut safe, backup) = (alice.recovered(), bob.store.clone());
    settle(&mut safe, &mut bob);
    bob.go_back_to(&backup, false);
    safe.send(&bob, "anyone?");
    live(&mut [&mut safe, &mut bob], 3 * DAY);
    assert_eq!(bob.texts(), [""; 0]);
    live(&mut [&mut safe, &mut bob], DAY);
    assert_eq!(bob.texts(), ["anyone?"]);
}

#[test]
fn a_contact_replaces_the_token_that_the_thief_took_and_at_most_once_a_day() {
    let (mut alice, mut bob) = bonded();
    let stolen = bob.does(Agent::open_mailbox);
    for _ in 0..3 {
        alice = alice.recovered();
        settle(&mut alice, &mut bob);
    }
    assert_eq!(bob.does(Agent::open_mailbox), stolen);
    live(&mut [&mut alice, &mut bob], 2 * DAY);
    let token_hash = bob.does(Agent::open_mailbox);
    bob.events.retain(|event| matches!(event, Event::MailboxChanged { .. }));
    assert_eq!(bob.events, [Event::MailboxChanged { token_hash }]);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn its_codes_and_the_pairings_under_way_are_gone() {
    let [mut alice, mut bob, mut carol] = ["Alice", "Bob", "Carol"].map(Person::new);
    meet(&mut alice, &mut bob, Proposal::default());
    alice.approve();
    talk(&mut alice, &mut bob);
    let code = alice.does(|agent, now| agent.offer_code(now, None));
    let (mut thief, mut safe) = (alice.copy(), alice.recovered());
    assert_eq!(safe.agent.pairings(), []);
    carol.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    safe.rejects(ErrorCode::UNKNOWN_CHANNEL, &carol.packet());
    bob.approve();
    let verdict = bob.take_packets().remove(0);
    safe.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &verdict);
    thief.receive(&verdict).unwrap();
}

#[test]
fn a_peer_can_send_secrets_without_end_and_only_whole_ones() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let secret = |cause: u8, length| [vec![0x0b, cause], vec![7; length]].concat();
    for malformed in [secret(3, 32), secret(1, 31), secret(1, 33)] {
        liar.fails(&mut alice, ErrorCode::MALFORMED, &malformed);
    }
    let sizes = [(); 10].map(|()| {
        liar.says(&mut alice, &secret(1, 32));
        let mut records = alice.store.values.iter();
        records.find(|(key, _)| key.starts_with("rekey/")).unwrap().1.len()
    });
    assert_eq!([sizes[6] + 32, sizes[7], sizes[8]], [sizes[9]; 3]);
}
