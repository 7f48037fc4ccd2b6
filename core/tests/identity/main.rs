//! Identity: addresses, the certificate profile, the five rules, issuing, and OpenSSL.

mod addresses;
mod files;
mod forge;
mod issuing;
mod openssl;
mod profile;
mod rules;

use std::fmt::Debug;
use std::time::Duration;

use handfast::crypto::SigningKey;
use handfast::identity::{Chain, LeafDraft, RootCertificate, RootDraft};
use handfast::{ErrorCode, Result, Timestamp};

/// 2027-01-15 08:00:00 UTC.
const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);
const DAY: Duration = Duration::from_secs(86_400);
const ADDRESS: &str = "https://relay.example/alice";

const ROOT: u8 = 1;
const LEAF: u8 = 2;
const OTHER: u8 = 3;

fn key(seed: u8) -> SigningKey {
    SigningKey::from([seed; 32])
}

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

#[track_caller]
fn code<T: Debug>(result: Result<T>) -> ErrorCode {
    result.unwrap_err().code()
}
