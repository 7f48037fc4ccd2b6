//! A clock that is wrong for a while.

use handfast::*;
use testkit::*;

#[test]
fn a_wrong_jump_ahead_costs_one_handshake_and_revives_nothing() {
    let (mut alice, mut bob) = bonded();
    let (right, invite) = (now(), alice.invite(1));
    wait(3650 * DAY);
    alice.send(&bob, "from the future");
    alice.stay_alone(3 * DAY);
    assert_eq!(alice.packets, []);

    set_clock(right);
    alice.tick();
    live(&mut [&mut alice, &mut bob], DAY + HOUR);
    assert_eq!(bob.texts(), ["from the future"]);
    alice.rejects(ErrorCode::NOT_ADMITTED, &Person::new("Carol").knock(&invite.link));
    assert_working(&mut alice, &mut bob);

    // The warning that the jump caused has not used up the real one.
    alice.stay_alone(370 * DAY);
    assert_eq!(alice.events, [Event::LeafExpiring { at: alice.agent.chain().not_after() }]);
}

#[test]
fn a_clock_that_was_reset_ends_no_invite_and_no_pairing() {
    let ([mut alice, mut bob], right) = (["Alice", "Bob"].map(Person::new), now());
    let link = alice.invite(2).link;
    bob.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
    talk(&mut alice, &mut bob);
    let before = (alice.agent.invites(), alice.agent.pending_items());
    set_clock(Timestamp::from_secs(946_684_800));
    alice.tick();
    bob.tick();
    set_clock(right + MINUTE);
    alice.tick();
    assert!(before == (alice.agent.invites(), alice.agent.pending_items()));
    alice.approve();
    bob.approve();
    talk(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn an_invite_from_under_a_leaf_from_the_future_is_cut_once_that_is_replaced() {
    let (mut alice, right) = (Person { reloads: false, ..Person::new("Alice") }, now());
    wait(380 * DAY);
    alice.renew();
    alice.invite(1);
    set_clock(right);
    alice.renew();
    assert_eq!(alice.agent.invites()[0].expires_at, now() + 14 * DAY);
}

#[test]
fn a_step_back_delays_no_resend_even_if_the_host_loads_for_every_call() {
    let (mut alice, mut bob) = bonded();
    let right = now();
    wait(100 * DAY);
    alice.send(&bob, "lost");
    alice.packets.clear();
    set_clock(right);
    alice.tick();
    wait(5 * SECOND);
    alice.agent = alice.load().unwrap();
    alice.tick();
    assert_eq!(alice.kinds(), [ENVELOPE]);
    talk(&mut alice, &mut bob);
    assert_eq!(bob.texts(), ["lost"]);
}

#[test]
fn hellos_from_a_clock_that_was_ahead_do_not_crowd_out_later_ones() {
    let (mut alice, mut bob) = bonded();
    let right = now();
    wait(100 * DAY);
    alice.go_back_to(&alice.store.clone(), true);
    alice.stay_alone(2 * DAY);
    set_clock(right);
    bob.read_all(&alice.take_packets());
    bob.packets.clear();

    // From here on they are never online together, so Bob always finds several hellos.
    wait(DAY);
    alice.go_back_to(&alice.store.clone(), true);
    alice.send(&bob, "at last");
    for _ in 0..4 {
        alice.stay_alone(10 * MINUTE);
        bob.read_all(&alice.take_packets());
        alice.read_all(&bob.take_packets());
    }
    assert_eq!(bob.texts(), ["at last"]);
}
