//! Whether consent that was given still stands.

use super::confirmed::Evidence;
use super::retired::Retirements;
use super::{Approval, Approver, Consent, RecentChains, Statement, Subject, Withdrawal};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::text::trimmed;

/// Whether a consent still holds, given the withdrawals that you know of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Whether nothing voids or replaces it. More may exist that the verifier has not seen.
    pub stands: bool,
    /// Those that void it.
    pub withdrawals: Vec<Withdrawal>,
    /// The later version that everyone approved in its place.
    pub replaced_by: Option<u64>,
    /// The people whose host has said stop. That alone does not undo what a person signed.
    pub contested_by: Vec<RootId>,
}

/// Checks whether a verified consent stands, given what its record carries and any further
/// `withdrawals`, among which approvals of later versions count too. A statement about something
/// else has no effect, and one that does not verify is an error. White space around each is ignored.
pub fn consent_standing(consent: &Consent, withdrawals: &[String]) -> Result<Standing> {
    let subject = consent.terms.subject(&consent.content)?;
    let (id, version) = (subject.id()?, subject.version);
    let approver = |root| consent.approvers.iter().find(|approver| approver.root == root);
    let (mut voiding, mut contesting, mut later) = (Vec::new(), Vec::new(), Vec::new());
    let retirements = Retirements::open(&consent.retirements)?;
    let carried = open_all(&consent.withdrawals, &retirements)?;
    for (statement, is_retired) in carried.into_iter().chain(open_all(withdrawals, &retirements)?) {
        let withdrawal = match statement {
            Statement::Withdrawal { withdrawal } => Some(withdrawal),
            Statement::Approval { approval } if approval.subject.is_later(&subject) => {
                let implied = implied_withdrawal(&approval, version);
                later.push(Approval { firm: approval.firm && !is_retired, ..approval });
                implied
            }
            Statement::Approval { .. } => None,
        };
        let Some(withdrawal) = withdrawal.filter(|it| {
            (&it.context, it.version) == (&subject.context, version)
                && it.consent.is_none_or(|named| named == id)
        }) else {
            continue;
        };
        let is_weak = withdrawal.chain.is_some()
            || is_retired
            || withdrawal.certificate.is_some() && subject.root_required;
        match approver(withdrawal.root) {
            Some(signer) if signer.firm && is_weak => contesting.push(signer.root),
            _ if !consent.terms.roots.contains(&withdrawal.root) => {}
            _ if !voiding.contains(&withdrawal) => voiding.push(withdrawal),
            _ => {}
        }
    }
    let replaced_by = replacement(&consent.approvers, &later, &mut contesting);
    let mut contested_by = consent.terms.roots.clone();
    contested_by.retain(|root| contesting.contains(root));
    let stands = voiding.is_empty() && replaced_by.is_none();
    Ok(Standing { stands, withdrawals: voiding, replaced_by, contested_by })
}

/// Each statement, and whether its key is retired and its root has not confirmed it.
pub(super) fn open_all(
    statements: &[String],
    retirements: &Retirements,
) -> Result<Vec<(Statement, bool)>> {
    let mut recent = RecentChains::default();
    let mut open = |text: &str| {
        let evidence = Evidence::split(trimmed(text));
        let statement = Statement::open_with(evidence.document, &mut recent)?;
        let (approver, confirmer) = match statement.by_approver() {
            Some((approver, about)) => {
                (Some(approver), evidence.check_proof(approver.root, about)?)
            }
            None => {
                ensure(evidence.proof.is_none(), ErrorCode::MALFORMED).map(|()| (None, None))?
            }
        };
        let is_retired = retirements.check(statement.root(), approver, confirmer).is_err();
        Ok::<_, Error>((statement, is_retired))
    };
    statements.iter().zip(1..).map(|(text, at)| open(text).map_err(|it| it.at(at))).collect()
}

impl Subject {
    /// Whether it is a later version of the same agreement.
    pub(crate) fn is_later(&self, agreed: &Self) -> bool {
        let same = Self { version: self.version, content: self.content, ..agreed.clone() };
        *self == same && self.version > agreed.version
    }
}

fn implied_withdrawal(later: &Approval, version: u64) -> Option<Withdrawal> {
    let (root, context, at) = (later.root, later.subject.context.clone(), later.at);
    let certificate = later.certificate.clone();
    let withdrawal =
        Withdrawal { root, context, version, at, chain: None, certificate, consent: None };
    later.takes_back(version).then_some(withdrawal)
}

/// The lowest version that everyone approved at least as strongly. Whoever is the weak link in an
/// otherwise complete one is `contesting`.
fn replacement(
    approvers: &[Approver],
    later: &[Approval],
    contesting: &mut Vec<RootId>,
) -> Option<u64> {
    let first = approvers.first()?.root;
    let subjects = later.iter().filter(|it| it.root == first).map(|it| &it.subject);
    let replaces = |subject: &&Subject| {
        let has = |root, must_be_firm: bool| {
            later
                .iter()
                .any(|it| it.root == root && it.subject == **subject && (it.firm || !must_be_firm))
        };
        if !approvers.iter().all(|it| has(it.root, false)) {
            return false;
        }
        let before = contesting.len();
        contesting.extend(approvers.iter().filter(|it| !has(it.root, it.firm)).map(|it| it.root));
        contesting.len() == before
    };
    subjects.filter(replaces).map(|subject| subject.version).min()
}
