//! What becomes of the documents that were signed under a retired root.

use handfast::consent::{ExpectedConsent, Standing, consent_standing, verify_consent};
use handfast::evidence::{attach_confirmation, check_retirements, confirmation_request};
use handfast::task::{
    Isolation, TaskOutcome, TaskResult, sign_contract, sign_receipt, verify_receipt,
};
use testkit::grants::{terms, tokens};

use super::succession::agree;
use super::*;

/// Alice and Bob have a contract, and she has recovered.
struct Scene {
    thief: Person,
    alice: Person,
    bob: Person,
    phrase: RecoveryPhrase,
    context: String,
}

impl Scene {
    fn after(theft: fn(&mut Person, &mut Person, &str)) -> Self {
        let (mut thief, mut bob, phrase) = friends();
        let context = agree(&mut thief, &mut bob);
        theft(&mut thief, &mut bob, &context);
        let mut alice = come_back("Alice2", &phrase);
        pair_with(&mut bob, &mut alice);
        Self { thief, alice, bob, phrase, context }
    }

    fn record(&self) -> String {
        self.bob.agent.export_record(&self.context, None).unwrap()
    }

    fn verify(&self, record: &str, retirements: &[String]) -> Result<Standing> {
        let (roots, context) = (vec![self.thief.root(), self.bob.root()], self.context.clone());
        let retirements = retirements.into();
        let expected = ExpectedConsent { roots, context, retirements, ..Default::default() };
        consent_standing(&verify_consent(now(), record, &expected)?, &[])
    }
}

/// The first of `documents`, once `person` has confirmed them, and what they were asked.
fn confirmed(person: &Person, documents: &[String], commitments: &[String]) -> (String, String) {
    let documents = [documents, commitments].concat();
    let request = confirmation_request(now(), person.root(), &documents).unwrap();
    let signature = person.wallet.sign(now(), &request).unwrap();
    let text = wallet::review(now(), person.root(), &request).unwrap().text;
    (attach_confirmation(&request, &signature, &documents).unwrap().remove(0), text)
}

#[test]
fn a_succession_retires_what_the_old_root_signed_until_the_new_one_confirms_it() {
    let mut scene = Scene::after(|_, _, _| {});
    let (record, known) = (scene.record(), scene.bob.agent.retirements());
    assert!(scene.verify(&record, &[]).unwrap().stands);
    let refusal = scene.verify(&record, &known).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::UNCONFIRMED);
    assert!(refusal.to_string().contains(&scene.alice.root().to_string()), "{refusal}");

    let (record, text) = confirmed(&scene.alice, &[record], &known);
    assert!(text.contains(&format!("a thief may have used: {}", scene.thief.root())), "{text}");
    assert!(text.contains("Refuse too if you withdrew one"), "{text}");
    assert!(text.contains("Orangery") && text.matches("with: ").count() == 1, "{text}");
    assert!(scene.verify(&record, &known).unwrap().stands && scene.verify(&record, &[]).is_ok());

    // Once that root is retired in turn, so is its confirmation.
    let mut third = come_back("Alice3", &scene.phrase);
    pair_with(&mut scene.bob, &mut third);
    let known = scene.bob.agent.retirements();
    assert_eq!(code_of(scene.verify(&record, &known)), ErrorCode::UNCONFIRMED);
    assert!(scene.verify(&confirmed(&third, &[record], &known).0, &known).unwrap().stands);
}

#[test]
fn only_the_heir_whom_the_verifier_knows_confirms() {
    let scene = Scene::after(|_, _, _| {});
    let (record, known) = (scene.record(), scene.bob.agent.retirements());
    let documents = [std::slice::from_ref(&record), &known].concat();
    for other in [scene.thief.root(), scene.bob.root()] {
        let request = confirmation_request(now(), other, &documents);
        assert_eq!(code_of(request), ErrorCode::NOTHING_TO_CONFIRM);
    }

    let false_phrase = RecoveryPhrase::new(fresh());
    let heir = come_back("Thief", &false_phrase);
    let line = [(&scene.thief, None), (&heir, Some(now()))]
        .map(|(it, at)| it.wallet.commitment(&false_phrase, at).unwrap().to_string());
    let forged = confirmed(&heir, &[record], &line).0;
    assert_eq!(code_of(scene.verify(&forged, &known)), ErrorCode::UNCONFIRMED);
}

#[test]
fn a_thiefs_withdrawal_only_contests_what_the_owner_confirms() {
    let scene = Scene::after(|thief, bob, context| {
        thief.does(|agent, now| agent.withdraw(now, context));
        thief.approve_with_root();
        talk(thief, bob);
    });
    let known = scene.bob.agent.retirements();
    let record = confirmed(&scene.alice, &[scene.record()], &known).0;
    assert!(!scene.verify(&record, &[]).unwrap().stands);
    let Standing { stands, contested_by, .. } = scene.verify(&record, &known).unwrap();
    assert_eq!((stands, contested_by), (true, vec![scene.thief.root()]));
}

#[test]
fn a_receipt_is_retired_and_confirmed_likewise_and_then_outlasts_its_leaf() {
    let Scene { thief, alice, bob, .. } = Scene::after(|_, _, _| {});
    let [(asker, askers_key), (worker, workers_key)] =
        [&bob, &thief].map(|it| it.next_leaf("https://relay.example/host"));
    let terms = task::TaskTerms { deadline: now() + HOUR, ..terms() };
    let contract =
        sign_contract(now(), &asker, &askers_key, thief.root(), &terms, &day(1)).unwrap();
    let (outcome, isolation) = (TaskOutcome::Succeeded, Isolation::Sandbox);
    let result = TaskResult { outcome, artifacts: Vec::new(), usage: tokens(1), isolation };
    let receipt = sign_receipt(now(), &worker, &workers_key, &contract, &result).unwrap();

    let (documents, known) = ([receipt, contract.clone()], bob.agent.retirements());
    let refusal = check_retirements(&documents, &known).unwrap_err();
    assert_eq!((refusal.code(), refusal.details().position), (ErrorCode::UNCONFIRMED, Some(1)));
    let receipt = confirmed(&alice, &documents, &known).0;
    let contract = confirmed(&bob, &[contract], &[]).0;
    verify_receipt(now() + DAY * 999, &receipt, &contract, bob.root(), thief.root(), &[]).unwrap();
    assert_eq!(check_retirements(&[receipt, contract], &known), Ok(()));
}

#[test]
fn a_confirmation_has_at_most_64_commitments() {
    let scene = Scene::after(|_, _, _| {});
    let mut documents = [vec![scene.record()], scene.bob.agent.retirements()].concat();
    documents.extend((0..63).map(|_| {
        scene.thief.wallet.commitment(&RecoveryPhrase::new(fresh()), None).unwrap().to_string()
    }));
    edge(64, ErrorCode::TOO_LARGE, |count| {
        confirmation_request(now(), scene.alice.root(), &documents[..=count])
    });
}
