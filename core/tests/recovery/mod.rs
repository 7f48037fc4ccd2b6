//! Coming back under a new root, by a recovery phrase.

mod evidence;
mod phrases;
mod pins;
mod succession;

use handfast::*;
use testkit::*;

fn take_up_phrase(person: &mut Person) -> RecoveryPhrase {
    let phrase = RecoveryPhrase::new(fresh());
    let commitment = person.wallet.commitment(&phrase, None).unwrap();
    person.does(|agent, now| agent.add_commitment(now, commitment));
    phrase
}

/// The owner of `phrase` on a new machine, where they have typed it.
pub fn come_back(name: &str, phrase: &RecoveryPhrase) -> Person {
    wait(SECOND);
    let (mut person, typed) = (Person::new(name), phrase.to_string().parse().unwrap());
    let commitment = person.wallet.commitment(&typed, Some(now())).unwrap();
    person.does(|agent, now| agent.add_commitment(now, commitment));
    person
}

/// Alice and Bob, who has known her phrase since they paired at `START`.
fn friends() -> (Person, Person, RecoveryPhrase) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let phrase = take_up_phrase(&mut alice);
    bond(&mut alice, &mut bob);
    wait(DAY);
    (alice, bob, phrase)
}

/// Both people approve a pairing by `host`'s code. Gives the prompt that `host` approved.
#[track_caller]
pub fn pair_with(host: &mut Person, visitor: &mut Person) -> Prompt {
    host.forget_output();
    meet(host, visitor, Proposal::default());
    let prompt = host.prompts.last().unwrap().clone();
    host.approve();
    visitor.approve();
    talk(host, visitor);
    prompt
}

/// The action that a prompt asks for, and its details.
fn asked(prompt: &Prompt) -> (String, serde_json::Value) {
    let request: serde_json::Value = serde_json::from_str(&prompt.request).unwrap();
    (request["action"].as_str().unwrap().into(), request["details"].clone())
}

/// `visitor` types `host`'s code, and `host` is told of this error and asked nothing.
#[track_caller]
fn assert_barred(host: &mut Person, visitor: &mut Person, error: ErrorCode) {
    host.forget_output();
    visitor.forget_output();
    let (code, contacts) = (host.does(|it, now| it.offer_code(now, None)), host.agent.contacts());
    visitor.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    assert_eq!(relay(&mut [host, visitor]), [error]);
    let failed = Event::PairingFailed { peer: None, reason: PairingFailure::Refused };
    assert_eq!((host.take_events(), host.prompts.len()), (vec![failed], 0));
    assert_eq!(host.agent.contacts(), contacts);
}

fn roots(person: &Person) -> Vec<RootId> {
    person.agent.contacts().iter().map(|contact| contact.peer).collect()
}
