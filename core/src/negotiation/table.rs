//! Finding negotiations by id and by peer, however many an agent keeps.

use super::Negotiation;
use crate::crypto::{Map, Random};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::status::NegotiationId;

/// Each keeps its place, which also names its timer.
pub(super) struct Table {
    all: Vec<Option<Box<Negotiation>>>,
    free: Vec<u32>,
    places: Map<[u8; 16], u32>,
    /// The places of those that are not shelved.
    by_peer: Map<RootId, Vec<u32>>,
}

impl Table {
    pub fn new(random: &mut Random) -> Self {
        Self { all: Vec::new(), free: Vec::new(), places: random.map(), by_peer: random.map() }
    }

    pub fn place(&self, id: NegotiationId) -> Result<u32> {
        Ok(*self.places.get(id.as_bytes()).ok_or(ErrorCode::UNKNOWN_NEGOTIATION)?)
    }

    pub fn get(&self, id: NegotiationId) -> Result<&Negotiation> {
        Ok(held(&self.all, self.place(id)?).ok_or(ErrorCode::INTERNAL)?)
    }

    pub fn at(&mut self, place: u32) -> Result<&mut Negotiation> {
        Ok(self.all.get_mut(place as usize).and_then(Option::as_mut).ok_or(ErrorCode::INTERNAL)?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Negotiation> {
        self.all.iter().flatten().map(Box::as_ref)
    }

    pub fn with(&self, peer: RootId) -> impl Iterator<Item = &Negotiation> {
        let places = self.by_peer.get(&peer).into_iter().flatten();
        places.filter_map(|place| held(&self.all, *place))
    }

    /// Leaves these out of [`Self::with`] from now on, so that years of them slow nothing.
    pub fn shelve(&mut self, peer: RootId, applies: &dyn Fn(&Negotiation) -> bool) {
        if let Some(places) = self.by_peer.get_mut(&peer) {
            places.retain(|place| !held(&self.all, *place).is_some_and(applies));
        }
    }

    /// Gives its place.
    pub fn add(&mut self, new: Negotiation) -> u32 {
        let place = self.free.pop().unwrap_or(self.all.len() as u32);
        self.places.insert(*new.id.as_bytes(), place);
        self.by_peer.entry(new.peer).or_default().push(place);
        match self.all.get_mut(place as usize) {
            Some(free) => *free = Some(new.into()),
            None => self.all.push(Some(new.into())),
        }
        place
    }

    pub fn remove(&mut self, id: NegotiationId) -> Option<Negotiation> {
        let place = self.places.remove(id.as_bytes())?;
        let removed = *self.all.get_mut(place as usize)?.take()?;
        self.by_peer.entry(removed.peer).or_default().retain(|other| *other != place);
        self.free.push(place);
        Some(removed)
    }
}

fn held(all: &[Option<Box<Negotiation>>], place: u32) -> Option<&Negotiation> {
    all.get(place as usize)?.as_deref()
}
