//! What is kept of finished things that have left memory, as in `spec/history.md`: a body in a
//! record that a load does not need, and an entry in an index that it does.

use crate::consent::NEGOTIATION;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::sorted::SortedSet;
use crate::status::NegotiationId;
use crate::store::RecordKey;
use crate::wire::{Codec, codec};

/// Starts the context of the consent to a task. The task's name follows.
pub(crate) const TASK: &str = "task/";
/// Entries to a record, and people. Few records make a load quick, and small ones a write.
const PAGE: usize = u64::BITS as usize;

const NO_PLACE: u32 = u32::MAX;

/// Names a task, a negotiation or an agreement, among all three.
pub(crate) type Name = [u8; 16];
pub(crate) type Selection = SortedSet<Name>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Matter {
    Agreement,
    Negotiation,
    Task,
}

codec!(enum Matter { 0 => Agreement, 1 => Negotiation, 2 => Task });

/// Something in memory that has finished.
pub(crate) struct Finished {
    pub entry: Entry,
    /// That of the agreement, or of the consent to it.
    pub context: String,
    /// The other parties.
    pub people: Vec<RootId>,
    /// The contact who began it, if this person approved nothing in it.
    pub unasked_by: Option<RootId>,
    /// Roughly, in bytes.
    pub size: usize,
    /// Whether the agent may still have to act on it unprompted.
    pub is_needed: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub name: Name,
    pub matter: Matter,
    /// Changes with each version and withdrawal.
    pub stamp: u16,
    /// Whether it is a task that may have run.
    pub may_have_run: bool,
    pub is_unasked: bool,
    /// Whether its body has an approval that this person's root has yet to confirm.
    pub is_unconfirmed: bool,
    /// The hash of its body. None if that was deleted, or is back in memory.
    pub body: Option<[u8; 16]>,
    /// Bit i is set if person i of its page is a party.
    pub people: u64,
}

codec!(Entry { name, matter, stamp, may_have_run, is_unasked, is_unconfirmed, body, people });

/// The records that a thing had while it was in memory.
#[derive(Default)]
pub(crate) struct Body(pub Vec<(RecordKey, Vec<u8>)>);

codec!(Body(_));

/// Every entry that was ever made, oldest first. None is ever removed.
#[derive(Default)]
pub(crate) struct Index {
    pages: Vec<Page>,
    /// A hash table by name, in a few bytes an entry: for each bucket, the place of its latest entry.
    latest: Vec<u32>,
    /// For each place, that of the entry before it in its bucket.
    earlier: Vec<u32>,
    unconfirmed: Selection,
}

#[derive(Default)]
pub(crate) struct Page {
    people: Vec<RootId>,
    entries: Vec<Entry>,
}

codec!(Page { people, entries });

/// The name of what has its consent in `context`.
pub(crate) fn context_name(context: &str) -> Name {
    let id_after = |prefix| {
        let mut id = Name::default();
        hex::decode_to_slice(context.strip_prefix(prefix)?.get(..32)?, &mut id).ok().map(|()| id)
    };
    let negotiation = id_after(NEGOTIATION).map(NegotiationId::from_bytes).map(negotiation_name);
    negotiation.or(id_after(TASK)).unwrap_or_else(|| Digest::of(context.as_bytes()).half())
}

/// A peer chooses the id, and must not choose the name of something else.
pub(crate) fn negotiation_name(id: NegotiationId) -> Name {
    Digest::of_parts(&[NEGOTIATION.as_bytes(), id.as_bytes()]).half()
}

impl Finished {
    pub fn new(matter: Matter, name: Name, context: &str) -> Self {
        let (stamp, may_have_run, is_unasked, is_unconfirmed, body, people) = Default::default();
        let entry =
            Entry { name, matter, stamp, may_have_run, is_unasked, is_unconfirmed, body, people };
        let (people, unasked_by, size, is_needed) = Default::default();
        Self { entry, context: context.into(), people, unasked_by, size, is_needed }
    }
}

impl Entry {
    /// Names it as it stands now, so that nothing is deleted that the person was not asked about.
    pub fn stamped_name(&self) -> Name {
        (u128::from_be_bytes(self.name) ^ u128::from(self.stamp)).to_be_bytes()
    }
}

impl Body {
    pub fn add(&mut self, key: RecordKey, value: &impl Codec) {
        self.0.push((key, value.to_wire()));
    }
}

impl Index {
    pub fn get(&self, name: &Name) -> Option<&Entry> {
        self.at(self.place(name)?)
    }

    /// Whether it has an entry in which `peer` is a party.
    pub fn has_party(&self, name: &Name, peer: RootId) -> bool {
        let page = self.place(name).and_then(|place| self.pages.get(place / PAGE));
        page.is_some_and(|page| page.with(Some(peer)).any(|entry| entry.name == *name))
    }

    /// Those in which `peer` is a party, or with no peer all.
    pub fn with(&self, peer: Option<RootId>) -> impl Iterator<Item = &Entry> {
        self.pages.iter().flat_map(move |page| page.with(peer))
    }

    /// The names of the entries that say so.
    pub fn unconfirmed(&self) -> impl Iterator<Item = Name> {
        self.unconfirmed.iter().copied()
    }

    pub fn page(&self, number: usize) -> Option<&Page> {
        self.pages.get(number)
    }

    /// Adds an entry or replaces the one with its name, whose people stay. Gives its page's number.
    pub fn put(&mut self, mut entry: Entry, people: &[RootId]) -> usize {
        match entry.is_unconfirmed {
            true => self.unconfirmed.insert(entry.name),
            false => self.unconfirmed.remove(&entry.name),
        };
        if let Some(place) = self.place(&entry.name) {
            let page = self.pages.get_mut(place / PAGE);
            if let Some(held) = page.and_then(|page| page.entries.get_mut(place % PAGE)) {
                *held = Entry { people: held.people, ..entry };
            }
            return place / PAGE;
        }
        let has_room = |page: &Page| {
            let new = people.iter().filter(|person| !page.people.contains(person)).count();
            page.entries.len() < PAGE && page.people.len() + new <= PAGE
        };
        if !self.pages.last().is_some_and(has_room) {
            self.pages.push(Page::default());
        }
        let number = self.pages.len() - 1;
        if let Some(page) = self.pages.last_mut() {
            entry.people = people.iter().fold(0, |bits, person| bits | page.admit(*person));
            let place = number * PAGE + page.entries.len();
            page.entries.push(entry);
            self.link(place);
        }
        number
    }

    /// Takes one of its pages. They come in order.
    pub fn load(&mut self, number: u64, plain: &[u8]) -> Result<()> {
        let (page, first) = (Page::from_wire(plain)?, self.pages.len() * PAGE);
        let fits = page.entries.len().max(page.people.len()) <= PAGE;
        ensure(fits && number == self.pages.len() as u64, ErrorCode::STORE_DAMAGED)?;
        let unconfirmed = page.entries.iter().filter(|entry| entry.is_unconfirmed);
        self.unconfirmed.extend(unconfirmed.map(|entry| entry.name));
        let places = first..first + page.entries.len();
        self.pages.push(page);
        places.for_each(|place| self.link(place));
        Ok(())
    }

    fn at(&self, place: usize) -> Option<&Entry> {
        self.pages.get(place / PAGE)?.entries.get(place % PAGE)
    }

    fn place(&self, name: &Name) -> Option<usize> {
        let mut place = *self.latest.get(self.bucket(name))? as usize;
        while self.at(place)?.name != *name {
            place = *self.earlier.get(place)? as usize;
        }
        Some(place)
    }

    /// Puts the last entry in its bucket. If the table has to grow, it puts them all in anew.
    fn link(&mut self, last: usize) {
        let is_full = last >= self.latest.len();
        if is_full {
            let size = (last + 1).next_power_of_two().max(PAGE);
            (self.latest, self.earlier) = (vec![NO_PLACE; size], vec![NO_PLACE; size]);
        }
        for place in if is_full { 0 } else { last }..=last {
            if let Some(bucket) = self.at(place).map(|entry| self.bucket(&entry.name))
                && let Some(latest) = self.latest.get_mut(bucket)
                && let Some(earlier) = self.earlier.get_mut(place)
            {
                *earlier = std::mem::replace(latest, place as u32);
            }
        }
    }

    /// A name is a hash already.
    fn bucket(&self, name: &Name) -> usize {
        u128::from_le_bytes(*name) as usize & self.latest.len().saturating_sub(1)
    }
}

impl Page {
    fn with(&self, peer: Option<RootId>) -> impl Iterator<Item = &Entry> {
        let bit = peer.map(|peer| self.bit(peer));
        self.entries.iter().filter(move |entry| bit.is_none_or(|bit| entry.people & bit != 0))
    }

    /// Zero for someone who is not on this page.
    fn bit(&self, person: RootId) -> u64 {
        let index = self.people.iter().take(PAGE).position(|other| *other == person);
        index.map_or(0, |index| 1 << index)
    }

    fn admit(&mut self, person: RootId) -> u64 {
        if self.bit(person) == 0 {
            self.people.push(person);
        }
        self.bit(person)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_found_by_its_name_and_its_people_before_and_after_a_load() {
        let person = |number: usize| RootId::from_bytes([number as u8; 32]);
        let people =
            |number: usize| (number..=number + number % 63).map(person).collect::<Vec<_>>();
        // These names all share a bucket.
        let name = |number: usize| (number as u128).to_be_bytes();
        let (mut index, mut loaded) = (Index::default(), Index::default());
        for number in (0..190).chain([7]) {
            index.put(Finished::new(Matter::Task, name(number), "").entry, &people(number));
        }
        for (page, number) in index.pages.iter().zip(0..) {
            loaded.load(number, &page.to_wire()).unwrap();
        }
        for index in [index, loaded] {
            assert_eq!((index.with(None).count(), index.get(&name(190)).is_some()), (190, false));
            for (number, other) in (0..190).flat_map(|it| [(it, it), (it, it + 9), (it, 100)]) {
                let is_party = people(number).contains(&person(other));
                assert_eq!(index.has_party(&name(number), person(other)), is_party);
            }
        }
    }
}
