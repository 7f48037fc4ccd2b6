//! Moving a person's whole state to a new host.

use handfast::audit::{AuditOptions, AuditVerifier};
use handfast::*;
use testkit::*;

/// Alice on a new host at her old address, so that nobody is asked about a move.
fn rehosted(alice: &Person) -> (Person, String) {
    alice.handed_over(alice.agent.chain().address().as_str())
}

/// The same, once Bob has heard of it.
fn settled(alice: &Person, bob: &mut Person) -> Person {
    let (mut moved, _) = rehosted(alice);
    settle(&mut moved, bob);
    moved
}

fn sealed_for(alice: &Person, (chain, key): &(Chain, SigningKey)) -> Result<Vec<u8>> {
    let request = handover_request(chain, key)?;
    export_handover(now(), fresh(), alice.store_key.clone(), alice.store.records(), &request)
}

#[test]
fn a_new_host_that_asks_for_root_only_keeps_the_rest_of_the_policy() {
    let (mut alice, _) = bonded();
    let guest_budget = Budget { burst: 99, ..Budget::default() };
    let loose =
        Policy { root_only: false, auto_accept_moves: true, accept_requests: true, guest_budget };
    alice.does(|agent, now| agent.set_policy(now, loose));
    alice.approve_with_root();
    let leaf = alice.next_leaf(NEW_ADDRESS);
    let handover = sealed_for(&alice, &leaf).unwrap();
    let policy_with = |policy| {
        let ((chain, key), options) = (leaf.clone(), Options { policy, ..Options::default() });
        let summary = handover_summary(now(), chain.clone(), key.clone(), &handover).unwrap();
        let signature = alice.wallet.sign(now(), &summary).unwrap();
        let agent =
            Agent::from_handover(now(), fresh(), chain, key, options, &handover, &signature);
        agent.unwrap().policy()
    };
    let strict = Policy { root_only: true, ..Policy::default() };
    assert_eq!(policy_with(strict), Policy { root_only: true, ..loose });
    let chosen = Policy { accept_requests: true, ..strict };
    assert_eq!(policy_with(chosen), chosen);
}

#[test]
fn records_without_the_log_are_refused() {
    let (alice, _) = bonded();
    let (chain, key) = alice.next_leaf(NEW_ADDRESS);
    let (mut records, store_key) = (alice.store.records(), || alice.store_key.clone());
    records.retain(|record| !record.key.starts_with("log/"));
    let request = handover_request(&chain, &key).unwrap();
    let handover = export_handover(now(), fresh(), store_key(), records.clone(), &request);
    let recovered = Agent::recover(now(), fresh(), store_key(), records, chain, key, fresh());
    assert_eq!([code_of(handover), code_of(recovered)], [ErrorCode::INVALID_ARGUMENT; 2]);
}

#[test]
fn mail_ids_policy_blocks_evidence_and_the_log_all_move() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    alice.approve_with_root();
    bob.approve_with_root();
    settle(&mut alice, &mut bob);
    let (policy, dave) = (Policy { root_only: true, ..Policy::default() }, Person::new("Dave"));
    alice.does(|agent, now| agent.set_policy(now, policy));
    alice.does(|agent, now| agent.block(now, dave.root()));
    let options = SendOptions { id: Some(message_id("once")), thread: None };
    let (peer, body) = (bob.root(), b"never left the old host");
    let send = |agent: &mut Agent, now| agent.send_with(now, peer, body, options);
    alice.does(send);
    bob.send(&alice, "not yet handled");
    alice.agent.receive(now(), &bob.packet()).unwrap();
    drop(alice.agent.commit(|batch| alice.store.write(batch)).unwrap());
    let checkpoint = Some(alice.agent.audit_checkpoint(now()).unwrap());

    let (mut moved, summary) = rehosted(&alice);
    assert_eq!(moved.packets, []);
    let lines = [&bob.root().to_string(), &dave.root().to_string(), "never left the old host"];
    for line in lines.into_iter().chain(["only the root approves", "agreements 1,"]) {
        assert!(summary.contains(line), "{summary}");
    }
    assert_eq!((moved.agent.policy(), moved.agent.blocked()), (policy, vec![dave.root()]));
    assert_eq!(
        moved.agent.export_record(&context, None),
        alice.agent.export_record(&context, None)
    );
    assert_eq!(moved.texts(), ["not yet handled"]);
    moved.does(send);
    settle(&mut moved, &mut bob);
    assert_eq!(bob.texts(), ["never left the old host"]);
    assert!(!bob.events.iter().any(|it| matches!(it, Event::Gap { .. } | Event::Forked { .. })));

    let options = AuditOptions { checkpoint, allow_unsigned: true, ..AuditOptions::default() };
    let mut verifier = AuditVerifier::new(now(), alice.root(), &options).unwrap();
    verifier.push(moved.log().as_bytes()).unwrap();
    verifier.finish().unwrap();
    moved.does(|agent, now| agent.withdraw(now, &context));
    moved.approve_with_root();
    settle(&mut moved, &mut bob);
    assert_eq!(bob.standing(&context, 1), Some(false));
    assert_working(&mut settled(&moved, &mut bob), &mut bob);
}

#[test]
fn an_imported_approval_is_asked_for_again_and_never_signed_again() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    alice.approve();
    talk(&mut alice, &mut bob);
    let mut moved = settled(&alice, &mut bob);
    moved.renew();
    settle(&mut moved, &mut bob);
    bob.approve();
    settle(&mut moved, &mut bob);
    assert_eq!([&moved, &bob].map(|it| it.standing(&context, 1)), [None; 2]);
    moved.approve();
    settle(&mut moved, &mut bob);
    assert_eq!([&moved, &bob].map(|it| it.standing(&context, 1)), [Some(true); 2]);
}

#[test]
fn a_queued_approval_that_the_peer_refuses_is_not_signed_again() {
    let (mut alice, mut bob) = bonded();
    let context = bob.proposes(&[alice.root()], &day(1));
    bob.approve();
    talk(&mut alice, &mut bob);
    alice.approve();
    assert_eq!(alice.standing(&context, 1), Some(true));
    let moved = settled(&alice, &mut bob);
    let (peer, reason) = (bob.root(), DeliveryFailure::Refused);
    let lost = Event::AgreementUndelivered { context: context.clone(), version: 1, peer, reason };
    assert!(moved.events.contains(&lost), "{:?}", moved.events);
    assert_eq!((bob.refusals(), bob.standing(&context, 1)), (vec!["leaf_superseded".into()], None));
}

#[test]
fn what_waited_for_the_person_is_asked_again() {
    let (mut alice, mut bob) = bonded();
    let peer = alice.root();
    bob.does(|agent, now| agent.open_negotiation(now, peer, table::brief(4)));
    bob.approve();
    talk(&mut alice, &mut bob);
    let (mut elsewhere, _) = bob.handed_over(NEW_ADDRESS);
    settle(&mut alice, &mut elsewhere);
    let topics: Vec<_> =
        rehosted(&alice).0.agent.pending_items().iter().map(|it| it.topic).collect();
    assert_eq!(topics, [Topic::Move, Topic::Negotiation]);
}

#[test]
fn it_is_sealed_only_to_a_newer_leaf_of_the_same_root_and_opens_only_whole() {
    let (mut alice, bob) = bonded();
    let older = alice.next_leaf(NEW_ADDRESS);
    wait(MINUTE);
    alice.renew();
    assert_eq!(code_of(sealed_for(&alice, &older)), ErrorCode::LEAF_SUPERSEDED);
    assert_eq!(code_of(sealed_for(&alice, &bob.next_leaf(NEW_ADDRESS))), ErrorCode::WRONG_ROOT);
    let leaf = alice.next_leaf(NEW_ADDRESS);
    let request = handover_request(&leaf.0, &leaf.1).unwrap();
    let (key, records) = (alice.store_key.clone(), alice.store.records());
    let swapped = flipped(&request, request.len() - 100);
    assert_eq!(
        code_of(export_handover(now(), fresh(), key, records, &swapped)),
        ErrorCode::BOOK_FORMAT
    );

    let handover = sealed_for(&alice, &leaf).unwrap();
    assert!(!handover.windows(32).any(|bytes| bytes == bob.root().as_bytes()));
    let refusal = |(chain, key), bytes: &[u8]| code_of(handover_summary(now(), chain, key, bytes));
    assert_eq!(refusal(alice.next_leaf(NEW_ADDRESS), &handover), ErrorCode::BOOK_FORMAT);
    for index in (0..handover.len()).step_by(211) {
        assert_eq!(refusal(leaf.clone(), &flipped(&handover, index)), ErrorCode::BOOK_FORMAT);
        assert_eq!(refusal(leaf.clone(), &handover[..index]), ErrorCode::BOOK_FORMAT);
    }
}

#[test]
fn no_agent_starts_without_the_roots_signature_of_this_very_handover() {
    let (alice, _) = bonded();
    let leaf @ (chain, key) = &alice.next_leaf(NEW_ADDRESS);
    let [shown, other] = [(); 2].map(|()| sealed_for(&alice, leaf).unwrap());
    let summary = handover_summary(now(), chain.clone(), key.clone(), &shown).unwrap();
    let by_root = alice.wallet.sign(now(), &summary).unwrap();
    let by_leaf = key.sign(&wallet::review(now(), alice.root(), &summary).unwrap().to_sign);
    wait(DAY);
    let start = |handover: &[u8], signature| {
        let (chain, key) = leaf.clone();
        Agent::from_handover(now(), fresh(), chain, key, Options::default(), handover, signature)
    };
    assert_eq!(code_of(start(&other, &by_root)), ErrorCode::WRONG_PROOF);
    assert_eq!(code_of(start(&shown, &by_leaf)), ErrorCode::WRONG_PROOF);
    assert_eq!(start(&shown, &by_root).unwrap().contacts().len(), 1);
}

#[test]
fn the_token_that_hellos_carried_is_replaced_after_a_day() {
    let (mut alice, _) = bonded();
    let old = alice.does(Agent::open_mailbox);
    let (mut moved, _) = rehosted(&alice);
    let shared = moved.does(Agent::open_mailbox);
    moved.stay_alone(DAY);
    let last = moved.does(Agent::open_mailbox);
    assert!(old != shared && shared != last);
    assert!(moved.events.contains(&Event::MailboxChanged { token_hash: last }));
}

#[test]
fn a_backup_from_the_earlier_host_is_reached_though_its_own_hellos_go_astray() {
    let (mut alice, mut bob) = bonded();
    let (mut moved, _) = alice.handed_over(alice.agent.chain().address().as_str());
    settle(&mut moved, &mut bob);
    let (chain, key) = moved.next_leaf(alice.agent.chain().address().as_str());
    alice.does(|agent, now| agent.renew(now, chain, key));
    bob.send(&alice, "anyone?");
    bob.stay_alone(3 * DAY);
    alice.read_all(&bob.take_packets());
    assert!(!alice.kinds().contains(&REPLY));
    bob.stay_alone(DAY);
    alice.packets.clear();
    relay(&mut [&mut alice, &mut bob]);
    assert_eq!(alice.texts(), ["anyone?"]);
}

#[test]
fn a_caller_who_is_seldom_online_allows_for_a_backup_within_days_too() {
    let (mut alice, mut bob) = bonded();
    let (mut moved, _) = alice.handed_over(alice.agent.chain().address().as_str());
    settle(&mut moved, &mut bob);
    let (chain, key) = moved.next_leaf(alice.agent.chain().address().as_str());
    alice.does(|agent, now| agent.renew(now, chain, key));
    alice.packets.clear();
    bob.send(&alice, "anyone?");
    for _ in 0..6 {
        wait(DAY);
        bob.tick();
    }
    relay(&mut [&mut alice, &mut bob]);
    assert_eq!(alice.texts(), ["anyone?"]);
}
