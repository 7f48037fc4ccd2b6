//! A bond's memory of its last 1,024 chosen ids, or closed threads.

use std::collections::VecDeque;

use crate::engine::Engine;
use crate::store::Kind;

const REMEMBERED: usize = 1024;

pub(super) type Entry = ([u8; 16], [u8; 16]);

/// Each entry is a record of its own, numbered in order.
#[derive(Default)]
pub(super) struct Recent {
    entries: VecDeque<Entry>,
    next: u64,
}

impl Recent {
    pub fn get(&self, name: &[u8; 16]) -> Option<[u8; 16]> {
        self.entries.iter().rfind(|(known, _)| known == name).map(|(_, value)| *value)
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied()
    }

    pub fn add(&mut self, engine: &mut Engine, kind: Kind, bond: u32, entry: Entry) {
        if self.entries.len() == REMEMBERED {
            self.drop_oldest(engine, kind, bond);
        }
        engine.save(kind.numbered(bond, self.next), &entry);
        self.reload(self.next, entry);
    }

    /// Gives the latest entry with this name another value.
    pub fn replace(&mut self, engine: &mut Engine, kind: Kind, bond: u32, entry: Entry) {
        let mut latest_first = (0..self.next).rev().zip(self.entries.iter_mut().rev());
        if let Some((number, known)) = latest_first.find(|(_, known)| known.0 == entry.0) {
            *known = entry;
            engine.save(kind.numbered(bond, number), &entry);
        }
    }

    pub fn clear(&mut self, engine: &mut Engine, kind: Kind, bond: u32) {
        while !self.entries.is_empty() {
            self.drop_oldest(engine, kind, bond);
        }
        *self = Self::default();
    }

    /// Entries must come in order.
    pub fn reload(&mut self, number: u64, entry: Entry) {
        self.entries.push_back(entry);
        self.next = number + 1;
    }

    fn drop_oldest(&mut self, engine: &mut Engine, kind: Kind, bond: u32) {
        engine.delete(kind.numbered(bond, self.next - self.entries.len() as u64));
        self.entries.pop_front();
    }
}
