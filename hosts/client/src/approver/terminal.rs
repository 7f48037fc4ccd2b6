//! The approver that asks at the terminal.

use std::path::Path;
use std::sync::Arc;

use handfast::{Chain, Commitment, Prompt, RootId, SigningKey, wallet};
use tokio::sync::{Mutex, oneshot};

use super::keyboard::{self, Choice, Terminal};
use super::{
    Answer, Approver, LeafRequest, Passphrase, PhraseRequest, Recovered, RootFile, RootKey,
    ask_phrase, text_to_sign,
};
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
    /// A root that it has just made, until that has its recovery phrase.
    new_root: Option<SigningKey>,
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

    fn make_root(&self) -> Result<RootKey> {
        let passphrase = match &self.keychain {
            Some(keychain) => keyboard::long_enough(keychain()?)?,
            None => keyboard::choose_passphrase()?,
        };
        let key = RootFile::new_key()?;
        self.file()?.replace(&key, Some(&passphrase)).map(|()| key)
    }

    fn issue(&self, request: LeafRequest) -> Result<Chain> {
        let file = self.file()?;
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
        if request.may_make_root() && !self.file()?.exists() {
            let key = SigningKey::from(*self.on_screen(Self::make_root).await?);
            return request.issue(self.new_root.insert(key).clone());
        }
        self.on_screen(|approver| approver.issue(request)).await
    }

    async fn new_phrase(&mut self, request: PhraseRequest) -> Result<Option<Commitment>> {
        // With a keychain nobody need be there, and a root from elsewhere may have a phrase.
        let new_root = self.new_root.take().filter(|_| self.keychain.is_none());
        if request.is_new && new_root.is_none() {
            return Err(Error::other("call add_recovery_phrase while the person is there"));
        }
        self.on_screen(move |approver| {
            let key = match new_root {
                Some(key) => key,
                None if Terminal::open()?.ask_approval(&request.question())? == Choice::Yes => {
                    approver.key(Some(request.root))?
                }
                None => return Ok(None),
            };
            let (mut input, mut output) = Terminal::open()?.converse();
            request.show(&key, &mut input, &mut output).map(Some)
        })
        .await
    }

    async fn recover(&mut self, request: LeafRequest) -> Result<Recovered> {
        self.on_screen(|approver| {
            let (mut input, mut output) = Terminal::open()?.converse();
            let phrase = ask_phrase(&mut input, &mut output).map_err(Error::other)?;
            request.recover(&approver.make_root()?, &phrase)
        })
        .await
    }

    async fn answer(&mut self, root: RootId, prompt: Prompt) -> Result<Answer> {
        self.check_root(root)?;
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
