//! Turning a pairing that both people approved into a bond.

use super::{Bond, Bonds, Ending, Keys, Relation, routes};
use crate::audit::AuditAct;
use crate::engine::{Engine, Signal};
use crate::envelope::Mask;
use crate::error::Result;
use crate::event::Event;
use crate::gate::Topic;
use crate::handshake::{BondTag, Epoch, Peer, PreSharedKey, Profiles, Session};
use crate::identity::RootId;
use crate::wire::codec;

/// What a first contact has agreed, until both people approve it.
pub(crate) struct Newcomer {
    pub peer: Peer,
    secret: PreSharedKey,
    epoch: Epoch,
    profiles: Profiles,
    scope: String,
    single_negotiation: bool,
}

codec!(Newcomer { peer, secret, epoch, profiles, scope, single_negotiation });

impl From<Session> for Newcomer {
    fn from(session: Session) -> Self {
        Self {
            secret: session.bond_secret(),
            epoch: session.epoch(),
            peer: session.peer,
            profiles: session.profiles,
            scope: session.proposal.scope,
            single_negotiation: session.proposal.single_negotiation,
        }
    }
}

impl Newcomer {
    /// The tag of the bond that it would make.
    pub fn tag(&self) -> BondTag {
        self.secret.tag()
    }

    /// Whether approving one is approving the other.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        self.peer.pin == other.peer.pin
            && self.scope == other.scope
            && self.single_negotiation == other.single_negotiation
    }
}

impl Bonds {
    /// The bond with `peer`, unless it has ended or is about to.
    pub fn held(&self, peer: RootId) -> Option<BondTag> {
        let bond = self.get(peer).ok().filter(|bond| !bond.is_finishing())?;
        bond.keys().ok().map(|keys| keys.secret.tag())
    }

    pub fn is_unconfirmed(&self, peer: RootId) -> bool {
        self.get(peer).is_ok_and(|bond| bond.relation.unconfirmed.is_some() && !bond.is_finishing())
    }

    /// Makes the bond that both people approved, in place of any with the same root. Without
    /// `has_epoch`, the pairing's keys were made under an earlier leaf, and a handshake is due.
    pub fn form(
        &mut self,
        engine: &mut Engine,
        newcomer: Newcomer,
        mask: Mask,
        own_verdict: Vec<u8>,
        has_epoch: bool,
    ) -> Result<()> {
        let Newcomer { peer, secret, epoch, profiles, scope, single_negotiation } = newcomer;
        let root = peer.pin.root;
        // A leaf can end while a person decides. The bond then waits for its successor.
        let has_epoch = has_epoch && peer.pin.check_time(engine.now).is_ok();
        if self.get(root).is_err() {
            self.push(Bond::new(self.next_number(), Relation::pinning(peer.clone())));
        }
        // A bond that has received nothing can change its keys and keep its mail.
        let is_changing_keys = self.is_unconfirmed(root);
        let bond = self.get_mut(root)?;
        let earlier = bond.relation.keys.as_ref();
        // Pairing again must not quietly undo what the person narrowed.
        let permissions = earlier.map(|keys| keys.permissions).unwrap_or_default();
        if let Some(earlier) = earlier.filter(|_| is_changing_keys) {
            routes::close(engine, earlier.secret.selector());
            engine.cancel_topic(Topic::Move, Some(root));
            bond.end_epochs(engine);
        } else {
            bond.end(engine, Ending::Silent);
        }
        let keys = Keys { secret, mask, profiles, scope, single_negotiation, permissions };
        routes::open(engine, keys.secret.selector(), bond.number);
        bond.relation = Relation {
            keys: Some(keys),
            unconfirmed: Some(own_verdict),
            ..Relation::pinning(peer)
        };
        bond.save_relation(engine);
        if has_epoch {
            bond.start_epoch(engine, epoch, 0);
            bond.settle(engine);
        } else {
            bond.schedule_handshake(engine);
        }
        if !is_changing_keys {
            report_bond(engine, root);
            engine.signal(Signal::BondOpened { peer: root });
        }
        Ok(())
    }

    /// Two people who hold the same bond have paired again. It takes what they approved.
    pub fn keep(&mut self, engine: &mut Engine, newcomer: Newcomer, mask: Mask) -> Result<()> {
        let Newcomer { peer, profiles, scope, single_negotiation, .. } = newcomer;
        let bond = self.open(peer.pin.root)?;
        let Keys { secret, permissions, .. } = bond.keys()?.clone();
        bond.relation.keys =
            Some(Keys { secret, mask, profiles, scope, single_negotiation, permissions });
        bond.relation.moved_from = None;
        engine.cancel_topic(Topic::Move, Some(peer.pin.root));
        bond.save_relation(engine);
        bond.schedule_handshake(engine);
        report_bond(engine, peer.pin.root);
        Ok(())
    }
}

fn report_bond(engine: &mut Engine, peer: RootId) {
    engine.log(&AuditAct::Pairing { peer });
    engine.emit(Event::Bonded { peer });
}
