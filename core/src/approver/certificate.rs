//! What a root signs about its approvers: a certificate for each, and the list of those that remain.

use super::{ApproverKey, MAX_APPROVERS};
use crate::crypto::Digest;
use crate::document::jws::Unverified;
use crate::error::{Result, within};
use crate::identity::RootId;
use crate::wire::{Codec, Reader};

pub(super) const CERTIFICATE: &str = "handfast-approver+jws";
pub(super) const LIST: &str = "handfast-approvers+jws";

/// A root's word that a key may answer for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApproverCertificate {
    /// Names the approver.
    pub id: Digest,
    /// The person.
    pub root: RootId,
    /// Its place among that person's certificates and lists. It is normally when it was asked for,
    /// in milliseconds since 1970.
    pub number: u64,
    /// The throwaway identity of the agent on its device, to which questions go.
    pub device: RootId,
    /// The key.
    pub key: ApproverKey,
}

/// A certificate whose signature is good, with its text.
#[derive(Clone)]
pub(crate) struct Certified {
    pub text: String,
    pub certificate: ApproverCertificate,
}

/// A list whose signature is good.
#[derive(Clone)]
pub(crate) struct ApproverList {
    pub text: String,
    pub root: RootId,
    pub number: u64,
    keep: Vec<Digest>,
}

impl Certified {
    pub fn open(text: &str) -> Result<Self> {
        let mut jws = Unverified::parse(text, &[CERTIFICATE])?;
        let (key, device) = (ApproverKey::take(&mut jws.claims)?, jws.claims.get("device")?);
        let (id, (root, number)) = (Digest::of(text.as_bytes()), verify(jws)?);
        Ok(Self {
            text: text.into(),
            certificate: ApproverCertificate { id, root, number, device, key },
        })
    }
}

impl ApproverList {
    pub fn open(text: &str) -> Result<Self> {
        let mut jws = Unverified::parse(text, &[LIST])?;
        let keep: Vec<_> = jws.claims.get("keep")?;
        within(keep.len(), MAX_APPROVERS)?;
        verify(jws).map(|(root, number)| Self { text: text.into(), root, number, keep })
    }

    /// Whether it surely retires all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.number >= other.number && self.keep.iter().all(|id| other.keep.contains(id))
    }

    pub fn retires(&self, approver: &ApproverCertificate) -> bool {
        approver.root == self.root
            && approver.number <= self.number
            && !self.keep.contains(&approver.id)
    }
}

/// The root and the number of a certificate or a list.
pub(super) fn open_either(text: &str) -> Result<(RootId, u64)> {
    if Unverified::parse(text, &[CERTIFICATE, LIST])?.typ == LIST {
        return ApproverList::open(text).map(|list| (list.root, list.number));
    }
    Certified::open(text).map(|it| (it.certificate.root, it.certificate.number))
}

fn verify(mut jws: Unverified<'_>) -> Result<(RootId, u64)> {
    let (root, number): (RootId, _) = (jws.claims.get("iss")?, jws.claims.get("number")?);
    jws.verify(&root.public_key()).map(|()| (root, number))
}

/// Each is stored and sent as its text, and checked whenever it is read.
macro_rules! text_codec {
    ($($name:ty),*) => {$(
        impl Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                self.text.put(out);
            }

            fn get(reader: &mut Reader<'_>) -> Result<Self> {
                Self::open(&reader.get::<String>()?)
            }
        }
    )*};
}
text_codec!(Certified, ApproverList);
