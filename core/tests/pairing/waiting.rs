//! People sleep, go away, renew and repeat themselves while they pair.

use handfast::*;
use testkit::*;

/// Carries packets both ways until none is left. Nobody approves anything.
fn carry(one: &mut Person, other: &mut Person) {
    while !one.packets.is_empty() || !other.packets.is_empty() {
        other.read_all(&one.take_packets());
        one.read_all(&other.take_packets());
    }
}

fn follows(guest: &mut Person, host: &mut Person, link: &str) -> PairingId {
    let pairing = guest.does(|agent, now| agent.join(now, link, None, Proposal::default()));
    carry(guest, host);
    pairing
}

fn assert_they_talk(one: &mut Person, other: &mut Person) {
    carry(one, other);
    one.send(other, "ping");
    other.send(one, "pong");
    for _ in 0..3 {
        [&mut *one, &mut *other].into_iter().for_each(Person::tick);
        carry(one, other);
        set_clock(now() + MINUTE);
    }
    assert_eq!((one.texts(), other.texts()), (vec!["pong".into()], vec!["ping".into()]));
}

#[test]
fn an_approval_on_the_invites_last_day_waits_for_a_guest_who_is_away() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let invite = alice.invite(1);
    let pairing = follows(&mut bob, &mut alice, &invite.link);
    assert_eq!(alice.prompts[0].expires_at, invite.expires_at);
    set_clock(now() + 13 * DAY);
    assert_eq!(alice.agent.invites().len(), 1);
    alice.approve();
    assert_eq!(alice.agent.invites(), []);

    // The relay has deleted all but the latest of what she sent.
    alice.stay_alone(45 * DAY);
    alice.packets.drain(..alice.packets.len() - 1);
    bob.approve();
    assert_they_talk(&mut alice, &mut bob);
    assert_eq!(bob.agent.pairing_outcome(pairing), Ok(Some(alice.root())));
    assert_eq!(alice.agent.pairing_outcome(invite.id.into()), Ok(Some(bob.root())));
}

#[test]
fn a_guest_whom_nobody_answers_is_told_when_the_invite_ends() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let invite = alice.invite(1);
    let pairing = follows(&mut bob, &mut alice, &invite.link);
    set_clock(invite.expires_at);
    alice.tick();
    carry(&mut alice, &mut bob);
    assert_eq!(bob.agent.pairing_outcome(pairing), Err(ErrorCode::DECLINED_BY_PEER.into()));
    assert_eq!((alice.agent.pending_items(), bob.agent.pending_items()), (vec![], vec![]));
}

#[test]
fn a_pairing_outlasts_either_sides_renewal() {
    for (host_renews, guest_renews) in [(true, false), (false, true), (true, true)] {
        let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
        let link = alice.invite(1).link;
        follows(&mut bob, &mut alice, &link);
        bob.approve();
        set_clock(now() + DAY);
        host_renews.then(|| alice.renew());
        guest_renews.then(|| bob.renew());
        alice.approve();
        assert_they_talk(&mut alice, &mut bob);
        assert_eq!(bob.agent.pin(alice.root()), Ok(alice.agent.chain().pin()));
        assert_eq!(alice.agent.pin(bob.root()), Ok(bob.agent.chain().pin()));
    }
}

#[test]
fn following_twice_asks_once_and_spends_one_use() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let link = alice.invite(3).link;
    let pairing = follows(&mut bob, &mut alice, &link);
    assert_eq!(follows(&mut bob, &mut alice, &link), pairing);
    assert_eq!((alice.prompts.len(), bob.prompts.len()), (1, 1));
    alice.approve();
    bob.approve();
    assert_they_talk(&mut alice, &mut bob);
    assert_eq!(follows(&mut bob, &mut alice, &link), pairing);
    assert_eq!((alice.prompts.len(), bob.prompts.len()), (0, 0));
    assert_eq!(alice.agent.invites()[0].uses_left, 2);
}

#[test]
fn pairing_again_keeps_a_bond_that_both_hold_with_its_mail() {
    let (mut alice, mut bob) = bonded();
    alice.send(&bob, "queued");
    alice.packets.clear();
    let link = alice.invite(1).link;
    follows(&mut bob, &mut alice, &link);
    alice.approve();
    bob.approve();
    for _ in 0..3 {
        carry(&mut alice, &mut bob);
        set_clock(now() + MINUTE);
        alice.tick();
    }
    assert_eq!(bob.texts(), ["queued"]);
    assert!(!alice.events.iter().any(|event| matches!(event, Event::BondEnded { .. })));
}

#[test]
fn a_newcomer_displaces_the_oldest_guest_blocked_or_not() {
    for is_blocked in [false, true] {
        let mut alice = Person::new("Alice");
        let (link, other_link) = (alice.invite(1).link, alice.invite(1).link);
        let mut friend = Person::new("Friend");
        follows(&mut friend, &mut alice, &other_link);
        let mut guests: Vec<_> = (0..9).map(|n| Person::new(&format!("Guest{n}"))).collect();
        if is_blocked {
            alice.does(|agent, now| agent.block(now, guests[0].root()));
        }
        let ids: Vec<_> = guests[..8].iter_mut().map(|it| follows(it, &mut alice, &link)).collect();
        alice.receive(&guests[8].knock(&link)).unwrap();
        guests[8].receive(&alice.packet()).unwrap();
        alice.receive(&guests[8].packet()).unwrap();

        guests[0].receive(&alice.packet()).unwrap();
        assert_eq!(
            guests[0].agent.pairing_outcome(ids[0]),
            Err(ErrorCode::DECLINED_BY_PEER.into())
        );
        let waiting: Vec<_> = alice.agent.pending_items().iter().filter_map(|it| it.peer).collect();
        let expected: Vec<_> =
            [&friend].into_iter().chain(&guests[1..]).map(Person::root).collect();
        assert_eq!(waiting, expected);
    }
}

#[test]
fn one_person_has_eight_pairings() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    for scope in 0..9 {
        let code = alice.does(|agent, now| agent.offer_code(now, None));
        let proposal = Proposal { scope: scope.to_string(), ..Proposal::default() };
        bob.does(|agent, now| agent.enter_code(now, &code, proposal));
        carry(&mut alice, &mut bob);
    }
    let waiting: Vec<_> = alice.agent.pending_items().iter().map(|it| it.item).collect();
    assert_eq!(waiting, alice.prompts[1..].iter().map(|it| it.item).collect::<Vec<_>>());
}

#[test]
fn a_guest_whose_leaf_ends_while_it_waits_bonds_under_the_next() {
    let mut bob = Person::new("Bob");
    set_clock(now() + 390 * DAY);
    let mut alice = Person::new("Alice");
    let link = alice.invite(1).link;
    follows(&mut bob, &mut alice, &link);
    bob.approve();
    bob.renew();
    set_clock(now() + 13 * DAY);
    alice.approve();
    assert_they_talk(&mut alice, &mut bob);
}
