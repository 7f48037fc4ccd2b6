//! Rule 1: every way out of the exact profile, each with a good signature.

use handfast::ErrorCode;
use handfast::identity::Chain;

use super::forge::{
    ED25519, Forged, alt_names, attribute, bytes, critical, extension, key_id, name, plain, public,
    purposes, seq, subject_id, t, weak_keys,
};
use super::{ADDRESS, LEAF, OTHER, ROOT, chain};

#[test]
fn issued_certificates_are_the_bytes_of_the_spec() {
    assert_eq!(chain().root_der(), Forged::root().der());
    assert_eq!(chain().leaf_der(), Forged::leaf().der());
}

#[test]
fn another_issuer_may_use_the_freedom_that_the_profile_leaves() {
    let edits: [fn(&mut Forged); 7] = [
        |leaf| leaf.extensions.reverse(),
        |leaf| leaf.set(alt_names(&[(0x86, ADDRESS)])),
        |leaf| leaf.subject = name("Alice"),
        |leaf| leaf.subject = name(&"\u{1f980}".repeat(64)),
        |leaf| leaf.serial = Some(t(0x02, &[1; 8])),
        |leaf| leaf.serial = Some(t(0x02, &[0x7f; 20])),
        |leaf| leaf.serial = Some(t(0x02, &bytes("00ffffffffffffffff"))),
    ];
    for edit in edits {
        let chain = Chain::from_der(&Forged::leaf().with(edit).der(), &Forged::root().der());
        assert_eq!(chain.unwrap().address().as_str(), ADDRESS);
    }
}

#[test]
fn other_versions_serials_and_fields_are_refused() {
    for version in ["", "a003020100", "a003020101", "a003020103", "a00402020002", "a08103020102"] {
        neither(|c| c.version = bytes(version));
    }
    let padded = bytes("000101010101010101");
    for serial in [&[][..], &[0], &[0; 8], &[1; 7], &[1; 21], &[0x80; 8], &padded] {
        neither(|c| c.serial = Some(t(0x02, serial)));
    }
    neither(|c| c.serial = Some(t(0x04, &[1; 8])));
    neither(|c| c.serial = Some(bytes("0281080101010101010101")));
    neither(|c| c.unique_id = bytes("81020001"));
    neither(|c| c.unique_id = bytes("82020001"));
    neither(|c| c.unused_bits = 1);
    neither(|c| c.outer_algorithm.extend(bytes("0500")));
}

#[test]
fn other_algorithms_and_weak_keys_are_refused() {
    let (with_null, ed448, x25519) = ("300706032b65700500", "300506032b6571", "300506032b656e");
    for algorithm in [with_null, ed448, x25519, "300a06082a8648ce3d040302"].map(bytes) {
        neither(|c| c.algorithm = algorithm.clone());
        neither(|c| c.outer_algorithm = algorithm.clone());
        neither(|c| (c.algorithm, c.outer_algorithm) = (algorithm.clone(), algorithm.clone()));
        neither(|c| c.key_info = seq(&[&algorithm, &c.key_info[9..]]));
    }
    for padding in [&[][..], &[1], &[0, 0]] {
        neither(|c| {
            c.key_info = seq(&[&bytes(ED25519), &t(0x03, &[padding, &c.key_info[12..]].concat())]);
        });
    }
    for key in weak_keys() {
        neither(|c| c.set_key(&key));
    }
}

#[test]
fn names_of_another_shape_are_refused() {
    let common = attribute(3, 0x0c, b"Alice");
    let only = |attribute: Vec<u8>| seq(&[&t(0x31, &attribute)]);
    for name in [
        seq(&[]),
        name(""),
        name(&"a".repeat(65)),
        only(attribute(10, 0x0c, b"Alice")),
        only(attribute(3, 0x13, b"Alice")),
        only(attribute(3, 0x1e, b"\0A")),
        only(attribute(3, 0x0c, b"\xc0\xaf")),
        only(common.repeat(2)),
        seq(&[&t(0x31, &common), &t(0x31, &common)]),
    ] {
        neither(|c| c.subject = name.clone());
        neither(|c| c.issuer = name.clone());
    }
}

#[test]
fn times_that_do_not_exist_or_have_another_spelling_are_refused() {
    for (tag, time) in [
        (0x17, "270229070000Z"),
        (0x17, "271301070000Z"),
        (0x17, "270100070000Z"),
        (0x17, "270115240000Z"),
        (0x17, "270115235960Z"),
        (0x17, "2701150700Z"),
        (0x17, "270115070000+0000"),
        (0x17, "270115070000z"),
        (0x17, "27+115070000Z"),
        (0x17, "690115070000Z"),
        (0x18, "20270115070000Z"),
        (0x18, "20500115070000.5Z"),
        (0x0c, "270115070000Z"),
    ] {
        neither(|c| c.not_before = t(tag, time.as_bytes()));
        neither(|c| c.not_after = t(tag, time.as_bytes()));
    }
    no_root(|root| root.not_after = t(0x18, b"99991231235958Z"));
}

#[test]
fn missing_repeated_and_unknown_extensions_are_refused() {
    for index in 0..6 {
        no_leaf(|leaf| drop(leaf.extensions.remove(index)));
        no_leaf(|leaf| leaf.extensions.push(leaf.extensions[index].clone()));
        no_leaf(|leaf| leaf.extensions[index] = leaf.extensions[(index + 1) % 6].clone());
        no_root(|root| root.extensions.push(Forged::leaf().extensions[index].clone()));
    }
    for index in 0..3 {
        no_root(|root| drop(root.extensions.remove(index)));
        no_root(|root| root.extensions.push(root.extensions[index].clone()));
    }
    neither(|c| c.extensions.clear());
    neither(|c| c.extensions.push(plain(0x1f, &seq(&[]))));
    neither(|c| c.extensions.push(critical(0x1e, &seq(&[]))));
}

#[test]
fn other_powers_and_criticality_are_refused() {
    for constraints in ["30030101ff", "3003010100", "30060101ff020101", "3003020100", "300000"] {
        neither(|c| c.set(critical(0x13, &bytes(constraints))));
    }
    for usage in ["03020284", "03020388", "03020106", "03020080", "0303078000", "04020780"] {
        neither(|c| c.set(critical(0x0f, &bytes(usage))));
    }
    for index in 0..2 {
        no_leaf(|leaf| leaf.set(Forged::root().extensions[index].clone()));
        no_root(|root| root.set(Forged::leaf().extensions[index].clone()));
    }
    for flag in ["", "010100", "010101"] {
        no_leaf(|leaf| leaf.set(extension(0x13, flag, &bytes("3000"))));
        no_root(|root| root.set(extension(0x0f, flag, &bytes("03020204"))));
    }
    for flag in ["010100", "0101ff"] {
        no_leaf(|leaf| leaf.set(extension(0x11, flag, &seq(&[&t(0x86, ADDRESS.as_bytes())]))));
    }
    for ids in [&[][..], &[1], &[2], &[2, 1], &[1, 2, 3]] {
        no_leaf(|leaf| leaf.set(purposes(ids)));
    }
}

#[test]
fn key_identifiers_of_another_key_or_shape_are_refused() {
    neither(|c| c.set(subject_id(&public(OTHER))));
    no_leaf(|leaf| leaf.set(plain(0x0e, &t(0x04, &key_id(&public(LEAF))[..20]))));
    let id = key_id(&public(ROOT));
    for authority in [
        seq(&[]),
        seq(&[&t(0x80, &id[..20])]),
        seq(&[&t(0x04, &id)]),
        seq(&[&t(0x80, &id), &t(0x82, &[1])]),
    ] {
        no_leaf(|leaf| leaf.set(plain(0x23, &authority)));
    }
}

#[test]
fn a_leaf_at_an_ip_address_names_that_ip_or_none() {
    let uri = (0x86, "https://1.2.3.4/alice");
    for names in [&[uri][..], &[uri, (0x87, "\x01\x02\x03\x04")]] {
        let leaf = Forged::leaf().with(|leaf| leaf.set(alt_names(names)));
        let chain = Chain::from_der(&leaf.der(), &Forged::root().der());
        assert_eq!(chain.unwrap().address().as_str(), uri.1);
    }
    for other in ["\x01\x02\x03\x05", "1.2.3.4", "\0\0\0\0\0\0\0\0\0\0\0\0\x01\x02\x03\x04"] {
        no_leaf(|leaf| leaf.set(alt_names(&[uri, (0x87, other)])));
    }
}

#[test]
fn a_leaf_names_one_address_and_at_most_its_host() {
    let (uri, host) = ((0x86, ADDRESS), (0x82, "relay.example"));
    let lists: [&[(u8, &str)]; 13] = [
        &[],
        &[host],
        &[host, uri],
        &[uri, uri],
        &[uri, host, host],
        &[uri, (0x86, "https://other.example/alice")],
        &[uri, (0x82, "other.example")],
        &[uri, (0x82, "*.example")],
        &[uri, (0x82, "RELAY.example")],
        &[uri, (0x81, "alice@relay.example")],
        &[uri, (0x87, "\x7f\0\0\x01")],
        &[(0x82, ADDRESS)],
        &[(0x86, "https://1.2.3.4/alice"), (0x82, "1.2.3.4")],
    ];
    for names in lists {
        no_leaf(|leaf| leaf.set(alt_names(names)));
    }
    for spelling in [
        "https://RELAY.example/alice",
        "https://relay.example:443/alice",
        " https://relay.example/alice",
        "https://relay.example/alice\0",
        "https://[2606:4700:0::1]/alice",
        "https://0x7f.1/alice",
        "http://relay.example/alice",
    ] {
        no_leaf(|leaf| leaf.set(alt_names(&[(0x86, spelling)])));
    }
}

#[test]
fn loose_framing_is_refused() {
    type Framing = fn(&[u8]) -> Vec<u8>;
    let framings: [Framing; 5] = [
        |der| [der, &[0]].concat(),
        |der| [der, &[5, 0]].concat(),
        |der| t(0x30, &[&der[4..], &[5, 0]].concat()),
        |der| [&[0x30, 0x83, 0], &der[2..]].concat(),
        |der| [&[0x30, 0x80], &der[4..], &[0, 0]].concat(),
    ];
    let (leaf, root) = (Forged::leaf().der(), Forged::root().der());
    for frame in framings {
        refused(&frame(&leaf), &root, 1);
        refused(&leaf, &frame(&root), 2);
    }
    for length in 0..leaf.len() {
        refused(&leaf[..length], &root, 1);
    }
    refused(&root, &leaf, 1);
    refused(&leaf, &leaf, 2);
    assert_eq!(Chain::from_der(&[0; 2049], &root).unwrap_err().details().limit, Some(2048));
}

#[test]
fn no_bit_of_a_chain_can_change() {
    let (leaf, root) = (Forged::leaf().der(), Forged::root().der());
    for bit in 0..8 * (leaf.len() + root.len()) {
        let mut both = [&leaf[..], &root].concat();
        both[bit / 8] ^= 1 << (bit % 8);
        let (forged_leaf, forged_root) = both.split_at(leaf.len());
        let code = Chain::from_der(forged_leaf, forged_root).unwrap_err().code();
        let unsigned = match bit / 8 < leaf.len() {
            true => ErrorCode::WRONG_ISSUER,
            false => ErrorCode::ROOT_NOT_SELF_SIGNED,
        };
        assert!(code == ErrorCode::CERTIFICATE_PROFILE || code == unsigned, "bit {bit}: {code:?}");
    }
}

#[track_caller]
fn neither(edit: impl Fn(&mut Forged)) {
    no_leaf(&edit);
    no_root(&edit);
}

#[track_caller]
fn no_leaf(edit: impl Fn(&mut Forged)) {
    refused(&Forged::leaf().with(edit).der(), &Forged::root().der(), 1);
}

#[track_caller]
fn no_root(edit: impl Fn(&mut Forged)) {
    refused(&Forged::leaf().der(), &Forged::root().with(edit).der(), 2);
}

#[track_caller]
fn refused(leaf: &[u8], root: &[u8], position: u64) {
    let found = Chain::from_der(leaf, root).map_err(|e| (e.code(), e.details().position));
    let expected = Err((ErrorCode::CERTIFICATE_PROFILE, Some(position)));
    assert_eq!(found, expected, "{} {}", hex::encode(leaf), hex::encode(root));
}
