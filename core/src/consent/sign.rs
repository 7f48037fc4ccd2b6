//! Making statements. Each call takes the content itself, so that nobody signs a bare hash.

use super::statement::{HOST_APPROVAL, ROOT_APPROVAL, WITHDRAWAL};
use super::terms::check_context;
use super::{Terms, host};
use crate::crypto::{PublicKey, Signature, SigningKey};
use crate::document::jws::Unsigned;
use crate::document::{Json, Object};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, RootId};
use crate::time::Timestamp;

/// A root-signed approval that lacks its signature. The same arguments give the same bytes, so a
/// host and a wallet each build it for themselves.
pub struct ApprovalDraft {
    root: RootId,
    unsigned: Unsigned,
}

impl ApprovalDraft {
    /// `root`'s approval, asked for by the host with the key `leaf` in its gate item `nonce`.
    pub fn new(
        now: Timestamp,
        root: RootId,
        terms: &Terms,
        content: &Json,
        leaf: PublicKey,
        nonce: [u8; 16],
    ) -> Result<Self> {
        let claims = approval_claims(root, terms, content)?
            .with("iss", &root)
            .with("at", &now)
            .with("leaf", &leaf)
            .with("nonce", &nonce);
        Ok(Self { root, unsigned: Unsigned::new(ROOT_APPROVAL, &claims)? })
    }

    /// The bytes for the root to sign.
    pub fn to_sign(&self) -> &[u8] {
        self.unsigned.to_sign()
    }

    /// The statement, or `bad_signature` if this is not the root's signature of it.
    pub fn attach(&self, signature: &Signature) -> Result<String> {
        self.root.public_key().verify(self.to_sign(), signature)?;
        Ok(self.unsigned.attach(signature))
    }
}

/// A host-asserted approval, signed with the `key` of `chain`'s leaf. It verifies for as long as
/// that leaf is current.
pub fn sign_approval(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    terms: &Terms,
    content: &Json,
) -> Result<String> {
    let claims = approval_claims(chain.root(), terms, content)?;
    ensure(!terms.root_required, ErrorCode::HOST_ASSERTED)?;
    chain.check_time(now)?;
    host::sign(now, chain, key, HOST_APPROVAL, claims)
}

/// Withdraws for good this person's approval of one version in one context. A leaf that has
/// expired can still do this.
pub fn sign_withdrawal(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    context: &str,
    version: u64,
) -> Result<String> {
    check_context(context)?;
    let claims = Object::new().with("context", &context).with("version", &version);
    host::sign(now, chain, key, WITHDRAWAL, claims)
}

fn approval_claims(root: RootId, terms: &Terms, content: &Json) -> Result<Object> {
    let subject = terms.subject(content)?;
    ensure(terms.roots.contains(&root), ErrorCode::NOT_A_PARTY).map(|()| subject.members())
}
