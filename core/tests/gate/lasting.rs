//! A question lasts as long as its matter.

use handfast::*;
use testkit::*;

/// Alice, with one question of each kind that needs no profile, and her contact Bob.
fn asked() -> (Person, Person) {
    let (mut alice, bob) = bonded();
    let (peer, stranger) = (bob.root(), Person::new("Mallory").root());
    alice.does(|agent, now| agent.block(now, stranger));
    alice.does(|agent, now| agent.unblock(now, stranger));
    let policy = Policy { accept_requests: true, ..Policy::default() };
    alice.does(|agent, now| agent.set_policy(now, policy));
    for messages in [false, true] {
        let permissions = Permissions { messages, ..Permissions::default() };
        alice.does(|agent, now| agent.set_permissions(now, peer, permissions));
    }
    alice.proposes(&[peer], &r#"{"meet":"Friday"}"#.parse().unwrap());
    (alice, bob)
}

fn topics(person: &Person) -> Vec<Topic> {
    person.agent.questions().iter().map(|question| question.topic).collect()
}

const ALL: [Topic; 4] = [Topic::Unblock, Topic::Policy, Topic::Permissions, Topic::Consent];

#[test]
fn questions_outlast_a_long_absence_and_a_renewal() {
    let (mut alice, _bob) = asked();
    set_clock(now() + 200 * DAY);
    alice.renew();
    assert_eq!(topics(&alice), ALL);
    for (question, prompt) in alice.agent.questions().iter().zip(&alice.prompts) {
        assert_eq!((question.item, &question.text), (prompt.item, &prompt.text));
        assert_eq!(question.expires_at, Timestamp::NEVER);
        assert!(!question.text.contains(&prompt.code.as_ref().unwrap().to_string()));
    }
    alice.approve();
    let item = alice.prompt().item;
    alice.does(|agent, now| agent.reissue_prompt(now, item));
    alice.approve_with_root();
    alice.approve();
    alice.approve();
    assert!(alice.agent.policy().accept_requests && alice.agent.blocked().is_empty());
    assert_eq!(topics(&alice), []);
}

#[test]
fn a_restore_asks_anew_and_no_earlier_proof_counts() {
    let (mut alice, _bob) = asked();
    let (backup, earlier) = (alice.store.clone(), alice.prompt());
    alice.restore_from(backup);
    assert_eq!(topics(&alice), ALL);
    let proof = Proof::code(earlier.code.unwrap());
    alice.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.approve(now, earlier.item, proof));
    ALL.iter().for_each(|_| alice.approve());
    assert!(alice.agent.policy().accept_requests);
}

#[test]
fn the_same_answer_twice_is_one_answer_and_another_is_refused() {
    let (mut alice, bob) = asked();
    let (declined, approved) = (alice.prompt(), alice.prompt());
    let code = approved.code.unwrap().to_string();
    alice.does(|agent, now| agent.decline(now, declined.item));
    alice.does(|agent, now| agent.approve(now, approved.item, Proof::code(&code)));
    alice.does(|agent, now| agent.revoke(now, bob.root()));

    alice.agent.decline(now(), declined.item).unwrap();
    alice.agent.approve(now(), approved.item, Proof::code(code.to_lowercase())).unwrap();
    alice.agent.revoke(now(), bob.root()).unwrap();
    assert_eq!(alice.agent.prepare().unwrap(), None);
    let closed = ErrorCode::ITEM_CLOSED;
    alice.refuses(closed, |agent, now| agent.approve(now, approved.item, Proof::code("0")));
    alice.refuses(closed, |agent, now| agent.decline(now, approved.item));
    let proof = Proof::code(declined.code.unwrap());
    alice.refuses(closed, |agent, now| agent.approve(now, declined.item, proof));
}
