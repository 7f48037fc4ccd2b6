//! Finished things that have left memory, as in `spec/history.md`: a body in a record that a load
//! does not need, and an entry in an index that it does.

use zeroize::Zeroizing;

use crate::crypto::Digest;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::sorted::{SortedMap, SortedSet};
use crate::store::{Kind, OpenedRecord, RecordKey};
use crate::wire::{Codec, codec};

/// What the person was asked to delete.
pub(crate) type Selection = SortedSet<[u8; 16]>;

/// Entries to a record. Few records make a load quick, and small ones a write.
const PAGE: usize = 64;

/// Every entry that was ever made, oldest first. None is ever removed.
pub(crate) struct Index {
    /// That of its pages.
    kind: Kind,
    pages: Vec<Vec<Entry>>,
    places: SortedMap<[u8; 16], u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub name: [u8; 16],
    pub peer: RootId,
    /// Whether it took effect, or may have.
    pub happened: bool,
    /// The hash of its body, until the person deletes that.
    pub body: Option<[u8; 16]>,
}

codec!(Entry { name, peer, happened, body });

/// The records that a thing had while it was in memory, in the order in which they load.
#[derive(Default)]
pub(crate) struct Body(Vec<(String, Vec<u8>)>);

codec!(Body(_));

impl Index {
    pub fn new(kind: Kind) -> Self {
        Self { kind, pages: Vec::new(), places: SortedMap::new() }
    }

    pub fn get(&self, name: &[u8; 16]) -> Option<&Entry> {
        let place = *self.places.get(name)? as usize;
        self.pages.get(place / PAGE)?.get(place % PAGE)
    }

    /// The entries whose bodies are in the store.
    pub fn kept(&self) -> impl Iterator<Item = &Entry> {
        self.pages.iter().flatten().filter(|entry| entry.body.is_some())
    }

    /// Moves the records of `body` into one record of the archive.
    pub fn add(&mut self, engine: &mut Engine, mut entry: Entry, body: Body) {
        body.delete_parts(engine);
        let named = (entry.name, body);
        engine.save(engine.blind(Kind::Archive, &entry.name), &named);
        entry.body = Some(Digest::of(&named.to_wire()).half());
        let page = self.push(entry);
        self.save_page(engine, page);
    }

    /// Deletes the records of `body`, and keeps only the entry.
    pub fn add_deleted(&mut self, engine: &mut Engine, entry: Entry, body: &Body) {
        body.delete_parts(engine);
        let page = self.push(entry);
        self.save_page(engine, page);
    }

    pub fn delete_bodies(&mut self, engine: &mut Engine, selection: &Selection) {
        for (number, page) in self.pages.iter_mut().enumerate() {
            let mut is_changed = false;
            for entry in page.iter_mut().filter(|entry| selection.contains(&entry.name)) {
                if entry.body.take().is_some() {
                    engine.delete(engine.blind(Kind::Archive, &entry.name));
                    is_changed = true;
                }
            }
            if is_changed {
                engine.save(self.kind.numbered(0, number as u64), page);
            }
        }
    }

    /// Takes one of its pages. They come in order, and all but the last are full.
    pub fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        let (entries, page) = (Vec::<Entry>::from_wire(plain)?, self.pages.len());
        let (count, before) = (entries.len(), self.places.len());
        entries.into_iter().for_each(|entry| _ = self.push(entry));
        let is_next = key == self.kind.numbered(0, page as u64) && before == page * PAGE;
        let is_whole = (1..=PAGE).contains(&count) && self.places.len() == before + count;
        ensure(is_next && is_whole, ErrorCode::STORE_DAMAGED)
    }

    /// The parts of an archived body. None if the person has deleted it, or if it was archived
    /// after the revision that this index is from.
    pub fn open(&self, engine: &Engine, key: RecordKey, plain: &[u8]) -> Result<Vec<OpenedRecord>> {
        let (name, body): ([u8; 16], Body) = Codec::from_wire(plain)?;
        engine.check_name(key, &name)?;
        let Some(hash) = self.get(&name).and_then(|entry| entry.body) else {
            return Ok(Vec::new());
        };
        ensure(hash == Digest::of(plain).half(), ErrorCode::STORE_DAMAGED)?;
        let open = |(key, plain): (String, _)| Ok((RecordKey::parse(&key)?, Zeroizing::new(plain)));
        body.0.into_iter().map(open).collect()
    }

    /// Gives the page that it went on.
    fn push(&mut self, entry: Entry) -> usize {
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        let number = self.pages.len() - 1;
        if let Some(page) = self.pages.last_mut() {
            self.places.insert(entry.name, (number * PAGE + page.len()) as u32);
            page.push(entry);
        }
        number
    }

    fn save_page(&self, engine: &mut Engine, number: usize) {
        if let Some(page) = self.pages.get(number) {
            engine.save(self.kind.numbered(0, number as u64), page);
        }
    }
}

impl Body {
    pub fn add(&mut self, key: RecordKey, value: &impl Codec) {
        self.0.push((key.text(), value.to_wire()));
    }

    fn delete_parts(&self, engine: &mut Engine) {
        let keys = self.0.iter().filter_map(|(key, _)| RecordKey::parse(key).ok());
        keys.for_each(|key| engine.delete(key));
    }
}
