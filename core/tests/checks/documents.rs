//! What is signed or verified with no agent.

use handfast::artifact::ArtifactWriter;
use handfast::audit::*;
use handfast::consent::{Approval, sign_withdrawal};
use handfast::grant::*;
use handfast::guard::{RunCommand, Sandbox, Variable, run_permit};
use handfast::task::*;
use handfast::{ErrorCode, SigningKey};
use serde_json::Value;

use crate::common::{code_of, flipped, json};
use crate::consent_people::*;
use crate::grant_kit::*;

/// The document with other claims, and a good signature over them.
fn edited(document: &str, key: &SigningKey, edit: impl FnOnce(&mut Value)) -> String {
    let [header, mut claims] = parts(document);
    edit(&mut claims);
    forge(key, &header, &claims)
}

fn without(name: &str) -> impl FnOnce(&mut Value) {
    move |claims| drop(claims.as_object_mut().unwrap().remove(name).unwrap())
}

#[test]
fn one_approval_is_checked_against_the_content_and_the_newest_leaf() {
    let (alice, bob) = (Person::new(1), Person::new(2));
    let terms = terms_among(&[&alice, &bob]);
    let approval = Approval::open(&alice.host_approval(&terms, &plan())).unwrap();
    let newer = [Person::with_leaf(1, NOW + HOUR).chain];

    approval.check(NOW, &terms, &plan(), &[]).unwrap();
    assert_eq!(code_of(approval.check(NOW, &terms, &json("1"), &[])), ErrorCode::WRONG_CONTENT);
    assert_eq!(code_of(approval.check(NOW, &terms, &plan(), &newer)), ErrorCode::LEAF_SUPERSEDED);
}

#[test]
fn a_roots_approval_names_the_leaf_that_asked_for_it() {
    let (alice, bob) = (Person::new(1), Person::new(2));
    let approval = alice.root_approval(&terms_among(&[&alice, &bob]), &plan());
    let unbound = edited(&approval, &alice.root_key, without("leaf"));
    assert_eq!(code_of(Approval::open(&unbound)), ErrorCode::MALFORMED);
}

#[test]
fn an_expired_leaf_signs_no_checkpoint_publication_or_receipt() {
    let (alice, bob, late) = (Person::new(1), Person::new(2), NOW + 399 * DAY);
    let contract = sign_contract(NOW, &alice.chain, &alice.key, bob.root, &terms(), &plan());
    let (outcome, isolation) = (TaskOutcome::Succeeded, Isolation::Sandbox);
    let result = TaskResult { outcome, artifacts: Vec::new(), usage: tokens(1), isolation };
    let Person { chain, key, root, .. } = &bob;
    let codes = [
        code_of(AuditHead::new(*root).checkpoint(late, chain, key)),
        code_of(sign_publication(late, chain, key, &listing(&bob))),
        code_of(sign_receipt(late, chain, key, &contract.unwrap(), &result)),
    ];
    assert_eq!(codes, [ErrorCode::LEAF_EXPIRED; 3]);
}

#[test]
fn a_withdrawal_needs_a_context() {
    let Person { chain, key, .. } = Person::new(1);
    assert_eq!(code_of(sign_withdrawal(NOW, &chain, &key, "", 1)), ErrorCode::INVALID_TERMS);
}

#[test]
fn a_verifier_does_not_start_from_a_stale_list() {
    let alice = Person::new(1);
    let Publication { key_set, revocations, .. } = publish(NOW, &alice, &listing(&alice));
    let verifier = GrantVerifier::new(NOW + HOUR, alice.root, &key_set, &revocations);
    assert_eq!(code_of(verifier), ErrorCode::REVOCATIONS_STALE);
}

#[test]
fn a_key_cannot_be_listed_both_as_retired_and_as_current() {
    let alice = Person::new(1);
    let mut listing = listing(&alice);
    listing.keys.push(PublishedKey { retires_at: Some(NOW), ..listing.keys[0] });
    let publication = sign_publication(NOW, &alice.chain, &alice.key, &listing);
    assert_eq!(code_of(publication), ErrorCode::MALFORMED);
}

#[test]
fn a_holder_passes_on_no_grant_with_an_unknown_condition_or_without_an_id() {
    let alice = Person::new(1);
    let grant = issue(&alice, &scope());
    let conditional = edited(&grant, &alice.key, |claims| claims["only_on"] = "Monday".into());
    let nameless = edited(&grant, &alice.key, without("jti"));
    let codes = [conditional, nameless].map(|it| code_of(pass_on(&it, 11, &Narrowing::default())));
    assert_eq!(codes, [ErrorCode::UNKNOWN_MEMBER, ErrorCode::MALFORMED]);
}

#[test]
fn each_of_two_logs_must_have_been_read_for_the_others_owner() {
    let [alice, bob, carol] = [1, 2, 3].map(|number| Person::new(number).root);
    let summary = |root, other| {
        let options = AuditOptions { shared_with: Some(other), ..AuditOptions::default() };
        AuditVerifier::new(NOW, root, &options).unwrap().finish().unwrap()
    };
    let (right, wrong) = (summary(alice, bob), summary(bob, carol));
    for (first, second) in [(&right, &wrong), (&wrong, &right)] {
        assert_eq!(code_of(reconcile_audits(first, second)), ErrorCode::INVALID_ARGUMENT);
    }
}

#[test]
fn an_altered_chunk_is_refused_when_it_comes_in_pieces() {
    let mut writer = ArtifactWriter::new(seed(0));
    let sealed = flipped(&writer.push(&[7; 70_000]).unwrap(), 0);
    writer.finish().unwrap();
    let mut reader = writer.reader().unwrap();

    reader.push(&sealed[..100]).unwrap();
    assert_eq!(refusal(reader.push(&sealed[100..])), (ErrorCode::ARTIFACT_CHUNK, Some(1)));
}

#[test]
fn an_allowed_variable_cannot_smuggle_in_another() {
    for (name, value) in [("", "a"), ("LD_PRELOAD=a", "b"), ("A\0", "b"), ("A", "b\0LD_PRELOAD=c")]
    {
        let (programs, variables) = (names(&["/bin/true"]), names(&[name]));
        let command = RunCommand {
            arguments: programs.clone(),
            directory: "docs/plan".into(),
            environment: vec![Variable { name: name.into(), value: value.into() }],
        };
        let isolation = Isolation::Sandbox;
        let sandbox = Sandbox { isolation, programs, variables, ..Sandbox::default() };
        let permit = run_permit(NOW, &terms(), &sandbox, &command);
        assert_eq!(code_of(permit), ErrorCode::INVALID_ARGUMENT, "{name:?}");
    }
}
