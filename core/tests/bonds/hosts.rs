//! Renewing a leaf, and moving to another host.

use handfast::*;
use testkit::*;

fn renewal_of(person: &Person) -> Event {
    Event::PeerRenewed { peer: person.root(), leaf: person.agent.chain().pin().leaf_hash }
}

fn move_of(person: &Person) -> Event {
    Event::PeerMoved {
        peer: person.root(),
        address: person.agent.chain().address().as_str().into(),
    }
}

fn moved_with_book(person: &Person) -> Person {
    person.moved_to(NEW_ADDRESS, Some(&person.agent.export_book()))
}

#[test]
fn a_move_that_only_a_failed_pairing_showed_is_asked_about() {
    let (alice, mut bob) = bonded();
    let mut moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    moved.packets.clear();
    let link = moved.does(|agent, now| agent.create_invite(now, Default::default())).link;
    bob.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
    talk(&mut moved, &mut bob);
    let topics =
        |it: &Person| it.agent.pending_items().iter().map(|it| it.topic).collect::<Vec<_>>();
    assert_eq!(topics(&bob), [Topic::Pairing]);
    bob.decline();
    assert_eq!(topics(&bob), [Topic::Move]);
    bob.approve();
    settle(&mut moved, &mut bob);
    assert_eq!(bob.state_with(&moved), Ok(BondState::Active));
}

#[test]
fn the_end_of_a_leaf_is_reported_once_30_days_before() {
    let mut alice = Person::new("Alice");
    for _ in 0..2 {
        let at = alice.agent.chain().not_after();
        let due = alice.agent.deadline().unwrap();
        assert_eq!(at.since(due), 30 * DAY);
        alice.stay_alone(due.since(now()) - SECOND);
        assert_eq!(alice.events, []);
        alice.stay_alone(29 * DAY);
        assert_eq!(alice.take_events(), [Event::LeafExpiring { at }]);
        alice.renew();
    }
}

#[test]
fn a_renewal_loses_no_mail_and_asks_nobody() {
    let (mut alice, mut bob) = bonded();
    bob.send(&alice, "in flight");
    alice.renew();
    assert!(!alice.contact_with(&bob).reached);
    settle(&mut alice, &mut bob);
    assert_eq!(
        (alice.texts(), bob.agent.pin(alice.root())),
        (vec!["in flight".into()], Ok(alice.agent.chain().pin()))
    );
    assert_eq!(alice.events, [Event::Reached { peer: bob.root() }]);
    assert_eq!((bob.receipts().len(), &bob.events), (1, &vec![renewal_of(&alice)]));
    assert_working(&mut alice, &mut bob);
}

#[test]
fn renewals_that_cross_reach_both_sides() {
    let (mut alice, mut bob) = bonded();
    alice.renew();
    bob.renew();
    let (to_bob, to_alice) = (alice.packet(), bob.packet());
    bob.receive(&to_bob).unwrap();
    alice.receive(&to_alice).unwrap();
    settle(&mut alice, &mut bob);
    assert!(alice.contact_with(&bob).reached && bob.contact_with(&alice).reached);
}

#[test]
fn a_bond_outlives_both_leaves() {
    let (mut alice, mut bob) = bonded();
    wait(500 * DAY);
    alice.send(&bob, "waits for two renewals");
    assert_eq!(alice.packets, []);
    alice.renew();
    assert_eq!(relay(&mut [&mut alice, &mut bob]), [ErrorCode::LEAF_EXPIRED]);
    bob.renew();
    settle(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["waits for two renewals"]);
}

#[test]
fn only_a_newer_valid_leaf_of_this_root_with_its_own_fresh_key_renews() {
    let (mut alice, bob) = bonded();
    let older = alice.next_leaf(NEW_ADDRESS);
    wait(MINUTE);
    let (current, tie) = (alice.next_leaf(NEW_ADDRESS), alice.next_leaf(NEW_ADDRESS));
    alice.does(|agent, now| agent.renew(now, current.0.clone(), current.1.clone()));
    let next = alice.next_leaf(NEW_ADDRESS);
    let cases = [
        (ErrorCode::LEAF_SUPERSEDED, older),
        (ErrorCode::LEAF_CONFLICT, tie),
        (ErrorCode::KEY_REUSED, current),
        (ErrorCode::WRONG_ROOT, bob.next_leaf(NEW_ADDRESS)),
        (ErrorCode::INVALID_ARGUMENT, (next.0.clone(), fresh())),
    ];
    for (code, (chain, key)) in cases {
        alice.refuses(code, |agent, now| agent.renew(now, chain, key));
    }
    wait(400 * DAY);
    alice.refuses(ErrorCode::LEAF_EXPIRED, |agent, now| agent.renew(now, next.0, next.1));
}

#[test]
fn a_move_reports_who_is_reached_under_ask_and_auto() {
    let (mut alice, mut bob) = bonded();
    let mut carol = with_policy("Carol", Policy { auto_accept_moves: true, ..Policy::default() });
    bond(&mut alice, &mut carol);
    let mut moved = moved_with_book(&alice);
    live(&mut [&mut moved, &mut bob, &mut carol], MINUTE);
    assert_eq!(carol.events, [renewal_of(&moved), move_of(&moved)]);
    assert_eq!(moved.take_events(), [Event::Reached { peer: carol.root() }]);
    assert_eq!([&bob, &carol].map(|other| moved.contact_with(other).reached), [false, true]);

    let prompt = &bob.prompts[..];
    assert!(prompt.len() == 1 && prompt[0].text.contains(NEW_ADDRESS), "{prompt:?}");
    bob.approve();
    talk(&mut moved, &mut bob);
    assert_eq!(bob.events.last(), Some(&move_of(&moved)));
    assert_eq!(moved.events, [Event::Reached { peer: bob.root() }]);
    assert_working(&mut moved, &mut bob);
    assert_working(&mut moved, &mut carol);
}

#[test]
fn both_may_start_from_a_book_at_once_at_their_old_addresses() {
    let (alice, bob) = bonded();
    let [mut alice, mut bob] = [alice, bob]
        .map(|it| it.moved_to(it.agent.chain().address().as_str(), Some(&it.agent.export_book())));
    assert_eq!(relay(&mut [&mut alice, &mut bob]), [ErrorCode::NOT_ADMITTED; 2]);
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_move_waits_for_the_person_however_long_and_nothing_is_sent_meanwhile() {
    let (alice, mut bob) = bonded();
    let peer = alice.root();
    bob.refuses(ErrorCode::NO_MOVE, |agent, now| agent.review_move(now, peer));
    let mut moved = moved_with_book(&alice);
    bob.receive(&moved.packet()).unwrap();
    bob.decline();
    bob.send(&moved, "queued");
    moved.stay_alone(20 * DAY);
    assert_eq!(bob.read_all(&moved.take_packets()), []);
    bob.stay_alone(100 * DAY);
    assert_eq!((bob.state_with(&moved), bob.kinds()), (Ok(BondState::Moving), vec![]));
    assert_eq!(bob.prompts, []);

    bob.does(|agent, now| agent.review_move(now, peer));
    bob.approve();
    settle(&mut moved, &mut bob);
    assert_eq!(moved.texts(), ["queued"]);
}

#[test]
fn approving_one_address_does_not_accept_a_later_one() {
    let (alice, mut bob) = bonded();
    let mut moved = moved_with_book(&alice);
    talk(&mut moved, &mut bob);
    let prompt = bob.prompt();
    let mut again = moved.moved_to("https://third.example/alice", Some(&moved.agent.export_book()));
    talk(&mut again, &mut bob);
    bob.refuses(ErrorCode::ITEM_CLOSED, |agent, now| {
        agent.approve(now, prompt.item, Proof::code(prompt.code.unwrap()))
    });
    assert_eq!(bob.state_with(&alice), Ok(BondState::Moving));
}

#[test]
fn the_book_carries_permissions_blocks_pins_and_the_place_in_each_stream() {
    let (mut alice, mut bob) = bonded();
    let (mut carol, dave) = (Person::new("Carol"), Person::new("Dave"));
    bond(&mut alice, &mut carol);
    assert_working(&mut alice, &mut bob);
    let permissions = Permissions { tasks: false, ..Permissions::default() };
    alice.does(|agent, now| agent.set_permissions(now, bob.root(), permissions));
    alice.does(|agent, now| agent.revoke(now, carol.root()));
    alice.does(|agent, now| agent.block(now, dave.root()));
    alice.send(&bob, "never leaves the old host");

    let mut moved = moved_with_book(&alice);
    assert_eq!(moved.contact_with(&bob).permissions, permissions);
    assert_eq!(moved.contact_with(&carol).state, BondState::Revoked);
    assert_eq!(moved.agent.blocked(), [dave.root()]);
    talk(&mut moved, &mut bob);
    bob.approve();
    settle(&mut moved, &mut bob);
    assert_eq!(bob.events.last(), Some(&Event::Gap { peer: alice.root(), count: 1 }));
    assert_working(&mut moved, &mut bob);
}

#[test]
fn a_move_does_not_turn_a_refusal_into_a_receipt() {
    let (mut alice, mut bob) = bonded();
    let silent = Permissions { messages: false, ..Permissions::default() };
    alice.does(|agent, now| agent.set_permissions(now, bob.root(), silent));
    let ids = vec![bob.send(&alice, "refused, and the answer is lost")];
    alice.receive(&bob.packet()).unwrap();
    let mut moved = moved_with_book(&alice);
    talk(&mut moved, &mut bob);
    bob.approve();
    settle(&mut moved, &mut bob);
    let reason = DeliveryFailure::Refused;
    assert_eq!(bob.events.last(), Some(&Event::Undelivered { peer: alice.root(), ids, reason }));
}

#[test]
fn the_book_holds_no_key_that_signs_or_opens_a_message() {
    let (mut alice, mut bob) = bonded();
    let book = alice.agent.export_book();
    let leaf_key = alice.agent.chain().leaf_key();
    for window in book.windows(32) {
        let key = SigningKey::from(<[u8; 32]>::try_from(window).unwrap()).public_key();
        assert!(key != leaf_key && RootId::from(key) != alice.root());
    }
    // Every key of an epoch changes with a handshake, and the book does not.
    alice.go_back_to(&alice.store.clone(), true);
    settle(&mut alice, &mut bob);
    assert_eq!(alice.agent.export_book(), book);
    bob.send(&alice, "for the old host");
    moved_with_book(&alice).rejects(ErrorCode::UNKNOWN_EPOCH, &bob.packets[0].bytes);
}

#[test]
fn a_book_serves_only_whole_and_only_a_newer_leaf_of_its_root() {
    let (mut alice, bob) = bonded();
    let older = alice.next_leaf(NEW_ADDRESS);
    wait(MINUTE);
    alice.renew();
    let (book, newer) = (alice.agent.export_book(), alice.next_leaf(NEW_ADDRESS));
    let refusal = |(chain, key): (Chain, SigningKey), book: &[u8]| {
        code_of(Agent::from_book(now(), fresh(), chain, key, Options::default(), book))
    };
    for index in (0..book.len()).step_by(7) {
        assert_eq!(refusal(newer.clone(), &flipped(&book, index)), ErrorCode::BOOK_FORMAT);
        assert_eq!(refusal(newer.clone(), &book[..index]), ErrorCode::BOOK_FORMAT);
    }
    assert_eq!(refusal(bob.next_leaf(NEW_ADDRESS), &book), ErrorCode::WRONG_ROOT);
    assert_eq!(refusal(older, &book), ErrorCode::LEAF_SUPERSEDED);
}
