//! Two people approve one plan through their agents.

use handfast::consent::{Consent, ExpectedConsent, SignedBy, consent_standing, verify_consent};
use handfast::*;
use testkit::*;

const PLAN: &str = r#"{"day":"Friday","room":"B"}"#;
const REVISED: &str = r#"{"day":"Monday","room":"B"}"#;

fn proposed(options: AgreementOptions) -> (Person, Person, String) {
    let (mut alice, mut bob) = bonded();
    let context = alice.does(|agent, now| agent.propose(now, &[bob.root()], &json(PLAN), options));
    talk(&mut alice, &mut bob);
    (alice, bob, context)
}

fn agreed() -> (Person, Person, String) {
    let (mut alice, mut bob, context) = proposed(by_code());
    alice.approve();
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    (alice, bob, context)
}

fn verify(holder: &Person, other: &Person, context: &str) -> Result<Consent> {
    let roots = vec![holder.root(), other.root()];
    let expected = ExpectedConsent { roots, context: context.into(), ..ExpectedConsent::default() };
    verify_consent(now(), &holder.agent.export_record(context, None)?, &expected)
}

fn stands(holder: &Person, other: &Person, context: &str) -> bool {
    let withdrawals = holder.agent.export_withdrawals(context).unwrap();
    consent_standing(&verify(holder, other, context).unwrap(), &withdrawals).unwrap().stands
}

#[test]
fn both_hold_one_record_that_a_stranger_verifies() {
    let (alice, bob, context) = agreed();
    assert_eq!(alice.agent.export_record(&context, None), bob.agent.export_record(&context, None));
    assert_eq!(alice.events.last(), Some(&Event::Agreed { context: context.clone(), version: 1 }));
    let consent = verify(&alice, &bob, &context).unwrap();
    assert_eq!(consent.content, json(PLAN));
    for approver in consent.approvers {
        assert_eq!(
            approver.signed_by,
            if approver.root == bob.root() { SignedBy::Root } else { SignedBy::Host }
        );
    }
    assert!(stands(&bob, &alice, &context));
}

#[test]
fn one_approval_makes_no_record() {
    let (mut alice, mut bob, context) = proposed(by_code());
    alice.approve();
    talk(&mut alice, &mut bob);
    assert_eq!(bob.agent.agreement(&context).unwrap().approved, [alice.root()]);
    assert_eq!(code_of(verify(&bob, &alice, &context)), ErrorCode::NOT_AGREED);
    bob.decline();
    talk(&mut alice, &mut bob);
    assert_eq!(alice.agent.agreement(&context).unwrap().withdrawn, [bob.root()]);
    bob.refuses(ErrorCode::WITHDRAWN, |agent, now| agent.review_agreement(now, &context));
}

#[test]
fn terms_that_demand_the_root_get_no_code() {
    let (mut alice, mut bob, context) = proposed(AgreementOptions::default());
    let item = bob.prompts[0].item;
    assert_eq!(bob.prompts[0].code, None);
    bob.refuses(ErrorCode::ROOT_REQUIRED, |agent, now| agent.approve(now, item, Proof::code("")));
    alice.approve_with_root();
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    wait(1000 * DAY);
    assert!(stands(&alice, &bob, &context), "it outlives both hosts");
}

#[test]
fn a_withdrawal_leaves_the_record_and_ends_its_standing() {
    let (mut alice, mut bob, context) = agreed();
    bob.withdraws(&context);
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_eq!(alice.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);
    assert!(!stands(&alice, &bob, &context));
}

#[test]
fn revoking_the_bond_withdraws_and_keeps_the_evidence() {
    let (mut alice, mut bob, context) = proposed(by_code());
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.approve();
    bob.take_packets();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut alice, &mut bob);
    assert_eq!(alice.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);
    assert!(!stands(&bob, &alice, &context));
}

#[test]
fn an_old_prompt_never_approves_a_new_version() {
    let (mut alice, mut bob, context) = proposed(by_code());
    let old = bob.prompt();
    assert_eq!(alice.does(|agent, now| agent.revise(now, &context, &json(REVISED))), 2);
    talk(&mut alice, &mut bob);
    let proof = Proof::code(old.code.unwrap());
    let error =
        bob.refuses(ErrorCode::STALE_VERSION, |agent, now| agent.approve(now, old.item, proof));
    assert_eq!((error.details().version, &error.details().paths), (Some(2), &vec!["/day".into()]));
    let text = bob.prompt().text;
    let changes = text.split_once("Changed since you last saw it:").unwrap().1;
    assert!(
        changes.contains("Friday") && changes.contains("Monday") && !changes.contains("room"),
        "{text}"
    );
    bob.refuses(ErrorCode::NOT_THE_PROPOSER, |agent, now| agent.revise(now, &context, &json(PLAN)));
}

#[test]
fn version_one_cannot_be_completed_after_version_two() {
    let (mut alice, mut bob, context) = proposed(by_code());
    alice.approve();
    talk(&mut alice, &mut bob);
    alice.does(|agent, now| agent.revise(now, &context, &json(REVISED)));
    // Bob's approval of version 1 crosses with the revision.
    bob.approve();
    let late = verify(&bob, &alice, &context).unwrap();
    talk(&mut alice, &mut bob);

    assert!(
        alice.events.contains(&Event::Refused { peer: bob.root(), error: "stale_version".into() })
    );
    for person in [&alice, &bob] {
        assert_eq!(person.standing(&context, 1), Some(false));
        let status = person.agent.agreement(&context).unwrap();
        assert_eq!(
            (status.version, status.state, status.approved),
            (2, AgreementState::Open, vec![])
        );
        let withdrawals = person.agent.export_withdrawals(&context).unwrap();
        assert!(!consent_standing(&late, &withdrawals).unwrap().stands);
    }
}

#[test]
fn a_prompt_and_an_approval_both_wait() {
    let (mut alice, mut bob, context) = proposed(by_code());
    alice.approve();
    live(&mut [&mut alice, &mut bob], 5 * DAY);
    let item = bob.prompt().item;
    assert_eq!(bob.does(|agent, now| agent.review_agreement(now, &context)), item);
    bob.approve();
    talk(&mut alice, &mut bob);
    assert!(stands(&alice, &bob, &context));
}

#[test]
fn an_approval_survives_its_hosts_renewal() {
    let (mut alice, mut bob, context) = proposed(by_code());
    alice.approve();
    talk(&mut alice, &mut bob);
    wait(MINUTE);
    alice.renew();
    talk(&mut alice, &mut bob);
    bob.approve();
    talk(&mut alice, &mut bob);
    let chains = vec![alice.agent.chain()];
    let expected = ExpectedConsent {
        roots: vec![alice.root(), bob.root()],
        context: context.clone(),
        chains,
        ..ExpectedConsent::default()
    };
    assert!(
        verify_consent(now(), &bob.agent.export_record(&context, None).unwrap(), &expected).is_ok()
    );
}

#[test]
fn a_withdrawal_that_an_old_bond_lost_comes_over_the_new_one() {
    let (mut alice, mut bob, context) = agreed();
    alice.withdraws(&context);
    alice.take_packets();
    bond_anew(&mut alice, &mut bob);
    assert!(!stands(&bob, &alice, &context));
}

#[test]
fn one_envelope_sets_off_at_most_64_held_moves_and_none_is_lost() {
    let (mut alice, mut bob, context) = proposed(by_code());
    for _ in 0..100 {
        alice.does(|agent, now| agent.revise(now, &context, &json(REVISED)));
    }
    alice.packets.rotate_left(1);
    assert_eq!(bob.read_all(&alice.take_packets()), []);
    assert_eq!(bob.agent.agreement(&context).unwrap().version, 1 + 1 + 64);
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(bob.agent.agreement(&context).unwrap().version, 101);
}
