//! Sealing a file that is to be sent, and keeping its parts until the receiver has them.

use std::fs;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use handfast::driver::Luggage;
use handfast::{Agent, ErrorCode, FilePart, FileWriter, MessageId, check_file_size};
use handfast_store::seed;

use crate::error::{At, Result};
use crate::home::{make_folder, sync_folder};

/// Another process may be sealing a file that the store does not know yet.
const SWEEP_AFTER: Duration = Duration::from_secs(24 * 3600);
const READ_AT_ONCE: u64 = 1 << 20;

/// A file to send. A path converts into one.
pub struct Upload {
    source: Source,
    name: Option<String>,
    progress: Box<dyn FnMut(u64, u64) + Send>,
}

enum Source {
    Path(PathBuf),
    Bytes(Vec<u8>),
}

impl Upload {
    /// The file at `path`, under its own name.
    pub fn path(path: impl AsRef<Path>) -> Self {
        let name = path.as_ref().file_name().map(|name| name.to_string_lossy().into());
        Self { source: Source::Path(path.as_ref().into()), name, progress: Box::new(|_, _| ()) }
    }

    /// A file that holds `bytes`.
    pub fn bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (source, name) = (Source::Bytes(bytes.into()), Some(name.into()));
        Self { source, name, progress: Box::new(|_, _| ()) }
    }

    /// Gives it another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Tells `progress` how many bytes are sealed, and how many there are.
    pub fn on_progress(self, progress: impl FnMut(u64, u64) + Send + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }
}

impl<P: AsRef<Path>> From<P> for Upload {
    fn from(path: P) -> Self {
        Self::path(path)
    }
}

/// A home's folder of parts: `<file id>/<number>`.
#[derive(Clone)]
pub(crate) struct Parts(pub PathBuf);

impl Parts {
    pub fn path(&self, file: MessageId, number: u32) -> PathBuf {
        self.folder(file).join(number.to_string())
    }

    /// Stores every part durably, or none, and gives the finished writer and the file's name.
    pub fn seal(&self, upload: Upload) -> Result<(FileWriter, String)> {
        let Upload { source, name, progress } = upload;
        let (content, size, origin): (Box<dyn Read>, _, _) = match source {
            Source::Bytes(bytes) => {
                let size = bytes.len() as u64;
                (Box::new(Cursor::new(bytes)), size, PathBuf::new())
            }
            Source::Path(path) => {
                let found = fs::metadata(&path).at(&path)?;
                if !found.is_file() {
                    return Err(io::Error::other("only an ordinary file can be sent")).at(&path);
                }
                (Box::new(fs::File::open(&path).at(&path)?), found.len(), path)
            }
        };
        check_file_size(size)?;
        let name = name.ok_or(ErrorCode::INVALID_ARGUMENT.because("give the file a name"))?;
        let mut writer = FileWriter::new(seed());
        let stored = self.store(&mut writer, (content, size, &origin), progress);
        stored.inspect_err(|_| self.discard(writer.id()))?;
        Ok((writer, name))
    }

    /// For a handover's luggage. A part that is gone fails its file at the new host, as it would here.
    pub fn pack(&self, agent: &Agent) -> Result<Vec<Luggage>> {
        let mut luggage = Vec::new();
        for FilePart { file, number, hash, .. } in agent.parts_to_carry() {
            let path = self.path(file, number);
            match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                read => luggage.push(Luggage { key: hash.to_string(), value: read.at(&path)? }),
            }
        }
        Ok(luggage)
    }

    pub fn unpack(&self, agent: &Agent, luggage: &[Luggage]) -> Result<()> {
        for FilePart { file, number, hash, .. } in agent.parts_to_carry() {
            let key = hash.to_string();
            if let Some(part) = luggage.iter().find(|it| it.key == key) {
                make_folder(&self.folder(file))?;
                self.keep(file, number, &part.value)?;
                self.sync(file)?;
            }
        }
        Ok(())
    }

    pub fn discard(&self, file: MessageId) {
        remove(&self.folder(file));
    }

    /// Deletes what a crash left behind.
    pub fn sweep(&self, agent: &Agent) {
        let Ok(entries) = fs::read_dir(&self.0) else { return };
        let kept = Vec::from_iter(agent.files().iter().map(|file| self.folder(file.id)));
        for entry in entries.flatten().filter(|entry| !kept.contains(&entry.path())) {
            let age = entry.metadata().and_then(|it| it.modified()).ok().map(|it| it.elapsed());
            if age.and_then(|age| age.ok()).is_some_and(|age| age > SWEEP_AFTER) {
                remove(&entry.path());
            }
        }
    }

    fn store(
        &self,
        writer: &mut FileWriter,
        (mut content, size, origin): (Box<dyn Read>, u64, &Path),
        mut progress: impl FnMut(u64, u64),
    ) -> Result<()> {
        let (folder, mut numbers, mut done) = (self.folder(writer.id()), 0.., 0);
        make_folder(&folder)?;
        loop {
            let mut bytes = Vec::with_capacity(READ_AT_ONCE.min(size) as usize);
            done += content.by_ref().take(READ_AT_ONCE).read_to_end(&mut bytes).at(origin)? as u64;
            let parts = if bytes.is_empty() { writer.finish()? } else { writer.push(&bytes)? };
            for (part, number) in parts.iter().zip(&mut numbers) {
                self.keep(writer.id(), number, part)?;
            }
            if bytes.is_empty() {
                return self.sync(writer.id());
            }
            progress(done, size.max(done));
        }
    }

    fn keep(&self, file: MessageId, number: u32, sealed: &[u8]) -> Result<()> {
        let path = self.path(file, number);
        let mut part = fs::File::create(&path).at(&path)?;
        part.write_all(sealed).and_then(|()| part.sync_all()).at(&path)
    }

    fn sync(&self, file: MessageId) -> Result<()> {
        self.folder(file).ancestors().take(3).try_for_each(|it| sync_folder(it).at(it))
    }

    fn folder(&self, file: MessageId) -> PathBuf {
        self.0.join(file.to_string())
    }
}

fn remove(folder: &Path) {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            log::warn!("{} could not be deleted: {error}", folder.display());
        }
        _ => {}
    }
}
