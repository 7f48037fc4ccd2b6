//! The files of one identity, which only their owner can read.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use handfast::relay::mailbox_address;
use handfast::{Agent, Options, Policy, RootId, SigningKey, StoreKey, Wallet};
use handfast_store::{SqliteStore, Store, StoredAgent};
use zeroize::Zeroizing;

use crate::history::HistoryKey;
use crate::keyboard;
use crate::root_file::{self, RootFile, RootKey};

/// Asks the person for a new passphrase.
type Choose = fn() -> Result<Zeroizing<String>>;

pub struct Home {
    folder: PathBuf,
    root_key: PathBuf,
}

impl Home {
    pub fn at(folder: Option<PathBuf>, root_key: Option<PathBuf>) -> Result<Self> {
        let folder = folder.or_else(|| Some(std::env::home_dir()?.join(".handfast")));
        let folder = folder.context("name a folder with --home")?;
        Ok(Self { root_key: root_key.unwrap_or_else(|| folder.join("root.key")), folder })
    }

    /// Makes an identity. It loses no key, so it can be tried again after any failure.
    pub fn create(&self, name: &str, relay: &str, dev: bool, choose: Choose) -> Result<()> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder).with_context(|| named(&self.folder))?;
        let mut store = SqliteStore::open(self.database())?;
        ensure!(store.revision()? == 0, "{} already holds an identity", self.folder.display());

        let file = self.root_key.exists().then(|| self.root_file()).transpose()?;
        let (is_new, is_sealed) = (file.is_none(), matches!(file, Some(RootFile::Sealed { .. })));
        let root = file.map_or_else(random, |file| self.open(file))?;
        let now = SystemTime::now().into();
        let wallet = Wallet::new(now, (*root).into(), name)?;
        let address = mailbox_address(relay, wallet.root()).context("--relay")?;
        ensure!(dev || address.require_public().is_ok(), "a local relay needs --dev");
        if !dev && !is_sealed {
            self.write_root(root_file::seal(&root, &choose()?)?.as_bytes())?;
        } else if is_new {
            self.write_root(root.as_slice())?;
        }

        let key: SigningKey = random()?;
        let chain = wallet.issue(now, key.public_key(), &address, None)?;
        let store_key: StoreKey = read_or_make_key(&self.store_key())?;
        let options = Options {
            store_key: Some(store_key.clone()),
            allow_local_addresses: dev,
            policy: Policy { root_only: !dev, ..Policy::default() },
            ..Options::default()
        };
        StoredAgent::create(
            store,
            store_key,
            Agent::new(now, handfast_store::seed(), chain, key, options)?,
        )?;
        if dev {
            root_file::write(&self.folder.join("dev"), &[])?;
        }
        Ok(())
    }

    pub fn agent(&self) -> Result<StoredAgent<SqliteStore>> {
        let folder = self.folder.display();
        ensure!(self.store_key().exists(), "{folder} holds no identity; run `handfast init`");
        Ok(StoredAgent::open(SqliteStore::open(self.database())?, read_key(&self.store_key())?)?)
    }

    pub fn history_key(&self) -> Result<HistoryKey> {
        HistoryKey::derive(&read_key(&self.store_key())?)
    }

    pub fn is_marked_dev(&self) -> bool {
        self.folder.join("dev").exists()
    }

    pub fn root_path(&self) -> &Path {
        &self.root_key
    }

    /// Asks for the passphrase, if there is one.
    pub fn root_key(&self, root: RootId) -> Result<SigningKey> {
        Ok((*self.key_of(root)?).into())
    }

    pub fn seal_root(&self, root: RootId, choose: Choose) -> Result<()> {
        self.write_root(root_file::seal(&self.key_of(root)?, &choose()?)?.as_bytes())
    }

    fn key_of(&self, root: RootId) -> Result<RootKey> {
        let (key, path) = (self.open(self.root_file()?)?, self.root_key.display());
        ensure!(root_file::identity_of(&key) == root, "{path} is the root of another identity");
        Ok(key)
    }

    fn root_file(&self) -> Result<RootFile> {
        let path = self.root_key.display();
        let bytes = fs::read(&self.root_key).map(Zeroizing::new);
        let bytes =
            bytes.with_context(|| format!("cannot read {path}; name it with --root-key"))?;
        RootFile::parse(&bytes).with_context(|| named(&self.root_key))
    }

    fn open(&self, file: RootFile) -> Result<RootKey> {
        file.open(keyboard::ask_passphrase).with_context(|| named(&self.root_key))
    }

    fn write_root(&self, bytes: &[u8]) -> Result<()> {
        root_file::write(&self.root_key, bytes).with_context(|| named(&self.root_key))
    }

    fn database(&self) -> PathBuf {
        self.folder.join("agent.db")
    }

    fn store_key(&self) -> PathBuf {
        self.folder.join("store.key")
    }
}

pub fn random<T: From<[u8; 32]>>() -> Result<T> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.into())
}

pub fn named(path: &Path) -> String {
    path.display().to_string()
}

fn read_key<T: From<[u8; 32]>>(path: &Path) -> Result<T> {
    let bytes = <[u8; 32]>::try_from(fs::read(path).with_context(|| named(path))?);
    Ok(bytes.map_err(|_| anyhow!("{} is not a key of 32 bytes", path.display()))?.into())
}

fn read_or_make_key<T: From<[u8; 32]>>(path: &Path) -> Result<T> {
    if !path.exists() {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file =
            options.write(true).create_new(true).open(path).with_context(|| named(path))?;
        file.write_all(&random::<[u8; 32]>()?)?;
        file.sync_all()?;
    }
    read_key(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passphrase() -> Result<Zeroizing<String>> {
        Ok(String::from("correct horse battery").into())
    }

    #[test]
    fn by_default_a_new_or_a_brought_root_is_sealed_and_only_it_approves() {
        for brought in [None, Some([7; 32])] {
            let folder = tempfile::tempdir().unwrap();
            let home = Home::at(Some(folder.path().into()), None).unwrap();
            brought.inspect(|key| fs::write(home.root_path(), key).unwrap());
            home.create("Alice", "https://relay.example", false, passphrase).unwrap();

            let (file, mut stored) = (home.root_file().unwrap(), home.agent().unwrap());
            assert!(matches!(file, RootFile::Sealed { .. }) && !home.is_marked_dev());
            let (key, agent) = (file.open(passphrase).unwrap(), stored.agent().unwrap());
            assert_eq!(root_file::identity_of(&key), agent.root());
            assert!(brought.is_none_or(|it| it == *key) && agent.policy().root_only);
        }
    }
}
