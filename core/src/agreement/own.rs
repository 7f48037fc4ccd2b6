//! This person's part: being asked, approving and withdrawing.

use super::{Agreement, Agreements};
use crate::bond::Bonds;
use crate::consent::{
    Approval, ApprovalDraft, Stance, Withdrawal, sign_dated_approval, sign_withdrawal,
};
use crate::document::Json;
use crate::engine::{Approved, Engine, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, Proof, Topic};
use crate::handshake::Host;
use crate::identity::RootId;
use crate::time::Timestamp;
use crate::wallet::{Question, changes_since};

impl Agreements {
    /// The agreement that a gate item is about, unless the item's version is stale.
    pub fn about(&mut self, operation: &GatedOperation) -> Result<&mut Agreement> {
        let (context, version): (String, u64) = operation.data()?;
        let agreement = self.get_mut(&context).map_err(|_| ErrorCode::ITEM_CLOSED)?;
        agreement.check_version(version).map(|()| agreement)
    }

    /// Lets the current version be put to the person, and does so now if the gate allows.
    pub fn offer(&mut self, engine: &mut Engine, context: &str) -> Result<()> {
        self.get_mut(context)?.draft.askable = true;
        if self.ask(engine, context).is_err() {
            self.get(context)?.save_draft(engine);
        }
        Ok(())
    }

    /// Asks about a version that was offered, with what changed since the last that they saw.
    pub fn ask(&mut self, engine: &mut Engine, context: &str) -> Result<ItemId> {
        let allowed = self.check_may_consent();
        let agreement = self.get_mut(context)?;
        allowed.and_then(|()| agreement.ask(engine))
    }

    /// Signs, or takes the person's signature, for an item that passed the gate.
    pub fn approve(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        approved: &Approved,
        proof: &Proof,
    ) -> Result<()> {
        let statement = self.about(&approved.operation)?.sign(engine, approved, proof)?;
        let approval = Approval::open_with(&statement, &mut self.chains)?;
        let agreement = self.about(&approved.operation)?;
        if agreement.has_stranger(engine.root(), bonds) {
            let certificate = engine.own.host.chain.root_certificate();
            agreement.take_name(engine, bonds, engine.root(), &certificate);
        }
        agreement.count_approval(engine, bonds, engine.root(), &approval, &statement)
    }

    /// Signs, or takes the person's signature of, a withdrawal that passed the gate.
    pub fn take_withdrawal(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        approved: &Approved,
        proof: &Proof,
    ) -> Result<()> {
        let ((context, version), _): ((String, u64), bool) = approved.operation.data()?;
        let agreement = self.get_mut(&context)?;
        let Some(statement) = signed_by_person(engine, approved, proof).transpose()? else {
            return agreement.withdraw_version(engine, bonds, version).map(drop);
        };
        let withdrawal = Withdrawal::open(&statement)?;
        agreement.count_withdrawal(engine, bonds, engine.root(), &withdrawal, &statement)
    }
}

/// The statement that the proof completes, if it is a signature.
fn signed_by_person(engine: &Engine, approved: &Approved, proof: &Proof) -> Option<Result<String>> {
    let Question::Consent { issued_at, terms, content, stance } = &approved.question else {
        return None;
    };
    let (approver, signature) = match proof {
        Proof::Code { .. } => return None,
        Proof::Root { signature } => (None, signature.as_slice()),
        Proof::Approver { approver, signature } => {
            (engine.approvers.certified(*approver), signature.as_slice())
        }
    };
    let (leaf, nonce) = (engine.own.host.chain.leaf_key(), *approved.item.as_bytes());
    let signer = (engine.root(), approver);
    let draft = ApprovalDraft::of(*stance, *issued_at, signer, terms, content, leaf, nonce);
    Some(draft.map(|draft| draft.attach_checked(signature)))
}

impl Agreement {
    fn ask(&mut self, engine: &mut Engine) -> Result<ItemId> {
        self.check_open()?;
        ensure(self.draft.askable && !self.has_approved(engine.root()), ErrorCode::ITEM_CLOSED)?;
        let end = self.check_not_ended(engine.now)?;
        if let Some(item) = self.waiting_item(engine) {
            // A new item would bring new tries.
            return engine.ask_again(item).map(|()| item);
        }
        let (terms, content) = (self.draft.terms.clone(), self.content().clone());
        let stance = Stance::approving(self.agreed_version().filter(|_| self.is_general()));
        let question = Question::Consent { issued_at: engine.now, terms, content, stance };
        let operation = self.operation();
        let item =
            engine.ask(operation.clone(), question, changes_since(self.seen(), self.content()))?;
        engine.ask_until(&|other| *other == operation, end);
        self.draft.asked = true;
        self.save_draft(engine);
        Ok(item)
    }

    pub fn stop_asking(&mut self, engine: &mut Engine) {
        let operation = self.operation();
        engine.cancel(&|other| *other == operation);
        if std::mem::take(&mut self.draft.askable) {
            self.save_draft(engine);
        }
    }

    pub fn waiting_item(&self, engine: &Engine) -> Option<ItemId> {
        let operation = self.operation();
        engine.waiting().find(|item| item.operation == operation).map(|item| item.id)
    }

    fn sign(&self, engine: &mut Engine, approved: &Approved, proof: &Proof) -> Result<String> {
        let by_person = signed_by_person(engine, approved, proof);
        let statement = by_person.unwrap_or_else(|| self.assert(engine, engine.now))?;
        engine.signal(Signal::ConsentGiven {
            context: self.context().into(),
            version: self.version(),
        });
        Ok(statement)
    }

    /// Has the host withdraw as far as that undoes no agreement, and asks the person for the rest.
    pub fn take_back(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        version: u64,
    ) -> Result<()> {
        self.matter(version)?;
        let is_firm = self.is_firm(engine.root(), version) == Some(true);
        // Either side may stop a task, and the consent to it says nothing more.
        let is_agreed = self.record(version).is_ok() && !self.is_for_a_task()
            || version == self.version() && self.is_pledged(engine.root());
        if !(is_firm || is_agreed) || self.is_void(version) {
            return self.withdraw_version(engine, bonds, version).map(drop);
        }
        let operation = self.withdrawal_operation(engine.root(), version);
        let waiting = engine.waiting().find(|item| item.operation == operation).map(|item| item.id);
        if let Some(item) = waiting {
            return engine.ask_again(item);
        }
        engine.check_gate_room(None)?;
        if is_firm {
            self.withdraw_version(engine, bonds, version)?;
        }
        self.ask_to_withdraw(engine, version)
    }

    pub fn ask_to_withdraw(&self, engine: &mut Engine, version: u64) -> Result<()> {
        let (terms, content) = self.matter(version)?;
        let question =
            Question::Consent { issued_at: engine.now, terms, content, stance: Stance::Withdraw };
        let operation = self.withdrawal_operation(engine.root(), version);
        engine.ask(operation, question, String::new()).map(drop)
    }

    /// Has the host decline or withdraw from the current version. None if it already has.
    pub fn withdraw(&mut self, engine: &mut Engine, bonds: &mut Bonds) -> Result<Option<String>> {
        self.withdraw_version(engine, bonds, self.version())
    }

    fn withdraw_version(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        version: u64,
    ) -> Result<Option<String>> {
        let own = engine.root();
        if self.votes.withdrawn(version).any(|root| root == own) {
            return Ok(None);
        }
        let Host { chain, key, .. } = &engine.own.host;
        let statement = sign_withdrawal(engine.now, chain, key, self.context(), version)?;
        self.count_withdrawal(engine, bonds, own, &Withdrawal::open(&statement)?, &statement)?;
        Ok(Some(statement))
    }

    /// Makes sure that the current version can never be completed with this person's approval.
    pub fn abandon(&mut self, engine: &mut Engine, bonds: &mut Bonds) -> Result<()> {
        self.stop_asking(engine);
        if self.may_have_approved(engine.root()) {
            self.withdraw(engine, bonds)?;
        }
        Ok(())
    }

    /// The earlier versions that a prompt compares with.
    pub fn seen(&self) -> &[(u64, Json)] {
        &self.draft.seen
    }

    pub(super) fn assert(&self, engine: &Engine, at: Timestamp) -> Result<String> {
        let Host { chain, key, .. } = &engine.own.host;
        sign_dated_approval(engine.now, at, chain, key, &self.draft.terms, self.content())
    }

    pub(super) fn withdrawal_operation(&self, own: RootId, version: u64) -> GatedOperation {
        let needs_signature = self.is_firm(own, version) == Some(true);
        let matter = (self.context().to_owned(), version);
        GatedOperation::new(Topic::Withdrawal, None, &(matter, needs_signature))
    }

    pub fn operation(&self) -> GatedOperation {
        GatedOperation::new(
            Topic::Consent,
            self.draft.upstream,
            &(self.context().to_owned(), self.version()),
        )
    }
}
