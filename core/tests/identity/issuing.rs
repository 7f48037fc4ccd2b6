//! Drafts, which a hostile host may have filled in, and roots from passkeys.

use std::time::Duration;

use handfast::crypto::{Digest, PublicKey, SigningKey};
use handfast::identity::{Chain, LeafDraft, RootDraft, RootId, passkey_root, passkey_salt};
use handfast::{ErrorCode, Result, Timestamp};

use super::forge::{t, weak_keys};
use super::{ADDRESS, DAY, LEAF, NOW, OTHER, ROOT, chain, code_of, issue, key, root_certificate};

const HOUR: Duration = Duration::from_secs(3600);
const SECOND: Duration = Duration::from_secs(1);

fn leaf_draft(leaf_key: PublicKey, previous: Option<&Chain>) -> Result<LeafDraft> {
    LeafDraft::new(NOW, root_certificate(NOW, ROOT), leaf_key, ADDRESS.parse()?, previous)
}

fn root_draft(name: &str) -> Result<RootDraft> {
    RootDraft::new(NOW, key(ROOT).public_key().into(), name)
}

#[test]
fn a_leaf_starts_an_hour_early_and_lasts_398_days() {
    let chain = issue(NOW + Duration::from_millis(999), ROOT, LEAF, ADDRESS, None);
    assert_eq!(chain.not_before() + HOUR, NOW);
    assert_eq!(chain.not_after(), chain.not_before() + 398 * DAY);
    assert_eq!(chain.root().public_key(), key(ROOT).public_key());
    assert_eq!((chain.name().as_str(), chain.leaf_key()), ("Alice", key(LEAF).public_key()));
    assert_eq!(chain.pin().leaf_hash, Digest::of(chain.leaf_der()));
    assert_eq!(chain.root_certificate(), root_certificate(NOW, ROOT));
}

#[test]
fn a_leaf_outranks_the_previous_one_even_if_the_clock_stepped_back() {
    for ahead in [SECOND, 29 * HOUR / 60, 30 * HOUR / 60, 30 * DAY] {
        let previous = issue(NOW + ahead, ROOT, LEAF, ADDRESS, None);
        let next = issue(NOW, ROOT, OTHER, ADDRESS, Some(&previous)).pin();
        assert_eq!(next.rank.unwrap_or(next.not_before), previous.not_before() + SECOND);
        assert_eq!((next.rank.is_some(), next.check_time(NOW)), (ahead >= 30 * HOUR / 60, Ok(())));
    }
    let later = issue(NOW + DAY, ROOT, OTHER, ADDRESS, Some(&chain()));
    assert_eq!(later.not_before() + HOUR, NOW + DAY);
}

#[test]
fn times_are_written_from_1970_and_change_form_in_2050() {
    let epoch = Timestamp::from_secs(0);
    assert_eq!(issue(epoch, ROOT, LEAF, ADDRESS, None).not_before(), epoch);
    let chain = issue(Timestamp::from_secs(2_524_608_000 + 3599), ROOT, LEAF, ADDRESS, None);
    let validity = [t(0x17, b"491231235959Z"), t(0x18, b"20510202235959Z")].concat();
    assert!(chain.leaf_der().windows(validity.len()).any(|bytes| bytes == validity));
    let far = RootDraft::new(Timestamp::from_millis(u64::MAX), chain.root(), "Alice");
    assert_eq!(code_of(far), ErrorCode::INVALID_ARGUMENT);
}

#[test]
fn a_leaf_key_must_be_fresh_and_sound() {
    assert_eq!(code_of(leaf_draft(key(LEAF).public_key(), Some(&chain()))), ErrorCode::KEY_REUSED);
    assert_eq!(code_of(leaf_draft(key(ROOT).public_key(), None)), ErrorCode::KEY_REUSED);
    for weak in weak_keys() {
        assert_eq!(code_of(leaf_draft(PublicKey::from_bytes(weak), None)), ErrorCode::WEAK_KEY);
        let root = RootDraft::new(NOW, RootId::from_bytes(weak), "Alice");
        assert_eq!(code_of(root), ErrorCode::WEAK_KEY);
    }
    let stranger = issue(NOW, OTHER, 4, ADDRESS, None);
    assert_eq!(code_of(leaf_draft(key(LEAF).public_key(), Some(&stranger))), ErrorCode::WRONG_ROOT);
}

#[test]
fn a_draft_edited_by_a_host_is_checked_again() {
    let honest = leaf_draft(key(LEAF).public_key(), None).unwrap();
    let edited = |edit: fn(&mut LeafDraft)| {
        let mut draft = honest.clone();
        edit(&mut draft);
        assert_eq!(draft.attach(&[0; 64]).unwrap_err(), draft.to_sign().unwrap_err());
        code_of(draft.to_sign())
    };
    assert_eq!(edited(|d| d.not_after = d.not_after + SECOND), ErrorCode::LEAF_LIFETIME);
    assert_eq!(edited(|d| d.not_before = d.not_after + SECOND), ErrorCode::LEAF_LIFETIME);
    assert_eq!(edited(|d| d.leaf_key = key(ROOT).public_key()), ErrorCode::KEY_REUSED);
    assert_eq!(edited(|d| d.leaf_key = PublicKey::from_bytes([0; 32])), ErrorCode::WEAK_KEY);
    assert_eq!(edited(|d| d.not_before = NOW + SECOND / 2), ErrorCode::INVALID_ARGUMENT);
}

#[test]
fn a_signature_fits_only_its_own_draft_and_root() {
    let draft = leaf_draft(key(LEAF).public_key(), None).unwrap();
    let shorter = LeafDraft { not_after: NOW + DAY, ..draft.clone() };
    let signature = key(ROOT).sign(&shorter.to_sign().unwrap());
    assert_eq!(shorter.attach(&signature).unwrap().not_after(), NOW + DAY);
    assert_eq!(code_of(draft.attach(&signature)), ErrorCode::BAD_SIGNATURE);
    assert_eq!(code_of(root_draft("Alice").unwrap().attach(&signature)), ErrorCode::BAD_SIGNATURE);
    let own = key(LEAF).sign(&draft.to_sign().unwrap());
    assert_eq!(code_of(draft.attach(&own)), ErrorCode::BAD_SIGNATURE);
}

#[test]
fn a_name_is_one_line_of_up_to_64_characters() {
    assert_eq!(root_draft(" Alice\r\n"), root_draft("Alice"));
    for name in ["", "  ", "Al\nice", "Al\0ice", "\u{1b}[2J", &"a".repeat(65)] {
        assert_eq!(code_of(root_draft(name)), ErrorCode::INVALID_ARGUMENT);
    }
}

#[test]
fn the_longest_name_and_address_fit() {
    let name = "\u{1f980}".repeat(64);
    let address = format!("https://{}x/a", "a.".repeat(122));
    assert_eq!(address.len(), 255);
    let draft = root_draft(&name).unwrap();
    let root = draft.attach(&key(ROOT).sign(&draft.to_sign().unwrap())).unwrap();
    let leaf_key = key(LEAF).public_key();
    let draft = LeafDraft::new(NOW, root, leaf_key, address.parse().unwrap(), None).unwrap();
    let chain = draft.attach(&key(ROOT).sign(&draft.to_sign().unwrap())).unwrap();
    assert_eq!((chain.name().as_str(), chain.address().as_str()), (&*name, &*address));
}

#[test]
fn a_passkey_gives_one_root_for_each_label() {
    assert_eq!(passkey_salt(), Digest::of(b"handfast/1 passkey").as_bytes());
    let mut seed = [0; 32];
    let kdf = hkdf::Hkdf::<sha2::Sha256>::new(None, &[7; 32]);
    kdf.expand(b"handfast/1 root work agent", &mut seed).unwrap();
    let expected = SigningKey::from(seed).public_key();

    let root = |prf: u8, label| passkey_root(&[prf; 32], label).unwrap().public_key();
    assert_eq!(root(7, "work agent"), expected);
    assert_eq!(root(7, " Work\u{a0} AGENT\r\n"), expected);
    assert_ne!(root(7, "home agent"), expected);
    assert_ne!(root(8, "work agent"), expected);
}

#[test]
fn a_passkey_needs_its_whole_output_and_a_label_that_can_be_typed_again() {
    for length in [0, 31, 33] {
        assert_eq!(code_of(passkey_root(&vec![7; length], "work")), ErrorCode::INVALID_ARGUMENT);
    }
    for label in ["", " ", "caf\u{e9}", "a\0", &"a".repeat(65)] {
        assert_eq!(code_of(passkey_root(&[7; 32], label)), ErrorCode::INVALID_ARGUMENT);
    }
}
