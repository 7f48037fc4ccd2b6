//! Making statements. Each call takes the content itself, so that nobody signs a bare hash.

use super::statement::{
    APPROVER_APPROVAL, APPROVER_WITHDRAWAL, FIRM_APPROVAL, HOST_APPROVAL, HOST_WITHDRAWAL,
    ROOT_WITHDRAWAL, check_amends,
};
use super::terms::check_context;
use super::{Subject, Terms, host};
use crate::approver::Certified;
use crate::crypto::{PublicKey, Signature, SigningKey};
use crate::document::jws::Unsigned;
use crate::document::{Json, Object};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, RootId};
use crate::time::Timestamp;
use crate::wire::codec;

/// What a root says about some terms and a content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    Approve,
    /// Approves, in place of this agreed version.
    Amend(u64),
    Withdraw,
}

codec!(enum Stance { 0 => Approve, 1 => Amend(version), 2 => Withdraw });

impl Stance {
    pub fn approving(amends: Option<u64>) -> Self {
        amends.map_or(Self::Approve, Self::Amend)
    }

    pub fn amends(self) -> Option<u64> {
        if let Self::Amend(version) = self { Some(version) } else { None }
    }
}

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
        Self::of(Stance::Approve, now, (root, None), terms, content, leaf, nonce)
    }

    /// For the root itself to sign, or this approver of it.
    pub(crate) fn of(
        stance: Stance,
        now: Timestamp,
        (root, approver): (RootId, Option<&Certified>),
        terms: &Terms,
        content: &Json,
        leaf: PublicKey,
        nonce: [u8; 16],
    ) -> Result<Self> {
        let subject = subject_for(root, terms, content)?;
        check_amends(stance.amends(), terms.version)?;
        let ([by_root, by_approver], claims) = if stance == Stance::Withdraw {
            let claims = withdrawal_claims(&terms.context, terms.version);
            ([ROOT_WITHDRAWAL, APPROVER_WITHDRAWAL], claims.with("consent", &subject.id()?))
        } else {
            let claims = subject.members().optional("amends", stance.amends().as_ref());
            ([FIRM_APPROVAL, APPROVER_APPROVAL], claims)
        };
        let claims =
            claims.with("iss", &root).with("at", &now).with("leaf", &leaf).with("nonce", &nonce);
        let claims = claims.optional("approver", approver.map(|it| &it.text));
        let unsigned = match approver.map(|it| it.certificate.key.is_passkey()) {
            None => Unsigned::new(by_root, &claims),
            Some(false) => Unsigned::new(by_approver, &claims),
            Some(true) => Unsigned::for_passkey(by_approver, &claims),
        };
        Ok(Self { root, unsigned: unsigned? })
    }

    /// The statement, with a signature that the gate has checked.
    pub(crate) fn attach_checked(&self, signature: &[u8]) -> String {
        self.unsigned.attach(signature)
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
    sign_dated_approval(now, now, chain, key, terms, content)
}

/// The same, for an approval that the person gave at the time `at`.
pub(crate) fn sign_dated_approval(
    now: Timestamp,
    at: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    terms: &Terms,
    content: &Json,
) -> Result<String> {
    let claims = subject_for(chain.root(), terms, content)?.members();
    ensure(!terms.demands_a_person(), ErrorCode::HOST_ASSERTED)?;
    chain.check_time(now)?;
    host::sign(at, chain, key, HOST_APPROVAL, claims)
}

/// A host's withdrawal from one version in one context, for good. It contests a firm approval, and
/// voids any other. A leaf that has expired can still do this.
pub fn sign_withdrawal(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    context: &str,
    version: u64,
) -> Result<String> {
    check_context(context)?;
    host::sign(now, chain, key, HOST_WITHDRAWAL, withdrawal_claims(context, version))
}

fn withdrawal_claims(context: &str, version: u64) -> Object {
    Object::new().with("context", &context).with("version", &version)
}

fn subject_for(root: RootId, terms: &Terms, content: &Json) -> Result<Subject> {
    let subject = terms.subject(content)?;
    ensure(terms.roots.contains(&root), ErrorCode::NOT_A_PARTY).map(|()| subject)
}
