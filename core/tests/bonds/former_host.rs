//! A host that the person is leaving, which has a valid leaf and the whole store.

use handfast::crypto::Random;
use handfast::envelope::Mask;
use handfast::handshake::{Epoch, Host, Initiator, PreSharedKey, Profiles};
use handfast::stream::{Acknowledgement, Frame, Payload, Position};
use handfast::*;
use testkit::*;

/// The former host, running code of its own.
struct Rogue {
    host: Host,
    secret: PreSharedKey,
    peer_mask: Mask,
    random: Random,
}

impl Rogue {
    /// Takes over from Alice's honest agent, whose only contact is Bob.
    fn new(alice: &mut Person, bob: &mut Person) -> Self {
        let (chain, key) = alice.next_leaf(alice.agent.chain().address().as_str());
        alice.does(|agent, now| agent.renew(now, chain.clone(), key.clone()));
        settle(alice, bob);
        assert_working(alice, bob);
        let book = alice.agent.export_book();
        let start = book.windows(4).rposition(|bytes| bytes == b"Bob\x01").unwrap() + 4;
        let key_at = |start: usize| <[u8; 32]>::try_from(&book[start..start + 32]).unwrap();
        let profiles = Profiles::new(Options::default().profiles).unwrap();
        Self {
            host: Host {
                chain,
                key,
                profiles,
                mask: fresh(),
                reach: handfast::handshake::Reach::Public,
                commitment: None,
            },
            secret: key_at(start).into(),
            peer_mask: key_at(start + 32).into(),
            random: Random::new(fresh(), &[]),
        }
    }

    fn hello(&mut self, bob: &Person, sent_at: Timestamp, generation: u64) -> (Initiator, Vec<u8>) {
        let keys = (&self.secret, &self.peer_mask);
        Initiator::in_bond(
            sent_at,
            &mut self.random,
            &self.host,
            keys,
            bob.root(),
            generation,
            None,
        )
    }

    fn connect(&mut self, bob: &mut Person, generation: u64) -> Epoch {
        let (initiator, hello) = self.hello(bob, now(), generation);
        bob.receive(&hello).unwrap();
        let reply = initiator.open(&bob.packet()).unwrap().verify(now(), &self.host, None).unwrap();
        let (session, finish) = reply.finish(&self.host, Proposal::default());
        bob.receive(&finish).unwrap();
        session.epoch()
    }

    fn say(&mut self, bob: &mut Person, epoch: &mut Epoch, received: Position, payload: Payload) {
        let (mut frame, chain) = (Vec::new(), bob.agent.chain());
        Frame::write_head(
            &Acknowledgement { received, ..Default::default() },
            &Default::default(),
            &payload,
            &mut frame,
        );
        let packet =
            epoch.sealer.seal(&mut self.random, &self.peer_mask, chain.address(), &[&frame]);
        bob.receive(&packet.unwrap()).unwrap();
    }
}

/// Alice moves with a book that was exported before the old host turned.
fn complete_move(alice: &Person, bob: &mut Person) -> Person {
    let mut moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    bob.forget_output();
    talk(&mut moved, bob);
    bob.approve();
    settle(&mut moved, bob);
    assert!(moved.contact_with(bob).reached);
    moved
}

#[test]
fn it_is_refused_from_the_moment_a_contact_sees_the_newer_leaf() {
    let (mut old, mut bob) = bonded();
    let mut moved = old.moved_to(NEW_ADDRESS, Some(&old.agent.export_book()));
    // A handshake that it began in time, and finishes too late.
    old.send_into_silence(&bob, "starts a handshake");
    bob.read_all(&old.take_packets()[1..]);
    old.read_all(&bob.take_packets());
    assert_eq!(old.kinds(), [FINISH, ENVELOPE]);

    bob.receive(&moved.packet()).unwrap();
    let late = old.take_packets();
    bob.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &late[0]);
    bob.rejects(ErrorCode::UNKNOWN_EPOCH, &late[1]);
    old.go_back_to(&old.store.clone(), true);
    // While the move waits for the person, it is not even told why.
    bob.rejects(ErrorCode::LEAF_SUPERSEDED, &old.packet());

    let hello = old.knock(&bob.invite(1).link);
    bob.receive(&hello).unwrap();
    old.receive(&bob.packet()).unwrap();
    bob.rejects(ErrorCode::LEAF_SUPERSEDED, &old.packet());
    bob.does(|agent, now| agent.follow_link(now, &old.invite(1).link, Proposal::default()));
    // Bob calls once more, in case it had only renewed since.
    assert_eq!(relay(&mut [&mut old, &mut bob]), [ErrorCode::LEAF_SUPERSEDED; 2]);
    let refused = Event::PairingFailed { peer: None, reason: PairingFailure::Refused };
    assert_eq!(bob.events.pop(), Some(refused));

    bob.approve();
    talk(&mut moved, &mut bob);
    assert!(moved.contact_with(&bob).reached);
}

#[test]
fn closing_the_bond_does_not_stop_the_move_or_fake_a_loss() {
    let (mut alice, mut bob) = bonded();
    assert_working(&mut alice, &mut bob);
    let mut old = alice.copy();
    old.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut old, &mut bob);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Closed));
    let mut same_leaf = alice.copy();
    same_leaf.go_back_to(&alice.store, true);
    assert_eq!(bob.read_all(&same_leaf.take_packets()), [ErrorCode::BOND_ENDED]);
    bob.packets.clear();

    let mut moved = complete_move(&alice, &mut bob);
    let is_loss = |event: &&Event| matches!(event, Event::Gap { .. } | Event::Forked { .. });
    assert_eq!(bob.events.iter().chain(&moved.events).find(is_loss), None);
    assert_working(&mut moved, &mut bob);
}

#[test]
fn a_flood_of_hellos_does_not_stop_the_move() {
    let (mut alice, mut bob) = bonded();
    let mut rogue = Rogue::new(&mut alice, &mut bob);
    let mut flood = |bob: &mut Person| {
        let hellos = Vec::from_iter((0..20).map(|_| rogue.hello(bob, now() + 900 * DAY, 9).1));
        bob.read_all(&hellos)
    };
    assert_eq!(flood(&mut bob), []);
    bob.forget_output();
    let address = alice.agent.chain().address().clone();
    let mut next = alice.moved_to(address.as_str(), Some(&alice.agent.export_book()));
    bob.receive(&next.packet()).unwrap();
    assert_eq!(flood(&mut bob), [ErrorCode::LEAF_SUPERSEDED; 20]);
    // The notices for it come to the same mailbox.
    assert_eq!(relay(&mut [&mut next, &mut bob]), [ErrorCode::UNKNOWN_HANDSHAKE; 20]);
    assert_working(&mut next, &mut bob);
}

#[test]
fn using_up_the_generations_does_not_stop_the_move() {
    let (mut alice, mut bob) = bonded();
    let mut rogue = Rogue::new(&mut alice, &mut bob);
    rogue.connect(&mut bob, (1 << 63) - 1);
    bob.rejects(ErrorCode::MALFORMED, &rogue.hello(&bob, now(), 1 << 63).1);
    assert_working(&mut complete_move(&alice, &mut bob), &mut bob);
}

#[test]
fn lying_about_positions_does_not_stop_the_move() {
    // Each stream stands at 1. Half of all counts away, neither position is ahead of the other.
    let half = 1 << 31;
    for counts in [[1, 1], [2, 900], [half, half + 1], [half, half + 2], [half, u32::MAX - 1]] {
        let (mut alice, mut bob) = bonded();
        let mut rogue = Rogue::new(&mut alice, &mut bob);
        let mut epoch = rogue.connect(&mut bob, 5);
        for count in counts {
            let lie = Position { count, link: [6; 8] };
            rogue.say(
                &mut bob,
                &mut epoch,
                lie,
                Payload::Probe { base: lie, sent: count, round: 0 },
            );
        }
        assert_working(&mut complete_move(&alice, &mut bob), &mut bob);
    }
}

#[test]
fn withholding_the_book_costs_only_a_new_code() {
    let (mut old, mut bob) = bonded();
    let peer = old.root();
    let ids = vec![bob.send(&old, "swallowed by the old host")];
    bob.packets.clear();
    let mut moved = old.moved_to(NEW_ADDRESS, None);
    meet(&mut bob, &mut moved, Proposal::default());
    assert!(bob.prompts.len() == 1 && bob.prompts[0].text.contains("they have a new address"));
    bob.approve();
    moved.approve();
    // Approving accepted the address, and so sent the old bond's hello there.
    assert_eq!(relay(&mut [&mut moved, &mut bob]), [ErrorCode::NOT_ADMITTED]);
    assert!(bob.events.contains(&Event::Undelivered {
        peer,
        ids,
        reason: DeliveryFailure::BondEnded
    }));
    assert_working(&mut moved, &mut bob);

    old.go_back_to(&old.store.clone(), true);
    bob.rejects(ErrorCode::NOT_ADMITTED, &old.packet());
}

#[test]
fn a_closing_frame_holds_at_most_128_withdrawals() {
    let (mut alice, mut bob) = bonded();
    let mut rogue = Rogue::new(&mut alice, &mut bob);
    let (mut epoch, mut frame) = (rogue.connect(&mut bob, 9), Vec::new());
    let close = Payload::Close { withdrawals: vec![String::new(); 129] };
    Frame::write_head(&Acknowledgement::default(), &Default::default(), &close, &mut frame);
    let address = bob.agent.chain().address().clone();
    let packet = epoch.sealer.seal(&mut rogue.random, &rogue.peer_mask, &address, &[&frame]);
    bob.rejects(ErrorCode::MALFORMED, &packet.unwrap());
}
