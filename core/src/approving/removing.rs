//! Changing who the approvers are, and passing on the lists that say so.

use crate::agent::Agent;
use crate::approver::{ApproverList, Certified, Decree};
use crate::archive::Entry;
use crate::bond::Layer;
use crate::crypto::Digest;
use crate::engine::{Approved, OwnApprover};
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, Proof, Topic};
use crate::identity::RootId;
use crate::pairing::{PairingId, PairingState};
use crate::policy::Policy;
use crate::wallet::Question;
use crate::wire::Codec;

impl Agent {
    /// Keeps the certificate or the list that the root has signed, if the item asked for one.
    pub(crate) fn take_decree(&mut self, approved: &Approved, proof: &Proof) -> Result<()> {
        let (Question::Approver(draft), Proof::Root { signature }) = (&approved.question, proof)
        else {
            return Ok(());
        };
        let text = draft.attach(signature)?;
        let Some(device) = approved.operation.peer else {
            self.set_suspended(false);
            return self.adopt_list(&ApproverList::open(&text)?);
        };
        let (certified, own) = (Certified::open(&text)?, &mut self.engine.approvers.own);
        own.iter_mut().for_each(|earlier| earlier.is_removed |= earlier.device() == device);
        own.push(OwnApprover { certified, is_removed: false, is_suspended: false, sent: None });
        self.engine.save_approvers();
        // A model that reads the store could otherwise still approve, with a code.
        self.adopt_policy(Policy { root_only: true, ..self.policy() });
        self.ask_for_list().map(drop)
    }

    /// A backup, or what an old host wrote, may leave out a removal. So the root says who remains.
    pub(crate) fn doubt_approvers(&mut self) -> Result<()> {
        self.set_suspended(true);
        self.ask_for_list().map(drop)
    }

    fn set_suspended(&mut self, is_suspended: bool) {
        let own = &mut self.engine.approvers.own;
        own.iter_mut().for_each(|approver| approver.is_suspended = is_suspended);
        if !own.is_empty() {
            self.engine.save_approvers();
        }
    }

    pub(super) fn remove(&mut self, id: Digest) -> Result<ItemId> {
        let mut own = self.engine.approvers.own.iter_mut();
        let approver = own.find(|it| it.certified.certificate.id == id);
        let approver = approver.ok_or(ErrorCode::APPROVER_REMOVED)?;
        approver.is_removed = true;
        let device = approver.device();
        self.engine.save_approvers();
        self.end_link(device)?;
        Ok(self.ask_for_list()?.ok_or(ErrorCode::INTERNAL)?)
    }

    /// Asks the root for a list in place of any that waits, if it has yet to keep or retire someone.
    pub(crate) fn ask_for_list(&mut self) -> Result<Option<ItemId>> {
        let engine = &mut self.engine;
        engine.cancel_topic(Topic::Approvers, None);
        if engine.approvers.own.iter().all(OwnApprover::may_answer) {
            return Ok(None);
        }
        let kept = engine.approvers.live().map(|it| it.certified.clone()).collect();
        let question = engine.ask_root_to(Decree::KeepOnly(kept));
        let operation = GatedOperation { topic: Topic::Approvers, peer: None, data: Vec::new() };
        engine.ask(operation, question, String::new()).map(Some)
    }

    pub(crate) fn on_list(&mut self, peer: RootId, body: &[u8]) -> Result<()> {
        let list = ApproverList::from_wire(body)?;
        ensure(list.root == peer || list.root == self.root(), ErrorCode::WRONG_ROOT)?;
        self.adopt_list(&list)
    }

    /// Either side may have lost a list. A restored agent learns of its own in this way.
    pub(super) fn repeat_lists(&mut self, peer: RootId) {
        for root in [self.root(), peer] {
            for list in self.engine.lists(root).to_vec() {
                self.bonds.tell(&mut self.engine, peer, Layer::Approvers, &list);
            }
        }
    }

    fn adopt_list(&mut self, list: &ApproverList) -> Result<()> {
        if !self.engine.keep_list(list) {
            return Ok(());
        }
        let is_own = list.root == self.root();
        if is_own {
            self.forget_retired(list)?;
            for contact in self.contacts() {
                self.bonds.tell(&mut self.engine, contact.peer, Layer::Approvers, list);
            }
        }
        self.agreements.drop_retired(&mut self.engine, &self.bonds, list.root);
        if is_own {
            // The index does not say who signed, so each body is read once.
            let archived = self.engine.archive.index.with(None).filter(|it| it.body.is_some());
            for entry in archived.copied().collect::<Vec<_>>() {
                self.engine.put_entry(Entry { is_unconfirmed: true, ..entry }, &[]);
            }
            self.engine.save_index();
            self.review_confirmations(true);
        }
        Ok(())
    }

    fn forget_retired(&mut self, list: &ApproverList) -> Result<()> {
        let own = &mut self.engine.approvers.own;
        let retired = own.extract_if(.., |it| list.retires(&it.certified.certificate));
        let devices: Vec<_> = retired.map(|approver| approver.device()).collect();
        devices.into_iter().try_for_each(|device| self.end_link(device))?;
        // A certificate that was drafted before the list would be retired from the start. One that
        // is signed already is in the list, or has just been retired by it.
        let statuses = self.pairings.statuses();
        let is_signed = |id: &&[u8; 16]| {
            let mut own = statuses.iter().filter(|it| it.id.as_bytes() == *id).peekable();
            own.peek().is_some() && own.all(|it| it.state == PairingState::WaitingForPeer)
        };
        let signed = self.engine.approvers.expected.iter().filter(is_signed).copied().collect();
        self.expect_only(signed, ErrorCode::PAIRING_CANCELLED);
        self.ask_for_list().map(drop)
    }

    /// Ends every other pairing by which a device may come, with this as its outcome.
    pub(crate) fn expect_only(&mut self, pairings: Vec<[u8; 16]>, outcome: ErrorCode) {
        let Self { engine, pairings: all, .. } = self;
        for earlier in std::mem::replace(&mut engine.approvers.expected, pairings) {
            if !engine.approvers.expected.contains(&earlier) {
                all.end_with(engine, PairingId::from_bytes(earlier), &outcome.into());
            }
        }
        engine.save_approvers();
    }

    /// Unless the device has been linked again with another key.
    fn end_link(&mut self, device: RootId) -> Result<()> {
        if self.engine.approvers.live().any(|approver| approver.device() == device) {
            return Ok(());
        }
        self.pairings.on_revoked(&mut self.engine, device);
        let has_keys = self.bonds.get(device).is_ok_and(|bond| bond.has_keys());
        if has_keys { self.end_bond(device, true) } else { Ok(()) }
    }
}
