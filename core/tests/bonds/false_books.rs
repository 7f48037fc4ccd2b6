//! A contact book that the old host signed, and lied in.

use handfast::*;
use testkit::*;

/// Alice's book, with each first `truth` in it replaced by its `lie`.
fn rewritten(alice: &mut Person, changes: &[(&[u8], &[u8])]) -> Vec<u8> {
    let (chain, key) = alice.next_leaf(alice.agent.chain().address().as_str());
    alice.does(|agent, now| agent.renew(now, chain, key.clone()));
    let mut book = alice.agent.export_book();
    book.truncate(book.len() - 64);
    for (truth, lie) in changes {
        let place = book.windows(truth.len()).position(|bytes| bytes == *truth).unwrap();
        book.splice(place..place + truth.len(), lie.iter().copied());
    }
    let signed = [&b"handfast/1 book\0"[..], crypto::Digest::of(&book).as_bytes()].concat();
    book.extend(key.sign(&signed));
    book
}

fn edited(alice: &mut Person, truth: &[u8], lie: &[u8]) -> Vec<u8> {
    rewritten(alice, &[(truth, lie)])
}

/// A book that dates Bob's pin `start`, and leaves out the chain that would give the lie away.
fn pinning_from(alice: &mut Person, bob: &Person, start: Timestamp) -> Vec<u8> {
    let chain = bob.agent.chain();
    let times = [chain.not_before(), start].map(|time| time.as_millis().to_be_bytes());
    let framed = |der: &[u8]| [&(der.len() as u32).to_be_bytes(), der].concat();
    let chain = [vec![1], framed(chain.leaf_der()), framed(chain.root_der())].concat();
    rewritten(alice, &[(&times[0], &times[1]), (&chain, &[0])])
}

fn refusal(alice: &Person, book: &[u8]) -> ErrorCode {
    let (chain, key) = alice.next_leaf(NEW_ADDRESS);
    code_of(Agent::from_book(now(), fresh(), chain, key, Options::default(), book))
}

#[test]
fn it_cannot_pin_a_contact_to_a_leaf_from_the_future() {
    let (mut alice, bob) = bonded();
    let book = pinning_from(&mut alice, &bob, now() + DAY + SECOND);
    assert_eq!(refusal(&alice, &book), ErrorCode::LEAF_NOT_YET_VALID);
}

/// Answers `guest`'s hello for a new invite, and refuses its finish.
fn assert_superseded(host: &mut Person, guest: &mut Person) {
    host.packets.clear();
    let hello = guest.knock(&host.invite(1).link);
    host.receive(&hello).unwrap();
    guest.receive(&host.packet()).unwrap();
    host.rejects(ErrorCode::LEAF_SUPERSEDED, &guest.packet());
}

#[test]
fn its_pins_refuse_a_contacts_former_host_before_the_new_host_has_met_that_contact() {
    let (mut alice, mut bob) = bonded();
    let mut former = bob.copy();
    bob.renew();
    settle(&mut alice, &mut bob);
    let mut moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    assert_superseded(&mut moved, &mut former);
}

#[test]
fn a_pin_or_name_that_differs_from_its_chain_is_refused() {
    let (mut alice, bob) = bonded();
    let start = bob.agent.chain().not_before();
    let times = [start, start + SECOND].map(|time| time.as_millis().to_be_bytes());
    for (truth, lie) in [(&times[0][..], &times[1][..]), (b"\x03Bob", b"\x03Rob")] {
        let book = edited(&mut alice, truth, lie);
        assert_eq!(refusal(&alice, &book), ErrorCode::BOOK_FORMAT);
    }
}

#[test]
fn a_false_pin_with_no_chain_gives_way_once_the_person_approves_a_pairing() {
    let (mut alice, mut bob) = bonded();
    let book = pinning_from(&mut alice, &bob, now());
    let mut moved = alice.moved_to(alice.agent.chain().address().as_str(), Some(&book));
    bob.receive(&moved.packet()).unwrap();
    moved.rejects(ErrorCode::LEAF_SUPERSEDED, &bob.packet());

    meet(&mut moved, &mut bob, Proposal::default());
    assert_eq!(moved.agent.pin(bob.root()).unwrap().not_before, now());
    bob.approve();
    moved.approve();
    live(&mut [&mut moved, &mut bob], MINUTE);
    assert_eq!(moved.agent.pin(bob.root()), Ok(bob.agent.chain().pin()));
    assert_working(&mut moved, &mut bob);
}

#[test]
fn it_holds_nothing_that_no_agent_could() {
    let (mut alice, bob) = bonded();
    let (carol, budget) = (Person::new("Carol").root(), Budget { burst: 0x0abc_def0, refill: DAY });
    let permissions = Permissions { budget: Some(budget), ..Permissions::default() };
    alice.does(|agent, now| agent.set_permissions(now, bob.root(), permissions));
    alice.does(|agent, now| agent.block(now, carol));
    let [own, bob, carol] = [alice.root(), bob.root(), carol].map(|root| *root.as_bytes());
    for (fault, truth, lie) in [
        ("a bond with someone who is blocked", &carol[..], &bob[..]),
        ("a bond with the person themselves", &bob, &own),
        ("a budget with no token", &budget.burst.to_be_bytes(), &[0; 4]),
    ] {
        let book = edited(&mut alice, truth, lie);
        assert_eq!(refusal(&alice, &book), ErrorCode::BOOK_FORMAT, "{fault}");
    }
}

#[test]
fn it_lists_each_person_once_and_in_order() {
    let mut people = ["Bob", "Carol", "Dave", "Erin"].map(Person::new);
    people.sort_by_key(Person::root);
    let mut alice = Person::new("Alice");
    people[..2].iter_mut().for_each(|contact| bond(&mut alice, contact));
    people[2..].iter().for_each(|other| alice.does(|agent, now| agent.block(now, other.root())));
    let honest = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    assert_eq!((honest.agent.contacts().len(), honest.agent.blocked().len()), (2, 2));

    let [first, second, third, fourth] = people.map(|person| *person.root().as_bytes());
    for (truth, lie) in [(second, first), (fourth, third), (fourth, [0; 32])] {
        let book = edited(&mut alice, &truth, &lie);
        assert_eq!(refusal(&alice, &book), ErrorCode::BOOK_FORMAT);
    }
}

#[test]
fn a_token_needs_a_bond() {
    let (mut alice, bob) = bonded();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    let chain = bob.agent.chain();
    let [truth, lie] = [&[0][..], &[1; 17]].map(|token| [chain.root_der(), token].concat());
    let book = edited(&mut alice, &truth, &lie);
    assert_eq!(refusal(&alice, &book), ErrorCode::BOOK_FORMAT);
}
