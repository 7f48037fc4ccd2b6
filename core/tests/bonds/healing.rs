//! New keys in the background, and recovery from restored backups.

use handfast::*;
use testkit::*;

#[test]
fn handshakes_that_cross_both_finish_and_settle_on_one_epoch() {
    let (mut alice, mut bob) = bonded();
    alice.send_into_silence(&bob, "a");
    bob.send_into_silence(&alice, "b");
    // Or hearing a message would be answered with a probe, whose report calls the handshake off.
    alice.packets.remove(0);
    bob.packets.remove(0);
    for kind in [HELLO, REPLY, FINISH, ENVELOPE] {
        assert!(alice.kinds().contains(&kind) && bob.kinds().contains(&kind), "{kind}");
        let (to_bob, to_alice) = (alice.take_packets(), bob.take_packets());
        assert_eq!([bob.read_all(&to_bob), alice.read_all(&to_alice)], [[], []]);
    }
    talk(&mut alice, &mut bob);
    assert_eq!([bob.texts(), alice.texts()], [["a"], ["b"]]);
    alice.send(&bob, "c");
    bob.send(&alice, "d");
    assert_eq!([alice.kinds(), bob.kinds()], [[ENVELOPE]; 2]);
    talk(&mut alice, &mut bob);
    assert_eq!([bob.texts(), alice.texts()], [["c"], ["d"]]);
}

#[test]
fn a_replayed_hello_cancels_nothing() {
    let (mut alice, mut bob) = bonded();
    alice.send_into_silence(&bob, "first");
    let hello = alice.packets[1].bytes.clone();
    talk(&mut alice, &mut bob);
    bob.rejects(ErrorCode::REPLAYED, &hello);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_gap_wider_than_the_ratchet_may_skip_heals() {
    let (mut alice, mut bob) = bonded();
    let backup = alice.store.clone();
    (alice.reloads, bob.reloads) = (false, false);
    for _ in 0..3 {
        bob.send_numbers(&alice, 0..700);
        alice.read_all(&bob.take_packets());
        live(&mut [&mut alice, &mut bob], SECOND);
    }
    alice.go_back_to(&backup, false);
    bob.send(&alice, "far ahead");
    alice.rejects(ErrorCode::TOO_FAR_AHEAD, &bob.packet());
    settle(&mut alice, &mut bob);
    assert_eq!(alice.texts(), ["far ahead"]);
    assert_eq!(alice.events, [Event::Gap { peer: bob.root(), count: 2100 }]);
}

#[test]
fn two_who_are_never_online_together_get_all_their_mail_for_a_year() {
    let (alice, bob) = bonded();
    let (mut here, mut away) = (alice, bob);
    let mut random = fastrand::Rng::with_seed(4);
    let (end, mut sent, mut renewals) = (now() + 365 * DAY, 0, 0);
    while now() < end + 60 * DAY {
        for _ in 0..2 {
            here.read_all(&away.take_packets());
            if now() < end && random.u8(..8) == 0 {
                here.renew();
                renewals += 1;
            }
            here.send_numbers(&away, sent..sent + u32::from(now() < end));
            here.stay_alone(SECOND * random.u32(1..900));
            std::mem::swap(&mut here, &mut away);
        }
        sent += u32::from(now() < end);
        wait(HOUR * random.u32(1..240));
    }
    assert!(sent > 50 && renewals > 8, "{sent} messages, {renewals} renewals");
    for mut person in [here, away] {
        assert_eq!((person.texts(), person.receipts().len()), (words(0..sent), sent as usize));
    }
}

#[test]
fn two_who_are_never_online_together_fall_quiet_with_nothing_to_say() {
    let (mut here, mut away) = bonded();
    here.does(Agent::open_mailbox);
    here.renew();
    for _ in 0..8 {
        here.read_all(&away.take_packets());
        here.stay_alone(HOUR);
        (here, away) = (away, here);
    }
    assert_eq!([here.packets, away.packets], [[], []]);
}

/// Alice is saved, 20 messages pass each way, she is restored, and 30 more pass each way.
fn restore_after_twenty(is_announced: bool) {
    let (mut alice, mut bob) = bonded();
    let (a, b, backup) = (alice.root(), bob.root(), alice.store.clone());
    alice.send_numbers(&bob, 0..20);
    bob.send_numbers(&alice, 0..20);
    live(&mut [&mut alice, &mut bob], SECOND);
    assert_eq!([alice.receipts().len(), bob.receipts().len()], [20, 20]);
    bob.forget_output();

    alice.go_back_to(&backup, is_announced);
    let ids = [alice.send_numbers(&bob, 20..50), bob.send_numbers(&alice, 20..50)];
    let mut texts = [Vec::new(), Vec::new()];
    let mut receipts = [Vec::new(), Vec::new()];
    // A few round trips, and no wait longer than the three probes that start a handshake.
    for _ in 0..24 {
        live(&mut [&mut alice, &mut bob], 5 * SECOND);
        for (side, sender, receiver) in
            [(0, alice.receipts(), bob.texts()), (1, bob.receipts(), alice.texts())]
        {
            receipts[side].extend(sender);
            texts[side].extend(receiver);
            assert!(receipts[side].len() <= texts[side].len(), "a receipt came first");
        }
    }
    assert_eq!((texts, receipts), ([words(20..50), words(20..50)], ids));
    assert_eq!(bob.events, [Event::Forked { peer: a, here: false }]);
    let mut expected =
        vec![Event::Forked { peer: b, here: true }, Event::Gap { peer: b, count: 20 }];
    expected.splice(..0, is_announced.then_some(Event::Restored));
    assert_eq!(alice.events, expected);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn a_restore_that_nobody_announces_is_reported_and_heals() {
    restore_after_twenty(false);
}

#[test]
fn an_announced_restore_is_reported_and_heals() {
    restore_after_twenty(true);
}

#[test]
fn what_was_sent_before_a_fork_was_found_is_dropped_in_one_go() {
    let (mut alice, mut bob) = bonded();
    let backup = alice.store.clone();
    alice.send(&bob, "forgotten");
    live(&mut [&mut alice, &mut bob], SECOND);
    alice.go_back_to(&backup, false);
    bob.forget_output();
    alice.send_numbers(&bob, 0..30);
    live(&mut [&mut alice, &mut bob], 15 * SECOND);
    assert_eq!(bob.texts(), words(0..30));
}

#[test]
fn an_announced_restore_drops_epochs_codes_invites_and_prompts() {
    let (mut alice, mut bob) = bonded();
    let (mut carol, mut dave) = (Person::new("Carol"), Person::new("Dave"));
    meet(&mut alice, &mut carol, Proposal::default());
    let (prompt, invite) = (alice.prompt(), alice.invite(1));
    let code = alice.does(|agent, now| agent.offer_code(now, None));
    bob.send(&alice, "perhaps read before");

    alice.go_back_to(&alice.store.clone(), true);
    carol.receive(&alice.packets.remove(0).bytes).unwrap();
    assert_eq!((alice.kinds(), carol.agent.pending_items()), (vec![HELLO], vec![]));
    alice.rejects(ErrorCode::UNKNOWN_EPOCH, &bob.packet());
    alice.rejects(ErrorCode::NOT_ADMITTED, &dave.knock(&invite.link));
    dave.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    alice.rejects(ErrorCode::CODE_EXPIRED, &dave.packet());
    alice.refuses(ErrorCode::ITEM_CLOSED, |agent, now| {
        agent.approve(now, prompt.item, Proof::code(prompt.code.unwrap()))
    });
    settle(&mut alice, &mut bob);
    assert_eq!(alice.texts(), ["perhaps read before"]);
}

#[test]
fn both_see_one_safety_number_and_someone_between_them_changes_it() {
    let [alice, bob, mallory] = ["Alice", "Bob", "Mallory"].map(|name| Person::new(name).root());
    let number = safety_number(alice, bob);
    assert_eq!(number, safety_number(bob, alice));
    let is_group = |group: &str| group.len() == 5 && group.bytes().all(|c| c.is_ascii_digit());
    assert_eq!(number.split(' ').map(is_group).collect::<Vec<_>>(), [true; 12]);
    assert_ne!(safety_number(alice, mallory), safety_number(bob, mallory));
    assert_ne!(safety_number(alice, mallory), number);
}
