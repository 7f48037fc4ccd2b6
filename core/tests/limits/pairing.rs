//! Codes, invites, guests and the gate.

use handfast::*;
use testkit::*;

use crate::kit::*;

fn code(number: usize) -> PairingCode {
    PairingCode::new(1, (number as u32).to_be_bytes()).unwrap()
}

#[test]
fn what_is_typed_or_proposed() {
    let _cap = capped(2);
    edge(256, ErrorCode::CODE_FORMAT, |size| {
        format!("{:size$}", code(0).to_string()).parse::<PairingCode>()
    });
    edge(999_999_999, ErrorCode::CODE_FORMAT, |channel| PairingCode::new(channel as u32, [0; 4]));

    let (mut alice, card) = (Person::new("Alice"), Person::new("Bob").agent.card());
    let follow = |agent: &mut Agent, link: &str, scope, note| {
        let proposal = Proposal { scope: text(scope), note: text(note), ..Proposal::default() };
        agent.follow_link(now(), link, proposal)
    };
    let code = ErrorCode::TOO_LARGE;
    alice.edge(16_384, code, |agent, size| follow(agent, &padded(&card, size), 0, 0));
    alice.edge(1024, code, |agent, size| follow(agent, &card, size, 0));
    alice.edge(1024, code, |agent, size| follow(agent, &card, 0, size));

    let (chain, key) = alice.next_leaf("https://relay.example/next");
    let speaking = |mut profiles: Vec<String>| {
        profiles.push("core/1".into());
        let options = Options { profiles, ..Options::default() };
        Agent::new(now(), fresh(), chain.clone(), key.clone(), options)
    };
    edge(16, ErrorCode::INVALID_ARGUMENT, |count| speaking((1..count).map(text).collect()));
    edge(32, ErrorCode::INVALID_ARGUMENT, |size| speaking(vec![text(size)]));
}

#[test]
fn codes_offered_and_pairings_begun() {
    let _cap = capped(16);
    let (mut alice, mut bob) = (Person::steady("Alice"), Person::steady("Bob"));
    alice.fills(256, ErrorCode::TABLE_FULL, |agent, _| agent.offer_code(now(), None));
    alice.fills(256, ErrorCode::TABLE_FULL, |agent, _| {
        agent.follow_link(now(), &bob.invite(1).link, Proposal::default())
    });
}

#[test]
#[ignore = "slow: make limits"]
fn spent_codes() {
    let _cap = capped(8);
    let mut alice = Person::steady("Alice");
    let enter = |number| {
        move |agent: &mut Agent, now| agent.enter_code(now, &code(number), Proposal::default())
    };
    for number in 0..1024 {
        alice.does(enter(number));
        // Any reply with the hello's handle spends the code.
        let reply = [&[2, 3], &alice.packet()[6..22]].concat();
        assert_eq!(code_of(alice.receive(&reply)), ErrorCode::MALFORMED);
    }
    alice.reload();
    assert_past(1024, ErrorCode::TABLE_FULL, &alice.refuses(ErrorCode::TABLE_FULL, enter(1024)));
    wait(DAY);
    alice.does(enter(1024));
}

#[test]
fn invites() {
    let _cap = capped(4);
    let invite = |agent: &mut Agent, lifetime, uses: usize| {
        agent.create_invite(now(), InviteOptions { lifetime: millis(lifetime), uses: uses as u32 })
    };
    let (mut alice, code) = (Person::steady("Alice"), ErrorCode::INVALID_ARGUMENT);
    alice.edge(90 * DAYS, code, |agent, lifetime| invite(agent, lifetime, 1));
    alice.edge(1000, code, |agent, uses| invite(agent, DAYS, uses));
    Person::steady("Bob").fills(1024, ErrorCode::TABLE_FULL, |agent, _| invite(agent, DAYS, 1));
}

fn open_house(guest_budget: Budget) -> Person {
    let policy = Policy { accept_requests: true, guest_budget, ..Policy::default() };
    Person { reloads: false, ..Person::with("Alice", Options { policy, ..Options::default() }) }
}

fn knock(guest: &mut Person, card: &str) -> Vec<u8> {
    // With another note it is a new hello.
    let proposal = Proposal { note: guest.agent.revision().to_string(), ..Proposal::default() };
    guest.does(|agent, now| agent.follow_link(now, card, proposal));
    guest.packet()
}

#[test]
fn guests_at_a_card() {
    let _cap = capped(8);
    let (mut alice, mut guest) = (open_house(Budget::default()), Person::steady("Guest"));
    let card = alice.agent.card();
    let mut admit = |agent: &mut Agent, _| agent.receive(now(), &knock(&mut guest, &card));
    for _ in 0..3 {
        alice.fills(16, ErrorCode::RATE_LIMITED, &mut admit);
        wait(16 * MINUTE);
    }
    alice.does(|agent, _| (0..16).try_for_each(|number| admit(agent, number)));
    wait(MINUTE);
    alice.does(|agent, _| admit(agent, 64));
    assert_eq!(alice.store.values.keys().filter(|key| key.starts_with("pairing/")).count(), 64);
}

#[test]
#[ignore = "slow: make limits"]
fn guests_share_one_inbox() {
    let _cap = capped(16);
    let mut alice = open_house(Budget { burst: 64, refill: SECOND });
    let card = alice.agent.card();
    let finish = |alice: &mut Person| {
        let mut guest = Person::steady("Guest");
        alice.agent.receive(now(), &knock(&mut guest, &card)).unwrap();
        guest.receive(&alice.commit_unhandled().packets.pop().unwrap().bytes).unwrap();
        alice.agent.receive(now(), &guest.packet())
    };
    // Once the places are taken, each guest also closes the question of one whom it displaces.
    for _ in 0..64 + (4096 - 64) / 2 {
        finish(&mut alice).unwrap();
        wait(SECOND);
    }
    assert_past(4096, ErrorCode::INBOX_FULL, &finish(&mut alice).unwrap_err());
    assert_eq!(alice.agent.prepare(), Ok(None));
}

/// The cheapest way to put an item at the gate.
pub fn ask_to_unblock(agent: &mut Agent, number: usize) -> Result<ItemId> {
    agent.unblock(now(), RootId::from_bytes(numbered(number)))
}

pub fn having_blocked(count: usize) -> Person {
    let mut alice = Person::steady("Alice");
    let mut roots = (0..count).map(|number| RootId::from_bytes(numbered(number)));
    alice.does(|agent, now| roots.try_for_each(|root| agent.block(now, root)));
    alice
}

#[test]
fn items_that_wait() {
    let _cap = capped(16);
    having_blocked(1025).fills(1024, ErrorCode::TABLE_FULL, ask_to_unblock);
}

#[test]
fn items_that_are_closed() {
    let _cap = capped(4);
    let mut alice = having_blocked(1);
    let items = [(); 257].map(|()| {
        wait(SECOND);
        let item = alice.does(|agent, _| ask_to_unblock(agent, 0));
        alice.decline();
        item
    });
    alice.refuses(ErrorCode::UNKNOWN_ITEM, |agent, now| agent.decline(now, items[0]));
    alice.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.reissue_prompt(now, items[1]));
}
