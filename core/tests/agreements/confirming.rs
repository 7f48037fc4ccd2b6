//! What a host signed lasts through its root's confirmation, and nothing else gets in with it.

use base64ct::{Base64UrlUnpadded, Encoding};
use handfast::audit::{AuditHead, AuditOptions, AuditVerifier};
use handfast::consent::{ExpectedConsent, consent_record, verify_consent};
use handfast::crypto::Digest;
use handfast::evidence::{attach_confirmation, confirmation_request};
use handfast::task::*;
use handfast::*;
use serde_json::{Value, json};
use testkit::signers::{NOW, Signer, expecting, plan, refusal, terms_among};
use testkit::{DAY, Person, bond, bonded, code_of, day, grants, now, talk};

fn in_ten_years() -> Timestamp {
    NOW + 3653 * DAY
}

fn done() -> TaskResult {
    let (outcome, isolation) = (TaskOutcome::Succeeded, Isolation::Sandbox);
    TaskResult { outcome, artifacts: Vec::new(), usage: grants::tokens(1), isolation }
}

/// Two hosts have agreed a plan, and Bob's has done a task for Alice's.
struct Papers {
    alice: Signer,
    bob: Signer,
}

impl Papers {
    fn new() -> Self {
        Self { alice: Signer::new(1), bob: Signer::new(2) }
    }

    fn record(&self, content: &Json) -> String {
        let terms = terms_among(&[&self.alice, &self.bob]);
        let approvals = [&self.alice, &self.bob].map(|it| it.host_approval(&terms, content));
        consent_record(NOW, &terms, content, &approvals).unwrap()
    }

    /// The record, the receipt, its contract and Alice's checkpoint.
    fn all(&self) -> Vec<String> {
        let Self { alice, bob } = self;
        let contract =
            sign_contract(NOW, &alice.chain, &alice.key, bob.root, &grants::terms(), &plan());
        let contract = contract.unwrap();
        let receipt = sign_receipt(NOW, &bob.chain, &bob.key, &contract, &done()).unwrap();
        let checkpoint = AuditHead::new(alice.root).checkpoint(NOW, &alice.chain, &alice.key);
        vec![self.record(&plan()), receipt, contract, checkpoint.unwrap()]
    }

    fn verify(&self, now: Timestamp, papers: &[String], chains: &[Chain]) -> [Result<()>; 3] {
        let [record, receipt, contract, checkpoint] = papers else { panic!() };
        let expected = expecting(&terms_among(&[&self.alice, &self.bob]));
        let expected = ExpectedConsent { chains: chains.into(), ..expected };
        let checkpoint = Some(checkpoint.clone());
        let options = AuditOptions { checkpoint, chains: chains.into(), ..Default::default() };
        [
            verify_consent(now, record, &expected).map(drop),
            verify_receipt(now, receipt, contract, self.alice.root, self.bob.root, chains)
                .map(drop),
            AuditVerifier::new(now, self.alice.root, &options)
                .and_then(|mut it| it.finish())
                .map(drop),
        ]
    }
}

/// Asks long after the leaf has ended, as any holder may.
fn confirm(person: &Signer, papers: &[String]) -> Vec<String> {
    let later = NOW + 1000 * DAY;
    let request = confirmation_request(later, person.root, papers).unwrap();
    let signature = wallet::sign(later, &person.root_key, &request).unwrap();
    attach_confirmation(&request, &signature, papers).unwrap()
}

fn proof_of(document: &str) -> &str {
    &document[document.find('~').unwrap()..]
}

#[test]
fn confirmed_evidence_outlives_every_leaf_and_the_rest_names_its_signer() {
    let papers = Papers::new();
    let Papers { alice, bob } = &papers;
    let newer = [1, 2].map(|number| Signer::with_leaf(number, NOW + DAY).chain);
    let by_bob = confirm(bob, &papers.all());
    let saved: Vec<_> = by_bob.iter().map(|text| format!("\u{feff}{text}\r\n")).collect();
    let by_both = confirm(alice, &saved);
    for (now, chains) in [(in_ten_years(), &[][..]), (NOW + DAY, &newer)] {
        for error in papers.verify(now, &by_bob, chains).map(Result::unwrap_err) {
            assert_eq!(error.code(), ErrorCode::UNCONFIRMED);
            assert!(error.to_string().contains(&alice.root.to_string()), "{error}");
        }
        assert_eq!(papers.verify(now, &by_both, chains), [Ok(()), Ok(()), Ok(())]);
    }
    assert_eq!(read_contract(&by_both[2]), read_contract(&papers.all()[2]));
    let again = confirmation_request(NOW, alice.root, &by_both);
    assert_eq!(code_of(again), ErrorCode::NOTHING_TO_CONFIRM);
}

#[test]
fn a_proof_covers_only_its_own_document_and_signer() {
    let papers = Papers::new();
    let Papers { alice, bob } = &papers;
    let good = confirm(alice, &confirm(bob, &papers.all()));
    let with_receipt = |receipt: String| {
        code_of(verify_receipt(NOW, &receipt, &good[2], alice.root, bob.root, &[]))
    };
    let failed = TaskResult { outcome: TaskOutcome::Failed, ..done() };
    let added = sign_receipt(NOW, &bob.chain, &bob.key, &good[2], &failed).unwrap();
    assert_eq!(with_receipt(added.clone() + proof_of(&good[1])), ErrorCode::WRONG_CONFIRMATION);
    assert_eq!(with_receipt(added.clone() + proof_of(&good[2])), ErrorCode::WRONG_ROOT);
    assert_eq!(with_receipt(added + "~"), ErrorCode::MALFORMED);
    assert_eq!(with_receipt(good[1].clone() + "AAAA"), ErrorCode::MALFORMED);

    let request = confirmation_request(NOW, bob.root, &papers.all()).unwrap();
    let attach = |key: &SigningKey, documents: &[String]| {
        let signature = key.sign(&wallet::review(NOW, bob.root, &request).unwrap().to_sign);
        refusal(attach_confirmation(&request, &signature, documents))
    };
    assert_eq!(attach(&bob.key, &papers.all()).0, ErrorCode::BAD_SIGNATURE);
    assert_eq!(attach(&bob.root_key, &[papers.record(&day(1))]).0, ErrorCode::WRONG_CONFIRMATION);
    assert_eq!(attach(&bob.root_key, &papers.all()[..2]), (ErrorCode::WRONG_CONTRACT, Some(2)));
}

#[test]
fn an_approval_is_shown_singly_and_cannot_hide_in_a_request() {
    let papers = Papers::new();
    let Papers { alice, bob } = &papers;
    let request = confirmation_request(NOW, alice.root, &papers.all()).unwrap();
    let text = wallet::review(NOW, alice.root, &request).unwrap().text;
    let tasks = format!("1 contract and 0 receipts for tasks with {}", bob.root);
    for part in ["Café Zürich", &tasks, "1 checkpoint"] {
        assert!(text.contains(part), "{text}");
    }

    let hidden = [papers.record(&day(1))];
    let approval = alice.host_approval(&terms_among(&[alice, bob]), &day(1));
    let hash = Digest::of(approval.as_bytes()).to_string();
    for place in ["/approvals/0/hash", "/contracts/0/hash", "/checkpoints/0"] {
        let mut edited: Value = serde_json::from_str(&request).unwrap();
        *edited.pointer_mut(place).unwrap() = json!(hash);
        let signature = wallet::sign(NOW, &alice.root_key, &edited.to_string()).unwrap();
        let attached = attach_confirmation(&edited.to_string(), &signature, &hidden);
        assert_eq!(code_of(attached), ErrorCode::WRONG_CONFIRMATION);
    }
}

#[test]
fn a_request_lists_at_most_4096_documents() {
    let alice = Signer::new(1);
    testkit::edge(4096, ErrorCode::TOO_LARGE, |count| {
        let hashes: Vec<_> = (0..count).map(|number| format!("{number:064x}")).collect();
        let request = json!({"type": "confirmation", "root": alice.root.to_string(), "issued_at": 1,
            "approvals": [], "contracts": [], "receipts": [], "checkpoints": hashes});
        wallet::review(NOW, alice.root, &request.to_string())
    });
}

/// An agreement that both approved by code, so their hosts signed it.
fn agree(alice: &mut Person, bob: &mut Person) -> String {
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(alice, bob);
    alice.approve();
    bob.approve();
    talk(alice, bob);
    context
}

pub fn confirm_all(person: &mut Person) {
    let request = person.agent.confirmation_request(now()).unwrap().unwrap();
    let signature = person.wallet.sign(now(), &request).unwrap();
    for _twice in 0..2 {
        person.does(|agent, now| agent.add_confirmation(now, &request, &signature));
    }
    assert_eq!(person.agent.confirmation_request(now()), Ok(None));
}

fn lasts(person: &Person, context: &str) -> Result<()> {
    let roots = person.agent.agreement(context)?.roots;
    let expected = ExpectedConsent { roots, context: context.into(), ..Default::default() };
    verify_consent(in_ten_years(), &person.agent.export_record(context, None)?, &expected).map(drop)
}

#[test]
fn agents_pass_on_their_proofs_after_a_renewal_or_a_move() {
    let (mut alice, mut bob) = bonded();
    let context = agree(&mut alice, &mut bob);
    let saved = [bob.agent.export_record(&context, None).unwrap()];
    alice.renew();
    confirm_all(&mut alice);
    talk(&mut alice, &mut bob);
    assert_eq!(code_of(lasts(&bob, &context)), ErrorCode::UNCONFIRMED);

    let (mut bob, _) = bob.handed_over("https://other.example/bob");
    confirm_all(&mut bob);
    testkit::settle(&mut alice, &mut bob);
    alice.approve(); // sending to his new address
    testkit::settle(&mut alice, &mut bob);
    assert_eq!([&alice, &bob].map(|person| lasts(person, &context)), [Ok(()), Ok(())]);
    let exported = bob.agent.export_record(&context, None).unwrap();
    assert_eq!(alice.agent.with_proofs(&saved), Ok(vec![exported]));
}

#[test]
fn checkpoints_are_confirmed_and_a_confirmation_stays_due_until_it_is_given() {
    let (mut alice, _) = bonded();
    alice.renew();
    assert!(!alice.agent.confirmation_due(), "nothing was signed");
    let log = alice.log();
    let saved = alice
        .does(|agent, now| Ok([agent.audit_checkpoint(now)?, agent.audit_checkpoint(now + DAY)?]));
    assert!(!alice.agent.confirmation_due());
    let mut renewed = alice.copy();
    renewed.renew();
    for mut alice in [renewed, alice.handed_over("https://new.example/a").0, alice.recovered()] {
        assert!(alice.agent.confirmation_due());
        confirm_all(&mut alice);
        assert!(!alice.agent.confirmation_due());
        assert!(!alice.store.values.keys().any(|key| key.starts_with("unconfirmed/")));
        for checkpoint in alice.agent.with_proofs(&saved).unwrap() {
            let options = AuditOptions { checkpoint: Some(checkpoint), ..Default::default() };
            let mut verifier = AuditVerifier::new(in_ten_years(), alice.root(), &options).unwrap();
            verifier.push(log.as_bytes()).and_then(|()| verifier.finish()).unwrap();
        }
    }
}

#[test]
fn both_texts_of_an_approval_that_a_renewal_overtook_are_confirmed() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.approve();
    alice.renew();
    testkit::settle(&mut alice, &mut bob);
    let records = [&alice, &bob].map(|it| it.agent.export_record(&context, None).unwrap());
    assert_ne!(records[0], records[1]);
    let text = alice.agent.confirmation_prompt(now()).unwrap().unwrap().text;
    assert!(text.contains("approval 1:") && !text.contains("approval 2:"), "{text}");
    confirm_all(&mut alice);
    confirm_all(&mut bob);
    testkit::settle(&mut alice, &mut bob);
    assert_eq!([&alice, &bob].map(|person| lasts(person, &context)), [Ok(()), Ok(())]);
}

/// Stream content with a share of `count` entries from `first` on, which `root_key` has signed.
fn share(root_key: &SigningKey, root: RootId, first: u32, count: u32) -> Vec<u8> {
    let hashes = (first..first + count).map(|number| Digest::of(&number.to_be_bytes()));
    let mut level: Vec<_> = hashes.map(|hash| *hash.as_bytes()).collect();
    level.sort_unstable();
    let entries = level.concat();
    while level.len() > 1 {
        let node = |pair: &[[u8; 32]]| match pair {
            [a, b] => *Digest::of(&[&[1][..], a.min(b), a.max(b)].concat()).as_bytes(),
            _ => pair[0],
        };
        level = level.chunks(2).map(node).collect();
    }
    let claims = json!({"at": 1, "iss": root.to_string(), "tree": hex::encode(level[0])});
    let header = json!({"alg": "EdDSA", "typ": "handfast-confirmation+jws"});
    let encode = Base64UrlUnpadded::encode_string;
    let signed = [header, claims].map(|part| encode(part.to_string().as_bytes())).join(".");
    let text = format!("{signed}.{}", encode(&root_key.sign(signed.as_bytes())));
    let length = (text.len() as u32).to_be_bytes();
    [&[10][..], &length, text.as_bytes(), &count.to_be_bytes(), &entries, &[0; 4]].concat()
}

#[test]
fn a_contact_leaves_at_most_1024_shares_with_131072_entries() {
    let mut alice = Person::steady("Alice");
    for (shares, entries) in [(1024, 1), (8, 16_384)] {
        let mallory = Person::new("Mallory");
        let leaf = mallory.next_leaf("https://relay.example/mallory");
        let mut liar = testkit::liar::Liar::pair(leaf, &mut alice, Proposal::default());
        let (key, root) = (mallory.root_key, liar.root());
        for number in (0..shares).chain([0]) {
            liar.says(&mut alice, &share(&key, root, number * entries, entries));
        }
        liar.fails(&mut alice, ErrorCode::TOO_LARGE, &share(&key, root, 1 << 20, 1));
    }
}

#[test]
fn a_contact_who_had_no_bond_gets_the_proofs_with_the_next() {
    let (mut alice, mut bob) = bonded();
    let (context, peer) = (agree(&mut alice, &mut bob), bob.root());
    alice.does(|agent, now| agent.revoke(now, peer));
    talk(&mut alice, &mut bob);
    confirm_all(&mut alice);
    confirm_all(&mut bob);
    assert_eq!(code_of(lasts(&bob, &context)), ErrorCode::UNCONFIRMED);
    bond(&mut alice, &mut bob);
    talk(&mut alice, &mut bob);
    assert_eq!([&alice, &bob].map(|person| lasts(person, &context)), [Ok(()), Ok(())]);
}

#[test]
fn an_agent_takes_only_its_own_persons_confirmation_and_a_contacts_own_share() {
    let (mut alice, mut bob) = bonded();
    agree(&mut alice, &mut bob);
    let request = bob.agent.confirmation_request(now()).unwrap().unwrap();
    let signature = bob.wallet.sign(now(), &request).unwrap();
    alice.refuses(ErrorCode::WRONG_ROOT, |it, now| it.add_confirmation(now, &request, &signature));
    bob.refuses(ErrorCode::BAD_SIGNATURE, |it, now| it.add_confirmation(now, &request, &[7; 64]));

    let papers = Papers::new();
    let confirmed = confirm(&papers.alice, &papers.all()[3..]).concat();
    let confirmation = confirmed.split('~').nth(1).unwrap();
    let length = (confirmation.len() as u32).to_be_bytes();
    let share = [&[10][..], &length, confirmation.as_bytes(), &[0, 0, 0, 1], &[7; 32], &[0; 4]];
    let mut liar = testkit::liar::Liar::bonded_to(&mut alice, Proposal::default());
    liar.fails(&mut alice, ErrorCode::WRONG_ROOT, &share.concat());
}

#[test]
fn a_forwarded_proof_is_of_a_partys_approval_of_that_version() {
    let (mut alice, mallory) = (Person::new("Alice"), Person::new("Mallory"));
    let leaf = mallory.next_leaf("https://relay.example/mallory");
    let mut liar = testkit::liar::Liar::pair(leaf, &mut alice, Proposal::default());
    let context = alice.proposes(&[liar.root()], &day(1));
    liar.listen(&mut alice);
    // A good confirmation, though of something else.
    let share = share(&mallory.root_key, liar.root(), 0, 1);
    let confirmation = &share[1..share.len() - 40];
    let proof = |context: &str, signer: RootId| {
        let length = (context.len() as u32).to_be_bytes();
        let about = [&[4, 6][..], &length, context.as_bytes(), &1u64.to_be_bytes()].concat();
        [&about[..], signer.as_bytes(), &[7; 32], confirmation, &[0; 4]].concat()
    };
    for (error, message) in [
        (ErrorCode::UNKNOWN_AGREEMENT, proof("agreement/other", liar.root())),
        (ErrorCode::NOT_A_PARTY, proof(&context, Signer::new(1).root)),
        (ErrorCode::WRONG_ROOT, proof(&context, alice.root())),
        (ErrorCode::WRONG_CONFIRMATION, proof(&context, liar.root())),
    ] {
        liar.fails(&mut alice, error, &message);
    }
}

#[test]
fn only_the_latest_4096_checkpoints_are_noted() {
    let mut alice = Person::new("Alice");
    let take = |alice: &mut Person, seconds: std::ops::Range<u64>| {
        alice.does(|agent, now| {
            let times = seconds.map(|it| now + std::time::Duration::from_secs(it));
            times.map(|at| agent.audit_checkpoint(at)).collect::<Result<Vec<_>>>()
        })
    };
    let listed = |alice: &Person, checkpoint: &String| {
        let request = alice.agent.confirmation_request(now()).unwrap().unwrap();
        request.contains(&Digest::of(checkpoint.as_bytes()).to_string())
    };
    let oldest = take(&mut alice, 0..64);
    testkit::wait(DAY);
    alice.does(Agent::tick);
    let later = take(&mut alice, 0..4032);
    assert!(listed(&alice, &oldest[0]));
    let last = take(&mut alice, 4032..4033);
    let kept = [&oldest[0], &oldest[63], &later[0], &later[4031], &last[0]];
    assert_eq!(kept.map(|it| listed(&alice, it)), [false, false, true, true, true]);
}

#[test]
fn deleting_all_that_was_unconfirmed_leaves_nothing_due() {
    let (mut alice, mut bob) = bonded();
    agree(&mut alice, &mut bob);
    alice.does(Agent::begin_confirmation);
    assert!(alice.agent.confirmation_due());
    alice.does(|agent, now| agent.delete_history(now, None));
    alice.approve();
    assert_eq!(alice.agent.confirmation_request(now()), Ok(None));
    assert!(!alice.agent.confirmation_due());
}

#[test]
fn a_strangers_name_and_proof_that_were_lost_come_again() {
    let ((mut alice, mut bob), mut carol) = (bonded(), Person::new("Carol"));
    bond(&mut alice, &mut carol);
    let context = alice.proposes(&[bob.root(), carol.root()], &day(1));
    testkit::relay(&mut [&mut alice, &mut bob, &mut carol]);
    let backup = bob.store.clone();
    [&mut alice, &mut bob].into_iter().for_each(Person::approve_with_root);
    carol.approve();
    testkit::relay(&mut [&mut alice, &mut bob, &mut carol]);
    confirm_all(&mut carol);
    testkit::relay(&mut [&mut alice, &mut bob, &mut carol]);
    let record = bob.agent.export_record(&context, None).unwrap();
    assert!(record.contains(r#""name":"Carol""#));

    bob.go_back_to(&backup, true);
    alice.send(&bob, "still there?");
    testkit::live(&mut [&mut alice, &mut bob], testkit::HOUR);
    assert_eq!(bob.agent.export_record(&context, None), Ok(record));
    assert_eq!(lasts(&bob, &context), Ok(()));
}

#[test]
fn a_forwarded_name_is_a_partys_own_certificate() {
    let (mut alice, stranger) = (Person::new("Alice"), Person::new("Stranger"));
    let mut liar = testkit::liar::Liar::bonded_to(&mut alice, Proposal::default());
    let context = alice.proposes(&[liar.root()], &day(1));
    liar.listen(&mut alice);
    let name = |context: &str, der: &[u8]| {
        let lengths = [context.len(), der.len()].map(|length| (length as u32).to_be_bytes());
        [&[4, 7][..], &lengths[0], context.as_bytes(), &lengths[1], der].concat()
    };
    let certificate = stranger.agent.chain().root_der().to_vec();
    let mut forged = certificate.clone();
    *forged.last_mut().unwrap() ^= 1;
    let refusal = code_of(identity::RootCertificate::from_der(&forged));
    liar.fails(&mut alice, refusal, &name(&context, &forged));
    liar.fails(&mut alice, ErrorCode::NOT_A_PARTY, &name(&context, &certificate));
    liar.says(&mut alice, &name("agreement/other", &certificate));
}
