//! The folder of one identity, which only its owner can read.

use std::fs::{self, DirBuilder};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use handfast::{Agent, ErrorCode, StoreKey};
use handfast_store::{SqliteStore, Store, seed};
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::engine::now;
use crate::error::{At, Error, Result};
use crate::parts::Parts;

/// The folder of one identity. The Python client and the `handfast` command lay theirs out alike.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// A leading `~` is the user's own folder. Nothing is made yet.
    pub fn at(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let expanded = match folder.strip_prefix("~") {
            Ok(rest) => {
                let unknown = || Error::other("this user has no folder for ~; give a whole path");
                std::env::home_dir().ok_or_else(unknown)?.join(rest)
            }
            Err(_) => folder.into(),
        };
        Ok(Self(std::path::absolute(expanded).at(folder)?.components().collect()))
    }

    /// Its absolute path.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Whether an identity was made here, in the home's own store.
    pub fn has_identity(&self) -> Result<bool> {
        if !self.database().exists() && self.0.join("store").exists() {
            let reason = "it keeps its store in files; open it from JavaScript";
            return Err(std::io::Error::other(reason)).at(&self.0);
        }
        Ok(self.database().exists() && self.store()?.revision()? > 0)
    }

    /// Opens its store, for the audit log or for tables of your own.
    pub fn store(&self) -> Result<SqliteStore> {
        Ok(SqliteStore::open(self.database())?)
    }

    /// The key that seals its store.
    pub fn store_key<T: From<[u8; 32]>>(&self) -> Result<T> {
        read_key(&self.store_key_file())
    }

    /// The agent in `store`, and the key that opens it. It completes a recovery that was cut short.
    pub(crate) fn load(&self, store: &mut dyn Store) -> Result<(StoreKey, Agent)> {
        let (records, current) = (store.records()?, self.store_key_file());
        let load = |key: StoreKey, records| -> Result<_> {
            Ok((key.clone(), Agent::load_for_driver(now(), seed(), key, records)?))
        };
        for next in fs::read_dir(self.next_keys()).into_iter().flatten().flatten() {
            // It may be half written, or another process may have put it in its place.
            let Ok(key) = read_key(&next.path()) else { continue };
            match load(key, records.clone()) {
                Err(error) if error.code() == Some(ErrorCode::STORE_KEY) => continue,
                Err(error) => return Err(error),
                Ok(loaded) => {
                    match fs::rename(next.path(), &current) {
                        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
                        _ => sync_folder(&self.0),
                    }
                    .at(&current)?;
                    return Ok(loaded);
                }
            }
        }
        load(read_key(&current)?, records)
    }

    /// Under a name of its own, so that no other recovery replaces it.
    pub(crate) fn keep_next_store_key(&self, key: &[u8; 32]) -> Result<()> {
        let folder = self.next_keys();
        make_folder(&folder)?;
        draft(&folder, key).and_then(|draft| Ok(draft.keep()?)).at(&folder)?;
        sync_folder(&folder).and_then(|()| sync_folder(&self.0)).at(&folder)
    }

    /// Whether the `handfast` command has sealed its history here, under the store key.
    pub(crate) fn has_history(&self) -> Result<bool> {
        if !self.database().exists() {
            return Ok(false);
        }
        self.store()?.connection().table_exists(None, "sealed_history").map_err(Error::other)
    }

    /// Makes the folder, and keeps other first connections out until the result is dropped.
    pub(crate) fn lock(&self) -> Result<fs::File> {
        make_folder(&self.0)?;
        let path = self.0.join("lock");
        let file = private().write(true).create(true).truncate(false).open(&path).at(&path)?;
        file.lock().at(&path)?;
        Ok(file)
    }

    pub(crate) fn make_store_key(&self) -> Result<StoreKey> {
        make_folder(&self.0)?;
        let path = self.store_key_file();
        if fs::metadata(&path).is_ok_and(|it| it.len() == 0) {
            // A crash in 0.1.0 could leave it empty.
            let _ = fs::remove_file(&path);
        }
        match draft(&self.0, &random::<[u8; 32]>()?).at(&path)?.persist_noclobber(&path) {
            Err(taken) if taken.error.kind() != ErrorKind::AlreadyExists => Err(taken.error),
            _ => sync_folder(&self.0),
        }
        .at(&path)?;
        self.store_key()
    }

    pub(crate) fn parts(&self) -> Parts {
        Parts(self.0.join("parts"))
    }

    fn database(&self) -> PathBuf {
        self.0.join("agent.db")
    }

    fn store_key_file(&self) -> PathBuf {
        self.0.join("store.key")
    }

    fn next_keys(&self) -> PathBuf {
        self.0.join("next-keys")
    }
}

fn read_key<T: From<[u8; 32]>>(path: &Path) -> Result<T> {
    let bytes = Zeroizing::new(fs::read(path).at(path)?);
    let damaged = |_| std::io::Error::other("it is not a key of 32 bytes; put back your copy");
    Ok(<[u8; 32]>::try_from(bytes.as_slice()).map_err(damaged).at(path)?.into())
}

pub(crate) fn random<T: From<[u8; 32]>>() -> Result<T> {
    let mut bytes = Zeroizing::new([0; 32]);
    getrandom::fill(bytes.as_mut()).map_err(Error::other)?;
    Ok((*bytes).into())
}

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).at(path)
}

/// A synced file under a temporary name, which only its owner can read.
pub(crate) fn draft(folder: &Path, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Makes the names in a folder outlast a power cut.
pub(crate) fn sync_folder(folder: &Path) -> std::io::Result<()> {
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Runs work that blocks, off the runtime's own threads.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::other)?
}

fn private() -> fs::OpenOptions {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
