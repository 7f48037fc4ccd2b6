//! Pairing by a spoken code.

use handfast::relay::RelayLimits;
use handfast::{BondState, Budget, Destination, ErrorCode, Proposal};
use testkit::server::{Server, URL, deposit, hello, packet, run};
use testkit::{MINUTE, Person, SECOND, wait};

const HELLO: u8 = 1;
const REPLY: u8 = 3;
const FINISH: u8 = 4;

#[test]
fn people_on_two_relays_bond_by_code_and_by_link() {
    let (mut one, mut two) = (Server::new(), Server::at("https://b.example/x", Default::default()));
    let (mut alice, mut bob, mut carol) =
        (one.owner("Alice"), two.owner("Bob"), two.owner("Carol"));
    let channel = one.take_channel(&mut alice);
    let code = alice.does(|agent, now| agent.offer_code(now, Some(channel)));
    bob.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    let link = alice.does(|agent, now| agent.create_invite(now, Default::default())).link;
    carol.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
    run(&mut [&mut one, &mut two], &mut [&mut alice, &mut bob, &mut carol]);
    // No request waits here, so the repeated hello fetches the reply.
    wait(SECOND * 5);
    bob.tick();
    run(&mut [&mut one, &mut two], &mut [&mut alice, &mut bob]);
    for other in [&bob, &carol] {
        assert_eq!(other.state_with(&alice), Ok(BondState::Active));
    }
}

#[test]
fn a_channel_carries_one_hello_and_only_its_makers_reply() {
    let mut server = Server::new();
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    let channel = server.take_channel(&mut alice);
    let reply = |from: &mut Person, kind| {
        deposit(from, Destination::CodeUser { channel }, packet(kind, 1, 64))
    };
    server.refuses(404, ErrorCode::CHANNEL_CLOSED, &reply(&mut bob, REPLY));
    server.refuses(400, ErrorCode::MALFORMED, &reply(&mut alice, FINISH));
    let mut call = |kind, number| {
        let bytes =
            if kind == HELLO { hello(channel, number) } else { packet(kind, number.into(), 64) };
        deposit(&mut bob, Destination::CodeMaker { channel }, bytes)
    };
    server.refuses(400, ErrorCode::MALFORMED, &call(6, 1));
    server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(FINISH, 1));
    assert!(server.send(&call(HELLO, 1)).unwrap().packets.is_empty());
    let waiting = server.wait.unwrap();
    server.refuses(409, ErrorCode::CODE_SPENT, &call(HELLO, 2));

    assert_eq!(server.resume(&waiting), None);
    server.send(&reply(&mut alice, REPLY)).unwrap();
    assert_eq!(server.resume(&waiting).unwrap().unwrap().packets, [packet(REPLY, 1, 64)]);
    (1..16).for_each(|number| drop(server.send(&call(FINISH, number)).unwrap()));
    server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(FINISH, 16));
    assert_eq!(server.poll(&mut alice, 0).packets.len(), 16);
}

#[test]
fn a_channel_expires_and_a_search_for_one_is_slow() {
    let visit_budget = Budget { burst: 2, refill: MINUTE };
    let mut server = Server::at(URL, RelayLimits { visit_budget, ..Default::default() });
    let mut alice = server.owner("Alice");
    let channel = server.take_channel(&mut alice);
    let mut call =
        |channel| deposit(&mut alice, Destination::CodeMaker { channel }, hello(channel, 1));
    server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(channel + 1));
    server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(channel + 2));
    server.refuses(429, ErrorCode::RATE_LIMITED, &call(channel));
    wait(MINUTE * 15);
    server.send(&call(channel)).unwrap();
    wait(MINUTE);
    server.refuses(404, ErrorCode::CHANNEL_CLOSED, &call(channel));
}
