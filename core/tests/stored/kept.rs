//! What people keep outside a store.

use handfast::audit::{AuditOptions, AuditSummary, AuditVerifier};
use handfast::consent::{Consent, ExpectedConsent, consent_standing, verify_consent};
use handfast::task::verify_receipt;
use handfast::*;
use testkit::*;

use super::bonds::check_mail_flows;
use super::business::result;
use super::fixture::{carry_on, wallet};

pub fn verified_consent(record: &str, context: &str) -> Consent {
    let roots = vec![wallet("Alice").root(), wallet("Bob").root()];
    let expected = ExpectedConsent { roots, context: context.into(), ..Default::default() };
    verify_consent(now(), record, &expected).unwrap()
}

fn verified_log(owner: &Person, log: &str, checkpoint: String) -> AuditSummary {
    let options = AuditOptions { checkpoint: Some(checkpoint), ..AuditOptions::default() };
    let mut verifier = AuditVerifier::new(now(), owner.root(), &options).unwrap();
    verifier.push(log.as_bytes()).unwrap();
    verifier.finish().unwrap()
}

#[test]
fn saved_certificates_verify_and_the_same_root_issues_the_next_leaf() {
    carry_on(|fixture, [mut alice, bob, _]| {
        let certificates =
            identity::read_certificates(fixture.file("alice.pem").as_bytes()).unwrap();
        let chain = identity::verify_chain(now(), &certificates, Some(alice.root()), None).unwrap();
        assert_eq!(chain.pin(), bob.agent.pin(alice.root()).unwrap());
        alice.renew();
        assert_eq!(
            chain.pin().compare(&alice.agent.chain().pin()),
            Ok(identity::Succession::Renewed)
        );
    });
}

#[test]
fn a_new_host_takes_over_from_the_book() {
    carry_on(|fixture, [alice, mut bob, _]| {
        let book = fixture.bytes("Alice's book");
        let mut moved = alice.moved_to("https://relay.example/alice", Some(&book));
        live(&mut [&mut moved, &mut bob], MINUTE);
        check_mail_flows(&mut moved, &mut bob);
        assert_eq!(moved.agent.blocked(), [wallet("Mallory").root()]);
        assert_eq!(moved.agent.contact(wallet("Dave").root()).unwrap().state, BondState::Revoked);
    });
}

#[test]
fn a_consent_record_a_withdrawal_and_a_receipt_verify() {
    carry_on(|fixture, [alice, bob, _]| {
        let [agreed, withdrawn] = ["agreed", "withdrawn"].map(|name| fixture.note::<String>(name));
        let withdrawals = [fixture.file("withdrawal.jws")];
        let consent = verified_consent(&fixture.file("consent.json"), &agreed);
        assert_eq!(consent.content, json(r#"{"plan":"agreed"}"#));
        assert!(consent_standing(&consent, &withdrawals).unwrap().stands);
        let void =
            verified_consent(&bob.agent.export_record(&withdrawn, None).unwrap(), &withdrawn);
        assert!(!consent_standing(&void, &withdrawals).unwrap().stands);

        let [receipt, contract] = ["receipt.jws", "contract.jws"].map(|name| fixture.file(name));
        let receipt = verify_receipt(now(), &receipt, &contract, alice.root(), bob.root(), &[]);
        assert_eq!(receipt.unwrap().result, result(70));
    });
}

#[test]
fn the_audit_log_verifies_and_grows_from_its_checkpoint() {
    carry_on(|fixture, [mut alice, bob, _]| {
        let saved = fixture.file("audit.jsonl");
        let count = saved.lines().count() as u64;
        assert_eq!(
            verified_log(&alice, &saved, fixture.file("checkpoint.jws")).signed_entries,
            count
        );

        alice.does(|agent, now| agent.revoke(now, bob.root()));
        let grown = alice.agent.export_audit(&alice.store.records()).unwrap();
        assert!(grown.starts_with(&saved));
        let checkpoint = alice.agent.audit_checkpoint(now()).unwrap();
        assert!(verified_log(&alice, &grown, checkpoint).signed_entries > count);
    });
}
