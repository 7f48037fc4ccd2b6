//! Turning a pairing that both people approved into a bond.

use std::time::Duration;

use super::{Bond, Bonds, Ending, Keys, Relation, Traffic, routes};
use crate::approver::LINK_SCOPE;
use crate::audit::AuditAct;
use crate::engine::{Engine, Signal};
use crate::envelope::Mask;
use crate::error::Result;
use crate::event::{Event, PairingFailure};
use crate::gate::Topic;
use crate::handshake::{BondTag, Epoch, KeyedHello, Peer, PreSharedKey, Profiles, Session};
use crate::identity::RootId;
use crate::stream::Backoff;
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

/// How long to wait for someone who is away: twice the time that a relay keeps their mail.
pub(crate) const PATIENCE: Duration = DAY.saturating_mul(60);
/// They take a week, so neither a clock that jumps nor this side's own absence is enough.
const PROBES_BEFORE_GIVING_UP: u8 = 14;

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

    /// Who sent a hello on the bond that it would make, if this is one.
    pub fn caller(&self, engine: &Engine, hello: &KeyedHello<'_>) -> Option<Peer> {
        let masks = [&engine.own.host.mask, &Mask::for_guests(engine.root())];
        masks.into_iter().find(|mask| hello.selector(mask) == self.secret.selector())?;
        Some(hello.open_bond(engine.now, &engine.own.host, &self.secret, &self.peer).ok()?.peer)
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

    /// Whether approving the bond with this person was approving the newcomer.
    pub fn has_terms_of(&self, newcomer: &Newcomer) -> bool {
        let Newcomer { peer, scope, single_negotiation, .. } = newcomer;
        let bond = self.get(peer.pin.root).ok().filter(|it| it.can_call() && *it.pin() == peer.pin);
        let keys = bond.and_then(|bond| bond.keys().ok());
        keys.is_some_and(|it| it.scope == *scope && it.single_negotiation == *single_negotiation)
    }

    /// Has [`Self::form`] replace an unconfirmed bond that has mail, and not deliver that again.
    pub fn drop_unconfirmed_mail(&mut self, peer: RootId) {
        if let Ok(bond) = self.open(peer)
            && !bond.traffic.outbox.is_empty()
        {
            bond.relation.unconfirmed = None;
        }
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
        if scope == LINK_SCOPE && !std::mem::replace(&mut bond.is_link, true) {
            engine.approvers.links.push(root);
            engine.save_approvers();
        }
        let earlier = bond.relation.keys.as_ref();
        // Pairing again must not quietly undo what the person narrowed.
        let permissions = earlier.map(|keys| keys.permissions).unwrap_or_default();
        if is_changing_keys {
            bond.erase_keys(engine);
            engine.cancel_topic(Topic::Move, Some(root));
            bond.end_epochs(engine);
        } else {
            // The peer may hold the ended bond still, and never make this one.
            let farewells = match bond.relation.closed {
                true => Vec::from_iter(bond.write_farewell(engine, Vec::new())),
                false => bond.set_farewells(engine, Vec::new()),
            };
            bond.end(engine, Ending::Silent);
            bond.set_farewells(engine, farewells);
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

    /// The prompt of a pairing showed the address, so approving it accepts a move there.
    pub fn accept_address(&mut self, engine: &mut Engine, newcomer: &Newcomer) {
        let pin = &newcomer.peer.pin;
        if let Ok(bond) = self.open(pin.root)
            && bond.relation.moved_from.is_some()
            && bond.pin().address == pin.address
        {
            engine.cancel_topic(Topic::Move, Some(pin.root));
            bond.accept_move(engine);
        }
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

impl Bond {
    /// Ends a bond that the peer has had every chance to confirm: its pairing must have ended first.
    pub(super) fn give_up_if_unconfirmed(&mut self, engine: &mut Engine) {
        let Traffic { probe_timer, watches, .. } = &self.traffic;
        let is_over = |(timer, since): (Backoff, Timestamp)| {
            // So the last probe left after the patience, and has had a day to be answered.
            timer.tries() >= PROBES_BEFORE_GIVING_UP
                && (since + PATIENCE + DAY..=engine.now).contains(&timer.due())
        };
        if self.relation.unconfirmed.is_some()
            && self.upgrade.is_none()
            && probe_timer.zip(watches.keys_awaited_since()).is_some_and(is_over)
        {
            let (peer, reason) = (Some(self.root()), PairingFailure::Expired);
            engine.emit(Event::PairingFailed { peer, reason });
            self.end(engine, Ending::Revoked { withdrawals: Vec::new() });
        }
    }
}

fn report_bond(engine: &mut Engine, peer: RootId) {
    engine.log(&AuditAct::Pairing { peer });
    engine.emit(Event::Bonded { peer });
}
