//! Compares what two people's logs say about the consents between them.

use super::{AuditAct, AuditSummary, ConsentRef};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::RootId;
use crate::sorted::SortedMap;

const MAX_SHARED: usize = 1 << 20;

/// An agreement as one log has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoggedConsent {
    /// Which.
    pub consent: ConsentRef,
    /// Whether the log has a later withdrawal from it.
    pub withdrawn: bool,
}

/// What two logs say of one context and version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reconciled {
    /// The hash of the context.
    pub context: Digest,
    /// The version.
    pub version: u64,
    /// How the logs compare.
    pub verdict: ReconcileVerdict,
}

/// How two logs compare on one consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReconcileVerdict {
    /// Both have the same agreement, and no withdrawal.
    Agreed,
    /// Both have the same agreement, and a withdrawal.
    Withdrawn,
    /// Both have the same agreement, and only one has a withdrawal.
    WithdrawnInOne,
    /// They have agreements on different terms or content.
    Conflict,
    /// Only the first log has an agreement.
    OnlyFirst,
    /// Only the second log has an agreement.
    OnlySecond,
}

/// Compares what is signed in two logs, each verified with `shared_with` set to the other's owner.
pub fn reconcile_audits(first: &AuditSummary, second: &AuditSummary) -> Result<Vec<Reconciled>> {
    if first.shared_with != Some(second.root) || second.shared_with != Some(first.root) {
        let reason = "verify each log with `shared_with` set to the other's owner";
        return Err(ErrorCode::INVALID_ARGUMENT.because(reason));
    }
    if [first, second].iter().any(|log| log.signed_entries == 0 && log.head.count > 0) {
        return Err(ErrorCode::AUDIT_UNSIGNED.because("one of the two logs has no signed entry"));
    }
    let mut sides = SortedMap::new();
    for logged in &first.consents {
        sides.insert(logged.key(), (Some(logged), None));
    }
    for logged in &second.consents {
        sides.entry(logged.key()).or_default().1 = Some(logged);
    }
    let compared = sides.into_iter().map(|((context, version), (first, second))| Reconciled {
        context,
        version,
        verdict: verdict(first, second),
    });
    Ok(compared.collect())
}

fn verdict(first: Option<&LoggedConsent>, second: Option<&LoggedConsent>) -> ReconcileVerdict {
    match (first, second) {
        (_, None) => ReconcileVerdict::OnlyFirst,
        (None, _) => ReconcileVerdict::OnlySecond,
        (Some(one), Some(other)) if one.consent != other.consent => ReconcileVerdict::Conflict,
        (Some(one), Some(other)) => match (one.withdrawn, other.withdrawn) {
            (false, false) => ReconcileVerdict::Agreed,
            (true, true) => ReconcileVerdict::Withdrawn,
            _ => ReconcileVerdict::WithdrawnInOne,
        },
    }
}

impl LoggedConsent {
    fn key(&self) -> (Digest, u64) {
        (self.consent.context, self.consent.version)
    }
}

/// The agreements with one person, gathered as a log goes by.
pub(super) struct Shared {
    pub peer: Option<RootId>,
    consents: SortedMap<(Digest, u64), LoggedConsent>,
}

impl Shared {
    pub fn new(peer: Option<RootId>) -> Self {
        Self { peer, consents: SortedMap::new() }
    }

    pub fn note(&mut self, act: &AuditAct) -> Result<()> {
        let Some(peer) = self.peer else { return Ok(()) };
        match act {
            AuditAct::Agreement { consent, roots } if roots.contains(&peer) => {
                let logged = LoggedConsent { consent: *consent, withdrawn: false };
                let kept = self.consents.entry(logged.key()).or_insert(logged);
                ensure(kept.consent == *consent, ErrorCode::AUDIT_CONTRADICTS)?;
            }
            AuditAct::Withdrawal { context, version, .. } => {
                if let Some(kept) = self.consents.get_mut(&(*context, *version)) {
                    kept.withdrawn = true;
                }
            }
            _ => {}
        }
        within(self.consents.len(), MAX_SHARED)
    }

    pub fn take(&mut self) -> Vec<LoggedConsent> {
        std::mem::take(&mut self.consents).into_values().collect()
    }
}
