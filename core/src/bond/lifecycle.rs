//! How a bond begins, follows its peer to new leaves, and ends.

use super::receive::report_undelivered;
use super::transmit::Transmission;
use super::{Bond, Bonds, Content, Relation, Traffic};
use crate::audit::AuditAct;
use crate::document::Object;
use crate::engine::{Engine, Signal};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result};
use crate::event::{DeliveryFailure, Event};
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::handshake::Peer;
use crate::identity::Succession;
use crate::policy::Permissions;
use crate::store::Kind;
use crate::stream::{Frame, Payload};
use crate::time::DAY;
use crate::wallet::Question;

/// How long a finished bond waits for its last acknowledgement, which the peer sends only once.
const LAST_WAIT: std::time::Duration = DAY.saturating_mul(30);

pub(crate) enum Ending {
    /// This side ends it, and tells the peer what it withdraws.
    Revoked {
        withdrawals: Vec<String>,
    },
    /// Its one negotiation is over, which the peer knows too.
    Finished,
    /// This side ends it without a word: it blocks the peer, or has paired with it again.
    Silent,
    ByPeer,
}

impl Bonds {
    /// Applies the newest-leaf rule to a chain from a first contact. None if there is no pin.
    pub fn recognise(&mut self, engine: &mut Engine, peer: &Peer) -> Result<Option<Succession>> {
        let Ok(bond) = self.get_mut(peer.pin.root) else { return Ok(None) };
        let succession = match bond.pin().compare(&peer.pin) {
            // Only once the person approves does this leaf take the place of the old host's word.
            Err(_) if !bond.relation.peer.is_proven() => return Ok(Some(Succession::Renewed)),
            succession => succession?,
        };
        if succession != Succession::Same {
            // The pairing's own prompt shows the new address.
            bond.adopt(engine, peer.clone(), succession);
            bond.settle(engine);
        }
        Ok(Some(succession))
    }

    /// The same for a first contact that the person has approved, which also mends a false pin.
    pub fn recognise_approved(&mut self, engine: &mut Engine, peer: &Peer) -> Result<()> {
        self.recognise(engine, peer)?;
        if let Some(bond) =
            self.get_mut(peer.pin.root).ok().filter(|it| !it.relation.peer.is_proven())
        {
            bond.relation.peer = peer.clone();
            bond.save_relation(engine);
            engine.signal(Signal::PinChanged { peer: peer.pin.root });
            bond.end_epochs(engine);
            bond.schedule_handshake(engine);
        }
        Ok(())
    }
}

impl Bond {
    /// Keeps the layers above from sending, until [`Self::end`].
    pub fn stop_sending(&mut self) {
        self.is_ending = true;
    }

    pub fn end(&mut self, engine: &mut Engine, ending: Ending) {
        let (peer, was_open) = (self.root(), self.is_open());
        let by_peer = matches!(ending, Ending::ByPeer);
        let close = |withdrawals| Transmission::Control(Payload::Close { withdrawals });
        let mut farewells = Vec::new();
        match ending {
            Ending::Revoked { withdrawals } => {
                let first = withdrawals.iter().take(Frame::MAX_WITHDRAWALS).cloned();
                self.transmit(engine, close(first.collect()));
                farewells = self.unheard_farewells(engine);
                farewells.extend(self.write_farewell(engine, withdrawals));
            }
            Ending::Finished => self.transmit(engine, close(Vec::new())),
            Ending::Silent | Ending::ByPeer => {}
        }
        // A former host could send the close, so only this side's own act erases the secret.
        self.relation.closed = by_peer && !self.is_finishing();
        let is_erased = !self.relation.closed && self.erase_keys(engine);
        self.set_farewells(engine, farewells);
        self.finish_upgrade(engine);
        if was_open || is_erased {
            engine.log(&AuditAct::Revocation { peer: Some(peer), grant: None });
        }
        // A farewell goes to the last accepted address, and a bond that reopens starts from there.
        self.relation.moved_from.take_if(|_| self.farewells.is_empty() && !self.relation.closed);
        (self.relation.unconfirmed, self.relation.deposit_token) = (None, None);
        (self.relation.finishing, self.is_ending) = (None, false);
        self.save_relation(engine);

        self.end_epochs(engine);
        let mut ids = Vec::new();
        while let Some(mut message) = self.pop(engine) {
            ids.extend(Content::id(&message.content));
            if Content::is_for_a_layer(&message.content) {
                engine.signal(Signal::Unheard {
                    peer,
                    content: std::mem::take(&mut message.content),
                });
            }
        }
        self.drop_held(engine);
        let Traffic { outbox, inbound, last_heard, .. } = std::mem::take(&mut self.traffic);
        self.traffic.last_heard = last_heard;
        if self.relation.closed {
            // If a newer leaf reopens it, both streams go on from where they were.
            (self.traffic.outbox, self.traffic.inbound) = (outbox, inbound);
        }
        self.chosen_ids.clear(engine, Kind::ChosenId, self.number);
        self.closed_threads.clear(engine, Kind::ClosedThread, self.number);
        self.settle(engine);

        engine.cancel_topic(Topic::Move, Some(peer));
        engine.cancel_topic(Topic::Permissions, Some(peer));
        report_undelivered(engine, peer, ids, DeliveryFailure::BondEnded);
        if was_open {
            engine.emit(Event::BondEnded { peer, by_peer });
        }
        if is_erased {
            engine.signal(Signal::KeysErased { peer });
        }
        if was_open {
            engine.signal(Signal::BondEnded { peer });
        }
    }

    /// Ends the bond once the peer has everything that was sent on it.
    pub fn finish_when_delivered(&mut self, engine: &mut Engine) {
        self.relation.finishing.get_or_insert(engine.now + LAST_WAIT);
        self.save_relation(engine);
        self.finish_receiving(engine);
    }

    pub(super) fn rewind_last_wait(&mut self, engine: &mut Engine) {
        if self.relation.finishing > Some(engine.now + LAST_WAIT + DAY) {
            self.relation.finishing = Some(engine.now + LAST_WAIT);
            self.save_relation(engine);
        }
    }

    pub fn set_permissions(&mut self, engine: &mut Engine, permissions: Permissions) {
        let peer = self.root();
        if let Some(keys) = &mut self.relation.keys {
            if keys.permissions.tasks && !permissions.tasks {
                engine.signal(Signal::TasksForbidden { peer });
            }
            keys.permissions = permissions;
            self.save_relation(engine);
            self.cut_bucket(engine);
        }
    }

    /// Asks the person about the peer's new address.
    pub fn ask_about_move(&self, engine: &mut Engine) -> Result<ItemId> {
        let from = self.relation.moved_from.as_ref().filter(|_| self.is_open());
        let from = from.ok_or(ErrorCode::NO_MOVE)?;
        let details = Object::new()
            .with("peer", &self.root())
            .with("name", &self.name())
            .with("from", &from.as_str())
            .with("to", &self.pin().address.as_str());
        let question = Question::action("move", &details)?;
        engine.cancel_topic(Topic::Move, Some(self.root()));
        engine.ask(GatedOperation::about(Topic::Move, self.root()), question, String::new())
    }

    /// A move that only a pairing's prompt showed would otherwise wait with no question.
    pub fn ask_unless_asking(&self, engine: &mut Engine) {
        let operation = GatedOperation::about(Topic::Move, self.root());
        if engine.waiting().all(|item| item.operation != operation) {
            // Most bonds have no move that waits.
            let _ = self.ask_about_move(engine);
        }
    }

    pub fn accept_move(&mut self, engine: &mut Engine) {
        self.relation.moved_from = None;
        self.save_relation(engine);
        engine.emit(Event::PeerMoved {
            peer: self.root(),
            address: self.pin().address.as_str().into(),
        });
        self.start_handshake(engine);
        self.settle(engine);
    }

    /// This host has a new leaf, which the peer has yet to see.
    pub fn introduce_new_leaf(&mut self, engine: &mut Engine) {
        (self.relation.reached, self.traffic.is_replaced) = (false, false);
        self.save_relation(engine);
        self.end_epochs(engine);
        self.schedule_handshake(engine);
    }

    /// Takes in what a bond's handshake showed of the peer.
    pub(super) fn meet(
        &mut self,
        engine: &mut Engine,
        peer: Peer,
        mask: Option<Mask>,
        succession: Succession,
    ) {
        let change = self.relation.keys.as_mut().zip(mask).filter(|(keys, new)| keys.mask != *new);
        let is_new_mask = change.map(|(keys, mask)| keys.mask = mask).is_some();
        if succession != Succession::Same {
            if std::mem::take(&mut self.relation.closed) {
                engine.signal(Signal::BondOpened { peer: self.root() });
            }
            self.adopt(engine, peer, succession);
            // There is nothing to ask about if the address is the same.
            let _ = self.ask_about_move(engine);
        } else if is_new_mask || self.relation.peer != peer {
            self.relation.peer = peer;
            self.save_relation(engine);
        }
    }

    /// The newest leaf wins at once.
    pub(super) fn adopt(&mut self, engine: &mut Engine, peer: Peer, succession: Succession) {
        let (root, address) = (peer.pin.root, peer.pin.address.clone());
        engine.cancel_topic(Topic::Move, Some(root));
        engine.emit(Event::PeerRenewed { peer: root, leaf: peer.pin.leaf_hash });
        engine.signal(Signal::PinChanged { peer: root });
        engine.log(&AuditAct::newer_leaf(&peer.pin, succession));
        // What the older leaf sent early would otherwise take its turn as the newer one's.
        self.drop_held(engine);

        // A token is for one mailbox, and must not be shown to another relay.
        self.relation.deposit_token.take_if(|_| succession == Succession::Moved);
        let earlier = std::mem::replace(&mut self.relation.peer, peer);
        let accepted = self.relation.moved_from.take().unwrap_or(earlier.pin.address);
        if accepted != address && self.relation.keys.is_some() {
            if engine.own.policy.auto_accept_moves {
                engine.emit(Event::PeerMoved { peer: root, address: address.as_str().into() });
            } else {
                self.relation.moved_from = Some(accepted);
            }
        }
        self.save_relation(engine);
        self.end_epochs(engine);
    }
}

impl Relation {
    /// A pin with no bond.
    pub(super) fn pinning(peer: Peer) -> Self {
        Self {
            peer,
            keys: None,
            closed: false,
            moved_from: None,
            unconfirmed: None,
            reached: false,
            deposit_token: None,
            finishing: None,
        }
    }
}
