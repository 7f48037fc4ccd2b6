//! Any change to a log is caught, at the entry where it was made.

use handfast::audit::{
    AuditAct, AuditHead, AuditOptions, AuditSummary, AuditVerifier, ConsentRef, GateDecision,
    ReconcileVerdict, reconcile_audits,
};
use handfast::consent::SignedBy;
use handfast::crypto::Digest;
use handfast::{ErrorCode, Result};
use testkit::code_of;
use testkit::signers::{DAY, NOW, Signer, forge, parts, plan, refusal, terms_among};

fn every_act() -> Vec<AuditAct> {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let terms = terms_among(&[&alice, &bob]);
    let consent = ConsentRef::of(&terms.subject(&plan()).unwrap()).unwrap();
    let (peer, hash, leaf) = (bob.root, Digest::of(b"document"), bob.key.public_key());
    vec![
        AuditAct::Pairing { peer },
        AuditAct::Proposal { by: peer, consent },
        AuditAct::Decision { subject: consent.id, decision: GateDecision::Code },
        AuditAct::Approval { by: alice.root, consent, signed_by: SignedBy::Host },
        AuditAct::Agreement { consent, roots: terms.roots },
        AuditAct::Withdrawal { by: peer, context: consent.context, version: 2 },
        AuditAct::Grant { grant: hash, peer: Some(peer) },
        AuditAct::Task { peer, document: hash },
        AuditAct::Revocation { peer: None, grant: Some(hash) },
        AuditAct::Renewal { root: peer, leaf },
        AuditAct::Move { root: peer, leaf },
        AuditAct::Restore,
    ]
}

/// The lines of a log, and options with a checkpoint at its end.
fn write(owner: &Signer, acts: &[AuditAct]) -> (Vec<String>, AuditOptions) {
    let mut head = AuditHead::new(owner.root);
    let lines = acts.iter().map(|act| head.append(NOW, act).unwrap()).collect();
    let checkpoint = Some(head.checkpoint(NOW, &owner.chain, &owner.key).unwrap());
    (lines, AuditOptions { checkpoint, ..AuditOptions::default() })
}

fn unsigned() -> AuditOptions {
    AuditOptions { allow_unsigned: true, ..AuditOptions::default() }
}

fn verify(owner: &Signer, lines: &[String], options: &AuditOptions) -> Result<AuditSummary> {
    let mut verifier = AuditVerifier::new(NOW, owner.root, options)?;
    lines.iter().try_for_each(|line| verifier.push_line(line))?;
    verifier.finish()
}

#[test]
fn an_entry_is_what_the_spec_says() {
    let root = Signer::new(1).root;
    let start = Digest::of(&[b"handfast/1 audit".as_slice(), root.as_bytes()].concat());
    let before = r#"{"act":{"type":"restore"},"at":1800000000000"#;
    let hash = Digest::of(&[start.as_bytes(), before.as_bytes(), br#","seq":1}"#].concat());
    let line = AuditHead::new(root).append(NOW, &AuditAct::Restore).unwrap();
    assert_eq!(line, format!(r#"{before},"hash":"{hash}","seq":1}}"#));
}

#[test]
fn a_saved_export_verifies_in_pieces_of_any_size() {
    let alice = Signer::new(1);
    let (lines, options) = write(&alice, &every_act());
    let clean = verify(&alice, &lines, &options).unwrap();
    assert_eq!((clean.head.count, clean.signed_entries), (12, 12));
    assert!(!lines.concat().contains("offsite"));

    let saved =
        format!("\u{feff}{}", lines.join("\r\n").replacen('\n', "", 3).replace("\":", "\": "));
    for size in [1, 2, 100, saved.len()] {
        let mut verifier = AuditVerifier::new(NOW, alice.root, &options).unwrap();
        saved.as_bytes().chunks(size).for_each(|piece| verifier.push(piece).unwrap());
        assert_eq!(verifier.finish().unwrap(), clean);
        assert_eq!(refusal(verifier.push(b"more")).0, ErrorCode::CLOSED);
    }
}

#[test]
fn editing_deleting_repeating_or_moving_any_entry_is_caught_there() {
    let alice = Signer::new(1);
    let (lines, options) = write(&alice, &every_act());
    for (index, number) in (0..lines.len()).zip(1..) {
        let refused = |tamper: &dyn Fn(&mut Vec<String>)| {
            let mut lines = lines.clone();
            tamper(&mut lines);
            refusal(verify(&alice, &lines, &options))
        };
        let edited = refused(&|it| it[index] = it[index].replace(r#""at":18"#, r#""at":17"#));
        assert_eq!(edited, (ErrorCode::AUDIT_ALTERED, Some(number)));
        let added = refused(&|it| it[index] = it[index].replacen('{', r#"{"note":1,"#, 1));
        assert_eq!(added, (ErrorCode::UNKNOWN_MEMBER, Some(number)));
        let repeated = refused(&|it| it.insert(index, it[index].clone()));
        assert_eq!(repeated, (ErrorCode::AUDIT_OUT_OF_ORDER, Some(number + 1)));
        assert_eq!(refused(&|it| it.truncate(index)), (ErrorCode::AUDIT_TRUNCATED, Some(number)));
        if index + 1 < lines.len() {
            let out_of_order = (ErrorCode::AUDIT_OUT_OF_ORDER, Some(number));
            assert_eq!(refused(&|it| _ = it.remove(index)), out_of_order);
            assert_eq!(refused(&|it| it.swap(index, index + 1)), out_of_order);
        }
    }
}

#[test]
fn only_a_checkpoint_catches_a_log_that_was_written_afresh() {
    let (alice, mut acts) = (Signer::new(1), every_act());
    let (_, early) = write(&alice, &acts[..8]);
    let early = AuditOptions { allow_unsigned: true, ..early };
    let (lines, _) = write(&alice, &acts);
    assert_eq!(verify(&alice, &lines, &early).unwrap().signed_entries, 8);

    acts.remove(5);
    let (rewritten, _) = write(&alice, &acts);
    assert_eq!(verify(&alice, &rewritten, &unsigned()).unwrap().signed_entries, 0);
    assert_eq!(refusal(verify(&alice, &rewritten, &early)), (ErrorCode::AUDIT_REWRITTEN, Some(8)));
}

#[test]
fn a_log_and_its_checkpoint_belong_to_one_person_and_their_current_host() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let (lines, options) = write(&alice, &every_act());
    assert_eq!(refusal(verify(&bob, &lines, &unsigned())), (ErrorCode::AUDIT_ALTERED, Some(1)));
    assert_eq!(refusal(verify(&bob, &lines, &options)).0, ErrorCode::WRONG_ROOT);
    let late = AuditVerifier::new(NOW + 399 * DAY, alice.root, &options);
    assert_eq!(refusal(late).0, ErrorCode::UNCONFIRMED);
    let moved = AuditOptions { chains: vec![Signer::with_leaf(1, NOW + DAY).chain], ..options };
    assert_eq!(refusal(verify(&alice, &lines, &moved)).0, ErrorCode::UNCONFIRMED);

    let [header, mut claims] = parts(moved.checkpoint.as_ref().unwrap());
    claims["count"] = 0.into();
    for (checkpoint, code) in [
        (forge(&bob.key, &header, &claims), ErrorCode::BAD_SIGNATURE),
        (forge(&alice.key, &header, &claims), ErrorCode::AUDIT_REWRITTEN),
        (alice.withdrawal("offsite", 2), ErrorCode::WRONG_DOCUMENT_TYPE),
    ] {
        let options = AuditOptions { checkpoint: Some(checkpoint), ..AuditOptions::default() };
        assert_eq!(refusal(verify(&alice, &lines, &options)).0, code);
    }
}

#[test]
fn a_line_has_a_limit_and_a_refusal_is_final() {
    let root = Signer::new(1).root;
    let mut verifier = AuditVerifier::new(NOW, root, &unsigned()).unwrap();
    verifier.push(&[b' '; 16_384]).unwrap();
    assert_eq!(refusal(verifier.push(b" ")), (ErrorCode::TOO_LARGE, Some(1)));
    assert_eq!(refusal(verifier.finish()), (ErrorCode::TOO_LARGE, Some(1)));

    let mut head = AuditHead::new(root);
    let crowd = AuditAct::Agreement { consent: consent(1, "a"), roots: vec![root; 300] };
    assert_eq!(refusal(head.append(NOW, &crowd)).0, ErrorCode::TOO_LARGE);
    assert_eq!(head, AuditHead::new(root));
}

fn consent(version: u64, content: &str) -> ConsentRef {
    ConsentRef { context: Digest::of(b"offsite"), version, id: Digest::of(content.as_bytes()) }
}

#[test]
fn an_unsigned_log_or_tail_is_refused() {
    let (alice, acts) = (Signer::new(1), every_act());
    let (lines, _) = write(&alice, &acts);
    for lines in [&lines[..], &[]] {
        let bare = verify(&alice, lines, &AuditOptions::default());
        assert_eq!(refusal(bare), (ErrorCode::AUDIT_UNSIGNED, None));
    }
    for signed in 0..acts.len() {
        let (_, early) = write(&alice, &acts[..signed]);
        let first_unsigned = Some(signed as u64 + 1);
        assert_eq!(
            refusal(verify(&alice, &lines, &early)),
            (ErrorCode::AUDIT_UNSIGNED, first_unsigned)
        );
    }
}

#[test]
fn nothing_is_concluded_from_entries_that_were_allowed_to_be_unsigned() {
    let (alice, bob) = (Signer::new(1), Signer::new(2));
    let agreed = |version, content| AuditAct::Agreement {
        consent: consent(version, content),
        roots: vec![alice.root, bob.root],
    };
    let withdrew =
        AuditAct::Withdrawal { by: bob.root, context: Digest::of(b"offsite"), version: 1 };
    let acts = [agreed(1, "real"), withdrew, agreed(2, "invented"), agreed(1, "contrary")];
    let summary = |owner: &Signer, other: &Signer, signed| {
        let checkpoint = write(owner, &acts[..signed]).1.checkpoint;
        let options = AuditOptions { checkpoint, shared_with: Some(other.root), ..unsigned() };
        verify(owner, &write(owner, &acts).0, &options).unwrap()
    };

    let (hers, his) = (summary(&alice, &bob, 1), summary(&bob, &alice, 1));
    assert_eq!((hers.head.count, hers.signed_entries), (4, 1));
    let compared = reconcile_audits(&hers, &his).unwrap();
    let verdicts: Vec<_> = compared.iter().map(|it| (it.version, it.verdict)).collect();
    assert_eq!(verdicts, [(1, ReconcileVerdict::Agreed)]);

    let bare = summary(&bob, &alice, 0);
    assert_eq!(bare.consents, []);
    for (first, second) in [(&hers, &bare), (&bare, &hers)] {
        assert_eq!(refusal(reconcile_audits(first, second)).0, ErrorCode::AUDIT_UNSIGNED);
    }
}

#[test]
fn two_logs_are_reconciled_on_the_consents_they_share() {
    use ReconcileVerdict::{Agreed, Conflict, OnlyFirst, OnlySecond, Withdrawn, WithdrawnInOne};
    let (alice, bob, carol) = (Signer::new(1), Signer::new(2), Signer::new(3));
    let among = |other: &Signer, version, content| AuditAct::Agreement {
        consent: consent(version, content),
        roots: vec![alice.root, other.root],
    };
    let agreed = |version, content| among(&bob, version, content);
    let withdrew =
        |version| AuditAct::Withdrawal { by: bob.root, context: Digest::of(b"offsite"), version };
    let summary = |owner: &Signer, other: &Signer, acts: &[AuditAct]| {
        let (lines, options) = write(owner, acts);
        verify(owner, &lines, &AuditOptions { shared_with: Some(other.root), ..options })
    };

    let both = [agreed(1, "a"), agreed(2, "a"), withdrew(2), agreed(3, "a")];
    let hers = [&both[..], &[agreed(4, "a"), agreed(5, "a"), among(&carol, 7, "a")]].concat();
    let his = [&both[..], &[withdrew(3), agreed(4, "b"), agreed(6, "a")]].concat();
    let (hers, his) = (summary(&alice, &bob, &hers).unwrap(), summary(&bob, &alice, &his).unwrap());
    let compared = reconcile_audits(&hers, &his).unwrap();
    let verdicts: Vec<_> = compared.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Agreed, Withdrawn, WithdrawnInOne, Conflict, OnlyFirst, OnlySecond]);

    assert_eq!(refusal(reconcile_audits(&hers, &hers)).0, ErrorCode::INVALID_ARGUMENT);
    let twice = summary(&alice, &bob, &[agreed(1, "a"), agreed(1, "b")]);
    assert_eq!(refusal(twice), (ErrorCode::AUDIT_CONTRADICTS, Some(2)));
}

#[test]
fn each_of_two_logs_must_have_been_read_for_the_others_owner() {
    let [alice, bob, carol] = [1, 2, 3].map(|number| Signer::new(number).root);
    let summary = |root, other| {
        let options = AuditOptions { shared_with: Some(other), ..unsigned() };
        AuditVerifier::new(NOW, root, &options).unwrap().finish().unwrap()
    };
    let (right, wrong) = (summary(alice, bob), summary(bob, carol));
    for (first, second) in [(&right, &wrong), (&wrong, &right)] {
        assert_eq!(code_of(reconcile_audits(first, second)), ErrorCode::INVALID_ARGUMENT);
    }
}
