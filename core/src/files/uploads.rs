//! Which parts belong at this agent's relay.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use super::{File, Files, Name};
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::message::MessageId;
use crate::status::FileState;
use crate::store::Kind;
use crate::time::{MINUTE, Timestamp};

/// As many as fit a mailbox's default room for artifacts, less a few that are being deleted.
pub(crate) const PARTS_AT_RELAY: usize = 60;
/// What a receiver who is fetching gets before anyone who is not.
const PARTS_FOR_A_READER: usize = 16;
const STILL_READING: Duration = MINUTE.saturating_mul(10);
/// A handover is made and opened in memory, also in WebAssembly.
const MAX_CARRIED: u64 = 500_000_000;

/// One sealed part of a file that the host keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FilePart {
    /// The `id` of the writer that made it.
    pub file: MessageId,
    /// Its number, counted from 0.
    pub number: u32,
    /// Its SHA-256.
    pub hash: Digest,
}

impl Files {
    /// The most urgent first. A contact who sleeps thus never holds up one who is reading.
    pub fn wanted_parts(&self, now: Timestamp, room: usize) -> Vec<FilePart> {
        let is_live = |it: &&File| {
            it.progress.state != FileState::Failed && it.progress.next < it.offer.part_count()
        };
        let mut files: Vec<_> = self.outgoing().filter(is_live).collect();
        files.sort_by_key(|file| (Reverse(file.progress.wanted_at), file.progress.expires_at));
        let first = |file: &File| {
            let is_reading = file.progress.wanted_at.is_some_and(|at| now < at + STILL_READING);
            if is_reading { PARTS_FOR_A_READER } else { 0 }
        };
        let urgent = files.iter().flat_map(|file| file.unfetched().take(first(file)));
        let rest = files.iter().flat_map(|file| file.unfetched().skip(first(file)));
        // A download that breaks starts again, and the sender may be away by then.
        let small = files.iter().filter(|file| file.offer.parts.len() <= room);
        let passed = small.flat_map(|file| file.parts(0..file.progress.next));
        let passed = passed.filter(|part| self.at_relay.contains(&part.hash));
        urgent.chain(rest).chain(passed).take(room).collect()
    }

    /// The parts of as many whole files as a handover has room for, and whether that leaves out a
    /// file that is not fetched. Those come first, and then the smallest.
    pub fn parts_to_carry(&self) -> (Vec<FilePart>, bool) {
        let is_offered = |file: &File| file.progress.state == FileState::Offered;
        let live = self.outgoing().filter(|file| file.progress.state != FileState::Failed);
        let mut files: Vec<_> = live.collect();
        files.sort_by_key(|file| (!is_offered(file), file.offer.size));
        let (mut parts, mut room, mut leaves_one) = (Vec::new(), MAX_CARRIED, false);
        for file in files {
            if file.offer.size <= room {
                room -= file.offer.size;
                parts.extend(file.parts(0..file.offer.part_count()));
            } else {
                leaves_one |= is_offered(file);
            }
        }
        (parts, leaves_one)
    }

    pub fn at_relay(&self) -> &[Digest] {
        &self.at_relay
    }

    pub fn is_doubted(&self, part: &Digest) -> bool {
        self.doubted.contains(part)
    }

    /// A relay loses a file's parts together. The others stay listed, so that they are deleted if
    /// it does have them.
    pub(super) fn note_lost(&mut self, engine: &mut Engine, name: Name, number: u32) {
        let parts = self.get(name).ok().and_then(|it| it.offer.parts.get(number as usize..));
        if let Some([lost, later @ ..]) = parts
            && self.at_relay.contains(lost)
        {
            let is_doubted = |it: &&Digest| self.is_doubted(it) || later.contains(it);
            let (lost, doubted) =
                (*lost, self.at_relay.iter().filter(is_doubted).copied().collect());
            self.doubted = doubted;
            self.set_at_relay(engine, lost, false);
        }
    }

    pub fn set_at_relay(&mut self, engine: &mut Engine, part: Digest, is_there: bool) {
        self.doubted.retain(|other| *other != part);
        if self.at_relay.contains(&part) != is_there {
            self.at_relay.retain(|other| *other != part);
            self.at_relay.extend(is_there.then_some(part));
            engine.save(Kind::Uploads.only(), &self.at_relay);
        }
    }

    /// This host has left its relay, and with it what was uploaded.
    pub fn on_moved(&mut self, engine: &mut Engine) {
        (self.at_relay, self.doubted) = Default::default();
        engine.delete(Kind::Uploads.only());
    }
}

impl File {
    fn unfetched(&self) -> impl Iterator<Item = FilePart> {
        self.parts(self.progress.next..self.offer.part_count())
    }

    fn parts(&self, numbers: Range<u32>) -> impl Iterator<Item = FilePart> {
        let hashes = self.offer.parts.iter().skip(numbers.start as usize);
        numbers.zip(hashes).map(|(number, &hash)| FilePart { file: self.name.id, number, hash })
    }
}
