//! However a pairing is cut short, both sides end with the bond or both without.

use handfast::*;
use testkit::*;

/// Both have their prompts, and Bob has approved.
fn approved_by_bob() -> (Person, Person) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    bob.approve();
    talk(&mut alice, &mut bob);
    (alice, bob)
}

/// Each has followed the other's invite and made its bond from another handshake, and all else is
/// lost. The lower root comes first.
fn with_different_bonds() -> [Person; 2] {
    let mut people = ["Alice", "Bob"].map(Person::new);
    people.sort_by_key(Person::root);
    let [lower, higher] = &mut people;
    let links = [higher.invite(1).link, lower.invite(1).link];
    let hellos = [lower.knock(&links[0]), higher.knock(&links[1])];
    higher.receive(&hellos[0]).unwrap();
    lower.receive(&hellos[1]).unwrap();
    talk(lower, higher);
    lower.approve();
    higher.approve();
    let verdicts = [lower.take_packets(), higher.take_packets()];
    higher.receive(&verdicts[0][0]).unwrap();
    lower.receive(&verdicts[1][0]).unwrap();
    people.iter_mut().for_each(Person::forget_output);
    people
}

#[test]
fn an_approved_pairing_that_is_cut_short_closes_the_others_question() {
    for way in ["cancel", "move", "restore"] {
        let (mut alice, mut bob) = approved_by_bob();
        let (pairing, (chain, key)) = (bob.agent.pairings()[0].id, bob.next_leaf(NEW_ADDRESS));
        match way {
            "cancel" => bob.does(|agent, now| agent.cancel_pairing(now, pairing)),
            "move" => bob.does(|agent, now| agent.renew(now, chain, key)),
            _ => bob.restore_from(bob.store.clone()),
        }
        talk(&mut alice, &mut bob);
        let (peer, reason) = (Some(bob.root()), PairingFailure::DeclinedByPeer);
        assert_eq!(alice.events.pop(), Some(Event::PairingFailed { peer, reason }), "{way}");
        assert_eq!(alice.agent.pending_items(), []);
    }
}

#[test]
fn an_approval_outlasts_the_others_question_and_an_absence_after_it() {
    let (mut alice, mut bob) = approved_by_bob();
    wait(59 * DAY);
    alice.approve();
    wait(45 * DAY);
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn half_a_bond_is_given_up_after_the_patience_with_its_mail_reported() {
    let (mut alice, mut bob) = approved_by_bob();
    alice.approve();
    let (peer, ids) = (bob.root(), vec![alice.send(&bob, "welcome")]);
    alice.stay_alone(60 * DAY);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Unconfirmed));
    alice.forget_output();
    alice.stay_alone(2 * DAY);
    let expected = [
        Event::PairingFailed { peer: Some(peer), reason: PairingFailure::Expired },
        Event::Undelivered { peer, ids, reason: DeliveryFailure::BondEnded },
        Event::BondEnded { peer, by_peer: false },
    ];
    assert_eq!(alice.events, expected);

    // Bob was only away after all, and finds her last `bond_ok` beside the farewell.
    settle(&mut alice, &mut bob);
    let states = [alice.state_with(&bob), bob.state_with(&alice)];
    assert_eq!(states, [Ok(BondState::Revoked), Ok(BondState::Closed)]);
}

#[test]
fn neither_a_wrong_clock_nor_its_own_absence_makes_a_side_give_up() {
    for (days_of_trying, span_after) in [(0, 3 * DAY), (10, HOUR)] {
        let (mut alice, mut bob) = approved_by_bob();
        alice.approve();
        alice.stay_alone(days_of_trying * DAY);
        let right = now();
        wait(300 * DAY);
        alice.stay_alone(span_after);
        set_clock(right);
        alice.packets.clear();
        live(&mut [&mut alice, &mut bob], 2 * DAY);
        assert_working(&mut alice, &mut bob);
    }
}

#[test]
fn bonds_from_different_handshakes_become_one_however_late_they_hear() {
    let [mut lower, mut higher] = with_different_bonds();
    wait(200 * DAY);
    settle(&mut lower, &mut higher);
    assert_working(&mut lower, &mut higher);
}

#[test]
fn bonds_from_different_handshakes_become_one_when_they_pair_again_under_a_new_leaf() {
    let [mut lower, mut higher] = with_different_bonds();
    lower.renew();
    lower.packets.clear();
    meet(&mut lower, &mut higher, Proposal::default());
    lower.approve();
    higher.approve();
    settle(&mut lower, &mut higher);
    assert_working(&mut lower, &mut higher);
}

#[test]
fn a_verdict_under_an_older_leaf_waits_for_the_newer_one_to_repeat_it() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    bob.approve();
    alice.renew();
    let late = bob.packet();
    meet(&mut alice, &mut bob, Proposal::default());
    bob.approve();
    alice.receive(&late).unwrap();
    alice.approve();
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn pairing_again_twice_over_reports_the_bond_once() {
    let (mut alice, mut bob) = bonded();
    (0..2).for_each(|_| meet(&mut alice, &mut bob, Proposal::default()));
    alice.approve();
    bob.approve();
    settle(&mut alice, &mut bob);
    for person in [&alice, &bob] {
        let reports = person.events.iter().filter(|it| matches!(it, Event::Bonded { .. }));
        assert_eq!((reports.count(), person.agent.pairings()), (1, vec![]));
    }
}

#[test]
fn approving_a_pairing_accepts_the_address_that_it_showed() {
    let (alice, mut bob) = bonded();
    let mut moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    moved.packets.clear();
    meet(&mut moved, &mut bob, Proposal::default());
    assert_eq!(bob.state_with(&moved), Ok(BondState::Moving));
    bob.approve();
    settle(&mut moved, &mut bob);
    assert_working(&mut moved, &mut bob);
}

#[test]
fn a_bond_from_a_pairing_that_the_peer_dropped_gives_way_to_its_fresh_start() {
    for is_asked_together in [false, true] {
        let (mut alice, mut bob) = approved_by_bob();
        let pairing = bob.agent.pairings()[0].id;
        bob.does(|agent, now| agent.cancel_pairing(now, pairing));
        bob.packets.clear();
        let hello = bob.knock(&alice.invite(1).link);
        alice.receive(&hello).unwrap();
        if !is_asked_together {
            alice.approve();
        }
        relay(&mut [&mut alice, &mut bob]);
        bob.approve();
        relay(&mut [&mut alice, &mut bob]);
        is_asked_together.then(|| alice.approve());
        settle(&mut alice, &mut bob);
        assert_working(&mut alice, &mut bob);
    }
}

#[test]
fn a_late_verdict_of_the_dropped_pairing_does_not_undo_the_fresh_start() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    bob.approve();
    let (late, pairing) = (bob.packet(), bob.agent.pairings()[0].id);
    bob.does(|agent, now| agent.cancel_pairing(now, pairing));
    bob.packets.clear();
    meet(&mut alice, &mut bob, Proposal::default());
    alice.approve();
    bob.approve();
    alice.read_all(&[bob.packet(), late]);
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn mail_that_the_peer_may_have_read_on_an_unconfirmed_bond_is_reported_and_not_repeated() {
    let (mut alice, mut bob) = approved_by_bob();
    alice.approve();
    let (peer, ids) = (bob.root(), vec![alice.send(&bob, "once")]);
    bob.read_all(&alice.take_packets());
    bob.does(|agent, now| agent.revoke(now, alice.root()));
    bob.packets.clear();
    meet(&mut alice, &mut bob, Proposal::default());
    alice.approve();
    bob.approve();
    settle(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["once"]);
    let reason = DeliveryFailure::BondEnded;
    assert!(alice.events.contains(&Event::Undelivered { peer, ids, reason }));
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_backup_of_an_unconfirmed_bond_does_not_repeat_its_mail_to_a_peer_who_holds_a_later_one() {
    let (mut alice, mut bob) = approved_by_bob();
    alice.approve();
    alice.send(&bob, "once");
    let backup = alice.store.clone();
    settle(&mut alice, &mut bob);
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    relay(&mut [&mut alice, &mut bob]);
    bond_anew(&mut alice, &mut bob);
    alice.go_back_to(&backup, false);
    meet(&mut alice, &mut bob, Proposal::default());
    bob.approve();
    alice.approve();
    settle(&mut alice, &mut bob);
    assert!(bob.texts().len() <= 1);
    let is_reported = |it: &Event| matches!(it, Event::Undelivered { .. });
    assert!(alice.events.iter().any(is_reported));
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_confirmed_bond_that_the_peer_forgot_gives_way_to_a_pairing_that_it_overtook() {
    let (mut alice, mut bob) = approved_by_bob();
    let backup = alice.store.clone();
    alice.approve();
    let last_words = alice.take_packets();
    alice.go_back_to(&backup, true);
    alice.forget_output();
    let hello = bob.knock(&alice.invite(1).link);
    bob.read_all(&last_words);
    assert_eq!(bob.state_with(&alice), Ok(BondState::Active));
    alice.receive(&hello).unwrap();
    relay(&mut [&mut alice, &mut bob]);
    alice.approve();
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_new_deposit_token_does_not_put_off_giving_up() {
    let (mut alice, bob) = approved_by_bob();
    let mut carol = Person::new("Carol");
    alice.approve();
    alice.packets.clear();
    alice.does(|agent, now| agent.open_mailbox(now));
    bond(&mut alice, &mut carol);
    alice.stay_alone(60 * DAY);
    alice.does(|agent, now| agent.revoke(now, carol.root()));
    alice.stay_alone(3 * DAY);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Revoked));
}

#[test]
fn a_backup_that_approves_a_pairing_twice_gets_one_bond_from_the_next() {
    for is_lower in [true, false] {
        let mut people = ["Alice", "Bob"].map(Person::new);
        people.sort_by_key(Person::root);
        people.rotate_left(usize::from(is_lower));
        let [other, restored] = &mut people;
        meet(other, restored, Proposal::default());
        let (backup, prompts) = (restored.store.clone(), restored.prompts.clone());
        other.approve();
        restored.approve();
        talk(other, restored);
        restored.go_back_to(&backup, false);
        restored.prompts = prompts;
        restored.approve();
        restored.packets.clear();
        meet(other, restored, Proposal::default());
        other.approve();
        settle(other, restored);
        assert_working(other, restored);
    }
}

/// Alice has revoked Bob, and gone back to before that.
fn closed_at_bob_alone() -> (Person, Person) {
    let (mut alice, mut bob) = bonded();
    let backup = alice.store.clone();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    settle(&mut alice, &mut bob);
    alice.go_back_to(&backup, false);
    meet(&mut alice, &mut bob, Proposal::default());
    (alice, bob)
}

#[test]
fn a_renewal_that_reopens_the_old_bond_during_a_pairing_leaves_one_bond() {
    // Alice renews, Alice approves and Bob approves. They hear each other at each space.
    for story in ["rab", "r ab", "ra b", "r ba", "rb a", "a rb", "ar b", "b r a", "ab r", "bar"] {
        let (mut alice, mut bob) = closed_at_bob_alone();
        for step in story.chars() {
            match step {
                'r' => alice.renew(),
                'a' => alice.approve(),
                'b' => {
                    let Prompt { item, code, .. } = bob.prompt();
                    let proof = Proof::code(code.unwrap());
                    let result = bob.call(|agent, now| agent.approve(now, item, proof));
                    // He has the bond by then, and the pairing could as well be a former host's.
                    let refusal = story.ends_with(" b").then_some(ErrorCode::LEAF_SUPERSEDED);
                    assert_eq!(result.err().map(|it| it.code()), refusal, "{story}");
                }
                _ => settle(&mut alice, &mut bob),
            }
        }
        settle(&mut alice, &mut bob);
        assert_working(&mut alice, &mut bob);
        assert_eq!([alice.agent.pairings(), bob.agent.pairings()], [[], []]);
    }
}

#[test]
fn a_closed_bond_that_half_a_bond_replaced_is_still_said_to_be_over() {
    let (mut alice, mut bob) = closed_at_bob_alone();
    alice.approve();
    talk(&mut alice, &mut bob);
    let pairing = alice.agent.pairings()[0].id;
    bob.approve();
    alice.does(|agent, now| agent.cancel_pairing(now, pairing));
    alice.send(&bob, "on the old bond");
    settle(&mut alice, &mut bob);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Closed));
}

#[test]
fn a_revocation_that_was_lost_outlasts_half_bonds_that_are_revoked_too() {
    for (halves, kept) in [(1, 2), (3, 4), (4, 4)] {
        let (mut alice, mut bob) = bonded();
        for half in 0..=halves {
            if half > 0 {
                let hello = bob.knock(&alice.invite(1).link);
                alice.receive(&hello).unwrap();
                bob.receive(&alice.packet()).unwrap();
                // His approval of the first covers the later ones.
                (half == 1).then(|| bob.approve());
                alice.read_all(&bob.take_packets());
                alice.approve();
            }
            assert!(alice.state_with(&bob) != Ok(BondState::Revoked));
            alice.does(|agent, now| agent.revoke(now, bob.root()));
            alice.forget_output();
        }
        let records = alice.store.records();
        assert_eq!(records.iter().filter(|it| it.key.starts_with("farewell/")).count(), kept);
        alice.reload();
        live(&mut [&mut alice, &mut bob], DAY);
        assert_eq!(bob.state_with(&alice), Ok(BondState::Closed));
    }
}

#[test]
fn a_card_that_is_followed_again_mends_half_a_bond() {
    let open = Policy { accept_requests: true, ..Policy::default() };
    let (mut alice, mut bob) = (Person::new("Alice"), with_policy("Bob", open));
    let card = bob.agent.card();
    bob.receive(&alice.knock(&card)).unwrap();
    talk(&mut alice, &mut bob);
    bob.approve();
    talk(&mut alice, &mut bob);
    bob.restore_from(bob.store.clone());
    bob.packets.clear();
    let hello = alice.knock(&card);
    alice.approve();
    bob.receive(&hello).unwrap();
    settle(&mut alice, &mut bob);
    bob.approve();
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_reply_that_a_renewal_overtakes_is_asked_for_again() {
    let (mut alice, mut bob) = bonded();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    alice.packets.clear();
    let link = alice.invite(1).link;
    alice.receive(&bob.knock(&link)).unwrap();
    let reply = alice.packet();
    alice.renew();
    alice.stay_alone(MINUTE);
    // Her farewell shows him the new leaf.
    relay(&mut [&mut alice, &mut bob]);
    assert_eq!(code_of(bob.receive(&reply)), ErrorCode::LEAF_SUPERSEDED);
    relay(&mut [&mut alice, &mut bob]);
    alice.approve();
    bob.approve();
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}
