//! Rules 2 to 5, their order, and the rule that the newest leaf wins.

use std::time::Duration;

use handfast::identity::{Chain, Succession, verify_chain};
use handfast::{ErrorCode, Timestamp};

use super::forge::{Forged, authority_id, name, public, t};
use super::{ADDRESS, DAY, LEAF, NOW, OTHER, ROOT, chain, code_of, issue, key};

fn verdict(leaf: fn(&mut Forged), root: fn(&mut Forged)) -> Result<(), ErrorCode> {
    let certificates = [Forged::leaf().with(leaf).der(), Forged::root().with(root).der()];
    verify_chain(NOW, &certificates, None, None).map(drop).map_err(|error| error.code())
}

fn honest(_: &mut Forged) {}

#[test]
fn a_root_must_issue_itself_and_its_dates_do_not_count() {
    assert_eq!(verdict(honest, |root| root.signer = OTHER), Err(ErrorCode::ROOT_NOT_SELF_SIGNED));
    let named_otherwise = verdict(honest, |root| root.issuer = name("Bob"));
    assert_eq!(named_otherwise, Err(ErrorCode::ROOT_NOT_SELF_SIGNED));
    assert_eq!(verdict(honest, |root| root.not_before = t(0x17, b"490101000000Z")), Ok(()));
}

#[test]
fn a_leaf_must_name_its_root_and_bear_its_signature() {
    let edits: [fn(&mut Forged); 4] = [
        |leaf| leaf.signer = OTHER,
        |leaf| leaf.signer = LEAF,
        |leaf| leaf.issuer = name("alice"),
        |leaf| leaf.set(authority_id(&public(OTHER))),
    ];
    for edit in edits {
        assert_eq!(verdict(edit, honest), Err(ErrorCode::WRONG_ISSUER));
    }
    let namesake = issue(NOW, OTHER, LEAF, ADDRESS, None);
    let mixed = Chain::from_der(namesake.leaf_der(), chain().root_der());
    assert_eq!(code_of(mixed), ErrorCode::WRONG_ISSUER);
    assert_eq!(verdict(|leaf| leaf.set_key(&public(ROOT)), honest), Err(ErrorCode::KEY_REUSED));
}

/// Adding the group order to `S` would give a second leaf with the same start: a conflict.
#[test]
fn a_signature_has_no_twin() {
    let order = hex::decode("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
    let mut leaf = chain().leaf_der().to_vec();
    let mut carry = 0;
    for (byte, add) in leaf.last_chunk_mut::<32>().unwrap().iter_mut().zip(order.unwrap()) {
        [*byte, carry] = (u16::from(*byte) + u16::from(add) + u16::from(carry)).to_le_bytes();
    }
    assert_eq!(code_of(Chain::from_der(&leaf, chain().root_der())), ErrorCode::WRONG_ISSUER);
}

#[test]
fn a_leaf_lasts_from_its_start_to_its_end_and_398_days_at_most() {
    let a_second_over = verdict(|leaf| leaf.not_after = t(0x17, b"280217070001Z"), honest);
    assert_eq!(a_second_over, Err(ErrorCode::LEAF_LIFETIME));
    let backwards = verdict(|leaf| leaf.not_after = t(0x17, b"270115065959Z"), honest);
    assert_eq!(backwards, Err(ErrorCode::LEAF_LIFETIME));

    let chain = chain();
    let (start, end) = (chain.not_before(), chain.not_after());
    assert_eq!((chain.check_time(start), chain.check_time(end)), (Ok(()), Ok(())));
    let early = Timestamp::from_millis(start.as_millis() - 1);
    assert_eq!(code_of(chain.check_time(early)), ErrorCode::LEAF_NOT_YET_VALID);
    assert_eq!(code_of(chain.check_time(end + Duration::from_millis(1))), ErrorCode::LEAF_EXPIRED);
}

#[test]
fn the_address_is_compared_byte_for_byte() {
    let certificates = [Forged::leaf().der(), Forged::root().der()];
    for address in ["https://relay.example/alice/", "https://RELAY.example/alice", ""] {
        let result = verify_chain(NOW, &certificates, None, Some(address));
        assert_eq!(code_of(result), ErrorCode::WRONG_ADDRESS);
    }
}

/// Starts with every fault at once and mends them one at a time.
#[test]
fn the_first_rule_to_fail_is_the_one_reported() {
    let order = [
        ErrorCode::CHAIN_LENGTH,
        ErrorCode::CERTIFICATE_PROFILE,
        ErrorCode::ROOT_NOT_SELF_SIGNED,
        ErrorCode::WRONG_ROOT,
        ErrorCode::WRONG_ISSUER,
        ErrorCode::KEY_REUSED,
        ErrorCode::LEAF_LIFETIME,
        ErrorCode::LEAF_EXPIRED,
        ErrorCode::WRONG_ADDRESS,
    ];
    for mended in 0..=order.len() {
        let (mut leaf, mut root) = (Forged::leaf(), Forged::root());
        let (mut count, mut now, mut person, mut address) = (2, NOW, ROOT, ADDRESS);
        for fault in &order[mended..] {
            match *fault {
                ErrorCode::CHAIN_LENGTH => count = 3,
                ErrorCode::CERTIFICATE_PROFILE => root.unused_bits = 1,
                ErrorCode::ROOT_NOT_SELF_SIGNED => root.signer = OTHER,
                ErrorCode::WRONG_ROOT => person = OTHER,
                ErrorCode::WRONG_ISSUER => leaf.signer = OTHER,
                ErrorCode::KEY_REUSED => leaf.set_key(&public(ROOT)),
                ErrorCode::LEAF_LIFETIME => leaf.not_after = t(0x17, b"290101000000Z"),
                ErrorCode::LEAF_EXPIRED => now = NOW + 1000 * DAY,
                _ => address = "https://relay.example/bob",
            }
        }
        let certificates = &[leaf.der(), root.der(), root.der()][..count];
        let person = Some(key(person).public_key().into());
        let result = verify_chain(now, certificates, person, Some(address));
        let expected = order.get(mended).map_or(Ok(chain()), |code| Err(*code));
        assert_eq!(result.map_err(|error| error.code()), expected);
    }
}

#[test]
fn the_newest_leaf_wins() {
    let first = chain();
    let renewed = issue(NOW, ROOT, 4, ADDRESS, Some(&first));
    let moved = issue(NOW + DAY, ROOT, 5, "https://new.example/alice", Some(&renewed));
    let compare = |pinned: &Chain, presented: &Chain| {
        pinned.pin().compare(&presented.pin()).map_err(|error| error.code())
    };
    assert_eq!(compare(&first, &first), Ok(Succession::Same));
    assert_eq!(compare(&first, &renewed), Ok(Succession::Renewed));
    assert_eq!(compare(&first, &moved), Ok(Succession::Moved));
    assert_eq!(compare(&renewed, &first), Err(ErrorCode::LEAF_SUPERSEDED));
    assert_eq!(compare(&moved, &renewed), Err(ErrorCode::LEAF_SUPERSEDED));

    let tie = Forged::leaf().with(|leaf| leaf.serial = Some(t(0x02, &[1; 8])));
    let tie = Chain::from_der(&tie.der(), first.root_der()).unwrap();
    assert_eq!(compare(&first, &tie), Err(ErrorCode::LEAF_CONFLICT));
    let namesake = issue(NOW + DAY, OTHER, 4, ADDRESS, None);
    assert_eq!(compare(&first, &namesake), Err(ErrorCode::WRONG_ROOT));
}
