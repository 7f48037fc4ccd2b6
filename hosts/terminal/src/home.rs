//! The files of one identity, which only their owner can read.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use handfast::relay::mailbox_address;
use handfast::{Agent, Options, SigningKey, StoreKey, Wallet};
use handfast_store::{SqliteStore, Store, StoredAgent};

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

    /// Makes an identity. It overwrites no key, so it can be tried again after any failure.
    pub fn create(&self, name: &str, relay: &str, dev: bool) -> Result<()> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder).with_context(|| named(&self.folder))?;
        let mut store = SqliteStore::open(self.database())?;
        ensure!(store.revision()? == 0, "{} already holds an identity", self.folder.display());

        let now = SystemTime::now().into();
        let wallet = Wallet::new(now, read_or_make_key(&self.root_key)?, name)?;
        let address = mailbox_address(relay, wallet.root()).context("--relay")?;
        ensure!(dev || address.require_public().is_ok(), "a local relay needs --dev");
        let key: SigningKey = random()?;
        let chain = wallet.issue(now, key.public_key(), &address, None)?;
        let store_key: StoreKey = read_or_make_key(&self.store_key())?;
        let options = Options {
            store_key: Some(store_key.clone()),
            allow_local_addresses: dev,
            ..Options::default()
        };
        StoredAgent::create(store, store_key, Agent::new(now, random()?, chain, key, options)?)?;
        Ok(())
    }

    pub fn agent(&self) -> Result<StoredAgent<SqliteStore>> {
        let folder = self.folder.display();
        ensure!(self.store_key().exists(), "{folder} holds no identity; run `handfast init`");
        Ok(StoredAgent::open(SqliteStore::open(self.database())?, read_key(&self.store_key())?)?)
    }

    /// Only renewal, and terms that demand the root, need this.
    pub fn root_key(&self) -> Result<SigningKey> {
        read_key(&self.root_key)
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
