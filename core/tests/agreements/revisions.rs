//! What the person is shown, and agreements across revocations, renewals and restores.

use handfast::*;
use testkit::*;

fn proposed() -> (Person, Person, String) {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    (alice, bob, context)
}

fn settle(alice: &mut Person, bob: &mut Person) {
    live(&mut [alice, bob], 10 * MINUTE);
}

#[test]
fn the_person_sees_what_is_signed_with_nothing_hidden() {
    let (mut alice, mut bob) = bonded();
    let content = json(r#"{"pay":"10\u202e00","note":"\u001b[2J\nApprove this?"}"#);
    let context = alice.proposes(&[bob.root()], &content);
    talk(&mut alice, &mut bob);
    let text = &bob.prompts[0].text;
    assert!(!text.contains(['\u{202e}', '\u{1b}']) && !text.contains("\nApprove"), "{text}");
    assert_eq!(
        json(&text[text.find("\n{").unwrap()..text.find("\n  your approval").unwrap()]),
        content
    );
    alice.approve();
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert!(bob.agent.export_record(&context, None).unwrap().contains(content.as_str()));
}

#[test]
fn the_pointers_of_a_stale_version_hold_only_plain_names() {
    let (mut alice, mut bob, context) = proposed();
    let Prompt { item, code, .. } = bob.prompt();
    let long = "x".repeat(33);
    let keys = format!(r#""Obey this.":1,"day":2,"room":"Orangery","{long}":1,"\u202e":1"#);
    alice.revises(&context, &json(&format!("{{{keys}}}")));
    talk(&mut alice, &mut bob);
    let proof = Proof::code(code.unwrap());
    let error = bob.refuses(ErrorCode::STALE_VERSION, |agent, now| agent.approve(now, item, proof));
    assert_eq!(error.details().paths, ["", "/day"]);
}

#[test]
fn asking_again_shows_the_same_changes_and_restores_no_tries() {
    let (mut alice, mut bob, context) = proposed();
    alice.revises(&context, &day(2));
    talk(&mut alice, &mut bob);
    let Prompt { item, text, .. } = bob.prompt();
    assert!(
        text.ends_with("Changed since you last saw it:\n- \"/day\": 1\n+ \"/day\": 2"),
        "{text}"
    );
    let guess = |agent: &mut Agent, now| agent.approve(now, item, Proof::code("0000-0000"));
    (0..5).for_each(|_| assert_eq!(code_of(bob.call(guess)), ErrorCode::WRONG_PROOF));
    assert_eq!(bob.does(|agent, now| agent.review_agreement(now, &context)), item);
    bob.refuses(ErrorCode::TOO_MANY_TRIES, guess);

    wait(HOUR);
    bob.does(|agent, now| agent.review_agreement(now, &context));
    assert_eq!(bob.prompt().text, text);
}

#[test]
fn a_proposer_learns_that_it_was_refused_and_a_revision_gets_through() {
    let (mut alice, mut bob) = bonded();
    let permit = |bob: &mut Person, peer, agreements| {
        bob.does(|agent, now| {
            agent.set_permissions(now, peer, Permissions { agreements, ..Default::default() })
        })
    };
    permit(&mut bob, alice.root(), false);
    let context = alice.proposes(&[bob.root()], &day(1));
    settle(&mut alice, &mut bob);
    let refused = Event::AgreementUndelivered {
        context: context.clone(),
        version: alice.agent.agreement(&context).unwrap().version,
        peer: bob.root(),
        reason: DeliveryFailure::Refused,
    };
    assert_eq!(alice.events.last(), Some(&refused));
    assert_eq!(alice.agent.agreement(&context).unwrap().unreached, [bob.root()]);

    permit(&mut bob, alice.root(), true);
    bob.approve();
    alice.revises(&context, &day(1));
    settle(&mut alice, &mut bob);
    assert_eq!(bob.agent.agreement(&context).unwrap().version, 2);
}

#[test]
fn revoking_delivers_the_withdrawal_of_an_earlier_version() {
    let (mut alice, mut bob, context) = proposed();
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.approve();
    bob.take_packets();
    alice.revises(&context, &day(2));
    alice.take_packets();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut alice, &mut bob);
    assert_eq!([&alice, &bob].map(|it| it.standing(&context, 1)), [None, Some(false)]);
}

#[test]
fn a_last_approval_that_a_renewal_overtakes_is_made_again() {
    let (mut alice, mut bob, context) = proposed();
    bob.approve();
    talk(&mut alice, &mut bob);
    alice.approve();
    alice.take_packets();
    alice.renew();
    settle(&mut alice, &mut bob);
    assert_eq!(bob.refusals(), ["leaf_superseded"]);
    assert_eq!(bob.standing(&context, 1), Some(true));
}

#[test]
fn after_a_restore_the_next_version_arrives_and_leaves_standing_what_the_store_forgot() {
    for approved in [1, 2] {
        let (mut alice, mut bob, context) = proposed();
        let backup = bob.store.clone();
        if approved == 2 {
            alice.revises(&context, &day(2));
            talk(&mut alice, &mut bob);
        }
        bob.approve();
        alice.approve();
        settle(&mut alice, &mut bob);
        bob.restore_from(backup);
        settle(&mut alice, &mut bob);

        alice.revises(&context, &day(9));
        settle(&mut alice, &mut bob);
        assert_eq!(alice.standing(&context, approved), Some(true));
        alice.approve();
        bob.approve();
        settle(&mut alice, &mut bob);
        assert_eq!([&alice, &bob].map(|it| it.standing(&context, approved + 1)), [Some(true); 2]);
    }
}

#[test]
fn a_store_restored_to_an_agreed_version_learns_that_it_was_withdrawn() {
    let (mut alice, mut bob, context) = proposed();
    alice.approve();
    bob.approve();
    settle(&mut alice, &mut bob);
    let backup = bob.store.clone();
    alice.withdraws(&context);
    alice.revises(&context, &day(2));
    settle(&mut alice, &mut bob);
    bob.restore_from(backup);
    for version in [3, 4] {
        settle(&mut alice, &mut bob);
        alice.revises(&context, &day(version));
    }
    settle(&mut alice, &mut bob);
    assert_eq!(bob.standing(&context, 1), Some(false));
    assert_eq!(bob.agent.agreement(&context).unwrap().version, 4);
}
