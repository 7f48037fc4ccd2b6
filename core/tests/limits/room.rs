//! A full table stops every way into it before anything is spent, and gives back what is let go.

use handfast::grant::{GrantHolder, Narrowing};
use handfast::stream::{Held, Inbound, Outbox, Outgoing, Placement, Position, Room};
use handfast::task::TaskState;
use handfast::*;
use testkit::grants::{self, key, tokens};
use testkit::liar::{Liar, proposal, terms};
use testkit::table::{Table, brief};
use testkit::*;

use crate::delegation::{Requester, granted, standing, text_of};
use crate::kit::*;
use crate::pairing::{ask_to_unblock, having_blocked};

const FULL: ErrorCode = ErrorCode::TABLE_FULL;

#[test]
fn one_full_share_of_the_gate_stops_no_contact_and_no_pairing() {
    let _cap = capped(32);
    let (mut alice, mut bob) = (having_blocked(1024), Person::steady("Bob"));
    bond(&mut alice, &mut bob);
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let grant = granted(&mut alice, GrantHolder::Contact { peer: bob.root() });
    talk(&mut alice, &mut bob);
    alice.does(|agent, _| (0..1024).try_for_each(|it| ask_to_unblock(agent, it).map(drop)));

    let (peers, options) = ([bob.root()], AgreementOptions::default());
    alice.refuses(FULL, |agent, now| agent.propose(now, &peers, &day(1), options));
    let new = proposal(&terms(0, &[alice.root(), liar.root()]), &day(1), 3);
    liar.says(&mut alice, &new);
    alice.packets.clear();

    let (grant, task) = (text_of(&bob.agent, grant), grants::terms());
    bob.does(|agent, now| agent.request_task(now, alice.root(), &grant, &task, &json("1")));
    talk(&mut alice, &mut bob);
    assert_eq!(bob.agent.task(bob.root(), task.id).unwrap().state, TaskState::AwaitingConsent);

    let [mut typist, mut guest] = ["Typist", "Guest"].map(Person::new);
    let code = alice.does(|agent, now| agent.offer_code(now, None));
    typist.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    let invite = alice.does(|agent, now| agent.create_invite(now, InviteOptions::default()));
    guest.does(|agent, now| agent.follow_link(now, &invite.link, Proposal::default()));
    for mut caller in [typist, guest] {
        alice.receive(&caller.packet()).unwrap();
        caller.receive(&alice.packet()).unwrap();
        alice.receive(&caller.packet()).unwrap();
        assert_eq!(alice.agent.pending_items().last().unwrap().peer, Some(caller.root()));
    }
}

#[test]
fn too_many_pairings_leave_no_room_for_a_code() {
    let _cap = capped(16);
    let (mut alice, mut bob) = (Person::steady("Alice"), Person::steady("Bob"));
    alice.fills(256, FULL, |agent, _| {
        agent.follow_link(now(), &bob.invite(1).link, Proposal::default())
    });
    let code = PairingCode::new(1, [0; 4]).unwrap();
    alice.refuses(FULL, |agent, now| agent.offer_code(now, None));
    alice.refuses(FULL, |agent, now| agent.enter_code(now, &code, Proposal::default()));
}

#[test]
fn a_full_outbox_takes_no_move_and_closes_no_thread() {
    let _cap = capped(8);
    let mut table = Table::asking(steady_pair(), brief(4)).joined();
    table.bob.offers(table.id, &day(1));
    table.live(MINUTE);
    let (Table { mut alice, bob, id, .. }, code) = (table, ErrorCode::OUTBOX_FULL);
    alice.fills(1024, code, |agent, _| agent.send(now(), bob.root(), b""));

    alice.refuses(code, |agent, now| agent.open_negotiation(now, bob.root(), brief(4)));
    alice.refuses(code, |agent, now| agent.make_proposal(now, id, &day(2)));
    alice.refuses(code, |agent, now| agent.accept_proposal(now, id, 1));
    alice.refuses(code, |agent, now| agent.close_thread(now, bob.root(), thread_id("a")));
}

#[test]
fn a_stream_gives_back_exactly_the_bytes_that_leave_it() {
    let _cap = capped(64);
    let at = |count| Position { count, link: [0; 8] };
    let mebibyte = || Outgoing { link: [0; 8], content: vec![0; MIB] };

    let mut inbound = Inbound::default();
    for count in (1..=32).chain([32]) {
        inbound.hold(Held { after: at(count), message: mebibyte() }).unwrap();
    }
    inbound.advance([0; 8]).unwrap();
    let places = [MIB, MIB + 1].map(|size| inbound.place(at(33), size));
    assert_eq!(places, [Placement::Hold, Placement::Drop]);

    let mut outbox = Outbox::default();
    (0..16).for_each(|_| outbox.push(mebibyte()));
    outbox.pop().unwrap();
    edge(16 * MIB, ErrorCode::OUTBOX_FULL, |size| {
        outbox.check_room(Room::Ordinary, size - 15 * MIB)
    });
}

#[test]
fn a_host_that_is_always_one_event_behind_never_fills_its_inbox() {
    let _cap = capped(4);
    let (mut alice, mut bob) = steady_pair();
    let mut previous = None;
    for _ in 0..=4096 {
        bob.send(&alice, "");
        alice.agent.receive(now(), &bob.packet()).unwrap();
        let Output { packets, events, .. } = alice.commit_unhandled();
        packets.iter().for_each(|packet| bob.receive(&packet.bytes).unwrap());
        previous
            .replace(events[0].id)
            .into_iter()
            .for_each(|id| alice.agent.mark_handled(id).unwrap());
        bob.forget_output();
    }
    assert!(previous >= Some(4096));
}

#[test]
fn a_grant_makes_room_a_day_after_it_is_over() {
    let _cap = capped(4);
    let (mut alice, mut bob) = steady_pair();
    let holder = GrantHolder::Contact { peer: alice.root() };
    let ids = [(); 64].map(|()| granted(&mut bob, holder));
    bob.does(|agent, now| agent.revoke_grant(now, ids[0]));
    talk(&mut alice, &mut bob);
    for (span, refusals) in [(DAY - HOUR, vec![FULL.name()]), (HOUR, vec![])] {
        wait(span);
        granted(&mut bob, holder);
        talk(&mut alice, &mut bob);
        assert_eq!(alice.refusals(), refusals);
    }
    assert_eq!(code_of(alice.agent.grant(ids[0])), ErrorCode::UNKNOWN_GRANT);
}

#[test]
fn a_refresh_makes_room_for_links_with_limits_of_their_own() {
    let _cap = capped(4);
    let mut bob = Person::steady("Bob");
    let id = granted(&mut bob, GrantHolder::Key { key: key(11).public_key() });
    let admit = |agent: &mut Agent, number: usize| {
        let narrowing = Narrowing { budget: tokens(number as u64), ..Narrowing::default() };
        let link = grants::pass_on(&text_of(agent, id), 11, &narrowing)?;
        let request = grants::proven(now(), number as u32, 12, &link);
        agent.admit_request(now(), &request, "run", "docs/plan")
    };
    bob.fills(256, FULL, admit);
    bob.does(|agent, now| agent.refresh_grant(now, id, &text_of(agent, id)));
    bob.does(|agent, _| admit(agent, 256));
}

#[test]
fn a_standing_permission_goes_at_its_end_and_no_other_with_it() {
    let _cap = capped(4);
    let ((mut alice, bob), mut carol) = (steady_pair(), Person::new("Carol"));
    bond(&mut alice, &mut carol);
    let permissions = [standing(bob.root(), now() + HOUR), standing(carol.root(), now() + DAY)];
    for permission in &permissions {
        alice.does(|agent, now| agent.give_standing_permission(now, permission));
        alice.approve();
    }
    wait(HOUR);
    alice.tick();
    assert_eq!(alice.agent.standing_permissions(), permissions[1..]);
}

#[test]
fn one_contacts_open_tasks_leave_room_for_anothers() {
    let _cap = capped(8);
    let mut bob = Person::steady("Bob");
    let [mut alice, mut carol] = ["Alice", "Carol"].map(|name| Requester::named(name, &mut bob));
    for (requester, count) in [(&mut alice, 64), (&mut carol, 1)] {
        (0..count).for_each(|_| _ = requester.request(&bob).unwrap());
        requester.person.commit();
        talk(&mut requester.person, &mut bob);
    }
    assert_eq!(bob.agent.tasks().iter().filter(|it| it.state == TaskState::Ready).count(), 65);
}
