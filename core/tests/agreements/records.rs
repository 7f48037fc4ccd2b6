//! A record proves one thing, about the people whom the verifier names, and nothing near it.

use handfast::audit::AuditHead;
use handfast::consent::{
    Approval, ApprovalDraft, Consent, ExpectedConsent, SignedBy, Statement, Terms, consent_record,
    consent_standing, sign_approval, sign_withdrawal, verify_consent,
};
use handfast::{ErrorCode, Result, Timestamp};
use serde_json::{Value, json};
use testkit::signers::{DAY, NOW, Signer, expecting, forge, parts, plan, refusal, terms_among};
use testkit::signers::{edited, without};
use testkit::{HOUR, code_of, json};

/// Alice's root and Bob's host approve a plan.
struct Story {
    alice: Signer,
    bob: Signer,
    terms: Terms,
    record: String,
}

impl Story {
    fn new() -> Self {
        let (alice, bob) = (Signer::new(1), Signer::new(2));
        let terms = terms_among(&[&alice, &bob]);
        let approvals = [alice.root_approval(&terms, &plan()), bob.host_approval(&terms, &plan())];
        let record = consent_record(NOW, &terms, &plan(), &approvals).unwrap();
        Self { alice, bob, terms, record }
    }

    fn verify(&self, change: impl FnOnce(&mut ExpectedConsent)) -> Result<Consent> {
        let mut expected = expecting(&self.terms);
        change(&mut expected);
        verify_consent(NOW, &self.record, &expected)
    }

    fn verify_edited(&self, edit: impl FnOnce(&mut Value)) -> Result<Consent> {
        let mut record = serde_json::from_str(&self.record).unwrap();
        edit(&mut record);
        verify_consent(NOW, &record.to_string(), &expecting(&self.terms))
    }

    /// Verifies the record with this statement in place of Bob's, second in the list.
    fn verify_with(&self, statement: &str) -> Result<Consent> {
        let first = self.alice.root_approval(&self.terms, &plan());
        self.verify_edited(|record| record["approvals"] = json!([first, statement]))
    }
}

#[test]
fn a_record_says_how_each_person_approved() {
    let story = Story::new();
    let consent = story.verify(|expected| expected.roots.reverse()).unwrap();
    assert_eq!((&consent.terms, &consent.content), (&story.terms.normalised().unwrap(), &plan()));
    let how = |who: &Signer| consent.approvers.iter().find(|it| it.root == who.root).unwrap();
    assert_eq!(how(&story.alice).signed_by, SignedBy::Root);
    assert_eq!(how(&story.bob).signed_by, SignedBy::Host);
    assert!(!format!("{consent:?}").contains("offsite"));
}

#[test]
fn a_record_survives_being_saved_and_mailed() {
    let story = Story::new();
    let mut value: Value = serde_json::from_str(&story.record).unwrap();
    value["approvals"].as_array_mut().unwrap().reverse();
    let saved = format!("\u{feff}{value:#}\n").replace('\n', "\r\n").replace('é', r"\u00e9");
    let consent = verify_consent(NOW, &saved, &expecting(&story.terms));
    assert_eq!(consent.unwrap(), story.verify(|_| ()).unwrap());
}

#[test]
fn the_verifier_says_what_it_expects() {
    let story = Story::new();
    let refused = |change: fn(&mut ExpectedConsent)| refusal(story.verify(change)).0;
    assert_eq!(refused(|it| it.context = "other".into()), ErrorCode::WRONG_CONTEXT);
    assert_eq!(refused(|it| it.kind = Some("contract".into())), ErrorCode::WRONG_KIND);
    assert_eq!(refused(|it| it.version = Some(3)), ErrorCode::WRONG_VERSION);
    assert_eq!(refused(|it| it.content = "{}".parse().ok()), ErrorCode::WRONG_CONTENT);
    assert_eq!(refused(|it| it.roots.push(Signer::new(3).root)), ErrorCode::UNEXPECTED_ROOTS);
    assert_eq!(refused(|it| it.root_required = true), ErrorCode::HOST_ASSERTED);
    assert_eq!(refused(|it| it.roots.clear()), ErrorCode::INVALID_TERMS);
    assert_eq!(refused(|it| it.context.clear()), ErrorCode::INVALID_TERMS);
    let all = story.verify(|it| {
        (it.kind, it.version, it.content) = (Some("plan".into()), Some(2), Some(plan()));
    });
    assert_eq!(all.unwrap().content, plan());
}

#[test]
fn an_approval_of_anything_else_does_not_count() {
    let story = Story::new();
    let refused = |change: fn(&mut Terms)| {
        let mut terms = story.terms.clone();
        change(&mut terms);
        let (code, position) =
            refusal(story.verify_with(&story.bob.root_approval(&terms, &plan())));
        assert_eq!(position, Some(2));
        code
    };
    assert_eq!(refused(|it| it.context = "other".into()), ErrorCode::WRONG_CONTEXT);
    assert_eq!(refused(|it| it.kind = "contract".into()), ErrorCode::WRONG_KIND);
    assert_eq!(refused(|it| it.version = 1), ErrorCode::WRONG_VERSION);
    assert_eq!(refused(|it| it.roots.push(Signer::new(3).root)), ErrorCode::WRONG_PEOPLE);
    assert_eq!(refused(|it| it.root_required = true), ErrorCode::WRONG_ROOT_DEMAND);
    let other = story.bob.host_approval(&story.terms, &"{}".parse().unwrap());
    assert_eq!(refusal(story.verify_with(&other)), (ErrorCode::WRONG_CONTENT, Some(2)));
}

#[test]
fn an_edited_record_is_refused() {
    let story = Story::new();
    let refused = |edit: fn(&mut Value)| refusal(story.verify_edited(edit)).0;
    assert_eq!(refused(|it| it["content"]["budget"] = json!(9200)), ErrorCode::WRONG_CONTENT);
    assert_eq!(refused(|it| it["terms"]["version"] = json!(3)), ErrorCode::WRONG_VERSION);
    assert_eq!(refused(|it| it["note"] = json!("void")), ErrorCode::UNKNOWN_MEMBER);
    assert_eq!(refused(|it| it["terms"]["note"] = json!("void")), ErrorCode::UNKNOWN_MEMBER);
    assert_eq!(refused(|it| it["format"] = json!("x/2")), ErrorCode::UNSUPPORTED_VERSION);
    let error = story.verify_edited(|it| it["terms"]["version"] = json!("2")).unwrap_err();
    assert_eq!(error.details().reason.as_deref(), Some("see the member `version`"));
    let reversed = |it: &mut Value| it["terms"]["roots"].as_array_mut().unwrap().reverse();
    assert_eq!(refused(reversed), ErrorCode::INVALID_TERMS);
}

#[test]
fn each_person_approves_exactly_once() {
    let story = Story::new();
    let missing = story.verify_edited(|it| _ = it["approvals"].as_array_mut().unwrap().pop());
    assert_eq!(refusal(missing), (ErrorCode::MISSING_APPROVAL, Some(2)));
    let again = story.alice.host_approval(&story.terms, &plan());
    assert_eq!(refusal(story.verify_with(&again)), (ErrorCode::DUPLICATE_APPROVAL, Some(2)));
}

#[test]
fn a_record_cannot_bring_its_own_roots() {
    let (story, mallory) = (Story::new(), Signer::new(3));
    let terms = terms_among(&[&story.alice, &mallory]);
    let approvals = [&story.alice, &mallory].map(|it| it.root_approval(&terms, &plan()));
    let record = consent_record(NOW, &terms, &plan(), &approvals).unwrap();
    let result = verify_consent(NOW, &record, &expecting(&story.terms));
    assert_eq!(refusal(result).0, ErrorCode::UNEXPECTED_ROOTS);
}

#[test]
fn nobody_approves_for_someone_else() {
    let (story, mallory) = (Story::new(), Signer::new(3));
    let [header, mut claims] = parts(&story.bob.host_approval(&story.terms, &plan()));
    let refused =
        |claims: &Value| refusal(story.verify_with(&forge(&mallory.key, &header, claims)));
    assert_eq!(refused(&claims).0, ErrorCode::BAD_SIGNATURE);
    let [_, own] = parts(&mallory.withdrawal("any", 1));
    claims["chain"][0] = own["chain"][0].clone();
    assert_eq!(refused(&claims).0, ErrorCode::WRONG_ISSUER);
    claims["chain"] = own["chain"].clone();
    assert_eq!(refused(&claims).0, ErrorCode::WRONG_ROOT);
    claims["iss"] = own["iss"].clone();
    assert_eq!(refused(&claims).0, ErrorCode::NOT_A_PARTY);
}

#[test]
fn a_signature_from_another_kind_of_document_does_not_count() {
    let story = Story::new();
    let bob = &story.bob;
    let approval = bob.host_approval(&story.terms, &plan());
    let (input, _) = approval.rsplit_once('.').unwrap();
    let checkpoint = AuditHead::new(bob.root).checkpoint(NOW, &bob.chain, &bob.key).unwrap();
    let grant = json!({"alg": "EdDSA", "typ": "handfast-grant+jws"});
    let same_claims = forge(&bob.key, &grant, &parts(&approval)[1]);
    for other in [bob.withdrawal("offsite", 2), checkpoint, same_claims] {
        assert_eq!(refusal(story.verify_with(&other)).0, ErrorCode::WRONG_DOCUMENT_TYPE);
        let moved = format!("{input}.{}", other.rsplit_once('.').unwrap().1);
        assert_eq!(refusal(story.verify_with(&moved)).0, ErrorCode::BAD_SIGNATURE);
    }
}

#[test]
fn a_host_approval_lasts_as_long_as_its_leaf() {
    let story = Story::new();
    let at = |now| verify_consent(now, &story.record, &expecting(&story.terms));
    assert!(at(story.bob.chain.not_after()).is_ok());
    assert_eq!(refusal(at(NOW + 399 * DAY)).0, ErrorCode::UNCONFIRMED);
    assert_eq!(refusal(at(Timestamp::from_secs(1))).0, ErrorCode::LEAF_NOT_YET_VALID);

    let newer = |number| Signer::with_leaf(number, NOW + DAY).chain;
    let knowing = |chain| story.verify(|it| it.chains = vec![story.bob.chain.clone(), chain]);
    assert_eq!(refusal(knowing(newer(2))).0, ErrorCode::UNCONFIRMED);
    assert!(knowing(newer(1)).is_ok(), "Alice signed with her root");
}

#[test]
fn terms_can_demand_the_root_and_then_outlive_every_leaf() {
    let Story { alice, bob, terms, .. } = Story::new();
    let [header, mut claims] = parts(&bob.host_approval(&terms, &plan()));
    let terms = Terms { root_required: true, ..terms };
    let signed = sign_approval(NOW, &bob.chain, &bob.key, &terms, &plan());
    assert_eq!(refusal(signed).0, ErrorCode::HOST_ASSERTED);

    claims["root_required"] = json!(true);
    let mut approvals = [alice.root_approval(&terms, &plan()), forge(&bob.key, &header, &claims)];
    let record = consent_record(NOW, &terms, &plan(), &approvals);
    assert_eq!(refusal(record), (ErrorCode::HOST_ASSERTED, Some(2)));

    approvals[1] = bob.root_approval(&terms, &plan());
    let record = consent_record(NOW, &terms, &plan(), &approvals).unwrap();
    assert!(verify_consent(NOW + 9999 * DAY, &record, &expecting(&terms)).is_ok());
}

#[test]
fn a_root_signature_fits_one_gate_item_on_one_host() {
    let Story { alice, bob, terms, .. } = Story::new();
    let draft = |host: &Signer, nonce| {
        ApprovalDraft::new(NOW, alice.root, &terms, &plan(), host.key.public_key(), nonce).unwrap()
    };
    let signature = alice.root_key.sign(draft(&alice, [1; 16]).to_sign());
    assert_eq!(refusal(draft(&alice, [2; 16]).attach(&signature)).0, ErrorCode::BAD_SIGNATURE);
    assert_eq!(refusal(draft(&bob, [1; 16]).attach(&signature)).0, ErrorCode::BAD_SIGNATURE);
    let statement = Statement::open(&draft(&alice, [1; 16]).attach(&signature).unwrap());
    let Ok(Statement::Approval { approval }) = statement else { panic!("not an approval") };
    assert_eq!((approval.root, approval.check(NOW, &terms, &plan(), &[])), (alice.root, Ok(())));
}

#[test]
fn nothing_is_signed_that_could_not_count() {
    let Story { alice, bob, terms, .. } = Story::new();
    let refused = |change: fn(&mut Terms)| {
        let mut terms = terms.clone();
        change(&mut terms);
        refusal(sign_approval(NOW, &alice.chain, &alice.key, &terms, &plan())).0
    };
    assert_eq!(refused(|it| it.roots.truncate(1)), ErrorCode::INVALID_TERMS);
    assert_eq!(refused(|it| it.roots.push(it.roots[0])), ErrorCode::INVALID_TERMS);
    assert_eq!(refused(|it| it.context = "c".repeat(257)), ErrorCode::INVALID_TERMS);
    assert_eq!(refused(|it| it.kind.clear()), ErrorCode::INVALID_TERMS);
    assert_eq!(refused(|it| it.version = 1 << 53), ErrorCode::INVALID_TERMS);
    assert_eq!(refused(|it| it.roots[0] = Signer::new(3).root), ErrorCode::NOT_A_PARTY);
    let wrong_key = sign_approval(NOW, &alice.chain, &bob.key, &terms, &plan());
    assert_eq!(refusal(wrong_key).0, ErrorCode::INVALID_ARGUMENT);
    let late = sign_approval(NOW + 399 * DAY, &alice.chain, &alice.key, &terms, &plan());
    assert_eq!(refusal(late).0, ErrorCode::LEAF_EXPIRED);
}

#[test]
fn a_withdrawal_is_final_whatever_became_of_its_leaf() {
    let story = Story::new();
    let consent = story.verify(|_| ()).unwrap();
    let (bob, stranger) = (&story.bob, Signer::new(3));
    let beside = [
        bob.withdrawal("offsite", 1),
        bob.withdrawal("lunch", 2),
        stranger.withdrawal("offsite", 2),
    ];
    assert!(consent_standing(&consent, &beside).unwrap().stands);

    for issued in [NOW, Timestamp::from_secs(1_500_000_000), NOW + 999 * DAY] {
        let host = Signer::with_leaf(2, issued);
        let standing =
            consent_standing(&consent, &[host.withdrawal("offsite", 2) + "\r\n"]).unwrap();
        assert!(!standing.stands);
        assert_eq!(standing.withdrawals[0].chain, Some(host.chain));
    }

    let mut trimmed = consent.clone();
    trimmed.approvers.retain(|approver| approver.root != bob.root);
    assert!(!consent_standing(&trimmed, &[bob.withdrawal("offsite", 2)]).unwrap().stands);

    let [header, claims] = parts(&bob.withdrawal("offsite", 2));
    let forged = consent_standing(&consent, &[forge(&stranger.key, &header, &claims)]);
    assert_eq!(refusal(forged), (ErrorCode::BAD_SIGNATURE, Some(1)));
}

#[test]
fn the_approvals_own_type_says_whether_a_host_can_void_it() {
    let story = Story::new();
    let (alice, bob) = (&story.alice, &story.bob);
    let firm = bob.root_approval(&story.terms, &plan());
    let header = json!({"alg": "EdDSA", "typ": "handfast-root-approval+jws"});
    let released = forge(&bob.root_key, &header, &parts(&firm)[1]);
    for (approval, stands, contested_by) in
        [(firm, true, vec![bob.root]), (released, false, vec![])]
    {
        let consent = story.verify_with(&approval).unwrap();
        let standing = consent_standing(&consent, &[bob.withdrawal("offsite", 2)]).unwrap();
        assert_eq!((standing.stands, standing.contested_by), (stands, contested_by));
    }

    // Nor can the hosts together replace what a root signed.
    let later = Terms { version: 3, ..story.terms.clone() };
    let approvals = [alice, bob].map(|it| it.host_approval(&later, &json("0")));
    let standing = consent_standing(&story.verify(|_| ()).unwrap(), &approvals).unwrap();
    assert_eq!((standing.stands, standing.contested_by), (true, vec![alice.root]));
}

#[test]
fn a_root_withdraws_only_from_what_its_wallet_showed() {
    let story = Story::new();
    let (alice, consent) = (&story.alice, story.verify(|_| ()).unwrap());
    for (shown, stands) in [(plan(), false), (json("0"), true)] {
        let id = story.terms.subject(&shown).unwrap().id().unwrap().to_string();
        let header = json!({"alg": "EdDSA", "typ": "handfast-root-withdrawal+jws"});
        let claims = json!({
            "iss": alice.root.to_string(), "at": 0, "context": "offsite", "version": 2,
            "consent": id, "leaf": "00".repeat(32), "nonce": "00".repeat(16),
        });
        let withdrawal = forge(&alice.root_key, &header, &claims);
        assert_eq!(consent_standing(&consent, &[withdrawal]).unwrap().stands, stands);
    }
    let forged = story.verify_edited(|it| it["withdrawals"] = json!(["a.b.c"]));
    assert_eq!(refusal(forged), (ErrorCode::MALFORMED, Some(1)));
}

#[test]
fn sixty_four_people_approve_the_largest_content_at_linear_size() {
    let people: Vec<_> = (1..=65).map(Signer::new).collect();
    let people: Vec<_> = people.iter().collect();
    assert_eq!(refusal(terms_among(&people).normalised()).0, ErrorCode::INVALID_TERMS);

    let (few, all) = (terms_among(&people[..2]), terms_among(&people[..64]));
    let size = |terms| people[0].host_approval(terms, &plan()).len();
    assert_eq!(size(&few), size(&all));

    let text = format!("{}\"{}\"{}", "[".repeat(64), "a".repeat((1 << 20) - 130), "]".repeat(64));
    let content = text.parse().unwrap();
    let approvals: Vec<_> =
        people[..64].iter().map(|it| it.host_approval(&all, &content)).collect();
    let record = consent_record(NOW, &all, &content, &approvals).unwrap();
    let approvers = verify_consent(NOW, &record, &expecting(&all)).unwrap().approvers;
    assert_eq!(approvers.len(), 64);
    assert!(approvers.is_sorted_by_key(|approver| approver.root.to_string()));
}

#[test]
fn one_approval_is_checked_against_the_content_and_the_newest_leaf() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let terms = terms_among(&[&alice, &bob]);
    let approval = Approval::open(&alice.host_approval(&terms, &plan())).unwrap();
    let newer = [Signer::with_leaf(1, NOW + HOUR).chain];

    approval.check(NOW, &terms, &plan(), &[]).unwrap();
    assert_eq!(code_of(approval.check(NOW, &terms, &json("1"), &[])), ErrorCode::WRONG_CONTENT);
    assert_eq!(code_of(approval.check(NOW, &terms, &plan(), &newer)), ErrorCode::LEAF_SUPERSEDED);
}

#[test]
fn a_roots_approval_names_the_leaf_that_asked_for_it() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let approval = alice.root_approval(&terms_among(&[&alice, &bob]), &plan());
    let unbound = edited(&approval, &alice.root_key, without("leaf"));
    assert_eq!(code_of(Approval::open(&unbound)), ErrorCode::MALFORMED);
}

#[test]
fn a_withdrawal_needs_a_context() {
    let Signer { chain, key, .. } = Signer::new(1);
    assert_eq!(code_of(sign_withdrawal(NOW, &chain, &key, "", 1)), ErrorCode::INVALID_TERMS);
}
