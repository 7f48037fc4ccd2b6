//! Questions on their way to a device, in ordinary life.

use super::*;

#[test]
fn the_device_says_who_asks_and_shows_a_revisions_differences() {
    let mut scene = Scene::new(Key::es256());
    let (context, bob) = (scene.agree(), scene.bob.root());
    scene.bob.revises(&context, &day(2));
    scene.alice.does(|agent, now| agent.name_contact(now, bob, "Uncle Bob"));
    scene.talk();
    let revision = |scene: &Scene| {
        scene.phone.questions().into_iter().find(|it| !it.changes.is_empty()).unwrap()
    };
    assert_eq!(revision(&scene).asker, r#"the contact who calls themselves "Bob""#);

    let naming = scene.phone.questions().remove(0);
    let signature = scene.phone.key.sign(&naming);
    scene.phone.device.does(|agent, now| {
        agent.answer_question(now, naming.person, naming.item, Some(&signature))
    });
    scene.talk();
    let question = revision(&scene);
    assert_eq!((question.asker.as_str(), question.peer), (r#""Uncle Bob""#, Some(bob)));
    assert_eq!(
        question.changes,
        format!("Changed since you last saw it:\n{}", day(1).changes_for_person(&day(2)))
    );
    assert_eq!(
        format!("{}\n{}", question.text, question.changes),
        scene.alice.agent.questions()[0].text
    );
}

#[test]
fn a_question_waits_for_a_phone_that_is_off_and_nobody_is_reported_silent() {
    let mut scene = Scene::new(Key::es256());
    let peers = [scene.alice.root()];
    let context =
        scene.bob.does(|agent, now| agent.propose(now, &peers, &day(1), Default::default()));
    scene.bob.approve_with_root();
    live(&mut [&mut scene.alice, &mut scene.bob], 45 * DAY);
    assert!(!scene.alice.events.iter().any(|it| matches!(it, Event::Silent { .. })));

    scene.live(2 * DAY);
    scene.phone.approve();
    scene.talk();
    scene.verify(&context).unwrap();
}

#[test]
fn a_question_goes_from_every_device_once_it_is_answered_anywhere() {
    let mut scene = Scene::new(Key::es256());
    let mut laptop = Phone::linked(&mut scene.alice, "Laptop", Key::Plain(fresh()));
    let carry = |scene: &mut Scene, laptop: &mut Phone| {
        relay(&mut [&mut scene.alice, &mut scene.phone.device, &mut laptop.device]);
        [&scene.phone, &*laptop].map(|it| it.questions().len())
    };
    let bob = scene.bob.root();
    let ask =
        |scene: &mut Scene| scene.alice.does(|agent, now| agent.name_contact(now, bob, "Rob"));

    ask(&mut scene);
    assert_eq!(carry(&mut scene, &mut laptop), [1, 1]);
    scene.alice.approve_with_root();
    assert_eq!(carry(&mut scene, &mut laptop), [0, 0]);

    let (item, person) = (ask(&mut scene), scene.alice.root());
    carry(&mut scene, &mut laptop);
    scene.phone.device.does(|agent, now| agent.answer_question(now, person, item, None));
    laptop.approve();
    assert_eq!(carry(&mut scene, &mut laptop), [0, 0]);
    assert!(scene.alice.agent.was_declined(item));
    assert_eq!(scene.phone.device.events.last(), Some(&Event::ApprovalsChanged));
}

#[test]
fn a_phone_that_is_off_costs_a_bounded_outbox_and_then_gets_only_what_waits() {
    let mut scene = Scene::new(Key::Plain(fresh()));
    scene.live(MINUTE);
    scene.alice.reloads = false;
    let bob = scene.bob.root();
    for number in 0..200 {
        scene.alice.does(|agent, now| agent.name_contact(now, bob, &format!("Bob {number}")));
    }
    assert_eq!(scene.alice.packets.len(), 64);
    scene.live(MINUTE);
    let [question] = &scene.phone.questions()[..] else { panic!() };
    assert!(question.text.contains("Bob 199"));
}

#[test]
fn an_answer_that_crosses_a_renewal_is_asked_for_again() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    scene.bob.approve_with_root();
    scene.phone.approve();
    scene.alice.renew();
    scene.live(HOUR);
    let question = scene.phone.question();
    assert!(!question.is_answered);
    scene.phone.approve();
    scene.talk();
    scene.verify(&context).unwrap();
}

#[test]
fn a_question_stays_answered_when_only_its_end_changes() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    let end = scene.phone.question().expires_at;
    scene.phone.approve();
    let answer = scene.phone.device.take_packets();
    scene.bob.approve_with_root();
    scene.alice.read_all(&scene.bob.take_packets());
    scene.phone.device.read_all(&scene.alice.take_packets());
    let question = scene.phone.question();
    assert_eq!((question.expires_at < end, question.is_answered), (true, true));
    scene.alice.read_all(&answer);
    scene.talk();
    scene.verify(&context).unwrap();
}

#[test]
fn a_request_that_has_grown_old_comes_again_with_a_fresh_date() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    wait(91 * DAY);
    scene.live(HOUR);
    scene.phone.approve();
    scene.talk();
    assert!(!scene.phone.question().is_answered);
    scene.phone.approve();
    scene.talk();
    assert_eq!(scene.bob.agent.agreement(&context).unwrap().approved, [scene.alice.root()]);
}

#[test]
fn the_lists_are_equal_again_after_either_side_is_restored() {
    let mut scene = Scene::new(Key::es256());
    let items = |scene: &Scene| {
        let waiting: Vec<_> = scene.alice.agent.pending_items().iter().map(|it| it.item).collect();
        assert_eq!(Vec::from_iter(scene.phone.questions().iter().map(|it| it.item)), waiting);
        waiting.len()
    };
    let phone = scene.phone.device.store.clone();
    scene.ask(AgreementOptions::default());
    scene.live(HOUR);
    scene.phone.device.restore_from(phone);
    scene.live(HOUR);
    assert_eq!(items(&scene), 1);

    let (agent, bob) = (scene.alice.store.clone(), scene.bob.root());
    scene.alice.does(|agent, now| agent.name_contact(now, bob, "Rob"));
    scene.live(HOUR);
    scene.alice.restore_from(agent);
    scene.alice.approve_with_root();
    scene.live(HOUR);
    assert_eq!(items(&scene), 1);
}

#[test]
fn an_approver_follows_its_person_to_a_new_host() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    scene.bob.approve_with_root();
    scene.live(HOUR);
    let (moved, summary) = scene.alice.handed_over("https://relay.example/alice");
    assert!(summary.contains("an approver's device"), "{summary}");
    scene.alice = moved;
    let list = scene.alice.prompts.iter().position(|it| it.text.starts_with("Keep these"));
    let last = scene.alice.prompts.len() - 1;
    scene.alice.prompts.swap(list.unwrap(), last);
    scene.alice.approve_with_root();
    scene.alice.tick();
    scene.live(HOUR);
    assert_eq!(scene.phone.questions().len(), 1);
    scene.phone.approve();
    scene.talk();
    scene.verify(&context).unwrap();
}

#[test]
fn the_largest_revision_reaches_the_device_whole_without_its_differences() {
    let mut scene = Scene::new(Key::Plain(fresh()));
    (scene.alice.reloads, scene.bob.reloads, scene.phone.device.reloads) = (false, false, false);
    let context = scene.ask(AgreementOptions::default());
    let text = "x".repeat(MAX_MESSAGE - 2);
    scene.bob.revises(&context, &json(&format!("\"{text}\"")));
    scene.talk();
    let question = scene.phone.question();
    assert!(question.text.contains(&text) && question.changes.is_empty());
}
