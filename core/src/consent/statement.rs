//! Opening the statements that people sign and anyone may forward.

use super::{RecentChains, Subject, Terms, host};
use crate::document::jws::Unverified;
use crate::document::{Json, word_field};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, Pin, RootId};
use crate::text::UntrustedText;
use crate::time::Timestamp;
use crate::wire::codec;

pub(super) const ROOT_APPROVAL: &str = "handfast-root-approval+jws";
pub(super) const HOST_APPROVAL: &str = "handfast-host-approval+jws";
pub(super) const WITHDRAWAL: &str = "handfast-withdrawal+jws";

/// A statement whose signature is good. Whether it applies to anything is yet to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// Someone approves.
    Approval {
        /// Who, and what.
        approval: Approval,
    },
    /// Someone withdraws.
    Withdrawal {
        /// Who, and what.
        withdrawal: Withdrawal,
    },
}

/// One person's approval. It counts only once [`Approval::check`] passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approval {
    /// Who approves.
    pub root: RootId,
    /// What they approve.
    pub subject: Subject,
    /// The time that the signer wrote in it. Nothing proves that it is true.
    pub at: Timestamp,
    /// The chain of the host that signed, or none if the root did.
    pub chain: Option<Chain>,
}

/// One person's withdrawal. It counts even if the leaf certificate that signed it has expired or
/// been replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawal {
    /// Who withdraws.
    pub root: RootId,
    /// In which context.
    pub context: UntrustedText,
    /// From which version.
    pub version: u64,
    /// The time that the signer wrote in it. Nothing proves that it is true.
    pub at: Timestamp,
    /// The chain of the host that signed, which may be a former one.
    pub chain: Chain,
}

/// Whose key signed an approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignedBy {
    /// The person's own root key signed it, so it does not depend on any host.
    Root,
    /// The person's host signed it, so it is only the host's word that they approved. This is
    /// called host-asserted.
    Host,
}

codec!(enum SignedBy { 0 => Root, 1 => Host });
word_field!(SignedBy { Root => "root", Host => "host" });

impl Statement {
    /// Checks the signature of an approval or a withdrawal.
    pub fn open(statement: &str) -> Result<Self> {
        Self::open_with(statement, &mut RecentChains::default())
    }

    pub(crate) fn open_with(statement: &str, recent: &mut RecentChains) -> Result<Self> {
        let jws = Unverified::parse(statement, &[ROOT_APPROVAL, HOST_APPROVAL, WITHDRAWAL])?;
        Ok(match jws.typ {
            WITHDRAWAL => Self::Withdrawal { withdrawal: Withdrawal::verify(jws, recent)? },
            _ => Self::Approval { approval: Approval::verify(jws, recent)? },
        })
    }
}

impl Approval {
    /// Checks the signature of an approval.
    pub fn open(statement: &str) -> Result<Self> {
        Self::open_with(statement, &mut RecentChains::default())
    }

    pub(crate) fn open_with(statement: &str, recent: &mut RecentChains) -> Result<Self> {
        Self::verify(Unverified::parse(statement, &[ROOT_APPROVAL, HOST_APPROVAL])?, recent)
    }

    /// Whose key signed it.
    pub fn signed_by(&self) -> SignedBy {
        if self.chain.is_some() { SignedBy::Host } else { SignedBy::Root }
    }

    /// Checks that it counts at `now` for these terms and this content, given the `known` chains.
    pub fn check(
        &self,
        now: Timestamp,
        terms: &Terms,
        content: &Json,
        known: &[Chain],
    ) -> Result<()> {
        self.check_subject(now, &terms.subject(content)?, &terms.roots, &host::pins(known))
    }

    /// The same, for a caller that has many approvals and hashes the content once.
    pub(crate) fn check_subject(
        &self,
        now: Timestamp,
        subject: &Subject,
        roots: &[RootId],
        known: &[Pin],
    ) -> Result<()> {
        self.subject.check(subject)?;
        ensure(roots.contains(&self.root), ErrorCode::NOT_A_PARTY)?;
        let Some(chain) = &self.chain else { return Ok(()) };
        ensure(!subject.root_required, ErrorCode::HOST_ASSERTED)?;
        host::check_current(now, chain, known)
    }

    fn verify(mut jws: Unverified<'_>, recent: &mut RecentChains) -> Result<Self> {
        let subject = Subject::take(&mut jws.claims)?;
        if jws.typ == HOST_APPROVAL {
            let (chain, at) = host::verify(jws, recent)?;
            return Ok(Self { root: chain.root(), subject, at, chain: Some(chain) });
        }
        let (root, at): (RootId, _) = (jws.claims.get("iss")?, jws.claims.get("at")?);
        // These two bind the signature to one gate item, and only that gate knows their values.
        jws.claims.get::<[u8; 32]>("leaf")?;
        jws.claims.get::<[u8; 16]>("nonce")?;
        jws.verify(&root.public_key()).map(|()| Self { root, subject, at, chain: None })
    }
}

impl Withdrawal {
    /// Checks the signature of a withdrawal.
    pub fn open(statement: &str) -> Result<Self> {
        Self::verify(Unverified::parse(statement, &[WITHDRAWAL])?, &mut RecentChains::default())
    }

    /// Whether it voids consent under these terms.
    pub fn voids(&self, terms: &Terms) -> bool {
        self.context == terms.context
            && self.version == terms.version
            && terms.roots.contains(&self.root)
    }

    fn verify(mut jws: Unverified<'_>, recent: &mut RecentChains) -> Result<Self> {
        let (context, version) = (jws.claims.get("context")?, jws.claims.get("version")?);
        let (chain, at) = host::verify(jws, recent)?;
        Ok(Self { root: chain.root(), context, version, at, chain })
    }
}
