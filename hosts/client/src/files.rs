//! Sending files, and fetching those that contacts sent.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use handfast::crypto::Digest;
use handfast::driver::FileChunk;
use handfast::{
    ErrorCode, FileOptions, FileState, FileStatus, MessageId, RootId, UntrustedText, safe_file_name,
};
use tempfile::{NamedTempFile, TempPath};
use tokio::io::AsyncWriteExt;

use crate::client::Client;
use crate::contacts::Contact;
use crate::engine::{Command, Outgoing, State};
use crate::error::{At, Result};
use crate::home::{blocking, sync_folder};
use crate::host::{Host, Pending};
use crate::parts::Upload;

impl Client {
    /// The files that contacts sent, and that can still be fetched.
    pub async fn files(&self) -> Result<Vec<File>> {
        let all = self.host.read(|agent| Ok(agent.files())).await?.into_iter();
        let received = all.filter(|file| !file.outgoing && file.state != FileState::Failed);
        Ok(received.map(|status| File::new(&self.host, status)).collect())
    }
}

impl Contact {
    /// Seals a file into the home and queues it. The original may then change or go.
    pub async fn send_file(&self, file: impl Into<Upload>) -> Result<SentFile> {
        let status = self.host.send_file(self.root(), file.into(), FileOptions::default()).await?;
        Ok(SentFile { host: self.host.clone(), status })
    }
}

impl Host {
    pub(crate) async fn send_file(
        &self,
        peer: RootId,
        upload: Upload,
        options: FileOptions,
    ) -> Result<FileStatus> {
        let host = self.clone();
        // It is queued from the same job, so that a cancelled await leaves no stray parts.
        let stored = blocking(move || {
            let (writer, name) = host.shared.parts.seal(upload)?;
            Ok(host.ask(|reply| {
                let outgoing = Outgoing { reply, file: Some(writer.id()) };
                Command::Send(
                    Box::new(move |it| it.send_file(peer, &writer, &name, options)),
                    outgoing,
                )
            }))
        });
        let id = stored.await?.await?;
        self.read(move |agent| agent.sent_file(peer, id)).await
    }
}

/// A file that is stored here, and on its way.
#[derive(Clone, Debug)]
pub struct SentFile {
    host: Host,
    status: FileStatus,
}

impl SentFile {
    /// The id that the receiver sees.
    pub fn id(&self) -> MessageId {
        self.status.id
    }

    /// The SHA-256 of its content.
    pub fn hash(&self) -> Digest {
        self.status.hash
    }

    /// Waits until the receiver has fetched all of it.
    pub async fn delivered(&self) -> Result<()> {
        self.delivered_with(|_, _| ()).await
    }

    /// The same, telling `progress` how many bytes they have, and how many there are.
    pub async fn delivered_with(&self, mut progress: impl FnMut(u64, u64)) -> Result<()> {
        let (FileStatus { peer, id, .. }, mut seen) = (&self.status, None);
        let (peer, id) = (*peer, *id);
        loop {
            let change = self.host.until(move |agent| {
                let file = agent.sent_file(peer, id)?;
                Ok((seen != Some((file.state, file.transferred))).then_some(file))
            });
            let file = change.await?;
            seen = Some((file.state, file.transferred));
            progress(file.transferred, file.size);
            match file.state {
                FileState::Fetched => return Ok(()),
                FileState::Failed => return Err(ErrorCode::UNKNOWN_FILE.into()),
                _ => {}
            }
        }
    }

    /// Deletes it here and at the relay, so that the receiver can no longer fetch it.
    pub async fn delete(&self) -> Result<()> {
        let FileStatus { peer, id, .. } = self.status;
        let forget = self.host.call(move |agent, _| {
            agent.forget_file(peer, id, true);
            Ok(())
        });
        forget.await
    }
}

/// A file that a contact sent. Its content is fetched only when you ask for it.
#[derive(Clone, Debug)]
pub struct File {
    host: Host,
    status: FileStatus,
}

impl File {
    /// The sender's id for it.
    pub fn id(&self) -> MessageId {
        self.status.id
    }

    /// Who sent it.
    pub fn sender(&self) -> RootId {
        self.status.peer
    }

    /// What the sender calls it. Do not use it as a path: [`save`](Self::save) into a folder.
    pub fn name(&self) -> &UntrustedText {
        &self.status.name
    }

    /// Its length in bytes.
    pub fn size(&self) -> u64 {
        self.status.size
    }

    /// The SHA-256 of its content.
    pub fn hash(&self) -> Digest {
        self.status.hash
    }

    /// Fetches it into memory. The sender chose its size, so look at that first.
    pub async fn read(&self) -> Result<Vec<u8>> {
        let (mut download, mut content) = (self.download().await?, Vec::new());
        while let Some(mut bytes) = download.next_chunk().await? {
            content.append(&mut bytes);
        }
        self.mark_stored();
        Ok(content)
    }

    /// Fetches it to a path, or into a folder under a safe name that is free, and gives the path.
    /// Nothing appears there until all of it has come.
    pub async fn save(&self, place: impl AsRef<Path>) -> Result<PathBuf> {
        self.save_with(place, |_, _| ()).await
    }

    /// The same, telling `progress` how many bytes have come, and how many there are.
    pub async fn save_with(
        &self,
        place: impl AsRef<Path>,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<PathBuf> {
        let place = std::path::absolute(&place).at(place.as_ref())?;
        let is_folder =
            place.is_dir() || place.to_string_lossy().ends_with(std::path::is_separator);
        let folder = place.parent().filter(|_| !is_folder).unwrap_or(&place).to_owned();
        let (file, draft) = NamedTempFile::new_in(&folder).at(&folder)?.into_parts();
        let (mut file, mut done) = (tokio::fs::File::from_std(file), 0);
        let mut download = self.download().await?;
        while let Some(bytes) = download.next_chunk().await? {
            file.write_all(&bytes).await.at(&place)?;
            done += bytes.len() as u64;
            progress(done, self.size());
        }
        file.flush().await.at(&place)?;
        file.sync_all().await.at(&place)?;
        let name = safe_file_name(self.name()).into_string();
        let saving = blocking(move || {
            let saved = match is_folder {
                true => keep_under_free_name(draft, &folder.join(name)),
                false => draft.persist(&place).map(|()| place.clone()).map_err(|it| it.error),
            };
            saved.and_then(|path| sync_folder(&folder).map(|()| path)).at(&place)
        });
        saving.await.inspect(|_| self.mark_stored())
    }

    /// Starts to fetch it a chunk at a time. It waits for a sender who is away.
    pub async fn download(&self) -> Result<Download> {
        let (peer, id, host) = (self.status.peer, self.status.id, self.host.clone());
        // Made in the engine, so that it is dropped, and so cancelled, if nobody waits for it.
        let started = self.host.wait_for(move |State { agent, driver, .. }| {
            let ticket = driver.fetch_file(agent, peer, id)?;
            Ok(Some(Download { host: host.clone(), ticket, asked: None, is_whole: false }))
        });
        started.await
    }

    pub(crate) fn new(host: &Host, status: FileStatus) -> Self {
        Self { host: host.clone(), status }
    }

    fn mark_stored(&self) {
        let (peer, id) = (self.sender(), self.id());
        self.host.act(move |state| state.driver.mark_stored(peer, id));
    }
}

/// A file that is being fetched. Dropping it stops that.
#[derive(Debug)]
pub struct Download {
    host: Host,
    ticket: u64,
    /// Outlasts a cancelled call, so that no chunk is lost.
    asked: Option<Pending<FileChunk>>,
    is_whole: bool,
}

impl Download {
    /// The next bytes, or none after the last. If a call refuses, discard all that came before.
    pub async fn next_chunk(&mut self) -> Result<Option<Vec<u8>>> {
        if self.is_whole {
            return Ok(None);
        }
        let ticket = self.ticket;
        let ask = || self.host.wait_for(move |state| state.driver.take_chunk(ticket));
        let chunk = self.asked.get_or_insert_with(ask).await;
        self.asked = None;
        let FileChunk { bytes, is_last, .. } = chunk?;
        self.is_whole = is_last;
        Ok(Some(bytes))
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        if !self.is_whole {
            let ticket = self.ticket;
            self.host.act(move |state| state.driver.cancel(ticket));
        }
    }
}

/// Tries `wanted`, and then `name (2).ext` and so on.
fn keep_under_free_name(mut draft: TempPath, wanted: &Path) -> std::io::Result<PathBuf> {
    let stem = wanted.file_stem().unwrap_or_default().display();
    let ending = wanted.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let (mut path, mut copy) = (wanted.to_owned(), 1);
    loop {
        match draft.persist_noclobber(&path) {
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.path,
            kept => return kept.map(|()| path).map_err(|it| it.error),
        }
        copy += 1;
        path.set_file_name(format!("{stem} ({copy}){ending}"));
    }
}
