//! What a revocation, a renewal, a restore or a peer's refusal means for agreements.

use super::message::Message;
use super::{Agreement, Agreements};
use crate::bond::{Bonds, Layer};
use crate::consent::{Approval, Kept, RecentChains, Statement, Terms};
use crate::engine::{Engine, Signal};
use crate::error::Result;
use crate::event::{DeliveryFailure, Event};
use crate::gate::Topic;
use crate::identity::RootId;
use crate::status::AgreementState;
use crate::store::Kind;

impl Agreements {
    pub fn on_signal(&mut self, engine: &mut Engine, bonds: &mut Bonds, signal: &Signal) {
        match signal {
            Signal::BondEnded { peer } => self.on_bond_ended(engine, *peer),
            Signal::NotApproved { operation, declined: false }
                if operation.topic == Topic::Consent =>
            {
                self.on_unanswered(engine, bonds, operation);
            }
            // An earlier bond may have ended with some of these in its outbox.
            Signal::BondOpened { peer } => {
                let shared = self.all.iter().filter(|it| it.draft.terms.roots.contains(peer));
                shared.for_each(|agreement| agreement.repeat_withdrawals(engine, bonds, *peer));
            }
            Signal::Refused { peer, content, reason } => match Message::in_stream(content) {
                Some(Message::Proposal { terms, .. }) => {
                    self.on_proposal_lost(engine, bonds, *peer, &terms, *reason);
                }
                Some(Message::Statement { statement })
                    if *reason == DeliveryFailure::OutboxFull =>
                {
                    report_lost_statement(engine, *peer, &statement, *reason);
                }
                Some(Message::Statement { statement }) => {
                    if let Some(statement) = self.under_new_leaf(engine, &statement) {
                        let message = Message::Statement { statement };
                        bonds.tell(engine, *peer, Layer::Agreement, &message);
                    } else if is_imported(engine, &statement) {
                        report_lost_statement(engine, *peer, &statement, *reason);
                    }
                }
                _ => {}
            },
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
        let own = engine.root();
        let mut statements = Vec::new();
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
                statements.extend(agreement.withdraw(engine, bonds)?);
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
    pub fn on_arrived(&mut self, engine: &mut Engine) {
        let (own, mut unanswered) = (engine.root(), Vec::new());
        for agreement in self.all.iter_mut().filter(|it| it.state() == AgreementState::Open) {
            let approvals = &mut agreement.votes.approvals;
            if approvals.extract_if(.., |held| held.root == own && held.leaf.is_some()).count() > 0
            {
                agreement.draft.may_be_approved = true;
                agreement.save_draft(engine);
                agreement.save_votes(engine);
            }
            unanswered.push(agreement.context().to_owned());
        }
        // Those that are not for the person to answer are refused.
        unanswered.iter().for_each(|context| _ = self.ask(engine, context));
    }

    /// Takes the prompts away from what came through a bond that has ended.
    fn on_bond_ended(&mut self, engine: &mut Engine, peer: RootId) {
        let cut_off = self.all.iter_mut().filter(|agreement| {
            agreement.draft.upstream == Some(peer)
                || agreement.draft.downstream == [peer] && agreement.draft.upstream.is_none()
        });
        cut_off.for_each(|agreement| agreement.stop_asking(engine));
    }

    fn on_proposal_lost(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        &Terms { ref context, version, .. }: &Terms,
        reason: DeliveryFailure,
    ) {
        let Ok(agreement) = self.get_mut(context) else { return };
        let is_refused = reason == DeliveryFailure::Refused;
        // Another party may have brought it to the peer first.
        if is_refused && agreement.draft.upstream.is_some() {
            return;
        }
        if version == agreement.version() && !agreement.unreached.contains(&(peer, version)) {
            agreement.unreached.retain(|&(_, earlier)| earlier == version);
            agreement.unreached.push((peer, version));
            let key = engine.blind(Kind::Unreached, context.as_bytes());
            engine.save(key, &(context.clone(), agreement.unreached.clone()));
            agreement.report(engine);
        }
        engine.emit(Event::AgreementUndelivered {
            context: context.clone(),
            version,
            peer,
            reason,
        });
        if is_refused {
            // A peer that was restored may hold an earlier version as agreed, until it sees a
            // withdrawal.
            agreement.repeat_withdrawals(engine, bonds, peer);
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
    /// A party that was restored could take the next revision for an amendment of what has ended.
    pub(super) fn remind_of_withdrawal(&self, engine: &mut Engine, bonds: &mut Bonds) {
        let (own, Some(&(version, _))) = (engine.root(), self.draft.records.last()) else { return };
        for withdrawal in self.votes.against(version).filter(|it| it.root == own) {
            let message = Message::Statement { statement: withdrawal.statement.clone() };
            if !Kept(&withdrawal.statement).is_firm_approval() {
                message.send(engine, bonds, own, &self.draft.downstream);
            }
        }
    }

    /// Sends `peer` again this person's withdrawals, but for a decline of the current version. The
    /// peer may have completed a version that is not agreed here, or lack the approval that did so.
    fn repeat_withdrawals(&self, engine: &mut Engine, bonds: &mut Bonds, peer: RootId) {
        let own = engine.root();
        let approval =
            self.votes.approval(own).filter(|_| self.state() == AgreementState::Contested);
        let withdrawals = self.votes.withdrawals.iter().filter(|it| {
            it.root == own
                && (it.version < self.version() || self.may_have_approved(own))
                && !Kept(&it.statement).is_firm_approval()
        });
        let approval = approval.into_iter().map(|it| &it.statement);
        for statement in approval.chain(withdrawals.map(|it| &it.statement)).cloned() {
            bonds.tell(engine, peer, Layer::Agreement, &Message::Statement { statement });
        }
    }
}

/// Whether this is an approval that an earlier host of this person's asserted.
fn is_imported(engine: &Engine, statement: &str) -> bool {
    let chain = Approval::open(statement).ok().and_then(|approval| approval.chain);
    chain.is_some_and(|it| {
        it.root() == engine.root() && it.pin().ranked_at() < engine.past.first_rank
    })
}

fn report_lost_statement(
    engine: &mut Engine,
    peer: RootId,
    statement: &str,
    reason: DeliveryFailure,
) {
    let (context, version) = match Statement::open_with(statement, &mut RecentChains::default()) {
        Ok(Statement::Approval { approval }) => {
            (approval.subject.context, approval.subject.version)
        }
        Ok(Statement::Withdrawal { withdrawal }) => (withdrawal.context, withdrawal.version),
        Err(_) => return,
    };
    engine.emit(Event::AgreementUndelivered {
        context: context.into_string(),
        version,
        peer,
        reason,
    });
}
