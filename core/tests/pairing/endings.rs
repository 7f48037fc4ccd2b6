//! What ends a pairing before it makes a bond.

use handfast::*;
use testkit::*;

fn offer(maker: &mut Person, channel: Option<u32>) -> PairingCode {
    maker.does(|agent, now| agent.offer_code(now, channel))
}

fn hello(typist: &mut Person, code: &PairingCode) -> Vec<u8> {
    typist.does(|agent, now| agent.enter_code(now, code, Proposal::default()));
    typist.packet()
}

/// Gives the third message of the handshake that `hello` begins.
fn finish(host: &mut Person, caller: &mut Person, hello: &[u8]) -> Vec<u8> {
    host.receive(hello).unwrap();
    caller.receive(&host.packet()).unwrap();
    caller.packet()
}

fn alice_and_bob() -> [Person; 2] {
    ["Alice", "Bob"].map(Person::new)
}

#[test]
fn blocking_someone_voids_the_prompt_about_them_and_no_other() {
    let ([mut alice, mut bob], mut carol) = (alice_and_bob(), Person::new("Carol"));
    meet(&mut alice, &mut bob, Proposal::default());
    meet(&mut alice, &mut carol, Proposal::default());
    alice.does(|agent, now| agent.block(now, bob.root()));

    let peers = Vec::from_iter(alice.agent.pending_items().iter().map(|item| item.peer));
    assert_eq!(peers, [Some(carol.root())]);
}

#[test]
fn a_leaf_that_ends_before_the_last_verdict_gets_no_epoch() {
    let mut bob = Person::new("Bob");
    set_clock(bob.agent.chain().not_after());
    let mut alice = Person::new("Alice");
    meet(&mut alice, &mut bob, Proposal::default());
    alice.approve();
    bob.approve();
    wait(SECOND);

    alice.packets.clear();
    alice.receive(&bob.packet()).unwrap();
    alice.send(&bob, "for his next leaf");
    assert!(!alice.kinds().contains(&ENVELOPE));
}

#[test]
fn a_leaf_that_is_superseded_before_the_last_verdict_gets_no_bond() {
    let (mut alice, mut bob) = bonded();
    let mut former = bob.copy();
    meet(&mut alice, &mut former, Proposal::default());
    alice.approve();
    alice.packets.clear();
    former.approve();
    bob.renew();
    talk(&mut bob, &mut alice);

    assert_eq!(code_of(alice.receive(&former.packet())), ErrorCode::LEAF_SUPERSEDED);
    assert_eq!(alice.agent.pin(bob.root()), Ok(bob.agent.chain().pin()));
}

#[test]
fn a_late_hello_does_not_lengthen_the_life_of_a_code() {
    let [mut alice, mut bob] = alice_and_bob();
    let code = offer(&mut alice, None);
    wait(14 * MINUTE);
    let hello = hello(&mut bob, &code);
    let finish = finish(&mut alice, &mut bob, &hello);
    wait(MINUTE);
    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &finish);
}

#[test]
fn what_was_begun_under_a_clock_that_was_ahead_lasts_no_longer_for_it() {
    let ([mut alice, mut bob], right) = (alice_and_bob(), now());
    wait(100 * DAY);
    let hellos = [(); 2].map(|()| hello(&mut bob, &offer(&mut alice, None)));
    let finish = finish(&mut alice, &mut bob, &hellos[0]);
    let options = InviteOptions { lifetime: 15 * MINUTE, uses: 1 };
    let link = alice.does(|agent, now| agent.create_invite(now, options)).link;
    set_clock(right);
    alice.tick();
    wait(10 * MINUTE);
    alice.tick();
    wait(5 * MINUTE);

    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &finish);
    alice.rejects(ErrorCode::CODE_EXPIRED, &hellos[1]);
    alice.rejects(ErrorCode::NOT_ADMITTED, &bob.knock(&link));
}

#[test]
fn a_new_code_replaces_only_the_one_on_its_channel() {
    let mut alice = Person { reloads: false, ..Person::new("Alice") };
    offer(&mut alice, Some(7));
    wait(15 * MINUTE);
    for code in [8, 7].map(|channel| offer(&mut alice, Some(channel))) {
        let mut bob = Person::new("Bob");
        let hello = hello(&mut bob, &code);
        let finish = finish(&mut alice, &mut bob, &hello);
        alice.receive(&finish).unwrap();
    }
    assert_eq!(alice.prompts.len(), 2);
}

#[test]
fn a_new_card_shuts_out_the_old_cards_guests_and_does_nothing_for_an_invites() {
    let guest_budget = Budget { burst: 1, refill: HOUR };
    let policy = Policy { accept_requests: true, guest_budget, ..Policy::default() };
    let mut alice = with_policy("Alice", policy);
    let (card, invite) = (alice.agent.card(), alice.invite(2).link);
    let [by_card, by_invite] = [&card, &invite].map(|link| {
        let mut guest = Person::new("Guest");
        let hello = guest.knock(link);
        finish(&mut alice, &mut guest, &hello)
    });
    alice.does(Agent::replace_card);

    alice.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &by_card);
    alice.receive(&by_invite).unwrap();
    alice.rejects(ErrorCode::RATE_LIMITED, &Person::new("Guest").knock(&invite));
}

#[test]
fn a_guest_who_was_not_approved_is_reported_only_if_they_decline() {
    for declines in [true, false] {
        let [mut alice, mut bob] = alice_and_bob();
        let hello = bob.knock(&alice.invite(1).link);
        let finish = finish(&mut alice, &mut bob, &hello);
        alice.receive(&finish).unwrap();
        if declines {
            bob.decline();
            talk(&mut alice, &mut bob);
        }
        alice.stay_alone(2 * HOUR);
        let failures = alice.events.iter().filter(|it| matches!(it, Event::PairingFailed { .. }));
        assert_eq!(failures.count(), usize::from(declines));
    }
}

#[test]
fn a_prompt_lapses_in_its_own_time_though_a_code_expired_before_it() {
    let [mut alice, mut bob] = alice_and_bob();
    offer(&mut alice, None);
    let hello = bob.knock(&alice.invite(1).link);
    let finish = finish(&mut alice, &mut bob, &hello);
    alice.receive(&finish).unwrap();
    let Prompt { item, code, .. } = alice.prompt();
    wait(15 * DAY);
    let proof = Proof::code(code.unwrap());
    alice.refuses(ErrorCode::PROMPT_EXPIRED, |agent, now| agent.approve(now, item, proof));
}
