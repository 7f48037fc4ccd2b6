//! All of an agent's bonds, and the people that it blocks.

use super::routes::Route;
use super::{Bond, Contact, Layer};
use crate::crypto::{Map, Random};
use crate::engine::{Commitments, Engine};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::sorted::SortedSet;
use crate::store::Kind;
use crate::wire::Codec;

pub(crate) struct Bonds {
    /// Indexed by number. None is ever removed, because a pin outlives its bond.
    pub(super) all: Vec<Bond>,
    pub(super) numbers: Map<RootId, u32>,
    pub(super) routes: Map<Route, u32>,
    /// Sorted.
    pub(super) blocked: Vec<RootId>,
    /// The addresses whose last packets may not have reached a relay.
    pub(super) unsent: SortedSet<String>,
}

impl Bonds {
    pub fn new(random: &mut Random) -> Self {
        let (all, blocked, unsent) = Default::default();
        Self { all, numbers: random.map(), routes: random.map(), blocked, unsent }
    }

    pub fn get(&self, peer: RootId) -> Result<&Bond> {
        let bond = self.numbers.get(&peer).and_then(|number| self.all.get(*number as usize));
        Ok(bond.ok_or(ErrorCode::UNKNOWN_PEER)?)
    }

    pub fn get_mut(&mut self, peer: RootId) -> Result<&mut Bond> {
        let number = *self.numbers.get(&peer).ok_or(ErrorCode::UNKNOWN_PEER)?;
        Ok(self.numbered(number).ok_or(ErrorCode::UNKNOWN_PEER)?)
    }

    /// The bond with `peer`, if it has not ended.
    pub fn open(&mut self, peer: RootId) -> Result<&mut Bond> {
        let bond = self.get_mut(peer)?;
        bond.keys()?;
        Ok(bond)
    }

    pub fn is_open(&self, peer: RootId) -> bool {
        self.get(peer).is_ok_and(Bond::is_open)
    }

    /// Whether there was a bond with `peer`, and nothing more can be sent on it.
    pub fn has_ended(&self, peer: RootId) -> bool {
        self.get(peer).is_ok_and(|bond| bond.is_ending || !bond.is_open())
    }

    /// Sends content of a layer above, if there is a bond with `peer` to send it on.
    pub fn tell(&mut self, engine: &mut Engine, peer: RootId, layer: Layer, body: &impl Codec) {
        let carries =
            |bond: &&mut Bond| !bond.is_ending && bond.is_link == matches!(layer, Layer::Link);
        if let Some(bond) = self.open(peer).ok().filter(carries) {
            bond.send_on(engine, layer, &body.to_wire());
        }
    }

    pub fn numbered(&mut self, number: u32) -> Option<&mut Bond> {
        self.all.get_mut(number as usize)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Bond> {
        self.all.iter_mut()
    }

    pub fn contact(&self, peer: RootId) -> Result<Contact> {
        let bond = self.get(peer)?;
        bond.check_is_contact().map(|()| bond.contact(self.is_blocked(peer)))
    }

    pub fn contacts(&self, commitments: &Commitments) -> Vec<Contact> {
        let current = self.with_contacts().filter(|bond| !commitments.is_retired(bond.root()));
        current.map(|bond| bond.contact(self.is_blocked(bond.root()))).collect()
    }

    /// All but the links.
    pub(super) fn with_contacts(&self) -> impl Iterator<Item = &Bond> + Clone {
        self.all.iter().filter(|bond| !bond.is_link)
    }

    pub fn blocked(&self) -> &[RootId] {
        &self.blocked
    }

    pub fn is_blocked(&self, peer: RootId) -> bool {
        self.blocked.binary_search(&peer).is_ok()
    }

    pub fn set_blocked(&mut self, engine: &mut Engine, peer: RootId, blocked: bool) {
        let key = engine.blind(Kind::Blocked, peer.as_bytes());
        match self.blocked.binary_search(&peer) {
            Err(index) if blocked => {
                self.blocked.insert(index, peer);
                engine.save(key, &peer);
                if let Ok(bond) = self.get_mut(peer) {
                    bond.set_farewells(engine, Vec::new());
                }
            }
            Ok(index) if !blocked => {
                self.blocked.remove(index);
                engine.delete(key);
            }
            _ => {}
        }
    }

    /// Adds a bond whose number is the next.
    pub(super) fn push(&mut self, bond: Bond) {
        self.numbers.insert(bond.root(), bond.number);
        if self.all.len() == self.all.capacity() {
            // A bond is large, so doubling would leave much unused.
            self.all.reserve_exact(self.all.len() / 4 + 1);
        }
        self.all.push(bond);
    }

    pub(super) fn next_number(&self) -> u32 {
        self.all.len() as u32
    }
}
