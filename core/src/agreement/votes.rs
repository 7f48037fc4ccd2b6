//! Counting signed statements, this person's and others' alike.

use super::Agreement;
use super::message::Message;
use crate::audit::{AuditAct, ConsentRef};
use crate::bond::Bonds;
use crate::consent::{Approval, Withdrawal, write_record};
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::{Pin, RootId};
use crate::status::AgreementState;
use crate::wire::codec;

#[derive(Clone, Default)]
pub(super) struct Votes {
    /// Of the current version, in the order of the roots.
    pub approvals: Vec<ApprovalVote>,
    pub withdrawals: Vec<WithdrawalVote>,
}

codec!(Votes { approvals, withdrawals });

#[derive(Clone)]
pub(super) struct ApprovalVote {
    pub root: RootId,
    /// The leaf that signed, unless the root did.
    pub leaf: Option<Pin>,
    statement: String,
}

codec!(ApprovalVote { root, leaf, statement });

#[derive(Clone)]
pub(super) struct WithdrawalVote {
    pub root: RootId,
    pub version: u64,
    pub statement: String,
}

codec!(WithdrawalVote { root, version, statement });

impl Votes {
    pub fn withdrawn(&self, version: u64) -> impl Iterator<Item = RootId> {
        self.withdrawals
            .iter()
            .filter(move |withdrawal| withdrawal.version == version)
            .map(|withdrawal| withdrawal.root)
    }
}

impl Agreement {
    /// Checks an approval and, if it is news, counts it and passes it on.
    pub(super) fn count_approval(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        from: RootId,
        approval: &Approval,
        statement: &str,
    ) -> Result<()> {
        let (root, terms) = (approval.root, &self.draft.terms);
        let subject = terms.subject(self.content())?;
        let known = newest_leaf(engine, bonds, root);
        approval.check_subject(engine.now, &subject, &terms.roots, known.as_slice())?;
        ensure(
            self.votes.withdrawn(self.version()).all(|other| other != root),
            ErrorCode::WITHDRAWN,
        )?;
        let consent = ConsentRef::of(&subject)?;

        let leaf = approval.chain.as_ref().map(|chain| chain.pin());
        // Only a root's approval, or a newer leaf's, adds to one that is held.
        let strength = |leaf: &Option<Pin>| {
            leaf.as_ref().map_or(u64::MAX, |leaf| leaf.ranked_at().as_millis())
        };
        let is_held = self
            .votes
            .approvals
            .iter()
            .any(|held| held.root == root && strength(&held.leaf) >= strength(&leaf));
        if is_held || self.state() != AgreementState::Open {
            return Ok(());
        }
        let had_approved = self.has_approved(engine.root());
        let approvals = &mut self.votes.approvals;
        approvals.retain(|held| held.root != root && held.is_current(engine, bonds));
        let approved = ApprovalVote { root, leaf, statement: statement.into() };
        approvals.insert(approvals.partition_point(|held| held.root < root), approved);
        self.save_votes(engine);
        if had_approved && !self.has_approved(engine.root()) {
            // It no longer counts here, and still may for whoever has not seen the newer leaf.
            self.draft.may_be_approved = true;
            self.save_draft(engine);
        }
        engine.log(&AuditAct::Approval { by: root, consent, signed_by: approval.signed_by() });
        Message::Statement { statement: statement.into() }.send(
            engine,
            bonds,
            from,
            &self.neighbours(from),
        );

        let is_complete = self.votes.approvals.len() == self.draft.terms.roots.len();
        let (context, version) = (self.context().to_owned(), self.version());
        if is_complete {
            let statements: Vec<&str> =
                self.votes.approvals.iter().map(|held| held.statement.as_str()).collect();
            let record = write_record(&self.draft.terms, self.content(), &statements)?;
            self.draft.records.push((version, record));
            self.save_draft(engine);
            engine.log(&AuditAct::Agreement { consent, roots: self.draft.terms.roots.clone() });
            engine.signal(Signal::Agreed { context: context.clone(), version });
        }
        self.report(engine);
        if is_complete && self.is_general() {
            engine.emit(Event::Agreed { context, version });
        }
        Ok(())
    }

    /// Checks a withdrawal and, if it is news, keeps it and passes it on.
    pub(super) fn count_withdrawal(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        from: RootId,
        &Withdrawal { root, version, .. }: &Withdrawal,
        statement: &str,
    ) -> Result<()> {
        ensure(self.draft.terms.roots.contains(&root), ErrorCode::NOT_A_PARTY)?;
        ensure(version <= self.version(), ErrorCode::WRONG_VERSION)?;
        let is_current = version == self.version();
        if self.votes.withdrawn(version).any(|other| other == root)
            || !(is_current || self.record(version).is_ok())
        {
            return Ok(());
        }
        self.votes.withdrawals.push(WithdrawalVote { root, version, statement: statement.into() });
        self.save_votes(engine);
        let context = self.context().to_owned();
        engine.log(&AuditAct::Withdrawal {
            by: root,
            context: Digest::of(context.as_bytes()),
            version,
        });
        // A forwarder could hold it back, so this person's own goes to everyone within reach.
        let is_own = from == engine.root();
        let to = if is_own { self.draft.terms.roots.clone() } else { self.neighbours(from) };
        Message::Statement { statement: statement.into() }.send(engine, bonds, from, &to);
        if is_current {
            self.stop_asking(engine);
        }
        engine.signal(Signal::Withdrawn { context, version, by: root });
        self.report(engine);
        Ok(())
    }

    fn neighbours(&self, except: RootId) -> Vec<RootId> {
        let linked = self.draft.upstream.iter().chain(&self.draft.downstream);
        linked.copied().filter(|root| *root != except).collect()
    }
}

impl ApprovalVote {
    fn is_current(&self, engine: &Engine, bonds: &Bonds) -> bool {
        self.leaf.as_ref().is_none_or(|leaf| {
            let is_newest = newest_leaf(engine, bonds, self.root)
                .is_none_or(|known| known.compare(leaf).is_ok());
            is_newest && leaf.check_time(engine.now).is_ok()
        })
    }
}

fn newest_leaf(engine: &Engine, bonds: &Bonds, root: RootId) -> Option<Pin> {
    if root == engine.root() {
        return Some(engine.own.host.chain.pin());
    }
    bonds.get(root).ok().map(|bond| bond.pin().clone())
}
