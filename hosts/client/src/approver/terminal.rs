//! The approver that asks at the terminal.

use std::path::Path;
use std::sync::Arc;

use handfast::{Chain, Prompt, RootId, SigningKey, wallet};
use tokio::sync::{Mutex, oneshot};

use super::keyboard::{self, Choice, Terminal};
use super::{Answer, Approver, LeafRequest, Passphrase, RootFile, text_to_sign};
use crate::engine::now;
use crate::error::{Error, Result};
use crate::home::Home;

type Keychain = Arc<dyn Fn() -> Result<Passphrase> + Send + Sync>;

/// Shows each question at the terminal, and signs with a root key that is kept under a passphrase.
///
/// It reads from the terminal itself, so a pipe into the program cannot answer.
#[derive(Clone, Default)]
pub struct TerminalApprover {
    file: Option<RootFile>,
    keychain: Option<Keychain>,
    /// Held while a question is on the screen, so that an answer cannot go to the next one.
    screen: Arc<Mutex<()>>,
}

impl TerminalApprover {
    /// Keeps the root key in `<home>.root.key`, beside the home.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the root key in this file.
    pub fn key_file(self, path: impl AsRef<Path>) -> Self {
        Self { file: Some(RootFile::at(path.as_ref())), ..self }
    }

    /// Gets the passphrase from `keychain`, and not from the terminal. It may block.
    pub fn passphrase(self, keychain: impl Fn() -> Result<String> + Send + Sync + 'static) -> Self {
        Self { keychain: Some(Arc::new(move || keychain().map(Passphrase::new))), ..self }
    }

    fn file(&self) -> Result<&RootFile> {
        self.file.as_ref().ok_or_else(|| Error::other("name the root's file with key_file"))
    }

    fn key(&self, root: Option<RootId>) -> Result<SigningKey> {
        let passphrase = || self.keychain.as_ref().map_or_else(keyboard::ask_passphrase, |it| it());
        Ok((*self.file()?.open(root, passphrase)?).into())
    }

    fn issue(&self, request: LeafRequest) -> Result<Chain> {
        let file = self.file()?;
        if request.may_make_root() && !file.exists() {
            let passphrase = match &self.keychain {
                Some(keychain) => keyboard::long_enough(keychain()?)?,
                None => keyboard::choose_passphrase()?,
            };
            let key = RootFile::new_key()?;
            file.write(&key, Some(&passphrase))?;
            return request.issue((*key).into());
        }
        if !file.exists() {
            let path = file.path().display();
            return Err(Error::other(format!("your root is not in {path}; copy it there")));
        }
        let question = request.question()?;
        if Terminal::open()?.ask_approval(&question)? != Choice::Yes {
            return Err(Error::other("the person did not approve the new certificate"));
        }
        let key = self.key(request.previous.as_ref().map(Chain::root))?;
        request.issue(key)
    }

    /// A thread of its own, since a runtime would wait at its end for a person who is away.
    async fn on_screen<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (approver, screen) = (self.clone(), self.screen.clone().lock_owned().await);
        let (reply, answer) = oneshot::channel();
        std::thread::spawn(move || {
            if let Err(Ok(_)) = reply.send(work(&approver)) {
                let _ = Terminal::open().and_then(|it| it.say("That question no longer applies."));
            }
            drop(screen);
        });
        answer.await.map_err(Error::other)?
    }
}

impl Approver for TerminalApprover {
    fn prepare(&mut self, home: &Home, _: &str) -> Result<()> {
        let mut beside = home.folder().as_os_str().to_owned();
        beside.push(".root.key");
        self.file.get_or_insert(RootFile::at(beside));
        Ok(())
    }

    fn check_root(&mut self, root: RootId) -> Result<()> {
        self.file()?.check(root)
    }

    async fn issue_leaf(&mut self, request: LeafRequest) -> Result<Chain> {
        self.on_screen(|approver| approver.issue(request)).await
    }

    async fn answer(&mut self, root: RootId, prompt: Prompt) -> Result<Answer> {
        self.on_screen(move |approver| {
            Ok(match Terminal::open()?.ask_approval(&text_to_sign(root, &prompt)?)? {
                Choice::Yes => {
                    let key = approver.key(Some(root))?;
                    Answer::Approve(wallet::sign(now(), &key, &prompt.request)?)
                }
                Choice::No => Answer::Decline,
                Choice::Later => Answer::Later,
            })
        })
        .await
    }
}
