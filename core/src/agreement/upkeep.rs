//! What a revocation, a renewal, a restore or a peer's refusal means for agreements.

use super::message::Message;
use super::{Agreement, Agreements, Draft};
use crate::bond::{Bonds, Layer};
use crate::consent::{Approval, Kept, RecordFile, Statement};
use crate::engine::{Engine, Signal};
use crate::error::Result;
use crate::event::{DeliveryFailure, Event};
use crate::gate::Topic;
use crate::identity::RootId;
use crate::status::AgreementState;

impl Agreements {
    pub fn on_signal(&mut self, engine: &mut Engine, bonds: &mut Bonds, signal: &Signal) {
        match signal {
            Signal::Unheard { peer, content } => self.note_unheard(engine, *peer, content),
            Signal::BondEnded { peer } => self.on_bond_ended(engine, bonds, *peer),
            Signal::NotApproved { operation, declined: false }
                if operation.topic == Topic::Consent =>
            {
                self.on_unanswered(engine, bonds, operation);
            }
            // An earlier bond may have ended with something in its outbox.
            &Signal::BondOpened { peer } if self.shared_with(peer, "").next().is_some() => {
                self.start_comparing(engine, bonds, peer, true);
            }
            &Signal::OutOfStep { peer, is_found_here } => {
                self.start_comparing(engine, bonds, peer, is_found_here);
            }
            Signal::Refused { peer, content, reason } => {
                if let Some(message) = Message::in_stream(content) {
                    self.on_lost(engine, bonds, *peer, &message, *reason);
                }
            }
            _ => {}
        }
    }

    /// Withdraws this person's approvals of what is not agreed with `peer`, and of what `is_unsettled`
    /// although it has a record. Gives the statements, after those that the outbox is about to lose.
    pub fn part_from(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        is_unsettled: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<String>> {
        let (own, mut statements) = (engine.root(), Vec::new());
        for message in bonds.get(peer)?.unacknowledged().filter_map(Message::in_stream) {
            let Message::Statement { statement } = message else { continue };
            let is_owed = match Statement::open_with(&statement, &mut self.chains) {
                Ok(Statement::Withdrawal { withdrawal }) => withdrawal.root == own,
                Ok(Statement::Approval { approval: Approval { root, subject, .. } }) => {
                    let agreement = self.get(subject.context.as_str());
                    root == own && agreement.is_ok_and(|it| it.record(subject.version).is_ok())
                }
                Err(_) => false,
            };
            statements.extend(is_owed.then_some(statement));
        }
        for agreement in &mut self.all {
            if agreement.draft.terms.roots.contains(&peer)
                && agreement.may_have_approved(own)
                && (!agreement.is_complete() || is_unsettled(agreement.context()))
            {
                if agreement.is_pledged(own) {
                    // On seeing it in a closing frame, a peer that has not approved declines.
                    statements.extend(agreement.votes.approval(own).map(|it| it.statement.clone()));
                    agreement.note_out_of_touch(engine, peer);
                } else {
                    statements.extend(agreement.withdraw(engine, bonds)?);
                }
            }
        }
        Ok(statements)
    }

    /// Takes a peer's closing frame. It may have had no room for every withdrawal, so this side
    /// declines whatever the peer approved and this person did not.
    pub fn on_parting(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        statements: &[String],
    ) -> Result<()> {
        for statement in statements {
            if let Err(error) = self.on_statement(engine, bonds, peer, statement) {
                engine.report_refusal(peer, &error);
            }
        }
        for agreement in self.all.iter_mut().filter(|it| it.is_general() && it.has_approved(peer)) {
            if !agreement.is_stopped() && !agreement.may_have_approved(engine.root()) {
                agreement.withdraw(engine, bonds)?;
            }
        }
        Ok(())
    }

    /// The others' approvals in each record that `peer`'s closing statements are about. They may
    /// have crossed those, and then only this side has the record.
    pub fn crossing(&mut self, peer: RootId, statements: &[String]) -> Vec<String> {
        let mut approvals = Vec::new();
        for text in statements {
            let Ok(statement) = Statement::open_with(text, &mut self.chains) else { continue };
            let (context, version) = statement.about();
            let agreement = self.among(peer, context).ok();
            let record = agreement.and_then(|it| RecordFile::read(it.record(version).ok()?).ok());
            let Some(RecordFile { terms, approvals: recorded, .. }) = record else { continue };
            for (root, approval) in terms.roots.into_iter().zip(recorded) {
                if root != peer && !approvals.contains(&approval) {
                    approvals.push(approval);
                }
            }
        }
        approvals
    }

    /// An old leaf's approvals stop counting, so the new leaf asserts the open ones again.
    pub fn reassert(&mut self, engine: &mut Engine, bonds: &mut Bonds) -> Result<()> {
        let own = engine.root();
        if self.check_may_consent().is_err() {
            return Ok(());
        }
        for agreement in self.all.iter_mut().filter(|it| it.state() == AgreementState::Open) {
            if let Some(held) = agreement.votes.approval(own).filter(|held| held.leaf.is_some()) {
                let statement = agreement.assert(engine, Kept(&held.statement).approved_at()?)?;
                let approval = Approval::open(&statement)?;
                let consent = approval.subject.id()?;
                engine.signal(Signal::Asserted { consent, statement: held.statement.clone() });
                agreement.count_approval(engine, bonds, own, &approval, &statement)?;
            }
        }
        Ok(())
    }

    /// The person may have approved any open version since the backup was made.
    pub fn on_restored(&mut self, engine: &mut Engine) {
        for agreement in self.all.iter_mut().filter(|it| it.state() == AgreementState::Open) {
            if agreement.draft.askable {
                agreement.draft.may_be_approved = true;
                agreement.save_draft(engine);
            }
        }
    }

    /// An old host may have made up any approval that it asserted, so the person is asked again.
    pub fn on_arrived(&mut self, engine: &mut Engine, bonds: &Bonds) {
        let (own, mut unanswered) = (engine.root(), Vec::new());
        for agreement in self.all.iter_mut().filter(|it| it.state() == AgreementState::Open) {
            if let Some(held) = agreement.votes.approval(own).filter(|it| it.leaf.is_some()) {
                // Another party may have made a record with it.
                if let Ok(consent) = Approval::open(&held.statement).and_then(|it| it.subject.id())
                {
                    engine.signal(Signal::Asserted { consent, statement: held.statement.clone() });
                }
                agreement.drop_approval(engine, bonds, own);
            }
            unanswered.push(agreement.context().to_owned());
        }
        // Those that are not for the person to answer are refused.
        unanswered.iter().for_each(|context| _ = self.ask(engine, context));
    }

    /// A thief may have given whatever a retired key did, so that no longer counts as `root`'s approval.
    pub fn drop_retired(&mut self, engine: &mut Engine, bonds: &Bonds, root: RootId) {
        let mut unanswered = Vec::new();
        for agreement in self.all.iter_mut().filter(|it| it.state() == AgreementState::Open) {
            if agreement.votes.approval(root).is_some_and(|held| held.is_retired(engine)) {
                agreement.drop_approval(engine, bonds, root);
                agreement.report(engine);
                unanswered.extend((root == engine.root()).then(|| agreement.context().to_owned()));
            }
        }
        unanswered.iter().for_each(|context| _ = self.ask(engine, context));
    }

    /// Takes the prompts away from what came through a bond that has ended, and has news find
    /// another way round it.
    fn on_bond_ended(&mut self, engine: &mut Engine, bonds: &mut Bonds, peer: RootId) {
        let (own, mut others) = (engine.root(), Vec::new());
        for agreement in &mut self.all {
            let Draft { upstream, downstream, .. } = &agreement.draft;
            if *upstream == Some(peer) || *downstream == [peer] && upstream.is_none() {
                agreement.stop_asking(engine);
            }
            if agreement.neighbours(own).contains(&peer) {
                agreement.start_flooding(engine);
                for &root in &agreement.draft.terms.roots {
                    if root != peer && !others.contains(&root) {
                        others.push(root);
                    }
                }
            }
        }
        others.into_iter().for_each(|other| self.start_comparing(engine, bonds, other, true));
    }

    /// The peer refused `message`, or there was no room to send it.
    fn on_lost(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        message: &Message,
        reason: DeliveryFailure,
    ) {
        let is_refused = reason == DeliveryFailure::Refused;
        let mut is_reported = !is_refused;
        if let Message::Statement { statement } = message
            && is_refused
        {
            if let Some(statement) = self.under_new_leaf(engine, statement) {
                return bonds.tell(
                    engine,
                    peer,
                    Layer::Agreement,
                    &Message::Statement { statement },
                );
            }
            is_reported = is_imported(engine, statement);
        }
        if matches!(message, Message::Compare(_)) && is_refused {
            let shared = self.all.iter_mut().filter(|it| it.is_shared_with(peer));
            return shared.for_each(|agreement| agreement.note_out_of_touch(engine, peer));
        }
        let Some((context, version)) = message.about(&mut self.chains) else { return };
        let Ok(agreement) = self.get_mut(&context) else { return };
        match message {
            // Another party may have brought it to the peer first.
            Message::Proposal { .. } if is_refused && agreement.draft.upstream.is_some() => {}
            Message::Proposal { .. } => {
                if version == agreement.version() {
                    agreement.note_unreached(engine, peer);
                }
                is_reported = true;
            }
            Message::Statement { .. } if is_refused => {
                if !agreement.is_for_a_task() && agreement.record(version).is_ok() {
                    agreement.send_copies(engine, bonds, peer, false);
                }
            }
            _ => agreement.note_out_of_touch(engine, peer),
        }
        if is_reported {
            engine.emit(Event::AgreementUndelivered { context, version, peer, reason });
        }
    }

    /// Replaces an approval that completed a version here, and that a renewal overtook on its way.
    fn under_new_leaf(&self, engine: &mut Engine, refused: &str) -> Option<String> {
        let Approval { root, subject, chain, at, .. } = Approval::open(refused).ok()?;
        let agreement = self.get(subject.context.as_str()).ok()?;
        let signed_here = engine.past.first_rank..engine.own.host.chain.pin().ranked_at();
        let is_overtaken = root == engine.root()
            && self.check_may_consent().is_ok()
            && signed_here.contains(&chain?.pin().ranked_at())
            && subject.version == agreement.version()
            && agreement.state() == AgreementState::Agreed;
        let statement = is_overtaken.then(|| agreement.assert(engine, at).ok())??;
        engine
            .signal(Signal::Asserted { consent: subject.id().ok()?, statement: statement.clone() });
        Some(statement)
    }
}

impl Agreement {
    fn drop_approval(&mut self, engine: &mut Engine, bonds: &Bonds, root: RootId) {
        self.votes.approvals.retain(|held| held.root != root);
        self.catch_up_with_all(engine, bonds);
        if root == engine.root() {
            self.draft.may_be_approved = true;
            self.save_draft(engine);
        }
        self.save_votes(engine);
    }
}

/// Whether this is an approval that an earlier host of this person's asserted.
fn is_imported(engine: &Engine, statement: &str) -> bool {
    let chain = Approval::open(statement).ok().and_then(|approval| approval.chain);
    chain.is_some_and(|it| {
        it.root() == engine.root() && it.pin().ranked_at() < engine.past.first_rank
    })
}
