//! Certificates built from `spec/identity.md` alone, with every field open to tampering. The root
//! signs whatever results, so only the check under test can refuse it.

use handfast::crypto::Digest;

use super::{ADDRESS, LEAF, ROOT, key};

pub const ED25519: &str = "300506032b6570";

#[derive(Clone)]
pub struct Forged {
    pub version: Vec<u8>,
    /// `None` derives it as the spec does.
    pub serial: Option<Vec<u8>>,
    pub algorithm: Vec<u8>,
    pub issuer: Vec<u8>,
    pub not_before: Vec<u8>,
    pub not_after: Vec<u8>,
    pub subject: Vec<u8>,
    pub key_info: Vec<u8>,
    pub unique_id: Vec<u8>,
    pub extensions: Vec<Vec<u8>>,
    pub outer_algorithm: Vec<u8>,
    pub unused_bits: u8,
    pub signer: u8,
}

impl Forged {
    pub fn root() -> Self {
        Self {
            version: bytes("a003020102"),
            serial: None,
            algorithm: bytes(ED25519),
            issuer: name("Alice"),
            not_before: t(0x17, b"270115070000Z"),
            not_after: t(0x18, b"99991231235959Z"),
            subject: name("Alice"),
            key_info: key_info(&public(ROOT)),
            unique_id: Vec::new(),
            extensions: vec![
                critical(0x13, &bytes("30060101ff020100")),
                critical(0x0f, &bytes("03020204")),
                subject_id(&public(ROOT)),
            ],
            outer_algorithm: bytes(ED25519),
            unused_bits: 0,
            signer: ROOT,
        }
    }

    pub fn leaf() -> Self {
        Self {
            not_after: t(0x17, b"280217070000Z"),
            subject: name("Handfast host"),
            key_info: key_info(&public(LEAF)),
            extensions: vec![
                critical(0x13, &bytes("3000")),
                critical(0x0f, &bytes("03020780")),
                purposes(&[1, 2]),
                alt_names(&[(0x86, ADDRESS), (0x82, "relay.example")]),
                subject_id(&public(LEAF)),
                authority_id(&public(ROOT)),
            ],
            ..Self::root()
        }
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }

    /// Replaces the extension of the same type.
    pub fn set(&mut self, extension: Vec<u8>) {
        let id = |bytes: &[u8]| bytes[bytes.windows(2).position(|w| w == b"\x55\x1d").unwrap() + 2];
        let old = self.extensions.iter_mut().find(|old| id(old) == id(&extension)).unwrap();
        *old = extension;
    }

    pub fn set_key(&mut self, key: &[u8]) {
        self.key_info = key_info(key);
        self.set(subject_id(key));
    }

    pub fn der(&self) -> Vec<u8> {
        let body = [
            &self.algorithm[..],
            &self.issuer,
            &seq(&[&self.not_before, &self.not_after]),
            &self.subject,
            &self.key_info,
            &self.unique_id,
            &t(0xa3, &t(0x30, &self.extensions.concat())),
        ]
        .concat();
        let mut derived = *Digest::of(&[b"handfast/1 serial", &body[..]].concat()).as_bytes();
        derived[0] = derived[0] & 0x3f | 0x40;
        let serial = self.serial.clone().unwrap_or(t(0x02, &derived[..16]));
        let signed = seq(&[&self.version, &serial, &body]);
        let signature = [&[self.unused_bits][..], &key(self.signer).sign(&signed)].concat();
        seq(&[&signed, &self.outer_algorithm, &t(0x03, &signature)])
    }
}

pub fn bytes(hex: &str) -> Vec<u8> {
    hex::decode(hex).unwrap()
}

pub fn public(seed: u8) -> Vec<u8> {
    key(seed).public_key().as_bytes().to_vec()
}

/// The spec's `T`.
pub fn t(tag: u8, value: &[u8]) -> Vec<u8> {
    let length = match value.len() {
        short @ ..128 => vec![short as u8],
        long @ ..256 => vec![0x81, long as u8],
        long => vec![0x82, (long >> 8) as u8, long as u8],
    };
    [&[tag], &length[..], value].concat()
}

pub fn seq(parts: &[&[u8]]) -> Vec<u8> {
    t(0x30, &parts.concat())
}

/// One attribute of a name: `id` 3 is the common name, and `tag` 0x0c is UTF-8.
pub fn attribute(id: u8, tag: u8, text: &[u8]) -> Vec<u8> {
    seq(&[&[6, 3, 0x55, 4, id], &t(tag, text)])
}

pub fn name(text: &str) -> Vec<u8> {
    seq(&[&t(0x31, &attribute(3, 0x0c, text.as_bytes()))])
}

pub fn extension(id: u8, flag: &str, value: &[u8]) -> Vec<u8> {
    seq(&[&[6, 3, 0x55, 0x1d, id], &bytes(flag), &t(0x04, value)])
}

pub fn plain(id: u8, value: &[u8]) -> Vec<u8> {
    extension(id, "", value)
}

pub fn critical(id: u8, value: &[u8]) -> Vec<u8> {
    extension(id, "0101ff", value)
}

pub fn purposes(ids: &[u8]) -> Vec<u8> {
    let list: Vec<_> = ids.iter().flat_map(|&id| [6, 8, 0x2b, 6, 1, 5, 5, 7, 3, id]).collect();
    plain(0x25, &t(0x30, &list))
}

pub fn alt_names(names: &[(u8, &str)]) -> Vec<u8> {
    let list: Vec<_> = names.iter().flat_map(|(tag, name)| t(*tag, name.as_bytes())).collect();
    plain(0x11, &t(0x30, &list))
}

pub fn subject_id(key: &[u8]) -> Vec<u8> {
    plain(0x0e, &t(0x04, &key_id(key)))
}

pub fn authority_id(key: &[u8]) -> Vec<u8> {
    plain(0x23, &seq(&[&t(0x80, &key_id(key))]))
}

pub fn key_id(key: &[u8]) -> Vec<u8> {
    Digest::of(&key_info(key)).as_bytes().to_vec()
}

fn key_info(key: &[u8]) -> Vec<u8> {
    seq(&[&bytes(ED25519), &t(0x03, &[&[0], key].concat())])
}

/// Every point of small order, a point spelt with an unreduced `y`, and bytes that are no point.
pub fn weak_keys() -> Vec<[u8; 32]> {
    let small = curve25519_dalek::constants::EIGHT_TORSION.map(|point| point.compress().0);
    let (mut unreduced, mut no_point) = ([0xff; 32], [0; 32]);
    (unreduced[0], unreduced[31], no_point[0]) = (0xf0, 0x7f, 2);
    [&small[..], &[unreduced, no_point]].concat()
}
