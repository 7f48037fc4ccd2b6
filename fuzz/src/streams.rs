//! The two readers that take pieces of any size: audit logs and artifacts.

use std::sync::LazyLock;

use handfast::artifact::ArtifactWriter;
use handfast::audit::{
    AuditAct, AuditHead, AuditOptions, AuditSummary, AuditVerifier, ConsentRef, GateDecision,
};
use handfast::consent::SignedBy;
use handfast::crypto::Digest;
use handfast::{Json, Result};
use serde_json::Value;

use crate::Target;
use crate::kit::people::{ALICE, BOB, NOW};
use crate::kit::script::{edited, pick, seed, step, steps, take};
use crate::kit::template::{Filled, claims, template_of};
use crate::kit::{accepted, lossy, reach};

pub const TARGET: Target = Target {
    name: "streams",
    run,
    seeds,
    paths: &["log", "checkpoint", "shared consent", "artifact", "damaged artifact"],
};

const CHUNK: usize = 64 << 10;

struct Artifact {
    writer: ArtifactWriter,
    content: Vec<u8>,
    sealed: Vec<u8>,
}

static ARTIFACTS: LazyLock<[Artifact; 5]> = LazyLock::new(|| {
    [0, 100, CHUNK - 1, CHUNK, 2 * CHUNK + 1].map(|size| {
        let content: Vec<u8> = (0..size).map(|place| (place % 251) as u8).collect();
        let mut writer = ArtifactWriter::new([0; 32].into());
        let sealed = [writer.push(&content).unwrap(), writer.finish().unwrap()].concat();
        Artifact { writer, content, sealed }
    })
});

fn run(input: &[u8]) {
    let (mut log, mut last, mut checkpoint) = (Vec::new(), AuditHead::new(ALICE.root).hash, None);
    for (verb, bytes) in steps(input) {
        match verb {
            b'a' => return artifact(bytes),
            b'c' => {
                let template = lossy(bytes).replace("LAST", &last.to_string());
                checkpoint = Some(Filled::new(template.as_bytes()));
            }
            // An entry that lacks only its hash.
            b'e' => {
                let entry = Filled::new(bytes).text();
                last = entry.parse().map_or(last, |json: Json| chained(last, json.as_str()));
                log.extend(entry.replacen('{', &format!(r#"{{"hash":"{last}","#), 1).bytes());
                log.push(b'\n');
            }
            _ => log.extend(bytes),
        }
    }
    audit(&log, checkpoint, input.len() % 61 + 1);
}

fn audit(log: &[u8], checkpoint: Option<Filled>, piece: usize) {
    let options = AuditOptions {
        checkpoint: checkpoint.as_ref().map(Filled::text),
        shared_with: Some(BOB.root),
        allow_unsigned: true,
        ..AuditOptions::default()
    };
    let verify = |piece, options: &AuditOptions| -> Result<AuditSummary> {
        let mut verifier = AuditVerifier::new(NOW, ALICE.root, options)?;
        log.chunks(piece).try_for_each(|piece| verifier.push(piece))?;
        verifier.finish()
    };
    let whole = verify(usize::MAX, &options);
    assert_eq!(verify(piece, &options), whole);
    let is_signed = |it: &AuditSummary| checkpoint.is_some() && it.signed_entries == it.head.count;
    let by_default = verify(piece, &AuditOptions { allow_unsigned: false, ..options });
    assert_eq!(by_default.ok(), whole.clone().ok().filter(is_signed));
    let Some(summary) = accepted("log", whole) else { return };

    let mut hashes = vec![AuditHead::new(ALICE.root).hash];
    let text = str::from_utf8(log).unwrap().replace('\u{feff}', "");
    for line in text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
        let mut entry: Value = serde_json::from_str(line).unwrap();
        let claimed = entry.as_object_mut().unwrap().remove("hash").unwrap();
        assert_eq!(entry["seq"].as_f64(), Some(hashes.len() as f64));
        hashes.push(chained(hashes[hashes.len() - 1], &serde_jcs::to_string(&entry).unwrap()));
        assert_eq!(claimed, hashes[hashes.len() - 1].to_string());
    }
    assert_eq!(hashes[summary.head.count as usize..], [summary.head.hash]);
    assert!(summary.consents.len() as u64 <= summary.signed_entries);
    if let Some(signed) = checkpoint {
        assert!(ALICE.has_leaf(signed.signer(&signed.text())));
        let covered = hashes[summary.signed_entries as usize];
        assert_eq!(claims(&signed.text())["hash"], covered.to_string());
        reach("checkpoint");
    }
    if !summary.consents.is_empty() {
        reach("shared consent");
    }
}

fn chained(last: Digest, entry: &str) -> Digest {
    Digest::of(&[last.as_bytes(), entry.as_bytes()].concat())
}

/// Which artifact, the size of the pieces, and an edit of its sealed bytes.
fn artifact(mut bytes: &[u8]) {
    let Artifact { writer, content, sealed } = &ARTIFACTS[pick(&mut bytes, ARTIFACTS.len())];
    let piece = usize::from(u16::from_be_bytes(take(&mut bytes))) * 2 + 61;
    let (given, mut reader, mut read) = (edited(sealed, bytes), writer.reader().unwrap(), vec![]);
    for piece in given.chunks(piece) {
        read.extend(reader.push(piece).unwrap_or_default());
    }
    let last = accepted("artifact", reader.finish());
    assert_eq!(last.is_some(), given == *sealed);
    assert!(content.starts_with(&read));
    match last {
        Some(last) => assert!(content[read.len()..] == last),
        None => reach("damaged artifact"),
    }
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let (peer, hash, leaf) = (BOB.root, Digest::of(b"offsite"), BOB.leaf.chain.leaf_key());
    let consent = ConsentRef { context: hash, version: 1, id: hash };
    let agreeing = [
        AuditAct::Proposal { by: peer, consent },
        AuditAct::Approval { by: peer, consent, signed_by: SignedBy::Host },
        AuditAct::Agreement { consent, roots: vec![ALICE.root, peer] },
        AuditAct::Withdrawal { by: peer, context: hash, version: 1 },
    ];
    let bonding = [
        AuditAct::Decision { subject: hash, decision: GateDecision::Code },
        AuditAct::Pairing { peer },
        AuditAct::Renewal { root: peer, leaf },
        AuditAct::Move { root: peer, leaf },
    ];
    let delegating = [
        AuditAct::Grant { grant: hash, peer: Some(peer) },
        AuditAct::Task { peer, document: hash },
        AuditAct::Revocation { peer: None, grant: Some(hash) },
        AuditAct::Restore,
    ];
    let line = AuditHead::new(ALICE.root).append(NOW, &AuditAct::Restore).unwrap();
    vec![
        seed("agreeing", &entries(&agreeing)),
        seed("bonding", &entries(&bonding)[..4]),
        seed("delegating", &entries(&delegating)[..4]),
        seed("saved", &[step(b'r', format!("\u{feff}{line}\r\n\r\n"))]),
        seed("artifact", &[step(b'a', [4, 0x20, 0])]),
        seed("artifact-cut", &[step(b'a', [3, 0x20, 0, 1, 0, 16, 16])]),
    ]
}

/// A step for each entry, and one for their checkpoint.
fn entries(acts: &[AuditAct]) -> Vec<Vec<u8>> {
    let (mut head, mut steps) = (AuditHead::new(ALICE.root), Vec::new());
    for act in acts {
        let line = head.append(NOW, act).unwrap();
        steps.push(step(
            b'e',
            template_of(line.replace(&format!(r#""hash":"{}","#, head.hash), "")),
        ));
    }
    let checkpoint = template_of(head.checkpoint(NOW, &ALICE.leaf.chain, &ALICE.leaf.key).unwrap());
    steps.push(step(b'c', lossy(&checkpoint).replace(&head.hash.to_string(), "LAST")));
    steps
}
