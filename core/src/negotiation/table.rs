//! Finding negotiations by id and by peer, however many an agent keeps.

use super::Negotiation;
use crate::crypto::{Map, Random};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::status::NegotiationId;

/// Each keeps its place, which also names its timer.
pub(super) struct Table {
    all: Vec<Negotiation>,
    places: Map<[u8; 16], u32>,
    /// The places of those that are not shelved.
    by_peer: Map<RootId, Vec<u32>>,
}

impl Table {
    pub fn new(random: &mut Random) -> Self {
        Self { all: Vec::new(), places: random.map(), by_peer: random.map() }
    }

    pub fn place(&self, id: NegotiationId) -> Result<u32> {
        Ok(*self.places.get(id.as_bytes()).ok_or(ErrorCode::UNKNOWN_NEGOTIATION)?)
    }

    pub fn get(&self, id: NegotiationId) -> Result<&Negotiation> {
        Ok(self.all.get(self.place(id)? as usize).ok_or(ErrorCode::INTERNAL)?)
    }

    pub fn at(&mut self, place: u32) -> Result<&mut Negotiation> {
        Ok(self.all.get_mut(place as usize).ok_or(ErrorCode::INTERNAL)?)
    }

    pub fn ids(&self) -> impl Iterator<Item = NegotiationId> {
        self.all.iter().map(|negotiation| negotiation.id)
    }

    pub fn with(&self, peer: RootId) -> impl Iterator<Item = &Negotiation> {
        let places = self.by_peer.get(&peer).into_iter().flatten();
        places.filter_map(|place| self.all.get(*place as usize))
    }

    /// Leaves these out of [`Self::with`] from now on, so that years of them slow nothing.
    pub fn shelve(&mut self, peer: RootId, applies: &dyn Fn(&Negotiation) -> bool) {
        if let Some(places) = self.by_peer.get_mut(&peer) {
            places.retain(|place| !self.all.get(*place as usize).is_some_and(applies));
        }
    }

    /// Adds one, perhaps in the place of another with the same peer, and gives its place.
    pub fn add(&mut self, new: Negotiation, replaced: Option<NegotiationId>) -> u32 {
        let freed = replaced.and_then(|id| self.places.remove(id.as_bytes()));
        let place = freed.unwrap_or(self.all.len() as u32);
        self.places.insert(*new.id.as_bytes(), place);
        if let Some(old) = self.all.get_mut(place as usize) {
            *old = new;
        } else {
            self.by_peer.entry(new.peer).or_default().push(place);
            self.all.push(new);
        }
        place
    }
}
