//! Handing a party all that is held of one version, and taking that in.
//!
//! A copy adds only what its signatures prove, so anyone in the terms may send one.

use super::message::Message;
use super::votes::ApprovalVote;
use super::{Agreement, Agreements};
use crate::archive::{Matter, context_name};
use crate::audit::{AuditAct, ConsentRef};
use crate::bond::{Bonds, Layer};
use crate::consent::{RecordFile, Statement, Terms};
use crate::document::Json;
use crate::engine::{Engine, Signal};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::RootId;
use crate::wire::codec;

/// An approval and two withdrawals by each of 64 people, and the sender's of earlier versions.
const MAX_STATEMENTS: usize = 256;

pub(super) struct VersionCopy {
    pub terms: Terms,
    content: Json,
    /// Whether the sender got the agreement from the receiver.
    is_returned: bool,
    statements: Vec<String>,
}

codec!(VersionCopy { terms, content, is_returned, statements });

impl Agreements {
    pub(super) fn on_copy(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        copy: &VersionCopy,
        body: &[u8],
    ) -> Result<()> {
        let Terms { context, version, roots, .. } = &copy.terms;
        let prefix = context.split_inclusive('/').next().unwrap_or_default();
        self.check_terms(engine, peer, prefix, &copy.terms)?;
        within(copy.statements.len(), MAX_STATEMENTS)?;
        let subject = copy.terms.subject(&copy.content)?;
        let (mut approvals, mut given, mut against) = (Vec::new(), 0, Vec::new());
        let mut places = Vec::new();
        for text in &copy.statements {
            let statement = Statement::open_with(text, &mut self.chains)?;
            ensure(statement.about().0 == context, ErrorCode::WRONG_CONTEXT)?;
            // A repeat would count as another approval, or have a record read again.
            let place = match &statement {
                Statement::Approval { approval: it } => (it.root, None, it.subject == subject),
                Statement::Withdrawal { withdrawal: it } => {
                    (it.root, Some(it.version), it.consent.is_some())
                }
            };
            ensure(!places.contains(&place), ErrorCode::MALFORMED)?;
            places.push(place);
            match statement {
                Statement::Approval { approval } if approval.subject == subject => {
                    given += 1;
                    let vote =
                        ApprovalVote::checked(engine, bonds, &approval, text, &subject, roots);
                    approvals.extend(vote.ok().map(|vote| (approval, vote)));
                }
                _ => against.push((statement, text.as_str())),
            }
        }
        let name = context_name(context);
        let was_archived = engine.has_indexed(&name);
        if was_archived && self.get(context).is_err() {
            return engine.hold_for_archive(name, peer, Matter::Agreement, body).map(drop);
        }
        let count_against = |agreement: &mut Agreement, engine: &mut Engine, bonds: &mut Bonds| {
            for (statement, text) in &against {
                match statement {
                    Statement::Approval { approval } => {
                        agreement.count_taking_back(engine, approval, text, *version);
                    }
                    // One of a version that is not held here does not apply.
                    Statement::Withdrawal { withdrawal } => {
                        _ = agreement.count_withdrawal(engine, bonds, peer, withdrawal, text);
                    }
                }
            }
        };

        let known = self.get(context).ok();
        let before = known.map(Agreement::progress);
        let held = known.filter(|it| it.is_at(copy)).map(|it| &it.votes.approvals);
        let held = held.into_iter().flatten().filter(|it| it.is_current(engine, bonds));
        let votes = approvals.iter().map(|(_, vote)| vote).chain(held);
        let everyone = roots.iter().map(|root| votes.clone().find(|it| it.root == *root).cloned());
        let record = everyone
            .collect::<Option<Vec<_>>>()
            .filter(|votes| given == roots.len() && super::ending::were_in_time(context, votes));
        let own = approvals.iter().any(|(it, _)| it.root == engine.root());
        let is_later = known.is_none_or(|it| it.version() < *version);
        let is_rival = known
            .is_some_and(|it| it.version() == *version && !it.is_at(copy) && !it.is_complete());
        if let Ok(known) = self.get_mut(context) {
            count_against(known, engine, bonds);
        }
        if record.is_some() && (is_later || is_rival) || own && is_later && prefix == super::PREFIX
        {
            self.move_to(engine, bonds, peer, copy)?;
        }

        let (consent, mut is_taken, mut is_firmer) = (ConsentRef::of(&subject)?, false, false);
        if let Ok(agreement) = self.get_mut(context) {
            // First, so that nothing is reported as agreed that has been withdrawn.
            count_against(agreement, engine, bonds);
            if let Some(votes) = record.filter(|_| agreement.record(*version).is_err()) {
                agreement.take_record(engine, copy, votes, consent)?;
                count_against(agreement, engine, bonds);
            } else if agreement.is_at(copy) {
                for (approval, vote) in &approvals {
                    // A withdrawal that is held may stand in its way.
                    _ = agreement.count_approval(engine, bonds, peer, approval, &vote.statement);
                }
            } else {
                for (approval, vote) in &approvals {
                    if agreement.firm_up(engine, approval, vote)? {
                        let (by, signed_by) = (vote.root, approval.signed_by());
                        engine.log(&AuditAct::Approval { by, consent, signed_by });
                        agreement.report(engine);
                        is_firmer = true;
                    }
                }
            }
            if agreement.has_approved(engine.root()) {
                agreement.stop_asking(engine);
            }
            is_taken =
                agreement.record(*version).is_ok() || agreement.is_at(copy) && given < roots.len();
            if agreement.start_flooding(engine) || is_firmer || before != Some(agreement.progress())
            {
                agreement.tell_everyone(engine, bonds);
            } else if was_archived {
                let withdrawals = against.iter().filter(|(it, _)| it.about().1 >= *version).count();
                let theirs = (*version, given == roots.len(), withdrawals);
                agreement.send_beyond(engine, bonds, peer, theirs);
            }
        }
        let is_stopped = against.iter().any(|(statement, _)| statement.about().1 == *version);
        if !is_taken && (!is_stopped || given == roots.len()) {
            let lacks = Message::Lacks { context: context.clone(), version: *version };
            bonds.tell(engine, peer, Layer::Agreement, &lacks);
        }
        Ok(())
    }

    /// The peer could not take this version from a copy.
    pub(super) fn on_lacks(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        context: &str,
        version: u64,
    ) -> Result<()> {
        let agreement = self.among(peer, context)?;
        if agreement.record(version).is_ok() {
            agreement.note_out_of_touch(engine, peer);
        } else if version == agreement.version() && agreement.is_general() {
            if agreement.draft.upstream == Some(peer) && !agreement.is_pledged(engine.root()) {
                // Whoever brought it has lost it, so it will never be completed.
                agreement.withdraw(engine, bonds)?;
            } else {
                agreement.note_out_of_touch(engine, peer);
            }
        }
        // The peer may be how the others would have heard.
        if agreement.start_flooding(engine) {
            agreement.tell_everyone(engine, bonds);
        }
        Ok(())
    }

    /// Takes on the copy's version, and asks nobody.
    fn move_to(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        copy: &VersionCopy,
    ) -> Result<()> {
        let VersionCopy { terms, content, is_returned, .. } = copy;
        let rival = self.get_mut(&terms.context).ok().filter(|it| it.version() == terms.version);
        if let Some(rival) = rival {
            // A host's withdrawal names no content, so abandoning this one would hit the other.
            (rival.votes.approvals, rival.draft.may_be_approved) = (Vec::new(), false);
        }
        let upstream = (!is_returned).then_some(peer);
        let agreement = self.put(engine, bonds, peer, upstream, terms.clone(), content)?;
        if *is_returned && !agreement.draft.downstream.contains(&peer) {
            agreement.draft.downstream.push(peer);
            agreement.save_draft(engine);
        }
        Ok(())
    }
}

impl Agreement {
    /// Sends `peer` each version that has a record, and the current one. Gives the size of it all.
    pub fn send_copies(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        may_propose: bool,
    ) -> usize {
        let mut size = 0;
        for version in self.versions() {
            let is_proposed = may_propose
                && self.record(version).is_err()
                && (version > 1 || !self.is_stopped())
                && self.is_general()
                && self.draft.downstream.contains(&peer);
            let proposal = is_proposed.then(|| self.proposal(engine.root(), 0));
            let copy = self.copy_of(version, engine.root(), peer).ok().map(Message::Copy);
            for message in proposal.into_iter().chain(copy) {
                size += message.send(engine, bonds, peer, &[peer]);
            }
        }
        size
    }

    /// No page shows what is archived, so a copy is answered with what follows it: more of its
    /// version, and the next. Since the order is strict, two archives never answer each other for ever.
    fn send_beyond(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        theirs: (u64, bool, usize),
    ) {
        for version in self.versions() {
            if (version, self.record(version).is_ok(), self.votes.against(version).count()) > theirs
                && let Ok(copy) = self.copy_of(version, engine.root(), peer)
            {
                Message::Copy(copy).send(engine, bonds, peer, &[peer]);
            }
            if version > theirs.0 {
                break;
            }
        }
    }

    /// Has news go to every party from now on, since the way that it took may be cut. Says whether
    /// that is a change.
    pub(super) fn start_flooding(&mut self, engine: &mut Engine) -> bool {
        let is_change = self.draft.terms.roots.len() > 2 && !self.votes.is_flooded;
        if is_change {
            self.votes.is_flooded = true;
            self.save_votes(engine);
        }
        is_change
    }

    pub(super) fn tell_everyone(&self, engine: &mut Engine, bonds: &mut Bonds) {
        for &peer in &self.draft.terms.roots {
            if bonds.is_open(peer) {
                self.send_copies(engine, bonds, peer, false);
            }
        }
    }

    /// Those that have a record, and the current one.
    pub(super) fn versions(&self) -> impl Iterator<Item = u64> {
        let recorded = self.draft.records.iter().map(|(version, _)| *version);
        recorded.chain((!self.is_complete()).then_some(self.version()))
    }

    fn copy_of(&self, version: u64, own: RootId, peer: RootId) -> Result<VersionCopy> {
        let (terms, content, mut statements) = match self.record(version) {
            Ok(record) => {
                let file = RecordFile::read(record)?;
                (file.terms, file.content, file.approvals)
            }
            Err(_) => {
                let approvals = self.votes.approvals.iter().map(|it| it.statement.clone());
                (self.draft.terms.clone(), self.content().clone(), approvals.collect())
            }
        };
        // The peer may still be at a version that was given up here.
        let given_up = self.votes.withdrawals.iter().rev().filter(|it| {
            version == self.version()
                && it.root == own
                && it.version < version
                && self.record(it.version).is_err()
        });
        statements
            .extend(self.votes.against(version).chain(given_up).map(|it| it.statement.clone()));
        statements.truncate(MAX_STATEMENTS);
        Ok(VersionCopy {
            terms,
            content,
            is_returned: self.draft.upstream == Some(peer),
            statements,
        })
    }

    fn take_record(
        &mut self,
        engine: &mut Engine,
        copy: &VersionCopy,
        votes: Vec<ApprovalVote>,
        consent: ConsentRef,
    ) -> Result<()> {
        if self.is_at(copy) {
            self.votes.approvals.clone_from(&votes);
            self.save_votes(engine);
            engine.signal(Signal::RecordCopied { context: self.context().into() });
        }
        self.complete(engine, &copy.terms, &copy.content, &votes, consent)
    }

    fn is_at(&self, copy: &VersionCopy) -> bool {
        self.version() == copy.terms.version && *self.content() == copy.content
    }

    /// Changes with any news.
    fn progress(&self) -> (u64, [usize; 3]) {
        let Self { draft, votes, .. } = self;
        (self.version(), [draft.records.len(), votes.approvals.len(), votes.withdrawals.len()])
    }
}
