//! Putting questions to the person: each change to the gate's table, with its prompt, event,
//! record and timer.

use super::{Engine, Own, Signal, Timer};
use crate::audit::{AuditAct, GateDecision};
use crate::error::{ErrorCode, Result};
use crate::event::Event;
use crate::gate::{Answer, GatedOperation, Item, ItemId, ItemState, Proof, Topic};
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
    /// Puts a question to the person, for as long as it takes. `remark` must be safe to show.
    pub fn ask(
        &mut self,
        operation: GatedOperation,
        question: Question,
        remark: String,
    ) -> Result<ItemId> {
        operation.share().map_or(Ok(()), |share| self.check_gate_room(share))?;
        let number = self.items.next_number();
        let mut item = Item::new(number, &mut self.random, operation, question, remark);
        let code_key = (!self.own.policy.root_only).then_some(&self.own.local_key);
        let chain = &self.own.host.chain;
        self.output.prompts.push(item.prompt(&mut self.random, chain, &self.names, code_key)?);
        let (id, GatedOperation { topic, peer, .. }) = (item.id, &item.operation);
        self.emit(Event::ApprovalNeeded { item: id, topic: *topic, peer: *peer });
        self.items.add(item);
        self.save_item(id);
        Ok(id)
    }

    /// Gives these questions the end of their matter.
    pub fn ask_until(&mut self, applies: &dyn Fn(&GatedOperation) -> bool, end: Timestamp) {
        let changed = self.waiting().filter(|it| it.expires_at != end && applies(&it.operation));
        for id in changed.map(|item| item.id).collect::<Vec<_>>() {
            self.items.get_mut(id).into_iter().for_each(|item| item.expires_at = end);
            let unreleased = self.output.prompts.iter_mut().filter(|prompt| prompt.item == id);
            unreleased.for_each(|prompt| prompt.expires_at = end);
            self.save_item(id);
        }
    }

    pub fn check_gate_room(&self, peer: Option<RootId>) -> Result<()> {
        self.items.check_room(peer)
    }

    pub fn ask_again(&mut self, id: ItemId) -> Result<()> {
        let code_key = (!self.own.policy.root_only).then_some(&self.own.local_key);
        let (item, chain) = (self.items.get_mut(id)?, &self.own.host.chain);
        item.waiting()?.question.keep_recent(self.now);
        let prompt = item.prompt(&mut self.random, chain, &self.names, code_key)?;
        self.output.prompts.retain(|unreleased| unreleased.item != id);
        self.output.prompts.push(prompt);
        self.save_item(id);
        Ok(())
    }

    pub fn approve(&mut self, id: ItemId, proof: &Proof) -> Result<Approved> {
        let (decision, approver) = match proof {
            Proof::Code { .. } => (GateDecision::Code, None),
            Proof::Root { .. } => (GateDecision::Root, None),
            Proof::Approver { approver, .. } => {
                (GateDecision::Approver, self.approvers.certified(*approver))
            }
        };
        let Own { host, policy, local_key, .. } = &self.own;
        let checked =
            self.items.get_mut(id)?.check(&host.chain, (*policy, local_key), approver, proof);
        if let Err(error) = checked {
            if decision == GateDecision::Code && error.code() == ErrorCode::WRONG_PROOF {
                self.save_item(id);
            }
            return Err(error);
        }
        let (operation, question) = self.decide(id, decision)?;
        Ok(Approved { item: id, operation, question })
    }

    pub fn decline(&mut self, id: ItemId) -> Result<()> {
        let (operation, _) = self.decide(id, GateDecision::Declined)?;
        self.signals.push(Signal::NotApproved { operation, declined: true });
        Ok(())
    }

    /// Whether the item was already answered in just this way.
    pub fn was_answered(&self, id: ItemId, answer: Answer) -> bool {
        self.items.get(id).is_some_and(|item| item.answer == Some(answer))
    }

    /// Notes an answer that has been carried out, so that giving it again does no harm.
    pub fn note_answer(&mut self, id: ItemId, answer: Answer) {
        self.items.get_mut(id).into_iter().for_each(|item| item.answer = Some(answer));
        self.save_item(id);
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

    /// A backup may have forgotten an answer, so no code or signature from before it may count.
    pub fn ask_everything_anew(&mut self) -> Result<()> {
        for id in self.waiting().map(|item| item.id).collect::<Vec<_>>() {
            let item = self.items.get_mut(id)?;
            let (operation, end) = (item.operation.clone(), item.expires_at);
            if end > self.now {
                let waiting = item.waiting()?;
                let (question, remark) = (waiting.question.clone(), waiting.remark.clone());
                self.close_all(&|item| item.id == id, false);
                self.ask(operation.clone(), question, remark)?;
                self.ask_until(&|other| *other == operation, end);
            }
        }
        Ok(())
    }

    pub fn expire_items(&mut self, due: Timestamp) {
        for operation in self.close_all(&|item| item.expires_at <= due, true) {
            self.signals.push(Signal::NotApproved { operation, declined: false });
        }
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
        self.are_devices_behind = true;
        if let (Some(journal), Some(item)) = (&mut self.journal, self.items.get(id)) {
            journal.put(&mut self.random, Kind::Item.key(*id.as_bytes()), &|out| item.put(out));
        }
        self.arm_gate();
    }

    pub fn arm_gate(&mut self) {
        self.timers.set(Timer::Gate, self.items.next_expiry());
    }
}
