//! What a contact may send, how fast, and with which token.

use handfast::artifact::ArtifactWriter;
use handfast::*;
use testkit::*;

fn allow(person: &mut Person, other: &Person, permissions: Permissions) -> Option<ItemId> {
    person.does(|agent, now| agent.set_permissions(now, other.root(), permissions))
}

fn budget(burst: u32) -> Permissions {
    Permissions { budget: Some(Budget { burst, refill: MINUTE }), ..Permissions::default() }
}

fn token_shown(from: &mut Person, to: &Person) -> Option<crypto::Digest> {
    from.send(to, "hello");
    let Destination::Mailbox { token, .. } = from.packets[0].to else { panic!() };
    token.map(|token| token.digest())
}

#[test]
fn narrowing_stops_what_is_already_in_flight_and_widening_waits_for_the_person() {
    let (mut alice, mut bob) = bonded();
    let (a, b) = (alice.root(), bob.root());
    let mut writer = ArtifactWriter::new(fresh());
    writer.finish().unwrap();
    let artifact =
        alice.does(|agent, now| agent.send_artifact(now, b, &writer, Default::default()));
    let ids = vec![artifact, alice.send(&bob, "in flight")];
    let silent = Permissions { messages: false, artifacts: false, ..Permissions::default() };
    assert_eq!(allow(&mut bob, &alice, silent), None);
    bob.read_all(&alice.take_packets());
    bob.packets.clear();
    settle(&mut alice, &mut bob);
    let refused = Event::Refused { peer: a, error: "not_permitted".into() };
    assert_eq!(bob.take_events(), [refused.clone(), refused]);
    let reason = DeliveryFailure::Refused;
    assert_eq!(alice.take_events(), [Event::Undelivered { peer: b, ids, reason }]);

    assert!(allow(&mut bob, &alice, Permissions::default()).is_some());
    assert_eq!(bob.contact_with(&alice).permissions, silent);
    bob.approve();
    assert_working(&mut alice, &mut bob);
}

#[test]
fn pairing_again_widens_nothing() {
    let (mut alice, mut bob) = bonded();
    allow(&mut bob, &alice, budget(3));
    bond(&mut alice, &mut bob);
    assert_eq!(bob.contact_with(&alice).permissions, budget(3));
}

#[test]
fn a_budget_delays_mail_and_loses_none() {
    let (mut alice, mut bob) = bonded();
    allow(&mut bob, &alice, budget(2));
    let ids = alice.send_numbers(&bob, 0..6);
    let packets = alice.take_packets();
    assert_eq!(bob.read_all(&packets[..2]), []);
    wait(20 * SECOND);
    let error = bob.rejects(ErrorCode::RATE_LIMITED, &packets[2]);
    assert_eq!(error.details().retry_after_ms, Some(40_000));
    wait(40 * SECOND);
    bob.receive(&packets[2]).unwrap();
    assert_eq!(bob.texts(), words(0..3));

    live(&mut [&mut alice, &mut bob], 2 * MINUTE + 30 * SECOND);
    assert_eq!(bob.texts(), words(3..5));
    settle(&mut alice, &mut bob);
    assert_eq!((bob.texts(), alice.receipts()), (words(5..6), ids));
}

#[test]
fn a_sender_over_its_budget_repeats_no_more_than_a_burst() {
    let (mut alice, mut bob) = bonded();
    allow(&mut bob, &alice, budget(4));
    alice.send_numbers(&bob, 0..200);
    assert_eq!(bob.read_all(&alice.take_packets()), [ErrorCode::RATE_LIMITED; 196]);
    bob.packets.clear();
    alice.stay_alone(5 * SECOND);
    bob.receive(&alice.packet()).unwrap();
    alice.receive(&bob.packet()).unwrap();
    // And a probe.
    assert_eq!(alice.packets.len(), 4 + 1);
}

#[test]
fn a_budget_that_admits_nothing_is_refused() {
    let (alice, mut bob) = bonded();
    bob.refuses(ErrorCode::INVALID_ARGUMENT, |agent, now| {
        agent.set_permissions(now, alice.root(), budget(0))
    });
}

#[test]
fn revoking_one_contact_gives_the_others_a_new_deposit_token() {
    let (mut alice, mut bob) = bonded();
    let first = alice.does(Agent::open_mailbox);
    let mut carol = Person::new("Carol");
    talk(&mut alice, &mut bob);
    bond(&mut alice, &mut carol);
    assert_eq!(token_shown(&mut bob, &alice), Some(first));
    assert_eq!(token_shown(&mut carol, &alice), Some(first));
    assert_eq!(token_shown(&mut alice, &bob), None);
    live(&mut [&mut alice, &mut bob, &mut carol], MINUTE);

    alice.does(|agent, now| agent.block(now, carol.root()));
    let second = alice.does(Agent::open_mailbox);
    assert!(
        first != second && alice.events.contains(&Event::MailboxChanged { token_hash: second })
    );
    live(&mut [&mut alice, &mut bob, &mut carol], MINUTE);
    assert_eq!(token_shown(&mut bob, &alice), Some(second));
    assert_eq!(token_shown(&mut carol, &alice), Some(first));
}

#[test]
fn a_deposit_token_is_not_shown_to_the_next_relay() {
    let (mut alice, mut bob) = bonded();
    alice.does(Agent::open_mailbox);
    settle(&mut alice, &mut bob);
    let mut moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    talk(&mut moved, &mut bob);
    bob.approve();
    let Destination::Mailbox { address, token } = &bob.packets[0].to else { panic!() };
    let [old, new] = [&mut alice, &mut moved].map(|host| host.does(Agent::open_mailbox));
    assert_eq!((address.as_str(), token.map(|it| it.digest())), (NEW_ADDRESS, Some(new)));
    assert_ne!(old, new);
}

#[test]
fn neither_a_narrower_budget_nor_a_clock_that_steps_back_refills_a_bucket() {
    let hourly = |burst| Budget { burst, refill: HOUR };
    for (burst, back) in [(1, std::time::Duration::ZERO), (2, SECOND), (2, 30 * MINUTE)] {
        let (mut alice, mut bob) = bonded();
        let limit = |bob: &mut Person, alice: &Person, burst| {
            allow(bob, alice, Permissions { budget: Some(hourly(burst)), ..Default::default() });
            let policy = Policy { guest_budget: hourly(burst), ..Policy::default() };
            bob.does(|agent, now| agent.set_policy(now, policy));
        };
        limit(&mut bob, &alice, 2);
        bob.reloads = false;
        let link = bob.invite(9).link;
        alice.send_numbers(&bob, 0..3);
        let mut kinds = [
            alice.take_packets(),
            Vec::from_iter((0..3).map(|_| Person::new("Guest").knock(&link))),
        ];
        let third = kinds.each_mut().map(|packets| packets.pop().unwrap());
        assert_eq!(bob.read_all(&kinds.concat()), []);

        set_clock(Timestamp::from_millis(now().as_millis() - back.as_millis() as u64));
        if burst == 1 {
            limit(&mut bob, &alice, burst);
        }
        for packet in &third {
            let error = bob.rejects(ErrorCode::RATE_LIMITED, packet);
            assert_eq!(error.details().retry_after_ms, Some(3_600_000));
        }
        wait(HOUR + SECOND);
        bob.agent = bob.load().unwrap();
        assert_eq!(bob.read_all(&third), []);
    }
}
