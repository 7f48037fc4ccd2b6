use handfast::*;
use testkit::*;

use super::*;

#[test]
fn calls_made_together_share_a_commit_and_a_request() {
    let (mut net, _, bob) = connected(0);
    let revision = net[ALICE].store.revision;
    numbers(200).iter().for_each(|text| net[ALICE].send(bob, text));
    net[ALICE].turn();
    assert_eq!(net[ALICE].store.revision, revision + 1);
    assert_eq!((net[ALICE].sent.len(), net[ALICE].requests_to("/packets")), (200, 1));
    net.settle();
    assert_eq!(net[BOB].texts(), numbers(200));
}

#[test]
fn an_idle_client_makes_only_its_long_polls_and_writes_nothing() {
    let (mut net, ..) = connected(0);
    let revision = net[ALICE].store.revision;
    net.run(HOUR);
    assert_eq!((net[ALICE].log.len(), net[ALICE].requests_to("/poll")), (144, 144));
    assert_eq!(net[ALICE].store.revision, revision);
}

#[test]
fn a_full_outbox_makes_sends_wait_in_their_order() {
    let (mut net, _, bob) = connected(0);
    net[BOB].is_running = false;
    numbers(1500).iter().for_each(|text| net[ALICE].send(bob, text));
    net.settle();
    assert_eq!(net[ALICE].sent.len(), 1024);
    net[BOB].restart();
    net.settle();
    assert!(net[ALICE].sent.len() == 1500 && net[ALICE].sent.iter().all(Result::is_ok));
    assert_eq!(net[BOB].texts(), numbers(1500));
}

#[test]
fn a_refused_send_does_not_hold_up_the_next() {
    let (mut net, _, bob) = connected(0);
    let (id, thread) = (Some(message_id("one")), None);
    for body in ["first", "another"] {
        net[ALICE].driver.send(bob, body.as_bytes(), SendOptions { id, thread }).unwrap();
    }
    net[ALICE].send(bob, "last");
    net.settle();
    assert_eq!(code_of(net[ALICE].sent.remove(1)), ErrorCode::ID_REUSED);
    assert_eq!(net[BOB].texts(), ["first", "last"]);
}

#[test]
fn an_application_that_answers_a_flood_never_waits_for_a_timer() {
    let (mut net, alice, bob) = connected(0);
    let (start, count) = (now(), 7000);
    numbers(count).iter().for_each(|text| net[ALICE].send(bob, text));
    net.settle();
    let (mut answered, mut echoes) = (0, Vec::new());
    while echoes.len() < count {
        // It reads on only once its last replies are stored, as a loop that awaits each does.
        for _ in 0..if net[BOB].sent.len() == answered { 100 } else { 0 } {
            if let Some(Event::Message { body, .. }) = net[BOB].take_next() {
                net[BOB].send(alice, body.as_bytes());
                answered += 1;
            }
        }
        net.run(SECOND / 50);
        echoes.extend(net[ALICE].texts());
        assert!(now().since(start) < 4 * SECOND, "stalled at {answered}");
    }
    assert_eq!(echoes, numbers(count));
}

#[test]
fn a_message_that_was_not_marked_comes_again_under_its_id() {
    let (mut net, _, bob) = connected(0);
    ["handled", "being handled"].iter().for_each(|text| net[ALICE].send(bob, text));
    net.settle();
    net[BOB].take_next().unwrap();
    let unmarked = net[BOB].driver.next_notice().unwrap();
    net.settle();
    net[BOB].restart();
    assert_eq!(net[BOB].driver.next_notice(), Some(unmarked));
    assert_eq!(net[BOB].driver.next_notice(), None);
}

#[test]
fn a_lost_race_for_the_store_neither_drops_nor_doubles() {
    let (mut net, alice, bob) = connected(0);
    net[BOB].send(alice, "read before the race");
    net.settle();
    let client = &mut net[ALICE];
    client.send(bob, "once");
    let lost = client.driver.prepare(now(), &mut client.agent).unwrap().unwrap();
    let refusal = client.driver.prepare(now(), &mut client.agent);
    assert_eq!(code_of(refusal), ErrorCode::INVALID_ARGUMENT);
    let mut rival = client.load();
    rival.create_invite(now(), Default::default()).unwrap();
    drop(rival.commit(|batch| client.store.write(batch)).unwrap());
    assert_eq!(code_of(client.store.write(&lost)), ErrorCode::STORE_CONFLICT);

    net.settle();
    assert_eq!(net[BOB].texts(), ["once"]);
    assert_eq!(net[ALICE].texts(), ["read before the race"]);
}

#[test]
fn what_could_not_leave_goes_with_the_next_process_and_only_then() {
    let (mut net, _, bob) = connected(0);
    net[BOB].is_running = false;
    net.when(|_, _| true, || Fate::Fail);
    net[ALICE].send(bob, "queued");
    net[ALICE].driver.finish();
    net.run(6 * SECOND);
    let finished = net[ALICE].driver.has_finished(now(), &net[ALICE].agent);
    assert_eq!(code_of(finished), ErrorCode::RELAY_UNREACHABLE);

    net.clear();
    for deposits in [1, 0] {
        net[ALICE].log.clear();
        net[ALICE].restart();
        net[ALICE].driver.finish();
        net.run(SECOND);
        assert_eq!(net[ALICE].driver.has_finished(now(), &net[ALICE].agent), Ok(true));
        assert_eq!(net[ALICE].requests_to("/packets"), deposits);
    }
    net[ALICE].is_running = false;
    net[BOB].restart();
    net.settle();
    assert_eq!(net[BOB].texts(), ["queued"]);
}

#[test]
fn crashes_and_a_bad_network_lose_double_and_reorder_nothing() {
    for seed in 0..seeds(8) {
        let (mut net, _, bob) = connected(seed as usize % 2);
        let (mut random, mut weather) =
            (fastrand::Rng::with_seed(seed), fastrand::Rng::with_seed(!seed));
        net.fate = Box::new(move |_, _| match weather.u8(..12) {
            0 => Fate::Fail,
            1 => Fate::LoseAnswer,
            2 => Fate::Status(502, None),
            _ => Fate::Carry,
        });
        let mut read = Vec::new();
        for text in numbers(60) {
            net[ALICE].send(bob, text);
            net[ALICE].turn();
            if random.u8(..4) == 0 {
                net[random.usize(..2)].restart();
            }
            net.run(SECOND * random.u32(..3) / 20);
            read.extend(net[BOB].texts());
            net[BOB].turn();
        }
        net.run(MINUTE);
        read.extend(net[BOB].texts());
        assert_eq!(read, numbers(60), "seed {seed}");
    }
}

#[test]
fn a_renewal_is_due_once_a_day_and_the_mailbox_follows_it() {
    let (mut net, alice, _) = connected(0);
    set_clock(Timestamp::from_secs(net[ALICE].agent.chain().not_after().as_secs() - 31 * 86_400));
    net.run(MINUTE);
    assert_eq!(net[ALICE].renewals_due, 0);
    wait(DAY);
    net.run(HOUR);
    assert_eq!(net[ALICE].renewals_due, 1);

    let (old, key): (_, SigningKey) = (net[ALICE].agent.chain(), fresh());
    let chain = net[ALICE].wallet.issue(now(), key.public_key(), old.address(), Some(old.clone()));
    net[ALICE].call(|agent, now| agent.renew(now, chain?, key)).unwrap();
    net.settle();
    net[BOB].send(alice, "to the new leaf");
    net.settle();
    assert_eq!(net[ALICE].texts(), ["to the new leaf"]);
    wait(2 * DAY);
    net.run(MINUTE);
    assert_eq!(net[ALICE].renewals_due, 1);
}
