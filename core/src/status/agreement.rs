//! The status of an agreement.

use crate::identity::RootId;
use crate::text::Untrusted;
use crate::wire::codec;

/// Where an agreement's current version stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgreementStatus {
    /// The agreement's id. Pass it to this agent's calls, and give it to anyone who verifies the
    /// record.
    pub context: String,
    /// What sort of thing the content is.
    pub kind: Untrusted,
    /// Counted from 1.
    pub version: u64,
    /// What has become of this version.
    pub state: AgreementState,
    /// Who must approve, in order.
    pub roots: Vec<RootId>,
    /// Who has approved, in order.
    pub approved: Vec<RootId>,
    /// Who has declined or withdrawn, in order.
    pub withdrawn: Vec<RootId>,
    /// The contact that it came from, or none if it was proposed here.
    pub from: Option<RootId>,
    /// The parties that may not know how it stands here: their agent refused it, there was no room
    /// to send it, or the bond ended first. Do not wait for their approval.
    pub unreached: Vec<RootId>,
}

codec!(AgreementStatus { context, kind, version, state, roots, approved, withdrawn, from } added {
    unreached
});

/// What has become of a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgreementState {
    /// It waits for approvals.
    Open,
    /// Everyone approved, and no withdrawal is known.
    Agreed,
    /// Someone declined or withdrew, so this version is not in force.
    Withdrawn,
    /// Everyone approved, and then someone's host withdrew. The agreement stands until that person
    /// signs a withdrawal too, but agents stop acting on it.
    Contested,
}

codec!(enum AgreementState { 0 => Open, 1 => Agreed, 2 => Withdrawn, 3 => Contested });
