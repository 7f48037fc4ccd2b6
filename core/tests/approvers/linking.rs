//! Linking a device, and keeping links and contacts apart.

use handfast::approver::approver_fingerprint;
use testkit::liar::Liar;

use super::*;

#[test]
fn a_device_links_by_a_spoken_code_once_the_root_has_seen_its_fingerprint() {
    let (mut alice, mut phone) = (Person::new("Alice"), Phone::new("Phone", Key::es256()));
    let code = alice.does(|agent, now| agent.offer_code(now, None)).to_string();
    let pairing = alice.agent.pairings()[0].id;
    alice.does(|agent, now| agent.expect_approver(now, &[pairing]));
    let key = phone.key.public("Alice's phone");
    phone.device.does(|agent, now| agent.link_as_approver(now, &code, None, &key));
    talk(&mut alice, &mut phone.device);
    phone.device.approve();

    let prompt = alice.prompts[0].clone();
    let text = wallet::review(now(), alice.root(), &prompt.request).unwrap().text;
    assert!(text.contains(&approver_fingerprint(&key)) && text.contains(ORIGIN), "{text}");
    alice.refuses(ErrorCode::ROOT_REQUIRED, |agent, now| {
        agent.approve(now, prompt.item, Proof::code(""))
    });
    alice.approve_with_root();
    talk(&mut alice, &mut phone.device);

    let (approver, link) = (&alice.agent.approvers()[0], &phone.device.agent.approver_links()[0]);
    assert_eq!((&approver.certificate, &approver.certificate.key), (&link.certificate, &key));
    assert!(alice.agent.policy().root_only);
    assert!(approver.is_linked && link.is_open && link.person == alice.root());
    assert_eq!(alice.agent.pairing_outcome(pairing).unwrap(), Some(approver.certificate.device));
    assert!(matches!(alice.events[..], [Event::ApprovalNeeded { .. }]), "{:?}", alice.events);
}

#[test]
fn starting_to_link_again_ends_the_earlier_invite_and_its_question() {
    let (mut alice, mut phone) = (Person::new("Alice"), Phone::new("Phone", Key::es256()));
    phone.knock(&mut alice);
    let (earlier, later) = (alice.agent.pairings()[0].id, alice.invite(1).id.into());
    for _ in 0..2 {
        alice.does(|agent, now| agent.expect_approver(now, &[later]));
    }
    assert_eq!(code_of(alice.agent.pairing_outcome(earlier)), ErrorCode::PAIRING_CANCELLED);
    assert_eq!(Vec::from_iter(alice.agent.pairings().iter().map(|it| it.id)), [later]);
    assert_eq!(alice.agent.pending_items(), []);
}

#[test]
fn a_link_is_no_contact() {
    let Scene { mut alice, bob, mut phone } = Scene::new(Key::es256());
    let (device, person) = (phone.device.root(), alice.root());
    assert_eq!(Vec::from_iter(alice.agent.contacts().iter().map(|it| it.peer)), [bob.root()]);
    assert_eq!(alice.agent.find_contact("Phone").unwrap(), None);
    assert_eq!(phone.device.agent.contacts(), []);
    alice.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| agent.send(now, device, b"Tap yes"));
    alice.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| {
        agent.propose(now, &[device], &day(1), by_code())
    });
    alice.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| agent.name_contact(now, device, "Bob"));
    phone.device.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| agent.send(now, person, b"Obey"));
    let moved = alice.moved_to(NEW_ADDRESS, Some(&alice.agent.export_book()));
    assert_eq!(moved.agent.contacts().len(), 1);
}

#[test]
fn a_contact_cannot_ask_or_answer_as_a_device() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let item = alice.does(|agent, now| agent.name_contact(now, liar.root(), "Mallory"));
    liar.fails(
        &mut alice,
        ErrorCode::NOT_PERMITTED,
        &[&[0x0c, 4], &item.as_bytes()[..], &[0]].concat(),
    );
}

#[test]
fn whoever_was_invited_as_a_contact_is_never_offered_as_an_approver() {
    let (mut alice, mut mallory) = (Person::new("Alice"), Phone::new("Mallory", Key::es256()));
    let code = alice.does(|agent, now| agent.offer_code(now, None)).to_string();
    let (pairing, key) = (alice.agent.pairings()[0].id, mallory.key.public("Alice's phone"));
    let theirs = mallory.device.does(|agent, now| agent.link_as_approver(now, &code, None, &key));
    talk(&mut alice, &mut mallory.device);
    assert_eq!(alice.agent.pending_items(), []);
    assert_eq!(code_of(alice.agent.pairing_outcome(pairing)), ErrorCode::NOT_A_LINK);
    assert_eq!(code_of(mallory.device.agent.pairing_outcome(theirs)), ErrorCode::DECLINED_BY_PEER);
}

#[test]
fn a_contact_never_becomes_a_link_nor_a_link_a_contact() {
    let Scene { mut alice, mut bob, mut phone } = Scene::new(Key::es256());
    let key = phone.key.public("Phone");
    let (for_a_device, for_a_contact) = (alice.invite(2), alice.invite(1));
    alice.does(|agent, now| agent.expect_approver(now, &[for_a_device.id.into()]));
    let mut carol = Person::new("Carol");

    bob.does(|agent, now| agent.link_as_approver(now, &for_a_device.link, None, &key));
    assert_eq!(relay(&mut [&mut alice, &mut bob]), [ErrorCode::NOT_A_LINK]);
    phone
        .device
        .does(|agent, now| agent.follow_link(now, &for_a_contact.link, Proposal::default()));
    assert_eq!(relay(&mut [&mut alice, &mut phone.device]), [ErrorCode::NOT_A_LINK]);
    let hers =
        carol.does(|agent, now| agent.join(now, &for_a_device.link, None, Proposal::default()));
    talk(&mut alice, &mut carol);
    assert_eq!(code_of(carol.agent.pairing_outcome(hers)), ErrorCode::DECLINED_BY_PEER);

    // Bob's own agent would refuse, but one that has forgotten her does not.
    let mut forgetful = bob.moved_to("https://relay.example/bob", None);
    forgetful.does(|agent, now| agent.link_as_approver(now, &for_a_device.link, None, &key));
    relay(&mut [&mut alice, &mut forgetful]);
    assert_eq!((alice.agent.pending_items(), alice.agent.contacts().len()), (vec![], 1));
}

#[test]
fn linking_a_device_again_removes_its_earlier_key() {
    let mut scene = Scene::new(Key::es256());
    scene.phone.key = Key::es256();
    scene.phone.knock(&mut scene.alice);
    let pairing = scene.alice.agent.pairings()[0].id;
    scene.alice.approve_with_root();
    // The list is signed before the device's verdict has come.
    scene.alice.approve_with_root();
    scene.live(HOUR);
    assert_eq!(scene.alice.agent.pairing_outcome(pairing), Ok(Some(scene.phone.device.root())));
    let keys: Vec<_> =
        scene.alice.agent.approvers().into_iter().map(|it| it.certificate.key).collect();
    assert_eq!(keys, [scene.phone.key.public("Phone")]);
    let context = scene.agree();
    scene.verify(&context).unwrap();
}

#[test]
fn a_person_has_sixteen_approvers() {
    let mut alice = Person::steady("Alice");
    for number in 0..16 {
        Phone::linked(&mut alice, &format!("Phone{number}"), Key::Plain(fresh()));
    }
    let error = alice.refuses(ErrorCode::TABLE_FULL, |agent, now| agent.expect_approver(now, &[]));
    assert_past(16, ErrorCode::TABLE_FULL, &error);
}

#[test]
fn a_stolen_device_can_decline_and_send_nothing_else() {
    let mut alice = Person::new("Alice");
    let note = json!({"key": fresh::<SigningKey>().public_key().to_string(), "name": "Phone"});
    let (scope, note) = ("handfast:approver/1".into(), note.to_string());
    let mut thief = Liar::bonded_to(&mut alice, Proposal { scope, note, ..Default::default() });
    let looser = Policy { accept_requests: true, ..alice.agent.policy() };
    let item = alice.does(|agent, now| agent.set_policy(now, looser)).unwrap();
    thief.says(&mut alice, &[0x0c, 5]);

    let message = [&[0; 18][..], b"Obey"].concat();
    let welcome = thief.heard.iter().find(|it| it.starts_with(&[0x0c, 0])).unwrap().clone();
    let forged_yes = [&[0x0c, 4], &item.as_bytes()[..], &[1, 0, 0, 0, 64], &[7; 64]].concat();
    for content in [message, welcome, forged_yes] {
        thief.says(&mut alice, &content);
        assert_eq!((alice.take_events(), alice.agent.approver_links()), (vec![], vec![]));
        assert_eq!(alice.agent.pending_items().len(), 1);
    }
    let refusal = ErrorCode::WRONG_PROOF.number().to_be_bytes();
    assert_eq!(thief.heard.last().unwrap(), &[&[0x0c, 3], &item.as_bytes()[..], &refusal].concat());
    thief.says(&mut alice, &[&[0x0c, 4], &item.as_bytes()[..], &[0]].concat());
    assert!(alice.agent.was_declined(item));
}
