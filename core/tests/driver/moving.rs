//! Changing host, over real relays.

use handfast::relay::Relay;
use handfast::*;
use testkit::server::URL;
use testkit::*;

use super::*;

const THIRD_RELAY: &str = "https://third.example";

fn assert_mail_flows(net: &mut Network) {
    for (from, to) in [(ALICE, BOB), (BOB, ALICE)] {
        let peer = net[to].root();
        net[from].send(peer, "after the move");
        net.run(SECOND);
        assert_eq!(net[to].texts(), ["after the move"]);
    }
}

#[test]
fn both_change_host_at_once_to_the_same_or_new_addresses() {
    for relays in [[URL, URL], [URL, OTHER_RELAY], [OTHER_RELAY, THIRD_RELAY]] {
        let (mut net, ..) = connected(0);
        net.relays.push(Server::at(THIRD_RELAY, RelayLimits::default()));
        net[ALICE].move_to(relays[0]);
        net[BOB].move_to(relays[1]);
        net.run(2 * MINUTE);
        assert_mail_flows(&mut net);
    }
}

#[test]
fn the_mailbox_that_was_left_is_read_for_a_month_and_its_relay_may_be_gone() {
    let (mut net, ..) = connected(1);
    net.when(|_, request| request.http.url.starts_with(URL), || Fate::Fail);
    net[ALICE].move_to(OTHER_RELAY);
    net.run(MINUTE);
    assert_mail_flows(&mut net);
    assert_eq!(net[ALICE].troubles, []);
    for (days, is_read) in [(29, true), (2, false)] {
        wait(days * DAY);
        net[ALICE].log.clear();
        net.run(MINUTE);
        assert_eq!(net[ALICE].requests_to(URL) > 0, is_read);
    }
}

#[test]
fn a_recovery_takes_the_mailbox_from_the_thief() {
    let (mut net, ..) = connected(0);
    let thief = net.add("Thief", 0);
    (net[thief].store, net[thief].store_key) =
        (net[ALICE].store.clone(), net[ALICE].store_key.clone());
    let alice = &mut net[ALICE];
    let (old, key, store_key): (_, SigningKey, StoreKey) = (alice.agent.chain(), fresh(), fresh());
    let chain = alice.wallet.issue(now(), key.public_key(), old.address(), Some(old.clone()));
    let old_key = std::mem::replace(&mut alice.store_key, store_key.clone());
    let records = std::mem::take(&mut alice.store).records();
    let safe = Agent::recover(now(), fresh(), old_key, records, chain.unwrap(), key, store_key);
    let _sent_again_later = safe.unwrap().commit(|batch| alice.store.write(batch)).unwrap();
    alice.restart();
    net.run(MINUTE);

    net[thief].restart();
    net.run(SECOND);
    assert_eq!(net[thief].troubles[0].error, ErrorCode::LEAF_SUPERSEDED);
    assert_mail_flows(&mut net);
    assert_eq!(net[thief].texts(), [""; 0]);
}

#[test]
fn a_leaf_from_a_wrong_clock_falls_due_once_the_clock_is_right() {
    let (mut net, ..) = connected(0);
    let renew = |client: &mut clients::Client| {
        let (old, key): (_, SigningKey) = (client.agent.chain(), fresh());
        let chain =
            client.wallet.issue(client.now(), key.public_key(), old.address(), Some(old.clone()));
        client.call(|agent, now| agent.renew(now, chain.unwrap(), key)).unwrap();
    };
    net[ALICE].skew = (380 * DAY).as_millis() as i64;
    renew(&mut net[ALICE]);
    net.run(MINUTE);
    assert_eq!(net[ALICE].renewals_due, 0);
    net[ALICE].skew = 0;
    net.run(MINUTE);
    assert_eq!(net[ALICE].renewals_due, 1);
    renew(&mut net[ALICE]);
    net.run(MINUTE);
    assert_mail_flows(&mut net);
}

/// Everyone shares one relay and one network address, which is the worst case for quotas. Gives
/// the seconds until all are reached.
fn seconds_to_reach(contacts: usize, limits: RelayLimits) -> u64 {
    let lavish = Budget { burst: 1 << 20, refill: SECOND };
    let while_pairing = RelayLimits {
        guest_budget: lavish,
        opening_budget: lavish,
        visit_budget: lavish,
        ..RelayLimits::default()
    };
    let relays = [URL, OTHER_RELAY].map(|url| Server::at(url, while_pairing.clone()));
    let mut net = Network::new(relays.into());
    net.add("Alice", 0);
    let policy = Policy { guest_budget: lavish, ..Policy::default() };
    net[ALICE].call(|agent, now| agent.set_policy(now, policy)).unwrap();
    for _ in 0..contacts {
        let contact = net.add("Contact", 0);
        let link = net[ALICE]
            .call(|agent, now| agent.create_invite(now, Default::default()))
            .unwrap()
            .link;
        net[contact].call(|agent, now| agent.join(now, &link, None, Proposal::default())).unwrap();
        net.run(SECOND / 50);
    }
    net.run(SECOND);
    for server in &mut net.relays {
        server.relay = Relay::new(server.url, limits.clone()).unwrap();
    }
    let reached =
        |net: &Network| net[ALICE].agent.contacts().iter().filter(|it| it.reached).count();
    assert_eq!(reached(&net), contacts);

    net[ALICE].move_to(OTHER_RELAY);
    assert_eq!(reached(&net), 0);
    let seconds = (1..=600).find(|_| {
        net.run(SECOND);
        reached(&net) == contacts
    });
    seconds.expect("some are not reached in ten minutes")
}

#[test]
fn a_move_needs_nothing_of_the_guests_quotas() {
    let one_a_day = Budget { burst: 1, refill: DAY };
    let limits =
        RelayLimits { guest_budget: one_a_day, visit_budget: one_a_day, ..RelayLimits::default() };
    seconds_to_reach(8, limits);
}

#[test]
#[ignore = "slow: make moves"]
fn a_move_reaches_a_thousand_contacts_in_ten_minutes() {
    println!("reached in {} s", seconds_to_reach(1000, RelayLimits::default()));
}

#[test]
fn a_file_that_was_sent_under_a_fast_clock_lasts_the_usual_time() {
    let (mut net, _, bob) = connected(0);
    net[ALICE].skew = (200 * DAY).as_millis() as i64;
    net[ALICE].send_file(bob, "notes.txt", b"hello");
    net[ALICE].skew = 0;
    net[ALICE].turn();
    assert_eq!(net[ALICE].agent.files()[0].expires_at, now() + 30 * DAY);
}

#[test]
fn a_day_of_silence_is_a_warning_in_words() {
    let (mut net, _, bob) = connected(0);
    net[BOB].is_running = false;
    net[ALICE].send(bob, "anyone there?");
    net.run(DAY + HOUR);
    let alice = &net[ALICE];
    let warnings = Vec::from_iter(alice.events.iter().filter_map(|it| alice.agent.warning(it)));
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].message.starts_with(&format!("{bob} has not answered since ")));
}

/// Gives the new host's key, and the handover.
fn leave(
    net: &Network,
    luggage: &[driver::Luggage],
    leave_files: bool,
) -> Result<(SigningKey, Vec<u8>)> {
    wait(SECOND);
    let (alice, key): (_, SigningKey) = (&net[ALICE], fresh());
    let old = alice.agent.chain();
    let chain = alice.wallet.issue(now(), key.public_key(), old.address(), Some(old.clone()))?;
    let (request, luggage) = (handover_request(&chain, &key)?, luggage.to_vec());
    let (store_key, records) = (alice.store_key.clone(), alice.store.records());
    driver::hand_over_store(now(), fresh(), store_key, records, &request, luggage, leave_files)
        .map(|departure| (key, departure.handover))
}

#[test]
fn a_handover_carries_luggage_for_the_new_host_alone() {
    let (mut net, _, bob) = connected(0);
    let file = net[ALICE].send_file(bob, "menu", &vec![7; 1 << 20]);
    let carried = net[ALICE].agent.parts_to_carry().into_iter().map(|it| (it.file, it.number));
    assert_eq!(Vec::from_iter(carried), [(file, 0), (file, 1)]);
    let luggage = [driver::Luggage { key: "notes".into(), value: b"kept beside".into() }];
    let (key, handover) = leave(&net, &luggage, false).unwrap();
    assert!(driver::handover_luggage(key, &handover).unwrap() == luggage);
    assert_eq!(code_of(driver::handover_luggage(fresh(), &handover)), ErrorCode::BOOK_FORMAT);
}

#[test]
#[ignore = "slow: make moves"]
fn a_handover_has_room_for_500_mb_of_files() {
    let (mut net, _, bob) = connected(0);
    for (size, refusal) in [(500_000_000, None), (1, Some(ErrorCode::TOO_LARGE))] {
        net[ALICE].send_file(bob, "film", &vec![0; size]);
        assert_eq!(leave(&net, &[], false).err().map(|it| it.code()), refusal);
    }
    assert!(leave(&net, &[], true).is_ok());
}
