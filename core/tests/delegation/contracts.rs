//! Contracts, receipts and runway, with no agent.

use handfast::audit::AuditHead;
use handfast::crypto::Digest;
use handfast::grant::Amounts;
use handfast::grant::sign_publication;
use handfast::task::*;
use handfast::{ErrorCode, Result};
use testkit::code_of;
use testkit::grants::*;
use testkit::signers::{DAY, NOW, Signer, plan, refusal};

struct Parties {
    alice: Signer,
    bob: Signer,
    contract: String,
}

impl Parties {
    fn new() -> Self {
        let (alice, bob) = (Signer::new(1), Signer::new(2));
        let contract = sign_contract(NOW, &alice.chain, &alice.key, bob.root, &terms(), &plan());
        Self { alice, bob, contract: contract.unwrap() }
    }

    fn contract(&self, terms: &TaskTerms) -> Result<String> {
        sign_contract(NOW, &self.alice.chain, &self.alice.key, self.bob.root, terms, &plan())
    }

    fn receipt(&self, result: &TaskResult) -> Result<String> {
        sign_receipt(NOW, &self.bob.chain, &self.bob.key, &self.contract, result)
    }

    fn verify(&self, receipt: &str, contract: &str) -> Result<Receipt> {
        verify_receipt(NOW, receipt, contract, self.alice.root, self.bob.root, &[])
    }
}

fn made(paths: &[&str]) -> TaskResult {
    let artifact =
        |path: &&str| TaskArtifact { path: (*path).into(), hash: Digest::of(b"hi"), size: 2 };
    let artifacts = paths.iter().map(artifact).collect();
    TaskResult {
        outcome: TaskOutcome::Succeeded,
        artifacts,
        usage: tokens(400),
        isolation: Isolation::Sandbox,
    }
}

#[test]
fn a_receipt_binds_the_contract_and_the_result() {
    let parties = Parties::new();
    let result = TaskResult { isolation: Isolation::Vm, ..made(&["out/a.txt", "out/b.txt"]) };
    let receipt = parties.receipt(&result).unwrap();
    let verified = parties
        .verify(&format!("{receipt}\r\n"), &format!("\u{feff}{}\n", parties.contract))
        .unwrap();
    assert_eq!(
        (verified.result, verified.contract.terms, verified.contract.input),
        (result, terms(), plan().digest())
    );

    let revised = parties.contract(&TaskTerms { revision: 2, ..terms() }).unwrap();
    assert_eq!(refusal(parties.verify(&receipt, &revised)).0, ErrorCode::WRONG_CONTRACT);
    assert_eq!(refusal(parties.verify(&revised, &revised)).0, ErrorCode::WRONG_DOCUMENT_TYPE);
}

#[test]
fn a_downgrade_an_overspend_or_silence_fails_verification() {
    let parties = Parties::new();
    for (result, code) in [
        (
            TaskResult { isolation: Isolation::Unconfined, ..made(&[]) },
            ErrorCode::ISOLATION_DOWNGRADE,
        ),
        (TaskResult { usage: tokens(401), ..made(&[]) }, ErrorCode::OVER_BUDGET),
        (TaskResult { usage: Amounts::default(), ..made(&[]) }, ErrorCode::USAGE_UNKNOWN),
    ] {
        let admitted = parties.receipt(&result).unwrap();
        assert_eq!(refusal(parties.verify(&admitted, &parties.contract)).0, code);
    }
}

#[test]
fn the_verifier_says_who_the_parties_are() {
    let parties = Parties::new();
    let (alice, bob, eve) = (parties.alice.root, parties.bob.root, Signer::new(5));
    let receipt = parties.receipt(&made(&[])).unwrap();
    let verify = |now, requester, worker, known: &[_]| {
        refusal(verify_receipt(now, &receipt, &parties.contract, requester, worker, known)).0
    };
    for (requester, worker) in [(bob, alice), (eve.root, bob), (alice, eve.root)] {
        assert_eq!(verify(NOW, requester, worker, &[]), ErrorCode::WRONG_PARTY);
    }
    for number in [1, 2] {
        let newer = Signer::with_leaf(number, after(5)).chain;
        assert_eq!(verify(NOW, alice, bob, &[newer]), ErrorCode::UNCONFIRMED);
    }
    assert_eq!(verify(NOW + DAY * 398, alice, bob, &[]), ErrorCode::UNCONFIRMED);
    let stranger = sign_receipt(NOW, &eve.chain, &eve.key, &parties.contract, &made(&[]));
    assert_eq!(refusal(stranger).0, ErrorCode::WRONG_PARTY);

    let hers =
        sign_contract(NOW, &parties.alice.chain, &parties.alice.key, eve.root, &terms(), &plan());
    let hers = sign_receipt(NOW, &eve.chain, &eve.key, &hers.unwrap(), &made(&[])).unwrap();
    assert_eq!(refusal(parties.verify(&hers, &parties.contract)).0, ErrorCode::WRONG_PARTY);
}

#[test]
fn any_changed_byte_is_refused() {
    let parties = Parties::new();
    let receipt = parties.receipt(&made(&["out/a.txt"])).unwrap();
    assert!(each_byte_changed(&parties.contract).all(|changed| read_contract(&changed).is_err()));
    assert!(
        each_byte_changed(&receipt)
            .all(|changed| parties.verify(&changed, &parties.contract).is_err())
    );
}

#[test]
fn artifacts_neither_escape_nor_collide() {
    let parties = Parties::new();
    for second in ["../a", "OUT/A", "out", "out/a/b"] {
        assert_eq!(
            refusal(parties.receipt(&made(&["out/a", second]))),
            (ErrorCode::UNSAFE_PATH, Some(2))
        );
    }
    assert_eq!(refusal(parties.receipt(&made(&["a"; 257]))).0, ErrorCode::TOO_LARGE);
}

#[test]
fn a_contract_has_sound_terms() {
    let parties = Parties::new();
    let calling = |upstream| TaskTerms { upstreams: names(&[upstream]), ..terms() };
    for (terms, code) in [
        (TaskTerms { revision: 0, ..terms() }, ErrorCode::INVALID_CONTRACT),
        (TaskTerms { capabilities: Vec::new(), ..terms() }, ErrorCode::INVALID_CONTRACT),
        (TaskTerms { resources: Vec::new(), ..terms() }, ErrorCode::INVALID_CONTRACT),
        (TaskTerms { upstreams: names(&[UPSTREAM; 9]), ..terms() }, ErrorCode::INVALID_CONTRACT),
        (TaskTerms { deadline: NOW + DAY * 31, ..terms() }, ErrorCode::INVALID_CONTRACT),
        (TaskTerms { deadline: NOW, ..terms() }, ErrorCode::TASK_EXPIRED),
        (TaskTerms { resources: names(&["../keys"]), ..terms() }, ErrorCode::UNSAFE_PATH),
        (calling("https://API.example.com/v1"), ErrorCode::UNSAFE_URL),
        (calling("https://api.example.com/v1?key=1"), ErrorCode::UNSAFE_URL),
        (calling("https://localhost/v1"), ErrorCode::ADDRESS_NOT_PUBLIC),
    ] {
        assert_eq!(refusal(parties.contract(&terms)).0, code, "{terms:?}");
    }
}

#[test]
fn runway_keeps_unknown_unknown() {
    let gauge = |reports: &[(u64, Option<u64>)]| {
        let report = |&(secs, tokens)| UsageReport {
            at: after(secs),
            usage: Amounts { tokens, ..Amounts::default() },
        };
        let runway =
            runway(&tokens(600), NOW + HOUR, &reports.iter().map(report).collect::<Vec<_>>())?;
        assert_eq!(
            runway.cost,
            Gauge { used: None, left: None, per_hour: None, lasts: Some(true) }
        );
        assert_eq!(runway.lasts, runway.tokens.lasts);
        Ok((runway.tokens.left, runway.tokens.per_hour, runway.tokens.lasts))
    };
    assert_eq!(gauge(&[]), Ok((None, None, None)));
    assert_eq!(gauge(&[(0, None), (60, None)]), Ok((None, None, None)));
    assert_eq!(gauge(&[(60, Some(100))]), Ok((Some(500), None, None)));
    assert_eq!(
        gauge(&[(0, Some(0)), (600, Some(100)), (900, None)]),
        Ok((Some(500), Some(600), Some(true)))
    );
    assert_eq!(gauge(&[(0, Some(0)), (600, Some(101))]), Ok((Some(499), Some(606), Some(false))));
    assert_eq!(gauge(&[(0, Some(601))]), Ok((Some(0), None, Some(false))));
    assert_eq!(gauge(&[(3600, Some(600))]), Ok((Some(0), None, Some(true))));
    assert_eq!(
        gauge(&[(0, Some(0)), (1, Some(u64::MAX))]),
        Ok((Some(0), Some((1 << 53) - 1), Some(false)))
    );
    assert_eq!(
        refusal(gauge(&[(0, Some(5)), (1, None), (2, Some(4))])),
        (ErrorCode::USAGE_DECREASED, Some(3))
    );
    assert_eq!(refusal(gauge(&[(1, None), (0, None)])), (ErrorCode::USAGE_DECREASED, Some(2)));
}

#[test]
fn an_expired_leaf_signs_no_checkpoint_publication_or_receipt() {
    let (alice, bob, late) = (Signer::new(1), Signer::new(2), NOW + 399 * DAY);
    let contract = sign_contract(NOW, &alice.chain, &alice.key, bob.root, &terms(), &plan());
    let (outcome, isolation) = (TaskOutcome::Succeeded, Isolation::Sandbox);
    let result = TaskResult { outcome, artifacts: Vec::new(), usage: tokens(1), isolation };
    let Signer { chain, key, root, .. } = &bob;
    let codes = [
        code_of(AuditHead::new(*root).checkpoint(late, chain, key)),
        code_of(sign_publication(late, chain, key, &listing(&bob))),
        code_of(sign_receipt(late, chain, key, &contract.unwrap(), &result)),
    ];
    assert_eq!(codes, [ErrorCode::LEAF_EXPIRED; 3]);
}
