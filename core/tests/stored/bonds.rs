//! Pairings, contacts and mail.

use handfast::*;
use testkit::*;

use super::fixture::{carry_on, newcomer, wallet};

pub fn both_approve(one: &mut Person, other: &mut Person) {
    talk(one, other);
    one.approve();
    other.approve();
    talk(one, other);
}

#[track_caller]
pub fn check_mail_flows(one: &mut Person, other: &mut Person) {
    one.send(other, "there");
    other.send(one, "back");
    talk(one, other);
    assert_eq!([other.texts().pop().unwrap(), one.texts().pop().unwrap()], ["there", "back"]);
}

#[test]
fn a_pairing_that_waited_for_the_root_bonds() {
    carry_on(|fixture, [mut alice, _, mut carol]| {
        let mut waiting = alice.agent.pending_items().into_iter();
        let item = waiting.find(|it| it.topic == Topic::Pairing).unwrap().item;
        let signature =
            alice.wallet.sign(now(), &fixture.note::<String>("Alice's request")).unwrap();
        alice.does(|agent, now| agent.approve(now, item, Proof::Root { signature }));
        live(&mut [&mut alice, &mut carol], MINUTE);
        check_mail_flows(&mut alice, &mut carol);
    });
}

#[test]
fn a_pairing_whose_reply_was_lost_bonds_or_is_ended_by_the_upgrade() {
    carry_on(|_, [_, mut bob, mut carol]| {
        live(&mut [&mut bob, &mut carol], MINUTE);
        let ended = Event::PairingFailed { peer: None, reason: PairingFailure::Cancelled };
        if bob.events.contains(&ended) || carol.events.contains(&ended) {
            meet(&mut bob, &mut carol, Proposal::default());
        }
        both_approve(&mut bob, &mut carol);
        check_mail_flows(&mut bob, &mut carol);
    });
}

#[test]
fn a_code_an_invite_and_a_card_still_admit_and_a_spent_code_does_not() {
    carry_on(|fixture, [mut alice, mut bob, _]| {
        for way in ["offered code", "invite", "card"] {
            let mut guest = Person::new(&way.replace(' ', "-"));
            guest.does(|agent, now| match way {
                "offered code" => agent.enter_code(now, &fixture.note(way), Proposal::default()),
                _ => agent.follow_link(now, &fixture.note::<String>(way), Proposal::default()),
            });
            both_approve(&mut alice, &mut guest);
            check_mail_flows(&mut alice, &mut guest);
        }
        assert_eq!(alice.agent.invites(), []);
        bob.refuses(ErrorCode::CODE_SPENT, |agent, now| {
            agent.enter_code(now, &fixture.note("spent code"), Proposal::default())
        });
    });
}

#[test]
fn the_revoked_stay_revoked_and_the_blocked_stay_blocked() {
    carry_on(|fixture, [mut alice, _, _]| {
        let dave = wallet("Dave").root();
        assert_eq!(alice.agent.contact(dave).unwrap().state, BondState::Revoked);
        alice.refuses(ErrorCode::BOND_ENDED, |agent, now| agent.send(now, dave, b"hello"));

        let (mut mallory, card) = (newcomer("Mallory"), fixture.note::<String>("card"));
        mallory.does(|agent, now| agent.follow_link(now, &card, Proposal::default()));
        talk(&mut alice, &mut mallory);
        assert_eq!((alice.prompts.len(), mallory.prompts.len()), (0, 1));
        assert_eq!(alice.agent.blocked(), [mallory.root()]);
    });
}

#[test]
fn unhandled_events_come_again_and_the_artifact_opens() {
    carry_on(|fixture, [mut alice, _, _]| {
        assert_eq!(alice.texts(), ["not yet handled"]);
        let Some(Event::Artifact { artifact, .. }) = alice.events.pop() else { panic!() };
        let mut reader = alice.agent.open_artifact(&artifact).unwrap();
        let start = reader.push(&fixture.bytes("artifact")).unwrap();
        assert_eq!([start, reader.finish().unwrap()].concat(), b"a score");
        assert_eq!(alice.copy().agent.prepare().unwrap(), None);
    });
}

#[test]
fn a_contact_on_wire_version_1_is_named_once_and_nothing_of_theirs_is_read() {
    carry_on(|fixture, [mut alice, mut bob, _]| {
        let late = fixture.bytes("late envelope");
        if late[0] != 1 {
            return;
        }
        bob.events.clear();
        let mut copy = bob.copy();
        assert_eq!(bob.read_all(std::slice::from_ref(&late)), [ErrorCode::UNSUPPORTED_VERSION]);
        assert_eq!(bob.take_events(), [Event::PeerOutdated { peer: alice.root() }]);
        bob.rejects(ErrorCode::UNSUPPORTED_VERSION, &fixture.bytes("read envelope"));

        let since = now();
        bob.stay_alone(2 * DAY);
        let silent = Event::Silent { peer: alice.root(), awaited: Awaited::Upgrade, since };
        assert!(bob.events.contains(&silent));

        // Once she is heard in version 2, her old packets accuse nobody.
        set_clock(since);
        live(&mut [&mut alice, &mut copy], SECOND);
        copy.rejects(ErrorCode::UNSUPPORTED_VERSION, &late);
    });
}

#[test]
fn unacknowledged_messages_are_sent_again_and_arrive_once() {
    carry_on(|_, [mut alice, mut bob, _]| {
        assert_eq!(alice.agent.contact(bob.root()).unwrap().unacknowledged, 3);
        live(&mut [&mut alice, &mut bob], MINUTE);
        assert_eq!(bob.texts(), ["first", "second"]);
        assert_eq!(alice.texts(), ["not yet handled"]);
        assert_eq!(alice.agent.contact(bob.root()).unwrap().unacknowledged, 0);
        assert_eq!(bob.agent.contact(alice.root()).unwrap().unacknowledged, 0);
    });
}

#[test]
fn the_bonds_secret_admits_new_handshakes() {
    carry_on(|_, [mut alice, mut bob, _]| {
        live(&mut [&mut alice, &mut bob], SECOND);
        check_mail_flows(&mut alice, &mut bob);

        bob.renew();
        talk(&mut alice, &mut bob);
        assert_eq!(alice.agent.pin(bob.root()).unwrap().leaf_key, bob.agent.chain().leaf_key());
        check_mail_flows(&mut alice, &mut bob);
    });
}

#[test]
fn chosen_ids_closed_threads_permissions_and_the_mailbox_token_hold() {
    carry_on(|fixture, [mut alice, mut bob, _]| {
        let (to_alice, to_bob) = (alice.root(), bob.root());
        let order = || SendOptions { id: Some(message_id("order 17")), thread: None };
        alice.does(|agent, now| agent.send_with(now, to_bob, b"one piano", order()));
        assert_eq!(alice.packets, []);
        alice.refuses(ErrorCode::ID_REUSED, |agent, now| {
            agent.send_with(now, to_bob, b"two pianos", order())
        });
        let closed = SendOptions { id: None, thread: Some(thread_id("haggling")) };
        bob.refuses(ErrorCode::THREAD_CLOSED, |agent, now| {
            agent.send_with(now, to_alice, b"one more offer", closed)
        });
        let no_artifacts = Permissions { artifacts: false, ..Permissions::default() };
        assert_eq!(bob.agent.contact(to_alice).unwrap().permissions, no_artifacts);

        bob.send(&alice, "with her token");
        bob.tick();
        let Destination::Mailbox { token: Some(token), .. } = &bob.packets[0].to else { panic!() };
        assert_eq!([token.digest(), alice.does(Agent::open_mailbox)], [fixture.note("mailbox"); 2]);
    });
}
