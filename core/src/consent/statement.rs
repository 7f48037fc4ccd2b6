//! Opening the statements that people sign and anyone may forward.

use super::confirmed::About;
use super::{RecentChains, Subject, Terms, host};
use crate::approver::{ApproverCertificate, Certified};
use crate::crypto::Digest;
use crate::document::jws::Unverified;
use crate::document::{Json, word_field};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, Pin, RootId};
use crate::text::UntrustedText;
use crate::time::Timestamp;
use crate::wire::codec;

pub(super) const FIRM_APPROVAL: &str = "handfast-root-approval-2+jws";
/// What roots signed before there were firm approvals. Any leaf's withdrawal voids it.
const ROOT_APPROVAL: &str = "handfast-root-approval+jws";
pub(super) const HOST_APPROVAL: &str = "handfast-host-approval+jws";
pub(super) const ROOT_WITHDRAWAL: &str = "handfast-root-withdrawal+jws";
pub(super) const HOST_WITHDRAWAL: &str = "handfast-withdrawal+jws";
pub(super) const APPROVER_APPROVAL: &str = "handfast-approver-approval+jws";
pub(super) const APPROVER_WITHDRAWAL: &str = "handfast-approver-withdrawal+jws";
const APPROVALS: [&str; 4] = [FIRM_APPROVAL, ROOT_APPROVAL, HOST_APPROVAL, APPROVER_APPROVAL];
const WITHDRAWALS: [&str; 3] = [ROOT_WITHDRAWAL, HOST_WITHDRAWAL, APPROVER_WITHDRAWAL];
const FIRM: [&str; 2] = [FIRM_APPROVAL, APPROVER_APPROVAL];
const BY_APPROVERS: [&str; 2] = [APPROVER_APPROVAL, APPROVER_WITHDRAWAL];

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
    /// The chain of the host that signed, or none if the person did.
    pub chain: Option<Chain>,
    /// The certificate of the approver that signed, if one did.
    pub certificate: Option<ApproverCertificate>,
    /// Whether only the person can take it back. A host's withdrawal then just contests it.
    pub firm: bool,
    /// The agreed version that this one would replace.
    pub amends: Option<u64>,
}

/// One person's withdrawal, signed by their root, an approver or a host. A host's counts even if its leaf
/// certificate has expired or been replaced.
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
    /// The chain of the host that signed, which may be a former one, or none if the person did.
    pub chain: Option<Chain>,
    /// The certificate of the approver that signed, if one did.
    pub certificate: Option<ApproverCertificate>,
    /// The consent id of what the person withdrew from. A host's withdrawal has none.
    pub consent: Option<Digest>,
}

/// Whose key signed an approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignedBy {
    /// The person's own root key signed it, so it does not depend on any host.
    Root,
    /// The person's host signed it, so it is only the host's word that they approved. This is
    /// called host-asserted.
    Host,
    /// A key that the root certified for answering questions signed it, such as a passkey.
    Approver,
}

codec!(enum SignedBy { 0 => Root, 1 => Host, 2 => Approver });
word_field!(SignedBy { Root => "root", Host => "host", Approver => "approver" });

impl Statement {
    /// Checks the signature of an approval or a withdrawal.
    pub fn open(statement: &str) -> Result<Self> {
        Self::open_with(statement, &mut RecentChains::default())
    }

    /// Whose it is.
    pub(crate) fn root(&self) -> RootId {
        match self {
            Self::Approval { approval } => approval.root,
            Self::Withdrawal { withdrawal } => withdrawal.root,
        }
    }

    /// Its context and version.
    pub(crate) fn about(&self) -> (&str, u64) {
        match self {
            Self::Approval { approval: Approval { subject, .. } } => {
                (subject.context.as_str(), subject.version)
            }
            Self::Withdrawal { withdrawal } => (withdrawal.context.as_str(), withdrawal.version),
        }
    }

    /// If an approver signed it: its certificate, and what a confirmation of it would be about.
    pub(crate) fn by_approver(&self) -> Option<(&ApproverCertificate, About)> {
        Some(match self {
            Self::Approval { approval: Approval { certificate, subject, .. } } => {
                (certificate.as_ref()?, About::Approval { consent: subject.id().ok()? })
            }
            Self::Withdrawal { withdrawal: Withdrawal { certificate, consent, .. } } => {
                (certificate.as_ref()?, About::Withdrawal { consent: (*consent)? })
            }
        })
    }

    pub(crate) fn open_with(statement: &str, recent: &mut RecentChains) -> Result<Self> {
        let jws = Unverified::parse(statement, &[&APPROVALS[..], &WITHDRAWALS].concat())?;
        Ok(match jws.typ {
            typ if WITHDRAWALS.contains(&typ) => {
                Self::Withdrawal { withdrawal: Withdrawal::verify(jws, recent)? }
            }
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
        Self::verify(Unverified::parse(statement, &APPROVALS)?, recent)
    }

    /// Whose key signed it.
    pub fn signed_by(&self) -> SignedBy {
        match (&self.chain, &self.certificate) {
            (Some(_), _) => SignedBy::Host,
            (_, Some(_)) => SignedBy::Approver,
            _ => SignedBy::Root,
        }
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
        self.check_terms(subject, roots)?;
        self.chain.iter().try_for_each(|chain| host::check_current(now, chain, known))
    }

    /// The checks that do not depend on the time.
    pub(crate) fn check_terms(&self, subject: &Subject, roots: &[RootId]) -> Result<()> {
        self.subject.check(subject)?;
        ensure(roots.contains(&self.root), ErrorCode::NOT_A_PARTY)?;
        let takes_a_host = !subject.root_required && subject.least.is_none();
        ensure(self.chain.is_none() || takes_a_host, ErrorCode::HOST_ASSERTED)
    }

    fn verify(mut jws: Unverified<'_>, recent: &mut RecentChains) -> Result<Self> {
        let subject = Subject::take(&mut jws.claims)?;
        let firm = FIRM.contains(&jws.typ);
        let amends = if firm { jws.claims.optional("amends")? } else { None };
        check_amends(amends, subject.version)?;
        let Signer { root, at, chain, certificate } = verify_signer(jws, recent)?;
        ensure(certificate.is_none() || !subject.root_required, ErrorCode::ROOT_REQUIRED)?;
        Ok(Self { root, subject, at, chain, certificate, firm, amends })
    }

    /// Whether it takes back its signer's approval of an earlier version of the same agreement.
    pub(crate) fn takes_back(&self, earlier: u64) -> bool {
        self.firm && earlier < self.subject.version && self.amends < Some(earlier)
    }
}

impl Withdrawal {
    /// Checks the signature of a withdrawal.
    pub fn open(statement: &str) -> Result<Self> {
        Self::verify(Unverified::parse(statement, &WITHDRAWALS)?, &mut RecentChains::default())
    }

    fn verify(mut jws: Unverified<'_>, recent: &mut RecentChains) -> Result<Self> {
        let (context, version) = (jws.claims.get("context")?, jws.claims.get("version")?);
        let consent =
            (jws.typ != HOST_WITHDRAWAL).then(|| jws.claims.get("consent")).transpose()?;
        let Signer { root, at, chain, certificate } = verify_signer(jws, recent)?;
        Ok(Self { root, context, version, at, chain, certificate, consent })
    }
}

/// A statement that an agent verified when it came, and has kept since.
pub(crate) struct Kept<'a>(pub &'a str);

impl Kept<'_> {
    pub fn is_firm_approval(&self) -> bool {
        Unverified::parse(self.0, &FIRM).is_ok()
    }

    pub fn is_by_approver(&self) -> bool {
        Unverified::parse(self.0, &BY_APPROVERS).is_ok()
    }

    /// As [`Statement::by_approver`], if an approver signed it.
    pub fn by_approver(&self) -> Option<(ApproverCertificate, About)> {
        let statement = self.is_by_approver().then(|| Statement::open(self.0).ok())??;
        statement.by_approver().map(|(certificate, about)| (certificate.clone(), about))
    }

    /// Whether the root or an approver signed it.
    pub fn is_by_person(&self) -> bool {
        Unverified::parse(self.0, &[HOST_APPROVAL, HOST_WITHDRAWAL]).is_err()
    }

    pub fn approved_at(&self) -> Result<Timestamp> {
        Unverified::parse(self.0, &APPROVALS)?.claims.get("at")
    }
}

pub(super) fn check_amends(amends: Option<u64>, version: u64) -> Result<()> {
    if amends < Some(version) {
        return Ok(());
    }
    Err(ErrorCode::MALFORMED.because("`amends` must be below the version"))
}

struct Signer {
    root: RootId,
    at: Timestamp,
    chain: Option<Chain>,
    certificate: Option<ApproverCertificate>,
}

/// Takes the last claims and checks the signature.
fn verify_signer(mut jws: Unverified<'_>, recent: &mut RecentChains) -> Result<Signer> {
    if matches!(jws.typ, HOST_APPROVAL | HOST_WITHDRAWAL) {
        let (chain, at) = host::verify(jws, recent)?;
        return Ok(Signer { root: chain.root(), at, chain: Some(chain), certificate: None });
    }
    let (root, at): (RootId, _) = (jws.claims.get("iss")?, jws.claims.get("at")?);
    // These two bind the signature to one gate item, and only that gate knows their values.
    jws.claims.get::<[u8; 32]>("leaf")?;
    jws.claims.get::<[u8; 16]>("nonce")?;
    let signer = Signer { root, at, chain: None, certificate: None };
    if !BY_APPROVERS.contains(&jws.typ) {
        return jws.verify(&root.public_key()).map(|()| signer);
    }
    let certificate = Certified::open(&jws.claims.get::<String>("approver")?)?.certificate;
    let (signed, signature) = jws.finish(certificate.key.is_passkey())?;
    certificate.key.verify(signed, &signature)?;
    ensure(certificate.root == root, ErrorCode::WRONG_ROOT)?;
    Ok(Signer { certificate: Some(certificate), ..signer })
}
