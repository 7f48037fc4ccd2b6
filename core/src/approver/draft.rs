//! A certificate or a list that lacks its signature. A host and a wallet each build the same bytes.

use super::certificate::{CERTIFICATE, LIST, open_either};
use super::{ApproverKey, Certified};
use crate::crypto::Signature;
use crate::document::jws::Unsigned;
use crate::document::{Fields, Object};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::RootId;
use crate::time::Timestamp;
use crate::wire::codec;

pub(crate) const MAX_APPROVERS: usize = 16;

#[derive(Clone)]
pub(crate) struct ApproverDraft {
    pub root: RootId,
    pub issued_at: Timestamp,
    /// A document of the root's whose number this one must be above.
    pub follows: Option<String>,
    pub decree: Decree,
}

codec!(ApproverDraft { root, issued_at, follows, decree });

#[derive(Clone)]
pub(crate) enum Decree {
    Certify { key: ApproverKey, device: RootId },
    KeepOnly(Vec<Certified>),
}

codec!(enum Decree { 0 => Certify { key, device }, 1 => KeepOnly(kept) });

impl ApproverDraft {
    pub fn take(root: RootId, is_list: bool, fields: &mut Fields) -> Result<Self> {
        let (issued_at, follows) = (fields.get("issued_at")?, fields.optional("follows")?);
        let decree = if is_list {
            let texts: Vec<String> = fields.get("keep")?;
            within(texts.len(), MAX_APPROVERS)?;
            Decree::KeepOnly(texts.iter().map(|it| Certified::open(it)).collect::<Result<_>>()?)
        } else {
            Decree::Certify { key: fields.get("approver")?, device: fields.get("device")? }
        };
        Ok(Self { root, issued_at, follows, decree })
    }

    pub fn members(&self, request: Object) -> Object {
        let request =
            request.with("issued_at", &self.issued_at).optional("follows", self.follows.as_ref());
        match &self.decree {
            Decree::Certify { key, device } => {
                request.with("type", &"approver").with("approver", key).with("device", device)
            }
            Decree::KeepOnly(kept) => {
                let texts: Vec<_> = kept.iter().map(|it| it.text.clone()).collect();
                request.with("type", &"approvers").with("keep", &texts)
            }
        }
    }

    pub fn to_sign(&self) -> Result<Vec<u8>> {
        Ok(self.unsigned()?.to_sign().to_vec())
    }

    /// The document with this signature, which is not checked.
    pub fn attach(&self, signature: &Signature) -> Result<String> {
        Ok(self.unsigned()?.attach(signature))
    }

    fn unsigned(&self) -> Result<Unsigned> {
        let mut number = self.issued_at.as_millis();
        if let Some((root, earlier)) = self.follows.as_deref().map(open_either).transpose()? {
            ensure(root == self.root, ErrorCode::WRONG_ROOT)?;
            number = number.max(earlier + 1);
        }
        let (typ, claims) = match &self.decree {
            Decree::Certify { key, device } => (CERTIFICATE, key.members().with("device", device)),
            Decree::KeepOnly(kept) => {
                let mut ids = Vec::new();
                for Certified { certificate, .. } in kept {
                    ensure(certificate.root == self.root, ErrorCode::WRONG_ROOT)?;
                    ids.push(certificate.id);
                }
                (LIST, Object::new().with("keep", &ids))
            }
        };
        Unsigned::new(typ, &claims.with("iss", &self.root).with("number", &number))
    }
}
