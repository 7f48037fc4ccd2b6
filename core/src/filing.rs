//! Calls for files. A [`Driver`](crate::driver::Driver) makes most of them for you.

use crate::agent::Agent;
use crate::error::Result;
use crate::files::{FileOptions, FileReader, FileWriter, SealedFile};
use crate::identity::RootId;
use crate::message::MessageId;
use crate::status::FileStatus;
use crate::time::Timestamp;

impl Agent {
    /// Offers a finished file under `name`, in its turn among messages. Its parts travel apart.
    pub fn send_file(
        &mut self,
        now: Timestamp,
        peer: RootId,
        writer: &FileWriter,
        name: &str,
        options: FileOptions,
    ) -> Result<MessageId> {
        self.send_sealed(now, peer, SealedFile::new(writer, name, options)?)
    }

    /// The files that it sent or was sent, until they expire.
    pub fn files(&self) -> Vec<FileStatus> {
        self.files.statuses()
    }

    /// A file that it sent to `peer`.
    pub fn sent_file(&self, peer: RootId, id: MessageId) -> Result<FileStatus> {
        self.files.status(peer, id, true)
    }

    /// A reader for the parts of a file that `peer` sent.
    pub fn open_file(&self, peer: RootId, id: MessageId) -> Result<FileReader> {
        self.files.open(peer, id)
    }

    /// Tells the sender of a file that this side has its parts before `next`, and wants the rest.
    /// A `next` of 2³² − 1 says that the file is stored, so that the sender can drop its copy.
    pub fn want_file(
        &mut self,
        now: Timestamp,
        peer: RootId,
        id: MessageId,
        next: u32,
    ) -> Result<()> {
        self.call(now, |it| it.files.want(&mut it.engine, &mut it.bonds, peer, id, next))
    }

    /// Drops a file that it sent or was sent, which then cannot be fetched. Twice is harmless.
    pub fn forget_file(&mut self, peer: RootId, id: MessageId, outgoing: bool) {
        self.files.forget(&mut self.engine, peer, id, outgoing);
    }

    pub(crate) fn send_sealed(
        &mut self,
        now: Timestamp,
        peer: RootId,
        file: SealedFile,
    ) -> Result<MessageId> {
        self.call(now, |it| it.files.send(&mut it.engine, &mut it.bonds, peer, file))
    }
}
