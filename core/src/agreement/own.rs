//! This person's part: being asked, approving and withdrawing.

use super::{Agreement, AgreementState, Agreements};
use crate::bond::Bonds;
use crate::consent::{Approval, ApprovalDraft, Withdrawal, sign_approval, sign_withdrawal};
use crate::engine::{Approved, Engine, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{ItemId, Matter, Proof, Topic};
use crate::handshake::Host;
use crate::identity::RootId;
use crate::wallet::Question;

impl Agreements {
    /// The agreement that a gate item is about, unless the item's version is stale.
    pub fn about(&mut self, matter: &Matter) -> Result<&mut Agreement> {
        let (context, version): (String, u64) = matter.data()?;
        let agreement = self.get_mut(&context)?;
        agreement.check_version(version).map(|()| agreement)
    }

    /// Withdraws every approval that stands in an agreement with `peer`, and gives the statements.
    pub fn withdraw_from(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
    ) -> Result<Vec<String>> {
        let own = engine.root();
        let approved = self.0.iter_mut().filter(|agreement| {
            agreement.draft.terms.roots.contains(&peer) && agreement.has_approved(own)
        });
        approved.filter_map(|agreement| agreement.withdraw(engine, bonds).transpose()).collect()
    }

    /// Takes the prompts away from what came through a bond that has ended.
    pub fn on_bond_ended(&mut self, engine: &mut Engine, peer: RootId) {
        let cut_off = self.0.iter_mut().filter(|agreement| {
            agreement.draft.upstream == Some(peer)
                || agreement.draft.downstream == [peer] && agreement.draft.upstream.is_none()
        });
        cut_off.for_each(|agreement| agreement.stop_asking(engine));
    }

    /// An old leaf's approvals stop counting, so the new leaf asserts the open ones again.
    pub fn reassert(&mut self, engine: &mut Engine, bonds: &mut Bonds) -> Result<()> {
        let own = engine.root();
        for agreement in
            self.0.iter_mut().filter(|agreement| agreement.state() == AgreementState::Open)
        {
            if agreement.votes.approvals.iter().any(|held| held.root == own && held.leaf.is_some())
            {
                let statement = agreement.assert(engine)?;
                agreement.count_approval(
                    engine,
                    bonds,
                    own,
                    &Approval::open(&statement)?,
                    &statement,
                )?;
            }
        }
        Ok(())
    }
}

impl Agreement {
    /// Lets the current version be put to the person, and does so now if the gate allows.
    pub fn offer(&mut self, engine: &mut Engine) {
        self.draft.askable = true;
        if self.ask(engine).is_err() {
            self.save_draft(engine);
        }
    }

    /// Asks about a version that was offered, with what changed since the last that they saw.
    pub fn ask(&mut self, engine: &mut Engine) -> Result<ItemId> {
        engine.check_may_consent()?;
        self.check_open()?;
        ensure(self.draft.askable && !self.has_approved(engine.root()), ErrorCode::ITEM_CLOSED)?;
        engine.check_gate_room()?;
        let (terms, content) = (self.draft.terms.clone(), self.content().clone());
        let changes =
            self.draft.seen.replace(content.clone()).map(|seen| seen.changes_for_person(&content));
        let remark = changes
            .filter(|changes| !changes.is_empty())
            .map(|changes| format!("\nChanged since you last saw it:\n{changes}"));
        let matter = self.matter();
        engine.cancel(&|other| *other == matter);
        self.save_draft(engine);
        engine.ask(
            matter,
            Question::Consent { issued_at: engine.now, terms, content },
            remark.unwrap_or_default(),
        )
    }

    pub fn stop_asking(&mut self, engine: &mut Engine) {
        let matter = self.matter();
        engine.cancel(&|other| *other == matter);
        if std::mem::take(&mut self.draft.askable) {
            self.save_draft(engine);
        }
    }

    pub fn is_being_asked(&self, engine: &Engine) -> bool {
        let matter = self.matter();
        engine.waiting().any(|item| item.matter == matter)
    }

    /// Signs, or takes the root's signature, for an item that passed the gate.
    pub fn approve(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        approved: &Approved,
        proof: &Proof,
    ) -> Result<()> {
        let statement = match (proof, &approved.question) {
            (Proof::Root { signature }, Question::Consent { issued_at, terms, content }) => {
                let (leaf, nonce) = (engine.own.host.chain.leaf_key(), *approved.item.as_bytes());
                ApprovalDraft::new(*issued_at, engine.root(), terms, content, leaf, nonce)?
                    .attach(signature)?
            }
            _ => self.assert(engine)?,
        };
        engine
            .signals
            .push(Signal::ConsentGiven { context: self.context().into(), version: self.version() });
        self.count_approval(engine, bonds, engine.root(), &Approval::open(&statement)?, &statement)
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
        if self.has_approved(engine.root()) {
            self.withdraw(engine, bonds)?;
        }
        Ok(())
    }

    fn assert(&self, engine: &Engine) -> Result<String> {
        let Host { chain, key, .. } = &engine.own.host;
        sign_approval(engine.now, chain, key, &self.draft.terms, self.content())
    }

    pub fn matter(&self) -> Matter {
        Matter::new(
            Topic::Consent,
            self.draft.upstream,
            &(self.context().to_owned(), self.version()),
        )
    }
}
