//! The client's home, with what this program adds to it: the root's file, and the mark of `--dev`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use handfast::{Chain, Commitment, Policy, Prompt, RootId, SigningKey, wallet};
use handfast_client::approver::keyboard::Choice;
use handfast_client::approver::{
    Answer, LeafRequest, PhraseRequest, Recovered, RootFile, RootKey, ask_phrase, text_to_sign,
};
use handfast_client::{Approver, Error, Host, Options};
use handfast_store::SqliteStore;

use crate::arguments::Init;
use crate::keyboard;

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

    /// Makes an identity. It loses no key, so it can be tried again after any failure. Gives the
    /// approver that made it.
    pub async fn create(&self, init: &Init, replace: bool) -> Result<impl Approver + use<>> {
        let had_root = self.root.exists();
        let mut options = Self::options(init)?.spare_running_agent(had_root && !replace);
        let mut issuer = self.person(init.dev);
        match Host::create(&self.files, &mut options, &mut issuer).await {
            Ok(true) => {}
            Ok(false) => bail!(
                "{} already holds an identity; for another, name a new folder with --home",
                self.files.folder().display()
            ),
            Err(error @ Error::RootInUse) => {
                bail!("{error}. Use that agent's home, or add --replace if it is lost")
            }
            Err(error @ Error::Relay { .. }) if self.root.exists() => {
                let root = self.root.path().display();
                return Err(error).context(format!(
                    "no agent was made. Your root key stays in {root}, and the next `init` uses it"
                ));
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
        Ok(issuer)
    }

    pub fn options(Init { name, relay, dev }: &Init) -> Result<Options> {
        check_tls(relay, *dev)?;
        let policy = Policy { root_only: !dev, ..Policy::default() };
        Ok(Options::new(name, relay).allow_local_addresses(*dev).policy(policy))
    }

    /// Certifies this home's first agent, and asks about a handover or a confirmation. Under
    /// `is_dev` a pipe may answer.
    pub fn person(&self, is_dev: bool) -> impl Approver + use<> {
        Person { home: self.clone(), is_dev, is_asked: true, new_root: None }
    }

    /// Certifies a later one, and leaves every question.
    pub fn issuer(&self) -> impl Approver + use<> {
        Person { home: self.clone(), is_dev: false, is_asked: false, new_root: None }
    }

    pub fn open_store(&self) -> Result<SqliteStore> {
        let folder = self.files.folder().display();
        ensure!(self.files.has_identity()?, "{folder} holds no identity; run `handfast init`");
        Ok(self.files.store()?)
    }

    pub fn require_root(&self) -> Result<()> {
        let path = self.root.path().display();
        ensure!(self.root.exists(), "your root is not in {path}; name it with --root-key");
        Ok(())
    }

    pub fn is_marked_dev(&self) -> bool {
        self.dev_mark().exists()
    }

    /// Asks for the passphrase, if there is one.
    pub fn root_key(&self, root: RootId) -> Result<SigningKey> {
        Ok((*self.key_of(root)?).into())
    }

    pub fn seal_root(&self, root: RootId) -> Result<()> {
        Ok(self.root.write(&self.key_of(root)?, Some(&keyboard::choose_passphrase()?))?)
    }

    fn key_of(&self, root: RootId) -> Result<RootKey> {
        self.require_root()?;
        Ok(self.root.open(Some(root), keyboard::ask_passphrase)?)
    }

    fn dev_mark(&self) -> PathBuf {
        self.files.folder().join("dev")
    }
}

/// Issues certificates, and answers what waits at no gate. The other questions go to `person`.
struct Person {
    home: Home,
    is_dev: bool,
    is_asked: bool,
    /// A root that it has just sealed, until that has its recovery phrase.
    new_root: Option<SigningKey>,
}

impl Person {
    fn ask(&self, root: RootId, prompt: &Prompt) -> Result<Answer> {
        self.require_person()?;
        self.home.require_root()?;
        if keyboard::ask_approval(&text_to_sign(root, prompt)?)? != Choice::Yes {
            return Ok(Answer::Later);
        }
        let key = self.home.root_key(root)?;
        Ok(Answer::Approve(wallet::sign(SystemTime::now().into(), &key, &prompt.request)?))
    }

    fn require_person(&self) -> Result<()> {
        ensure!(self.is_dev || keyboard::is_attended(), "only a person can answer, in a terminal");
        Ok(())
    }

    fn show_phrase(&mut self, request: &PhraseRequest) -> Result<Option<Commitment>> {
        let key = if request.is_new {
            // What is piped or redirected would be stored.
            self.new_root.take().filter(|_| keyboard::is_attended())
        } else {
            self.require_person()?;
            let is_wanted = keyboard::ask_approval(&request.question())? == Choice::Yes;
            is_wanted.then(|| self.home.root_key(request.root)).transpose()?
        };
        let shown = key.map(|key| request.show(&key, &mut io::stdin().lock(), &mut io::stdout()));
        Ok(shown.transpose()?)
    }

    fn take_phrase(&self, request: LeafRequest) -> Result<Recovered> {
        self.require_person()?;
        let phrase = ask_phrase(&mut io::stdin().lock(), &mut io::stdout())?;
        let passphrase = (!self.is_dev).then(keyboard::choose_passphrase).transpose()?;
        let key = RootFile::new_key()?;
        self.home.root.replace(&key, passphrase.as_ref().map(|it| it.as_str()))?;
        self.set_mark()?;
        Ok(request.recover(&key, &phrase)?)
    }

    fn first_root(&mut self) -> Result<SigningKey> {
        let file = &self.home.root;
        let is_new = !file.exists();
        let key =
            if is_new { RootFile::new_key() } else { file.open(None, keyboard::ask_passphrase) }?;
        if !self.is_dev && (is_new || !file.is_sealed()?) {
            file.write(&key, Some(&keyboard::choose_passphrase()?))?;
        } else if is_new {
            file.write(&key, None)?;
        }
        self.set_mark()?;
        self.new_root = (is_new && !self.is_dev).then(|| (*key).into());
        Ok((*key).into())
    }

    /// Comes before the identity is stored, so that the mark is right once it is.
    fn set_mark(&self) -> Result<()> {
        let (mark, mut private) = (self.home.dev_mark(), fs::OpenOptions::new());
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
        if self.is_dev {
            private.append(true).create(true).open(&mark).with_context(|| named(&mark))?;
        } else if mark.exists() {
            fs::remove_file(&mark).with_context(|| named(&mark))?;
        }
        Ok(())
    }
}

impl Approver for Person {
    async fn issue_leaf(&mut self, request: LeafRequest) -> handfast_client::Result<Chain> {
        let key = match &request.previous {
            Some(chain) => self.home.root_key(chain.root()),
            None => self.first_root(),
        };
        request.issue(key.map_err(Error::other)?)
    }

    async fn new_phrase(
        &mut self,
        request: PhraseRequest,
    ) -> handfast_client::Result<Option<Commitment>> {
        self.show_phrase(&request).map_err(Error::other)
    }

    async fn recover(&mut self, request: LeafRequest) -> handfast_client::Result<Recovered> {
        self.take_phrase(request).map_err(Error::other)
    }

    async fn answer(&mut self, root: RootId, prompt: Prompt) -> handfast_client::Result<Answer> {
        if self.is_asked {
            self.ask(root, &prompt).map_err(Error::other)
        } else {
            Ok(Answer::Later)
        }
    }
}

pub fn check_tls(relay: &str, is_dev: bool) -> Result<()> {
    let is_plain = relay.trim().to_lowercase().starts_with("http://");
    ensure!(is_dev || !is_plain, "a relay with no TLS needs --dev, and must be on this machine");
    Ok(())
}

pub fn named(path: &Path) -> String {
    path.display().to_string()
}
