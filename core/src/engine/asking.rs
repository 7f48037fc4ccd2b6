//! Putting questions to the person: each change to the gate's table, with its prompt, event,
//! record and timer.

use super::{Engine, Signal, Timer};
use crate::audit::{AuditAct, GateDecision};
use crate::error::{ErrorCode, Result};
use crate::event::Event;
use crate::gate::{GatedOperation, Item, ItemId, ItemState, Proof, Topic};
use crate::identity::RootId;
use crate::store::Kind;
use crate::time::Timestamp;
use crate::wallet::Question;
use crate::wire::Codec;

/// An item whose proof was right. Only [`Engine::approve`] makes one.
#[non_exhaustive]
pub(crate) struct Approved {
    pub item: ItemId,
    pub operation: GatedOperation,
    pub question: Question,
}

impl Engine {
    /// Puts a question to the person. `remark` must be safe to show.
    pub fn ask(
        &mut self,
        operation: GatedOperation,
        question: Question,
        remark: String,
    ) -> Result<ItemId> {
        self.check_gate_room()?;
        let mut item = Item::new(self.now, &mut self.random, operation, question, remark);
        let code_key = (!self.own.policy.root_only).then_some(&self.own.local_key);
        self.output.prompts.push(item.prompt(&mut self.random, &self.own.host.chain, code_key)?);
        let (id, GatedOperation { topic, peer, .. }) = (item.id, &item.operation);
        self.emit(Event::ApprovalNeeded { item: id, topic: *topic, peer: *peer });
        self.items.add(item);
        self.save_item(id);
        Ok(id)
    }

    pub fn check_gate_room(&self) -> Result<()> {
        self.items.check_room()
    }

    pub fn ask_again(&mut self, id: ItemId) -> Result<()> {
        let code_key = (!self.own.policy.root_only).then_some(&self.own.local_key);
        let prompt =
            self.items.get_mut(id)?.prompt(&mut self.random, &self.own.host.chain, code_key)?;
        self.output.prompts.retain(|unreleased| unreleased.item != id);
        self.output.prompts.push(prompt);
        self.save_item(id);
        Ok(())
    }

    pub fn approve(&mut self, id: ItemId, proof: &Proof) -> Result<Approved> {
        let code_key = (!self.own.policy.root_only).then_some(&self.own.local_key);
        let is_code = matches!(proof, Proof::Code { .. });
        if let Err(error) = self.items.get_mut(id)?.check(&self.own.host.chain, code_key, proof) {
            if is_code && error.code() == ErrorCode::WRONG_PROOF {
                self.save_item(id);
            }
            return Err(error);
        }
        let (operation, question) =
            self.decide(id, if is_code { GateDecision::Code } else { GateDecision::Root })?;
        Ok(Approved { item: id, operation, question })
    }

    pub fn decline(&mut self, id: ItemId) -> Result<()> {
        let (operation, _) = self.decide(id, GateDecision::Declined)?;
        self.signals.push(Signal::NotApproved { operation, declined: true });
        Ok(())
    }

    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.items.get(id)
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Item> {
        self.items.waiting()
    }

    /// Closes the items that no longer apply.
    pub fn cancel(&mut self, applies: &dyn Fn(&GatedOperation) -> bool) {
        self.close_all(&|item| applies(&item.operation), false);
    }

    pub fn cancel_topic(&mut self, topic: Topic, peer: Option<RootId>) {
        self.cancel(&|operation| operation.topic == topic && operation.peer == peer);
    }

    /// Closes every item, and tells each owner.
    pub fn drop_items(&mut self) {
        for operation in self.close_all(&|_| true, false) {
            self.signals.push(Signal::NotApproved { operation, declined: false });
        }
    }

    pub fn expire_items(&mut self, due: Timestamp) {
        for operation in self.close_all(&|item| item.expires_at <= due, true) {
            self.signals.push(Signal::NotApproved { operation, declined: false });
        }
    }

    /// After a load or a step back of the clock, no prompt has more than its hour left.
    pub fn rewind_items(&mut self) {
        for id in self.items.shorten(self.now + Item::LIFETIME) {
            self.save_item(id);
        }
        self.arm_gate();
    }

    fn decide(&mut self, id: ItemId, decision: GateDecision) -> Result<(GatedOperation, Question)> {
        let item = self.items.get_mut(id)?;
        let waiting = item.waiting()?;
        let (subject, question) = (waiting.digest(), waiting.question.clone());
        let operation = item.operation.clone();
        self.close(id, ItemState::Closed);
        self.log(&AuditAct::Decision { subject, decision });
        Ok((operation, question))
    }

    fn close_all(&mut self, applies: &dyn Fn(&Item) -> bool, expired: bool) -> Vec<GatedOperation> {
        let items = self.waiting().filter(|item| applies(item));
        let (ids, matters): (Vec<_>, _) =
            items.map(|item| (item.id, item.operation.clone())).unzip();
        for item in ids {
            self.close(item, if expired { ItemState::Expired } else { ItemState::Closed });
            self.emit(Event::ApprovalLapsed { item });
        }
        self.arm_gate();
        matters
    }

    fn close(&mut self, id: ItemId, state: ItemState) {
        self.output.prompts.retain(|unreleased| unreleased.item != id);
        if let Ok(item) = self.items.get_mut(id) {
            item.state = state;
        }
        self.save_item(id);
        // This one stays, however old it is, since the caller still has to act on it.
        if let Some(oldest) = self.items.trim_closed(id) {
            self.delete(Kind::Item.key(*oldest.as_bytes()));
        }
    }

    fn save_item(&mut self, id: ItemId) {
        if let (Some(journal), Some(item)) = (&mut self.journal, self.items.get(id)) {
            journal.put(Kind::Item.key(*id.as_bytes()), &|out| item.put(out));
        }
        self.arm_gate();
    }

    fn arm_gate(&mut self) {
        self.timers.set(Timer::Gate, self.items.next_expiry());
    }
}
