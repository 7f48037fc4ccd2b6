//! Finding negotiations by id and by peer, however many an agent keeps.

use super::{Negotiation, NegotiationId};
use crate::crypto::{Map, Random};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;

/// Each keeps its place, which also names its timer.
pub(super) struct Table {
    /// With each, the place of its peer's one before.
    rows: Vec<(Negotiation, Option<u32>)>,
    places: Map<[u8; 16], u32>,
    latest: Map<RootId, u32>,
}

impl Table {
    pub fn new(random: &mut Random) -> Self {
        Self { rows: Vec::new(), places: random.map(), latest: random.map() }
    }

    pub fn place(&self, id: NegotiationId) -> Result<u32> {
        Ok(*self.places.get(id.as_bytes()).ok_or(ErrorCode::UNKNOWN_NEGOTIATION)?)
    }

    pub fn get(&self, id: NegotiationId) -> Result<&Negotiation> {
        Ok(&self.rows.get(self.place(id)? as usize).ok_or(ErrorCode::INTERNAL)?.0)
    }

    pub fn at(&mut self, place: u32) -> Result<&mut Negotiation> {
        Ok(&mut self.rows.get_mut(place as usize).ok_or(ErrorCode::INTERNAL)?.0)
    }

    pub fn ids(&self) -> impl Iterator<Item = NegotiationId> {
        self.rows.iter().map(|(negotiation, _)| negotiation.id)
    }

    pub fn with(&self, peer: RootId) -> impl Iterator<Item = &Negotiation> {
        let row = |place: Option<u32>| self.rows.get(place? as usize);
        std::iter::successors(row(self.latest.get(&peer).copied()), move |it| row(it.1))
            .map(|(negotiation, _)| negotiation)
    }

    /// Adds one, perhaps in the place of another with the same peer, and gives its place.
    pub fn add(&mut self, new: Negotiation, replaced: Option<NegotiationId>) -> u32 {
        let freed = replaced.and_then(|id| self.places.remove(id.as_bytes()));
        let place = freed.unwrap_or(self.rows.len() as u32);
        self.places.insert(*new.id.as_bytes(), place);
        if let Some((old, _)) = self.rows.get_mut(place as usize) {
            *old = new;
        } else {
            let earlier = self.latest.insert(new.peer, place);
            self.rows.push((new, earlier));
        }
        place
    }
}
