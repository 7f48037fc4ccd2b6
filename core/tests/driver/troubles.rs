use handfast::*;
use testkit::*;

use super::*;

#[test]
fn a_proxys_error_is_shown_once_with_its_status_and_retried() {
    let (mut net, _, bob) = connected(0);
    net.when(|_, request| is_deposit(request), || Fate::Status(502, None));
    net[ALICE].send(bob, "through");
    net.run(3 * SECOND);
    let [trouble] = &net[ALICE].troubles[..] else { panic!("{:?}", net[ALICE].troubles) };
    assert_eq!((trouble.error, trouble.status), (ErrorCode::RELAY_FAILED, Some(502)));
    assert!(
        trouble.message.as_str().contains("status 502")
            && !trouble.message.as_str().contains("html")
    );
    net.clear();
    net.run(SECOND);
    assert_eq!(net[BOB].texts(), ["through"]);
}

#[test]
fn the_reason_for_a_failed_connection_is_safe_to_print() {
    let (mut net, ..) = connected(0);
    let alice = &mut net[ALICE];
    alice.driver.catch_up();
    alice.turn();
    let id = alice.log.last().unwrap().id;
    alice.driver.fail(now(), id, "only valid for \x1b[2J\n");
    alice.turn();
    assert!(alice.troubles[0].message.as_str().contains(r"only valid for \u001b[2J\n;"));
}

#[test]
fn retry_after_is_honoured_in_both_its_forms() {
    let forms: [fn() -> Fate; 2] = [
        || Fate::Status(503, Some("120")),
        || Fate::Status(429, Some("Fri, 15 Jan 2027 08:02:02 GMT")),
    ];
    for fate in forms {
        set_clock(START);
        let (mut net, _, bob) = connected(0);
        net.when(|_, request| is_deposit(request), fate);
        net[ALICE].send(bob, "later");
        net.settle();
        net.clear();
        net.run(119 * SECOND);
        assert_eq!(net[ALICE].requests_to("/packets"), 1);
        net.run(SECOND);
        assert_eq!(net[BOB].texts(), ["later"]);
    }
}

#[test]
fn a_proxy_that_takes_only_small_bodies_gets_smaller_ones() {
    let (mut net, _, bob) = connected(0);
    net.when(|_, request| request.http.body.len() > 8000, || Fate::Status(413, None));
    numbers(300).iter().for_each(|text| net[ALICE].send(bob, text));
    net.settle();
    assert_eq!(net[BOB].texts(), numbers(300));
}

#[test]
fn one_slow_relay_holds_up_no_other() {
    let (mut net, _, bob) = connected(1);
    let carol = net.add("Carol", 0);
    net.bond(ALICE, carol);
    net.when(|_, request| request.http.url.starts_with(OTHER_RELAY), || Fate::Delay);
    for peer in [bob, net[carol].root()] {
        net[ALICE].send(peer, "hello");
    }
    net.settle();
    assert_eq!(net[carol].texts(), ["hello"]);

    net.when(|client, request| client == ALICE && !is_deposit(request), || Fate::Delay);
    net[ALICE].restart();
    net[ALICE].send(bob, "with my own relay stalled");
    net.run(2 * SECOND);
    assert_eq!(net[BOB].texts(), ["hello", "with my own relay stalled"]);
}

#[test]
fn a_failed_poll_is_never_an_empty_mailbox() {
    let (mut net, ..) = connected(0);
    assert_eq!(net[ALICE].driver.has_caught_up(now()), Ok(true));
    for (fate, code) in [
        ((|| Fate::Fail) as fn() -> Fate, ErrorCode::RELAY_UNREACHABLE),
        (|| Fate::Status(200, None), ErrorCode::RELAY_FAILED),
        (|| Fate::Status(302, None), ErrorCode::RELAY_FAILED),
    ] {
        net.when(|_, _| true, fate);
        net[ALICE].driver.catch_up();
        let ticket = net[ALICE].driver.ask_for_code();
        net[ALICE].turn();
        net.run(SECOND);
        assert_eq!(net[ALICE].driver.has_caught_up(now()), Ok(false));
        net.run(5 * SECOND);
        assert_eq!(code_of(net[ALICE].driver.has_caught_up(now())), code);
        assert_eq!(code_of(net[ALICE].driver.take_code(now(), ticket)), code);
    }
}

#[test]
fn a_wrong_clock_reaches_its_mailbox_and_is_told_by_how_much() {
    for (skew, words) in [(90_000, "90 seconds ahead of"), (-90_000, "90 seconds behind")] {
        let (mut net, alice, _) = connected(0);
        wait(HOUR);
        net[ALICE].skew = skew;
        net.run(MINUTE);
        net[BOB].send(alice, "in time");
        net.settle();
        assert_eq!(net[ALICE].texts(), ["in time"]);
        let told = net[ALICE].troubles.iter().find(|it| it.error == ErrorCode::CLOCK_SKEW).unwrap();
        assert!(told.message.as_str().contains(words), "{}", told.message.as_str());

        assert_eq!(code_of(net[ALICE].driver.check_clock(now())), ErrorCode::CLOCK_SKEW);

        net[ALICE].skew = 0;
        net.run(MINUTE);
        assert_eq!(net[ALICE].driver.check_clock(now()), Ok(true));
        assert_eq!(net[ALICE].driver.has_caught_up(now()), Ok(true));
    }
}

#[test]
fn a_peers_relay_can_give_neither_packets_nor_a_cursor() {
    let (mut net, _, bob) = connected(1);
    net[ALICE].send(bob, "hello");
    net[ALICE].turn();
    let (id, revision) = (net[ALICE].log.last().unwrap().id, net[ALICE].store.revision);
    let answer = [&[1, 0, 0, 0, 1, 0, 0, 0, 2, 1, 6, 1][..], &[0xff; 8], &[0, 0]].concat();
    assert!(relay::read_relay_answer(200, &answer).is_ok());
    net[ALICE].driver.respond(now(), id, 200, &answer, None, None);
    net[ALICE].turn();
    assert_eq!(net[ALICE].troubles[0].error, ErrorCode::RELAY_FAILED);
    assert_eq!(net[ALICE].store.revision, revision);
}

#[test]
fn a_relay_of_version_1_is_named_and_the_mail_arrives_once_it_is_upgraded() {
    let (mut net, _, bob) = connected(1);
    net.when(|_, request| is_deposit(request), || Fate::Refuse(ErrorCode::UNSUPPORTED_VERSION));
    net[ALICE].send(bob, "waits");
    net.run(MINUTE);
    let trouble = &net[ALICE].troubles[0];
    assert_eq!(
        (trouble.relay.as_str(), trouble.error),
        (OTHER_RELAY, ErrorCode::UNSUPPORTED_VERSION)
    );
    assert!(trouble.message.as_str().contains("ask its operator to upgrade"));
    net.clear();
    net.run(5 * MINUTE);
    assert_eq!(net[BOB].texts(), ["waits"]);
}

#[test]
fn a_guest_of_version_1_is_carried_by_the_relay_and_reported_once() {
    let (mut net, ..) = connected(0);
    let url = net[ALICE].agent.chain().address().to_string();
    for filler in [0, 1] {
        let body = [&[1, HELLO][..], &[filler; 1532]].concat();
        let hello =
            grant::HttpRequest { method: "POST".into(), url: url.clone(), body, headers: vec![] };
        net.relays[0].send(&hello).unwrap();
        net.run(MINUTE);
    }
    let [trouble] = &net[ALICE].troubles[..] else { panic!("{:?}", net[ALICE].troubles) };
    assert_eq!(trouble.error, ErrorCode::UNSUPPORTED_VERSION);
}
