//! Keeping each device's questions equal to the gate's, and taking its answers.

use crate::agent::Agent;
use crate::bond::{Bonds, Layer};
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{ErrorCode, Result};
use crate::gate::{Item, ItemId, Proof, Topic};
use crate::identity::RootId;
use crate::link::{Asked, LinkMessage, MAX_QUESTIONS, Named};
use crate::message::MAX_MESSAGE;
use crate::wallet::Question;
use crate::wire::Codec;

/// A device that stays off costs no more than this. The rest follows as it acknowledges.
const MAX_UNREAD: (usize, usize) = (64, 4 << 20);

impl Agent {
    pub(crate) fn on_link_message(&mut self, peer: RootId, body: &[u8]) -> Result<()> {
        let message = LinkMessage::from_wire(body)?;
        let mut own = self.engine.approvers.own.iter();
        let Some(approver) = own.rfind(|approver| approver.device() == peer) else {
            return self.device.take(&mut self.engine, peer, message);
        };
        let id = approver.certified.certificate.id;
        match message {
            _ if approver.is_removed => return Err(ErrorCode::NOT_PERMITTED.into()),
            LinkMessage::Again => self.start_afresh(peer),
            LinkMessage::Answer { item, signature } => self.take_answer(peer, id, item, signature),
            _ => return Err(ErrorCode::NOT_PERMITTED.into()),
        }
        Ok(())
    }

    pub(crate) fn follow_for_approvers(&mut self, signal: &Signal) {
        match *signal {
            Signal::BondOpened { peer } | Signal::OutOfStep { peer, .. } => {
                self.repeat_lists(peer);
                self.start_afresh(peer);
                if self.device.serves(peer) && matches!(signal, Signal::OutOfStep { .. }) {
                    tell(&mut self.engine, &mut self.bonds, peer, &LinkMessage::Again);
                }
            }
            Signal::BondEnded { peer } if self.device.serves(peer) => {
                self.device.drop(&mut self.engine, peer, None);
            }
            _ => {}
        }
    }

    /// Sends each device what it lacks.
    pub(crate) fn update_devices(&mut self) {
        for place in 0..self.engine.approvers.own.len() {
            self.update_device(place);
        }
        self.engine.are_devices_behind = false;
    }

    fn update_device(&mut self, place: usize) -> Option<()> {
        let approver = self.engine.approvers.own.get(place).filter(|it| it.may_answer())?;
        let (device, before) = (approver.device(), approver.sent.clone());
        let welcome = LinkMessage::Welcome(approver.certified.clone());
        if before.is_none() && !tell(&mut self.engine, &mut self.bonds, device, &welcome) {
            return None;
        }
        let mut sent = before.clone().unwrap_or_default();
        let waiting = self.engine.waiting().filter(|item| !item.is_about_approvers());
        let wanted: Vec<_> =
            waiting.take(MAX_QUESTIONS).map(|it| (it.id, self.stamp(it))).collect();
        sent.retain(|&(item, _)| {
            let closed = LinkMessage::Closed { item };
            wanted.iter().any(|it| it.0 == item)
                || !tell(&mut self.engine, &mut self.bonds, device, &closed)
        });
        for (item, stamp) in wanted {
            if !sent.contains(&(item, stamp))
                && has_room(&self.bonds, device)
                && let Some(asked) = self.asked(item)
            {
                tell(&mut self.engine, &mut self.bonds, device, &LinkMessage::Asked(asked));
                sent.retain(|it| it.0 != item);
                sent.push((item, stamp));
            }
        }
        if before.as_ref() != Some(&sent) {
            self.engine.approvers.own.get_mut(place)?.sent = Some(sent);
            self.engine.save_approvers();
        }
        Some(())
    }

    /// Covers all that can change about an item, without reading its content.
    fn stamp(&self, item: &Item) -> Digest {
        let issued_at = match item.question() {
            Some(Question::Consent { issued_at, .. }) => Some(*issued_at),
            _ => None,
        };
        let name = item.operation.peer.and_then(|peer| self.given_name(peer));
        let leaf = self.engine.own.host.chain.leaf_key();
        Digest::of(&((leaf, item.expires_at), (issued_at, name)).to_wire())
    }

    fn asked(&mut self, id: ItemId) -> Option<Asked> {
        let (item, known) = (self.engine.item(id)?, &self.engine.names);
        let (peer, expires_at) = (item.operation.peer, item.expires_at);
        let people = match item.question()? {
            Question::Consent { terms, .. } => terms.roots.as_slice(),
            _ => peer.as_slice(),
        };
        let names = people.iter().filter(|root| known.knows(**root)).map(|&root| Named {
            root,
            given: known.given.get(&root).cloned(),
            claimed: known.claimed.get(&root).cloned(),
        });
        let is_consent = item.operation.topic == Topic::Consent;
        let agreement = is_consent.then(|| self.agreements.about(&item.operation).ok()).flatten();
        let mut asked = Asked {
            item: id,
            peer,
            expires_at,
            needs_root: item.needs_root(self.engine.own.policy),
            request: item.request(&self.engine.own.host.chain)?.text().ok()?,
            names: names.collect(),
            seen: agreement.map(|it| it.seen().to_vec()).unwrap_or_default(),
        };
        if asked.to_wire().len() >= MAX_MESSAGE {
            asked.seen.clear();
        }
        Some(asked)
    }

    fn take_answer(
        &mut self,
        device: RootId,
        approver: Digest,
        item: ItemId,
        signature: Option<Vec<u8>>,
    ) {
        let taken = match signature {
            _ if self.engine.approvers.certified(approver).is_none() => {
                Err(ErrorCode::APPROVER_REMOVED.into())
            }
            Some(signature) => self.take_proof(item, &Proof::Approver { approver, signature }),
            None => self.take_no(item),
        };
        let Err(error) = taken.map_err(|error| error.code()) else { return };
        if error == ErrorCode::APPROVAL_ENDED {
            // It is refused only if the item has closed, which the device is then told.
            let _ = self.engine.ask_again(item);
        }
        tell(&mut self.engine, &mut self.bonds, device, &LinkMessage::Refused { item, error });
    }

    /// Has the next update begin with a welcome, if `device` is one of this person's.
    fn start_afresh(&mut self, device: RootId) {
        let mut own = self.engine.approvers.own.iter_mut();
        if own.rfind(|it| it.device() == device).and_then(|it| it.sent.take()).is_some() {
            self.engine.save_approvers();
        }
        self.engine.are_devices_behind = true;
    }
}

fn has_room(bonds: &Bonds, device: RootId) -> bool {
    bonds.get(device).is_ok_and(|bond| {
        bond.is_open()
            && bond.unacknowledged().count() < MAX_UNREAD.0
            && bond.unacknowledged().map(<[u8]>::len).sum::<usize>() < MAX_UNREAD.1
    })
}

/// Sends a message if there is room, and says whether there was.
fn tell(engine: &mut Engine, bonds: &mut Bonds, device: RootId, message: &LinkMessage) -> bool {
    let has_room = has_room(bonds, device);
    if has_room {
        bonds.tell(engine, device, Layer::Link, message);
    }
    has_room
}
