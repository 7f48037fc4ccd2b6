//! Counting signed statements, this person's and others' alike.

use super::Agreement;
use super::ending::were_in_time;
use super::message::Message;
use crate::audit::{AuditAct, ConsentRef};
use crate::bond::Bonds;
use crate::consent::{Approval, Kept, Subject, Terms, Withdrawal, write_record};
use crate::crypto::Digest;
use crate::document::Json;
use crate::engine::{Engine, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::{Pin, RootId};
use crate::time::Timestamp;
use crate::wire::codec;

#[derive(Clone, Default)]
pub(super) struct Votes {
    /// Of the current version, in the order of the roots.
    pub approvals: Vec<ApprovalVote>,
    pub withdrawals: Vec<WithdrawalVote>,
    /// Whether news goes to every party, and not only the way that the proposal went.
    pub is_flooded: bool,
}

codec!(Votes { approvals, withdrawals } trailing { is_flooded: bool });

#[derive(Clone)]
pub(super) struct ApprovalVote {
    pub root: RootId,
    /// The leaf that signed, unless the person did.
    pub leaf: Option<Pin>,
    pub statement: String,
}

codec!(ApprovalVote { root, leaf, statement });

/// A withdrawal, or a firm approval of a later version that has the same effect.
#[derive(Clone)]
pub(super) struct WithdrawalVote {
    pub root: RootId,
    pub version: u64,
    pub statement: String,
}

codec!(WithdrawalVote { root, version, statement });

impl Votes {
    pub fn approval(&self, root: RootId) -> Option<&ApprovalVote> {
        self.approvals.iter().find(|approval| approval.root == root)
    }

    pub fn against(&self, version: u64) -> impl Iterator<Item = &WithdrawalVote> {
        self.withdrawals.iter().filter(move |withdrawal| withdrawal.version == version)
    }

    pub fn withdrawn(&self, version: u64) -> impl Iterator<Item = RootId> {
        self.against(version).map(|withdrawal| withdrawal.root)
    }
}

impl WithdrawalVote {
    pub fn is_by_person(&self) -> bool {
        Kept(&self.statement).is_by_person()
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
        let vote =
            ApprovalVote::checked(engine, bonds, approval, statement, &subject, &terms.roots)?;
        let voids = |it: &WithdrawalVote| it.root == root && (!approval.firm || it.is_by_person());
        ensure(!self.votes.against(self.version()).any(voids), ErrorCode::WITHDRAWN)?;
        let consent = ConsentRef::of(&subject)?;

        // Only a root's approval, or a newer leaf's, adds to one that is held.
        let strength = |leaf: &Option<Pin>| {
            leaf.as_ref().map_or(u64::MAX, |leaf| leaf.ranked_at().as_millis())
        };
        let is_held = self
            .votes
            .approvals
            .iter()
            .filter(|held| held.root == root && !held.is_retired(engine))
            .any(|held| strength(&held.leaf) >= strength(&vote.leaf));
        // Even a void version takes the place of an earlier one, once everyone has approved it.
        let is_moot = self.is_void(self.version()) && self.draft.records.is_empty();
        let is_complete = self.is_complete();
        if is_held || is_moot || is_complete && !self.firm_up(engine, approval, &vote)? {
            return Ok(());
        }
        if !is_complete {
            self.hold(engine, bonds, approval, vote);
        }
        engine.log(&AuditAct::Approval { by: root, consent, signed_by: approval.signed_by() });
        Message::Statement { statement: statement.into() }.send(
            engine,
            bonds,
            from,
            &self.neighbours(from),
        );

        let has_all = !is_complete && self.votes.approvals.len() == self.draft.terms.roots.len();
        if has_all && were_in_time(self.context(), &self.votes.approvals) {
            let (terms, content) = self.matter(self.version())?;
            self.complete(engine, &terms, &content, &self.votes.approvals.clone(), consent)?;
            if self.votes.is_flooded && self.votes.approvals.iter().any(|it| it.leaf.is_some()) {
                // Whoever knows a newer leaf cannot make this record, and will say so.
                self.tell_everyone(engine, bonds);
            }
            return Ok(());
        }
        self.report(engine);
        if has_all { self.withdraw(engine, bonds).map(drop) } else { Ok(()) }
    }

    /// Adds an approval to those held, and drops those whose leaves are no longer current.
    fn hold(
        &mut self,
        engine: &mut Engine,
        bonds: &Bonds,
        approval: &Approval,
        vote: ApprovalVote,
    ) {
        let (root, statement) = (vote.root, vote.statement.clone());
        let had_approved = self.has_approved(engine.root());
        let approvals = &mut self.votes.approvals;
        approvals.retain(|held| held.root != root);
        let has_dropped = approvals.extract_if(.., |it| !it.is_current(engine, bonds)).count() > 0;
        approvals.insert(approvals.partition_point(|held| held.root < root), vote);
        if has_dropped {
            self.catch_up_with_all(engine, bonds);
        }
        if let Some(agreed) = self.agreed_version() {
            self.count_taking_back(engine, approval, &statement, agreed);
        }
        self.save_votes(engine);
        self.hurry(engine, approval.at);
        if had_approved && !self.has_approved(engine.root()) {
            // It no longer counts here, and still may for whoever has not seen the newer leaf.
            self.draft.may_be_approved = true;
            self.save_draft(engine);
        }
    }

    /// Puts a person's own approval in its version's record, in place of their host's or a removed
    /// approver's, unless it is too late. Says whether it did.
    pub(super) fn firm_up(
        &mut self,
        engine: &mut Engine,
        approval: &Approval,
        vote: &ApprovalVote,
    ) -> Result<bool> {
        let version = approval.subject.version;
        let mut approvals = self.approvals(version);
        let held = approvals.iter_mut().find(|it| it.root == vote.root);
        let Some(held) =
            held.filter(|it| approval.firm && (!it.is_firm() || it.is_retired(engine)))
        else {
            return Ok(false);
        };
        held.clone_from(vote);
        let (terms, content) = self.matter(version)?;
        let fits = terms.subject(&content)? == approval.subject
            && were_in_time(self.context(), &approvals);
        let Some(record) = self.draft.records.iter_mut().find(|it| fits && it.0 == version) else {
            return Ok(false);
        };
        record.1 = record_of(&terms, &content, &approvals)?;
        self.save_draft(engine);
        if version == self.version() {
            self.votes.approvals = approvals;
            self.save_votes(engine);
        }
        self.count_takings_back(engine, version).map(|()| true)
    }

    /// A version's record has changed, and the approvals of a later one may take it back.
    fn count_takings_back(&mut self, engine: &mut Engine, version: u64) -> Result<()> {
        if version < self.version() {
            for held in self.votes.approvals.clone() {
                let approval = Approval::open(&held.statement)?;
                self.count_taking_back(engine, &approval, &held.statement, version);
            }
        }
        Ok(())
    }

    /// Keeps an approval of a later version as its signer's withdrawal from `version`, if it is one.
    pub(super) fn count_taking_back(
        &mut self,
        engine: &mut Engine,
        approval: &Approval,
        statement: &str,
        version: u64,
    ) {
        let (root, terms) = (approval.root, &self.draft.terms);
        let applies = approval.takes_back(version)
            && terms.roots.contains(&root)
            && !engine.commitments.is_retired(root)
            && self.record(version).is_ok()
            && !self.votes.against(version).any(|it| it.root == root && it.is_by_person())
            && self
                .matter(version)
                .and_then(|(terms, content)| terms.subject(&content))
                .is_ok_and(|it| approval.subject.is_later(&it));
        if applies {
            let statement = statement.into();
            self.votes.withdrawals.push(WithdrawalVote { root, version, statement });
            self.save_votes(engine);
        }
    }

    /// Makes the record of the current version, or of an earlier one that was completed elsewhere.
    pub(super) fn complete(
        &mut self,
        engine: &mut Engine,
        terms: &Terms,
        content: &Json,
        approvals: &[ApprovalVote],
        consent: ConsentRef,
    ) -> Result<()> {
        let (context, version) = (self.context().to_owned(), terms.version);
        let (record, records) = (record_of(terms, content, approvals)?, &mut self.draft.records);
        records.insert(records.partition_point(|it| it.0 < version), (version, record));
        self.count_takings_back(engine, version)?;
        self.save_draft(engine);
        engine.log(&AuditAct::Agreement { consent, roots: self.draft.terms.roots.clone() });
        // Logs are compared on the withdrawals that follow an agreement.
        self.votes.withdrawn(version).for_each(|by| self.log_withdrawal(engine, by, version));
        self.report(engine);
        if version == self.version() && !self.is_stopped() {
            engine.signal(Signal::Agreed { context: context.clone(), version });
            if self.is_general() {
                engine.emit(Event::Agreed { context, version });
            }
        }
        Ok(())
    }

    /// Checks a withdrawal and, if it is news, keeps it and passes it on.
    pub(super) fn count_withdrawal(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        from: RootId,
        &Withdrawal { root, version, consent, ref certificate, .. }: &Withdrawal,
        statement: &str,
    ) -> Result<()> {
        engine.commitments.check_not_retired(root)?;
        ensure(self.draft.terms.roots.contains(&root), ErrorCode::NOT_A_PARTY)?;
        ensure(version <= self.version(), ErrorCode::WRONG_VERSION)?;
        let is_current = version == self.version();
        let is_as_strong =
            |it: &WithdrawalVote| it.root == root && (consent.is_none() || it.is_by_person());
        // The person may answer a prompt after its version was replaced.
        let is_own = from == engine.root();
        if self.votes.against(version).any(is_as_strong)
            || !(is_current || self.record(version).is_ok() || is_own)
        {
            return Ok(());
        }
        if let Some(named) = consent.filter(|_| !is_own) {
            let (terms, content) = self.matter(version)?;
            ensure(named == terms.subject(&content)?.id()?, ErrorCode::WRONG_CONTENT)?;
            ensure(certificate.is_none() || !terms.root_required, ErrorCode::ROOT_REQUIRED)?;
            // Whoever stole the key must not make it look as if this person had backed out.
            let is_retired = certificate.as_ref().is_some_and(|it| engine.is_retired(it));
            ensure(!is_retired || from == root, ErrorCode::APPROVER_REMOVED)?;
            let needless = self.withdrawal_operation(engine.root(), version);
            engine.cancel(&|operation| *operation == needless);
        }
        self.votes.withdrawals.push(WithdrawalVote { root, version, statement: statement.into() });
        self.save_votes(engine);
        let context = self.context().to_owned();
        self.log_withdrawal(engine, root, version);
        // A forwarder could hold it back, so this person's own goes to everyone within reach.
        let to = if is_own { self.draft.terms.roots.clone() } else { self.neighbours(from) };
        Message::Statement { statement: statement.into() }.send(engine, bonds, from, &to);
        for &peer in to.iter().filter(|peer| is_own && bonds.has_ended(**peer)) {
            self.note_out_of_touch(engine, peer);
        }
        if is_current {
            self.stop_asking(engine);
        }
        engine.signal(Signal::Withdrawn { context, version, by: root });
        self.report(engine);
        Ok(())
    }

    fn log_withdrawal(&self, engine: &mut Engine, by: RootId, version: u64) {
        let context = Digest::of(self.context().as_bytes());
        engine.log(&AuditAct::Withdrawal { by, context, version });
    }

    pub(super) fn neighbours(&self, except: RootId) -> Vec<RootId> {
        let draft = &self.draft;
        let linked = draft.upstream.iter().chain(&draft.downstream).copied().collect();
        let mut all = if self.votes.is_flooded { draft.terms.roots.clone() } else { linked };
        all.retain(|root| *root != except);
        all
    }
}

impl ApprovalVote {
    /// The vote of an approval that counts now.
    pub fn checked(
        engine: &Engine,
        bonds: &Bonds,
        approval: &Approval,
        statement: &str,
        subject: &Subject,
        roots: &[RootId],
    ) -> Result<Self> {
        let (root, known) = (approval.root, newest_leaf(engine, bonds, approval.root));
        let leaf = approval.chain.as_ref().map(|chain| chain.pin());
        let now = time_for(engine, &leaf, &known);
        approval.check_subject(now, subject, roots, known.as_slice())?;
        engine.commitments.check_not_retired(root)?;
        let is_retired = approval.certificate.as_ref().is_some_and(|it| engine.is_retired(it));
        ensure(!is_retired, ErrorCode::APPROVER_REMOVED)?;
        Ok(Self { root, leaf, statement: statement.into() })
    }

    pub fn is_firm(&self) -> bool {
        Kept(&self.statement).is_firm_approval()
    }

    pub fn is_retired(&self, engine: &Engine) -> bool {
        engine.commitments.is_retired(self.root)
            || engine.retired.contains_key(&self.root)
                && Kept(&self.statement).by_approver().is_some_and(|it| engine.is_retired(&it.0))
    }

    pub fn is_current(&self, engine: &Engine, bonds: &Bonds) -> bool {
        !self.is_retired(engine)
            && self.leaf.as_ref().is_none_or(|leaf| {
                let known = newest_leaf(engine, bonds, self.root);
                leaf.check_time(time_for(engine, &self.leaf, &known)).is_ok()
                    && known.is_none_or(|known| known.compare(leaf).is_ok())
            })
    }
}

fn record_of(terms: &Terms, content: &Json, approvals: &[ApprovalVote]) -> Result<String> {
    let statements: Vec<&str> = approvals.iter().map(|it| it.statement.as_str()).collect();
    write_record(terms, content, &statements)
}

/// A leaf that is pinned was seen to have started, whatever this clock says now.
fn time_for(engine: &Engine, leaf: &Option<Pin>, known: &Option<Pin>) -> Timestamp {
    known.as_ref().filter(|_| leaf == known).map_or(engine.now, |it| it.not_before.max(engine.now))
}

fn newest_leaf(engine: &Engine, bonds: &Bonds, root: RootId) -> Option<Pin> {
    if root == engine.root() {
        return Some(engine.own.host.chain.pin());
    }
    bonds.get(root).ok().map(|bond| bond.pin().clone())
}
