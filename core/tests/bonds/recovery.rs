//! Ending all that a stolen store held.

use handfast::grant::{GrantHolder, GrantOffer, GrantState};
use handfast::*;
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
