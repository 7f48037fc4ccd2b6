//! The client's home, with what this program adds to it: the root's file, and the mark of `--dev`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use handfast::{Chain, Policy, Prompt, RootId, SigningKey};
use handfast_client::approver::{Answer, LeafRequest, Passphrase, RootFile, RootKey};
use handfast_client::{Approver, Error, Host, Options};

use crate::arguments::Init;
use crate::keyboard;

/// Asks the person for a new passphrase.
type Choose = fn() -> handfast_client::Result<Passphrase>;

#[derive(Clone)]
pub struct Home {
    pub files: handfast_client::Home,
    pub root: RootFile,
}

impl Home {
    pub fn at(folder: Option<PathBuf>, root_key: Option<PathBuf>) -> Result<Self> {
        let files = handfast_client::Home::at(folder.unwrap_or("~/.handfast".into()))?;
        let root = RootFile::at(root_key.unwrap_or_else(|| files.folder().join("root.key")));
        Ok(Self { files, root })
    }

    /// Makes an identity. It loses no key, so it can be tried again after any failure.
    pub async fn create(&self, init: &Init, choose: Choose) -> Result<()> {
        let Init { name, relay, dev, replace } = init;
        let is_plain = relay.trim().to_lowercase().starts_with("http://");
        ensure!(*dev || !is_plain, "a relay with no TLS needs --dev, and must be on this machine");
        let had_root = self.root.exists();
        let mut options = Options::new(name, relay)
            .allow_local_addresses(*dev)
            .policy(Policy { root_only: !dev, ..Policy::default() })
            .spare_running_agent(had_root && !replace);
        let mut issuer = Issuer { home: self.clone(), is_dev: *dev, choose };
        match Host::create(&self.files, &mut options, &mut issuer).await {
            Ok(true) => {}
            Ok(false) => bail!(
                "{} already holds an identity; for another, name a new folder with --home",
                self.files.folder().display()
            ),
            Err(error @ Error::RootInUse) => {
                bail!("{error}. Use that agent's home, or add --replace if it is lost")
            }
            Err(error @ Error::Relay { .. }) => {
                return Err(error).context("no identity was made; check --relay");
            }
            Err(error) => return Err(error.into()),
        }
        if had_root && !replace {
            eprintln!(
                "handfast: {} held a root already. If it has an agent at another relay, that one \
                 ends for each contact who pairs with this one",
                self.root.path().display()
            );
        }
        Ok(())
    }

    /// Certifies a renewal.
    pub fn issuer(&self) -> impl Approver + use<> {
        Issuer { home: self.clone(), is_dev: false, choose: keyboard::choose_passphrase }
    }

    pub fn is_marked_dev(&self) -> bool {
        self.dev_mark().exists()
    }

    /// Asks for the passphrase, if there is one.
    pub fn root_key(&self, root: RootId) -> Result<SigningKey> {
        Ok((*self.key_of(root)?).into())
    }

    pub fn seal_root(&self, root: RootId, choose: Choose) -> Result<()> {
        Ok(self.root.write(&self.key_of(root)?, Some(&choose()?))?)
    }

    fn key_of(&self, root: RootId) -> Result<RootKey> {
        let path = self.root.path().display();
        ensure!(self.root.exists(), "your root is not in {path}; name it with --root-key");
        Ok(self.root.open(Some(root), keyboard::ask_passphrase)?)
    }

    fn dev_mark(&self) -> PathBuf {
        self.files.folder().join("dev")
    }
}

/// Issues the certificates that `init` and `renew` ask for. Questions go to `person`.
struct Issuer {
    home: Home,
    is_dev: bool,
    choose: Choose,
}

impl Issuer {
    /// Also sets the mark, so that it is right once the identity is stored.
    fn first_root(&self) -> Result<SigningKey> {
        let (file, mark) = (&self.home.root, self.home.dev_mark());
        let is_new = !file.exists();
        let key =
            if is_new { RootFile::new_key() } else { file.open(None, keyboard::ask_passphrase) }?;
        if !self.is_dev && (is_new || !file.is_sealed()?) {
            file.write(&key, Some(&(self.choose)()?))?;
        } else if is_new {
            file.write(&key, None)?;
        }
        let mut private = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
        if self.is_dev {
            private.append(true).create(true).open(&mark).with_context(|| named(&mark))?;
        } else if mark.exists() {
            fs::remove_file(&mark).with_context(|| named(&mark))?;
        }
        Ok((*key).into())
    }
}

impl Approver for Issuer {
    async fn issue_leaf(&mut self, request: LeafRequest) -> handfast_client::Result<Chain> {
        let key = match &request.previous {
            Some(chain) => self.home.root_key(chain.root()),
            None => self.first_root(),
        };
        request.issue(key.map_err(Error::other)?)
    }

    async fn answer(&mut self, _: RootId, _: Prompt) -> handfast_client::Result<Answer> {
        Ok(Answer::Later)
    }
}

pub fn named(path: &Path) -> String {
    path.display().to_string()
}
