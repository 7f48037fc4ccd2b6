//! Certificates that a real root signed whatever they say, against `x509-cert`, and PEM files.

use handfast::identity::{RootCertificate, read_certificates, verify_chain};
use handfast::{Chain, RootId};
use x509_cert::Certificate;
use x509_cert::der::asn1::AnyRef;
use x509_cert::der::{Decode, Encode};

use crate::Target;
use crate::kit::people::{ALICE, HOUR, NOW};
use crate::kit::script::{seed, step, steps};
use crate::kit::template::{Filled, with_der_length};
use crate::kit::{accepted, lossy};

pub const TARGET: Target = Target {
    name: "certificates",
    run,
    seeds,
    paths: &["chain", "root", "file", "pem", "current"],
};

/// Ed25519, and the start of the bit string that holds a signature.
const BEFORE_SIGNATURE: &[u8] = b"\x30\x05\x06\x03\x2b\x65\x70\x03\x41\x00";

fn run(input: &[u8]) {
    let mut both = [ALICE.leaf.chain.leaf_der(), ALICE.leaf.chain.root_der()].map(Vec::from);
    for (verb, bytes) in steps(input).take(2) {
        match verb {
            b'l' => both[0] = signed(bytes),
            b'r' => both[1] = signed(bytes),
            _ => return file(bytes),
        }
    }
    let root = accepted("root", RootCertificate::from_der(&both[1]));
    if let Some(root) = &root {
        assert_eq!(root.to_string().parse().as_ref(), Ok(root));
        assert_eq!(facts(root.der()).0, ALICE.root);
    }
    if let Some(chain) = accepted("chain", Chain::from_der(&both[0], &both[1])) {
        assert_eq!(Some(chain.root_certificate()), root);
        check(&chain);
        let is_current = accepted("current", verify_chain(NOW, &both, None, None)).is_some();
        assert_eq!(is_current, (chain.not_before()..=chain.not_after()).contains(&NOW));
    }
}

fn signed(template: &[u8]) -> Vec<u8> {
    let to_sign = Filled::new(template).bytes;
    let parts = [&to_sign, BEFORE_SIGNATURE, &ALICE.root_key.sign(&to_sign)].concat();
    [vec![0x30], with_der_length(&parts)].concat()
}

fn file(bytes: &[u8]) {
    let certificates = accepted("file", read_certificates(bytes));
    if let Some(chain) = accepted("pem", lossy(bytes).parse::<Chain>()) {
        // Nobody signed anything else.
        assert_eq!(chain, ALICE.leaf.chain);
        assert!(certificates.is_some() || bytes.len() > 64 << 10);
    }
}

fn check(chain: &Chain) {
    let [from, until] = [chain.not_before(), chain.not_after()].map(|time| time.as_secs());
    assert_eq!(facts(chain.leaf_der()), (chain.leaf_key().into(), from, until));
    assert!(from <= until && chain.not_after() <= chain.not_before() + HOUR * 24 * 398);
    assert_ne!(chain.leaf_key(), chain.root().public_key());
    assert_eq!(read_certificates(chain.to_string().as_bytes()).unwrap()[0], chain.leaf_der());
}

/// The key and the dates, as another parser reads them. It must also write the same bytes.
fn facts(der: &[u8]) -> (RootId, u64, u64) {
    let certificate = Certificate::from_der(der).unwrap();
    assert_eq!(certificate.to_der().unwrap(), der);
    let signed = certificate.tbs_certificate();
    let key = signed.subject_public_key_info().subject_public_key.raw_bytes().try_into().unwrap();
    let dates = [signed.validity().not_before, signed.validity().not_after];
    let [from, until] = dates.map(|time| time.to_unix_duration().as_secs());
    (RootId::from_bytes(key), from, until)
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let chain = &ALICE.leaf.chain;
    let to_sign = |verb, der: &[u8]| {
        let parts = AnyRef::from_der(der).unwrap().value();
        step(verb, template(&parts[..parts.len() - BEFORE_SIGNATURE.len() - 64]).unwrap())
    };
    let (leaf, root) = (to_sign(b'l', chain.leaf_der()), to_sign(b'r', chain.root_der()));
    vec![
        seed("both", &[leaf.clone(), root.clone()]),
        seed("leaf", &[leaf]),
        seed("root", &[root]),
        seed("pem", &[step(b'f', format!("\u{feff}Alice\n{chain}").replace('\n', "\r\n"))]),
        seed("der", &[step(b'f', chain.root_der())]),
    ]
}

/// DER with a mark for each length, or none if it is not DER.
fn template(mut der: &[u8]) -> Option<Vec<u8>> {
    let mut marked = Vec::new();
    while let Some(&tag) = der.first() {
        let (element, rest) = AnyRef::from_der_partial(der).ok()?;
        let is_nested = tag & 0x20 != 0 || tag == 0x04;
        let inner = is_nested.then(|| template(element.value())).flatten();
        marked.extend([&[tag], &b"%%("[..], inner.as_deref().unwrap_or(element.value())].concat());
        marked.extend(b"%%]");
        der = rest;
    }
    Some(marked)
}
