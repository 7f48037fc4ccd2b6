//! What is read or signed with no state.

use handfast::audit::{AuditAct, AuditHead, AuditOptions, AuditVerifier, ConsentRef};
use handfast::consent::{Statement, Terms, verify_consent};
use handfast::crypto::Digest;
use handfast::grant::*;
use handfast::guard::*;
use handfast::identity::{RootCertificate, read_certificates};
use handfast::task::*;
use handfast::{Address, ErrorCode, Json, Result, RootId};
use testkit::grants::*;
use testkit::signers::{NOW, Signer, expecting, forge, parts, terms_among};
use testkit::{assert_past, edge};

use crate::kit::*;

/// Past the size check, these inputs meet a later one. That counts as reaching the edge.
fn reaches<T>(later: ErrorCode, result: Result<T>) -> Result<()> {
    match result.map(drop) {
        Err(error) if error.code() == later => Ok(()),
        other => other,
    }
}

#[test]
fn addresses_and_certificates() {
    let _cap = capped(2);
    let address = |text: String| text.parse::<Address>();
    edge(255, ErrorCode::ADDRESS_FORMAT, |size| address(padded("https://a.example/", size)));
    edge(63, ErrorCode::ADDRESS_FORMAT, |size| address(format!("https://{}.org/a", text(size))));

    let pem = Signer::new(1).chain.to_string();
    edge(65_536, ErrorCode::TOO_LARGE, |size| read_certificates(padded(&pem, size).as_bytes()));
    let limit_named = |size| RootCertificate::from_der(&vec![0; size]).unwrap_err().details().limit;
    assert_eq!([limit_named(2048), limit_named(2049)], [None, Some(2048)]);
}

#[test]
fn json_and_what_wraps_it() {
    let _cap = capped(48);
    edge(16 * MIB, ErrorCode::TOO_LARGE, |size| (" ".repeat(size - 1) + "1").parse::<Json>());

    let expected = expecting(&terms_among(&[&Signer::new(1), &Signer::new(2)]));
    let read = |member: String| {
        let record = format!(r#"{{"format":"other","x":{member}}}"#);
        reaches(ErrorCode::UNSUPPORTED_VERSION, verify_consent(NOW, &record, &expected))
    };
    edge(72, ErrorCode::TOO_DEEP, |depth| read("[".repeat(depth - 1) + &"]".repeat(depth - 1)));
    edge(2 * MIB, ErrorCode::TOO_LARGE, |size| read(format!("\"{}\"", text(size - 25))));
    edge(MIB, ErrorCode::TOO_LARGE, |size| {
        reaches(ErrorCode::MALFORMED, Statement::open(&text(size)))
    });
}

#[test]
fn terms_of_consent() {
    let _cap = capped(1);
    let usual = terms_among(&[&Signer::new(1), &Signer::new(2)]);
    let roots = |count| (0..count).map(|number| RootId::from_bytes(numbered(number))).collect();
    let code = ErrorCode::INVALID_TERMS;
    edge(256, code, |size| Terms { context: text(size), ..usual.clone() }.normalised());
    edge(64, code, |size| Terms { kind: text(size), ..usual.clone() }.normalised());
    edge(64, code, |count| Terms { roots: roots(count), ..usual.clone() }.normalised());
    edge((1 << 53) - 1, code, |it| Terms { version: it as u64, ..usual.clone() }.normalised());
}

#[test]
#[ignore = "slow: make limits"]
fn consents_that_two_logs_share() {
    let _cap = capped(384);
    let (Signer { root: own, chain, key, .. }, peer) = (Signer::new(1), Signer::new(2).root);
    // Only signed entries are collected, and this checkpoint lies beyond the limit.
    let end = AuditHead { count: 2 << 20, ..AuditHead::new(own) };
    let checkpoint = Some(end.checkpoint(NOW, &chain, &key).unwrap());
    let options = AuditOptions { checkpoint, shared_with: Some(peer), ..AuditOptions::default() };
    let (mut head, mut verifier) =
        (AuditHead::new(own), AuditVerifier::new(NOW, own, &options).unwrap());
    let mut agree = |version| {
        let consent = ConsentRef { context: Digest::of(b""), version, id: Digest::of(b"") };
        verifier.push_line(&head.append(NOW, &AuditAct::Agreement { consent, roots: vec![peer] })?)
    };
    (0..1 << 20).try_for_each(&mut agree).unwrap();
    assert_past(1 << 20, ErrorCode::TOO_LARGE, &agree(1 << 20).unwrap_err());
}

#[test]
fn grants_and_publications() {
    let _cap = capped(16);
    let bob = Signer::new(2);
    let issue = |scope: GrantScope, lifetime| {
        issue_grant(NOW, seed(0), &bob.key, bob.root, key(11).public_key(), &scope, lifetime)
    };
    let naming =
        |capabilities, resources| issue(GrantScope { capabilities, resources, ..scope() }, HOUR);
    let several = |count: usize| (0..count).map(|number| number.to_string().into()).collect();
    edge(32, ErrorCode::INVALID_SCOPE, |count| naming(several(count), several(1)));
    edge(32, ErrorCode::INVALID_SCOPE, |count| naming(several(1), several(count)));
    edge(64, ErrorCode::INVALID_SCOPE, |size| naming(vec![text(size).into()], several(1)));
    edge(255, ErrorCode::UNSAFE_PATH, |size| naming(several(1), vec![text(size).into()]));
    edge(3600, ErrorCode::GRANT_LIFETIME, |seconds| issue(scope(), millis(seconds * 1000)));
    edge(16_384, ErrorCode::TOO_LARGE, |size| {
        reaches(ErrorCode::MALFORMED, verifier(&bob).verify(NOW, &text(size)))
    });

    let sign = |listing| sign_publication(NOW, &bob.chain, &bob.key, &listing);
    let published = |number| PublishedKey { key: key(number as u8).public_key(), retires_at: None };
    edge(8, ErrorCode::MALFORMED, |count| {
        sign(Listing { keys: (0..count).map(published).collect(), ..listing(&bob) })
    });
    edge(8192, ErrorCode::MALFORMED, |count| {
        sign(Listing { revoked: links(count), ..listing(&bob) })
    });
}

pub fn links(count: usize) -> Vec<Digest> {
    (0..count).map(|number| Digest::of(&numbered::<8>(number))).collect()
}

#[test]
fn a_verifier_caches_1024_grants() {
    let _cap = capped(8);
    let (bob, holder) = (Signer::new(2), key(11).public_key());
    let mut verifier = verifier(&bob);
    let held = [0..1, 1..1024, 1024..1025].map(|serials| {
        for serial in serials {
            let grant = issue_grant(NOW, seed(serial), &bob.key, bob.root, holder, &scope(), HOUR);
            verifier.verify(NOW, &grant.unwrap()).unwrap();
        }
        HEAP.allocated()
    });
    assert!(held[1] > held[0] + MIB && held[2] < held[0] + 64 * KIB, "{held:?}");
}

#[test]
fn proofs_of_requests() {
    let _cap = capped(1);
    let prove = |request| prove_request(NOW, seed(0), &key(11), None, request);
    let read = |request| verify_request(NOW, &prove(request)?);
    edge(32, ErrorCode::INVALID_ARGUMENT, |size| {
        read(HttpRequest { method: "A".repeat(size), ..request() })
    });
    edge(8192, ErrorCode::INVALID_ARGUMENT, |size| {
        read(HttpRequest { url: padded("https://a.example/", size), ..request() })
    });

    let with_proof = |value| {
        let headers = vec![HttpHeader { name: "DPoP".into(), value }];
        verify_request(NOW, &HttpRequest { headers, ..request() })
    };
    edge(16_384, ErrorCode::TOO_LARGE, |size| {
        reaches(ErrorCode::MALFORMED, with_proof(text(size)))
    });
    edge(64, ErrorCode::MALFORMED, |size| {
        let [header, mut claims] = parts(&prove(request())?.headers[0].value);
        claims["jti"] = text(size).into();
        with_proof(forge(&key(11), &header, &claims))
    });
}

#[test]
fn contracts_and_receipts() {
    let _cap = capped(4);
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let sign = |terms: TaskTerms, input| {
        sign_contract(NOW, &alice.chain, &alice.key, bob.root, &terms, &json_of(input))
    };
    let calling = |upstreams| sign(TaskTerms { upstreams, ..terms() }, 2);
    let code = ErrorCode::INVALID_CONTRACT;
    edge(256 * KIB, ErrorCode::TOO_LARGE, |size| sign(terms(), size));
    edge(8, code, |count| calling(vec![UPSTREAM.into(); count]));
    edge(255, code, |size| calling(vec![padded(UPSTREAM, size).into()]));
    edge(30 * DAYS, code, |span| sign(TaskTerms { deadline: NOW + millis(span), ..terms() }, 2));

    let contract = sign(terms(), 2).unwrap();
    edge(256, ErrorCode::TOO_LARGE, |count| {
        sign_receipt(NOW, &bob.chain, &bob.key, &contract, &result_with(count))
    });
}

/// Its paths are as deep as they can be, and differ only at the end.
pub fn result_with(artifacts: usize) -> TaskResult {
    let artifact = |number| TaskArtifact {
        path: format!("{}{number:03}", "a/".repeat(126)).into(),
        hash: Digest::of(b""),
        size: 0,
    };
    TaskResult {
        outcome: TaskOutcome::Succeeded,
        artifacts: (0..artifacts).map(artifact).collect(),
        usage: tokens(1),
        isolation: Isolation::Sandbox,
    }
}

#[test]
fn guards() {
    let _cap = capped(2);
    edge(255, ErrorCode::UNSAFE_PATH, |size| check_artifact_path(&text(size)));
    edge(8192, ErrorCode::UNSAFE_URL, |size| check_outbound_url(&padded(UPSTREAM, size)));
    edge(900_000, ErrorCode::INVALID_ARGUMENT, |span| {
        CredentialTable::new(&terms()).issue(NOW, seed(0), UPSTREAM, millis(span))
    });

    let sandbox =
        Sandbox { isolation: Isolation::Sandbox, programs: names(&["/x"]), ..Sandbox::default() };
    let run = |arguments| {
        let command = RunCommand { arguments, directory: "docs/plan".into(), ..Default::default() };
        run_permit(NOW, &terms(), &sandbox, &command)
    };
    edge(1024, ErrorCode::INVALID_ARGUMENT, |count| run(vec!["/x".into(); count]));
    edge(128 * KIB, ErrorCode::INVALID_ARGUMENT, |size| run(vec!["/x".into(), text(size - 2)]));
}
