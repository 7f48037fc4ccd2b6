//! The archive's records: writing and opening bodies, bringing one back when it changes, and
//! holding what contacts send about one that is not opened.

use super::Engine;
use crate::archive::{Body, Entry, Finished, Index, Matter, Name, Selection};
use crate::crypto::Digest;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::store::{Kind, OpenedRecord, RecordKey};
use crate::wire::{Codec, codec};

/// How many writes to agreements, negotiations and tasks pass between two looks for finished ones.
const WRITES_PER_SWEEP: u32 = 128;
/// What one contact's letters may take.
const MAX_LETTERS: usize = 1024;
const MAX_LETTER_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Archive {
    pub index: Index,
    /// The finished things that are still in memory, in the order in which they were noticed.
    pub recent: Vec<Name>,
    /// Whether the agent should look for letters to deliver and things to archive.
    pub is_due: bool,
    writes_to_sweep: u32,
    /// The bodies that the host has given. Their parts are in memory, and have no records.
    opened: SortedMap<Name, Body>,
    owners: SortedMap<RecordKey, Name>,
    letters: Vec<(u64, Letter)>,
    /// The pages of the index that have changed in this call.
    changed: Vec<usize>,
}

/// A contact's message about something in the archive, which waits for its body.
#[derive(PartialEq, Eq)]
pub(crate) struct Letter {
    name: Name,
    pub peer: RootId,
    /// Whose message it is.
    pub layer: Matter,
    pub message: Vec<u8>,
}

codec!(Letter { name, peer, layer, message });

impl Archive {
    pub fn is_opened(&self, name: &Name) -> bool {
        self.opened.contains_key(name)
    }

    pub fn opened(&self) -> Selection {
        self.opened.keys().copied().collect()
    }

    /// Whether only the store has its body.
    pub fn is_closed(&self, name: &Name) -> bool {
        self.index.get(name).is_some_and(|entry| entry.body.is_some()) && !self.is_opened(name)
    }

    pub fn written_about(&self) -> impl Iterator<Item = Name> {
        self.letters.iter().map(|(_, letter)| letter.name)
    }

    /// Forgets a body whose parts have left memory, or have records again.
    pub fn close(&mut self, name: &Name) -> Option<Body> {
        let body = self.opened.remove(name)?;
        body.0.iter().for_each(|(key, _)| _ = self.owners.remove(key));
        Some(body)
    }

    pub(super) fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::Index => {
                ensure(key == Kind::Index.numbered(0, key.number()), ErrorCode::STORE_DAMAGED)?;
                self.index.load(key.number(), plain)?;
            }
            Kind::Recent => self.recent = Codec::from_wire(plain)?,
            _ => self.letters.push((key.number(), Codec::from_wire(plain)?)),
        }
        Ok(())
    }
}

impl Engine {
    /// Whether something with this name was ever archived or deleted.
    pub fn has_indexed(&self, name: &Name) -> bool {
        self.archive.index.get(name).is_some()
    }

    pub fn body_key(&self, name: &Name) -> RecordKey {
        self.blind(Kind::Archive, name)
    }

    /// Refuses a call about something whose body the host has to give first.
    pub fn check_not_archived(&self, name: &Name) -> Result<()> {
        if !self.archive.is_closed(name) {
            return Ok(());
        }
        Err(Error::from(ErrorCode::ARCHIVED).with(|it| it.key = Some(self.body_key(name).text())))
    }

    /// Deletes the records of a thing that has left memory.
    pub fn delete_parts(&mut self, body: &Body) {
        body.0.iter().for_each(|(key, _)| self.delete(*key));
    }

    /// Gives a thing its entry, and stores its body if that is to be kept.
    pub fn add_to_archive(&mut self, thing: &Finished, body: Option<Body>) {
        let mut entry = Entry { is_unasked: thing.unasked_by.is_some(), ..thing.entry };
        if let Some(body) = body {
            let named = (entry.name, body);
            self.save(self.body_key(&entry.name), &named);
            entry.body = Some(Digest::of(&named.to_wire()).half());
        }
        self.put_entry(entry, &thing.people);
    }

    pub fn delete_body(&mut self, entry: Entry) {
        self.delete(self.body_key(&entry.name));
        self.put_entry(Entry { body: None, is_unconfirmed: false, ..entry }, &[]);
    }

    /// The caller must then `save_index`.
    pub fn put_entry(&mut self, entry: Entry, people: &[RootId]) {
        let page = self.archive.index.put(entry, people);
        if self.archive.changed.iter().rev().all(|changed| *changed != page) {
            self.archive.changed.push(page);
        }
    }

    pub fn save_index(&mut self) {
        for number in std::mem::take(&mut self.archive.changed) {
            if let (Some(journal), Some(page)) =
                (&mut self.journal, self.archive.index.page(number))
            {
                let key = Kind::Index.numbered(0, number as u64);
                journal.put(&mut self.random, key, &|out| page.put(out));
            }
        }
    }

    /// Checks a body. It gives none for one that was deleted, or archived after this revision.
    pub fn read_body(&self, key: RecordKey, plain: &[u8]) -> Result<Option<(Name, Body)>> {
        let (name, body): (Name, Body) = Codec::from_wire(plain)?;
        self.check_name(key, &name)?;
        let Some(hash) = self.archive.index.get(&name).and_then(|entry| entry.body) else {
            return Ok(None);
        };
        let is_sound = body.0.iter().all(|(key, _)| key.kind.is_archivable());
        ensure(is_sound && hash == Digest::of(plain).half(), ErrorCode::STORE_DAMAGED)?;
        Ok(Some((name, body)))
    }

    /// Notes the bodies as opened, and gives their parts in the order in which they load.
    pub fn open_bodies(&mut self, bodies: Vec<(Name, Body)>) -> Vec<OpenedRecord> {
        let mut parts = Vec::new();
        for (name, body) in bodies {
            if !self.archive.is_opened(&name) {
                self.archive.owners.extend(body.0.iter().map(|(key, _)| (*key, name)));
                parts.extend(body.0.iter().map(|(key, plain)| (*key, plain.clone().into())));
                self.archive.opened.insert(name, body);
            }
        }
        self.archive.is_due |= !self.archive.letters.is_empty();
        parts.sort_unstable_by_key(|(key, _)| *key);
        parts
    }

    /// Comes before each write to an agreement, a negotiation or a task.
    pub(super) fn before_change(&mut self, key: RecordKey) {
        let archive = &mut self.archive;
        archive.is_due |= archive.writes_to_sweep == 0 && self.journal.is_some();
        archive.writes_to_sweep =
            archive.writes_to_sweep.checked_sub(1).unwrap_or(WRITES_PER_SWEEP);
        if let Some(&name) = archive.owners.get(&key) {
            self.revive(&name);
        }
    }

    /// Takes an opened thing out of the archive, and gives it its records again.
    pub fn revive(&mut self, name: &Name) {
        let entry = self.archive.index.get(name).copied();
        let (Some(body), Some(entry)) = (self.archive.close(name), entry) else { return };
        if let Some(journal) = &mut self.journal {
            for (key, plain) in &body.0 {
                journal.put(&mut self.random, *key, &|out| out.extend_from_slice(plain));
            }
        }
        self.delete_body(entry);
        self.save_index();
    }

    /// Keeps a party's message if what it is about is closed, asks the host for that, and says so.
    pub fn hold_for_archive(
        &mut self,
        name: Name,
        peer: RootId,
        layer: Matter,
        message: &[u8],
    ) -> Result<bool> {
        let Archive { index, letters, .. } = &self.archive;
        if !self.archive.is_closed(&name) || !index.has_party(&name, peer) {
            return Ok(false);
        }
        let letter = Letter { name, peer, layer, message: message.into() };
        let theirs = || letters.iter().map(|(_, it)| it).filter(|it| it.peer == peer);
        if theirs().any(|held| *held == letter) {
            return Ok(true);
        }
        if theirs().count() >= MAX_LETTERS {
            return Err(ErrorCode::TABLE_FULL.over(MAX_LETTERS));
        }
        if theirs().chain([&letter]).map(|it| it.message.len()).sum::<usize>() > MAX_LETTER_BYTES {
            return Err(ErrorCode::TABLE_FULL.over(MAX_LETTER_BYTES));
        }
        let number = letters.last().map_or(0, |(last, _)| last + 1);
        self.save(Kind::Letter.numbered(0, number), &letter);
        self.archive.letters.push((number, letter));
        self.emit(Event::ArchiveNeeded { key: self.body_key(&name).text() });
        Ok(true)
    }

    /// The oldest letter that need wait no longer.
    pub fn take_letter(&mut self) -> Option<Letter> {
        let archive = &mut self.archive;
        let index = archive.letters.iter().position(|(_, it)| !archive.is_closed(&it.name))?;
        let (number, letter) = archive.letters.remove(index);
        self.delete(Kind::Letter.numbered(0, number));
        Some(letter)
    }
}
