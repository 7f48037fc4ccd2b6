//! Approvals, withdrawals, consent records, contracts, receipts, wallet requests and passkeys'
//! assertions.

use handfast::approver::{approver_key, passkey_signature, verify_assertion};
use handfast::consent::{
    Approval, ApprovalDraft, ExpectedConsent, Statement, Terms, Withdrawal, consent_record,
    sign_approval, sign_withdrawal, verify_consent,
};
use handfast::crypto::{Digest, PublicKey};
use handfast::task::{read_contract, sign_contract, sign_receipt, verify_receipt};
use handfast::{Chain, Json, Policy, RootId, Timestamp, wallet};
use serde_json::{Value, json};

use crate::Target;
use crate::kit::party::{Party, bonded};
use crate::kit::people::{ALICE, BOB, Leaf, NOW, leaves, plan, task_result, task_terms};
use crate::kit::script::{seed, step, steps};
use crate::kit::template::{Filled, claims, template_of};
use crate::kit::{accepted, assert_lines, reach};

pub const TARGET: Target = Target {
    name: "documents",
    run,
    seeds,
    paths: &[
        "root approval",
        "host approval",
        "withdrawal",
        "record",
        "contract",
        "receipt",
        "request",
        "root request",
        "leaf request",
        "assertion",
    ],
};

const CLIENT_DATA: &str = r#"{"type":"webauthn.get","challenge":"eWVz","origin":"https://wallet.example","crossOrigin":false}"#;

fn run(input: &[u8]) {
    for (verb, bytes) in steps(input).take(1) {
        let filled = Filled::new(bytes);
        match verb {
            b's' => statement(&filled),
            b'r' => record(&filled),
            b't' => task(&filled),
            b'a' => assertion(bytes),
            _ => request(&filled.text()),
        }
    }
}

fn statement(filled: &Filled) {
    let text = filled.text();
    match accepted("statement", Statement::open(&text)) {
        Some(Statement::Approval { approval }) => check_approval(filled, &text, &approval),
        Some(Statement::Withdrawal { withdrawal }) => {
            let Withdrawal { root, context, version, at, chain, consent, .. } = withdrawal;
            let mut expected = json!({ "context": context.as_str(), "version": version });
            let rest = if let Some(chain) = chain {
                host_claims(&text, filled.signer(&text), &chain, root, Some(at))
            } else {
                assert_eq!(filled.signer(&text), root.public_key());
                expected["consent"] = consent.unwrap().to_string().into();
                without(claims(&text), &["iss", "at", "leaf", "nonce"])
            };
            assert_eq!(rest, expected);
            reach("withdrawal");
        }
        None => {}
    }
}

/// The right key signed it, and it claims nothing that the reader left out.
fn check_approval(filled: &Filled, text: &str, approval: &Approval) {
    let Approval { root, subject, at, chain, amends, .. } = approval;
    let signer = filled.signer(text);
    let rest = if let Some(chain) = chain {
        reach("host approval");
        host_claims(text, signer, chain, *root, Some(*at))
    } else {
        reach("root approval");
        assert_eq!(signer, root.public_key());
        assert_eq!(claims(text)["amends"].as_u64(), *amends);
        let mut rest = without(claims(text), &["iss", "at", "leaf", "nonce"]);
        rest.as_object_mut().unwrap().remove("amends");
        rest
    };
    let canonical: Json = rest.to_string().parse().unwrap();
    assert_eq!(subject.id(), Ok(canonical.digest()));
}

fn record(filled: &Filled) {
    let Terms { roots, context, .. } = terms();
    let expected = ExpectedConsent { roots, context, ..ExpectedConsent::default() };
    let text = filled.text();
    let Some(consent) = accepted("record", verify_consent(NOW, &text, &expected)) else { return };

    let mut members: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap();
    let approvals: Vec<String> = serde_json::from_value(members["approvals"].take()).unwrap();
    let mut approvers = Vec::new();
    for text in &approvals {
        let approval = Approval::open(text).unwrap();
        check_approval(filled, text, &approval);
        assert_eq!(consent.terms.subject(&consent.content), Ok(approval.subject));
        approvers.push(approval.root);
    }
    approvers.sort();
    assert_eq!(approvers, terms().normalised().unwrap().roots);
    let again = consent_record(NOW, &consent.terms, &consent.content, &approvals).unwrap();
    let bare = handfast::consent::Consent { withdrawals: Vec::new(), ..consent };
    assert_eq!(verify_consent(NOW, &again, &expected), Ok(bare));
}

/// A contract, and after a space its receipt.
fn task(filled: &Filled) {
    let both = filled.text();
    let (text, receipt) = both.split_once(' ').unwrap_or((&both, ""));
    let Some(contract) = accepted("contract", read_contract(text)) else { return };
    let (chain, terms) = (&contract.requester, &contract.terms);
    let rest = host_claims(text, filled.signer(text), chain, chain.root(), None);
    assert_eq!(rest["worker"], contract.worker.to_string());
    assert_eq!(
        rest["terms"]["resources"],
        json!(Vec::from_iter(terms.resources.iter().map(|it| it.as_str())))
    );
    assert_eq!(rest["terms"]["budget"]["tokens"], json!(terms.budget.tokens));
    assert_eq!([&rest, &rest["terms"]].map(|it| it.as_object().unwrap().len()), [3, 8]);

    let verdict = verify_receipt(NOW, receipt, text, ALICE.root, BOB.root, &[]);
    let Some(read) = accepted("receipt", verdict) else { return };
    let signer = filled.signer(receipt);
    let Leaf { chain, key, .. } = leaves().find(|it| it.chain.leaf_key() == signer).unwrap();
    assert!(BOB.has_leaf(signer) && read.result.isolation >= terms.isolation);
    assert!(terms.budget.tokens.is_none_or(|limit| read.result.usage.tokens.unwrap() <= limit));
    let again = sign_receipt(NOW, chain, key, text, &read.result).unwrap();
    assert_eq!(without(claims(&again), &["at"]), without(claims(receipt), &["at"]));
}

fn request(text: &str) {
    let Some(review) = accepted("request", wallet::review(NOW, ALICE.root, text)) else { return };
    assert_lines(&review.text);
    let canonical: Json = text.parse().unwrap();
    assert_eq!(wallet::review(NOW, ALICE.root, canonical.as_str()).as_ref(), Ok(&review));

    // What the root signs can serve only as what the person was shown.
    let signature = ALICE.root_key.sign(&review.to_sign);
    let root = accepted("root request", wallet::root_certificate(text, &signature));
    let chain = accepted("leaf request", wallet::chain(text, &signature));
    assert_eq!(root.is_some(), review.text.starts_with("Start this identity?"));
    assert_eq!(chain.is_some(), review.text.starts_with("Let this host act as you"));
    let openings = ["Approve this ", "Let this device", "Keep these", "Remove every"];
    let is_a_document = openings.iter().any(|it| review.text.starts_with(it));
    assert_eq!(review.to_sign.starts_with(b"eyJ"), is_a_document);
    assert!(chain.is_none_or(|it| review.text.contains(&it.leaf_key().to_string())));
}

/// Reads `bytes` as a whole assertion, and then as client data that the passkey has signed.
fn assertion(bytes: &[u8]) {
    let (signer, origin, rp_id) = (&ALICE.leaf.key, "https://wallet.example", "wallet.example");
    let key = approver_key("Phone", signer.public_key().as_bytes(), Some(origin), Some(rp_id));
    let check = |signature: &[u8]| verify_assertion(key.as_ref().unwrap(), b"yes", signature);
    assert!(check(bytes).is_err());

    let authenticator = [Digest::of(rp_id.as_bytes()).as_bytes(), &[5, 0, 0, 0, 0][..]].concat();
    let raw = signer.sign(&[&authenticator[..], Digest::of(bytes).as_bytes()].concat());
    if accepted("assertion", check(&passkey_signature(&authenticator, bytes, &raw))).is_some() {
        let text = str::from_utf8(bytes).unwrap().trim_start_matches('\u{feff}');
        let client: Value = serde_json::from_str(text).unwrap();
        let read = ["type", "challenge", "origin"].map(|name| client[name].as_str().unwrap());
        assert_eq!(read, ["webauthn.get", "eWVz", origin]);
        assert_ne!(client["crossOrigin"], true);
    }
}

/// The claims besides those of every document that a host signs.
fn host_claims(
    text: &str,
    signer: PublicKey,
    chain: &Chain,
    root: RootId,
    at: Option<Timestamp>,
) -> Value {
    let claims = claims(text);
    assert_eq!((chain.leaf_key(), chain.root()), (signer, root));
    assert_eq!(claims["iss"], root.to_string());
    assert!(at.is_none_or(|at| claims["at"] == at.as_millis()));
    without(claims, &["iss", "at", "chain"])
}

fn without(mut object: Value, names: &[&str]) -> Value {
    names.iter().for_each(|name| drop(object.as_object_mut().unwrap().remove(*name).unwrap()));
    object
}

fn terms() -> Terms {
    let (context, kind, roots) = ("offsite".into(), "plan".into(), vec![ALICE.root, BOB.root]);
    Terms { context, kind, version: 2, roots, root_required: false, least: None }
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let (Leaf { chain, key, .. }, bob) = (&ALICE.leaf, &BOB.leaf);
    let draft = ApprovalDraft::new(NOW, ALICE.root, &terms(), &plan(), chain.leaf_key(), [7; 16]);
    let by_root = draft.and_then(|it| it.attach(&ALICE.root_key.sign(it.to_sign()))).unwrap();
    let by_host = sign_approval(NOW, &bob.chain, &bob.key, &terms(), &plan()).unwrap();
    let record = consent_record(NOW, &terms(), &plan(), &[by_root.clone(), by_host.clone()]);
    let contract = sign_contract(NOW, chain, key, BOB.root, &task_terms(), &plan()).unwrap();
    let receipt = sign_receipt(NOW, &bob.chain, &bob.key, &contract, &task_result()).unwrap();
    let (certificate, next) = (chain.root_certificate().to_string(), bob.chain.leaf_key());
    let leaf_request = wallet::leaf_request(NOW, &certificate, next, chain.address(), None);
    let mut texts = vec![
        ("root-approval", b's', by_root),
        ("host-approval", b's', by_host),
        ("withdrawal", b's', sign_withdrawal(NOW, chain, key, "offsite", 2).unwrap()),
        ("record", b'r', record.unwrap()),
        ("task", b't', format!("{contract} {receipt}")),
        ("root-request", b'w', wallet::root_request(NOW, ALICE.root, "Alice").unwrap()),
        ("leaf-request", b'w', leaf_request.unwrap()),
        ("approver-request", b'w', approver_request()),
        ("assertion", b'a', CLIENT_DATA.into()),
    ];
    let names = ["policy-request", "grant-request", "consent-request"];
    texts.extend(names.into_iter().zip(gate_requests()).map(|(name, text)| (name, b'w', text)));
    texts.iter().map(|(name, verb, text)| seed(name, &[step(*verb, template_of(text))])).collect()
}

fn approver_request() -> String {
    let key = BOB.leaf.key.public_key().to_string();
    let approver =
        json!({"name": "Phone", "key": key, "origin": "https://a.example", "rp_id": "a.example"});
    let (root, device) = (ALICE.root.to_string(), BOB.root.to_string());
    let issued_at = NOW.as_millis();
    json!({"type": "approver", "root": root, "issued_at": issued_at, "approver": approver, "device": device}).to_string()
}

fn gate_requests() -> Vec<String> {
    let [Party { mut agent, .. }, _] = bonded([&ALICE, &BOB]);
    agent.set_policy(NOW, Policy { auto_accept_moves: true, ..Policy::default() }).unwrap();
    agent.issue_grant(NOW, &Default::default()).unwrap();
    let options = handfast::AgreementOptions {
        least: handfast::consent::Strength::Host,
        ..Default::default()
    };
    agent.propose(NOW, &[BOB.root], &plan(), options).unwrap();
    let output = agent.commit(|_| handfast::Result::Ok(())).unwrap();
    output.prompts.into_iter().map(|prompt| prompt.request).collect()
}
