//! A relay whose clock was wrong, and is now right.

use handfast::relay::*;
use handfast::*;
use testkit::server::*;
use testkit::*;

fn leave(server: &mut Server, sender: &mut Person, owner: &Person, number: u32) {
    server.send(&deposit(sender, as_guest(owner), packet(ENVELOPE, number, 100))).unwrap();
}

#[test]
fn polls_work_at_once_and_the_future_leaves_no_record() {
    for (ahead, restarts) in [(10 * MINUTE, false), (DAY, true), (300 * DAY, false)] {
        let (mut server, real) = (Server::new(), now());
        let (mut alice, mut operator) = (server.owner("Alice"), server.owner("Operator"));
        wait(ahead);
        server.poll(&mut operator, 0);
        wait(2 * MINUTE);
        server.sweep();
        server.poll(&mut operator, 0);
        set_clock(real + SECOND);
        if restarts {
            server.relay = Relay::new(URL, RelayLimits::default()).unwrap();
        }
        let request = poll(&mut alice, 0);
        server.send(&request).unwrap();
        server.refuses(401, ErrorCode::REPLAYED, &request);
        server.sweep();
        let due = server.records.keys().filter(|key| key[0] == 6);
        let latest = due.map(|key| u64::from_be_bytes(key[1..9].try_into().unwrap())).max();
        assert!(latest <= Some((now() + DAY).as_millis()), "{ahead:?}");
        // Nor is anyone shut out when the wrong time comes round.
        set_clock(real + ahead);
        server.poll(&mut alice, 0);
    }
}

#[test]
fn mail_artifacts_and_channels_from_the_future_last_their_usual_time() {
    let (mut server, real) = (Server::new(), now());
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    wait(80 * DAY);
    leave(&mut server, &mut bob, &alice, 1);
    let cursor = server.poll(&mut alice, 0).cursor.unwrap();
    leave(&mut server, &mut bob, &alice, 2);
    server.take_channel(&mut alice);
    server.send(&request(&mut alice, Errand::Upload { sealed: vec![7; 100] })).unwrap();
    server.sweep();
    set_clock(real + HOUR);
    server.sweep();
    assert!(server.records.keys().all(|key| key[0] != 4), "a channel is left");
    leave(&mut server, &mut bob, &alice, 3);
    let all = [1, 2, 3].map(|number| packet(ENVELOPE, number, 100));
    assert_eq!(server.poll(&mut alice, cursor).packets, all);

    wait(31 * DAY);
    server.sweep();
    assert_eq!(server.poll(&mut alice, 0).packets, [[0; 0]; 0]);
    assert!(server.records.keys().all(|key| key[0] != 5), "an artifact is left");
}

#[test]
fn a_clock_that_starts_at_1970_shortens_nothing() {
    let (mut server, real) = (Server::new(), now());
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    leave(&mut server, &mut bob, &alice, 1);
    server.send(&request(&mut alice, Errand::Upload { sealed: vec![7; 100] })).unwrap();
    for time in [Timestamp::from_secs(5), real + HOUR] {
        set_clock(time);
        server.sweep();
    }
    assert_eq!(server.poll(&mut alice, 0).packets.len(), 1);
    assert!(server.records.keys().any(|key| key[0] == 5), "the artifact is gone");
}

#[test]
fn a_pin_from_the_future_gives_way_to_the_leaf_that_outranks_it() {
    let (mut server, real) = (Server::new(), now());
    let mut alice = server.owner("Alice");
    wait(380 * DAY);
    alice.renew();
    server.poll(&mut alice, 0);
    let mut former = alice.copy();
    set_clock(real + MINUTE);
    alice.renew();
    server.poll(&mut alice, 0);
    wait(380 * DAY);
    server.refuses(403, ErrorCode::LEAF_SUPERSEDED, &poll(&mut former, 0));
}
