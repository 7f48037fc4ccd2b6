//! Identity: addresses, the certificate profile, the five rules, issuing, and OpenSSL.

mod addresses;
mod did_key;
mod files;
mod forge;
mod hdtp;
mod issuing;
mod openssl;
mod profile;
mod rules;
mod wallet;

use handfast::Timestamp;
use handfast::identity::{Chain, LeafDraft, RootCertificate, RootDraft};
use testkit::code_of;
use testkit::signers::{DAY, NOW, key};

const ADDRESS: &str = "https://relay.example/alice";

const ROOT: u8 = 1;
const LEAF: u8 = 2;
const OTHER: u8 = 3;

fn root_certificate(now: Timestamp, root: u8) -> RootCertificate {
    let draft = RootDraft::new(now, key(root).public_key().into(), "Alice").unwrap();
    draft.attach(&key(root).sign(&draft.to_sign().unwrap())).unwrap()
}

fn issue(now: Timestamp, root: u8, leaf: u8, address: &str, previous: Option<&Chain>) -> Chain {
    let (certificate, leaf) = (root_certificate(now, root), key(leaf).public_key());
    let draft = LeafDraft::new(now, certificate, leaf, address.parse().unwrap(), previous).unwrap();
    draft.attach(&key(root).sign(&draft.to_sign().unwrap())).unwrap()
}

fn chain() -> Chain {
    issue(NOW, ROOT, LEAF, ADDRESS, None)
}
