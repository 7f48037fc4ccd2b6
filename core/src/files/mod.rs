//! Files, as in `spec/files.md`: offered in the stream, and fetched part by part from the sender's
//! relay.

mod name;
mod offer;
mod reader;
mod uploads;
mod writer;

use std::time::Duration;

use zeroize::Zeroizing;

pub use name::safe_file_name;
use offer::Offer;
pub use offer::check_file_size;
pub use reader::FileReader;
pub use uploads::FilePart;
pub(crate) use uploads::PARTS_AT_RELAY;
pub use writer::FileWriter;

use crate::bond::{Bonds, Content, Layer};
use crate::crypto::Digest;
use crate::engine::{Engine, Signal, Timer};
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::RootId;
use crate::locator::check_artifact_path;
use crate::message::{MessageId, ThreadId};
use crate::sorted::{SortedMap, SortedSet};
use crate::status::{FileState, FileStatus};
use crate::store::{Kind, RecordKey};
use crate::time::{DAY, Timestamp};
use crate::wire::{Codec, codec};

const LIFETIME: Duration = DAY.saturating_mul(30);
/// After it is stored or has failed, so that both sides can still see how it ended.
const KEPT_AFTER_THE_END: Duration = DAY;
/// In place of the next part that is wanted: the receiver has stored all of them.
const STORED: u32 = u32::MAX;
const MAX_FILES_EACH_WAY: usize = 1024;
const MAX_PARTS_EACH_WAY: usize = 1 << 18;

/// How to send a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FileOptions {
    /// The thread to put it in.
    pub thread: Option<ThreadId>,
    /// Raises no event at the peer, because something else names it, such as a task's receipt.
    pub attachment: bool,
}

#[derive(Default)]
pub(crate) struct Files {
    all: SortedMap<Name, File>,
    expiries: SortedSet<(Timestamp, Name)>,
    /// The parts that this agent's relay has taken.
    at_relay: Vec<Digest>,
    /// Those of them that it may have lost with another. A load forgets this, until one is missed again.
    doubted: Vec<Digest>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    outgoing: bool,
    peer: RootId,
    id: MessageId,
}

codec!(Name { outgoing, peer, id });

struct File {
    name: Name,
    thread: Option<ThreadId>,
    offer: Offer,
    progress: Progress,
}

codec!(File { name, thread, offer, progress });

/// Has a record of its own, so that progress does not rewrite the list of parts.
#[derive(Clone, Copy)]
struct Progress {
    state: FileState,
    /// The first part that the receiver lacks.
    next: u32,
    wanted_at: Option<Timestamp>,
    expires_at: Timestamp,
}

codec!(Progress { state, next, wanted_at, expires_at });

/// A file that is sealed and ready to offer.
#[derive(Clone)]
pub(crate) struct SealedFile {
    id: MessageId,
    thread: Option<ThreadId>,
    offer: Offer,
}

impl SealedFile {
    pub fn new(writer: &FileWriter, name: &str, options: FileOptions) -> Result<Self> {
        let offer = writer.offer(name, options.attachment)?;
        if options.attachment {
            // Its receipt would be refused, and only after the work is done.
            check_artifact_path(name)?;
        }
        Ok(Self { id: writer.id(), thread: options.thread, offer })
    }
}

impl Files {
    pub fn load(&mut self, engine: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::File => self.insert(engine, Codec::from_wire(plain)?),
            Kind::FileProgress => {
                let (name, progress) = Codec::from_wire(plain)?;
                let file = self.remove(engine, name).ok_or(ErrorCode::STORE_DAMAGED)?;
                self.insert(engine, File { progress, ..file });
            }
            _ => self.at_relay = Codec::from_wire(plain)?,
        }
        Ok(())
    }

    pub fn statuses(&self) -> Vec<FileStatus> {
        self.all.values().map(File::status).collect()
    }

    pub fn status(&self, peer: RootId, id: MessageId, outgoing: bool) -> Result<FileStatus> {
        self.get(Name { outgoing, peer, id }).map(File::status)
    }

    pub fn received_from(&self, peer: RootId) -> Vec<FileStatus> {
        self.between(false, peer).map(File::status).collect()
    }

    /// The ids of the files whose parts the host must still keep.
    pub fn spooled(&self) -> SortedSet<MessageId> {
        let live = self.outgoing().filter(|file| file.progress.state != FileState::Failed);
        live.map(|file| file.name.id).collect()
    }

    pub fn send(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        SealedFile { id, thread, offer }: SealedFile,
    ) -> Result<MessageId> {
        let (name, bond) = (Name { outgoing: true, peer, id }, bonds.open(peer)?);
        if let Some(earlier) = self.outgoing().find(|file| file.name.id == id) {
            let is_same =
                (earlier.name, earlier.thread) == (name, thread) && earlier.offer == offer;
            return ensure(is_same, ErrorCode::ID_REUSED).map(|()| id);
        }
        let displaced = self.find_room(name, &offer)?;
        let mut body = Zeroizing::new(Vec::with_capacity(2048 + 32 * offer.parts.len()));
        offer.put(&mut body);
        bond.send_file(engine, id, thread, &body)?;
        self.add(engine, name, thread, offer, displaced);
        Ok(id)
    }

    pub fn open(&self, peer: RootId, id: MessageId) -> Result<FileReader> {
        FileReader::new(self.fetchable(peer, id)?.offer.clone())
    }

    /// Refuses unless `peer` has offered this file, and can still supply it.
    pub fn check_fetchable(&self, peer: RootId, id: MessageId) -> Result<()> {
        self.fetchable(peer, id).map(drop)
    }

    pub fn want(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        id: MessageId,
        next: u32,
    ) -> Result<()> {
        let file = self.fetchable(peer, id)?;
        if next > file.offer.part_count() && next != STORED {
            return Err(ErrorCode::INVALID_ARGUMENT.because("the file has no such part"));
        }
        let name = file.name;
        bonds.open(peer)?.check_room(0)?;
        bonds.tell(engine, peer, Layer::FileWanted, &(id, next));
        self.advance(engine, name, next);
        Ok(())
    }

    /// Lets the sender of a fetched file drop its copy.
    pub fn tell_stored(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        id: MessageId,
    ) -> Result<()> {
        let is_fetched = self.fetchable(peer, id)?.progress.state == FileState::Fetched;
        if is_fetched { self.want(engine, bonds, peer, id, STORED) } else { Ok(()) }
    }

    pub fn forget(&mut self, engine: &mut Engine, peer: RootId, id: MessageId, outgoing: bool) {
        self.erase(engine, Name { outgoing, peer, id });
    }

    pub fn on_offer(
        &mut self,
        engine: &mut Engine,
        peer: RootId,
        (id, thread): (MessageId, Option<ThreadId>),
        body: &[u8],
    ) -> Result<()> {
        let (name, offer) = (Name { outgoing: false, peer, id }, Offer::from_wire(body)?);
        offer.check()?;
        if let Ok(earlier) = self.get(name) {
            return ensure(
                (&earlier.offer, earlier.thread) == (&offer, thread),
                ErrorCode::ID_REUSED,
            );
        }
        let (displaced, is_announced) = (self.find_room(name, &offer)?, !offer.attachment);
        self.add(engine, name, thread, offer, displaced);
        if is_announced {
            engine.emit(Event::File { file: self.get(name)?.status() });
        }
        Ok(())
    }

    pub fn on_wanted(&mut self, engine: &mut Engine, peer: RootId, body: &[u8]) -> Result<()> {
        let (id, next): (MessageId, u32) = Codec::from_wire(body)?;
        let name = Name { outgoing: true, peer, id };
        let File { offer, progress, .. } = self.get(name)?;
        ensure(progress.state != FileState::Failed, ErrorCode::UNKNOWN_FILE)?;
        ensure(next <= offer.part_count() || next == STORED, ErrorCode::MALFORMED)?;
        // Asking twice for one part says that the relay has lost it.
        if progress.wanted_at.is_some() && progress.next == next {
            self.note_lost(engine, name, next);
        }
        self.advance(engine, name, next);
        Ok(())
    }

    pub fn on_signal(&mut self, engine: &mut Engine, signal: &Signal) {
        let failed: Vec<Name> = match *signal {
            Signal::FileOffered { peer, id } => {
                return self.prolong(engine, Name { outgoing: true, peer, id });
            }
            Signal::BondEnded { peer } => {
                let files = [false, true].into_iter().flat_map(|way| self.between(way, peer));
                files.map(|file| file.name).collect()
            }
            Signal::Undelivered { peer, ref ids } => {
                ids.iter().map(|id| Name { outgoing: true, peer, id: *id }).collect()
            }
            Signal::Refused { peer, ref content, .. } => match Content::split(content) {
                Ok((Content::FileWanted, body)) => {
                    let wanted = <(MessageId, u32)>::from_wire(body);
                    Vec::from_iter(wanted.map(|(id, _)| Name { outgoing: false, peer, id }))
                }
                _ => return,
            },
            _ => return,
        };
        let expires_at = engine.now + KEPT_AFTER_THE_END;
        for name in failed {
            match self.get(name).map(|file| (file.progress.state, file.progress.expires_at)) {
                Ok((FileState::Offered, _)) => self.update(engine, name, |progress| Progress {
                    state: FileState::Failed,
                    expires_at,
                    ..progress
                }),
                // The end of a bond also reports its offer as undelivered.
                Ok((FileState::Failed, end)) if end == expires_at => {}
                // One that did arrive must not be called failed, and cannot be fetched again.
                Ok(_) => self.erase(engine, name),
                Err(_) => {}
            }
        }
    }

    /// Cuts an end that a fast clock set. A clock from before the leaf is surely the wrong one.
    pub fn rewind(&mut self, engine: &mut Engine) {
        let expires_at = engine.now + LIFETIME;
        while let Some(&(_, name)) = self.expiries.last().filter(|it| it.0 > expires_at + DAY)
            && engine.own.host.chain.check_time(engine.now).is_ok()
        {
            self.update(engine, name, |progress| Progress { expires_at, ..progress });
        }
    }

    pub fn expire(&mut self, engine: &mut Engine, bonds: &Bonds) {
        while let Some(&(_, name)) = self.expiries.first().filter(|it| it.0 <= engine.now) {
            let is_offer = |it| Content::is_file(it) && Content::id(it) == Some(name.id);
            let is_unheard = self.is_offered(name)
                && name.outgoing
                && bonds.get(name.peer).is_ok_and(|bond| bond.unacknowledged().any(is_offer));
            if is_unheard { self.prolong(engine, name) } else { self.erase(engine, name) }
        }
    }

    fn prolong(&mut self, engine: &mut Engine, name: Name) {
        let expires_at = engine.now + LIFETIME;
        if self.is_offered(name) {
            self.update(engine, name, |progress| Progress { expires_at, ..progress });
        }
    }

    fn is_offered(&self, name: Name) -> bool {
        self.get(name).is_ok_and(|file| file.progress.state == FileState::Offered)
    }

    fn get(&self, name: Name) -> Result<&File> {
        Ok(self.all.get(&name).ok_or(ErrorCode::UNKNOWN_FILE)?)
    }

    fn fetchable(&self, peer: RootId, id: MessageId) -> Result<&File> {
        let file = self.get(Name { outgoing: false, peer, id })?;
        ensure(file.progress.state != FileState::Failed, ErrorCode::UNKNOWN_FILE).map(|()| file)
    }

    fn outgoing(&self) -> impl Iterator<Item = &File> {
        self.all.backwards().map(|(_, file)| file).take_while(|file| file.name.outgoing)
    }

    fn between(&self, outgoing: bool, peer: RootId) -> impl Iterator<Item = &File> {
        let [first, last] =
            [0, 0xff].map(|byte| Name { outgoing, peer, id: MessageId::from_bytes([byte; 16]) });
        self.all.range(first..=last).map(|(_, file)| file)
    }

    /// The ended files that must go, the first to expire first, for this one to fit.
    fn find_room(&self, name: Name, offer: &Offer) -> Result<Vec<Name>> {
        let files = || self.between(name.outgoing, name.peer);
        let mut count = files().count() + 1;
        let mut parts = files().map(|it| it.offer.parts.len()).sum::<usize>() + offer.parts.len();
        let mut ended: Vec<_> =
            files().filter(|file| file.progress.state != FileState::Offered).collect();
        let mut displaced = Vec::new();
        while count > MAX_FILES_EACH_WAY || parts > MAX_PARTS_EACH_WAY {
            let oldest = (0..).zip(&ended).min_by_key(|(_, file)| file.progress.expires_at);
            let (place, _) = oldest.ok_or(ErrorCode::TABLE_FULL.over(MAX_FILES_EACH_WAY))?;
            let file = ended.swap_remove(place);
            (count, parts) = (count - 1, parts - file.offer.parts.len());
            displaced.push(file.name);
        }
        Ok(displaced)
    }

    fn add(
        &mut self,
        engine: &mut Engine,
        name: Name,
        thread: Option<ThreadId>,
        offer: Offer,
        displaced: Vec<Name>,
    ) {
        displaced.into_iter().for_each(|name| self.erase(engine, name));
        let expires_at = engine.now + LIFETIME;
        let progress = Progress { state: FileState::Offered, next: 0, wanted_at: None, expires_at };
        let file = File { name, thread, offer, progress };
        engine.save(name.key(engine, Kind::File), &file);
        self.insert(engine, file);
    }

    fn advance(&mut self, engine: &mut Engine, name: Name, next: u32) {
        let Ok(parts) = self.get(name).map(|file| file.offer.part_count()) else { return };
        let now = engine.now;
        self.update(engine, name, |Progress { state, expires_at, .. }| Progress {
            state: if next >= parts { FileState::Fetched } else { state },
            next: next.min(parts),
            wanted_at: Some(now),
            expires_at: match next {
                STORED => expires_at.min(now + KEPT_AFTER_THE_END),
                _ => expires_at,
            },
        });
    }

    fn update(&mut self, engine: &mut Engine, name: Name, change: impl Fn(Progress) -> Progress) {
        if let Some(file) = self.remove(engine, name) {
            let progress = change(file.progress);
            engine.save(name.key(engine, Kind::FileProgress), &(name, progress));
            self.insert(engine, File { progress, ..file });
        }
    }

    fn erase(&mut self, engine: &mut Engine, name: Name) {
        self.remove(engine, name);
        engine.delete(name.key(engine, Kind::File));
        engine.delete(name.key(engine, Kind::FileProgress));
    }

    fn insert(&mut self, engine: &mut Engine, file: File) {
        self.expiries.insert((file.progress.expires_at, file.name));
        self.all.insert(file.name, file);
        self.arm(engine);
    }

    fn remove(&mut self, engine: &mut Engine, name: Name) -> Option<File> {
        let file = self.all.remove(&name)?;
        self.expiries.remove(&(file.progress.expires_at, name));
        self.arm(engine);
        Some(file)
    }

    fn arm(&self, engine: &mut Engine) {
        engine.timers.set(Timer::Files, self.expiries.first().map(|(at, _)| *at));
    }
}

impl Name {
    fn key(self, engine: &Engine, kind: Kind) -> RecordKey {
        engine.blind(kind, &self.to_wire())
    }
}

impl File {
    fn status(&self) -> FileStatus {
        let Self { name: Name { outgoing, peer, id }, thread, ref offer, progress } = *self;
        FileStatus {
            peer,
            id,
            outgoing,
            thread,
            name: offer.name.as_str().into(),
            size: offer.size,
            hash: offer.hash,
            state: progress.state,
            transferred: offer.offset(progress.next),
            expires_at: progress.expires_at,
        }
    }
}
