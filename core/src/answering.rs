//! Carrying out what the person decided, whether a call or an approver's device brought it.

use crate::agent::Agent;
use crate::engine::Approved;
use crate::error::{ErrorCode, Result};
use crate::gate::{Answer, GatedOperation, ItemId, Proof, Topic};
use crate::profile::Profile;

impl Agent {
    pub(crate) fn take_proof(&mut self, item: ItemId, proof: &Proof) -> Result<()> {
        let answer = Answer::by(proof);
        if self.engine.was_answered(item, answer) {
            return Ok(());
        }
        if let Some(operation) = self.consent_operation(item) {
            self.agreements.about(&operation)?;
            self.agreements.check_may_consent()?;
            // An expired leaf could not sign, and the item should still be there afterwards.
            self.engine.own.host.chain.check_time(self.engine.now)?;
            self.agreements.about(&operation)?.check_in_time(&self.engine, item, proof)?;
        }
        let approved = self.engine.approve(item, proof)?;
        self.carry_out(&approved, proof).map(|()| self.engine.note_answer(item, answer))
    }

    pub(crate) fn take_no(&mut self, item: ItemId) -> Result<()> {
        if self.engine.was_answered(item, Answer::Declined) {
            return Ok(());
        }
        let is_a_device = self
            .engine
            .item(item)
            .is_some_and(|it| it.is_about_approvers() && it.operation.peer.is_some());
        self.engine.decline(item)?;
        if is_a_device {
            // Whoever it was holds the link, which must bring no second question.
            self.expect_only(Vec::new(), ErrorCode::DECLINED);
        }
        self.engine.note_answer(item, Answer::Declined);
        if let Some(operation) = self.consent_operation(item) {
            self.agreements.about(&operation)?.withdraw(&mut self.engine, &mut self.bonds)?;
        }
        Ok(())
    }

    fn consent_operation(&self, item: ItemId) -> Option<GatedOperation> {
        self.engine
            .item(item)
            .map(|item| item.operation.clone())
            .filter(|operation| operation.topic == Topic::Consent)
    }

    fn carry_out(&mut self, approved: &Approved, proof: &Proof) -> Result<()> {
        self.take_decree(approved, proof)?;
        let Self { engine, bonds, .. } = self;
        let operation = &approved.operation;
        let peer = operation.peer.ok_or(ErrorCode::INTERNAL);
        match operation.topic {
            Topic::Pairing => self.pairings.on_approved(engine, bonds, operation)?,
            Topic::Approvers => {}
            Topic::Move => bonds.open(peer?)?.accept_move(engine),
            Topic::Unblock => bonds.set_blocked(engine, peer?, false),
            Topic::Permissions => bonds.open(peer?)?.set_permissions(engine, operation.data()?),
            Topic::Name => engine.give_name(peer?, operation.data()?),
            Topic::History => self.delete_finished(operation.data()?),
            Topic::Policy => self.adopt_policy(operation.data()?),
            Topic::Consent => self.agreements.approve(engine, bonds, approved, proof)?,
            Topic::Withdrawal => self.agreements.take_withdrawal(engine, bonds, approved, proof)?,
            Topic::Negotiation | Topic::Budget => {
                self.negotiating(|it, lower| it.on_approved(lower, approved))?;
            }
            Topic::Share => self.bridging(|it, lower| it.on_approved(lower, approved))?,
            Topic::Delegation => self.delegating(|it, lower| it.on_approved(lower, approved))?,
        }
        Ok(())
    }
}
