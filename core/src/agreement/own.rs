//! This person's part: being asked, approving and withdrawing.

use super::{Agreement, Agreements};
use crate::bond::Bonds;
use crate::consent::{Approval, ApprovalDraft, Withdrawal, sign_approval, sign_withdrawal};
use crate::engine::{Approved, Engine, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, Proof, Topic};
use crate::handshake::Host;
use crate::wallet::Question;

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

    /// Signs, or takes the root's signature, for an item that passed the gate.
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
        agreement.count_approval(engine, bonds, engine.root(), &approval, &statement)
    }
}

impl Agreement {
    fn ask(&mut self, engine: &mut Engine) -> Result<ItemId> {
        self.check_open()?;
        ensure(self.draft.askable && !self.has_approved(engine.root()), ErrorCode::ITEM_CLOSED)?;
        if let Some(item) = self.waiting_item(engine) {
            // A new item would bring new tries.
            return engine.ask_again(item).map(|()| item);
        }
        let (terms, content) = (self.draft.terms.clone(), self.content().clone());
        let question = Question::Consent { issued_at: engine.now, terms, content };
        let item = engine.ask(self.operation(), question, self.changes())?;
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
        let statement = match (proof, &approved.question) {
            (Proof::Root { signature }, Question::Consent { issued_at, terms, content }) => {
                let (leaf, nonce) = (engine.own.host.chain.leaf_key(), *approved.item.as_bytes());
                ApprovalDraft::new(*issued_at, engine.root(), terms, content, leaf, nonce)?
                    .attach(signature)?
            }
            _ => self.assert(engine)?,
        };
        engine.signal(Signal::ConsentGiven {
            context: self.context().into(),
            version: self.version(),
        });
        Ok(statement)
    }

    /// Declines or withdraws from the current version. None if this person already has.
    pub fn withdraw(&mut self, engine: &mut Engine, bonds: &mut Bonds) -> Result<Option<String>> {
        let own = engine.root();
        if self.votes.withdrawn(self.version()).any(|root| root == own) {
            return Ok(None);
        }
        let Host { chain, key, .. } = &engine.own.host;
        let statement = sign_withdrawal(engine.now, chain, key, self.context(), self.version())?;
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

    /// A peer can replace a prompt before anyone reads it, so the last is never the only baseline.
    fn changes(&self) -> String {
        let mut remark = String::new();
        for (index, (version, seen)) in self.draft.seen.iter().rev().enumerate() {
            let changes = seen.changes_for_person(self.content());
            let since =
                if index == 0 { "you last saw it".into() } else { format!("version {version}") };
            if !changes.is_empty() {
                remark += &format!("\nChanged since {since}:\n{changes}");
            }
        }
        remark
    }

    pub(super) fn assert(&self, engine: &Engine) -> Result<String> {
        let Host { chain, key, .. } = &engine.own.host;
        sign_approval(engine.now, chain, key, &self.draft.terms, self.content())
    }

    pub fn operation(&self) -> GatedOperation {
        GatedOperation::new(
            Topic::Consent,
            self.draft.upstream,
            &(self.context().to_owned(), self.version()),
        )
    }
}
