//! What the statements held add up to, for the current version and for those that were agreed.

use super::Agreement;
use super::votes::{ApprovalVote, WithdrawalVote};
use crate::consent::{RecordFile, Terms};
use crate::document::Json;
use crate::error::Result;
use crate::identity::RootId;
use crate::status::AgreementState;

impl Agreement {
    /// Of the current version.
    pub fn state(&self) -> AgreementState {
        self.state_of(self.version())
    }

    /// It depends on what is held, and not on the order in which that came.
    pub(super) fn state_of(&self, version: u64) -> AgreementState {
        match (self.record(version).is_ok(), self.has_withdrawal(version)) {
            (false, false) => AgreementState::Open,
            (true, false) => AgreementState::Agreed,
            (true, true) if !self.is_void(version) => AgreementState::Contested,
            (_, true) => AgreementState::Withdrawn,
        }
    }

    /// Whether the current version has a record.
    pub fn is_complete(&self) -> bool {
        self.record(self.version()).is_ok()
    }

    /// Whether anyone, or their host, has withdrawn from the current version.
    pub fn is_stopped(&self) -> bool {
        self.has_withdrawal(self.version())
    }

    fn has_withdrawal(&self, version: u64) -> bool {
        self.votes.withdrawn(version).next().is_some()
    }

    /// The version that stands. Each record replaces the one before.
    pub fn agreed_version(&self) -> Option<u64> {
        self.draft.records.last().map(|(version, _)| *version).filter(|it| !self.is_void(*it))
    }

    /// A record with all that is known here about whether it stands.
    pub fn export(&self, version: u64) -> Result<RecordFile> {
        let mut file = RecordFile::read(self.record(version)?)?;
        file.withdrawals.extend(self.votes.against(version).map(|it| it.statement.clone()));
        if let Some((_, next)) = self.draft.records.iter().find(|(later, _)| *later > version) {
            file.withdrawals.extend(RecordFile::read(next)?.approvals);
        }
        Ok(file)
    }

    /// The versions that everyone approved.
    pub fn recorded(&self) -> impl Iterator<Item = u64> {
        self.draft.records.iter().map(|(version, _)| *version)
    }

    /// Each record, with `root`'s approval in it and then what of theirs takes that back.
    pub fn signed_for(&self, root: RootId) -> impl Iterator<Item = (RecordFile, Vec<String>)> {
        self.draft.records.iter().filter_map(move |(version, record)| {
            let file = RecordFile::read(record).ok()?;
            let approval = file.approvals.get(file.terms.roots.binary_search(&root).ok()?)?;
            let against = self.votes.against(*version).filter(|it| it.root == root);
            let statements = [approval].into_iter().chain(against.map(|it| &it.statement));
            let statements = statements.cloned().collect();
            Some((file, statements))
        })
    }

    pub fn demands_a_person(&self) -> bool {
        self.draft.terms.demands_a_person()
    }

    /// The statements that take back or replace an approval of any version.
    pub fn withdrawals(&self) -> Result<Vec<String>> {
        let mut all: Vec<_> =
            self.votes.withdrawals.iter().map(|it| it.statement.clone()).collect();
        for (_, record) in self.draft.records.iter().skip(1) {
            all.extend(RecordFile::read(record)?.approvals);
        }
        Ok(all)
    }

    /// Whether someone has withdrawn at least as strongly as they approved.
    pub(super) fn is_void(&self, version: u64) -> bool {
        let voids = |it: &WithdrawalVote| {
            it.is_by_person() || self.is_firm(it.root, version) == Some(false)
        };
        self.votes.against(version).any(voids)
    }

    /// Whether others may be completing an amendment that this host's withdrawal would void, which
    /// would leave neither it nor the version that it replaces.
    pub fn is_pledged(&self, own: RootId) -> bool {
        let is_firm = |root| self.is_firm(root, self.version());
        self.is_general()
            && !self.is_complete()
            && self.agreed_version().is_some()
            && is_firm(own) == Some(false)
            && self.votes.withdrawn(self.version()).all(|root| is_firm(root) == Some(true))
    }

    /// Whether this person's approval is firm, if one is held.
    pub(super) fn is_firm(&self, root: RootId, version: u64) -> Option<bool> {
        if version == self.version() {
            return self.votes.approval(root).map(ApprovalVote::is_firm);
        }
        self.approvals(version).iter().find(|it| it.root == root).map(ApprovalVote::is_firm)
    }

    /// Those held of the current version, or those in an earlier one's record, less their leaves.
    pub(super) fn approvals(&self, version: u64) -> Vec<ApprovalVote> {
        if version == self.version() {
            return self.votes.approvals.clone();
        }
        let recorded = self.record(version).and_then(RecordFile::read).map(|it| it.approvals);
        let vote = |(&root, statement)| ApprovalVote { root, leaf: None, statement };
        self.draft.terms.roots.iter().zip(recorded.unwrap_or_default()).map(vote).collect()
    }

    /// The terms and content of the current version, or of one with a record.
    pub(super) fn matter(&self, version: u64) -> Result<(Terms, Json)> {
        if version == self.version() {
            return Ok((self.draft.terms.clone(), self.content().clone()));
        }
        RecordFile::read(self.record(version)?).map(|file| (file.terms, file.content))
    }
}
